"""What a build leaves under out/, and whether that is still current."""

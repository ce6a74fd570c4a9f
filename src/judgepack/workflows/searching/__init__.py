"""What `stress` and `harden` do with the search layer."""

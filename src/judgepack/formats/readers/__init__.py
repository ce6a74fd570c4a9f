"""Other tools' packages, read as problems. Nothing here runs any of a package's code."""

"""Searching for inputs that show something new: what `stress` and `harden` stand on."""

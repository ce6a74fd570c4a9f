"""Folders and YAML become problems."""

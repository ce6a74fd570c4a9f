"""Mutants of a right solution, and traces of what it does on an input."""

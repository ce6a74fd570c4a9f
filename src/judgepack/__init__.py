"""Build programming-contest problems from one statement of their input."""

__version__ = "0.1.0"

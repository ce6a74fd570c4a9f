"""The classic worst cases of common algorithms, one module for each kind of data."""

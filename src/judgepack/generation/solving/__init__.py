"""Stage 3: a column of values for each name, in a style and from a seed, and then the bytes of the file."""

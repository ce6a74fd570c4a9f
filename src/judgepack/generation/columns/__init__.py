"""Exact arithmetic on numpy arrays, and on many lists at once. It knows nothing of specs."""

"""The suite of a problem with `points`: exactly one test for each, as hard as its row allows."""

"""Compiles and runs programs under limits and confinement, in parallel, over a content-addressed cache."""

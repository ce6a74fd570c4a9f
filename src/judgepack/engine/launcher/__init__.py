"""The small processes that start and watch programs: one in C for Linux, one in Python for anywhere else."""

"""Code that runs inside a probed solution, confined like any other program."""

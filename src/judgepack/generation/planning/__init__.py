"""Stage 1: which tests a spec gets, each as a name, a style and a seed."""

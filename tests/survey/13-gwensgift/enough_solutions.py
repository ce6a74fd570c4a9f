from math import factorial

SENTENCE = "There are at least $k$ valid sequences."


def check(v):
    return v.k <= factorial(v.n - 1)


def construct(v, rng):
    v.k = min(v.k, factorial(v.n - 1))

from math import gcd

SENTENCE = "No two points are on one line with $(0, 0)$ or with $(b, 0)$."


def direction(end, x, y):
    return end, (x - end) // gcd(x - end, y), y // gcd(x - end, y)


def check(v):
    for end in (0, v.b):
        directions = {direction(end, v.x[i], v.y[i]) for i in range(v.n)}
        assert len(directions) == v.n, f"two points are on one line with ({end}, 0)"


def construct(v, rng):
    seen = set()
    for i in range(v.n):
        while seen & (own := {direction(end, v.x[i], v.y[i]) for end in (0, v.b)}):
            v.x[i], v.y[i] = rng.integer(-(10**9), 10**9), rng.integer(1, 10**9)
        seen |= own

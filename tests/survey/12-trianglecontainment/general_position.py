from math import gcd

SENTENCE = "No two points are on one line with $(0, 0)$ or with $(b, 0)$."


def check(v):
    points = [(v.x[i], v.y[i]) for i in range(v.n)]
    for end in (0, v.b):
        directions = {((x - end) // gcd(x - end, y), y // gcd(x - end, y)) for x, y in points}
        assert len(directions) == v.n, f"two points are on one line with ({end}, 0)"

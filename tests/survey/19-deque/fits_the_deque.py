SENTENCE = "Nothing is removed from an empty deque, and $k$ is less than its current size."
GROWTH = [1, 1, -1, -1, 0]


def check(v):
    size = 0
    for i, op in enumerate(v.op):
        size += GROWTH[op]
        assert size >= 0, f"query {i + 1} removes from an empty deque"
        assert op != 4 or v.k[i] < size, f"query {i + 1} reads past the end"


def construct(v, rng):
    size = 0
    for i, op in enumerate(v.op):
        if op >= 2 and not size:
            v.op[i], v.x[i] = 0, rng.integer(1, 10**9)
        v.k[i] = v.k[i] % size if v.op[i] == 4 else None
        size += GROWTH[v.op[i]]

SENTENCE = "Nothing is removed from an empty deque, and $k$ is less than its current size."


def check(v):
    size = 0
    for i, op in enumerate(v.op):
        size += {0: 1, 1: 1, 2: -1, 3: -1, 4: 0}[op]
        assert size >= 0, f"query {i + 1} removes from an empty deque"
        assert op != 4 or v.k[i] < size, f"query {i + 1} reads past the end"

SENTENCE = "The marked cells are connected through their sides."


def check(v):
    unseen = {(i, j) for i, row in enumerate(v.g) for j, cell in enumerate(row) if cell == "#"}
    stack = [unseen.pop()]
    while stack:
        i, j = stack.pop()
        neighbours = unseen & {(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)}
        unseen -= neighbours
        stack += neighbours
    assert not unseen, "the marked cells are not connected"

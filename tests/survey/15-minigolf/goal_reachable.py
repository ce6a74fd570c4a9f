SENTENCE = "The goal can be reached from the start."


def check(v):
    width = v.m + 1
    cells = list("#".join(v.g) + "#" * (width + 1))  # The padding also serves as the wall above the first row.
    stack = [cells.index("S")]
    while stack:
        here = stack.pop()
        for there in (here - 1, here + 1, here - width, here + width):
            if cells[there] == "G":
                return True
            if cells[there] == ".":
                cells[there] = "#"
                stack.append(there)
    return "the goal cannot be reached"

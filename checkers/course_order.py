"""Accepts any order of the courses that obeys the rules."""


def has_order(v, stream):
    """Read one output. A fault is a wrong answer in the contestant's, and a package error in the jury's."""
    if stream.word("YES", "NO") == "NO":
        return False
    position = {course: index for index, course in enumerate(stream.ints(v.n, 1, v.n))}
    stream.require(len(position) == v.n, "a course is taken twice")
    for rule in range(v.m):
        before, after = v.a[rule], v.b[rule]
        if position[before] > position[after]:
            stream.wrong(f"course {after} is taken before course {before}")
    return True


def check(v, output, answer):
    exists, found = has_order(v, answer), has_order(v, output)
    if found and not exists:
        output.beats_jury("the order is right, but the jury found none")
    output.require(found == exists, "there is an order")

"""The rules of testlib_interactor.cpp, with judgepack's readers."""


def interact(v, solution):
    solution.send(v.n)
    got = solution.int()
    if got == 2 * v.n + 1:
        solution.partial(0.5, "close")
    solution.require(got == 2 * v.n, "not the double")

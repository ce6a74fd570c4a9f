"""Generators whose arguments are declared."""

from constructors.recipes import HEAD, opened, source_of

from judgepack.progress import silent
from judgepack.shapes import Rng
from judgepack.workflows.gen import one_input
from judgepack.workflows.inputs.suite import make_suite

ECHO = '#include <cstdio>\nint main(int, char **a) { printf("%s %s %s\\n", a[1] + 2, a[2], a[3]); }\n'
RECIPE = """\
tests:
  - generator: echo.cpp n={n} {k} {mode:word} {seed}
    arguments: |
      1 <= k <= n <= 1000
      mode in ("path", "star", "ring")
"""
DECLARED = 'input: n k mode:word\nconstraints: ["1 <= k <= n <= 1000", "len(mode) == 4"]\n'


def install(space, keys):
    space.write("problems/p/problem.yaml", HEAD + keys)
    space.write("generators/echo.cpp", ECHO)


def test_arguments_are_planned_at_their_corners_and_at_those_of_subtasks(space):
    subtasks = "subtasks: [{name: few, points: 1, constraints: n <= 20}, {name: all, points: 1}]\n"
    install(space, DECLARED + subtasks + RECIPE + "    count: 16\n")
    with opened(space) as (engine, problem):
        suite = make_suite(engine, problem, silent)
        lines = [tuple(test.input.path.read_text().split()) for test in suite.tests]
        assert one_input(engine, problem, 1, ["k == 3"], ["largest"], "few")[0].startswith(b"20 3 ")
    assert (suite.diagnostics, len(set(lines))) == ([], 16)
    assert {line[:2] for line in lines} >= {("1", "1"), ("1000", "1"), ("1000", "1000"), ("20", "1"), ("20", "20")}
    assert {mode for n, _, mode in lines if n == "1000"} == {"path", "star", "ring"}
    assert suite.tests[0].origin.startswith("generator: echo.cpp n=1000 1000 ")


def test_arguments_are_shrunk_where_no_input_is_declared(space):
    def fails(draw):
        n, k, mode = draw.data.split()
        return int(n) - int(k) >= 17 and mode == b"star"

    install(space, RECIPE)
    with opened(space) as (engine, problem):
        source, rng = source_of(engine, problem), Rng(1)
        start = next(filter(fails, (source.draw(rng, 1) for _ in range(100))))
        simplest = start.simpler(fails, float("inf"))
        assert one_input(engine, problem, 1, ["n == 1", 'mode == "ring"'], [], None)[0] == b"1 1 ring\n"
    assert simplest.data == b"18 1 star\n"
    assert simplest.origin.startswith("generator: echo.cpp n=18 1 star ")

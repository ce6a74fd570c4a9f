"""The suite that `points` gives, and how searches and freezing treat it."""

import json

import pytest

from judgepack.engine.engine import Engine
from judgepack.progress import silent
from judgepack.workflows.inputs.suite import make_suite
from judgepack.workspace.load import find_workspace, load_problem

HEAD = "title: T\ntime_limit: 1s\nmemory_limit: 256MB\n"
LIST = "input: |\n  c n k\n  a[n]\nconstraints: |\n  0 <= c <= 9\n  1 <= n <= 60\n  0 <= k <= 1000\n  1 <= a <= 100\n"
ROWS = """\
properties:
  A: sorted(a)
  B: n % 2 == 0
points:
  1-2: [c == point, n <= 9]
  3-4: [c == point, k <= 1, A]
  5: [c == point, B]
  6-9: c == point
"""
SUM = """#include <stdio.h>
int main(void) {
  int c, n, k, a, total = 0;
  scanf("%d %d %d", &c, &n, &k);
  while (n--) scanf("%d", &a), total += a;
  if (k == 777) total += BONUS;
  printf("%d\\n", total);
}
"""


def suite_of(space, text):
    space.write("problems/p/problem.yaml", HEAD + text)
    workspace = find_workspace(space.root)
    with Engine(workspace, 1) as engine:
        return make_suite(engine, load_problem(workspace, "p"), silent)


def numbers_in(suite):
    assert not suite.failed, suite.diagnostics
    return {test.point: list(map(int, test.input.path.read_bytes().split())) for test in suite.tests if test.point}


def assert_each_is_as_hard_as_its_row(points, searched=False):
    """What a search finds may be small in a column whose limit no row has lower."""
    assert list(points) == list(range(1, 10))
    for point, (c, n, k, *a) in points.items():
        assert c == point
        assert (n <= 9 and (searched or n > 6)) if point <= 2 else n > 40
        assert k == 1 or (searched and k == 0) if point in (3, 4) else k > 666
        assert (a == sorted(a)) == (point in (3, 4))
        assert (n % 2 == 0) == (point == 5)


def test_a_rows_tests_are_full_size_and_in_no_easier_row_or_property(space):
    suite = suite_of(space, LIST + ROWS + "big_samples: [3-4]\n")
    assert_each_is_as_hard_as_its_row(numbers_in(suite))
    assert not suite.diagnostics
    big, *points = suite.tests
    assert (big.name, big.big, big.subtasks) == ("00-sample-big-1", True, ("3-4",))
    assert [test.name[:3] for test in points] == [f"0{number}-" for number in range(1, 10)]
    assert [test.subtasks for test in points[3:6]] == [("3-4",), ("5",), ("6-9",)]
    assert len({test.input.path.read_bytes()[2:] for test in suite.tests}) == 10
    assert [test.input for test in suite_of(space, LIST + ROWS).tests] == [test.input for test in points]


def test_a_property_that_chance_would_give_is_broken_in_many_places(space):
    text = "input: |\n  n\n  a[n]\nconstraints: |\n  1 <= n <= 200\n  0 <= a <= 10^9\nproperties:\n  A: a > 0\n"
    points = numbers_in(suite_of(space, text + "points:\n  1: A\n  2-3: ~\n"))
    assert [values.count(0) >= 10 for values in points.values()] == [False, True, True]


def test_no_point_repeats_a_sample(space):
    space.write("problems/p/samples/1.in", "30\r\n")
    points = numbers_in(suite_of(space, "input: n\nconstraints: 1 <= n <= 30\npoints:\n  1-2: ~\n"))
    assert len(points) == 2 and all(n < 30 for (n,) in points.values())


def test_sizes_that_compete_take_turns(space):
    text = "input: |\n  n m\n  repeat n:\n    a[m]\nconstraints: |\n  1 <= n, m <= 900\n  n * m <= 900\n  1 <= a <= 9\n"
    points = numbers_in(suite_of(space, text + "points:\n  1: [n, m <= 5]\n  2-13: ~\n"))
    sizes = [(n, m) for point, (n, m, *_) in points.items() if point > 1]
    assert all(n * m > 600 for n, m in sizes)
    assert (30, 30) in sizes and max(n for n, _ in sizes) > 400 and max(m for _, m in sizes) > 400


CASES = """\
input: |
  c t
  repeat t:
    n
    a[n]
constraints: |
  0 <= c <= 5
  1 <= t <= 10
  1 <= n <= 500
  1 <= a <= 99
  total(n) <= 500
points:
  1: [c == point, total(n) <= 30, a == 1]
  2-5: c == point
"""
SUMS = """#include <stdio.h>
int main(void) {
  int c, t, n, a;
  for (scanf("%d %d", &c, &t); t--;) {
    int total = scanf("%d", &n) - 1;
    for (int i = 0; i < n; i++) scanf("%d", &a), total += a;
    printf("%d\\n", total + (n == 2 && total == 5) * BONUS);
  }
}
"""


def test_a_file_of_cases_has_one_of_full_size_and_stress_puts_a_small_one_beside_it(space):
    def sizes():
        files = [test.input.path.read_text().splitlines() for test in suite_of(space, CASES).tests[1:]]
        assert [lines[0].split()[0] for lines in files] == ["2", "3", "4", "5"]
        assert all(max(map(int, lines[1::2])) > 333 for lines in files)
        return [list(map(int, lines[1::2])) for lines in files]

    assert any(len(each) > 1 for each in sizes())
    space.write("reference/p/accepted/sums.c", SUMS.replace("BONUS", "0"))
    space.write("mine.c", SUMS.replace("BONUS", "1"))
    assert "which replaces point" in space.run("stress", "p", "mine.c", "--trials", 3000, "-j", 1, code=1).text
    assert [each[-1] for each in sizes()].count(2) == 1


def test_rows_take_shapes_generators_and_own_tests(space):
    space.write("generators/g.py", "import sys\nprint(0, 3, sys.argv[1])\nprint(3, 1, 2)\n")
    space.write("problems/p/tests/1.in", "0 1 5\r\n7\r\n")
    space.write("problems/p/tests/tricky.in", "0 2 5\n7 6\n")
    space.write("problems/p/tests/p2.in", "0 1 6\n8\n")
    rows = "points:\n  1-3: [c == point, n <= 2]\n  4-5:\n    - c == point\n    - generator: g.py {point}\n"
    rows += "  6-7: [c == point, shape: reversed]\n"
    points = numbers_in(suite_of(space, LIST + rows))
    assert [points[point] for point in range(1, 6)] == [
        [1, 1, 5, 7],
        [2, 1, 6, 8],
        [3, 2, 5, 7, 6],
        [4, 3, 4, 3, 1, 2],
        [5, 3, 5, 3, 1, 2],
    ]
    assert all(
        points[point][3:] == sorted(points[point][3:], reverse=True) and points[point][1] == 60 for point in (6, 7)
    )


@pytest.mark.parametrize(
    ("rows", "code", "said"),
    [
        ("points:\n  1: [n <= 2, generator: g.py]", 1, "does not satisfy it"),
        ("points:\n  1: n <= 5\n  2: [generator: g.py]", 0, "falls within the row 1"),
        ("points:\n  1: [generator: g.py]\nbig_samples: 1", 1, "would give away point 1"),
    ],
)
def test_a_generator_is_held_to_its_row(space, rows, code, said):
    space.write("generators/g.py", "print(0, 3, 0)\nprint(3, 1, 2)\n")
    space.write("problems/p/problem.yaml", HEAD + LIST + rows + "\nconstant_answer: true\n")
    space.write("reference/p/accepted/a.py", "print(input())\n")
    assert said in space.run("build", code=code).text


def shipped(space):
    files = space.files("out/p/tests/0[1-9]*.in")
    return {int(name.split("/")[-1][:2]): list(map(int, data.split())) for name, data in files.items()}


@pytest.fixture
def summing(space):
    space.write("problems/p/problem.yaml", HEAD + LIST + ROWS)
    space.write("reference/p/accepted/sum.c", SUM.replace("BONUS", "1"))
    return space


def test_stress_replaces_a_point_and_a_freeze_holds_until_it_is_renewed(summing):
    summing.run("freeze", "p")
    summing.run("build")
    before = shipped(summing)
    summing.write("mine.c", SUM.replace("BONUS", "0"))
    assert "which replaces point" in summing.run("stress", "p", "mine.c", "--trials", 3000, "-j", 1, code=1).text
    summing.run("build")
    assert shipped(summing) == before
    summing.run("freeze", "p")
    summing.run("clean")
    summing.run("build")
    after = shipped(summing)
    assert_each_is_as_hard_as_its_row(after, searched=True)
    assert [after[point][2] for point in after if after[point] != before[point]] == [777]
    assert len(json.loads((summing.root / "problems/p/frozen.json").read_text())["tests"]) == 9


def test_harden_replaces_points_within_their_rows(summing):
    summing.write("reference/p/wrong_answer/plain.c", SUM.replace("BONUS", "0"))
    (hardened,) = summing.json("harden", "--trials", 600, "-j", 1)["problems"]
    assert any("rejects wrong_answer/plain.c" in each["reason"] for each in hardened["kept"])
    summing.run("build")
    assert_each_is_as_hard_as_its_row(shipped(summing), searched=True)


def test_a_point_that_a_partial_solution_passes_by_chance_is_named_and_replaced(space):
    text = "input: n k\nconstraints: 1 <= n, k <= 100\npoints:\n  1-2: n <= 9\n  3-6: ~\n"
    space.write("problems/p/problem.yaml", HEAD + text)
    program = '#include <stdio.h>\nint main(void) { int n, k; scanf("%d %d", &n, &k); printf("%d\\n", ANSWER); }\n'
    space.write("reference/p/accepted/a.c", program.replace("ANSWER", "n * (100 - k)"))
    space.write("reference/p/partially_accepted/small.c", program.replace("ANSWER", "n <= 9 ? n * (100 - k) : 0"))
    assert "though it fails others of the same row" in space.run("build").text
    space.run("harden", "--trials", 300, "-j", 1)
    assert "though it fails" not in space.run("build").text
    assert [k == 100 for point, (_, k) in shipped(space).items() if point > 2] == [False] * 4


def test_a_find_that_is_too_easy_is_not_shipped_but_right_solutions_must_pass_it(summing):
    summing.write("problems/p/found/breaks-1.in", "0 1 777\n5\n")
    assert "not shipped" in summing.run("build").text
    assert_each_is_as_hard_as_its_row(shipped(summing))
    summing.write("reference/p/accepted/wrong.c", SUM.replace("BONUS", "0"))
    assert "gets WA on found/breaks-1.in" in summing.run("build", code=1).text


def test_an_imported_solution_that_does_not_compile_is_only_a_warning_beside_an_unshipped_find(summing):
    summing.write("problems/p/problem.yaml", HEAD + "imported: true\n" + LIST + ROWS)
    summing.write("problems/p/found/breaks-1.in", "0 1 777\n5\n")
    summing.write("reference/p/accepted/theirs.c", "not C\n")
    said = summing.run("build").text
    assert "does not compile" in said
    assert "not shipped" in said

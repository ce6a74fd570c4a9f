"""`points`, `properties` and `big_samples` as they are read from problem.yaml."""

import pytest

from judgepack.diagnostics import SpecError
from judgepack.workspace.load import find_workspace, load_problem

HEAD = """title: T
time_limit: 1s
memory_limit: 256MB
input: |
  c n m
  a[n]
constraints: |
  0 <= c <= 20
  1 <= n, m <= 1000
  0 <= a <= 10^9
"""


def loaded(tmp_path, text):
    (tmp_path / "problems/p").mkdir(parents=True)
    (tmp_path / "problems/p/problem.yaml").write_text(HEAD + text)
    return load_problem(find_workspace(tmp_path), "p")


@pytest.mark.parametrize(
    "row",
    [
        "[1 <= n, m <= 10, A]",
        "[A, n, m <= 10]",
        "n, m <= 10, A",
        "n <= 10 and A and m <= 10",
        '["max(n, m) <= 10", A, n <= 10, m <= 10]',
        "[max(n, m) <= 10, A, n <= 10, m <= 10]",
        "\n    constraints: [n <= 10，m <= 10, A]\n    shape: sorted",
        "\n    - n, m <= 10\n    - A\n    - shape: sorted",
    ],
)
def test_a_row_means_the_same_however_it_is_written(tmp_path, row):
    problem = loaded(tmp_path, f"properties:\n  A: a <= 1\npoints:\n  1~3: {row}\n  4,5: ~\n  6-10:\n")
    first = problem.rows[0]
    assert [first.subtask.spec.ranges[name].high for name in "nma"] == [10, 10, 1]
    assert first.properties == ("A",) and first.own_spec.ranges["a"].high == 10**9
    assert [(each.name, each.points) for each in problem.subtasks] == [("1-3", 30), ("4-5", 20), ("6-10", 50)]


def test_points_without_a_score_share_the_rest(tmp_path):
    problem = loaded(tmp_path, "points:\n  1-2: [n <= 5, score: 5]\n  3-5: ~\nbig_samples: [1-2, 4]\n")
    assert [row.score for row in problem.rows] == [5, 30]
    assert [row.name for row in problem.big_samples] == ["1-2", "3-5"]


def test_point_is_stated_in_the_input_or_gives_each_point_its_own_bounds(tmp_path):
    rows = "  1-2: [c == point, n == 990 + point]\n  3-4: [c == point, n == point]\n  5-8: [c == point, n <= 9]\n"
    problem = loaded(tmp_path, "points:\n" + rows)
    assert [row.subtask.spec.ranges["n"].high for row in problem.rows] == [991, 992, 3, 4, 9]
    assert {row.number_at for row in problem.rows} == {0}


def test_point_in_only_some_rows_is_a_limit_that_the_table_shows(tmp_path):
    problem = loaded(tmp_path, "points:\n  1-2: m == point\n  3-4: 无\n")
    assert [row.own_spec.ranges["m"].high for row in problem.rows] == [1, 2, 1000]


@pytest.mark.parametrize("row", ["[c <= 5, n, m <= 10]", "c <= 5，1 <= n, m <= 1e1", "[n, m <= 10, c <= 5]"])
def test_a_comma_after_a_number_ends_a_constraint(tmp_path, row):
    ranges = loaded(tmp_path, f"points:\n  1: {row}\n").rows[0].own_spec.ranges
    assert [ranges[name].high for name in "cnm"] == [5, 10, 10]


@pytest.mark.parametrize("key", ["1,2,3", "1，2，3", "1～3", "1〜3", "1–3", "1——3", "1−3", "１－３", "1-2, 3"])
def test_a_run_of_points_as_people_type_it(tmp_path, key):
    problem = loaded(tmp_path, f"points:\r\n  {key}: ~\r\n  4: ~\r\nbig_samples: [1-3，4]\r\n")
    assert [row.name for row in problem.rows] == [row.name for row in problem.big_samples] == ["1-3", "4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("points:\n  1-5: ~\n  7-9: ~", "should start at point 6"),
        ("points:\n  1-5: ~\n  5-9: ~", "should start at point 6"),
        ("points:\n  1,3: ~", "not a point or a run"),
        ("points:\n  1-1000: ~", "at most 100 points"),
        ("points:", "has no row"),
        ("points:\n  1: [n <= 5, B]", "no property `B`"),
        ("points:\n  1: n <= 5,", "expected a value"),
        ("points:\n  1-30: c == point", "do not allow 1-30"),
        ("points:\n  1-5: c == point\n  6-20: ~", "could have any `c`"),
        ("points:\n  1: n <= 10^4", "higher than the problem's"),
        ("points:\n  1: [n <= 1,000]", "cannot group digits"),
        ("points:\n  1-2: {score: 50}\n  3: ~", "leaves nothing"),
        ("points:\n  1: {shap: path}", "`shap` is not a key"),
        ("points:\n  1: ~\ntests: auto", "takes the place of `tests`"),
        ("points:\n  1: ~\n  2: ~\nbig_samples: [1-2]", "not a row"),
        ("points:\n  1: ~\nproperties:\n  A: a <= 1", "no row of `points` has"),
        ("points:\n  1: [n, m <= 5]\nproperties:\n  n: a <= 1", "could be the property"),
        ("points:\n  1: ~\nbig_samples: 1\ninteractor: i.py", "interactor's secret"),
        ("big_samples: [1]", "needs `points`"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(SpecError, match=message) as caught:
        loaded(tmp_path, text + "\n")
    assert caught.value.diagnostic.place.line > HEAD.count("\n")

"""Whatever the subtasks, a format either refuses them or scores every outcome as judgepack does."""

import itertools
from dataclasses import replace
from fractions import Fraction

import pytest
from formats.making import PARTIAL_CHECKER, TWO_SUBTASKS
from formats.scorers import SCORERS
from hypothesis import given, settings
from hypothesis import strategies as st

from judgepack.diagnostics import Rejected
from judgepack.finished import Judged, Result, Verdict
from judgepack.formats import registry
from judgepack.judging.scoring import subtask_scores
from judgepack.workspace.model import Subtask

TESTS = 4
POINTS = [(100,), (40, 60), (0, 100), (12, 24, 64), (24, 0, 76), (36, 40, 24)]
VERDICTS = {0: Verdict.WA, Fraction(1, 2): Verdict.PARTIAL, 1: Verdict.AC}


@st.composite
def designs(draw):
    """Subtasks, each with the numbers of its tests."""
    design = {}
    for at, points in enumerate(draw(st.sampled_from(POINTS))):
        depends = tuple(earlier.name for earlier in design if draw(st.integers(0, 2)) == 0)
        scoring = draw(st.sampled_from(["all", "all", "sum"]))
        design[_Named(f"s{at}", points, depends, scoring)] = draw(st.sets(st.integers(2, TESTS + 1), min_size=1))
    return design


class _Named:
    def __init__(self, name, points, depends, scoring):
        self.name, self.subtask = name, Subtask(name, Fraction(points), None, depends=depends, scoring=scoring)

    def __repr__(self):
        return repr(self.subtask)


def assert_same_scores(name, archive, finished, shares):
    for outcome in itertools.product(shares, repeat=len(finished.tests)):
        by_input = {test.input.path.read_bytes(): share for test, share in zip(finished.tests, outcome, strict=True)}
        results = {
            test.name: Result(VERDICTS[share], Fraction(share), 0, 0)
            for test, share in zip(finished.tests, outcome, strict=True)
        }
        ours = sum(points for _, points in subtask_scores(finished.problem, finished.tests, results).values())
        assert SCORERS[name](archive, by_input.__getitem__) == pytest.approx(ours), outcome


@pytest.mark.parametrize("name", SCORERS)
def test_every_outcome_earns_the_same_score(make, name):
    plain = make.finish()
    taken = []

    @settings(max_examples=30)
    @given(designs())
    def check(design):
        tests = make.tests(
            *(" ".join(each.name for each in design if at in design[each]) for at in range(2, TESTS + 2))
        )
        problem = replace(plain.problem, subtasks=tuple(each.subtask for each in design))
        finished = replace(plain, problem=problem, tests=tuple(tests))
        try:
            prepared = registry.prepare(finished, name, make.engine)
        except Rejected:
            return
        taken.append(design)
        assert_same_scores(name, make.write(prepared), finished, (0, 1))

    check()
    assert len(taken) >= (2 if name == "qduoj" else 15)


@pytest.mark.parametrize("name", ["icpc", "icpc-2025", "hydro", "dmoj", "cms"])
def test_partial_credit_counts_as_here(make, name):
    make.space.write("checkers/near.py", PARTIAL_CHECKER)
    subtasks = "subtasks: [{name: small, points: 40, scoring: sum}, {name: full, points: 60}]\n"
    finished = make.finish(f"checker: near.py\n{subtasks}")
    assert_same_scores(name, make.export(name, finished), finished, VERDICTS)


@pytest.mark.parametrize("name", ["icpc", "icpc-2025", "dmoj", "cms", "polygon"])
def test_a_partly_right_test_may_not_satisfy_a_dependency(make, name):
    make.space.write("checkers/near.py", PARTIAL_CHECKER)
    finished = make.finish("checker: near.py\n" + TWO_SUBTASKS.replace("70}", "70, depends: [small]}"))
    assert "subtask full needs full marks in small" in make.refusal(name, finished)


@pytest.mark.parametrize(
    ("name", "share"), [("hydro", Fraction(1, 4)), ("uoj", Fraction(1, 4)), ("uoj", Fraction(1, 3))]
)
def test_a_solution_whose_credit_the_judge_would_round_is_a_refusal(make, name, share):
    results = {"0002-case": Result(Verdict.PARTIAL, share, 0, 0)}
    judged = Judged("near.py", None, "python", Verdict.PARTIAL, "0002-case", results, 1)
    finished = replace(make.finish(TWO_SUBTASKS), judged=(judged,))
    assert "of a test worth 30, which the judge would round" in make.refusal(name, finished)
    results["0002-case"] = Result(Verdict.PARTIAL, Fraction(1, 2), 0, 0)
    assert "rounds partial credit" in make.export(name, finished).warnings


@pytest.mark.parametrize("name", ["hydro", "fps", "luogu", "uoj", "dmoj", "cms", "lemon", "syzoj"])
def test_a_problem_without_subtasks_earns_all_or_nothing(make, name):
    archive = make.export(name)
    for failed, score in ((None, 100), (b"1\n1\n", 0), (b"1\n3\n", 0)):
        assert SCORERS[name](archive, lambda given, failed=failed: given != failed) == score


def test_a_subtask_that_contains_another_does_not_run_its_tests_again(make):
    conf = make.export("uoj", make.finish(TWO_SUBTASKS)).conf()
    assert (conf["n_tests"], conf["subtask_end_1"], conf["subtask_dependence_2_1"]) == ("4", "2", "1")


@pytest.mark.parametrize("name", ["hydro", "fps", "uoj"])
def test_points_are_scaled_where_the_judge_scores_out_of_100(make, name):
    archive = make.export(name, make.finish(TWO_SUBTASKS.replace("30", "3").replace("70", "7")))
    assert SCORERS[name](archive, lambda given: given != b"1\n4\n") == 30
    assert "10 points are scaled" in archive.said


@pytest.mark.parametrize("name", ["hydro", "fps", "qduoj", "luogu", "uoj", "lemon"])
def test_points_that_do_not_divide_are_refused_rather_than_rounded(make, name):
    finished = make.finish("subtasks: [{name: full, points: 100, scoring: sum}]")
    refusal = make.refusal(name, finished)
    assert "sums 100 over 3 tests" in refusal
    assert "formats that can take it: icpc, icpc-2025, dmoj, cms, polygon" in refusal


@pytest.mark.parametrize("name", SCORERS)
def test_numbered_points_are_the_only_tests_and_keep_their_numbers(make, name):
    rows = "points: {1-2: n <= 5, 3-4: ~}\n"
    big = make.test(9, sample=True, big=True)
    points = [make.test(10 + at, ["1-2" if at <= 2 else "3-4"], point=at) for at in range(1, 5)]
    finished = make.finish(rows, [make.test(1, sample=True), big, *points])
    archive = make.export(name, finished)
    asked = {}
    assert SCORERS[name](archive, lambda given: asked.setdefault(given, given != b"1\n13\n")) == 75
    assert list(asked) == [test.input.path.read_bytes() for test in points]
    if name == "hydro":
        assert len(archive.yaml("config.yaml")["subtasks"]) == 1
    if name == "luogu":
        assert {keys["subtaskId"] for keys in archive.yaml("config.yml").values()} == {0}

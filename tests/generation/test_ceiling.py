"""Starving is found out once, and then costs each test little."""

from functools import cache

import pytest
from survey.fixtures import spec_of

from judgepack.generation.ceiling import ceiling_of
from judgepack.generation.generate import Effort, compose
from judgepack.generation.planning.plan import plan
from judgepack.generation.solving.table import PATIENT, Work
from judgepack.generation.starved import Ceiling
from judgepack.generation.style import Style

LIST = "n\na[n]"


def ceiling(spec, accept=None):
    return ceiling_of(spec, lambda seed, style, shrinks: compose(spec, seed, style, accept, (), Effort(None, shrinks)))


@pytest.mark.parametrize(("longest", "expected"), [(4096, None), (4095, 1024), (300, 256), (5, 4), (0, 0)])
def test_the_ceiling_is_within_a_step_of_what_a_check_allows(longest, expected):
    spec = spec_of(LIST, "1 <= n <= 4096\n1 <= a <= 9")
    found = ceiling(spec, lambda data: int(data.split()[0]) <= longest)
    assert (found and found.rows) == expected


def test_a_rule_that_only_small_inputs_cannot_meet_has_no_ceiling():
    assert ceiling(spec_of(LIST, "1 <= n <= 20000\npermutation(a)\nabs(a[i] - a[i+1]) > 100")) is None


@pytest.mark.parametrize("other_rule", ["", "b[i] != b[i+1]"])
def test_a_shape_that_meets_the_rule_by_itself_keeps_its_size(other_rule):
    rule = "abs(a[i] - a[i+1]) <= 2"
    spec = spec_of(f"{LIST}\nb[n]", f"1 <= n <= 20000\n1 <= b <= 3\npermutation(a)\n{rule}\n{other_rule}")
    style = Style(size="largest", named=(("a", "sorted"),))
    made = compose(spec, 1, style, effort=Effort(ceiling=lambda: Ceiling(4, [rule])))
    assert (made.rows, made.shortfall) == (20000, None)


def test_a_check_that_starves_does_not_hurry_the_solver():
    spec = spec_of("n\nrepeat n-1:\n  u v\nc[n]", "2 <= n <= 20000\ntree(n, u, v)\n1 <= c <= 3\nc[u] != c[v]")
    effort = Effort(ceiling=lambda: Ceiling(100, ["a degree is above 3"]))
    made = compose(spec, 1, Style(size="largest", trees="path"), effort=effort)
    assert (made.rows, made.shortfall) == (20000, None)


def test_a_test_whose_contents_fail_in_its_preview_is_still_planned_large():
    rules = "1 <= t <= 1000\n1 <= n <= 9\n1 <= m <= 10^5\n1 <= b <= 9\npermutation(a)\na[a[i]] == i\na[i] != i"
    spec = spec_of("t\nrepeat t:\n  n m\n  a[n]\n  b[m]", rules)
    assert max(test.style.cases for test in plan(spec) if test.name.startswith("largest")) < 1000


def test_a_whole_starving_suite_costs_less_than_eight_failures_at_full_size(monkeypatch):
    spec = spec_of(LIST, "1 <= n <= 50000\npermutation(a)\na[a[a[i]]] == i")
    works, start = [], Work.__init__
    monkeypatch.setattr(Work, "__init__", lambda work, *pace: start(work, *pace) or works.append(work))
    effort = Effort(ceiling=cache(lambda: ceiling(spec)))
    made = [compose(spec, test.seed, test.style, effort=effort) for test in plan(spec)]
    assert sum(bool(each.shortfall and each.shortfall.smaller) for each in made) > 8
    assert sum(work.spent for work in works) < 8 * PATIENT.limit(50000)

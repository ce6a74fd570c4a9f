"""Rules between neighbours that no correcting of single rows can meet."""

from collections import Counter
from itertools import pairwise

import pytest
from generation.test_natural_rules import largest
from survey.fixtures import spec_of

from judgepack.generation.generate import Starved, compose, generate
from judgepack.generation.style import MANY, Style

LIST = "n\na[n]"
POINTS = "n\nrepeat n:\n  x y"
ROWS = 20_000


def full_size(layout, rules, **shapes):
    values = largest(layout, f"2 <= n <= {ROWS}\n{rules}", **shapes)
    assert values["n"] == ROWS
    return values


def steps(values):
    return [after - before for before, after in pairwise(values)]


@pytest.mark.parametrize("arrays", ["random", "max", "sorted"])
@pytest.mark.parametrize(
    ("layout", "rules"),
    [
        (LIST, "0 <= a <= 1\na[i] != a[i+1]"),
        (LIST, "1 <= a <= 2\na[i] != a[i % n + 1]"),
        (LIST, "a in {3, 50, 700}\na[i] != a[i+1]\na[i] != a[i+2]"),
        (LIST, "0 <= a <= 10^9\na[i] + a[i+1] == 10^9"),
        (LIST, "0 <= a <= 10^9\na[i] == a[i+2]"),
        (LIST, "0 <= a <= n\nabs(a[i] - a[i+1]) == 1\na[1] == 0"),
        (LIST, "1 <= a <= 10^9\na % 2 == 0\nabs(a[i] - a[i+1]) == 2"),
        (LIST, "0 <= a <= 1\na[i+1] == 1 if a[i] == 0\na[i+1] == 0 if a[i] == 1"),
        ("n\na[n]:char", 'a in "ab"\na[i] != a[i+1]'),
        ("n\na[n]:word", 'a in {"IN", "OUT"}\na[i] != a[i+1]\na[1] == "IN"'),
        (POINTS, "-9 <= x <= 9\n-10^9 <= y <= 10^9\ny[i+1] == y[i] + x[i]\ny[1] == 0"),
    ],
)
def test_a_rule_that_ties_each_row_to_the_last_is_met_at_full_size(layout, rules, arrays):
    full_size(layout, rules, arrays=arrays)


@pytest.mark.parametrize(
    "rules",
    [
        "a[i] % 2 != a[i+1] % 2",
        "increasing(a)\na[i] % 2 != a[i+1] % 2",
        "distinct(a)\na[i] % 2 != a[i+1] % 2",
        "(a[i] + a[i+1]) % 7 == 3",
        "a[i] * a[i+1] < 0",
        "abs(a[i] - a[i+1]) >= 10^9",
        "(a[i] - a[i+1]) * (a[i+1] - a[i+2]) < 0",
    ],
)
def test_values_stay_varied(rules):
    assert len(set(full_size(LIST, f"-10^9 <= a <= 10^9\n{rules}")["a"])) > 0.99 * ROWS


def test_values_stay_near_their_shape():
    values = full_size(LIST, "1 <= a <= 10^9\na[i] % 2 != a[i+1] % 2", arrays="max")
    assert set(values["a"]) == {10**9 - 1, 10**9}


@pytest.mark.parametrize("allowed", [{-1, 1}, {1, 3, 7}, {-1000, 5}])
def test_each_allowed_step_is_about_as_common_as_the_others(allowed):
    rules = f"-10^18 <= a <= 10^18\na[i+1] - a[i] in {allowed}"
    counts = Counter(steps(full_size(LIST, rules)["a"]))
    assert set(counts) == allowed
    assert min(counts.values()) > 0.9 * max(counts.values())


def test_a_walk_on_a_grid_goes_in_all_four_directions():
    values = full_size(POINTS, "1 <= x, y <= 1000\nabs(x[i] - x[i+1]) + abs(y[i] - y[i+1]) == 1")
    counts = Counter(zip(steps(values["x"]), steps(values["y"]), strict=True))
    assert len(counts) == 4
    assert min(counts.values()) > ROWS / 20


def test_each_case_is_a_chain_of_its_own():
    rules = "1 <= t <= 200\nn == 300\n0 <= a <= 1\na[i] != a[i+1]"
    lists = largest("t\nrepeat t:\n  n\n  a[n]", rules, cases=MANY)["a"]
    assert 60 < sum(a[0] for a in lists) < 140


def test_variants_alternate_and_keep_their_own_values():
    layout = "n\nrepeat n:\n  one of t:\n    1 x\n    2 l r"
    values = full_size(layout, "1 <= x <= 10^9\n1 <= l <= r <= n\nt[i] != t[i+1]")
    assert len(set(values["x"])) > 0.49 * ROWS


def test_rows_that_divide_each_other_are_not_all_equal():
    values = full_size(LIST, "1 <= a <= 10^9\na[i] % a[i+1] == 0 or a[i+1] % a[i] == 0")
    assert len(set(values["a"])) > 100


@pytest.mark.parametrize(
    "rule", ["gcd(a[i], a[i+1]) > 10^5", "(a[i+1] - a[i]) % k == 0", "a[i] + a[i+1] <= 1000 or a[i] == a[i+1]"]
)
def test_a_constant_list_never_passes_for_a_random_one(rule):
    spec = spec_of("n k\na[n]", f"2 <= n <= {ROWS}\n1000 <= k <= 10^6\n1 <= a <= 10^9\n{rule}")
    made = compose(spec, 1, Style(size="largest"))
    assert made.shortfall or len(set(made.data.split())) > 100


def test_a_chain_that_cannot_close_is_blamed():
    spec = spec_of(LIST, "n == 301\n0 <= a <= 1\na[i] != a[i % n + 1]")
    with pytest.raises(Starved) as error:
        generate(spec, 1, Style(), tries=3)
    assert error.value.obstacle.text == "a[i] != a[i % n + 1]"

"""Where a rule allows several kinds of row, a random test has many of each."""

from collections import Counter
from itertools import pairwise

import pytest
from generation.test_natural_rules import largest

SEGMENTS = "n\nrepeat n:\n  a b c d"
PAIRS = "n\nrepeat n:\n  a b"
ROWS = 4000


def rows(layout, rules, **shapes):
    values = largest(layout, f"1 <= n <= {ROWS}\n{rules}", **shapes)
    assert values.pop("n") == ROWS
    return list(zip(*values.values(), strict=True))


def common(kinds):
    """Those that a twentieth of the rows have."""
    return {kind for kind, count in Counter(kinds).items() if count > ROWS / 20}


def direction(a, b, c, d):
    return (c > a) - (c < a), (d > b) - (d < b)


STRAIGHT = {(0, 1), (0, -1), (1, 0), (-1, 0)}
DIAGONAL = {(1, 1), (1, -1), (-1, 1), (-1, -1)}


@pytest.mark.parametrize(
    ("rules", "directions"),
    [
        ("a == c or b == d", STRAIGHT),
        ("b == d if a != c", STRAIGHT),
        ("(a - c) * (b - d) == 0", STRAIGHT),
        ("abs(a - c) + abs(b - d) == 1", STRAIGHT),
        ("abs(d - b) + abs(c - a) == 1", STRAIGHT),
        ("abs(a - c) == abs(b - d)", DIAGONAL),
        ("(abs(a - c) == 1 and abs(b - d) == 2) or (abs(a - c) == 2 and abs(b - d) == 1)", DIAGONAL),
        ("a == c or b == d or a - c == b - d or a - c == d - b", STRAIGHT | DIAGONAL),
        ("(a == c and b < d) or (b == d and a < c)", {(0, 1), (1, 0)}),
        ("(a == c and b + 1 == d) or (a + 1 == c and b == d)", {(0, 1), (1, 0)}),
        ("a <= c\nb <= d\nc - a + d - b == 1", {(0, 1), (1, 0)}),
        ("a == c or b == d\na < c", {(1, 0)}),
    ],
)
def test_segments_run_in_every_allowed_direction(rules, directions):
    assert common(direction(*row) for row in rows(SEGMENTS, f"1 <= a, b, c, d <= 10^9\n{rules}")) == directions


def test_so_do_those_in_separate_arrays():
    made = rows("n\na[n]\nb[n]\nc[n]\nd[n]", "1 <= a, b, c, d <= 10^9\na[i] == c[i] or b[i] == d[i]")
    assert common(direction(*row) for row in made) == STRAIGHT


def test_a_path_along_the_axes_turns():
    points = rows(PAIRS, "1 <= a, b <= 10^9\na[i] == a[i+1] or b[i] == b[i+1]\ndistinct((a, b))")
    assert common(direction(*one, *other) for one, other in pairwise(points)) == STRAIGHT


@pytest.mark.parametrize("rule", ["a == 0 or b == 0", "a * b == 0", "min(a, b) == 0"])
def test_either_name_may_be_the_zero(rule):
    assert common((a == 0, b == 0) for a, b in rows(PAIRS, f"0 <= a, b <= 10^9\n{rule}")) == {(1, 0), (0, 1)}


def test_a_row_of_placeholders_is_as_common_as_the_others():
    assert common(a == -1 for a, _ in rows(PAIRS, "(a == -1 and b == -1) or 1 <= a <= b <= n")) == {False, True}


def test_an_exception_to_a_rule_stays_rare():
    assert common(a == 0 for a, _ in rows(PAIRS, "0 <= a, b <= 10^9\na == 0 or b <= a")) == {False}


@pytest.mark.parametrize("rules", ["1 <= a <= b <= n\nb - a <= 5", "1 <= a <= b <= 10^9\nb <= a + 5"])
def test_ranges_of_limited_length_have_every_length(rules):
    assert common(b - a for a, b in rows(PAIRS, rules)) == set(range(6))
    assert common(b - a for a, b in rows(PAIRS, rules, ranges="whole")) == {5}


def test_a_side_that_another_rule_forbids_is_given_up():
    values = largest(PAIRS, f"1 <= n <= {ROWS}\n1 <= a, b <= 10^9\na[i] == a[i+1] or b[i] == b[i+1]\na[i] < a[i+1]")
    assert values["n"] >= ROWS - 1  # A retry may stay one below the bound.

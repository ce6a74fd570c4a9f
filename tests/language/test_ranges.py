"""Implied ranges: tight where generation needs them, and never tighter than the truth."""

import random
from fractions import Fraction
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from survey.fixtures import spec_of

from judgepack.diagnostics import SpecError
from judgepack.language.model import Interval
from judgepack.validation.reader import Reader

ROWS = "n m\nrepeat m:\n  u v"
QUERIES = "q\nrepeat q:\n  one of op:\n    1 x y\n    2 x"


@pytest.mark.parametrize(
    ("layout", "constraints", "expected"),
    [
        (ROWS, "n <= 9\n1 <= u < v <= n", {"u": (1, 8), "v": (2, 9), "m": (0, None), "n": (None, 9)}),
        (ROWS, "1 <= m\n1 <= u < v <= n", {"n": (2, None)}),
        (ROWS, "1 <= n, m\nn * m <= 10^6", {"n": (1, 10**6)}),
        (ROWS, "n^2 <= 99 and 2^m <= 1024", {"n": (-9, 9), "m": (0, 10)}),
        (ROWS, "abs(u - 1) <= 5 and max(v) <= 3 and min(v) > 0", {"u": (-4, 6), "v": (1, 3)}),
        (ROWS, "2 <= u\nsum(u) <= 9", {"u": (2, 9), "m": (0, 4)}),
        (ROWS, "sum(u) <= 9", {"u": (None, None)}),
        (ROWS, "n <= 5\ntree(n, u, v)", {"u": (1, 5), "m": (0, 4)}),
        (ROWS, "n <= 5\nsimple(0..n-1, u, v)", {"v": (0, 4), "m": (0, 10)}),
        (ROWS, "m <= 4\npermutation(u + 1)\nv in (2, 7) or v == 9", {"u": (0, 3), "v": (2, 9)}),
        (ROWS, "1 <= u <= 6\ndistinct(u)", {"m": (0, 6)}),
        (ROWS, "u <= 5 if n > 0\nv[i] <= 5 and v[i+1] > 0", {"u": (None, None), "v": (None, None)}),
        (ROWS, "m <= 5\n0 <= u[i] < i\nv[k] <= 3 for k in 1..m", {"u": (0, 4), "v": (None, 3)}),
        ("t\nrepeat t:\n  n\n  repeat n:\n    s:word", "n >= 1\ntotal(len(s)) <= 50", {"t": (0, 50), "s": (1, 50)}),
        ("n\np[2..n]\ns:line", 's matches "a{2,7}"\nlen(s) == n', {"n": (2, 7), "s": (2, 7)}),
        ("x:decimal", "0 < x <= 2.5", {"x": (0, Fraction(5, 2))}),
        (QUERIES, "1 <= x <= 5 if op == 1\n0 <= x <= 3 if op != 1", {"x": (0, 5), "op": (1, 2)}),
        (QUERIES, "1 <= x <= 5 if op == 1", {"x": (None, None)}),
        (QUERIES, "1 <= x <= y <= 9", {"x": (1, 9), "y": (1, 9)}),
        (QUERIES, "y <= 9\nx <= y", {"x": (None, None)}),
    ],
)
def test_implied_ranges(layout, constraints, expected):
    ranges = spec_of(layout, constraints).ranges
    assert {name: (ranges[name].low, ranges[name].high) for name in expected} == expected


LAYOUT = "n m\na[n]\nrepeat m:\n  one of op:\n    1 x y\n    2 x\n    3 y k b[k]"
NAMES = st.sampled_from(
    [
        *["n", "m", "a", "x", "y", "b", "k"] * 2,
        *["0", "1", "2", "3", "-1", "1.5"] * 2,
        *["a[i]", "a[i+1]", "a[1]", "i", "x[i]", "sum(a)", "max(a)", "min(x)", "sum(b)", "total(k)", "sum(abs(y) + 1)"],
        *["count(a > 0)", "count(op == 1)", "sum(a*a if a > 1)", "total(abs(b))"],
    ]
)
TERMS = NAMES | st.builds(
    str.format,
    st.sampled_from(
        ["{} + {}", "{} - {}", "{} * {}", "{} // {}", "{} % {}", "{} / {}", "({})^2", "2^{}", "abs({})", "max({}, {})"]
    ),
    NAMES,
    NAMES,
)
TESTS = st.builds(
    str.format,
    st.sampled_from(["{} <= {}", "{} < {}", "{} >= {}", "{} == {}", "{} != {}", "{} <= {} <= {}", "{} < {} <= {}"]),
    *[TERMS] * 3,
)
CONSTRAINTS = st.one_of(
    TESTS,
    TESTS,
    st.builds(str.format, st.sampled_from(["{} or {}", "{} if {}", "{} if op == 1", "{} for i in 1..n"]), TESTS, TESTS),
    st.builds("{} <= {} <= {}".format, st.integers(-2, 1), st.sampled_from("nmaxybk"), st.integers(1, 3)),
    st.sampled_from(["distinct(a)", "permutation(b)", "increasing(y)", "tree(n, x, y)", "tree(m, i, a[i])"]),
)


def _random_input(rng):
    def numbers(count):
        return " ".join(str(rng.randint(-2, 4)) for _ in range(count))

    n, m, k = (rng.randint(0, 3) for _ in range(3))
    rows = [rng.choice([f"1 {numbers(2)}", f"2 {numbers(1)}", f"3 {numbers(1)} {k} {numbers(k)}"]) for _ in range(m)]
    return "".join(line.strip() + "\n" for line in [f"{n} {m}", numbers(n), *rows]).encode()


INPUTS = [_random_input(random.Random(seed)) for seed in range(300)]


def _flat(value):
    return (
        [each for item in value for each in _flat(item)] if isinstance(value, list) else [value] * (value is not None)
    )


def _without_ranges(constraints):
    def unbounded(spec, constraints):
        return dict.fromkeys(spec.variables, Interval())

    with mock.patch("judgepack.language.parse.implied_ranges", unbounded):
        try:
            return spec_of(LAYOUT, constraints)
        except SpecError:
            return None


@settings(max_examples=250)
@given(st.lists(CONSTRAINTS, min_size=2, max_size=5))
def test_ranges_hold_every_value_of_every_legal_input(lines):
    constraints = "\n".join(filter(_without_ranges, lines))
    reader = Reader(_without_ranges(constraints))
    legal = [reader.read(data) for data in INPUTS if reader.accepts(data)]
    if not legal:
        return
    for name, span in spec_of(LAYOUT, constraints).ranges.items():
        for value in (each for values in legal for each in _flat(values[name])):
            assert (span.low is None or span.low <= value) and (span.high is None or value <= span.high), name

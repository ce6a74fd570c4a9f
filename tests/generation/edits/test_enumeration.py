"""Listing tiny inputs."""

from itertools import islice

import pytest

from judgepack.generation.edits.enumeration import Enumeration, TinyBuilder
from judgepack.language.parse import parse_spec, source_lines
from judgepack.language.write import write_input
from judgepack.validation.reader import Reader


def listed(layout, constraints, most=10**5):
    spec = parse_spec(source_lines(layout, "input"), source_lines(constraints, "constraints"))
    enumeration, reader = Enumeration(TinyBuilder(spec)), Reader(spec)
    inputs = {write_input(spec, values) for values in islice(enumeration, most)}
    return {data for data in inputs if reader.accepts(data)}, enumeration.is_complete


@pytest.mark.parametrize(
    ("layout", "constraints", "count"),
    [
        ("n", "-300 <= n <= 700", 1001),
        ("l r", "1 <= l < r <= 20", 190),
        ("n\np[n]", "1 <= n <= 4\npermutation(p)", 1 + 2 + 6 + 24),
        ("n\nrepeat n - 1:\n  u v", "1 <= n <= 3\ntree(n, u, v)", 1 + 2 + 3 * 2 * 4),
        ("n\ns:word", '1 <= n <= 5\nlen(s) == n\ns matches "[ab]+"', 62),
        ("h w\nrepeat h:\n  g[w]:char", '1 <= h, w <= 2\ng in ".#"', 2 + 4 + 4 + 16),
        ("q\nrepeat q:\n  one of op:\n    1 x\n    2", "1 <= q <= 2\n1 <= x <= 3", 4 + 16),
    ],
)
def test_every_legal_input_is_listed_where_they_are_few(layout, constraints, count):
    inputs, is_complete = listed(layout, constraints)
    assert (len(inputs), is_complete) == (count, True)


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [("x:decimal", "0 <= x <= 3"), ("t\nrepeat t:\n  n", "1 <= t <= 9\n1 <= n <= 3"), ("n", "1 <= n <= 10^9")],
)
def test_a_listing_that_leaves_inputs_out_does_not_claim_to_be_complete(layout, constraints):
    inputs, is_complete = listed(layout, constraints, most=500)
    assert inputs
    assert not is_complete

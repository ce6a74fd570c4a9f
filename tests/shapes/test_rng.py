"""The stream, the text output, and the promise that neither changes."""

import hashlib
import os
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REPO

from judgepack import shapes
from judgepack.shapes import Impossible, Rng, line, ragged, rows
from judgepack.shapes.arrays import ARRAYS
from judgepack.shapes.geometry import POINTS
from judgepack.shapes.graphs import GRAPHS
from judgepack.shapes.grids import GRIDS
from judgepack.shapes.output import NOTHING, join
from judgepack.shapes.ranges import RANGES
from judgepack.shapes.rng import INT64_MAX, INT64_MIN
from judgepack.shapes.texts import TEXTS
from judgepack.shapes.trees import TREES

rngs = st.integers(0, 10**6).map(Rng)
int64s = st.integers(INT64_MIN, INT64_MAX)
MANUAL = (REPO / "docs/generators.md").read_text(encoding="utf-8")
SHAPES_PAGE = (REPO / "docs/generation.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("draw", "outcomes"),
    [
        (lambda rng: rng.integer(-1, 4), 6),
        (lambda rng: rng.integer(0, 3 * 2**100 - 1) >> 100, 3),
        (lambda rng: int(rng.integers(0, 3 * 2**61 - 1, 1)[0]) >> 61, 3),
        (lambda rng: tuple(rng.permutation(3)), 6),
        (lambda rng: rng.shuffled("abc"), 6),
        (lambda rng: tuple(rng.distinct(1, 4, 2)), 12),
        (lambda rng: int(rng.distinct(0, 399, 100)[0]) // 100, 4),
        (lambda rng: tuple(rng.split(5, 3, 1)), 6),
    ],
)
def test_draws_are_uniform(draw, outcomes):
    rng = Rng(1)
    counts = Counter(draw(rng) for _ in range(300 * outcomes))
    assert len(counts) == outcomes and all(245 < count < 355 for count in counts.values())


def test_weights():
    rng = Rng(1)
    for drawn in (rng.choices("abc", 4000, [1, 0, 3]), [rng.choice("abc", [0.25, 0, 0.75]) for _ in range(4000)]):
        counts = Counter(drawn)
        assert set(counts) == {"a", "c"} and 900 < counts["a"] < 1100


@given(rngs, st.lists(st.tuples(int64s, int64s).map(sorted), max_size=20))
def test_each_element_keeps_its_own_bounds(rng, bounds):
    lows, highs = np.array(bounds, np.int64).reshape(-1, 2).T
    values = rng.integers(lows, highs)
    assert len(values) == len(bounds) and ((lows <= values) & (values <= highs)).all()


@given(rngs, st.integers(0, 400), st.integers(0, 2000) | st.just(10**18))
def test_distinct(rng, n, spare):
    values = rng.distinct(-7, n + spare - 8, n).tolist()
    assert len(set(values)) == n and all(-7 <= value < n + spare - 7 for value in values)


@given(rngs, st.lists(st.lists(st.integers(-9, 9) | st.integers(0, 10**17), min_size=3, max_size=3).map(sorted)))
def test_split_meets_any_feasible_total(rng, triples):
    lows, example, highs = np.array(triples, np.int64).reshape(-1, 3).T
    parts = rng.split(int(example.sum()), len(triples), lows, highs)
    assert parts.sum() == example.sum() and ((lows <= parts) & (parts <= highs)).all()


def test_a_child_ignores_what_its_parent_drew():
    used = Rng(5)
    used.permutation(100)
    assert used.child("a", 1).real() == Rng(5).child("a", 1).real() != Rng(5).child("a", 2).real()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda rng: rng.integer(2, 1), "at least 2 and at most 1"),
        (lambda rng: rng.integers(np.array([1, 7]), 5), "at least 7 and at most 5"),
        (lambda rng: rng.integers(0, 10**19, 3), "big_integers"),
        (lambda rng: rng.integer(1, 1e18 - 1), r"write 10\*\*18"),
        (lambda rng: rng.distinct(1, 3, 4), "at most 3 different"),
        (lambda rng: rng.split(10, 3, 1, 3), "at most 9, not 10"),
        (lambda rng: rng.split(2, 3, 1), "at least 3, not 2"),
        (lambda rng: rows([1, 2], [3]), "one length"),
    ],
)
def test_impossible_requests(ask, message):
    with pytest.raises(Impossible, match=message):
        ask(Rng(0))


@pytest.mark.parametrize("digits", range(19))
@pytest.mark.parametrize("sign", [1, -1])
def test_integers_are_written_as_python_writes_them(digits, sign):
    for top in (10**digits - 1, 10**digits):
        values = sign * np.append(Rng(digits).integers(0, top, 200) // 10 ** (np.arange(200) % 19), top)
        assert line(values) == " ".join(map(str, values.tolist())).encode() + b"\n"


def test_long_output_and_the_ends_of_int64():
    values = np.append(Rng(0).integers(INT64_MIN, INT64_MAX, 40_000), [INT64_MIN, INT64_MAX, 0])
    assert join(values, NOTHING) == "".join(map(str, values.tolist())).encode()


def test_layouts():
    assert line() == line([]) == b"\n"
    assert line(2, np.array([[1, 2]]), [], "é", 10**30, 1e-7, True) == f"2 1 2 é {10**30} 0.0000001 1\n".encode()
    assert rows("ask", np.array([1, 2]), [(3, "x"), (4, "y")]) == b"ask 1 3 x\nask 2 4 y\n"
    assert rows([1, 2], [[5], np.array([6, 7])]) == b"1 5\n2 6 7\n"
    assert line([(1, 2), (3, 4)]) == b"1 2 3 4\n"
    assert rows(["#.", ".#"]) == b"#.\n.#\n"
    assert rows(np.empty((0, 2), np.int64)) == b""
    assert ragged(np.arange(3), [0, 2, 0, 0, 1, 0]) == b"\n0 1\n\n\n2\n\n"


def test_decimals():
    assert {shapes.decimal(Rng(seed), -0.015, "0.01", 2) for seed in range(30)} == {"-0.01", "0.00", "0.01"}


FAMILIES = {
    "arrays": (ARRAYS, lambda rng, shape: line(shapes.array(rng, 500, -(10**18), 10**18, shape))),
    "texts": (TEXTS, lambda rng, shape: line(shapes.text(rng, 500, shape))),
    "trees": (TREES, lambda rng, shape: rows(*shapes.tree(rng, 500, shape))),
    "graphs": (GRAPHS, lambda rng, shape: rows(*shapes.graph(rng, 100, 500, shape, connected=True))),
    "ranges": (RANGES, lambda rng, shape: rows(*shapes.intervals(rng, 500, 1, 10**9, shape))),
    "grids": (GRIDS, lambda rng, shape: rows(shapes.grid(rng, 20, 25, shape))),
    "points": (POINTS, lambda rng, shape: rows(shapes.points(rng, 500, 0, 10**9, shape))),
}
DIGESTS = {
    "arrays": "86cff6232360755a",
    "texts": "bdca6a1d7886f187",
    "trees": "05634c22fa3ad2d5",
    "graphs": "082909174a8881a9",
    "ranges": "6685d7f18153d1bc",
    "grids": "d38aab651bae00e3",
    "points": "7379aa775241bb24",
}


@pytest.mark.parametrize("family", FAMILIES)
def test_the_bytes_of_a_seed_never_change(family):
    """A new digest here means new tests for every setter who upgrades."""
    table, draw = FAMILIES[family]
    assert hashlib.sha256(b"".join(draw(Rng(7), shape) for shape in table)).hexdigest()[:16] == DIGESTS[family]


def test_the_manual_names_every_shape_and_function():
    names = [*shapes.__all__, *(shape for table, _ in FAMILIES.values() for shape in table)]
    assert [name for name in names if not re.search(f"`{name}[`(]", MANUAL + SHAPES_PAGE)] == []


@pytest.mark.parametrize("source", re.findall(r"```python\n(.*?)```", MANUAL, re.S), ids=lambda source: "example")
def test_the_manual_examples_follow_the_seed_alone(source):
    def run(seed, hash_seed):
        env = {**os.environ, "JUDGEPACK_SEED": seed, "PYTHONHASHSEED": hash_seed}
        return subprocess.run([sys.executable, "-c", source, "50"], env=env, capture_output=True, check=True).stdout

    first = run("1", "1")
    assert first == run("1", "2") != run("2", "1")
    assert first.split()[0].isdigit() and first.endswith(b"\n") and b" \n" not in first

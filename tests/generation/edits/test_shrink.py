"""Shrinking reaches the smallest failing input of each kind, through legal inputs only, in few runs."""

import random
import time
from collections import Counter
from decimal import Decimal
from itertools import pairwise

import pytest
from generation.edits.seeds import SEEDS
from survey.fixtures import FIXTURES, CheckedReader, spec_of

from judgepack.generation.edits.shrink import shrink
from judgepack.language.write import write_input
from judgepack.validation.reader import Reader

N = 2000
RANDOM = random.Random(1)
ORDER = RANDOM.sample(range(1, N + 1), N)
LARGE = [RANDOM.randint(1, 10**9) for _ in range(N)]
RANGES = [sorted(RANDOM.choices(ORDER, k=2)) for _ in range(N)]
TREE = {"u": [ORDER[RANDOM.randrange(index)] for index in range(1, N)], "v": ORDER[1:]}


def shrunk(spec, values, fails, most_runs=250):
    reader, runs = Reader(spec), []

    def run(data):
        runs.append(data)
        return fails(reader.read(data))

    assert fails(values)
    result = shrink(spec, write_input(spec, values), run, reader.accepts)
    assert len(runs) == len(set(runs)) <= most_runs
    return result.decode().strip().replace("\n", "/")


def test_cases_and_arrays():
    spec = spec_of("t\nrepeat t:\n  n\n  a[n]", "1 <= t, n\n|a| <= 10^9")
    values = {"t": N // 20, "n": [20] * (N // 20), "a": [LARGE[start : start + 20] for start in range(0, N, 20)]}
    assert (
        shrunk(spec, values, lambda v: any(x > y > 12345 for a in v["a"] for x, y in pairwise(a))) == "1/2/12347 12346"
    )


def test_values_that_must_stay_equal_or_adjacent():
    spec, values = spec_of("n\na[n]", "1 <= a <= 10^9"), {"n": 4, "a": [LARGE[0], 77, LARGE[0], LARGE[0] + 1]}
    assert shrunk(spec, values, lambda v: len(set(v["a"])) < v["n"]) == "2/1 1"
    assert shrunk(spec, values, lambda v: any(x + 1 == y > 1000 for x, y in pairwise(v["a"]))) == "2/1000 1001"


def test_parallel_arrays_stay_in_step():
    spec = spec_of("n\na[n]\nb[n]", "1 <= n\npermutation(a)\n1 <= b <= 10^9")
    assert shrunk(spec, {"n": N, "a": ORDER, "b": LARGE}, lambda v: LARGE[777] in v["b"]) == f"1/1/{LARGE[777]}"


def test_a_tree():
    spec = spec_of("n\nw[n]\nrepeat n-1:\n  u v", "1 <= n\n1 <= w\ntree(n, u, v)")
    result = shrunk(spec, {"n": N, "w": LARGE, **TREE}, lambda v: max(Counter([0, *v["u"], *v["v"]]).values()) >= 3)
    assert result.startswith("4/1 1 1 1/")


def test_parents():
    def is_deep(values):
        depths = [0, 0]
        for parent in values["p"]:
            depths.append(depths[parent] + 1)
        return max(depths) >= 4

    values = {"n": N, "p": [LARGE[index] % index + 1 for index in range(1, N)]}
    assert shrunk(spec_of("n\np[2..n]", "1 <= p[i] < i"), values, is_deep) == "5/1 2 3 4"


def test_a_connected_graph_keeps_one_cycle():
    spec = spec_of("n m\nrepeat m:\n  u v", "1 <= u < v <= n\nsimple(n, u, v)\nconnected(n, u, v)")
    edges = sorted({tuple(sorted(edge)) for edge in [*zip(*TREE.values(), strict=True), *pairwise(ORDER[:99])]})
    values = {"n": N, "m": len(edges), "u": [u for u, _ in edges], "v": [v for _, v in edges]}
    assert shrunk(spec, values, lambda v: v["m"] >= v["n"] > 0).startswith("3 3/")


def test_a_grid():
    spec = spec_of("n m\nrepeat n:\n  g[m]:char", '1 <= n, m\ng in ".#S"\ncount(g[i][j] == "S") == 1')
    rows = ["".join(".#"[value % 2] for value in LARGE[start : start + 40]) for start in range(0, N, 40)]
    rows[7] = "S" + rows[7][1:]
    result = shrunk(spec, {"n": 50, "m": 40, "g": rows}, lambda v: any("#.#" in row for row in v["g"]))
    assert result in ("1 4/S#.#", "1 4/#.#S", "2 3/#.#/S##", "2 3/S##/#.#")


def test_queries_follow_the_word_that_they_point_into():
    spec = spec_of("n q\ns:word\nrepeat q:\n  l r", '1 <= q\nlen(s) == n\ns matches "[a-z]+"\n1 <= l <= r <= n')
    values = {"n": N, "q": N, "s": "".join("abxz"[value % 4] for value in LARGE)}
    values |= {"l": [left for left, _ in RANGES], "r": [right for _, right in RANGES]}

    def fails(v):
        return any(v["s"][left - 1] + v["s"][right - 1] == "zx" for left, right in zip(v["l"], v["r"], strict=True))

    assert shrunk(spec, values, fails) == "2 1/zx/1 2"


def test_words_decimals_and_huge_numbers():
    spec, values = spec_of("s:word x:decimal k"), {"s": "therewasabugin", "x": Decimal("-812.34567"), "k": 7**99}
    result = shrunk(spec, values, lambda v: "bug" in v["s"] and abs(v["x"]) > 2 and v["k"] >= 2**31, most_runs=400)
    assert result == f"bug 3 {2**31}"


@pytest.mark.parametrize("name", SEEDS)
def test_every_format_shrinks_past_its_own_checks(name):
    fixture = FIXTURES[name]
    reader = CheckedReader(fixture.spec, fixture.checks)
    result = shrink(fixture.spec, SEEDS[name], lambda data: bool(reader.read(data)), reader.accepts)
    assert reader.accepts(result)
    assert (len(result), result) < (len(SEEDS[name]), SEEDS[name])


def test_a_deadline_returns_the_best_so_far():
    spec, data = FIXTURES["14-ekorren"].spec, SEEDS["14-ekorren"]
    assert shrink(spec, data, lambda _: True, Reader(spec).accepts, deadline=time.monotonic()) == data

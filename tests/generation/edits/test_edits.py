"""Edits keep most inputs legal, on every practice format, and do what their names say."""

import copy
from decimal import Decimal
from functools import reduce
from operator import xor

import pytest
from generation.edits.seeds import SEEDS
from survey.fixtures import FIXTURES, spec_of

from judgepack.generation.edits.cases import pack_cases, split_cases
from judgepack.generation.edits.grow import WAYS, enlarge, grow
from judgepack.generation.edits.mutate import mutate
from judgepack.generation.edits.slots import legal_interval, slots, value_of, with_value
from judgepack.language import evaluate as evaluation
from judgepack.language.evaluate import stored
from judgepack.language.write import write_input
from judgepack.search.budget import WorkClock
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

CASES = "t\nrepeat t:\n  n\n  a[n]"
OTHERS = {
    "parents": ("n\np[2..n]\nw[2*n]", "1 <= n <= 50\ntree(n, i, p[i])\n0 <= w <= 9", "3/3 1/1 2 3 4 5 6"),
    "dag": ("n m\nrepeat m:\n  u v", "1 <= n, m <= 50\nacyclic(0..n-1, u -> v)", "4 3/0 1/2 1/3 2"),
    "rooted": ("n\nrepeat n-1:\n  u v", "1 <= n <= 50\ntree(n, u -> v)", "4/2 1/2 3/3 4"),
    "permutation": ("n\np[n]\nb[n]", "1 <= n <= 50\npermutation(p)\nsorted(-b)\n|b| <= 9", "3/2 3 1/5 5 -2"),
    "matrix": ("n\nrepeat n:\n  a[n]", "1 <= n <= 9\n0 <= a <= 9\na[i][j] == a[j][i]\na[i][i] == 0", "2/0 3/3 0"),
    "sum": ("n s\na[n]", "2 <= n <= 40\nn % 2 == 0\n1 <= a <= 99\nsum(a) == s", "4 10/1 2 3 4"),
    "unbounded": ("x y:decimal s:line\none of op:\n  1 k b[k]\n  2", "", "5 -0.25 a b/1 2 7 8"),
}
FORMATS = {name: (FIXTURES[name].spec, data) for name, data in SEEDS.items()} | {
    name: (spec_of(layout, constraints), text.replace("/", "\n").encode() + b"\n")
    for name, (layout, constraints, text) in OTHERS.items()
}
# Each colour must occur exactly three times, which a repair of one value at a time often misses.
LEAST_LEGAL_SHARE = {"09-colortubes": 0.4}


@pytest.mark.parametrize("name", FORMATS)
def test_most_edits_are_legal_and_new(name):
    spec, data = FORMATS[name]
    reader, rng = Reader(spec), Rng(name)
    pool, legal = [reader.read(data)], []
    edits = [
        *[lambda values: mutate(spec, values, rng, [0, 7, 10**30, Decimal("0.5"), "ab", "S S", "é", ""])] * 6,
        lambda values: grow(spec, values, rng, 2),
    ]
    for step in range(80):
        values = rng.choice(pool)
        before = copy.deepcopy(values)
        result = edits[step % len(edits)](values)
        assert values == before
        legal.append(reader.accepts(written := write_input(spec, result)))
        if legal[-1]:
            assert reader.read(written) == result
            pool.append(result)
    assert sum(legal) / len(legal) >= LEAST_LEGAL_SHARE.get(name, 0.85)
    assert len({write_input(spec, values) for values in pool}) >= 20


def test_mutation_reaches_every_small_input():
    spec = spec_of("n\np[n]\none of op:\n  1 x\n  2", "1 <= n <= 3\npermutation(p)\n1 <= x <= n")
    rng, pool = Rng(1), {b"": {"n": 1, "p": [1], "op": 2, "x": None}}
    for _ in range(1500):
        values = mutate(spec, rng.choice(list(pool.values())), rng)
        pool[write_input(spec, values)] = values
    assert sum(map(Reader(spec).accepts, pool)) == 1 * 2 + 2 * 3 + 6 * 4


def test_mutation_uses_the_dictionary():
    spec, rng = spec_of("n s:word", '1 <= n <= 10^18\ns matches "[a-z]+"'), Rng(1)
    results = [mutate(spec, {"n": 5, "s": "abc"}, rng, [998244353, "magic"]) for _ in range(400)]
    assert {998244352, 998244353, 998244354} <= {each["n"] for each in results}
    assert any(each["n"] > 10**10 and each["n"] % 998244353 == 0 for each in results)
    assert "magic" in {each["s"] for each in results}


def test_mutation_swaps_two_distant_columns_of_a_grid():
    spec, rng = spec_of("repeat 3:\n  a[4]", "1 <= a <= 12"), Rng(1)
    grid = {"a": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]}
    assert {"a": [[4, 2, 3, 1], [8, 6, 7, 5], [12, 10, 11, 9]]} in (mutate(spec, grid, rng) for _ in range(3000))


def test_mutation_copies_an_array_within_its_own_case():
    spec, rng = spec_of("t\nrepeat t:\n  n\n  a[n]\n  b[n]", "1 <= t, n <= 5, 1 <= a, b <= 99"), Rng(1)
    values = {"t": 2, "n": [3, 3], "a": [[10, 20, 30], [40, 50, 60]], "b": [[15, 25, 35], [45, 55, 65]]}
    assert values | {"b": [[15, 25, 35], [40, 50, 60]]} in (mutate(spec, values, rng) for _ in range(500))


@pytest.mark.parametrize(
    "rule",
    [
        "count(a == k) <= 1 for k in 1..10*n",
        "i >= j or a[i] < a[j]",
        "a[i] > 10 if count(a[j] == a[i] for j in 1..n) > 1",
    ],
    ids=["count", "pairs", "condition"],
)
def test_a_rule_about_all_pairs_is_repaired_only_while_that_is_cheap(monkeypatch, rule):
    spec, evaluated = spec_of("n\na[n]", f"1 <= n <= 10^4\n1 <= a <= 10*n\n{rule}"), []

    def with_a_repeat(n):
        values = {"n": n, "a": list(range(5, 5 * n + 1, 5))}
        slot = slots(spec, values)[0]
        legal_interval(spec, values, slot)
        return with_value(spec, values, slot, 10)

    assert Reader(spec).accepts(write_input(spec, with_a_repeat(5)))
    monkeypatch.setattr(evaluation, "stored", lambda *given: evaluated.append(1) or stored(*given))
    assert with_a_repeat(300)["a"][:2] == [10, 10]
    assert 300 <= len(evaluated) < 30 * 300


def test_a_cheap_rule_is_heeded_however_uneven_the_cases_are():
    spec = spec_of(CASES, "1 <= t <= 99\n1 <= n <= 999\n1 <= a <= 100\na[i] + a[i+1] <= 100")
    sizes = [2] * 20 + [200] + [2] * 20
    values = {"t": len(sizes), "n": sizes, "a": [[50] * size for size in sizes]}
    assert legal_interval(spec, values, slots(spec, values)[0]) == (1, 50)


def test_a_loop_too_long_to_count_is_no_obstacle_where_a_condition_rules_it_out():
    spec = spec_of("x", "1 <= x <= 10^18\nsum(k for k in 1..x*x) <= 10^6 if x < 10")
    assert with_value(spec, {"x": 3}, slots(spec, {"x": 3})[0], 10**18) == {"x": 10**18}


def test_a_copied_array_keeps_to_its_own_bounds_before_any_rule_sees_it():
    spec = spec_of("n\nb[n]\na[n]", "n == 2\n1 <= b <= 10^18\nsum(k for k in 1..a[i]*a[i]) <= 10^6\n2 <= a <= 10")
    rng, values = Rng(1), {"n": 2, "b": [10**18, 5], "a": [3, 3]}
    assert [10, 5] in [mutate(spec, values, rng)["a"] for _ in range(300)]


def test_an_edge_that_closes_an_odd_cycle_is_moved_and_the_other_rules_still_hold():
    rules = "1 <= n, m <= 50\n1 <= u < v <= n\nbipartite(n, u, v)\nsimple(n, u, v)\nconnected(n, u, v)"
    spec = spec_of("n m\nrepeat m:\n  u v", rules)
    ring = {"n": 12, "m": 12, "u": [*range(1, 12), 1], "v": [*range(2, 13), 12]}
    last_end = next(slot for slot in reversed(slots(spec, ring)) if slot.variable.name == "v")
    for odd_end in (3, 5, 7, 9):
        assert Reader(spec).accepts(write_input(spec, with_value(spec, ring, last_end, odd_end)))


@pytest.mark.parametrize("way", WAYS)
def test_growing_stays_legal_up_to_the_bounds(way):
    spec = spec_of("n\nw[n]\nrepeat n-1:\n  u v", "1 <= n <= 600\n1 <= w <= 10^6\ntree(n, u, v)")
    grown = grow(spec, {"n": 3, "w": [1, 2, 3], "u": [1, 2], "v": [2, 3]}, Rng(1), 1e9, way)
    assert Reader(spec).accepts(write_input(spec, grown))
    assert max(grown["w"]) > 10**5 * 7 if way in ("scale", "shift") else grown["n"] >= 599


def test_a_chain_joins_the_copies_of_a_graph_end_to_end():
    spec = spec_of("n m\nrepeat m:\n  u v", "1 <= n, m <= 12\nsimple(n, u -> v)")
    diamond = {"n": 4, "m": 4, "u": [1, 1, 2, 3], "v": [2, 3, 4, 4]}
    chained = enlarge(spec, diamond, Rng(1), "chain", None, repairs=False)
    assert chained == {
        "n": 10,
        "m": 12,
        "u": [1, 1, 2, 3, 4, 4, 5, 6, 7, 7, 8, 9],
        "v": [2, 3, 4, 4, 5, 6, 7, 7, 8, 9, 10, 10],
    }


def test_each_copy_in_a_chain_asks_for_keys_of_its_own():
    layout = "q\nrepeat q:\n  one of op:\n    1 x s:word\n    2 y t:word"
    spec = spec_of(layout, '1 <= q <= 200\n1 <= x, y <= 10^9\ns, t matches "[a-z]{1,9}"')
    small = Reader(spec).read(b"2\n1 999999990 ab\n2 999999990 ab\n")
    rows = Reader(spec).read(write_input(spec, enlarge(spec, small, Rng(1), "chain", None, repairs=False)))
    assert (rows["x"][::2], rows["s"][::2]) == (rows["y"][1::2], rows["t"][1::2])
    assert len(set(rows["x"][::2])) == len(set(rows["s"][::2])) == 100


@pytest.mark.parametrize("name", FORMATS)
def test_enlarging_keeps_to_the_cap_and_leaves_the_small_input_alone(name):
    spec, data = FORMATS[name]
    small = Reader(spec).read(data)
    small = split_cases(spec, small)[0] if spec.cases else small
    before = copy.deepcopy(small)
    for way in ("stretch", "smooth", "chain"):
        enlarged = enlarge(spec, small, Rng(name), way, 20, repairs=False)
        assert enlarged is None or len(write_input(spec, enlarged).split()) < 20**3
    assert small == before


@pytest.mark.parametrize("way", ["stretch", "chain"])
@pytest.mark.parametrize(
    ("row", "rules", "text"),
    [
        ("a[m]", "n * m <= 300", "1 2"),
        ("s:word", "n * m <= 300\nlen(s) == m", "ab"),
        ("k a[k]", "sum(k) <= 300", "99" + " 1" * 99),
        ("s:word", "sum(len(s)) <= 300", "a" * 300),
    ],
    ids=["grid", "grid of words", "lists", "words"],
)
def test_enlarging_gives_up_before_long_rows_fill_the_memory(monkeypatch, way, row, rules, text):
    spec = spec_of(f"n m\nrepeat n:\n  {row}", f"1 <= n, m <= 300\n{rules}")
    small = Reader(spec).read(f"1 2\n{text}\n".encode())
    assert enlarge(spec, small, Rng(1), way, 9, repairs=False)
    monkeypatch.setattr("judgepack.generation.edits.draft.MAX_LENGTH", 5000)
    enlarged = enlarge(spec, small, Rng(1), way, None, repairs=False)
    assert enlarged is None or len(write_input(spec, enlarged)) < 5000


def test_padding_with_pairs_keeps_a_losing_position():
    spec = spec_of(CASES, "1 <= t <= 9\n1 <= n\ntotal(n) <= 1000\n1 <= a <= 10^9")
    (piles,) = grow(spec, {"t": 1, "n": [3], "a": [[1, 2, 3]]}, Rng(1), 1e6, "pad-pairs")["a"]
    assert (len(piles), reduce(xor, piles), len(set(piles)) > 400) == (999, 0, True)


def test_a_grid_grows_by_the_factor_in_area():
    spec, rng = FIXTURES["15-minigolf"].spec, Rng(1)
    small = Reader(spec).read(SEEDS["15-minigolf"])
    assert {len("".join(grow(spec, small, rng, 16, "stretch")["g"])) for _ in range(6)} == {12 * 16}


@pytest.mark.parametrize(
    ("constraints", "sizes"),
    [
        ("1 <= t <= 3", [[1, 2, 3], [4, 1]]),
        ("total(n) <= 5", [[1, 2], [3], [4, 1]]),
        ("t == 4", [[1, 2, 3, 4], [1, 1, 1, 1]]),
        ("count(n > 1) <= 1", [[1, 2], [3], [4, 1]]),
        ("t >= 2\ntotal(n) <= 8", [[1, 2, 3], [4, 1]]),
    ],
)
def test_packing_keeps_to_counts_and_totals(constraints, sizes):
    spec = spec_of(CASES, constraints)
    files = pack_cases(spec, [{"t": 1, "n": [n], "a": [[0] * n]} for n in (1, 2, 3, 4, 1)])
    assert [each["n"] for each in files] == sizes
    assert all(Reader(spec).accepts(write_input(spec, each)) for each in files)


@pytest.mark.parametrize("name", FORMATS)
def test_splitting_then_packing_gives_the_input_back(name):
    spec, data = FORMATS[name]
    parts = split_cases(spec, Reader(spec).read(data))
    assert all(Reader(spec).accepts(write_input(spec, part)) for part in parts)
    assert [write_input(spec, each) for each in pack_cases(spec, parts)] == [data]


def test_slots_and_their_intervals():
    constraints = "1 <= l < r <= k <= 10^18\nincreasing(a)\n1 <= a\nsum(a) <= 100\n0 < x < 1"
    spec = spec_of("n k x:decimal\na[n]\nl r", constraints)
    values = Reader(spec).read(b"3 50 0.25\n2 5 9\n3 8\n")
    found = [(value_of(values, slot), *legal_interval(spec, values, slot)) for slot in slots(spec, values)]
    decimals = tuple(map(Decimal, ("0.25", "0.01", "0.99")))
    assert found == [(50, 8, 10**18), decimals, (2, 1, 4), (5, 3, 8), (9, 6, 93), (3, 1, 7), (8, 4, 50)]
    n, k, *_ = slots(spec, values, counts=True)
    assert write_input(spec, with_value(spec, values, k, 9)) == b"3 9 0.25\n2 5 9\n3 8\n"
    assert write_input(spec, with_value(spec, values, k, 3)) == b"3 3 0.25\n2 5 9\n2 3\n"
    assert write_input(spec, with_value(spec, values, n, 2)) == b"2 50 0.25\n2 5\n3 8\n"


@pytest.mark.parametrize("tags", [("add", "ask"), ("1", "5")])
def test_repairing_distinct_rows_leaves_their_tags_alone(tags):
    one, other = (tag if tag.isdigit() else f'"{tag}"' for tag in tags)
    layout = f"q\nrepeat q:\n  one of op:\n    {one} x\n    {other} x"
    spec = spec_of(layout, "1 <= q <= 9\n1 <= x <= 9\ndistinct((op, x))")
    values, rng = Reader(spec).read("3\n{0} 1\n{1} 1\n{0} 2\n".format(*tags).encode()), Rng(1)
    assert {str(op) for _ in range(100) for op in mutate(spec, values, rng)["op"]} == set(tags)


def test_an_edit_gives_up_at_the_same_step_on_a_clock_that_counts_work():
    spec, small = spec_of("n\na[n]", "1 <= n <= 3000\n1 <= a <= 10^9\ndistinct(a)"), {"n": 2, "a": [1, 2]}

    def enlarged(seconds):
        clock = WorkClock()
        return enlarge(spec, small, Rng(1), "tile", None, repairs=True, is_late=clock.timer(seconds)), clock.now()

    values, needed = enlarged(60)
    assert len(set(values["a"])) == 3000
    assert enlarged(needed / 2) == (None, pytest.approx(needed / 2, rel=0.01))

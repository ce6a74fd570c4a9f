"""Rules that statements often give, and that random data hardly ever meets."""

import tracemalloc
from collections import Counter

import pytest
from survey.fixtures import spec_of

from judgepack.generation.analysis.preferences import LONGEST
from judgepack.generation.generate import Starved, compose, generate
from judgepack.generation.style import MANY, Style
from judgepack.validation.reader import Reader

TWO_LISTS = "n\na[n]\nb[n]"
CASES = "t\nrepeat t:\n  n\n  a[n]\n  b[n]"
EDGES = "n m\nrepeat m:\n  u v"
WORDS = 's matches "[a-z]{1,10}"\nt matches "[a-z]{1,10}"'


def largest(layout, constraints, seed=1, **shapes):
    """The values of a test of full size, which must be legal and as asked."""
    spec = spec_of(layout, constraints)
    made = compose(spec, seed, Style(**{"size": "largest", "cases": 1, **shapes}))
    assert made.shortfall is None
    return Reader(spec).read(made.data)


@pytest.mark.parametrize("arrays", ["random", "max", "few-values"])
@pytest.mark.parametrize(
    "constraints",
    [
        "1 <= a, b <= 10^9\na[i] != b[j]",
        "-10^18 <= a, b <= 10^18\nb[i] != a[j]",
        "0 <= a, b <= 10^30\na[i] != b[j]",
        "0 <= a, b <= 10^9\na[i] != b[j] if a[i] != 0",
        "1 <= a, b <= 2 * n\ndistinct(a)\ndistinct(b)\na[i] != b[j]",
        "1 <= a, b <= 2 * n\nincreasing(a)\nincreasing(b)\na[i] != b[j]",
        "1 <= a, b <= 2 * n\nincreasing(a)\nincreasing(-b)\ncount(a[i] == b[j]) == 0 for j in 1..n",
    ],
)
def test_two_lists_share_no_value(constraints, arrays):
    values = largest(TWO_LISTS, f"1 <= n <= 5000\n{constraints}", arrays=arrays)
    assert values["n"] == 5000
    assert set(values["a"]) & set(values["b"]) <= {0}


def test_each_case_avoids_only_its_own_values():
    rules = "1 <= t <= 300\nn == 4\n-3 <= a, b <= 4\ndistinct(a)\ndistinct(b)\na[i] != b[j]"
    values = largest(CASES, rules, cases=MANY)
    assert [sorted(a + b) for a, b in zip(values["a"], values["b"], strict=True)] == [[*range(-3, 5)]] * 300


def test_two_lists_share_no_point():
    rules = "1 <= n <= 5000\n1 <= x, y, p, q <= 300\n(x[i], y[i]) != (p[j], q[j])"
    values = largest("n\nrepeat n:\n  x y\nrepeat n:\n  p q", rules)
    assert values["n"] == 5000
    assert {*zip(values["x"], values["y"], strict=True)}.isdisjoint(zip(values["p"], values["q"], strict=True))


@pytest.mark.parametrize("texts", ["random", "one-letter"])
def test_two_lists_share_no_word(texts):
    values = largest("n\ns[n]:word\nt[n]:word", f"1 <= n <= 3000\n{WORDS}\ns[i] != t[j]", texts=texts)
    assert values["n"] == 3000
    assert set(values["s"]).isdisjoint(values["t"])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", ["distinct(s)\nt[1] == s[1]\nt[n] == s[n]", 's[1] == "start"', "s[i] == t[i]"])
def test_words_that_must_be_equal_get_one_length(rules, seed):
    values = largest("n\ns[n]:word\nt[n]:word", f"2 <= n <= 3000\n{WORDS}\n{rules}", seed)
    assert values["n"] == 3000


@pytest.mark.parametrize("arrays", ["random", "min", "max"])
@pytest.mark.parametrize(
    "rules",
    [
        "max(a) - min(a) == n",
        "distinct(a)\nmax(a) - min(a) == n",
        "increasing(a)\nmax(a) == min(a) + n",
        "max(a) - min(a) <= 1000",
        "max(a) <= 2 * min(a)",
        "max(a) < min(b)",
    ],
)
def test_a_min_is_tied_to_a_max(rules, arrays):
    values = largest(TWO_LISTS, f"2 <= n <= 5000\n1 <= a, b <= 10^9\n{rules}", arrays=arrays)
    assert values["n"] == 5000
    if arrays == "random":
        assert len(set(values["a"])) > 500 < len(set(values["b"]))
    else:
        assert (1 if arrays == "min" else 10**9) in values["a"] + values["b"]


def test_each_case_has_a_min_of_its_own_or_no_values():
    rules = "1 <= t <= 300\n0 <= n <= 4\n1 <= a, b <= 10^9\nmax(a) - min(a) == n - 1"
    lists = largest(CASES, rules, size="random", cases=MANY)["a"]
    assert {len(a) for a in lists} == {0, 1, 2, 3, 4}
    assert len({min(a) for a in lists if a}) > 100


def test_a_list_is_no_longer_than_its_range_lets_it_spread():
    assert largest("n\na[n]", "2 <= n <= 5000\n1 <= a <= 100\nmax(a) - min(a) == n")["n"] == 99


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("rules", "edges"),
    [
        ("u < v\nsimple(n, u, v)\nconnected(n, u, v)\n(u, v) != (1, n)", 434),
        ("u > v\nsimple(n, u, v)\nconnected(n, u, v)\nv != 1 if u == n", 434),
        ("simple(n, u, v)\nconnected(n, u, v)\n(u, v) != (1, n)\n(u, v) != (n, 1)", 434),
        ("simple(n, u, v)\n(u, v) != (1, n)", 435),
        ("1 <= u < v <= n\ndistinct((u, v))\n(u, v) != (1, n)", 434),
        ("u < v\nsimple(n, u -> v)\nacyclic(n, u -> v)\n(u, v) != (1, n)", 434),
        ("simple(n, u -> v)\n(u, v) != (1, n)", 869),
        ("simple(n, u -> v)\nv != 1\nu != n", 600),
    ],
)
def test_a_dense_graph_lacks_the_forbidden_edges(rules, edges, seed):
    values = largest(EDGES, f"n == 30\nm == {edges}\n{rules}", seed)
    assert len({*zip(values["u"], values["v"], strict=True)}) == edges


def test_a_star_stays_a_star_without_the_forbidden_edge():
    rules = "n == 50\nm == n - 1\ntree(n, u, v)\nu < v\n(u, v) != (1, n)"
    values = largest(EDGES, rules, trees="star", asks=True)
    assert max(Counter(values["u"] + values["v"]).values()) == 49


def test_only_the_cases_with_no_room_for_a_missing_edge_are_drawn_again():
    rules = "1 <= t <= 200\n3 <= n <= 6\nu < v\nsimple(n, u, v)\nconnected(n, u, v)\n(u, v) != (1, n)"
    values = largest("t\nrepeat t:\n  n m\n  repeat m:\n    u v", rules, size="random", cases=MANY)
    assert values["t"] == 200
    assert (6, 14) in zip(values["n"], values["m"], strict=True)


def test_a_size_that_is_held_at_a_bound_that_no_input_reaches_is_let_go():
    rules = "3 <= n <= 30\n1 <= m <= n * (n - 1) / 2\nu < v\nsimple(n, u, v)\n(u, v) != (1, n)"
    for seed in range(20):
        assert largest(EDGES, rules, seed, form=f"{LONGEST}m")["m"] > 300


@pytest.mark.parametrize("rule", ["(u, v) != (1, n)", "u + v > n"])
def test_a_rule_that_no_built_graph_meets_is_blamed_and_not_its_properties(rule):
    spec = spec_of(EDGES, f"n == 9\nm == 36\nu < v\nsimple(n, u, v)\n{rule}")
    with pytest.raises(Starved) as error:
        generate(spec, 1, tries=3)
    assert error.value.obstacle.text == rule


@pytest.mark.parametrize("arrays", ["random", "max"])
@pytest.mark.parametrize(
    "rules",
    [
        "-1000 <= a, b <= 1000\ndistinct(a / b if b != 0)",
        "-1000 <= a, b <= 1000\ndistinct(a / b)",
        "-10^30 <= a, b <= 10^30\ndistinct((a + 1) / (b - 1))",
    ],
)
def test_quotients_differ(rules, arrays):
    assert largest("n\nrepeat n:\n  a b", f"1 <= n <= 1000\n{rules}", arrays=arrays)["n"] == 1000


def test_a_division_by_zero_is_no_repeat():
    spec = spec_of("repeat 2:\n  a b", "0 <= a, b <= 2\nnot distinct(a / b)")
    assert all(Reader(spec).accepts(generate(spec, seed)) for seed in range(20))


@pytest.mark.parametrize(
    "rule", ["a % b == 0 or c == 1", "a / b <= c or a == c", "(a // b < 2 and b <= a) or a != b", "min(a / b, 0) <= c"]
)
def test_no_row_divides_by_zero_where_the_rule_would_hold_anyway(rule):
    spec = spec_of("n\nrepeat n:\n  b c a", f"1 <= n <= 4\n0 <= a, b, c <= 3\n{rule}")
    for seed in range(30):
        assert Reader(spec).accepts(generate(spec, seed))


@pytest.mark.parametrize("guarantee", ["distinct_edges(n, u, v)", "reachable(n, u -> v, 1, n)"])
def test_a_graph_keeps_its_guarantee_beside_an_or_on_its_ends(guarantee):
    spec = spec_of(EDGES, f"2 <= n <= 6\n1 <= m <= 8\n1 <= u, v <= n\n{guarantee}\nv != 2 or u < v")
    for seed in range(30):
        assert Reader(spec).accepts(generate(spec, seed))


@pytest.mark.parametrize("shape", ["random", "path", "star", "grid", "components"])
@pytest.mark.parametrize("guarantee", ["simple(n, u, v)", "acyclic(n, u, v)", "acyclic(n, u -> v)"])
def test_a_graph_on_a_billion_vertices_takes_room_only_for_its_edges(guarantee, shape):
    tracemalloc.start()
    values = largest(EDGES, f"2 <= n <= 10^9\n1 <= m <= 500\n1 <= u, v <= n\n{guarantee}", graphs=shape)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (values["n"], values["m"]) == (10**9, 500)
    assert peak < 10**8
    degrees = Counter(values["u"] + values["v"])
    assert max(degrees) > 10**8
    if shape in ("path", "star"):
        assert (len(degrees), max(degrees.values())) == (501, 2 if shape == "path" else 500)


@pytest.mark.parametrize("top", ["10^4", "10^9", "w"])
def test_distinct_pairs_of_wide_values_are_ranges_and_not_edges(top):
    rules = f"1 <= n <= 500\n2 <= w <= 10^9\n1 <= l < r <= {top}\ndistinct((l, r))"
    values = largest("n w\nrepeat n:\n  l r", rules, ranges="nested")
    assert [r for _, r in sorted(zip(values["l"], values["r"], strict=True))] == sorted(values["r"], reverse=True)

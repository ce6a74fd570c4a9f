"""What each shape promises holds for every seed and size."""

from collections import Counter
from itertools import pairwise
from math import ceil, isqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgepack.shapes.arrays import ARRAYS, array
from judgepack.shapes.graphs import GRAPHS, bipartite, edge_bounds, graph
from judgepack.shapes.grids import GRIDS, grid
from judgepack.shapes.numbers import is_prime, landmarks, log_uniform, prime, primes_between
from judgepack.shapes.ranges import RANGES, intervals
from judgepack.shapes.rng import INT64_MAX, INT64_MIN, Impossible, Rng
from judgepack.shapes.texts import TEXTS, brackets, from_words, sentence, text, words
from judgepack.shapes.trees import TREES, parents, tree

rngs = st.integers(0, 10**6).map(Rng)
ends = st.integers(-5, 20) | st.integers(INT64_MIN, INT64_MAX) | st.sampled_from([INT64_MIN, INT64_MAX])
spans = st.tuples(ends, ends).map(sorted)


def pairs_of(edges):
    return list(zip(edges[0].tolist(), edges[1].tolist(), strict=True))


def distances(start, pairs, directed=False):
    neighbours = {}
    for u, v in pairs if directed else [*pairs, *((v, u) for u, v in pairs)]:
        neighbours.setdefault(u, []).append(v)
    found, queue = {start: 0}, [start]
    for vertex in queue:
        for other in neighbours.get(vertex, ()):
            if other not in found:
                found[other] = found[vertex] + 1
                queue.append(other)
    return found


def degrees(edges):
    return Counter(np.concatenate(edges).tolist())


@pytest.mark.parametrize("shape", ARRAYS)
@given(rngs, spans, st.integers(0, 40))
def test_arrays_keep_length_and_bounds(shape, rng, span, n):
    values = array(rng, n, *span, shape)
    assert values.dtype == np.int64 and len(values) == n
    assert all(span[0] <= value <= span[1] for value in values.tolist())


@pytest.mark.parametrize(
    ("shape", "holds"),
    {
        "constant": lambda a: len(set(a)) == 1,
        "few-values": lambda a: 2 <= len(set(a)) <= 5,
        "pairs": lambda a: set(Counter(a).values()) == {2},
        "distinct": lambda a: len(set(a)) == len(a),
        "sorted": lambda a: a == sorted(set(a)),
        "reversed": lambda a: a == sorted(set(a))[::-1],
        "nearly-sorted": lambda a: 2 <= sum(x != y for x, y in zip(a, sorted(a), strict=True)) <= 14,
        "doubling": lambda a: a == [min(2**bits, 10**9) for bits in range(len(a))],
        "zigzag": lambda a: all((x < y) == (i % 2 == 0) for i, (x, y) in enumerate(pairwise(a))),
        "mountain": lambda a: sorted(rises := [x < y for x, y in pairwise(a)], reverse=True) == rises,
        "blocks": lambda a: len(set(a)) <= 3 and 2 <= sum(x != y for x, y in pairwise(a)) <= 5,
        "palindrome": lambda a: a == a[::-1],
        "periodic": lambda a: any(a[period:] == a[:-period] for period in range(2, 34)),
        "primes": lambda a: all(map(is_prime, set(a))),
        "squares": lambda a: all(isqrt(x + 1) ** 2 >= x - 1 for x in a),
        "log-uniform": lambda a: len({x.bit_length() for x in a}) >= 28,
    }.items(),
)
def test_arrays_have_their_form(shape, holds):
    assert all(holds(array(Rng(seed), 1000, 1, 10**9, shape).tolist()) for seed in range(5))


def test_primes():
    by_division = [n for n in range(2, 3000) if all(n % d for d in range(2, isqrt(n) + 1))]
    assert list(filter(is_prime, range(-5, 3000))) == by_division == primes_between(-5, 2999).tolist()
    assert primes_between(10**9, 10**9 + 10).tolist() == [10**9 + 7, 10**9 + 9]
    assert is_prime(2**61 - 1) and not is_prime(3825123056546413051)
    assert {prime(Rng(seed), 24, 30) for seed in range(20)} == {29}
    with pytest.raises(Impossible, match="no prime"):
        prime(Rng(0), 24, 28)


def test_landmarks():
    assert landmarks("powers-of-ten", -10, 99) == [-10, -9, -2, -1, 0, 1, 2, 9, 10, 11, 99]
    assert landmarks("composite", 1, 10**9)[-1] == 735134400
    assert landmarks("composite", 1, 10**18)[-1] == 897612484786617600
    assert landmarks("powers-of-two", 40, 50) == [40, 50]


@given(rngs, st.tuples(st.integers(), st.integers()).map(sorted))
def test_log_uniform_stays_in_range(rng, span):
    assert span[0] <= log_uniform(rng, *span) <= span[1]


@pytest.mark.parametrize("shape", TEXTS)
@given(rngs, st.integers(0, 40), st.sampled_from(["a", "01", "abc", "甲乙丙丁"]))
def test_texts_keep_length_and_alphabet(shape, rng, n, alphabet):
    word = text(rng, n, shape, alphabet)
    assert len(word) == n and set(word) <= set(alphabet)


def test_famous_words():
    assert text(Rng(0), 8, "fibonacci", "ab") in ("abaababa", "babbabab")
    assert text(Rng(0), 8, "thue-morse", "ab") in ("abbabaab", "baababba")
    assert text(Rng(0), 9, "ruler") == "abacabada"


@given(rngs, st.integers(0, 14))
def test_distinct_words_up_to_all_there_are(rng, n):
    found = words(rng, n, 1, 3, "ab", distinct=True)
    assert len(set(found)) == len(found) == n and all(1 <= len(word) <= 3 and not word.strip("ab") for word in found)


def test_words_and_sentences():
    assert {len(word) for word in words(Rng(0), 99, 58, 60, distinct=True)} == {58, 59, 60}
    assert {len(word) for word in words(Rng(0), 99, 2, 4)} == {2, 3, 4}
    assert from_words(Rng(0), 7, ["abc", ""]) == "abcabca"
    said = sentence(Rng(0), 5)
    assert len(said.split(" ")) == 5 and said[0].isupper() and said[-1] in ".!?"


@given(rngs, st.integers(0, 30))
def test_brackets_are_balanced(rng, pairs):
    word = brackets(rng, pairs, "()[]")
    assert len(word) == 2 * pairs
    for _ in range(pairs):
        word = word.replace("()", "").replace("[]", "")
    assert not word


@pytest.mark.parametrize("shape", TREES)
@given(rngs, st.integers(1, 60), st.integers(0, 1))
def test_trees_are_trees(shape, rng, n, first):
    pairs = pairs_of(tree(rng, n, shape, first=first))
    assert len(pairs) == n - 1 and set(distances(first, pairs)) == set(range(first, first + n))
    assert all(1 <= parent < child for child, parent in enumerate(parents(rng, n, shape), 2))


@given(rngs)
def test_trees_have_their_form(rng):
    assert max(degrees(tree(rng, 200, "path")).values()) == 2
    assert max(degrees(tree(rng, 200, "star")).values()) == 199
    assert max(np.bincount(parents(rng, 200, "random-binary"))) == 2
    assert max(distances(1, pairs_of(tree(rng, 200, "deep", shuffle=False))).values()) >= 40


@pytest.mark.parametrize(
    ("draw", "outcomes"),
    [
        (lambda rng: frozenset(map(frozenset, pairs_of(tree(rng, 4)))), 16),
        (lambda rng: frozenset(map(frozenset, pairs_of(graph(rng, 4, 2)))), 15),
        (lambda rng: brackets(rng, 4), 14),
    ],
)
def test_random_shapes_are_uniform(draw, outcomes):
    rng = Rng(0)
    counts = Counter(draw(rng) for _ in range(150 * outcomes))
    assert len(counts) == outcomes and all(110 < count < 190 for count in counts.values())


def has_directed_cycle(pairs):
    return any(u in distances(v, pairs, directed=True) for u, v in pairs)


@pytest.mark.parametrize("shape", GRAPHS)
@pytest.mark.parametrize("flags", range(16))
def test_graphs_keep_their_promises_at_every_size(shape, flags):
    simple, connected, directed, acyclic = (bool(flags >> bit & 1) for bit in range(4))
    kind = {"simple": simple, "connected": connected, "directed": directed, "acyclic": acyclic}
    rng = Rng(f"{shape} {flags}")
    for n in range(1, 7):
        fewest, most = edge_bounds(n, **kind)
        for m in range(fewest, (n * n if most is None else most) + 1):
            pairs = pairs_of(graph(rng, n, m, shape, **kind))
            assert len(pairs) == m and all(1 <= end <= n for pair in pairs for end in pair)
            if simple:
                assert len({pair if directed else frozenset(pair) for pair in pairs if pair[0] != pair[1]}) == m
            if connected:
                assert len(distances(1, pairs, directed)) == n
            if acyclic and directed:
                assert not has_directed_cycle(pairs)
            if acyclic and not directed:
                assert len({min(distances(vertex, pairs)) for vertex in range(1, n + 1)}) == n - m


@given(rngs, st.integers(9, 60))
def test_graphs_have_their_form(rng, n):
    side = isqrt(n)
    edges = {"cycle": n, "components": n, "bipartite": 2 * n, "grid": 2 * n - side - ceil(n / side)}

    def plain(shape, **kind):
        return graph(rng, n, edges[shape], shape, **kind)

    assert list(degrees(plain("cycle")).values()) == [2] * n
    assert max(degrees(plain("grid", connected=True)).values()) == 4
    assert len(distances(1, pairs_of(plain("components")))) <= n // 2
    for shape in ("bipartite", "grid"):
        pairs = pairs_of(plain(shape, connected=True))
        depth = distances(1, pairs)
        assert all(depth[u] != depth[v] for u, v in pairs)


@given(rngs, st.integers(1, 6), st.integers(1, 6), st.data())
def test_bipartite(rng, left, right, data):
    m = data.draw(st.integers(min(left, right), left * right))
    u, v = edges = bipartite(rng, left, right, m, matching=True)
    assert len(set(pairs_of(edges))) == m and set(u) <= set(range(1, left + 1)) and set(v) <= set(range(1, right + 1))
    assert min(len(set(u)), len(set(v))) >= min(left, right)


@pytest.mark.parametrize("shape", RANGES)
@given(rngs, spans, st.integers(0, 30))
def test_ranges_are_ordered_and_in_bounds(shape, rng, span, n):
    pairs = pairs_of(intervals(rng, n, *span, shape))
    assert len(pairs) == n and all(span[0] <= left <= right <= span[1] for left, right in pairs)


@given(rngs, st.integers(20, 60))
def test_nested_and_disjoint_ranges(rng, high):
    assert all(a <= c and d <= b for (a, b), (c, d) in pairwise(pairs_of(intervals(rng, 20, 1, high, "nested"))))
    assert all(b < c for (_, b), (c, _) in pairwise(pairs_of(intervals(rng, 20, 1, high, "disjoint"))))


@pytest.mark.parametrize("shape", GRIDS)
def test_grids_have_their_size(shape):
    for rows in range(7):
        for columns in range(7):
            lines = grid(Rng(rows), rows, columns, shape)
            assert [len(line) for line in lines] == [columns] * rows and set("".join(lines)) <= set(".#")


@pytest.mark.parametrize("shape", ["maze", "snake", "spiral"])
@given(rngs, st.integers(3, 14), st.integers(3, 14))
def test_open_cells_are_connected(shape, rng, rows, columns):
    lines = grid(rng, rows, columns, shape, marks="ST")
    cells = {(r, c) for r in range(rows) for c in range(columns) if lines[r][c] != "#"}
    steps = [((r, c), other) for r, c in cells for other in ((r + 1, c), (r, c + 1)) if other in cells]
    assert set(distances((0, 0), steps)) == cells
    assert sorted("".join(lines).replace(".", "").replace("#", "")) == ["S", "T"]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda rng: graph(rng, 3, 4), "at most 3 edges on 3 vertices, not 4"),
        (lambda rng: graph(rng, 5, 3, connected=True), "at least 4 edges"),
        (lambda rng: bipartite(rng, 2, 3, 7), "at most 6 edges"),
        (lambda rng: tree(rng, 0), "at least 1 vertex"),
        (lambda rng: tree(rng, 5, "catterpillar"), "did you mean `caterpillar`"),
        (lambda rng: array(rng, 3, 5, 4), "5..4 is empty"),
        (lambda rng: array(rng, 3, 0, 2**63), "int64"),
        (lambda rng: words(rng, 15, 1, 3, "ab", distinct=True), "14 such words"),
        (lambda rng: grid(rng, 2, 2, "full", marks="S"), "0 open cells"),
    ],
)
def test_impossible_requests_name_the_bound(ask, message):
    with pytest.raises(Impossible, match=message):
        ask(Rng(0))


def test_a_period_has_more_than_one_value():
    assert all(len(set(array(Rng(seed), 30, 0, 1, "periodic").tolist())) == 2 for seed in range(50))

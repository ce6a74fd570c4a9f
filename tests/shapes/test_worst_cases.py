"""Each worst case against a program of its kind, by counted steps, beside random data of the same size."""

import heapq
import subprocess
import sys
from collections import deque
from dataclasses import replace
from pathlib import Path
from statistics import median

import pytest
from survey.fixtures import spec_of

from judgepack.generation.generate import generate
from judgepack.generation.style import worst_cases
from judgepack.shapes import Rng, against_dijkstra, against_spfa, against_union_find, array, graph, hash_collision
from judgepack.shapes.against.arrays import WORST_ARRAYS
from judgepack.shapes.against.graphs import WORST_GRAPHS
from judgepack.validation.reader import Reader

PROGRAMS = Path(__file__).parent / "programs"


def drawn(shape, layout, constraints, **changes):
    spec = spec_of(layout, constraints)
    return Reader(spec).read(generate(spec, 1, replace(worst_cases(spec)[shape], **changes), tries=1))


def neighbours_of(rows, directed):
    neighbours = {}
    for u, v, weight in rows:
        neighbours.setdefault(u, []).append((v, weight))
        if not directed:
            neighbours.setdefault(v, []).append((u, weight))
    return neighbours


def spfa(neighbours, start, small_first=False, large_last=False, by_average=False):
    """`by_average` puts a vertex first unless it is above the queue's average, and sends back those that are."""
    best, queue, waiting, total, steps = {start: 0}, deque([start]), {start}, 0, 0

    def send_large_back():
        while queue and best[queue[0]] * len(queue) > total:
            queue.rotate(-1)

    def goes_first(distance):
        if by_average:
            return distance * len(queue) <= total
        return small_first and queue and distance < best[queue[0]]

    while queue:
        if large_last:
            send_large_back()
        vertex = queue.popleft()
        waiting.remove(vertex)
        total -= best[vertex]
        if by_average:
            send_large_back()
        for other, weight in neighbours.get(vertex, ()):
            steps += 1
            if (distance := best[vertex] + weight) < best.get(other, 10**30):
                total += distance - (best[other] if other in waiting else 0)
                best[other] = distance
                if other not in waiting:
                    waiting.add(other)
                    (queue.appendleft if goes_first(distance) else queue.append)(other)
    return steps


def dijkstra(neighbours, start, key=lambda distance, vertex: distance, skips_stale=True):
    best, heap, steps = {start: 0}, [(0, 0, start)], 0
    while heap:
        _, distance, vertex = heapq.heappop(heap)
        if skips_stale and distance > best[vertex]:
            continue
        for other, weight in neighbours.get(vertex, ()):
            steps += 1
            if best[vertex] + weight < best.get(other, 10**30):
                best[other] = best[vertex] + weight
                heapq.heappush(heap, (key(best[other], other), best[other], other))
    return steps


def dijkstra_with_old_keys(neighbours, start):
    best, heap, waiting, steps = {start: 0}, [(0, start)], {start}, 0
    while heap:
        _, vertex = heapq.heappop(heap)
        waiting.remove(vertex)
        for other, weight in neighbours.get(vertex, ()):
            steps += 1
            if best[vertex] + weight < best.get(other, 10**30):
                best[other] = best[vertex] + weight
                if other not in waiting:
                    waiting.add(other)
                    heapq.heappush(heap, (best[other], other))
    return steps


SEARCHES = {
    "spfa": spfa,
    "small label first": lambda *given: spfa(*given, small_first=True),
    "large label last": lambda *given: spfa(*given, large_last=True),
    "both": lambda *given: spfa(*given, small_first=True, large_last=True),
    "stale entries": lambda *given: dijkstra(*given, skips_stale=False),
    "old keys": dijkstra_with_old_keys,
    "farthest first": lambda *given: dijkstra(*given, key=lambda distance, vertex: -distance),
    "by vertex": lambda *given: dijkstra(*given, key=lambda distance, vertex: vertex),
}


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("layout", "declared", "directed"),
    [
        ("n m s t\nrepeat m:\n  u v w", "1 <= s, t <= n\nsimple(n, u -> v)", True),
        ("n m\nrepeat m:\n  w u v", "1 <= u, v <= n", False),
    ],
)
def test_shortest_paths_take_quadratic_steps(search, layout, declared, directed):
    shape = (
        "against-dijkstra" if search in ("stale entries", "old keys", "farthest first", "by vertex") else "against-spfa"
    )
    steps = []
    for n in (400, 1600):
        values = drawn(shape, layout, f"2 <= n <= {n}\n1 <= m <= {2 * n}\n1 <= w <= 10^6\n{declared}")
        neighbours = neighbours_of(zip(values["u"], values["v"], values["w"], strict=True), directed)
        assert dijkstra(neighbours, values.get("s", 1)) <= 2 * values["m"]
        steps.append(SEARCHES[search](neighbours, values.get("s", 1)))
    assert steps[1] > 8 * steps[0] and steps[1] > 10 * values["m"]


@pytest.mark.parametrize(
    ("shape", "search", "one_in"), [("against-dijkstra", "stale entries", 6), ("against-spfa", "spfa", 25)]
)
@pytest.mark.parametrize("m", [2000, 6000])
def test_where_there_are_many_edges_the_steps_are_a_part_of_the_vertices_times_the_edges(shape, search, one_in, m):
    rules = f"2 <= n <= 300\n1 <= m <= {m}\n1 <= w <= 10^6\nsimple(n, u -> v)"
    values = drawn(shape, "n m\nrepeat m:\n  u v w", rules)
    neighbours = neighbours_of(zip(values["u"], values["v"], values["w"], strict=True), True)
    assert SEARCHES[search](neighbours, 1) > 300 * m // one_in


@pytest.mark.parametrize("shape", ["against-spfa", "against-dijkstra"])
@pytest.mark.parametrize("heaviest", [1, 2, 7, 20, 10**6])
def test_graphs_for_shortest_paths_are_simple_and_connected_at_every_size(shape, heaviest):
    for n in (*range(1, 20), 50):
        for m in (*range(n - 1, 3 * n), n * n):
            u, v, weights = (column.tolist() for column in WORST_GRAPHS[shape](Rng(0), n, m, heaviest))
            edges = set(zip(u, v, strict=True))
            assert len(edges) == len(u) <= m and all(one < other for one, other in edges)
            assert set(v) == set(range(1, n)) and all(1 <= weight <= heaviest for weight in weights)


@pytest.mark.parametrize("shape", WORST_GRAPHS)
@pytest.mark.parametrize("rule", ["", "simple(n, u -> v)"])
def test_worst_cases_stay_strongly_connected_where_that_is_declared(shape, rule):
    for n, m in ((2, 2), (3, 5), (5, 6), (5, 7), (5, 20), (12, 20), (12, 40), (40, 150)):
        rules = f"{n} <= n <= {n}\n{m} <= m <= {m}\n1 <= w <= 1000\nconnected(n, u -> v)\n{rule}"
        values = drawn(shape, "n m\nrepeat m:\n  u v w", rules)  # Reading it checks every rule.
        assert len(values["u"]) == m


@pytest.mark.parametrize("arrow", [" ->", ","])
def test_a_queue_that_mostly_takes_its_newest_vertex_goes_through_the_graph_again_and_again(arrow):
    spec = spec_of("n m\nrepeat m:\n  u v w", f"2 <= n <= 300\n1 <= m <= 600\n1 <= w <= 10^6\nsimple(n, u{arrow} v)")
    steps = []
    for seed in range(7):  # The order of the edges decides how often it does.
        values = Reader(spec).read(generate(spec, seed, worst_cases(spec)["against-spfa"], tries=1))
        neighbours = neighbours_of(zip(values["u"], values["v"], values["w"], strict=True), arrow != ",")
        steps.append(spfa(neighbours, 1, by_average=True))
    assert median(steps) > 20 * 600


@pytest.mark.parametrize(("make", "search"), [(against_spfa, "spfa"), (against_dijkstra, "stale entries")])
def test_generators_get_the_same_graphs(make, search):
    rng, n = Rng(0), 2000
    worst = [column.tolist() for column in make(rng, n, 10**6)]
    plain = [
        column.tolist() for column in (*graph(rng, n, len(worst[0]), connected=True), rng.integers(1, 10**6, 2 * n))
    ]
    slow, quick = (SEARCHES[search](neighbours_of(zip(*each, strict=False), False), 1) for each in (worst, plain))
    assert slow > 20 * quick and len(worst[0]) < 2 * n and {*worst[0], *worst[1]} == set(range(1, n + 1))


@pytest.mark.parametrize("order", [tuple, lambda roots: roots[::-1], sorted, lambda roots: sorted(roots)[::-1]])
def test_union_find_without_compression_is_quadratic_in_every_direction(order):
    values = drawn("against-union-find", "n q\nrepeat q:\n  u v", "1 <= n, q <= 1000\n1 <= u, v <= n")
    assert values["u"][:999] == against_union_find(1000).u.tolist()
    parent, steps = {}, 0
    for ends in zip(values["u"], values["v"], strict=True):
        roots = []
        for vertex in ends:
            while vertex in parent:
                vertex, steps = parent[vertex], steps + 1
            roots.append(vertex)
        child, root = order(roots)
        if child != root:
            parent[child] = root
    assert steps > 1000**2 // 5


def test_climbing_to_common_ancestors_is_quadratic():
    layout = "n q\nrepeat n - 1:\n  u v\nrepeat q:\n  a b"
    values = drawn("against-ancestors", layout, "2 <= n, q <= 500\ntree(n, u, v)\n1 <= a, b <= n")
    neighbours = neighbours_of(zip(values["u"], values["v"], values["u"], strict=True), False)
    parent, depth, steps, reached = {}, {1: 0}, 0, [1]
    for vertex in reached:
        for other, _ in neighbours[vertex]:
            if other not in depth:
                parent[other], depth[other] = vertex, depth[vertex] + 1
                reached.append(other)
    for a, b in zip(values["a"], values["b"], strict=True):
        while a != b:
            a, b, steps = (parent[a], b, steps + 1) if depth[a] > depth[b] else (a, parent[b], steps + 1)
    assert steps > 500**2 // 4


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [
        ("s:word\nt:word", "1 <= len(t) <= len(s) <= 600"),
        ("m n\nt[m]:char\ns[n]:char", '1 <= m <= 500\n1 <= n <= 600\ns, t in "ab"'),
    ],
)
def test_naive_matching_is_quadratic(layout, constraints):
    values, steps = drawn("against-matching", layout, constraints), 0
    text, pattern = values["s"], values["t"]
    for start in range(len(text) - len(pattern) + 1):
        steps += next((at for at, letter in enumerate(pattern) if text[start + at] != letter), len(pattern))
    assert steps > 600**2 // 5


def polynomial_hash(word, base, modulus):
    value = 0
    for letter in word:
        value = (value * base + ord(letter)) % modulus
    return value


@pytest.mark.parametrize(
    ("hashes", "longest"),
    [
        ([(131, 10**9 + 7)], 40),
        ([(31, 2**32)], 40),
        ([(256, 2**32)], 40),
        ([(131, 2**64)], 1024),
        ([(911382323, 2**61 - 1)], 4096),
        ([(131, 10**9 + 7), (137, 998244353)], 1200),
    ],
)
def test_words_collide_in_the_hashes_given(hashes, longest):
    one, other = hash_collision(hashes, "xy")
    values = drawn("against-hash", "w[12]:word", f"1 <= len(w)\nlen(w) == {2 * len(one)}", hashes=tuple(hashes))
    assert one != other and len(one) == len(other) <= longest and len(set(values["w"])) > 1
    for each in hashes:
        assert polynomial_hash(one, *each) == polynomial_hash(other, *each)
        assert len({polynomial_hash(word, *each) for word in values["w"]}) == 1


def test_a_long_text_has_different_parts_that_collide_modulo_2_to_the_64():
    text = drawn("against-hash", "s:word", "1 <= len(s) <= 20000")["s"]
    blocks = {text[start : start + 1024] for start in range(0, 19000, 1024)}
    assert len(blocks) == 2
    assert all(len({polynomial_hash(block, base, 2**64) for block in blocks}) == 1 for base in (3, 131, 10**9 + 7))


def quicksort(values, pivot_of):
    parts, steps = [(0, len(values) - 1)], 0
    while parts:
        first, last = left, right = parts.pop()
        pivot = pivot_of(values[left], values[(left + right) // 2], values[right])
        while left <= right:
            while values[left] < pivot:
                left += 1
            while values[right] > pivot:
                right -= 1
            if left <= right:
                values[left], values[right] = values[right], values[left]
                left, right = left + 1, right - 1
        steps += last - first
        parts += [part for part in ((first, right), (left, last)) if part[0] < part[1]]
    assert values == sorted(values)
    return steps


@pytest.mark.parametrize(
    ("shape", "pivot_of"),
    [
        ("sorted", lambda *three: three[0]),
        ("against-quicksort", lambda *three: three[1]),
        ("against-median-of-three", lambda *three: sorted(three)[1]),
    ],
)
def test_quicksort_is_quadratic(shape, pivot_of):
    assert quicksort(array(Rng(0), 1000, 1, 10**9, shape).tolist(), pivot_of) > 1000**2 // 5


def steps_of(command, shape, n, low=1, high=10**9):
    data = " ".join(map(str, [n, *array(Rng(0), n, low, high, shape).tolist()]))
    return int(subprocess.run(command, input=data, capture_output=True, text=True, check=True).stdout)


def test_the_hash_table_of_cpp_walks_long_chains(tmp_path):
    subprocess.run(["g++", "-O1", "-o", tmp_path / "chains", PROGRAMS / "chains.cpp"], check=True)
    assert steps_of([tmp_path / "chains"], "random", 10000) < 3 * 10000
    assert steps_of([tmp_path / "chains"], "against-cpp-hash", 10000) > 10000**2 // 8
    assert steps_of([tmp_path / "chains"], "against-cpp-hash", 10000, high=10**6) > 10**6


@pytest.mark.parametrize("table", ["set", "dict"])
@pytest.mark.parametrize(("low", "high"), [(1, 10**9), (0, 20000), (-(10**9), 10**9), (10**6, 10**9)])
def test_the_tables_of_python_probe_many_slots(table, low, high):
    command = [sys.executable, PROGRAMS / "probes.py", table]
    assert steps_of(command, "against-python-hash", 8000, low, high) > 8000**2 // 20
    assert steps_of(command, "random", 8000, low, high) < 4 * 8000


def test_the_hash_map_and_the_old_sort_of_java_are_slow(tmp_path):
    subprocess.run(["javac", "-d", tmp_path, PROGRAMS / "Steps.java"], check=True)
    java = ["java", "--add-opens", "java.base/java.util=ALL-UNNAMED", "-cp", tmp_path, "Steps"]
    assert steps_of([*java, "map"], "against-java-hash", 5000) > 10 * steps_of([*java, "map"], "random", 5000)
    assert steps_of([*java, "sort"], "against-java-sort", 5000) > 5000**2 // 10
    assert steps_of([*java, "sort"], "random", 5000) < 5000 * 20


@pytest.mark.parametrize("shape", WORST_ARRAYS)
def test_a_worst_array_keeps_to_any_length_and_range(shape):
    for n in (0, 1, 2, 5, 19, 60, 300):
        for low, high in (5, 5), (-3, 3), (-900, -1), (1, 100), (-(2**63), 2**63 - 1), (2**63 - 200, 2**63 - 1):
            values = array(Rng(n), n, low, high, shape).tolist()
            assert len(values) == n and all(low <= value <= high for value in values)

"""What the full-size tests cost a naive solution."""

import statistics
from collections import Counter, defaultdict
from itertools import pairwise, takewhile

import pytest
from shapes.test_worst_cases import SEARCHES, neighbours_of
from survey.fixtures import spec_of

from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.validation.reader import Reader


def full_size(layout, constraints):
    spec = spec_of(layout, constraints)
    tests = (test for test in plan(spec) if test.name.startswith(("largest", "one-huge")))
    return {test.name: Reader(spec).read(generate(spec, test.seed, test.style)) for test in tests}


def test_questions_come_both_before_any_update_and_after_many():
    layout = "q\nrepeat q:\n  one of op:\n    1 x\n    2 y\n    3\n    4\n    5 z"
    operations = full_size(layout, "1 <= q <= 1000\n1 <= x, y, z <= 10^9")["largest-max"]["op"]
    held, scanned = 0, []
    for operation in operations:
        held = max(held + {1: 1, 2: 1, 3: -1, 4: -1, 5: 0}[operation], 0)
        if operation == 5:
            scanned.append(held)
    assert scanned.count(0) == scanned.count(200) == 100


def test_long_arrays_count_up_from_zero_and_down_from_the_top():
    arrays = [values["a"] for values in full_size("n\na[n]", "1 <= n <= 500\n-10^9 <= a <= 10^9").values()]
    assert list(range(500)) in arrays
    assert list(range(10**9, 10**9 - 499, -1)) in arrays


def test_large_sizes_come_in_both_parities_and_small_ones_stay_at_their_most():
    grids = full_size(
        "h w\nrepeat h:\n  row:word", '1 <= h <= 200\n1 <= w <= 16\nlen(row) == w\nrow matches "[.#]+"'
    ).values()
    assert {(values["h"], values["w"]) for values in grids} == {(200, 16), (199, 16)}


def test_a_graph_that_may_be_complete_is_also_half_full():
    dense = full_size("n m\nrepeat m:\n  u v", "2 <= n <= 40\n0 <= m\nsimple(n, u, v)")["largest-dense"]
    assert dense["n"] == 40 and 390 <= dense["m"] <= 410


def test_each_kind_of_query_fills_a_test_of_its_own_with_long_ranges():
    layout = 'n q\nrepeat q:\n  one of op:\n    "sum" l r\n    "set" p x'
    tests = full_size(layout, "1 <= n, q <= 2000\n1 <= l <= r <= n\n1 <= p <= n\n0 <= x <= 10^9")
    sums, sets = tests["largest-mostly-variant-1"], tests["largest-mostly-variant-2"]
    assert sum(right - left for left, right in zip(sums["l"], sums["r"], strict=True) if left) > 0.85 * 2000**2
    assert 1900 < sets["op"].count("set") < 2000


def test_variants_that_cannot_share_a_row_do_not_add_up_to_make_tests_smaller():
    layout = "q\nrepeat q:\n  one of op:\n    1 a b\n    2 c d\n    3 e f\n    4 g h"
    spec = spec_of(layout, "1 <= q <= 200000\n0 <= a, b, c, d, e, f, g, h <= 10^9")
    assert sum(test.name.startswith("largest") for test in plan(spec)) >= 8


@pytest.mark.parametrize(
    ("rule", "has_parallel_edges"),
    [
        ("1 <= u, v <= n", True),
        ("connected(n, u, v)\nu != v", True),
        ("acyclic(n, u -> v)", True),
        ("simple(n, u, v)", False),
        ("distinct_edges(n, u, v)", False),
        ("1 <= u, v <= n\ndistinct((u, v))", False),
    ],
)
def test_one_edge_is_repeated_very_often_where_that_is_allowed(rule, has_parallel_edges):
    tests = full_size("n m\nrepeat m:\n  u v", f"2 <= n <= 1000\n1 <= m <= 1000\n{rule}")
    assert ("largest-parallel" in tests) == has_parallel_edges
    if values := tests.get("largest-parallel"):
        copies = Counter(map(frozenset, zip(values["u"], values["v"], strict=True)))
        assert max(copies.values()) >= 100 and len(copies) >= 450


@pytest.mark.parametrize("search", ["spfa", "stale entries"])
@pytest.mark.parametrize(
    ("layout", "rules"),
    [
        ("n m\nrepeat m:\n  u v w", "reachable(n, u -> v, 1, n)"),
        ("n m\nrepeat m:\n  u v w", "distinct_edges(n, u -> v)"),
        ("n m\nrepeat m:\n  u v w", "connected(n, u -> v)\nsimple(n, u -> v)"),
        ("n m\nrepeat m:\n  u v toll w", "1 <= u, v <= n\n1 <= toll <= 10^9"),
        (
            "n m q\nrepeat m:\n  u v w\nrepeat q:\n  one of op:\n    1 a\n    2 k b[k]",
            "simple(n, u -> v)\n1 <= a, b <= n\n1 <= q, k <= 9\ntotal(k) <= 20",
        ),
    ],
)
def test_careless_shortest_paths_are_slow_whatever_else_is_declared(layout, rules, search):
    tests = full_size(layout, f"2 <= n <= 1000\n1 <= m <= 2000\n1 <= w <= 10^9\n{rules}").values()
    graphs = (neighbours_of(zip(values["u"], values["v"], values["w"], strict=True), True) for values in tests)
    assert max(SEARCHES[search](graph, 1) for graph in graphs) > 30 * 2000


@pytest.mark.parametrize(
    ("layout", "rules"),
    [
        ("n q\nrepeat n - 1:\n  u v\nrepeat q:\n  a", "tree(n, u, v)"),
        ("n m q\nrepeat m:\n  u v\na[q]", "simple(n, u, v)\n0 <= m <= 1000"),
        ("n m q\nrepeat m:\n  u v\nrepeat q:\n  a b", "1 <= u, v, b <= n\n0 <= m <= 1000"),
    ],
)
def test_queries_keep_asking_about_a_vertex_with_many_edges(layout, rules):
    star = full_size(layout, f"2 <= n, q <= 1000\n1 <= a <= n\n{rules}")["largest-star"]
    degrees = Counter(star["u"] + star["v"])
    assert sum(degrees[vertex] for vertex in star["a"]) > 0.4 * 1000**2
    assert len(set(star["a"])) > 300


@pytest.mark.parametrize("first", [0, 1])
def test_one_huge_row_stands_beside_many_and_queries_ask_about_it(first):
    rules = f"1 <= n, q, k <= 1000\ntotal(k) <= 1000\n1 <= a <= 9\n{first} <= x < n + {first}"
    values = full_size("n q\nrepeat n:\n  k a[k]\nrepeat q:\n  x", rules)["one-huge"]
    assert (values["n"], max(values["k"])) == (500, 501)
    assert sum(values["k"][row - first] for row in values["x"]) > 0.2 * 1000**2


@pytest.mark.parametrize("rule", ["1 <= a <= 10^9", "permutation(a)"])
def test_a_window_of_half_the_length_slides_up_and_down(rule):
    tests = full_size("n k\na[n]", f"1 <= k <= n <= 1000\n{rule}").values()
    arrays = [values["a"] for values in tests if values["k"] == 500 and len(set(values["a"])) > 900]
    assert any(a == sorted(a) for a in arrays) and any(a == sorted(a, reverse=True) for a in arrays)


def test_one_array_matches_another_at_very_many_positions():
    values = full_size("n m\na[n]\nb[m]", "1 <= n, m <= 1000\n1 <= a, b <= 10^9")["largest-half-max"]
    assert (values["n"], values["m"]) == (1000, 500) and len({*values["a"], *values["b"]}) == 1


@pytest.mark.parametrize(("rules", "first"), [("1 <= a <= n\na[i] != i", 1), ("0 <= a < n", 0)])
def test_a_list_of_successors_has_a_long_way_into_a_long_cycle(rules, first):
    successors = full_size("n\na[n]", f"2 <= n <= 1000\n{rules}")["largest-lasso"]["a"]
    (position,) = set(range(first, 1000 + first)) - set(successors)
    seen = {}
    while position not in seen:
        seen[position] = len(seen)
        position = successors[position - first]
    assert (seen[position], len(seen)) == (500, 1000)


def test_the_only_low_route_through_a_grid_of_numbers_is_long():
    tests = full_size("h w\nrepeat h:\n  a[w]", "1 <= h, w <= 99\nh * w <= 1681\n1 <= a <= 10^9")
    rows = tests["largest-snake"]["a"]
    low = {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value < 10**9 // 2}
    distances, reached = {(0, 0): 0}, [(0, 0)]
    for r, c in reached:
        for cell in {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & low - distances.keys():
            distances[cell] = distances[r, c] + 1
            reached.append(cell)
    assert distances[40, 40] > 800
    assert len({value for row in tests["largest-h"]["a"] for value in row}) > 1000


@pytest.mark.parametrize(("row", "share"), [("a b", 0.4), ("one of op:\n    1 a b\n    2 a", 0.1)])
def test_a_load_that_rows_move_from_place_to_place_keeps_growing(row, share):
    values = full_size(f"n q\nrepeat q:\n  {row}", "2 <= n, q <= 1000\n1 <= a, b <= n\na != b")["largest-ordered-path"]
    loads, moved = Counter(range(1, 1001)), 0
    for source, target in zip(values["a"], values["b"], strict=True):
        if target:
            moved += loads[source]
            loads[target] += loads.pop(source, 0)
    assert moved > share * 1000**2


def test_one_test_has_every_value_of_a_narrow_range_many_times():
    counts = Counter(full_size("n\na[n]", "1 <= n <= 4800\n0 <= a <= 10^9")["largest-narrow-range"]["a"])
    assert sorted(counts) == list(range(201))
    assert min(counts.values()) >= 8


def test_positions_get_no_narrow_range():
    assert "largest-narrow-range" not in full_size("n\na[n]", "1 <= n <= 4800\n1 <= a <= n")


@pytest.mark.parametrize(
    "rules", ["1 <= a <= 10^9\n1 <= s <= 10^18", "1 <= a <= 10^9\n1 <= s <= 10^6", "1 <= a <= s\n1 <= s <= 10^5"]
)
def test_a_budget_covers_about_half_of_a_list_and_no_choice_uses_it_up(rules):
    values = full_size("n s\na[n]", f"1 <= n <= 200\n{rules}")["largest-half-budget"]
    assert values["n"] == 200
    assert 0.4 < values["s"] / sum(values["a"]) < 0.6
    assert values["s"] % 2 == 1 and not any(each % 2 for each in values["a"])


@pytest.mark.parametrize(
    ("layout", "rules"),
    [
        ("a:word\nb:word", 'a matches "[a-z]{900}"\nb matches "[a-z]{900}"'),
        ("n\na[n]\nb[n]", "1 <= n <= 900\n1 <= a, b <= 10^9"),
    ],
)
def test_one_of_two_like_lists_is_the_other_rotated(layout, rules):
    values = full_size(layout, rules)
    rotated = next(each for name, each in values.items() if name.endswith("rotated"))
    assert rotated["b"] == rotated["a"][300:] + rotated["a"][:300]


def test_words_that_share_a_total_have_every_length_and_end_in_one_another():
    rules = 's matches "[a-z]{1,9000}"\n1 <= n <= 5000\np matches "[a-z]{1,5000}"\nsum(len(p)) <= 5050'
    values = full_size("s:word\nn\nrepeat n:\n  p:word", rules)["largest-staircase"]
    assert sorted(values["p"]) == ["a" * length for length in range(1, 101)]
    assert values["s"] == "a" * 9000


def test_short_rows_get_no_staircase():
    rules = "1 <= n <= 5000\n1 <= k <= 10\n1 <= a <= 9\ntotal(k) <= 5000"
    assert "largest-staircase" not in full_size("n\nrepeat n:\n  k a[k]", rules)


def greatest_flow(values, takes_back):
    """By shortest routes from the first vertex to the last."""
    room = defaultdict(Counter)
    for u, v, capacity in zip(values["u"], values["v"], values["c"], strict=True):
        room[u][v] += capacity
    flow = 0
    while True:
        routes = {1: []}
        queue = [1]
        for u in queue:
            for v in +room[u]:
                if v not in routes:
                    routes[v] = [*routes[u], (u, v)]
                    queue.append(v)
        if not (route := routes.get(values["n"])):
            return flow
        amount = min(room[u][v] for u, v in route)
        flow += amount
        for u, v in route:
            room[u][v] -= amount
            room[v][u] += amount * takes_back


@pytest.mark.parametrize("rule", ["1 <= u, v <= n\nu != v", "simple(n, u -> v)", "acyclic(n, u -> v)"])
def test_a_flow_that_never_takes_a_choice_back_is_too_small(rule):
    tests = full_size("n m\nrepeat m:\n  u v c", f"2 <= n <= 100\n1 <= m <= 1000\n1 <= c <= 10^9\n{rule}")
    values = tests["largest-two-fans"]
    assert greatest_flow(values, takes_back=False) < greatest_flow(values, takes_back=True)


def test_short_numbers_leave_room_for_more_tests_of_full_size():
    spec = spec_of("n\nrepeat n:\n  x y", "1 <= n <= 200000\n0 <= x, y <= 10^9")
    assert sum(test.name.startswith("largest") for test in plan(spec)) >= 10


def test_one_value_is_very_common_among_many_others():
    counts = Counter(full_size("n\na[n]", "1 <= n <= 1000\n1 <= a <= 10^9")["largest-some-min"]["a"])
    assert counts[1] > 250 and len(counts) > 500


@pytest.mark.parametrize("rule", ["permutation(p)", "1 <= p <= n\ndistinct(p)"])
def test_a_permutation_comes_in_orders_that_chance_never_gives(rule):
    tests = full_size("n\np[n]", f"1 <= n <= 9\n{rule}")
    assert tests["largest-shifted"]["p"] == [2, 3, 4, 5, 6, 7, 8, 9, 1]
    assert tests["largest-sawtooth"]["p"] == [3, 2, 1, 6, 5, 4, 9, 8, 7]
    assert tests["largest-zigzag"]["p"] == [1, 6, 2, 7, 3, 8, 4, 9, 5]


def test_tests_that_are_made_smaller_are_still_large_enough_to_stop_quadratic_work():
    spec = spec_of("n\nrepeat n:\n  x y", "1 <= n <= 200000\n0 <= x, y <= 10^9")
    inputs = {test.name: generate(spec, test.seed, test.style) for test in plan(spec)}
    smaller = [int(data.partition(b"\n")[0]) for name, data in inputs.items() if name.startswith("large-")]
    assert statistics.median(smaller) > 60_000
    assert sum(map(len, inputs.values())) < 54 * 10**6


def test_deadlines_fall_within_the_time_that_the_jobs_take():
    values = full_size("n\nrepeat n:\n  t d", "1 <= n <= 1000\n1 <= t <= 10^9\n1 <= d <= 10^18")["largest-within-sum"]
    assert 0.4 < max(values["d"]) / sum(values["t"]) < 0.6
    assert max(values["t"]) > 0.9 * 10**9


def test_a_graph_is_both_long_and_rich_in_cycles():
    values = full_size("n m\nrepeat m:\n  u v", "2 <= n <= 400\n1 <= m <= 2000\nsimple(n, u, v)")["largest-ladder"]
    neighbours = neighbours_of(((u, v, 1) for u, v in zip(values["u"], values["v"], strict=True)), False)
    depths, queue = {1: 0}, [1]
    for u in queue:
        for v, _ in neighbours[u]:
            if v not in depths:
                depths[v] = depths[u] + 1
                queue.append(v)
    assert max(depths.values()) >= 190 and values["m"] > values["n"] + 150


def test_values_that_must_differ_are_still_the_highest_or_the_lowest():
    tests = full_size("n\na[n]", "1 <= n <= 500\n1 <= a <= 10^9\ndistinct(a)")
    highest, lowest = tests["largest-max"]["a"], tests["largest-min"]["a"]
    assert sorted(highest) == list(range(10**9 - 499, 10**9 + 1)) != highest
    assert sorted(lowest) == list(range(1, 501)) != lowest


def test_intervals_of_coordinates_share_ends_and_those_of_positions_stay_long():
    intervals = full_size("n\nrepeat n:\n  l r", "1 <= n <= 2400\n1 <= l < r <= 10^9")["largest-narrow-range"]
    assert 95 <= len({*intervals["l"], *intervals["r"]}) <= 102
    for layout in ("n q\na[n]\nrepeat q:\n  l r", "n q\nrepeat q:\n  l r a"):
        queries = full_size(layout, "1 <= n, q <= 2400\n1 <= a <= 10^9\n1 <= l <= r <= n")["largest-narrow-range"]
        assert max(queries["a"]) <= 101 and min(queries["r"]) > 2000


def test_zeros_and_ones_alternate():
    flags = full_size("n\na[n]", "1 <= n <= 500\n0 <= a <= 1")["largest-zigzag"]["a"]
    assert flags[:498] == [0, 1] * 249


@pytest.mark.parametrize("rules", ["1 <= x, y <= 10^9", "1 <= x <= 10^5\n1 <= y <= 10^9"])
def test_no_row_beats_another_in_both_of_its_values(rules):
    values = full_size("n\nrepeat n:\n  x y", f"1 <= n <= 500\n{rules}")["largest-points-falling"]
    heights = [y for _, y in sorted(zip(values["x"], values["y"], strict=True))]
    assert heights == sorted(set(heights), reverse=True)


@pytest.mark.parametrize("rule", ["simple(n, u, v)", "simple(n, u -> v)", "1 <= u, v <= n"])
def test_very_many_shortest_routes_tie(rule):
    spec = spec_of("n m\nrepeat m:\n  u v w", f"2 <= n <= 10^5\n1 <= m <= 10^5\n1 <= w <= 10^9\n{rule}")
    test = next(test for test in plan(spec) if test.name == "tied-routes")
    values = Reader(spec).read(generate(spec, test.seed, test.style))
    neighbours = neighbours_of(zip(values["u"], values["v"], values["w"], strict=True), "->" in rule)
    routes, distances, queue = Counter([1]), {1: 0}, [1]
    for u in queue:
        for v, weight in neighbours.get(u, ()):
            if v not in distances:
                distances[v] = distances[u] + weight
                queue.append(v)
            routes[v] += routes[u] * (distances[v] == distances[u] + weight)
    assert routes[values["n"]] > 10**12


def test_edges_of_no_length_form_cycles():
    spec = spec_of("n m\nrepeat m:\n  u v w", "2 <= n <= 10^5\n1 <= m <= 10^5\n0 <= w <= 10^9\nsimple(n, u, v)")
    test = next(test for test in plan(spec) if test.name == "tied-cycles")
    values = Reader(spec).read(generate(spec, test.seed, test.style))
    assert values["n"] < values["w"].count(0) < values["m"] < 10**4


LISTED = "n q\na[n]\nrepeat q:\n  "
POSITIONS = "1 <= n, q <= 1000\n1 <= a <= n\n1 <= l <= r <= n\n1 <= p <= n\n"


@pytest.mark.parametrize(
    ("rows", "rule"),
    [
        ("one of t:\n    1 p x\n    2 l r", "1 <= x <= 10^9"),
        ("one of t:\n    1 l r x\n    2 p", "1 <= x <= 10^9"),
        ("one of t:\n    1 p x\n    2 l r", "1 <= x <= n"),
        ("l r p", ""),
        ("p l r", ""),
        ("l r p x", "p <= x <= n"),
    ],
)
def test_queries_about_positions_are_not_taken_for_edges(rows, rule):
    tests = full_size(LISTED + rows, POSITIONS + rule)
    assert not {"largest-against-union-find", "largest-cycle"} & tests.keys()
    ranges = zip(tests["largest-sorted"]["l"], tests["largest-sorted"]["r"], strict=True)
    assert min(r - l for l, r in ranges if l) > 800  # noqa: E741


def test_an_edge_is_two_names_of_one_variant():
    layout = "n q\nrepeat q:\n  one of t:\n    1 x\n    2 u v"
    values = full_size(layout, "2 <= n, q <= 1000\n1 <= x, u, v <= n")["largest-ordered-path"]
    edges = [(u, v) for u, v in zip(values["u"], values["v"], strict=True) if u]
    assert len(edges) > 300 and all(one[1] == other[0] for one, other in pairwise(edges))


@pytest.mark.parametrize(
    ("layout", "rules", "name"),
    [
        ("n q\nrepeat n:\n  g[n]:char", '1 <= n <= 30\ng in ".#"', "largest-maze"),
        ("n q", "1 <= n <= 10^9", "largest-points-convex"),
    ],
)
def test_the_cells_of_a_square_grid_are_not_taken_for_edges(layout, rules, name):
    tests = full_size(f"{layout}\nrepeat q:\n  y x", f"{rules}\n1 <= q <= 100\n1 <= x, y <= n")
    assert name in tests and "largest-against-union-find" not in tests


def test_pairs_that_may_be_edges_or_ranges_are_planned_as_both():
    tests = full_size("n q\nrepeat q:\n  x y", "2 <= n, q <= 1000\n1 <= x < y <= n")
    assert "largest-against-union-find" in tests
    assert max(tests["largest-long-ranges"]["x"]) < 100 and min(tests["largest-long-ranges"]["y"]) > 900


def test_the_slowest_step_of_a_stack_is_undone_and_made_again():
    layout = "q\nrepeat q:\n  one of op:\n    1\n    2 x"
    values = full_size(layout, "1 <= q <= 1000\n1 <= x <= 10^9")["largest-toggling-1"]
    stack, scanned = [], 0
    for x in values["x"]:
        if x is None:
            stack.pop()
        else:
            scanned += sum(1 for _ in takewhile(x.__lt__, reversed(stack)))
            stack.append(x)
    assert len(stack) == 500 and scanned > 1000**2 / 50


def test_very_many_rows_go_back_to_one_long_version():
    layout = "q\nrepeat q:\n  one of op:\n    0 t x\n    1 t"
    values = full_size(layout, "1 <= q <= 1000\n-1 <= t[i] < i - 1\n0 <= x <= 9")["largest-toggling-2"]
    assert values["op"][:500] == [0] * 500 and values["t"][:500] == list(range(-1, 499))
    assert Counter(zip(values["op"], values["t"], strict=True))[1, 499] == 250


def test_a_few_tests_of_a_very_long_list_leave_room_for_all_others_to_stop_quadratic_work():
    spec = spec_of("n k\na[n]", "1 <= k <= n <= 10^6\n1 <= a <= 10^9")
    large = (test for test in plan(spec) if test.name.startswith("large"))
    inputs = {test.name: generate(spec, test.seed, test.style) for test in large}
    sizes = {name: tuple(map(int, data.partition(b"\n")[0].split())) for name, data in inputs.items()}
    assert sizes["largest"][0] == sizes["largest-max"][0] == 10**6
    assert statistics.median(n for n, _ in sizes.values()) >= 199_999
    assert sizes["large-half-sorted"] == (200_000, 100_000)
    assert sum(map(len, inputs.values())) < 54 * 10**6


def test_graphs_have_several_edges_for_each_vertex_at_every_size():
    spec = spec_of("n m\nrepeat m:\n  u v", "1 <= n, m <= 10^4\nsimple(n, u, v)")
    graphs = [Reader(spec).read(generate(spec, test.seed, test.style)) for test in plan(spec)]
    vertices = [each["n"] for each in graphs if each["m"] == 4 * each["n"]]
    assert min(vertices) <= 100 and {2000, 2499} <= {*vertices}


def test_one_value_has_a_bare_majority_and_others_are_common_too():
    counts = Counter(full_size("n\na[n]", "1 <= n <= 1000\n1 <= a <= 10^9")["largest-skewed"]["a"])
    assert counts.total() == 999 and [count for _, count in counts.most_common(3)] == [500, 250, 125]


UPDATES = LISTED + "one of t:\n    1 p x\n    2 l r"
WIDE_UPDATES = "1 <= n, q <= 1000\n1 <= a, x <= 10^9\n1 <= l <= r <= n\n1 <= p <= n"


@pytest.mark.parametrize("name", ["tiny-range", "narrow-range", "sorted", "pairs", "distinct"])
def test_updates_fall_all_over_a_list_whatever_its_values(name):
    positions = set(full_size(UPDATES, WIDE_UPDATES)[f"largest-{name}"]["p"]) - {None}
    assert len(positions) > 200 and min(positions) < 100 and max(positions) > 900


def test_nearly_every_shape_of_a_list_meets_long_ranges():
    lengths = [
        statistics.median(right - left for left, right in zip(values["l"], values["r"], strict=True) if left)
        for values in full_size(UPDATES, WIDE_UPDATES).values()
    ]
    assert sum(length < 200 for length in lengths) == 1


def test_a_shape_leaves_out_the_rows_of_other_variants():
    tests = full_size("q\nrepeat q:\n  one of t:\n    1 x\n    2", "1 <= q <= 1000\n1 <= x <= 10^9")
    added = [x for x in tests["largest-counting-down"]["x"] if x]
    assert added == list(range(10**9, 10**9 - len(added), -1))
    assert Counter(Counter(x for x in tests["largest-pairs"]["x"] if x).values())[2] > 200


def test_the_values_get_their_shapes_where_a_row_starts_with_its_kind():
    values = full_size("n\nrepeat n:\n  t x", "1 <= n <= 1000\n1 <= t <= 3\n1 <= x <= 10^9")["largest-sorted"]
    assert values["x"] == sorted(set(values["x"])) and set(values["t"]) == {1, 2, 3}


def test_updates_of_a_text_of_two_letters_use_those_letters():
    rules = '1 <= n, q <= 1000\n1 <= p <= n\ns matches "[a-z]+"\nlen(s) == n\nc matches "[a-z]"'
    values = full_size("n q\ns:word\nrepeat q:\n  p c:char", rules)["largest-two-letters"]
    assert set(values["s"]) == set(values["c"])


@pytest.mark.parametrize(
    ("tag", "rule", "kinds"),
    [("t", "1 <= t <= 2", (1, 2)), ("t", "t in (-1, 1)", (-1, 1)), ("t:char", 't in "QU"', "QU")],
)
def test_a_plain_name_that_starts_a_row_is_planned_as_its_variant(tag, rule, kinds):
    tests = full_size(f"n q\nrepeat q:\n  {tag} l r", f"1 <= n, q <= 2000\n1 <= l <= r <= n\n{rule}")
    assert Counter(tests["largest-max"]["t"]) == Counter(tests["largest-min"]["t"]) == dict.fromkeys(kinds, 1000)
    for number, kind in enumerate(kinds, 1):
        values = tests[f"largest-mostly-variant-{number}"]
        rows = zip(values["t"], values["l"], values["r"], strict=True)
        assert sum(right - left for t, left, right in rows if t == kind) > 0.85 * 2000**2


def test_the_kind_of_a_row_is_no_weight_of_its_edge():
    tests = full_size("n m\nrepeat m:\n  t u v", "1 <= n, m <= 2000\n1 <= t <= 2\n1 <= u, v <= n")
    assert "largest-against-union-find" in tests and "largest-against-spfa" not in tests


def test_flags_side_by_side_are_no_variants():
    tests = full_size("n\nrepeat n:\n  a b", "1 <= n <= 2000\n0 <= a, b <= 1")
    assert set(tests["largest-max"]["a"]) == {1} and "largest-mostly-variant-1" not in tests


@pytest.mark.parametrize("layout", ["n\nrepeat n:\n  x y", "n\nx[n]\ny[n]"])
def test_points_that_must_differ_are_still_the_highest_or_close_to_zero(layout):
    tests = full_size(layout, "1 <= n <= 2000\n-10^9 <= x, y <= 10^9\ndistinct((x[i], y[i]))")
    assert sorted(tests["largest-max"]["y"]) == list(range(10**9 - 1999, 10**9 + 1))
    assert max(map(abs, tests["largest-tiny-range"]["y"])) < 1000

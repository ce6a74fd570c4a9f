"""Graphs that are given as a list of neighbours, or of children, for each vertex."""

import pytest
from survey.fixtures import spec_of

from judgepack.generation.generate import Starved, compose, generate
from judgepack.generation.solving.solve import Solver
from judgepack.generation.style import Style, style_named, with_random_shapes
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

LISTS = "n\nrepeat n:\n  c p[c]"
CASES = "t\nrepeat t:\n  n\n  repeat n:\n    c p[c]"
BOUNDS = "2 <= n <= 300\n0 <= c < n\nsum(c) <= 600\n"
ARROWS, LINES = "(n, i -> p[i][j])", "(n, i, p[i][j])"
LARGEST = Style(size="largest", cases=1)
GRAPHS = [
    *(
        (LISTS, BOUNDS + rules)
        for rules in (
            f"acyclic{ARROWS}",
            f"acyclic{ARROWS}\ndistinct(p)\nc[1] >= 1",
            f"acyclic{ARROWS}\ndistinct(p)\nc <= 3",
            f"acyclic{ARROWS}\nincreasing(p)\np[i][j] < i",
            f"acyclic{LINES}",
            f"tree{ARROWS}",
            f"tree{ARROWS}\nc <= 2\np >= 2",
            f"tree{LINES}",
            "tree(n, p[i][j] -> i)",
            "tree(0..n-1, i - 1 -> p[i][j])",
            f"path{LINES}",
            f"connected{LINES}",
            f"connected{LINES}\nsimple{LINES}\nc <= 3",
            f"connected{ARROWS}\ndistinct(p)\np[i][j] != i",
            f"simple{ARROWS}",
            f"bipartite{LINES}",
            "reachable(n, i -> p[i][j], 1, n)",
        )
    ),
    ("n\nrepeat n:\n  p[3]", f"4 <= n <= 300\nsimple{ARROWS}\nconnected{ARROWS}"),
    (
        "n m\nrepeat n:\n  c\n  repeat c:\n    p w",
        f"{BOUNDS}0 <= m <= 600\nsum(c) == m\n1 <= w <= 99\ndistinct(p)\nacyclic{ARROWS}",
    ),
]


def lists_in(spec, data):
    return Reader(spec).read(data)["p"]


@pytest.mark.parametrize(("layout", "constraints"), GRAPHS)
def test_lists_are_legal_varied_and_of_full_size(layout, constraints):
    spec, rng = spec_of(layout, constraints), Rng(1)
    drawn = {generate(spec, seed, with_random_shapes(LARGEST, rng), tries=1) for seed in range(6)}
    assert [len(lists_in(spec, data)) for data in drawn] == [300] * 6
    for seed in range(12):
        assert Reader(spec).accepts(generate(spec, seed, with_random_shapes(Style(cap=5), rng)))


@pytest.mark.parametrize(("shape", "longest", "leaves"), [("path", 1, 1), ("star", 299, 299), ("binary", 2, 150)])
def test_a_shape_sets_the_lengths_of_the_lists(shape, longest, leaves):
    spec = spec_of(LISTS, f"{BOUNDS}tree{ARROWS}")
    lengths = list(map(len, lists_in(spec, generate(spec, 1, style_named([shape], None, spec)))))
    assert (max(lengths), lengths.count(0)) == (longest, leaves)


@pytest.mark.parametrize(("shape", "vertices", "edges"), [("complete", 35, 595), ("sparse", 300, 360)])
def test_a_shape_sets_the_number_of_edges(shape, vertices, edges):
    spec = spec_of(LISTS, f"{BOUNDS}distinct(p)\nacyclic{ARROWS}")
    lists = lists_in(spec, generate(spec, 1, style_named([shape], None, spec), tries=1))
    assert (len(lists), sum(map(len, lists))) == (vertices, edges)


@pytest.mark.parametrize("rules", [f"tree{ARROWS}", f"connected{LINES}\nsimple{LINES}\nc <= 3"])
def test_cases_share_a_total_of_edges(rules):
    spec = spec_of(CASES, f"1 <= t <= 40\n1 <= n <= 300\n0 <= c < n\ntotal(c) <= 120\n{rules}")
    data = generate(spec, 1, Style(size="large", cases=40, different=True), tries=1)
    assert len(lists_in(spec, data)) == 40
    assert len(lists_in(spec, generate(spec, 1, LARGEST, tries=1))[0]) == 121


def test_lists_that_starve_name_their_line():
    spec = spec_of(LISTS, f"{BOUNDS}acyclic{ARROWS}\nsum(c) >= 2 * n - 4\np % 2 == 0")
    with pytest.raises(Starved, match="`p % 2 == 0` together with `acyclic") as raised:
        generate(spec, 1, LARGEST, tries=1)
    assert raised.value.obstacle.place.line == 6


def test_many_short_lists_count_for_more_work_than_their_bytes():
    def large_attempts(layout):
        sizes = []
        spec = spec_of(layout, "1 <= n <= 30000\n1 <= p <= 9")
        compose(spec, 1, LARGEST, accept=lambda data: sizes.append(len(data)) or len(data) < 20000)
        return sizes.count(max(sizes))

    assert 2 * large_attempts("n\nrepeat n:\n  p[1]") < large_attempts("n\np[n]")


def test_the_work_of_a_draw_that_succeeds_is_counted():
    solver = Solver(LARGEST.analysis_of(spec_of(LISTS, f"{BOUNDS}tree{ARROWS}")), Rng(1), ())
    solver.solve(LARGEST)
    assert solver.work.spent >= 300

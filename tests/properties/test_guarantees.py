"""The named guarantees: exact against brute force, varied at full size, and shrunk to the least input."""

import random
from fractions import Fraction
from itertools import combinations

import pytest
from properties.guaranteed import EDGES, GRID, GUARANTEED, INTERVALS, MARKS, POINTS, ROUTE, distance, steps_between
from support import REPO
from survey.fixtures import spec_of
from validation.native import Both

from judgepack.diagnostics import SpecError
from judgepack.generation.edits.mutate import mutate
from judgepack.generation.edits.shrink import shrink
from judgepack.generation.generate import compose, generate
from judgepack.generation.planning.plan import plan
from judgepack.generation.style import Style
from judgepack.language.guarantees import guarantee_shapes, size_notes
from judgepack.language.parse import extend, source_lines
from judgepack.language.write import write_input
from judgepack.properties.plane import turn
from judgepack.properties.table import PROPERTY_SHAPES
from judgepack.shapes.geometry import simple_polygon
from judgepack.shapes.polygons import CONVEX_POLYGONS, GENERAL_POSITIONS, SIMPLE_POLYGONS
from judgepack.shapes.rng import Rng
from judgepack.statements.constraints import constraint_claims
from judgepack.statements.wording import Wording
from judgepack.validation.reader import Illegal, Reader
from judgepack.workspace.model import Workspace

FAR = 2**63 - 1


def sides(points):
    return list(zip(points, points[1:] + points[:1], strict=True))


def is_convex(points):
    others = ((a, b, c) for row, (a, b) in enumerate(sides(points)) for c in (points * 2)[row + 2 : row + len(points)])
    return len(points) > 2 and all(turn(*each) > 0 for each in others)


def meeting(one, other):
    """The ends of what two sides have in common."""
    (a, b), (c, d) = sorted(one), sorted(other)
    if turn(a, b, c) == turn(a, b, d) == 0:
        return {max(a, c), min(b, d)} if max(a, c) <= min(b, d) else set()
    if turn(a, b, c) * turn(a, b, d) > 0 or turn(c, d, a) * turn(c, d, b) > 0:
        return set()
    share = Fraction(turn(a, b, c), turn(a, b, c) - turn(a, b, d))
    return {(c[0] + share * (d[0] - c[0]), c[1] + share * (d[1] - c[1]))}


def is_simple(points):
    if not 2 < len(points) == len(set(points)):
        return False
    return all(meeting(one, other) == {*one} & {*other} for one, other in combinations(sides(points), 2))


def is_general(points):
    return len(set(points)) == len(points) and all(turn(*three) for three in combinations(points, 3))


def is_disjoint(rows):
    return all(a <= b for a, b in rows) and all(b < c or d < a for (a, b), (c, d) in combinations(rows, 2))


def is_balanced(text):
    shorter = text.replace("()", "").replace("[]", "").replace("{}", "")
    return not text or (shorter != text and is_balanced(shorter))


def rows_text(head, rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in (head, *rows))


class ManyAtOnce:
    """Both validators' verdicts on conditions. Each is a subtask, so that one program serves them all."""

    def __init__(self, layout, bounds, conditions, folder):
        spec = spec_of(layout, bounds)
        subtasks = [extend(spec, source_lines(condition, "x")) for condition in conditions]
        self._both, self._count = Both(spec, folder, subtasks), len(conditions)

    def verdicts(self, text):
        outside = self._both.survey(text.encode()).outside
        return [index not in outside for index in range(self._count)]


NEAR_MISSES = {  # Whether each is convex, simple and in general position.
    "square": ("0 0, 2 0, 2 2, 0 2", [True, True, True]),
    "clockwise": ("0 0, 0 2, 2 2, 2 0", [False, True, True]),
    "star": ("0 0, 5 3, -1 3, 4 0, 2 5", [False, False, True]),
    "twice round": ("0 0, 2 0, 0 2, 0 0, 2 0, 0 2", [False, False, False]),
    "straight corner": ("0 0, 1 0, 2 0, 0 2", [False, True, False]),
    "corner on a side": ("0 0, 4 0, 4 4, 2 0, 0 4", [False, False, False]),
    "corner on an upright side": ("0 0, 0 4, 4 4, 0 2, 4 0", [False, False, False]),
    "corners that touch": ("0 0, 2 2, 4 0, 4 4, 2 2, 0 4", [False, False, False]),
    "doubling back": ("0 0, 3 0, 2 0, 2 2", [False, False, False]),
    "flat": ("0 0, 1 1, 2 2", [False, False, False]),
    "bow tie": ("0 0, 2 2, 2 0, 0 2", [False, False, True]),
    "thinnest": (f"{-FAR} {-FAR}, {FAR - 1} {FAR - 2}, {FAR} {FAR - 1}", [True, True, True]),
    "longest line": (f"{-FAR} {-FAR}, {FAR} {FAR}, {FAR - 1} {FAR - 1}", [False, False, False]),
    "widest": (f"{-FAR} {-FAR}, {FAR} {-FAR}, {FAR} {FAR}, {-FAR} {FAR}", [True, True, True]),
}


def test_points_and_intervals_against_brute_force(tmp_path):
    names = ("convex_polygon", "simple_polygon", "general_position", "disjoint")
    judge = ManyAtOnce(POINTS, f"-{FAR} <= x, y <= {FAR}", [f"{name}(x, y)" for name in names], tmp_path)
    for name, (text, expected) in NEAR_MISSES.items():
        rows = [row.split() for row in text.split(", ")]
        assert judge.verdicts(rows_text([len(rows)], rows))[:3] == expected, name
    rng, seen = random.Random(1), set()
    for seed in range(400):
        n, side = rng.randint(3, 14), rng.choice((4, 6, 20))
        shape = rng.choice(
            [*SIMPLE_POLYGONS.values(), *CONVEX_POLYGONS.values()] if n <= 8 else [*SIMPLE_POLYGONS.values()]
        )
        points = shape(Rng(seed), n, side, side)
        if seed % 6 == 0:
            points = [(x, x + rng.randint(-1, 9) // 4) for x, _ in points[:4]]
        elif seed % 6 > 1:
            points[rng.randrange(n)] = rng.randint(0, side), rng.randint(0, side)
        scale = rng.choice((1, 10**18 // 21))
        points = [(x * scale - 10**18, y * scale - 10**18) for x, y in points]
        expected = [check(points) for check in (is_convex, is_simple, is_general, is_disjoint)]
        assert judge.verdicts(rows_text([len(points)], points)) == expected, points
        seen |= set(enumerate(expected))
    assert len(seen) == 2 * len(names)


def test_grids_and_brackets_against_brute_force(tmp_path):
    corners = 'reachable(g[i][j] == " ", i == 1 and j == 1, i == n and j == m)'
    conditions = ['connected(g != "#")', ROUTE, corners, "balanced(s)"]
    judge = ManyAtOnce("s:word\n" + GRID, 'g in " #ST"', conditions, tmp_path)
    rng, seen = random.Random(2), set()
    for _ in range(250):
        n, m = rng.randint(1, 4), rng.randint(1, 4)
        rows = ["".join(rng.choices(" #ST", (6, 4, 1, 1), k=m)) for _ in range(n)]
        word = "".join(rng.choices(["(", ")", "()", "[]", "[", "]", "{}", "a"], (2, 2, 6, 6, 1, 1, 3, 1), k=4))
        cells = {(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row) if cell != "#"}
        joined = {(a, b) for a in cells for b in cells if distance(steps_between(cells), a, b) is not None}
        blanks = {at for at in cells if cells[at] == " "}
        expected = [
            len(joined) == len(cells) ** 2 > 0,
            any(cells[a] + cells[b] == "ST" for a, b in joined),
            (0, 0) in blanks and distance(steps_between(blanks), (0, 0), (n - 1, m - 1)) is not None,
            is_balanced(word),
        ]
        assert judge.verdicts(word + "\n" + rows_text([n, m], zip(rows))) == expected, (word, rows)
        seen |= set(enumerate(expected))
    assert len(seen) == 2 * len(conditions)


def test_graphs_against_brute_force(tmp_path):
    conditions = ["reachable(n, u -> v, s, t)", "reachable(n, u, v, s, t)", "distinct((min(u, v), max(u, v)))"]
    judge = ManyAtOnce(EDGES, "1 <= u, v <= n", conditions, tmp_path)
    rng, seen = random.Random(3), set()
    for _ in range(150):
        vertices = rng.choice((range(1, 6), (1, 7, 10**9, 10**18)))
        (s, t), *edges = [tuple(rng.choices(vertices, k=2)) for _ in range(rng.randint(1, 6))]
        routes = [distance(each, s, t) is not None for each in (edges, edges + [edge[::-1] for edge in edges])]
        expected = [*routes, len({frozenset(edge) for edge in edges}) == len(edges)]
        assert judge.verdicts(rows_text([vertices[-1], len(edges), s, t], edges)) == expected, (s, t, edges)
        seen |= set(enumerate(expected))
    assert len(seen) == 2 * len(conditions)


@pytest.mark.parametrize(
    ("shapes", "check"), [(CONVEX_POLYGONS, is_convex), (SIMPLE_POLYGONS, is_simple), (GENERAL_POSITIONS, is_general)]
)
def test_every_shape_fits_every_box(shapes, check):
    for name, shape in shapes.items():
        for n, width, height in ((3, 1, 1), (4, 1, 9), (6, 2, 2), (7, 10**6, 3), (13, 40, 50), (18, 2**62, 2**62)):
            points = shape(Rng(name), n, width, height)
            assert len(points) == n and check(points), (name, points)
            assert all(0 <= x <= width and 0 <= y <= height for x, y in points), (name, points)


@pytest.mark.parametrize("name", GUARANTEED)
def test_the_planned_suite_has_six_shapes_at_full_size(name):
    spec = GUARANTEED[name].spec(144)
    large = [test for test in plan(spec) if test.style.size == "largest"]
    assert len({test.style.guarantees for test in large}) >= 6
    inputs = {generate(spec, test.seed, test.style) for test in large}
    sizes = [(values.get("n") or len(values["s"]), values.get("m")) for values in map(Reader(spec).read, inputs)]
    assert sum(144 in size or size == (12, 12) for size in sizes) >= 6


@pytest.mark.parametrize("name", GUARANTEED)
def test_a_planted_fault_shrinks_to_the_least_input(name):
    problem = GUARANTEED[name]
    spec = problem.spec(36)
    reader = Reader(spec)

    def fails(data):
        return problem.fault(reader.read(data))

    inputs = (generate(spec, 1, Style(size="largest", guarantees=shape)) for shape in guarantee_shapes(spec))
    least = problem.least.replace("/", "\n").encode() + b"\n"
    assert fails(least)
    shrunk = shrink(spec, next(filter(fails, inputs)), fails, reader.accepts)
    assert len(b"".join(shrunk.split())) == len(b"".join(least.split()))


@pytest.mark.parametrize("name", GUARANTEED)
def test_edits_stay_legal(name):
    spec, rng = GUARANTEED[name].spec(36), Rng(1)
    reader = Reader(spec)
    inputs = [reader.read(generate(spec, seed, Style(size="large", cap=8, spread=9))) for seed in range(4)]
    assert sum(reader.accepts(write_input(spec, mutate(spec, each, rng))) for each in inputs * 10) >= 38


CASES = "T\nrepeat T:\n  n\n  repeat n:\n    x y"
BORDER = 'g[1][j] == "#"\ng[n][j] == "#"\ng[i][1] == "#"\ng[i][m] == "#"\n'


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [
        (POINTS, "0 <= x <= 10^9\n0 <= y <= 99\nconvex_polygon(x, -y)"),
        (POINTS, "0 <= x, y <= 999\nsimple_polygon(x, y)\ngeneral_position(x, y)"),
        ("n\nx[n]\ny[n]", "0 <= x, y <= 6\nsimple_polygon(x[i], y[i])"),
        ("n\ns:word", "len(s) == 2 * n\nbalanced(s)"),
        (INTERVALS, "1 <= l < r <= 80\nsorted(l)\ndisjoint(l, r)"),
        (INTERVALS, "0 <= l < r <= 40\ndisjoint(l, r - 1)"),
        ("n\nrepeat n:\n  l d", "1 <= l <= 10^9\n1 <= d <= 9\ndisjoint(l, l + d - 1)"),
        (EDGES, "m <= 90\nsimple(n, u -> v)\nacyclic(n, u -> v)\nreachable(n, u -> v, s, t)"),
        (EDGES, "m <= 90\nu < v\ns == 1\nt == n\nreachable(n, u -> v, s, t)"),
        (EDGES, "1 <= s, t, u, v <= n\nm == n * (n + 1) / 2\ndistinct((min(u, v), max(u, v)))"),
        (GRID, "m <= 9\n" + MARKS + BORDER + ROUTE),
        (GRID, 'm <= 9\ng in ".#K"\ncount(g[i][j] == "K") == 3\ncount(g[i][j] == "#") == 150\nconnected(g != "#")'),
        (GRID, 'm <= 9\ng in ".#"\nreachable(g[i][j] == ".", i == 1 and j == 1, i == n and j == m)'),
        (GRID, 'm <= 9\ng in "# "\nconnected(g == " ")'),
        ("n m\nrepeat n:\n  a[m]", "m <= 9\n0 <= a <= 10^9\nconnected(a > 0)"),
    ],
)
def test_it_holds_at_full_size_beside_other_constraints(layout, constraints):
    spec = spec_of(layout, f"1 <= n <= 40\n{constraints}")
    for shape in ("random", *guarantee_shapes(spec)):
        assert Reader(spec).read(generate(spec, 1, Style(size="largest", guarantees=shape), tries=1))["n"] == 40


@pytest.mark.parametrize(
    ("rules", "edges"),
    [
        ("u != v\ndistinct_edges(n, u -> v)", 500 * 499),
        ("distinct_edges(n, u, v)\n1 <= u < v <= n", 500 * 499 // 2),
        ("v != u\ndistinct((min(u, v), max(u, v)))", 500 * 499 // 2),
    ],
)
def test_distinct_edges_with_no_loops_reach_the_complete_graph(rules, edges):
    spec = spec_of("n m\nrepeat m:\n  u v", f"2 <= n <= 500\n0 <= m <= n * n\n1 <= u, v <= n\n{rules}")
    assert Reader(spec).read(generate(spec, 1, Style(size="largest"), tries=1))["m"] == edges


@pytest.mark.parametrize("rule", ["convex_polygon(x, y)", "general_position(x, y)", "x < y and disjoint(x, y - 1)"])
def test_a_bound_that_is_a_name_leaves_room_for_the_rows(rule):
    spec = spec_of("n w\nrepeat n:\n  x y", f"3 <= n <= 30\n1 <= w <= 200\n0 <= x, y <= w\n{rule}")
    assert [test.name for test in plan(spec) if compose(spec, test.seed, test.style).shortfall] == []


@pytest.mark.parametrize(
    "rules",
    [
        "-10^9 <= x, y <= 10^9\nconvex_polygon(x, y)\nx[1] == 0\ny[1] == 0",
        "0 <= x, y <= 10^9\nconvex_polygon(x, y)\nx[1] == 0\ny[1] == 0",
        "-10^18 <= x, y <= 10^18\nconvex_polygon(x, -y)\ny[n] == 7",
        "0 <= x, y <= 1000\nsimple_polygon(x, y)\nx[2] == 0 and y[2] == 400",
        "0 <= x, y <= 1000\ngeneral_position(x, y)\nx[1] == 5\ny[1] == 9",
    ],
)
def test_a_figure_is_built_at_full_size_around_a_given_point(rules):
    spec = spec_of(POINTS, f"3 <= n <= 60\n{rules}")
    styles = [Style(size="largest", guarantees=shape) for shape in guarantee_shapes(spec)]
    inputs = {generate(spec, seed, style) for seed, style in enumerate(styles)}
    assert [Reader(spec).read(data)["n"] for data in inputs] == [60] * len(styles)


def test_a_tangled_polygon_depends_only_on_its_seed():
    corners = [[7, 7], [2, 7], [4, 3], [5, 3], [6, 0], [11, 5], [12, 10], [8, 11], [1, 11]]
    assert simple_polygon(Rng(1), 9, 0, 12).tolist() == corners


@pytest.mark.parametrize(
    ("layout", "rules", "language", "ending"),
    [
        (EDGES, "1 <= u, v <= n\ndistinct((min(u, v), max(u, v)))", "en", "that has no multiple edges"),
        (EDGES, "1 <= u, v <= n\nu != v\ndistinct((min(u, v), max(u, v)))", "en", "no self-loops or multiple edges"),
        (INTERVALS, "0 <= l, r <= 9\ndisjoint(l, r if l > 1)", "zh", "的闭区间 $[l_i, r_i]$ 两两不相交"),
    ],
)
def test_the_wording_suits_the_constraints_around_it(layout, rules, language, ending, tmp_path):
    spec = spec_of(layout, rules)
    assert constraint_claims(spec, spec.constraints, Wording(Workspace(tmp_path), language))[-1].endswith(ending)


def test_cases_fill_their_total():
    spec = spec_of(CASES, "1 <= T <= 50\ntotal(n) <= 400\n0 <= x, y <= 10^4\nconvex_polygon(x, y)")
    values = Reader(spec).read(generate(spec, 1, Style(size="largest", cases=50)))
    assert (values["T"], sum(values["n"])) == (50, 400)


def test_where_the_bounds_allow_fewer_corners_those_are_reached_and_noted():
    spec = spec_of(POINTS, "n <= 1000\n0 <= x, y <= 3\nconvex_polygon(x, y)")
    assert Reader(spec).read(generate(spec, 1, Style(size="largest"), tries=1))["n"] == 8
    assert ["at most 8 rows" in note.message for note in size_notes(spec)] == [True]
    assert not list(size_notes(GUARANTEED["convex"].spec(10**5)))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("convex", "5/0 0/5 3/-1 3/4 0/2 5", r"\(x\[3\] = -1, y\[3\] = 3\) starts a second round"),
        ("simple", "4/0 0/2 2/2 0/0 2", "starts a side that crosses the one from"),
        ("general", "3/0 0/1 1/2 2", r"is on the line through \(x\[2\].* and \(x\[1\]"),
        ("row", "4/([)]", r's\[3\] = "\)" does not match s\[2\] = "\["'),
        ("disjoint", "2/3 4/1 3", "shares a point with"),
        ("route", "1 3/S#T", r'g\[1\]\[3\] = "T" cannot be reached from g\[1\]\[1\] = "S"'),
        ("region", "2 2/.#/#.", r'g\[2\]\[2\] = "." is cut off from g\[1\]\[1\]'),
    ],
)
def test_a_refusal_names_the_rows_at_fault(name, data, message):
    with pytest.raises(Illegal, match=message):
        Reader(GUARANTEED[name].spec(100)).read(data.replace("/", "\n").encode() + b"\n")


@pytest.mark.parametrize(
    ("layout", "constraint", "message"),
    [
        (GRID, 'reachable(g != "#", g == "S")', "takes 3 conditions"),
        ("n\ns[n]:char", 'connected(s != "#")', "each cell of a grid"),
        ("n\nrepeat n:\n  m g[m]:char", 'connected(g != "#")', "all have one length"),
        (POINTS, "convex_polygon(x, y)", "bounded below 2"),
    ],
)
def test_a_wrong_use_is_explained(layout, constraint, message):
    with pytest.raises(SpecError, match=message):
        spec_of(layout, constraint)


def test_every_shape_is_documented():
    page = (REPO / "docs" / "guarantees.md").read_text("utf-8")
    assert [shape for shape in PROPERTY_SHAPES if f"`{shape}`" not in page] == []

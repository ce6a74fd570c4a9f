"""Pairs of names that are drawn as points, though no constraint calls them so."""

import math
from itertools import combinations, pairwise

import pytest
from survey.fixtures import spec_of

from judgepack.diagnostics import SpecError
from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.generation.style import SHAPES, Style, style_named
from judgepack.properties.plane import turn
from judgepack.validation.reader import Reader

ROWS = "n\nrepeat n:\n  x y"


def drawn(layout, constraints, *shapes):
    spec = spec_of(layout, constraints)
    return Reader(spec).read(generate(spec, 1, style_named(shapes, None, spec)))


def points_in(values):
    return list(zip(values["x"], values["y"], strict=True))


def hull_size(points):
    size = 0
    for ordered in (sorted(points), sorted(points, reverse=True)):
        chain = []
        for point in ordered:
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        size += len(chain) - 1
    return size


@pytest.mark.parametrize(
    ("layout", "bounds"),
    [
        (ROWS, "-10^9 <= x, y <= 10^9\ndistinct((x, y))"),
        (ROWS, "0 <= x <= 10^6\n-10^30 <= y <= 10^30"),
        ("n\nx[n]\ny[n]", "1 <= x, y <= 10^9"),
        ("n\nrepeat n:\n  r x y", "1 <= r <= 1000\n0 <= x, y <= 10^9"),
    ],
)
def test_the_plan_has_a_test_in_which_every_point_is_on_the_hull(layout, bounds):
    spec = spec_of(layout, f"1 <= n <= 3000\n{bounds}")
    (test,) = (each for each in plan(spec) if each.name == "largest-points-convex")
    assert hull_size(points_in(Reader(spec).read(generate(spec, test.seed, test.style)))) == 3000


def test_points_for_which_the_hull_has_no_room_lie_inside_it():
    points = points_in(drawn(ROWS, "1 <= n <= 4000\n0 <= x, y <= 10^4\ndistinct((x, y))", "convex"))
    assert len(points) == 4000 and hull_size(points) > 1000


def test_each_case_gets_a_figure_of_its_own():
    layout = "t\nrepeat t:\n  n\n  repeat n:\n    x y"
    values = drawn(layout, "1 <= t <= 5\n1 <= n <= 40\n0 <= x, y <= 10^6", "convex")
    assert [hull_size(list(zip(*case, strict=True))) for case in zip(values["x"], values["y"], strict=True)] == [40] * 5


@pytest.mark.parametrize(("shape", "sign"), [("rising", 1), ("falling", -1), ("y: falling", -1)])
def test_one_name_follows_the_other_in_shuffled_rows(shape, sign):
    points = points_in(drawn(ROWS, "1 <= n <= 100\n1 <= x <= 10^5\n1 <= y <= 10^9", shape))
    assert all(sign * (right[1] - left[1]) > 0 for left, right in pairwise(sorted(points)))
    assert points != sorted(points)


def test_in_a_plus_the_closest_points_are_far_apart_when_sorted_by_x():
    points = sorted(points_in(drawn(ROWS, "1 <= n <= 600\n0 <= x, y <= 10^9", "plus")))
    distances = {(i, j): math.dist(points[i], points[j]) for i, j in combinations(range(600), 2)}
    least = min(distances.values())
    assert min(distance for (i, j), distance in distances.items() if j - i <= 5) > least
    assert sum(points[j][0] - points[i][0] < least for i, j in distances) > len(distances) / 3


@pytest.mark.parametrize("shape", SHAPES["points"])
@pytest.mark.parametrize("spread", [1, 2, 3])
def test_a_shape_gives_way_in_a_tiny_square(shape, spread):
    spec = spec_of(ROWS, "1 <= n <= 50\n0 <= x, y <= 999")
    assert Reader(spec).read(generate(spec, 0, Style(size="largest", spread=spread, points=shape)))["n"] == 50


def test_a_cross_fills_both_diagonals_and_a_lattice_few_rows():
    bounds = "1 <= n <= 400\n0 <= x, y <= 999"
    cross, lattice = (drawn(ROWS, bounds, shape) for shape in ("cross", "lattice"))
    rising, falling = (sum(y == end + sign * x for x, y in points_in(cross)) for end, sign in ((0, 1), (999, -1)))
    assert rising + falling == 400 and min(rising, falling) > 150
    assert len(set(lattice["x"])) == len(set(lattice["y"])) == 20 and len(set(points_in(lattice))) == 400


@pytest.mark.parametrize(
    "bounds",
    [
        "1 <= x, y <= n",
        "1 <= x <= y <= 10^9",
        "1 <= x, y <= 10^9\nsorted(x)",
        "1 <= x <= 3\n1 <= y <= 10^9",
    ],
)
def test_vertices_ranges_ordered_lists_and_flags_are_no_points(bounds):
    with pytest.raises(SpecError, match="a shape for points"):
        drawn(ROWS, f"1 <= n <= 100\n{bounds}", "lattice")


@pytest.mark.parametrize("shape", SHAPES["points"])
@pytest.mark.parametrize(
    ("layout", "constraints"),
    [
        ("h w n\nrepeat n:\n  x y", "1 <= x <= h <= 50\n1 <= y <= w <= 10^9\n1 <= n <= 200\ndistinct((x, y))"),
        ("n\nrepeat n:\n  x:decimal y:decimal", "1 <= n <= 200\n-9 <= x, y <= 9\ndecimals(x) <= 2\ndecimals(y) <= 4"),
        ("n\nrepeat n:\n  one of op:\n    1 x y\n    2", "1 <= n <= 200\n0 <= x, y <= 20\nx % 3 == 1\nx + y <= 30"),
        ("t\nrepeat t:\n  n\n  x[n]\n  y[n]", "1 <= t <= 90\n0 <= n <= 9\n0 <= x, y <= 10^18\nsum(y) <= 10^18"),
        (ROWS, "1 <= n <= 289\n0 <= x, y <= 16\ndistinct((x, y))"),
    ],
)
def test_the_constraints_win_over_any_shape(layout, constraints, shape):
    spec = spec_of(layout, constraints)
    for seed, (size, spread) in enumerate([("largest", None), ("random", None), ("smallest", None), ("large", 9)]):
        Reader(spec).read(generate(spec, seed, Style(size=size, spread=spread, cases=90 // (seed + 1), points=shape)))

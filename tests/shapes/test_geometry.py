from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgepack.shapes import Impossible, Rng, convex_polygon, doubled_area, points, simple_polygon, vectors
from judgepack.shapes.geometry import POINTS

rngs = st.integers(0, 10**6).map(Rng)
reaches = st.sampled_from([30, 100, 10**4, 10**9, 10**15])


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def sides(corners):
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def assert_strictly_convex(corners):
    assert all(turn(a, b, c) > 0 for a, b in sides(corners) for c in corners if c not in (a, b))
    assert len(set(map(tuple, corners))) == len(corners)


@pytest.mark.parametrize("shape", POINTS)
@given(rngs, st.integers(0, 30), reaches)
def test_points_differ_and_fit(shape, rng, n, reach):
    found = points(rng, n, -reach, reach, shape)
    assert found.shape == (n, 2) and len(set(map(tuple, found.tolist()))) == n and (abs(found) <= reach).all()


@given(rngs, reaches)
def test_points_on_and_off_a_line(rng, reach):
    assert all(turn(*three) for three in combinations(points(rng, 15, 0, reach, "general-position").tolist(), 3))
    assert not any(turn(*three) for three in combinations(points(rng, 8, 0, reach, "collinear").tolist(), 3))


@given(rngs, st.integers(3, 50), reaches)
def test_convex_polygons(rng, n, reach):
    polygon = convex_polygon(rng, n, -reach, reach)
    assert len(polygon) == n and abs(polygon).max() <= reach
    assert_strictly_convex(polygon.tolist())


@pytest.mark.parametrize(("side", "most"), [(1, 4), (3, 8), (9, 16), (1000, 352)])
def test_convex_polygons_fill_a_tight_square(side, most):
    polygon = convex_polygon(Rng(0), most, 0, side)
    assert polygon.min() >= 0 and polygon.max() <= side
    assert_strictly_convex(polygon.tolist())
    with pytest.raises(Impossible, match=f"at most {most} corners"):
        convex_polygon(Rng(0), most + 1, 0, side)


@given(rngs, st.integers(3, 50), reaches)
def test_simple_polygons(rng, n, reach):
    polygon = simple_polygon(rng, n, -reach, reach)
    assert len(polygon) == n and abs(polygon).max() <= reach and doubled_area(polygon) > 0
    for (a, b), (c, d) in combinations(sides(polygon.tolist()), 2):
        if b != c and a != d:
            assert turn(a, b, c) * turn(a, b, d) > 0 or turn(c, d, a) * turn(c, d, b) > 0


def test_vectors():
    every = vectors(Rng(0), 6, (1, 2), (-1, 1), distinct=True).tolist()
    assert sorted(every) == [[x, y] for x in (1, 2) for y in (-1, 0, 1)]
    assert vectors(Rng(0), 9, *[(0, 10**18)] * 3, distinct=True).shape == (9, 3)
    with pytest.raises(Impossible, match="6 different vectors"):
        vectors(Rng(0), 7, (1, 2), (-1, 1), distinct=True)

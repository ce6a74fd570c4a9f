"""`convex_polygon(x, y)`: the corners of a strictly convex polygon, counterclockwise, going round once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from judgepack.properties.parts import EditedList, ListDraft, ListProperty, Operand, Phrase, keys_of
from judgepack.properties.plane import CPP_POINTS, area_of, around, box_of, fill, start_anywhere, turn
from judgepack.properties.runtime import Flaw

if TYPE_CHECKING:
    from judgepack.shapes.geometry import Point

_CPP = """
struct Check : Points {
  bool result() const {
    u64 n = points.size(), rounds = 0;
    for (u64 i = 0; i < n; ++i) {
      const Point &before = points[(i + n - 1) % n], &after = points[(i + 1) % n];
      if (turn(before, points[i], after) <= 0) return false;
      rounds += points[i] < before && points[i] < after;
    }
    return rounds == 1;
  }
};
"""
_SHAPES = ("irregular", "round", "sliver", "arc", "box", "packed", "triangle", "diamond")


def not_convex(points: Sequence[Point]) -> Flaw | None:
    if len(points) < 3:
        return Flaw("there are fewer than 3 corners")
    leftmost = []
    for row, point in enumerate(points):
        before, after = points[row - 1], points[row + 1 - len(points)]
        if (side := turn(before, point, after)) <= 0:
            return Flaw("is a turn to the right" if side else "is on one line with its neighbours", (row,))
        if before > point < after:
            leftmost.append(row)
    # A star turns left at every corner too, but heads right again once on each round.
    return Flaw("starts a second round", (leftmost[1],)) if len(leftmost) > 1 else None


def most_corners(allowed: Sequence[Sequence[int]], wanted: int) -> int:
    from judgepack.shapes.polygons import most_convex_corners

    return most_convex_corners(*box_of(allowed), wanted)


def _build(name: str, rows: ListDraft, box: Sequence[Sequence[int]] = ()) -> None:
    from judgepack.shapes.polygons import CONVEX_POLYGONS

    fill(rows, CONVEX_POLYGONS[name], box or rows.allowed)
    start_anywhere(rows)


def build_in_place(rows: ListDraft) -> None:
    _build("irregular", rows, around(rows, most_corners))


def _hull(points: Sequence[Point]) -> list[int]:
    """The rows of the convex hull's corners, counterclockwise from the earliest."""
    order = sorted(range(len(points)), key=points.__getitem__)
    hull: list[int] = []
    for sweep in (order, order[::-1]):
        chain: list[int] = []
        for row in sweep:
            while len(chain) > 1 and turn(points[chain[-2]], points[chain[-1]], points[row]) <= 0:
                chain.pop()
            chain.append(row)
        hull += chain[:-1]
    start = hull.index(min(hull)) if hull else 0
    return hull[start:] + hull[:start]


def take_hull(rows: EditedList) -> None:
    points = keys_of(rows.columns)
    # Points repeat where an edit has made the list longer, and then it should stay so.
    if len(hull := _hull(points)) in rows.lengths and (rows.shrinking or len(set(points)) == len(points)):
        rows.keep(hull)
    elif not rows.shrinking:
        build_in_place(rows)


CONVEX_POLYGON = ListProperty(
    name="convex_polygon",
    operands=(Operand.INTEGER, Operand.INTEGER),
    check=not_convex,
    cpp=CPP_POINTS + _CPP,
    construct=build_in_place,
    shapes={name: partial(_build, name) for name in _SHAPES},
    repair=take_hull,
    wording=Phrase(
        "{points} are the vertices of a strictly convex polygon, in counterclockwise order",
        "{points} 按逆时针顺序给出一个严格凸多边形的各个顶点",
    ),
    fewest_rows=3,
    most_rows=most_corners,
    spare_room=lambda n, lows, highs: area_of(lows, highs) * 40 - n * n * n,  # A square holds 3.5 * side^(2/3).
    is_figure=True,
    drawn_as="polygon",
)

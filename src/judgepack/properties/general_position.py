"""`general_position(x, y)`: the points differ, and no three lie on a line. No known check is much below quadratic."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import gcd
from typing import TYPE_CHECKING

from judgepack.properties.distinct import not_distinct
from judgepack.properties.parts import EditedList, ListDraft, ListProperty, Operand, Phrase, keys_of
from judgepack.properties.plane import CPP_POINTS, area_of, around, box_of, fill, move_flawed
from judgepack.properties.runtime import Flaw

if TYPE_CHECKING:
    from judgepack.shapes.geometry import Point

_CPP = """
struct Check : Points {
  bool result() const {
    std::vector<Point> ordered = points;
    std::sort(ordered.begin(), ordered.end());
    if (std::adjacent_find(ordered.begin(), ordered.end()) != ordered.end()) return false;
    for (auto centre = ordered.begin(); centre != ordered.end(); ++centre) {
      // The later points lie within half a circle, so turns put them in order.
      std::vector<Point> later(centre + 1, ordered.end());
      std::sort(later.begin(), later.end(), [&](const Point &a, const Point &b) { return turn(*centre, a, b) > 0; });
      for (u64 i = 1; i < later.size(); ++i)
        if (!turn(*centre, later[i - 1], later[i])) return false;
    }
    return true;
  }
};
"""
_SHAPES = ("scattered", "convex", "nearly-collinear", "packed", "arc", "clusters", "left-to-right")
_MOST_POINTS = 5000
"""In a test that is drawn. Checking that many takes seconds."""


def not_general(points: Sequence[Point]) -> Flaw | None:
    if repeat := not_distinct(points):
        return repeat
    rows = sorted(range(len(points)), key=points.__getitem__)
    ordered = [points[row] for row in rows]
    for index, (x, y) in enumerate(ordered):
        later = ordered[index + 1 :]
        # Python rounds a quotient correctly, so equal slopes are equal floats. Only the converse needs integers.
        if len({(b - y) / (a - x) if a != x else None for a, b in later}) == len(later):
            continue
        directions = [((a - x) // (steps := gcd(a - x, b - y)), (b - y) // steps) for a, b in later]
        if same := not_distinct(directions):
            return Flaw("is on the line through", (*(rows[index + 1 + at] for at in same.positions), rows[index]))
    return None


def most_points(allowed: Sequence[Sequence[int]], wanted: int) -> int:
    from judgepack.shapes.polygons import most_in_general_position

    return most_in_general_position(*box_of(allowed), min(wanted, _MOST_POINTS))


def _build(name: str, rows: ListDraft, box: Sequence[Sequence[int]] = ()) -> None:
    from judgepack.shapes.polygons import GENERAL_POSITIONS

    fill(rows, GENERAL_POSITIONS[name], box or rows.allowed)


def move_off_lines(rows: ListDraft) -> None:
    if not move_flawed(rows, not_general):
        _build("scattered", rows, around(rows, most_points))


def drop_or_move(rows: EditedList) -> None:
    while rows.shrinking and len(rows.columns[0]) - 1 in rows.lengths and (flaw := not_general(keys_of(rows.columns))):
        rows.keep([row for row in range(len(rows.columns[0])) if row != flaw.positions[0]])
    if len(rows.columns[0]) > _MOST_POINTS and _MOST_POINTS in rows.lengths:
        rows.keep(range(_MOST_POINTS))
    move_off_lines(rows)


GENERAL_POSITION = ListProperty(
    name="general_position",
    operands=(Operand.INTEGER, Operand.INTEGER),
    check=not_general,
    cpp=CPP_POINTS + _CPP,
    construct=move_off_lines,
    shapes={name: partial(_build, name) for name in _SHAPES},
    repair=drop_or_move,
    wording=Phrase("{points} are distinct, and no three of them are collinear", "{points} 互不相同，且任意三点不共线"),
    most_rows=most_points,
    # There is a prime a little below any side.
    spare_room=lambda n, lows, highs: area_of(lows, highs) * 4 + 16 - n * n * 5,
    is_figure=True,
    drawn_as="points",
)

"""What the properties of points in the plane share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from judgepack.properties.parts import EditedList, ListDraft, keys_of
from judgepack.properties.runtime import Flaw

if TYPE_CHECKING:
    from judgepack.shapes.geometry import Point
    from judgepack.shapes.polygons import PointShape

CPP_POINTS = """
#include <algorithm>
#include <utility>
typedef std::pair<i64, i64> Point;
inline int sign(i64 from, i64 to) { return (to > from) - (to < from); }
inline unsigned __int128 distance(i64 from, i64 to) { return to > from ? (u64)to - from : (u64)from - to; }
// 1 if c is to the left of the line from a to b, -1 if it is to the right. Products can need all of 128 bits.
inline int turn(const Point &a, const Point &b, const Point &c) {
  int one = sign(a.first, b.first) * sign(a.second, c.second);
  int other = sign(a.second, b.second) * sign(a.first, c.first);
  if (one != other) return one > other ? 1 : -1;
  auto left = distance(a.first, b.first) * distance(a.second, c.second);
  auto right = distance(a.second, b.second) * distance(a.first, c.first);
  return one * ((left > right) - (left < right));
}
struct Points {
  std::vector<Point> points;
  void add(i64 x, i64 y) { points.emplace_back(x, y); }
};
"""
_WIDEST = 1 << 62
"""Shapes work in 64 bits."""
_MOST_MOVES = 24
_FEW = 200
"""More points than this are made anew rather than moved one at a time, with a check after each."""


def turn(a: Point, b: Point, c: Point) -> int:
    """Positive if c is to the left of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def box_of(allowed: Sequence[Sequence[int]]) -> tuple[int, int]:
    """The width and the height."""
    width, height = (min(values[-1] - values[0], _WIDEST) for values in allowed)
    return width, height


def area_of(lows: Sequence[Any], highs: Sequence[Any]) -> Any:
    return (highs[0] - lows[0]) * (highs[1] - lows[1])


def fill(rows: ListDraft, shape: PointShape, allowed: Sequence[Sequence[int]]) -> None:
    """Replace the points."""
    if count := len(rows.columns[0]):
        points = shape(rows.rng, count, *box_of(allowed))
        for column, offsets, values in zip(rows.columns, zip(*points, strict=True), allowed, strict=True):
            low = values[0]
            column[:] = [low + offset for offset in offsets]


def start_anywhere(rows: ListDraft) -> None:
    start = rows.rng.integer(0, len(rows.columns[0]) - 1)
    for column in rows.columns:
        column[:] = column[start:] + column[:start]


def around(rows: ListDraft, most_rows: Callable[[Sequence[Sequence[int]], int], int]) -> list[Sequence[int]]:
    """The box of the points as they are, grown until it has room for them."""
    count, margin = len(rows.columns[0]), 0
    while True:
        box: list[Sequence[int]] = [
            range(max(min(column) - margin, values[0]), min(max(column) + margin, values[-1]) + 1)
            for column, values in zip(rows.columns, rows.allowed, strict=True)
        ]
        if all(box) and (most_rows(box, count) == count or box_of(box) == box_of(rows.allowed)):
            return box
        margin = 4 * margin + 1


def move_flawed(rows: ListDraft, check: Callable[[Sequence[Point]], Flaw | None]) -> bool:
    """Move the points at fault ever further, and tell whether that gave the list its property."""
    for attempt in range(_MOST_MOVES if len(rows.columns[0]) <= _FEW else 0):
        if not (flaw := check(keys_of(rows.columns))):
            break
        row, reach = rows.rng.choice(flaw.positions or (0,)), 1 + attempt // 3
        for column, values in zip(rows.columns, rows.allowed, strict=True):
            column[row] = max(values[0], min(values[-1], column[row] + rows.rng.integer(-reach, reach)))
    return not check(keys_of(rows.columns))


def drop_repeats(rows: EditedList) -> None:
    firsts = sorted({point: row for row, point in reversed(list(enumerate(keys_of(rows.columns))))}.values())
    if len(firsts) in rows.lengths:
        rows.keep(firsts)

"""`simple_polygon(x, y)`: a polygon whose sides meet only where one follows another. It may go round either way."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from judgepack.properties.distinct import not_distinct
from judgepack.properties.parts import EditedList, ListDraft, ListProperty, Operand, Phrase, keys_of
from judgepack.properties.plane import (
    CPP_POINTS,
    area_of,
    around,
    box_of,
    drop_repeats,
    fill,
    move_flawed,
    start_anywhere,
    turn,
)
from judgepack.properties.runtime import Flaw

if TYPE_CHECKING:
    from judgepack.shapes.geometry import Point

    Side = tuple[Point, Point, int]
    """Its lesser end, its greater end, and the row at which it starts."""

_CPP = """
#include <set>
typedef std::pair<Point, Point> Side;  // The lesser end first.
struct Below {
  // Where the later side starts, or else where it ends, as seen from the earlier.
  static int height(const Side &earlier, const Side &later) {
    int start = turn(earlier.first, earlier.second, later.first);
    return start ? start : turn(earlier.first, earlier.second, later.second);
  }
  bool operator()(const Side &a, const Side &b) const {
    return a.first < b.first ? height(a, b) > 0 : height(b, a) < 0;
  }
};
inline bool parts(const Side &a, const Side &b) {
  return turn(a.first, a.second, b.first) * turn(a.first, a.second, b.second) < 0;
}
struct Check : Points {
  bool result() const {
    u64 n = points.size();
    std::vector<std::pair<Point, u64>> order;
    for (u64 i = 0; i < n; ++i) order.emplace_back(points[i], i);
    std::sort(order.begin(), order.end());
    for (u64 i = 1; i < n; ++i)
      if (order[i].first == order[i - 1].first) return false;
    std::set<Side, Below> swept;
    auto crosses_below = [&](std::set<Side, Below>::iterator side) {
      if (side == swept.begin() || side == swept.end()) return false;
      return parts(*side, *std::prev(side)) && parts(*std::prev(side), *side);
    };
    for (auto &corner : order) {
      const Point &point = corner.first;
      auto above = swept.lower_bound(Side(point, point));
      for (; above != swept.end() && !turn(above->first, above->second, point); above = swept.erase(above))
        if (above->second != point) return false;
      if (crosses_below(above)) return false;
      for (const Point &end : {points[(corner.second + n - 1) % n], points[(corner.second + 1) % n]}) {
        if (end < point) continue;
        auto added = swept.emplace(point, end);
        if (!added.second || crosses_below(added.first) || crosses_below(std::next(added.first))) return false;
      }
    }
    return n >= 3;
  }
};
"""
_SHAPES = ("tangled", "comb", "spiral", "spikes", "convex", "straight-corners", "zigzag", "packed")
_MOST_REVERSALS = 8


def not_simple_polygon(points: Sequence[Point]) -> Flaw | None:
    """A line sweeps to the right, and holds the sides that it cuts, from the lowest up.

    At the first fault, either a corner lies on one of those sides, or two that were neighbours among them cross.
    """
    count = len(points)
    if count < 3:
        return Flaw("there are fewer than 3 corners")
    if repeat := not_distinct(points):
        return repeat
    swept: list[Side] = []
    for row in sorted(range(count), key=points.__getitem__):
        point, before = points[row], (row - 1) % count
        start = end = _first_not_below(swept, point)
        while end < len(swept) and (swept[end][1] == point or not turn(swept[end][0], swept[end][1], point)):
            if swept[end][1] != point:
                return Flaw("lies on the side that starts at", (row, swept[end][2]))
            end += 1
        new = [(point, other, at) for other, at in ((points[before], before), (points[row + 1 - count], row))]
        new = [side for side in new if side[1] > point]
        if len(new) == 2:
            if not (order := turn(point, new[0][1], new[1][1])):
                return Flaw("is where the polygon doubles back", (row,))
            new = new if order > 0 else new[::-1]
        swept[start:end] = new
        for above in (start, start + len(new)):
            if 0 < above < len(swept) and _cross(swept[above - 1], swept[above]):
                return Flaw("starts a side that crosses the one from", (swept[above - 1][2], swept[above][2]))
    return None


def _first_not_below(swept: Sequence[Side], point: Point) -> int:
    low, high, (x, y) = 0, len(swept), point
    while low < high:
        middle = (low + high) // 2
        (x1, y1), (x2, y2), _ = swept[middle]
        if (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1):
            low = middle + 1
        else:
            high = middle
    return low


def _cross(one: Side, other: Side) -> bool:
    (a, b, _), (c, d, _) = one, other
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def most_corners(allowed: Sequence[Sequence[int]], wanted: int) -> int:
    width, height = box_of(allowed)
    return min((width + 1) * (height + 1), wanted) if width and height else 0


def _build(name: str, rows: ListDraft, box: Sequence[Sequence[int]] = ()) -> None:
    from judgepack.shapes.polygons import SIMPLE_POLYGONS

    fill(rows, SIMPLE_POLYGONS[name], box or rows.allowed)
    start_anywhere(rows)
    if rows.rng.chance(0.5):
        for column in rows.columns:
            column.reverse()


def _not_for_a_polygon(points: Sequence[Point]) -> Flaw | None:
    is_line = not any(turn(points[0], points[1], point) for point in points)
    return not_distinct(points) or (Flaw("is on one line with all the others", (0,)) if is_line else None)


def join_the_points(rows: ListDraft) -> None:
    from judgepack.shapes.polygons import monotone_order

    if move_flawed(rows, _not_for_a_polygon):
        order = monotone_order(keys_of(rows.columns))
        for column in rows.columns:
            column[:] = [column[row] for row in order]
    else:
        _build("tangled", rows, around(rows, most_corners))


def untangle(rows: EditedList) -> None:
    """Two sides that cross no longer do so once the stretch between them is reversed."""
    if len(rows.columns[0]) < 3:
        return
    if rows.shrinking:
        drop_repeats(rows)
    elif not move_flawed(rows, not_distinct):
        return _build(rows.rng.choice(_SHAPES), rows, around(rows, most_corners))
    for _ in range(_MOST_REVERSALS):
        if not (flaw := not_simple_polygon(keys_of(rows.columns))):
            return
        first, last = min(flaw.positions) + 1, max(flaw.positions) + 1
        for column in rows.columns:
            column[first:last] = column[first:last][::-1]
    join_the_points(rows)


SIMPLE_POLYGON = ListProperty(
    name="simple_polygon",
    operands=(Operand.INTEGER, Operand.INTEGER),
    check=not_simple_polygon,
    cpp=CPP_POINTS + _CPP,
    construct=join_the_points,
    shapes={name: partial(_build, name) for name in _SHAPES},
    repair=untangle,
    wording=Phrase(
        "{points}, in order, are the vertices of a simple polygon: "
        "two sides meet only if they are adjacent, and then only at their common vertex",
        "{points} 依次构成一个简单多边形：除相邻两边的公共顶点外，任意两条边没有公共点",
    ),
    fewest_rows=3,
    most_rows=most_corners,
    spare_room=lambda n, lows, highs: area_of(lows, highs) + 3 - n,
    is_figure=True,
    drawn_as="polygon",
)

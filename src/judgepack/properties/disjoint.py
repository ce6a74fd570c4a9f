"""`disjoint(l, r)`: each row is a closed interval with l <= r, and no two share a point. They come in any order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from judgepack.properties.parts import EditedList, ListDraft, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

    Sharing = Callable[[Rng, int, int], tuple[list[int], list[int]]]
    """For n intervals and some spare room: what each adds to the least length, and the gap before each."""

_CPP = """
#include <algorithm>
#include <utility>
struct Check {
  std::vector<std::pair<i64, i64>> intervals;
  void add(i64 left, i64 right) { intervals.emplace_back(left, right); }
  bool result() {
    std::sort(intervals.begin(), intervals.end());
    for (u64 i = 0; i < intervals.size(); ++i)
      if (intervals[i].first > intervals[i].second || (i && intervals[i - 1].second >= intervals[i].first))
        return false;
    return true;
  }
};
"""
_MOST_SPARE = 1 << 62
"""`Rng.split` works in 64 bits."""


def not_disjoint(intervals: Sequence[tuple[int, int]]) -> Flaw | None:
    before = None
    for row in sorted(range(len(intervals)), key=intervals.__getitem__):
        left, right = intervals[row]
        if left > right:
            return Flaw("ends before it starts", (row,))
        if before is not None and intervals[before][1] >= left:
            return Flaw("shares a point with", (max(row, before), min(row, before)))
        before = row
    return None


def _room(allowed: Sequence[Sequence[int]]) -> tuple[int, int, int]:
    """The first start, the last end, and the least r - l: bounds such as `l < r` show in the two ranges."""
    lefts, rights = allowed
    shortest = max(rights[0] - lefts[0], 0)
    return lefts[0], min(rights[-1], lefts[-1] + shortest), shortest


def most_intervals(allowed: Sequence[Sequence[int]], wanted: int) -> int:
    low, high, shortest = _room(allowed)
    return min((high - low + 1) // (shortest + 1), wanted)


def _spare(rows: ListDraft) -> int:
    from judgepack.shapes.rng import require

    low, high, shortest = _room(rows.allowed)
    spare = high - low + 1 - len(rows.columns[0]) * (shortest + 1)
    require(spare >= 0, "there is no room for the intervals")
    return spare


def _by_start(rows: ListDraft) -> list[int]:
    return sorted(range(len(rows.columns[0])), key=rows.columns[0].__getitem__)


def push_apart(rows: ListDraft) -> None:
    """Keep the order of the starts, and lengthen no interval. Cut each short of the next, as far as it can be."""
    (lefts, rights), order = rows.columns, _by_start(rows)
    _spare(rows)
    low, high, shortest = _room(rows.allowed)
    lengths = [max(right - left, shortest) for left, right in zip(lefts, rights, strict=True)]
    for row in order:
        lefts[row] = max(lefts[row], low)
        low = lefts[row] + shortest + 1
    for row in reversed(order):
        lefts[row] = min(lefts[row], high - shortest)
        rights[row] = min(lefts[row] + lengths[row], high)
        high = lefts[row] - 1


def _scattered(rng: Rng, n: int, spare: int) -> tuple[list[int], list[int]]:
    parts = rng.split(spare, 2 * n + 1).tolist()
    return parts[:n], parts[n:-1]


def _one_long(rng: Rng, n: int, spare: int) -> tuple[list[int], list[int]]:
    long = rng.choice((0, n // 2, n - 1))
    return [spare * (index == long) for index in range(n)], [0] * n


def _even(rng: Rng, n: int, spare: int) -> tuple[list[int], list[int]]:
    return [spare // (2 * n)] * n, [spare // (2 * n)] * n


def _build(sharing: Sharing, rows: ListDraft, direction: int = 0) -> None:
    """With no direction the rows keep the order of their starts, which another constraint may ask for."""
    (lefts, rights), (start, _, shortest) = rows.columns, _room(rows.allowed)
    if not lefts:
        return
    order = range(len(lefts))[::direction] if direction else _by_start(rows)
    for row, longer, gap in zip(order, *sharing(rows.rng, len(lefts), min(_spare(rows), _MOST_SPARE)), strict=True):
        lefts[row], rights[row] = start + gap, start + gap + shortest + longer
        start = rights[row] + 1


def drop_or_push_apart(rows: EditedList) -> None:
    if (most := most_intervals(rows.allowed, len(rows.columns[0]))) in rows.lengths:
        rows.keep(range(most))
    push_apart(rows)


DISJOINT = ListProperty(
    name="disjoint",
    operands=(Operand.INTEGER, Operand.INTEGER),
    check=not_disjoint,
    cpp=_CPP,
    construct=push_apart,
    shapes={
        "scattered": partial(_build, _scattered),
        "tiling": partial(_build, lambda rng, n, spare: (rng.split(spare, n).tolist(), [0] * n)),
        "shortest": partial(_build, lambda rng, n, spare: ([0] * n, rng.split(spare, n + 1).tolist()[:n])),
        "left-to-right": partial(_build, _scattered, direction=1),
        "right-to-left": partial(_build, _scattered, direction=-1),
        "one-long": partial(_build, _one_long),
        "packed": partial(_build, lambda rng, n, spare: ([0] * n, [spare] + [0] * (n - 1))),
        "even": partial(_build, _even),
    },
    repair=drop_or_push_apart,
    wording=Phrase("{intervals} are pairwise disjoint", "{intervals} 两两不相交"),
    most_rows=most_intervals,
    spare_room=lambda n, lows, highs: highs[0] - lows[0] - (n - 1) * (lows[1] - lows[0] + 1),
    drawn_as="intervals",
)

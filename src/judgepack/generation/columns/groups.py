"""Many lists stored end to end, so that one numpy call works on all of them."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from judgepack.generation.columns.exact import ROOMY, Column, compact, full, is_array, least, magnitude, most, wide
from judgepack.shapes.rng import Ints, Rng


class Groups:
    """Consecutive runs of rows: group `g` has `counts[g]` of them."""

    def __init__(self, counts: Ints) -> None:
        self.counts = counts
        self.ends = counts.cumsum()
        self.starts = self.ends - counts
        self.size: int = self.ends.item(-1) if len(counts) else 0

    @staticmethod
    def single(size: int) -> Groups:
        return Groups(np.array([size], np.int64))

    @staticmethod
    def owning(owner: Ints, count: int) -> Groups:
        """From each row's group, in rising order."""
        return Groups(np.bincount(owner, minlength=count))

    @cached_property
    def owner(self) -> Ints:
        return np.arange(len(self.counts)).repeat(self.counts)

    @cached_property
    def position(self) -> Ints:
        positions: Ints = np.arange(self.size) - self.spread(self.starts)
        return positions

    def spans(self) -> list[tuple[int, int]]:
        """Where each group that has rows starts and ends."""
        return [span for span in zip(self.starts.tolist(), self.ends.tolist(), strict=True) if span[0] < span[1]]

    def spread(self, column: Column) -> Column:
        """From a value for each group to one for each row."""
        if not is_array(column):
            return column
        return column.item(0) if len(column) == 1 else column.repeat(self.counts)

    def reduce(self, function: np.ufunc, column: Column) -> Any:
        """One value for each group; 0 for an empty one."""
        column, filled = full(column, self.size), self.counts > 0
        result = np.zeros(len(self.counts), column.dtype)
        result[filled] = function.reduceat(column, self.starts[filled])
        return result

    def _addable(self, column: Column) -> Any:
        column = full(column, self.size)
        if column.dtype == bool:
            return column.astype(np.int64)
        return wide(column) if magnitude(column) * self.size >= ROOMY else column

    def sums(self, column: Column) -> Any:
        return self.reduce(np.add, self._addable(column))

    def before(self, column: Column) -> Any:
        """The sum of the earlier rows in each row's group."""
        column = self._addable(column)
        running = column.cumsum() - column
        return compact(running - running[self.spread(self.starts)]) if self.size else running

    def _separated(self, column: Any) -> tuple[Any, Any]:
        """The values moved so that each group lies above the one before, and by how much."""
        width = most(column) - least(column) + 1
        fits = magnitude(column) + width * len(self.counts) < ROOMY
        shift = (self.owner if fits else wide(self.owner)) * width
        return column + shift, shift

    def running_max(self, column: Any) -> Any:
        moved, shift = self._separated(column)
        return compact(np.maximum.accumulate(moved) - shift)

    def running_min_from_end(self, column: Any) -> Any:
        moved, shift = self._separated(column)
        return compact(np.minimum.accumulate(moved[::-1])[::-1] - shift)

    def sorted(self, column: Any) -> Any:
        return np.sort(column) if len(self.counts) == 1 else column[self.order(column)]

    def order(self, *keys: Any) -> Ints:
        """The stable order by group, then by each key."""
        return np.argsort(combined(self.owner, *keys), kind="stable")

    def shuffle(self, rng: Rng) -> Ints:
        """A permutation that keeps each row in its group."""
        order = rng.permutation(self.size)
        if len(self.counts) == 1:
            return order
        return np.argsort(self.owner * self.size + order)  # No two keys are equal, so any algorithm agrees.


def combined(*keys: Any) -> Ints:
    """One small non-negative integer for each row, ordered as the tuples of keys are."""
    result: Any = 0
    for key in keys:
        width = ROOMY if key.dtype == object else most(key) - least(key) + 1
        if width * (most(result) + 1) >= ROOMY:
            key, result = _ranks(key), _ranks(result) if is_array(result) else 0
            width = most(key) + 1
        result = result * width + (key - least(key))
    return np.asarray(result, np.int64)


def _ranks(key: Any) -> Ints:
    if key.dtype != object:
        return np.unique(key, return_inverse=True)[1]
    items = key.tolist()
    rank = {item: index for index, item in enumerate(sorted(set(items)))}
    return np.array([rank[item] for item in items], np.int64)


def labelled(key: Any) -> Ints:
    """Integers that are equal where the keys are. For Python objects, that is far quicker than ordering them."""
    if key.dtype != object:
        return np.asarray(key)
    first_rows: dict[Any, int] = {}
    return np.fromiter(map(first_rows.setdefault, key.tolist(), range(len(key))), np.int64, len(key))


def repeats(key: Ints, preference: Ints | None = None) -> Ints:
    """The rows whose key another row has too, sparing for each key the earliest, or the least in `preference`."""
    ordered = np.sort(key)
    again = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(again):
        return np.empty(0, np.int64)
    rows = np.flatnonzero(again[np.minimum(np.searchsorted(again, key), len(again) - 1)] == key)
    rows = rows[np.argsort(key[rows] if preference is None else combined(key[rows], preference[rows]), kind="stable")]
    return np.sort(rows[1:][key[rows[1:]] == key[rows[:-1]]])


def ranks_among_equals(key: Ints) -> Ints:
    """For each row, how many earlier rows have its key."""
    order = np.argsort(key, kind="stable")
    ordered, ranks = key[order], np.empty(len(key), np.int64)
    ranks[order] = np.arange(len(key)) - np.searchsorted(ordered, ordered)
    return ranks


def some_of(rng: Rng, owner: Ints, wanted: Ints) -> Ints:
    """Random rows, as many from each group as it wants or has. `owner` rises."""
    if len(wanted) == 1:
        return rng.increasing(0, len(owner) - 1, min(wanted.item(0), len(owner)))
    groups = Groups.owning(owner, len(wanted))
    return np.sort(groups.shuffle(rng)[groups.position < wanted[owner]])


def deal(rng: Rng, takers: Ints, pool: Ints, count: int) -> tuple[Ints, Ints]:
    """Pair rows with items of the same group at random, as far as both last. Both give each one's group, rising."""
    wanted = np.minimum(np.bincount(takers, minlength=count), np.bincount(pool, minlength=count))
    return some_of(rng, takers, wanted), some_of(rng, pool, wanted)[Groups(wanted).shuffle(rng)]

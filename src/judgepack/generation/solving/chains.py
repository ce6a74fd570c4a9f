"""Meets rules between neighbours by choosing a column's values one row after another.

Correcting all failing rows at once is far quicker, but cannot meet a rule such as `a[i] != a[i + 1]` on two values:
each correction only moves the fault to the next row.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.links import NoChain, RowFunction, gap_links, links_of
from judgepack.language.model import In
from judgepack.language.walk import constant, walk

_TRIES = 40
"""The most values that one source offers for a row."""
_NEAR = 3
_STRIDE = (1 << 61) - 1
"""A prime, so that steps of this length reach every one of a source's values before any comes again."""
_BATCH = 200
"""After each so many rows, the work is counted and the sources are put in order."""
_COST = 4
"""What trying one value counts for, in rows of work."""


class _Vacancy(NamedTuple):
    """A row that needs another value than the one it wants, and the range that the rows before it leave."""

    row: int
    wanted: int
    low: int
    high: int
    chance: int


_Source = Callable[[_Vacancy], Iterator[int]]
"""Offers values for a row."""


def walk_chain(column: ColumnDraft, wanted: Column) -> Column | None:
    """Values, as near to the wanted ones as the rules allow. A few rows may still fail.

    None if the rules are no chain, leave many dead ends, or are met only by repeating values. A constant list meets
    many rules, but must not pass for a random one.
    """
    try:
        return _ChainWalk(column, wanted).run()
    except NoChain:
        return None


def _some(first: int, count: int, chance: int) -> Iterator[int]:
    """Different numbers from a run of consecutive ones, starting anywhere."""
    for turn in range(min(count, _TRIES)):
        yield first + (chance + turn * _STRIDE) % count


def _some_of(items: Sequence[int], chance: int) -> Iterator[int]:
    """In a random order. A fixed stride would favour the items that follow useless ones."""
    left = list(items)
    while left:
        chance, index = divmod(chance, len(left))
        yield left.pop(index)


class _ChainWalk:
    def __init__(self, column: ColumnDraft, wanted: Column) -> None:
        self._column = column
        self._values: list[int] = column.actual(wanted).tolist()
        rules = [leftover for leftover in column.step.leftovers if leftover.refs]
        links = [link for rule in rules for link in links_of(column, rule, self._values)]
        links += gap_links(column, self._values)
        self._floors, self._ceilings, self._tests = (
            [each for each in links if each.unit == unit] for unit in (1, -1, 0)
        )
        self._lows, self._highs = (column.actual(end).tolist() for end in (column.low, column.high))
        self._options = None if column.step.options is None else frozenset(column.step.options)
        parts = list(walk(*(part for rule in rules for part in rule.fact.exprs)))
        named = [*map(constant, parts), *(each for part in parts if isinstance(part, In) for each in part.options)]
        self._constants = sorted({sign * each for each in (0, 1, *named) if type(each) is int for sign in (1, -1)})
        self._sources: list[_Source] = [self._near, self._anywhere, self._steps, self._plain]
        """Those that keep the most of the column's shape, and of its variety, come first."""
        self._useful: set[_Source] = set()
        self._tried = 0
        self._repeats = 0
        """Rows for which no value was found but that of one of the last two."""

    def run(self) -> Column:
        column, dead_ends = self._column, 0
        most_repeats = 0.01 if column.step.must_differ else 0.75
        for start in range(0, column.size, _BATCH):
            chances = column.rng.words(min(_BATCH, column.size - start))
            dead_ends += sum(not self._choose(row, chance) for row, chance in enumerate(chances, start))
            column.draft.table.work.spend(_COST * self._tried)
            self._tried = 0
            if 4 * dead_ends > start + _BATCH or self._repeats > most_repeats * (start + len(chances)):
                raise NoChain
            self._sources.sort(key=lambda source: source not in self._useful)
        return exact.clip(column.index(exact.compact(np.array(self._values, object)), False), column.low, column.high)

    def _choose(self, row: int, chance: int) -> bool:
        """Give a row a value that suits the rows before it, and say whether there is one."""
        low, high, wanted = self._lows[row], self._highs[row], self._values[row]
        try:
            for link in self._floors:
                if link.applies[row]:
                    low = max(low, link.function(row))
            for link in self._ceilings:
                if link.applies[row]:
                    high = min(high, link.function(row))
        except ArithmeticError:
            return False
        if low > high:
            return False
        tests = [link.function for link in self._tests if link.applies[row]]
        nearest = min(max(wanted, low), high)
        if self._passes(row, nearest, tests):
            return True
        vacancy = _Vacancy(row, nearest, low, high, chance)
        for source in self._sources:
            for value in source(vacancy):
                if low <= value <= high and self._passes(row, value, tests):
                    self._useful.add(source)
                    if source in (self._steps, self._plain) and value in self._values[max(row - 2, 0) : row]:
                        self._repeats += 1
                    return True
        self._values[row] = wanted
        return False

    def _passes(self, row: int, value: int, tests: list[RowFunction]) -> bool:
        self._values[row] = value
        self._tried += 1
        if self._options is not None and value not in self._options:
            return False
        try:
            for test in tests:
                if not test(row):
                    return False
        except ArithmeticError:
            return False
        return True

    def _near(self, vacancy: _Vacancy) -> Iterator[int]:
        sign = 1 if vacancy.chance % 2 else -1
        for distance in range(1, _NEAR + 1):
            yield vacancy.wanted + sign * distance
            yield vacancy.wanted - sign * distance

    def _anywhere(self, vacancy: _Vacancy) -> Iterator[int]:
        if options := self._column.step.options:
            return map(options.__getitem__, _some(0, len(options), vacancy.chance))
        return _some(vacancy.low, vacancy.high - vacancy.low + 1, vacancy.chance)

    def _steps(self, vacancy: _Vacancy) -> Iterator[int]:
        """The value before, moved by a number that the rules name."""
        before = self._values[vacancy.row - 1]
        return (before + step for step in _some_of(self._constants, vacancy.chance))

    def _plain(self, vacancy: _Vacancy) -> Iterator[int]:
        """First the value two rows back, which meets any rule that reads the same both ways."""
        yield from (self._values[max(vacancy.row - 2, 0)], vacancy.low, vacancy.high)
        yield from _some_of(self._constants, vacancy.chance)

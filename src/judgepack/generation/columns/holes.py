"""Numbers the values of a range with some of them left out, so that whatever is drawn avoids those."""

from __future__ import annotations

from typing import Any

import numpy as np

from judgepack.generation.columns.exact import Column, clip, is_array, take
from judgepack.shapes.rng import Ints, sorted_set


class Holes:
    """Each group has its own. The number of a value is the value less the holes below it."""

    def __init__(self, values: Any, groups: Ints, low: int, high: int, homes: Column) -> None:
        """`groups` has the group of each value, and `homes` that of each row that avoids them."""
        self._low, self._high = low, high
        # The groups lie side by side on one line, each with a spare place at both ends.
        width = high - low + 3
        inside = (values >= low) & (values <= high)
        self._places = sorted_set(groups[inside] * width + values[inside].astype(np.int64) - low)
        self._numbers = self._places - np.arange(len(self._places))
        self._shifts = homes * width - low
        self._earlier = _count(self._places, homes * width, "left")

    def number(self, value: Column, up: bool, rows: Ints | None) -> Column:
        """Of the nearest value, above or below, that is no hole."""
        shifts, earlier = (each if rows is None else take(each, rows) for each in (self._shifts, self._earlier))
        value = clip(value, self._low - 1, self._high + 1)
        return value - _count(self._places, value + shifts, "left" if up else "right") + earlier

    def value(self, numbers: Ints) -> Column:
        return numbers + _count(self._numbers, numbers + self._shifts - self._earlier, "right") - self._earlier


def _count(rising: Ints, limits: Column, side: Any) -> Column:
    """How many are below each limit or, from the right side, at most that."""
    found = np.searchsorted(rising, limits, side)
    return found if is_array(found) else int(found)

"""Arithmetic on columns that never overflows.

A column is a numpy array, or one Python value that stands for every row. Integers are int64 while they stay well
inside it, and Python objects beyond.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

Column = Any
ROOMY = 1 << 62
"""Two magnitudes below this can be added in int64."""


def is_array(column: Column) -> bool:
    return type(column) is np.ndarray


def least(column: Column) -> Any:
    if not is_array(column):
        return column
    return column.min(keepdims=True).item() if len(column) else 0


def most(column: Column) -> Any:
    if not is_array(column):
        return column
    return column.max(keepdims=True).item() if len(column) else 0


def anywhere(mask: Column) -> bool:
    return bool(np.count_nonzero(mask) if is_array(mask) else mask)


def magnitude(column: Column) -> Any:
    if not is_array(column):
        return abs(column) if isinstance(column, int) else ROOMY
    return ROOMY if column.dtype == object else max(most(column), -least(column))


def wide(column: Column) -> Column:
    return column.astype(object) if is_array(column) else column


def compact(column: Column) -> Column:
    """Integers as int64 where they fit."""
    if is_array(column) and column.dtype == object and max(most(column), -least(column)) < ROOMY:
        return column.astype(np.int64)
    return column


def take(column: Column, rows: Any) -> Column:
    if not is_array(column):
        return column
    return column[rows] if is_array(rows) else column.item(rows)


def full(column: Column, size: int) -> Any:
    """The column as an array."""
    if is_array(column):
        return column
    number_type = np.int64 if _fits(column) else object
    array = np.empty(size, bool if isinstance(column, bool) else number_type)
    array[:] = column
    return array


def _fits(column: Column) -> bool:
    return bool(column.dtype != object) if is_array(column) else isinstance(column, int) and abs(column) < ROOMY


def put(column: Column, size: int, rows: Any, values: Column) -> Any:
    """A copy with some rows replaced."""
    array = full(column, size)
    array = array.copy() if _fits(values) else wide(array)
    array[rows] = values
    return array


def alike(one: Column, other: Column) -> tuple[Column, Column]:
    """Both in a form that numpy can combine."""
    return (one, other) if _fits(one) and _fits(other) else (wide(one), wide(other))


def add(one: Column, other: Column) -> Column:
    if (is_array(one) or is_array(other)) and magnitude(one) + magnitude(other) >= ROOMY:
        return wide(one) + wide(other)
    return one + other


def subtract(one: Column, other: Column) -> Column:
    return add(one, -other)


def multiply(one: Column, other: Column) -> Column:
    if (is_array(one) or is_array(other)) and (magnitude(one) + 1) * (magnitude(other) + 1) >= ROOMY:
        return wide(one) * wide(other)
    return one * other


def floor_divide(one: Column, other: Column) -> Column:
    one, other = alike(one, other)
    return compact(one // other)


def ceil_divide(one: Column, other: Column) -> Column:
    return -floor_divide(-one, other)


def larger(one: Column, other: Column) -> Column:
    return np.maximum(*alike(one, other)) if is_array(one) or is_array(other) else max(one, other)


def smaller(one: Column, other: Column) -> Column:
    return np.minimum(*alike(one, other)) if is_array(one) or is_array(other) else min(one, other)


def clip(column: Column, low: Column, high: Column) -> Column:
    return compact(smaller(larger(column, low), high))


def choose(mask: Column, one: Column, other: Column) -> Column:
    if not is_array(mask):
        return one if mask else other
    return np.where(mask, full(one, len(mask)), full(other, len(mask)))


def bisected(passes: Callable[[Column], Any], good: Column, bad: Column) -> Column:
    """For each row, the last value that passes on the way from `good` to `bad`."""
    while anywhere(abs(bad - good) > 1):
        middle = add(good, bad) // 2
        fine = passes(middle)
        good, bad = choose(fine, middle, good), choose(fine, bad, middle)
    return good

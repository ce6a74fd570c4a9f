"""The rows of a `one of`: which variant each has, and which of them have a given name."""

from __future__ import annotations

from typing import Any

import numpy as np

from judgepack.generation.analysis.preferences import variants_by_values
from judgepack.generation.analysis.steps import Role
from judgepack.generation.analysis.tags import is_plain_tag
from judgepack.generation.columns.exact import Column, add, anywhere, choose, clip, is_array, least, most, put, take
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.column import ColumnDraft, uniform
from judgepack.generation.style import SHAPES, shape_of
from judgepack.shapes.rng import Ints


class OwnRows:
    """The rows that have a column's name, with their bounds. A shape that took in the others would be full of gaps."""

    def __init__(self, column: ColumnDraft, low: Column, high: Column) -> None:
        self.groups, self.low, self.high = column.groups, low, high
        self._size, self._filling = column.size, low
        self._rows: Ints | None = None
        has_name = column.frame.value(column.step.presence) if column.step.presence else True
        if is_array(has_name) and anywhere(has_name):
            self._rows = np.flatnonzero(has_name)
            self.groups = Groups(column.groups.sums(has_name))
            self.low, self.high = take(low, self._rows), take(high, self._rows)

    def among_all(self, values: Column) -> Column:
        return values if self._rows is None else put(self._filling, self._size, self._rows, values)


def follows_the_queries(column: ColumnDraft) -> bool:
    """Whether it is drawn as a tag. In the shape of the other values, a plain one would often leave one kind of row."""
    step, style = column.step, column.draft.style
    if step.role is Role.TAG:
        return True
    if not is_plain_tag(column.draft.analysis, step):
        return False
    if own_shape := dict(style.named).get(step.variable.name):
        return own_shape in SHAPES["queries"]
    return style.asks or style.queries != "random"


def tags(column: ColumnDraft, low: Column, high: Column) -> Column:
    first = 0 if column.step.role is Role.TAG else least(low)
    return clip(add(_kinds(column, first, most(high) - first + 1), first), low, high)


def _kinds(column: ColumnDraft, first: int, kinds: int) -> Column:
    """Counted from 0, which stands for the value `first`."""
    rng, groups = column.rng, column.groups
    shape = shape_of(column.draft.style, column.step, "queries")[1]
    code = column.draft.style.level_of(column.step)
    asked = column.index(code, up=False) - first if isinstance(code, int) else None
    mixed = rng.integers(0, kinds - 1, column.size)
    if shape in ("one-kind", "mostly-one-kind"):
        # The last kind is usually the question, and a test without questions has no answer.
        kind = rng.integer(0, kinds - 1) if shape == "mostly-one-kind" or rng.chance(0.25) else kinds - 1
        kind = kind if asked is None else asked
        return np.where(rng.chances(0.05 * (shape != "one-kind"), column.size), mixed, kind)
    if shape == "alternating":
        return groups.position % kinds
    if shape == "toggling":
        return _toggling(column, kinds, asked)
    if shape == "random":
        return mixed
    if shape == "in-mirrored-blocks":
        from_middle: Ints = np.abs(2 * groups.position + 1 - groups.spread(groups.counts))
        return from_middle * kinds // groups.spread(groups.counts)
    return groups.sorted(mixed) if shape == "in-blocks" else -groups.sorted(-mixed)


def _toggling(column: ColumnDraft, kinds: int, asked: int | None) -> Column:
    """The variant with the most values fills the first half. Then it takes turns with another."""
    encoded, groups = column.draft.analysis.encoded, column.groups
    adding = 0
    if column.step.role is Role.TAG:
        variants = variants_by_values(encoded.spec, encoded.spec.variables[column.step.variable.name])
        adding = column.index(encoded.code(next(iter(variants))), up=False)
    other = (adding + column.rng.integer(1, max(kinds - 1, 1))) % kinds
    other = other if asked is None else asked
    return np.where(_in_second_half(groups) & (groups.position % 2 == 1), other, adding)


def random_while_toggling(column: ColumnDraft, values: Column, low: Column, high: Column) -> Column:
    """The shape is for the pile. What is put on it and taken off again should not go on with its pattern."""
    step = column.step
    if not (step.presence and step.role in (Role.ARRAY, Role.LETTER)) or column.draft.style.queries != "toggling":
        return values
    return choose(_in_second_half(column.groups), uniform(column.rng, low, high, column.size), values)


def _in_second_half(groups: Groups) -> Any:
    return 2 * groups.position >= groups.spread(groups.counts)

"""Narrows each row's range to its low end, its middle or its high end, or to a small copy of itself."""

from __future__ import annotations

from math import isqrt

from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, add, choose, clip, larger, smaller, subtract
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.style import RangePart
from judgepack.shapes.rng import Rng

LEVELS: tuple[RangePart, ...] = ("low", "middling", "high")
_WIDTHS = (0, 0, 1, 2, 8)
"""How far values may be from their end."""
_NARROW = 1000
"""The middle of a wider range is more often taken to be its square root than its half."""


def at_level(column: ColumnDraft, level: RangePart, low: Column, high: Column) -> tuple[Column, Column]:
    rng = column.rng
    if isinstance(level, int):
        value = clip(column.index(level, up=False), low, high)
        return value, value
    if level == "half":
        value = larger(exact.floor_divide(high, 2), low)
        return value, value
    if level != "any":
        return _window(rng, level, low, high)
    case_axis = column.draft.analysis.encoded.spec.case_axis
    home = case_axis if case_axis in column.step.variable.axes else None
    picked = rng.integers(0, 2 * len(LEVELS) - 1, column.draft.table.groups[home].size)[column.frame.at(home)]
    windows = [_window(rng, each, low, high) for each in LEVELS * 2]
    for index, (least, most) in enumerate(windows):
        low, high = choose(picked == index, least, low), choose(picked == index, most, high)
    return (low, high) if home else windows[picked]


def _window(rng: Rng, level: RangePart, low: Column, high: Column) -> tuple[Column, Column]:
    span = subtract(high, low)
    third = exact.floor_divide(span, 3)
    width = smaller(third, rng.choice(_WIDTHS))
    if level == "low":
        return low, add(low, width)
    if level == "high":
        return subtract(high, width), high
    root = isqrt(exact.most(span))
    if exact.least(low) < 0 < exact.most(high):
        reach = rng.choice((1, 3, root))
        return clip(-reach, low, high), clip(reach, low, high)
    if exact.most(span) > _NARROW and rng.chance(0.6):
        return around_root(low, high)
    return add(low, third), subtract(high, third)


def around_root(low: Column, high: Column) -> tuple[Column, Column]:
    """Values with half as many digits as the range has, which are far from both ends and still cheap as sizes."""
    root = isqrt(exact.most(subtract(high, low)))
    return smaller(add(low, root), high), larger(smaller(add(low, 2 * root), high), low)


def spread_in_proportion(column: ColumnDraft, spread: int) -> int:
    """The narrowest range that the spread cuts gets just that. A wider one gets up to half its square."""

    def bits(step: Step) -> int:
        return step.span.bit_length()

    steps = (step for step in column.draft.analysis.steps.values() if step.role in (Role.NUMBER, Role.ARRAY))
    narrowest = min((bits(step) for step in steps if bits(step) > spread.bit_length()), default=1)
    extra = min(max(bits(column.step) - narrowest, 0), narrowest)
    return spread * (1 + max(spread // 2 - 1, 1) * extra // narrowest)

"""How many cases, or rows, may share a total and still have the sizes that a style asks for."""

from __future__ import annotations

from math import isqrt

from judgepack.generation.analysis.preferences import inner_sizes
from judgepack.generation.solving.column import ColumnDraft
from judgepack.language.intervals import interval_of
from judgepack.language.model import Interval
from judgepack.language.structure import plain_name


def most_parts(column: ColumnDraft) -> int | None:
    """For the count of parts that share a total: as many as the style's split has room for.

    With `one-huge`, they use half of it at their least, and leave one a half.
    """
    analysis = column.draft.analysis
    for part in inner_sizes(analysis):
        is_counted = part.axis and plain_name(analysis.encoded.lengths[part.axis]) is column.step.variable
        for total in part.sums if is_counted else ():
            if (room := total.room) is not None:
                least = max(part.low or 0, 1)
                is_staircase = column.draft.style.split == "staircase"
                return max(_most_stairs(least, room) if is_staircase else room // (2 * least), 1)
    return None


def _most_stairs(least: int, room: int) -> int:
    """How many of `least`, `least + 1` and so on add up to at most `room`."""
    return (isqrt((2 * least - 1) ** 2 + 8 * room) - 2 * least + 1) // 2


def cases_within_totals(column: ColumnDraft, wanted: int, cap: int) -> int:
    """At most `wanted`, so that each case has room for sizes up to `cap`. With more, all would be of the least size."""
    steps, levels = column.draft.analysis.steps.values(), dict(column.draft.style.size_levels)
    one_case = {step.variable.name: Interval(step.low, step.high) for step in steps}
    one_case[column.step.variable.name] = Interval(1, 1)
    sizes = inner_sizes(column.draft.analysis)
    for step in sizes:
        level = levels.get(step.variable.name)
        size = min(level if isinstance(level, int) else cap, step.high or 0)
        one_case[step.variable.name] = Interval(step.low, max(size, step.low or 0))
    for total in (total for step in sizes for total in step.sums if not total.fact.domain.binders):
        if total.room is not None and (used := interval_of(total.aggregate, one_case).high):
            wanted = min(wanted, max(total.room // used, 1))
    return wanted

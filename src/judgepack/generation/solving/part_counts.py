"""How many cases, or rows, may share a total and still have the sizes that a style asks for."""

from __future__ import annotations

from judgepack.generation.analysis.preferences import inner_sizes
from judgepack.generation.solving.column import ColumnDraft
from judgepack.language.intervals import interval_of
from judgepack.language.model import Interval
from judgepack.language.structure import plain_name
from judgepack.language.walk import constant


def most_parts(column: ColumnDraft) -> int | None:
    """For the count of parts that share a total: as many as use half of it at their least, and leave one a half."""
    analysis = column.draft.analysis
    for part in inner_sizes(analysis):
        is_counted = part.axis and plain_name(analysis.encoded.lengths[part.axis]) is column.step.variable
        for total in part.sums if is_counted else ():
            if total.factor < 0 and isinstance(most := constant(total.rest), int):
                return max(most // (-2 * total.factor * max(part.low or 0, 1)), 1)
    return None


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
        room, used = constant(total.rest), interval_of(total.aggregate, one_case).high
        if total.factor < 0 and isinstance(room, int) and used:
            wanted = min(wanted, max(room // (-total.factor * used), 1))
    return wanted

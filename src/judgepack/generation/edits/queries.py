"""A list of queries, replaced by copies of one of them that differ in a single number."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.generation.edits.draft import InputDraft, Slot
from judgepack.generation.edits.slots import free_names
from judgepack.language.model import Kind, Spec, Values
from judgepack.language.structure import plain_name
from judgepack.language.walk import current


def query_slots(spec: Spec, values: Values, answers: int) -> list[Slot]:
    """The integers of each list that has one row for each answer, and a count that governs nothing else."""
    draft, found = InputDraft(spec, values), []
    for name in free_names(draft.spec):
        axis = name.axis
        if name.kind is not Kind.INT or not axis or axis is spec.case_axis or axis.parent is not spec.case_axis:
            continue
        count = plain_name(axis.length)
        if count and axis.length == current(count) and (size := draft.structure.sizes.get(count)):
            lengths = [length for _, length in draft.lists(axis)]
            if size.lists == [axis] and not size.labels and lengths == [answers]:
                found += draft.slots(name)
    return found


def _count_of(slot: Slot) -> Slot:
    count = plain_name(slot.variable.axes[-1].length)
    assert count
    return Slot(count, slot.position[: len(count.axes)])


def most_queries(spec: Spec, values: Values, slot: Slot) -> int:
    return InputDraft(spec, values).limits(_count_of(slot))[1]


def asking(spec: Spec, values: Values, slot: Slot, points: Sequence[int]) -> Values:
    """Nothing is repaired, so the result may be illegal."""
    draft, (*where, row) = InputDraft(spec, values), slot.position
    draft.select(slot.variable.axes[-1], tuple(where), [row] * len(points))
    draft.put(slot.variable, tuple(where), list(points))
    draft.put(*_count_of(slot), len(points))
    return draft.finished()

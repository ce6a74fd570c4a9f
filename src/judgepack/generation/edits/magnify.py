"""A small input's pattern at a larger size: each stretch of a list becomes longer, and keeps its slope."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.generation.edits.draft import InputDraft, Slot
from judgepack.generation.edits.slots import free_names
from judgepack.language.model import Kind, Values


def smooth(draft: InputDraft, small: Values) -> None:
    """The draft is `small` grown by repeating each element. Here its lists of integers rise and fall evenly instead,
    so that what was sorted, distinct or a zigzag still is. Nothing is repaired, so the result may be illegal."""
    before = InputDraft(draft.spec, small)
    ends = {name for size in draft.structure.sizes.values() if size.graphs for name in size.labels}
    for name in free_names(draft.spec):
        if name.kind is not Kind.INT or not name.axis or name.tag or name in ends or name in draft.structure.options:
            continue
        for where, length in list(draft.lists(name.axis)):
            old = before.get(name, where)
            if old and 1 < len(old) < length:
                low, high = draft.limits(Slot(name, (*where, length - 1)))
                draft.put(name, where, _interpolated(old, length, low, high))


def _interpolated(old: Sequence[int], length: int, low: int, high: int) -> list[int]:
    """The values spread out as the positions do, where the bounds leave room."""
    steps, old_steps, least = length - 1, len(old) - 1, max(min(old), low)
    spread = max(old) - min(old)
    new_spread = min(spread * steps // old_steps, high - least)
    values = []
    for position in range(length):
        index, part = divmod(position * old_steps, steps)
        rise = (old[index] - min(old[index], least)) * steps + (old[min(index + 1, old_steps)] - old[index]) * part
        values.append(least + rise * new_spread // (steps * spread or 1))
    return values

"""An input with only some of the elements of one list, or some of the letters of one word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from judgepack.generation.edits.draft import InputDraft, Overgrown, Slot
from judgepack.generation.edits.grow import lengths
from judgepack.generation.edits.repair import repaired
from judgepack.generation.edits.resize import keep_only
from judgepack.language.model import Spec, Values
from judgepack.shapes.rng import Rng


class Length(NamedTuple):
    slot: Slot
    """A size, or a word."""
    least: int
    now: int


def outer_lengths(spec: Spec, values: Values) -> list[Length]:
    """Those that a case has once."""
    draft = InputDraft(spec, values)
    names = (name for name in lengths(draft) if name.axis in (None, spec.case_axis))
    return [Length(slot, draft.limits(slot)[0], draft.amount(slot)) for name in names for slot in draft.slots(name)]


def thinned(spec: Spec, values: Values, length: Slot, kept: Sequence[int], rng: Rng) -> Values | None:
    """With only the positions `kept`, which count from 0. None if that cannot be repaired."""
    draft = InputDraft(spec, values)
    try:
        keep_only(length, kept, relabel=True, draft=draft)
        return repaired(draft, rng)
    except Overgrown:
        return None

"""A needle is one element of a list, or one letter of a word, that is set apart from all the others."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from judgepack.generation.edits.draft import InputDraft, Overgrown, Slot, Timer
from judgepack.generation.edits.repair import repaired
from judgepack.generation.edits.slots import free_names
from judgepack.language.model import Kind, Spec
from judgepack.search.sources import Declaration, Draw
from judgepack.shapes.rng import Rng

PLACES = {"first": 0.0, "middle": 0.5, "last": 1.0}
CHANGES = ("lowest", "highest", "one more", "one less", "its neighbour")


def needle_names(spec: Spec) -> list[str]:
    """The lists and words that can hold one."""
    return [name.name for name in free_names(spec) if name.kind is Kind.WORD or name.axis not in (None, spec.case_axis)]


class Needle(NamedTuple):
    name: str
    place: str
    change: str
    within: float = 0
    """In a list of texts the place picks the row, and this its letter."""

    def put_in(self, haystack: Draw, source: Declaration, subtask: str | None, is_late: Timer, rng: Rng) -> Draw | None:
        """Where it breaks a rule, as in a permutation, the others make way. None unless that is new and legal."""
        draft = InputDraft(source.specs[subtask], source.one_case(haystack, rng), is_late=is_late)
        if not (slots := draft.slots(draft.spec.variables[self.name])):
            return None
        place = PLACES[self.place]
        at, within = int(place * (len(slots) - 1)), self.within if slots[1:] else place
        with suppress(Overgrown):
            draft.choose(slots[at], _changed(draft, slots[at], slots[at - 1], within, self.change))
            for repairs in (False, True):
                values = repaired(draft, rng) if repairs else draft.finished()
                draw = source.of_values(values, "one element changed", haystack.seed)
                if source.is_legal(draw.data, subtask):
                    return draw if draw.data != haystack.data else None
        return None


def _changed(draft: InputDraft, slot: Slot, neighbour: Slot, place: float, change: str) -> object:
    old = draft.get(*slot)
    if isinstance(old, str):
        alphabet, at = draft.structure.alphabets[slot.variable], int(place * (len(old) - 1))
        now = alphabet.find(old[at : at + 1])
        letter = alphabet[{"lowest": 0, "highest": -1, "one less": now - 1}.get(change, now + 1) % len(alphabet)]
        return old[:at] + letter + old[at + 1 :]
    if change == "its neighbour":
        return draft.get(*neighbour)
    (low, high), now = draft.limits(slot), draft.amount(slot)
    return draft.clamped(slot, {"lowest": low, "highest": high, "one more": now + 1, "one less": now - 1}[change])

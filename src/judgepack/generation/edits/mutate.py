"""Random changes to an input."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from judgepack.generation.edits.draft import InputDraft, Overgrown, Slot
from judgepack.generation.edits.repair import repaired
from judgepack.generation.edits.resize import counts, resize
from judgepack.generation.edits.slots import free_names
from judgepack.generation.edits.text import with_other_character
from judgepack.language.model import Kind, Spec, Values, Variable
from judgepack.language.walk import same_numbering
from judgepack.shapes.rng import Rng

Entry = int | Decimal | str
_ATTEMPTS = 8
"""Repair often just undoes an edit, and then another is tried."""
_MOST_ADDED = 8
"""Elements that one mutation adds to a list."""


def mutate(spec: Spec, values: Values, rng: Rng, dictionary: Sequence[Entry] = ()) -> Values:
    """One small random change, repaired. It differs from `values` unless none could be found.

    `dictionary` has numbers and words worth trying, such as those in a solution, with their neighbours and multiples.
    Lists grow by a few elements at a time; `grow` makes large inputs.
    """
    result = values
    for _ in range(_ATTEMPTS):
        draft = InputDraft(spec, values, room=8 * _MOST_ADDED)
        with suppress(Overgrown):
            _Mutation(draft, rng, dictionary).apply()
            if draft.changed and (result := repaired(draft, rng)) != values:
                break
    return result


def _by_name(slots: Sequence[Slot], rng: Rng) -> Slot:
    """Each name is as likely as another, however many values it has."""
    name = rng.choice(list(dict.fromkeys(slot.variable for slot in slots)))
    return rng.choice([slot for slot in slots if slot.variable is name])


def _stretch(length: int, rng: Rng) -> tuple[int, int]:
    """Part of a list that is not empty; short ones are likelier."""
    size = rng.integer(1, rng.integer(1, length)) if rng.chance(0.4) else 1
    start = rng.integer(0, length - size)
    return start, start + size


class _Mutation:
    def __init__(self, draft: InputDraft, rng: Rng, dictionary: Sequence[Entry]) -> None:
        self.draft, self._rng, self._dictionary = draft, rng, dictionary

    def apply(self) -> None:
        # These weights are a guess, and have not been measured.
        moves: dict[Callable[[], None], int] = {
            self._change_value: 10,
            self._copy_value: 3,
            self._copy_array: 1,
            self._change_all_equal: 1,
            self._fill: 1,
            self._swap: 2,
            self._reorder: 2,
            self._resize: 5,
            self._change_variant: 2 if self.draft.spec.tags else 0,
        }
        self._rng.choice(list(moves), moves.values())()

    def _any_slot(self, names: Sequence[Variable]) -> Slot | None:
        if not names:
            return None
        name = self._rng.choice(names)
        position: tuple[int, ...] = ()
        for _ in name.axes:
            if not (items := self.draft.get(name, position)):
                return None
            position = (*position, self._rng.integer(0, len(items) - 1))
        return None if self.draft.get(name, position) is None else Slot(name, position)

    def _entry(self, text: bool) -> Any:
        entries = (self._rng.choice(self._dictionary) for _ in range(_ATTEMPTS if self._dictionary else 0))
        return next((entry for entry in entries if isinstance(entry, str) == text), None)

    def _neighbours(self, slot: Slot) -> list[Slot]:
        """The values of the same name in the same innermost list, or now and then in the list around that."""
        return self.draft.slots(slot.variable, slot.position[: -2 if self._rng.chance(0.3) else -1])

    def _change_value(self) -> None:
        if not (slot := self._any_slot(free_names(self.draft.spec))):
            return
        if slot.variable.kind is Kind.CHAR and (word := self._entry(text=True)) and self._rng.chance(0.3):
            row = self.draft.slots(slot.variable, slot.position[:-1])
            for each, char in zip(row[min(row.index(slot), max(len(row) - len(word), 0)) :], word, strict=False):
                self.draft.choose(each, char if "!" <= char <= "~" else self.draft.get(*each))
        else:
            self.draft.choose(slot, self._new_value(slot))

    def _new_value(self, slot: Slot) -> Any:
        draft, rng = self.draft, self._rng
        if options := draft.structure.options.get(slot.variable):
            option = rng.choice(options)
            return option if isinstance(option, str) else draft.with_amount(slot, draft.amount_of(slot, option))
        if slot.variable.is_text:
            return self._new_text(slot)
        now, (low, high) = draft.amount(slot), draft.limits(slot)
        nudge = rng.choice((-1, 0, 0, 1))
        if (entry := self._entry(text=False)) is not None and rng.chance(0.3):
            amount = draft.amount_of(slot, entry)
            if 0 < 2 * amount <= high and rng.chance(0.25):  # A multiple of a modulus is zero under it.
                return draft.clamped(slot, amount * rng.integer(2, high // amount))
            return draft.clamped(slot, amount + nudge)
        magnitude = 1 << rng.integer(0, max(abs(low), abs(high)).bit_length())
        amounts = (
            *(now + 1, now - 1, now + rng.integer(-8, 8), now * 2, now // 2, -now, now ^ magnitude),
            *(low + abs(nudge), high - abs(nudge), nudge, magnitude + nudge, rng.integer(low, high)),
        )
        fresh = [amount for amount in amounts if low <= amount <= high and amount != now]
        return draft.with_amount(slot, rng.choice(fresh or [now]))

    def _new_text(self, slot: Slot) -> str:
        draft, rng = self.draft, self._rng
        text: str = draft.get(*slot)
        alphabet, (low, high) = draft.structure.alphabets[slot.variable], draft.limits(slot)
        start, end = _stretch(len(text), rng) if text else (0, 0)
        head, part, tail = text[:start], text[start:end], text[end:]
        word = self._entry(text=True)
        texts: list[str] = []
        if word and word.isascii() and word.isprintable() and (slot.variable.kind is Kind.LINE or " " not in word):
            texts += [word, word, head + word + part + tail, head + word + text[start + len(word) :]] * 2
        texts += [with_other_character(text, alphabet, rng) for _ in range(2)]
        texts += [head + middle + tail for middle in ("", part[::-1], part[:1] * len(part), part + part[:_MOST_ADDED])]
        texts += [head + rng.choice(alphabet) + part + tail, text + rng.choice(alphabet), text[::-1]]
        texts.append(text[: (len(text) + 1) // 2] + text[: len(text) // 2][::-1])
        return rng.choice([each for each in texts if low <= len(each) <= high and each != text] or [text])

    def _copy_value(self) -> None:
        """Make two things equal, or nearly."""
        draft, rng = self.draft, self._rng
        if not (slot := self._any_slot(free_names(draft.spec))):
            return
        alike = [name for name in draft.spec.variables.values() if name.kind is slot.variable.kind]
        other = rng.choice(self._neighbours(slot)) if slot.position and rng.chance(0.6) else self._any_slot(alike)
        if other and slot.variable.is_text:
            draft.choose(slot, draft.get(*other))
        elif other:
            amount = draft.amount_of(slot, draft.get(*other)) + rng.choice((-1, 0, 0, 0, 1))
            draft.choose(slot, draft.clamped(slot, amount))

    def _copy_array(self) -> None:
        """Make two arrays equal, as far as both go. Further changes then leave them nearly equal."""
        draft = self.draft
        arrays = [name for name in free_names(draft.spec) if name.axis not in (None, draft.spec.case_axis)]
        if not (slot := self._any_slot(arrays)):
            return
        target = slot.variable
        alike = [name for name in arrays if name.kind is target.kind and len(name.axes) == len(target.axes)]
        # Two columns of the same rows are mostly the ends of an edge or a range.
        if not (others := [name for name in alike if name.axes != target.axes]):
            return
        case = slot.position[: target.axes[0] is draft.spec.case_axis]
        for source in draft.slots(self._rng.choice(others), case):
            if draft.get(*(slot := Slot(target, source.position))) is not None:
                value = draft.get(*source)
                draft.choose(slot, value if target.is_text else draft.clamped(slot, draft.amount_of(slot, value)))

    def _change_all_equal(self) -> None:
        if slot := self._any_slot(free_names(self.draft.spec)):
            old, new = self.draft.get(*slot), self._new_value(slot)
            for each in self._neighbours(slot):
                if self.draft.get(*each) == old:
                    self.draft.choose(each, new)

    def _fill(self) -> None:
        if slot := self._any_slot(free_names(self.draft.spec)):
            row = self._neighbours(slot)
            value = self.draft.get(*slot) if self._rng.chance(0.5) else self._new_value(slot)
            ends = sorted(self._rng.integer(0, len(row)) for _ in range(2)) if self._rng.chance(0.7) else (0, None)
            for each in row[slice(*ends)]:
                self.draft.put(*each, value)

    def _swap(self) -> None:
        if slot := self._any_slot(free_names(self.draft.spec)):
            other = self._rng.choice(self._neighbours(slot))
            one, two = self.draft.get(*slot), self.draft.get(*other)
            self.draft.choose(slot, two)
            self.draft.choose(other, one)

    def _reorder(self) -> None:
        """Reverse, rotate, sort or overwrite part of a list, or swap that part's ends.

        Often the lists parallel to it change in the same way. So may all the rows of a grid, which moves its columns.
        """
        draft, rng = self.draft, self._rng
        axis = rng.choice(draft.spec.axes) if draft.spec.axes else None
        if not axis or not (lists := [found for found in draft.lists(axis) if found[1] > 1]):
            return
        where, length = rng.choice(lists)
        start, end = sorted(rng.integer(0, length - 1) for _ in range(2)) if rng.chance(0.7) else (0, length - 1)
        part, name = list(range(start, end + 1)), draft.spec.members[axis][0]
        swapped = [{start: end, end: start}.get(index, index) for index in part]
        parts = [part[::-1], part[1:] + part[:1], [*part[:-1], start], swapped]
        if name.axes[-1] is axis and not name.tag:
            parts.append(sorted(part, key=draft.get(name, where).__getitem__))
        order = [*range(start), *rng.choice(parts), *range(end + 1, length)]
        parallel = [each for each in draft.spec.axes if each.parent is axis.parent and same_numbering(each, axis)]
        moves_columns = axis.parent not in (None, draft.spec.case_axis) and rng.chance(0.5)
        for each in parallel if rng.chance(0.5) else [axis]:
            for place, size in list(draft.lists(each, where[:-1] if moves_columns else where)):
                if size == length:
                    draft.select(each, place, order)

    def _resize(self) -> None:
        draft, rng = self.draft, self._rng
        count = self._any_slot(list(draft.structure.sizes))
        if not count:
            return
        length, (low, high) = draft.get(*count), draft.limits(count)
        if length <= 0 or count not in counts(draft):
            draft.choose(count, draft.clamped(count, length + 1))
            return
        start, end = _stretch(length, rng)
        if length > low and (length >= high or rng.chance(0.5)):
            resize(draft, count, [*range(start), *range(min(end, start + length - low), length)], rng.chance(0.7))
        elif length < high:
            copies = range(start, min(end, start + _MOST_ADDED, start + high - length))
            place = rng.choice((end, length))
            resize(draft, count, [*range(place), *copies, *range(place, length)], rng.chance(0.7))

    def _change_variant(self) -> None:
        draft = self.draft
        if not (row := self._any_slot(list(draft.spec.tags))):
            return
        names = [name for name in free_names(draft.spec) if name.tag is row.variable and not name.is_array]
        missing = [name for name in names if draft.get(name, row.position) is None]
        draft.choose(row, self._rng.choice(draft.spec.tags[row.variable]))
        draft.fit()
        for slot in (Slot(name, row.position) for name in missing if draft.get(name, row.position) is not None):
            draft.put(*slot, self._new_value(slot))

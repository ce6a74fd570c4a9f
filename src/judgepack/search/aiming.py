"""Inputs built around what decides the answer: queries at the points where it changes, and one element among many."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from judgepack.generation.edits.draft import InputDraft, Slot
from judgepack.generation.edits.queries import asking, most_queries, query_slots
from judgepack.generation.edits.slots import free_names, legal_interval
from judgepack.generation.style import Style, with_random_shapes
from judgepack.language.model import Kind, Variable
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import BOUNDARY, NEEDLE, SMALL, Goal, Trial
from judgepack.search.patterns import Enlarged, InputPattern, Styled
from judgepack.search.sources import Declaration, Draw
from judgepack.search.traits import digit_class
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng

_QUERIES = 48
_PLACES = {"first": 0.0, "middle": 0.5, "last": 1.0}
_CHANGES = ("lowest", "highest", "one more", "one less", "its neighbour")
_REHEARSAL, _LONG = 12, 3000
"""The sizes at which a needle is looked for, and at which it is kept unless it goes to full size."""
_TINY_BYTES = 60


class _Needle(NamedTuple):
    name: Variable
    place: str
    change: str
    within: float
    """In a list of texts the place picks the row, and this its letter."""


class Aimer:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source

    def aim_queries(self, rng: Rng) -> None:
        """Every query of an input bisects at once, towards a point where its answer changes."""
        source, spec = self._source, self._source.spec
        parent = self._evaluator.pool.parent(rng, lambda each: source.can_edit(each.draw, SMALL))
        if not parent or parent.cases > 1:
            return
        values = source.one_case(parent.draw, rng)
        if not (slots := query_slots(spec, values, len(_entries(parent.answer)))):
            return
        slot = rng.choice(slots)
        (low, high), room = legal_interval(spec, values, slot), min(most_queries(spec, values, slot), _QUERIES)
        if room < 4 or high - low < room:
            return
        answers: dict[int, bytes] = {}

        def ask(points: list[int]) -> Trial | None:
            draw = source.of_values(
                asking(spec, values, slot, points), f"queries aimed by {slot.variable.name}", parent.draw.seed
            )
            trial = self._evaluator.reference_runs.on(draw)
            if trial and len(entries := _entries(trial.answer)) == len(points):
                answers.update(zip(points, entries, strict=True))
                return trial
            return None

        anywhere = (rng.integer(low, high) if rng.chance(0.5) else log_uniform(rng, low, high) for _ in range(room - 2))
        if not ask(sorted({low, high, *anywhere})):
            return
        gaps = [gap for gap in pairwise(sorted(answers)) if answers[gap[0]] != answers[gap[1]]]
        gaps = rng.shuffled(gaps)[: room // 3]
        while middles := [(left + right) // 2 for left, right in gaps if right - left > 1]:
            if not ask(middles):
                return
            halved = ((left, (left + right) // 2, right) for left, right in gaps)
            gaps = [
                (middle, right) if answers[middle] == answers[left] else (left, middle)
                for left, middle, right in halved
            ]
        points = [point for left, right in gaps for point in (left, right, min(right + 1, high))]
        if points and (trial := ask(points)):
            key = ("queries", slot.variable.name, digit_class(max(points)), trial.size_class)
            self._evaluator.examine(
                trial, rng, (BOUNDARY, key, "asks on both sides of points where the answer changes")
            )

    def hide_needle(self, rng: Rng) -> None:
        """A long, plain input in which one element changes the answer. What works is first found at a tiny size."""
        subtask = rng.choice(list(self._source.specs))
        pattern = self._plain_pattern(subtask, rng)
        if not (small := self._evaluator.reference_runs.on(pattern.draw(_REHEARSAL, rng))):
            return
        draft = InputDraft(self._source.spec, self._source.one_case(small.draw, rng))
        names = [
            name
            for name in free_names(draft)
            if name.kind is Kind.WORD or name.axis not in (None, draft.spec.case_axis)
        ]
        for _ in range(4 if names else 0):
            name, place = rng.choice(names), rng.choice(list(_PLACES))
            needle = _Needle(name, place, rng.choice(_CHANGES), rng.choice(list(_PLACES.values())))
            if not (changed := self._with_needle(small, needle, rng)):
                continue
            # A needle that changes the kind of answer is worth more than one that adds to a sum.
            turns = changed.kinds.keys() != small.kinds.keys()
            cap = None if turns and rng.chance(0.4) else _LONG
            key = (name.name, place, cap, frozenset(small.kinds) if turns else None)
            reason = f"is a long input whose answer is decided by the {place} value of {name.name}"
            if self._evaluator.pool.met[Goal(NEEDLE, subtask or "", key, reason)]:
                continue
            large = self._evaluator.reference_runs.on(pattern.draw(cap, rng))
            if large and len(large.data) > 4 * len(small.data) and (trial := self._with_needle(large, needle, rng)):
                self._evaluator.examine(trial, rng, (NEEDLE, key, reason))
            return

    def _plain_pattern(self, subtask: str | None, rng: Rng) -> InputPattern:
        """A simple shape; or a tiny input many times over, which can have an answer that no shape has."""
        source, pool = self._source, self._evaluator.pool
        is_enlarged = subtask is None and rng.chance(0.35)
        if is_enlarged and (tiny := pool.parent(rng, lambda each: source.can_edit(each.draw, _TINY_BYTES))):
            way = rng.choice(("tile", "chain"))
            return Enlarged(source, self._evaluator.clock, tiny.draw, way, rng.integer(0, 2**31))
        if rng.chance(0.3):
            return Styled(source, subtask, with_random_shapes(Style(), rng))
        plain = rng.choice(("min", "max", "constant", "constant", "sorted", "periodic", "random"))
        return Styled(source, subtask, Style(arrays=plain, texts="one-letter" if plain == "constant" else plain))

    def _with_needle(self, haystack: Trial, needle: _Needle, rng: Rng) -> Trial | None:
        """None unless the answer changes."""
        draft = InputDraft(self._source.spec, self._source.one_case(haystack.draw, rng))
        if not (slots := draft.slots(needle.name)):
            return None
        place = _PLACES[needle.place]
        at, within = int(place * (len(slots) - 1)), needle.within if slots[1:] else place
        draft.put(*slots[at], _changed(draft, slots[at], slots[at - 1], within, needle.change))
        draw: Draw = self._source.of_values(draft.finished(), "one element changed", haystack.draw.seed)
        trial = self._evaluator.reference_runs.on(draw) if draw.data != haystack.data else None
        return trial if trial and trial.answer != haystack.answer else None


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


def _entries(answer: bytes) -> list[bytes]:
    """Its lines, or the words of its only line."""
    lines = answer.strip().splitlines()
    return lines[0].split() if len(lines) == 1 else lines

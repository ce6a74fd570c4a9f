"""Inputs built around what decides the answer: queries at the points where it changes, and one element among many."""

from __future__ import annotations

from itertools import pairwise

from judgepack.generation.edits.queries import asking, most_queries, query_slots
from judgepack.generation.edits.slots import legal_interval
from judgepack.generation.style import Style, with_random_shapes
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import BOUNDARY, NEEDLE, SMALL, Goal, Trial
from judgepack.search.needles import CHANGES, PLACES, Needle, needle_names
from judgepack.search.patterns import Enlarged, InputPattern, Styled
from judgepack.search.sources import Declaration
from judgepack.search.traits import digit_class
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng

_QUERIES = 48
_REHEARSAL, _LONG = 12, 3000
"""The sizes at which a needle is looked for, and at which it is kept unless it goes to full size."""
_TINY_BYTES = 60
_REPAIRING_SECONDS = 1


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
        names = needle_names(self._source.spec)
        for _ in range(4 if names else 0):
            name, place = rng.choice(names), rng.choice(list(PLACES))
            needle = Needle(name, place, rng.choice(CHANGES), rng.choice(list(PLACES.values())))
            if not (changed := self._with_needle(small, needle, subtask, rng)):
                continue
            # A needle that changes the kind of answer is worth more than one that adds to a sum.
            turns = changed.kinds.keys() != small.kinds.keys()
            cap = None if turns and rng.chance(0.4) else _LONG
            key = (name, place, cap, frozenset(small.kinds) if turns else None)
            reason = f"is a long input whose answer is decided by the {place} value of {name}"
            if self._evaluator.pool.met[Goal(NEEDLE, subtask or "", key, reason)]:
                continue
            large = self._evaluator.reference_runs.on(pattern.draw(cap, rng))
            if not large or len(large.data) <= 4 * len(small.data):
                return
            if trial := self._with_needle(large, needle, subtask, rng):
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
        plain = rng.choice(("min", "max", "constant", "constant", "sorted", "periodic", "multiples", "random"))
        texts = {"constant": "one-letter", "multiples": "periodic"}.get(plain, plain)
        return Styled(source, subtask, Style(arrays=plain, texts=texts))

    def _with_needle(self, haystack: Trial, needle: Needle, subtask: str | None, rng: Rng) -> Trial | None:
        """None unless the answer changes."""
        is_late = self._evaluator.clock.timer(_REPAIRING_SECONDS)
        trial = self._evaluator.reference_runs.on(needle.put_in(haystack.draw, self._source, subtask, is_late, rng))
        return trial if trial and trial.answer != haystack.answer else None


def _entries(answer: bytes) -> list[bytes]:
    """Its lines, or the words of its only line."""
    lines = answer.strip().splitlines()
    return lines[0].split() if len(lines) == 1 else lines

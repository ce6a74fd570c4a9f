"""Inputs whose answer is as large, or as far below zero, as the constraints allow.

Too small an infinity shows only there. The planned tests put all names at one end together, but an extreme answer
more often needs some at their least and others at their most, one element far from the rest, or one number in some
ratio to another.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import product

from judgepack.generation.analysis.preferences import LONGEST, analysis_for, competing_sizes
from judgepack.generation.style import Style, fields_by_name
from judgepack.search.evaluator import Evaluator
from judgepack.search.needles import Needle, needle_names
from judgepack.search.patterns import Styled
from judgepack.search.sources import Declaration, Draw
from judgepack.search.traits import LARGEST_ANSWER, LOWEST_ANSWER, measure_of
from judgepack.shapes.rng import Rng

_SMALL_SIZE = 16
_PATIENCE, _MOST_STEPS = 25, 120
"""A climb ends after so many steps with no gain, or so many in all."""
_CLIMBS = 3
"""For each measure and subtask."""
_ENDS = ("min", "max", "near-max", "random")
_PLAIN_SHAPES, _MOST_LISTS = ("sorted", "reversed", "min", "max", "doubling"), 3
_MOST_COMBINED = 5
_PLAIN_SECONDS, _REPAIRING_SECONDS = 1.5, 4


@dataclass
class _Climb:
    measure: str
    best: Styled
    value: float = 0
    steps: int = 0
    gained_at: int = 0

    @property
    def has_ended(self) -> bool:
        return self.steps >= min(self.gained_at + _PATIENCE, _MOST_STEPS)


class ExtremeAnswers:
    """At a small size it tries the names' ends and plain lists, and then climbs over styles.

    The best are carried to full size. Any thread may use it.
    """

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._climbs = [
            _Climb(measure, Styled(source, subtask, Style(asks=True)))
            for _ in range(_CLIMBS)
            for subtask in source.specs
            for measure in (LARGEST_ANSWER, LOWEST_ANSWER)
        ]
        """Those that are left. A thread takes one out while it works on it."""
        self._carried: dict[tuple[str, str | None], float] = {}
        """By measure and subtask: the best value at the small size, of the styles that have been carried up."""
        self._has_tried_plain: set[tuple[str, str | None]] = set()

    def step(self, rng: Rng) -> None:
        try:
            climb = self._climbs.pop(0)
        except IndexError:
            return
        if not self._is_worth_climbing(climb.measure):
            self._climbs.append(climb)
            return
        if climb.has_ended:
            self._carry(climb.measure, climb.best, climb.value, rng)
            return
        try:
            if (key := (climb.measure, climb.best.subtask)) not in self._has_tried_plain:
                self._has_tried_plain.add(key)
                self._try_ends(climb, rng)
                self._try_plain_lists(climb, rng)
            climb.steps += 1
            self._try(climb, self._changed(climb.best, rng), rng)
        finally:
            self._climbs.insert(0, climb)

    def _is_worth_climbing(self, measure: str) -> bool:
        """Not where answers are words, or none has yet been on that side of zero."""
        records = list(self._evaluator.pool.records.values())
        return any(trial.measures.get(measure, 0) > 0 for trial in records)

    def _changed(self, styled: Styled, rng: Rng) -> Styled:
        names = list(fields_by_name(self._source.spec))
        if not names or rng.chance(0.35):
            return styled.varied(rng)
        moved = names if rng.chance(0.4) else [rng.choice(names)]
        return styled.with_shapes({name: rng.choice(_ENDS, (3, 3, 1, 1)) for name in moved})

    def _try(self, climb: _Climb, styled: Styled, rng: Rng) -> None:
        if not (trial := self._evaluator.reference_runs.on(styled.draw(_SMALL_SIZE, rng))):
            return
        value = measure_of(trial, climb.measure)
        if value > climb.value:
            climb.gained_at = climb.steps
            self._evaluator.examine(trial, rng)
        if value >= climb.value:
            climb.best, climb.value = styled, value

    def _try_ends(self, climb: _Climb, rng: Rng) -> None:
        """Each name at its least or its most, in every combination. Where names are many, some stay as they are."""
        names = rng.shuffled(list(fields_by_name(self._source.spec)))[:_MOST_COMBINED]
        start, end = climb.best, self._evaluator.clock.now() + _PLAIN_SECONDS
        for ends in rng.shuffled(list(product(("min", "max"), repeat=len(names)))):
            if self._evaluator.clock.now() < end:
                self._try(climb, start.with_shapes(dict(zip(names, ends, strict=True))), rng)

    def _try_plain_lists(self, climb: _Climb, rng: Rng) -> None:
        """Each also with one end at a bound. No shape has that, yet a distance or a gap is often largest there."""
        measure, best = climb.measure, climb.best
        evaluator, fields = self._evaluator, fields_by_name(self._source.spec)
        arrays = [name for name in needle_names(self._source.spec) if "arrays" in fields.get(name, ())]
        seed = rng.integer(0, 2**31)  # One for all draws, so that the other names hardly change between them.
        most, best_needle, end = climb.value, None, evaluator.clock.now() + _PLAIN_SECONDS
        for name, shape in product(rng.shuffled(arrays)[:_MOST_LISTS], _PLAIN_SHAPES):
            styled = best.with_shapes({name: shape})
            if evaluator.clock.now() > end or not (haystack := styled.draw(_SMALL_SIZE, Rng(seed))):
                continue
            needles = [Needle(name, place, bound) for place in ("first", "last") for bound in ("lowest", "highest")]
            for needle in (None, *needles):
                draw = self._with_needle(haystack, needle, styled.subtask, rng) if needle else haystack
                if (trial := evaluator.reference_runs.on(draw)) and (value := measure_of(trial, measure)) > most:
                    best, best_needle, most = styled, needle, value
        if not best_needle:
            self._carry(measure, best, most, rng)
        elif haystack := best.draw(None, rng):  # What a needle wins at the small size, it may not win at full size.
            evaluator.attempt(self._with_needle(haystack, best_needle, best.subtask, rng) or haystack, rng)

    def _with_needle(self, haystack: Draw, needle: Needle, subtask: str | None, rng: Rng) -> Draw | None:
        return needle.put_in(haystack, self._source, subtask, self._evaluator.clock.timer(_REPAIRING_SECONDS), rng)

    def _carry(self, measure: str, best: Styled, value: float, rng: Rng) -> None:
        """At the small size all sizes are at their largest. At full size some may have to give way to others."""
        key, style = (measure, best.subtask), best.style
        if value > self._carried.get(key, 0):
            sizes = competing_sizes(analysis_for(self._source.specs[best.subtask]))
            for form in dict.fromkeys([style.form, *(LONGEST + size.name for size in sizes)]):
                pattern = replace(best, style=replace(style, form=form))
                self._evaluator.attempt(pattern.draw(None, rng), rng)
            self._carried[key] = value

"""Small, irregular inputs whose answer is far from what chance gives.

Where the answer counts something rare, a random input has hardly any of it, and the record goes to a plain input, such
as equal values. In neither do many different elements each bear on the answer.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from judgepack.generation.edits.slots import slots, value_of, with_value
from judgepack.generation.style import Style
from judgepack.language.model import Kind, Variable
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import PEAK, SMALL, Trial
from judgepack.search.sources import Declaration, Draw
from judgepack.search.traits import LARGEST_ANSWER, measure_of
from judgepack.shapes.rng import Rng

ValueRanges = dict[Variable, tuple[int, int]]
"""The least and the greatest value in each list of integers."""

_SIZES = (6, 9, 9, 14, 14, 24)
_RISING = 0.7
"""The share of the climbs that raise the answer. The others lower it."""
_MOST_EDITS, _MOST_SECONDS, _PATIENCE = 500, 1.0, 150
"""A climb ends after so many edits or seconds, or so many edits in a row with no gain."""
_EDITS_A_STEP = 10
_LEAST_VARIETY = 0.6
"""Of the different words that the input had at first."""
_TIMES, _MORE = 2, 3
"""The answers at the two ends of a climb must differ by this factor, and by this much."""
_MOST_PEAKS, _MOST_IN_VAIN = 12, 5
"""After so many peaks, or so many climbs in a row that reach none, other strategies get the time."""
_NEIGHBOURS = 5


@dataclass
class _PeakClimb:
    start: Trial
    best: Trial
    is_rising: bool
    ranges: ValueRanges
    edits: int = 0
    gained_at: int = 0
    seconds: float = 0

    @property
    def has_ended(self) -> bool:
        return self.edits >= min(self.gained_at + _PATIENCE, _MOST_EDITS) or self.seconds > _MOST_SECONDS

    @property
    def has_peak(self) -> bool:
        low, high = sorted((_height(self.start), _height(self.best)))
        return high >= max(_TIMES * low, low + _MORE)

    def consider(self, trial: Trial) -> None:
        """One with the same answer is taken too, since a gain may need two edits. No descent goes to 0."""
        gain = (_height(trial) - _height(self.best)) * (1 if self.is_rising else -1)
        if gain >= 0 and (self.is_rising or _height(trial) > 0):
            self.best = trial
            self.gained_at = self.edits if gain else self.gained_at


class Peaks:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._climbs: list[_PeakClimb] = []
        """Those under way. A thread takes one out while it works on it."""
        self._reached = self._in_vain = 0

    def step(self, rng: Rng) -> None:
        try:
            climb = self._climbs.pop()
        except IndexError:
            self._begin(rng)
            return
        self._advance(climb, rng)
        if not climb.has_ended:
            self._climbs.append(climb)
        elif climb.has_peak:
            self._reached, self._in_vain = self._reached + 1, 0
            reason = f"is irregular, with an answer far {'above' if climb.is_rising else 'below'} that of chance"
            self._evaluator.examine(climb.best, rng, (PEAK, climb.is_rising, reason), ranked=True)

    def _begin(self, rng: Rng) -> None:
        if self._reached >= _MOST_PEAKS or self._in_vain >= _MOST_IN_VAIN or not self._has_numeric_answers():
            return
        self._in_vain += 1
        subtask, size = rng.choice(list(self._source.specs)), rng.choice(_SIZES)
        spread = rng.integer(size, 2 * size)
        style = Style(size="largest", cap=size, cases=1, spread=spread, texts="two-letters", asks=True)
        draw = self._source.draw_in(self._source.specs[subtask], subtask, style, rng)
        if draw and len(draw.text) < SMALL // 4 and (start := self._evaluator.reference_runs.if_quick(draw)):
            is_rising = rng.chance(_RISING) or _height(start) <= _MORE
            self._climbs.append(_PeakClimb(start, start, is_rising, self._ranges(draw, rng)))

    def _has_numeric_answers(self) -> bool:
        return any(measure == LARGEST_ANSWER for measure, _, _ in list(self._evaluator.pool.records))

    def _advance(self, climb: _PeakClimb, rng: Rng) -> None:
        clock, least_variety = self._evaluator.clock, _LEAST_VARIETY * _variety(climb.start.draw)
        began = clock.now()
        for _ in range(_EDITS_A_STEP):
            climb.edits += 1
            draw = self._edited(climb.best.draw, climb.ranges, rng)
            if not draw or draw.data == climb.best.data or _variety(draw) < least_variety:
                continue
            if trial := self._evaluator.reference_runs.if_quick(draw):
                climb.consider(trial)
        climb.seconds += clock.now() - began

    def _ranges(self, draw: Draw, rng: Rng) -> ValueRanges:
        spec, values = self._source.spec, self._source.one_case(draw, rng)
        lists = defaultdict(list)
        for slot in slots(spec, values):
            if slot.variable.kind is Kind.INT and slot.variable.axis not in (None, spec.case_axis):
                lists[slot.variable].append(value_of(values, slot))
        return {name: (min(numbers), max(numbers)) for name, numbers in lists.items()}

    def _edited(self, draw: Draw, ranges: ValueRanges, rng: Rng) -> Draw | None:
        """One integer takes another value within its range. With no such integer, any edit that keeps the length."""
        spec, values = self._source.spec, self._source.one_case(draw, rng)
        if listed := [slot for slot in slots(spec, values) if slot.variable in ranges]:
            slot = rng.choice(listed)
            edited = with_value(spec, values, slot, rng.integer(*ranges[slot.variable]))
            return self._source.of_values(edited, "climbed", draw.seed)
        neighbours = islice(draw.neighbours(rng), _NEIGHBOURS)
        return next((each for each in neighbours if len(each.text) == len(draw.text)), None)


def _height(trial: Trial) -> float:
    return measure_of(trial, LARGEST_ANSWER)


def _variety(draw: Draw) -> int:
    return len(set(draw.text.split()))

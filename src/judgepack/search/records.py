"""Going on from the small inputs that have the largest or the lowest answer so far."""

from __future__ import annotations

from collections import Counter

from judgepack.generation.edits.slots import legal_interval, slots, value_of, with_value
from judgepack.generation.style import Style
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import SMALL
from judgepack.search.patterns import Enlarged, InputPattern, Styled
from judgepack.search.sources import Declaration, Draw
from judgepack.search.traits import LARGEST_ANSWER, LOWEST_ANSWER, measure_of
from judgepack.shapes.rng import Rng

_EDITS, _PATIENCE_IN_EDITS = 20, 400
"""In one step; and in a row with no gain, after which a record is left alone."""
_GAIN = 1.01
_WAYS = ("tile", "stretch", "pad-equal", "chain")
_MODEST_SIZE = 150
_COMPARED, _MOST_CARRIED = 12, 2
"""So many patterns are compared before the best is made at full size; and that is done so often for each measure."""
_MOST_COMPARED = 10 * _COMPARED
_GROWTH = 1.5
"""An answer that enlarging raises by less than this factor does not grow with the input."""


class RecordEdits:
    """Where a short input holds the record, as when there are no lists, it climbs by edits. Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._edited: dict[tuple[str, str], float] = {}
        """By measure and scope: the record on which `_edits` have been spent."""
        self._edits: Counter[tuple[str, str]] = Counter()

    def step(self, rng: Rng) -> None:
        evaluator = self._evaluator
        records = evaluator.pool.records.copy()
        if not (keys := list(dict.fromkeys(key[:2] for key in records if key[0] in (LARGEST_ANSWER, LOWEST_ANSWER)))):
            return
        measure, _ = key = rng.choice(keys)
        best = max((records[each] for each in records if each[:2] == key), key=lambda trial: trial.measures[measure])
        if (start := best.measures[measure]) <= 0 or not self._source.can_edit(best.draw, SMALL // 8):
            return
        if start > _GAIN * self._edited.get(key, 0):
            self._edited[key], self._edits[key] = start, 0
        if self._edits[key] >= _PATIENCE_IN_EDITS:
            return
        neighbours = best.draw.neighbours(rng)
        for _ in range(_EDITS):
            self._edits[key] += 1
            draw = self._in_ratio(best.draw, rng) if rng.chance(0.4) else next(neighbours, None)
            trial = evaluator.reference_runs.on(draw)
            if trial and measure_of(trial, measure) > start:
                evaluator.examine(trial, rng)
                return

    def _in_ratio(self, draw: Draw, rng: Rng) -> Draw | None:
        """One number becomes half of another, twice it or next to it. Often that other first moves to an end."""
        spec, values = self._source.spec, self._source.one_case(draw, rng)
        if len(numbers := rng.shuffled(slots(spec, values))) < 2:
            return None
        moved, other = numbers[:2]
        if rng.chance(0.5):
            values = with_value(spec, values, other, rng.choice(legal_interval(spec, values, other), (1, 3)))
            if not {moved, other} <= set(slots(spec, values)):  # A repair may drop rows, as of a convex polygon.
                return None
        anchor = value_of(values, other)
        half = anchor // 2 if isinstance(anchor, int) else anchor / 2
        values = with_value(spec, values, moved, rng.choice((half, anchor * 2, anchor - 1, anchor + 1)))
        return self._source.of_values(values, "one number in a ratio to another", draw.seed)


class EnlargedRecords:
    """Carries a small record to full size, where its pattern outdoes the plain lists. Any thread may use it.

    No shape has a list of -1s, say, but chance finds a short one. Only a long one shows an array that is too short.
    """

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._to_beat: dict[str, float] = {}
        """By measure, at the modest size."""
        self._best: dict[str, InputPattern] = {}
        self._compared: Counter[str] = Counter()
        self._carried: Counter[str] = Counter()

    def step(self, rng: Rng) -> None:
        evaluator, source = self._evaluator, self._source
        holders = [
            (measure, trial)
            for (measure, _, _), trial in evaluator.pool.records.copy().items()
            if measure in (LARGEST_ANSWER, LOWEST_ANSWER) and self._is_wanted(measure)
            if trial.measures[measure] > 0 and source.can_edit(trial.draw, SMALL // 16)
        ]
        if not holders:
            return
        measure, small = rng.choice(holders)
        if measure not in self._to_beat:
            plain = (Styled(source, None, Style(arrays=end, numbers=end, asks=True)) for end in ("min", "max"))
            self._to_beat[measure] = max(self._value(each, measure, rng) for each in plain)
        pattern = Enlarged(source, evaluator.clock, small.draw, rng.choice(_WAYS), rng.integer(0, 2**31))
        value = self._value(pattern, measure, rng)
        if value > max(_GAIN * self._to_beat[measure], _GROWTH * small.measures[measure]):
            self._best[measure], self._to_beat[measure] = pattern, value
        self._compared[measure] += 1
        if self._compared[measure] % _COMPARED == 0 and (best := self._best.pop(measure, None)):
            self._carried[measure] += 1
            evaluator.attempt(best.draw(None, rng), rng)

    def _is_wanted(self, measure: str) -> bool:
        return self._carried[measure] < _MOST_CARRIED and self._compared[measure] < _MOST_COMPARED

    def _value(self, pattern: InputPattern, measure: str, rng: Rng) -> float:
        trial = self._evaluator.reference_runs.on(pattern.draw(_MODEST_SIZE, rng))
        return measure_of(trial, measure) if trial else 0

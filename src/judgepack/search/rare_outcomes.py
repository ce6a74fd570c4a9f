"""Inputs of full size for the outcomes that only small inputs have.

Such an outcome may rest on an equation that enlarging breaks, such as a sum that must be twice the length less two.
Moving one number then brings it back. Which number that is, is learnt at a modest size.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from operator import sub

from judgepack.generation.edits.grow import LENGTHENINGS
from judgepack.search.budget import estimated_fork
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import ANSWER_AT_FULL_SIZE, SMALL, Trial
from judgepack.search.mutation.trace import ORDERS, Trace
from judgepack.search.patterns import Enlarged
from judgepack.search.sources import Declaration, Draw
from judgepack.search.traits import INTEGER, outcome_name
from judgepack.shapes.rng import Rng

_WAYS = (*LENGTHENINGS, "chain")
_SMALL_BYTES, _MODEST_SIZE = 300, 150
_ENOUGH = 3
"""Inputs of full size with one outcome."""
_PATIENCE, _CARRYING = 100, 25
"""An outcome is given up after so many patterns. One that is made at full size counts as that many."""
_FIRST_NUMBERS, _MOST_TURNED = 7, 3
_TRACE_SECONDS = 1.0


@dataclass(frozen=True)
class _Nudge:
    """Moves one of an input's first numbers, so that the sides of a comparison may come `gap` apart."""

    site: int
    gap: int
    place: int
    sign: int

    def applied(self, text: bytes, trace: Trace) -> bytes:
        if not (number := next(islice(INTEGER.finditer(text), self.place, None), None)):
            return text
        moved = int(number[0]) + self.sign * (self.gap - sub(*trace.last_compared(self.site)))
        return text[: number.start()] + b"%d" % moved + text[number.end() :]


class RareOutcomes:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._effort: Counter[str] = Counter()

    def step(self, rng: Rng) -> None:
        if not (lacking := self._lacking()):
            return
        evaluator, outcome = self._evaluator, rng.choice(lacking)
        self._effort[outcome] += 1
        if not (small := self._small_input(outcome, rng)):
            return
        pattern = Enlarged(self._source, evaluator.clock, small.draw, rng.choice(_WAYS), rng.integer(0, 2**31))
        modest = evaluator.reference_runs.on(pattern.draw(_MODEST_SIZE, rng))
        if not modest or len(modest.data) < 3 * len(small.data):
            return
        nudge = None
        if not _has(modest, outcome) and not (nudge := self._nudge_that_restores(outcome, small, modest, rng)):
            return
        self._effort[outcome] += _CARRYING
        full = pattern.draw(None, rng)
        if full and nudge:
            full = self._nudged(full, nudge, self._trace(full))
        if (trial := evaluator.reference_runs.on(full)) and _has(trial, outcome):
            evaluator.examine(trial, rng)

    def _lacking(self) -> list[str]:
        evaluator = self._evaluator
        outcomes = {outcome_name([kind]) for kind in list(evaluator.pool.by_kind)}
        wanted = [outcome for outcome in sorted(outcomes) if self._effort[outcome] < _PATIENCE]
        if evaluator.full_size < SMALL or not wanted:
            return []
        large = [trial for trial in evaluator.pool.trials if len(trial.data) >= evaluator.full_size]
        counted = [trial for trial in large if any(goal.kind is ANSWER_AT_FULL_SIZE for goal in trial.goals)]
        return [outcome for outcome in wanted if sum(_has(trial, outcome) for trial in counted) < _ENOUGH]

    def _small_input(self, outcome: str, rng: Rng) -> Trial | None:
        """A longer one is likelier, since it is less plain."""
        source, trials = self._source, self._evaluator.pool.trials
        single = (trial for trial in trials if trial.cases == 1 and source.can_edit(trial.draw, _SMALL_BYTES))
        fitting = [trial for trial in single if _has(trial, outcome)]
        return rng.choice(fitting, [len(trial.data) for trial in fitting]) if fitting else None

    def _nudge_that_restores(self, outcome: str, small: Trial, modest: Trial, rng: Rng) -> _Nudge | None:
        before, after = self._trace(small.draw), self._trace(modest.draw)
        if not before or not after:
            return None
        sites = rng.shuffled(list(self._turned(before, after)))[:_MOST_TURNED]
        for site, place, sign in product(sites, range(_FIRST_NUMBERS), (1, -1)):
            nudge = _Nudge(site, sub(*before.last_compared(site)), place, sign)
            trial = self._evaluator.reference_runs.on(self._nudged(modest.draw, nudge, after))
            if trial and _has(trial, outcome):
                return nudge
        return None

    def _turned(self, before: Trace, after: Trace) -> Iterator[int]:
        """The sites of the comparisons that no longer come out as they did."""
        for site in range(len(self._evaluator.instrumented[0].sites)):
            old, new = before.at(site) & ORDERS, after.at(site) & ORDERS
            if old and new and not old & new:
                yield site

    def _nudged(self, draw: Draw, nudge: _Nudge, trace: Trace | None) -> Draw | None:
        return self._source.of_text(nudge.applied(draw.text, trace), draw.origin, draw.seed) if trace else None

    def _trace(self, draw: Draw) -> Trace | None:
        evaluator = self._evaluator
        run = evaluator.instrumented[0].trace(draw.data, _TRACE_SECONDS) if evaluator.instrumented else None
        evaluator.clock.charge(estimated_fork(len(draw.data)))
        return run.trace if run else None


def _has(trial: Trial, outcome: str) -> bool:
    return any(outcome_name([kind]) == outcome for kind in trial.kinds)

"""Full-size inputs that keep a branch of the reference busy which the planned tests leave nearly idle.

A solution that nobody has shown us is slow where it does naively what the reference does well. If no large test makes
the reference do that thing often, as when it meets a fault in the first row and stops, no such solution is ever tried.
"""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from judgepack.finished import Test
from judgepack.generation.planning.outlines import outlines
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import WORKLOAD
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.patterns import MODEST_BYTES, WAYS, Enlarged, InputPattern, Styled, modest_size
from judgepack.search.sources import Declaration, Draw
from judgepack.shapes.rng import Ints, Rng

_MOST_CARRIED = 10
_PATIENCE = 15
"""So many patterns are compared before the first is carried up, twice as many before the second, and so on."""
_MOST_WAITING = 40
_TRACE_SECONDS = 0.1
_MORE = 2
"""How many times as often a branch must be taken."""
_SMALL_PARENTS = (40, 120, 600)
"""The most bytes of an input that is enlarged."""


@dataclass(frozen=True, eq=False)
class _Workload:
    pattern: InputPattern
    counts: Ints
    """How often each branch is taken at the modest size."""
    variety: int
    """How many different words the input has."""


class Workloads:
    """Any thread may use it."""

    def __init__(
        self, evaluator: Evaluator, source: Declaration, solution: InstrumentedSolution, tests: Sequence[Test]
    ) -> None:
        self._evaluator, self._source, self._solution = evaluator, source, solution
        # A planned test that was made smaller, to keep the suite to its size, has another name.
        self._names = {test.name.partition("-")[2] for test in tests}
        self._origins = [test.origin for test in tests]
        """A find's holds the reason for which it was kept."""
        self._cap = 0
        """The size at which all patterns are compared, once the first step has settled it."""
        self._busiest = np.zeros((2, 2 * len(solution.sites)), np.int64)
        """For each branch, the second highest and the highest count among the patterns that are there at full size."""
        self._waiting: list[_Workload] = []
        """The best last."""
        self._carried = 0
        self._to_compare = _PATIENCE
        """How many more patterns are compared before the next is carried up."""
        self._lock = threading.Lock()

    def step(self, rng: Rng) -> None:
        """Measures one more pattern, or carries the best so far up to full size."""
        with self._lock:
            if not self._cap:
                self._measure_planned(rng)
            if self._carried >= _MOST_CARRIED:
                return
            best = self._waiting.pop() if self._waiting and self._to_compare <= 0 else None
            self._to_compare = _PATIENCE * (self._carried + 2) if best else self._to_compare - 1
        if best:
            self._carry(best, rng)
        elif (pattern := self._any_pattern(rng)) and (workload := self._workload(pattern, rng)):
            with self._lock:
                self._rank([*self._waiting, workload])

    def _rank(self, workloads: Sequence[_Workload]) -> None:
        gains = {each: gain for each in workloads if (gain := self._gain(each))}
        self._waiting = sorted(gains, key=gains.__getitem__)[-_MOST_WAITING:]

    def _measure_planned(self, rng: Rng) -> None:
        self._cap = modest_size(self._source, rng, lambda draw: self._counts(draw) is not None)
        for outline in outlines(self._source.spec):
            is_there = outline.large and outline.name in self._names
            if is_there and (workload := self._workload(Styled(self._source, None, outline.style), rng)):
                self._cover(workload)

    def _any_pattern(self, rng: Rng) -> InputPattern | None:
        source, leaders = self._source, self._waiting[-10:]
        promising = rng.choice(leaders).pattern if leaders else None
        if isinstance(promising, Styled) and rng.chance(0.3):
            return promising.varied(rng)
        if rng.chance(0.4):
            return Styled.at_random(source, None, rng)
        if isinstance(promising, Enlarged) and rng.chance(0.3):
            small = next(promising.small.neighbours(rng), promising.small)
            is_legal = source.is_legal(small.data, None)
            return Enlarged(source, promising.clock, small, promising.way, promising.seed) if is_legal else None
        limit = rng.choice(_SMALL_PARENTS)
        parent = self._evaluator.pool.parent(rng, lambda each: source.can_edit(each.draw, limit))
        if not parent:
            return None
        # In these two, what the first rows add piles up before the later ones ask about it.
        way = rng.choice(("stretch", "chain") if rng.chance(0.5) else WAYS)
        return Enlarged(source, self._evaluator.clock, parent.draw, way, rng.integer(0, 2**31))

    def _workload(self, pattern: InputPattern, rng: Rng) -> _Workload | None:
        draw = pattern.draw(self._cap, rng)
        if not draw or len(draw.data) > MODEST_BYTES:
            return None
        counts = self._counts(draw)
        return None if counts is None else _Workload(pattern, counts, len(set(draw.data.split())))

    def _counts(self, draw: Draw) -> Ints | None:
        """None if tracing it takes too long."""
        run = self._solution.trace(draw.data, _TRACE_SECONDS)
        self._evaluator.clock.run_time(run.seconds if run else _TRACE_SECONDS, len(draw.data))
        return run.trace.counts if run and run.trace else None

    def _gain(self, workload: _Workload) -> float:
        """By how much it outdoes the two busiest. One test alone may load a branch in a way that is easy for all."""
        # A branch that is taken only a few times does not grow with the input.
        ratios = workload.counts / np.maximum(self._busiest, self._cap / 20)
        doublings = np.log2(np.maximum(ratios, 1)) * (ratios >= _MORE)
        # The branches of one straight stretch of code have equal counts, and count once.
        gain = float(np.unique(doublings.sum(axis=0)).sum())
        # No probe sees how large a library's container grows, but it grows with the different keys.
        return gain * math.log2(workload.variety + 1)

    def _cover(self, workload: _Workload) -> None:
        self._busiest = np.sort(np.vstack([self._busiest, workload.counts]), axis=0)[1:]

    def _carry(self, best: _Workload, rng: Rng) -> None:
        evaluator, trial = self._evaluator, None
        branch = int(np.argmax(best.counts / np.maximum(self._busiest.mean(axis=0), 1)))
        place = f"line {self._solution.line_of(branch // 2)} of {self._solution.name}"
        reason = f"keeps {place} busy at full size"
        # The pattern of an earlier search's find is lost, so only its reason shows that the suite has the like.
        if not any(reason in origin for origin in self._origins):
            trial = evaluator.reference_runs.on(best.pattern.draw(None, rng))
            if not trial or not evaluator.verify(trial):
                with self._lock:
                    self._to_compare = 0  # The next best need not wait again.
                return
        with self._lock:
            self._cover(best)
            self._rank(self._waiting)
            number = self._carried = self._carried + 1
        if trial:
            evaluator.examine(trial, rng, (WORKLOAD, number, reason))

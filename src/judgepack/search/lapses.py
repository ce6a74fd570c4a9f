"""Which of the kept inputs kill the lapses of a mutant: its mistake made only once, the first, second or third time.

A solution that forgets one of several cases is like a lapse in the loop by which the reference goes through them. And
the more lapses an input kills, the more steps of the solution bear on its answer.
"""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterator

from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import LAPSE, SMALL, Goal, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.mutation.server import RunOrder, Status
from judgepack.search.mutation.sites import VARIANTS
from judgepack.shapes.rng import Rng

Lapse = tuple[int, int]
"""A mutant's number, and the moment of `RunOrder`."""

_MOMENTS = {0: "", 1: ", at its first chance only", 2: ", at its second chance only", 3: ", at its third chance only"}
"""Each with its words in a reason. 0 is the mutant itself, which the search stops trying after a few kills."""
_MOST_BYTES = SMALL // 4
"""In a longer input, a single step hardly ever bears on the answer."""
_MOST_COST = 0.005
"""Seconds. An input meets about a hundred lapses."""
_ENOUGH_TESTS = 4
"""A lapse that so many of the suite's tests kill says nothing about an input."""
_PATIENCE = 150
"""After so many attempts, a lapse that no input has killed is tried less and less."""
_STEP_SECONDS = 0.3


class Lapses:
    """Those of one solution. Any thread may use it."""

    def __init__(self, evaluator: Evaluator, solution: InstrumentedSolution) -> None:
        self._evaluator, self._solution = evaluator, solution
        self._attempts: Counter[Lapse] = Counter()
        self._ever_killed: set[Lapse] = set()
        self._kills_by_suite: Counter[Goal] = Counter()
        self._dropped: set[Lapse] = set()
        """Those that hang, or do not compile."""
        self._tests: list[Trial] = []
        self._others: list[Trial] = []
        self._seen = 0
        """How many of the pool's trials have been sorted into those two lists."""
        self._lock = threading.Lock()

    def step(self, rng: Rng) -> None:
        if self._evaluator.is_behind or not (trial := self._next_trial(rng)):
            return
        evaluator, solution = self._evaluator, self._solution
        wanted = sorted(self._wanted(trial, rng), key=lambda lapse: self._attempts[lapse])
        orders = [RunOrder(number, trial.data, trial.answer, moment) for number, moment in wanted]
        killed: list[Goal] = []
        own_seconds = evaluator.seconds_of(solution, trial)
        for run in solution.judged(trial, orders, own_seconds, _STEP_SECONDS, evaluator.clock):
            lapse = (run.order.mutant, run.order.moment)
            self._attempts[lapse] += run.effort
            if run.status in (Status.STOPPED, Status.BROKEN):
                self._dropped.add(lapse)
            elif run.is_killed:
                self._ever_killed.add(lapse)
                killed += self._goals(lapse, trial)
        if trial.in_suite:
            self._kills_by_suite.update(killed)
        evaluator.pool.credit(trial, killed)

    def _next_trial(self, rng: Rng) -> Trial | None:
        """The suite's tests come first, so that it is known what they lack."""
        with self._lock:
            new = self._evaluator.pool.trials[self._seen :]
            self._seen += len(new)
            for trial in new:
                if len(trial.data) < _MOST_BYTES and trial.cost < _MOST_COST and self._solution.name in trial.traces:
                    (self._tests if trial.in_suite else self._others).append(trial)
            waiting = self._tests or self._others
            return waiting.pop(rng.integer(0, len(waiting) - 1)) if waiting else None

    def _wanted(self, trial: Trial, rng: Rng) -> Iterator[Lapse]:
        trace = trial.traces[self._solution.name]
        for number in self._solution.known_wrong(trace):
            for moment in _possible_moments(trace.times_reached(number // VARIANTS)):
                if (lapse := (number, moment)) in self._dropped:
                    continue
                is_resting = lapse not in self._ever_killed and rng.integer(0, self._attempts[lapse]) > _PATIENCE
                if not is_resting and any(map(self._is_open, self._goals(lapse, trial))):
                    yield lapse

    def _is_open(self, goal: Goal) -> bool:
        return self._kills_by_suite[goal] < _ENOUGH_TESTS and self._evaluator.pool.met[goal] < LAPSE.wanted

    def _goals(self, lapse: Lapse, trial: Trial) -> list[Goal]:
        number, moment = lapse
        reason = f"kills the mutant {self._solution.mutants[number].diff}{_MOMENTS[moment]}"
        return trial.in_scopes(LAPSE, (self._solution.name, *lapse), reason)


def _possible_moments(times_reached: int) -> list[int]:
    """At a site that is reached once, the only lapse is the mutant itself. With no count, any may happen."""
    if times_reached == 1:
        return [0]
    return [moment for moment in _MOMENTS if moment <= times_reached or not times_reached]

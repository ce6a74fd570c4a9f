"""Answering an input: by the reference's probed copy where that is quick, and else by the real program."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from judgepack.finished import Test
from judgepack.judging.judge import Judge
from judgepack.judging.spread import kinds, stated_cases
from judgepack.search.budget import Clock, Spending
from judgepack.search.comparing import Comparer
from judgepack.search.goals import SMALL, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.mutation.server import Forked, Status
from judgepack.search.outcomes import Outcomes
from judgepack.search.sources import Draw, Legality

TRACE_SECONDS = 0.25
QUICK = 0.02
INTERPRETING = 30
"""Roughly how many times longer Python takes than a compiled solution."""
_VALIDATING_BYTE = 5e-7
"""Roughly the seconds that Python takes to make and validate a byte of input."""
_LESS_QUICK = 4
"""An input may cost so many times what the quickest has, since a solution may fill tables before it reads anything."""
_STARTING = 0.004
"""Seconds, at most, that starting the real program costs beyond a fork of the copy."""
_WASTED_SHARE = 0.04
"""Of the search's time, for runs that do not end in time."""


class ReferenceRuns:
    """Any thread may use it."""

    def __init__(
        self,
        judge: Judge,
        comparer: Comparer,
        instrumented: Sequence[InstrumentedSolution],
        is_legal: Legality,
        outcomes: Outcomes,
        clock: Clock,
        spending: Spending,
        count: Callable[[bytes], None],
    ) -> None:
        """`instrumented` is filled later. `count` is told of each legal input that the reference is given."""
        self._judge, self._comparer, self._reference = judge, comparer, comparer.reference
        self._instrumented, self._is_legal, self._count = instrumented, is_legal, count
        self._outcomes, self._clock, self._spending = outcomes, clock, spending
        self.quickest = math.inf
        """The least that an input has cost."""
        self._is_copy_slower = False
        """Its probes can cost more than starting the real program does, as in a sieve that every run fills."""
        self._least_slow = math.inf
        """The size of the smallest input on which the copy of the reference was slow."""
        self._least_unanswered = math.inf
        """The size of the smallest input that was too much for a reference that is a brute force."""

    def cost_of(self, test: Test) -> float:
        """For the real program, as the cache has it."""
        seconds = self._judge.attempt(self._reference.program, test.input).result.time
        return self._clock.run_time(seconds, self._load(test.input.size))

    def on(self, draw: Draw | None, may_copy: bool = True) -> Trial | None:
        """Its answer and the reference's trace, and no more.

        Without the copy there is no trace, and the cost can be compared with `cost_of` a test.
        """
        if not draw:
            return None
        data = draw.data
        self._clock.charge(_VALIDATING_BYTE * len(data))
        if len(data) >= self._least_unanswered and not self._spending.allows("unanswered", 3 * _WASTED_SHARE):
            return None
        if not self._is_legal(data, None):
            return None
        began = self._clock.now()
        if may_copy and (copied := self._run_copy(draw)):
            return self._answered(copied)
        run = self._comparer.run(self._reference, data, None)
        if self._comparer.is_beyond_reference(run):
            self._least_unanswered = min(self._least_unanswered, len(data))
            self._clock.charge(TRACE_SECONDS)
            self._spending.add("unanswered", began)
            return None
        if not run.passed:
            self._count(data)
            self._comparer.confirm(self._reference, draw)
            return None
        return self._answered(Trial(draw, run.printed, run.result.time))

    def if_quick(self, draw: Draw) -> Trial | None:
        """A few bytes can ask for much work. Such an input is dropped here, and left to other strategies."""
        probed, seconds = self._probed_reference, self._clock.real(QUICK / 2 + _LESS_QUICK * self.quickest)
        if not probed or seconds > TRACE_SECONDS:
            return self.on(draw)
        if self._is_copy_slower:
            return self.on(draw, may_copy=False)
        if not self._is_legal(draw.data, None):
            return None
        run = probed.run(draw.data, seconds)
        if not run or run.status == Status.CRASHED:
            return self.on(draw)  # The real reference may crash too.
        return self._answered(_copied(draw, run)) if run.status == Status.ENDED else None

    def on_test(self, test: Test, draw: Draw) -> Trial | None:
        """As `on`, but how the reference does on a test is in the cache."""
        assert test.answer
        answer = test.answer.path.read_bytes()
        attempt = self._judge.attempt(self._reference.program, test.input)
        if not attempt.passed and not self.on(draw):  # An imported test has an answer all the same.
            return None
        seconds = attempt.result.time
        copied = None if self._clock.is_longer(seconds, TRACE_SECONDS) else self._run_copy(draw)
        trial = copied if copied and copied.answer == answer else Trial(draw, answer, seconds)
        trial.in_suite = True
        return self._answered(trial)

    def _answered(self, trial: Trial) -> Trial:
        """Counts an input that has just been answered, and notes its cost and its kinds of answer."""
        self._count(trial.data)
        work = sum(trace.work for trace in trial.traces.values())
        trial.load = self._load(len(trial.data) + work // 4)
        trial.cost = self._clock.run_time(trial.seconds, trial.load)
        if trial.cost < self.quickest:
            self.quickest = trial.cost
            self._is_copy_slower = not trial.is_from_copy and self._takes_copy_longer(trial)
        self._classify(trial)
        return trial

    def _takes_copy_longer(self, trial: Trial) -> bool:
        """In both of two runs, since the first may find the copy cold."""
        probed, limit = self._probed_reference, trial.seconds + _STARTING
        if not probed or not self._clock.is_longer(TRACE_SECONDS, limit):
            return False
        runs = (probed.run(trial.data, limit) for _ in range(2))
        return all(run and (run.status == Status.STOPPED or run.seconds > limit) for run in runs)

    def _load(self, size: int) -> int:
        return size * (INTERPRETING if self._reference.program.language.name == "python" else 1)

    def _run_copy(self, draw: Draw) -> Trial | None:
        """The instrumented reference answers a small input far sooner than the real one, which `verify` asks.

        It is traced at once unless an input of about this size has been slow.
        """
        own, data = self._probed_reference, draw.data
        is_risky = 2 * len(data) >= self._least_slow
        if not own or len(data) >= SMALL:
            return None
        if is_risky and self._is_copy_slower:
            return None
        if is_risky and not self._spending.allows("lost runs", _WASTED_SHARE):
            run = own.run(data, QUICK / 2)  # Where a number sets the work, most inputs of that size are still quick.
            return _copied(draw, run) if run and run.status == Status.ENDED else None
        began = self._clock.now()
        run = own.run(data, TRACE_SECONDS) if is_risky else own.trace(data, TRACE_SECONDS)
        if not run or run.status != Status.ENDED:
            self._least_slow = min(self._least_slow, len(data))
            self._spending.add("lost runs", began)
            return None
        if self._clock.is_longer(run.seconds, QUICK):
            self._least_slow = min(self._least_slow, len(data))
        trial = _copied(draw, run)
        trial.traces = {own.name: run.trace} if run.trace else {}
        return trial

    @property
    def _probed_reference(self) -> InstrumentedSolution | None:
        return next((each for each in self._instrumented if each.name == self._reference.name), None)

    def _classify(self, trial: Trial) -> None:
        problem = self._judge.problem
        trial.kinds = self._outcomes.of(kinds(problem, trial.data, trial.answer))
        if problem.spec and (cases := problem.spec.cases):
            trial.cases = (trial.kinds.total() if cases.counter else stated_cases(problem, trial.data)) or 1


def _copied(draw: Draw, run: Forked) -> Trial:
    return Trial(draw, run.output, run.seconds, is_from_copy=True)

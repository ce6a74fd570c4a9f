"""Trying one input: is it legal, what is its answer, what does it reach, and whom does it break?"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial

from judgepack.diagnostics import Diagnostic, Place
from judgepack.engine.scheduling import Cancelled, OutOfTime
from judgepack.judging.judge import Judge
from judgepack.judging.witnesses import witnesses
from judgepack.search.bounds import BoundGoals
from judgepack.search.budget import Clock, Spending, estimated_run
from judgepack.search.comparing import ComparedSolution, Comparer
from judgepack.search.dictionary import Dictionary
from judgepack.search.goals import MUTANT, SENSITIVE, SMALL, STRUCTURE, Goal, GoalKind, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.mutation.trace import BRANCHES, at_every_site
from judgepack.search.outcomes import Outcomes
from judgepack.search.pool import Pool
from judgepack.search.quick_checker import QuickChecker
from judgepack.search.reference_runs import INTERPRETING, QUICK, TRACE_SECONDS, ReferenceRuns
from judgepack.search.screening import Screener
from judgepack.search.sources import Declaration, Draw, InputSource, Legality
from judgepack.search.traits import note_answer_at_full_size, note_traits
from judgepack.shapes.rng import Rng

SUBTLE_KILLS = "the most subtle mutants killed"
KnownGoal = tuple[GoalKind, Hashable, str]
"""A goal that an input meets by the way it was made: its kind, key and reason."""

_QUICK_WHEN_BEHIND = 0.005
"""Seconds. While the search is behind, a longer trace must come out of `_TRACING_SHARE`."""
_SLOW_START = 0.002
"""Seconds. A reference that is never quicker than this fills tables before it answers."""
_LEAST_RATE, _ENOUGH_INPUTS = 55, 2100
"""Inputs for each second of the whole command. That gives enough before a minute's tests are first chosen."""
_MUTANTS_SHARE = 0.35
"""Of the search's time. With no such limit, slow mutants or a slow checker leave time for very few inputs."""
_SECOND_SHARE = 0.12
"""For tracing a second solution on inputs that show nothing new."""
_TRACING_SHARE = 0.1
"""For traces that are not quick."""


class Evaluator:
    """Any thread may use it."""

    def __init__(
        self,
        judge: Judge,
        is_legal: Legality,
        dictionary: Dictionary,
        clock: Clock,
        declaration: Declaration | None,
        generators: Sequence[InputSource],
        without: Collection[str] = (),
    ) -> None:
        """`without` names the strategies and signals to switch off, so that a benchmark can measure their worth."""
        self.judge = judge
        self.is_legal = is_legal
        self.dictionary = dictionary
        self.clock = clock
        self.declaration = declaration
        self.generators = generators
        self.without = without
        self.checker = QuickChecker(judge)
        self.comparer = Comparer(judge, witnesses(judge))
        self.instrumented: list[InstrumentedSolution] = []
        self.counted: dict[ComparedSolution, InstrumentedSolution] = {}
        """Probed copies of the solutions that are to be made slow."""
        self.pool = Pool(without)
        self.setbacks: dict[Place | None, Diagnostic] = {}
        """The first failure of each generator. The search goes on without that input."""
        self.kills_mutants = "mutant" not in without
        self.scopes_of: Callable[[bytes], tuple[str, ...]] | None = None
        """In place of the subtasks that an input satisfies."""
        self.full_size = math.inf
        """From so many bytes, an input counts as one of full size."""
        self.spending = Spending(clock, judge.engine.jobs)
        self.screener = Screener(self.comparer, self.checker, self.pool, clock, self.spending)
        self.outcomes = Outcomes(dictionary)
        self.reference_runs = ReferenceRuns(
            judge, self.comparer, self.instrumented, is_legal, self.outcomes, clock, self.spending, self.count
        )
        self.bound_goals = BoundGoals(judge.problem.spec) if judge.problem.spec else None
        self._reference = self.comparer.reference
        self._tried: set[bytes] = set()
        self._examined: dict[bytes, Trial | None] = {}
        """With the trial, if the pool has it."""
        self.cut_short: set[bytes] = set()
        """The digests of inputs on which some solution was stopped. They do not count as tried."""
        self._slowdown: dict[str, float] = {}

    @property
    def tried(self) -> int:
        """How many different legal inputs the reference has been given."""
        return len(self._tried)

    @property
    def is_behind(self) -> bool:
        """Whether costly inputs have left time for too few."""
        return self.tried < min(_LEAST_RATE * self.clock.now(), _ENOUGH_INPUTS)

    def has_tried(self, data: bytes) -> bool:
        return _digest(data) in self._tried

    def count(self, data: bytes) -> None:
        self._tried.add(digest := _digest(data))
        self.cut_short.discard(digest)

    def kept(self, data: bytes) -> Trial | None:
        return self._examined.get(_digest(data))

    def of_input(self, data: bytes, origin: str) -> Draw:
        """A finished input, such as a test."""
        return self.declaration.of_input(data, origin) if self.declaration else Draw(None, data, origin)

    def attempt(
        self, draw: Draw | None, rng: Rng, known: KnownGoal | None = None, ranked: bool = False
    ) -> Trial | None:
        """Answers and examines it. None if it is illegal, was tried before, or breaks a right solution."""
        if not draw or (not known and _digest(draw.data) in self._examined):
            return None
        trial = self.reference_runs.on(draw)
        return trial if trial and self.examine(trial, rng, known, ranked) else None

    def attempt_if_quick(self, draw: Draw, rng: Rng) -> None:
        """For catching up. Where the reference first fills tables, there is time for no more than its answer."""
        if _digest(draw.data) in self._examined or not (trial := self.reference_runs.if_quick(draw)):
            return
        if self.reference_runs.quickest > _SLOW_START:
            self.admit(trial, [])
        else:
            self.examine(trial, rng)

    def examine(self, trial: Trial, rng: Rng, known: KnownGoal | None = None, ranked: bool = False) -> bool:
        """All that an answered input shows, after which the pool may keep it. False if it breaks a right solution.

        A `ranked` input is also measured by how many subtle mutants it kills.
        """
        digest = _digest(trial.data)
        if digest in self._examined and not trial.in_suite:
            if known and (earlier := self._examined[digest]):
                self.pool.credit(earlier, earlier.in_scopes(*known))
            if not known or self._examined[digest]:
                return True
        return self._offer_after(partial(self._study, trial, rng, known, ranked), trial)

    def admit(self, trial: Trial, known: Sequence[KnownGoal]) -> None:
        """In place of `examine`, where its traces and mutants would take too long."""
        if _digest(trial.data) not in self._examined:
            self._offer_after(partial(self._skim, trial, known), trial)

    def _offer_after(self, study: Callable[[], bool], trial: Trial) -> bool:
        """Offers it to the pool if the study passes it. One whose study is stopped does not count as tried."""
        digest = _digest(trial.data)
        self._examined[digest] = None
        try:
            is_passed = study()
        except (OutOfTime, Cancelled, KeyboardInterrupt):
            self._examined.pop(digest, None)
            self._tried.discard(digest)
            self.cut_short.add(digest)
            raise
        if is_passed and trial.scopes and self.pool.offer(trial):
            self._examined[digest] = trial
        return is_passed

    def _skim(self, trial: Trial, known: Sequence[KnownGoal]) -> bool:
        self._note_looks(trial)
        for each in known:
            trial.meet(*each)
        return self.screener.screen(trial, is_novel=False, is_hurried=True)

    def _note_looks(self, trial: Trial) -> None:
        if self.scopes_of:
            trial.scopes = self.scopes_of(trial.data)
        elif subtasks := self.judge.problem.subtasks:
            trial.scopes = tuple(each.name for each in subtasks if self.is_legal(trial.data, each.name))
        note_traits(trial, self.dictionary)
        if len(trial.data) >= self.full_size:
            note_answer_at_full_size(trial)
        if self.bound_goals:
            self.bound_goals.note_outcome(trial)

    def _study(self, trial: Trial, rng: Rng, known: KnownGoal | None, ranked: bool) -> bool:
        self._note_looks(trial)
        if known:
            trial.meet(*known)
        is_novel = trial.in_suite or any(self.pool.met[goal] == 0 and goal.kind.first > 1 for goal in trial.goals)
        for solution in self.instrumented:
            if self._is_due(solution, trial, is_novel):
                began = self.clock.now()
                self._trace(solution, trial)
                _note_trace(solution, trial)
                is_novel = is_novel or self.pool.has_new_bits(trial)
                if not trial.in_suite and self._may_kill(1.5 if is_novel else 1):
                    trial.goals |= self.kill(solution, trial, self._mutants_to_try(solution, trial, rng, is_novel))
                self.spending.add(solution, began)
        if ranked and self._may_kill(1.3):
            self._rank(trial)
        return self.screener.screen(trial, is_novel, self.is_behind)

    def kill(
        self, solution: InstrumentedSolution, trial: Trial, numbers: Sequence[int], budget: float = 0.2
    ) -> set[Goal]:
        """The goals of those mutants that it kills within `budget` seconds."""
        if self._reference.program.language.name == "pypy" and solution.name not in trial.traces:
            return set()  # Its mutants run in CPython, which the reference's time says nothing of.
        began = self.clock.now()
        killed = list(solution.killed(trial, numbers, self.seconds_of(solution, trial), budget, self.clock))
        self.spending.add("mutants", began)
        return {solution.goal(number, scope) for number in killed for scope in trial.scopes}

    def seconds_of(self, solution: InstrumentedSolution, trial: Trial) -> float:
        """Only the reference was timed, and a second solution is often in Python."""
        return trial.seconds * (1 if solution.name == self._reference.name else 50)

    def verify(self, trial: Trial) -> bool:
        """Whether every witness, really run, passes it."""
        if trial.is_sound is None:
            trial.is_sound = self._is_sound(trial)
        return trial.is_sound

    def _is_sound(self, trial: Trial) -> bool:
        if trial.is_from_copy:
            run = self.comparer.run(self._reference, trial.data, None)
            if not run.passed:
                self.comparer.confirm(self._reference, trial.draw)
                return False
            trial.answer, trial.is_from_copy = run.printed, False
        # The reference has answered, so only a checker of the setter's could object to it.
        asked = (each for each in self.comparer.solutions if self.judge.custom or each is not self._reference)
        return all(self.screener.really_passes(solution, trial) for solution in asked if solution.witness)

    def _rank(self, trial: Trial) -> None:
        """An input on which many slips show is likely to show others too."""
        killed: set[Goal] = set()
        for solution in self.instrumented:
            if solution.name in trial.traces:
                killed |= self.kill(solution, trial, solution.subtle(trial.traces[solution.name]))
        trial.goals |= killed
        mutants = {goal.key for goal in killed}
        for mutant in mutants:
            trial.meet(SENSITIVE, mutant, "kills many subtle mutants at once")
        trial.measures[SUBTLE_KILLS] = len(mutants)

    def _may_kill(self, urgency: float) -> bool:
        urgency *= 0.6 if self.is_behind else 1
        return self.kills_mutants and self.spending.allows("mutants", urgency * _MUTANTS_SHARE)

    def _is_due(self, solution: InstrumentedSolution, trial: Trial, is_novel: bool) -> bool:
        """A second solution, which is usually the slower one, sees what time allows of the smaller inputs."""
        if solution.name == self._reference.name:
            return True
        share = _SECOND_SHARE * (2 if is_novel else 1)
        return len(trial.data) < 8 * SMALL and (trial.in_suite or self.spending.allows(solution, share))

    def _trace(self, solution: InstrumentedSolution, trial: Trial) -> None:
        """Unless that looks too slow, by how much slower than the reference the last long trace was."""
        limit = 4 * TRACE_SECONDS
        expected = trial.cost * self._slowdown.get(solution.name, 1)
        quick = _QUICK_WHEN_BEHIND if self.is_behind and not trial.in_suite else QUICK
        is_due = expected < quick or (expected < limit and self.spending.allows("long traces", _TRACING_SHARE))
        if solution.name not in trial.traces and is_due:
            began = self.clock.now()
            run = solution.trace(trial.data, limit)
            cost = self.clock.run_time(run.seconds, trial.load) if run else limit
            if cost > quick:
                self._slowdown[solution.name] = min(cost / max(trial.cost, estimated_run(0)), INTERPRETING)
                self.spending.add("long traces", began)
            if run and run.trace:
                trial.traces[solution.name] = run.trace

    def _mutants_to_try(self, solution: InstrumentedSolution, trial: Trial, rng: Rng, is_novel: bool) -> list[int]:
        """Those still wanted. One that keeps surviving is likely equivalent, and rests."""
        if solution.name not in trial.traces and (solution.name != self._reference.name or len(trial.data) < SMALL):
            return []
        patience = 150 if is_novel else 25
        return [
            number
            for number in self.wanted_mutants(solution, trial, MUTANT.wanted)
            if len(trial.data) > SMALL or rng.integer(0, solution.attempts[number]) <= patience
        ]

    def wanted_mutants(self, solution: InstrumentedSolution, trial: Trial, enough: int) -> list[int]:
        """Those at risk that fewer than `enough` inputs kill, least tried first."""
        wanted = [
            number
            for number in solution.at_risk(trial.traces.get(solution.name))
            if any(self.pool.met[solution.goal(number, scope)] < enough for scope in trial.scopes)
        ]
        return sorted(wanted, key=lambda number: solution.attempts[number])


def _note_trace(solution: InstrumentedSolution, trial: Trial) -> None:
    if trace := trial.traces.get(solution.name):
        trial.measures[f"the most work for {solution.name}"] = trace.work
        if trial.size_class == 0 and trial.cases == 1:
            course = hash(trace.bits & at_every_site(BRANCHES, len(solution.sites)))
            trial.meet(STRUCTURE, (solution.name, course), "is a tiny input that takes a course of its own")


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:12]

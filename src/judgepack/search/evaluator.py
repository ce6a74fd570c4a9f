"""Trying one input: is it legal, what is its answer, what does it reach, and whom does it break?"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from judgepack.diagnostics import Diagnostic, Place
from judgepack.finished import Verdict
from judgepack.judging.judge import Judge
from judgepack.judging.spread import kinds, stated_cases
from judgepack.judging.timing import SLOW_MARGIN
from judgepack.judging.witnesses import witnesses
from judgepack.search.budget import Clock, estimated_run
from judgepack.search.comparing import ComparedSolution, Comparer
from judgepack.search.dictionary import Dictionary
from judgepack.search.goals import MUTANT, SENSITIVE, SMALL, WRONG, Goal, GoalKind, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.pool import Pool
from judgepack.search.sources import Declaration, Draw, Legality
from judgepack.search.traits import note_traits
from judgepack.shapes.rng import Rng

SUBTLE_KILLS = "the most subtle mutants killed"
KnownGoal = tuple[GoalKind, Hashable, str]
"""A goal that an input meets by the way it was made: its kind, key and reason."""

_TRACE_SECONDS = 0.25
_MAX_ANSWER_KINDS = 16
_COMPARING_SHARE = 0.15
"""Of the search's time, for running the other right solutions on inputs that show nothing new."""
_WRONG_SHARE = 0.3
"""The same for each declared wrong solution."""
_COMPARED_RUN = 10
"""In runs of the reference: the others tend to be in Python, or sanitized."""
_VALIDATING_BYTE = 5e-7
"""Roughly the seconds that Python takes to make and validate a byte of input."""


class Evaluator:
    """Any thread may use it."""

    def __init__(self, judge: Judge, is_legal: Legality, dictionary: Dictionary, clock: Clock) -> None:
        self.judge = judge
        self.is_legal = is_legal
        self.dictionary = dictionary
        self.clock = clock
        spec = judge.problem.spec
        self.declaration = Declaration(judge.problem, spec, is_legal, dictionary) if spec else None
        self.comparer = Comparer(judge, witnesses(judge))
        self.instrumented: list[InstrumentedSolution] = []
        self.pool = Pool()
        self.setbacks: dict[Place | None, Diagnostic] = {}
        """The first failure of each generator. The search goes on without that input."""
        self.tried = 0
        self.kills_mutants = True
        self.scopes_of: Callable[[bytes], tuple[str, ...]] | None = None
        """In place of the subtasks that an input satisfies."""
        self._reference = self.comparer.reference
        self._seen: set[bytes] = set()
        self._spent: defaultdict[object, float] = defaultdict(float)
        self._slowdown: dict[str, float] = {}
        self._began = clock.now()

    def attempt(
        self, draw: Draw | None, rng: Rng, known: KnownGoal | None = None, ranked: bool = False
    ) -> Trial | None:
        """Both steps below. None for an input that is illegal, was tried before, or breaks a right solution."""
        trial = self.run_reference(draw) if draw and _digest(draw.data) not in self._seen else None
        return trial if trial and self.examine(trial, rng, known, ranked) else None

    def run_reference(self, draw: Draw, answer: bytes | None = None) -> Trial | None:
        """Its answer and the reference's trace, and no more. One with a given `answer` is known to be legal."""
        data = draw.data
        self.clock.charge(_VALIDATING_BYTE * len(data))
        if answer is None and not self.is_legal(data, None):
            return None
        self.tried += 1
        # The instrumented copy answers several times sooner than the real program, which `verify` asks in the end.
        own = next((each for each in self.instrumented if each.name == self._reference.name), None)
        traced = own.trace(data, _TRACE_SECONDS) if own and len(data) < SMALL else None
        if own and traced and traced.trace and answer in (None, traced.output):
            trial = Trial(draw, traced.output, traced.seconds, traces={own.name: traced.trace})
        else:
            run = self.comparer.run(self._reference, data, None)
            if not run.passed:
                self.comparer.confirm(self._reference, draw)
                return None
            trial = Trial(draw, run.printed if answer is None else answer, run.result.time)
        trial.cost = self.clock.run_time(trial.seconds, len(data))
        self._classify(trial)
        return trial

    def examine(self, trial: Trial, rng: Rng, known: KnownGoal | None = None, ranked: bool = False) -> bool:
        """Everything else that it shows, after which the pool may keep it. False if it breaks a right solution.

        A `ranked` input is also measured by how many subtle mutants it kills.
        """
        if (digest := _digest(trial.data)) in self._seen and not trial.in_suite:
            return True
        self._seen.add(digest)
        if self.scopes_of:
            trial.scopes = self.scopes_of(trial.data)
        elif subtasks := self.judge.problem.subtasks:
            trial.scopes = tuple(each.name for each in subtasks if self.is_legal(trial.data, each.name))
        note_traits(trial, self.dictionary)
        if known:
            trial.meet(*known)
        is_novel = trial.in_suite or any(self.pool.met[goal] == 0 and goal.kind.first > 1 for goal in trial.goals)
        for solution in self.instrumented:
            if self._is_due(solution, trial, is_novel):
                began = self.clock.now()
                self._trace(solution, trial)
                is_novel = is_novel or self.pool.has_new_bits(trial)
                if self.kills_mutants and not trial.in_suite:
                    self.kill(solution, trial, self._mutants_to_try(solution, trial, rng, is_novel))
                self._spent[solution] += self.clock.now() - began
        if ranked and self.kills_mutants and not self.judge.custom:  # A checker of the setter's is too slow for it.
            self._rank(trial)
        for compared in self.comparer.solutions:
            if compared.role in ("wrong", "slow"):
                self._try_to_reject(compared, trial, is_novel)
            elif self._is_compared(compared, trial, is_novel) and not self._passes(compared, trial):
                return False
        if trial.scopes:
            self.pool.offer(trial)
        return True

    def kill(
        self, solution: InstrumentedSolution, trial: Trial, numbers: Sequence[int], budget: float = 0.3
    ) -> list[int]:
        """Those of the mutants that it kills within `budget` seconds."""
        # Only the reference was timed, and a second solution is often in Python.
        own_seconds = trial.seconds * (1 if solution.name == self._reference.name else 50)
        killed = list(solution.killed(trial, numbers, own_seconds, budget, self.clock))
        for number in killed:
            trial.goals.update(solution.goal(number, scope) for scope in trial.scopes)
        return killed

    def verify(self, trial: Trial) -> bool:
        """Whether every witness, really run, passes it."""
        run = self.comparer.run(self._reference, trial.data, None)
        if not run.passed:
            self.comparer.confirm(self._reference, trial.draw)
            return False
        trial.answer = run.printed
        return all(self._passes(solution, trial) for solution in self.comparer.solutions if solution.witness)

    def _classify(self, trial: Trial) -> None:
        problem, known = self.judge.problem, self.pool.kind_counts
        for kind, count in kinds(problem, trial.data, trial.answer).items():
            # Where answers are words made from the input, each would otherwise be a rare kind of its own.
            is_kind = kind in known or len(known) < _MAX_ANSWER_KINDS or not kind.isalpha()
            trial.kinds[kind if is_kind else "text"] += count
        if problem.spec and (cases := problem.spec.cases):
            trial.cases = (trial.kinds.total() if cases.counter else stated_cases(problem, trial.data)) or 1

    def _rank(self, trial: Trial) -> None:
        """An input on which many slips show is likely to show others too."""
        count = 0
        for solution in self.instrumented:
            if solution.name in trial.traces:
                for number in self.kill(solution, trial, solution.subtle(trial.traces[solution.name])):
                    trial.meet(SENSITIVE, (solution.name, number), "kills many subtle mutants at once")
                    count += 1
        trial.measures[SUBTLE_KILLS] = count

    def _may_spend(self, spender: object, share: float) -> bool:
        return self._spent[spender] < share * (self.clock.now() - self._began) * self.judge.engine.jobs

    def _is_due(self, solution: InstrumentedSolution, trial: Trial, is_novel: bool) -> bool:
        """A second solution, which is usually the slower one, sees what time allows of the smaller inputs."""
        if solution.name == self._reference.name:
            return True
        share = _COMPARING_SHARE * (2 if is_novel else 1)
        return len(trial.data) < 8 * SMALL and (trial.in_suite or self._may_spend(solution, share))

    def _trace(self, solution: InstrumentedSolution, trial: Trial) -> None:
        """Unless that looks too slow, by how much slower than the reference the last long trace was."""
        limit, shortest = 4 * _TRACE_SECONDS, 0.02
        if solution.name not in trial.traces and trial.cost * self._slowdown.get(solution.name, 1) < limit:
            run = solution.trace(trial.data, limit)
            cost = self.clock.run_time(run.seconds, len(trial.data)) if run else limit
            if trial.cost > shortest or not run:
                self._slowdown[solution.name] = cost / max(trial.cost, shortest)
            if run and run.trace:
                trial.traces[solution.name] = run.trace
        if trace := trial.traces.get(solution.name):
            trial.measures[f"the most work for {solution.name}"] = trace.work

    def _mutants_to_try(self, solution: InstrumentedSolution, trial: Trial, rng: Rng, is_novel: bool) -> list[int]:
        """Those still wanted, least tried first. One that keeps surviving is likely equivalent, and rests."""
        if solution.name not in trial.traces and solution.name != self._reference.name:
            return []
        patience = 150 if is_novel else 25
        wanted = [
            number
            for number in solution.at_risk(trial.traces.get(solution.name))
            if any(self.pool.met[solution.goal(number, scope)] < MUTANT.wanted for scope in trial.scopes)
            and (len(trial.data) > SMALL or rng.integer(0, solution.attempts[number]) <= patience)
        ]
        return sorted(wanted, key=lambda number: solution.attempts[number])

    def _is_compared(self, solution: ComparedSolution, trial: Trial, is_novel: bool) -> bool:
        if solution.always:
            return True
        if trial.in_suite or solution in self.comparer.failures:
            return False
        share = _COMPARING_SHARE / len(self.comparer.solutions)
        if solution is self._reference and not self.judge.custom:
            return self._may_spend(solution, share / 5)  # It has just answered, and no checker can object.
        return self._may_spend(solution, share * (3 if is_novel else 1))

    def _try_to_reject(self, solution: ComparedSolution, trial: Trial, is_novel: bool) -> None:
        goals = [Goal(WRONG, scope, solution.name, f"rejects {solution.name}") for scope in trial.scopes]
        is_slow = solution.role == "slow"
        is_due = len(trial.data) > SMALL if is_slow else is_novel or self._may_spend(solution, _WRONG_SHARE)
        if is_due and any(self.pool.met[goal] < WRONG.wanted for goal in goals):
            verdict, seconds = self._run(solution, trial, patience=SLOW_MARGIN)
            if verdict in solution.verdicts:
                trial.goals.update(goals)
            if is_slow:
                trial.measures[f"the slowest run of {solution.name}"] = round(seconds, 2)

    def _passes(self, solution: ComparedSolution, trial: Trial) -> bool:
        if solution.role == "brute force" and len(trial.data) > SMALL:
            return True
        verdict, _ = self._run(solution, trial)
        return not (verdict in solution.verdicts and self.comparer.confirm(solution, trial.draw))

    def _run(self, solution: ComparedSolution, trial: Trial, patience: float = 1) -> tuple[Verdict, float]:
        began = self.clock.now()
        result = self.comparer.run(solution, trial.data, trial.answer, patience).result
        self.clock.charge(_COMPARED_RUN * estimated_run(len(trial.data)))
        self._spent[solution] += self.clock.now() - began
        return result.verdict, result.time


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:12]

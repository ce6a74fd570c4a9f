"""Trying one input: is it legal, what is its answer, what does it reach, and whom does it break?"""

from __future__ import annotations

import hashlib
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Literal

from judgepack.diagnostics import Diagnostic, Place
from judgepack.engine.model import Program
from judgepack.finished import Result, Verdict
from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Attempt, Judge
from judgepack.judging.spread import kinds, stated_cases
from judgepack.judging.witnesses import Witness
from judgepack.search.dictionary import Dictionary
from judgepack.search.pool import Pool
from judgepack.search.subject import Subject
from judgepack.search.traits import note_traits
from judgepack.search.trial import MUTANT, SENSITIVE, SMALL, WRONG, Goal, Trial, Worth
from judgepack.shapes.rng import Rng
from judgepack.workspace.model import Folder

SHARPNESS = "the most subtle mutants killed"
Merit = tuple[Worth, Hashable, str]
"""A goal that an input meets by the way it was made."""

_TRACE_SECONDS = 0.25
_MAX_KINDS = 16
_RIVALS_SHARE = 0.15
"""Of the search's time, for running the other right solutions on inputs that show nothing new."""
_BRUTE_FORCE_SECONDS = 0.2


@dataclass(eq=False)
class Rival:
    """A real program that inputs are tried on."""

    name: str
    program: Program
    role: Literal["right", "recheck", "brute force", "wrong", "slow"]
    verdicts: Collection[Verdict] = tuple(verdict for verdict in Verdict if verdict != Verdict.AC)
    """Those that count as its failing."""
    always: bool = False
    """It runs on every input, whatever that costs."""
    witness: Witness | None = None
    """None for a program that is only on trial."""

    @classmethod
    def of(cls, witness: Witness) -> Rival:
        name, program = witness.solution.name, witness.program
        if witness.recheck:
            return cls(name, program, "recheck", witness.objections, witness=witness)
        if witness.solution.folder is Folder.BRUTE_FORCE:
            return cls(name, program, "brute force", witness.objections, witness=witness)
        return cls(name, program, "right", witness=witness)


@dataclass(frozen=True)
class Failure:
    """A legal input on which a program fails that was taken to be right."""

    rival: Rival
    data: bytes
    answer: bytes | None
    attempt: Attempt


@dataclass
class Lab:
    judge: Judge
    reference: Rival
    rivals: list[Rival]
    accepts: Callable[[bytes, str | None], bool]
    """Whether an input is legal, and inside a subtask."""
    dictionary: Dictionary
    subjects: list[Subject] = field(default_factory=list)
    pool: Pool = field(default_factory=Pool)
    failures: dict[Rival, Failure] = field(default_factory=dict)
    setbacks: dict[Place | None, Diagnostic] = field(default_factory=dict)
    """The first failure of each generator. The search goes on without that input."""
    tried: int = 0
    kills_mutants: bool = True
    _seen: set[bytes] = field(default_factory=set)
    _spent: defaultdict[str | Rival, float] = field(default_factory=lambda: defaultdict(float))
    _slowdown: dict[str, float] = field(default_factory=dict)
    _began: float = field(default_factory=time.monotonic)

    def attempt(
        self, data: bytes, origin: str, rng: Rng, merit: Merit | None = None, ranked: bool = False
    ) -> Trial | None:
        """The whole of it. None for an input that is illegal, was tried before, or breaks a right solution."""
        trial = None if _digest(data) in self._seen else self.glance(data, origin)
        return trial if trial and self.examine(trial, rng, merit, ranked) else None

    def glance(self, data: bytes, origin: str, answer: bytes | None = None) -> Trial | None:
        """Its answer and the reference's trace, and no more. One with a given `answer` is known to be legal."""
        if answer is None and not self.accepts(data, None):
            return None
        self.tried += 1
        own = next((subject for subject in self.subjects if subject.name == self.reference.name), None)
        quick = own.trace(data, _TRACE_SECONDS) if own and len(data) < SMALL else None
        if own and quick and quick.trace and (answer is None or answer == quick.output):
            trial = Trial(data, origin, quick.output, quick.seconds, Counter(), traces={own.name: quick.trace})
        else:
            run = self.judge.run_uncached(self.reference.program, data, None)
            if not run.passed:
                self._confirm(self.reference, data)
                return None
            trial = Trial(data, origin, run.printed if answer is None else answer, run.result.time, Counter())
        for kind, count in () if self.judge.interactor else kinds(self.judge.problem, data, trial.answer).items():
            # Where answers are words made from the input, each would otherwise be a rare kind of its own.
            is_kind = kind in self.pool.kind_counts or len(self.pool.kind_counts) < _MAX_KINDS or not kind.isalpha()
            trial.kinds[kind if is_kind else "text"] += count
        if (spec := self.judge.problem.spec) and spec.cases:
            trial.cases = (trial.kinds.total() if spec.cases.counter else stated_cases(self.judge.problem, data)) or 1
        return trial

    def examine(self, trial: Trial, rng: Rng, merit: Merit | None = None, ranked: bool = False) -> bool:
        """Everything else that it shows, after which the pool may keep it. False if it breaks a right solution."""
        if not self._is_new(trial.data) and not trial.in_suite:
            return True
        if subtasks := self.judge.problem.subtasks:
            trial.scopes = tuple(each.name for each in subtasks if self.accepts(trial.data, each.name))
        note_traits(trial, self.dictionary)
        if merit:
            trial.meet(*merit)
        is_novel = trial.in_suite or any(self.pool.met[goal] == 0 and goal.worth.first > 1 for goal in trial.goals)
        for subject in self.subjects:
            if self._is_due(subject, trial, is_novel):
                began = time.monotonic()
                self._trace(subject, trial)
                is_novel = is_novel or self.pool.has_new_bits(trial)
                if self.kills_mutants and not trial.in_suite:
                    self.kill(subject, trial, self._worth_trying(subject, trial, rng, is_novel))
                self._spent[subject.name] += time.monotonic() - began
        if ranked and self.kills_mutants and not self.judge.custom:  # A checker of the setter's is too slow for it.
            self._rank(trial)
        if not all(self._challenge(rival, trial, is_novel) for rival in self.rivals):
            return False
        if trial.scopes:
            self.pool.offer(trial)
        return True

    def kill(self, subject: Subject, trial: Trial, numbers: Sequence[int], budget: float = 0.3) -> list[int]:
        own_seconds = trial.seconds * (1 if subject.name == self.reference.name else 50)
        killed = list(subject.killed(trial, numbers, own_seconds, budget))
        for number in killed:
            trial.goals.update(subject.goal(number, scope) for scope in trial.scopes)
        return killed

    def _rank(self, trial: Trial) -> None:
        """How many subtle mutants it kills. An input on which many slips show is likely to show others too."""
        count = 0
        for subject in self.subjects:
            if subject.name in trial.traces:
                for number in self.kill(subject, trial, subject.subtle(trial.traces[subject.name])):
                    trial.meet(SENSITIVE, (subject.name, number), "kills many subtle mutants at once")
                    count += 1
        trial.measures[SHARPNESS] = count

    def verify(self, trial: Trial) -> bool:
        """Whether every witness, really run, passes it."""
        run = self.judge.run_uncached(self.reference.program, trial.data, None)
        if not run.passed:
            self._confirm(self.reference, trial.data)
            return False
        trial.answer = run.printed
        return all(self._passes(rival, trial) for rival in self.rivals if rival.witness)

    def failure(self, rival: Rival, data: bytes, patience: float = 1) -> Failure | None:
        """Against the answer of the real reference. Where that cannot answer, the failure is its own."""
        truth = self._run(self.reference, data, None, patience if rival is self.reference else 1)
        if not truth.passed:
            return Failure(self.reference, data, None, truth)
        if rival is self.reference:
            checked = self._guarded(lambda: self.judge.checked(truth, data, truth.output))
            return None if checked.passed else Failure(rival, data, None, checked)
        attempt = self._run(rival, data, truth.printed, patience)
        return Failure(rival, data, truth.printed, attempt) if attempt.result.verdict in rival.verdicts else None

    def doubts(self, failure: Failure) -> list[Failure]:
        """The failures of witnesses that put the answer in doubt, so that this failure shows nothing."""
        data, answer = failure.data, failure.answer
        if answer is None:
            return []
        if own := self.failure(self.reference, data):
            return [own]
        found = []
        for rival in self.rivals:
            witness = rival.witness
            if witness is None or rival in (self.reference, failure.rival):
                continue
            # Between two of the jury's solutions there is no verdict, only a disagreement, which stands by itself.
            if failure.rival.witness and rival.name != self.reference.name:
                continue
            attempt = self._guarded(partial(witness.testify, self.judge, data, answer))
            if attempt.result.verdict in witness.objections:
                found.append(Failure(rival, data, answer, attempt))
        return [each for each in found if each.rival.name == self.reference.name] or found

    def _run(self, rival: Rival, data: bytes, answer: bytes | None, patience: float = 1) -> Attempt:
        seconds = _BRUTE_FORCE_SECONDS if rival.role == "brute force" else self.judge.time_limit(rival.program)
        return self._guarded(partial(self.judge.run_uncached, rival.program, data, answer, seconds * patience))

    @staticmethod
    def _guarded(run: Callable[[], Attempt]) -> Attempt:
        try:
            return run()
        except CheckerFault as fault:
            # The checker broke, or this output beats the jury's. Either way the setter must see the input.
            return Attempt(Result(Verdict.WA, Fraction(0), 0, 0, fault.diagnostic.message))

    def _is_new(self, data: bytes) -> bool:
        digest = _digest(data)
        is_new = digest not in self._seen
        self._seen.add(digest)
        return is_new

    def _may_spend(self, spender: str | Rival, share: float) -> bool:
        return self._spent[spender] < share * (time.monotonic() - self._began) * self.judge.engine.jobs

    def _is_due(self, subject: Subject, trial: Trial, is_novel: bool) -> bool:
        """A second solution, which is usually the slower one, sees what time allows of the smaller inputs."""
        if subject.name == self.reference.name:
            return True
        share = _RIVALS_SHARE * (2 if is_novel else 1)
        return len(trial.data) < 8 * SMALL and (trial.in_suite or self._may_spend(subject.name, share))

    def _trace(self, subject: Subject, trial: Trial) -> None:
        slowdown = self._slowdown.get(subject.name, 1)
        if subject.name not in trial.traces and trial.seconds * slowdown < 4 * _TRACE_SECONDS:
            run = subject.trace(trial.data, 4 * _TRACE_SECONDS)
            if trial.seconds > 0.02 or not run:
                self._slowdown[subject.name] = (run.seconds if run else 4 * _TRACE_SECONDS) / max(trial.seconds, 0.02)
            if run and run.trace:
                trial.traces[subject.name] = run.trace
        if trace := trial.traces.get(subject.name):
            trial.measures[f"the most work for {subject.name}"] = trace.work

    def _worth_trying(self, subject: Subject, trial: Trial, rng: Rng, is_novel: bool) -> list[int]:
        """The mutants still wanted, least tried first. One that keeps surviving is likely equivalent, and rests."""
        if subject.name not in trial.traces and subject.name != self.reference.name:
            return []
        patience = 150 if is_novel else 25
        wanted = [
            number
            for number in subject.at_risk(trial.traces.get(subject.name))
            if any(self.pool.met[subject.goal(number, scope)] < MUTANT.wanted for scope in trial.scopes)
            and (len(trial.data) > SMALL or rng.integer(0, subject.attempts[number]) <= patience)
        ]
        return sorted(wanted, key=lambda number: subject.attempts[number])

    def _challenge(self, rival: Rival, trial: Trial, is_novel: bool) -> bool:
        if rival.role not in ("wrong", "slow"):
            # The reference has just answered. Unless a checker can find fault with that, little is gained.
            is_idle = rival is self.reference and not self.judge.custom
            share = _RIVALS_SHARE / len(self.rivals) * (0.2 if is_idle else 3 if is_novel else 1)
            is_due = self._may_spend(rival, share) and not trial.in_suite and rival not in self.failures
            return not (is_due or rival.always) or self._passes(rival, trial)
        goals = [Goal(WRONG, scope, rival.name, f"rejects {rival.name}") for scope in trial.scopes]
        is_due = len(trial.data) > SMALL if rival.role == "slow" else is_novel or self._may_spend(rival, 0.3)
        if is_due and any(self.pool.met[goal] < WRONG.wanted for goal in goals):
            result = self._timed(rival, trial, patience=1.5).result
            if result.verdict in rival.verdicts:
                trial.goals.update(goals)
            if rival.role == "slow":
                trial.measures[f"the slowest run of {rival.name}"] = round(result.time, 2)
        return True

    def _passes(self, rival: Rival, trial: Trial) -> bool:
        if rival.role == "brute force" and len(trial.data) > SMALL:
            return True
        failed = self._timed(rival, trial).result.verdict in rival.verdicts
        return not (failed and self._confirm(rival, trial.data))

    def _timed(self, rival: Rival, trial: Trial, patience: float = 1) -> Attempt:
        began = time.monotonic()
        attempt = self._run(rival, trial.data, trial.answer, patience)
        self._spent[rival] += time.monotonic() - began
        return attempt

    def _confirm(self, rival: Rival, data: bytes) -> bool:
        """Whether it, or the reference, fails when run again with nothing else running."""
        if rival in self.failures:
            return True
        with self.judge.engine.alone():
            failure = self.failure(rival, data)
        if failure:
            self.failures.setdefault(failure.rival, failure)
        return failure is not None


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:12]

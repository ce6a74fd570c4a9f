"""Real solutions, compared with the reference on the inputs that a search makes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Literal

from judgepack.engine.model import Program
from judgepack.finished import Result, Verdict
from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.judging.runs import Attempt
from judgepack.judging.witnesses import Witness
from judgepack.search.mutation.building import SolutionSource
from judgepack.search.mutation.server import Server
from judgepack.search.sources import Draw
from judgepack.workspace.model import Folder

ComparedRole = Literal["right", "recheck", "brute force", "wrong", "slow"]

_BRUTE_FORCE_SECONDS = 0.2
"""A search cannot wait for a brute force. It gets its full time only in `doubts`."""
_RECHECK_SECONDS = 2
"""Nor for the sanitizers, which may take 20 times as long as the solution. The build gives them that on every find."""


@dataclass(eq=False)
class ComparedSolution:
    name: str
    path: Path
    program: Program
    role: ComparedRole
    """The last two are declared so. The others are taken to be right, and their failure is a counterexample."""
    verdicts: Collection[Verdict] = tuple(verdict for verdict in Verdict if verdict != Verdict.AC)
    """Those that count as its failing."""
    always: bool = False
    """It runs on every input, whatever that costs."""
    witness: Witness | None = None
    """None for a program that is only on trial."""
    copy: Server | None = None
    """It answers small inputs far sooner. Where it seems to fail, the real program is asked."""

    @classmethod
    def of(cls, witness: Witness) -> ComparedSolution:
        name, path, program = witness.solution.name, witness.solution.path, witness.program
        if witness.recheck:
            return cls(name, path, program, "recheck", witness.objections, witness=witness)
        if witness.solution.folder is Folder.BRUTE_FORCE:
            return cls(name, path, program, "brute force", witness.objections, witness=witness)
        return cls(name, path, program, "right", witness=witness)

    @property
    def may_be_slow(self) -> bool:
        """Whether making it slow is an aim: it is declared so, or on trial."""
        return not self.witness and Verdict.TLE in self.verdicts

    def make_copy(self, judge: Judge) -> None:
        """Where its language allows. What a recheck looks for would not show in a copy."""
        source = None if self.role == "recheck" else SolutionSource.of(judge, self.path, self.program)
        if source and (served := source.served([])):
            self.copy = served.server


@dataclass(frozen=True)
class Failure:
    """A legal input on which a program fails that was taken to be right."""

    solution: ComparedSolution
    draw: Draw
    answer: bytes | None
    """None when the reference itself fails."""
    attempt: Attempt


class Comparer:
    def __init__(self, judge: Judge, witnesses: Sequence[Witness]) -> None:
        self._judge = judge
        self.solutions = [ComparedSolution.of(witness) for witness in witnesses]
        self.reference = self.solutions[0]
        self.failures: dict[ComparedSolution, Failure] = {}
        """The first of each solution."""
        self._unconfirmed: dict[tuple[ComparedSolution, bytes], Draw] = {}

    def run(self, solution: ComparedSolution, data: bytes, answer: bytes | None, patience: float = 1) -> Attempt:
        seconds = self._judge.time_limit(solution.program)
        if solution.role == "brute force":
            seconds = _BRUTE_FORCE_SECONDS * (3 if solution is self.reference else 1)  # Or else the input is lost.
        elif solution.role == "recheck":
            seconds = min(seconds, _RECHECK_SECONDS)
        return _guarded(partial(self._judge.run_uncached, solution.program, data, answer, seconds * patience))

    def is_beyond_reference(self, attempt: Attempt) -> bool:
        """Whether this run of the reference is only that of a brute force on an input too large for it."""
        return self.reference.role == "brute force" and attempt.result.verdict in (Verdict.TLE, Verdict.MLE)

    def failure(self, solution: ComparedSolution, draw: Draw, patience: float = 1) -> Failure | None:
        """Against the answer of the real reference. Where that cannot answer, the failure is its own."""
        is_reference = solution is self.reference
        truth = self.run(self.reference, draw.data, None, patience if is_reference else 1)
        if is_reference:
            truth = _guarded(partial(self._judge.checked, truth, draw.data, truth.output))
        if self.is_beyond_reference(truth):
            return None
        if not truth.passed:
            return Failure(self.reference, draw, None, truth)
        if is_reference:
            return None
        attempt = self.run(solution, draw.data, truth.printed, patience)
        return Failure(solution, draw, truth.printed, attempt) if attempt.result.verdict in solution.verdicts else None

    def confirm(self, solution: ComparedSolution, draw: Draw) -> bool:
        """Whether it, or the reference, fails when run again with nothing else running. That failure is kept."""
        if solution in self.failures:
            return True
        self._unconfirmed[solution, draw.data] = draw
        with self._judge.engine.alone():
            failure = self.failure(solution, draw)
        if failure:
            self.failures.setdefault(failure.solution, failure)
        self._unconfirmed.pop((solution, draw.data), None)
        return failure is not None

    def confirm_stopped(self) -> None:
        """After a search: the failures whose second run was stopped by a deadline or Ctrl-C."""
        for (solution, _), draw in list(self._unconfirmed.items()):
            self.confirm(solution, draw)

    def doubts(self, failure: Failure) -> list[Failure]:
        """The failures of witnesses that put the answer in doubt, so that this failure shows nothing."""
        draw, answer = failure.draw, failure.answer
        if answer is None:
            return []
        if own := self.failure(self.reference, draw):
            return [own]
        found = []
        for solution in self.solutions:
            witness = solution.witness
            if witness is None or solution in (self.reference, failure.solution):
                continue
            # Between two of the jury's solutions there is no verdict, only a disagreement, which stands by itself.
            if failure.solution.witness and solution.name != self.reference.name:
                continue
            attempt = _guarded(partial(witness.testify, self._judge, draw.data, answer))
            if attempt.result.verdict in witness.objections:
                found.append(Failure(solution, draw, answer, attempt))
        return [each for each in found if each.solution.name == self.reference.name] or found


def _guarded(run: Callable[[], Attempt]) -> Attempt:
    try:
        return run()
    except CheckerFault as fault:
        # The checker broke, or this output beats the jury's. Either way the setter must see the input.
        return Attempt(Result(Verdict.WA, Fraction(0), 0, 0, fault.diagnostic.message))

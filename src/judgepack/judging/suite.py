"""One program on a whole suite: which tests it is run on, and in which order.

Whether a test is run depends only on the results of earlier ones, so the outcome is the same for any number of jobs.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from judgepack.engine.model import Program
from judgepack.finished import Judged, Result, Test, Verdict
from judgepack.judging.checker import CheckerFault, blaming
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS
from judgepack.judging.runs import restored, stored
from judgepack.judging.scoring import summarize
from judgepack.judging.timing import ACCEPTED_PATIENCE, SLOW_MARGIN
from judgepack.workspace.model import Folder, Solution

TIME_FOR_FAILURES = 3.0
"""A solution that has failed goes on through the tests until it has used this many time limits in all."""
SHORT_TRY = 0.2
MAX_SHORT_TRIES = 6
"""After its first timeout a brute force gets `SHORT_TRY` of the limit for a test, until that has failed this often."""

_ONE_AT_A_TIME = (Folder.TIME_LIMIT_EXCEEDED, Folder.PARTIALLY_ACCEPTED)
"""A run started ahead of its turn would most likely be a wasted timeout."""


def judge_suite(judge: Judge, program: Program, tests: Sequence[Test], name: str, solution: Solution | None) -> Judged:
    if program.language is OUTPUTS:  # Nothing is handed in for a sample.
        tests = [test for test in tests if not test.sample]
    problem, walk = judge.problem, _Walk(judge, program, tests, name, solution.folder if solution else None)
    key = [
        ["suite", program.key, judge.checker.key, judge.runner.key(None), walk.folder, repr(judge.limits(program))],
        [[subtask.name, subtask.scoring] for subtask in problem.subtasks],
        [[test.name, test.source_name, test.input, test.answer, test.sample, test.subtasks] for test in tests],
    ]
    # Kept whole, because which runs are started ahead of their turn differs from build to build.
    found = dict(judge.engine.store.memo(key, walk.results))
    results = {test.name: restored(found[test.name]) for test in tests if test.name in found}
    language, limit = program.language.name, judge.time_limit(program)
    return summarize(problem, tests, results, name=name, solution=solution, language=language, time_limit=limit)


@dataclass(frozen=True)
class _Walk:
    judge: Judge
    program: Program
    tests: Sequence[Test]
    name: str
    folder: Folder | None

    def results(self) -> list[Any]:
        results = self._smallest_first() if self.folder == Folder.BRUTE_FORCE else self._in_order()
        return [[name, stored(result)] for name, result in results.items()]

    def _in_order(self) -> dict[str, Result]:
        ahead = {} if self.folder in _ONE_AT_A_TIME else self._run_ahead()
        results: dict[str, Result] = {}
        settled = _Settled(self.judge, self.program)
        for test in self.tests:
            if settled.needs(test):
                results[test.name] = ahead.get(test.name) or self._run(test)
                settled.add(test, results[test.name])
        return results

    def _run_ahead(self) -> dict[str, Result]:
        """In parallel, the tests that look needed when their turn comes."""
        results: dict[str, Result] = {}
        settled = _Settled(self.judge, self.program)

        def run(test: Test) -> None:
            if settled.needs(test):
                results[test.name] = self._run(test)
                settled.add(test, results[test.name])

        # It is raised again if its test proves to be needed.
        with suppress(CheckerFault):
            self.judge.engine.map(run, self.tests)
        return results

    def _smallest_first(self) -> dict[str, Result]:
        results: dict[str, Result] = {}
        timeouts = 0
        for test in sorted(self.tests, key=lambda test: (not test.sample, test.input.size)):
            result = self._run(test, SHORT_TRY if timeouts else 1.0)
            if result.verdict != Verdict.TLE or not timeouts:
                results[test.name] = result
            timeouts += result.verdict == Verdict.TLE
            if timeouts > MAX_SHORT_TRIES:
                break
        return results

    def _run(self, test: Test, patience: float | None = None) -> Result:
        patience = patience or (ACCEPTED_PATIENCE if self.folder == Folder.ACCEPTED else SLOW_MARGIN)
        with blaming(f"{self.name} on test {test.name}"):
            return self.judge.run_test(self.program, test, patience).result


class _Settled:
    """The subtasks whose score no further test can change. A problem without subtasks is one, named ""."""

    def __init__(self, judge: Judge, program: Program) -> None:
        self._subtasks = judge.problem.subtasks
        self._budget = TIME_FOR_FAILURES * judge.time_limit(program)
        self._lost: set[str] = set()

    def add(self, test: Test, result: Result) -> None:
        self._budget -= math.inf if result.verdict == Verdict.TLE else result.time
        if result.share == 0:
            summed = {subtask.name for subtask in self._subtasks if subtask.scoring == "sum"}
            self._lost |= self._groups(test) - summed

    def needs(self, test: Test) -> bool:
        groups = self._groups(test)
        return self._budget > 0 or not groups or not groups <= self._lost

    def _groups(self, test: Test) -> set[str]:
        return {""} if not self._subtasks else set() if test.sample else set(test.subtasks)

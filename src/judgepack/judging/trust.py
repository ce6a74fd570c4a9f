"""Whether the accepted solutions deserve trust on a suite: each is sanitized, and the reference is run again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from judgepack.diagnostics import Diagnostic
from judgepack.engine.model import Program
from judgepack.finished import Blob, Test, Verdict
from judgepack.judging.checker import blaming
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS
from judgepack.judging.programs import outwait_clock_seed
from judgepack.judging.runs import Attempt
from judgepack.judging.sanitizing import Recheck, rechecks
from judgepack.judging.timing import ACCEPTED_PATIENCE
from judgepack.programming_languages import SCRIPTS
from judgepack.workspace.model import Solution
from judgepack.workspace.sources import program_files

_UNSTEADY = "set every variable before it is read, and seed random numbers with a constant"
_OUT_OF_MEANS = (Verdict.TLE, Verdict.MLE)


@dataclass(frozen=True)
class Audit:
    solution: Solution
    sanitized: int | None
    """On how many tests the sanitizers ran it to its end. None in a language that has none."""
    repeated: int | None
    """On how many tests the reference ran again, sanitized or not, and answered as before. None for any other."""
    fault: Diagnostic | None = None


def audit(judge: Judge, solution: Solution, tests: Sequence[Test], is_reference: bool) -> Audit:
    """Smallest test first, so that a fault is shown on the one that is easiest to read."""
    ordinary = judge.compile(solution.path)
    # A program with its own build script is often C or C++ too, but takes no flags.
    sanitized = 0 if ordinary.language.sanitizer_flags or ordinary.language is SCRIPTS else None
    if ordinary.language is OUTPUTS or (sanitized is None and not is_reference):
        return Audit(solution, None, None)
    left = sorted(tests, key=lambda test: test.input.size)
    if is_reference:
        files = program_files(solution.path, judge.problem.workspace)
        key = ["clock", ordinary.key, [test.input for test in left]]
        judge.engine.store.memo(key, lambda: outwait_clock_seed(files))
    fault = None
    for recheck in rechecks(judge, solution):
        if not (recheck.program.sanitized or is_reference):
            break
        passed, fault = _run_all(judge, recheck, left, is_reference)
        left = left[passed:]
        if recheck.program.sanitized:
            sanitized = passed
        if fault or not left:
            break
    return Audit(solution, sanitized, len(tests) - len(left) if is_reference else None, fault)


class _Stop(Exception):
    def __init__(self, test: Test, fault: Diagnostic | None) -> None:
        self.test = test
        self.fault = fault


def _run_all(judge: Judge, recheck: Recheck, tests: Sequence[Test], writes: bool) -> tuple[int, Diagnostic | None]:
    """How many tests pass before the first fault, or before the first that takes too much time or memory."""

    def run(test: Test) -> None:
        assert test.answer
        with blaming(f"{recheck.solution.name}, run again, on test {test.name}"):
            attempt = judge.run(recheck.program, test.input, test.answer, patience=1)
            if attempt.result.verdict in _OUT_OF_MEANS:
                raise _Stop(test, None)
            if fault := _fault(judge, recheck, test, attempt, writes):
                raise _Stop(test, fault)

    try:
        judge.engine.map(run, tests)
    except _Stop as stop:
        return tests.index(stop.test), stop.fault
    return len(tests), None


def _fault(judge: Judge, recheck: Recheck, test: Test, again: Attempt, writes: bool) -> Diagnostic | None:
    assert test.answer
    shown = f"the input is {judge.problem.workspace.show(test.input.path)}"
    if finding := recheck.finding(again):
        return Diagnostic("error", f"the sanitizers find, on test {test.name}: {finding[0]}", finding[1], shown)
    if again.passed and not writes:
        return None
    ordinary = judge.compile(recheck.solution.path)
    first = judge.run(ordinary, test.input, test.answer, ACCEPTED_PATIENCE)
    if not first.passed or (again.passed and again.output == first.output):
        return None  # An ordinary failure is reported with the solution's verdict.
    if not again.passed:
        change = f"it gets {again.result.verdict}: {again.result.message}"
    elif _repeats(judge, ordinary, test.input, first):
        return None  # Both outputs are right, and every build gets the first.
    else:
        change = "it prints another right answer each time, so no two builds would be alike"
    message = f"its answer to test {test.name} changes when it runs again with other contents in memory: {change}"
    return Diagnostic("error", message, recheck.unset_read(judge) or recheck.place, f"{_UNSTEADY}; {shown}")


def _repeats(judge: Judge, program: Program, test_input: Blob, first: Attempt) -> bool:
    def run() -> bool:
        seconds = ACCEPTED_PATIENCE * judge.time_limit(program)
        return judge.run_uncached(program, test_input.path.read_bytes(), None, seconds).printed == first.printed

    return judge.engine.store.memo(["repeats", program.key, test_input, first.output], run)

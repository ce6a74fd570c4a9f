"""The part of a build that runs programs: tests, answers and verdicts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from judgepack.diagnostics import Diagnostic, JudgepackError, Rejected, Undecided
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Finished, Test
from judgepack.judging.spread import kinds_of_tests, overall, weakness
from judgepack.progress import Progress
from judgepack.workflows.answering import answer_tests
from judgepack.workflows.freeze import check_frozen
from judgepack.workflows.solutions import compile_solutions, judge_solutions
from judgepack.workflows.suite import Suite, make_suite
from judgepack.workspace.model import Problem


@dataclass
class Outcome:
    """How far a build has come."""

    finished: Finished
    exit_code: int = 0
    answered: bool = False
    """The tests are legal, have answers, and are the frozen ones if any are."""
    illegal: Mapping[str, Blob] = field(default_factory=dict)

    def add(self, diagnostics: Sequence[Diagnostic], code: int = Rejected.exit_code) -> None:
        self.finished = replace(self.finished, diagnostics=(*self.finished.diagnostics, *diagnostics))
        if any(diagnostic.level == "error" for diagnostic in diagnostics):
            self.exit_code = self.exit_code or code

    def fail(self, error: JudgepackError) -> None:
        self.add([error.diagnostic], error.exit_code)


def examine(engine: Engine, problem: Problem, progress: Progress, sanitize: bool = False) -> Outcome:
    """Stops at the first stage that fails, and keeps what came before."""
    outcome = Outcome(Finished(problem, (), {}))
    outcome.add([*problem.workspace.warnings, *problem.warnings])
    try:
        suite, _ = engine.both(
            partial(make_suite, engine, problem, progress), partial(compile_solutions, engine, problem)
        )
        _answer(engine, suite, outcome, progress)
        if not outcome.exit_code:
            outcome.add(check_frozen(outcome.finished))
        if not outcome.exit_code:
            outcome.answered = True
            tests = outcome.finished.tests
            judged, diagnostics = judge_solutions(engine, problem, tests, progress, sanitize)
            spread = kinds_of_tests(engine, problem, tests)
            outcome.finished = replace(outcome.finished, judged=tuple(judged), answers=overall(spread))
            outcome.add([*diagnostics, *weakness(problem, tests, spread), *engine.notes])
    except JudgepackError as error:
        outcome.fail(error)
    outcome.add(problem.undecided)
    return outcome


def answered(engine: Engine, problem: Problem, progress: Progress) -> Finished:
    """The tests with their answers and nothing more. Raises the first thing that is wrong with them."""
    outcome = Outcome(Finished(problem, (), {}))
    _answer(engine, make_suite(engine, problem, progress), outcome, progress)
    for diagnostic in outcome.finished.diagnostics:
        if diagnostic.level == "error":
            raise Undecided(f"{problem.id} does not build: {diagnostic.message}", diagnostic.place, diagnostic.hint)
    return outcome.finished


def answered_suite(engine: Engine, problem: Problem, progress: Progress) -> tuple[Test, ...]:
    return answered(engine, problem, progress).tests


def _answer(engine: Engine, suite: Suite, outcome: Outcome, progress: Progress) -> None:
    outcome.finished = replace(outcome.finished, tests=tuple(suite.tests), bounds=suite.bounds)
    outcome.illegal = suite.illegal
    outcome.add(suite.diagnostics)
    if not outcome.exit_code:
        answers = answer_tests(engine, outcome.finished.problem, suite.tests, suite.given, progress)
        outcome.finished = replace(outcome.finished, tests=tuple(answers.tests), reference=answers.reference)
        outcome.add(answers.diagnostics)

"""The part of a build that runs programs: tests, answers and verdicts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from judgepack.diagnostics import Diagnostic, JudgepackError, Rejected, Undecided
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Finished, Test
from judgepack.judging.judge import Judge
from judgepack.judging.spread import kinds_of_tests, overall, weakness
from judgepack.judging.trust import Audit
from judgepack.progress import Progress
from judgepack.workflows.examining.agreement import require_agreement_of_solutions, require_agreement_of_stored_answers
from judgepack.workflows.examining.answering import answer_tests
from judgepack.workflows.examining.solutions import compile_solutions, judge_solutions
from judgepack.workflows.examining.unshipped import examine_unshipped
from judgepack.workflows.freezing.frozen_suite import FrozenSuite
from judgepack.workflows.inputs.suite import Suite, make_suite
from judgepack.workspace.model import Problem


@dataclass
class Examination:
    """How far a build has come."""

    finished: Finished
    exit_code: int = 0
    answered: bool = False
    """The tests are legal, have answers, and are the frozen ones if any are."""
    illegal: Mapping[str, Blob] = field(default_factory=dict)
    doubts: tuple[str, ...] = ()
    """The sentences of the basis that tell of something that was not confirmed."""

    def add(self, diagnostics: Sequence[Diagnostic], code: int = Rejected.exit_code) -> None:
        self.finished = replace(self.finished, diagnostics=(*self.finished.diagnostics, *diagnostics))
        if any(diagnostic.level == "error" for diagnostic in diagnostics):
            self.exit_code = self.exit_code or code

    def fail(self, error: JudgepackError) -> None:
        self.add([error.diagnostic], error.exit_code)


def examine(engine: Engine, problem: Problem, progress: Progress, sanitize: bool = False) -> Examination:
    """Stops at the first stage that fails, and keeps what came before."""
    examination = Examination(Finished(problem, (), {}))
    examination.add(problem.warnings)
    try:
        freeze = FrozenSuite.of(engine, problem)
        suite, _ = engine.both(
            partial(suite_to_ship, engine, problem, freeze, progress), partial(compile_solutions, engine, problem)
        )
        audit = _answer(engine, suite, freeze, examination, progress)
        if not examination.exit_code:
            examination.answered = True
            tests = examination.finished.tests
            verdicts = judge_solutions(engine, examination.finished, progress, sanitize, audit)
            spread = kinds_of_tests(engine, problem, tests)
            examination.finished = replace(
                examination.finished, judged=tuple(verdicts.judged), basis=verdicts.basis, answers=overall(spread)
            )
            examination.doubts = verdicts.doubts
            examination.add([*verdicts.diagnostics, *weakness(problem, tests, spread), *engine.notes])
            examination.add(examine_unshipped(engine, problem, suite.unshipped))
    except JudgepackError as error:
        examination.fail(error)
    examination.add(problem.undecided)
    return examination


def next_suite(engine: Engine, problem: Problem, progress: Progress) -> Finished:
    """The tests and answers that `freeze` would keep now. Raises the first thing that is wrong with them."""
    _require_decided(problem)
    suite = make_suite(engine, problem, progress, FrozenSuite.of(engine, problem))
    finished = _soundly_answered(engine, problem, suite, None, progress)
    require_agreement_of_solutions(Judge(engine, problem), finished.tests)
    return finished


def shipped_tests(engine: Engine, problem: Problem, progress: Progress, undisputed: bool) -> tuple[Test, ...]:
    """The tests that a build ships, with their answers. Raises the first thing that is wrong with them.

    If they must be `undisputed`, that includes a right solution's disagreeing with the reference.
    """
    _require_decided(problem)
    freeze = FrozenSuite.of(engine, problem)
    suite = suite_to_ship(engine, problem, freeze, progress)
    if freeze and not suite.failed:
        tests = freeze.with_answers(suite.tests)
        if not freeze.changes(tests) and all(test.answer for test in tests):
            return tests  # No solution is asked, so an edit to the reference changes no verdict.
    tests = _soundly_answered(engine, problem, suite, freeze, progress).tests
    if undisputed:
        require_agreement_of_solutions(Judge(engine, problem), tests)
    return tests


def require_sound_reference(engine: Engine, problem: Problem, progress: Progress) -> None:
    """Before a new input is judged: a frozen problem's spec and reference must still give its tests and answers,
    and any reference must pass the stored answers."""
    _require_decided(problem)
    freeze = FrozenSuite.of(engine, problem)
    if freeze and not freeze.same_sources(Judge(engine, problem)):
        _soundly_answered(engine, problem, suite_to_ship(engine, problem, freeze, progress), freeze, progress)
    require_agreement_of_stored_answers(Judge(engine, problem))


def _require_decided(problem: Problem) -> None:
    """Only a build goes on, since its results help the setter to decide."""
    for said in problem.undecided:
        raise Undecided(said.message, said.place, said.hint)


def suite_to_ship(engine: Engine, problem: Problem, freeze: FrozenSuite | None, progress: Progress) -> Suite:
    """The inputs, without the finds that wait for the next freeze."""
    if freeze:
        problem = replace(problem, found=tuple(test for test in problem.found if test not in freeze.waiting))
    return make_suite(engine, problem, progress, freeze)


def _answer(
    engine: Engine, suite: Suite, freeze: FrozenSuite | None, examination: Examination, progress: Progress
) -> Audit | None:
    """Gives the reference's audit, if it has covered every test."""
    examination.finished = replace(examination.finished, tests=tuple(suite.tests), bounds=suite.bounds)
    examination.illegal = suite.illegal
    examination.add(suite.diagnostics)
    if examination.exit_code:
        return None
    answers = answer_tests(engine, examination.finished.problem, suite.tests, suite.given, progress)
    examination.finished = replace(examination.finished, tests=answers.tests, reference=answers.reference)
    examination.add(answers.diagnostics)
    if freeze and not examination.exit_code:
        tests, remarks = freeze.hold_answers(answers.tests)
        examination.finished = replace(examination.finished, tests=tests)
        examination.add([*remarks, *freeze.remarks(), *freeze.changes(tests, answers.reference)])
    return answers.audit


def _soundly_answered(
    engine: Engine, problem: Problem, suite: Suite, freeze: FrozenSuite | None, progress: Progress
) -> Finished:
    examination = Examination(Finished(problem, (), {}))
    _answer(engine, suite, freeze, examination, progress)
    for said in examination.finished.diagnostics:
        if said.level == "error":
            raise Undecided(f"{problem.id} does not build: {said.message}", said.place, said.hint)
    return examination.finished

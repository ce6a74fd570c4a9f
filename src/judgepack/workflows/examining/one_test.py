"""One test with its answer, for looking into a problem whose build may well be failing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from judgepack.diagnostics import Diagnostic, JudgepackError, SpecError, nearest
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Test
from judgepack.progress import Progress, silent
from judgepack.workflows.examining.answering import answer_tests
from judgepack.workflows.examining.examine import suite_to_ship
from judgepack.workflows.freezing.frozen_suite import FrozenSuite
from judgepack.workflows.inputs.named_files import as_file
from judgepack.workflows.inputs.suite import Suite
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Problem


@dataclass(frozen=True)
class Picked:
    test: Test
    """It has no answer if the reference gives none."""
    warnings: list[Diagnostic]


def unanswered_suite(engine: Engine, problem: Problem, progress: Progress) -> Suite:
    """Only frozen tests have answers. Raises the first error if there is no test to show."""
    freeze = FrozenSuite.of(engine, problem)
    suite = suite_to_ship(engine, problem, freeze, progress)
    errors = [said for said in suite.diagnostics if said.level == "error"]
    if errors and not suite.tests:
        raise SpecError(errors[0].message, errors[0].place, errors[0].hint)
    tests = freeze.with_answers(suite.tests) if freeze else suite.tests
    return replace(suite, tests=list(tests), diagnostics=_as_warnings(errors))


def pick_test(engine: Engine, problem: Problem, typed: str | None, progress: Progress) -> Picked:
    """The first test, if none is named."""
    suite = unanswered_suite(engine, problem, progress)
    picked = _answered(engine, problem, _called(suite.tests, typed) if typed else suite.tests[0], suite.given)
    return replace(picked, warnings=[*suite.diagnostics, *picked.warnings])


def own_input(engine: Engine, problem: Problem, name: str) -> Picked:
    """A file that the user names, with its white space mended. Raises SpecError if it is illegal even then."""
    validator = InputValidator(engine, problem)
    with as_file(name, lambda head: False) as path:
        data = engine.store.put_file(path)
    examined = validator.examine(data, name)
    if examined.error and (mended := validator.mend(data)):
        data, examined = mended[0], validator.examine(mended[0], name)
    if error := examined.error:
        raise SpecError(f"this input is illegal: {error.message}", error.place, error.hint)
    return _answered(engine, problem, Test(name, data, None, subtasks=examined.subtasks), {})


def _called(tests: Sequence[Test], typed: str) -> Test:
    """`07-largest` also answers to `7`, to `largest`, and to the path of its file in out/."""
    wanted = typed.rpartition("/")[2].removesuffix(".in")

    def is_meant(test: Test) -> bool:
        number, _, label = test.name.partition("-")
        return wanted.lstrip("0") == number.lstrip("0") if wanted.isdigit() else wanted in (label, test.source_name)

    matches = [test for test in tests if test.name == wanted] or list(filter(is_meant, tests))
    if not matches:
        raise SpecError(f"there is no test `{typed}`", hint=nearest(wanted, (test.name for test in tests)))
    if len(matches) > 1:
        raise SpecError(f"`{typed}` could be " + " or ".join(test.name for test in matches))
    return matches[0]


def _answered(engine: Engine, problem: Problem, test: Test, given: Mapping[str, Blob]) -> Picked:
    if test.answer:
        return Picked(test, [])
    try:
        answered = answer_tests(engine, problem, [test], given, silent)
    except JudgepackError as error:
        return Picked(replace(test, answer=given.get(test.name)), _as_warnings([error.diagnostic]))
    return Picked(answered.tests[0], _as_warnings([said for said in answered.diagnostics if said.level == "error"]))


def _as_warnings(errors: Sequence[Diagnostic]) -> list[Diagnostic]:
    return [replace(error, level="warning") for error in errors]

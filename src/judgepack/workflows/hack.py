"""A contestant's input, tried against one solution."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Rejected, SpecError, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Blob, Result, Verdict
from judgepack.judging.judge import ACCEPTED_PATIENCE, Judge
from judgepack.workflows.input_files import as_file
from judgepack.workflows.solutions import is_strangers
from judgepack.workflows.validating import InputValidator
from judgepack.workspace.model import Problem


@dataclass(frozen=True)
class Hacked:
    illegal: Diagnostic | None
    """Why the input was refused; then nothing was run."""
    result: Result | None = None
    subtasks: tuple[str, ...] = ()


def hack(engine: Engine, problem: Problem, name: str, target: Path) -> Hacked:
    """Raises Undecided when the reference solution itself fails on the input."""
    if problem.spec is None and not problem.validators:
        hint = "declare `input` and `constraints`, or name a validator"
        raise SpecError(f"{problem.id} does not say which inputs are legal, so it cannot be hacked", hint=hint)
    validator = InputValidator(engine, problem)
    with as_file(name, validator.refuses_start) as path:
        examined = validator.examine_file(path, name)
        if examined.error:
            return Hacked(examined.error)
        test_input = engine.store.put_file(path)
    judge = Judge(engine, problem)
    try:
        program = judge.compile(target.absolute(), is_strangers(problem, target))
    except CompileError as error:
        raise Undecided(
            f"this solution does not compile, so there is nothing to hack:\n{error.log}", Place(str(target))
        ) from None
    return Hacked(None, judge.run(program, test_input, _answer(judge, test_input)), examined.subtasks)


def _answer(judge: Judge, test_input: Blob) -> Blob:
    try:
        if not (reference := judge.reference()):
            raise SpecError(f"there is no solution in reference/{judge.problem.id}/accepted/ to answer the input")
        answer = judge.answer(reference[1], test_input)
    except Rejected as error:
        raise Undecided(f"the input is legal, but the reference solution fails: {error.diagnostic.message}") from None
    result = judge.run(reference[1], test_input, answer, ACCEPTED_PATIENCE)
    if result.verdict != Verdict.AC:
        message = f"the input is legal, but the reference solution itself gets {result.verdict}: {result.message}"
        raise Undecided(message, Place(judge.problem.workspace.show(reference[0].path)))
    return answer

"""A contestant's input, tried against one solution."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Rejected, SpecError, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Blob, Result, Verdict
from judgepack.judging.encoding import shipped_answer
from judgepack.judging.judge import Judge
from judgepack.judging.timing import ACCEPTED_PATIENCE
from judgepack.judging.witnesses import Witness, witnesses
from judgepack.progress import silent
from judgepack.workflows.examining.examine import require_sound_reference
from judgepack.workflows.examining.targets import compile_target
from judgepack.workflows.inputs.named_files import as_file
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Problem


@dataclass(frozen=True)
class Hacked:
    illegal: Diagnostic | None
    """Why the input was refused; then nothing was run."""
    result: Result | None = None
    subtasks: tuple[str, ...] = ()


def hack(engine: Engine, problem: Problem, name: str, target: Path) -> Hacked:
    """Raises Undecided when the reference fails on the input, or any witness disagrees with it."""
    if problem.spec is None and not problem.validators:
        hint = "declare `input` and `constraints`, or name a validator"
        raise SpecError(f"{problem.id} does not say which inputs are legal, so it cannot be hacked", hint=hint)
    require_sound_reference(engine, problem, silent)
    validator = InputValidator(engine, problem)
    with as_file(name, validator.refuses_start) as path:
        examined = validator.examine_file(path, name)
        if examined.error:
            return Hacked(examined.error)
        test_input = engine.store.put_file(path)
    judge = Judge(engine, problem)
    try:
        program = compile_target(judge, target)
    except CompileError as error:
        raise Undecided(
            f"this solution does not compile, so there is nothing to hack:\n{error.log}", Place(str(target))
        ) from None
    answer = _agreed_answer(judge, test_input, target)
    return Hacked(None, judge.run(program, test_input, answer).result, examined.subtasks)


def _agreed_answer(judge: Judge, test_input: Blob, target: Path) -> Blob:
    reference, *others = witnesses(judge)
    place = judge.problem.workspace.place(reference.solution.path)
    try:
        output = judge.output(reference.program, test_input)
        answer, _ = shipped_answer(judge.engine.store, output, "what it prints", place, imported=False)
    except Rejected as error:
        raise Undecided(f"the input is legal, but the reference solution fails: {error.diagnostic.message}") from None
    result = judge.run(reference.program, test_input, answer, ACCEPTED_PATIENCE).result
    if result.verdict != Verdict.AC:
        message = f"the input is legal, but the reference solution itself gets {result.verdict}: {result.message}"
        raise Undecided(message, place)

    data, printed = test_input.path.read_bytes(), answer.path.read_bytes()

    def objection(witness: Witness) -> str | None:
        attempt = witness.testify(judge, data, printed)
        if attempt.result.verdict not in witness.objections:
            return None
        on_trial = witness.solution != reference.solution and witness.solution.path.resolve() == target.resolve()
        if on_trial and not attempt.finished:
            return None  # Its crash is its own fault. Another answer from it might be the right one.
        return f"{witness.solution.name} gets {attempt.result.verdict}: {witness.explain(attempt)}"

    if objections := list(filter(None, judge.engine.map(objection, others))):
        heading = "the input is legal, but the reference's answer to it is in doubt, so nobody is judged by it:"
        raise Undecided("\n".join([heading, *objections]), place, "mend whichever of the jury's solutions is wrong")
    return answer

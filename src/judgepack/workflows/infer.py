"""`infer`: a draft of `input` and `constraints` for a problem that has tests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from judgepack.diagnostics import Diagnostic, JudgepackError, Place, SpecError, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.inference.drafting import Inferred, infer
from judgepack.progress import Progress
from judgepack.workflows.inputs.stored import stored_input
from judgepack.workflows.inputs.suite import make_suite
from judgepack.workflows.inputs.validator_programs import ValidatorProgram, junk
from judgepack.workspace.model import Generated, Inline, Problem

_TRIED_TESTS = 3


def infer_spec(engine: Engine, problem: Problem, progress: Progress) -> tuple[Inferred, list[Diagnostic]]:
    """Whatever the problem declares already is ignored."""
    tests = _tests(engine, problem, progress)
    if not tests:
        raise SpecError(f"{problem.id} has no tests to learn from", hint=f"put inputs in problems/{problem.id}/tests/")
    validators, remarks = _usable_validators(engine, problem, tests)
    arbiter = partial(_all_accept, validators) if validators else None
    inferred = infer(tests, arbiter, lambda stage, done, total: progress(f"{problem.id}: {stage}", done, total))
    if not validators:
        remarks.append(Diagnostic("note", "with no validator to ask, every constraint rests on the tests alone"))
    if inferred.refused is not None:
        remarks.append(_missing_rule(validators, inferred.refused))
    return inferred, remarks


def _tests(engine: Engine, problem: Problem, progress: Progress) -> list[tuple[str, bytes]]:
    tests = [
        (problem.workspace.show(test.input), stored_input(engine, problem, test).path.read_bytes())
        for test in (*problem.samples, *problem.own_tests, *problem.found)
    ]
    # An imported package may hold most of its tests only as commands.
    if recipes := tuple(recipe for recipe in problem.recipes if isinstance(recipe, Generated | Inline)):
        bare = replace(problem, spec=None, validators=(), constructor=None, subtasks=(), rows=(), big_samples=())
        bare = replace(bare, samples=(), own_tests=(), found=())
        suite = make_suite(engine, replace(bare, recipes=recipes), progress)
        tests += [(f"test {test.source_name}", test.input.path.read_bytes()) for test in suite.tests]
    return tests


def _usable_validators(
    engine: Engine, problem: Problem, tests: Sequence[tuple[str, bytes]]
) -> tuple[list[ValidatorProgram], list[Diagnostic]]:
    smallest = sorted(tests, key=lambda test: len(test[1]))[:_TRIED_TESTS]
    usable, remarks = [], []
    for tool in problem.validators:
        program = ValidatorProgram(engine, problem, tool)
        if tool.protocol == "python":
            fault = "it is a check, which reads values by their declared names"
        else:
            fault = _fault_of(program, smallest)
        if fault:
            remarks.append(Diagnostic("warning", f"this validator was not asked: {fault}", Place(program.name)))
        else:
            usable.append(program)
    if usable and all(_all_accept(usable, data) for _, data in junk(smallest[0][1], near_misses=False)):
        remarks.append(Diagnostic("warning", "this validator was not asked: it accepts junk", Place(usable[0].name)))
        return [], remarks
    return usable, remarks


def _fault_of(program: ValidatorProgram, tests: Sequence[tuple[str, bytes]]) -> str:
    try:
        if any(not program.obstacle(data) for _, data in tests):
            return ""
    except JudgepackError as error:
        return error.diagnostic.message
    return f"it refuses {tests[0][0]}"


def _all_accept(validators: Sequence[ValidatorProgram], data: bytes) -> bool:
    try:
        return not any(program.obstacle(data) for program in validators)
    except Undecided:  # It has run on the tests, so a crash is how it refuses this input.
        return False


def _missing_rule(validators: Sequence[ValidatorProgram], data: bytes) -> Diagnostic:
    program = next((program for program in validators if not _all_accept([program], data)), validators[0])
    try:
        said = program.refusal(data, "input", cached=False)
    except Undecided as error:
        said = error.diagnostic
    shown = "\n".join(excerpt(line, 80) for line in data.splitlines()[:10])
    message = f"the draft lacks a rule, for it allows this input:\n{shown}\n{said.message if said else ''}"
    return Diagnostic("warning", message.rstrip(), hint="add the rule to `constraints`, or keep the validator for it")

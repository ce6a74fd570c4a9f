"""`infer`: a draft of `input` and `constraints` for a problem that has tests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from judgepack.diagnostics import Diagnostic, JudgepackError, Place, SpecError, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.inference.drafting import Inferred, infer
from judgepack.inference.observations import NEGATIVE_ZERO
from judgepack.language.model import Spec
from judgepack.progress import Progress
from judgepack.workflows.inputs.stored import sample_words, stored_input
from judgepack.workflows.inputs.suite import make_suite
from judgepack.workflows.inputs.validator_programs import LIMITS, ValidatorProgram, junk
from judgepack.workspace.model import Generated, Inline, Problem

_TRIED_TESTS = 3
_BYTES_IN_A_SECOND = 5000
"""A validator gets one more second for each such part of an input."""
_MOST_OVERRUNS = 8


def infer_spec(engine: Engine, problem: Problem, progress: Progress) -> tuple[Inferred, list[Diagnostic]]:
    """Whatever the problem declares already is ignored."""
    tests = _tests(engine, problem, progress)
    if not tests:
        raise SpecError(f"{problem.id} has no tests to learn from", hint=f"put inputs in problems/{problem.id}/tests/")
    validators = _Validators(engine, problem, tests, progress)

    def words_for(spec: Spec) -> list[str]:
        return sample_words(engine, replace(problem, spec=spec))

    def show_stage(stage: str, done: int, total: int) -> None:
        progress(f"{problem.id}: {stage}", done, total)

    inferred = None
    while inferred is None:
        arbiter = validators.accept if validators.asked else None
        with suppress(_Dismissed):
            inferred = infer(tests, arbiter, show_stage, words_for)
    return inferred, [*validators.remarks(inferred.refused), *_negative_zeros(inferred, tests)]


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


def _negative_zeros(inferred: Inferred, tests: Sequence[tuple[str, bytes]]) -> Iterator[Diagnostic]:
    for name, data in tests if inferred.nearly_numbers else ():
        if zero := NEGATIVE_ZERO.search(data):
            yield Diagnostic(
                "warning",
                f"{', '.join(inferred.nearly_numbers)} had to be drafted as text: `{zero[0].decode()}` is not a number",
                Place(name, data.count(b"\n", 0, zero.start()) + 1),
                "take the minus sign off every zero in the tests, and run `infer` again",
            )
            return


class _Dismissed(Exception):
    """A validator is no longer asked, so the draft must start again."""


class _Validators:
    """Those that can be asked about inputs. A program may loop for ever on an illegal one, so their time is short."""

    def __init__(
        self, engine: Engine, problem: Problem, tests: Sequence[tuple[str, bytes]], progress: Progress
    ) -> None:
        self.asked: list[ValidatorProgram] = []
        self._progress = progress
        self._faults: dict[ValidatorProgram, str] = {}
        self._usual_seconds: dict[ValidatorProgram, float] = {}
        self._overruns: Counter[ValidatorProgram] = Counter()
        smallest = sorted(tests, key=lambda test: len(test[1]))[:_TRIED_TESTS]
        for tool in problem.validators:
            program = ValidatorProgram(engine, problem, tool)
            if fault := self._fault_of(program, smallest):
                self._faults[program] = fault
            else:
                self.asked.append(program)
        if self.asked and all(self.accept(data) for _, data in junk(smallest[0][1], near_misses=False)):
            self._faults[self.asked[0]] = "it accepts junk"
            self.asked = []

    def accept(self, data: bytes) -> bool:
        for program in self.asked:
            if self._refusal(program, data):
                if self._overruns[program] >= _MOST_OVERRUNS:
                    self._faults[program] = (
                        f"it ran out of time on {_MOST_OVERRUNS} inputs, so the draft may lack its rules"
                    )
                    self.asked.remove(program)
                    raise _Dismissed
                # What makes one loop is often refused at once by another.
                self.asked.sort(key=lambda each: self._overruns[each])
                return False
        return True

    def remarks(self, refused: bytes | None) -> Iterator[Diagnostic]:
        for program, fault in self._faults.items():
            yield Diagnostic("warning", f"this validator was not asked: {fault}", Place(program.name))
        for program in self.asked:
            if self._overruns[program]:
                message = "this validator ran out of time on some inputs, which were taken to be illegal"
                yield Diagnostic("warning", message, Place(program.name))
        if not self.asked:
            yield Diagnostic("note", "with no validator to ask, every constraint rests on the tests alone")
        if refused is not None:
            said = next(filter(None, (self._refusal(program, refused) for program in self.asked)), "")
            shown = "\n".join(excerpt(line, 80) for line in refused.splitlines()[:10])
            message = f"the draft lacks a rule, for it allows this input:\n{shown}\n{said}".rstrip()
            yield Diagnostic("warning", message, hint="add the rule to `constraints`, or keep the validator for it")

    def _fault_of(self, program: ValidatorProgram, tests: Sequence[tuple[str, bytes]]) -> str:
        if program.tool.protocol == "python":
            return "it is a check, which reads values by their declared names"
        try:
            for _, data in tests:
                run = program.quick_run(data)
                if not program.obstacle_in(run):
                    self._usual_seconds[program] = run.cpu
                    return ""
        except JudgepackError as error:
            return error.diagnostic.message
        return f"it refuses {tests[0][0]}"

    def _refusal(self, program: ValidatorProgram, data: bytes) -> str:
        seconds = min(1 + 10 * self._usual_seconds[program] + len(data) / _BYTES_IN_A_SECOND, LIMITS.cpu)
        run = program.quick_run(data, replace(LIMITS, cpu=seconds))
        if run.exceeded in ("cpu", "wall"):
            self._overruns[program] += 1
            self._progress(f"{program.name} ran out of time", self._overruns[program], _MOST_OVERRUNS)
        try:
            obstacle = program.obstacle_in(run)
        except Undecided as error:  # It has run on the tests, so a crash is how it refuses this input.
            return error.diagnostic.message
        return f"{program.name} refuses the input: {obstacle.text}" if obstacle else ""

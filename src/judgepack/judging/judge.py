"""One program on one input: its verdict, or the answer that it gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Rejected, SpecError
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Limits, Program
from judgepack.finished import Blob, Test, Verdict
from judgepack.judging.checker import BuiltInChecker, CustomChecker, Ruling
from judgepack.judging.kinds import runner_for
from judgepack.judging.kinds.base import Terms
from judgepack.judging.outputs import OUTPUTS, handed_in, read_outputs
from judgepack.judging.programs import compile_solution, own_source
from judgepack.judging.runs import Attempt, Data, credited, restored, stored
from judgepack.judging.source import deciding_source
from judgepack.judging.timing import ACCEPTED_PATIENCE, SLOW_MARGIN
from judgepack.programming_languages import NotInstalled, UnknownLanguage, language_name
from judgepack.workspace.contents import is_outputs
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import MIB, Comparison, Folder, Problem, Solution

REPEATS = 2

_SANITIZED_SLOWDOWN = 20
_OUT_OF_ROOM = re.compile(rb"ERROR: AddressSanitizer: (?:stack-overflow|out-of-memory|out of memory)")


class Judge:
    """Any thread may use it. What it does with a Blob is cached; what it does with bytes is not."""

    def __init__(self, engine: Engine, problem: Problem) -> None:
        self.engine = engine
        self.problem = problem
        decider, source = problem.kind.decider, deciding_source(problem)
        self.custom = CustomChecker(engine, problem, source) if source else None
        """The setter's own checker or interactor."""
        checker = BuiltInChecker(engine, decider) if isinstance(decider, Comparison) else self.custom
        assert checker
        self.checker = checker
        self.runner = runner_for(self)

    def compile(self, path: Path, stranger: bool = False, sanitize: bool = False, flags: Sequence[str] = ()) -> Program:
        """Whatever is handed in, made ready to be judged: a program with its grader, or an output-only problem's files.

        A stranger's program gets none of the workspace's headers.
        """
        problem = self.problem
        if isinstance(problem.kind, OutputOnly) and (stranger or is_outputs(path) or path.suffix in (".out", ".zip")):
            return read_outputs(self.engine.store, problem, path, stranger)
        source = path if stranger else own_source(problem, path)
        stranger = stranger or problem.imported
        return compile_solution(self.engine, problem, source, stranger=stranger, sanitize=sanitize, flags=flags)

    def reference(self) -> tuple[Solution, Program] | None:
        """The solution that answers: the one named, else the first accepted one, C and C++ before other languages."""
        if self.problem.reference:
            return self.problem.reference, self.compile(self.problem.reference.path)
        accepted = [solution for solution in self.problem.solutions if solution.folder == Folder.ACCEPTED]
        accepted.sort(key=lambda solution: (language_name(solution.path.name) not in ("c", "cpp"), solution.name))
        accepted.sort(key=lambda solution: is_outputs(solution.path))
        for solution in accepted:
            if program := self.compile_if_usable(solution):
                return solution, program
        return None

    def compile_if_usable(self, solution: Solution) -> Program | None:
        """None also for an imported solution that does not compile: it may be written for another compiler."""
        with suppress(CompileError) if self.problem.imported else nullcontext():
            return self.compile_if_possible(solution)
        return None

    def compile_if_possible(self, solution: Solution) -> Program | None:
        """None for an imported solution in a language that is not installed."""
        try:
            return self.compile(solution.path)
        except (NotInstalled, UnknownLanguage):
            if self.problem.imported:
                return None
            raise

    def time_limit(self, program: Program) -> float:
        seconds = self.problem.time_limit * program.language.time_factor
        return seconds * _SANITIZED_SLOWDOWN if program.sanitized else seconds

    def limits(self, program: Program, patience: float = 1.0) -> Limits:
        """The problem's limits, with `patience` times its time."""
        seconds, memory = self.time_limit(program), self.problem.memory_limit
        if program.sanitized:  # Every block gets guard zones, and freed ones are held back.
            memory = 4 * memory + 512 * MIB
        wall = seconds * max(patience + 1, 2) + 1
        return Limits(seconds * patience, memory, self.problem.output_limit, wall)

    def output(self, program: Program, test_input: Blob) -> Blob:
        """What it prints; empty for an interactive problem. Raises Rejected if it fails."""
        attempt = self.attempt(program, test_input)
        if attempt.passed and not self.problem.kind.has_answers:
            return self.engine.store.put_bytes(b"")
        if not (attempt.finished and isinstance(attempt.output, Blob)):
            raise Rejected(f"{program.name} gets {attempt.result.verdict}: {attempt.result.message}")
        return attempt.output

    def attempt(self, program: Program, test_input: Blob) -> Attempt:
        """Its output goes unchecked."""
        return self._attempt(program, test_input, self.engine.store.put_bytes(b""), ACCEPTED_PATIENCE)

    def run(self, program: Program, test_input: Blob, answer: Blob, patience: float = SLOW_MARGIN) -> Attempt:
        """The program is stopped after `patience` times the limit. Raises CheckerFault if the package is at fault."""
        return self.checked(self._attempt(program, test_input, answer, patience), test_input, answer)

    def run_test(self, program: Program, test: Test, patience: float = SLOW_MARGIN) -> Attempt:
        """Like `run`, and also for an output-only problem's files, which are found by the test's name."""
        assert test.answer
        if program.language is OUTPUTS:
            return self.checked(handed_in(program, self.problem, test), test.input, test.answer)
        return self.run(program, test.input, test.answer, patience)

    def run_in_full(self, program: Program, test_input: Blob, answer: Blob | None) -> Attempt:
        """One attempt, with its own standard error and transcript. With no `answer` the output goes unchecked."""
        terms = Terms(self.limits(program, SLOW_MARGIN), self.time_limit(program), cached=False, recorded=True)
        attempt = self._once(program, test_input, answer or b"", terms)
        return attempt if answer is None else self.checked(attempt, test_input, answer)

    def transcript(self, program: Program, test_input: Blob, answer: Blob) -> Blob | None:
        """What a sample shows in place of its input and answer, for the kinds of problem that have one."""
        if self.problem.kind.runs_alone:
            return None
        limits = self.limits(program, ACCEPTED_PATIENCE)
        text = self._once(program, test_input, answer, Terms(limits, limits.cpu, recorded=True)).transcript
        return self.engine.store.put_bytes(text or b"")

    def run_uncached(
        self, program: Program, test_input: bytes, answer: bytes | None, seconds: float | None = None
    ) -> Attempt:
        """For searches. With no `answer` the output goes unchecked. `seconds` replaces the time limit."""
        seconds = seconds or self.time_limit(program)
        limits = replace(self.limits(program), cpu=seconds, wall=2 * seconds + 1)
        attempt = self._once(program, test_input, answer or b"", Terms(limits, seconds, cached=False))
        return attempt if answer is None else self.checked(attempt, test_input, answer)

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        ruling = self.runner.check(test_input, output, answer)
        jury_ruling = partial(self.runner.jury_ruling, test_input, answer)
        return self.custom.scaled(ruling, jury_ruling) if self.custom else ruling

    def accepts(self, test_input: bytes, output: bytes, answer: bytes) -> bool:
        """Uncached and fast, for searches."""
        return self.check(test_input, output, answer).share == 1

    def checked(self, attempt: Attempt, test_input: Data, answer: Data) -> Attempt:
        """With the checker's ruling on its output."""
        if not (attempt.passed and self.problem.kind.has_answers):
            return attempt
        ruling, result = self.check(test_input, attempt.output, answer), attempt.result
        return replace(attempt, result=credited(result.time, result.memory, ruling.share, ruling.message))

    def _once(self, program: Program, test_input: Data, answer: Data, terms: Terms) -> Attempt:
        if program.language is OUTPUTS:
            raise SpecError(f"{program.name} holds outputs for the tests, so it cannot be run on another input")
        attempt = self.runner.run(program, test_input, answer, terms)
        # Sanitized code has far larger frames, which a stack of the solution's own making may not hold.
        if program.sanitized and _OUT_OF_ROOM.search(attempt.stderr):
            return replace(attempt, result=replace(attempt.result, verdict=Verdict.MLE))
        return attempt

    def _attempt(self, program: Program, test_input: Blob, answer: Blob, patience: float) -> Attempt:
        limits = self.limits(program, patience)
        terms = Terms(limits, self.time_limit(program))
        first = self._once(program, test_input, answer, terms)
        if not first.close_call:
            return first
        key = ["alone", program.key, test_input, repr(limits), self.runner.key(answer)]
        again = partial(self._once, program, test_input, answer, replace(terms, cached=False))
        result, output = self.engine.store.memo(key, lambda: self._best_alone(first, again))
        return Attempt(restored(result), output or b"", finished=output is not None)

    def _best_alone(self, best: Attempt, again: Callable[[], Attempt]) -> list[Any]:
        """Other programs can only slow a run down, so the fastest counts."""
        with self.engine.alone():
            for _ in range(REPEATS):
                if best.close_call:
                    best = min(best, again(), key=lambda attempt: attempt.result.time)
        result = best.result
        if best.close_call:
            result = replace(result, message=f"{result.message}, at best, in {REPEATS} more runs alone")
        return [stored(result), best.output if best.finished else None]

"""One program on one input: its verdict, or the answer that it gives."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Rejected
from judgepack.engine.engine import Engine
from judgepack.engine.languages import NotInstalled, UnknownLanguage
from judgepack.engine.model import Call, CompileError, Interaction, Limits, Program, QuickRun, Run
from judgepack.finished import Blob, Result, Verdict
from judgepack.judging.checker import BuiltIn, Custom, Data, Ruling, read
from judgepack.judging.programs import compile_own
from judgepack.judging.runs import credited, failure, is_close_call, restored, stored
from judgepack.judging.source import deciding_source
from judgepack.judging.timing import SLOW_MARGIN
from judgepack.workspace.model import MIB, Comparison, Folder, Problem, Solution

ACCEPTED_PATIENCE = 4.0
"""How many times the limit a right solution may run, so that a limit that is too low can be corrected."""
REPEATS = 2

_SANITIZED_SLOWDOWN = 20
_NATIVE = (".cpp", ".cc", ".cxx", ".c")


@dataclass(frozen=True)
class Attempt:
    """One run of a solution."""

    result: Result
    """Until the output has been checked, AC says only that the run ended well."""
    output: Data = b""
    finished: bool = False
    """It ran to its end, if too slowly, so `output` is all of its answer."""
    stderr: bytes = b""
    close_call: bool = False

    @property
    def passed(self) -> bool:
        return self.result.verdict == Verdict.AC

    @property
    def printed(self) -> bytes:
        return read(self.output)


class Judge:
    """Any thread may use it. What it does with a Blob is cached; what it does with bytes is not."""

    def __init__(self, engine: Engine, problem: Problem) -> None:
        self.engine = engine
        self.problem = problem
        source = deciding_source(problem)
        self.custom = Custom(engine, problem, source) if source else None
        self.interactor = self.custom if problem.interactor else None
        self._checker: BuiltIn | Custom
        if self.custom:
            self._checker = self.custom
        else:
            assert isinstance(problem.checker, Comparison)
            self._checker = BuiltIn(engine, problem.checker)

    def compile(self, path: Path, stranger: bool = False) -> Program:
        """A stranger's program gets none of the workspace's headers."""
        return self.engine.compile(path, stranger=True) if stranger else compile_own(self.engine, self.problem, path)

    def reference(self) -> tuple[Solution, Program] | None:
        """The solution that answers: the one named, else the first accepted one, C and C++ before other languages."""
        if self.problem.reference:
            return self.problem.reference, self.compile(self.problem.reference.path)
        accepted = [solution for solution in self.problem.solutions if solution.folder == Folder.ACCEPTED]
        for solution in sorted(accepted, key=lambda solution: (solution.path.suffix not in _NATIVE, solution.name)):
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
        empty = self.engine.store.put_bytes(b"")
        attempt = self._attempt(program, test_input, empty, ACCEPTED_PATIENCE)
        if self.interactor and attempt.passed:
            return empty
        if not (attempt.finished and isinstance(attempt.output, Blob)):
            raise Rejected(f"{program.name} gets {attempt.result.verdict}: {attempt.result.message}")
        return attempt.output

    def run(self, program: Program, test_input: Blob, answer: Blob, patience: float = SLOW_MARGIN) -> Attempt:
        """The program is stopped after `patience` times the limit. Raises CheckerFault if the package is at fault."""
        return self.checked(self._attempt(program, test_input, answer, patience), test_input, answer)

    def run_uncached(
        self, program: Program, test_input: bytes, answer: bytes | None, seconds: float | None = None
    ) -> Attempt:
        """For searches. With no `answer` the output goes unchecked. `seconds` replaces the time limit."""
        seconds = seconds or self.time_limit(program)
        limits = replace(self.limits(program), cpu=seconds, wall=2 * seconds + 1)
        attempt = self._once(program, test_input, answer or b"", limits, seconds, cached=False)
        return attempt if answer is None else self.checked(attempt, test_input, answer)

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        ruling = self._checker.check(test_input, output, answer)
        return self.custom.scaled(ruling, lambda: self.full_score(test_input, answer)) if self.custom else ruling

    def accepts(self, test_input: bytes, output: bytes, answer: bytes) -> bool:
        """Uncached and fast, for searches."""
        return self.check(test_input, output, answer).share == 1

    def full_score(self, test_input: Data, answer: Data) -> Fraction | None:
        """What an ICPC validator writes to score.txt for the jury; None if no solution can show it."""
        if self.interactor is None:
            score = self._checker.check(test_input, answer, answer).score
        elif reference := self.reference():
            talk = self.converse(reference[1], test_input, answer, self.limits(reference[1], ACCEPTED_PATIENCE))
            score = self.interactor.ruling(talk.interactor).score
        else:
            return None
        return Fraction(1) if score is None else score

    def converse(
        self,
        program: Program,
        test_input: Data,
        answer: Data,
        limits: Limits,
        transcript: bool = False,
        cached: bool = True,
    ) -> Interaction:
        assert self.interactor
        solution, interactor = Call(program, limits), self.interactor.call(test_input, answer)
        return self.engine.interact(
            solution, interactor, accepting=self.interactor.accepting, transcript=transcript, cached=cached
        )

    def checked(self, attempt: Attempt, test_input: Data, answer: Data) -> Attempt:
        """With the checker's ruling on its output."""
        if self.interactor or not attempt.passed:
            return attempt
        ruling, result = self.check(test_input, attempt.output, answer), attempt.result
        return replace(attempt, result=credited(result.time, result.memory, ruling.share, ruling.message))

    def _attempt(self, program: Program, test_input: Blob, answer: Blob, patience: float) -> Attempt:
        limits = self.limits(program, patience)
        once = partial(self._once, program, test_input, answer, limits, self.time_limit(program))
        first = once(cached=True)
        if not first.close_call:
            return first
        key = ["alone", program.key, test_input, self.interactor and [self.interactor.program().key, answer]]
        key += [repr(limits), self.problem.input_file, self.problem.output_file]
        result, output = self.engine.store.memo(key, lambda: self._best_alone(first, partial(once, cached=False)))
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

    def _once(
        self, program: Program, test_input: Data, answer: Data, limits: Limits, seconds: float, cached: bool
    ) -> Attempt:
        """One run under `limits`, judged against a time limit of `seconds`."""
        if self.interactor:
            return self._interact(program, test_input, answer, limits, seconds, cached)
        reads, writes = self.problem.input_file, self.problem.output_file
        files, outputs = {reads: test_input} if reads else {}, [writes] if writes else []
        run: Run | QuickRun
        if isinstance(test_input, Blob):
            stdin = None if reads else test_input
            run = self.engine.run(program, stdin=stdin, limits=limits, files=files, outputs=outputs, cached=cached)
        else:
            run = self.engine.quick(program, limits)(b"" if reads else test_input, files=files, outputs=outputs)
        output = run.files.get(writes) if writes else run.stdout
        result = failure(run, limits, seconds) or credited(run.cpu, run.memory, Fraction(1), "")
        if output is None and result.verdict == Verdict.AC:
            result = credited(run.cpu, run.memory, Fraction(0), f"it writes no file named {writes}")
        return Attempt(result, output or b"", run.ok and output is not None, run.stderr, is_close_call(run, seconds))

    def _interact(
        self, program: Program, test_input: Data, answer: Data, limits: Limits, seconds: float, cached: bool
    ) -> Attempt:
        assert self.interactor
        talk = self.converse(program, test_input, answer, limits, cached=cached)
        run = talk.solution
        rejected_first = talk.interactor_first and talk.interactor.exit_code not in self.interactor.accepting
        # The interactor is not asked about a solution that failed first: it may make nothing of a sudden end.
        if not rejected_first and (failed := failure(run, limits, seconds)):
            if run.exceeded == "wall":
                failed = replace(failed, message=f"{failed.message}; does it flush its output?")
            return Attempt(failed, stderr=run.stderr, close_call=is_close_call(run, seconds))
        ruling = self.interactor.ruling(talk.interactor)
        ruling = self.interactor.scaled(ruling, lambda: self.full_score(test_input, answer))
        return Attempt(credited(min(run.cpu, seconds), run.memory, ruling.share, ruling.message))

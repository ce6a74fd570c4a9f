"""One program on one input: its verdict, or the answer that it gives."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Rejected
from judgepack.engine.engine import Engine
from judgepack.engine.languages import NotInstalled, UnknownLanguage
from judgepack.engine.model import Call, CompileError, Interaction, Limits, Program, Run
from judgepack.finished import Blob, Result, Verdict
from judgepack.judging.checker import BuiltIn, Custom, Data, Ruling
from judgepack.judging.programs import compile_own
from judgepack.judging.runs import credited, failure, is_close_call, restored, stored
from judgepack.judging.source import deciding_source
from judgepack.judging.timing import SLOW_MARGIN
from judgepack.workspace.model import Comparison, Folder, Problem, Solution

ACCEPTED_PATIENCE = 4.0
"""How many times the limit a right solution may run, so that a limit that is too low can be corrected."""
REPEATS = 2

_NATIVE = (".cpp", ".cc", ".cxx", ".c")


@dataclass(frozen=True)
class Attempt:
    result: Result
    """For a problem that is not interactive, AC says only that the run ended well."""
    output: Blob | None = None
    """None when there is nothing to check."""
    close_call: bool = False


class Judge:
    """Everything here is cached and may be called from any thread."""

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
            # An imported package may have been written for another compiler.
            with suppress(CompileError) if self.problem.imported else nullcontext():
                if program := self.compile_if_possible(solution):
                    return solution, program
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
        return self.problem.time_limit * program.language.time_factor

    def limits(self, program: Program, patience: float = 1.0) -> Limits:
        """The problem's limits, with `patience` times its time."""
        seconds = self.time_limit(program)
        wall = seconds * max(patience + 1, 2) + 1
        return Limits(seconds * patience, self.problem.memory_limit, self.problem.output_limit, wall)

    def answer(self, program: Program, test_input: Blob) -> Blob:
        """Its output with clean line ends; empty for an interactive problem. Raises Rejected if it fails."""
        return self.tidy(self.output(program, test_input))[0]

    def output(self, program: Program, test_input: Blob) -> Blob:
        """Like `answer`, but as printed."""
        empty = self.engine.store.put_bytes(b"")
        attempt = self._attempt(program, test_input, empty, ACCEPTED_PATIENCE)
        if self.interactor and attempt.result.verdict == Verdict.AC:
            return empty
        if attempt.output is None:
            raise Rejected(f"{program.name} gets {attempt.result.verdict}: {attempt.result.message}")
        return attempt.output

    def tidy(self, answer: Blob) -> tuple[Blob, list[str]]:
        """With LF line ends, a final newline and no byte-order mark; and what had to be done for that."""

        def convert() -> list[Any]:
            data, done = answer.path.read_bytes(), []
            if data.startswith(codecs.BOM_UTF8):
                data, done = data.removeprefix(codecs.BOM_UTF8), ["removed a byte-order mark"]
            if b"\r\n" in data:
                data, done = data.replace(b"\r\n", b"\n"), [*done, "changed CRLF to LF"]
            if data and not data.endswith(b"\n"):
                data, done = data + b"\n", [*done, "added a final newline"]
            return [self.engine.store.put_bytes(data) if done else answer, done]

        tidied, done = self.engine.store.memo(["tidy", answer], convert)
        return tidied, done

    def run(self, program: Program, test_input: Blob, answer: Blob, patience: float = SLOW_MARGIN) -> Result:
        """The program is stopped after `patience` times the limit. Raises CheckerFault if the package is at fault."""
        attempt = self._attempt(program, test_input, answer, patience)
        if attempt.output is None or attempt.result.verdict != Verdict.AC:
            return attempt.result
        ruling = self.check(test_input, attempt.output, answer)
        return credited(attempt.result.time, attempt.result.memory, ruling.share, ruling.message)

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

    def execute(
        self, program: Program, test_input: Blob, limits: Limits, cached: bool = True
    ) -> tuple[Run, Blob | None]:
        """A run with its output, wherever the problem wants that written."""
        reads, writes = self.problem.input_file, self.problem.output_file
        run = self.engine.run(
            program,
            stdin=None if reads else test_input,
            limits=limits,
            files={reads: test_input} if reads else {},
            outputs=[writes] if writes else [],
            cached=cached,
        )
        return run, run.files.get(writes) if writes else run.stdout

    def _attempt(self, program: Program, test_input: Blob, answer: Blob, patience: float) -> Attempt:
        once = self._interact if self.interactor else self._execute
        first = once(program, test_input, answer, patience, True)
        if not first.close_call:
            return first
        key = ["alone", program.key, test_input, self.interactor and [self.interactor.program().key, answer]]
        key += [repr(self.limits(program, patience)), self.problem.input_file, self.problem.output_file]
        result, output = self.engine.store.memo(
            key, lambda: self._best_alone(first, lambda: once(program, test_input, answer, patience, False))
        )
        return Attempt(restored(result), output)

    def _best_alone(self, best: Attempt, again: Callable[[], Attempt]) -> list[Any]:
        """Other programs can only slow a run down, so the fastest counts."""
        with self.engine.alone():
            for _ in range(REPEATS):
                if best.close_call:
                    best = min(best, again(), key=lambda attempt: attempt.result.time)
        result = best.result
        if best.close_call:
            result = replace(result, message=f"{result.message}, at best, in {REPEATS} more runs alone")
        return [stored(result), best.output]

    def _execute(self, program: Program, test_input: Blob, _: Blob, patience: float, cached: bool) -> Attempt:
        limits, seconds = self.limits(program, patience), self.time_limit(program)
        run, output = self.execute(program, test_input, limits, cached)
        result = failure(run, limits, seconds) or credited(run.cpu, run.memory, Fraction(1), "")
        if output is None and result.verdict == Verdict.AC:
            result = credited(run.cpu, run.memory, Fraction(0), f"it writes no file named {self.problem.output_file}")
        return Attempt(result, output if run.ok else None, is_close_call(run, seconds))

    def _interact(self, program: Program, test_input: Blob, answer: Blob, patience: float, cached: bool) -> Attempt:
        limits = self.limits(program, patience)
        return self.interact(program, test_input, answer, limits, self.time_limit(program), cached)

    def interact(
        self, program: Program, test_input: Data, answer: Data, limits: Limits, seconds: float, cached: bool
    ) -> Attempt:
        """One conversation's verdict, with a time limit of `seconds`."""
        assert self.interactor
        talk = self.converse(program, test_input, answer, limits, cached=cached)
        run = talk.solution
        rejected_first = talk.interactor_first and talk.interactor.exit_code not in self.interactor.accepting
        # The interactor is not asked about a solution that failed first: it may make nothing of a sudden end.
        if not rejected_first and (failed := failure(run, limits, seconds)):
            if run.exceeded == "wall":
                failed = replace(failed, message=f"{failed.message}; does it flush its output?")
            return Attempt(failed, close_call=is_close_call(run, seconds))
        ruling = self.interactor.ruling(talk.interactor)
        ruling = self.interactor.scaled(ruling, lambda: self.full_score(test_input, answer))
        return Attempt(credited(min(run.cpu, seconds), run.memory, ruling.share, ruling.message))

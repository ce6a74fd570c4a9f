"""The setter's own validators, Python checks included, run under the engine's limits."""

from __future__ import annotations

import re
import signal
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache

from judgepack.diagnostics import Diagnostic, Place, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Facts, Limits, Program, QuickRun
from judgepack.finished import Blob
from judgepack.generation.starved import Obstacle
from judgepack.judging.programs import compile_own
from judgepack.validation.runtime.checking import LEGAL
from judgepack.workflows.inputs.loaded import LoadedProgram
from judgepack.workflows.inputs.runtime.serving import PASSED, REFUSED
from judgepack.workspace.model import MIB, Problem, Tool

LIMITS = Limits(output=16 * MIB)
LONGEST_MESSAGE = 300


class OwnValidator(ABC):
    """Its methods raise Undecided if the program fails instead of answering."""

    def __init__(self, engine: Engine, problem: Problem, tool: Tool) -> None:
        self.tool = tool
        self.name = problem.workspace.show(tool.path)
        self._engine = engine
        self._problem = problem

    @abstractmethod
    def refusal(self, input: Blob | bytes, name: str, cached: bool = True) -> Diagnostic | None: ...

    @abstractmethod
    def obstacle(self, data: bytes) -> Obstacle | None:
        """Why it refuses an input, if it does. Uncached and fast, for many inputs."""

    def close(self) -> None:  # noqa: B027
        """Ends any process that it keeps."""

    def _refused(self, said: str, name: str, hint: str = "") -> Diagnostic:
        return Diagnostic("error", f"{self.name} refuses the input" + (f": {said}" if said else ""), Place(name), hint)

    def _failed(self, ending: str, said: str, name: str) -> Undecided:
        return Undecided(f"this validator {ending} on {name}" + (f": {said}" if said else ""), Place(self.name))


def own_validator(engine: Engine, problem: Problem, tool: Tool, for_search: bool) -> OwnValidator:
    if tool.protocol == "python":
        return PythonCheck(engine, problem, tool, for_search)
    return ValidatorProgram(engine, problem, tool)


class PythonCheck(OwnValidator):
    def __init__(self, engine: Engine, problem: Problem, tool: Tool, for_search: bool) -> None:
        super().__init__(engine, problem, tool)
        assert problem.spec
        self._loaded = LoadedProgram(engine, problem, tool, problem.spec, LIMITS, for_search)

    def refusal(self, input: Blob | bytes, name: str, cached: bool = True) -> Diagnostic | None:
        def ask() -> list[str]:
            obstacle = self._asked(input if isinstance(input, bytes) else input.path.read_bytes(), name)
            return [obstacle.text] if obstacle else []

        said = self._engine.store.memo(["check", self._loaded.program().key, input], ask) if cached else ask()
        return self._refused(said[0], name) if said else None

    def obstacle(self, data: bytes) -> Obstacle | None:
        return self._asked(data, f"the input `{excerpt(data, 60)}`")

    def close(self) -> None:
        self._loaded.close()

    def _asked(self, data: bytes, name: str) -> Obstacle | None:
        reply = self._loaded.ask(data)
        if reply.outcome == PASSED:
            return None
        if reply.outcome == REFUSED:
            return Obstacle("check", excerpt(reply.content, LONGEST_MESSAGE), self._loaded.place(reply.line))
        ending, _, said = reply.content.partition(b"\n")
        where = f"line {reply.line}: " if reply.line else ""
        raise self._failed(excerpt(ending), where + excerpt(said, LONGEST_MESSAGE), name)


class ValidatorProgram(OwnValidator):
    """It reads the input on standard input, and answers by its exit code."""

    def __init__(self, engine: Engine, problem: Problem, tool: Tool) -> None:
        super().__init__(engine, problem, tool)
        # Not a `cached_property`, whose lock in Python 3.11 would let only one validator compile at a time.
        self._program = cache(self._compile)

    def _compile(self) -> Program:
        try:
            return compile_own(self._engine, self._problem, self.tool.path)
        except CompileError as error:
            # That is no fault of the input, so it must not end the command as a refusal would.
            raise Undecided(f"this validator does not compile:\n{error.log}", Place(self.name)) from None

    def refusal(self, input: Blob | bytes, name: str, cached: bool = True) -> Diagnostic | None:
        run = self._engine.run(self._program(), args=self.tool.arguments, stdin=input, limits=LIMITS, cached=cached)
        said = last_words(run.stderr or run.stdout.path.read_bytes())
        if self._is_legal(run, said, name):
            return None
        return self._refused(said, name, f"it {run.ending}; a validator exits with {LEGAL} to accept" if run.ok else "")

    def quick_run(self, data: bytes, limits: Limits = LIMITS) -> QuickRun:
        return self._engine.quick(self._program(), limits, data, args=self.tool.arguments)

    def obstacle(self, data: bytes) -> Obstacle | None:
        return self.obstacle_in(self.quick_run(data))

    def obstacle_in(self, run: QuickRun) -> Obstacle | None:
        said = last_words(run.stderr or run.stdout)
        if self._is_legal(run, said, "an input"):
            return None
        return Obstacle("check", said or f"it {run.ending}", Place(self.name))

    def _is_legal(self, run: Facts, said: str, name: str) -> bool:
        # A failed `assert` is how many programs refuse.
        if run.exceeded or run.signal not in (None, signal.SIGABRT):
            raise self._failed(run.ending, said, name)
        return run.exit_code == LEGAL or (run.exit_code == 0 and self.tool.protocol == "testlib")


def last_words(output: bytes) -> str:
    """Of a traceback or a log, the last line says most."""
    return excerpt(output.strip().rpartition(b"\n")[2], LONGEST_MESSAGE)


def junk(legal: bytes, *, near_misses: bool) -> Iterator[tuple[str, bytes]]:
    """Inputs that no problem allows, each with its description. Near misses are made from a legal input."""
    yield "random bytes", bytes((index * 167 + 13) % 256 for index in range(1024))
    if near_misses:
        yield "an empty file", b""
        yield "a missing final newline", legal.removesuffix(b"\n")
        yield "bytes after the last line", legal + b"\x01\xff\n"
        yield "a trailing space", re.sub(rb"(?m)^([-0-9 ]*[0-9])$", rb"\1 ", legal, count=1)
        yield "a leading zero", re.sub(rb"\A(?=[1-9][0-9]*\s)", b"0", legal)

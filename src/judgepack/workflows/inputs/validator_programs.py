"""The setter's own validators, Python checks included, run under the engine's limits."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from functools import cache, cached_property

from judgepack.diagnostics import Diagnostic, Place, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Facts, Limits, Program
from judgepack.engine.resident import Resident
from judgepack.finished import Blob
from judgepack.judging.programs import compile_own
from judgepack.validation.runtime.checking import ILLEGAL, LEGAL
from judgepack.validation.standalone import check_files
from judgepack.workspace.model import MIB, Problem, Tool

LIMITS = Limits(output=16 * MIB)
_LONGEST_MESSAGE = 300


class ValidatorProgram:
    def __init__(self, engine: Engine, problem: Problem, tool: Tool) -> None:
        self.tool = tool
        self.name = problem.workspace.show(tool.path)
        self._engine = engine
        self._problem = problem
        # Not a `cached_property`, whose lock in Python 3.11 would let only one validator compile at a time.
        self._program = cache(self._compile)

    def _compile(self) -> Program:
        problem, tool = self._problem, self.tool
        try:
            if tool.protocol == "python":
                return self._engine.compile(check_files(problem, tool, alone=False), stranger=problem.imported)
            return compile_own(self._engine, problem, tool.path)
        except CompileError as error:
            # That is no fault of the input, so it must not end the command as a refusal would.
            raise Undecided(f"this validator does not compile:\n{error.log}", Place(self.name)) from None

    @cached_property
    def _resident(self) -> Resident:
        return self._engine.resident(self._program(), LIMITS, ["--serve"])

    def refusal(self, input: Blob | bytes, name: str, cached: bool = True) -> Diagnostic | None:
        """Raises Undecided if the program fails instead of answering."""
        run = self._engine.run(self._program(), args=self.tool.arguments, stdin=input, limits=LIMITS, cached=cached)
        printed = run.stdout.path.read_bytes()
        said = (
            excerpt(printed, _LONGEST_MESSAGE) if self.tool.protocol == "python" else _last_words(run.stderr or printed)
        )
        if self._is_legal(run, said, name):
            return None
        hint = f"it {run.ending}; a validator exits with {LEGAL} to accept" if run.ok else ""
        return Diagnostic("error", f"{self.name} refuses the input" + f": {said}" * bool(said), Place(name), hint)

    def accepts(self, data: bytes) -> bool:
        """Fast, for many inputs."""
        if self.tool.protocol != "python":
            run = self._engine.quick(self._program(), LIMITS, data, args=self.tool.arguments)
            return self._is_legal(run, _last_words(run.stderr), "an input")
        reply = self._resident.ask(data)
        if reply in (b"%d" % LEGAL, b"%d" % ILLEGAL):
            return reply == b"%d" % LEGAL
        # A run of its own says what went wrong.
        return self.refusal(data, f"the input `{excerpt(data, 60)}`", cached=False) is None

    def _is_legal(self, run: Facts, said: str, name: str) -> bool:
        if self.tool.protocol == "python":
            answered = run.exit_code in (LEGAL, ILLEGAL)
        else:
            # A failed `assert` is how many programs refuse.
            answered = run.signal in (None, signal.SIGABRT)
        if run.exceeded or not answered:
            ending = "crashed" if said and self.tool.protocol == "python" and not run.exceeded else run.ending
            raise Undecided(f"this validator {ending} on {name}" + f": {said}" * bool(said), Place(self.name))
        return run.exit_code == LEGAL or (run.exit_code == 0 and self.tool.protocol == "testlib")


def _last_words(output: bytes) -> str:
    """Of a traceback or a log, the last line says most."""
    return excerpt(output.strip().rpartition(b"\n")[2], _LONGEST_MESSAGE)


def junk(legal: bytes, *, near_misses: bool) -> Iterator[tuple[str, bytes]]:
    """Inputs that no problem allows, each with its description. Near misses are made from a legal input."""
    yield "random bytes", bytes((index * 167 + 13) % 256 for index in range(1024))
    if near_misses:
        yield "an empty file", b""
        yield "a missing final newline", legal.removesuffix(b"\n")
        yield "bytes after the last line", legal + b"\x01\xff\n"
        yield "a trailing space", re.sub(rb"(?m)^([-0-9 ]*[0-9])$", rb"\1 ", legal, count=1)
        yield "a leading zero", re.sub(rb"\A(?=[1-9][0-9]*\s)", b"0", legal)

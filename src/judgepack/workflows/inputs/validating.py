"""Whether an input is legal for a problem: its declaration first, then the setter's own validators."""

from __future__ import annotations

import hashlib
import mmap
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import cast

from judgepack.diagnostics import Diagnostic, Place, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Facts, Program
from judgepack.finished import Blob
from judgepack.generation.starved import Obstacle
from judgepack.validation.cpp import emit_surveyor
from judgepack.validation.explain import Cause, Illegal
from judgepack.validation.malformed import TOO_LARGE
from judgepack.validation.mend import plain_text
from judgepack.validation.reader import Reader, Survey
from judgepack.validation.runtime.checking import ILLEGAL, LEGAL
from judgepack.validation.runtime.scanner import MAX_BYTES
from judgepack.workflows.inputs.validator_programs import LIMITS, OwnValidator, junk, own_validator
from judgepack.workspace.model import Problem, Tool

SMALL = 256 << 10
"""Python reads this many bytes in less time than the C++ validator takes to compile."""
_REMEMBERED = 32


@dataclass(frozen=True)
class Validated:
    error: Diagnostic | None = None
    subtasks: tuple[str, ...] = ()
    """Those whose constraints and validators it satisfies."""
    reached: frozenset[str] = frozenset()
    """Labels of bounds."""
    cause: Cause = field(default_factory=Cause)


class InputValidator:
    """Any thread may use it."""

    def __init__(self, engine: Engine, problem: Problem, for_search: bool = False) -> None:
        self.for_search = for_search
        """It will be asked about thousands of inputs, each of which a build validates again if it is kept."""
        self._engine = engine
        self._problem = problem
        self._names = [subtask.name for subtask in problem.subtasks]
        specs = [subtask.spec for subtask in problem.subtasks if subtask.spec]
        self._reader = Reader(problem.spec, subtasks=specs) if problem.spec else None
        self._texts = [spec.text for spec in (problem.spec, *specs) if spec]
        self._programs = {tool: own_validator(engine, problem, tool, for_search) for tool in problem.all_validators}
        self._bounds = [
            (subtask, bound.label if subtask is None else f"{self._names[subtask]}: {bound.label}")
            for subtask, bound in (self._reader.lowered.bounds if self._reader else ())
        ]
        self.bounds = tuple(label for _, label in self._bounds)
        # Python 3.11's `cached_property` has one lock for all instances: problems would compile one at a time.
        self._surveyor = cache(self._compile_surveyor)
        self._accepted: deque[tuple[bytes, str | None]] = deque(maxlen=_REMEMBERED)

    def examine(self, input: Blob, name: str) -> Validated:
        """A Blob with no digest is not in the cache, and nothing about it is put there."""
        if input.size > MAX_BYTES:
            return Validated(Diagnostic("error", TOO_LARGE, Place(name)))
        try:
            survey = self._survey(input, name)
        except Illegal as illegal:
            return Validated(illegal.diagnostic, cause=illegal.cause)

        def refusal(subtask: int | None) -> Diagnostic | None:
            answers = (program.refusal(input, name, bool(input.digest)) for program in self._own(subtask))
            return next(filter(None, answers), None)

        if error := refusal(None):
            return Validated(error)
        inside = [index for index in range(len(self._names)) if index not in survey.outside and not refusal(index)]
        bounds = (self._bounds[index] for index in survey.reached)
        reached = frozenset(label for subtask, label in bounds if subtask in (None, *inside))
        return Validated(None, tuple(self._names[index] for index in inside), reached)

    def examine_file(self, path: Path, name: str) -> Validated:
        """Without copying it to the cache."""
        return self.examine(Blob("", path.stat().st_size, path), name)

    def accepts(self, data: bytes, subtask: str | None = None) -> bool:
        """Fast, for searches and generation. It remembers the last few, since several steps ask about one input."""
        key = hashlib.sha256(data).digest(), subtask
        if key in self._accepted:
            return True
        if is_legal := self.is_declared(data, subtask) and not self.obstacle(data, subtask):
            self._accepted.append(key)
        return is_legal

    def is_declared(self, data: bytes, subtask: str | None = None) -> bool:
        """Whether it obeys `input` and `constraints`, and those of the subtask."""
        index = None if subtask is None else self._names.index(subtask)
        if len(data) > SMALL and (surveyor := self._surveyor()):
            run = self._engine.quick(surveyor, LIMITS, data)
            numbers = _numbers(run, run.stdout)
            return numbers is not None and index not in numbers[0]
        return not self._reader or self._reader.accepts(data, index)

    def obstacle(self, data: bytes, subtask: str | None = None) -> Obstacle | None:
        """The words of the first of the setter's validators to refuse an input that `is_declared`."""
        return next(filter(None, (self._programs[tool].obstacle(data) for tool in self.tools(subtask))), None)

    def close(self) -> None:
        """Ends the processes of Python checks, until they are next asked."""
        for program in self._programs.values():
            program.close()

    def tools(self, subtask: str | None) -> list[Tool]:
        """The setter's validators that `accepts` asks."""
        own = (tool for each in self._problem.subtasks if each.name == subtask for tool in each.validators)
        return [*self._problem.validators, *own]

    def refuses_start(self, head: bytes) -> bool:
        """Whether the rest of an input that starts so need not be read."""
        return bool(self._reader and self._reader.refuses_start(head))

    def mend_bytes(self, data: bytes) -> tuple[bytes, str]:
        """A copy with its white-space faults mended, and a list of those; they are the same if there are none."""
        if self._reader:
            data, faults = self._reader.mend(data)
        else:
            # With no layout to go by, any space may mean something, and a binary file is not text at all.
            text, faults = plain_text(data)
            data, faults = (data, []) if b"\0" in text else (text, faults)
        return data, ", ".join(faults)

    def mend(self, input: Blob) -> tuple[Blob, str] | None:
        def compute() -> tuple[Blob, str] | None:
            data, faults = self.mend_bytes(input.path.read_bytes())
            return (self._engine.store.put_bytes(data), faults) if faults else None

        found = (
            self._engine.store.memo(["mended", self._texts[:1], input], compute) if input.size <= MAX_BYTES else None
        )
        return (found[0], found[1]) if found else None

    def probe(self, legal: Blob) -> list[Diagnostic]:
        """Warnings about validator programs that accept junk."""
        programs = [program for program in self._own(None) if program.tool.protocol != "python"]
        if not programs:
            return []
        data = legal.path.read_bytes()
        # Beside a declaration each program needs only to read its input. Without one, together they must be strict.
        teams = [[program] for program in programs] if self._reader else [programs]
        warnings = []
        for team in teams:
            cases = (case for case in junk(data, near_misses=not self._reader) if case[1] != data)
            if accepted := [what for what, bad in cases if not any(_refuses(program, bad) for program in team)]:
                message = "this validator accepts " + ", ".join(accepted)
                warnings.append(Diagnostic("warning", message, Place(team[0].name), "illegal tests could pass it"))
        return warnings

    def _own(self, subtask: int | None) -> list[OwnValidator]:
        owner = self._problem if subtask is None else self._problem.subtasks[subtask]
        return [self._programs[tool] for tool in owner.validators]

    def _compile_surveyor(self) -> Program | None:
        """None where there is no compiler fit for it: Python then gives the same answers, more slowly."""
        if self._reader:
            with suppress(Undecided, CompileError):
                return self._engine.compile({"validator.cpp": emit_surveyor(self._reader.lowered).encode()})
        return None

    def _survey(self, input: Blob, name: str) -> Survey:
        """Raises Illegal. Only the Python reader explains, so it reads again whatever the C++ validator refuses."""
        reader = self._reader
        if not reader:
            return Survey(frozenset(), frozenset())

        def compute() -> list[list[int]] | None:
            if input.size > SMALL and (surveyor := self._surveyor()):
                run = self._engine.run(surveyor, stdin=input, limits=LIMITS, cached=False)
                return _numbers(run, run.stdout.path.read_bytes())
            with _mapped(input) as data:
                survey = reader.survey(data, name)
            return [sorted(survey.outside), sorted(survey.reached)]

        numbers = self._engine.store.memo(["survey", self._texts, input], compute) if input.digest else compute()
        if numbers:
            return Survey(frozenset(numbers[0]), frozenset(numbers[1]))
        with _mapped(input) as data:
            reader.read(data, name)
        raise Undecided("the C++ validator refuses this input and the Python reader accepts it", Place(name), _BUG)


_BUG = "this is a bug in judgepack; please report it with the problem.yaml"


def _numbers(run: Facts, report: bytes) -> list[list[int]] | None:
    """What the C++ validator printed about a legal input."""
    if run.exceeded or run.exit_code not in (LEGAL, ILLEGAL):
        raise Undecided(f"the validator made from `input` and `constraints` {run.ending}")
    return [list(map(int, line.split())) for line in report.splitlines()] if run.exit_code == LEGAL else None


def _refuses(program: OwnValidator, data: bytes) -> bool:
    try:
        return program.refusal(data, "junk") is not None
    except Undecided:
        return True


@contextmanager
def _mapped(input: Blob) -> Iterator[bytes]:
    """A large file is mapped, so that what lies beyond an early fault is never loaded."""
    if input.size <= SMALL:
        yield input.path.read_bytes()
        return
    with input.path.open("rb") as file:
        # Not closed here: an exception on its way out may hold a match that refers to it.
        yield cast(bytes, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

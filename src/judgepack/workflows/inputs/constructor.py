"""Running the problem's constructor. Whatever it makes is validated before anything else sees it."""

from __future__ import annotations

from functools import cache

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.engine.engine import Engine
from judgepack.generation.starved import Obstacle
from judgepack.judging.programs import compile_own, outwait_clock_seed
from judgepack.validation.reader import Illegal, Reader
from judgepack.validation.runtime.checking import ILLEGAL
from judgepack.workflows.inputs.generator import GENERATING, UNREPEATABLE, last_lines, seeded
from judgepack.workflows.inputs.loaded import LoadedProgram, ProgramReply
from judgepack.workflows.inputs.runtime.serving import FAILED, PASSED, REFUSED
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.inputs.validator_programs import LONGEST_MESSAGE, last_words
from judgepack.workspace.model import Constructor, Problem
from judgepack.workspace.sources import program_files

_SHOWN = 120
_AUDITED_SIZES = (40, 1000, 100_000)
"""One input under each of these numbers of bytes is made twice."""


class RunningConstructor:
    """Any thread may use it."""

    def __init__(self, engine: Engine, problem: Problem, tool: Constructor, validator: InputValidator) -> None:
        self._engine, self._problem, self._tool, self._validator = engine, problem, tool, validator
        self._name = problem.workspace.show(tool.path)
        self._loaded: LoadedProgram | None = None
        if tool.protocol == "python":
            self._loaded = LoadedProgram(engine, problem, tool, tool.draw, GENERATING, validator.for_search)
        self._program = self._loaded.program if self._loaded else cache(lambda: compile_own(engine, problem, tool.path))

    def construct(self, draw: bytes, seed: int) -> bytes | Obstacle:
        """A legal input, or why the constructor declines this draw. Raises Rejected if it fails."""
        reply = self._loaded.ask(draw, seed) if self._loaded else self._run(draw, seed)
        place = self._loaded.place(reply.line) if self._loaded else Place(self._name)
        if reply.outcome == REFUSED:
            return Obstacle("check", excerpt(reply.content, LONGEST_MESSAGE), place)
        if reply.outcome != PASSED:
            ending, *said = (excerpt(line, LONGEST_MESSAGE) for line in reply.content.split(b"\n")[:4])
            raise Rejected("\n".join([f"the constructor {ending}", *said, _shown("draw", draw)]), place)
        return self._legal(reply.content, draw)

    def audit(self, draw: bytes, seed: int, made: bytes) -> None:
        """Raises Rejected if a new process makes something else of the same draw and seed."""

        def repeats() -> bool:
            outwait_clock_seed(program_files(self._tool.path, self._problem.workspace))
            again = self._loaded.ask_afresh(draw, seed) if self._loaded else self._run(draw, seed)
            return again.outcome == PASSED and made in (again.content, self._validator.mend_bytes(again.content)[0])

        size = next((size for size in _AUDITED_SIZES if len(made) < size), None)
        key = ["constructor audit", self._program().key, self._tool.arguments, size]
        if size and not self._engine.store.memo(key, repeats):
            hint = "take random numbers from `rng` alone" if self._loaded else UNREPEATABLE
            raise Rejected("the constructor made another input when run again", Place(self._name), hint)

    def close(self) -> None:
        if self._loaded:
            self._loaded.close()

    def _run(self, draw: bytes, seed: int) -> ProgramReply:
        arguments = [each.replace("{seed}", str(seed)) for each in self._tool.arguments]
        run = self._engine.quick(self._program(), GENERATING, draw, args=arguments, env=seeded(seed))
        if run.ok:
            return ProgramReply(PASSED, 0, run.stdout)
        if run.exit_code == ILLEGAL and not run.exceeded:
            return ProgramReply(REFUSED, 0, (last_words(run.stderr) or f"the constructor {run.ending}").encode())
        return ProgramReply(FAILED, 0, "\n".join([run.ending, *last_lines(run)]).encode())

    def _legal(self, data: bytes, draw: bytes) -> bytes:
        """With its white space mended, as a generator's would be."""
        validator = self._validator
        if validator.accepts(data):
            return data
        data, faults = validator.mend_bytes(data)
        if faults and validator.accepts(data):
            return data
        assert self._problem.spec
        try:
            Reader(self._problem.spec).read(data)
        except Illegal as illegal:
            place = illegal.diagnostic.place
            where = f"on line {place.line}, " if place and place.line else ""
            raise self._illegal(where + illegal.diagnostic.message, draw, data) from None
        if obstacle := validator.obstacle(data):
            where = f"{obstacle.place}: " if obstacle.place else ""
            raise self._illegal(where + obstacle.text, draw, data)
        return data

    def _illegal(self, reason: str, draw: bytes, data: bytes) -> Rejected:
        lines = [f"the constructor made an illegal input: {reason}", _shown("draw", draw), _shown("input", data)]
        decline = "fail an `assert`" if self._loaded else f"exit with {ILLEGAL}"
        return Rejected("\n".join(lines), Place(self._name), f"mend it, or {decline} on a draw that it cannot use")


def _shown(what: str, data: bytes) -> str:
    return f"the {what}: {excerpt(data, _SHOWN)}"

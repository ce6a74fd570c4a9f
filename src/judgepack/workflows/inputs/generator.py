"""Running one of the setter's generators."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping

from judgepack.diagnostics import Diagnostic, Rejected, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import Facts, Limits, Program
from judgepack.finished import Blob
from judgepack.judging.programs import outwait_clock_seed
from judgepack.workspace.draws import PLACEHOLDER
from judgepack.workspace.model import MIB, Generated, Problem
from judgepack.workspace.sources import program_files

GENERATING = Limits(cpu=30, memory=4096 * MIB, output=1024 * MIB)
UNREPEATABLE = "seed it from {seed} or JUDGEPACK_SEED, not from the clock or the system"


class Generator:
    """One `generator:` recipe. A `draw` is the line of values for its declared arguments, if it has any."""

    def __init__(self, engine: Engine, problem: Problem, recipe: Generated) -> None:
        self.recipe = recipe
        self._engine = engine
        self._imported = problem.imported
        self._files = program_files(recipe.path, problem.workspace)

    def command(self, seed: int, draw: bytes = b"") -> str:
        return self._filled(self.recipe.written, seed, draw)

    def audit(self, seed: int, draw: bytes = b"") -> list[Diagnostic]:
        """Checks that the output depends on the seed and on nothing else."""
        recipe, first = self.recipe, self.output(seed, draw)
        key = ["generator audit", self._program().key, recipe.written, first]
        if not self._engine.store.memo(key, lambda: self._repeats(seed, draw, first)):
            raise Rejected(f"`{recipe.written}` printed something else when run again", recipe.place, UNREPEATABLE)
        # Declared arguments may leave just one input, whatever the seed.
        needs_seed = not recipe.draw and ("{seed}" in recipe.written or recipe.count > 1)
        if needs_seed and self.output(seed ^ 1) == first:
            hint = "" if "{seed}" in recipe.written else "pass it {seed}"
            message = f"`{recipe.written}` ignores its seed: two seeds gave the same test"
            return [Diagnostic("warning", message, recipe.place, hint)]
        return []

    def output(self, seed: int, draw: bytes = b"") -> Blob:
        run = self._engine.run(self._program(), limits=GENERATING, args=self._arguments(seed, draw), env=seeded(seed))
        self._require(run, seed, draw)
        return run.stdout

    def fresh(self, seed: int, draw: bytes = b"") -> bytes:
        """`output`, without the cache."""
        run = self._engine.quick(self._program(), GENERATING, args=self._arguments(seed, draw), env=seeded(seed))
        self._require(run, seed, draw)
        return run.stdout

    def _arguments(self, seed: int, draw: bytes) -> list[str]:
        return [self._filled(argument, seed, draw) for argument in self.recipe.arguments]

    def _filled(self, text: str, seed: int, draw: bytes) -> str:
        text = text.replace("{seed}", str(seed))
        if not self.recipe.draw:
            return text
        values = dict(zip(self.recipe.draw.variables, draw.decode().split(), strict=True))
        return PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), text)

    def _require(self, run: Facts, seed: int, draw: bytes) -> None:
        if not run.ok:
            command = self.command(seed, draw) if draw else self.recipe.written
            message = f"the generator `{command}` failed on the seed {seed}: it {run.ending}"
            raise Rejected("\n".join([message, *last_lines(run)]), self.recipe.place)

    def _repeats(self, seed: int, draw: bytes, first: Blob) -> bool:
        outwait_clock_seed(self._files)
        return hashlib.sha256(self.fresh(seed, draw)).hexdigest() == first.digest

    def _program(self) -> Program:
        return self._engine.compile(self._files, stranger=self._imported)


def seeded(seed: int) -> Mapping[str, str]:
    return {"JUDGEPACK_SEED": str(seed)}


def last_lines(run: Facts) -> list[str]:
    """Of what a failed program said."""
    return [excerpt(line, 200) for line in run.stderr.splitlines()[-3:]]

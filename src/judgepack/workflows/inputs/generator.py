"""Running one of the setter's generators."""

from __future__ import annotations

import hashlib

from judgepack.diagnostics import Diagnostic, Rejected, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import Facts, Limits, Program
from judgepack.finished import Blob
from judgepack.judging.programs import outwait_clock_seed
from judgepack.workspace.model import MIB, Generated, Problem
from judgepack.workspace.sources import program_files

_LIMITS = Limits(cpu=30, memory=4096 * MIB, output=1024 * MIB)


class Generator:
    """One `generator:` recipe."""

    def __init__(self, engine: Engine, problem: Problem, recipe: Generated) -> None:
        self._engine = engine
        self._recipe = recipe
        self._imported = problem.imported
        self._files = program_files(recipe.path, problem.workspace)

    def audit(self, seed: int) -> list[Diagnostic]:
        """Checks that the output depends on the seed and on nothing else."""
        first = self.output(seed)
        key = ["generator audit", self._program().key, self._recipe.written, first]
        if not self._engine.store.memo(key, lambda: self._repeats(seed, first)):
            hint = "seed it from {seed} or JUDGEPACK_SEED, not from the clock or the system"
            raise Rejected(f"`{self._recipe.written}` printed something else when run again", self._recipe.place, hint)
        if ("{seed}" in self._recipe.written or self._recipe.count > 1) and self.output(seed ^ 1) == first:
            hint = "" if "{seed}" in self._recipe.written else "pass it {seed}"
            message = f"`{self._recipe.written}` ignores its seed: two seeds gave the same test"
            return [Diagnostic("warning", message, self._recipe.place, hint)]
        return []

    def output(self, seed: int) -> Blob:
        run = self._engine.run(self._program(), limits=_LIMITS, args=self._arguments(seed), env=_seeded(seed))
        self._require(run, seed)
        return run.stdout

    def fresh(self, seed: int) -> bytes:
        """`output`, without the cache."""
        run = self._engine.quick(self._program(), _LIMITS, args=self._arguments(seed), env=_seeded(seed))
        self._require(run, seed)
        return run.stdout

    def _arguments(self, seed: int) -> list[str]:
        return [argument.replace("{seed}", str(seed)) for argument in self._recipe.arguments]

    def _require(self, run: Facts, seed: int) -> None:
        if not run.ok:
            said = [excerpt(line, 200) for line in run.stderr.splitlines()[-3:]]
            message = "\n".join(
                [f"the generator `{self._recipe.written}` failed on the seed {seed}: it {run.ending}", *said]
            )
            raise Rejected(message, self._recipe.place)

    def _repeats(self, seed: int, first: Blob) -> bool:
        outwait_clock_seed(self._files)
        return hashlib.sha256(self.fresh(seed)).hexdigest() == first.digest

    def _program(self) -> Program:
        return self._engine.compile(self._files, stranger=self._imported)


def _seeded(seed: int) -> dict[str, str]:
    return {"JUDGEPACK_SEED": str(seed)}

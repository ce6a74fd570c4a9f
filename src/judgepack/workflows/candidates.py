"""Where tests come from: stored files, the planner, `where:` recipes and the setter's generators."""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from judgepack.diagnostics import Diagnostic, Place, Rejected, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import Facts, Limits, Program
from judgepack.finished import Blob
from judgepack.workflows.kept_draws import KeptDraws, Order
from judgepack.workflows.stored import stored_input
from judgepack.workspace.model import MIB, Drawn, Generated, Inline, Planned, Problem, Recipe, StoredTest
from judgepack.workspace.sources import program_files

GENERATOR_LIMITS = Limits(cpu=30, memory=4096 * MIB, output=1024 * MIB)

Kind = Literal["sample", "stored", "requested", "planned", "found"]
Made = tuple[Blob, list[Diagnostic]]


@dataclass(frozen=True)
class Candidate:
    """A test that is yet to be made and validated."""

    name: str
    kind: Kind
    origin: str
    place: Place
    make: Callable[[], Made]
    stored: StoredTest | None = None


def candidates(engine: Engine, problem: Problem, draws: KeptDraws) -> Iterator[Candidate]:
    """In the suite's order."""

    def stored(test: StoredTest, kind: Kind) -> Candidate:
        place = Place(problem.workspace.show(test.input))
        origin = f"{test.input.parent.name}/{test.input.name}" + (f": {test.reason}" if test.reason else "")
        name = f"sample-{test.name}" if kind == "sample" and "sample" not in test.name.lower() else test.name
        return Candidate(name, kind, origin, place, lambda: (stored_input(engine, problem, test), []), test)

    yield from (stored(test, "sample") for test in problem.samples)
    yield from (stored(test, "stored") for test in problem.own_tests)
    for recipe in problem.recipes:
        yield from _from_recipe(engine, problem, draws, recipe)
    yield from (stored(test, "found") for test in problem.found)


def _from_recipe(engine: Engine, problem: Problem, draws: KeptDraws, recipe: Recipe) -> Iterator[Candidate]:
    def drawn(name: str, order: Order) -> Made:
        blob, shortfall = draws.draw(order)
        note = shortfall.message if shortfall else ""
        return blob, [Diagnostic("warning", f"the test `{name}`: {note}", recipe.place)] if note else []

    match recipe:
        case Planned():
            for name, description, order in draws.planned():
                yield Candidate(name, "planned", f"planned: {description}", recipe.place, partial(drawn, name, order))
        case Drawn():
            for name, seed in _numbered(recipe, "-".join(recipe.shapes) or ("where" if recipe.written else "random")):
                make = partial(drawn, name, draws.requested(recipe, seed))
                yield Candidate(name, "requested", f"random: {recipe.written}".rstrip(": "), recipe.place, make)
        case Generated():
            generator = Generator(engine, problem, recipe)
            for index, (name, seed) in enumerate(_numbered(recipe, recipe.path.stem)):
                make = partial(generator.audited if index == 0 else generator.plain, seed)
                origin = "generator: " + recipe.written.replace("{seed}", str(seed))
                yield Candidate(name, "requested", origin, recipe.place, make)
        case Inline():
            text = (recipe.text if recipe.text.endswith("\n") else recipe.text + "\n").encode()
            name = recipe.name or f"typed-{_hash(recipe.text):08x}"[:10]
            made: Made = (engine.store.put_bytes(text), [])
            yield Candidate(name, "stored", "typed in problem.yaml", recipe.place, lambda: made)


def _numbered(recipe: Drawn | Generated, label: str) -> Iterator[tuple[str, int]]:
    """Names and seeds. Neither depends on the recipe's position, its count or the spaces in it."""
    text = "".join(recipe.written.split()) if isinstance(recipe, Drawn) else recipe.written
    label = recipe.name or f"{label}-{_hash(text):08x}"[: len(label) + 5]
    for index in range(recipe.count):
        yield label + (f"-{index + 1}" if index else ""), _hash(f"{text}\n{index}")


def _hash(text: str) -> int:
    """Below 2^31, so that a generator can read it into an `int`."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) >> 1


class Generator:
    """One `generator:` recipe."""

    def __init__(self, engine: Engine, problem: Problem, recipe: Generated) -> None:
        self._engine = engine
        self._recipe = recipe
        self._imported = problem.imported
        self._files = program_files(recipe.path, problem.workspace)

    def plain(self, seed: int) -> Made:
        return self.output(seed), []

    def audited(self, seed: int) -> Made:
        """The output, after checking that it depends on the seed and on nothing else."""
        first = self.output(seed)
        key = ["generator audit", self._program().key, self._recipe.written, first]
        if not self._engine.store.memo(key, lambda: self._repeats(seed, first)):
            hint = "seed it from {seed} or JUDGEPACK_SEED, not from the clock or the system"
            raise Rejected(f"`{self._recipe.written}` printed something else when run again", self._recipe.place, hint)
        if ("{seed}" in self._recipe.written or self._recipe.count > 1) and self.output(seed ^ 1) == first:
            hint = "" if "{seed}" in self._recipe.written else "pass it {seed}"
            message = f"`{self._recipe.written}` ignores its seed: two seeds gave the same test"
            return first, [Diagnostic("warning", message, self._recipe.place, hint)]
        return first, []

    def output(self, seed: int) -> Blob:
        run = self._engine.run(self._program(), limits=GENERATOR_LIMITS, args=self._arguments(seed), env=_seeded(seed))
        self._require(run)
        return run.stdout

    def fresh(self, seed: int) -> bytes:
        """`output`, without the cache."""
        run = self._engine.quick(self._program(), GENERATOR_LIMITS)(args=self._arguments(seed), env=_seeded(seed))
        self._require(run)
        return run.stdout

    def _arguments(self, seed: int) -> list[str]:
        return [argument.replace("{seed}", str(seed)) for argument in self._recipe.arguments]

    def _require(self, run: Facts) -> None:
        if not run.ok:
            said = [excerpt(line, 200) for line in run.stderr.splitlines()[-3:]]
            message = "\n".join([f"the generator `{self._recipe.written}` failed: {run.ending}", *said])
            raise Rejected(message, self._recipe.place)

    def _repeats(self, seed: int, first: Blob) -> bool:
        own_code = (path.read_bytes() for name, path in self._files.items() if not name.endswith("testlib.h"))
        if any(re.search(rb"\btime\s*\(", code) for code in own_code):
            time.sleep(1.05 - time.time() % 1)  # `srand(time(0))` repeats itself within a second.
        return hashlib.sha256(self.fresh(seed)).hexdigest() == first.digest

    def _program(self) -> Program:
        return self._engine.compile(self._files, stranger=self._imported)


def _seeded(seed: int) -> dict[str, str]:
    return {"JUDGEPACK_SEED": str(seed)}

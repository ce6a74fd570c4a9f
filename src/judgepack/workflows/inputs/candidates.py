"""Where tests come from: stored files, the planner, `where:` recipes and the setter's generators."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from judgepack.diagnostics import Diagnostic, Place
from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.generation.starved import Shortfall
from judgepack.workflows.freezing.frozen_suite import FrozenSuite
from judgepack.workflows.inputs.advice import advice
from judgepack.workflows.inputs.generator import Generator
from judgepack.workflows.inputs.kept_draws import KeptDraws, Order
from judgepack.workflows.inputs.stored import stored_input
from judgepack.workspace.model import Drawn, Generated, Inline, Planned, Problem, Recipe, StoredTest

Provenance = Literal["sample", "stored", "requested", "planned", "found"]

_NAME_LENGTH = 48
MAX_TESTS = 100
"""In the whole suite; several judges take no more. Neither fillers nor `harden` take a suite past it."""
_ROOM_FOR_FINDS = 30
"""The places that fillers leave for `harden`."""
_SPARE_DRAWS = 2000
_SPARE_RUNS = 20


@dataclass(frozen=True)
class Produced:
    input: Blob
    remarks: Sequence[Diagnostic] = ()
    shortfall: Shortfall | None = None
    """Of a test that should be as large as the spec allows."""


@dataclass(frozen=True)
class Candidate:
    """A test that is yet to be made and validated."""

    name: str
    kind: Provenance
    origin: str
    place: Place
    make: Callable[[], Produced]
    stored: StoredTest | None = None
    subtask: str | None = None
    """The one that it was planned for."""
    spares: Iterator[Candidate] | None = None
    """Stand-ins for when it repeats another test. The tests of one recipe share them."""
    is_frozen: bool = False
    """It comes from frozen/, so it is not mended again."""
    row: str | None = None
    """The row of `points` that it must satisfy, and the only subtask that it joins. A sample with one is big."""
    point: int | None = None
    filler: int = 0
    """Its rank among the planned tests that are left out of a crowded suite; 0 if it is none."""


def candidates(engine: Engine, problem: Problem, draws: KeptDraws, freeze: FrozenSuite | None) -> list[Candidate]:
    """In the suite's order, with names of their own."""

    def stored(test: StoredTest, kind: Provenance) -> Candidate:
        place = Place(problem.workspace.show(test.input))
        origin = f"{test.input.parent.name}/{test.input.name}" + (f": {test.reason}" if test.reason else "")
        name = f"sample-{test.name}" if kind == "sample" and "sample" not in test.name.lower() else test.name
        candidate = Candidate(name, kind, origin, place, lambda: Produced(stored_input(engine, problem, test)), test)
        kept = freeze.stored(test, origin) if freeze else None
        return _frozen(candidate, origin, kept) if kept else candidate

    wanted = [stored(test, "sample") for test in problem.samples]
    wanted += [stored(test, "stored") for test in problem.own_tests]
    for recipe in problem.recipes:
        if isinstance(recipe, Planned) and freeze and (planned := freeze.planned()):
            wanted += [
                Candidate(name, "planned", origin, recipe.place, partial(Produced, blob), is_frozen=True)
                for name, (origin, blob) in planned.items()
            ]
        else:
            wanted += _from_recipe(engine, problem, draws, recipe)
    wanted += [stored(test, "found") for test in problem.found]
    wanted = _with_unique_names(_without_surplus_fillers(wanted))
    if freeze is None:
        return wanted
    wanted = [replace(each, spares=None) if freeze.left_out(each.name) else each for each in wanted]
    requested = freeze.requested()
    return _with_frozen_requests(wanted, requested) if requested else wanted


def _without_surplus_fillers(wanted: list[Candidate]) -> list[Candidate]:
    finds = sum(each.kind == "found" for each in wanted)
    others = sum(each.kind != "found" and not each.filler for each in wanted)
    room = MAX_TESTS - others - max(finds, _ROOM_FOR_FINDS)
    return [each for each in wanted if each.filler <= max(room, 0)]


def _frozen(candidate: Candidate, origin: str, blob: Blob) -> Candidate:
    return replace(candidate, origin=origin, make=partial(Produced, blob), spares=None, is_frozen=True)


def _with_frozen_requests(wanted: list[Candidate], kept: Mapping[str, tuple[str, Blob]]) -> list[Candidate]:
    if not kept.keys() <= {each.name for each in wanted if each.kind == "requested"}:
        return wanted  # A recipe has been renamed.
    # One that is not in the record repeated another test, and was left out.
    return [
        _frozen(each, *kept[each.name]) if each.kind == "requested" else each
        for each in wanted
        if each.kind != "requested" or each.name in kept
    ]


def _from_recipe(engine: Engine, problem: Problem, draws: KeptDraws, recipe: Recipe) -> Iterable[Candidate]:
    match recipe:
        case Planned():
            return _planned(draws, recipe)
        case Drawn():
            return _drawn(draws, recipe, problem)
        case Generated():
            return _generated(Generator(engine, problem, recipe), draws.corners(recipe) if recipe.draw else [b""])
        case Inline():
            text = (recipe.text if recipe.text.endswith("\n") else recipe.text + "\n").encode()
            name = recipe.name or f"typed-{_hash(recipe.text):08x}"[:10]
            make = partial(Produced, engine.store.put_bytes(text))
            return [Candidate(name, "stored", "typed in problem.yaml", recipe.place, make)]


def _planned(draws: KeptDraws, recipe: Planned) -> list[Candidate]:
    def draw(order: Order) -> Produced:
        blob, shortfall = draws.draw(order)
        return Produced(blob, shortfall=shortfall)

    tests = []
    for name, description, order in draws.planned():
        origin, make = f"planned: {description}", partial(draw, order)
        tests.append(Candidate(name, "planned", origin, recipe.place, make, subtask=order.subtask, filler=order.filler))
    fillers = [index for index, test in enumerate(tests) if test.filler]
    if not fillers:
        return tests
    # The changed samples are fillers too, and follow the others.
    changed = []
    for number, blob in enumerate(draws.near_samples(), 1):
        origin, make, rank = "planned: a sample with a few changes", partial(Produced, blob), len(fillers) + number
        changed.append(Candidate(f"changed-{number}", "planned", origin, recipe.place, make, filler=rank))
    after = fillers[-1] + 1
    return [*tests[:after], *changed, *tests[after:]]


def _drawn(draws: KeptDraws, recipe: Drawn, problem: Problem) -> Iterator[Candidate]:
    whole_draw = problem.constructor.draw if problem.constructor else None
    has_where = recipe.spec is not problem.spec or recipe.draw not in (None, whole_draw)
    label = "-".join(recipe.shapes) or ("where" if recipe.written else "random")

    def candidate(index: int, any_size: bool = False) -> Candidate:
        name, seed = _numbered(recipe, label, index)
        order = draws.requested(recipe, seed)
        if any_size:
            style = order.style
            order = replace(
                order, style_key=f"{order.style_key} of any size", style=lambda: replace(style(), size="random")
            )

        def draw() -> Produced:
            blob, shortfall = draws.draw(order)
            if not has_where:  # It is meant to reach the bounds, as a planned test is.
                return Produced(blob, shortfall=shortfall)
            if not (shortfall and shortfall.message):
                return Produced(blob)
            message, hint = f"the test `{name}`: {shortfall.message}", advice(problem, shortfall.obstacle)
            return Produced(blob, [Diagnostic("warning", message, recipe.place, hint)])

        return Candidate(name, "requested", f"random: {recipe.written}".rstrip(": "), recipe.place, draw)

    # Tests are as large as they can be, and there may be few of those. So later spares have any size, unless the
    # recipe names one. Twenty draws for each test make it most unlikely that one which exists is missed.
    size_is_free = not {"largest", "smallest"} & set(recipe.shapes)
    indices = range(recipe.count, recipe.count + min(20 * recipe.count, _SPARE_DRAWS)) if recipe.count > 1 else ()
    spares = (candidate(index, size_is_free and index >= 3 * recipe.count) for index in indices)
    return (replace(candidate(index), spares=spares) for index in range(recipe.count))


def _generated(generator: Generator, corners: Sequence[bytes]) -> Iterator[Candidate]:
    """`corners` are the values of its declared arguments, to be taken in turn."""
    recipe = generator.recipe

    def candidate(index: int) -> Candidate:
        name, seed = _numbered(recipe, recipe.path.stem, index)
        draw = corners[index % len(corners)]

        def make() -> Produced:
            return Produced(generator.output(seed, draw), generator.audit(seed, draw) if index == 0 else ())

        return Candidate(name, "requested", f"generator: {generator.command(seed, draw)}", recipe.place, make)

    indices = range(recipe.count, 5 * recipe.count + _SPARE_RUNS) if recipe.count > 1 else ()
    spares = map(candidate, indices)
    return (replace(candidate(index), spares=spares) for index in range(recipe.count))


def _numbered(recipe: Drawn | Generated, label: str, index: int) -> tuple[str, int]:
    """A test's name and seed. Neither depends on the recipe's position, its count or the spaces in it."""
    text = "".join(recipe.written.split()) if isinstance(recipe, Drawn) else recipe.written
    label = recipe.name or f"{label}-{_hash(text):08x}"[: len(label) + 5]
    return label + (f"-{index + 1}" if index else ""), _hash(f"{text}\n{index}")


def _with_unique_names(wanted: Iterable[Candidate]) -> list[Candidate]:
    """Names that every judge and file system takes, and that differ in more than case."""
    named: dict[str, Candidate] = {}
    for candidate in wanted:
        stem = re.sub(r"[^A-Za-z0-9_]+", "-", candidate.name)[:_NAME_LENGTH].strip("-") or "test"
        name, copy = stem, 1
        while name.lower() in named:
            name = f"{stem}_{(copy := copy + 1)}"
        named[name.lower()] = replace(candidate, name=name)
    return list(named.values())


def _hash(text: str) -> int:
    """Below 2^31, so that a generator can read it into an `int`."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) >> 1

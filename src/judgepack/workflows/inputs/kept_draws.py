"""Plans and drawn inputs, kept in the cache. A build that finds them all there never loads generation or numpy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from judgepack.diagnostics import Place
from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.generation.starved import Ceiling, Obstacle, Shortfall, Starved
from judgepack.language.model import Spec
from judgepack.workflows.inputs.stored import sample_words, stored_input
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.outputs.summary import diagnostics_in
from judgepack.workspace.model import Drawn, Generated, Problem
from judgepack.workspace.sources import program_bytes

if TYPE_CHECKING:
    from judgepack.generation.planning.outline import Outline
    from judgepack.generation.planning.plan import PlannedTest
    from judgepack.generation.style import Style
    from judgepack.workflows.inputs.draws import Drawer

_LONGEST_SAMPLE = 2000
"""Bytes. A few changes mean little to a longer one."""


@dataclass(frozen=True)
class Order:
    """One input to draw. Its `spec` is the problem's or extends it."""

    spec: Spec
    seed: int
    subtask: str | None
    style_key: str
    style: Callable[[], Style]
    draw: Spec | None = None
    """What the constructor is given, if that does not follow from `spec`."""
    filler: int = 0
    """As in `PlannedTest`."""


class KeptDraws:
    def __init__(self, engine: Engine, problem: Problem, validator: InputValidator) -> None:
        self._engine = engine
        self._problem = problem
        self._validator = validator
        self._words = sample_words(engine, problem)
        self._written = problem.folder.joinpath("problem.yaml").read_bytes()
        """In the key of whatever quotes that file or points into it."""
        self._draw_text = problem.constructor.draw.text if problem.constructor else None

    def planned(self) -> list[tuple[str, str, Order]]:
        """With each test's name and description."""
        specs = {each.name: each.spec for each in self._problem.subtasks}

        def listing() -> list[tuple[str, str, int, str | None, str, int]]:
            return [
                (test.name, test.description, test.seed, test.subtask, repr(test.style), test.filler)
                for test in self._plan
            ]

        tests = []
        texts = [(name, spec and spec.text) for name, spec in (("", self._problem.spec), *specs.items())]
        listed = self._engine.store.memo(["plan", texts, self._draw_text], listing)
        for index, (name, description, seed, subtask, style_key, filler) in enumerate(listed):
            spec = self._problem.spec if subtask is None else specs[subtask]
            assert spec
            order = Order(spec, seed, subtask, style_key, partial(self._style, index), filler=filler)
            tests.append((name, description, order))
        return tests

    def near_samples(self) -> list[Blob]:
        """None with a constructor, which may keep a guarantee that no validator checks."""
        problem, store = self._problem, self._engine.store
        if not problem.spec or problem.constructor:
            return []
        inputs = (stored_input(self._engine, problem, sample) for sample in problem.samples)
        samples = [blob for blob in inputs if blob.size <= _LONGEST_SAMPLE]

        def made() -> list[Blob]:
            near = self._drawer.near_samples([blob.path.read_bytes() for blob in samples])
            return [store.put_bytes(data) for data in near]

        return store.memo(["near samples", self._drawer_key(problem.spec, None, None), samples], made)

    def requested(self, recipe: Drawn, seed: int) -> Order:
        def style() -> Style:
            return self._drawer.style(recipe)

        key = ["style", (recipe.draw or recipe.spec).text, recipe.shapes]
        return Order(recipe.spec, seed, None, self._engine.store.memo(key, lambda: repr(style())), style, recipe.draw)

    def corners(self, recipe: Generated) -> list[bytes]:
        """Lines of values for a generator's declared arguments, the most telling first."""
        assert recipe.draw
        texts = [recipe.draw.text, *(each.spec and each.spec.text for each in self._problem.subtasks)]
        key = ["corners", texts, self._problem.spec and self._problem.spec.text, recipe.count]
        return [line.encode() for line in self._engine.store.memo(key, lambda: self._drawer.corners(recipe))]

    def draw(self, order: Order) -> tuple[Blob, Shortfall | None]:
        """The input, and how it differs from the order if it does. Raises Starved."""
        store = self._engine.store
        key = ["draw", self._drawer_key(order.spec, order.subtask, order.draw), order.seed, order.style_key]

        def drawn() -> tuple[Blob, dict[str, Any] | None]:
            ceiling = partial(self._ceiling, order)
            made = self._drawer.compose(order.spec, order.seed, order.style(), order.subtask, order.draw, ceiling)
            return store.put_bytes(made.data), asdict(made.shortfall) if made.shortfall else None

        def attempt() -> dict[str, Any]:
            try:
                return {"drawn": store.memo(key, drawn)}
            except Starved as error:  # It is kept too, because giving up takes seconds.
                return {"starved": asdict(error.diagnostic), "obstacle": asdict(error.obstacle)}

        outcome = store.memo([key, self._written], attempt)
        if "starved" in outcome:
            (reason,) = diagnostics_in([outcome["starved"]])
            raise Starved(reason.message, reason.place, reason.hint, _obstacle_in(outcome["obstacle"], order.spec))
        blob, kept = outcome["drawn"]
        if kept is None:
            return blob, None
        return blob, Shortfall(_obstacle_in(kept["obstacle"], order.spec), kept["smaller"], kept["message"])

    def close(self) -> None:
        """Ends the constructor's processes."""
        if "_drawer" in vars(self):
            self._drawer.close()

    def _ceiling(self, order: Order) -> Ceiling | None:
        key = ["ceiling", self._drawer_key(order.spec, order.subtask, order.draw)]
        kept = self._engine.store.memo(key, partial(self._drawer.ceiling, order.spec, order.subtask, order.draw))
        return Ceiling(*kept) if kept else None

    def _drawer_key(self, spec: Spec, subtask: str | None, draw: Spec | None) -> list[object]:
        """All that a drawn input depends on, apart from its seed and style."""
        tools = filter(None, [*self._validator.tools(subtask), self._problem.constructor])
        programs = [(program_bytes(tool.path, self._problem.workspace), tool.arguments) for tool in tools]
        return [spec.text, draw.text if draw else self._draw_text, self._words, programs]

    def strongest(self, spec: Spec, recipe: Drawn | None) -> list[Outline]:
        """The full-size tests for a row of `points`. It is not cached."""
        return self._drawer.strongest(self._problem, spec, recipe)

    def size_bounds(self, spec: Spec) -> dict[str, int]:
        """The most that each size, such as `n` or `len(s)`, can be in a planned test."""
        return self._engine.store.memo(["size bounds", spec.text], lambda: self._drawer.size_bounds(spec))

    def sizes_reached(self, spec: Spec, input: Blob) -> dict[str, int]:
        """The largest value of each of those sizes in a legal input. Python reads it, so a large one takes time."""
        key = ["sizes reached", spec.text, input]
        return self._engine.store.memo(key, lambda: self._drawer.sizes_reached(spec, input.path.read_bytes()))

    def _style(self, index: int) -> Style:
        return self._plan[index].style

    @cached_property
    def _plan(self) -> list[PlannedTest]:
        return self._drawer.plan()

    @cached_property
    def _drawer(self) -> Drawer:
        # Through this one module only: threads that enter `shapes` by different imports can deadlock.
        from judgepack.workflows.inputs.draws import Drawer

        return Drawer(self._engine, self._problem, self._validator)


def _obstacle_in(kept: dict[str, Any], spec: Spec) -> Obstacle:
    """A draw outlives edits that only move its constraints, so their place is looked up afresh."""
    place = Place(**kept["place"]) if kept["place"] else None
    if kept["kind"] == "constraint":
        place = next((each.place for each in spec.constraints if each.written == kept["text"]), place)
    return Obstacle(kept["kind"], kept["text"], place)

"""Plans and drawn inputs, kept in the cache. A build that finds them all there never loads generation or numpy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.generation.starved import Starved
from judgepack.language.model import Spec
from judgepack.workflows.stored import sample_words
from judgepack.workflows.summary import diagnostics_in
from judgepack.workflows.validating import InputValidator
from judgepack.workspace.model import Drawn, Problem
from judgepack.workspace.sources import program_bytes

if TYPE_CHECKING:
    from judgepack.generation.plan import PlannedTest
    from judgepack.generation.style import Style
    from judgepack.workflows.drawing import Drawer


@dataclass(frozen=True)
class Order:
    """One input to draw."""

    spec: Spec
    seed: int
    subtask: str | None
    style_key: str
    style: Callable[[], Style]


class KeptDraws:
    def __init__(self, engine: Engine, problem: Problem, validator: InputValidator) -> None:
        self._engine = engine
        self._problem = problem
        self._validator = validator
        self._words = sample_words(engine, problem)
        self._written = problem.folder.joinpath("problem.yaml").read_bytes()
        """In the key of whatever quotes that file or points into it."""

    def planned(self) -> list[tuple[str, str, Order]]:
        """With each test's name and description."""
        specs = {each.name: each.spec for each in self._problem.subtasks}

        def listing() -> list[tuple[str, str, int, str | None, str]]:
            return [(test.name, test.description, test.seed, test.subtask, repr(test.style)) for test in self._plan]

        tests = []
        texts = [(name, spec and spec.text) for name, spec in (("", self._problem.spec), *specs.items())]
        listed = self._engine.store.memo(["plan", texts], listing)
        for index, (name, description, seed, subtask, style_key) in enumerate(listed):
            spec = self._problem.spec if subtask is None else specs[subtask]
            assert spec
            tests.append((name, description, Order(spec, seed, subtask, style_key, partial(self._style, index))))
        return tests

    def requested(self, recipe: Drawn, seed: int) -> Order:
        def style() -> Style:
            return self._drawer.style(recipe)

        style_key = self._engine.store.memo(["style", recipe.spec.text, recipe.shapes], lambda: repr(style()))
        return Order(recipe.spec, seed, None, style_key, style)

    def draw(self, order: Order) -> tuple[Blob, str]:
        """The input, and why it is smaller than planned if it is. Raises Starved."""
        store, workspace = self._engine.store, self._problem.workspace
        tools = [(program_bytes(tool.path, workspace), tool.arguments) for tool in self._validator.tools(order.subtask)]
        key = ["draw", order.spec.text, order.seed, order.style_key, self._words, tools]

        def drawn() -> tuple[Blob, str]:
            generated = self._drawer.compose(order.spec, order.seed, order.style(), order.subtask)
            return store.put_bytes(generated.data), generated.note

        def attempt() -> dict[str, Any]:
            try:
                return {"drawn": store.memo(key, drawn)}
            except Starved as error:  # It is kept too, because giving up takes seconds.
                return {"starved": asdict(error.diagnostic)}

        outcome = store.memo([key, self._written], attempt)
        if "starved" in outcome:
            (reason,) = diagnostics_in([outcome["starved"]])
            raise Starved(reason.message, reason.place, reason.hint)
        blob, note = outcome["drawn"]
        return blob, note

    def _style(self, index: int) -> Style:
        return self._plan[index].style

    @cached_property
    def _plan(self) -> list[PlannedTest]:
        return self._drawer.plan()

    @cached_property
    def _drawer(self) -> Drawer:
        # Through this one module only: threads that enter `shapes` by different imports can deadlock.
        from judgepack.workflows.drawing import Drawer

        return Drawer(self._engine, self._problem, self._validator)

"""Inputs drawn from a problem's spec, through its constructor, with its checks respected."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial

from judgepack.diagnostics import Rejected, Undecided
from judgepack.engine.engine import Engine
from judgepack.generation.ceiling import ceiling_of
from judgepack.generation.generate import USUAL_EFFORT, DrawnInput, Effort, compose, first_tries
from judgepack.generation.planning.plan import PlannedTest, plan
from judgepack.generation.sizes import size_bounds, sizes_reached
from judgepack.generation.starved import Ceiling, Obstacle, Starved
from judgepack.generation.style import Style, style_named
from judgepack.language.model import Spec
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Illegal, Reader
from judgepack.workflows.inputs.advice import advice
from judgepack.workflows.inputs.constructor import RunningConstructor
from judgepack.workflows.inputs.corners import corners
from judgepack.workflows.inputs.fitting import fitted
from judgepack.workflows.inputs.near_samples import near_samples
from judgepack.workflows.inputs.points.styles import strongest
from judgepack.workflows.inputs.stored import sample_words
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.draws import draw_spec
from judgepack.workspace.model import Drawn, Generated, Problem

_SMALL = 100
"""For one input of up to this many rows, attempts cost too little for a ceiling to be worth finding."""


class Drawer:
    size_bounds = staticmethod(size_bounds)
    sizes_reached = staticmethod(sizes_reached)
    strongest = staticmethod(strongest)

    def __init__(self, engine: Engine, problem: Problem, validator: InputValidator) -> None:
        self._engine = engine
        self._problem = problem
        self._validator = validator
        tool = problem.constructor
        self._constructor = RunningConstructor(engine, problem, tool, validator) if tool else None

    def compose(
        self,
        spec: Spec,
        seed: int,
        style: Style,
        subtask: str | None = None,
        draw: Spec | None = None,
        ceiling: Callable[[], Ceiling | None] | None = None,
    ) -> DrawnInput:
        """An input within `spec`, which is the problem's or extends it. The other arguments are as in `Order`.

        `ceiling` stands in for the method of that name, for a caller that keeps its result.
        """
        if ceiling is None and style.stays_within(_SMALL):
            return self._drawn(spec, seed, style, subtask, draw, USUAL_EFFORT)
        effort = Effort(ceiling=cache(ceiling or partial(self.ceiling, spec, subtask, draw)))
        return self._drawn(spec, seed, style, subtask, draw, effort)

    def _drawn(
        self, spec: Spec, seed: int, style: Style, subtask: str | None, draw: Spec | None, effort: Effort
    ) -> DrawnInput:
        try:
            if self._constructor:
                sieve = _Sieve(self._problem, self._validator, spec, subtask, self._constructor, seed)
                return self._constructed(sieve, draw or draw_spec(self._problem, spec), style, effort)
            return self._checked(spec, seed, style, subtask, effort)
        except Starved as error:
            reason = error.diagnostic
            hint = reason.hint or advice(self._problem, error.obstacle)
            raise Starved(reason.message, reason.place, hint, error.obstacle) from None

    def _checked(self, spec: Spec, seed: int, style: Style, subtask: str | None, effort: Effort) -> DrawnInput:
        obstacles: dict[int, Obstacle] = {}

        def accept(data: bytes) -> bool:
            if obstacle := self._validator.obstacle(data, subtask):
                obstacles[hash(data)] = obstacle
            return obstacle is None

        check = accept if self._validator.tools(subtask) else None
        return compose(spec, seed, style, check, self.words, effort, lambda data: obstacles[hash(data)])

    def _constructed(self, sieve: _Sieve, draw: Spec, style: Style, effort: Effort) -> DrawnInput:
        def attempt(style: Style, tries: int | None) -> DrawnInput:
            drawn = compose(
                draw, sieve.seed, style, sieve.accept, self.words, replace(effort, tries=tries), sieve.explain
            )
            return replace(drawn, data=sieve.made)

        with suppress(Starved):
            return sieve.audited(attempt(style, len(first_tries(style))))
        # The draw may have no name for what a subtask bounds, and then only a smaller draw gives a smaller input.
        if sieve.has_misfit and (found := fitted(sieve.spec, draw, style, attempt)):
            return found
        return sieve.audited(attempt(style, None))

    def ceiling(self, spec: Spec, subtask: str | None, draw: Spec | None) -> Ceiling | None:
        def drawn(seed: int, style: Style, may_shrink: bool) -> DrawnInput:
            return self._drawn(spec, seed, style, subtask, draw, Effort(may_shrink=may_shrink))

        try:
            return ceiling_of(draw or draw_spec(self._problem, spec), drawn)
        except (Rejected, Undecided):  # The setter's program has failed, but on an input that nobody asked for.
            return None

    def plan(self) -> list[PlannedTest]:
        problem = self._problem
        assert problem.spec
        subtasks = {each.name: draw_spec(problem, each.spec) for each in problem.subtasks if each.spec}
        return plan(draw_spec(problem, problem.spec), subtasks)

    def near_samples(self, samples: Sequence[bytes]) -> list[bytes]:
        assert self._problem.spec
        mended = [self._validator.mend_bytes(sample)[0] for sample in samples]
        return list(near_samples(self._problem.spec, mended, self._validator.accepts))

    def corners(self, recipe: Generated) -> list[str]:
        assert recipe.draw
        narrowed = [draw_spec(self._problem, each.spec, recipe.draw) for each in self._problem.subtasks if each.spec]
        return corners(recipe.draw, narrowed, recipe.count)

    def style(self, recipe: Drawn) -> Style:
        return style_named(recipe.shapes, recipe.place, recipe.draw or draw_spec(self._problem, recipe.spec))

    def close(self) -> None:
        if self._constructor:
            self._constructor.close()

    @cached_property
    def words(self) -> list[str]:
        return sample_words(self._engine, self._problem)


class _Sieve:
    """Lets through the draws of which the constructor makes an input within `spec` and the subtask."""

    def __init__(
        self,
        problem: Problem,
        validator: InputValidator,
        spec: Spec,
        subtask: str | None,
        constructor: RunningConstructor,
        seed: int,
    ) -> None:
        self.spec, self.seed = spec, seed
        # With the draw's own seed, its random numbers would repeat those of the draw.
        self._own_seed = Rng(seed).child("constructor").integer(0, 2**31 - 1)
        self.made = b""
        """From the last draw that passed."""
        self.has_misfit = False
        """Whether a legal input has fallen outside `spec`."""
        self._validator, self._constructor = validator, constructor
        self._reader = None if spec is problem.spec else Reader(spec)
        has_validators = any(each.validators for each in problem.subtasks if each.name == subtask)
        self._checked_subtask = subtask if has_validators else None
        self._draw = b""
        self._obstacles: dict[int, Obstacle] = {}

    def accept(self, draw: bytes) -> bool:
        made = self._constructor.construct(draw, self._own_seed)
        if obstacle := made if isinstance(made, Obstacle) else self._misfit(made):
            self._obstacles[hash(draw)] = obstacle
            return False
        assert isinstance(made, bytes)
        self._draw, self.made = draw, made
        return True

    def explain(self, draw: bytes) -> Obstacle:
        return self._obstacles[hash(draw)]

    def audited(self, drawn: DrawnInput) -> DrawnInput:
        self._constructor.audit(self._draw, self._own_seed, self.made)
        return drawn

    def _misfit(self, data: bytes) -> Obstacle | None:
        try:
            if self._reader:
                self._reader.read(data)
        except Illegal as illegal:
            self.has_misfit = True
            text = illegal.cause.constraint or illegal.diagnostic.message
            place = next((each.place for each in self.spec.constraints if each.written == text), None)
            return Obstacle("constraint", text, place)
        return self._validator.obstacle(data, self._checked_subtask) if self._checked_subtask else None

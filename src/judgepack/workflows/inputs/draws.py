"""Inputs drawn from a problem's spec, with its checks respected and its samples' words at hand."""

from __future__ import annotations

from functools import cached_property, partial

from judgepack.diagnostics import Place, excerpt
from judgepack.engine.engine import Engine
from judgepack.generation.generate import DrawnInput, compose
from judgepack.generation.planning.plan import PlannedTest, plan
from judgepack.generation.sizes import size_bounds, sizes_reached
from judgepack.generation.starved import Obstacle
from judgepack.generation.style import Style, style_named
from judgepack.language.model import Spec
from judgepack.validation.runtime.checking import ILLEGAL
from judgepack.validation.standalone import check_files
from judgepack.workflows.inputs.stored import sample_words
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.inputs.validator_programs import LIMITS, ValidatorProgram
from judgepack.workspace.model import Drawn, Problem, Tool


class Drawer:
    size_bounds = staticmethod(size_bounds)
    sizes_reached = staticmethod(sizes_reached)

    def __init__(self, engine: Engine, problem: Problem, validator: InputValidator) -> None:
        self._engine = engine
        self._problem = problem
        self._validator = validator

    def compose(self, spec: Spec, seed: int, style: Style, subtask: str | None = None) -> DrawnInput:
        accept = partial(self._validator.accepts, subtask=subtask) if self._validator.tools(subtask) else None
        return compose(spec, seed, style, accept, self.words, explain=partial(self._obstacle, subtask))

    def _obstacle(self, subtask: str | None, declined: bytes) -> Obstacle:
        """The first of the setter's validators that refuses an input, with its words."""
        for tool in self._validator.tools(subtask):
            name = self._problem.workspace.show(tool.path)
            if tool.protocol == "python":
                if obstacle := self._line_that_refuses(tool, name, declined):
                    return obstacle
            elif refusal := ValidatorProgram(self._engine, self._problem, tool).refusal(declined, name, cached=False):
                return Obstacle("check", refusal.message.removeprefix(f"{name} "), Place(name))
        return Obstacle("check", "the problem's validators")

    def _line_that_refuses(self, check: Tool, name: str, data: bytes) -> Obstacle | None:
        files = check_files(self._problem, check, alone=False)
        program = self._engine.compile(files, stranger=self._problem.imported)
        run = self._engine.quick(program, LIMITS, data, args=["--line"])
        number, _, said = run.stdout.partition(b"\n")
        if run.exit_code != ILLEGAL or not number.isdigit():
            return None
        lines = check.path.read_text("utf-8-sig", "replace").split("\n") if check.path.is_file() else []
        if not 1 <= int(number) <= len(lines):
            return Obstacle("check", excerpt(said, 300), Place(name))
        return Obstacle("check", excerpt(said, 300), Place(name, int(number), text=lines[int(number) - 1]))

    def plan(self) -> list[PlannedTest]:
        assert self._problem.spec
        return plan(self._problem.spec, {each.name: each.spec for each in self._problem.subtasks if each.spec})

    def style(self, recipe: Drawn) -> Style:
        return style_named(recipe.shapes, recipe.place, recipe.spec)

    @cached_property
    def words(self) -> list[str]:
        return sample_words(self._engine, self._problem)

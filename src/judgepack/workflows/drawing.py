"""Inputs drawn from a problem's spec, with its checks respected and its samples' words at hand."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property, partial

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.generation.generate import Generated, compose
from judgepack.generation.style import Style, style_named
from judgepack.language.model import Kind, Spec
from judgepack.language.parse import extend, source_lines
from judgepack.workflows.stored import stored_input
from judgepack.workflows.validating import InputValidator
from judgepack.workspace.model import Problem, Tool
from judgepack.workspace.sources import program_bytes

_MAX_WORDS = 200


class Drawer:
    def __init__(self, engine: Engine, problem: Problem, validator: InputValidator) -> None:
        self._engine = engine
        self._problem = problem
        self._validator = validator

    def compose(self, spec: Spec, seed: int, style: Style, subtask: str | None = None) -> Generated:
        accept = partial(self._validator.accepts, subtask=subtask) if self._tools(subtask) else None
        return compose(spec, seed, style, accept, self.words)

    def draw(self, spec: Spec, seed: int, style: Style, subtask: str | None) -> tuple[Blob, str]:
        """`compose`, kept in the cache: the input, and why it is smaller than planned if it is."""
        store, workspace = self._engine.store, self._problem.workspace
        tools = [(program_bytes(tool.path, workspace), tool.arguments) for tool in self._tools(subtask)]
        key = ["draw", spec.text, seed, repr(style), self.words, tools]

        def drawn() -> tuple[Blob, str]:
            generated = self.compose(spec, seed, style, subtask)
            return store.put_bytes(generated.data), generated.note

        blob, note = store.memo(key, drawn)
        return blob, note

    @cached_property
    def words(self) -> list[str]:
        spec = self._problem.spec
        if spec is None or all(variable.kind in (Kind.INT, Kind.DECIMAL) for variable in spec.variables.values()):
            return []
        inputs = (stored_input(self._engine, self._problem, sample) for sample in self._problem.samples)
        has_lines = any(variable.kind is Kind.LINE for variable in spec.variables.values())
        patterns = [rb"[!-~]+", rb"[!-~][ -~]*[!-~]"][: 1 + has_lines]
        found = (word for blob in inputs for each in patterns for word in re.findall(each, blob.path.read_bytes()))
        return sorted({word.decode() for word in found if not word.isdigit()})[:_MAX_WORDS]

    def _tools(self, subtask: str | None) -> list[Tool]:
        own = (tool for each in self._problem.subtasks if each.name == subtask for tool in each.validators)
        return [*self._problem.validators, *own]


def one_input(
    engine: Engine, problem: Problem, seed: int, where: Sequence[str], shapes: Sequence[str], subtask: str | None
) -> bytes:
    specs = {each.name: each.spec for each in problem.subtasks}
    if subtask is not None and subtask not in specs:
        raise SpecError(f"there is no subtask `{subtask}`", hint=nearest(subtask, specs))
    spec = problem.spec if subtask is None else specs[subtask]
    if spec is None:
        raise SpecError("generating needs `input` and `constraints`", Place(f"problems/{problem.id}/problem.yaml"))
    if where:
        spec = extend(spec, source_lines("\n".join(where), "--where"))
    drawer = Drawer(engine, problem, InputValidator(engine, problem))
    return drawer.compose(spec, seed, style_named(shapes, Place("--shape"), spec) if shapes else Style(), subtask).data

"""`gen`: one legal input."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.engine.engine import Engine
from judgepack.generation.style import Style, style_named
from judgepack.language.parse import extend, source_lines
from judgepack.workflows.inputs.draws import Drawer
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Problem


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

"""The inputs of an output-only problem, which must not change unnoticed once contestants may have them."""

from __future__ import annotations

import zipfile
from collections.abc import Sequence

from judgepack.diagnostics import Diagnostic, Place, Undecided
from judgepack.finished import Blob, Test
from judgepack.judging.outputs import UNREADABLE
from judgepack.workspace.attachments import FOLDER, INPUTS_ARCHIVE
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import Problem


def public_inputs(tests: Sequence[Test]) -> dict[str, Blob]:
    return {f"{test.name}.in": test.input for test in tests if not test.sample}


def replaced_inputs(problem: Problem, tests: Sequence[Test]) -> list[Diagnostic]:
    """A warning for the build that is about to write other inputs than the last one did."""
    if not (change := _change(problem, tests)):
        return []
    hint = "if contestants have the old inputs, undo the change or hand out the new ones; `freeze` keeps them fixed"
    return [Diagnostic("warning", f"this build changes the inputs: {change}", _place(problem), hint)]


def require_same_inputs(problem: Problem, tests: Sequence[Test]) -> None:
    """Before outputs are judged, since they were made for the inputs of the last build."""
    if change := _change(problem, tests):
        hint = f"undo the change, or run `judgepack build {problem.id}` if the outputs are for the new inputs"
        raise Undecided(f"the tests are no longer these inputs: {change}", _place(problem), hint)


def _change(problem: Problem, tests: Sequence[Test]) -> str | None:
    """The first difference from the inputs in out/, if it has any."""
    if not isinstance(problem.kind, OutputOnly):
        return None
    now = public_inputs(tests)
    try:
        with zipfile.ZipFile(problem.out / FOLDER / INPUTS_ARCHIVE) as archive:
            then = archive.namelist()
            for name in then:
                if name not in now:
                    return f"{name} is gone"
                if archive.read(name) != now[name].path.read_bytes():
                    return f"{name} is different"
    except UNREADABLE:
        return None
    return next((f"{name} is new" for name in now if name not in then), None)


def _place(problem: Problem) -> Place:
    return problem.workspace.place(problem.out / FOLDER / INPUTS_ARCHIVE)

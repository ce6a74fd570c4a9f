"""`show`: the picture of a test."""

from __future__ import annotations

from judgepack.diagnostics import Place, Rejected, SpecError
from judgepack.finished import Test
from judgepack.statements.drawings import WHAT_IS_DRAWN, Picture, picture
from judgepack.statements.report import MAX_DRAWN_SIZE
from judgepack.validation.reader import Reader
from judgepack.workspace.model import Problem


def picture_of(problem: Problem, test: Test) -> Picture:
    if problem.spec is None:
        raise SpecError("a picture needs `input` to describe the file", Place(f"problems/{problem.id}/problem.yaml"))
    if test.input.size <= MAX_DRAWN_SIZE:
        values = Reader(problem.spec).read(test.input.path.read_bytes())
        if drawn := picture(problem.spec, values):
            return drawn
    raise Rejected(f"test {test.name} has nothing that can be drawn", hint=WHAT_IS_DRAWN)

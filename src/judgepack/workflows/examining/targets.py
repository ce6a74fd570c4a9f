"""The solution that a user names on the command line."""

from __future__ import annotations

import os
from pathlib import Path

from judgepack.diagnostics import Place, SpecError
from judgepack.engine.model import Program
from judgepack.judging.judge import Judge
from judgepack.workspace.model import Problem


def find_solution(problem: Problem, path: Path) -> Path:
    """A path as typed; failing that, a name as a build shows it, such as `accepted/fast.cpp`."""
    if path.exists():
        return path
    if (own := problem.workspace.root / "reference" / problem.id / path).exists():
        return Path(os.path.relpath(own))
    raise SpecError("no such file", Place(str(path)))


def compile_target(judge: Judge, path: Path) -> Program:
    """Only what lies under reference/ is trusted."""
    is_own = path.resolve().is_relative_to((judge.problem.workspace.root / "reference").resolve())
    return judge.compile(path.absolute(), stranger=not is_own)

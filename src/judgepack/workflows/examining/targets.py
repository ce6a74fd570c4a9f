"""The solution that a user names on the command line."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, SpecError
from judgepack.engine.model import Program
from judgepack.judging.judge import Judge
from judgepack.judging.runs import Attempt
from judgepack.judging.sanitizing import sanitizer_finding
from judgepack.workspace.model import Problem


def find_solution(problem: Problem, path: Path) -> Path:
    """A path as typed; failing that, a name as a build shows it, such as `accepted/fast.cpp`."""
    if path.exists():
        return path
    if (own := problem.workspace.root / "reference" / problem.id / path).exists():
        return Path(os.path.relpath(own))
    raise SpecError("no such file", Place(str(path)))


def compile_target(judge: Judge, path: Path, sanitize: bool = False) -> Program:
    """Only what lies under reference/ is trusted."""
    is_own = path.resolve().is_relative_to((judge.problem.workspace.root / "reference").resolve())
    program = judge.compile(path.absolute(), stranger=not is_own, sanitize=sanitize)
    if sanitize and not program.sanitized:
        raise SpecError("the sanitizers are for C and C++ only", Place(str(path)))
    return program


def sanitizer_report(path: Path, program: Program, attempt: Attempt) -> list[Diagnostic]:
    """An error at the line where the sanitizers stopped the run, if they did."""
    sources = {file.name: str(file) for file in (path.rglob("*") if path.is_dir() else [path])}
    finding = sanitizer_finding(program, attempt, sources, Place(str(path)))
    if finding is None:
        return []
    message, place = finding
    if place.line:
        lines = Path(place.file).read_text(errors="replace").split("\n")
        place = replace(place, text="".join(lines[place.line - 1 : place.line]))
    return [Diagnostic("error", message, place)]

"""The setter's own programs."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.engine.model import Program
from judgepack.engine.sources import ProgramSource
from judgepack.judging.graders import Linker
from judgepack.workspace.model import Problem
from judgepack.workspace.sources import TESTLIB, program_files


def compile_own(engine: Engine, problem: Problem, path: Path) -> Program:
    """A program of the jury's that is no solution."""
    return engine.compile(own_source(problem, path), stranger=problem.imported)


def own_source(problem: Problem, path: Path) -> ProgramSource:
    """With the workspace's headers and modules that it uses."""
    files = program_files(path, problem.workspace)
    # Given a whole folder, the engine finds its entry point.
    return path if all(file.is_relative_to(path) for file in files.values()) else files


def compile_solution(
    engine: Engine,
    problem: Problem,
    source: ProgramSource,
    *,
    stranger: bool,
    main: str | None = None,
    sanitize: bool = False,
    flags: Sequence[str] = (),
    grader_in: str = "",
) -> Program:
    """With the problem's grader, if it has one. `grader_in` names that grader's language, if not the source's."""
    if problem.grader is None:
        return engine.compile(source, main=main, stranger=stranger, sanitize=sanitize, flags=flags)
    return Linker(engine, problem, problem.grader, stranger, sanitize, flags).compile(source, main, grader_in)


def outwait_clock_seed(files: Mapping[str, Path]) -> None:
    """Before a second run that must print the same: `srand(time(0))` repeats itself within a second."""
    own_code = (path.read_bytes() for name, path in files.items() if not name.endswith(TESTLIB))
    if any(re.search(rb"\btime\s*\(", code) for code in own_code):
        time.sleep(1.05 - time.time() % 1)

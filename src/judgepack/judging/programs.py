"""Compiling the setter's own programs."""

from __future__ import annotations

from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.engine.model import Program
from judgepack.workspace.model import Problem
from judgepack.workspace.sources import program_files


def compile_own(engine: Engine, problem: Problem, path: Path, sanitize: bool = False) -> Program:
    """With the workspace's headers and modules that it uses."""
    files = program_files(path, problem.workspace)
    # Given a whole folder, the engine finds its entry point.
    whole = all(file.is_relative_to(path) for file in files.values())
    return engine.compile(path if whole else files, stranger=problem.imported, sanitize=sanitize)

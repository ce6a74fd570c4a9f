"""The setter's own programs."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.engine.model import Program
from judgepack.workspace.model import Problem
from judgepack.workspace.sources import TESTLIB, program_files


def compile_own(
    engine: Engine, problem: Problem, path: Path, sanitize: bool = False, flags: Sequence[str] = ()
) -> Program:
    """With the workspace's headers and modules that it uses."""
    files = program_files(path, problem.workspace)
    # Given a whole folder, the engine finds its entry point.
    whole = all(file.is_relative_to(path) for file in files.values())
    return engine.compile(path if whole else files, stranger=problem.imported, sanitize=sanitize, flags=flags)


def outwait_clock_seed(files: Mapping[str, Path]) -> None:
    """Before a second run that must print the same: `srand(time(0))` repeats itself within a second."""
    own_code = (path.read_bytes() for name, path in files.items() if not name.endswith(TESTLIB))
    if any(re.search(rb"\btime\s*\(", code) for code in own_code):
        time.sleep(1.05 - time.time() % 1)

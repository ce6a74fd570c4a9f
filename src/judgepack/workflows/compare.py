"""`compare`: `stress` for two programs, in a workspace that lasts only as long as the command."""

from __future__ import annotations

import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import dedent
from typing import get_args

from judgepack.diagnostics import Place, SpecError
from judgepack.engine.engine import Engine
from judgepack.language.parse import parse_spec, source_lines
from judgepack.progress import Progress
from judgepack.search.budget import Budget
from judgepack.workflows.stress import Stressed, stress
from judgepack.workspace.kinds import Batch
from judgepack.workspace.model import (
    Comparison,
    ComparisonName,
    Folder,
    Generated,
    Problem,
    Solution,
    Tool,
    Workspace,
)
from judgepack.workspace.sources import program_files, protocol_of
from judgepack.workspace.tools import Toolbox, command_words

_SEMICOLON = re.compile(r'[;；](?=(?:[^"]*"[^"]*")*[^"]*$)')
"""Outside quotes."""
_ONE_LINE_BLOCK = re.compile(r'(repeat (?:[^:"]|"[^"]*")*:)(.+)')


@dataclass(frozen=True)
class Comparing:
    """What the command line says."""

    right: Path
    suspect: Path
    generator: str | None
    layout: str | None
    constraints: str
    checker: str
    time_limit: float
    memory_limit: int


def compare(asked: Comparing, budget: Budget, jobs: int | None, progress: Progress) -> Stressed:
    """Each counterexample's input is written to a new file in the current folder."""
    if asked.generator is None and asked.layout is None:
        hint = 'give --generator PROGRAM, or such as --input "n; a[n]" --constraints "1 <= n <= 8; 1 <= a <= 100"'
        raise SpecError("nothing says how to make inputs", hint=hint)
    if asked.constraints and asked.layout is None:
        raise SpecError("--constraints needs --input to describe the file")
    with tempfile.TemporaryDirectory(prefix="judgepack-") as folder:
        root = Path(folder).resolve()
        (root / "reference").symlink_to(".")  # Only what lies there is trusted, and these are all the user's own.
        problem, suspect = _problem(asked, Workspace(root))
        with Engine(problem.workspace, jobs) as engine:
            stressed = stress(engine, problem, suspect, budget, progress, keep=False)
    kept = [
        replace(found, solution=found.solution.removeprefix(f"{root}/"), path=_write_new(data))
        for found, data in zip(stressed.counterexamples, stressed.inputs, strict=True)
    ]
    return replace(stressed, counterexamples=kept)


def _problem(asked: Comparing, workspace: Workspace) -> tuple[Problem, Path]:
    """With the copy of the suspect."""
    generator = _words(asked.generator, "--generator") if asked.generator is not None else []
    is_built_in = asked.checker.split()[:1] == ["float"] or asked.checker in get_args(ComparisonName)
    checker = [] if is_built_in else _words(asked.checker, "--checker")
    copies = _copy([asked.right, asked.suspect, *map(Path, generator[:1] + checker[:1])], workspace.root)

    decider: Comparison | Tool
    if checker:
        path = copies[Path(checker[0])]
        decider = Tool(path, protocol_of(path, workspace), tuple(checker[1:]))
    else:
        decider = Toolbox(workspace, workspace.root).checker(asked.checker, Place("--checker"))
    recipes = []
    if generator:
        if not any("{seed}" in word for word in generator):
            generator.append("{seed}")
        path, written = copies[Path(generator[0])], " ".join(generator)
        recipes.append(Generated(path, tuple(generator[1:]), 1, "", written, Place("--generator")))
    spec = None
    if asked.layout is not None:
        spec = parse_spec(_lines(asked.layout, "--input"), _lines(asked.constraints, "--constraints"))
    # The right program is usually a brute force, so it may be slow.
    right = Solution(workspace.show(copies[asked.right]), copies[asked.right], Folder.BRUTE_FORCE)
    problem = Problem(
        "compare",
        workspace,
        {"": "compare"},
        asked.time_limit,
        asked.memory_limit,
        spec=spec,
        kind=Batch(decider),
        recipes=tuple(recipes),
        solutions=(right,),
        reference=right,
    )
    return problem, copies[asked.suspect]


def _words(command: str, option: str) -> list[str]:
    """A file's name alone may hold spaces."""
    return [command] if os.path.exists(command) else command_words(command, Place(option)) or [command]


def _copy(programs: Sequence[Path], root: Path) -> dict[Path, Path]:
    """Each program with the headers and modules that it uses, placed so that messages name it as it was typed."""
    anywhere = Workspace(Path("/"))
    files: dict[Path, Path] = {}
    originals = {program: Path(os.path.abspath(program)) for program in programs}
    for program, original in originals.items():
        if not (program.name and original.exists()):
            raise SpecError("no such file", Place(str(program)))
        used = program_files(original, anywhere)
        first_name, first = next(iter(used.items()), (".", original))
        base = first.parents[len(Path(first_name).parts) - 1]
        files |= {base / name: file for name, file in used.items()}  # testlib.h may come from elsewhere.
    common = os.path.commonpath([os.getcwd(), *map(os.path.dirname, files)])
    for path, file in files.items():
        (copy := root / path.relative_to(common)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return {program: root / original.relative_to(common) for program, original in originals.items()}


def _lines(text: str, option: str) -> list[Place]:
    """On one line, `;` ends a line, and `repeat q: l r` is a block of one line."""
    if "\n" in text:
        return source_lines(dedent(text), option)
    pieces = (piece.strip() for piece in _SEMICOLON.split(text))
    return source_lines("\n".join(_ONE_LINE_BLOCK.sub(r"\1\n \2", piece) for piece in pieces), option)


def _write_new(data: bytes) -> str:
    """No file is overwritten, and an input that is already there is not written twice."""
    for number in itertools.count(1):
        path = Path("counterexample.in" if number == 1 else f"counterexample-{number}.in")
        if not os.path.lexists(path):
            path.write_bytes(data)
        if path.is_file() and path.read_bytes() == data:
            break
    return str(path)

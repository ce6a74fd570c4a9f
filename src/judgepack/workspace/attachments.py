"""The files that contestants get besides the statement and the samples."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from judgepack.diagnostics import SpecError
from judgepack.workspace.folders import entries
from judgepack.workspace.graders import C_FAMILY
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import Problem, Workspace
from judgepack.workspace.text import ordinary

FOLDER = "attachments"
"""Holds them in a problem's folder, and beside its statement in out/."""
INPUTS_ARCHIVE = "inputs.zip"
TESTING_TOOL = "testing_tool.py"


def attachments_in(folder: Path, workspace: Workspace) -> dict[str, Path]:
    """Every file under the folder, by its path from there."""
    found: dict[str, Path] = {}
    for path in entries(folder):
        if any(char == "\\" or unicodedata.category(char).startswith("C") for char in path.name):
            message = f"the name {path.name!a} cannot go into an archive"
            raise SpecError(message, workspace.place(folder), "rename it")
        if not ordinary(path, workspace).is_dir():
            found[path.name] = path
        elif path.is_symlink():
            raise SpecError("a link to a folder cannot be handed out", workspace.place(path), "copy its files in")
        else:
            found |= {f"{path.name}/{name}": file for name, file in attachments_in(path, workspace).items()}
    return found


def copied_attachments(problem: Problem) -> dict[str, Path]:
    """Those of attachments/, and the grader's headers, which go beside each stub or sample grader that lacks them."""
    files = dict(problem.attachments)
    if grader := problem.grader:
        users = [found[language] for found in (grader.stubs, grader.samples) for language in found.keys() & C_FAMILY]
        folders = sorted({path.parent.relative_to(problem.folder / FOLDER) for path in users}) or [Path()]
        for folder in folders:
            for name, header in grader.handed_out_headers(problem.attachments).items():
                files.setdefault((folder / name).as_posix(), header)
    return files


def sample_input_name(number: int) -> str:
    """Of a sample's input, which the testing tool needs."""
    return f"sample-{number}.in"


def made_attachments(problem: Problem) -> list[str]:
    """The names of those that a build makes."""
    if problem.testing_tool:
        return [TESTING_TOOL, *(sample_input_name(number) for number in range(1, len(problem.samples) + 1))]
    return [INPUTS_ARCHIVE] if isinstance(problem.kind, OutputOnly) else []


def attachment_names(problem: Problem) -> list[str]:
    return [*copied_attachments(problem), *made_attachments(problem)]

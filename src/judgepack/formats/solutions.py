"""The setter's solutions, for the judges that take them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath

from judgepack.formats.draft import Draft
from judgepack.formats.names import distinct_names
from judgepack.workspace.model import Folder, Solution
from judgepack.workspace.sources import program_bytes


def sources_of(draft: Draft, solution: Solution) -> dict[str, bytes]:
    return program_bytes(solution.path, draft.problem.workspace)


def add_programs(draft: Draft, folder: str, solutions: Sequence[Solution]) -> list[str]:
    """Each as a file or, where it needs several or its class's name, a folder. Returns the paths."""
    paths = []
    for solution, name in zip(solutions, distinct_names(solution.path.name for solution in solutions), strict=True):
        files = sources_of(draft, solution)
        if (
            len(files) == 1
            and (name == solution.path.name or solution.path.suffix != ".java")
            and solution.path.is_file()
        ):
            paths.append(f"{folder}/{name}")
            draft.add(paths[-1], *files.values())
        else:
            paths.append(f"{folder}/{name.replace('.', '_')}")
            draft.add_all(paths[-1], with_entry_point(files))
    return paths


def with_entry_point(files: dict[str, bytes]) -> dict[str, bytes]:
    """Judges start a Python program of several files from the one that the package format names."""
    main, *others = files
    if PurePosixPath(main).suffix != ".py" or not others or "main.py" in files:
        return files
    return {"main.py": files[main]} | {name: files[name] for name in others}


def accepted(draft: Draft) -> list[Solution]:
    """The reference first."""
    right = [solution for solution in draft.problem.solutions if solution.folder is Folder.ACCEPTED]
    return sorted(right, key=lambda solution: solution != draft.finished.reference)

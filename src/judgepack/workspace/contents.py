"""What a problem's folders hold: stored tests, solutions and documents."""

from __future__ import annotations

import re
from pathlib import Path

from judgepack.diagnostics import SpecError, nearest
from judgepack.programming_languages import HEADERS
from judgepack.workspace.folders import LANGUAGE, entries
from judgepack.workspace.model import Folder, Solution, StoredTest, Workspace
from judgepack.workspace.sources import SOURCE_ENDINGS, imported_names
from judgepack.workspace.text import ordinary, read_text

_TEST_FILE = re.compile(r"(.+)\.(in|in\.gz|ans|out|interaction|why|in\.statement|ans\.statement)", re.IGNORECASE)
_SAME_ROLE = {"in.gz": "in", "out": "ans"}
NOT_PROGRAMS = HEADERS | {
    *("", ".md", ".txt", ".in", ".ans", ".out", ".log", ".exe", ".bin", ".o", ".obj", ".class", ".gch", ".pdb"),
    *(".cbp", ".depend", ".layout", ".dev", ".win", ".iml", ".sln", ".vcxproj", ".filters", ".user", ".json", ".tmp"),
}
"""What compilers, editors and a setter's own trials leave beside solutions."""
_BESIDE_TESTS = {".md", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}


def stored_tests(folder: Path, workspace: Workspace) -> tuple[StoredTest, ...]:
    groups: dict[str, dict[str, Path]] = {}
    for path in entries(folder):
        place = workspace.place(ordinary(path, workspace))
        if path.suffix.lower() in _BESIDE_TESTS:
            continue
        if path.is_dir() or not (match := _TEST_FILE.fullmatch(path.name)):
            raise SpecError("this would be left out of the tests", place, "name an input NAME.in, its answer NAME.ans")
        role = _SAME_ROLE.get(match[2].lower(), match[2].lower())
        if (other := groups.setdefault(match[1], {}).setdefault(role, path)) != path:
            raise SpecError(f"this and {other.name} are the same part of one test", place, "keep one of them")
    for name, files in groups.items():
        if "in" not in files:
            raise SpecError(f"there is no {name}.in for this file", workspace.place(next(iter(files.values()))))
    return tuple(
        StoredTest(
            name,
            files["in"],
            files.get("ans"),
            files.get("interaction"),
            read_text(files["why"], workspace).strip() if "why" in files else "",
            _shown(files.get("in.statement"), workspace),
            _shown(files.get("ans.statement"), workspace),
        )
        for name, files in groups.items()
    )


def _shown(path: Path | None, workspace: Workspace) -> Path | None:
    """These files are handed out as they are, so they must be text and must be meant for contestants."""
    if path:
        if path.parent.name != "samples":
            raise SpecError("only a sample is shown in the statement", workspace.place(path), "delete this file")
        read_text(path, workspace)
    return path


def is_outputs(path: Path) -> bool:
    """Whether it is a folder that holds NAME.out files and no program: a solution of an output-only problem."""
    endings = {entry.suffix.lower() for entry in entries(path)}
    return ".out" in endings and endings.isdisjoint(SOURCE_ENDINGS)


def solutions_in(home: Path, workspace: Workspace, imported: bool, output_only: bool = False) -> list[Solution]:
    """The programs under reference/ID/, accepted ones first. An imported one is kept whatever its ending."""
    for path in entries(home):
        place = workspace.place(ordinary(path, workspace))
        if path.is_dir() and path.name not in list(Folder):
            raise SpecError("this folder's name does not say what to expect", place, nearest(path.name, Folder))
        if path.is_file() and _is_program(path, workspace):
            raise SpecError("this solution is in no folder", place, "move it into accepted/, wrong_answer/ or another")
    return [
        Solution(f"{folder}/{path.name}", path, folder)
        for folder in Folder
        for path in entries(home / folder)
        if _is_program(path, workspace)
        or (imported and (path.is_dir() or path.suffix not in NOT_PROGRAMS))
        or (output_only and is_outputs(path))
    ]


def _is_program(path: Path, workspace: Workspace) -> bool:
    """A source in some language, even one that cannot run here, or a folder of them that no neighbour imports."""
    if ordinary(path, workspace).is_dir():
        is_imported = any(path.name in imported_names(other) for other in entries(path.parent))
        if is_imported and not (path / "main.py").exists():
            return False
        inside = [each for each in path.rglob("*") if each.is_file()]
        return any(each.name in ("build", "run") or _is_program(each, workspace) for each in inside)
    added = (end.lstrip(".") for language in workspace.languages.values() for end in language.get("extensions", ()))
    return path.suffix.lower() in SOURCE_ENDINGS or any(path.name.endswith(f".{end}") for end in added)


def documents(folder: Path, kind: str, workspace: Workspace) -> dict[str, Path]:
    """KIND.LANG.md, or else KIND.LANG.pdf, by language; English first."""
    found: dict[str, Path] = {}
    for path in entries(folder):
        if not (path.name.startswith(f"{kind}.") and path.suffix in {".md", ".pdf"}):
            continue
        if not (match := re.fullmatch(rf"{kind}\.({LANGUAGE})\.\w+", path.name)):
            hint = f"such as {kind}.en{path.suffix} or {kind}.zh{path.suffix}"
            raise SpecError("this file's name must give its language", workspace.place(path), hint)
        found.setdefault(match[1], ordinary(path, workspace))
    return dict(sorted(found.items(), key=lambda item: item[0] != "en"))

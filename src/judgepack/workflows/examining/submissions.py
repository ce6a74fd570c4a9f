"""Finding what contestants have handed in. Nothing in their folders is trusted: no link is followed."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, SpecError
from judgepack.programming_languages import FOREIGN_ENDINGS, Language, language_of
from judgepack.workspace.folders import entries
from judgepack.workspace.model import MIB

LARGEST_SUBMISSION = MIB
_SEARCHED_DEPTH = 3
_SEARCHED_ENTRIES = 2000
_SHORTEST_PART_OF_WORD = 3


@dataclass(frozen=True)
class Submission:
    path: Path | None
    """None when there is nothing to judge."""
    found: str = ""
    """Its path in the contestant's folder, or that of the file that was probably meant."""
    fault: str = ""
    """Why there is no path: a key under `scores` in statements/messages/."""
    others: tuple[str, ...] = ()
    """Further files with a right name."""


def contestant_folders(folder: Path) -> tuple[list[Path], list[Diagnostic]]:
    if not folder.is_dir():
        raise SpecError("no such folder", Place(str(folder)))
    folders, warnings = [], []
    for path in entries(folder):
        place = Place(printable(str(path)))
        if _is_folder(path):
            folders.append(path)
        elif path.is_symlink() or path.suffix.lower() in (".zip", ".rar", ".7z"):
            warnings.append(Diagnostic("warning", "this is not a folder, so it is not judged", place))
        if printable(path.name) != path.name:
            hint = "unpack the archive with its own encoding, as with `unzip -O gbk`"
            warnings.append(Diagnostic("warning", "this name is not UTF-8", place, hint))
    return folders, warnings


def find_submission(
    home: Path, problem_id: str, languages: Mapping[str, Language], all_ids: Collection[str]
) -> Submission:
    """ID/ID.cpp, or else ID.cpp. Names must match exactly, even where the file system ignores case."""
    files = _files_in(home)

    def is_named_rightly(file: Path) -> bool:
        language = language_of(file.name, languages.values())
        endings = [ending.lower() for ending in language.extensions] if language else FOREIGN_ENDINGS
        ending = file.name.removeprefix(problem_id)
        return str(file.parent) in (problem_id, ".") and ending != file.name and ending.lower() in endings

    def preference(file: Path) -> tuple[bool, bool, str]:
        return file.parent.name != problem_id, file.suffix != ".cpp", file.name

    if named := sorted(filter(is_named_rightly, files), key=preference):
        status, found = (home / named[0]).lstat(), named[0].as_posix()
        if not stat.S_ISREG(status.st_mode):
            return Submission(None, found, "not_a_file")
        if status.st_size > LARGEST_SUBMISSION:
            return Submission(None, found, "too_large")
        return Submission(home / named[0], found, others=tuple(file.as_posix() for file in named[1:]))
    for file in files:
        is_source = any(language_of(ending, languages.values()) for ending in file.suffixes)
        if is_source and _meant_for(file, all_ids) == problem_id:
            return Submission(None, printable(file.as_posix()), "wrong_name")
    return Submission(None, fault="no_file")


def find_outputs(home: Path, problem_id: str, all_ids: Collection[str]) -> Submission:
    """For an output-only problem: the folder ID, or else ID.zip."""
    try:
        present = {path.name: path for path in entries(home)}
    except OSError:
        present = {}
    named = [name for name in (problem_id, f"{problem_id}.zip") if name in present]
    if not named:
        near = [name for name in present if _meant_for(Path(name), all_ids) == problem_id]
        return Submission(None, printable(near[0]), "wrong_name") if near else Submission(None, fault="no_file")
    path = present[named[0]]
    if path.is_symlink() or not (path.is_dir() or path.is_file()):
        return Submission(None, path.name, "not_a_file")
    return Submission(path, path.name, others=tuple(named[1:]))


def _meant_for(file: Path, problem_ids: Collection[str]) -> str | None:
    """The problem whose id is in the file's name or else in a folder's. `tree2.cpp` is not for `tree` if there is a
    `tree2`, and `main.cpp` is for neither `a` nor `c`."""
    for part in [file.name.partition(".")[0], *reversed(file.parent.parts)]:
        if named := [each for each in problem_ids if _holds(part.lower(), each.lower())]:
            return max(named, key=len)
    return None


def _holds(name: str, problem_id: str) -> bool:
    if len(problem_id) >= _SHORTEST_PART_OF_WORD:
        return problem_id in name
    return re.search(f"(?<![a-z]){re.escape(problem_id)}(?![a-z])", name) is not None


def printable(name: str) -> str:
    """Bytes that are not UTF-8 are written as escapes, so that two such names stay apart."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _files_in(home: Path) -> list[Path]:
    """Relative paths, the shallowest first."""
    files, folders = [], [Path()]
    for folder in folders:  # Grows as it is read.
        with suppress(OSError):
            for path in entries(home / folder):
                if not _is_folder(path):
                    files.append(folder / path.name)
                elif len(folder.parts) < _SEARCHED_DEPTH:
                    folders.append(folder / path.name)
        if len(folder.parts) > 1 and len(files) + len(folders) > _SEARCHED_ENTRIES:
            break
    return files


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()

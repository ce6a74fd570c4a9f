"""The files that make up one of the setter's programs, and the protocol that it speaks."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from judgepack.diagnostics import Place, Undecided
from judgepack.workspace.folders import entries
from judgepack.workspace.model import Workspace
from judgepack.workspace.text import ordinary

TESTLIB = "testlib.h"
HEADERS = frozenset({".h", ".hh", ".hpp", ".hxx", ".inc", ".ipp"})
_C_FAMILY = HEADERS | {".c", ".cc", ".cpp", ".cxx", ".c++", ".C"}
_INCLUDE = re.compile(rb'^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*include[ \t]*(?:"([\w./+ -]+)"|<(testlib\.h)>)', re.MULTILINE)
_IMPORT = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)
_API_FUNCTION = re.compile(rb"^(?:\xef\xbb\xbf)?def (?:check|check_case|interact)\(", re.MULTILINE)
_ICPC_EXIT = re.compile(rb"exit\(\s*4[23]\s*\)|__name__\s*==")


def program_files(path: Path, workspace: Workspace) -> dict[str, Path]:
    """A program's files by relative name, the main one first, with the local headers and modules that they use.

    Never call this on a contestant's program: it would be handed whichever of the workspace's sources it names.
    """
    files = _listed(path, workspace)
    home = path if path.is_dir() else path.parent
    libraries: dict[str, Path] = {}
    for source in files:  # Grows as it is read.
        for name in _used_names(source):
            beside = Path(os.path.normpath(source.parent / name))
            if beside.suffix in {*_C_FAMILY, ".py"} and beside.is_relative_to(workspace.root) and beside.is_file():
                if beside not in files:
                    files.append(ordinary(beside, workspace))
            elif Path(name).name == TESTLIB and beside.is_relative_to(workspace.root):
                libraries[str(beside)] = find_testlib(workspace, source)
    named = {**{str(file): file for file in files}, **libraries}
    base = os.path.commonpath([home, *named])
    return {Path(name).relative_to(base).as_posix(): file for name, file in named.items()}


def program_bytes(path: Path, workspace: Workspace) -> dict[str, bytes]:
    return {name: file.read_bytes() for name, file in program_files(path, workspace).items()}


def protocol_of(path: Path, workspace: Workspace) -> Literal["testlib", "icpc", "python"]:
    if path.suffix == ".py":
        code = path.read_bytes()
        # An ordinary program may well have a function named `check`, but it must also call it.
        return "python" if _API_FUNCTION.search(code) and not _ICPC_EXIT.search(code) else "icpc"
    names = (name for file in _listed(path, workspace) for name in _used_names(file))
    return "testlib" if any(Path(name).name == TESTLIB for name in names) else "icpc"


def find_testlib(workspace: Workspace, user: Path) -> Path:
    """testlib.h for the source `user`, from the workspace or the compiler's include path."""
    folders = [user.parent, *(workspace.root / name for name in ("checkers", "validators", "generators"))]
    for variable in ("CPLUS_INCLUDE_PATH", "CPATH"):
        folders += [Path(folder) for folder in os.environ.get(variable, "").split(os.pathsep) if folder]
    for folder in (*folders, Path("/usr/local/include"), Path("/usr/include")):
        if (folder / TESTLIB).is_file():
            return (folder / TESTLIB).absolute()
    hint = "put it beside the source, in checkers/, or in a folder named by CPLUS_INCLUDE_PATH"
    raise Undecided("this program needs testlib.h, which was not found", Place(workspace.show(user)), hint)


def _listed(path: Path, workspace: Workspace) -> list[Path]:
    if not ordinary(path, workspace).is_dir():
        return [path]
    return [file for entry in entries(path) if not _loops(entry) for file in _listed(entry, workspace)]


def _loops(path: Path) -> bool:
    return path.is_symlink() and path.parent.resolve().is_relative_to(path.resolve())


def _used_names(source: Path) -> Iterator[str]:
    if source.suffix in _C_FAMILY and source.name != TESTLIB:
        for quoted, angled in _INCLUDE.findall(source.read_bytes()):
            yield (quoted or angled).decode()
    elif source.suffix == ".py":
        for package, modules in _IMPORT.findall(source.read_bytes()):
            yield from (f"{module}.py" for module in (package or modules).decode().replace(",", " ").split())

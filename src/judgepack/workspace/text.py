"""Reading the setter's text files."""

from __future__ import annotations

from pathlib import Path

from judgepack.diagnostics import Place, SpecError
from judgepack.workspace.model import MIB, Workspace

MAX_TEXT_SIZE = MIB


def read_text(path: Path, workspace: Workspace) -> str:
    """A UTF-8 file without its byte-order mark, with LF line ends."""
    name = workspace.show(path)
    if ordinary(path, workspace).stat().st_size > MAX_TEXT_SIZE:
        raise SpecError(f"this file is larger than the limit of {MAX_TEXT_SIZE // MIB} MiB", Place(name))
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(name, error.object.count(b"\n", 0, error.start) + 1)
        raise SpecError("this file is not UTF-8", place, "save it as UTF-8, not as GBK, UTF-16 or ANSI") from None


def ordinary(path: Path, workspace: Workspace) -> Path:
    """The path itself, once it is known to be a file or folder that no link takes out of the workspace."""
    place = workspace.place(path)
    if not path.exists():
        raise SpecError("this link points to nothing" if path.is_symlink() else "no such file", place)
    if not any(map(path.resolve().is_relative_to, (workspace.root, workspace.home))):
        raise SpecError("this link leaves the workspace", place, "copy the file in instead")
    if not (path.is_file() or path.is_dir()):
        raise SpecError("this is not an ordinary file", place)
    return path

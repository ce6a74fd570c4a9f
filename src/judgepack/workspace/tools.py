"""The values of problem.yaml that name a program or a built-in checker."""

from __future__ import annotations

import re
import shlex
from decimal import Decimal
from pathlib import Path
from typing import get_args

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.workspace import quantities
from judgepack.workspace.folders import entries
from judgepack.workspace.model import Comparison, ComparisonName, Tool, Workspace
from judgepack.workspace.sources import protocol_of
from judgepack.workspace.text import ordinary


class Toolbox:
    """Looks for programs in a problem's folder first, then in the workspace's shared one."""

    def __init__(self, workspace: Workspace, home: Path) -> None:
        self._workspace = workspace
        self._home = home

    def command(self, written: str, shared: str, place: Place) -> tuple[Path, tuple[str, ...]]:
        """A program and its arguments."""
        name, *arguments = command_words(written, place) or [""]
        return self.file(name, shared, place), tuple(arguments)

    def file(self, name: str, shared: str, place: Place) -> Path:
        if not name or Path(name).is_absolute() or ".." in Path(name).parts:
            raise SpecError(f"name a file inside {shared}/ or the problem's folder", place)
        name = name.removeprefix(f"{shared}/")
        folders = [self._home, self._home / shared, self._workspace.root / shared]
        for path in (folder / name for folder in folders):
            if path.exists() or path.is_symlink():
                return ordinary(path, self._workspace)
        known = [path.name for folder in folders[1:] for path in entries(folder)]
        if shared == "checkers":
            known += get_args(ComparisonName)
        where = f"{self._workspace.show(self._home)}/ or {shared}/"
        raise SpecError(f"there is no `{name}` in {where}", place, nearest(name, known))

    def tool(self, written: str, shared: str, place: Place) -> Tool:
        path, arguments = self.command(written, shared, place)
        return Tool(path, protocol_of(path, self._workspace), arguments)

    def checker(self, written: str, place: Place) -> Comparison | Tool:
        words = written.split()
        if words[:1] == ["float"]:
            return _tolerance(" ".join(words[1:]), place)
        for name in get_args(ComparisonName):
            if words == name.split():
                return Comparison(name)
        return self.tool(written, "checkers", place)


def command_words(written: str, place: Place) -> list[str]:
    """Split as a shell would, but nothing is expanded."""
    try:
        return shlex.split(re.sub("[\xa0\u3000]", " ", written))
    except ValueError as error:
        raise SpecError(f"this command cannot be split into words: {str(error).lower()}", place) from None


def _tolerance(written: str, place: Place) -> Comparison:
    match = re.fullmatch(r"(\S+)|(?:abs(?:olute)? (\S+))? ?(?:rel(?:ative)? (\S+))?", written)
    if not (written and match):
        hint = "write `float 1e-6`, `float absolute 1e-6` or `float relative 1e-6`"
        raise SpecError("this checker needs a tolerance", place, hint)
    return Comparison("float", _amount(match[1] or match[2], place), _amount(match[1] or match[3], place))


def _amount(text: str | None, place: Place) -> Decimal | None:
    try:
        return quantities.decimal(text) if text else None
    except ValueError as error:
        raise SpecError(str(error), place) from None

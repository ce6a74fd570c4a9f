"""The text of a setter's checker or interactor, and what can be told from it without running it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from judgepack.programming_languages import language_name
from judgepack.workspace.kinds import DeciderRole
from judgepack.workspace.model import Problem, Tool
from judgepack.workspace.sources import TESTLIB, program_bytes

_PARTIAL_CREDIT = {
    "python": rb"""(?<!functools)\.\s*(?:partial|m(?:in|ax)imize)\b|["']partial["']|\bCheckEnded\b""",
    "testlib": rb"\b(?:(?:__testlib_)?quitpi?|_pc|_points|_partially|POINTS_EXIT_CODE)\b",
    # The file's name, whole or about to be joined to its folder or its ending.
    "icpc": rb"""\bNAME\.txt|["']/NAME["']|["']NAME["']\s*\+|[+/] *["']NAME["']""".replace(
        b"NAME", b"score(?:_multiplier)?"
    ),
}
_COMMENT = re.compile(rb"^[ \t]*(?://|# (?!define )|/?\* ).*", re.MULTILINE)


@dataclass(frozen=True)
class ToolSource:
    tool: Tool
    shown: str
    """Its path, as messages give it."""
    role: DeciderRole
    files: Mapping[str, bytes]
    passes: int = 1
    open_ended: bool = False
    """A share above 1 is then full credit, and no fault."""

    @property
    def interactive(self) -> bool:
        return self.role == "interactor"

    @property
    def kind(self) -> Literal["testlib", "icpc", "python"]:
        """What it is written against. It may reach testlib.h through a header of its own."""
        return "testlib" if self.testlib else self.tool.protocol

    @property
    def protocol(self) -> Literal["testlib", "icpc", "python"]:
        """How the program is called. DOMjudge's variant of testlib.h gives it the arguments and exit codes of ICPC."""
        codes = {code for text in self.testlib.values() for code in re.findall(rb"define OK_EXIT_CODE (\d+)\b", text)}
        return "icpc" if codes == {b"42"} else self.kind

    @property
    def testlib(self) -> dict[str, bytes]:
        return {name: text for name, text in self.files.items() if PurePath(name).name == TESTLIB}

    @property
    def programs(self) -> list[str]:
        """The files in C, C++ or Python, the main one first."""
        names = [name for name in self.files if language_name(name) in ("c", "cpp", "python")]
        if self.tool.path.is_dir():
            names.sort(key=lambda name: PurePath(name).stem.strip("_") != "main")
        return names

    @property
    def language(self) -> str:
        """`cpp`, `c`, `python`, or else the ending of its first file."""
        main = next(iter(self.programs or self.files))
        return language_name(main) if self.programs else PurePath(main).suffix.lstrip(".")

    def mentions(self, pattern: bytes) -> bool:
        """Outside testlib.h and outside lines of comment."""
        own = (text for name, text in self.files.items() if name not in self.testlib)
        return any(re.search(pattern, _COMMENT.sub(b"", text)) for text in own)

    @property
    def gives_partial(self) -> bool:
        if self.kind == "icpc" and self.mentions(rb"\bvoid accept_with_score\("):
            # Kattis's validate.h defines this whether or not the validator calls it.
            return self.mentions(rb"(?<!void )\baccept_with_score\(")
        return self.mentions(_PARTIAL_CREDIT[self.kind])


def deciding_source(problem: Problem) -> ToolSource | None:
    """The program that decides verdicts; None where a built-in checker does."""
    tool = problem.kind.decider
    return _source(problem, tool, problem.kind.role) if isinstance(tool, Tool) else None


def interactor_source(problem: Problem) -> ToolSource | None:
    """The program that talks with the solution, whether or not a checker follows it."""
    tool = problem.kind.interactor
    return _source(problem, tool, "interactor") if tool else None


def _source(problem: Problem, tool: Tool, role: DeciderRole) -> ToolSource:
    files = program_bytes(tool.path, problem.workspace)
    # A checker after an interactor runs once, when all passes are over.
    passes = 1 if role == "checker" and problem.kind.interactor else problem.kind.passes
    return ToolSource(tool, problem.workspace.show(tool.path), role, files, passes, problem.open_ended)


def gives_partial(problem: Problem) -> bool:
    """Whether the source of its checker or interactor can award part of a test."""
    return any(source and source.gives_partial for source in (deciding_source(problem), interactor_source(problem)))

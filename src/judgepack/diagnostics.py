"""What every layer says when something is wrong. Only the command line prints these."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

Level = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Place:
    """A spot in a file. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    text: str = ""
    """The whole line, to be shown under the message."""

    def shifted(self, columns: int) -> Place:
        return replace(self, column=self.column + columns)

    def __str__(self) -> str:
        return ":".join([self.file, *(str(number) for number in (self.line, self.column) if number)])


@dataclass(frozen=True)
class Diagnostic:
    level: Level
    message: str
    place: Place | None = None
    hint: str = ""
    reassuring: bool = False
    """It only says that all is well, so a short summary leaves it out."""

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        return where + self.message + (f" ({self.hint})" if self.hint else "")


class JudgepackError(Exception):
    """An expected failure: it ends a command with a message and an exit code, never a traceback."""

    exit_code = 1

    def __init__(self, message: str, place: Place | None = None, hint: str = "") -> None:
        super().__init__(message, place, hint)
        self.diagnostic = Diagnostic("error", message, place, hint)

    def __str__(self) -> str:
        return str(self.diagnostic)


class Rejected(JudgepackError):
    """The thing examined is bad: an illegal input, a failed check, a solution that does not compile."""


class SpecError(JudgepackError):
    """A wrong call or a broken spec."""

    exit_code = 2


class Undecided(JudgepackError):
    """No answer could be reached: no compiler, a crashed checker, a full disk."""

    exit_code = 3


def nearest(word: str, choices: Iterable[str]) -> str:
    """A hint that gives the closest valid spelling, or lists them when none is close."""
    valid = sorted(set(choices))
    by_case = {choice.lower(): choice for choice in valid}
    if close := difflib.get_close_matches(word.lower(), by_case, n=1, cutoff=0.55):
        return f"did you mean `{by_case[close[0]]}`?"
    return "choose from " + ", ".join(valid[:24]) + (", ..." if len(valid) > 24 else "") if valid else ""


def excerpt(text: bytes | str, limit: int = 80) -> str:
    """Text from a program or a user's file, shortened to one line with control characters escaped."""
    head = text[:limit]
    if isinstance(head, bytes):
        head = head.decode("utf-8", "backslashreplace")
    shown = "".join(char if char.isprintable() else repr(char)[1:-1] for char in head)
    return shown + ("..." if len(text) > limit else "")

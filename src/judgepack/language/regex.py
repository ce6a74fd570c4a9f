"""Reads the regular expressions of `matches`: the usual syntax, without backreferences or lookaround."""

from __future__ import annotations

import re
import string
from dataclasses import dataclass

from judgepack.language.model import MAX_EXPRESSION_DEPTH

PRINTABLE = "".join(map(chr, range(32, 127)))
_ANY = frozenset(PRINTABLE)
_CLASSES = {"d": frozenset(string.digits), "w": frozenset(string.ascii_letters + string.digits + "_"), "s": {" "}}
_SIGNS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_COUNT = re.compile(r"\{ *([0-9]{0,18}) *(,?) *([0-9]{0,18}) *\}")


class PatternError(Exception):
    def __init__(self, message: str, offset: int, hint: str = "") -> None:
        super().__init__(message)
        self.offset, self.hint = offset, hint


@dataclass(frozen=True)
class Series:
    items: tuple[Regex, ...]


@dataclass(frozen=True)
class Choice:
    items: tuple[Regex, ...]


@dataclass(frozen=True)
class Repetition:
    item: Regex
    least: int
    most: int | None


Regex = frozenset[str] | Series | Choice | Repetition
"""A set stands for one of its characters, and is never empty."""


def parse_regex(source: str) -> Regex:
    reader = _RegexReader(source)
    regex = reader.choice(0)
    if reader.position < len(source):
        raise PatternError("this `)` closes nothing", reader.position, r"write `\)` for the character")
    return regex


class _RegexReader:
    def __init__(self, source: str) -> None:
        self._source = source
        self.position = 0

    def _next(self) -> str:
        return self._source[self.position : self.position + 1]

    def _skip(self, text: str) -> bool:
        found = self._source.startswith(text, self.position)
        self.position += len(text) * found
        return found

    def choice(self, depth: int) -> Regex:
        if depth > MAX_EXPRESSION_DEPTH:
            raise PatternError(f"this pattern is nested more than {MAX_EXPRESSION_DEPTH} deep", self.position)
        options = [self._series(depth)]
        while self._skip("|"):
            options.append(self._series(depth))
        return options[0] if len(options) == 1 else Choice(tuple(options))

    def _series(self, depth: int) -> Regex:
        items = []
        if depth == 0:
            self._skip("^")
        while self._next() not in ("", "|", ")"):
            if depth == 0 and self._source[self.position : self.position + 2] in ("$", "$|"):
                self.position += 1
            else:
                items.append(self._repeated(self._atom(depth)))
        return items[0] if len(items) == 1 else Series(tuple(items))

    def _repeated(self, item: Regex) -> Regex:
        if sign := _SIGNS.get(self._next()):
            least, most = sign
            self.position += 1
        elif self._next() == "{":
            least, most = self._count()
        else:
            return item
        self._skip("?")  # A lazy repetition accepts the same whole values.
        return Repetition(item, least, most)

    def _count(self) -> tuple[int, int | None]:
        found = _COUNT.match(self._source, self.position)
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            raise PatternError("a count takes plain numbers, as in `{1,100}`", self.position, "or bound `len(...)`")
        least = int(found[1] or 0)
        most = least if not found[2] else int(found[3]) if found[3] else None
        if most is not None and most < least:
            raise PatternError(f"`{found[0]}` counts backwards", self.position)
        self.position = found.end()
        return least, most

    def _atom(self, depth: int) -> Regex:
        start = self.position
        if self._skip("("):
            if not self._skip("?:") and self._next() == "?":
                raise PatternError("patterns have no lookaround, flags or named groups", start)
            inside = self.choice(depth + 1)
            if not self._skip(")"):
                raise PatternError("this `(` is never closed", start, r"write `\(` for the character")
            return inside
        if self._skip("["):
            return self._class(start)
        if self._next() in "*+?{^$":
            raise PatternError(
                f"`{self._next()}` is out of place", start, f"write `\\{self._next()}` for the character"
            )
        return _ANY if self._skip(".") else self._character()

    def _character(self) -> frozenset[str]:
        escaped = self._skip("\\")
        char = self._next()
        self.position += 1
        if not escaped or (char and not char.isalnum()):
            return frozenset(char)
        if char.lower() not in _CLASSES:
            hint = r"there are `\d`, `\w`, `\s` and their capitals, and no backreferences"
            raise PatternError(f"`\\{char}` has no meaning in a pattern", self.position - 2, hint)
        return frozenset(_CLASSES[char]) if char.islower() else _ANY - _CLASSES[char.lower()]

    def _class(self, start: int) -> frozenset[str]:
        negated = self._skip("^")
        chars: frozenset[str] = frozenset()
        while not (chars and self._skip("]")):
            if not self._next():
                raise PatternError("this `[` is never closed", start, r"write `\[` for the character")
            if re.match(r"\[:[a-z]+:\]", self._source[self.position :]):
                raise PatternError("patterns have no named classes", self.position, "list the characters: `[a-z]`")
            chars |= self._class_member()
        if negated and chars == _ANY:
            raise PatternError("this class has no character", start)
        return _ANY - chars if negated else chars

    def _class_member(self) -> frozenset[str]:
        start = self.position
        low = self._character()
        if self._source[self.position : self.position + 2] in ("-]", "-") or not self._skip("-"):
            return low
        high = self._character()
        if len(low) > 1 or len(high) > 1 or min(low) > min(high):
            raise PatternError(f"`{self._source[start : self.position]}` is no range", start, "put a plain `-` last")
        return frozenset(char for char in PRINTABLE if min(low) <= char <= min(high))

"""A layout whose values have no names or kinds yet, and reading a test by it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

_COUNT = re.compile(rb"0|[1-9][0-9]{0,8}")


class SplitInput:
    """An input as lines. Spaces around values, and empty lines at the end, make no difference."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data

    @cached_property
    def lines(self) -> list[bytes]:
        return self.data.rstrip().splitlines()

    @cached_property
    def widths(self) -> list[int]:
        """How many values each line has."""
        return [len(line.split()) for line in self.lines]

    def line(self, at: int) -> bytes:
        return self.lines[at] if at < len(self.lines) else b""

    def width(self, at: int) -> int:
        return self.widths[at] if at < len(self.lines) else 0


@dataclass(frozen=True, eq=False)
class Blank:
    """A place in the layout that will get a name."""

    form: Literal["value", "array", "characters", "line"] = "value"
    length: Formula | None = None


@dataclass(frozen=True)
class Formula:
    """A length, in terms of values that were read earlier."""

    template: str
    compute: Callable[..., int]
    operands: tuple[Blank, ...] = ()

    def value(self, counts: Mapping[Blank, int]) -> int:
        """Negative if an operand is no count."""
        if all(operand in counts for operand in self.operands):
            return self.compute(*(counts[operand] for operand in self.operands))
        return -1


@dataclass(frozen=True, eq=False)
class LinePiece:
    blanks: tuple[Blank, ...]


@dataclass(frozen=True, eq=False)
class ChoicePiece:
    """`one of`: each line's first value says which blanks follow."""

    tag: Blank
    variants: Mapping[bytes, LinePiece]


@dataclass(frozen=True, eq=False)
class RepeatPiece:
    body: tuple[LayoutPiece, ...]
    times: Formula | None = None
    """Without it, the body repeats up to the `closing` line, or else to the end of the file."""
    closing: bytes | None = None


LayoutPiece = LinePiece | ChoicePiece | RepeatPiece
Filling = dict[Blank | RepeatPiece, list[bytes]]
"""The values of one input. A repeat that is open-ended has its number of passes."""


class Misfit(Exception):
    """The input does not follow the layout."""


class LayoutCursor:
    """A position in an input, with the values so far that could be lengths."""

    def __init__(self, test: SplitInput, at: int = 0, counts: Mapping[Blank, int] | None = None) -> None:
        self.test = test
        self.at = at
        self.counts = dict(counts or {})
        self.filling: Filling = defaultdict(list)
        self.work = 0

    @property
    def lines_left(self) -> int:
        return len(self.test.lines) - self.at

    def moved(self, lines: int = 0) -> LayoutCursor:
        return LayoutCursor(self.test, self.at + lines, self.counts)

    def after_values(self, blanks: Sequence[Blank]) -> LayoutCursor:
        """On the same line, but knowing its first values."""
        inside = self.moved()
        for blank, value in zip(blanks, self.test.line(self.at).split(None, len(blanks)), strict=False):
            inside._remember(blank, value)
        return inside

    def read(self, pieces: Sequence[LayoutPiece]) -> None:
        for piece in pieces:
            self.work += 1
            if isinstance(piece, LinePiece):
                self._read_line(piece, self.test.line(self.at))
            elif isinstance(piece, ChoicePiece):
                self._read_choice(piece)
            elif piece.times:
                self._read_passes(piece.body, piece.times.value(self.counts))
            else:
                self._read_open_repeat(piece)

    def _read_line(self, piece: LinePiece, line: bytes) -> None:
        values, used = line.split(), 0
        for blank in piece.blanks:
            if blank.form == "line":
                self.filling[blank].append(line)
                used = len(values)
                continue
            length = blank.length.value(self.counts) if blank.length else 1
            taken = min(length, 1) if blank.form == "characters" else length
            own = values[used : used + taken]
            if len(own) != taken or (blank.form == "characters" and own and len(own[0]) != length):
                raise Misfit
            if blank.form == "value":
                self._remember(blank, own[0])
            self.filling[blank] += own
            used += taken
        if used != len(values):
            raise Misfit
        self.work += len(values) // 50
        self.at += 1

    def _remember(self, blank: Blank, value: bytes) -> None:
        if _COUNT.fullmatch(value):
            self.counts[blank] = int(value)
        else:
            self.counts.pop(blank, None)

    def _read_choice(self, piece: ChoicePiece) -> None:
        tag, *rest = self.test.line(self.at).split(None, 1) or [b""]
        if tag not in piece.variants:
            raise Misfit
        self.filling[piece.tag].append(tag)
        self._read_line(piece.variants[tag], b"".join(rest))

    def _read_passes(self, body: Sequence[LayoutPiece], times: int) -> None:
        if not 0 <= times <= max(self.lines_left, 0):
            raise Misfit
        first = body[0]
        if len(body) == 1 and isinstance(first, LinePiece) and all(blank.form == "value" for blank in first.blanks):
            self._read_table(first.blanks, times)
            return
        for _ in range(times):
            self.read(body)

    def _read_table(self, blanks: Sequence[Blank], times: int) -> None:
        """Most of a large test is such rows, so they are read all at once."""
        end = self.at + times
        if self.test.widths[self.at : end].count(len(blanks)) != times:
            raise Misfit
        values = b" ".join(self.test.lines[self.at : end]).split()
        for index, blank in enumerate(blanks):
            self.filling[blank] += values[index :: len(blanks)]
        self.work += times // 20
        self.at = end

    def _read_open_repeat(self, piece: RepeatPiece) -> None:
        passes = 0
        while self.lines_left > 0 and self.test.line(self.at).strip() != piece.closing:
            start = self.at
            self.read(piece.body)
            if self.at == start:
                raise Misfit
            passes += 1
        if piece.closing is not None:
            if self.lines_left <= 0:
                raise Misfit
            self.at += 1
        self.filling[piece].append(b"%d" % passes)


def filling_of(layout: Sequence[LayoutPiece], test: SplitInput) -> Filling:
    """Raises Misfit."""
    cursor = LayoutCursor(test)
    cursor.read(layout)
    if cursor.lines_left > 0:
        raise Misfit
    return cursor.filling

"""The built-in checkers. adapters/comparisons.hpp is their twin for other judges; the two must always agree."""

from __future__ import annotations

import decimal
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain

from judgepack.checking import NUMBER
from judgepack.diagnostics import excerpt
from judgepack.workspace.model import Comparison

_CHUNK = 1 << 18
_SPACE = re.compile(rb"\s")
_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)

Pieces = Callable[[bytes], Iterator[bytes]]


def difference(comparison: Comparison, output: bytes, answer: bytes) -> str | None:
    """Why the output is wrong, or None when it is right."""
    if output == answer:
        return None
    match comparison.name:
        case "tokens":
            return _in_order("token", tokens, output, answer, bytes.__eq__)
        case "lines":
            return _in_order("line", _lines, output, answer, bytes.__eq__)
        case "caseless":
            return _in_order("token", tokens, output, answer, lambda got, wanted: got.lower() == wanted.lower())
        case "yesno":
            return _in_order("token", tokens, output, answer, _same_yes_or_no)
        case "float":
            return _in_order("token", tokens, output, answer, Tolerance(comparison).admits)
        case "unordered tokens":
            return _in_any_order("token", tokens, output, answer)
        case "unordered lines":
            return _in_any_order("line", _lines_of_tokens, output, answer)


def tokens(data: bytes) -> Iterator[bytes]:
    """Split a piece at a time: a list of all the tokens would take five times the file's size."""
    return chain.from_iterable(piece.split() for piece in _chunks(data))


def _chunks(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        space = _SPACE.search(data, start + _CHUNK)
        end = space.end() if space else len(data)
        yield data[start:end]
        start = end


def _lines(data: bytes) -> Iterator[bytes]:
    return map(bytes.rstrip, io.BytesIO(data.rstrip()))


def _lines_of_tokens(data: bytes) -> Iterator[bytes]:
    return filter(None, map(b" ".join, map(bytes.split, io.BytesIO(data))))


def _in_order(
    unit: str, pieces: Pieces, output: bytes, answer: bytes, same: Callable[[bytes, bytes], bool]
) -> str | None:
    pairs = zip(chain(pieces(output), [None]), chain(pieces(answer), [None]), strict=False)
    for number, (got, wanted) in enumerate(pairs, 1):
        if got != wanted and (got is None or wanted is None or not same(got, wanted)):
            return f"{unit} {number}: expected {_quoted(wanted, got)}, got {_quoted(got, wanted)}"
    return None


def _quoted(piece: bytes | None, other: bytes | None) -> str:
    """A long piece is shown from just before where it differs."""
    if piece is None:
        return "the end of the output"
    shared = next((at for at, (a, b) in enumerate(zip(piece, other or b"", strict=False)) if a != b), None)
    shared = min(len(piece), len(other or b"")) if shared is None else shared
    start = shared - 10 if shared > 30 else 0
    return f"`{'...' if start else ''}{excerpt(piece[start:], 40)}`"


def _in_any_order(unit: str, pieces: Pieces, output: bytes, answer: bytes) -> str | None:
    got, wanted = Counter(pieces(output)), Counter(pieces(answer))
    for piece in chain(wanted, got):
        if got[piece] != wanted[piece]:
            return f"{unit} `{excerpt(piece, 40)}`: expected {wanted[piece]} of it, got {got[piece]}"
    return None


def _same_yes_or_no(got: bytes, wanted: bytes) -> bool:
    return got.lower() == wanted.lower() and got.lower() in (b"yes", b"no")


class Tolerance:
    """Whether two tokens are numbers that lie close enough, decided exactly."""

    def __init__(self, comparison: Comparison) -> None:
        self._absolute = comparison.absolute or Decimal(0)
        self._relative = comparison.relative or Decimal(0)
        self._rough = float(self._absolute), float(self._relative)

    def admits(self, got: bytes, wanted: bytes) -> bool:
        if not (NUMBER.fullmatch(got) and NUMBER.fullmatch(wanted)):
            return False
        x, y = float(got), float(wanted)
        allowed = max(self._rough[0], self._rough[1] * abs(y))
        # Doubles decide unless rounding could have; an overflow makes this comparison false too.
        if abs(abs(x - y) - allowed) > (abs(x) + abs(y) + allowed) * 1e-15 + 1e-300:
            return abs(x - y) < allowed
        exact = Decimal(wanted.decode())
        gap = _EXACT.subtract(Decimal(got.decode()), exact).copy_abs()
        return gap <= self._absolute or gap <= _EXACT.multiply(self._relative, exact.copy_abs())

"""Values as the bytes of an input file: single spaces, LF, and no Python loop over large arrays of integers."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judgepack.shapes.rng import INT64_MAX, Ints, require

SPACE, NEWLINE, NOTHING = ord(" "), ord("\n"), 0

_CHUNK = 1 << 14
"""Values formatted at a time: the temporaries then stay in the processor's cache."""
_FEW = 48
"""Below this many values, Python formats faster than numpy starts."""


@cache
def _cells(digits: int) -> NDArray[np.uint32]:
    """Four bytes of text for each group of digits: first as a number's inner group, then as its leading one.

    Zero bytes stand where nothing is written. A three-digit group ends a number and leaves a byte for the separator.
    """
    values = np.arange(10**digits)[:, None]
    powers = 10 ** np.arange(digits - 1, -1, -1)
    table = np.zeros((2, 10**digits, 4), np.uint8)
    table[:, :, :digits] = values // powers % 10 + ord("0")
    table[1, :, :digits] *= values >= powers
    if digits == 3:
        table[1, 0, 2] = ord("0")
    return table.reshape(-1).view(np.uint32)


def _join_chunk(values: Ints, after: NDArray[np.uint8]) -> bytes:
    smallest = int(values.min())
    width = len(str(max(int(values.max()), -smallest))) + (smallest < 0)
    rest: NDArray[Any] = np.abs(values).view(np.uint64)
    if width < 10:
        rest = rest.astype(np.uint32)
    cells = np.empty((len(values), width // 4 + 1), np.uint32)
    for column in reversed(range(cells.shape[1])):
        digits = 3 if column == cells.shape[1] - 1 else 4
        base = rest.dtype.type(10**digits)
        higher = rest // base
        cells[:, column] = _cells(digits).take((rest - higher * base + (higher == 0) * base).astype(np.intp))
        rest = higher
    text = cells.view(np.uint8)
    text[:, -1] = after
    if smallest < 0:
        text[:, 0] |= (values < 0) * np.uint8(ord("-"))
    return text.tobytes().translate(None, b"\0")


def _token(value: Any) -> bytes:
    if type(value) is int:
        return b"%d" % value
    if isinstance(value, str | bytes):
        return value.encode() if isinstance(value, str) else value
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value, trim="0").encode()
    if _is_list(value):
        return line(value)[:-1]
    return str(int(value) if isinstance(value, bool | np.bool_) else value).encode()


def _is_integers(values: Any) -> bool:
    return isinstance(values, np.ndarray) and np.can_cast(values.dtype, np.int64)


def join(values: Any, after: int | NDArray[np.uint8] = SPACE) -> bytearray:
    """Each value followed by its separator: one byte for all, or one for each. `NOTHING` writes none.

    Arrays of integers are fast. Anything else (text, bytes, huge integers) is written one value at a time.
    """
    separators = np.broadcast_to(np.asarray(after, np.uint8), len(values))
    if _is_integers(values) and len(values) >= _FEW:
        text = bytearray()
        for start in range(0, len(values), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            text += _join_chunk(np.asarray(values[chunk], np.int64), separators[chunk])
        return text
    items = values.tolist() if isinstance(values, np.ndarray) else values
    pairs = zip(items, separators.tolist(), strict=True)
    return bytearray().join([b"%b%c" % (_token(item), end) if end else _token(item) for item, end in pairs])


def _is_list(item: Any) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def _flat(item: Any) -> Any:
    if isinstance(item, np.ndarray):
        return item.reshape(-1)
    return list(item) if _is_list(item) else [item]


def line(*items: Any) -> bytes:
    """One line of values. A list or an array gives all of its values."""
    return b"".join(join(_flat(item)) for item in items)[:-1] + b"\n"


def _columns(item: Any) -> list[NDArray[Any]]:
    if isinstance(item, np.ndarray):
        return list(item.T) if item.ndim == 2 else [item]
    if not _is_list(item):
        return [np.array(item, np.int64 if type(item) is int and abs(item) <= INT64_MAX else object)]
    return _columns(np.array(list(item), object))


def rows(*columns: Any) -> bytes:
    """One line for each position in the columns. A table gives several columns, and a single value is repeated."""
    spread = [single for column in columns for single in _columns(column)]
    lengths = sorted({len(column) for column in spread if column.ndim})
    require(len(lengths) == 1, f"columns need one length, not {lengths}")
    table = np.empty((lengths[0], len(spread)), np.int64 if all(map(_is_integers, spread)) else object)
    for index, column in enumerate(spread):
        table[:, index] = column
    after = np.full(table.shape, SPACE, np.uint8)
    after[:, -1] = NEWLINE
    return bytes(join(table.reshape(-1), after.reshape(-1)))


def ragged(values: Any, lengths: Ints) -> bytes:
    """The values cut into lines of these lengths. A length of 0 gives an empty line."""
    lengths = np.asarray(lengths, np.int64)
    require(lengths.sum() == len(values), f"the lengths add up to {lengths.sum()}, not to {len(values)} values")
    filled = lengths > 0
    after = np.full(len(values), SPACE, np.uint8)
    after[np.cumsum(lengths)[filled] - 1] = NEWLINE
    text = join(values, after)
    if filled.all():
        return bytes(text)
    data = np.frombuffer(text, np.uint8)
    starts = np.concatenate([[0], np.flatnonzero(data == NEWLINE) + 1])
    return np.insert(data, starts[np.cumsum(filled)[~filled]], NEWLINE).tobytes()


def write(*items: Any) -> None:
    """Print `line(*items)`."""
    _emit(line(*items))


def write_rows(*columns: Any) -> None:
    """Print `rows(*columns)`."""
    _emit(rows(*columns))


def _emit(data: bytes) -> None:
    # Whatever `print` has buffered must come first.
    sys.stdout.flush()
    sys.stdout.buffer.write(data)

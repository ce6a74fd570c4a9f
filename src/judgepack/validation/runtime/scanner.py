"""Strict reading of an input's bytes. Long runs are matched in bulk; a fault is always met one value at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

MAX_BYTES = 256 << 20
MAX_DIGITS = 200_000
"""Before the point, and again after it."""
MAX_IDLE_PASSES = 1_000_000
"""Passes of a `repeat` that read nothing, which the file's size therefore does not limit."""

_PLAIN_DIGITS = 600
"""`int` may be configured to refuse any longer text."""
_LONGEST_RUN = 4096
_TOKEN_END = rb"(?![!-~])"


class Fault(Exception):
    """The input is illegal. Reading stopped at byte `at`."""

    at: int


class Malformed(Fault):
    """The bytes do not follow the layout. `wanted` is a kind of value, or what else had to come."""

    def __init__(self, at: int, wanted: str, subscripts: Sequence[int], name: str = "", detail: Any = None) -> None:
        super().__init__(f"at byte {at + 1}: expected {wanted} {name}".rstrip())
        self.at = at
        self.wanted = wanted
        self.subscripts = tuple(subscripts)
        self.name = name
        self.detail = detail


def _spelling(kind: str, digits: int) -> bytes:
    whole = rb"[1-9][0-9]{0,%d}" % (digits - 1)
    return {
        "int": rb"(?:-?%b|0)" % whole,
        "decimal": rb"(?!-0(?:\.0+)?(?![0-9.]))-?(?:%b|0)(?:\.[0-9]{1,%d})?" % (whole, digits),
        "word": rb"[!-~]+",
        "char": rb"[!-~]",
        "line": rb"[ -~]*",
    }[kind]


def _long_int(token: bytes) -> int:
    if len(token) <= _PLAIN_DIGITS:
        return int(token)
    if token.startswith(b"-"):
        return -_long_int(token[1:])
    half = len(token) // 2
    scale: int = 10**half
    return _long_int(token[:-half]) * scale + _long_int(token[-half:])


def _decimal(token: bytes) -> Decimal:
    return Decimal(token.decode())


_CONVERT: dict[str, Callable[[bytes], Any]] = {
    "int": int,
    "decimal": _decimal,
    "word": bytes.decode,
    "char": bytes.decode,
    "line": bytes.decode,
}
_SINGLE = {
    kind: (re.compile(_spelling(kind, MAX_DIGITS) + _TOKEN_END).match, _long_int if kind == "int" else convert)
    for kind, convert in _CONVERT.items()
}
_FOLLOWER = {kind: b" " + _spelling(kind, _PLAIN_DIGITS) + _TOKEN_END for kind in _CONVERT}


@cache
def _repeated(pattern: bytes, most: int) -> re.Pattern[bytes]:
    return re.compile(rb"(?:%b){1,%d}" % (pattern, most))


class Rows:
    """The lines of a `repeat` that holds only single values. A shape lists literals, and a (name, kind) per value.

    With a `tag` there is a shape for each variant, starting with its literal.
    """

    def __init__(self, shapes: Sequence[Sequence[Any]], tag: tuple[str, str] | None, sentinel: bytes | None) -> None:
        lines = b"|".join(b" ".join(map(self._item, shape)) for shape in shapes)
        self.pattern = (b"" if sentinel is None else rb"(?!%b\n)" % re.escape(sentinel)) + rb"(?:%b)\n" % lines
        self._width = 0 if tag else len(shapes[0])
        self._places: dict[tuple[str, str], dict[Any, int]] = {}
        for shape in shapes:
            for place, item in enumerate([tag, *shape[1:]] if tag else shape):
                if isinstance(item, tuple):
                    self._places.setdefault(item, {})[shape[0] if tag else None] = place

    @staticmethod
    def _item(item: bytes | tuple[str, str]) -> bytes:
        return re.escape(item) if isinstance(item, bytes) else _spelling(item[1], _PLAIN_DIGITS)

    def extend(self, columns: Mapping[str, list[Any]], chunk: bytes) -> None:
        """Add the values of lines that match `pattern`."""
        if self._width:
            tokens = chunk.split()
            for (name, kind), places in self._places.items():
                columns[name] += map(_CONVERT[kind], tokens[places[None] :: self._width])
        else:
            rows = [line.split() for line in chunk.splitlines()]
            for (name, kind), places in self._places.items():
                convert = _CONVERT[kind]
                columns[name] += [convert(row[places[row[0]]]) if row[0] in places else None for row in rows]


class Scanner:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0
        self.fresh = True
        """Nothing has been read from this line."""
        self.subscripts: list[int] = []
        """The current position in each open list, in the spec's numbering."""
        self.passed = 0
        """How many passes the latest `repeat` to end has had."""
        self._idle = 0
        if len(data) > MAX_BYTES:
            raise self.fault("a smaller file")

    def fault(self, wanted: str, name: str = "", detail: Any = None) -> Malformed:
        return Malformed(self.at, wanted, self.subscripts, name, detail)

    def peek(self, count: int = 1) -> bytes:
        return self.data[self.at : self.at + count]

    def separate(self, wanted: str, name: str = "", detail: Any = None) -> None:
        """Pass the space before an item."""
        if self.fresh:
            self.fresh = False
        elif self.data[self.at : self.at + 1] == b" ":
            self.at += 1
        else:
            raise self.fault(wanted, name, detail)

    def end_line(self) -> None:
        if self.data[self.at : self.at + 1] != b"\n":
            raise self.fault("an empty line" if self.fresh else "the end of the line")
        self.at += 1
        self.fresh = True

    def at_end(self) -> bool:
        return self.at == len(self.data)

    def finish(self) -> None:
        if self.at < len(self.data):
            raise self.fault("the end of the file")

    def value(self, name: str, kind: str) -> Any:
        self.separate(kind, name)
        match, convert = _SINGLE[kind]
        found = match(self.data, self.at)
        if not found:
            raise self.fault(kind, name)
        self.at = found.end()
        return convert(found[0])

    def rest(self, name: str) -> str:
        if self.peek() == b"\n" or (not self.fresh and self.peek(2) == b" \n"):
            return ""
        if self.at == len(self.data):
            raise self.fault("line", name)
        text: str = self.value(name, "line")
        return text

    def literal(self, *options: bytes, name: str = "") -> bytes:
        """Whichever of the texts comes next."""
        self.separate("literal", name, options)
        for option in options:
            after = self.at + len(option)
            if self.data[self.at : after] == option and not b"!" <= self.data[after : after + 1] <= b"~":
                self.at = after
                return option
        raise self.fault("literal", name, options)

    def length(self, name: str, count: Callable[[], int]) -> int:
        """The length of the array `name`, or of a `repeat`."""
        try:
            length = count()
        except ArithmeticError:
            raise self.fault("a length", name) from None
        if length < 0:
            raise self.fault("a length", name, length)
        return length

    def array(self, name: str, kind: str, count: int, first: int) -> list[Any]:
        values: list[Any] = []
        while len(values) < count:
            run = self._run(_FOLLOWER[kind], count - len(values)) if values else b""
            if run:
                values += map(_CONVERT[kind], run.split())
            else:
                self.subscripts.append(first + len(values))
                values.append(self.value(name, kind))
                self.subscripts.pop()
        return values

    def chars(self, name: str, count: int, first: int, spaces: bool = False) -> str:
        if not count:
            return ""
        self.subscripts.append(first)
        self.separate("line" if spaces else "char", name)
        found = _SINGLE["line" if spaces else "word"][0](self.data, self.at, self.at + min(count, MAX_BYTES))
        text = found[0].decode() if found else ""
        self.at += len(text)
        if len(text) < count:
            self.subscripts[-1] += len(text)
            raise self.fault("char", name)
        self.subscripts.pop()
        return text

    def passes(
        self, count: int | bytes | None, first: int, rows: Rows | None = None, columns: Mapping[str, Any] | None = None
    ) -> Iterator[int]:
        """The positions of a `repeat` that the caller must read; those that match `rows` go straight to `columns`.

        It ends after `count` passes, at the line `count`, or for None at the end of the file.
        """
        done = 0
        self.subscripts.append(first)
        while done < count if isinstance(count, int) else not self._ends(count):
            start = self.at
            run = rows and self._run(rows.pattern, count - done if isinstance(count, int) else _LONGEST_RUN)
            if rows and run:
                rows.extend(columns or {}, run)
                done += run.count(b"\n")
            else:
                yield done
                done += 1
                self._idle += self.at == start
                if self._idle > MAX_IDLE_PASSES:
                    raise self.fault("fewer empty passes")
            self.subscripts[-1] = first + done
        self.subscripts.pop()
        self.passed = done

    def closes(self, sentinel: bytes) -> bool:
        """Read the closing line, if it comes next."""
        # Endings that no legal line has count too, so that they are reported instead of the closing line's values.
        if self.peek(len(sentinel) + 1) not in (sentinel + b"\n", sentinel + b"\r", sentinel):
            return False
        self.at += len(sentinel)
        self.fresh = not sentinel
        self.end_line()
        return True

    def _ends(self, sentinel: bytes | None) -> bool:
        if sentinel is None:
            return self.at_end()
        if self.at == len(self.data):
            raise Malformed(self.at, "the closing line", self.subscripts[:-1], detail=(sentinel,))
        return self.closes(sentinel)

    def _run(self, pattern: bytes, most: int) -> bytes:
        # Rounding down to a power of two keeps the number of compiled patterns small.
        most = most if most <= 16 else min(1 << (most.bit_length() - 1), _LONGEST_RUN)
        found = _repeated(pattern, most).match(self.data, self.at)
        if not found:
            return b""
        self.at = found.end()
        return found[0]

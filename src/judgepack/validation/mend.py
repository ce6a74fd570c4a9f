"""Mending white space without changing a value. The layout says which blanks and empty lines mean something."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from typing import Any

from judgepack.language.model import Field, Kind, LayoutNode, Line, OneOf, Repeat, Spec
from judgepack.validation.parsing import Scan
from judgepack.validation.runtime.scanner import Fault, Scanner
from judgepack.validation.schedule import literals_of

_BLANKS = re.compile(rb"[ \t]*(?:(?:\xc2\xa0|\xe3\x80\x80)[ \t]*)*")
"""Spaces, tabs, no-break spaces and full-width spaces."""
_WHITE = re.compile(_BLANKS.pattern.replace(rb"\t", rb"\t\n"))
_SPACING, _TRAILING, _EXTRA_LINES = "spacing between values", "trailing spaces", "extra blank lines"


def plain_text(data: bytes) -> tuple[bytes, list[str]]:
    """With LF line ends, a final newline and no byte-order mark, and what was wrong."""
    faults = []
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
        faults.append("UTF-16")
    if data.startswith(codecs.BOM_UTF8):
        data = data.removeprefix(codecs.BOM_UTF8)
        faults.append("a byte-order mark")
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        faults.append("CR in line ends")
    if data and not data.endswith(b"\n"):
        data += b"\n"
        faults.append("no final newline")
    return data, faults


def mended(data: bytes, spec: Spec, scan: Scan) -> tuple[bytes, list[str]]:
    data, faults = plain_text(data)
    if not _has_verbatim_blanks(spec):
        # No value ends in a blank, so the commonest fault can go in one step, leaving the rows to be read in bulk.
        trimmed = b"\n".join(line.rstrip(b" \t") for line in data.split(b"\n")) if b" \n" in data else data
        if len(trimmed) < len(data):
            faults.append(_TRAILING)
        data = trimmed
    try:
        mender = _Mender(data, spec)
    except Fault:
        return data, faults
    with suppress(Fault):
        scan(mender, set(), set())
    return mender.result(), list(dict.fromkeys([*faults, *mender.faults]))


def _has_verbatim_blanks(spec: Spec) -> bool:
    """Whether a value or a literal may start or end with a space."""
    has_lines = bool(spec.spaced_rows) or any(variable.kind is Kind.LINE for variable in spec.variables.values())
    return has_lines or any(text != " ".join(text.split()) for text in literals_of(spec.layout))


def _may_be_blank(node: LayoutNode) -> bool:
    """Whether this repeats to the end of the file, and blank lines could be passes of it."""
    if not (isinstance(node, Repeat) and node.counter and node.sentinel is None):
        return False
    items = [item for inner in node.body if isinstance(inner, Line) for item in inner.items]
    return not any(isinstance(inner, OneOf) for inner in node.body) and all(
        isinstance(item, Field) and (item.variable.is_array or item.variable.kind is Kind.LINE) for item in items
    )


class _Mender(Scanner):
    """Reads as strictly as ever, after replacing the white space ahead with what should be there."""

    def __init__(self, data: bytes, spec: Spec) -> None:
        super().__init__(data)
        self.faults: dict[str, None] = {}
        self._verbatim = _has_verbatim_blanks(spec)
        self._blank_passes = any(map(_may_be_blank, spec.layout))
        self._done = bytearray()
        self._copied = 0

    def result(self) -> bytes:
        return bytes(self._done) + self.data[self._copied :]

    def _replace(self, end: int, text: bytes, fault: str) -> None:
        """Move to `end`, with `text` in place of what is passed."""
        if self.data[self.at : end] != text:
            self._done += self.data[self._copied : self.at] + text
            self._copied = end
            self.faults[fault] = None
        self.at = end

    def _after(self, pattern: re.Pattern[bytes]) -> int:
        found = pattern.match(self.data, self.at)
        assert found
        return found.end()

    def _next_content(self) -> int:
        """The start of the next line that is not blank."""
        return max(self.data.rfind(b"\n", self.at, self._after(_WHITE)) + 1, self.at)

    def separate(self, wanted: str, name: str = "", detail: Any = None) -> None:
        verbatim = wanted == "line" or (wanted == "literal" and detail[0].startswith(b" "))
        if self.fresh and not verbatim:
            self._replace(self._next_content(), b"", _EXTRA_LINES)
            self._replace(self._after(_BLANKS), b"", "leading spaces")
        elif not self.fresh:
            end = self.at + (self.peek() == b"\t") if verbatim else self._after(_BLANKS)
            if end > self.at and self.data[end : end + 1] != b"\n":
                self._replace(end, b" ", _SPACING)
                return
        super().separate(wanted, name, detail)

    def end_line(self) -> None:
        end = self._after(_BLANKS)
        if self.data[end : end + 1] == b"\n":
            self._replace(end, b"", _TRAILING)
        elif self.fresh:
            self._replace(self.at, b"\n", "missing empty lines")
            return
        super().end_line()

    def at_end(self) -> bool:
        return super().at_end() or (not self._blank_passes and self._after(_WHITE) == len(self.data))

    def finish(self) -> None:
        if self._after(_WHITE) == len(self.data):
            self._replace(len(self.data), b"", _EXTRA_LINES)

    def closes(self, sentinel: bytes) -> bool:
        start = self.at if self._verbatim or not sentinel else self._next_content()
        end = self.data.find(b"\n", start) + 1
        line = self.data[start:end]
        if self._verbatim:
            # Blanks can be part of a value, so only the file's last line is certain to be the closing one.
            found = line.rstrip() == sentinel and not self.data[end:].strip()
        else:
            found = line.split() == sentinel.split()
        if found and end:
            self._replace(end, sentinel + b"\n", "spacing in the closing line")
            return True
        return super().closes(sentinel)

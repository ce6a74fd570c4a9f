"""The text of tests and answers as it ships: UTF-8 and, unless it was imported, with plain line ends."""

from __future__ import annotations

import codecs
import re
from typing import Any

from judgepack.diagnostics import Place, Rejected
from judgepack.engine.store import Store
from judgepack.finished import Blob

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ASCII_IN_UTF16 = re.compile(rb"(?:[\t-~]\0){2,}+|(?:\0[\t-~]){2,}+")
_CHINESE_IN_GBK = re.compile(rb"[\xa1-\xf7][\xa1-\xfe]")
_HINT = "save it as UTF-8, not as GBK, UTF-16 or ANSI"


def has_mark(file: Blob) -> bool:
    """Whether it starts with a byte-order mark."""
    with file.path.open("rb") as stream:
        return stream.read(3).startswith((codecs.BOM_UTF8, *_UTF16_MARKS))


def require_utf8_input(store: Store, test_input: Blob, place: Place, imported: bool) -> None:
    key = ["UTF-8 input", test_input, imported]
    store.memo(key, lambda: _require_utf8(test_input.path.read_bytes(), "this input", place, imported))


def _require_utf8(data: bytes, what: str, place: Place, imported: bool) -> None:
    """Refuses text in another encoding. A file with a zero byte is taken to be binary, and passes.

    An imported package may hold any bytes on purpose, so there only UTF-16 and GBK are refused.
    """
    if _ASCII_IN_UTF16.fullmatch(data) or (len(data) % 2 == 0 and data.endswith(b"\n\0")):
        raise Rejected(f"{what} is in UTF-16", place, _HINT)
    if data.isascii() or b"\0" in data:
        return
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if not imported or _is_gbk(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise Rejected(f"{what} is not UTF-8, from its line {line} on", place, _HINT) from None


def shipped_answer(store: Store, answer: Blob, what: str, place: Place, imported: bool) -> tuple[Blob, list[str]]:
    """With what had to be done to it. An `imported` answer keeps its bytes, unless it has a byte-order mark."""

    def convert() -> list[Any]:
        data, done = answer.path.read_bytes(), []
        keeps_bytes = imported and not has_mark(answer)
        if data.startswith(_UTF16_MARKS):
            try:
                data, done = data.decode("utf-16").encode(), ["changed UTF-16 to UTF-8"]
            except UnicodeDecodeError:
                raise Rejected(f"{what} is damaged UTF-16", place, _HINT) from None
        if data.startswith(codecs.BOM_UTF8):
            data, done = data.removeprefix(codecs.BOM_UTF8), [*done, "removed a byte-order mark"]
        _require_utf8(data, what, place, imported)
        if b"\r\n" in data and not keeps_bytes:
            data, done = data.replace(b"\r\n", b"\n"), [*done, "changed CRLF to LF"]
        if data and not data.endswith(b"\n") and not keeps_bytes:
            data, done = data + b"\n", [*done, "added a final newline"]
        return [store.put_bytes(data) if done else answer, done]

    shipped, done = store.memo(["shipped answer", answer, imported], convert)
    return shipped, done


def _is_gbk(data: bytes) -> bool:
    try:
        data.decode("gbk")
    except UnicodeDecodeError:
        return False
    return _CHINESE_IN_GBK.search(data) is not None

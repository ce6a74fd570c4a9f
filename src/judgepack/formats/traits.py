"""What a test's bytes contain that some judge would alter or choke on."""

from __future__ import annotations

import codecs
from collections.abc import Collection, Sequence
from enum import StrEnum

from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.formats.parts import chunks

_CONTROL = bytes(byte for byte in range(32) if byte not in b"\t\n\r")


class Trait(StrEnum):
    """Each value completes the sentence "test 3 has ..."."""

    BINARY = "bytes that are not text"
    CARRIAGE_RETURN = "a carriage return"
    TRAILING_SPACE = "white space at the end of a line"
    OPEN_LINE = "no line break at its end"
    BYTE_255 = "the byte 255"
    CDATA_END = "the characters ]]>"


_MARKS = {
    b"\r": Trait.CARRIAGE_RETURN,
    b" \n": Trait.TRAILING_SPACE,
    b"\t\n": Trait.TRAILING_SPACE,
    b"\xff": Trait.BYTE_255,
    b"]]>": Trait.CDATA_END,
    "\ufffe".encode(): Trait.BINARY,
    "\uffff".encode(): Trait.BINARY,
}


def traits_of(blob: Blob, engine: Engine) -> list[Trait]:
    return [Trait(value) for value in engine.store.memo(["traits", blob.digest], lambda: _scan(blob))]


def first_with(wanted: Collection[Trait], files: Sequence[tuple[str, Blob]], engine: Engine) -> str:
    """Says which of the named files is the first to have one of these traits; empty when none has."""
    for (name, _), traits in zip(files, engine.map(lambda file: traits_of(file[1], engine), files), strict=True):
        for trait in traits:
            if trait in wanted:
                return f"{name} has {trait}"
    return ""


def _scan(blob: Blob) -> list[str]:
    found = set() if _is_text(blob) else {Trait.BINARY}
    tail = b""
    for chunk in chunks(blob):
        # Marks may straddle two chunks. Looking for a first byte alone is far quicker, and seldom succeeds.
        window = tail + chunk
        found |= {trait for mark, trait in _MARKS.items() if mark[:1] in window and mark in window}
        tail = window[-2:]
    if blob.size and not tail.endswith(b"\n"):
        found.add(Trait.OPEN_LINE)
    return [trait.value for trait in Trait if trait in found]


def _is_text(blob: Blob) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for chunk in chunks(blob):
            if len(chunk.translate(None, _CONTROL)) < len(chunk):
                return False
            decoder.decode(chunk)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True

"""Which C++ type holds a term, and how values are written and converted."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from judgepack.language.model import Kind, Type
from judgepack.validation.terms import Constant, Load, Storage, Term
from judgepack.validation.widths import WIDE, magnitude


class CppType(Enum):
    """Each converts to the later ones of its family."""

    BOOL = "bool"
    NATIVE = "i64"
    BIG = "Big"
    RATIO = "Ratio"
    CHAR = "char"
    TEXT = "Text"

    def __str__(self) -> str:
        return str(self.value)

    @property
    def is_builtin(self) -> bool:
        return self in (CppType.BOOL, CppType.NATIVE, CppType.CHAR)


def cpp_type(term: Term) -> CppType:
    match term.type, term:
        case Type.INT, _:
            return CppType.NATIVE if magnitude(term) < WIDE else CppType.BIG
        case Type.TEXT, Constant(str(text)) if len(text) == 1 and text.isascii():
            return CppType.CHAR
        case Type.TEXT, Load(Storage(kind=Kind.CHAR)):
            return CppType.CHAR
    return {Type.BOOL: CppType.BOOL, Type.RATIONAL: CppType.RATIO, Type.TEXT: CppType.TEXT}[term.type]


def widest(terms: Iterable[Term]) -> CppType:
    return max(map(cpp_type, terms), key=list(CppType).index)


def converted(code: str, source: CppType, target: CppType) -> str:
    """An integer that does not fit in 64 bits becomes the nearest that does."""
    if source is target:
        return code
    return {CppType.NATIVE: "narrow", CppType.TEXT: "as_text"}.get(target, str(target)) + f"({code})"


def quoted(text: str) -> str:
    # `?` could start a trigraph. An octal escape, unlike a hexadecimal one, cannot swallow what follows it.
    plain = {*range(32, 127)} - {*b'"\\?'}
    return '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in text.encode()) + '"'


def text_literal(text: str) -> str:
    return f"Text{{{quoted(text)}, {len(text.encode())}}}"


def block(head: str, body: Iterable[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *("  " + line for line in body), "}"]

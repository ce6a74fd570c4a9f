"""The further paths that the kernel looks up when it starts a file. A stranger chooses those too."""

from __future__ import annotations

import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from judgepack.engine.broker.caller import PATH_MAX

HEAD = 256
"""How much of a script the kernel reads."""
SCRIPT = re.compile(rb"#![ \t]*([^ \t\n\0]+)")
INTERPRETER_SEGMENT = 3
ELF_LAYOUTS = (
    (struct.Struct("<32xQ14xHH"), struct.Struct("<I4xQ40x")),
    (struct.Struct("<28xI10xHH"), struct.Struct("<II24x")),
)
"""The file's header and a segment's, in 64 bits and in 32. The kernel may try both, whichever the file claims to be."""


def interpreters(path: str) -> list[str]:
    with open(path, "rb") as file:
        head = file.read(HEAD).ljust(HEAD, b"\0")
        if script := SCRIPT.match(head):
            return [os.fsdecode(script[1])]
        return [os.fsdecode(name) for name in _loaders(file, head)] if head.startswith(b"\x7fELF") else []


def _loaders(file: IO[bytes], head: bytes) -> Iterator[bytes]:
    for header, segment in ELF_LAYOUTS:
        start, entry_size, entries = header.unpack_from(head)
        table = _read(file, start, entry_size * entries) if entry_size == segment.size else b""
        for kind, offset in segment.iter_unpack(table[: len(table) - len(table) % segment.size]):
            if kind == INTERPRETER_SEGMENT:
                yield _read(file, offset, PATH_MAX).partition(b"\0")[0]
                break


def _read(file: IO[bytes], offset: int, size: int) -> bytes:
    with suppress(OverflowError):
        return os.pread(file.fileno(), size, offset)
    return b""

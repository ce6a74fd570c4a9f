"""A file as a list of pieces, most of which already lie in the store: its size is known before it is written."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from judgepack.engine.engine import Engine
from judgepack.finished import Blob

Part = bytes | Blob
CHUNK = 1 << 20


def size_of(*parts: Part) -> int:
    return sum(len(part) if isinstance(part, bytes) else part.size for part in parts)


def chunks(*parts: Part) -> Iterator[bytes]:
    for part in parts:
        with io.BytesIO(part) if isinstance(part, bytes) else part.path.open("rb") as file:
            yield from iter(partial(file.read, CHUNK), b"")


def stored(pieces: Iterator[bytes], engine: Engine) -> Blob:
    return engine.store.put_stream(io.BufferedReader(_Joined(pieces)))


class _Joined(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = filter(None, pieces)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._rest or memoryview(next(self._pieces, b""))
        count = min(len(piece), len(buffer))
        buffer[:count], self._rest = piece[:count], piece[count:]
        return count


def write_parts(parts: Sequence[Part], path: Path) -> None:
    """The file appears whole or not at all."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(chunks(*parts))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)

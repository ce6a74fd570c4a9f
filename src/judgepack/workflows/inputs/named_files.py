"""From what a user names (files, folders, pipes, `-`) to ordinary files that can be read more than once."""

from __future__ import annotations

import gzip
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO

from judgepack.diagnostics import Place, SpecError
from judgepack.validation.runtime.scanner import MAX_BYTES

STDIN = "-"
_BLOCK = 1 << 19
"""Longer than any number, so that an endless one is refused after one block."""
_COMPANIONS = {".ans", ".out", ".a", ".interaction", ".why", ".md", ".desc", ".hint", ".yaml", ".json", ".html", ".pdf"}
"""What lies beside inputs in a folder of tests."""


def listed(names: Sequence[str]) -> list[str]:
    """With each folder replaced by the inputs anywhere inside it."""
    found = []
    for name in dict.fromkeys(names):
        path = Path(name)
        if name != STDIN and not path.exists():
            raise SpecError("no such file or folder", Place(name))
        inside = [name] if name == STDIN or not path.is_dir() else [str(file) for file in _inputs_in(path)]
        if not inside:
            raise SpecError("this folder holds no inputs", Place(name))
        found += inside
    return found


def _inputs_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and Path(path.name.removesuffix(".gz")).suffix not in _COMPANIONS:
            yield path


@contextmanager
def as_file(name: str, hopeless: Callable[[bytes], bool]) -> Iterator[Path]:
    """A stream is copied to a temporary file, but only until it passes the size limit or its start is `hopeless`."""
    if name != STDIN and Path(name).is_file() and not name.endswith(".gz"):
        yield Path(name).absolute()
        return
    with _opened(name) as stream, tempfile.NamedTemporaryFile(prefix="judgepack-") as copy:
        try:
            copy.write(block := stream.read(_BLOCK))
            if len(block) == _BLOCK and not hopeless(block):
                while copy.tell() <= MAX_BYTES and (block := stream.read(_BLOCK)):
                    copy.write(block)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise SpecError("this is not a whole gzip file", Place(name)) from None
        copy.flush()
        yield Path(copy.name)


def _opened(name: str) -> AbstractContextManager[IO[bytes] | gzip.GzipFile]:
    if name == STDIN:
        return nullcontext(sys.stdin.buffer)
    return gzip.open(name) if name.endswith(".gz") else open(name, "rb")

"""One build at a time."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judgepack.progress import Progress


@contextmanager
def locked_outputs(root: Path, progress: Progress) -> Iterator[None]:
    """One process writes to out/ at a time. The lock ends with the process, however that ends."""
    (root / "out").mkdir(exist_ok=True)
    lock = os.open(root / "out", os.O_RDONLY)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress("waiting for another build in this workspace", 0, 1)
            fcntl.flock(lock, fcntl.LOCK_EX)
            progress("waiting for another build in this workspace", 1, 1)
        yield
    finally:
        os.close(lock)

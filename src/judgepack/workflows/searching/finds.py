"""Keeping inputs in found/, each with its reason."""

from __future__ import annotations

import gzip
import hashlib
from pathlib import Path

from judgepack.workflows.outputs.folder import write_whole
from judgepack.workspace.model import Problem

_PLAIN_SIZE = 32 << 10


def keep(problem: Problem, label: str, data: bytes, reason: str) -> Path:
    """Named by its content, so that finding an input twice keeps it once, and no other find is overwritten."""
    folder = problem.folder / "found"
    folder.mkdir(exist_ok=True)
    name = f"{label}-{hashlib.sha256(data).hexdigest()[:8]}"
    is_large = len(data) > _PLAIN_SIZE
    path = folder / (f"{name}.in.gz" if is_large else f"{name}.in")
    if not path.exists():
        write_whole(path, gzip.compress(data, 4, mtime=0) if is_large else data)
        write_whole(folder / f"{name}.why", f"{reason}\n".encode())
    return path

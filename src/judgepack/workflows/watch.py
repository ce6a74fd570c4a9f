"""Waiting for the setter to save a source."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from watchfiles import Change, watch

from judgepack.workspace.folders import is_clutter


def saves(root: Path) -> Iterator[None]:
    """Yields at once, and again after each burst of changes, those made while the caller was busy included."""

    def is_source(_: Change, path: str) -> bool:
        parts = Path(path).relative_to(root).parts
        return bool(parts) and parts[0] != "out" and not any(map(is_clutter, parts))

    # The first timeout comes once the watcher is listening, so a save during the first build is not missed.
    bursts = watch(root, watch_filter=is_source, rust_timeout=100, yield_on_timeout=True, ignore_permission_denied=True)
    for count, changes in enumerate(bursts):
        if changes or count == 0:
            yield

"""The copy of the sources that a build works from, so that what it judges is what it packs."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from judgepack.engine.housekeeping import remove
from judgepack.engine.store import SMALL, Store
from judgepack.workflows.outputs.folder import file_state
from judgepack.workflows.outputs.stamps import is_source, is_usual, own_sources, shared_sources
from judgepack.workspace.model import Problem, Workspace


def take_snapshot(store: Store, workspace: Workspace, problems: Iterable[str]) -> Workspace:
    """The folders that hold these problems' sources are copied. All else is linked, since a program may name it.

    The caller holds the lock on out/, which makes the folder its own, and a lease on the cache, whose end removes it.
    """
    root, copy = workspace.root, workspace.cache.resolve() / "scratch" / "sources"
    wanted = {*shared_sources(root), *(path for name in problems for path in own_sources(root, name))}
    above = {parent for path in wanted for parent in path.parents}

    def mirror(path: Path, target: Path, is_copied: bool, within: frozenset[Path]) -> None:
        real = path.resolve() if path.exists() else path.parent.resolve() / path.name
        is_copied = (is_copied and is_source(path)) or path in wanted
        # A link that dangles, loops or leaves the workspace stays one, for the loader to speak of.
        is_ordinary = real.is_relative_to(root) and real not in within
        if is_ordinary and real.is_dir() and (is_copied or path in above):
            target.mkdir()
            for entry in path.iterdir():
                if entry not in (workspace.cache, root / "out"):
                    mirror(entry, target / entry.name, is_copied, within | {real})
        elif is_ordinary and is_copied and real.is_file() and os.access(real, os.R_OK):
            _copy(store, real, target)
        else:
            target.symlink_to(copy / real.relative_to(root) if real in within else real)

    remove(copy)
    mirror(root, copy, False, frozenset())
    return replace(workspace, root=copy, snapshot_of=root)


class Afar:
    """Those of a problem's files that lie outside its usual folders, as a shared header may, and so may be live."""

    def __init__(self, problem: Problem, files: Iterable[Path]) -> None:
        self._workspace = workspace = problem.workspace
        self._live = {path: workspace.home / workspace.show(path) for path in files if not is_usual(problem, path)}
        self.states = {str(live): file_state(live) for live in self._live.values()}

    def saved_meanwhile(self) -> str | None:
        for path, live in self._live.items():
            if file_state(live) != self.states[str(live)] or path.read_bytes() != live.read_bytes():
                return self._workspace.show(path)
        return None


def _copy(store: Store, file: Path, target: Path) -> None:
    if file.stat().st_size > SMALL:
        store.link(store.put_file(file), target)  # The cache needs a large test anyway.
    else:
        shutil.copy(file, target)

"""Deleting the archives and handouts whose sources have changed."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from judgepack.workflows.outputs.folder import Outputs
from judgepack.workflows.outputs.stamps import Stamp
from judgepack.workspace.folders import entries, is_clutter
from judgepack.workspace.model import FORMATS


def is_archive(name: str) -> bool:
    """Whether a file of out/ID/ is part of a judge's upload."""
    return name.partition("/")[0] in FORMATS


def withdraw_stale(
    root: Path, stamps: Mapping[str, Stamp], stale: Sequence[str], contest: Stamp, wants_contest: bool
) -> list[str]:
    """Before any work, so that no archive outlives its sources, whichever problems are built and however that ends.

    Returns the deleted files that this build will not make again.
    """
    changed = [name for name, stamp in stamps.items() if not stamp.same_sources and (stamp.exists or name in stale)]
    deleted: list[Path] = []
    if changed or not contest.same_sources:
        deleted += () if wants_contest else map(contest.outputs.folder.joinpath, contest.outputs.names)
        contest.outputs.remove(contest.outputs.names)
        contest.outputs.discard_staging()
    for name, stamp in {**_of_vanished_problems(root, stamps), **stamps}.items():
        if not stamp.same_sources:
            archives = list(filter(is_archive, stamp.outputs.names))
            deleted += () if name in stale else map(stamp.outputs.folder.joinpath, archives)
            stamp.outputs.remove(archives)
        if not stamp.same_sources or name in stale:
            stamp.withdraw()
            stamp.outputs.discard_staging()
    return [path.relative_to(root).as_posix() for path in deleted if not is_clutter(path.name)]


def _of_vanished_problems(root: Path, problems: Collection[str]) -> dict[str, Stamp]:
    """Stamps for the folders of problems that were renamed or deleted. A copy that the setter made is not one."""
    found = {}
    for folder in entries(root / "out"):
        with suppress(OSError, ValueError, TypeError, KeyError):
            if folder.name not in problems and json.loads((folder / "report.json").read_bytes())["id"] == folder.name:
                found[folder.name] = Stamp(Outputs(folder), sources="", request=None)
    return found

"""`build`: find the problems whose outputs are not current, and only for those load the rest of the tool."""

from __future__ import annotations

import fcntl
import json
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, SpecError
from judgepack.engine.store import digest_of
from judgepack.progress import Progress
from judgepack.workflows.outputs import Outputs
from judgepack.workflows.stamps import SavedMeanwhile, Stamp, machine_state, source_states
from judgepack.workflows.summary import Summary
from judgepack.workspace.folders import entries, existing_id, is_clutter, problem_ids
from judgepack.workspace.model import FORMATS, Workspace
from judgepack.workspace.strays import workspace_strays

_RESTARTS = 3


@dataclass(frozen=True)
class Options:
    formats: tuple[str, ...] = ()
    """In place of each problem's own."""
    sanitize: bool = False
    jobs: int | None = None
    unconfined: bool = False
    cluster: str | None = None


@dataclass(frozen=True)
class Built:
    problems: list[Summary]
    contest: Summary | None
    """The booklet, index and archives of a whole contest."""
    rebuilt: frozenset[str]
    diagnostics: list[Diagnostic]
    """About the workspace, not any one problem."""

    @property
    def exit_code(self) -> int:
        return max(summary["exit_code"] for summary in (*self.problems, self.contest) if summary)


def build(root: Path, typed: Sequence[str], options: Options, progress: Progress) -> Built:
    """Build the problems named, or else all of them and the contest."""
    names = list(dict.fromkeys(existing_id(root, name) for name in typed or problem_ids(root)))
    if not names:
        raise SpecError("this workspace has no problem yet", hint="make one with `judgepack new ID`")
    wants_contest = not typed and (root / "contest.yaml").exists()
    with locked_outputs(root, progress):
        for _ in range(_RESTARTS):
            with suppress(SavedMeanwhile):
                return _build(root, names, wants_contest, options, progress)
        return _build(root, names, wants_contest, options, progress)


def _build(root: Path, names: Sequence[str], wants_contest: bool, options: Options, progress: Progress) -> Built:
    request = [options.formats, options.sanitize, machine_state()]
    sources = source_states(root, dict.fromkeys([*problem_ids(root), *names]))
    stamps = {name: Stamp(Outputs(root / "out" / name), state, request) for name, state in sources.items()}
    contest = Stamp(Outputs(root / "out"), digest_of(sources), request)

    current = {name: summary for name in names if (summary := stamps[name].current())}
    stale = [name for name in names if name not in current]
    whole = contest.current() if wants_contest and not stale else None
    deleted = _withdraw(root, stamps, stale, contest, wants_contest)
    diagnostics = list(workspace_strays(Workspace(root)))
    if deleted:
        diagnostics.append(Diagnostic("note", f"deleted, because their sources have changed: {', '.join(deleted)}"))
    if stale or (wants_contest and not whole):
        from judgepack.workflows.publishing import rebuild

        made, whole = rebuild(root, stamps, stale, contest if wants_contest else None, options, progress)
        current |= made
        if edited := [name for name, state in source_states(root, made).items() if state != sources[name]]:
            message = f"sources of {', '.join(edited)} were saved during the build, which used the earlier ones"
            diagnostics.append(Diagnostic("warning", message, hint="build again"))
    return Built([current[name] for name in names], whole, frozenset(stale), diagnostics)


def is_archive(name: str) -> bool:
    """Whether a file of out/ID/ is part of a judge's upload."""
    return name.partition("/")[0] in FORMATS


def _withdraw(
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

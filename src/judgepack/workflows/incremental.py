"""`build`: find the problems whose outputs are not current, and only for those load the rest of the tool."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import SpecError
from judgepack.engine.store import PACKAGE, code_version, digest_of
from judgepack.progress import Progress
from judgepack.workflows.outputs import Outputs
from judgepack.workflows.stamps import Stamp, fingerprint, machine_state, own_sources, shared_sources
from judgepack.workflows.summary import Summary
from judgepack.workspace.folders import existing_id, problem_ids
from judgepack.workspace.model import FORMATS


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

    @property
    def exit_code(self) -> int:
        return max(summary["exit_code"] for summary in (*self.problems, self.contest) if summary)


def build(root: Path, typed: Sequence[str], options: Options, progress: Progress) -> Built:
    """Build the problems named, or else all of them and the contest."""
    names = list(dict.fromkeys(existing_id(root, name) for name in typed or problem_ids(root)))
    if not names:
        raise SpecError("this workspace has no problem yet", hint="make one with `judgepack new ID`")
    with locked_outputs(root, progress):
        shared = [code_version(PACKAGE), fingerprint(shared_sources(root))]
        request = [options.formats, options.sanitize, machine_state()]
        sources = {name: digest_of([shared, fingerprint(own_sources(root, name))]) for name in names}
        stamps = {name: Stamp(Outputs(root / "out" / name), sources[name], request) for name in names}
        contest = Stamp(Outputs(root / "out"), digest_of(sources), request)
        wants_contest = not typed and (root / "contest.yaml").exists()

        current = {name: summary for name, stamp in stamps.items() if (summary := stamp.current())}
        stale = [name for name in names if name not in current]
        whole = contest.current() if wants_contest and not stale else None
        if stale or (wants_contest and not whole):
            _withdraw([stamps[name] for name in stale], contest)
            from judgepack.workflows.publishing import rebuild

            made, whole = rebuild(root, stamps, stale, contest if wants_contest else None, options, progress)
            current |= made
    return Built([current[name] for name in names], whole, frozenset(stale))


def is_archive(name: str) -> bool:
    """Whether a file of out/ID/ is part of a judge's upload."""
    return name.partition("/")[0] in FORMATS


def _withdraw(stale: Sequence[Stamp], contest: Stamp) -> None:
    """Before any work, so that no archive outlives the sources that it was made from, however the build ends."""
    if any(not stamp.same_sources for stamp in stale):
        contest.outputs.remove(contest.outputs.names)
        contest.outputs.discard_staging()
    for stamp in stale:
        stamp.withdraw()
        if not stamp.same_sources:
            stamp.outputs.remove(filter(is_archive, stamp.outputs.names))
        stamp.outputs.discard_staging()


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

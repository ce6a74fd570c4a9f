"""`build`: find the problems whose outputs are not current, and only for those load the rest of the tool."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, SpecError
from judgepack.engine.store import digest_of
from judgepack.progress import Progress
from judgepack.workflows.outputs.folder import Outputs
from judgepack.workflows.outputs.locking import locked_outputs
from judgepack.workflows.outputs.stamps import SavedMeanwhile, Stamp, machine_state, source_states
from judgepack.workflows.outputs.summary import Summary
from judgepack.workflows.outputs.withdrawing import withdraw_stale
from judgepack.workflows.publishing.options import Options
from judgepack.workspace.folders import existing_id, problem_ids
from judgepack.workspace.model import Workspace
from judgepack.workspace.strays import workspace_strays

_RESTARTS = 3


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
    ids = problem_ids(root)
    # Archives hold a problem's letter, which follows from the other problems unless contest.yaml lists them.
    neighbours = ids if (root / "contest.yaml").exists() else []
    request = [options.formats, options.sanitize, options.stdio, machine_state(), neighbours]
    sources = source_states(root, dict.fromkeys([*ids, *names]))
    stamps = {name: Stamp(Outputs(root / "out" / name), state, request) for name, state in sources.items()}
    contest = Stamp(Outputs(root / "out"), digest_of(sources), request)

    current = {name: summary for name in names if (summary := stamps[name].current())}
    stale = [name for name in names if name not in current]
    whole = contest.current() if wants_contest and not stale else None
    deleted = withdraw_stale(root, stamps, stale, contest, wants_contest)
    diagnostics = list(workspace_strays(Workspace(root)))
    if deleted:
        diagnostics.append(Diagnostic("note", f"deleted, because their sources have changed: {', '.join(deleted)}"))
    if stale or (wants_contest and not whole):
        from judgepack.workflows.publishing.publish import rebuild

        made, whole = rebuild(root, stamps, stale, contest if wants_contest else None, options, progress)
        current |= made
        if edited := [name for name, state in source_states(root, made).items() if state != sources[name]]:
            message = f"sources of {', '.join(edited)} were saved during the build, which used the earlier ones"
            diagnostics.append(Diagnostic("warning", message, hint="build again"))
    return Built([current[name] for name in names], whole, frozenset(stale), diagnostics)

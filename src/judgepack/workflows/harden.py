"""`harden`: several problems, here one after another or on a cluster side by side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from judgepack.diagnostics import JudgepackError
from judgepack.engine.engine import Engine
from judgepack.progress import Progress
from judgepack.search.budget import Budget
from judgepack.workflows.searching.hardening import Hardened, harden_problem
from judgepack.workspace.folders import existing_id, problem_ids
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.load import load_problem
from judgepack.workspace.model import Problem, Workspace


def harden(
    workspace: Workspace,
    typed: Sequence[str],
    budget: Budget,
    most_tests: int | None,
    jobs: int | None,
    unconfined: bool,
    address: str | None,
    progress: Progress,
) -> dict[str, Hardened | JudgepackError]:
    """A broken problem stops no other. After Ctrl-C, the problems not yet begun are left out."""
    names = list(dict.fromkeys(existing_id(workspace.root, name) for name in typed or problem_ids(workspace.root)))
    if not typed:
        names = [name for name in names if not _is_output_only(workspace, name)]

    def guarded(work: Callable[[Problem], Hardened], name: str) -> Hardened | JudgepackError:
        try:
            return work(load_problem(workspace, name))
        except JudgepackError as error:
            return error

    with ExitStack() as stack:
        engine = stack.enter_context(Engine(workspace, jobs, unconfined))
        if address:
            from judgepack.workflows.cluster.client import Cluster
            from judgepack.workflows.cluster.jobs import harden_remotely

            cluster = stack.enter_context(Cluster(address, progress, unconfined))
            remotely = partial(guarded, partial(harden_remotely, cluster, engine, budget=budget, most_tests=most_tests))
            return dict(zip(names, cluster.map(remotely, names), strict=True))
        results = {}
        for name in names:
            results[name] = result = guarded(
                partial(harden_problem, engine, budget=budget, most_tests=most_tests, progress=progress), name
            )
            if isinstance(result, Hardened) and result.interrupted:
                break
        return results


def _is_output_only(workspace: Workspace, name: str) -> bool:
    """Contestants hand in a file for each of its tests, so none is added unless the setter names the problem."""
    try:
        return isinstance(load_problem(workspace, name).kind, OutputOnly)
    except JudgepackError:
        return False

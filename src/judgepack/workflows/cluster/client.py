"""Problems sent to dask.distributed workers. Each travels with its sources, so no disk need be shared."""

from __future__ import annotations

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.store import PACKAGE, system_errors
from judgepack.progress import Progress
from judgepack.workflows.freezing.record import FILES, adopt_files
from judgepack.workflows.outputs.stamps import files_under, own_sources, shared_sources
from judgepack.workspace.load import load_problem
from judgepack.workspace.model import Problem, Workspace
from judgepack.workspace.sources import TESTLIB, used_programs
from judgepack.workspace.text import ordinary

try:
    import distributed
except ModuleNotFoundError:
    raise Undecided("--cluster needs dask.distributed", hint="install judgepack with its `cluster` extra") from None

A = TypeVar("A")
B = TypeVar("B")

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
"""How long the cluster may have no worker before a problem is given up."""


@dataclass(frozen=True)
class Parcel:
    """All that a worker needs of a problem."""

    problem: str
    workspace: Workspace
    files: Mapping[str, bytes]
    unconfined: bool
    code: str


class Cluster:
    def __init__(self, address: str, progress: Progress, unconfined: bool) -> None:
        self._progress = progress
        self._unconfined = unconfined
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except ValueError as error:
            raise SpecError(f"`{address}` is no scheduler's address: {error}", hint="such as tcp://host:8786") from None
        except OSError:
            raise Undecided(f"no dask scheduler answers at {address}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def map(self, function: Callable[[A], B], items: Iterable[A]) -> list[B]:
        """Keeps twice as many problems under way as the workers have threads, and so bounds what is held in memory."""
        pool = ThreadPoolExecutor(max(4, 2 * sum(self._client.nthreads().values())))
        try:
            return list(pool.map(function, items))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def pack(self, problem: Problem) -> Parcel:
        workspace, root = problem.workspace, problem.workspace.root
        files = {}
        adopt_files(workspace, problem.id)
        folders = [
            *shared_sources(root),
            *own_sources(root, problem.id),
            workspace.home / "problems" / problem.id / FILES,
        ]
        for path in (*files_under(folders), *used_programs(problem, problem.solutions)):
            if not any(map(path.is_relative_to, (root, workspace.home))):
                files[f"checkers/{TESTLIB}"] = path.read_bytes()
            elif path.is_file():
                files[workspace.show(path)] = ordinary(path, workspace).read_bytes()
        return Parcel(problem.id, workspace, files, self._unconfined, _code_digest())

    def run(self, parcel: Parcel, job: Callable[[Engine, Problem], B]) -> B:
        """`job` on a worker. The scheduler gives it to another if that one is lost."""
        self._progress(f"{parcel.problem}: on the cluster", 0, 1)
        # Dask would walk through a dataclass and rebuild it, but passes a function on untouched.
        future = self._client.submit(_work, lambda: parcel, job, pure=False)
        try:
            self._await(future)
            result: B = future.result()
            return result
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise Undecided(f"the cluster could not finish {parcel.problem}: {error}") from None
        finally:
            future.release()
            self._progress(f"{parcel.problem}: on the cluster", 1, 1)

    def _await(self, future: Any) -> None:
        while True:
            try:
                future.exception(timeout=_WORKER_SECONDS)
            except TimeoutError:
                if not self._client.nthreads():
                    raise Undecided("the cluster has no worker") from None
            else:
                return


def _work(carrier: Callable[[], Parcel], job: Callable[[Engine, Problem], B]) -> B:
    parcel = carrier()
    if parcel.code != _code_digest():
        raise Undecided("a worker has another version of judgepack", hint="install the same one on every machine")
    sys.set_int_max_str_digits(0)
    with system_errors(), tempfile.TemporaryDirectory(dir=distributed.get_worker().local_directory) as folder:
        workspace = replace(parcel.workspace, root=Path(folder).resolve(), snapshot_of=None)
        for name, content in parcel.files.items():
            (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
            (workspace.root / name).write_bytes(content)
        # Dask already runs one task on each of a worker's cores.
        with Engine(workspace, 1, parcel.unconfined) as engine:
            return job(engine, load_problem(workspace, parcel.problem))


@cache
def _code_digest() -> str:
    digest = hashlib.sha256()
    for path in files_under([PACKAGE]):
        digest.update(os.fsencode(path.relative_to(PACKAGE)) + path.read_bytes())
    return digest.hexdigest()

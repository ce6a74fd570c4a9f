"""Builds and searches on a cluster. Rendering and packing stay here, so their bytes cannot differ."""

from __future__ import annotations

from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from judgepack.diagnostics import Diagnostic, Undecided
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Finished, Judged, Test
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.workflows.cluster.client import Cluster, Parcel
from judgepack.workflows.examining.examine import Examination, examine
from judgepack.workflows.outputs.folder import write_whole
from judgepack.workflows.searching.hardening import Hardened, harden_problem
from judgepack.workspace.model import Problem


@dataclass(frozen=True)
class _SentExamination:
    """An `Examination` without the worker's own paths: solutions are known by name, and blobs by digest."""

    tests: tuple[Test, ...]
    judged: tuple[Judged, ...]
    reference: str | None
    bounds: dict[str, str | None]
    answers: dict[str, int]
    diagnostics: tuple[Diagnostic, ...]
    basis: tuple[str, ...]
    exit_code: int
    answered: bool
    illegal: dict[str, Blob]
    doubts: tuple[str, ...]


_AS_JSON = TypeAdapter(_SentExamination)


def examine_remotely(cluster: Cluster, engine: Engine, problem: Problem, sanitize: bool) -> Examination:
    parcel = cluster.pack(problem)

    def fetch() -> dict[str, Any]:
        findings, contents = cluster.run(parcel, partial(_examine, sanitize=sanitize))
        blobs = {digest: engine.store.put_bytes(content) for digest, content in contents.items()}
        return {"findings": findings, "blobs": blobs}

    def decided(record: dict[str, Any]) -> bool:
        return bool(record["findings"]["exit_code"] != Undecided.exit_code)

    record = engine.store.step(["remote", parcel.code, problem.id, dict(parcel.files), sanitize], fetch, decided)
    return _outcome(problem, _AS_JSON.validate_python(record["findings"]), record["blobs"])


def _examine(engine: Engine, problem: Problem, sanitize: bool) -> tuple[dict[str, Any], dict[str, bytes]]:
    examination = examine(engine, problem, silent, sanitize)
    finished = examination.finished
    findings = _SentExamination(
        finished.tests,
        tuple(replace(judged, solution=None) for judged in finished.judged),
        finished.reference.name if finished.reference else None,
        dict(finished.bounds),
        dict(finished.answers),
        finished.diagnostics,
        finished.basis,
        examination.exit_code,
        examination.answered,
        dict(examination.illegal),
        examination.doubts,
    )
    blobs = [blob for test in finished.tests for blob in (test.input, test.answer, test.transcript) if blob]
    paths: dict[str, Path] = {blob.digest: blob.path for blob in (*blobs, *examination.illegal.values())}
    return _AS_JSON.dump_python(findings, mode="json"), {digest: path.read_bytes() for digest, path in paths.items()}


def _outcome(problem: Problem, found: _SentExamination, blobs: dict[str, Blob]) -> Examination:
    solutions = {solution.name: solution for solution in problem.solutions}
    tests = tuple(
        replace(
            test,
            input=blobs[test.input.digest],
            answer=test.answer and blobs[test.answer.digest],
            transcript=test.transcript and blobs[test.transcript.digest],
        )
        for test in found.tests
    )
    judged = tuple(replace(one, solution=solutions[one.name]) for one in found.judged)
    reference = solutions[found.reference] if found.reference else None
    finished = Finished(
        problem, tests, {}, judged, reference, found.bounds, found.answers, found.diagnostics, found.basis
    )
    illegal = {name: blobs[blob.digest] for name, blob in found.illegal.items()}
    return Examination(finished, found.exit_code, found.answered, illegal, found.doubts)


def harden_remotely(
    cluster: Cluster, engine: Engine, problem: Problem, budget: Budget, most_tests: int | None
) -> Hardened:
    """A problem that has not changed since the same request was met is not searched again."""
    adapter = TypeAdapter(Hardened)

    def key(parcel: Parcel) -> list[object]:
        return ["remote harden", problem.id, dict(parcel.files), astuple(budget), most_tests]

    def search() -> Any:
        hardened, files = cluster.run(parcel, partial(_harden, budget=budget, most_tests=most_tests))
        for name, content in files.items():
            (problem.folder / name).parent.mkdir(exist_ok=True)
            write_whole(problem.folder / name, content)
        return engine.store.step(key(cluster.pack(problem)), lambda: adapter.dump_python(hardened, mode="json"))

    parcel = cluster.pack(problem)
    return adapter.validate_python(engine.store.step(key(parcel), search, keep=lambda _: False))


def _harden(
    engine: Engine, problem: Problem, budget: Budget, most_tests: int | None
) -> tuple[Hardened, dict[str, bytes]]:
    before = set(problem.folder.glob("found/*"))
    hardened = harden_problem(engine, problem, budget, most_tests, silent)
    made = [*sorted(set(problem.folder.glob("found/*")) - before), problem.folder / "hardening.json"]
    return hardened, {path.relative_to(problem.folder).as_posix(): path.read_bytes() for path in made}

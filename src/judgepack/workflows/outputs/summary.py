"""What a build found, as plain JSON values: this is report.json, the `--json` output, and what the terminal shows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any, TypedDict

from judgepack.diagnostics import Diagnostic, Place
from judgepack.finished import Finished, Judged, Test
from judgepack.workspace.model import Problem


class Archive(TypedDict):
    format: str
    path: str
    """From the workspace's root."""
    steps: list[str]
    """What is left to do on the judge's site."""


class Summary(TypedDict):
    id: str
    ok: bool
    exit_code: int
    diagnostics: list[dict[str, Any]]
    tests: list[dict[str, Any]]
    solutions: list[dict[str, Any]]
    bounds: int
    """How many the problem declares."""
    unreached_bounds: list[str]
    answers: dict[str, int]
    basis: list[str]
    """What the answers rest on."""
    doubts: list[str]
    """Those of its sentences that tell of something that was not confirmed."""
    documents: list[str]
    archives: list[Archive]


def bare_summary(name: str, exit_code: int, diagnostics: Iterable[Diagnostic]) -> Summary:
    return Summary(
        id=name,
        ok=not exit_code,
        exit_code=exit_code,
        diagnostics=[asdict(diagnostic) for diagnostic in dict.fromkeys(diagnostics)],
        tests=[],
        solutions=[],
        bounds=0,
        unreached_bounds=[],
        answers={},
        basis=[],
        doubts=[],
        documents=[],
        archives=[],
    )


def summary_of(finished: Finished, exit_code: int) -> Summary:
    summary = bare_summary(finished.problem.id, exit_code, finished.diagnostics)
    summary["tests"] = list(map(test_json, finished.tests))
    summary["solutions"] = [judged_json(finished.problem, judged) for judged in finished.judged]
    summary["bounds"] = len(finished.bounds)
    summary["unreached_bounds"] = [bound for bound, test in finished.bounds.items() if test is None]
    summary["answers"] = dict(finished.answers)
    summary["basis"] = list(finished.basis)
    return summary


def diagnostics_in(listed: Sequence[Mapping[str, Any]]) -> list[Diagnostic]:
    return [Diagnostic(**{**each, "place": each["place"] and Place(**each["place"])}) for each in listed]


def test_json(test: Test) -> dict[str, Any]:
    return {
        "name": test.name,
        "origin": test.origin,
        "sample": test.sample,
        "size": test.input.size,
        "sha256": test.input.digest,
        "subtasks": list(test.subtasks),
    }


def judged_json(problem: Problem, judged: Judged) -> dict[str, Any]:
    """`time` and `memory` are the most on any test. `as_expected` is null for a program from outside reference/."""
    worth = {subtask.name: subtask.points for subtask in problem.subtasks}
    return {
        "name": judged.name,
        "language": judged.language,
        "verdict": judged.verdict,
        "score": None if judged.score is None else _number(judged.score),
        "time": max((result.time for result in judged.results.values()), default=0.0),
        "time_limit": judged.time_limit,
        "memory": max((result.memory for result in judged.results.values()), default=0),
        "deciding_test": judged.deciding_test,
        "message": judged.message,
        "as_expected": judged.as_expected if judged.solution else None,
        "subtasks": {
            name: {"verdict": verdict, "points": _number(points), "of": _number(worth[name])}
            for name, (verdict, points) in judged.subtasks.items()
        },
        "results": {name: vars(result) | {"share": _number(result.share)} for name, result in judged.results.items()},
    }


def _number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)

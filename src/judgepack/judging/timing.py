"""Whether the time limit parts the accepted solutions from the too-slow ones, and which limit would."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from judgepack.diagnostics import Diagnostic
from judgepack.finished import Judged, Verdict
from judgepack.workspace.model import Folder, Problem

ACCEPTED_MARGIN = 2.0
SLOW_MARGIN = 1.5
"""The limit should be `ACCEPTED_MARGIN` times the slowest accepted run, and a too-slow solution should need this many
times the limit. Both are the defaults of the ICPC package format."""


@dataclass(frozen=True)
class _Extreme:
    name: str
    test: str
    seconds: float
    """Divided by the language's time factor, and rounded as it is shown."""

    def __str__(self) -> str:
        return f"{self.name} on test {self.test}"


def advice(problem: Problem, judged: Sequence[Judged]) -> list[Diagnostic]:
    """One note with the arithmetic; a warning instead when a margin is thin."""
    accepted = [_slowest_run(problem, one) for one in judged if _is(one, Folder.ACCEPTED, Verdict.AC, Verdict.TLE)]
    slow = [
        _slowest_run(problem, one) for one in judged if _is(one, Folder.TIME_LIMIT_EXCEEDED, Verdict.TLE, Verdict.AC)
    ]
    slow += [_slowest_run(problem, one) for one in judged if _is(one, Folder.PARTIALLY_ACCEPTED, Verdict.TLE)]
    if not accepted:
        return []
    limit = problem.time_limit
    slowest = max(accepted, key=lambda run: run.seconds)
    low = slowest.seconds * ACCEPTED_MARGIN
    lines = [f"slowest accepted: {slowest.seconds:.2f} s x {ACCEPTED_MARGIN:g} = {low:.2f} s or more ({slowest})"]
    high = math.inf
    if slow:
        fastest = min(slow, key=lambda run: run.seconds)
        if fastest.seconds >= round(limit * SLOW_MARGIN, 2):
            lines.append(
                f"fastest too slow: stopped at {limit:g} s x {SLOW_MARGIN:g} = {limit * SLOW_MARGIN:.2f} s ({fastest})"
            )
        else:
            high = fastest.seconds / SLOW_MARGIN
            lines.append(
                f"fastest too slow: {fastest.seconds:.2f} s / {SLOW_MARGIN:g} = {high:.2f} s or less ({fastest})"
            )
    fits = low <= limit <= high
    suggested = _round_limit(low, high)
    if suggested is None:
        verdict = "no limit leaves both margins: make the slow cases larger, or the accepted solutions faster"
    else:
        verdict = f"suggested limit: {suggested:g} s"
    heading = f"the time limit of {limit:g} s leaves {'enough' if fits else 'a thin'} margin; {verdict}"
    return [Diagnostic("note" if fits else "warning", "\n".join([heading, *lines]))]


def _is(judged: Judged, folder: Folder, *verdicts: Verdict) -> bool:
    return judged.solution is not None and judged.solution.folder == folder and judged.verdict in verdicts


def _slowest_run(problem: Problem, judged: Judged) -> _Extreme:
    def seconds(test: str) -> float:
        result = judged.results[test]
        # One that sleeps until the wall clock stops it has used next to no CPU time.
        stalled = result.verdict == Verdict.TLE and result.time <= judged.time_limit
        return judged.time_limit * SLOW_MARGIN if stalled else result.time

    test = max(judged.results, key=seconds)
    return _Extreme(judged.name, test, max(round(seconds(test) * problem.time_limit / judged.time_limit, 2), 0.01))


def _round_limit(low: float, high: float) -> float | None:
    """The least limit in the range among the roundest that it has."""
    for steps_per_second in (1, 2, 10, 100):
        limit = max(math.ceil(low * steps_per_second), 1) / steps_per_second
        if limit <= high:
            return limit
    return None

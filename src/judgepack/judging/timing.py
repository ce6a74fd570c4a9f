"""Whether the time limit parts the accepted solutions from the too-slow ones, and which limit would."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judgepack.diagnostics import Diagnostic
from judgepack.finished import Judged, Verdict
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import Folder, Problem

ACCEPTED_PATIENCE = 4.0
"""How many times the limit a right solution may run, so that a limit that is too low can be corrected."""
ACCEPTED_MARGIN = 2.0
SLOW_MARGIN = 1.5
"""The limit should be `ACCEPTED_MARGIN` times the slowest accepted run, and a too-slow solution should need this many
times the limit. Both are the defaults of the ICPC package format."""
_MUST_FINISH = (Folder.PARTIALLY_ACCEPTED, Folder.WRONG_ANSWER, Folder.RUN_TIME_ERROR)
_MAY_BE_SLOW = (Folder.TIME_LIMIT_EXCEEDED, Folder.PARTIALLY_ACCEPTED, Folder.REJECTED)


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
    slow = [run for one in judged if (run := _deciding_slow_run(problem, one))]
    if not accepted or isinstance(problem.kind, OutputOnly):
        return []
    limit = problem.time_limit
    slowest = max(accepted, key=lambda run: run.seconds)
    low = slowest.seconds * ACCEPTED_MARGIN
    lines = [f"slowest accepted: {slowest.seconds:.2f} s x {ACCEPTED_MARGIN:g} = {low:.2f} s or more ({slowest})"]
    high, was_stopped = math.inf, False
    if slow:
        fastest = min(slow, key=lambda run: run.seconds)
        # Nothing is known of a run beyond the time at which it was stopped.
        was_stopped = fastest.seconds >= round(limit * SLOW_MARGIN, 2)
        if was_stopped:
            high, arithmetic = limit, f"stopped at {limit:g} s x {SLOW_MARGIN:g} = {limit * SLOW_MARGIN:.2f} s"
        else:
            high = fastest.seconds / SLOW_MARGIN
            arithmetic = f"{fastest.seconds:.2f} s / {SLOW_MARGIN:g} = {high:.2f} s or less"
        lines.append(f"fastest too slow: {arithmetic} ({fastest})")
    fits = low <= limit <= high
    # Under a lower limit, a partial solution might lose points, or a wrong one time out.
    others = (run.seconds for one in judged for run in _runs(problem, one) if _must_finish(one, run))
    floor = min(ACCEPTED_MARGIN * max(others, default=0), limit)
    if suggested := _round_limit(max(low, floor), high):
        verdict = f"suggested limit: {suggested:g} s"
    elif was_stopped:
        verdict = "build with a higher limit to learn whether the too-slow solutions still fail"
    else:
        verdict = "no limit leaves both margins: make the slow cases larger, or the accepted solutions faster"
    heading = f"the time limit of {limit:g} s leaves {'enough' if fits else 'a thin'} margin; {verdict}"
    return [Diagnostic("note" if fits else "warning", "\n".join([heading, *lines]), reassuring=fits)]


def _folder(judged: Judged) -> Folder | None:
    return judged.solution.folder if judged.solution else None


def _is(judged: Judged, folder: Folder, *verdicts: Verdict) -> bool:
    return _folder(judged) == folder and judged.verdict in verdicts


def _slowest_run(problem: Problem, judged: Judged) -> _Extreme:
    return max(_runs(problem, judged), key=lambda run: run.seconds)


def _deciding_slow_run(problem: Problem, judged: Judged) -> _Extreme | None:
    """The run that must stay over the limit for a too-slow solution to keep its verdict and its score."""
    if _is(judged, Folder.TIME_LIMIT_EXCEEDED, Verdict.AC):
        return _slowest_run(problem, judged)
    if _folder(judged) not in _MAY_BE_SLOW:
        return None
    timeouts = [run for run in _runs(problem, judged) if judged.results[run.test].verdict == Verdict.TLE]
    # Any one timeout keeps a verdict, but each may be all that keeps a subtask's points from it.
    deciding = min if problem.subtasks else max
    return deciding(timeouts, key=lambda run: run.seconds) if timeouts else None


def _must_finish(judged: Judged, run: _Extreme) -> bool:
    return _folder(judged) in _MUST_FINISH and judged.results[run.test].verdict != Verdict.TLE


def _runs(problem: Problem, judged: Judged) -> Iterator[_Extreme]:
    for test, result in judged.results.items():
        # One that sleeps until the wall clock stops it has used next to no CPU time.
        stalled = result.verdict == Verdict.TLE and result.time <= judged.time_limit
        seconds = judged.time_limit * SLOW_MARGIN if stalled else result.time
        yield _Extreme(judged.name, test, max(round(seconds * problem.time_limit / judged.time_limit, 2), 0.01))


def _round_limit(low: float, high: float) -> float | None:
    """The least limit in the range among the roundest that it has."""
    for steps_per_second in (1, 2, 10, 100):
        limit = max(math.ceil(low * steps_per_second), 1) / steps_per_second
        if limit <= high:
            return limit
    return None

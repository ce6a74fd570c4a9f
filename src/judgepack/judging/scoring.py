"""From one solution's results on tests to its verdict and score."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from judgepack.finished import Judged, Result, Test, Verdict
from judgepack.judging.source import gives_partial
from judgepack.workspace.model import Problem, Solution, Subtask

FULL_SCORE = Fraction(100)
"""Of a problem without subtasks."""


def full_score(problem: Problem) -> Fraction:
    return sum((subtask.points for subtask in problem.subtasks), Fraction(0)) if problem.subtasks else FULL_SCORE


def members(subtask: Subtask, tests: Sequence[Test]) -> list[Test]:
    """The tests that count towards a subtask."""
    return [test for test in tests if subtask.name in test.subtasks and not test.sample]


def first_failure(tests: Sequence[Test], results: Mapping[str, Result]) -> str | None:
    """The name of the first test that earns nothing or, failing that, of the first with the lowest share."""
    failed = [test.name for test in tests if test.name in results and results[test.name].verdict != Verdict.AC]
    return min(failed, key=lambda name: results[name].share, default=None)


def subtask_scores(
    problem: Problem, tests: Sequence[Test], results: Mapping[str, Result]
) -> dict[str, tuple[Verdict, Fraction]]:
    """A subtask whose own tests pass, but whose dependency does not, takes the dependency's verdict."""
    scores: dict[str, tuple[Verdict, Fraction]] = {}
    for subtask in problem.subtasks:
        own = members(subtask, tests)
        shares = [results[test.name].share if test.name in results else Fraction(0) for test in own] or [Fraction(0)]
        share = min(shares) if subtask.scoring == "all" else sum(shares, Fraction(0)) / len(shares)
        failure = first_failure(own, results)
        # Tests are left out with no failure beside them only where a brute force gave up.
        verdict = results[failure].verdict if failure else Verdict.AC if share == 1 else Verdict.TLE
        if missed := [scores[name][0] for name in subtask.depends if scores[name][0] != Verdict.AC]:
            verdict, share = missed[0] if verdict == Verdict.AC else verdict, Fraction(0)
        scores[subtask.name] = (verdict, subtask.points * share)
    return scores


def summarize(
    problem: Problem,
    tests: Sequence[Test],
    results: Mapping[str, Result],
    *,
    name: str,
    solution: Solution | None,
    language: str,
    time_limit: float,
) -> Judged:
    deciding = first_failure(tests, results) or max(results, key=lambda test: results[test].time, default=None)
    result = results[deciding] if deciding else Result(Verdict.AC, Fraction(1), 0, 0)
    subtasks = subtask_scores(problem, tests, results)
    score = FULL_SCORE * result.share if result.verdict == Verdict.PARTIAL or gives_partial(problem) else None
    if subtasks:
        score = sum((points for _, points in subtasks.values()), Fraction(0))
    message = "" if result.verdict == Verdict.AC else result.message
    return Judged(
        name, solution, language, result.verdict, deciding, results, time_limit, score, subtasks, True, message
    )


def points_of(judged: Judged) -> Fraction:
    """Where a problem only passes or fails, an accepted solution has the full score."""
    return judged.score if judged.score is not None else FULL_SCORE * (judged.verdict == Verdict.AC)


def points_text(points: Fraction) -> str:
    return f"{float(points):.2f}".rstrip("0").rstrip(".")

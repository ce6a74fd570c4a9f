"""Whether a solution did what its folder, and problem.yaml, say that it does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from judgepack.diagnostics import Diagnostic, Level, Place
from judgepack.finished import Judged, Result, Test, Verdict
from judgepack.judging.lucky_points import lucky_points
from judgepack.judging.runs import beats_jury
from judgepack.judging.scoring import first_failure, full_score, members, points_of, points_text
from judgepack.workspace.model import Folder, Problem, Solution

WRONG_OUTPUT = frozenset({Verdict.WA, Verdict.PARTIAL})
_SLOW = frozenset({Verdict.TLE})
_CRASHED = frozenset({Verdict.RTE, Verdict.MLE, Verdict.OLE})
FAILURES = {
    Folder.ACCEPTED: frozenset[Verdict](),
    Folder.WRONG_ANSWER: WRONG_OUTPUT,
    Folder.TIME_LIMIT_EXCEEDED: _SLOW,
    Folder.RUN_TIME_ERROR: _CRASHED,
    Folder.BRUTE_FORCE: _SLOW | _CRASHED,
    Folder.REJECTED: WRONG_OUTPUT | _SLOW | _CRASHED,
    Folder.PARTIALLY_ACCEPTED: WRONG_OUTPUT | _SLOW | _CRASHED,
}
"""The ways in which each folder's solutions may fail."""

Complaint = tuple[Level, str, str]
"""A level, a message and a hint."""


def unmet(problem: Problem, tests: Sequence[Test], solution: Solution, judged: Judged) -> list[Diagnostic]:
    complaints = [
        *_of_folder(problem, tests, solution.folder, judged.results),
        *_of_score(problem, solution, judged),
        *_of_subtasks(problem, tests, solution, judged),
    ]
    place = problem.workspace.place(solution.path)
    excused = problem.imported and _may_differ_elsewhere(solution, judged)
    said = [Diagnostic("warning" if excused else level, message, place, hint) for level, message, hint in complaints]
    return [*said, *lucky_points(problem, tests, solution, judged), *better_answers(judged, place)]


def better_answers(judged: Judged, place: Place) -> list[Diagnostic]:
    """A warning if it beats the jury, as it may in an open-ended problem."""
    better = [name for name, result in judged.results.items() if beats_jury(result)]
    if not better:
        return []
    others = f"; also on {', '.join(better[1:])}" if better[1:] else ""
    message = f"on test {better[0]} its output is {judged.results[better[0]].message}{others}"
    hint = "it gets full credit there; to score everyone against it, make it the test's answer"
    return [Diagnostic("warning", message, place, hint)]


def _may_differ_elsewhere(solution: Solution, judged: Judged) -> bool:
    """A package's folders were filled on another machine, with other runtimes, and under looser rules."""
    failures = {result.verdict for result in judged.results.values()} - {Verdict.AC}
    if solution.score is not None or solution.subtasks:
        return False
    if solution.folder is Folder.ACCEPTED:
        # Where C or C++ exceeds a limit, the limit is at fault and must not be shipped.
        return failures <= {Verdict.TLE, Verdict.MLE} and judged.language not in ("c", "cpp")
    if solution.folder is Folder.BRUTE_FORCE:
        return failures <= FAILURES[Folder.BRUTE_FORCE]
    return bool(failures) or solution.folder is not Folder.WRONG_ANSWER


def _of_folder(
    problem: Problem, tests: Sequence[Test], folder: Folder, results: Mapping[str, Result]
) -> Iterator[Complaint]:
    failure = first_failure(tests, results)
    stray = next(
        (name for name, result in results.items() if result.verdict not in {Verdict.AC, *FAILURES[folder]}), None
    )
    # Only this format's tools look past the first failure.
    strict: Level = "error" if "icpc-2025" in problem.formats else "warning"
    if folder == Folder.BRUTE_FORCE:
        yield from _of_brute_force(tests, results, stray)
    elif failure is None:
        if folder != Folder.ACCEPTED:
            hint = "add a test that breaks it: `judgepack stress` and `judgepack harden` search for one"
            yield "error", f"it is in {folder}/, but passes every test", hint
    elif results[failure].verdict not in FAILURES[folder]:
        hint = "" if folder == Folder.ACCEPTED else "move it to the folder of that verdict, or to rejected/"
        yield "error", f"it is in {folder}/, but {_got(failure, results)}", hint
    elif stray and results[stray].verdict != Verdict.PARTIAL:
        hint = f"an icpc-2025 package allows no other failure in {folder}/; rejected/ allows any"
        yield strict, f"it is in {folder}/, but also {_got(stray, results)}", hint


def _of_brute_force(tests: Sequence[Test], results: Mapping[str, Result], stray: str | None) -> Iterator[Complaint]:
    passed = [test for test in tests if test.name in results and results[test.name].verdict == Verdict.AC]
    if stray:
        hint = "it or the reference is wrong; if this input is too large for it, make it stop with an assert"
        yield "error", f"this brute force disagrees with the answers: it {_got(stray, results)}", hint
    elif not passed:
        failure = first_failure(tests, results)
        reason = f": it {_got(failure, results)}" if failure else ""
        yield "error", f"this brute force finishes on no test, so it confirms nothing{reason}", "add smaller tests"
    elif all(test.sample for test in passed) and not all(test.sample for test in tests):
        yield "warning", "this brute force finishes only on samples", "add small tests with `where:`"


def _of_score(problem: Problem, solution: Solution, judged: Judged) -> Iterator[Complaint]:
    score = points_of(judged)
    if solution.score is not None:
        if not _same_points(score, solution.score):
            yield "error", f"it should score {points_text(solution.score)}, but scores {points_text(score)}", ""
    elif solution.folder == Folder.PARTIALLY_ACCEPTED and judged.verdict != Verdict.AC:
        if score not in (0, full_score(problem)) or not judged.deciding_test:
            return
        got = _got(judged.deciding_test, judged.results)
        yield "error", f"it is in {solution.folder}/, but scores {points_text(score)}: it {got}", ""


def _of_subtasks(problem: Problem, tests: Sequence[Test], solution: Solution, judged: Judged) -> Iterator[Complaint]:
    for subtask in problem.subtasks:
        expected = solution.subtasks.get(subtask.name)
        verdict, points = judged.subtasks[subtask.name]
        failure = first_failure(members(subtask, tests), judged.results)
        if isinstance(expected, Fraction):
            wanted, met = f"score {points_text(expected)}", _same_points(points, expected)
        elif expected == Folder.PARTIALLY_ACCEPTED:
            wanted, met = "earn a part of the points", 0 < points < subtask.points
        elif expected is not None:
            passes = verdict == Verdict.AC and expected.is_right
            wanted, met = f"be {expected}", passes or verdict in FAILURES[expected]
        else:
            continue
        if not met:
            did = "passes" if verdict == Verdict.AC else "fails a subtask that this one depends on"
            did = _got(failure, judged.results) if failure else did
            yield (
                "error",
                f"in subtask `{subtask.name}` it should {wanted}, but it scores {points_text(points)} and {did}",
                "",
            )


def _same_points(got: Fraction, stated: Fraction) -> bool:
    """To the two decimals that are shown: a third of 100 cannot be typed."""
    return abs(got - stated) <= Fraction(1, 200)


def _got(test: str, results: Mapping[str, Result]) -> str:
    result = results[test]
    return f"gets {result.verdict} on test {test}" + (f": {result.message}" if result.message else "")

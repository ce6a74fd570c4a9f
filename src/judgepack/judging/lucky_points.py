"""A partial solution that passes some of a row's points and fails the others. It should pass a row whole, or not."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.diagnostics import Diagnostic
from judgepack.finished import Judged, Test, Verdict
from judgepack.judging.scoring import members
from judgepack.workspace.model import Folder, Problem, Solution


def lucky_points(problem: Problem, tests: Sequence[Test], solution: Solution, judged: Judged) -> list[Diagnostic]:
    """A warning, unless the setter has stated what it scores, in all or in that row."""
    if solution.folder is not Folder.PARTIALLY_ACCEPTED or solution.score is not None:
        return []
    passed = []
    for row in problem.rows:
        points = [test for test in members(row.subtask, tests) if test.name in judged.results]
        if row.name not in solution.subtasks and any(judged.results[test.name].share == 0 for test in points):
            passed += [str(test.point) for test in points if judged.results[test.name].verdict == Verdict.AC]
    if not passed:
        return []
    message = f"it passes point{'s' if passed[1:] else ''} {', '.join(passed)}, though it fails others of the same row"
    hint = f"`judgepack harden {problem.id}` replaces such tests; if this is meant, state its `score` under `solutions`"
    return [Diagnostic("warning", message, problem.workspace.place(solution.path), hint)]

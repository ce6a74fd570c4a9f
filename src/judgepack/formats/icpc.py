"""The legacy ICPC problem package, which Kattis and its verifyproblem read."""

from __future__ import annotations

import math
from fractions import Fraction

from judgepack.diagnostics import Rejected
from judgepack.finished import Verdict
from judgepack.formats import icpc_shared
from judgepack.formats.attachments import add_attachments
from judgepack.formats.draft import Draft, listed, number
from judgepack.formats.pacer import add_pacer
from judgepack.formats.scoring import TestGroup, flattened, groups_of, unscored_groups
from judgepack.formats.solutions import add_programs
from judgepack.workspace.model import Folder, Solution

_FAILING = {0, *Folder} - {Folder.ACCEPTED, Folder.PARTIALLY_ACCEPTED}
"""Expectations, as points or as a folder, that promise no points."""


def describe(draft: Draft) -> None:
    draft.require_standard_streams()
    if draft.problem.kind.passes > 1:
        raise Rejected("the judge has no multi-pass problems")
    scored, runnable = draft.scored, icpc_shared.runnable_solutions(draft)
    config = {
        "problem_format_version": "legacy",
        "type": "scoring" if scored else "pass-fail",
        "name": draft.problem.title(),
        **icpc_shared.identity(draft, "author"),
        "limits": icpc_shared.limits(draft) | _time_limit(draft, runnable),
        # Kattis's default validator compares a token only up to a null byte, so it is never used.
        **icpc_shared.legacy_validation(draft),
    }
    draft.add_yaml("problem.yaml", config | ({"grading": {"show_test_data_groups": True}} if scored else {}))
    icpc_shared.add_statements(draft, "problem_statement")
    icpc_shared.add_tests(draft, "sample", draft.samples)
    icpc_shared.warn_of_judged_samples(draft)
    if scored:
        _add_groups(draft)
    else:
        icpc_shared.add_tests(draft, "secret", icpc_shared.secret_tests(draft))
    icpc_shared.add_input_validators(draft)
    _add_submissions(draft, runnable)
    add_attachments(draft, "attachments", plain=True)
    draft.steps.append(f"Unpack the archive into a folder named {draft.name}, for verifyproblem or Kattis.")
    if languages := icpc_shared.add_grader(draft):
        draft.steps.append(f"On the judge, allow only the languages that have a grader: {listed(languages)}.")


def _time_limit(draft: Draft, runnable: list[Solution]) -> dict[str, object]:
    limit = number(draft.problem.time_limit)
    seconds = math.ceil(limit)
    draft.add(".timelimit", f"{limit}\n")
    if seconds > 1 and not add_pacer(draft, runnable, seconds):
        draft.remark(
            "warning",
            f"Kattis will derive a time limit of its own from the accepted solutions, in place of {limit} s",
            "an accepted solution in C, C++ or Python lets the package fix it",
        )
        return {}
    if seconds != limit:
        hint = f"`verifyproblem -t {limit}` uses the exact limit, and so do the formats domjudge and icpc-2025"
        draft.remark("warning", f"Kattis rounds up, and will allow {seconds} s in place of {limit} s", hint)
    return {"time_multiplier": 1, "time_safety_margin": 1.5}


def _add_groups(draft: Draft) -> None:
    groups = flattened(groups_of(draft), draft) + unscored_groups(draft, with_samples=False)
    overall = {"on_reject": "continue", "range": f"0 {number(sum(group.points for group in groups))}"}
    draft.add_yaml("data/testdata.yaml", overall | {"grader_flags": "ignore_sample"})
    draft.add_yaml("data/secret/testdata.yaml", overall | {"grader_flags": "sum first_error accept_if_any_accepted"})
    if draft.samples:
        draft.add_yaml("data/sample/testdata.yaml", _grading(draft, TestGroup("sample", Fraction(0), ())))
    for group, folder in zip(groups, icpc_shared.group_folders(groups).values(), strict=True):
        draft.add_yaml(f"data/{folder}/testdata.yaml", _grading(draft, group))
        icpc_shared.add_tests(draft, folder, group.tests)


def _grading(draft: Draft, group: TestGroup) -> dict[str, object]:
    """Every test is worth all the points; the group takes their mean or their least."""
    points = number(group.points)
    keys: dict[str, object] = {
        "on_reject": "continue" if group.summed else "break",
        "accept_score": points,
        "range": f"0 {points}",
        "grader_flags": "avg first_error accept_if_any_accepted" if group.summed else "min first_error",
    }
    return keys | ({"output_validator_flags": f"points={points}"} if draft.partial else {})


def _add_submissions(draft: Draft, runnable: list[Solution]) -> None:
    placed = {solution.name: _folder(draft, solution) for solution in runnable}
    for folder in Folder:
        solutions = [solution for solution in runnable if placed[solution.name] is folder]
        add_programs(draft, f"submissions/{folder}", solutions)
    if homeless := [name for name, folder in placed.items() if folder is None]:
        draft.omitted.append(f"{listed(homeless)} (the format has no folder for what is expected)")
    if any(solution.score is not None or solution.subtasks for solution in draft.problem.solutions):
        draft.omitted.append("the solutions' expected scores")


def _folder(draft: Draft, solution: Solution) -> Folder | None:
    """In a problem with subtasks, Kattis calls any solution accepted that passes one of them."""
    own = solution.folder if solution.folder in icpc_shared.LEGACY_FOLDERS else None
    if not draft.scored or own is Folder.ACCEPTED:
        return own
    expected = {solution.folder, solution.score or 0, *solution.subtasks.values()}
    if expected - _FAILING:
        return Folder.PARTIALLY_ACCEPTED
    if own not in (Folder.WRONG_ANSWER, Folder.RUN_TIME_ERROR):
        # How far a slow solution gets depends on the machine, and the archive must not.
        return own if solution.score == 0 else None
    for judged in draft.finished.judged:
        if judged.solution == solution and (judged.score or (Verdict.AC, Fraction(0)) in judged.subtasks.values()):
            return Folder.PARTIALLY_ACCEPTED
    return own

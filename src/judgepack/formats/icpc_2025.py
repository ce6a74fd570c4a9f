"""Version 2025-09 of the ICPC problem package, which BAPCtools reads."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

from judgepack.formats import icpc_shared
from judgepack.formats.attachments import add_attachments
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, answer_of, number
from judgepack.formats.names import plain_name
from judgepack.formats.samples import halves
from judgepack.formats.scoring import flattened, groups_of, unscored_groups, whole_points
from judgepack.formats.solutions import add_folder, add_programs
from judgepack.workspace.model import Folder

_RENAMED = {Folder.PARTIALLY_ACCEPTED: Folder.REJECTED}
# The format demands that these fail a test. But a brute force may finish them all, and partial credit counts as AC.
_MAY_PASS = {
    Folder.BRUTE_FORCE: ["AC", "RTE", "TLE"],
    Folder.WRONG_ANSWER: ["AC", "WA"],
    Folder.REJECTED: ["AC", "WA", "RTE", "TLE"],
}


def describe(draft: Draft) -> None:
    draft.require_standard_streams()
    problem, statements = draft.problem, icpc_shared.add_statements(draft, "statement")
    time = {
        "time_limit": number(problem.time_limit),
        "time_resolution": number(math.gcd(draft.milliseconds, 1000) / 1000),
        "time_multipliers": {"ac_to_time_limit": 1, "time_limit_to_tle": 1},
    }
    config = {
        "problem_format_version": "2025-09",
        "type": _kind(draft),
        "name": {statement.language: statement.title for statement in statements},
        **icpc_shared.identity(draft, "credits"),
        "limits": time | icpc_shared.limits(draft),
    }
    if languages := icpc_shared.add_grader(draft):
        config["languages"] = languages
        draft.remark("note", "BAPCtools ignores include/, so it cannot run the solutions with the grader")
    draft.add_yaml("problem.yaml", config)
    _add_data(draft)
    icpc_shared.add_input_validators(draft)
    _mark_python_packages(draft)
    _add_submissions(draft)
    add_attachments(draft, "attachments", plain=True)
    draft.steps.append(f"Unpack the archive into a folder named {draft.name}, for BAPCtools or the judge.")
    if draft.output_only:
        draft.steps.append("Check that the judge takes NAME.out for test NAME: the format leaves that open.")
    if draft.scored:
        draft.remark("note", "BAPCtools reads no package that awards points")


def _kind(draft: Draft) -> str | list[str]:
    """One word where that will do: a list makes DOMjudge's importer crash."""
    words = [*(["scoring"] if draft.scored else []), *icpc_shared.kind_words(draft)] or ["pass-fail"]
    words += ["submit-answer"] if draft.output_only else []
    return words if len(words) > 1 else words[0]


def _mark_python_packages(draft: Draft) -> None:
    """The format demands `__init__.py` in a Python validator of several files."""
    validators = [path for path in draft.files if path.startswith(("input_validators/", "output_validator/"))]
    for folder in [path.removesuffix("__main__.py") for path in validators if path.endswith("/__main__.py")]:
        if f"{folder}__init__.py" not in draft.files:
            draft.add(f"{folder}__init__.py", "")


def _add_samples(draft: Draft, arguments: list[str]) -> None:
    as_shown = {test.name: test for test in draft.shown_samples}
    for test in draft.samples:
        stem, shown = f"data/sample/{plain_name(test.name)}", as_shown.get(test.name, test)
        # The format takes a transcript or .statement files, never both.
        icpc_shared.add_tests(draft, "sample", [replace(test, transcript=shown.transcript)])
        if shown.transcript:
            # What contestants download must not be the interactor's own file.
            for suffix, said in zip(("in", "ans"), halves(shown), strict=True):
                draft.add(f"{stem}.{suffix}.download", said)
        elif shown != test:
            draft.add(f"{stem}.in.statement", shown.input)
            draft.add(f"{stem}.ans.statement", answer_of(shown))
    if arguments and draft.samples:
        draft.add_yaml("data/sample/test_group.yaml", {"output_validator_args": arguments})


def _add_data(draft: Draft) -> None:
    arguments = for_samples = icpc_shared.default_arguments(draft)
    if arguments is None:
        program = ported(draft, "icpc-2025")
        add_folder(draft, "output_validator", program.files)
        arguments = list(program.arguments)
        # A sample has no score, so a multiplier for one may be taken for the validator's fault.
        for_samples = ["points=0"] if draft.partial and program.adapted else arguments
    _add_samples(draft, for_samples or [])
    judging: dict[str, object] = {"output_validator_args": arguments} if arguments else {}
    if draft.scored:
        _add_groups(draft, judging)
    else:
        icpc_shared.add_tests(draft, "secret", icpc_shared.secret_tests(draft))
        if judging:
            draft.add_yaml("data/secret/test_group.yaml", judging)


def _add_groups(draft: Draft, judging: dict[str, object]) -> None:
    groups, partial = groups_of(draft), draft.partial
    summed = {group.name for group in groups if group.summed}
    if any(partial or name in summed for group in groups for name in group.needs):
        # Only a group that passes or fails as a whole can be required.
        groups = flattened(groups, draft)
    groups += unscored_groups(draft, with_samples=False)
    folders = icpc_shared.group_folders(groups)
    draft.add_yaml("data/secret/test_group.yaml", {"max_score": sum(map(whole_points, groups)), **judging})
    for group in groups:
        aggregation = "sum" if group.summed else "min" if partial else "pass-fail"
        keys = {"max_score": whole_points(group), "score_aggregation": aggregation, **judging}
        if group.needs:
            keys["require_pass"] = [folders[name] for name in group.needs]
        draft.add_yaml(f"data/{folders[group.name]}/test_group.yaml", keys)
        icpc_shared.add_tests(draft, folders[group.name], group.tests)


def _add_submissions(draft: Draft) -> None:
    expectations: dict[str, dict[str, object]] = {}
    runnable = icpc_shared.runnable_solutions(draft)
    for folder in Folder:
        solutions = [one for one in runnable if _RENAMED.get(one.folder, one.folder) is folder]
        for solution, path in zip(solutions, add_programs(draft, f"submissions/{folder}", solutions), strict=True):
            if solution.score is not None and draft.scored:
                # To the two decimals in which a score is stated.
                bounds = [number(max(Fraction(0), solution.score + Fraction(side, 200))) for side in (-1, 1)]
                expectations[path.removeprefix("submissions/")] = {"score": bounds}
        if solutions and folder in _MAY_PASS and (folder is Folder.BRUTE_FORCE or draft.partial):
            expectations[folder.value] = dict.fromkeys(("permitted", "required"), _MAY_PASS[folder])
    if expectations:
        draft.add_yaml("submissions/submissions.yaml", expectations)
    if any(solution.subtasks for solution in draft.problem.solutions):
        draft.omitted.append("the solutions' expected results in each subtask")

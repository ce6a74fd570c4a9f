"""UOJ's upload of test data: a flat zip around problem.conf."""

from __future__ import annotations

import math

from judgepack.diagnostics import Rejected
from judgepack.formats import graders, prose
from judgepack.formats.attachments import add_attachments, rename_inputs
from judgepack.formats.checkers import ported, require_same_rulings
from judgepack.formats.draft import Draft
from judgepack.formats.scoring import (
    groups_of,
    nested,
    out_of_100,
    require_whole_credit,
    require_whole_dependencies,
    split,
    unscored,
    unscored_groups,
    whole_points,
    whole_points_per_test,
)
from judgepack.formats.traits import Trait
from judgepack.statements.samples import sample_files
from judgepack.workspace.graders import C_FAMILY
from judgepack.workspace.model import MIB

ProblemConf = dict[str, str | int]
_TIDIED = (Trait.CARRIAGE_RETURN, Trait.TRAILING_SPACE, Trait.OPEN_LINE, Trait.BYTE_255)


def describe(draft: Draft) -> None:
    problem = draft.problem
    draft.require_standard_streams()
    if draft.milliseconds % 1000:
        hint = f"set `time_limit: {math.ceil(problem.time_limit)}s`"
        raise Rejected(f"UOJ has only whole seconds, and the time limit is {problem.time_limit:g} s", hint=hint)
    draft.require_unaltered(*_TIDIED)
    require_same_rulings(draft, _tidied, *_TIDIED)
    draft.steps.append("On the problem's data page, clear any earlier data, upload the archive and synchronise.")
    draft.steps.append("Keep hacks off: they need std.cpp and val.cpp, which the archive does not have.")
    prose.put_beside(draft)
    settings: ProblemConf = {
        "use_builtin_judger": "on",
        "input_pre": "data",
        "input_suf": "in",
        "output_pre": "data",
        "output_suf": "out",
        "time_limit": draft.milliseconds // 1000,
        "memory_limit": draft.mebibytes,
        "output_limit": problem.output_limit // MIB,
    }
    settings |= _checker(draft) | _extra_tests(draft) | _subtasks(draft) | _grader(draft)
    if draft.output_only:
        settings["submit_answer"] = "on"
    add_attachments(draft, "download")
    draft.add("problem.conf", "".join(f"{key} {value}\n" for key, value in settings.items()))
    draft.omit_solutions()
    draft.omit_validators()


def _tidied(data: bytes) -> bytes:
    """A file after synchronisation, whose formatter takes the byte 255 for the end of the file."""
    text = data.partition(b"\xff")[0].removesuffix(b"\n")
    return b"".join(line.rstrip(b" \r") + b"\n" for line in text.split(b"\n"))


def _checker(draft: Draft) -> ProblemConf:
    program = ported(draft, "uoj")
    if draft.role == "checker":
        draft.add("chk.cpp", program.files[program.main])
        return {"checker_memory_limit": 1024}
    draft.add("interactor.cpp", program.files[program.main])
    # An interactor that runs out of its own second is reported as a slow solution.
    seconds = 2 * draft.milliseconds // 1000 + 5
    return {"interaction_mode": "on", "interactor_time_limit": seconds, "interactor_memory_limit": 1024}


def _grader(draft: Draft) -> ProblemConf:
    if not draft.problem.grader:
        return {}
    languages = graders.kept_languages(draft, *C_FAMILY)
    sources = {f"implementer.{language}": graders.one_source(draft, language) for language in languages}
    draft.add_all("require", sources | graders.headers_of(draft))
    draft.steps.append(f"In the submission requirement, allow only {graders.titles(languages)}.")
    return {"with_implementer": "on"}


def _extra_tests(draft: Draft) -> ProblemConf:
    """They run after full marks, and the first of them are offered as the samples."""
    # Nothing else would fail before an extra test of a numbered problem, which would then cost 3 points.
    tests = [] if draft.numbered or draft.output_only else unscored(draft) or draft.samples
    for index, test in enumerate(tests, 1):
        draft.add_test(test, f"ex_data{index}.in", f"ex_data{index}.out")
    if tests and draft.shown_samples == draft.samples and draft.problem.kind.shows_input:
        return {"n_ex_tests": len(tests), "n_sample_tests": len(draft.samples)}
    # The judged files are the jury's own, and UOJ would let contestants download them.
    for number, sample in enumerate(draft.shown_samples, 1):
        draft.add_all("download", sample_files(sample, number, "sample"))
    return {"n_ex_tests": len(tests), "n_sample_tests": 0}


def _subtasks(draft: Draft) -> ProblemConf:
    """Each is a range of tests."""
    groups = nested(out_of_100(groups_of(draft), draft), draft)
    require_whole_dependencies(groups, draft)
    for group in groups:
        whole_points_per_test(group)
    # A solution that fails an unscored test here never reaches the extra tests, where that would cost 3 points.
    groups = split(groups) + unscored_groups(draft)
    require_whole_credit(groups, draft, in_percent=True)
    ids = {group.name: index for index, group in enumerate(groups, 1)}
    settings: ProblemConf = {"n_tests": sum(len(group.tests) for group in groups), "n_subtasks": len(groups)}
    if draft.output_only:
        listing = enumerate((test for group in groups for test in group.tests), 1)
        rename_inputs(draft, {f"data{number}": test for number, test in listing})
    last = 0
    for index, group in enumerate(groups, 1):
        for test in group.tests:
            last += 1
            draft.add_test(test, f"data{last}.in", f"data{last}.out")
        settings[f"subtask_end_{index}"] = last
        settings[f"subtask_score_{index}"] = whole_points(group)
        settings[f"subtask_type_{index}"] = "min" if draft.partial else "packed"
        if group.needs:
            settings[f"subtask_dependence_{index}"] = "many"
            settings |= {f"subtask_dependence_{index}_{place}": ids[name] for place, name in enumerate(group.needs, 1)}
    return settings

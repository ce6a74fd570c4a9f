"""Luogu's upload of test data: a flat zip with nothing in it but tests, config.yml and a checker."""

from __future__ import annotations

from fractions import Fraction

from judgepack.diagnostics import Rejected
from judgepack.formats import graders, prose
from judgepack.formats.attachments import put_attachments_beside
from judgepack.formats.checkers import compares, ported
from judgepack.formats.draft import Draft, listed, mib
from judgepack.formats.names import padded
from judgepack.formats.parts import size_of
from judgepack.formats.samples import put_unprinted_beside
from judgepack.formats.scoring import TestGroup, flattened, groups_of, unscored, whole_points_per_test
from judgepack.formats.traits import Trait
from judgepack.workspace.model import MIB

_MOST_UNPACKED = 100 * MIB


def describe(draft: Draft) -> None:
    draft.require_standard_streams()
    draft.steps.append("Create the problem, then upload the archive on its test data page.")
    prose.put_beside(draft, merged=True)
    put_unprinted_beside(draft)
    put_attachments_beside(draft, "upload it as the problem's attachment")
    _add_tests(draft)
    if draft.problem.grader:
        _add_grader(draft)
    if not draft.problem.grader or draft.role == "interactor":
        _add_checker(draft)
    if (size := size_of(*draft.files.values())) > _MOST_UNPACKED:
        raise Rejected(f"its files come to {mib(size)}, and Luogu unpacks at most {mib(_MOST_UNPACKED)}")
    if found := draft.inputs_with(Trait.BINARY, Trait.CARRIAGE_RETURN, Trait.TRAILING_SPACE, Trait.OPEN_LINE):
        draft.remark("note", f"{found}, which Luogu's rules allow only where the statement says so")
    draft.omit_solutions()
    draft.omit_validators()


def _add_tests(draft: Draft) -> None:
    """A test is in one subtask, so shared ones are repeated. Subtask 0 holds the samples."""
    groups = [TestGroup("samples", Fraction(0), unscored(draft)), *flattened(groups_of(draft), draft)]
    rows = [(0 if draft.numbered else index, group, test) for index, group in enumerate(groups) for test in group.tests]
    config = {}
    for position, (index, group, test) in enumerate(rows, 1):
        stem = padded(position, len(rows), 3)
        draft.add_test(test, f"{stem}.in", f"{stem}.out")
        limits = {"timeLimit": draft.milliseconds, "memoryLimit": draft.mebibytes * 1024}
        config[f"{stem}.in"] = limits | {"score": whole_points_per_test(group), "subtaskId": index}
    draft.add_yaml("config.yml", config)
    if draft.numbered:  # All are in subtask 0, which is summed unless it is told otherwise.
        return
    for summed, rule in ((False, "minimum (最小值)"), (True, "sum (加和)")):
        if ids := [f"#{index}" for index, group in enumerate(groups) if index and group.summed == summed]:
            draft.steps.append(f"Set the scoring of subtask {listed(ids)} to {rule}: the archive cannot say it.")


def _add_grader(draft: Draft) -> None:
    """With a checker beside it, its streams would lead there. Alone, what it prints is compared line by line."""
    graders.kept_languages(draft, "cpp")
    if headers := graders.headers_of(draft):
        raise Rejected(f"Luogu takes no header with a grader, so no solution could include {listed(headers)}")
    if draft.role == "checker" and not (compares(draft, "tokens") or compares(draft, "lines")):
        raise Rejected("Luogu runs no checker on what a grader prints")
    draft.add("interactive_lib.cpp", graders.one_source(draft, "cpp"))
    draft.steps.append("Give the problem the tag 交互题, and say in the statement that only C++ can be used.")


def _add_checker(draft: Draft) -> None:
    program = ported(draft, "luogu")
    draft.add("checker.cpp", program.files[program.main])
    if draft.role == "interactor" and not draft.problem.grader:
        draft.add("interactive_lib.cpp", "")
    tags = {"checker": "tag Special Judge", "interactor": "tags Special Judge and 交互题"}[draft.role]
    draft.steps.append(f"Give the problem the {tags}, or checker.cpp is not used.")

"""QingdaoU OnlineJudge's archive: folders 1, 2, ... each with a problem.json and its tests."""

from __future__ import annotations

import json
from collections import Counter

from judgepack.diagnostics import Rejected
from judgepack.finished import Test
from judgepack.formats import prose
from judgepack.formats.attachments import put_attachments_beside
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, answer_of
from judgepack.formats.pages import html_fields
from judgepack.formats.samples import halves
from judgepack.formats.scoring import groups_of, require_no_partial_credit, whole_points_per_test
from judgepack.formats.traits import Trait, traits_of
from judgepack.statements.images import data_address
from judgepack.workspace.model import MIB

_FIELDS = ("description", "input_description", "output_description", "hint")
# The importer takes more memory than this, but the problem could then never be saved from the edit form.
_MOST_MEBIBYTES = 1024


def describe(draft: Draft) -> None:
    problem, statement = draft.problem, prose.only_statement(draft)
    _check(draft, statement.title)
    scores = _scores(draft)
    urls = {name: data_address(name, path) for name, path in statement.images.items()}
    in_form = draft.shown_samples if all(_fits_form(draft, test) for test in draft.shown_samples) else []
    fields = html_fields(draft, statement, urls, len(in_form))
    config = {
        "display_id": problem.workspace.letters.get(problem.id, draft.name[:24]),
        "title": statement.title,
        **{key: {"format": "html", "value": html} for key, html in zip(_FIELDS, fields, strict=True)},
        "time_limit": draft.milliseconds,
        "memory_limit": draft.mebibytes,
        "samples": [{"input": given.decode(), "output": written.decode()} for given, written in map(halves, in_form)],
        "rule_type": "OI" if problem.subtasks else "ACM",
        "test_case_score": [
            {"score": score, "input_name": f"{index}.in", "output_name": f"{index}.out"}
            for index, score in enumerate(scores.values(), 1)
        ],
        "spj": _checker(draft),
        "template": {},
        "source": problem.source[:200],
        "tags": ["judgepack"],
        "answers": [],
    }
    draft.add(f"{draft.position}/problem.json", json.dumps(config, ensure_ascii=False, indent=2) + "\n")
    for index, test in enumerate(scores, 1):
        draft.add_test(test, f"{draft.position}/testcase/{index}.in", f"{draft.position}/testcase/{index}.out")
    draft.omit_solutions()
    put_attachments_beside(draft, "upload it with the statement's editor, which links it")
    draft.omit_validators()
    draft.steps.insert(0, "Upload the archive under Admin, Import or Export Problem, as QDUOJ. Problems arrive hidden.")
    draft.remark("note", "QDUOJ counts what a solution writes to standard error as part of its output")
    if not config["samples"]:
        draft.steps.append("Add a sample before saving the problem from the edit form, which demands one.")


def _check(draft: Draft, title: str) -> None:
    draft.require_standard_streams()
    draft.require_unaltered(Trait.CARRIAGE_RETURN)
    require_no_partial_credit(draft)
    draft.require_limits_within(60, _MOST_MEBIBYTES)
    if len(title) > 128:
        raise Rejected("the title is longer than 128 characters")


def _fits_form(draft: Draft, sample: Test) -> bool:
    """The importer refuses a sample with an empty half."""
    return all(
        blob.size and Trait.BINARY not in traits_of(blob, draft.engine) for blob in (sample.input, answer_of(sample))
    )


def _scores(draft: Draft) -> dict[Test, int]:
    """The tests to run, in order. QDUOJ adds up tests, each worth at least 1; ACM rules ignore the figures."""
    tests = draft.tests
    if not draft.problem.subtasks:
        return dict.fromkeys(tests, 1)
    worth: Counter[Test] = Counter()
    for group in groups_of(draft):
        if group.needs or (len(group.tests) > 1 and not group.summed):
            raise Rejected(f"QDUOJ scores each test alone, and subtask {group.name} is not a plain sum of its tests")
        worth.update(dict.fromkeys(group.tests, whole_points_per_test(group)))
    if worthless := [test.name for test in tests if not worth[test]]:
        draft.remark("note", f"QDUOJ has no tests without points, so it does not run {', '.join(worthless)}")
    return {test: worth[test] for test in tests if worth[test]}


def _checker(draft: Draft) -> dict[str, str]:
    program = ported(draft, "qduoj")
    draft.require_output_within(16 * MIB)
    draft.steps.append("To save the problem from the edit form, first press Compile under Special Judge.")
    return {"code": program.files[program.main].decode(errors="replace"), "language": "C++"}

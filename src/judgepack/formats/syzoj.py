"""SYZOJ's upload of test data: a flat zip around data.yml. The limits and the statement are typed in on the site."""

from __future__ import annotations

from dataclasses import replace

from judgepack.diagnostics import Rejected
from judgepack.finished import Test
from judgepack.formats import prose
from judgepack.formats.attachments import put_attachments_beside
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, answer_of, mib, number
from judgepack.formats.parts import size_of
from judgepack.formats.samples import halves, put_unprinted_beside
from judgepack.formats.scoring import (
    flattened,
    groups_of,
    joined_points,
    out_of_100,
    unscored_groups,
)
from judgepack.judging.judge import Judge
from judgepack.judging.portable import Ported
from judgepack.workspace.model import MIB

_MOST_FILES, _MOST_UNPACKED = 100, 200 * MIB


def describe(draft: Draft) -> None:
    problem = draft.problem
    settings = ["type submit-answer"]
    if not draft.output_only:
        draft.require_limits_within(10, 1024)
        kind = "interaction" if draft.role == "interactor" else "traditional"
        settings = [f"type {kind}", f"time limit {draft.milliseconds} ms", f"memory limit {draft.mebibytes} MiB"]
        draft.remark("note", "on SYZOJ, a solution that ends with an exit code other than 0 has not crashed")
    if problem.input_file or problem.output_file:
        if not (problem.input_file and problem.output_file):
            raise Rejected("SYZOJ names both the input and the output file, or neither")
        settings.append(f"file IO with {problem.input_file} and {problem.output_file}")
    draft.steps.append(f"On the problem's manage page, upload the archive and set: {', '.join(settings)}.")
    prose.put_beside(draft)
    put_unprinted_beside(draft)
    put_attachments_beside(draft, "upload it on the manage page as the additional file")
    config: dict[str, object] = {"inputFile": "data#.in", "outputFile": "data#.out", "subtasks": _subtasks(draft)}
    if draft.output_only:
        config["userOutput"] = "#.out"
    draft.add_yaml("data.yml", config | _checker(draft))
    if len(draft.files) > _MOST_FILES or size_of(*draft.files.values()) > _MOST_UNPACKED:
        cap = f"{_MOST_FILES} files and {mib(_MOST_UNPACKED)}"
        draft.steps.append(f"Upload as a user who may manage problems: others are held to {cap}.")
    draft.omit_solutions()
    draft.omit_validators()


def _subtasks(draft: Draft) -> list[dict[str, object]]:
    """A test that several of them list is run once."""
    groups = unscored_groups(draft) + joined_points(flattened(out_of_100(groups_of(draft), draft), draft), draft)
    # Contestants' outputs are named like the cases.
    cases = {test: test.name if draft.output_only else index for index, test in enumerate(draft.tests, 1)}
    for test, case in cases.items():
        draft.add_test(test, f"data{case}.in", f"data{case}.out")
    return [
        {
            "score": number(group.points),
            "type": "sum" if group.summed else "min",
            "cases": [cases[test] for test in group.tests],
        }
        for group in groups
    ]


def _checker(draft: Draft) -> dict[str, object]:
    program = ported(draft, "syzoj-interaction" if draft.role == "interactor" else "syzoj")
    draft.add(program.main, program.files[program.main])
    if draft.role == "interactor":
        _require_ending_by_itself(draft, program)
        draft.remark("note", "SYZOJ stops a solution when the interactor ends, so a later crash goes unseen")
    key = "interactor" if draft.role == "interactor" else "specialJudge"
    return {key: {"language": "cpp17", "fileName": program.main}}


def _with_dialogue(draft: Draft) -> Test:
    if recorded := [test for test in draft.samples if test.transcript]:
        return recorded[0]
    judge, test = Judge(draft.engine, draft.problem), draft.tests[0]
    if not (reference := judge.reference()):
        raise Rejected("with no sample and no accepted solution, the interactor cannot be tried as SYZOJ would run it")
    return replace(test, transcript=judge.transcript(reference[1], test.input, answer_of(test)))


def _require_ending_by_itself(draft: Draft, program: Ported) -> None:
    """SYZOJ keeps both pipes open, so an interactor that reads to the end of the output would wait for ever.

    Such a one notices words that follow a right dialogue.
    """
    sample = _with_dialogue(draft)
    flags = (f"-std={program.standard}", "-O0", "-w")
    built = draft.engine.compile(program.files, main=program.main, flags=flags, stranger=draft.problem.imported)
    files = {"input": sample.input, "answer": answer_of(sample)}
    run = draft.engine.run(built, stdin=halves(sample)[1] + b"\nsurplus\n", files=files, outputs=["score.txt"])
    if "score.txt" not in run.files or run.files["score.txt"].path.read_bytes().strip() != b"100":
        raise Rejected(
            "the interactor reads on after the dialogue, and on SYZOJ a solution's output never ends",
            hint="let it give its verdict after the last answer",
        )

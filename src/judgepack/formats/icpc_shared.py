"""What the two versions of the ICPC package, and DOMjudge's reading of them, have in common."""

from __future__ import annotations

import uuid
from collections.abc import Sequence
from typing import Literal

from judgepack.diagnostics import Rejected
from judgepack.finished import Statement, Test
from judgepack.formats import prose
from judgepack.formats.checkers import compares, ported
from judgepack.formats.draft import Draft, listed
from judgepack.formats.names import NOT_RUN, distinct_names, padded, plain_name
from judgepack.formats.scoring import Group
from judgepack.formats.solutions import accepted, add_folder, add_programs, sources_of
from judgepack.statements import convert
from judgepack.validation.standalone import archive_validators
from judgepack.workspace.model import MIB, Folder, Solution

LEGACY_FOLDERS = (Folder.ACCEPTED, Folder.WRONG_ANSWER, Folder.TIME_LIMIT_EXCEEDED, Folder.RUN_TIME_ERROR)
_USUAL_CODE_KIB = 128
_PYPY_MEBIBYTES = 64
_NO_VALIDATOR = '"""The problem states no rules for its input, so every input is legal."""\n\nraise SystemExit(42)\n'


def identity(draft: Draft, author_key: str) -> dict[str, object]:
    problem = draft.problem
    keys: dict[str, object] = {"uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{problem.id}\n{problem.title()}"))}
    keys |= {key: value for key, value in ((author_key, problem.author), ("source", problem.source)) if value}
    if problem.author or problem.source or problem.license in ("unknown", "public domain"):
        return keys | {"license": problem.license}
    draft.remark("warning", f"the license {problem.license} needs an owner and is left out", "set `author` or `source`")
    return keys


def limits(draft: Draft) -> dict[str, object]:
    sizes = (sum(map(len, sources_of(draft, solution).values())) for solution in draft.problem.solutions)
    code = max(sizes, default=0) // 1024 + 1
    keys: dict[str, object] = {"memory": draft.mebibytes, "output": draft.problem.output_limit // MIB}
    return keys | ({"code": code} if code > _USUAL_CODE_KIB else {})


def add_statements(draft: Draft, folder: str) -> list[Statement]:
    """As TeX: the format also allows PDF and, now, Markdown, but neither verifyproblem nor BAPCtools finds those."""
    statements = prose.statements_of(draft)
    for statement in statements:
        text = prose.as_tex(draft, prose.body(statement))
        attachment = f"statement.{statement.language}.pdf"
        if statement.pdf and not (text and convert.fits_tex(statement.title + text)):
            # The fonts in which they print TeX lack most scripts.
            draft.add(f"attachments/{attachment}", statement.pdf)
        text = text or f"The statement is in the attached file \\texttt{{{convert.tex_text(attachment)}}}.\n"
        head = f"\\problemname{{{convert.tex_text(statement.title)}}}\n%% plainproblemname: {statement.title}\n\n"
        draft.add(f"{folder}/problem.{statement.language}.tex", head + text)
    draft.add_all(folder, convert.tex_images(prose.images_of(statements)))
    return statements


def runnable_solutions(draft: Draft) -> list[Solution]:
    """Those for submissions/; it adds the others where nothing runs them.

    The format's tools run Python with PyPy, and count all its address space against the memory limit.
    """
    solutions = list(draft.problem.solutions)
    in_python = [solution for solution in solutions if solution.path.suffix == ".py"]
    if draft.mebibytes > _PYPY_MEBIBYTES or not in_python:
        return solutions
    reason = f"ICPC tools run Python with PyPy, which needs about {_PYPY_MEBIBYTES} MiB just to start"
    if all(solution in in_python for solution in accepted(draft)):
        draft.remark("warning", f"{reason}, so the solutions may crash there", "raise `memory_limit` to 128MB")
        return solutions
    for folder in Folder:
        add_programs(draft, f"{NOT_RUN}/{folder}", [one for one in in_python if one.folder is folder])
    draft.remark("note", f"{reason}, so {NOT_RUN}/ holds {listed(one.name for one in in_python)}")
    return [solution for solution in solutions if solution not in in_python]


def add_output_validator(draft: Draft, folder: str, target: Literal["icpc", "icpc-2025"]) -> tuple[bool, list[str]]:
    """Whether the package has a validator of its own, and the arguments of whichever one judges it.

    The default validator's float tolerance is not used: it reads numbers with C's scanf, to which `0x10` is 16.
    """
    if compares(draft, "tokens"):
        return False, ["case_sensitive"]
    if compares(draft, "caseless"):
        return False, []
    program = ported(draft, target)
    add_folder(draft, folder, program.files)
    return True, list(program.arguments)


def legacy_validation(draft: Draft) -> dict[str, object]:
    """Adds the output validator; returns the keys of problem.yaml that call it."""
    role = "interactor" if draft.problem.interactor else "checker"
    custom, arguments = add_output_validator(draft, f"output_validators/{role}", "icpc")
    if any(argument.split() != [argument] for argument in arguments):
        raise Rejected(f"the {role} has an argument with a space in it, and the judge splits arguments at spaces")
    words = ["custom" if custom else "default"]
    words += ["interactive"] * bool(draft.problem.interactor) + ["score"] * draft.partial
    return {"validation": " ".join(words)} | ({"validator_flags": " ".join(arguments)} if arguments else {})


def add_input_validators(draft: Draft) -> None:
    """The format demands one, and an accepted solution too."""
    programs = archive_validators(draft.problem)
    for name, files in zip(distinct_names(programs), programs.values(), strict=True):
        add_folder(draft, f"input_validators/{name}", files)
    if not programs:
        draft.add("input_validators/anything.py", _NO_VALIDATOR)
        draft.remark("warning", "the package's input validator accepts everything", "declare `input` and `constraints`")
    if not accepted(draft):
        draft.remark("warning", "the package has no accepted solution, which Kattis's tools count as an error")


def add_tests(draft: Draft, folder: str, tests: Sequence[Test]) -> None:
    for test in tests:
        stem = f"data/{folder}/{plain_name(test.name)}"
        draft.add_test(test, f"{stem}.in", f"{stem}.ans")
        if test.transcript:
            draft.add(f"{stem}.interaction", test.transcript)


def secret_tests(draft: Draft) -> list[Test]:
    """The format demands one. A problem with only samples repeats them."""
    return [test for test in draft.finished.tests if not test.sample] or draft.samples


def group_folders(groups: Sequence[Group]) -> dict[str, str]:
    """By group name; they sort in the groups' order."""
    return {
        group.name: f"secret/{padded(index, len(groups), 1)}-{plain_name(group.name).replace('.', '_')}"
        for index, group in enumerate(groups, 1)
    }

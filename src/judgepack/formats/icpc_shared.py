"""What the two versions of the ICPC package, and DOMjudge's reading of them, have in common."""

from __future__ import annotations

import uuid
from collections.abc import Sequence

from judgepack.diagnostics import Level, Rejected
from judgepack.finished import Statement, Test
from judgepack.formats import graders, prose
from judgepack.formats.checkers import compares, ported
from judgepack.formats.draft import Draft, listed
from judgepack.formats.names import NOT_RUN, distinct_names, is_python, padded, plain_name
from judgepack.formats.scoring import TestGroup
from judgepack.formats.solutions import (
    ENTRY_POINTS,
    accepted,
    add_folder,
    add_programs,
    solutions_of,
    sources_of,
    starter,
)
from judgepack.statements.tex import fits_tex, tex_images, tex_text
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
    keys |= {"validation_passes": draft.problem.kind.passes} if draft.problem.kind.passes > 1 else {}
    return keys | ({"code": code} if code > _USUAL_CODE_KIB else {})


def add_statements(draft: Draft, folder: str) -> list[Statement]:
    """As TeX: the format also allows PDF and, now, Markdown, but neither verifyproblem nor BAPCtools finds those."""
    statements = prose.statements_of(draft)
    for statement in statements:
        text = prose.as_tex(draft, prose.body(statement))
        attachment = f"statement.{statement.language}.pdf"
        if statement.pdf and not (text and fits_tex(statement.title + text)):
            # The fonts in which they print TeX lack most scripts.
            draft.add(f"attachments/{attachment}", statement.pdf)
        text = text or f"The statement is in the attached file \\texttt{{{tex_text(attachment)}}}.\n"
        head = f"\\problemname{{{tex_text(statement.title)}}}\n%% plainproblemname: {statement.title}\n\n"
        draft.add(f"{folder}/problem.{statement.language}.tex", head + text)
    draft.add_all(folder, tex_images(prose.images_of(statements)))
    return statements


def runnable_solutions(draft: Draft) -> list[Solution]:
    """Those for submissions/; it adds the others where nothing runs them."""
    solutions = solutions_of(draft)
    if draft.mebibytes <= _PYPY_MEBIBYTES:
        # The format's tools count all of PyPy's address space against the memory limit.
        reason = f"ICPC tools run Python with PyPy, which needs about {_PYPY_MEBIBYTES} MiB just to start"
        in_python = [solution for solution in solutions if is_python(solution.path.name)]
        solutions = _set_aside(draft, solutions, in_python, reason, "raise `memory_limit` to 128MB")
    given_longer = [judged.solution for judged in draft.finished.judged if judged.time_limit > draft.problem.time_limit]
    slower = [solution for solution in solutions if solution in given_longer]
    return _set_aside(draft, solutions, slower, "the package cannot give one language more time")


def _set_aside(
    draft: Draft, solutions: list[Solution], unfit: list[Solution], reason: str, hint: str = ""
) -> list[Solution]:
    """Returns the rest. A package needs an accepted solution, so all stay where no other would be left."""
    if not unfit:
        return solutions
    rest = [solution for solution in solutions if solution not in unfit]
    if not any(solution.folder is Folder.ACCEPTED for solution in rest):
        draft.remark("warning", f"{reason}, so the solutions may fail there", hint)
        return solutions
    for folder in Folder:
        add_programs(draft, f"{NOT_RUN}/{folder}", [solution for solution in unfit if solution.folder is folder])
    level: Level = "warning" if any(solution.folder is Folder.ACCEPTED for solution in unfit) else "note"
    draft.remark(level, f"{reason}, so {NOT_RUN}/ holds {listed(solution.name for solution in unfit)}", hint)
    return rest


def default_arguments(draft: Draft) -> list[str] | None:
    """With which the default validator of DOMjudge and BAPCtools is the problem's checker; None if it cannot be.

    Its float tolerance is not used: it reads numbers with C's scanf, to which `0x10` is 16.
    """
    if draft.problem.kind.interactor:
        return None
    if compares(draft, "tokens"):
        return ["case_sensitive"]
    return [] if compares(draft, "caseless") else None


def kind_words(draft: Draft) -> list[str]:
    kind = draft.problem.kind
    return [word for word, holds in (("interactive", kind.interactor), ("multi-pass", kind.passes > 1)) if holds]


def add_grader(draft: Draft) -> list[str]:
    """The judge copies a language's folder over the submission. Returns the languages, as the format names them."""
    if not draft.problem.grader:
        return []
    codes = []
    for language in draft.problem.grader.languages:
        files = graders.with_java_main(draft) if language == "java" else graders.files_of(draft, language)
        if language == "python":
            files = _with_python_starter(draft, files)
        codes.append("python3" if language == "python" else language)
        draft.add_all(f"include/{codes[-1]}", files)
    return codes


def _with_python_starter(draft: Draft, files: dict[str, bytes]) -> dict[str, bytes]:
    """Its readers differ on which file to start, and a contestant's file may have any name."""
    main = next(iter(files))
    start = f"grader_{main}" if main in ENTRY_POINTS else main
    files = {start if name == main else name: text for name, text in files.items()}
    own = [*files, *ENTRY_POINTS]
    handed_in = f'min(x for x in os.listdir(os.path.dirname(__file__)) if x[-3:] == ".py" and x not in {own!a})[:-3]'
    return files | dict.fromkeys(ENTRY_POINTS, graders.python_alias(draft, handed_in) + starter(start).encode())


def legacy_validation(draft: Draft) -> dict[str, object]:
    """Adds the output validator; returns the keys of problem.yaml that call it."""
    program = ported(draft, "icpc")
    add_folder(draft, f"output_validators/{draft.role}", program.files)
    arguments = program.arguments
    if any(argument.split() != [argument] for argument in arguments):
        raise Rejected(f"the {draft.role} has an argument with a space in it, and the judge splits arguments at spaces")
    words = ["custom", *kind_words(draft)]
    if draft.partial:
        words.append("score")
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
        by_number = draft.numbered and not test.sample
        name = padded(draft.tests.index(test) + 1, len(draft.tests)) if by_number else plain_name(test.name)
        stem = f"data/{folder}/{name}"
        draft.add_test(test, f"{stem}.in", f"{stem}.ans")
        if test.transcript:
            draft.add(f"{stem}.interaction", test.transcript)


def warn_of_judged_samples(draft: Draft) -> None:
    """For a judge that shows contestants the very files that it judges."""
    if draft.problem.kind.shows_input and draft.shown_samples != draft.samples:
        message = "contestants see each sample's .in and .ans, not the .statement files"
        draft.remark("warning", message, "the format icpc-2025 has both")


def secret_tests(draft: Draft) -> list[Test]:
    """The format demands one. A problem with only samples repeats them."""
    return [test for test in draft.finished.tests if not test.sample] or draft.samples


def group_folders(groups: Sequence[TestGroup]) -> dict[str, str]:
    """By group name; they sort in the groups' order."""
    return {
        group.name: f"secret/{padded(index, len(groups), 1)}-{plain_name(group.name).replace('.', '_')}"
        for index, group in enumerate(groups, 1)
    }

"""A task folder for the `italy_yaml` loader of CMS."""

from __future__ import annotations

import codecs

from judgepack.diagnostics import Rejected
from judgepack.formats import graders, prose
from judgepack.formats.attachments import add_attachments
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, number
from judgepack.formats.languages import LANGUAGE_NAMES
from judgepack.formats.scoring import flattened, groups_of, split, unscored_groups
from judgepack.programming_languages import endings
from judgepack.statements.samples import sample_files
from judgepack.workspace.attachments import INPUTS_ARCHIVE
from judgepack.workspace.graders import C_FAMILY

# Past this, the code names of tests no longer sort in their order, and one is the start of another.
_MOST_TESTS = 1000
_PLACEHOLDER = """\
#!/bin/sh
# CMS would silently judge without this program if the file were missing.
echo "check/{role} has not been built: run make in the task's folder, then import it again" >&2
exit 1
"""


def describe(draft: Draft) -> None:
    problem, tests, home = draft.problem, draft.tests, draft.name
    if len(tests) > _MOST_TESTS:
        raise Rejected(f"it has {len(tests)} tests, and CMS keeps at most {_MOST_TESTS} in order")
    draft.steps.append("Unpack the archive on the server, in a folder that the importer can write to.")
    _add_checker(draft)
    language = _add_statements(draft)
    codes = {test: f"{index:03}" for index, test in enumerate(tests)}
    groups = unscored_groups(draft) + flattened(split(groups_of(draft)), draft)
    config = {
        "name": home,
        "title": problem.title(language or "en"),
        "primary_language": language or "en",
        "time_limit": float(problem.time_limit),
        "memory_limit": draft.mebibytes,
        "infile": problem.input_file or "",
        "outfile": problem.output_file or "",
        "n_input": len(tests),
        "score_type": "GroupMin",
        "score_type_parameters": [[number(one.points), "|".join(codes[test] for test in one.tests)] for one in groups],
        "score_mode": "max",
        "score_precision": 2,
        "public_testcases": "all",
        "token_mode": "disabled",
    }
    if draft.output_only:
        config["output_only"] = True
        draft.attachments.pop(INPUTS_ARCHIVE, None)
        draft.steps.append(f"Tell contestants that CMS offers input_000.txt and so on, in place of {INPUTS_ARCHIVE}.")
    if problem.grader:
        _add_grader(draft)
    draft.add_yaml(f"{home}/task.yaml", config | ({"user_io": "std_io"} if draft.role == "interactor" else {}))
    for index, test in enumerate(tests):
        draft.add_test(test, f"{home}/input/input{index}.txt", f"{home}/output/output{index}.txt")
    for index, sample in enumerate(draft.shown_samples):
        if sample.transcript:
            draft.add_all(f"{home}/att", sample_files(sample, index + 1, "sample"))
        else:
            draft.add_test(sample, f"{home}/att/input{index}.txt", f"{home}/att/output{index}.txt")
    add_attachments(draft, f"{home}/att")
    draft.steps.append(f"Run `cmsImportTask -L italy_yaml {'' if language else '--no-statement '}{home}`.")
    draft.omit_solutions()
    draft.omit_validators()


def _add_statements(draft: Draft) -> str | None:
    """Returns the primary language. CMS shows only PDFs, and knows a language by its name in the file's."""
    statements = prose.statements_of(draft)
    printed = [statement for statement in statements if statement.pdf]
    named = [statement for statement in printed if statement.language in LANGUAGE_NAMES]
    chosen = named if len(named) > 1 else printed[:1]
    for statement in chosen:
        assert statement.pdf
        stem = LANGUAGE_NAMES[statement.language] if len(chosen) > 1 else "statement"
        draft.add(f"{draft.name}/statement/{stem}.pdf", statement.pdf)
    if draft.finished.statements:
        draft.omitted += [f"the statement in {other.language}" for other in statements if other not in chosen]
    return chosen[0].language if chosen else None


def _add_grader(draft: Draft) -> None:
    """One source for each language. CMS names a solution's file after the task, which Java's class must then match."""
    grader, stem = graders.grader_of(draft), "stub" if draft.role == "interactor" else "grader"
    sources = {language: graders.one_source(draft, language) for language in C_FAMILY if language in grader.languages}
    if "java" in grader.languages and grader.solution_name("java") == f"{draft.name}.java":
        files = graders.files_of(draft, "java")
        sources |= {"java": files[f"{stem}.java"]} if list(files) == [f"{stem}.java"] else {}
    if "python" in grader.languages:
        main, *helpers = graders.files_of(draft, "python").values()
        if not helpers and b"from __future__" not in main:
            sources["python"] = graders.python_alias(draft, repr(draft.name)) + main.removeprefix(codecs.BOM_UTF8)
    languages = graders.kept_languages(draft, *sources)
    draft.add_all(f"{draft.name}/sol", {f"{stem}{endings(each)[0]}": sources[each] for each in languages})
    for name, text in graders.headers_of(draft).items():
        if not name.endswith(".h"):
            raise Rejected(f"CMS takes only headers that end in .h, and not {name}", hint="rename it")
        draft.add(f"{draft.name}/sol/{name}", text)
    draft.steps.append(f"Allow only {graders.titles(languages)} for this task.")


def _add_checker(draft: Draft) -> None:
    """CMS compiles nothing, and a binary made here need not run on its workers."""
    program = ported(draft, "cms")
    role = {"checker": "checker", "interactor": "manager"}[draft.role]
    path, source = f"{draft.name}/check/{role}", program.files[program.main]
    draft.executables.add(path)
    if role == "manager":
        draft.add(f"{draft.name}/sol/README", "CMS needs this folder in a task with a manager.\n")
        draft.steps.append("Check that CMS is version 1.5 or later: older ones cannot run this manager.")
    if program.language == "python":
        draft.add(path, source)
        draft.steps.append(f"Check that the workers' sandbox can run python3, for check/{role}.")
        return
    draft.add(f"{path}.cpp", source)
    draft.add(path, _PLACEHOLDER.format(role=role))
    recipe = f"g++ -O2 -std={program.standard} -static -o check/{role} check/{role}.cpp"
    draft.add(f"{draft.name}/Makefile", f".PHONY: all\nall:\n\t{recipe}\n")
    draft.steps.append(f"Run `make -C {draft.name}` on a machine like the workers, to build check/{role}.")

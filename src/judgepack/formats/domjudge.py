"""DOMjudge 8.3 and later: the legacy ICPC layout, with the time limit and statement where its importer looks."""

from __future__ import annotations

import shlex
from pathlib import PurePosixPath

from judgepack.diagnostics import Rejected
from judgepack.formats import icpc_shared, prose
from judgepack.formats.attachments import add_attachments
from judgepack.formats.draft import Draft, number
from judgepack.formats.samples import unprinted_files
from judgepack.formats.solutions import add_program, solutions_of, sources_of
from judgepack.judging.adapters.cpp import one_file
from judgepack.judging.source import ToolSource
from judgepack.programming_languages import language_name
from judgepack.workspace.model import Solution, Tool


def describe(draft: Draft) -> None:
    problem = draft.problem
    draft.require_standard_streams()
    if draft.scored:
        raise Rejected("it awards points, and DOMjudge only passes or fails a solution")
    config = {"name": problem.title(), "limits": icpc_shared.limits(draft), **_validation(draft)}
    draft.add_yaml("problem.yaml", config | icpc_shared.identity(draft, "author"))
    # One syntax error makes DOMjudge drop this whole file, so none of the setter's text goes into it.
    ini = f"timelimit = {number(problem.time_limit)}\n"
    if letter := problem.workspace.letters.get(problem.id):
        ini += f'short-name = "{letter}"\n'
    draft.add("domjudge-problem.ini", ini)
    _add_build_script(draft)
    _add_statements(draft)
    icpc_shared.add_tests(draft, "sample", draft.samples)
    icpc_shared.add_tests(draft, "secret", icpc_shared.secret_tests(draft))
    icpc_shared.warn_of_judged_samples(draft)
    if not problem.kind.shows_input:
        # DOMjudge offers no samples of an interactive problem.
        draft.add_all("attachments", unprinted_files(draft))
    add_attachments(draft, "attachments")
    _add_submissions(draft)
    if problem.kind.passes > 1:
        draft.steps.append("Check that DOMjudge is version 9.0 or later: older ones run a solution only once.")
    draft.omit_validators()
    draft.steps.append(
        "Upload the archive under Import and export, Problems. Keep its name: it becomes the problem's id."
    )
    if problem.solutions:
        draft.steps.append("To have the solutions judged, choose a contest there and upload as a user who has a team.")


def _validation(draft: Draft) -> dict[str, object]:
    arguments = icpc_shared.default_arguments(draft)
    if arguments is None:
        return icpc_shared.legacy_validation(draft)
    return {"validation": "default"} | ({"validator_flags": " ".join(arguments)} if arguments else {})


def _add_submissions(draft: Draft) -> None:
    """The importer finds a folder only by its own entry in the zip, and takes only the files directly in it."""
    for solution in solutions_of(draft):
        files = _flat_sources(draft, solution)
        if solution.folder not in icpc_shared.LEGACY_FOLDERS:
            draft.omitted.append(f"{solution.name} (the format has no folder for what is expected)")
        elif files is None:
            draft.omitted.append(f"{solution.name} (DOMjudge takes no files in folders of their own)")
        else:
            path = add_program(draft, f"submissions/{solution.folder}", solution, files)
            if path not in draft.files:
                draft.add(f"{path}/", b"")


def _flat_sources(draft: Draft, solution: Solution) -> dict[str, bytes] | None:
    """None of them in a folder, and the main one first: that is the one that DOMjudge starts."""
    files = sources_of(draft, solution)
    source = ToolSource(Tool(solution.path, "icpc"), solution.name, "checker", files)
    if not any("/" in name for name in files):
        return {name: files[name] for name in (*source.programs, *files)}
    if source.language in ("c", "cpp") and len(source.programs) == 1:
        return {PurePosixPath(source.programs[0]).name: one_file(source, keep_testlib=False)}
    return None


def _add_statements(draft: Draft) -> None:
    """DOMjudge shows one file, and offers attachments for download."""
    for index, statement in enumerate(prose.statements_of(draft)):
        if page := statement.pdf or statement.html:
            stem = f"attachments/statement.{statement.language}" if index else "problem"
            draft.add(f"{stem}.{'pdf' if statement.pdf else 'html'}", page)


def _add_build_script(draft: Draft) -> None:
    """DOMjudge puts a validator's files into one folder and, unless a script says otherwise, builds only one."""
    paths = [PurePosixPath(path) for path in draft.files if path.startswith("output_validators/")]
    if nested := [path for path in paths if len(path.parts) > 3]:
        raise Rejected(f"DOMjudge would move {nested[0].name} out of its folder", hint="put it beside the main file")
    if any(path.name in ("build", "run") for path in paths):
        return
    compiled = [path.name for path in paths if language_name(path.name) == "cpp"]
    if len(compiled) > 1:
        command = shlex.join(["g++", "-O2", "-std=gnu++20", "-o", "run", *compiled])
    elif len(paths) > 1 and any(path.name == "main.py" for path in paths):
        command = """printf '#!/bin/sh\\nexec python3 "$(dirname "$0")/main.py" "$@"\\n' >run && chmod +x run"""
    else:
        return
    draft.add(script := f"{paths[0].parent}/build", f"#!/bin/sh\n{command}\n")
    draft.executables.add(script)

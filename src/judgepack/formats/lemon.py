"""LemonLime, which has no importer: a contest is a folder that it opens in place, on the coach's own machine."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from judgepack.diagnostics import Rejected
from judgepack.finished import Test
from judgepack.formats import graders, prose
from judgepack.formats.attachments import add_attachments
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft
from judgepack.formats.names import distinct_names, usual_name
from judgepack.formats.parts import Part
from judgepack.formats.scoring import (
    flattened,
    groups_of,
    nested,
    require_whole_credit,
    split,
    whole_points,
    whole_points_per_test,
)
from judgepack.formats.solutions import accepted, single_files, sources_of
from judgepack.formats.zipped import zip_parts
from judgepack.workspace.model import in_language

DEPENDENCY = "_lemon_SUbtaskDEPENDENCE_fLAg"
"""After a subtask's number, among the inputs of one that needs it."""
ORDINARY, OUTPUT_ONLY, WITH_GRADER = range(3)
_LEMON_CHECKER = 4
_COMPILERS = ("gcc", "g++", "fpc", "fbc", "jdk", "python")
"""As LemonLime's wizard names them."""

# cmd.exe reads a script in the machine's code page, so this is ASCII.
_BUILD_ON_WINDOWS = r"""@echo off
rem Builds every problem's checker. If g++ is not on PATH, drop g++.exe onto this file.
setlocal
if not "%~1"=="" set "PATH=%~dp1;%PATH%"
cd /d "%~dp0"
for /d %%P in (data\*) do if exist "%%P\checker.flags" (
    g++ "@%%P\checker.flags" -static -o "%%P\checker.exe" "%%P\checker.cpp" || goto failed
)
echo The checkers are built.
pause
exit /b 0
:failed
echo A checker was NOT built. If g++ was not found, drop g++.exe onto this file.
pause
exit /b 1
""".replace("\n", "\r\n")
_BUILD_ELSEWHERE = """\
#!/bin/sh
# Builds every problem's checker. The contest names it checker.exe on every system.
set -e
cd "$(dirname "$0")"
for flags in data/*/checker.flags; do
    g++ "@$flags" -o "${flags%.flags}.exe" "${flags%.flags}.cpp"
done
echo "The checkers are built."
"""


def pack(drafts: Sequence[Draft]) -> list[Part]:
    first = drafts[0]
    home = "contest" if len(drafts) > 1 else first.name
    title = in_language(first.problem.workspace.titles, "zh") if len(drafts) > 1 else first.problem.title("zh")
    tasks = [json.loads(text) for draft in drafts for text in draft.text if isinstance(text, bytes)]
    contest = {"version": "1.0", "contestTitle": title or home, "tasks": tasks, "contestants": []}
    files: dict[str, Part] = {
        f"{home}.cdf": (json.dumps(contest, ensure_ascii=False, indent=2) + "\n").encode(),
        "build-checkers.bat": _BUILD_ON_WINDOWS.encode(),
        "build-checkers.sh": _BUILD_ELSEWHERE.encode(),
    }
    files |= {path: content for draft in drafts for path, content in draft.files.items()}
    inside = {f"{home}/{path}": content for path, content in files.items()}
    return zip_parts(inside, {f"{home}/build-checkers.sh"}, first.engine)


def describe(draft: Draft) -> None:
    problem = draft.problem
    task = {
        "problemTitle": problem.title("zh"),
        "sourceFileName": problem.id,
        "inputFileName": problem.input_file or "",
        "outputFileName": problem.output_file or "",
        "standardInputCheck": not problem.input_file,
        "standardOutputCheck": not problem.output_file,
        "subFolderCheck": True,
        "taskType": OUTPUT_ONLY if draft.output_only else ORDINARY,
        "comparisonMode": _LEMON_CHECKER,
        "diffArguments": "",
        "realPrecision": 3,
        "specialJudge": _add_checker(draft),
        "answerFileExtension": "out",
        "compilerConfiguration": dict.fromkeys(_COMPILERS, "default"),
        "testCases": _subtasks(draft),
    }
    draft.text.append(json.dumps(task | _grader(draft)).encode())
    _add_solutions(draft)
    draft.omit_validators()
    _add_handouts(draft)
    draft.steps += [
        "Unpack the archive outside out/, and run build-checkers.bat in it; on Linux or macOS, build-checkers.sh.",
        "Give contestants the folder down/, and nothing else.",
        "Put each contestant's files in source/NAME/PROBLEM/, open the .cdf file in LemonLime, and refresh the list.",
        "Open Settings and press OK, so that every problem knows your compilers. "
        "Then choose each problem's compiler options: LemonLime's default has no -O2.",
    ]


def _add_checker(draft: Draft) -> str:
    """Returns where it is once built. LemonLime compiles none, and minds line breaks in its own comparisons."""
    program = ported(draft, "lemon")
    draft.add(f"data/{draft.name}/checker.cpp", program.files[program.main])
    draft.add(f"data/{draft.name}/checker.flags", f"-O2 -w -std={program.standard}\n")
    return f"{draft.name}/checker.exe"


def _grader(draft: Draft) -> dict[str, object]:
    if not draft.problem.grader:
        return {}
    graders.kept_languages(draft, "cpp")
    name, header = graders.only_header(draft)
    draft.add_all(f"data/{draft.name}", {"grader.cpp": graders.one_source(draft, "cpp"), name: header})
    return {
        "taskType": WITH_GRADER,
        "interactor": f"{draft.name}/{name}",
        "interactorName": name,
        "grader": f"{draft.name}/grader.cpp",
        "compilerConfiguration": dict.fromkeys(_COMPILERS, "disable") | {"g++": "default"},
    }


def _subtasks(draft: Draft) -> list[dict[str, object]]:
    """One that is worth nothing passes whatever the output, so there is none such."""
    groups = groups_of(draft)
    for group in groups:
        whole_points_per_test(group)
    if all(group.points for group in groups) and not draft.partial:
        groups = split(nested(groups, draft))
    else:
        groups = [group for group in flattened(split(groups), draft) if group.points]
    if not groups:
        raise Rejected("no subtask has any points, and LemonLime judges only those that have")
    require_whole_credit(groups, draft)
    stems = _add_tests(draft, {test for group in groups for test in group.tests})
    ids = {group.name: index for index, group in enumerate(groups, 1)}
    return [
        {
            "fullScore": whole_points(group),
            "timeLimit": draft.milliseconds,
            "memoryLimit": draft.mebibytes,
            "inputFiles": [f"{stems[test]}.in" for test in group.tests]
            + [f"{ids[name]}{DEPENDENCY}" for name in group.needs],
            "outputFiles": [f"{stems[test]}.ans" for test in group.tests],
        }
        for group in groups
    ]


def _add_tests(draft: Draft, scored: set[Test]) -> dict[Test, str]:
    tests = [test for test in draft.tests if test in scored]
    if worthless := [test.name for test in draft.tests if test not in scored]:
        draft.remark("note", f"LemonLime has no tests without points, so it does not run {', '.join(worthless)}")
    stems = {test: f"{draft.name}/{draft.name}{number}" for number, test in enumerate(tests, 1)}
    if draft.output_only:  # Contestants' outputs are named like the inputs.
        stems = {test: f"{draft.name}/{test.name}" for test in tests}
    for test, stem in stems.items():
        draft.add_test(test, f"data/{stem}.in", f"data/{stem}.ans")
    return stems


def _add_handouts(draft: Draft) -> None:
    """LemonLime shows contestants nothing. Coaches keep what they hand out in down/."""
    home = f"down/{draft.problem.id}"
    for statement in prose.statements_of(draft):
        if statement.pdf:
            draft.add(f"{home}/statement.{statement.language}.pdf", statement.pdf)
    for number, sample in enumerate(draft.shown_samples, 1):
        draft.add_test(sample, f"{home}/{draft.problem.id}{number}.in", f"{home}/{draft.problem.id}{number}.ans")
    add_attachments(draft, home)


def _add_solutions(draft: Draft) -> None:
    """As contestants, so that the coach can try the machine: the reference as `std`, the others under their names."""
    if draft.output_only:
        draft.omit_solutions()
        return
    problem = draft.problem
    fitting = single_files(draft, ("cpp",) if problem.grader else ("c", "cpp", "python"), "that is judged there")
    reference = next((solution for solution in accepted(draft) if solution in fitting), None)
    names = ("std" if one is reference else f"std-{one.folder}-{one.path.stem}" for one in fitting)
    for solution, contestant in zip(fitting, distinct_names(names), strict=True):
        (source,) = sources_of(draft, solution).values()
        ending = PurePosixPath(usual_name(solution.path.name)).suffix
        draft.add(f"source/{contestant}/{problem.id}/{problem.id}{ending}", source)

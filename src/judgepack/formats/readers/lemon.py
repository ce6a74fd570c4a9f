"""A contest of Lemon or LemonLime: NAME.cdf, with data/ and source/ beside it."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from typing import Any

from pydantic import Field

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.lemon import DEPENDENCY, ORDINARY, OUTPUT_ONLY, WITH_GRADER
from judgepack.formats.readers.attachments import add_attachments
from judgepack.formats.readers.checkers import leave_undecided
from judgepack.formats.readers.deciding import (
    SAME_LINES,
    SAME_TOKENS_ON_EACH_LINE,
    compare_by_lines,
    gives_partial,
    undecide_points,
    use_named,
)
from judgepack.formats.readers.graders import use_grader
from judgepack.formats.readers.lemon_binary import MAGIC, read_binary
from judgepack.formats.readers.listed import (
    json_in,
    listed_case,
    refusal,
    set_groups,
    set_limits,
    with_needed_tests,
)
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Group, Package
from judgepack.formats.readers.pairs import add_statements, paired
from judgepack.formats.readers.programs import add_solution, is_program, read_program
from judgepack.formats.readers.samples import add_samples
from judgepack.formats.readers.settings import Amount, Settings, undecide_unknown
from judgepack.formats.readers.tree import File, Tree
from judgepack.programming_languages import endings
from judgepack.workspace.model import Folder

_BY_LINES, _IGNORING_SPACES, _DIFF, _NUMBERS, _LEMON_CHECKER, _TESTLIB_CHECKER = range(6)
_DIFF_FLAGS = {
    **dict.fromkeys(("-b", "--ignore-space-change"), ("space_amount", "last_blank_lines")),
    **dict.fromkeys(("-Z", "--ignore-trailing-space"), ("line_end_space", "last_blank_lines")),
    **dict.fromkeys(("-B", "--ignore-blank-lines"), ("blank_lines",)),
    **dict.fromkeys(("-a", "--text", "-q", "--brief"), ()),
    "--strip-trailing-cr": ("carriage_returns",),
}
_PRINTED_SIZE = 4096
_OF_OTHER_KINDS = {"subFolderCheck", "answerFileExtension"}


class _LemonSubtask(Settings):
    points: Amount = Field(alias="fullScore")
    milliseconds: Amount = Field(alias="timeLimit")
    mebibytes: Amount = Field(alias="memoryLimit")
    inputs: list[str] = Field(alias="inputFiles")
    answers: list[str] = Field(alias="outputFiles")


class _Task(Settings):
    title: str = Field("", alias="problemTitle")
    source: str = Field("", alias="sourceFileName")
    input_file: str = Field("", alias="inputFileName")
    output_file: str = Field("", alias="outputFileName")
    reads_stdin: bool = Field(False, alias="standardInputCheck")
    writes_stdout: bool = Field(False, alias="standardOutputCheck")
    kind: int = Field(0, alias="taskType")
    comparison: int | None = Field(None, alias="comparisonMode")
    diff_flags: str = Field("", alias="diffArguments")
    digits: int = Field(3, alias="realPrecision")
    checker: str = Field("", alias="specialJudge")
    grader: str = ""
    header: str = Field("", alias="interactor")
    header_name: str = Field("", alias="interactorName")
    compilers: dict[str, str] = Field({}, alias="compilerConfiguration")
    subtasks: list[_LemonSubtask] = Field([], alias="testCases")


class _Contest(Settings):
    tasks: list[Any]


def is_lemon(file: File) -> bool:
    return file.suffix.lower() == ".cdf" and holds(file, rb"\A" + re.escape(MAGIC) + rb'|"(?:contestTitle|tasks)"')


def read_lemon(file: File, tree: Tree) -> list[Package | Rejected]:
    written = read_binary(file) if file.read().startswith(MAGIC) else json_in(file)
    tree.ignore(r"build-checkers\.(?:bat|sh)|data/[^/]+/checker\.flags")  # An export from here has them.
    found: list[Package | Rejected] = []
    for entry in _Contest.of(written, file).tasks:
        try:
            found.append(_read_task(_Task.of(entry, file), file, tree))
        except Rejected as fault:
            title, said = entry.get("problemTitle") if isinstance(entry, dict) else None, fault.diagnostic
            found.append(Rejected(f"task `{excerpt(str(title))}`: {said.message}", said.place, said.hint))
    return found


def _read_task(task: _Task, file: File, tree: Tree) -> Package:
    package = Package("lemon", task.source or task.title, file.place, {"": task.title})
    if task.kind not in (ORDINARY, OUTPUT_ONLY, WITH_GRADER):
        raise refusal(package, "for which contestants hand in several programs")
    if not task.subtasks:
        raise Rejected("this problem has no test", file.place)
    undecide_unknown(package, task, file, _OF_OTHER_KINDS)
    barred = [f"`{excerpt(name)}`" for name, setting in task.compilers.items() if setting == "disable"]
    if task.kind == WITH_GRADER:  # Only C++ can be linked with it.
        _add_grader(package, tree.folder("data"), task)
    elif barred and task.kind == ORDINARY:
        package.undecide(
            f"the task forbids the compiler {listed(barred)}, and here every language is judged; check that"
        )
    if task.kind == OUTPUT_ONLY:
        package.keys["output_only"] = True
    else:
        package.keys["input_file"] = "" if task.reads_stdin else task.input_file
        package.keys["output_file"] = "" if task.writes_stdout else task.output_file
    set_limits(
        package, (each.milliseconds / 1000 for each in task.subtasks), (each.mebibytes for each in task.subtasks)
    )
    groups = [_group(package, tree.folder("data"), str(at), each) for at, each in enumerate(task.subtasks, 1)]
    set_groups(package, groups)
    _add_checker(package, tree, task)
    if gives_partial(package):
        set_groups(package, with_needed_tests(package, groups))
    handed_out = paired(tree.folder(f"down/{task.source}")).values()
    add_samples(package, [(given, answer) for given, answer in handed_out if answer and given.size <= _PRINTED_SIZE])
    for solution in tree.folder("source/std").files.values():
        if is_program(solution) and PurePosixPath(solution.name).stem == task.source:
            add_solution(package, Folder.ACCEPTED, read_program(solution))
    add_statements(package, tree.folder(f"down/{task.source}"))
    add_attachments(package, tree.folder(f"down/{task.source}"))
    return package


def _add_grader(package: Package, data: Tree, task: _Task) -> None:
    source, header = (data.file(path.replace("\\", "/")) for path in (task.grader, task.header))
    files = {"grader.cpp": source.take()} if source else {}
    use_grader(package, files | ({task.header_name or header.name: header.take()} if header else {}))


def _group(package: Package, data: Tree, name: str, subtask: _LemonSubtask) -> Group:
    inputs = [entry for entry in subtask.inputs if not entry.endswith(DEPENDENCY)]
    depends = [entry.removesuffix(DEPENDENCY) for entry in subtask.inputs if entry.endswith(DEPENDENCY)]
    if len(inputs) != len(subtask.answers):
        raise Rejected(f"subtask {name} has {len(inputs)} inputs and {len(subtask.answers)} answers", package.place)
    cases = [listed_case(package, data, *names) for names in zip(inputs, subtask.answers, strict=True)]
    return Group(name, subtask.points, cases, len(cases) == 1, depends)


def _add_checker(package: Package, tree: Tree, task: _Task) -> None:
    flags = task.diff_flags.split()
    if task.comparison == _BY_LINES:
        compare_by_lines(package, *SAME_LINES)
    elif task.comparison == _IGNORING_SPACES:
        compare_by_lines(package, *SAME_TOKENS_ON_EACH_LINE)
    elif task.comparison == _DIFF and set(flags) <= _DIFF_FLAGS.keys():
        compare_by_lines(package, *dict.fromkeys(ignored for flag in flags for ignored in _DIFF_FLAGS[flag]))
    elif task.comparison == _NUMBERS:
        package.keys["checker"] = f"float 1e-{task.digits}"
    elif task.comparison in (_LEMON_CHECKER, _TESTLIB_CHECKER):
        protocol = "lemon" if task.comparison == _LEMON_CHECKER else "testlib"
        testlib = use_named(package, "checker", tree, _source_of(tree, task.checker), protocol, tree.folder("data"))
        undecide_points(package, testlib if task.comparison == _LEMON_CHECKER else None)
    else:
        reason = f"the comparison mode {task.comparison} with `{excerpt(task.diff_flags)}` is not known here"
        leave_undecided(package, "checker", reason, package.place)


def _source_of(tree: Tree, executable: str) -> str:
    """The contest names only the compiled checker. Its source is looked for beside it."""
    stem = "data/" + re.sub(r"\.(?:exe|out|bin)$", "", executable.replace("\\", "/"), flags=re.IGNORECASE)
    return next((stem + ending for ending in endings("cpp", "c") if stem + ending in tree.files), f"{stem}.cpp")

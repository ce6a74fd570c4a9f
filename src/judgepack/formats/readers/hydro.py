"""One problem of a Hydro archive."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Any, Literal

from pydantic import Field

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.names import NOT_RUN
from judgepack.formats.readers.attachments import add_attachments
from judgepack.formats.readers.checkers import STANDARD, leave_undecided, use_own_checker, use_program
from judgepack.formats.readers.exported import is_exported, is_exported_checker
from judgepack.formats.readers.hydro_kinds import add_extra_files, set_output_only
from judgepack.formats.readers.hydro_statements import add_statements
from judgepack.formats.readers.listed import refusal
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.pairs import paired
from judgepack.formats.readers.points import with_shares
from judgepack.formats.readers.programs import (
    PackagedProgram,
    add_solution,
    add_validator,
    is_program,
    read_if_whole,
    read_program,
)
from judgepack.formats.readers.settings import Amount, Settings, number_in, text_of, undecide_unknown
from judgepack.formats.readers.tree import File, Tree
from judgepack.judging.scoring import FULL_SCORE
from judgepack.programming_languages import HEADERS
from judgepack.workspace.kinds import DeciderRole
from judgepack.workspace.model import Folder

_UNITS = {
    "time": {"": Fraction(1, 1000), "ms": Fraction(1, 1000), "s": Fraction(1), "us": Fraction(1, 10**6)},
    "memory": {"": Fraction(1), "k": Fraction(1, 1024), "m": Fraction(1), "g": Fraction(1024)},
}
_WITHOUT_BEARING = {"detail"}
_DESCRIPTIVE = {"owner", "maintainer", "tag", "difficulty", "hidden", "nSubmit", "nAccept", "docId", "html"}


class _Limited(Settings):
    time: str | None = None
    memory: str | None = None
    score: Amount = Fraction(0)


class _HydroCase(_Limited):
    input: str
    output: str = ""
    id: str = ""


class _HydroSubtask(_Limited):
    id: str | None = None
    type: Literal["min", "max", "sum"] = "min"
    needs: list[str] = Field([], alias="if")
    cases: list[_HydroCase] = Field([])


class _HydroConfig(_Limited):
    type: str = "default"
    checker_type: str = "default"
    checker: str | dict[str, str] = ""
    interactor: str | dict[str, str] = ""
    validator: str | dict[str, str] = ""
    filename: str = ""
    judge_extra_files: list[str] = Field([])
    user_extra_files: list[str] = Field([])
    langs: list[str] = Field([])
    sub_type: str = Field("", alias="subType")
    multi_pass: Amount = Fraction(0)
    subtasks: list[_HydroSubtask] = Field([])
    cases: list[_HydroCase] = Field([])


class _HydroLimits(Settings):
    time_limit: Amount | None = None
    memory: Amount | None = None


class _Description(Settings):
    title: str = ""
    name: str = ""
    pid: str = ""
    content: Any = ""
    limits: _HydroLimits = _HydroLimits.model_construct()


def is_hydro(tree: Tree) -> bool:
    """A problem's folder, or only its test data."""
    stated = any(re.fullmatch(r"problem(?:_\w+)?\.md|testdata/.*", name) for name in tree.files)
    only_data = "config.yaml" in tree.files and any(re.search(r"\d|\.in$", file.name) for file in tree.own_files)
    return ("problem.yaml" in tree.files and stated) or "testdata/config.yaml" in tree.files or only_data


def read_hydro(tree: Tree) -> Package:
    data = tree.folder("testdata") if tree.folder("testdata").files else tree
    data.require_whole()
    described, configured = _Description.read(tree.file("problem.yaml")), data.file("config.yaml", "config.yml")
    config, title = _HydroConfig.read(configured), described.title or described.name
    package = Package("hydro", described.pid or title or tree.name, Place((configured or tree).path), {"": title})
    if config.type not in ("default", "interactive", "submit_answer"):
        raise refusal(package, f"of the kind `{excerpt(config.type)}`")
    if not configured and (older := data.file("config.ini")):
        config.subtasks = _from_ini(older)
    # Hydro puts the files of a subfolder beside the others.
    data = Tree(data.path, {file.name: file for file in data.files.values()} | data.files)
    _add_tests(package, data, config)
    _add_programs(package, tree, data, config)
    add_statements(package, tree, str(described.content), config.type == "interactive" or config.multi_pass > 1)
    add_extra_files(package, data, config.user_extra_files, config.langs)
    if config.type == "submit_answer":
        set_output_only(package, config.sub_type == "multi", config.filename)
    elif config.filename:
        package.keys |= {"input_file": f"{config.filename}.in", "output_file": f"{config.filename}.out"}
    undecide_unknown(package, config, configured, _WITHOUT_BEARING)
    undecide_unknown(package, described, tree.file("problem.yaml"), _DESCRIPTIVE)
    _report_misplaced(package, data, config, described.limits)
    add_attachments(package, tree.folder("additional_file"))
    return package


def _report_misplaced(package: Package, data: Tree, config: _HydroConfig, limits: _HydroLimits) -> None:
    if limits.time_limit not in (None, package.seconds) or limits.memory not in (None, package.mebibytes):
        package.seconds, package.mebibytes = limits.time_limit or package.seconds, limits.memory or package.mebibytes
        package.undecide(
            "problem.yaml has `limits` that only Hydro 5 prefers to those of config.yaml; check both limits"
        )
    if config.score not in (0, FULL_SCORE):
        package.undecide("config.yaml has a `score` outside any subtask, which Hydro no longer reads; check `subtasks`")
    for name in config.judge_extra_files:
        if PurePosixPath(name).suffix not in {*HEADERS, ".py"}:
            package.undecide(f"the checker may read {excerpt(name)}, which it is not given here; change the checker")
    judged = {file for case in package.cases for file in case.files.values()}
    taken = {file.name: file for file in judged}
    namesakes = (file for file in data.files.values() if file.name in taken and file not in judged)
    if hidden := sorted({file.name for file in namesakes if file.digest != taken[file.name].digest}):
        clash = f"several folders hold a different {listed(map(excerpt, hidden))}, and Hydro keeps only one of each"
        package.undecide(f"{clash}; add the tests that are missing to tests/")


def _from_ini(file: File) -> list[_HydroSubtask]:
    """A count, and then a line for each test: input|output|seconds|points|kilobytes."""
    subtasks = []
    for line in text_of(file).strip().split("\n")[1:]:
        given, answer, seconds, points, kilobytes, *_ = [*map(str.strip, line.split("|")), *[""] * 4]
        keys = {"cases": [{"input": given, "output": answer}], "time": f"{seconds}s", "score": points}
        subtasks.append(_HydroSubtask.of(keys | {"memory": f"{kilobytes}k" if kilobytes.isdigit() else "256m"}, file))
    return subtasks


def _add_tests(package: Package, data: Tree, config: _HydroConfig) -> None:
    subtasks = [_HydroSubtask.model_construct(type="sum", cases=config.cases)] if config.cases else config.subtasks
    if not any(subtask.cases for subtask in subtasks):
        subtasks = _detected(package, data, subtasks)
    named = {subtask.id or str(position): subtask for position, subtask in enumerate(subtasks, 1)}
    if len(named) < len(subtasks):
        raise Rejected("two subtasks have the same id", package.place)
    named = dict(sorted(named.items(), key=lambda item: (len(item[0]), item[0])))
    for (name, subtask), points in zip(named.items(), _shares(FULL_SCORE, list(named.values())), strict=True):
        cases = [_case(package, data, case, name if len(named) > 1 else "") for case in subtask.cases]
        if subtask.type == "max":
            package.undecide(f"subtask {excerpt(name)} scores its best test there, and needs them all here; change it")
        elif subtask.type == "min" and any(case.score not in (0, points) for case in subtask.cases):
            package.undecide(
                f"subtask {excerpt(name)} passes as a whole, but its tests have scores; check its `points`"
            )
        weights = _shares(points, subtask.cases) if subtask.type == "sum" else []
        total = sum(weights, Fraction(0)) if weights else points
        package.cases += cases
        package.groups += [Group(name, total, cases, bool(weights), subtask.needs, weights)]
    if [(group.points, group.summed) for group in package.groups] == [(FULL_SCORE, False)]:
        package.groups = []
    owners = [(case, subtask, config) for subtask in subtasks for case in subtask.cases]
    package.seconds = _limit(package, "time", owners, "1s")
    package.mebibytes = _limit(package, "memory", owners, "256m")


def _detected(package: Package, data: Tree, stated: Sequence[_HydroSubtask]) -> list[_HydroSubtask]:
    """Where no case is listed, `2-7.in` is in subtask 2, and `7.in` in subtask 1, which is then summed."""
    found = {subtask.id or str(at): subtask.model_copy(update={"cases": []}) for at, subtask in enumerate(stated, 1)}
    unseen = []
    for given, answer in paired(Tree(data.path, {file.name: file for file in data.files.values()})).values():
        numbers = re.fullmatch(r".*?(?:(\d*)[-_])?\d+\.(?:in|txt|in\.txt)|\D*\.in\d+|\d+[-_].*\.in", given.name.lower())
        if not (numbers and answer):
            unseen.append(excerpt(given.name))
            continue
        name, kind = (numbers[1].lstrip("0") or "0", "min") if numbers[1] else ("1", "sum")
        subtask = found.setdefault(name, _HydroSubtask.model_construct(id=name, type=kind, cases=[]))
        subtask.cases.append(_HydroCase.model_construct(input=given.name, output=answer.name))
    if unseen:
        package.undecide(f"Hydro takes {listed(unseen)} for no test, and so it is none here; add any that is to tests/")
    return list(found.values())


def _shares(total: Fraction, parts: Sequence[_Limited]) -> list[Fraction]:
    """Parts with no score share what is left, in whole points; the last ones get the remainder."""
    unset = [at for at, part in enumerate(parts) if not part.score]
    each, extra = divmod(max(int(total - sum(part.score for part in parts)), 0), len(unset) or 1)
    given = {at: Fraction(each + (rank >= len(unset) - extra)) for rank, at in enumerate(unset)}
    return [given.get(at, part.score) for at, part in enumerate(parts)]


def _case(package: Package, data: Tree, listed_case: _HydroCase, subtask: str) -> Case:
    for name in (listed_case.input, listed_case.output):
        if name not in ("", "/dev/null") and name not in data.files:
            raise Rejected(f"the test file `{excerpt(name)}` is listed but missing", package.place)
    given = data.file(listed_case.input) or File.holding(listed_case.input, b"")
    stem = given.name.removesuffix(given.suffix)
    answer = data.file(listed_case.output) or File.holding(listed_case.output, b"")
    return Case(stem if not subtask or stem.startswith(f"{subtask}-") else f"{subtask}-{stem}", given, answer)


def _limit(package: Package, kind: str, owners: Sequence[Sequence[_Limited]], usual: str) -> Fraction:
    """A case's limit is its own, else its subtask's, else the problem's."""
    limits = set()
    for written in {next(filter(None, (getattr(each, kind) for each in owner)), usual) for owner in owners} or {usual}:
        amount, unit = re.split(r"(?=[a-z]|$)", written.lower(), maxsplit=1)
        if (unit := unit.removesuffix("b").removesuffix("i")) not in _UNITS[kind]:
            raise Rejected(f"`{excerpt(written)}` is not a {kind} limit", package.place)
        limits.add(number_in(amount, f"the {kind} limit", package.place) * _UNITS[kind][unit])
    if len(limits) > 1:
        package.undecide(f"the tests have different {kind} limits, and here all have the largest; check `{kind}_limit`")
    return max(limits)


def _program(data: Tree, named: str | dict[str, str]) -> PackagedProgram | None:
    file = data.file(named.get("file", "") if isinstance(named, dict) else named)
    return _with_plain_ending(read_program(file, data)) if file else None


def _with_plain_ending(program: PackagedProgram) -> PackagedProgram:
    """Hydro's names end in the id of a language, as in `check.cc.cc17o2` and `sum.py3`."""
    return program.renamed(re.sub(r"\.(?:(cc|cpp)(?:(?:\.\w+)+|\d\w*)|(py)(?:3|\.\w+3))$", r".\1\2", program.name))


def _add_programs(package: Package, tree: Tree, data: Tree, config: _HydroConfig) -> None:
    role: DeciderRole = "interactor" if config.type == "interactive" else "checker"
    protocol = "testlib" if role == "interactor" else config.checker_type.replace("kattis", "icpc")
    named = config.interactor if role == "interactor" else config.checker
    if protocol in ("default", "strict") and (config.checker or config.interactor):
        unused = excerpt(str(config.checker or config.interactor))
        package.undecide(f"config.yaml names `{unused}`, but without the type that makes Hydro run it; check `checker`")
    if protocol == "default":
        package.keys["checker"] = "lines"
    elif protocol == "strict":
        use_own_checker(package, "comparing.cpp", "case_sensitive", "space_change_sensitive", "any_line_ends")
    elif program := _program(data, named):
        # Hydro reads a number above 1 as percent.
        scaled = with_shares(program, "points > 1 ? points / 100 : points") if protocol == "testlib" else program
        use_program(package, "checker" if is_exported_checker(program) else role, scaled, protocol)
        if config.multi_pass > 1:
            package.keys["passes"] = int(config.multi_pass)
            if program.mentions(rb"HYDRO_MULTI_PASS|\bstate\.txt") and not is_exported(program):
                package.undecide(f"the {role} is not told the pass here, nor the solution state.txt; check them")
    elif isinstance(named, str) and named in STANDARD:
        package.keys["checker"] = STANDARD[named]
    else:
        leave_undecided(package, role, f"the package lacks `{excerpt(str(named))}`", package.place)
    if config.multi_pass > 1 and "passes" not in package.keys:
        package.undecide("config.yaml sets `multi_pass`, with no program for it; set `checker` and `passes`")
    if (validator := _program(data, config.validator)) and (name := add_validator(package, validator)):
        for case in package.cases:
            case.validators = (name,)
    for entry in filter(
        is_program, (*tree.folder("std").own_files, *tree.folder(f"{NOT_RUN}/accepted").children.values())
    ):
        if solution := read_if_whole(package, entry):
            add_solution(package, Folder.ACCEPTED, _with_plain_ending(solution))

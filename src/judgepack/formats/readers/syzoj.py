"""SYZOJ's test data: data.yml, or pairs beside a checker named spj_LANGUAGE."""

from __future__ import annotations

import re
from typing import Literal

from pydantic import Field

from judgepack.diagnostics import Place
from judgepack.formats.readers.deciding import (
    compare_by_lines,
    undecide_partial,
    undecide_points,
    use_named,
)
from judgepack.formats.readers.graders import use_grader
from judgepack.formats.readers.listed import listed_case, set_groups
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.pairs import add_statements, undecide_unpaired
from judgepack.formats.readers.settings import Amount, Settings, undecide_unknown
from judgepack.formats.readers.tree import File, Tree
from judgepack.formats.readers.unread import undecide_unlisted
from judgepack.judging.scoring import FULL_SCORE
from judgepack.workspace.folders import natural_order
from judgepack.workspace.kinds import DeciderRole

_LANGUAGES = r"c|cpp\d*|csharp|haskell|java|lua(?:jit)?|nodejs|ocaml|pascal|python\d|ruby|vala|vbnet"


class _SyzojSubtask(Settings):
    score: Amount
    type: Literal["sum", "min", "mul"]
    cases: list[str]


class _SyzojProgram(Settings):
    name: str = Field(alias="fileName")
    language: str = ""


class _ExtraFile(Settings):
    name: str
    dest: str


class _ExtraSources(Settings):
    language: str
    files: list[_ExtraFile] = Field([])


class _SyzojConfig(Settings):
    subtasks: list[_SyzojSubtask] = Field([])
    given: str = Field("", alias="inputFile")
    answer: str = Field("", alias="outputFile")
    submitted: str = Field("", alias="userOutput")
    checker: _SyzojProgram | None = Field(None, alias="specialJudge")
    interactor: _SyzojProgram | None = None
    graders: list[_ExtraSources] = Field([], alias="extraSourceFiles")


def is_syzoj(tree: Tree) -> bool:
    config = tree.file("data.yml")
    return holds(config, rb"\bsubtasks\b") if config else bool(_checker_by_name(tree) and _unlisted(tree))


def read_syzoj(tree: Tree) -> Package:
    configured = tree.file("data.yml")
    package, config = Package("syzoj", tree.name, Place((configured or tree).path)), _SyzojConfig.read(configured)
    package.keys["output_only"] = bool(config.submitted)
    undecide_unknown(package, config, configured, {"fullScore"})
    # The site puts the files of a subfolder beside the others.
    data = Tree(tree.path, {file.name: file for file in tree.files.values()} | tree.files)
    if configured:
        set_groups(package, [_group(package, data, config, at) for at in range(len(config.subtasks))])
    else:
        tree.require_whole()
        set_groups(package, [Group("all", FULL_SCORE, _unlisted(tree), summed=True)])
        undecide_unpaired(package, tree.files.values())
    if config.graders:
        _add_grader(package, data, config.graders)
    source = config.interactor or config.checker
    role: DeciderRole = "interactor" if config.interactor else "checker"
    if name := source.name if source else "" if configured else _checker_by_name(tree):
        undecide_points(package, use_named(package, role, data, name, "syzoj"))
    else:
        compare_by_lines(package, "space_amount", "blank_lines")
    if any(subtask.type == "mul" for subtask in config.subtasks):
        undecide_partial(package, "a subtask multiplies its tests' shares there, where here it takes the least")
    package.note("SYZOJ keeps the limits and any named files on its site", package.place)
    undecide_unlisted(package, tree.files.values(), has_program=bool(name))
    add_statements(package, tree)
    return package


def _add_grader(package: Package, data: Tree, listing: list[_ExtraSources]) -> None:
    """SYZOJ only puts these files beside a solution, so a grader there is a header that holds `main`."""
    sources = {each.dest: data.file(each.name) for entry in listing for each in entry.files}
    use_grader(package, {name: file.take() for name, file in sources.items() if file and name.endswith((".h", ".hpp"))})
    if any(not (file and file.used) for file in sources.values()):
        package.undecide("of `extraSourceFiles`, only the headers that the package holds are kept; check `grader`")


def _group(package: Package, data: Tree, config: _SyzojConfig, at: int) -> Group:
    subtask = config.subtasks[at]
    cases = [
        listed_case(package, data, config.given.replace("#", name, 1), config.answer.replace("#", name, 1))
        for name in subtask.cases
    ]
    return Group(str(at + 1), subtask.score, cases, summed=subtask.type == "sum")


def _checker_by_name(tree: Tree) -> str:
    return next((file.name for file in tree.own_files if re.fullmatch(rf"spj_(?:{_LANGUAGES})\.\w+", file.name)), "")


def _unlisted(tree: Tree) -> list[Case]:
    inputs: dict[str, File] = {file.name[:-3]: file for file in tree.own_files if file.suffix == ".in"}
    cases = (
        Case(name, inputs[name], tree.file(f"{name}.out", f"{name}.ans")) for name in sorted(inputs, key=natural_order)
    )
    return [case for case in cases if case.answer]

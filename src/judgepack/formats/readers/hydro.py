"""One problem of a Hydro archive."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from pydantic import Field

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.checkers import STANDARD, Role, leave_undecided, use_comparing_program, use_program
from judgepack.formats.readers.package import Case, Group, Package, Prose, Unusable
from judgepack.formats.readers.pairs import paired
from judgepack.formats.readers.programs import Program, add_solution, add_validator, is_program, read_program
from judgepack.formats.readers.prose import LANGUAGE, language_of
from judgepack.formats.readers.samples import add_samples, typed
from judgepack.formats.readers.settings import Number, Settings, number_in, text_of
from judgepack.formats.readers.tree import File, Tree
from judgepack.judging.scoring import FULL_SCORE
from judgepack.workspace.model import Folder

_UNITS = {
    "time": {"": Fraction(1, 1000), "ms": Fraction(1, 1000), "s": Fraction(1), "us": Fraction(1, 10**6)},
    "memory": {"": Fraction(1), "k": Fraction(1, 1024), "m": Fraction(1), "g": Fraction(1024)},
}
_SAMPLE = re.compile(r"^(`{3,}) *(input|output)(\d+) *\n(.*?)^\1`* *$\n*", re.MULTILINE | re.DOTALL)
_EMPTY_SAMPLE_HEADING = re.compile(
    r"^#+ *(?:Samples?|Examples?|\w{0,4}(?:样例|示例)).{0,12}\n\s*(?=^#|\Z)", re.MULTILINE
)
_WITHOUT_MEANING_HERE = {"detail", "judge_extra_files", "subType"}


class _Limited(Settings):
    time: str | None = None
    memory: str | None = None
    score: Number = Fraction(0)


class _Case(_Limited):
    input: str
    output: str = ""


class _Subtask(_Limited):
    id: str | None = None
    type: str = "min"
    needs: list[str] = Field([], alias="if")
    cases: list[_Case] = Field([])


class _Config(_Limited):
    type: str = "default"
    checker_type: str = "default"
    checker: str | dict[str, str] = ""
    interactor: str | dict[str, str] = ""
    validator: str | dict[str, str] = ""
    filename: str = ""
    multi_pass: Number = Fraction(0)
    subtasks: list[_Subtask] = Field([])
    cases: list[_Case] = Field([])


class _Description(Settings):
    title: str = ""
    name: str = ""
    pid: str = ""
    content: Any = ""


def is_hydro(tree: Tree) -> bool:
    """A problem's folder, or only its test data."""
    stated = any(re.fullmatch(r"problem(?:_\w+)?\.md|testdata/.*", name) for name in tree.files)
    only_data = "config.yaml" in tree.files and any(re.search(r"\d|\.in$", file.name) for file in tree.own_files)
    return ("problem.yaml" in tree.files and stated) or "testdata/config.yaml" in tree.files or only_data


def read_hydro(tree: Tree) -> Package:
    data = tree.folder("testdata") if tree.folder("testdata").files else tree
    data.require_whole()
    described, configured = _Description.read(tree.file("problem.yaml")), data.file("config.yaml", "config.yml")
    config, title = _Config.read(configured), described.title or described.name
    package = Package("hydro", described.pid or title or tree.name, Place((configured or tree).path))
    if config.type not in ("default", "interactive") or config.multi_pass > 1:
        kind = "multi_pass" if config.multi_pass > 1 else excerpt(config.type)
        raise Unusable(f"judgepack cannot judge a problem of the kind `{kind}`", package.place)
    package.titles = {"": title} if title else {}
    # Hydro puts the files of a subfolder beside the others.
    data = Tree(data.path, {file.name: file for file in data.files.values()} | data.files)
    _add_tests(package, data, config)
    _add_programs(package, tree, data, config)
    _add_documents(package, tree, described, config.type == "interactive")
    if config.filename:
        package.keys |= {"input_file": f"{config.filename}.in", "output_file": f"{config.filename}.out"}
    if others := [f"`{excerpt(key)}`" for key in config.model_extra or () if key not in _WITHOUT_MEANING_HERE]:
        package.warn(f"not carried over: {listed(others)}", package.place)
    return package


def _add_tests(package: Package, data: Tree, config: _Config) -> None:
    subtasks = [_Subtask.model_construct(type="sum", cases=config.cases)] if config.cases else config.subtasks
    if not any(subtask.cases for subtask in subtasks):
        subtasks = _detected(data)
    named = {subtask.id or str(position): subtask for position, subtask in enumerate(subtasks, 1)}
    if len(named) < len(subtasks):
        raise Rejected("two subtasks have the same id", package.place)
    named = dict(sorted(named.items(), key=lambda item: (len(item[0]), item[0])))
    for (name, subtask), points in zip(named.items(), _shares(FULL_SCORE, list(named.values())), strict=True):
        cases = [_case(package, data, case, name if len(named) > 1 else "") for case in subtask.cases]
        if subtask.type == "max":
            package.warn(f"subtask {name} scores its best test there; here it needs them all", package.place)
        weights = _shares(points, subtask.cases) if subtask.type == "sum" else []
        total = sum(weights, Fraction(0)) if weights else points
        package.cases += cases
        package.groups += [Group(name, total, cases, bool(weights), subtask.needs, weights)] if cases else []
    if [(group.points, group.summed) for group in package.groups] == [(FULL_SCORE, False)]:
        package.groups = []
    owners = [(case, subtask, config) for subtask in subtasks for case in subtask.cases]
    package.seconds = _limit(package, "time", owners, "1s")
    package.mebibytes = _limit(package, "memory", owners, "256m")


def _detected(data: Tree) -> list[_Subtask]:
    """Where no case is listed, `2-7.in` is in subtask 2 and `7.in` in a summed one."""
    found: dict[str, list[_Case]] = {}
    for name, (given, answer) in paired(Tree(data.path, {file.name: file for file in data.files.values()})).items():
        numbers = re.search(r"(\d+)[-_]\d+$", name)
        case = _Case.model_construct(input=given.name, output=answer.name if answer else "")
        found.setdefault(numbers[1] if numbers else "", []).append(case)
    return [
        _Subtask.model_construct(id=id or "0", type="min" if id else "sum", cases=cases) for id, cases in found.items()
    ]


def _shares(total: Fraction, parts: Sequence[_Limited]) -> list[Fraction]:
    """Parts with no score share what is left, in whole points; the last ones get the remainder."""
    unset = [at for at, part in enumerate(parts) if not part.score]
    each, extra = divmod(max(int(total - sum(part.score for part in parts)), 0), len(unset) or 1)
    given = {at: Fraction(each + (rank >= len(unset) - extra)) for rank, at in enumerate(unset)}
    return [given.get(at, part.score) for at, part in enumerate(parts)]


def _case(package: Package, data: Tree, listed_case: _Case, subtask: str) -> Case:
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
        package.warn(f"its tests have different {kind} limits; here all have the largest", package.place)
    return max(limits)


def _program(data: Tree, named: str | dict[str, str]) -> Program | None:
    file = data.file(named.get("file", "") if isinstance(named, dict) else named)
    return _with_plain_ending(read_program(file, data)) if file else None


def _with_plain_ending(program: Program) -> Program:
    """Hydro's names end in the id of a language, as in `check.cc.cc17o2` and `sum.py3`."""
    return program.renamed(re.sub(r"\.(?:(cc|cpp)(?:\.\w+|\d\w*)|(py)(?:3|\.\w+3))$", r".\1\2", program.name))


def _add_programs(package: Package, tree: Tree, data: Tree, config: _Config) -> None:
    role: Role = "interactor" if config.type == "interactive" else "checker"
    protocol = "testlib" if role == "interactor" else config.checker_type.replace("kattis", "icpc")
    named = config.interactor if role == "interactor" else config.checker
    if protocol == "default":
        package.keys["checker"] = "lines"
    elif protocol == "strict":
        use_comparing_program(package, ["case_sensitive", "space_change_sensitive", "any_line_ends"])
    elif program := _program(data, named):
        use_program(package, role, program, protocol)
    elif isinstance(named, str) and named in STANDARD:
        package.keys["checker"] = STANDARD[named]
    else:
        leave_undecided(package, role, f"the package lacks `{excerpt(str(named))}`", package.place)
    if (validator := _program(data, config.validator)) and (name := add_validator(package, validator)):
        for case in package.cases:
            case.validators = (name,)
    for entry in filter(is_program, tree.folder("std").own_files):
        add_solution(package, Folder.ACCEPTED, _with_plain_ending(read_program(entry)))


def _add_documents(package: Package, tree: Tree, described: _Description, interactive: bool) -> None:
    attached = [tree.folder("additional_file")]
    matches = ((re.fullmatch(rf"problem(?:_({LANGUAGE}))?\.md", file.name), file) for file in tree.own_files)
    texts = [(match[1], text_of(file), file.place) for match, file in matches if match]
    if not texts and described.content:
        texts = [(None, str(described.content), Place(f"{tree.path}/problem.yaml"))]
    for index, (language, text, place) in enumerate(texts):
        # In an interactive problem the samples are a conversation, not the interactor's files.
        body = text if interactive else _without_samples(package, text, add=index == 0)
        embedded = re.fullmatch(r"\s*@\[(?:pdf|PDF)\]\(file://([^()?]+)[^()]*\)\s*", body)
        prose = Prose(place, (), attached, embedded and attached[0].file(embedded[1]))
        if not prose.pdf:
            prose.parts = [("html" if re.match(r"\s*<(?:h\d|p|div)\b", body) else "markdown", body)]
        package.statements[(language or language_of(text)).replace("_", "-")] = prose
    if not texts and (pdf := tree.file("problem.pdf")):
        package.statements[language_of(described.title)] = Prose(pdf.place, pdf=pdf)
    for file in [file for file in tree.folder("solution").own_files if file.suffix in (".md", ".txt", "")][:1]:
        text = text_of(file)
        package.editorials[language_of(text)] = Prose(file.place, [("markdown", text)], attached)


def _without_samples(package: Package, text: str, add: bool) -> str:
    blocks = {(side, number): content for _, side, number, content in _SAMPLE.findall(text)}
    whole = [number for side, number in blocks if side == "input" and ("output", number) in blocks]
    if add:
        add_samples(package, [typed(blocks["input", number], blocks["output", number]) for number in whole])
    text = _SAMPLE.sub(lambda block: "" if block[3] in whole else block[0], text)
    return _EMPTY_SAMPLE_HEADING.sub("", text)

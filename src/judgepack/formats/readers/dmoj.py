"""A problem's folder on a DMOJ judge: init.yml, with its tests beside it or in a zip."""

from __future__ import annotations

import codecs
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pydantic import Field

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.readers.checkers import leave_undecided, use_own_checker
from judgepack.formats.readers.deciding import compare_by_lines, undecide_partial, undecide_points, use_named
from judgepack.formats.readers.generators import Generators
from judgepack.formats.readers.graders import is_added, use_grader
from judgepack.formats.readers.listed import (
    as_the_judge_rewrites,
    listed_case,
    listed_file,
    refusal,
    set_groups,
)
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.pairs import add_statements, paired, undecide_unpaired
from judgepack.formats.readers.programs import read_program
from judgepack.formats.readers.settings import Amount, Settings, Words, undecide_unknown
from judgepack.formats.readers.tree import Tree, unzipped
from judgepack.programming_languages import HEADERS
from judgepack.workspace.folders import natural_order
from judgepack.workspace.kinds import DeciderRole

_REFUSED = {
    "custom_judge": "that is judged by a module of its own (`custom_judge`)",
    "communication": "in which several processes communicate",
}
_PROTOCOLS = {"default": "dmoj", "testlib": "coci", "coci": "coci", "cms": "cms"}
_HARMLESS = {
    *("output_prefix_length", "wall_time_factor", "feedback", "pe_allowed", "lang", "preprocessing_time"),
    *("compiler_time_limit", "checker_memory_limit"),
}
_BATCH_AND_CASE = re.compile(r"(?:(?:^|\W)(\d+)[^\d\s]+)?(\d+)[^\d\s]*$")


class _ProgramOptions(Settings):
    """Of a checker or an interactor."""

    precision: int = 6
    error_mode: str = "default"
    split_on: str = "lines"
    filter_new_line: bool = False
    files: Words = Field([])
    type: str = "default"
    flags: Words = Field([])
    time_limit: str = ""
    memory_limit: str = ""
    unbuffered: bool = True


class _DmojChecker(Settings):
    name: str
    args: _ProgramOptions | None = None


class _DmojEntry(Settings):
    """A case, a batch or the problem. What one does not set, it has from the one around it."""

    given: str = Field("", alias="in")
    answer: str = Field("", alias="out")
    points: Amount = Fraction(1)
    checker: str | _DmojChecker = "standard"
    binary_data: bool = False
    output_limit_length: int = 0
    generator: Any = None
    generator_args: list[str] = Field([])
    dependencies: list[str] = Field([])
    batched: list[_DmojEntry] | None = None

    def inside(self, outer: _DmojEntry) -> _DmojEntry:
        inherited = outer.model_fields_set & _DmojEntry.model_fields.keys() - self.model_fields_set - {"batched"}
        return self.model_copy(update={name: getattr(outer, name) for name in inherited})


class _Patterns(Settings):
    case_points: list[Amount] = Field([])


class _FileIo(Settings):
    input: str = ""
    output: str = ""


class _Signature(Settings):
    entry: str
    header: str
    allow_main: bool = False


class _DmojConfig(_DmojEntry):
    signature_grader: _Signature | None = None
    output_only: bool = False
    archive: str = ""
    test_cases: list[_DmojEntry] | _Patterns | None = None
    pretest_test_cases: list[_DmojEntry] = Field([])
    interactive: _ProgramOptions | None = None
    unbuffered: bool = False
    file_io: _FileIo | None = None


@dataclass
class _DmojTests:
    package: Package
    data: Tree
    generators: Generators
    nodes: list[_DmojEntry] = field(default_factory=list)
    """Of every case so far."""

    def groups(self, entries: Sequence[_DmojEntry], prefix: str, gates: list[str]) -> list[Group]:
        """`gates` are the groups without points so far: failing one ends the judging."""
        groups: list[Group] = []
        batches = 0
        for position, entry in enumerate(entries, 1):
            members = [entry] if entry.batched is None else [case.inside(entry) for case in entry.batched]
            batches += entry.batched is not None
            name = f"{prefix}case{position}" if entry.batched is None else f"{prefix}batch{batches}"
            if len(worths := {case.points for case in members}) > 1:
                self.package.undecide(f"the cases of {name} have different points; set its points in `subtasks`")
            points = Fraction(0) if prefix else min(worths, default=entry.points)
            needed = [f"{prefix}batch{each}" for each in entry.dependencies if entry.batched is not None]
            depends = [*gates, *needed] if points else []
            groups.append(Group(name, points, list(map(self.case, members)), entry.batched is None, depends))
            gates += [] if points else [name]
        return groups

    def case(self, node: _DmojEntry) -> Case:
        if node.batched is not None:
            raise Rejected("a batch holds another", self.package.place)
        self.nodes.append(node)
        if node.generator and not (node.given and node.answer and not node.generator_args):
            self.package.undecide("a generator makes answers there, and none is carried over; add a solution")
            return Case(str(len(self.nodes)), self.command(node))
        case = listed_case(self.package, self.data, node.given, node.answer)
        as_the_judge_rewrites(self.package, [] if node.binary_data else [case], _normalized)
        return case

    def command(self, node: _DmojEntry) -> str:
        if node.given:
            raise refusal(self.package, "whose generator works on stored inputs")
        command = None
        if isinstance(node.generator, str):
            program = read_program(listed_file(self.package, self.data, node.generator), self.data)
            command = self.generators.command(program, node.generator_args)
        if command is None:
            raise refusal(self.package, "whose generator has settings of its own, or is in an unknown language")
        return command


def is_dmoj(tree: Tree) -> bool:
    return holds(tree.file("init.yml"), rb"\b(?:test[_-]cases|archive|custom_judge)\b")


def read_dmoj(tree: Tree) -> Package:
    file = tree.files["init.yml"]
    package, config = Package("dmoj", tree.name, file.place), _DmojConfig.read(file)
    for key, value in (config.model_extra or {}).items():
        if key in _REFUSED and value not in ("false", "False"):
            raise refusal(package, _REFUSED[key])
    undecide_unknown(package, config, file, _HARMLESS)
    archive = unzipped(listed_file(package, tree, config.archive)) if config.archive else tree
    tests = _DmojTests(package, Tree(tree.path, archive.files | tree.files), Generators(package))
    entries = config.test_cases if isinstance(config.test_cases, list) else _unlisted(archive, config)
    gates: list[str] = []
    pretests = tests.groups([entry.inside(config) for entry in config.pretest_test_cases], "pre", gates)
    set_groups(package, [*pretests, *tests.groups([entry.inside(config) for entry in entries], "", gates)])
    if not isinstance(config.test_cases, list):
        undecide_unpaired(package, archive.files.values())
    _add_deciding_program(package, tree, config, tests.nodes or [config])
    if any(group.depends for group in package.groups):
        undecide_partial(package, "such a test counts as passed there, for the batches that depend on it")
    if limit := max(node.output_limit_length for node in [config, *tests.nodes]):
        package.keys["output_limit"] = f"{math.ceil(limit / 1024)}KB"
    if config.signature_grader:
        _add_grader(package, tests.data, config.signature_grader)
    if config.output_only:
        package.keys["output_only"] = True
    elif config.file_io:
        package.keys |= {"input_file": config.file_io.input, "output_file": config.file_io.output}
    package.note("DMOJ keeps the limits on its site, and whether part of the points can be earned", package.place)
    add_statements(package, tree)
    return package


def _add_grader(package: Package, data: Tree, signature: _Signature) -> None:
    """The one entry is compiled in the solution's language, be that C or C++."""
    entry, header = data.file(signature.entry), data.file(signature.header)
    if not (entry and header):
        package.undecide("the package lacks a file of its `signature_grader`; set `grader`")
        return
    names = ("grader.c", "grader.cpp") if entry.suffix == ".c" else ("grader.cpp",)
    defined = b"#define SIGNATURE_GRADER 1  /* As on DMOJ. */\n" + header.take().removeprefix(codecs.BOM_UTF8)
    use_grader(package, dict.fromkeys(names, entry.take()) | {header.name: defined})
    if not is_added(header.read()):
        rules = "" if signature.allow_main else " and have no `main`"
        package.undecide(f"here a solution must itself include {excerpt(header.name)}{rules}; say so in the statement")
    if "interactor" in package.keys:
        package.undecide("DMOJ runs no interactor beside a `signature_grader`, and judgepack does; check that")


def _normalized(text: bytes) -> bytes:
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text + b"\n" if text[-1:] not in (b"", b"\n") else text


def _unlisted(archive: Tree, config: _DmojConfig) -> list[_DmojEntry]:
    """By the numbers in their names: `sum.2.7.in` is in batch 2, and `sum.3.in` is a case that comes after it."""
    archive.require_whole()
    names = {file: name for name, file in archive.files.items()}
    found: dict[str, list[dict[str, str]]] = {}
    batches = set()
    for given, answer in paired(archive).values():
        if numbers := _BATCH_AND_CASE.search(names[given][-200:]):
            key = (numbers[1] or numbers[2]).lstrip("0")
            batches |= {key} if numbers[1] else set()
            found.setdefault(key, []).append({"in": names[given], "out": names[answer] if answer else ""})
    stated = config.test_cases.case_points if isinstance(config.test_cases, _Patterns) else []
    points = [*stated, *[config.points] * len(found)]
    entries = [
        {"batched": found[key]} if key in batches or len(found[key]) > 1 else found[key][0]
        for key in sorted(found, key=natural_order)
    ]
    return [_DmojEntry.of(entry, None).model_copy(update={"points": points[at]}) for at, entry in enumerate(entries)]


def _add_deciding_program(package: Package, tree: Tree, config: _DmojConfig, cases: Sequence[_DmojEntry]) -> None:
    checker = cases[0].checker
    name, options = (checker, None) if isinstance(checker, str) else (checker.name, checker.args)
    options = options or _ProgramOptions.of({}, None)
    if config.interactive:
        _use_bridged(package, tree, "interactor", config.interactive)
        if name != "standard":
            package.undecide("it has a checker beside its interactor, and here only the interactor runs; check that")
        if config.unbuffered:
            package.undecide("solutions need not flush their output there, and here they must; say so in the statement")
    elif any(case.checker != checker for case in cases):
        leave_undecided(package, "checker", "the tests have different ones", package.place)
    elif name == "bridged":
        _use_bridged(package, tree, "checker", options)
    elif "." in name:
        use_named(package, "checker", tree, name, "dmoj-module")
    else:
        _use_built_in(package, name, options)


def _use_built_in(package: Package, name: str, options: _ProgramOptions) -> None:
    kind = {"floatsabs": "absolute", "floatsrel": "relative"}.get(name, options.error_mode)
    errors = [f"{each}=1e{-options.precision}" for each in ("absolute", "relative") if kind in (each, "default")]
    if name == "standard":
        compare_by_lines(package, "any_spacing", "blank_lines")
    elif name in ("floats", "floatsabs", "floatsrel") and errors:
        compare_by_lines(package, "any_spacing", "blank_lines", *errors)
    elif name == "identical":
        compare_by_lines(package)
    elif name == "rstripped":
        compare_by_lines(package, "line_end_space", *["blank_lines"] * options.filter_new_line)
    elif name == "linecount":
        use_own_checker(package, "line_shares.cpp")
    elif name in ("sorted", "unordered"):
        by_lines = name == "sorted" and options.split_on == "lines"
        package.keys["checker"] = "unordered lines" if by_lines else "unordered tokens"
    else:
        leave_undecided(package, "checker", f"DMOJ's `{excerpt(name)}` has no match here", package.place)


def _use_bridged(package: Package, tree: Tree, role: DeciderRole, options: _ProgramOptions) -> None:
    sources = [name for name in options.files if not name.endswith(tuple(HEADERS))]
    if len(sources) != 1:
        leave_undecided(package, role, f"it has {len(sources)} source files", package.place)
        return
    testlib = use_named(package, role, tree, sources[0], _PROTOCOLS.get(options.type, excerpt(options.type)))
    if options.type != "cms":
        undecide_points(package, testlib)
    if testlib and options.type not in (("testlib",) if role == "interactor" else _PROTOCOLS):
        package.undecide(f"the {role} uses testlib, and its type is `{excerpt(options.type)}`; check it")
    if defined := [flag for flag in options.flags if flag.startswith("-D") and flag != "-DCMS"]:
        package.undecide(f"the {role} is compiled with `{excerpt(defined[0])}` there; write that into its source")

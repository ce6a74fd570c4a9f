"""A task in the Italian layout, as CMS and task-maker read it."""

from __future__ import annotations

import codecs
import posixpath
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, takewhile

from pydantic import AliasChoices, Field

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.readers.attachments import add_attachments
from judgepack.formats.readers.checkers import leave_undecided
from judgepack.formats.readers.cms_statements import add_statements_and_samples
from judgepack.formats.readers.deciding import SAME_TOKENS_ON_EACH_LINE, compare_by_lines, undecide_partial, use_named
from judgepack.formats.readers.graders import on_standard_streams, taken, use_grader
from judgepack.formats.readers.listed import (
    copies,
    listed_file,
    refusal,
    set_groups,
    with_needed_tests,
    within_limit,
)
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.programs import (
    add_solution,
    add_tool,
    is_program,
    name_reference,
    read_if_whole,
    read_program,
)
from judgepack.formats.readers.settings import Amount, Settings, undecide_unknown, yaml_of
from judgepack.formats.readers.task_maker import GenLine, GenSubtask, read_cases_gen, read_gen
from judgepack.formats.readers.tree import File, Tree
from judgepack.judging.scoring import FULL_SCORE
from judgepack.programming_languages import language_name
from judgepack.workspace.kinds import DeciderRole
from judgepack.workspace.model import Folder

_HARMLESS = re.compile(
    r"token_\w+|(?:max|min)_(?:submission|user_test)_\w+|score_(?:mode|precision)|feedback_level|public_testcases"
    r"|risultati|version|difficulty|diff|syllabuslevel|viz_testcases"
)
_MANAGER = ("check/manager", "cor/manager")
_SCORE_TYPES = {"sum": "Sum", "min": "GroupMin"}
_EXPECTATION = re.compile(rb"@check-([a-z-]+):[ \t]*(\S.*)")


class _CmsConfig(Settings):
    name: str = Field("", validation_alias=AliasChoices("name", "nome_breve"))
    title: str = Field("", validation_alias=AliasChoices("title", "nome"))
    seconds: Amount | None = Field(None, validation_alias=AliasChoices("time_limit", "timeout"))
    mebibytes: Amount | None = Field(None, validation_alias=AliasChoices("memory_limit", "memlimit"))
    n_input: int | None = None
    infile: str = ""
    outfile: str = ""
    primary_language: str = ""
    score_type: str = ""
    score_type_parameters: Amount | list[tuple[Amount, str | list[str]]] | None = None
    total_value: Amount = FULL_SCORE
    output_only: bool = False
    output_only_testcases: str = ""
    output_optional_testcases: str = ""
    num_processes: int = 1
    user_io: str = ""


@dataclass
class _CmsTests:
    """A test is its stored files where the task has them, and else its recipe."""

    package: Package
    tree: Tree
    made: list[Case] = field(default_factory=list)
    generators: dict[str, str] = field(default_factory=dict)

    def add(self, recipe: GenLine | None) -> Case:
        at = within_limit(self.package, len(self.made))
        stored = f"input/input{at}.txt"
        if recipe is None or stored in self.tree.files:
            given: File | str = listed_file(self.package, self.tree, stored)
        elif recipe.arguments is None:
            given = listed_file(self.package, self.tree, recipe.path)
        else:
            given = shlex.join([self._generator(recipe.path), *recipe.arguments])
            if any(word in self.tree.files for word in recipe.arguments):
                self.package.undecide(
                    "a generator is given files of the task, which it cannot read here; store those tests"
                )
        answer = self.tree.file(f"output/output{at}.txt") if isinstance(given, File) else None
        self.made.append(Case(f"{at:03}", given, answer))
        return self.made[-1]

    def _generator(self, path: str) -> str:
        if path not in self.generators:
            file = self.tree.file(path) if path else _source(self.tree, "gen/generator", "gen/generatore")
            if file is None:
                raise Rejected("the task has neither its tests in input/ nor their generator", self.package.place)
            program = read_program(file, self.tree.folder(posixpath.dirname(path) or "gen"))
            self.generators[path] = add_tool(self.package, "generators", program)
            if not program.runnable:
                self.package.undecide(
                    f"the tests are made by {excerpt(program.name)}, whose language is not known here; "
                    "let task-maker make the tests and import the task again"
                )
        return self.generators[path]


def is_cms(tree: Tree) -> bool:
    file = tree.file("task.yaml.orig", "task.yaml")
    marks = rb"\b(?:n_input|nome_breve|time_limit|memlimit|memory_limit|token_mode|infile|output_only)[\"']?\s*:"
    return file is not None and (holds(file, marks) or bool(tree.file("gen/GEN", "input/input0.txt")))


def with_its_settings(folder: Tree, around: Tree) -> Tree:
    """Old contests keep a task's settings beside its folder, in NAME.yaml."""
    file = around.file(f"{folder.name}.yaml")
    if file and "task.yaml" not in folder.files and folder.file("gen/GEN", "input/input0.txt"):
        return Tree(folder.path, {**folder.files, "task.yaml": file})
    return folder


def read_cms(tree: Tree) -> Package:
    # task-maker writes task.yaml from task.yaml.orig, whose defaults are others.
    file = tree.file("task.yaml.orig") or tree.files["task.yaml"]
    is_orig, config = file.suffix == ".orig", _CmsConfig.read(file)
    package = Package("cms", config.name or tree.name, file.place, {"": config.title}, config.seconds, config.mebibytes)
    _refuse_other_kinds(package, tree, config)
    undecide_unknown(package, config, file, list(filter(_HARMLESS.fullmatch, config.unknown_keys())))
    set_groups(package, _groups(_CmsTests(package, tree), config, is_orig))
    _add_deciding_program(package, tree)
    if config.score_type == "GroupMul":
        undecide_partial(package, "a subtask multiplies its tests' shares there, where here it takes the least")
    if _program_path(tree, *_MANAGER):
        for case in package.cases:
            case.answer = None  # A manager is never given one.
    elif config.output_only:
        package.keys["output_only"] = True
    else:
        # An empty value means the standard stream, and no key means a file.
        is_set = {"infile", "outfile"} if is_orig else yaml_of(file).keys()
        package.keys["input_file"] = config.infile if "infile" in is_set else "input.txt"
        package.keys["output_file"] = config.outfile if "outfile" in is_set else "output.txt"
    _add_grader(package, tree, config)
    _add_solutions(package, tree)
    add_statements_and_samples(package, tree, config.primary_language or ("en" if is_orig else "it"))
    add_attachments(package, tree.folder("att"))
    tree.ignore(r"task\.yaml|gen/GEN")
    return package


def _refuse_other_kinds(package: Package, tree: Tree, config: _CmsConfig) -> None:
    if config.output_only_testcases or config.output_optional_testcases:
        raise refusal(package, "that is output-only for some of its tests")
    if config.num_processes > 1 or _program_path(tree, "check/controller"):
        raise refusal(package, "in which several processes communicate")
    if config.user_io == "fifo_io" and _program_path(tree, *_MANAGER) and not _program_path(tree, "sol/stub"):
        raise refusal(package, "whose solutions talk through named pipes")


def _add_grader(package: Package, tree: Tree, config: _CmsConfig) -> None:
    manager, folder = _source(tree, *_MANAGER), tree.folder("sol")
    stem = "stub" if manager else "grader"
    sources = [file for file in folder.own_files if is_program(file) and file.name == stem + file.suffix]
    if holds(manager, rb"""["']input\.txt["']|argv\[1\], *"w"""):
        package.undecide("the manager opens input.txt or its pipes as on an older CMS; check that it works here")
    if sources and not config.output_only:
        files = {name: _with_eval(name, text) for name, text in taken(sources).items()}
        files = on_standard_streams(package, files) if manager and config.user_io != "std_io" else files
        use_grader(package, files | taken(file for file in folder.own_files if file.suffix == ".h"))


def _groups(tests: _CmsTests, config: _CmsConfig, is_orig: bool) -> list[Group]:
    package, tree = tests.package, tests.tree
    cases_gen, gen = tree.file("gen/cases.gen"), tree.file("gen/GEN")
    sections = read_cases_gen(cases_gen) if cases_gen else read_gen(gen) if gen else []
    groups = [
        Group(section.name or str(at), section.points or Fraction(0), list(map(tests.add, section.recipes)))
        for at, section in enumerate(sections)
    ]
    is_overridden = config.score_type and config.score_type_parameters is not None and config.n_input is not None
    if is_overridden or not sections:
        stored = takewhile(lambda at: f"input/input{at}.txt" in tree.files, count())
        wanted = len(list(stored)) if config.n_input is None else within_limit(package, config.n_input)
        tests.made[:] = [*tests.made[:wanted], *(tests.add(None) for _ in range(wanted - len(tests.made)))]
    elif config.n_input not in (None, len(tests.made)):
        package.undecide(f"`n_input` is {config.n_input}, and gen/ lists {len(tests.made)} tests; check the tests")
    if f"input/input{len(tests.made)}.txt" in tree.files:
        package.undecide(f"input/ has more than the {len(tests.made)} tests that the task lists; add those it needs")
    if is_overridden:
        return _stated_groups(package, tests.made, config)
    if len(groups) > 1:
        return _subtasks(package, sections, groups, config, is_orig)
    _check_score_type(package, config, "Sum")
    return [Group("all", config.total_value, tests.made, summed=True)]


def _subtasks(
    package: Package, sections: Sequence[GenSubtask], groups: Sequence[Group], config: _CmsConfig, is_orig: bool
) -> list[Group]:
    if groups[0].cases:
        package.undecide("gen/ lists tests before the first subtask, which here earn nothing; check `subtasks`")
    names = [group.name for group in groups]
    linked = []
    for at, (section, group) in enumerate(zip(sections, groups, strict=True)):
        depends = [
            each
            for name in section.depends
            for each in ([other for other in names[1:] if other != group.name] if name == "*" else [name])
        ]
        if unknown := [name for name in depends if name not in names[:at]]:
            package.undecide(f"subtask {at} depends on `{excerpt(unknown[0])}`, no earlier one; check `subtasks`")
        linked.append(replace(group, depends=depends))
    kind = "GroupMin"
    if is_orig:
        kind = _SCORE_TYPES.get(config.score_type.lower(), config.score_type) or ("Sum" if len(groups) == 2 else kind)
    _check_score_type(package, config, kind if kind in _SCORE_TYPES.values() else "GroupMin")
    whole = with_needed_tests(package, linked)
    return [replace(group, summed=kind == "Sum") for group in whole if group.cases or group.points]


def _check_score_type(package: Package, config: _CmsConfig, used: str) -> None:
    stated = _SCORE_TYPES.get(config.score_type.lower(), config.score_type)
    if stated not in ("", used) or config.score_type_parameters is not None:
        package.undecide(
            "CMS heeds `score_type` only with `score_type_parameters` and `n_input`, so the points here are those of "
            f"`{used}`; check `subtasks`"
        )


def _stated_groups(package: Package, cases: list[Case], config: _CmsConfig) -> list[Group]:
    stated = config.score_type_parameters
    if config.score_type == "Sum" and isinstance(stated, Fraction):
        return [Group("all", stated * len(cases), cases, summed=True)]
    if config.score_type not in ("GroupMin", "GroupMul") or not isinstance(stated, list):
        package.undecide(f"the score type `{excerpt(config.score_type)}` is not carried over; write `subtasks`")
        return [Group("all", FULL_SCORE, cases)]
    groups, start = [], 0
    chosen: dict[Case, None] = {}
    for at, (points, selector) in enumerate(stated, 1):
        if isinstance(selector, list):
            members = [case for case in cases if case.name in selector]
        elif _are_counts(stated):
            members, start = cases[start : start + int(selector)], start + int(selector)
        else:
            members = [case for case in cases if _selector(package, selector).match(case.name)]
        chosen |= dict.fromkeys(members)
        groups.append(Group(str(at), points, copies(members)))
        within_limit(package, sum(len(group.cases) for group in groups))
    spare = [case for case in cases if case not in chosen]
    return [*groups, Group("unscored", Fraction(0), spare)] if spare else groups


def _are_counts(stated: Sequence[tuple[Fraction, str | list[str]]]) -> bool:
    """A test's code name has three digits, so `002` selects one test, and `2` the next two."""
    return all(isinstance(selector, str) and re.fullmatch(r"0|[1-9][0-9]{0,5}", selector) for _, selector in stated)


def _selector(package: Package, written: str) -> re.Pattern[str]:
    """Without a repeated group, no expression takes long on three digits."""
    try:
        if not re.search(r"\)[*+{]", written):
            return re.compile(written)
    except (re.error, OverflowError, RecursionError):
        pass
    raise Rejected(f"the tests of a subtask cannot be told from `{excerpt(written)}`", package.place)


def _program_path(tree: Tree, *stems: str) -> str:
    """Its source where the task has that, and else the file that CMS runs."""
    names = [name for name in tree.files if posixpath.splitext(name)[0] in stems]
    return next(
        (name for name in names if is_program(tree.files[name])), next((name for name in names if name in stems), "")
    )


def _source(tree: Tree, *stems: str) -> File | None:
    return tree.file(_program_path(tree, *stems))


def _add_deciding_program(package: Package, tree: Tree) -> None:
    manager = _program_path(tree, *_MANAGER)
    role: DeciderRole = "interactor" if manager else "checker"
    path = manager or _program_path(tree, "check/checker", "cor/correttore")
    if path and not tree.files[path].suffix and holds(tree.files[path], rb"\A#!.*(?:python|pypy)"):
        script = tree.files[path]
        tree = Tree(tree.path, tree.files | {f"{path}.py": File.holding(f"{script.path}.py", script.take())})
        path = f"{path}.py"
    if path and tree.files[path].suffix:
        if use_named(package, role, tree, path, "cms"):
            package.undecide(
                f"the {role} uses testlib, and CMS passes its files in another order than testlib expects; check that "
                "it reads the solution's output from `ouf`, and the answer from `ans`"
            )
        tree.ignore(f"{re.escape(posixpath.splitext(path)[0])}|Makefile|sol/README")
    elif path:
        leave_undecided(package, role, f"the task has {path} only compiled", package.place)
    elif tree.folder("check", "cor").files:
        leave_undecided(package, role, "no file in its folder has the name that CMS looks for", package.place)
    else:
        compare_by_lines(package, *SAME_TOKENS_ON_EACH_LINE)


def _add_solutions(package: Package, tree: Tree) -> None:
    """The official one, and those that say what they earn. Of the others nothing is known."""
    folder, official = tree.folder("sol"), ""
    for file in (file for file in folder.own_files if is_program(file) and not file.fault):
        expected = dict(_EXPECTATION.findall(file.read()))
        is_official = posixpath.splitext(file.name)[0] in ("solution", "soluzione")
        is_right = is_official or expected.get(b"accepted", b"").split()[:1] == [b"*"]
        if (is_right or expected.keys() - {b"accepted"}) and (program := read_if_whole(package, file, folder)):
            program = replace(program, files={name: _with_eval(name, text) for name, text in program.files.items()})
            name = add_solution(package, Folder.ACCEPTED if is_right else Folder.REJECTED, program)
            official = official or (name if is_official and program.runnable else "")
    name_reference(package, official)


def _with_eval(name: str, source: bytes) -> bytes:
    """CMS compiles with -DEVAL, by which programs often choose between files and the standard streams."""
    if language_name(name) not in ("c", "cpp") or not re.search(rb"\bEVAL\b", source):
        return source
    return b"#define EVAL 1  // As on CMS.\n" + source.removeprefix(codecs.BOM_UTF8)

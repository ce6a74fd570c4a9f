"""The ICPC problem package: legacy, the 2023-07 draft, 2025-09, and DOMjudge's variant."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pydantic import Field

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.draft import listed, number
from judgepack.formats.readers.attachments import add_attachments
from judgepack.formats.readers.bapctools import LISTING, with_listed_tests
from judgepack.formats.readers.checkers import brings_checker
from judgepack.formats.readers.icpc_data import read_data
from judgepack.formats.readers.icpc_graders import add_grader, check_languages
from judgepack.formats.readers.icpc_programs import add_deciding_program, add_submissions, add_validators
from judgepack.formats.readers.package import Package, Prose
from judgepack.formats.readers.programs import name_reference
from judgepack.formats.readers.settings import Amount, Settings, Words, number_in, text_of, undecide_unknown
from judgepack.formats.readers.tex import title_in
from judgepack.formats.readers.tree import MAX_LOADED, File, Tree
from judgepack.statements.markup import code_block
from judgepack.workspace.folders import LANGUAGE
from judgepack.workspace.schema import LICENSES
from judgepack.workspace.sources import TESTLIB

_USUAL_MEBIBYTES = Fraction(2048)
_KINDS = {"pass-fail", "scoring", "interactive", "default", "custom", "score", "multi-pass", "submit-answer"}
_DESCRIPTIVE = ("version", "keywords", "source_url", "rights_owner", "embargo_until")
_WITHOUT_BEARING = {
    *(*_DESCRIPTIVE, "uuid", "show_test_data_groups", "allow_file_writing"),
    # How a time limit is derived or checked, and what the jury's own programs may use.
    *("time_multiplier", "time_multipliers", "time_safety_margin", "time_resolution"),
    *("compilation_time", "compilation_memory", "validation_time", "validation_memory", "validation_output"),
    *("generator_time", "visualizer_time"),
}
_INI_KEYS = {
    *("name", "timelimit", "special_run", "special_compare"),
    # The problem's place in a contest.
    *("externalid", "short-name", "probid", "cid", "color", "points", "allow_submit", "allow_judge"),
}


class _IcpcLimits(Settings):
    time_limit: Amount | None = None
    memory: Amount | None = None
    output: Amount | None = None
    validation_passes: int = 2


class _Grading(Settings):
    objective: str = "max"


class _IcpcConfig(Settings):
    problem_format_version: str = "legacy"
    name: str | dict[str, str] = ""
    type: Words = Field([])
    validation: Words = Field([])
    validator_flags: Words = Field([])
    limits: _IcpcLimits = _IcpcLimits.model_construct()
    constants: dict[str, Any] = Field({})
    grading: _Grading = _Grading.model_construct()
    scoring: _Grading = _Grading.model_construct()
    languages: Words = Field(["all"])
    author: Any = ""
    credits: Any = ""
    source: Any = ""
    license: str = "unknown"


def is_icpc(tree: Tree) -> bool:
    described = tree.file("problem.yaml", "domjudge-problem.ini")
    parts = ("data", "statement", "problem_statement", "submissions") if described else ("data/secret",)
    return bool(tree.folder(*parts).files or (described and tree.file(LISTING)))


def read_icpc(tree: Tree) -> Package:
    described = tree.file("problem.yaml")
    config, ini = _IcpcConfig.read(described), _ini(tree.file("domjudge-problem.ini"))
    version = (
        "domjudge" if ini and config.problem_format_version.startswith("legacy") else config.problem_format_version
    )
    package = Package(f"icpc {excerpt(version.removesuffix('-icpc'))}", tree.name, Place((described or tree).path))
    kinds = {*config.type, *config.validation}
    if "multi-pass" in kinds:
        package.keys["passes"] = config.limits.validation_passes
    package.keys["output_only"] = "submit-answer" in kinds
    _fill_in_constants(tree, config.constants)
    _add_limits(package, tree, config, ini)
    _add_statements(package, tree)
    _add_identity(package, config, ini)
    _report_unknown(package, tree, config, ini)
    for link in filter(None, map(tree.file, ("data", "include"))):
        link.require()
    tests = with_listed_tests(package, tree)
    own_flags = read_data(package, tests, add_validators(package, tree), kinds)
    flags = [[*config.validator_flags, *each] for each in own_flags]
    add_deciding_program(package, tree, _validation(config, ini), flags)
    if "passes" in package.keys and "interactor" not in package.keys and not brings_checker(package):
        del package.keys["passes"]
        package.undecide("the problem is multi-pass, and has no validator for that; set `checker` and `passes`")
    add_submissions(package, tree)
    name_reference(package, tests.solution)
    _show_lone_samples(package, tests.data.folder("sample"))
    check_languages(package, config.languages, add_grader(package, tree.folder("include")))
    add_attachments(package, tree.folder("attachments"))
    return package


def _validation(config: _IcpcConfig, ini: Mapping[str, str]) -> set[str]:
    """The words of `type` and `validation`, or what DOMjudge's own keys say in their place."""
    words = {*config.type, *config.validation}
    if ini.get("special_run", "run") != "run" and not config.validation:
        words |= {"custom", "interactive"}
    if ini.get("special_compare", "compare") != "compare":
        words = words - {"default"} | {"custom"}
    return words


def _report_unknown(package: Package, tree: Tree, config: _IcpcConfig, ini: Mapping[str, str]) -> None:
    undecide_unknown(package, config, tree.file("problem.yaml"), _WITHOUT_BEARING)
    undecide_unknown(package, Settings.model_validate(ini), tree.file("domjudge-problem.ini"), _INI_KEYS)
    for word in sorted({*config.type, *config.validation} - _KINDS):
        package.undecide(f"the problem is of the kind `{excerpt(word)}`, which is not known; check how it is judged")
    if "min" in (config.grading.objective, config.scoring.objective):
        package.undecide("a lower score is better in the package, and a higher one here; change the checker's scores")
    if tree.folder("static_validator").files or tree.file("static_validator"):
        sentence = "the package has static_validator/, a program that judges a solution's source"
        package.undecide(f"{sentence}; make the problem work without that")


def _ini(file: File | None) -> dict[str, str]:
    """A line that sets nothing, or sets a key to a second value, is kept as a key, so that it counts as unknown."""
    keys: dict[str, str] = {}
    for line in map(str.strip, text_of(file).split("\n") if file else ()):
        pair = re.match(r"([\w-]+)\s*=\s*(?:\"([^\"]*)\"|'([^']*)'|([^;]*))", line)
        value = "".join(pair.groups("")[1:]).strip() if pair else line
        if value and line[0] not in ";#[" and not (pair and keys.setdefault(pair[1], value) == value):
            keys[line] = value
    return keys


def _fill_in_constants(tree: Tree, constants: Mapping[str, Any]) -> None:
    """`{{name}}` in programs and Markdown, and `\\constant{name}` in TeX, stand for the values in problem.yaml."""
    values: dict[bytes, bytes] = {}
    for name, given in constants.items():
        for variant, value in (given if isinstance(given, dict) else {"value": given}).items():
            for key in (f"{name}.{variant}", *[name] * (variant == "value")):
                values[key.encode()] = str(value).encode()
    for name, file in tree.files.items():
        is_test = name.startswith("data/") and file.suffix != ".yaml"
        is_text = file.suffix not in (".pdf", ".png", ".jpg") and file.size <= MAX_LOADED and not file.fault
        if values and is_text and not is_test and file.name != TESTLIB:
            pattern = rb"\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}"
            text = re.sub(pattern, lambda use: values.get(use[1] or use[2], use[0]), file.read())
            file.opener, file.size = File.holding(name, text).opener, len(text)


def _add_limits(package: Package, tree: Tree, config: _IcpcConfig, ini: Mapping[str, str]) -> None:
    file = tree.file(".timelimit")
    written = {".timelimit": text_of(file).strip() if file else "", "domjudge-problem.ini": ini.get("timelimit")}
    stated = {"problem.yaml": config.limits.time_limit} if config.limits.time_limit else {}
    for name, text in written.items():
        stated |= {name: number_in(text, "the time limit", Place(f"{tree.path}/{name}"))} if text else {}
    package.seconds = next(iter(stated.values()), None)
    if len(set(stated.values())) > 1:
        limits = listed([f"{number(seconds)} s in {name}" for name, seconds in stated.items()])
        package.undecide(f"the time limit is {limits}; choose one for `time_limit`")
    package.mebibytes = config.limits.memory or _USUAL_MEBIBYTES
    if config.limits.output:
        package.keys["output_limit"] = f"{max(round(config.limits.output), 1)}MB"


def _add_identity(package: Package, config: _IcpcConfig, ini: Mapping[str, str]) -> None:
    if isinstance(config.name, dict):
        package.titles |= config.name
    elif name := config.name or ini.get("name"):
        # One name stands for the English statement, or for the only one.
        package.titles = package.titles | {"en": name} if len(package.statements) > 1 else {"": name}
    credits = config.credits.get("authors", "") if isinstance(config.credits, dict) else config.credits
    package.keys |= {"author": _names(config.author or credits), "source": _names(config.source)}
    if config.license.lower() not in LICENSES:
        package.note(f"the licence `{excerpt(config.license)}` is not carried over", package.place)
    elif config.license != "unknown":
        package.keys["license"] = config.license.lower()
    if others := [f"`{key}`" for key in config.model_extra or () if key in _DESCRIPTIVE]:
        package.note(f"not carried over: {listed(others)}", package.place)


def _names(value: Any) -> str:
    """People and sources are each a text, a map with a `name`, or a list of those."""
    if isinstance(value, list):
        return ", ".join(map(_names, value))
    return str(value.get("name", "") if isinstance(value, dict) else value)


def _add_statements(package: Package, tree: Tree) -> None:
    home = tree.folder("statement", "problem_statement")
    for documents, stem, folders in (
        (package.statements, "problem", [home, tree]),
        (package.editorials, "solution", [tree.folder("solution"), home]),
    ):
        found: dict[str, dict[str, File]] = {}
        for file in (file for folder in folders for file in folder.own_files if not file.fault):
            if match := re.fullmatch(rf"{stem}(?:\.({LANGUAGE}))?\.(md|tex|html|txt|pdf)", file.name):
                found.setdefault(match[1] or "", {}).setdefault(match[2], file)
        if unnamed := found.pop("", None):
            # Beside sources that all name their language, it is the printed form of one of them.
            language = next(iter(found)) if len(found) == 1 and unnamed.keys() == {"pdf"} else "en"
            found[language] = unnamed | found.get(language, {})
        for language, files in found.items():
            # An editorial in TeX is a set of slides, which needs a class of its own.
            if files := {kind: file for kind, file in files.items() if kind != "tex" or stem == "problem"}:
                documents[language] = _prose(package, language, files, folders)
    for name, file in tree.folder("attachments").files.items():
        if not file.fault and (match := re.fullmatch(rf"statement\.({LANGUAGE})\.pdf", name)):
            prose = package.statements.setdefault(match[1], Prose(file.place))
            prose.pdf = file
            if any("The statement is in the attached file" in text for _, text in prose.parts):
                prose.parts = []


def _prose(package: Package, language: str, files: Mapping[str, File], folders: list[Tree]) -> Prose:
    kind = next(kind for kind in ("md", "tex", "pdf", "html", "txt") if kind in files)
    prose = Prose(files[kind].place, [], folders, files.get("pdf"))
    text = "" if kind == "pdf" else text_of(files[kind])
    if kind == "tex":
        prose.parts = [("tex", text)]
        package.titles |= {language: title} if (title := title_in(text)) else {}
    elif kind == "md":
        prose.parts = [("markdown", re.sub(r"\{\{(?:nextsample|remainingsamples)\}\}", "", text))]
    elif kind != "pdf":
        prose.parts = [("html", text) if kind == "html" else ("markdown", code_block(text))]
    return prose


def _show_lone_samples(package: Package, samples: Tree) -> None:
    """A sample here needs an input to judge. Without one, what it shows goes into the statement."""
    lone = [
        file
        for name in dict.fromkeys(re.sub(r"\.(?:in|ans)\.statement$|\.\w+$", "", name) for name in samples.files)
        for ending in ("interaction", "in.statement", "ans.statement")
        if f"{name}.in" not in samples.files and (file := samples.file(f"{name}.{ending}"))
    ]
    for prose in package.statements.values():
        if prose.parts and lone:
            blocks = (code_block(text_of(file)) for file in lone)
            prose.parts += [("heading", "samples"), ("markdown", "\n\n".join(blocks))]

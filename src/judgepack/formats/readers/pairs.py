"""A plain folder of inputs and answers, under the names that people usually give them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.package import Case, Package, Prose
from judgepack.formats.readers.parting import ProblemPaths, is_sample, parts_of
from judgepack.formats.readers.prose import language_of
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import File, Tree
from judgepack.workspace.folders import natural_order

_INPUT = r"inputs?|inp|in|dat|i"
_ANSWER = r"outputs?|answers?|expected|out|ans|sol|res|ok|a|o"
_ROLE_WORD = re.compile(rf"(?<![a-z])(?:(?P<input>{_INPUT})|{_ANSWER})(?![a-z])", re.IGNORECASE)
_STATEMENT = re.compile(r"(?:statement|problem|题面)(?:[._]([a-z]{2}))?\.(md|pdf)")
_DATA_SUFFIX = re.compile(rf"\.(?:txt|\d+[a-z]?|(?:{_INPUT}|{_ANSWER})\d*)|", re.IGNORECASE)
# Each has the names of such files, what they may do, and what the setter is to check.
_SETTINGS = (
    r".*\.(?:ya?ml|json|toml|ini|conf|cfg|config|xml|cdf|properties|prb)|\.timelimit"
    r"|(?:config|info|limits?|time_?limit|subtasks?|scor(?:es?|ing)|points|mapping)(?:\.txt)?",
    "hold settings",
    "the limits, `subtasks` and `checker`",
)
_CHECKERS = (
    r"(?:.*[^a-z])?(?:check(?:er)?|chk|[st]pj|judger?|compar(?:e|ator)|scorer|correttore)(?:[^a-z].*)?",
    "be a checker",
    "`checker`",
)
_INTERACTORS = (
    r"(?:.*[^a-z])?(?:interact(?:or|ive)?|manager|grader|stub|implementer)(?:[^a-z].*)?",
    "be an interactor or a grader",
    "the kind of problem",
)
_MOST_NAMED = 5


def paired(tree: Tree) -> dict[str, tuple[File, File | None]]:
    """By test name, in order. The names of two files of a test differ only in words such as `in` and `out`."""
    inputs: dict[str, File] = {}
    answers: dict[str, File] = {}
    for path, file in tree.files.items():
        stem, is_input = _parsed(path)
        name = re.sub(r"[\W_]+", "-", stem).strip("-") or "test"
        if is_input is not None and _DATA_SUFFIX.fullmatch(file.suffix):
            (inputs if is_input else answers).setdefault(name, file)
    # Polygon's way: `01` and `01.a`.
    for name, answer in answers.items():
        given = tree.file(answer.path.removeprefix(f"{tree.path}/").removesuffix(answer.suffix))
        if given and given is not answer:
            inputs.setdefault(name, given)
    return {name: (inputs[name], answers.get(name)) for name in sorted(inputs, key=natural_order)}


def _parsed(path: str) -> tuple[str, bool | None]:
    """The name without the words that give its role, and whether the last of them says input."""
    stem = re.sub(r"\.txt$", "", path, flags=re.IGNORECASE)
    # A single letter is a role only as an ending: `a.in` is the input of the test `a`.
    words = [word for word in _ROLE_WORD.finditer(stem) if len(word[0]) > 1 or stem[: word.start()].endswith(".")]
    if not words:
        return stem, None
    for word in reversed(words):
        # In `out-of-range.in` only the ending is a role. In `input/input1.txt` the folder is one too.
        is_folder = stem[word.end() :].startswith("/") and stem[: word.start()][-1:] in ("", "/")
        if word is words[-1] or is_folder:
            stem = stem[: word.start()] + stem[word.end() :]
    return stem, words[-1]["input"] is not None


def read_pairs(tree: Tree) -> list[Package]:
    """Nothing, if no input has an answer."""
    pairs = paired(tree)
    if not any(answer for _, answer in pairs.values()):
        return []
    tree.require_whole()
    paths = {given.path.removeprefix(f"{tree.path}/"): name for name, (given, _) in pairs.items()}
    packages = []
    for part in parts_of({path: _parsed(path)[0] for path in paths}):
        cases = [Case(paths[path], *pairs[paths[path]], sample=is_sample(_parsed(path)[0])) for path in part.paths]
        if any(case.answer for case in cases):
            packages.append(_package(tree, part, cases))
    return packages


def _package(tree: Tree, part: ProblemPaths, cases: list[Case]) -> Package:
    home = tree.folder(part.home) if part.home else tree
    name = part.name or tree.name
    package = Package("pairs", name, Place(home.path), cases=cases)
    if not name.isascii():  # Then the id cannot say what the problem is called.
        package.titles[""] = name.removesuffix(".zip")
    if part.doubt:
        package.undecide(part.doubt)
    around = (file for file in tree.files.values() if home.path.startswith(file.path.removesuffix(file.name)))
    undecide_unread(package, [*home.files.values(), *around])
    _undecide_second_answers(package, home)
    add_statements(package, home)
    package.note("outputs are compared token by token, since the files do not say how", hint="`checker` changes that")
    return package


def undecide_unread(package: Package, files: Iterable[File], has_program: bool = False) -> None:
    """Where no file lists the others, one that is not read may still bear on judging, to go by its name."""
    unread = [file for file in files if not file.used and not _is_data(file)]
    for pattern, kind, key in [_SETTINGS] if has_program else [_SETTINGS, _CHECKERS, _INTERACTORS]:
        if found := [file for file in unread if re.fullmatch(pattern, file.name.lower())]:
            names = listed(list(dict.fromkeys(excerpt(file.name) for file in found))[:_MOST_NAMED])
            package.undecide(f"import does not read {names}, which may {kind}; check {key}", found[0].place)


def _undecide_second_answers(package: Package, home: Tree) -> None:
    answers = {case.answer.path.removesuffix(case.answer.suffix): case.answer for case in package.cases if case.answer}
    for file in home.files.values():
        chosen = answers.get(file.path.removesuffix(file.suffix))
        if chosen and file.suffix in (".ans", ".out", ".sol") and file.digest != chosen.digest:
            package.undecide(f"some tests have two answers that differ, and {chosen.suffix} is taken; check them")


def _is_data(file: File) -> bool:
    return _parsed(file.name)[1] is not None and _DATA_SUFFIX.fullmatch(file.suffix) is not None


def add_statements(package: Package, tree: Tree) -> None:
    """For the formats that have no place for one."""
    for file in tree.own_files:
        if match := _STATEMENT.fullmatch(file.name):
            text = text_of(file) if match[2] == "md" else ""
            prose = package.statements.setdefault(match[1] or language_of(text), Prose(file.place, (), [tree]))
            if match[2] == "md":
                prose.parts = [("markdown", text)]
            else:
                prose.pdf = file

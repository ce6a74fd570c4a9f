"""What every reader overlooks: checkers, graders and settings in unusual places, and keys that are set twice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from judgepack.diagnostics import Diagnostic, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.checkers import brings_checker
from judgepack.formats.readers.data_names import is_data
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.tree import MAX_LOADED, File, Tree
from judgepack.programming_languages import FOREIGN_ENDINGS, language_name

_SETTINGS = re.compile(
    r"(?:(?:problem|config|task|init|data|testdata|test_group)\.ya?ml|problem\.(?:xml|conf)|config\.(?:ini|json)"
    r"|domjudge[-_]problem\.ini|time_?limit)(?:\.txt)?"
)
_CHECKER = re.compile(
    r"(?:\w+[-_])?(?:check(?:er)?s?|chk|spj|special[-_]?judge|interactors?|output[-_]?validators?|校验器|交互器)"
)
_GRADER = re.compile(r"graders?|manager|stubs?")
_CHECKER_CODE = re.compile(rb"\bregister(?:TestlibCmd|Interaction|LemonChecker)\s*\(|\bjudgemessage\.txt")
_OTHER_PROGRAMS = re.compile(r"submissions|solutions?|(?:answer|input)_\w*validators?|generators?|\w+_visualizer")
_MOST_NAMED = 4
_MAY_HOLD_SETTINGS = "hold settings; check the limits, `subtasks` and `checker`"
_MAY_BE_CHECKER = "be a checker or an interactor; check `checker`"
_MAY_BE_GRADER = "be a grader or an interactor; check `grader` and `interactor`"
_LOOSE_NAMES = {
    _MAY_HOLD_SETTINGS: r".*\.(?:ya?ml|json|toml|ini|conf|cfg|config|xml|cdf|properties|prb)|\.timelimit"
    r"|(?:config|info|limits?|time_?limit|subtasks?|scor(?:es?|ing)|points|mapping)(?:\.txt)?",
    _MAY_BE_CHECKER: r"(?:.*[^a-z])?(?:check(?:er)?|chk|[st]pj|judger?|compar(?:e|ator)|scorer|correttore)"
    r"(?:[^a-z].*)?",
    _MAY_BE_GRADER: r"(?:.*[^a-z])?(?:interact(?:or|ive)?|manager|grader|stub|implementer)(?:[^a-z].*)?",
}
"""Where no file lists the others, any of these names may count, compiled programs' too."""


def undecide_unlisted(package: Package, files: Iterable[File], has_program: bool = False) -> None:
    """For a layout that has no list of its files."""
    unread = [file for file in files if not file.used and not is_data(file)]
    for doubt in [_MAY_HOLD_SETTINGS] if has_program else _LOOSE_NAMES:
        _report(
            package, doubt, {file.name: file for file in unread if re.fullmatch(_LOOSE_NAMES[doubt], file.name.lower())}
        )


def undecide_misplaced(packages: Sequence[Package], refused: Sequence[Diagnostic], tree: Tree) -> None:
    """A file belongs to the one problem, read or refused, that has the nearest folder around it to itself."""
    anchors = [*map(_anchor, packages), *(each.place.file for each in refused if each.place)]
    sharers = Counter(folder for anchor in anchors for folder in _folders(anchor))
    owners = {
        folder: package
        for package, anchor in zip(packages, anchors, strict=False)
        for folder in _folders(anchor)
        if sharers[folder] == 1
    }
    used = {(file.name, file.size): file for file in tree.files.values() if file.used}
    unread: dict[str, list[File]] = {}
    for file in tree.files.values():
        home = next((folder for folder in _folders(file.path) if folder in owners), None)
        if home and file.used:
            _undecide_repeated(owners[home], file)
        elif home and not ((twin := used.get((file.name, file.size))) and twin.digest == file.digest):
            unread.setdefault(home, []).append(file)
    for home, files in unread.items():
        _undecide(owners[home], {file.path.removeprefix(f"{home}/"): file for file in files})


def _undecide_repeated(package: Package, file: File) -> None:
    # The scripts that make ICPC groups append flags for the input validator, which judges no solution.
    if keys := [f"`{excerpt(key)}`" for key in dict.fromkeys(file.repeated_keys) if key != "input_validator_flags"]:
        package.undecide(f"{excerpt(file.name)} sets {listed(keys)} twice, and the last counts; check that", file.place)


def _anchor(package: Package) -> str:
    """A path that lies in the problem's own folder, even where several problems have one file of settings."""
    stored = (case.input.path for case in package.cases if isinstance(case.input, File))
    return next((path for path in stored if "/" in path), package.place.file)


def _folders(path: str) -> list[str]:
    """From the outermost one."""
    parts = path.split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]


def _undecide(package: Package, files: dict[str, File]) -> None:
    # Polygon's descriptor always names its checker, so no other is meant.
    has_program = package.format == "polygon" or brings_checker(package)
    said = "\n".join(package.undecided)
    has_program |= "the checker is not carried over" in said
    found: dict[str, dict[str, File]] = {}
    for path, file in files.items():
        if file.name not in said and (doubt := _doubt(PurePosixPath(path.lower()), file, has_program)):
            found.setdefault(doubt, {})[path] = file
    for doubt, doubted in found.items():
        _report(package, doubt, doubted)


def _report(package: Package, doubt: str, files: dict[str, File]) -> None:
    if paths := list(files):
        names = listed(map(excerpt, paths), _MOST_NAMED)
        package.undecide(f"import does not read {names}, which may {doubt}", files[paths[0]].place)


def _doubt(path: PurePosixPath, file: File, has_program: bool) -> str:
    if _SETTINGS.fullmatch(path.name):
        return _MAY_HOLD_SETTINGS
    is_source = language_name(path.name) or path.suffix in FOREIGN_ENDINGS
    if not is_source or any(map(_OTHER_PROGRAMS.fullmatch, path.parent.parts)):
        return ""
    names = (*path.parent.parts[-2:], path.stem)
    if any(map(_GRADER.fullmatch, names)):
        return _MAY_BE_GRADER
    is_readable = not file.fault and file.size <= MAX_LOADED
    if not has_program and (any(map(_CHECKER.fullmatch, names)) or (is_readable and _CHECKER_CODE.search(file.read()))):
        return _MAY_BE_CHECKER
    return ""

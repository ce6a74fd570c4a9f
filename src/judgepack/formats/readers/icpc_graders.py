"""The folder include/ of an ICPC package, whose files are copied over every submission."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.diagnostics import excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.graders import has_main, is_added, use_grader
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.tree import Tree
from judgepack.formats.solutions import ENTRY_POINTS
from judgepack.workspace.graders import LANGUAGE_TITLES, grader_language

_LANGUAGES = {"c": "c", "cpp": "cpp", "java": "java", "python3": "python"}


def add_grader(package: Package, include: Tree) -> list[str]:
    """Returns the package's names for the languages that now have one."""
    shared, codes = include.folder("default"), []
    files: dict[str, bytes] = {}
    for folder in include.folders:
        own = {name: file.take() for name, file in folder.files.items()}
        if folder.name in _LANGUAGES and (main := _driver(own, _LANGUAGES[folder.name])):
            own = {main: own[main]} | own
            if any(files.setdefault(name, text) != text for name, text in own.items() if not is_added(text)):
                package.undecide("two languages of include/ have different files of one name; check `grader`")
            codes.append(folder.name)
        elif folder.name != shared.name:
            sentence = f"include/{excerpt(folder.name)}/ has files that are added to solutions, and is no grader here"
            package.undecide(f"{sentence}; make the problem work without them")
    if codes:
        use_grader(package, files | {name: file.read() for name, file in shared.files.items() if name not in files})
    elif shared.files or include.own_files:
        package.undecide("the package has include/, files that are added to every solution; set `grader`, or drop them")
    return codes


def check_languages(package: Package, allowed: Sequence[str], with_grader: Sequence[str]) -> None:
    """Here a problem takes every language, or else those of its grader."""
    if allowed != ["all"] and set(allowed) != set(with_grader):
        sentence = f"the package allows only the languages `{excerpt(' '.join(allowed))}`"
        package.undecide(f"{sentence}; set that on the judge, or allow all")
    elif allowed == ["all"] and with_grader:
        languages = [_LANGUAGES[code] for code in with_grader]
        said = f"only {listed(LANGUAGE_TITLES[each] for each in languages)} can be used here, for lack of other graders"
        used = {grader_language(name) for name in package.solutions} - {""}
        # A legacy package has no way to list its languages.
        if package.format.startswith("icpc 20") or not used <= set(languages):
            package.undecide(f"the package allows every language, and {said}; check that")
        else:
            package.note(said, package.place)


def _driver(files: dict[str, bytes], language: str) -> str:
    if language != "python":
        return next((name for name, text in files.items() if has_main(text) and not is_added(text)), "")
    starter = next((name for name in ENTRY_POINTS if name in files), "")
    if starter and is_added(files[starter]):
        return next((name for name in files if f", {name!a})\n".encode() in files[starter]), "")
    return starter

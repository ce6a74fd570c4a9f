"""A plain folder of inputs and answers, under the names that people usually give them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.data_names import DATA_SUFFIX, PACKED, is_data, role_in
from judgepack.formats.readers.package import Case, Package, Prose
from judgepack.formats.readers.parting import ProblemPaths, is_sample, parts_of
from judgepack.formats.readers.prose import language_of
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import File, Tree
from judgepack.formats.readers.unread import undecide_unlisted
from judgepack.workspace.folders import natural_order

_STATEMENT = re.compile(r"(?:statement|problem|题面)(?:[._]([a-z]{2}))?\.(md|pdf)")
_MOST_NAMED = 5


def paired(tree: Tree) -> dict[str, tuple[File, File | None]]:
    """By test name, in order. The names of two files of a test differ only in words such as `in` and `out`."""
    inputs: dict[str, File] = {}
    answers: dict[str, File] = {}
    for path, file in tree.files.items():
        stem, is_input = role_in(path)
        if is_input is not None and DATA_SUFFIX.fullmatch(file.suffix):
            (inputs if is_input else answers).setdefault(stem, file)
    # Polygon's way: `01` and `01.a`.
    for stem, answer in answers.items():
        given = tree.file(answer.path.removeprefix(f"{tree.path}/").removesuffix(answer.suffix))
        if given and given is not answer:
            inputs.setdefault(stem, given)
    # `1.in` goes with `1_out.txt` too, but only where no other input and no other answer is named alike.
    alike = Counter(_plain(stem) for stem in [*inputs, *answers])
    loose = {_plain(stem): file for stem, file in answers.items() if stem not in inputs and alike[_plain(stem)] == 2}
    stems = sorted(inputs, key=lambda stem: natural_order(_plain(stem)))
    pairs: dict[str, tuple[File, File | None]] = {}
    for at, stem in enumerate(stems):
        name = _plain(stem) if _plain(stem) not in pairs else f"{_plain(stem)}_{at}"
        pairs[name] = inputs[stem], answers.get(stem) or loose.get(_plain(stem))
    return pairs


def _plain(stem: str) -> str:
    return re.sub(r"[\W_]+", "-", stem).strip("-") or "test"


def read_pairs(tree: Tree) -> list[Package]:
    """Nothing, if no input has an answer."""
    pairs = paired(tree)
    if not any(answer for _, answer in pairs.values()):
        return []
    tree.require_whole()
    paths = {given.path.removeprefix(f"{tree.path}/"): name for name, (given, _) in pairs.items()}
    packages = []
    for part in parts_of({path: role_in(path)[0] for path in paths}):
        cases = [Case(paths[path], *pairs[paths[path]], sample=is_sample(role_in(path)[0])) for path in part.paths]
        if any(case.answer for case in cases):
            packages.append(_package(tree, part, cases))
    taken = {file for package in packages for case in package.cases for file in (case.input, case.answer)}
    spare = [file for file in tree.files.values() if file not in taken and is_data(file)]
    for package in packages:
        undecide_unpaired(package, (file for file in spare if file.path.startswith(f"{package.place.file}/")))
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
    undecide_unlisted(package, [*home.files.values(), *around])
    add_statements(package, home)
    package.note("outputs are compared token by token, since the files do not say how", hint="`checker` changes that")
    return package


def undecide_unpaired(package: Package, files: Iterable[File]) -> None:
    """Of these files, those that are named like a part of a test, and are neither one nor a copy of one."""
    parts = [part for case in package.cases for part in case.files.values()]
    paths, sizes = {part.path for part in parts}, {part.size for part in parts}
    spare = [file for file in files if file.path not in paths and not file.used and is_data(file)]
    known = {part.digest for part in parts} if any(file.size in sizes for file in spare) else set()
    if lost := [file for file in spare if file.suffix in PACKED or file.digest not in known]:
        names = listed([excerpt(file.name) for file in lost[:_MOST_NAMED]])
        package.undecide(f"no test is made of {names}, though the name suggests one; check the tests", lost[0].place)


def add_statements(package: Package, tree: Tree) -> None:
    """For the formats that have no place for one."""
    for file in tree.own_files:
        if match := _STATEMENT.fullmatch(file.name):
            text = text_of(file) if match[2] == "md" else ""
            prose = package.statements.setdefault(match[1] or language_of(text), Prose(file.place, [], [tree]))
            if match[2] == "md":
                prose.parts = [("markdown", text)]
            else:
                prose.pdf = file

"""Finds the problems in a source, however many folders wrap them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Rejected
from judgepack.formats.draft import listed
from judgepack.formats.readers.fps import is_fps, read_fps
from judgepack.formats.readers.hydro import is_hydro, read_hydro
from judgepack.formats.readers.icpc import is_icpc, read_icpc
from judgepack.formats.readers.package import Package, Unusable
from judgepack.formats.readers.pairs import read_pairs
from judgepack.formats.readers.polygon import is_polygon, read_polygon
from judgepack.formats.readers.tree import Tree

MAX_PROBLEMS = 1000
_MOST_NAMED = 12
_NO_TEST_HINT = "if its own tools generate the tests, run them first"


def read_packages(tree: Tree, scratch: Path) -> tuple[list[Package], list[Diagnostic]]:
    """At least one, and why any others are left out. `scratch` takes the tests that are inside an XML file."""
    found = list(islice(_described(tree, scratch), MAX_PROBLEMS + 1)) or read_pairs(_unwrapped(tree))
    if not found:
        hint = "import reads ICPC, Polygon and Hydro packages, FPS XML, and pairs such as 1.in and 1.out"
        raise Rejected("no problem was found here", Place(tree.path), hint)
    if len(found) > MAX_PROBLEMS:
        raise Rejected(f"this holds more than the limit of {MAX_PROBLEMS:,} problems", Place(tree.path))
    packages = [each for each in found if isinstance(each, Package) and each.cases]
    faults = [
        each if isinstance(each, Unusable) else Unusable("this problem has no test", each.place, _NO_TEST_HINT)
        for each in found
        if isinstance(each, Unusable) or not each.cases
    ]
    if not packages:
        raise faults[0]
    said = (fault.diagnostic for fault in faults)
    return packages, [replace(each, level="warning", message=f"NOT imported: {each.message}") for each in said]


def _unwrapped(tree: Tree) -> Tree:
    return _unwrapped(tree.folders[0]) if len(tree.children) == 1 and tree.folders else tree


def _described(tree: Tree, scratch: Path) -> Iterator[Package | Unusable]:
    for recognises, read in ((is_polygon, read_polygon), (is_icpc, read_icpc), (is_hydro, read_hydro)):
        if recognises(tree):
            try:
                yield read(tree)
            except Unusable as fault:
                yield fault
            return
    for entry in tree.children.values():
        if isinstance(entry, Tree):
            yield from _described(entry, scratch)
        elif is_fps(entry):
            yield from read_fps(entry, scratch)


def left_behind(tree: Tree) -> list[Diagnostic]:
    """The files that no problem has used, and that are no copy of one. A folder stands for all that it holds."""
    used = {(file.name, file.size): file for file in tree.files.values() if file.used}
    for file in tree.files.values():
        if not file.used and (twin := used.get((file.name, file.size))):
            file.used = twin.digest == file.digest
    names = list(_unused(tree))
    if not names:
        return []
    lines = [" ".join(name.removeprefix(f"{tree.path}/").split()) for name in names]
    return [Diagnostic("warning", "\n".join(["these are not carried over:", *lines]), Place(tree.path))]


def _unused(tree: Tree) -> Iterator[str]:
    if names := [file.name for file in tree.own_files if not file.used]:
        shown = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
        yield f"{tree.path}/ {listed(shown)}" if len(names) > 1 else f"{tree.path}/{names[0]}"
    for folder in tree.folders:
        if len(folder.files) > 3 and not any(file.used for file in folder.files.values()):
            yield f"{folder.path}/ ({len(folder.files)} files)"
        else:
            yield from _unused(folder)

"""Finds the problems in a source, however many folders wrap them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Rejected
from judgepack.formats.draft import listed
from judgepack.formats.readers.fps import is_fps, read_fps
from judgepack.formats.readers.hydro import is_hydro, read_hydro
from judgepack.formats.readers.icpc import is_icpc, read_icpc
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.pairs import read_pairs
from judgepack.formats.readers.polygon import is_polygon, read_polygon
from judgepack.formats.readers.tree import Tree

MAX_PROBLEMS = 1000
_MOST_NAMED = 12


def read_packages(tree: Tree, scratch: Path) -> list[Package]:
    """`scratch` takes the tests that are inside an XML file."""
    packages: list[Package] = []
    for package in _described(tree, scratch):
        packages.append(package)
        if len(packages) > MAX_PROBLEMS:
            raise Rejected(f"this holds more than the limit of {MAX_PROBLEMS:,} problems", Place(tree.path))
    while not packages and len(tree.children) == 1 and tree.folders:
        tree = tree.folders[0]
    if not (packages := packages or read_pairs(tree)):
        hint = "import reads ICPC, Polygon and Hydro packages, FPS XML, and pairs such as 1.in and 1.out"
        raise Rejected("no problem was found here", Place(tree.path), hint)
    return packages


def _described(tree: Tree, scratch: Path) -> Iterator[Package]:
    for recognises, read in ((is_polygon, read_polygon), (is_icpc, read_icpc), (is_hydro, read_hydro)):
        if recognises(tree):
            yield from read(tree)
            return
    for entry in tree.children.values():
        if isinstance(entry, Tree):
            yield from _described(entry, scratch)
        elif is_fps(entry):
            yield from read_fps(entry, scratch)


def left_behind(tree: Tree) -> list[Diagnostic]:
    """The files that no problem has used. A folder stands for all that it holds."""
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

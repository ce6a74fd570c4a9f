"""Finds the problems in a source, however many folders wrap them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Rejected
from judgepack.formats.draft import listed
from judgepack.formats.readers.cms import is_cms, read_cms, with_its_settings
from judgepack.formats.readers.dmoj import is_dmoj, read_dmoj
from judgepack.formats.readers.fps import is_fps, read_fps
from judgepack.formats.readers.hydro import is_hydro, read_hydro
from judgepack.formats.readers.icpc import is_icpc, read_icpc
from judgepack.formats.readers.lemon import is_lemon, read_lemon
from judgepack.formats.readers.luogu import is_luogu, read_luogu
from judgepack.formats.readers.marks import holds, unread_layout
from judgepack.formats.readers.package import Package, not_imported
from judgepack.formats.readers.pairs import paired, read_pairs
from judgepack.formats.readers.parting import may_name_a_problem
from judgepack.formats.readers.polygon import is_polygon, read_polygon
from judgepack.formats.readers.qduoj import is_qduoj, read_qduoj
from judgepack.formats.readers.syzoj import is_syzoj, read_syzoj
from judgepack.formats.readers.tree import Tree
from judgepack.formats.readers.uoj import is_uoj, read_uoj

MAX_PROBLEMS = 1000
_MOST_NAMED = 12
_FORMATS_HINT = (
    "import reads ICPC, Polygon, Hydro, FPS, CMS, DMOJ, UOJ, QDUOJ, SYZOJ, Luogu and Lemon packages, "
    "and pairs such as 1.in and 1.out"
)
_NO_TEST_HINT = "if its own tools generate the tests, run them first"


def _is_hydro(tree: Tree) -> bool:
    """Hydro also takes its settings from config.yml, which is Luogu's name for its own."""
    has_its_keys = holds(tree.file("config.yml"), rb"(?m)^(?:subtasks|cases|time|memory|checker_type)\s*:")
    return (is_hydro(tree) or has_its_keys) and not is_luogu(tree)


_READERS = (
    (is_polygon, read_polygon),
    (is_icpc, read_icpc),
    (_is_hydro, read_hydro),
    (is_cms, read_cms),
    (is_dmoj, read_dmoj),
    (is_uoj, read_uoj),
    (is_qduoj, read_qduoj),
    (is_syzoj, read_syzoj),
    (is_luogu, read_luogu),
)


def read_packages(tree: Tree, scratch: Path) -> tuple[list[Package], list[Diagnostic]]:
    """At least one, and why any others are left out. `scratch` takes the tests that are inside an XML file."""
    found = list(islice(_described(tree, scratch), MAX_PROBLEMS + 1)) or read_pairs(_unwrapped(tree))
    if not found:
        raise Rejected("no problem was found here", Place(tree.path), _FORMATS_HINT)
    if len(found) > MAX_PROBLEMS:
        raise Rejected(f"this holds more than the limit of {MAX_PROBLEMS:,} problems", Place(tree.path))
    packages = [each for each in found if isinstance(each, Package) and each.cases]
    faults = [
        each if isinstance(each, Rejected) else Rejected("this problem has no test", each.place, _NO_TEST_HINT)
        for each in found
        if isinstance(each, Rejected) or not each.cases
    ]
    if not packages:
        first, *others = (fault.diagnostic for fault in faults[:_MOST_NAMED])
        message = "\n".join([first.message, *(f"{other.place or tree.path}: {other.message}" for other in others)])
        raise Rejected(message, first.place, first.hint)
    return packages, list(map(not_imported, faults))


def _unwrapped(tree: Tree) -> Tree:
    return _unwrapped(tree.folders[0]) if len(tree.children) == 1 and tree.folders else tree


def _described(tree: Tree, scratch: Path) -> Iterator[Package | Rejected]:
    """A problem that cannot be read does not keep the others from it."""
    if found := _attempted(partial(_own_problems, tree)):
        yield from found
        return
    bare, has_problems = [], False
    for entry in tree.children.values():
        inside: Iterable[Package | Rejected] = []
        if isinstance(entry, Tree):
            inside = _described(with_its_settings(entry, tree), scratch)
        elif is_fps(entry):
            inside = _attempted(partial(read_fps, entry, scratch))
        found = list(islice(inside, MAX_PROBLEMS + 1))
        yield from found
        has_problems |= bool(found)
        bare += [entry] if isinstance(entry, Tree) and not found else []
    for folder in bare if has_problems else ():
        yield from _attempted(partial(_pairs_beside_packages, folder))


def _pairs_beside_packages(folder: Tree) -> list[Package]:
    if may_name_a_problem(folder.name):
        return read_pairs(folder)
    if any(answer for _, answer in paired(folder).values()):
        hint = "if they are a problem, import this folder by itself"
        raise Rejected("these tests belong to none of the packages beside them", Place(folder.path), hint)
    return []


def _attempted(read: Callable[[], Sequence[Package | Rejected]]) -> Sequence[Package | Rejected]:
    try:
        return read()
    except Rejected as fault:
        return [fault]


def _own_problems(tree: Tree) -> Sequence[Package | Rejected]:
    """Nothing, for a folder of no known layout."""
    if tool := unread_layout(tree):
        hint = "let that tool make the tests, and export them as an ICPC package or as pairs in a folder of their own"
        raise Rejected(f"this is a problem of {tool}, a layout that judgepack does not read", Place(tree.path), hint)
    for recognises, read in _READERS:
        if recognises(tree):
            return [read(tree)]
    return [each for file in tree.own_files if is_lemon(file) for each in _attempted(partial(read_lemon, file, tree))]


def left_behind(tree: Tree) -> list[Diagnostic]:
    """The files that no problem has used, and that are no copy of one. A folder stands for all that it holds."""
    used = {(file.name, file.size): file for file in tree.files.values() if file.used}
    for file in tree.files.values():
        if not (file.used or file.fault) and (twin := used.get((file.name, file.size))):
            file.used = twin.digest == file.digest
    names = list(_unused(tree))
    if not names:
        return []
    lines = [" ".join(name.removeprefix(f"{tree.path}/").split()) for name in names]
    return [Diagnostic("warning", "\n".join(["these are not carried over:", *lines]), Place(tree.path))]


def _unused(tree: Tree) -> Iterator[str]:
    if names := [
        f"{file.name} ({file.fault})" if file.fault else file.name for file in tree.own_files if not file.used
    ]:
        yield f"{tree.path}/ {listed(names, _MOST_NAMED)}" if len(names) > 1 else f"{tree.path}/{names[0]}"
    for folder in tree.folders:
        if len(folder.files) > 3 and not any(file.used for file in folder.files.values()):
            yield f"{folder.path}/ ({len(folder.files)} files)"
        else:
            yield from _unused(folder)

"""What the judges that list their tests have in common in how a verdict is decided."""

from __future__ import annotations

import re

from judgepack.diagnostics import excerpt
from judgepack.formats.readers.checkers import leave_undecided, use_own_checker, use_program
from judgepack.formats.readers.exported import is_exported, with_testlib_apart
from judgepack.formats.readers.foreign import has_own_testlib
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.points import gives_points
from judgepack.formats.readers.programs import PackagedProgram, read_program
from judgepack.formats.readers.tree import Tree
from judgepack.workspace.kinds import DeciderRole
from judgepack.workspace.sources import TESTLIB

SAME_TOKENS_ON_EACH_LINE = ("any_spacing", "last_blank_lines")
SAME_LINES = ("carriage_returns", "last_blank_lines")

_PARTIAL = rb"\b(?:quitp|_pc|_points|score_multiplier)\b|\.(?:partial|minimize|maximize)\("


def compare_by_lines(package: Package, *ignored: str) -> None:
    """by_lines.cpp lists what may be `ignored`."""
    use_own_checker(package, "by_lines.cpp", *ignored)


def use_named(
    package: Package, role: DeciderRole, tree: Tree, name: str, protocol: str, *libraries: Tree
) -> PackagedProgram | None:
    """Uses the program of that name, with the headers that lie beside it or in `libraries`.

    Returns it if it is called as a plain testlib program, since each judge has its own copy of testlib.
    """
    file = tree.file(name)
    if file is None:
        leave_undecided(package, role, f"the package lacks `{excerpt(name)}`", package.place)
        return None
    beside = [tree.folder(name.rpartition("/")[0])] if "/" in name else []
    program = read_program(file, *beside, tree, *libraries)
    use_program(package, role, program, protocol)
    apart = with_testlib_apart(program)
    is_plain = not is_exported(program) and not has_own_testlib(program, role, protocol)
    return apart if is_plain and apart.mentions(rb"\bregister(?:TestlibCmd|Interaction)\b") else None


def undecide_points(package: Package, program: PackagedProgram | None) -> None:
    """For a testlib program from a judge on which its number is no share."""
    if program and gives_points(program):
        package.undecide(
            f"{excerpt(program.name)} gives part of a test in that judge's unit, such as points or percent; "
            "have it call `quitp` with a share from 0 to 1"
        )


def gives_partial(package: Package) -> bool:
    """Whether the checker or interactor that the package has been given may award part of a test."""
    sources = (text for name, text in package.files.items() if name.startswith("checkers/") and TESTLIB not in name)
    return any(re.search(_PARTIAL, text) for text in sources)


def undecide_partial(package: Package, rule: str) -> None:
    """For a judge's rule of scoring that is judgepack's only as long as every test passes or fails whole."""
    if gives_partial(package):
        package.undecide(f"the checker may award part of a test, and {rule}; check `subtasks` and the checker")

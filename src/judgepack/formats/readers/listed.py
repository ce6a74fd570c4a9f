"""What the judges that list their tests have in common in those tests, their groups and their limits."""

from __future__ import annotations

import io
import json
import posixpath
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.draft import listed, number
from judgepack.formats.readers.layout import MAX_TESTS
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import File, Tree
from judgepack.judging.scoring import FULL_SCORE
from judgepack.validation.runtime.scanner import MAX_BYTES


def refusal(package: Package, kind: str) -> Rejected:
    return Rejected(f"judgepack cannot judge a problem {kind}", package.place)


def json_in(file: File) -> object:
    try:
        return json.loads(text_of(file))
    except (ValueError, RecursionError) as error:
        raise Rejected(f"this is not valid JSON: {excerpt(str(error))}", file.place) from None


def within_limit(package: Package, count: int) -> int:
    """Of a number of tests that the package states, before anything is made of it."""
    if count > MAX_TESTS:
        raise Rejected(f"this package has more than the limit of {MAX_TESTS:,} tests", package.place)
    return count


def listed_file(package: Package, tree: Tree, name: str) -> File:
    """No name stands for an empty file."""
    file = tree.file(posixpath.normpath(name.replace("\\", "/"))) if name else File.holding("empty", b"")
    if file is None:
        raise Rejected(f"the test file `{excerpt(name)}` is listed but missing", package.place)
    return file


def listed_case(package: Package, tree: Tree, given: str, answer: str) -> Case:
    file = listed_file(package, tree, given)
    return Case(file.name.removesuffix(file.suffix), file, listed_file(package, tree, answer))


def as_the_judge_rewrites(package: Package, cases: Iterable[Case], rewrite: Callable[[bytes], bytes]) -> None:
    """For a judge that changes white space in the stored files before a solution sees them."""

    def rewritten(file: File) -> File:
        def content() -> bytes:
            return rewrite(b"".join(file.chunks()))

        if file.size > MAX_BYTES or (text := content()) == b"".join(file.chunks()):
            return file
        file.used = True
        package.note("white space in the tests is changed as that judge changes it before it runs them", package.place)
        return File(file.path, len(text), lambda: io.BytesIO(content()))

    for case in cases:
        case.input = rewritten(case.input) if isinstance(case.input, File) else case.input
        case.answer = case.answer and rewritten(case.answer)


def set_limits(package: Package, seconds: Iterable[Fraction], mebibytes: Iterable[Fraction]) -> None:
    """From those of every test."""
    package.seconds = _one_limit(package, seconds, "time", "s")
    package.mebibytes = _one_limit(package, mebibytes, "memory", "MB")


def _one_limit(package: Package, limits: Iterable[Fraction], kind: str, unit: str) -> Fraction | None:
    if len(different := sorted(set(limits))) > 1:
        shown = listed(f"{number(limit):g} {unit}" for limit in different)
        package.undecide(f"its tests have the {kind} limits {shown}, and here all have one; check `{kind}_limit`")
    return max(different, default=None)


def set_groups(package: Package, groups: Sequence[Group]) -> None:
    """Also sets the cases. Give a test that has points of its own as a summed group of one."""
    needed = {name for group in groups for name in group.depends}

    def run_of(group: Group) -> object:
        is_plain = group.summed and len(group.cases) == 1 and group.name not in needed
        return (group.points, group.depends) if is_plain else group.name

    joined = []
    for _, members in groupby(groups, run_of):
        first, *others = members
        if others:
            name, cases = f"{first.name}-{others[-1].name}", [group.cases[0] for group in (first, *others)]
            first = replace(first, name=name, points=first.points * len(cases), cases=cases)
        joined.append(first)
    package.cases = [case for group in joined for case in group.cases]
    within_limit(package, len(package.cases))
    is_pass_or_fail = [(group.points, group.summed) for group in joined] == [(FULL_SCORE, False)]
    package.groups = [] if is_pass_or_fail else joined


def with_needed_tests(package: Package, groups: Sequence[Group]) -> list[Group]:
    """For a judge on which a group's share is capped by those of the earlier groups that it depends on."""
    held: dict[str, dict[Case, None]] = {}
    for group in groups:
        inherited = (case for name in group.depends for case in held.get(name, ()))
        held[group.name] = dict.fromkeys([*inherited, *group.cases])
        within_limit(package, sum(map(len, held.values())))
    return [
        replace(group, cases=copies(held[group.name]), summed=False, depends=()) if group.depends else group
        for group in groups
    ]


def copies(cases: Iterable[Case]) -> list[Case]:
    """A case is in one group. Its copies in others become the same test."""
    return [replace(case) for case in cases]

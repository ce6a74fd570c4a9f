"""A package's cases and groups as the files of samples/ and tests/, and as `tests`, `subtasks` and `validators`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.draft import listed, number
from judgepack.formats.names import distinct_names, padded
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.tree import File
from judgepack.judging.scoring import FULL_SCORE
from judgepack.validation.runtime.scanner import MAX_BYTES
from judgepack.workspace.folders import natural_order
from judgepack.workspace.model import MIB
from judgepack.workspace.text import MAX_TEXT_SIZE

MAX_TESTS = 10_000
_NAME_LENGTH = 40
_TYPED_SIZE = 2048
_TYPABLE = re.compile(rb"[ -~\r\n]*\n")
_POINTER_SIZES = range(100, 200)


@dataclass(eq=False)
class _PlacedTest:
    """One test here. It stands for several cases where groups repeat it."""

    case: Case
    validators: dict[str, None] = field(default_factory=dict)
    name: str = ""


@dataclass(frozen=True)
class Layout:
    files: dict[str, File]
    """By their paths under problems/ID/."""
    keys: dict[str, object]
    public: tuple[str, ...]
    """Where each sample comes from."""
    tests: int
    subtasks: int


def lay_out(package: Package) -> Layout:
    _check_cases(package)
    output_only = bool(package.keys.get("output_only"))
    if output_only and not package.groups:  # With no subtask, it would be scored test by test.
        package.groups = [Group("all", FULL_SCORE, [case for case in package.cases if not case.sample])]
    groups = _scored_groups(package)
    samples = [_PlacedTest(case) for case in package.cases if case.sample]
    tests, members = _merged(package, groups)
    for some in (samples, tests):
        _name(some)
    files = {f"samples/{name}": file for test in samples for name, file in _files_of(test)}
    recipes = _recipes(package, tests)
    files |= {f"tests/{name}": file for test in tests if test not in recipes for name, file in _files_of(test)}
    files |= {f"attachments/{name}": file for name, file in package.attachments.items()}
    common = _shared_validators(tests or samples)
    subtasks = [_subtask(group, members[group.name], tests, common) for group in groups]
    if output_only:
        subtasks = [keys | {"scoring": keys.get("scoring", "all")} for keys in subtasks]
    _report_validators(package, common, [own for group in groups for own in _shared_validators(members[group.name])])
    keys = {"validators": common, "subtasks": subtasks, "tests": list(recipes.values())}
    if apart := [name for name in files if name.startswith("samples/") and name.endswith(".statement")]:
        package.note(f"the statement shows {listed(apart)}, as the package's does; the files beside them are judged")
    public = tuple(test.case.input.path for test in samples if isinstance(test.case.input, File))
    return Layout(files, keys, public, len(tests), len(subtasks))


def _check_cases(package: Package) -> None:
    if len(package.cases) > MAX_TESTS:
        raise Rejected(f"this package has more than the limit of {MAX_TESTS:,} tests", package.place)
    for case in package.cases:
        for file in case.files.values():
            _take(file)
        if case.sample and isinstance(case.input, str):
            case.sample, case.shown_input, case.shown_answer, case.transcript = False, None, None, None
            package.warn(f"the sample `{excerpt(case.name)}` is only a command, so it is a secret test here")
    if all(case.sample for case in package.cases):
        package.undecide("the package has no secret test; add them, after making them with its own tools if need be")
    answered = bool(package.keys.keys() & {"interactor", "passes"}) or any(
        name.startswith("accepted/") for name in package.solutions
    )
    if not answered and (bare := [excerpt(case.name) for case in package.cases if case.answer is None]):
        package.warn(f"test {listed(bare)} has no answer", package.place, "builds fail until a solution is added")


def _take(file: File) -> None:
    file.require()
    file.used = True
    if file.size > MAX_BYTES:
        raise Rejected(f"this test is larger than the limit of {MAX_BYTES // MIB} MiB", file.place)
    if file.size in _POINTER_SIZES and file.read().startswith(b"version https://git-lfs."):
        raise Rejected("this is a pointer of Git LFS, not the test itself", file.place, "run `git lfs pull`")


def _scored_groups(package: Package) -> list[Group]:
    """Each after those that it depends on, with a name that a subtask may have. Samples alone are no subtask."""
    for group in package.groups:
        if group.points and not group.cases:
            lost = f"the group `{excerpt(group.name)}` is worth {number(group.points)} points, and has no test here"
            package.undecide(f"{lost}; add its tests and its subtask")
    needed = {name for group in package.groups for name in group.depends}
    kept = [
        group
        for group in package.groups
        if group.cases and (group.points or group.name in needed or not all(case.sample for case in group.cases))
    ]
    pieces = [(group.name, piece) for group in kept for piece in _of_equal_weight(group, group.name in needed)]
    plain = (re.sub(r"[^A-Za-z0-9_.-]+", "_", piece.name).strip("_.-")[:32] or "group" for _, piece in pieces)
    names = distinct_names(plain)
    standing_for: dict[str, list[str]] = {}
    for (original, _), name in zip(pieces, names, strict=True):
        standing_for.setdefault(original, []).append(name)
    for name in sorted(needed - standing_for.keys()):
        package.undecide(f"a group depends on `{excerpt(name)}`, which has no test; check `depends` in `subtasks`")
    groups = {
        name: replace(piece, name=name, depends=[one for each in piece.depends for one in standing_for.get(each, ())])
        for (_, piece), name in zip(pieces, names, strict=True)
    }
    return _in_order(package, groups)


def _of_equal_weight(group: Group, is_needed: bool) -> list[Group]:
    """The tests of a summed subtask are all worth the same, so a group of several weights becomes several."""
    by_weight: dict[Fraction, list[Case]] = {}
    for weight, case in zip(group.weights, group.cases, strict=False):
        by_weight.setdefault(weight, []).append(case)
    if len(by_weight) < 2:
        return [group]
    pieces = [
        replace(group, points=weight * len(cases), cases=cases)
        for weight, cases in by_weight.items()
        if weight or is_needed or not all(case.sample for case in cases)
    ]
    if len(pieces) == 1:
        return pieces
    return [replace(piece, name=f"{group.name}.{position}") for position, piece in enumerate(pieces, 1)]


def _in_order(package: Package, groups: Mapping[str, Group]) -> list[Group]:
    positions = {name: position for position, name in enumerate(groups)}
    if all(positions[name] < positions[group.name] for group in groups.values() for name in group.depends):
        return list(groups.values())
    try:
        order = TopologicalSorter({name: group.depends for name, group in groups.items()}).static_order()
        return [groups[name] for name in order]
    except CycleError:
        raise Rejected("its groups depend on one another in a circle", package.place) from None


def _merged(package: Package, groups: Sequence[Group]) -> tuple[list[_PlacedTest], dict[str, list[_PlacedTest]]]:
    """The secret tests, and each group's. A sample that earns points is a secret test too."""
    homes = {case: group.name for group in groups for case in group.cases}
    tests: dict[object, _PlacedTest] = {}
    members: dict[str, list[_PlacedTest]] = {group.name: [] for group in groups}
    seen: Counter[object] = Counter()
    for case in package.cases:
        key: object = case
        if case in homes:
            # A test that one group holds twice counts twice there.
            content = tuple(part.digest if isinstance(part, File) else part for part in (case.input, case.answer))
            seen[homes[case], content] += 1
            key = content, seen[homes[case], content]
        elif case.sample:
            continue
        secret = Case(f"sample-{case.name}", case.input, case.answer) if case.sample else case
        test = tests.setdefault(key, _PlacedTest(secret))
        test.validators |= dict.fromkeys(case.validators)
        members.get(homes.get(case, ""), []).append(test)
    return list(tests.values()), members


def _name(tests: Sequence[_PlacedTest]) -> None:
    """The package's own names where they sort in its order, and else with a number in front."""
    names = [re.sub(r"[^A-Za-z0-9_]+", "-", test.case.name).strip("-")[:_NAME_LENGTH].strip("-") for test in tests]
    files = [f"{name}.in" for name in names]
    if (
        not all(names)
        or len({name.lower() for name in names}) < len(names)
        or files != sorted(files, key=natural_order)
    ):
        names = [f"{padded(position, len(names))}-{name}".strip("-") for position, name in enumerate(names, 1)]
    for test, name in zip(tests, names, strict=True):
        test.name = name


def _files_of(test: _PlacedTest) -> Iterator[tuple[str, File]]:
    case = test.case
    for ending, file in case.files.items():
        yield f"{test.name}.{ending}", _as_text(file) if ending.endswith(".statement") else file
    if case.description and not case.description.fault:
        text = case.description.take()[:_TYPED_SIZE].decode(errors="replace")
        yield f"{test.name}.why", File.holding(case.description.path, text.encode())


def _as_text(shown: File) -> File:
    """What is only shown must be short UTF-8. No statement prints as much as is cut off."""
    text = next(shown.chunks(), b"")[: MAX_TEXT_SIZE // 4].decode(errors="replace")
    return File.holding(shown.path, text.encode())


def _recipes(package: Package, tests: Sequence[_PlacedTest]) -> dict[_PlacedTest, dict[str, str]]:
    """Stored tests run before generated ones, so a short one that follows those is typed into the list."""
    recipes: dict[_PlacedTest, dict[str, str]] = {}
    moved = []
    for test in tests:
        given = test.case.input
        if isinstance(given, str):
            recipes[test] = {"generator": given, "name": test.name}
        elif recipes and not test.case.answer and given.size <= _TYPED_SIZE and _TYPABLE.fullmatch(given.read()):
            recipes[test] = {"input": given.read().decode(), "name": test.name}
        elif recipes:
            moved.append(test.name)
    if moved:
        package.note(f"test {listed(moved)} now runs before the generated ones", package.place)
    return recipes


def _shared_validators(tests: Sequence[_PlacedTest]) -> list[str]:
    rules = [test.validators or test.case.validators for test in tests]
    return [command for command in rules[0] if all(command in own for own in rules)]


def _report_validators(package: Package, common: Sequence[str], of_subtasks: Sequence[str]) -> None:
    commands = dict.fromkeys(command for case in package.cases if not case.sample for command in case.validators)
    if lost := [f"`{excerpt(command)}`" for command in commands if command not in (*common, *of_subtasks)]:
        package.warn(f"no validator here runs for only some tests, so this is not run: {listed(lost)}", package.place)
    if of_subtasks and not common:
        hint = "list one under `validators`, with the widest bounds, for `validate` and `hack`"
        package.warn("only the subtasks have validators, since none of them holds every test", package.place, hint)


def _subtask(
    group: Group, own: Sequence[_PlacedTest], tests: Sequence[_PlacedTest], common: Sequence[str]
) -> dict[str, object]:
    keys = {
        "name": group.name,
        "points": group.points,
        "scoring": "sum" if group.summed and len(own) > 1 else "",
        "depends": list(dict.fromkeys(group.depends)),
        "validators": [command for command in _shared_validators(own) if command not in common],
        # With no list, a subtask also takes the tests that are added later.
        "tests": _patterns([test.name for test in own], [test.name for test in tests]) if len(own) < len(tests) else [],
    }
    return {key: value for key, value in keys.items() if value not in ("", [])}


def _patterns(names: Sequence[str], everything: Sequence[str]) -> list[str]:
    """Few globs that match these names and no others."""
    inside, overall = (Counter(glob for name in some for glob in _globs(name)) for some in (names, everything))
    fitting = (next((glob for glob in _globs(name) if inside[glob] == overall[glob] > 1), name) for name in names)
    return list(dict.fromkeys(fitting))


def _globs(name: str) -> list[str]:
    return [name[: dash.end()] + "*" for dash in re.finditer("-", name)]

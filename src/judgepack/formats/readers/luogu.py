"""Luogu's test data: pairs in one folder, with config.yml and checker.cpp."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from pydantic import Field

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.deciding import use_named
from judgepack.formats.readers.graders import use_grader
from judgepack.formats.readers.listed import set_groups, set_limits
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.pairs import add_statements, paired, undecide_unpaired
from judgepack.formats.readers.settings import Amount, Settings, undecide_unknown
from judgepack.formats.readers.tree import File, Tree
from judgepack.formats.readers.unread import undecide_unlisted
from judgepack.judging.scoring import FULL_SCORE

_PROGRAMS = {"checker.cpp", "validator.cpp", "testlib.h"}
_COMMENT = re.compile(rb"//.*|/\*[\s\S]*?\*/")


class _LuoguTest(Settings):
    milliseconds: Amount | None = Field(None, alias="timeLimit")
    kibibytes: Amount | None = Field(None, alias="memoryLimit")
    score: int | None = None
    subtask: int = Field(0, alias="subtaskId")


class _LuoguConfig(Settings):
    tests: dict[str, _LuoguTest] = Field({})


def is_luogu(tree: Tree) -> bool:
    if config := tree.file("config.yml", "config.yaml"):
        return holds(config, rb"""(?im)^[\s{"']*[^\s:#]+\.(?:in|out|ans)["']?\s*:""")
    if tree.file("interactive_lib.cpp"):
        return bool(_pairs(tree))
    # Many folders have a testlib checker. Luogu's has nothing else but one series of tests.
    series = {re.sub(r"\d+\.(?:in|out|ans)$", "", name) for name in tree.files.keys() - _PROGRAMS}
    return holds(tree.file("checker.cpp"), rb"testlib\.h") and len(series) == 1 and bool(_pairs(tree))


def read_luogu(tree: Tree) -> Package:
    configured = tree.file("config.yml", "config.yaml")
    package = Package("luogu", tree.name, Place((configured or tree).path))
    library, checker = tree.file("interactive_lib.cpp"), tree.file("checker.cpp")
    if library and _COMMENT.sub(b"", library.take()).strip():
        use_grader(package, {"grader.cpp": library.read()})
    tree.require_whole()
    config = _LuoguConfig.of({"tests": Settings.read(configured).model_extra}, configured)
    undecide_unknown(package, config, configured, {"isPretest"})
    if missing := [name for name in config.tests if name not in tree.files]:
        raise Rejected(f"the test file `{excerpt(missing[0])}` is listed but missing", package.place)
    if configured and configured.suffix != ".yml":
        package.undecide("Luogu reads config.yml, and this one is named config.yaml; check the limits and `subtasks`")
    tests = {
        Case(name, given, answer): _settings_of(package, config, given, answer)
        for name, (given, answer) in _pairs(tree).items()
        # The site takes no test without a number in its name.
        if answer and (re.search(r"\d", name) or not configured or {given.name, answer.name} & config.tests.keys())
    }
    paired_names = {file.name for case in tests for file in case.files.values()}
    if lone := [name for name in config.tests if name not in paired_names]:
        raise Rejected(f"the test file `{excerpt(lone[0])}` is listed, and its pair is missing", package.place)
    _set_limits(package, list(tests.values()))
    set_groups(package, _groups(package, tests))
    if checker:
        talks = holds(checker, rb"\bregisterInteraction\s*\(") and not holds(checker, rb"_TESTLIB_H_")
        use_named(package, "interactor" if library or talks else "checker", tree, checker.name, "testlib")
    else:
        package.keys["checker"] = "lines"
    undecide_unpaired(package, tree.files.values())
    undecide_unlisted(package, tree.files.values(), has_program=bool(checker))
    add_statements(package, tree)
    return package


def _pairs(tree: Tree) -> dict[str, tuple[File, File | None]]:
    return paired(Tree(tree.path, {file.name: file for file in tree.own_files}))


def _settings_of(package: Package, config: _LuoguConfig, given: File, answer: File) -> _LuoguTest:
    """Either file's name may stand for the test."""
    entries = [config.tests[file.name] for file in (given, answer) if file.name in config.tests]
    if len(entries) == 2 and entries[0] != entries[1]:
        package.undecide("some tests have other settings under their answer's name; check the limits and `subtasks`")
    return entries[0] if entries else _LuoguTest.of({}, None)


def _set_limits(package: Package, tests: Sequence[_LuoguTest]) -> None:
    seconds = [test.milliseconds / 1000 for test in tests if test.milliseconds]
    mebibytes = [test.kibibytes / 1024 for test in tests if test.kibibytes]
    set_limits(package, seconds, mebibytes)
    for kind, stated in (("time", seconds), ("memory", mebibytes)):
        if 0 < len(stated) < len(tests):
            package.undecide(f"only some tests have a {kind} limit, and the site sets the rest; check `{kind}_limit`")


def _groups(package: Package, tests: Mapping[Case, _LuoguTest]) -> list[Group]:
    subtasks: dict[str, list[Case]] = {}
    for case in sorted(tests, key=lambda case: tests[case].subtask):
        subtasks.setdefault(str(tests[case].subtask), []).append(case)
    unscored = [test.score is None for test in tests.values()]
    if all(unscored) and len(subtasks) == 1:
        return [Group("all", FULL_SCORE, list(tests), summed=True)]
    if any(unscored):
        package.undecide("some tests have no `score`, which the site then fills in; set the points in `subtasks`")
    scores = {name: [tests[case].score or 0 for case in cases] for name, cases in subtasks.items()}
    summed = _summed(package, scores)
    return [
        Group(name, Fraction(sum(scores[name])), cases, True, (), list(map(Fraction, scores[name])))
        if name in summed
        else Group(name, Fraction(min(scores[name])), cases)
        for name, cases in subtasks.items()
    ]


def _summed(package: Package, scores: Mapping[str, Sequence[int]]) -> set[str]:
    """The subtasks that add up their tests; the others take the least. The file does not say, but the total may."""
    open_to_both = [name for name, own in scores.items() if sum(own) != min(own)]
    readings: dict[int, list[set[str]]] = {sum(map(min, scores.values())): [set()]}
    for name in open_to_both:
        gain = sum(scores[name]) - min(scores[name])
        for total, ways in list(readings.items()):
            if 0 <= total + gain <= FULL_SCORE:
                readings[total + gain] = [*readings.get(total + gain, ()), *({*way, name} for way in ways)][:2]
    fitting = readings.get(int(FULL_SCORE), [])
    if open_to_both and len(fitting) == 1:
        package.note("each subtask is summed or takes its worst test, whichever makes the total 100", package.place)
    elif open_to_both:
        package.undecide(
            f"only Luogu's site says whether subtask {listed(open_to_both)} adds up its tests or takes the least; "
            "set `points` and `scoring` in `subtasks`"
        )
    return fitting[0] if len(fitting) == 1 else set(open_to_both)

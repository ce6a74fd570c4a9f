"""The validators and submissions of an ICPC package."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from fnmatch import fnmatchcase
from fractions import Fraction
from pathlib import PurePosixPath

from pydantic import Field

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.names import NOT_RUN
from judgepack.formats.readers.checkers import leave_undecided, use_default_validator, use_program
from judgepack.formats.readers.exported import is_exported
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.programs import (
    PackagedProgram,
    add_solution,
    add_validator,
    is_program,
    read_if_whole,
    read_program,
)
from judgepack.formats.readers.settings import Amount, Settings
from judgepack.formats.readers.tree import File, Tree
from judgepack.programming_languages import HEADERS
from judgepack.workspace.kinds import DeciderRole
from judgepack.workspace.model import Folder

_FOLDERS = {
    **{folder.value: folder for folder in Folder},
    **dict.fromkeys(("correct", "ac"), Folder.ACCEPTED),
    **dict.fromkeys(("timelimit", "tle"), Folder.TIME_LIMIT_EXCEEDED),
    **dict.fromkeys(("run_time_exception", "rte", "mle"), Folder.RUN_TIME_ERROR),
    "partial": Folder.PARTIALLY_ACCEPTED,
    **dict.fromkeys(("run_error", "runtime_error", "memory_limit", "memory_limit_exceeded"), Folder.RUN_TIME_ERROR),
    **dict.fromkeys(("no_output", "presentation_error", "wa"), Folder.WRONG_ANSWER),
    **dict.fromkeys(("output_limit", "output_limit_exceeded"), Folder.REJECTED),
}
"""By the names of folders, and of DOMjudge's verdicts."""
_EXPECTED_RESULTS = re.compile(rb"@EXPECTED_(?:RESULTS|SCORE)@:[ \t]*([A-Za-z_, -]+)")


class _Expectation(Settings):
    score: Amount | tuple[Amount, Amount] | None = None


class _Expectations(Settings):
    __pydantic_extra__: dict[str, _Expectation] = Field(init=False)


def _programs(folder: Tree) -> list[File | Tree]:
    return [entry for entry in folder.children.values() if is_program(entry)]


def add_validators(package: Package, tree: Tree) -> dict[str, str]:
    """Returns the name here of each that can be run, by its name in the package."""
    names = {}
    for folder in (tree.folder("input_validators"), tree.folder("input_format_validators")):
        for entry in _programs(folder):
            program = read_if_whole(package, entry, folder)
            # An export from here adds this where the problem has no rules.
            if program and not program.main.endswith(b'is legal."""\n\nraise SystemExit(42)\n'):
                names[entry.name] = add_validator(package, program)
    return {name: here for name, here in names.items() if here}


def add_deciding_program(package: Package, tree: Tree, validation: Set[str], flags: Sequence[Sequence[str]]) -> None:
    """`flags` has each different list of arguments that tests give to the output validator."""
    role: DeciderRole = "interactor" if "interactive" in validation else "checker"
    several, single = tree.folder("output_validators"), tree.folder("output_validator")
    links = [file for file in (*map(tree.file, (several.name, single.name)), *several.own_files) if file and file.fault]
    inside = _programs(single)
    # BAPCtools kept scripts there that check the format of the jury's answers, and judge no solution.
    judging = [entry for entry in _programs(several) if not entry.name.endswith((".ctd", ".viva"))]
    found = judging or (inside if len(inside) == 1 and isinstance(inside[0], Tree) else inside and [single])
    if "default" in validation:
        found = []
    elif links and not found:
        links[0].require()
    if found and not package.format.startswith("icpc 20") and not validation & {"custom", "interactive"}:
        unsure = "the package has an output validator but no `validation: custom`, so only some judges run it"
        package.undecide(f"{unsure}; keep it as `checker`, or set `checker: caseless`", Place(found[0].path))
    if len(flags) > 1:
        shown = listed([f"`{excerpt(' '.join(each))}`" if each else "none" for each in flags])
        leave_undecided(package, role, f"its flags differ from test to test ({shown})", package.place)
    if len(found) == 1:
        program = read_program(found[0], several)
        use_program(package, role, program, "icpc", flags[0])
        _report_scores(package, program, validation)
    elif found or validation & {"custom", "interactive"}:
        reason = f"the package has {len(found) or 'no'} output validators, and judgepack runs one"
        leave_undecided(package, role, reason, Place(several.path))
    else:
        use_default_validator(package, flags[0], package.place)


def _report_scores(package: Package, program: PackagedProgram, validation: Set[str]) -> None:
    own_code = (text for name, text in program.files.items() if PurePosixPath(name).suffix not in HEADERS)
    writes_scores = any(re.search(rb"score\.txt|accept_with_score", text) for text in own_code)
    if ("score" in validation or ("scoring" in validation and writes_scores)) and not is_exported(program):
        package.undecide(
            "the output validator gives scores in points, and here a test earns its score divided by that of the "
            "jury's answer; check that the jury's answers earn full points, and the points of `subtasks`",
            program.place,
        )


def add_submissions(package: Package, tree: Tree) -> None:
    submissions = tree.folder("submissions")
    expectations = _expectations(package, submissions.file("submissions.yaml"))
    submissions.ignore("accepted/time_limit_pacer/.*")  # An export from here sets Kattis's time limit with it.
    full, scores = sum(group.points for group in package.groups), {}
    for home in (*submissions.folders, *tree.folder(NOT_RUN).folders):
        for entry in _programs(home) if home.name.replace("-", "_") in _FOLDERS else ():
            if entry.name == "time_limit_pacer" or not (program := read_if_whole(package, entry, home)):
                continue
            path = f"{home.name}/{entry.name}"
            folder = _folder_of(program, _FOLDERS[home.name.replace("-", "_")])
            score = _exact_score([each for pattern, each in expectations.items() if fnmatchcase(path, pattern)])
            if folder is None:
                package.note("left out: it may pass or fail, and no folder here means that", program.place)
                continue
            partly = folder is Folder.REJECTED and score is not None and 0 < score < full
            name = add_solution(package, Folder.PARTIALLY_ACCEPTED if partly else folder, program)
            if score is not None and package.groups:
                scores[name] = {"score": score}
    package.keys["solutions"] = scores


def _expectations(package: Package, listing: File | None) -> dict[str, _Expectation]:
    try:
        expectations = _Expectations.read(listing).__pydantic_extra__
    except Rejected as error:
        package.warn(f"the expected scores are not carried over: {error.diagnostic.message}", error.diagnostic.place)
        return {}
    if listing and any(each.model_extra for each in expectations.values()):
        package.note("only the expected scores are carried over; folders say the rest", listing.place)
    return expectations


def _folder_of(program: PackagedProgram, home: Folder) -> Folder | None:
    """DOMjudge lets a comment in the source list the verdicts that are allowed."""
    tag = _EXPECTED_RESULTS.search(program.main)
    verdicts = re.split("[, ]+", tag[1].decode().strip(", ").lower().replace("-", "_")) if tag else []
    allowed = {_FOLDERS[verdict] for verdict in verdicts if verdict in _FOLDERS}
    if len(allowed) < 2:
        return next(iter(allowed), home)
    if Folder.ACCEPTED not in allowed:
        return Folder.REJECTED
    return None if Folder.WRONG_ANSWER in allowed else Folder.BRUTE_FORCE


def _exact_score(expectations: Sequence[_Expectation]) -> Fraction | None:
    """A range counts when it is no wider than the rounding of a score."""
    for score in (each.score for each in expectations):
        if isinstance(score, Fraction):
            return score
        if score and score[1] - score[0] <= Fraction(1, 100):
            return score[0] and sum(score, Fraction(0)) / 2
    return None

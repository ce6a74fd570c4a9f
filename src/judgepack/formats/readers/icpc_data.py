"""The data/ folder of an ICPC package: its tests, and the nested groups that score them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from pydantic import AliasChoices, Field

from judgepack.diagnostics import Place
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.settings import Number, Settings, Words, number_in
from judgepack.formats.readers.tree import File, Tree
from judgepack.judging.scoring import FULL_SCORE

_MODES = ("sum", "avg", "min", "max")


class _Scoring(Settings):
    """2025-09 has these keys in the group's file, and its draft had them under `scoring`."""

    score: Number | Literal["unbounded"] | None = Field(None, validation_alias=AliasChoices("max_score", "score"))
    aggregation: str | None = Field(None, validation_alias=AliasChoices("score_aggregation", "aggregation"))
    require_pass: Words = Field([], validation_alias=AliasChoices("require_pass", "require-pass"))


class _Inherited(Settings):
    input_flags: Words | dict[str, Words] = Field(
        [], validation_alias=AliasChoices("input_validator_args", "input_validator_flags")
    )
    output_flags: Words = Field([], validation_alias=AliasChoices("output_validator_args", "output_validator_flags"))
    args: Words = Field([])
    on_reject: str = "break"
    grading: str = "default"
    grader_flags: Words = Field([])
    accept_score: Number = Fraction(1)
    reject_score: str = "0"
    range: Words = Field([])

    def under(self, file: File | None) -> _Inherited:
        own = _Inherited.read(file)
        return self.model_copy(
            update={key: getattr(own, key) for key in own.model_fields_set & {*_Inherited.model_fields}}
        )


class _Own(_Scoring):
    scoring: _Scoring | None = None


@dataclass
class _Folder:
    path: str
    """From data/, as `require_pass` names it."""
    place: Place
    keys: _Inherited
    scoring: _Scoring
    own: list[Case] = field(default_factory=list)
    inner: list[_Folder] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    """Its own and its folders', in order."""

    @property
    def name(self) -> str:
        return self.path.removeprefix("secret/").replace("/", "-")


def read_data(package: Package, data: Tree, validators: Mapping[str, str], kinds: Set[str]) -> list[list[str]]:
    """Adds the cases and groups. Returns each list of flags that tests pass to the output validator.

    The samples' flags count only where there is no secret test.
    `validators` gives the name here of each input validator, by its name in the package.
    """
    data.require_whole()
    walker = _Walker(package, validators)
    root = _Inherited.model_construct().under(_settings_file(data))
    samples, secret = (walker.walk(data.folder(name), name, root) for name in ("sample", "secret"))
    package.cases = [*samples.cases, *secret.cases]
    data.ignore(r"sample/.*\.download")
    if "scoring" in kinds and secret.cases:
        _add_groups(package, samples, secret, root, "score" in kinds)
    return [list(flags) for flags in walker.output_flags[not secret.cases]]


def _settings_file(tree: Tree) -> File | None:
    return tree.file("test_group.yaml", "testdata.yaml")


class _Walker:
    def __init__(self, package: Package, validators: Mapping[str, str]) -> None:
        self._package, self._validators = package, validators
        self.output_flags: dict[bool, dict[tuple[str, ...], None]] = {False: {}, True: {}}
        """Of the secret tests, and of the samples."""

    def walk(self, tree: Tree, path: str, outer: _Inherited) -> _Folder:
        settings = _settings_file(tree)
        own = _Own.read(settings)
        folder = _Folder(
            path, Place(settings.path if settings else tree.path), outer.under(settings), own.scoring or own
        )
        # The format orders tests by their names without the ending.
        for name, entry in sorted(tree.children.items(), key=lambda item: item[0].removesuffix(".in")):
            if isinstance(entry, Tree) and not name.endswith(".files"):
                if (inner := self.walk(entry, f"{path}/{name}", folder.keys)).cases:
                    folder.inner.append(inner)
                    folder.cases += inner.cases
            elif isinstance(entry, File) and name.endswith(".in"):
                folder.own.append(self._case(tree, entry, folder))
                folder.cases.append(folder.own[-1])
        return folder

    def _case(self, tree: Tree, given: File, folder: _Folder) -> Case:
        stem, sample = given.name.removesuffix(".in"), folder.path.startswith("sample")
        keys = folder.keys.under(tree.file(f"{stem}.yaml"))
        if keys.args:
            self._package.warn("the `args` that solutions are started with are not carried over", folder.place)
        # `points=` is how an export from here tells its checker what a test is worth.
        self.output_flags[sample][tuple(flag for flag in keys.output_flags if not flag.startswith("points="))] = None
        commands = (shlex.join([here, *_flags_for(name, keys)]) for name, here in self._validators.items())
        return Case(
            "-".join([*folder.path.split("/")[1:], stem]),
            given,
            tree.file(f"{stem}.ans", f"{stem}.out"),
            sample,
            tree.file(f"{stem}.interaction") if sample else None,
            tree.file(f"{stem}.desc"),
            tuple(commands),
        )


def _flags_for(validator: str, keys: _Inherited) -> list[str]:
    flags = keys.input_flags
    if validator.endswith(".ctd"):
        return []
    if isinstance(flags, list):
        return flags
    if flags.keys() == {"name", "flags"}:
        flags = {" ".join(flags["name"]): flags["flags"]}
    return flags.get(validator, flags.get(validator.partition(".")[0], []))


def _add_groups(package: Package, samples: _Folder, secret: _Folder, root: _Inherited, scores: bool) -> None:
    if scores:
        package.note("a test earns its score as a share of what the jury's answer scores there", secret.place)
    # Kattis kept the legacy keys in packages of the 2023-07 draft.
    if package.format.startswith("icpc 20") and not any(each.keys.grader_flags for each in (secret, *secret.inner)):
        groups = list(_current_groups(package, secret))
    else:
        groups = list(_legacy_groups(package, secret, scores))
        if samples.cases and samples.keys.accept_score and "ignore_sample" not in root.grader_flags:
            package.warn("the samples earn points there, and none here", samples.place)
    # An export from here numbers its groups, so that they sort in their order.
    plain = {group.name: re.sub(r"^\d+-(?=.)", "", group.name) for group in groups}
    names = plain if len(set(plain.values())) == len(groups) else {}
    package.groups = [Group("sample", Fraction(0), samples.cases)] if samples.cases else []
    for group in groups:
        depends = [names.get(name, name) for name in group.depends]
        package.groups.append(replace(group, name=names.get(group.name, group.name), depends=depends))


def _current_groups(package: Package, secret: _Folder) -> Iterator[Group]:
    total = secret.scoring.score if isinstance(secret.scoring.score, Fraction) else FULL_SCORE
    # A folder that says nothing of scores only keeps tests tidy.
    parts = (
        secret.inner if any(each.scoring.score is not None or each.scoring.aggregation for each in secret.inner) else []
    )
    if secret.scoring.score == "unbounded":
        package.warn(f"its score has no bound; here the jury's own earns {total} points", secret.place)
    if not parts or secret.scoring.aggregation in ("min", "pass-fail"):
        summed = secret.scoring.aggregation in (None, "sum")
        yield Group("all", total, secret.cases, summed, secret.scoring.require_pass)
        return
    unstated = [folder for folder in parts if not isinstance(folder.scoring.score, Fraction)]
    stated = sum(folder.scoring.score for folder in parts if isinstance(folder.scoring.score, Fraction))
    for folder in parts:
        score = folder.scoring.score
        points = score if isinstance(score, Fraction) else max(total - stated, Fraction(0)) / len(unstated)
        needs = [name.removeprefix("secret/") for name in (*secret.scoring.require_pass, *folder.scoring.require_pass)]
        yield Group(folder.name, points, folder.cases, folder.scoring.aggregation == "sum", needs)
    if secret.own:
        yield Group("rest", Fraction(0), secret.own)


def _legacy_groups(package: Package, folder: _Folder, scores: bool) -> Iterator[Group]:
    """A sum or mean of groups stays several subtasks. The least of several is one."""
    keys = folder.keys
    mode = next((flag for flag in reversed(keys.grader_flags) if flag in _MODES), "sum")
    parts = [group for inner in folder.inner for group in _legacy_groups(package, inner, scores)]
    if keys.grading != "default" or mode == "max" or keys.reject_score.strip("0.") != "":
        package.warn("this way to combine scores is not carried over: check the subtasks' points", folder.place)
    if folder.own:
        parts.insert(0, _own_group(folder, mode, scores))
    count = len(folder.own) + len(folder.inner)
    if mode == "min" and len(parts) > 1:
        if any(part.summed for part in parts):
            package.warn("the least of several sums is not carried over: this subtask is all or nothing", folder.place)
        yield Group(folder.name, min(part.points for part in parts), folder.cases)
        return
    if keys.on_reject == "break" and mode != "min":
        # Judging stops at the first failure, so each part needs the one before.
        parts = [
            replace(part, depends=[*part.depends, *(one.name for one in parts[:at][-1:])])
            for at, part in enumerate(parts)
        ]
    yield from (replace(part, points=part.points / count) if mode == "avg" else part for part in parts)


def _own_group(folder: _Folder, mode: str, scores: bool) -> Group:
    """With a validator that gives scores, only the group's range says what it can be worth."""
    keys, name = folder.keys, "all" if folder.path == "secret" else folder.name
    tests = 1 if mode in ("min", "max") else len(folder.own)
    points = keys.accept_score * tests
    if (scores or keys.grading != "default") and not folder.inner and keys.range[1:] and "inf" not in keys.range[1]:
        points = number_in(keys.range[1], "the end of `range`", folder.place) * (tests if mode == "avg" else 1)
    return Group(name, points, folder.own, summed=mode != "min" and keys.on_reject != "break")

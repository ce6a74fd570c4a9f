"""The nested groups of an ICPC package, as subtasks that give the same scores."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from pydantic import AliasChoices, Field

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.settings import Amount, Settings, Words, number_in
from judgepack.judging.scoring import FULL_SCORE

_MODES = ("sum", "avg", "min", "max")
_FORGIVING = {"always_accept", "accept_if_any_accepted"}
_GRADER_FLAGS = {*_MODES, *_FORGIVING, "worst_error", "first_error", "ignore_sample"}


class _Scoring(Settings):
    """2025-09 has these keys in the group's file, and its draft had them under `scoring`."""

    score: Amount | Literal["unbounded"] | None = Field(None, validation_alias=AliasChoices("max_score", "score"))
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
    accept_score: Amount = Fraction(1)
    reject_score: str = "0"
    range: Words = Field([])


class GroupKeys(_Inherited, _Scoring):
    """testdata.yaml, test_group.yaml, or the YAML file of one test."""

    scoring: _Scoring | None = None


@dataclass
class DataFolder:
    path: str
    """From data/, as `require_pass` names it."""
    place: Place
    stated: GroupKeys
    outer: DataFolder | None
    own: list[Case] = field(default_factory=list)
    inner: list[DataFolder] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    """Its own and its folders', in order."""

    @cached_property
    def keys(self) -> GroupKeys:
        """With those that it inherits."""
        inherited = _Inherited.model_fields.keys() - self.stated.model_fields_set
        outer = self.outer.keys if self.outer else self.stated
        return self.stated.model_copy(update={key: getattr(outer, key) for key in inherited})

    @property
    def name(self) -> str:
        return self.path.removeprefix("secret/").replace("/", "-")

    @property
    def scoring(self) -> _Scoring:
        return self.stated.scoring or self.stated

    @property
    def mode(self) -> str:
        return next((flag for flag in reversed(self.keys.grader_flags) if flag in _MODES), "sum")

    @property
    def has_own_score(self) -> bool:
        """A folder that says nothing of scores only keeps tests tidy."""
        return self.scoring.score is not None or self.scoring.aggregation is not None

    @property
    def states_points(self) -> bool:
        return self.has_own_score or "accept_score" in self.stated.model_fields_set

    def walk(self) -> Iterator[DataFolder]:
        yield self
        for folder in self.inner:
            yield from folder.walk()


def check_pass_or_fail(package: Package, root: DataFolder) -> None:
    for folder in root.walk():
        keys = folder.keys
        if folder.has_own_score or keys.accept_score not in (0, 1):
            package.undecide("data/ gives points, but problem.yaml lacks `type: scoring`; decide on `subtasks`")
        if keys.grading != "default" or _FORGIVING & {*keys.grader_flags}:
            package.undecide("a grader in data/ may forgive failed tests, and here every test counts; check the tests")


def add_groups(package: Package, root: DataFolder, scores: bool) -> None:
    """`root` holds the folders `sample` and `secret`. `scores` says that the output validator gives scores."""
    samples, secret = root.inner
    # Kattis kept the legacy keys in packages of the 2023-07 draft.
    is_legacy = any({"grader_flags", "accept_score"} & each.stated.model_fields_set for each in root.walk())
    if package.format.startswith("icpc 20") and not is_legacy:
        groups = [Group("sample", Fraction(0), samples.cases), *_current_groups(package, secret)]
    else:
        groups = _legacy_root(package, root, scores)
        if any(each.has_own_score for each in root.walk()):
            _lose(package, secret, "has the scoring keys of two versions of the format")
    # An export from here numbers its groups, so that they sort in their order.
    plain = {group.name: re.sub(r"^\d+-(?=.)", "", group.name) for group in groups}
    names = plain if len(set(plain.values())) == len(groups) else {}
    for group in groups:
        depends = [names.get(name, name) for name in group.depends if samples.cases or name != "sample"]
        package.groups.append(replace(group, name=names.get(group.name, group.name), depends=depends))


def _lose(package: Package, folder: DataFolder, what: str) -> None:
    sentence = f"data/{excerpt(folder.path)} {what}, which subtasks cannot express; check `subtasks` and their points"
    package.undecide(sentence, folder.place)


def _current_groups(package: Package, secret: DataFolder) -> Iterator[Group]:
    total = secret.scoring.score if isinstance(secret.scoring.score, Fraction) else FULL_SCORE
    parts = secret.inner if any(each.has_own_score for each in secret.inner) else []
    for folder in secret.walk():
        if folder.scoring.score == "unbounded":
            _lose(package, folder, "has a score with no bound")
        if (aggregation := folder.scoring.aggregation or "sum") not in ("sum", "min", "pass-fail"):
            _lose(package, folder, f"combines scores by `{excerpt(aggregation)}`")
        if folder is not secret and any(each.has_own_score for each in folder.inner):
            _lose(package, folder, "has groups inside a group")
    if not parts or secret.scoring.aggregation in ("min", "pass-fail"):
        if parts and secret.scoring.aggregation == "min":
            _lose(package, secret, "scores the least of its groups")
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
        _lose(package, secret, "has tests beside its groups")
        yield Group("rest", Fraction(0), secret.own)


def _legacy_root(package: Package, root: DataFolder, scores: bool) -> list[Group]:
    samples, secret = root.inner
    if samples.cases and "ignore_sample" not in root.keys.grader_flags:
        return _legacy_groups(package, root, scores)
    groups = _legacy_groups(package, replace(root, inner=[secret], cases=secret.cases), scores)
    if root.keys.on_reject == "break" and "always_accept" not in samples.keys.grader_flags:
        groups = [replace(group, depends=["sample", *group.depends]) for group in groups]
    return [Group("sample", Fraction(0), samples.cases), *groups]


def _legacy_groups(package: Package, folder: DataFolder, scores: bool) -> list[Group]:
    """A sum or mean of groups stays several subtasks. The least of several is one."""
    _report_legacy_losses(package, folder, scores)
    members = [_legacy_groups(package, inner, scores) for inner in folder.inner]
    if folder.own:
        members.insert(0, [_own_group(folder, scores)])
    parts: list[Group] = []
    for member in members:
        # Judging stops at the first failure, so each member needs those before it.
        earlier = [part.name for part in parts] if folder.keys.on_reject == "break" else []
        parts += [replace(part, depends=[*earlier, *part.depends]) for part in member]
    if folder.mode == "min" and len(members) > 1:
        if len(parts) > len(members) or any(part.summed and len(part.cases) > 1 for part in parts):
            _lose(package, folder, "scores the least of several sums")
        return [Group(folder.name or "all", min(part.points for part in parts), folder.cases)]
    count = len(folder.own) + len(folder.inner)
    return [replace(part, points=part.points / count) if folder.mode == "avg" else part for part in parts]


def _report_legacy_losses(package: Package, folder: DataFolder, scores: bool) -> None:
    keys, count = folder.keys, len(folder.own) + len(folder.inner)
    stops = keys.on_reject == "break" and count > 1 and folder.mode != "min"
    if keys.grading != "default":
        package.undecide("a grader program scores the groups, and is not carried over; check `subtasks`", folder.place)
    elif unknown := [flag for flag in keys.grader_flags if flag not in _GRADER_FLAGS]:
        _lose(package, folder, f"has the grader flag `{excerpt(unknown[0])}`")
    elif folder.mode == "max" and count > 1:
        _lose(package, folder, "scores the best of its parts")
    elif keys.reject_score.strip("0.") != "":
        _lose(package, folder, "gives points for a failed test")
    elif stops and folder.own and (keys.accept_score or scores):
        _lose(package, folder, "scores the tests up to the first failure")
    elif stops and (folder.mode == "avg" or any(_FORGIVING & {*each.keys.grader_flags} for each in folder.inner[:-1])):
        _lose(package, folder, "has its own rule for stopping at a failed group")


def _own_group(folder: DataFolder, scores: bool) -> Group:
    """With a validator that gives scores, only the group's range says what it can be worth."""
    keys, mode, name = folder.keys, folder.mode, "all" if folder.path == "secret" else folder.name
    tests = 1 if mode in ("min", "max") else len(folder.own)
    points = keys.accept_score * tests
    if (scores or keys.grading != "default") and not folder.inner and keys.range[1:] and "inf" not in keys.range[1]:
        points = number_in(keys.range[1], "the end of `range`", folder.place) * (tests if mode == "avg" else 1)
    return Group(name, points, folder.own, summed=mode != "min" and keys.on_reject != "break")

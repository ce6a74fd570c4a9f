"""The test sets of a Polygon package: each test as its file or as the command that generates it, and the groups."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from judgepack.diagnostics import excerpt
from judgepack.formats.draft import listed, number
from judgepack.formats.readers.generators import Generators
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.polygon_statements import example
from judgepack.formats.readers.programs import PackagedProgram, add_validator
from judgepack.formats.readers.samples import look_alike, show
from judgepack.formats.readers.settings import number_in
from judgepack.formats.readers.tree import File, Tree

Members = list[tuple[Case | None, Fraction]]
"""A group's tests with their points. None stands for a test that the package cannot make."""


class Sets:
    def __init__(
        self,
        package: Package,
        tree: Tree,
        generators: Mapping[str, PackagedProgram],
        validators: Sequence[PackagedProgram],
    ) -> None:
        self._package, self._tree, self._programs = package, tree, generators
        self._generators = Generators(package)
        self._validators = {
            name: each.mentions(rb"validator\.(?:group|testset)\(")
            for each in validators
            if (name := add_validator(package, each))
        }
        """Whether each asks which group a test is in."""
        self._samples = 0

    def add_main(self, testset: Element, interactive: bool) -> None:
        members: dict[str, Members] = {}
        for entry, case in self._tests(testset):
            group = entry.get("group", "")
            if entry.get("sample", "").lower() == "true":
                self._add_sample(case, interactive)
            if case:
                case.name = f"{group}-{case.name}" if group and not case.sample else case.name
                self._package.cases.append(case)
            members.setdefault(group, []).append((case, self._points(entry)))
        declared = {each.get("name", ""): each for each in testset.findall("groups/group")}
        groups = [
            self._group(name, declared.get(name, Element("group")), members.get(name, []))
            for name in dict.fromkeys([*members, *declared])
        ]
        self._package.groups = groups if any(group.points for group in groups) else []

    def add_other(self, testset: Element) -> None:
        """Its tests follow the main ones, without those that they repeat."""
        name, known = testset.get("name", ""), set(map(_identity, self._package.cases))
        cases = [case for _, case in self._tests(testset) if case]
        for case in cases:
            case.name = f"{name}-{case.name}"
            for file in case.files.values():
                file.used = True
        own = [case for case in cases if _identity(case) not in known]
        self._package.cases += own
        if own and self._package.groups:
            self._package.groups.append(Group(name, Fraction(0), own))
        if own and (name != "pretests" or self._package.groups):
            role = "a subtask of no points" if self._package.groups else "ordinary tests"
            self._package.undecide(f"the test set `{excerpt(name)}` is carried over as {role}; decide how it counts")

    def _tests(self, testset: Element) -> list[tuple[Element, Case | None]]:
        name, entries = excerpt(testset.get("name", "")), testset.findall("tests/test")
        count = testset.findtext("test-count", "").strip()
        if count and number_in(count, "`test-count`", self._package.place) != len(entries):
            counts = f"counts {excerpt(count)} tests and lists {len(entries)}"
            self._package.undecide(f"the test set `{name}` {counts}; add any that are missing")
        cases = [self._case(testset, entry, position) for position, entry in enumerate(entries, 1)]
        if missing := [str(position) for position, case in enumerate(cases, 1) if case is None]:
            self._package.undecide(
                f"test {listed(missing)} of `{name}` has no file, and no generator that can be run here; "
                "add it, or import the full package"
            )
        return list(zip(entries, cases, strict=True))

    def _case(self, testset: Element, entry: Element, position: int) -> Case | None:
        name = testset.get("name", "tests")
        given, answer = (
            self._tree.file(re.sub(r"%(0\d)?d", lambda spec: spec[0] % position, testset.findtext(key) or usual))
            for key, usual in (("input-path-pattern", f"{name}/%02d"), ("answer-path-pattern", f"{name}/%02d.a"))
        )
        source = given or self._command(entry)
        if source is None:
            return None
        return Case(f"{position:02}", source, given and answer, validators=self._validators_of(name, entry))

    def _validators_of(self, testset: str, entry: Element) -> tuple[str, ...]:
        group = ["--group", entry.get("group", "")] if entry.get("group") else []
        place = ["--testset", testset, *group]
        return tuple(shlex.join([name, *(place if asks else [])]) for name, asks in self._validators.items())

    def _command(self, entry: Element) -> str | None:
        name, *arguments = entry.get("cmd", "").split() or [""]
        if name not in self._programs:
            return None
        return self._generators.command(self._programs[name], arguments, entry.get("from-file", ""))

    def _add_sample(self, case: Case | None, interactive: bool) -> None:
        self._samples += 1
        given, answer = example(self._package, self._tree, self._samples)
        if case is None or isinstance(case.input, str):
            if given is None or interactive:
                self._package.warn(f"sample {self._samples} has no file in the package, so no statement shows it")
                return
            # The example may not be what the command prints, so both are judged.
            case = Case(case.name if case else str(self._samples), given, validators=case.validators if case else ())
            self._package.cases.append(case)
        case.sample = True
        if interactive and given and answer:
            case.shown_input, case.shown_answer = given, answer
        elif not interactive:
            # With no solution to answer it, the example's output is the only answer that there is.
            unanswerable = not (case.answer or any(name.startswith("accepted/") for name in self._package.solutions))
            if unanswerable and given and look_alike(case.input, given):
                case.answer = answer
            show(case, given, answer)

    def _points(self, entry: Element) -> Fraction:
        return number_in(entry.get("points", "0"), "`points`", self._package.place)

    def _group(self, name: str, entry: Element, members: Members) -> Group:
        cases, weights = [case for case, _ in members if case], [points for case, points in members if case]
        depends = [each.get("group", "") for each in entry.iter("dependency")]
        of_tests, own = sum((points for _, points in members), Fraction(0)), self._points(entry)
        policy = entry.get("points-policy", "each-test")
        if of_tests and own and of_tests != own:
            both = f"is worth {number(own)} points, and its tests {number(of_tests)}"
            self._package.undecide(f"the group `{excerpt(name)}` {both}; choose its `points`")
        if policy not in ("each-test", "complete-group"):
            self._package.undecide(f"the group `{excerpt(name)}` is scored by `{excerpt(policy)}`; set its `scoring`")
        if policy == "complete-group":
            return Group(name or "rest", of_tests or own, cases, depends=depends)
        return Group(name or "rest", of_tests or own, cases, True, depends, weights if any(weights) else ())


def _identity(case: Case) -> str:
    return case.input.digest if isinstance(case.input, File) else case.input

"""One problem's archive while a format describes it: its files, and what the setter must be told."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Literal

import yaml

from judgepack.diagnostics import Diagnostic, Level, Rejected
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Finished, Test, Verdict
from judgepack.formats.names import short_name
from judgepack.formats.parts import Part
from judgepack.formats.traits import Trait, first_with
from judgepack.judging.source import gives_partial
from judgepack.statements.samples import shown_samples
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import MIB, Problem

Content = str | bytes | Path | Blob


@dataclass
class Draft:
    finished: Finished
    engine: Engine
    position: int = 1
    """Among the problems of its archive."""
    replaced_files: tuple[str | None, str | None] | None = None
    """The input and output files that the solutions open, where the archive has the standard streams instead."""
    name: str = field(init=False)
    """Of the file to upload, without its extension."""
    files: dict[str, Part] = field(default_factory=dict)
    executables: set[str] = field(default_factory=set)
    text: list[Part] = field(default_factory=list)
    """Its part of the one document that all problems of an archive share."""
    beside: dict[str, Part] = field(default_factory=dict)
    """Files that stand next to the archive, for the setter to enter on the site."""
    attachments: dict[str, Part] = field(init=False)
    """What contestants get besides the statement and its samples."""
    steps: list[str] = field(default_factory=list)
    remarks: list[Diagnostic] = field(default_factory=list)
    omitted: list[str] = field(default_factory=list)
    """What the problem has and the archive does not."""

    def __post_init__(self) -> None:
        self.name = short_name(self.problem)
        self.attachments = dict(self.finished.attachments)

    @property
    def problem(self) -> Problem:
        return self.finished.problem

    @property
    def role(self) -> Literal["checker", "interactor"]:
        return self.problem.kind.role

    @cached_property
    def partial(self) -> bool:
        """Whether a test can earn a part of its credit: a solution has, or the checker's source shows that it can."""
        verdicts = (result.verdict for judged in self.finished.judged for result in judged.results.values())
        return Verdict.PARTIAL in verdicts or gives_partial(self.problem)

    @property
    def scored(self) -> bool:
        """Otherwise a solution passes or fails."""
        return bool(self.problem.subtasks) or self.partial

    @property
    def output_only(self) -> bool:
        return isinstance(self.problem.kind, OutputOnly)

    @property
    def numbered(self) -> bool:
        """Whether the statement scores tests by their numbers. The archive then judges just those, in that order."""
        return bool(self.problem.rows)

    @property
    def tests(self) -> list[Test]:
        """Those that the judge runs."""
        return [test for test in self.finished.tests if not (test.sample and (self.numbered or self.output_only))]

    @property
    def samples(self) -> list[Test]:
        return [test for test in self.finished.tests if test.sample]

    @cached_property
    def shown_samples(self) -> list[Test]:
        """As contestants see them, which may not be as they are judged."""
        return shown_samples(self.problem, self.finished.tests)

    @property
    def milliseconds(self) -> int:
        return round(self.problem.time_limit * 1000)

    @property
    def mebibytes(self) -> int:
        return self.problem.memory_limit // MIB

    def add(self, path: str, content: Content) -> None:
        assert path not in self.files, path
        self.files[path] = self.part(content)

    def add_all(self, folder: str, files: Mapping[str, Content]) -> None:
        for name, content in files.items():
            self.add(f"{folder}/{name}", content)

    def add_test(self, test: Test, input_path: str, answer_path: str) -> None:
        self.add(input_path, test.input)
        self.add(answer_path, answer_of(test))

    def add_yaml(self, path: str, data: object) -> None:
        self.add(path, yaml.dump(data, Dumper=_QuotingDumper, allow_unicode=True, sort_keys=False, width=1 << 30))

    def part(self, content: Content) -> Part:
        if isinstance(content, Path):
            return self.engine.store.put_file(content)
        return content.encode() if isinstance(content, str) else content

    def remark(self, level: Level, message: str, hint: str = "") -> None:
        self.remarks.append(Diagnostic(level, message, hint=hint))

    def omit_solutions(self) -> None:
        if self.problem.solutions:
            self.omitted.append("the solutions")

    def omit_validators(self) -> None:
        if self.problem.spec or self.problem.validators:
            self.omitted.append("the input validator")

    def inputs_with(self, *traits: Trait) -> str:
        files = [(f"the input of test {test.name}", test.input) for test in self.finished.tests]
        return first_with(traits, files, self.engine)

    def answers_with(self, *traits: Trait) -> str:
        files = [(f"the answer of test {test.name}", answer_of(test)) for test in self.finished.tests]
        return first_with(traits, files, self.engine)

    def require_standard_streams(self) -> None:
        if name := self.problem.input_file or self.problem.output_file:
            reason = f"the judge has only standard input and output, and the problem uses {name}"
            raise Rejected(reason, hint="`--stdio` packs it for those")

    def require_unaltered(self, *traits: Trait) -> None:
        """For a judge that tidies inputs. No check can show that such bytes matter to no solution."""
        if found := self.inputs_with(*traits):
            raise Rejected(f"{found}, which the judge would change", hint="if it means nothing, tidy the test")

    def require_limits_within(self, seconds: int, mebibytes: int) -> None:
        if self.problem.time_limit > seconds:
            raise Rejected(f"the judge allows at most {seconds} s", hint=f"set `time_limit: {seconds}s`")
        if self.mebibytes > mebibytes:
            reason = f"the judge allows at most {mebibytes} MiB, and the problem has {self.mebibytes} MiB"
            raise Rejected(reason, hint=f"set `memory_limit: {mebibytes}MB`")

    def require_output_within(self, cap: int) -> None:
        """For a judge whose output limit is not the problem's to set."""
        for test in self.finished.tests:
            if (size := answer_of(test).size) > cap:
                raise Rejected(f"the answer of test {test.name} is {mib(size)}; the judge stops output at {mib(cap)}")


def answer_of(test: Test) -> Blob:
    assert test.answer is not None, "a finished problem has all its answers"
    return test.answer


def number(value: Fraction | float) -> int | float:
    """As YAML and JSON should show it: 30, not 30.0."""
    return int(value) if value == int(value) else float(value)


def mib(size: int) -> str:
    return f"{round(size / MIB, 1):g} MiB"


def listed(things: Iterable[str], most: int | None = None) -> str:
    """Any after the first `most` are only counted."""
    names = list(things)
    *others, last = names if most is None or len(names) <= most else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(others)} and {last}" if others else last


class _QuotingDumper(yaml.SafeDumper):
    """Judges' YAML readers disagree on which bare words are numbers (`1e3`, `0o7`), so any doubtful text is quoted."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if tag.endswith(":str") and not re.fullmatch(r"[A-Za-z][\w ./-]+|\d+\.(in|out)|\d+(ms|m)", value, re.ASCII):
            style = '"'
        return super().represent_scalar(tag, value, style)

    def ignore_aliases(self, data: object) -> bool:
        return True

"""A finished problem: the one value that reports and judges' formats are made from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Literal

from judgepack.diagnostics import Diagnostic
from judgepack.workspace.model import Problem, Solution


class Verdict(StrEnum):
    AC = "AC"
    PARTIAL = "PARTIAL"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"


@dataclass(frozen=True)
class Blob:
    """A read-only file, known by the hash of its content."""

    digest: str
    size: int
    path: Path


@dataclass(frozen=True)
class Test:
    name: str
    """Such as `07-largest`: numbered and padded, so that names sort in the suite's order."""
    input: Blob
    answer: Blob | None
    """None only until the reference has answered. Empty for an interactive problem."""
    sample: bool = False
    source_name: str = ""
    """A stored test's file name without `.in`, or the recipe's label."""
    origin: str = ""
    """Where it came from, in a few words."""
    subtasks: tuple[str, ...] = ()
    """Every subtask that it belongs to. Samples list theirs too, but never count towards a score."""
    transcript: Blob | None = None
    """For an interactive sample: `<` lines come from the judge, `>` lines from the solution, `---` parts passes."""
    point: int | None = None
    """Its number in the statement's table, for a secret test of a problem with `points`."""
    big: bool = False
    """A big sample: contestants get its files, but it is never printed."""
    is_filler: bool = False
    """A planned test that gives way to finds in a full suite."""


@dataclass(frozen=True)
class Result:
    """One solution on one test."""

    verdict: Verdict
    share: Fraction
    """Of the test's credit, from 0 to 1."""
    time: float
    """CPU seconds."""
    memory: int
    """Peak bytes."""
    message: str = ""


@dataclass(frozen=True)
class Judged:
    """One solution on a suite."""

    name: str
    solution: Solution | None
    """None for a program from outside reference/."""
    language: str
    verdict: Verdict
    deciding_test: str | None
    """The first test that it fails or, when it passes all, the slowest."""
    results: Mapping[str, Result]
    """By test name; a test that could not change the outcome may be left out."""
    time_limit: float
    """With its language's factor."""
    score: Fraction | None = None
    subtasks: Mapping[str, tuple[Verdict, Fraction]] = field(default_factory=dict)
    """Verdict and points."""
    as_expected: bool = True
    message: str = ""


Section = Literal["story", "input", "output", "interaction", "constraints", "subtasks", "notes"]


@dataclass(frozen=True)
class Statement:
    language: str
    title: str
    sections: Mapping[Section, str]
    """Markdown with `$` math and no heading, in reading order. Samples and limits are in none; `notes` has the
    samples' explanations. Empty when an existing PDF is the statement."""
    headings: Mapping[str, str]
    """In its language, for each section and for `samples`."""
    markdown: str
    """The whole statement, with title, limits and samples."""
    html: Path | None
    pdf: Path | None
    images: Mapping[str, Path] = field(default_factory=dict)
    """By the plain file name that the Markdown uses."""


@dataclass(frozen=True)
class Finished:
    problem: Problem
    tests: tuple[Test, ...]
    """Samples first."""
    statements: Mapping[str, Statement]
    judged: tuple[Judged, ...] = ()
    reference: Solution | None = None
    """The solution that wrote the answers."""
    bounds: Mapping[str, str | None] = field(default_factory=dict)
    """Each bound, as written, with the first test that reaches it."""
    answers: Mapping[str, int] = field(default_factory=dict)
    """How many cases have each kind of answer, commonest first."""
    diagnostics: tuple[Diagnostic, ...] = ()
    basis: tuple[str, ...] = ()
    """Sentences that say what the answers rest on: who wrote them, who agrees, and what the sanitizers checked."""
    attachments: Mapping[str, Blob] = field(default_factory=dict)
    """All that contestants get besides the statements and the samples, by relative name."""

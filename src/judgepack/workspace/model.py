"""A workspace and its problems, as read from folders and YAML. Every path is absolute."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from judgepack.diagnostics import Diagnostic, Place
from judgepack.language.model import Spec
from judgepack.workspace.kinds import Batch, ProblemKind

if TYPE_CHECKING:
    from judgepack.workspace.graders import Grader

MIB = 1 << 20
FORMATS = (
    "icpc",
    "icpc-2025",
    "domjudge",
    "hydro",
    "fps",
    "qduoj",
    "luogu",
    "uoj",
    "dmoj",
    "cms",
    "polygon",
    "lemon",
    "syzoj",
)


class Folder(StrEnum):
    """The folders of reference/ID/: what a solution is expected to do."""

    ACCEPTED = "accepted"
    BRUTE_FORCE = "brute_force"
    PARTIALLY_ACCEPTED = "partially_accepted"
    WRONG_ANSWER = "wrong_answer"
    TIME_LIMIT_EXCEEDED = "time_limit_exceeded"
    RUN_TIME_ERROR = "run_time_error"
    REJECTED = "rejected"

    @property
    def is_right(self) -> bool:
        """Its solutions never give a wrong answer."""
        return self in (Folder.ACCEPTED, Folder.BRUTE_FORCE)


@dataclass(frozen=True)
class Solution:
    name: str
    """Its path under reference/ID/, such as `accepted/fast.cpp`."""
    path: Path
    """A file, or a folder for a program of several files."""
    folder: Folder
    score: Fraction | None = None
    """The total that it must get."""
    subtasks: Mapping[str, Folder | Fraction] = field(default_factory=dict)
    """What it must do in each subtask named: behave as in that folder, or get that many points."""


ComparisonName = Literal["tokens", "lines", "yesno", "caseless", "float", "unordered tokens", "unordered lines"]


@dataclass(frozen=True)
class Comparison:
    """A built-in checker."""

    name: ComparisonName = "tokens"
    absolute: Decimal | None = None
    relative: Decimal | None = None


@dataclass(frozen=True)
class Tool:
    """One of the setter's checkers, interactors or validators: a file, or a folder for a program of several files."""

    path: Path
    protocol: Literal["testlib", "icpc", "python"]
    """`python` is judgepack's own API: the file defines `check`, `check_case` or `interact`."""
    arguments: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Constructor(Tool):
    """Turns a draw into an input. A `python` one defines `construct`; any other reads the draw on standard input."""

    draw: Spec
    """The problem's own spec, unless the constructor declares another."""
    is_by_case: bool
    """It defines only `construct_case`, so no guarantee of its own reaches from one case to another."""


@dataclass(frozen=True)
class CheckerTest:
    """An output that the checker must accept or reject, for the sample or test named `test`."""

    test: str
    output: str
    accept: bool
    place: Place


@dataclass(frozen=True)
class Subtask:
    name: str
    points: Fraction
    spec: Spec | None
    """The problem's spec with the subtask's constraints appended; None when the problem declares no `input`."""
    validators: tuple[Tool, ...] = ()
    depends: tuple[str, ...] = ()
    """Earlier subtasks that must be passed in full."""
    scoring: Literal["all", "sum"] = "all"
    """`all`: the points times the lowest share on any test. `sum`: the points times the mean share."""
    tests: tuple[str, ...] | None = None
    """Glob patterns; when given, only tests with a matching name join."""
    description: Mapping[str, str] = field(default_factory=dict)
    """By language, "" for any: replaces the statement's own wording of the constraints."""
    constant_answer: bool = False
    """One output may pass all of its tests."""


@dataclass(frozen=True)
class Planned:
    """`auto`: the tests that the tool plans."""

    place: Place


@dataclass(frozen=True)
class Drawn:
    """`where:` and `shape:`. `spec` is the problem's with the further constraints appended."""

    spec: Spec
    shapes: tuple[str, ...]
    count: int
    name: str
    written: str
    place: Place
    draw: Spec | None = None
    """A constructor's own draw, with those of the further constraints that speak of it."""


@dataclass(frozen=True)
class Generated:
    """`generator:`. Each `{seed}` in the arguments is replaced."""

    path: Path
    arguments: tuple[str, ...]
    count: int
    name: str
    written: str
    place: Place
    draw: Spec | None = None
    """The declared `arguments`: the names in braces, as an input of one line."""


@dataclass(frozen=True)
class Inline:
    """`input:` typed into the list of tests."""

    text: str
    name: str
    place: Place


Recipe = Planned | Drawn | Generated | Inline


@dataclass(frozen=True)
class PointRow:
    """One row of `points`."""

    numbers: range
    subtask: Subtask
    """It is named like `6-10`, is summed, and holds exactly the row's tests."""
    unnumbered: Subtask
    """The same without the rule that an input states one of the row's numbers."""
    own_spec: Spec | None
    """The problem's spec with the row's constraints, but not those of its properties."""
    properties: tuple[str, ...]
    place: Place
    recipe: Drawn | Generated | None = None
    number_at: int | None = None
    """If an input states its point's number: how many words come before it."""

    @property
    def name(self) -> str:
        return self.subtask.name

    @property
    def score(self) -> Fraction:
        """Of one point."""
        return self.subtask.points / len(self.numbers)

    def recipe_for(self, number: int) -> Drawn | Generated | None:
        """With the number in place of each `{point}` in a generator's arguments."""
        if not isinstance(self.recipe, Generated):
            return self.recipe
        written, *arguments = (
            text.replace("{point}", str(number)) for text in (self.recipe.written, *self.recipe.arguments)
        )
        return replace(self.recipe, arguments=tuple(arguments), written=written)


@dataclass(frozen=True)
class StoredTest:
    """NAME.in, or NAME.in.gz, in samples/, tests/ or found/, with the files beside it."""

    name: str
    input: Path
    answer: Path | None = None
    """NAME.ans"""
    transcript: Path | None = None
    """NAME.interaction: `<` lines come from the judge, `>` lines from the solution."""
    reason: str = ""
    """The text of NAME.why."""
    shown_input: Path | None = None
    """NAME.in.statement: what contestants get in place of a sample's input. It is never judged."""
    shown_answer: Path | None = None
    """NAME.ans.statement"""


@dataclass(frozen=True)
class Workspace:
    root: Path
    """Where the sources are read."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The contest's title by language, "" for any. Empty without contest.yaml."""
    date: str = ""
    style: Literal["plain", "ccf"] = "plain"
    """Of the statements and the booklet."""
    letters: Mapping[str, str] = field(default_factory=dict)
    """Each contest problem's letter by id, in the contest's order."""
    languages: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Additions and changes to the table of programming languages."""
    cache_limit: int = 4096 * MIB
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Values for the keys that a problem.yaml leaves out."""
    snapshot_of: Path | None = None
    """The setter's own folder, when `root` is the copy of it that a build works from."""

    @property
    def home(self) -> Path:
        """The setter's own folder: where things are written."""
        return self.snapshot_of or self.root

    @property
    def cache(self) -> Path:
        return self.home / ".judgepack"

    def show(self, path: Path) -> str:
        """A path as messages give it."""
        for folder in (self.root, self.home):
            if path.is_relative_to(folder):
                return path.relative_to(folder).as_posix()
        return path.as_posix()

    def place(self, path: Path) -> Place:
        return Place(self.show(path))


@dataclass(frozen=True)
class Problem:
    id: str
    workspace: Workspace
    titles: Mapping[str, str]
    """By language, "" for any."""
    time_limit: float
    """Seconds, in whole milliseconds."""
    memory_limit: int
    """Bytes, in whole MiB, like `output_limit`."""
    output_limit: int = 64 * MIB
    spec: Spec | None = None
    formats: tuple[str, ...] = ("icpc",)
    kind: ProblemKind = field(default=Batch(Comparison()))
    grader: Grader | None = None
    open_ended: bool = False
    """An output may be better than the jury's."""
    attachments: Mapping[str, Path] = field(default_factory=dict)
    """The files of attachments/, by their paths from there. `Finished` has all that is handed out."""
    testing_tool: bool = False
    """The interactor is handed out, as a tool that runs a solution."""
    checker_tests: tuple[CheckerTest, ...] = ()
    validators: tuple[Tool, ...] = ()
    constructor: Constructor | None = None
    subtasks: tuple[Subtask, ...] = ()
    rows: tuple[PointRow, ...] = ()
    """Of `points`. Then `subtasks` and `recipes` are those of the rows."""
    properties: tuple[Subtask, ...] = ()
    """The special properties that rows name, each as a subtask that is worth nothing."""
    big_samples: tuple[PointRow, ...] = ()
    """The row that each is like."""
    recipes: tuple[Recipe, ...] = ()
    samples: tuple[StoredTest, ...] = ()
    own_tests: tuple[StoredTest, ...] = ()
    found: tuple[StoredTest, ...] = ()
    solutions: tuple[Solution, ...] = ()
    reference: Solution | None = None
    """The one that `reference:` names. Without it, `Judge.reference` picks an accepted one."""
    statements: Mapping[str, Path] = field(default_factory=dict)
    """statement.LANG.md, or else statement.LANG.pdf, by language; English first."""
    editorials: Mapping[str, Path] = field(default_factory=dict)
    unchanged_by: tuple[str, ...] = ()
    """Changes to an input that must leave its answer alone."""
    input_file: str | None = None
    output_file: str | None = None
    constant_answer: bool = False
    """One output may pass every test."""
    imported: bool = False
    """Its programs are a stranger's."""
    undecided: tuple[Diagnostic, ...] = ()
    """Errors, one for each thing that an import left for the setter to decide. Nothing is packed while any remains."""
    warnings: tuple[Diagnostic, ...] = ()
    """About the files in its folders, for a build to show."""
    author: str = ""
    source: str = ""
    license: str = "unknown"

    @property
    def folder(self) -> Path:
        return self.workspace.root / "problems" / self.id

    @property
    def out(self) -> Path:
        return self.workspace.home / "out" / self.id

    @property
    def all_validators(self) -> tuple[Tool, ...]:
        """Its own and its subtasks'."""
        return (*self.validators, *(tool for subtask in self.subtasks for tool in subtask.validators))

    def title(self, language: str = "en") -> str:
        return in_language(self.titles, language)


def in_language(texts: Mapping[str, str], language: str) -> str:
    """The text for a language, else the one for any, else English, else the first."""
    return next((texts[key] for key in (language, "", "en", *texts) if key in texts), "")

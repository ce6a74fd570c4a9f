"""The kinds of problem, and what every layer needs to know about each.

How a kind is run is in judging/kinds/. A judge's format refuses every kind that it does not list.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from judgepack.workspace.model import Comparison, Tool

DeciderRole = Literal["checker", "interactor"]
PASS_SEPARATOR = "---"
"""The line of a transcript at which the solution starts again."""

_NAMED_FILES = ("input_file", "output_file")


class KindFacts(ABC):
    """A kind that leaves one of the abstract ones out cannot be made, and mypy says so."""

    decider: Comparison | Tool
    """What has the last word on a solution."""
    passes: int = 1
    """The most times that a solution is run on one test."""

    @property
    @abstractmethod
    def name(self) -> str:
        """It completes "the problem is ..."."""

    @property
    @abstractmethod
    def refused_keys(self) -> tuple[str, ...]:
        """The keys of problem.yaml that mean nothing for it."""

    @property
    @abstractmethod
    def has_answers(self) -> bool:
        """Whether a run leaves one output for the checker, so that the reference can write the answers."""

    @property
    @abstractmethod
    def shows_input(self) -> bool:
        """Whether contestants get the test's input. If not, it stays out of the statement and the samples."""

    @property
    @abstractmethod
    def reminder(self) -> str | None:
        """The key in statements/messages/ of what every such statement says about how solutions are run."""

    @property
    def interactor(self) -> Tool | None:
        """The program that talks with the solution."""
        return None

    @property
    def role(self) -> DeciderRole:
        """What the decider is called."""
        return "interactor" if self.decider is self.interactor else "checker"

    @property
    def tools(self) -> tuple[Comparison | Tool, ...]:
        """The decider, and any interactor besides."""
        return tuple(dict.fromkeys(filter(None, (self.decider, self.interactor))))

    @property
    def runs_alone(self) -> bool:
        """Whether a solution turns the input into its output in one run, with no other program."""
        return self.interactor is None and self.passes == 1


@dataclass(frozen=True)
class Batch(KindFacts):
    """A solution reads the input and prints an output, on which a checker rules."""

    decider: Comparison | Tool

    name = "not interactive"
    refused_keys = ("testing_tool",)
    has_answers = True
    shows_input = True
    reminder = None


@dataclass(frozen=True)
class OutputOnly(KindFacts):
    """Contestants get the inputs and hand in the outputs. The jury's solutions may still be programs."""

    decider: Comparison | Tool

    name = "output-only"
    refused_keys = ("interactor", "passes", "grader", "testing_tool", *_NAMED_FILES)
    has_answers = True
    shows_input = True
    reminder = "kinds.output_only"


@dataclass(frozen=True)
class MultiPass(KindFacts):
    """After each run the checker may make another input, on which the solution starts afresh."""

    decider: Tool
    passes: int = 2

    name = "multi-pass"
    refused_keys = ("checker_tests", "testing_tool", *_NAMED_FILES)
    has_answers = False
    shows_input = True
    reminder = "kinds.passes"


@dataclass(frozen=True)
class Interactive(KindFacts):
    """A solution talks with an interactor, which alone reads the input and decides the verdict."""

    decider: Tool

    name = "interactive"
    refused_keys = ("checker_tests", *_NAMED_FILES)
    has_answers = False
    shows_input = False
    reminder = None

    @property
    def interactor(self) -> Tool:
        return self.decider


@dataclass(frozen=True)
class InteractiveMultiPass(KindFacts):
    """After each dialogue the interactor may ask for another, in which the solution starts afresh."""

    decider: Tool
    passes: int = 2

    name = "interactive multi-pass"
    refused_keys = ("checker_tests", *_NAMED_FILES)
    has_answers = False
    shows_input = False
    reminder = "kinds.passes"

    @property
    def interactor(self) -> Tool:
        return self.decider


@dataclass(frozen=True)
class CheckedInteractive(KindFacts):
    """The interactor writes an output, on which a checker rules. Between passes, that output is its next input."""

    decider: Comparison | Tool
    talker: Tool
    passes: int = 1

    name = "interactive-with-checker"
    refused_keys = ("testing_tool", *_NAMED_FILES)
    has_answers = True
    shows_input = False

    @property
    def reminder(self) -> str | None:
        return "kinds.passes" if self.passes > 1 else None

    @property
    def interactor(self) -> Tool:
        return self.talker


ProblemKind = Batch | OutputOnly | MultiPass | Interactive | InteractiveMultiPass | CheckedInteractive

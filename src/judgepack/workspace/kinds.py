"""The kinds of problem, and what every layer needs to know about each.

How a kind is run is in judging/kinds/. A judge's format refuses every kind that it does not list.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from judgepack.workspace.model import Comparison, Tool


class KindFacts(ABC):
    """A kind that leaves one of these out cannot be made, and mypy says so."""

    @property
    @abstractmethod
    def name(self) -> str:
        """It completes "the problem is ..."."""

    @property
    @abstractmethod
    def role(self) -> Literal["checker", "interactor"]:
        """What the program that decides verdicts is called."""

    @property
    @abstractmethod
    def refused_keys(self) -> tuple[str, ...]:
        """The keys of problem.yaml that mean nothing for it."""

    @property
    @abstractmethod
    def has_answers(self) -> bool:
        """Whether a solution turns each input into an output, so that the reference can write the answers."""

    @property
    @abstractmethod
    def shows_input(self) -> bool:
        """Whether contestants get the test's input. If not, it stays out of the statement and the samples."""

    @property
    @abstractmethod
    def reminder(self) -> str | None:
        """The key in statements/messages/ of what every such statement tells contestants."""


@dataclass(frozen=True)
class Batch(KindFacts):
    """A solution reads the input and prints an output, on which a checker rules."""

    decider: Comparison | Tool

    name = "not interactive"
    role: Literal["checker"] = "checker"
    refused_keys = ()
    has_answers = True
    shows_input = True
    reminder = None


@dataclass(frozen=True)
class Interactive(KindFacts):
    """A solution talks with an interactor, which alone reads the input and decides the verdict."""

    decider: Tool

    name = "interactive"
    role: Literal["interactor"] = "interactor"
    refused_keys = ("checker", "checker_tests", "input_file", "output_file")
    has_answers = False
    shows_input = False
    reminder = "output.flush"


ProblemKind = Batch | Interactive

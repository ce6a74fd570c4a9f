"""What judging needs from every kind of problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from judgepack.engine.model import Limits, Program
from judgepack.finished import Blob, Test
from judgepack.judging.checker import Ruling
from judgepack.judging.runs import Attempt, Data

if TYPE_CHECKING:
    from judgepack.judging.judge import Judge


@dataclass(frozen=True)
class Terms:
    """Of one attempt."""

    limits: Limits
    """Under which each run is made."""
    seconds: float
    """The time limit that each run is held to."""
    cached: bool = True
    recorded: bool = False
    """The attempt gets a transcript, if its kind of problem has them."""


class KindRunner(ABC):
    def __init__(self, judge: Judge) -> None:
        self.judge = judge

    @abstractmethod
    def run(self, program: Program, test_input: Data, answer: Data, terms: Terms) -> Attempt:
        """`Judge` shows any output to the checker."""

    @abstractmethod
    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        """The decider's ruling on an output that no run made."""

    @abstractmethod
    def key(self, answer: Blob | None) -> object:
        """What a run depends on besides the program, the input and the limits."""

    @abstractmethod
    def jury_ruling(self, test_input: Data, answer: Data) -> Ruling | None:
        """On the jury's own solution, whose score is the full one. None if there is none."""

    @abstractmethod
    def jury_outputs(self, tests: Sequence[Test]) -> list[tuple[Test, Blob]]:
        """Outputs that should be right, from which a build makes wrong ones to probe the checker with."""

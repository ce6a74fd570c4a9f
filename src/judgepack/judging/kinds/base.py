"""What judging needs from every kind of problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judgepack.engine.model import Limits, Program
from judgepack.finished import Blob, Test
from judgepack.judging.checker import Ruling
from judgepack.judging.runs import Attempt, Data

if TYPE_CHECKING:
    from judgepack.judging.judge import Judge


class KindRunner(ABC):
    def __init__(self, judge: Judge) -> None:
        self.judge = judge

    @abstractmethod
    def run(
        self, program: Program, test_input: Data, answer: Data, limits: Limits, seconds: float, cached: bool
    ) -> Attempt:
        """One run under `limits`, held to a time limit of `seconds`. `Judge` shows any output to the checker."""

    @abstractmethod
    def key(self, answer: Blob) -> object:
        """What a run depends on besides the program, the input and the limits."""

    @abstractmethod
    def jury_ruling(self, test_input: Data, answer: Data) -> Ruling | None:
        """On the jury's own solution, whose score is the full one. None if there is none."""

    @abstractmethod
    def jury_outputs(self, tests: Sequence[Test]) -> list[tuple[Test, Blob]]:
        """Outputs that should be right, from which a build makes wrong ones to probe the checker with."""

    @abstractmethod
    def transcript(self, program: Program, test_input: Blob, answer: Blob) -> Blob | None:
        """The dialogue that a sample shows in place of its input and answer, if there is one."""

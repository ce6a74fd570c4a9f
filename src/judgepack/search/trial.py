"""An input that has been tried, and the goals that it meets."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from judgepack.search.mutation.trace import Trace

Signal = Literal["wrong", "answer", "edge", "branch", "mutant", "variety"]
SIGNALS: tuple[Signal, ...] = ("wrong", "answer", "edge", "branch", "mutant", "variety")

SMALL = 8 << 10
"""Inputs below this many bytes cost next to nothing to run, edit and keep."""
_SIZES = (40, 200, SMALL, 128 << 10, 1 << 20)


class Worth(NamedTuple):
    """What a test that meets a goal adds to a suite."""

    signal: Signal
    first: float
    decay: float
    """Each further test adds this share of what the one before did."""
    wanted: int
    """How many inputs that meet the goal the search collects."""


# Real mistakes resemble mutants that are hard to kill, and hide behind rare answers, so both are wanted many times.
WRONG = Worth("wrong", 100, 0.02, 2)
MUTANT = Worth("mutant", 10, 0.35, 8)
SENSITIVE = Worth("mutant", 1, 0.9, 25)
ANSWER = Worth("answer", 12, 0.6, 10)
ANSWER_AT_SCALE = Worth("answer", 4, 0.5, 6)
MAGNITUDE = Worth("answer", 1.5, 0.5, 3)
EXTREME = Worth("answer", 6, 0, 1)
EDGE = Worth("edge", 5, 0.3, 3)
LOW_EDGE = Worth("edge", 1.5, 0.3, 2)
BRANCH = Worth("branch", 6, 0.25, 1)
BRANCH_AT_SCALE = Worth("branch", 1, 0.2, 1)
DETAIL = Worth("branch", 0.15, 0, 1)
BOUND = Worth("variety", 20, 0, 1)
WORD = Worth("variety", 2.5, 0.2, 3)
VARIETY = Worth("variety", 0.5, 0.3, 1)
LARGE = Worth("variety", 4, 0.85, 12)
MIDDLING = Worth("variety", 2.5, 0.9, 40)
PACKED = Worth("variety", 8, 0.85, 1)

ESSENTIAL = 4.0
"""A goal worth this much is kept even when the suite is nearly full."""


class Goal(NamedTuple):
    worth: Worth
    scope: str
    """The subtask within which it is met, or ""."""
    key: Hashable
    reason: str
    """Words that follow "it"."""


@dataclass(eq=False)
class Trial:
    data: bytes
    origin: str
    answer: bytes
    seconds: float
    """The reference's time."""
    kinds: Counter[str]
    cases: int = 1
    scopes: tuple[str, ...] = ("",)
    traces: dict[str, Trace] = field(default_factory=dict)
    """By solution."""
    goals: set[Goal] = field(default_factory=set)
    measures: dict[str, float] = field(default_factory=dict)
    """Quantities worth pushing as high as they go, by what the highest is called."""
    in_suite: bool = False
    energy: float = 0
    """How much it added to the pool, less what has been spent on it since."""

    @property
    def size_class(self) -> int:
        """By the size of a case: many tiny ones do not make a large input."""
        return bisect(_SIZES, len(self.data) // self.cases)

    def meet(self, worth: Worth, key: Hashable, reason: str) -> None:
        self.goals.update(Goal(worth, scope, key, reason) for scope in self.scopes)

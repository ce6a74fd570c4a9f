"""An input that has been tried, and the goals that it meets."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from judgepack.search.mutation.trace import Trace
from judgepack.search.sources import Draw

Signal = Literal["wrong", "slow", "answer", "edge", "branch", "mutant", "lapse", "variety"]
SIGNALS: tuple[Signal, ...] = ("wrong", "slow", "answer", "edge", "branch", "mutant", "lapse", "variety")

SMALL = 8 << 10
"""Inputs below this many bytes cost next to nothing to run, edit and keep."""
EDITABLE = 200 << 10
"""Editing parsed values is too slow for larger inputs."""
_SIZES = (40, 200, SMALL, 128 << 10, 1 << 20)


class GoalKind(NamedTuple):
    """What a test that meets a goal of this kind adds to a suite. The figures are judgements, not measurements."""

    signal: Signal
    first: float
    """What the first such test adds. Only the ratios matter."""
    decay: float
    """Each further test adds this share of what the one before did."""
    wanted: int
    """How many inputs that meet the goal the search collects."""
    in_breeding: float = 1
    """The share of its worth that makes an input a better parent."""


# Real mistakes resemble mutants that are hard to kill, and hide behind rare answers, so both are wanted many times.
WRONG = GoalKind("wrong", 100, 0.02, 2)
SLOW = GoalKind("slow", 40, 0, 1)
WORKLOAD = GoalKind("slow", 20, 0, 1)
PARAMETER = GoalKind("slow", 7, 0, 20)
MUTANT = GoalKind("mutant", 10, 0.35, 8)
SENSITIVE = GoalKind("mutant", 1, 0.9, 25)
LAPSE = GoalKind("lapse", 7, 0.55, 20)
ANSWER = GoalKind("answer", 12, 0.6, 10)
ANSWER_AT_SCALE = GoalKind("answer", 4, 0.5, 6)
ANSWER_AT_BOUND = GoalKind("answer", 3.5, 0.2, 1)
ANSWER_AT_FULL_SIZE = GoalKind("answer", 6, 0.4, 2)
MAGNITUDE = GoalKind("answer", 1.5, 0.5, 3)
OVERFLOW = GoalKind("answer", 10, 0.5, 4)
EXTREME = GoalKind("answer", 6, 0, 1)
RESIDUE = GoalKind("answer", 8, 0.45, 4)
PEAK = GoalKind("answer", 7, 0.7, 5)
BOUNDARY = GoalKind("edge", 5, 0.3, 3)
LOW_BOUNDARY = GoalKind("edge", 1.5, 0.3, 2)
CROWDED = GoalKind("edge", 7, 0.45, 12)
NEEDLE = GoalKind("edge", 4, 0.2, 1)
BRANCH = GoalKind("branch", 6, 0.25, 1)
BRANCH_AT_SCALE = GoalKind("branch", 1, 0.2, 1)
DETAIL = GoalKind("branch", 0.15, 0, 1)
STRUCTURE = GoalKind("branch", 3, 0, 1, in_breeding=1 / 3)
SMALLEST = GoalKind("variety", 1, 0, 1)
BOUND = GoalKind("variety", 20, 0, 1)
WORD = GoalKind("variety", 2.5, 0.2, 3)
VARIETY = GoalKind("variety", 0.5, 0.3, 1)
LARGE = GoalKind("variety", 4, 0.85, 12)
MIDDLING = GoalKind("variety", 2.5, 0.9, 40)
FULL_FILE = GoalKind("variety", 6, 0.95, 40, in_breeding=0.01)

LONG_SHARE = 0.25
"""Of the longest run of the reference. An input on which it needs less is too easy to be kept for a `PARAMETER`."""


class Goal(NamedTuple):
    kind: GoalKind
    scope: str
    """The subtask within which it is met, or ""."""
    key: Hashable
    reason: str
    """Words that follow "it"."""


@dataclass(eq=False)
class Trial:
    draw: Draw
    answer: bytes
    seconds: float
    """The reference's time, as measured."""
    cost: float = 0
    """The same on the search's clock."""
    load: int = 0
    """Its size, and the work that it makes, as the bytes that a compiled solution would read in that time."""
    kinds: Counter[str] = field(default_factory=Counter)
    """Of its answer."""
    cases: int = 1
    scopes: tuple[str, ...] = ("",)
    traces: dict[str, Trace] = field(default_factory=dict)
    """By solution."""
    goals: set[Goal] = field(default_factory=set)
    measures: dict[str, float] = field(default_factory=dict)
    """Quantities worth pushing as high as they go, by what the highest is called."""
    in_suite: bool = False
    is_from_copy: bool = False
    """Whether only a probed copy of the reference has answered it."""
    rejects: set[str] = field(default_factory=set)
    """The declared wrong solutions that are known to fail on it."""
    is_sound: bool | None = None
    """Whether every witness passes it. None until they have been asked."""
    partner: Trial | None = None
    """The input on the other side of a boundary, which is picked with it."""
    energy: float = 0
    """How much it added to the pool, less what has been spent on it since."""

    @property
    def data(self) -> bytes:
        return self.draw.data

    @property
    def size_class(self) -> int:
        """By the size of a case: many tiny ones do not make a large input."""
        return bisect(_SIZES, len(self.data) // self.cases)

    def meet(self, kind: GoalKind, key: Hashable, reason: str) -> None:
        self.goals.update(self.in_scopes(kind, key, reason))

    def in_scopes(self, kind: GoalKind, key: Hashable, reason: str) -> list[Goal]:
        return [Goal(kind, scope, key, reason) for scope in self.scopes]

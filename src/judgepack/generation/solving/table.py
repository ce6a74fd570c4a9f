"""An input while it is being drawn: a column for each name, with all the lists of one axis end to end."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.columns.groups import Groups
from judgepack.generation.starved import Starved
from judgepack.language.model import Axis, Constraint, Variable
from judgepack.shapes.rng import Ints

MAX_BYTES = 256 << 20
MAX_VALUES = 50_000_000
"""In one list, counted over the whole file."""

_CALL = 400
"""What a round of numpy calls costs before it touches any row, in rows."""


class Pace(NamedTuple):
    """One attempt may spend the allowance, in rows, and that many passes over its longest list."""

    allowance: int
    passes: int

    def limit(self, rows: int) -> int:
        return self.allowance + self.passes * rows


PATIENT = Pace(250_000, 120)
BRISK = Pace(30_000, 120)
"""Gives up sooner on short lists."""
HURRIED = Pace(30_000, 3)
"""Enough for a shape that meets the constraints by itself."""


class TooBig(Starved):
    """The input would be larger than the tool writes."""


class Exhausted(Exception):
    """One attempt has used up its work."""


class Stuck(Exception):
    """Some rows of an axis, or the whole file for None, cannot be completed as they stand."""

    def __init__(self, reasons: Iterable[Constraint], axis: Axis | None, rows: Ints) -> None:
        self.reasons, self.axis, self.rows = tuple(reasons), axis, rows


class Work:
    """Effort, counted in rows and never in time, so that giving up happens at the same point on every machine."""

    def __init__(self, pace: Callable[[Work], Pace] = lambda work: PATIENT) -> None:
        """`pace` is asked only once a hurried attempt would have ended."""
        self._pace = pace
        self.spent = 0
        self._renewed_at = 0
        self.reasons: tuple[Constraint, ...] = ()
        """What last failed."""
        self.testing: tuple[Constraint, ...] = ()
        """What was last tested. A constraint on all pairs can use up the work before it is seen to fail."""
        self.rows = 0
        self.is_nearly_met = False
        """Whether what last failed did so in only a few rows of a long list."""

    def allow(self, rows: int) -> None:
        self.rows = max(self.rows, rows)

    def renew(self) -> None:
        """A new allowance, for improving a table that is complete. What was spent still counts for the input."""
        self._renewed_at = self.spent

    def spend(self, rows: int, times: int = 1) -> None:
        self.spent += (_CALL + rows) * times
        spent = self.spent - self._renewed_at
        if spent > HURRIED.limit(self.rows) and spent > self._pace(self).limit(self.rows):
            raise Exhausted


class Table:
    def __init__(self, encoded: EncodedSpec, work: Work) -> None:
        self.encoded, self.work = encoded, work
        self.groups: dict[Axis | None, Groups] = {None: Groups.single(1)}
        self.columns: dict[Variable, Any] = {}
        """A row that its variant does not have holds an arbitrary value."""
        self.doubtful = False
        """Whether something was met that only the validator can judge."""
        self.against_graph: tuple[Constraint, ...] = ()
        """If a graph's edges were left to chance: the rule that no built graph met, and then the graph's properties."""

    def has(self, needs: Iterable[Variable | Axis]) -> bool:
        """Whether these names are drawn, and these lists laid out."""
        return all(each in self.columns or each in self.groups for each in needs)

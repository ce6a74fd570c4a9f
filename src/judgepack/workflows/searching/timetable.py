"""When each stage of `harden` must end. A point is a share of the budget, and `--seconds` allows a tenth more."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

SHRINKING_END = 1.04
_MEASURING, _FIRST_ROUND, _CHOOSING, _CHOOSING_WITH_NEWS = 0.35, 0.68, 0.99, 0.9
"""Where those stages end, in shares of the time that preparing left."""
_FOR_CHECKING, _FOR_SURVIVORS = 0.04, 0.02
"""In shares of the whole budget."""


@dataclass(frozen=True)
class Timetable:
    prepared_at: float
    """The point at which the suite had been made and judged."""
    has_news: Callable[[], bool]
    """Whether there is a failure to report, for whose shrinking time must be left."""

    @property
    def measuring_end(self) -> float:
        """For learning what the suite already does."""
        return self._part_way(_MEASURING)

    @property
    def first_round_end(self) -> float:
        """Tests are then chosen for the first time."""
        return self._part_way(_FIRST_ROUND)

    @property
    def choosing_end(self) -> float:
        """The search aims to have chosen its tests by then."""
        return self._part_way(_CHOOSING_WITH_NEWS if self.has_news() else _CHOOSING)

    @property
    def checking_end(self) -> float:
        """A little later, since a find that is left unchecked is lost."""
        return self.choosing_end + _FOR_CHECKING

    def survivors_end(self, chosen_at: float) -> float:
        """For trying the surviving mutants on the tests that were chosen at that point."""
        return max(chosen_at, self.choosing_end) + _FOR_SURVIVORS

    def _part_way(self, share: float) -> float:
        return self.prepared_at + share * (1 - self.prepared_at)

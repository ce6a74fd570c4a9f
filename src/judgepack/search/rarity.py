"""Small inputs, ranked by how seldom other inputs take their branches.

The few inputs that kill a stubborn mutant are nearly always among the rarest by that measure. There is no time to run
every such mutant on every input, so they are all run on these.
"""

from __future__ import annotations

import threading
from typing import NamedTuple

import numpy as np

from judgepack.search.goals import SMALL, Trial
from judgepack.shapes.rng import Ints

_MOST_WAITING = 500
_RANKED_AT_ONCE = 5


class _Waiting(NamedTuple):
    trial: Trial
    branches: Ints


class RareInputs:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._counts = np.zeros(0)
        """For each branch, the inputs that have taken it."""
        self._waiting: list[_Waiting] = []
        self._rarest: list[Trial] = []
        self._lock = threading.Lock()

    def note(self, trial: Trial, solution: str) -> None:
        """The branches are those of the named solution, which must always be the same."""
        if solution not in trial.traces or len(trial.data) >= SMALL:
            return
        taken = trial.traces[solution].branches
        with self._lock:
            self._counts = self._counts + taken if len(self._counts) else taken.astype(float)
            if not trial.in_suite:
                self._waiting.append(_Waiting(trial, np.flatnonzero(taken)))
            if len(self._waiting) > 2 * _MOST_WAITING:
                self._rank()

    def take(self) -> Trial | None:
        """About the rarest of those that have not been taken."""
        with self._lock:
            if not self._rarest:
                self._rank()
                self._rarest = [each.trial for each in self._waiting[:_RANKED_AT_ONCE]]
                del self._waiting[:_RANKED_AT_ONCE]
            return self._rarest.pop(0) if self._rarest else None

    def _rank(self) -> None:
        rarities = 1 / np.maximum(self._counts, 1)
        self._waiting.sort(key=lambda each: -rarities[each.branches].sum())
        del self._waiting[_MOST_WAITING:]

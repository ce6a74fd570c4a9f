"""How long a search goes on, and the clock by which it shares out its effort."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

_NOMINAL_RATE = 300
"""Inputs a second, about what one core tries with a quick solution. It gives a count of inputs a length in time."""
_EDITING_STEP = 1e-5
"""Roughly the seconds that an edit takes to read or to change one value."""
_RUN = 0.001
_BYTE = 2e-8
"""Roughly the seconds that a compiled solution takes to start, and to read a byte."""


@dataclass(frozen=True)
class Budget:
    seconds: float
    trials: int | None = None
    """If given, the search ends after this many inputs, and `seconds` does not count."""
    seed: int = 0
    is_default: bool = False
    """Nobody asked for this limit, so a search that can try every input may go past it."""

    @property
    def length(self) -> float:
        """On its own clock."""
        return self.trials / _NOMINAL_RATE if self.trials else self.seconds

    def times(self, factor: int) -> Budget:
        return replace(self, seconds=factor * self.seconds, trials=self.trials and factor * self.trials)

    def clock(self, real_time: Callable[[], float]) -> Clock:
        return WorkClock() if self.trials else Clock(real_time)


class Clock:
    """Real time, from 0 when the clock is made."""

    def __init__(self, real_time: Callable[[], float]) -> None:
        self._real_time, self._start = real_time, real_time()

    def now(self) -> float:
        return self._real_time() - self._start

    def charge(self, seconds: float) -> None:
        """Say what some work should have taken. Real time has already passed by itself."""

    def run_time(self, measured: float, input_size: int) -> float:
        """How long a run of a solution took on this clock."""
        return measured

    def is_longer(self, measured: float, seconds: float) -> bool:
        """Whether a measured time shows that some work is slow."""
        return measured > seconds

    def real(self, seconds: float) -> float:
        """A limit for code that knows only real time."""
        return seconds

    def deadline(self, seconds: float) -> float:
        """That far ahead, for code that asks `time.monotonic`."""
        return time.monotonic() + self.real(seconds)

    def timer(self, seconds: float) -> Callable[[], bool]:
        """For an edit, which asks it at each small step whether that time has passed."""
        end = self.deadline(seconds)
        return lambda: time.monotonic() > end

    def runs_within(self, seconds: float, each: float) -> int | None:
        """How many runs to start, where real time cannot be left to cut them short."""
        return None


class WorkClock(Clock):
    """It moves only by estimates of the work done, so a search takes the same course on an idle and a busy machine."""

    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def charge(self, seconds: float) -> None:
        self._now += seconds

    def run_time(self, measured: float, input_size: int) -> float:
        self.charge(seconds := estimated_run(input_size))
        return seconds

    def is_longer(self, measured: float, seconds: float) -> bool:
        return False

    def real(self, seconds: float) -> float:
        return math.inf

    def timer(self, seconds: float) -> Callable[[], bool]:
        end = self._now + seconds

        def is_late() -> bool:
            self.charge(_EDITING_STEP)
            return self._now > end

        return is_late

    def runs_within(self, seconds: float, each: float) -> int | None:
        return 1 + int(seconds / each)


class Spending:
    """How much of a search's time has gone to each of the things that must not take it all."""

    def __init__(self, clock: Clock, jobs: int) -> None:
        self._clock, self._jobs = clock, jobs
        self.restart()

    def restart(self) -> None:
        self._spent: defaultdict[Hashable, float] = defaultdict(float)
        self._began = self._clock.now()

    def allows(self, spender: Hashable, share: float) -> bool:
        return self._spent[spender] <= share * (self._clock.now() - self._began) * self._jobs

    def add(self, spender: Hashable, since: float) -> None:
        self._spent[spender] += self._clock.now() - since


def estimated_fork(input_size: int) -> float:
    """For a run in a solution's server."""
    return _RUN / 5 + _BYTE * input_size


def estimated_run(input_size: int) -> float:
    return _RUN + _BYTE * input_size

"""Full-size inputs with each parameter at each scale.

A parameter is a single number, or the length of the rows of a list. The plan has each at its ends and in its middle,
but a slow solution is often slow only in between: with groups of three, say. Only the reference's time can show which
values leave a problem hard.
"""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from judgepack.finished import Test
from judgepack.generation.analysis.preferences import analysis_for
from judgepack.generation.analysis.steps import Role
from judgepack.generation.planning.corners import free_steps
from judgepack.generation.style import Style
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import LONG_SHARE, PARAMETER, Trial
from judgepack.search.patterns import Styled
from judgepack.search.sources import Declaration
from judgepack.shapes.rng import Rng

_STARTS = (2, 3, 4, 6, 10, 20, 100, 1000, 10**5, 10**9)
"""Of the scales, as distances from zero."""
_FRACTIONS = (12, 3)
"""A size is also tried at so many times less than its most. Fewer edges, say, can mean more work."""
_ATTEMPTS = 3
"""At each scale that no long run has. One is enough if no other parameter was moved."""
_LEAST_SECONDS = 0.01
"""A run that is no longer than the shortest by this much says nothing."""
_LONGER, _LEAST_RECORD = 1.5, 0.1
"""How many times as long as another a run must be to outdo it; and the seconds of a record. Less may be noise."""
_ORIGIN = "drawn for "


@dataclass(frozen=True)
class Scale:
    """Some values of one name."""

    name: str
    low: int
    high: int

    def any_value(self, rng: Rng) -> int:
        """As likely to have any number of bits."""
        doublings = (self.high // self.low).bit_length() if self.low > 0 else 1
        return rng.integer(self.low, max(self.high >> rng.integer(0, doublings - 1), self.low))

    def __str__(self) -> str:
        values = f"at {self.low}" if self.low == self.high else f"from {self.low} to {self.high}"
        return f"{self.name} {values}"


def inner_scales(name: str, low: int, high: int) -> list[Scale]:
    """Those between the ends. A range that starts above 1, or has nothing above 0, is measured from its low end."""
    origin = low - 1 if low > 1 or high <= 0 else 0
    starts = [origin + start for start in _STARTS if origin + start < high]
    return [Scale(name, start, end - 1) for start, end in pairwise([*starts, high])]


Setting = Mapping[str, Scale]
"""By name."""


class Parameters:
    """Two kinds of step take turns. Any thread may use it.

    One climbs to the setting on which the reference runs longest, by moving one name to an end or lowering one size.
    The other starts from that setting, and moves parameters to scales that no long run has yet.
    """

    def __init__(self, evaluator: Evaluator, source: Declaration, tests: Sequence[Test]) -> None:
        self._evaluator, self._source, self._tests = evaluator, source, tests
        self._sizes: set[str] = set()
        self._highest: dict[str, Scale] = {}
        self._moves: list[Scale] = []
        self._attempts: Counter[Scale] = Counter()
        """At each scale that is wanted."""
        self._list_scales({each for test in tests for each in _scales_in(test.origin)})
        self._untried = list(self._moves)
        """The moves that have not been made from the best setting."""
        self._best: Setting = self._highest
        self._best_seconds: float | None = None
        self._seconds: dict[Scale, float] = {}
        """The longest run with each scale. All these times leave out that of starting up."""
        self._steps = 0
        self._lock = threading.Lock()

    def _list_scales(self, found: Collection[str]) -> None:
        """But for those that an earlier search has `found`."""
        spec, analysis = self._source.spec, analysis_for(self._source.spec)
        for step in free_steps(analysis):
            name, low, high = step.variable.name, step.low or 0, step.high or 0
            is_in_rows, is_size = step.axis not in (None, spec.case_axis), step.role is Role.SIZE
            if is_in_rows and (not is_size or step.variable in analysis.encoded.measures.values()):
                continue
            if is_size and not is_in_rows:
                # The first size is the one that the others depend on, and is best at its most.
                values = [high // each for each in _FRACTIONS if high // each > low] if self._sizes else []
                # Only the climb tries these. A parameter's scale is wanted at full size.
                attempts = {Scale(name, value, value): _ATTEMPTS for value in values}
            else:
                values = [] if is_size else list(dict.fromkeys([low, min(max(low, 1), high)]))
                attempts = dict.fromkeys(inner_scales(name, low, high), 0)
            self._attempts.update({scale: made for scale, made in attempts.items() if str(scale) not in found})
            if is_size:
                self._sizes.add(name)
            self._moves += [Scale(name, value, value) for value in values]
            self._highest[name] = Scale(name, high, high)
        self._moves.sort(key=lambda move: move.name not in self._sizes)

    @cached_property
    def _test_seconds(self) -> list[float]:
        """Shortest first. That one stands for starting up."""
        return sorted(map(self._evaluator.reference_runs.cost_of, self._tests)) or [0]

    def step(self, rng: Rng) -> None:
        with self._lock:
            setting = self._next(rng)
        if not setting or not (trial := self._run(setting, rng)):
            return
        seconds = trial.cost - self._test_seconds[0]
        with self._lock:
            if self._best_seconds is None or seconds > _LONGER * max(self._best_seconds, _LEAST_SECONDS):
                self._best, self._best_seconds = setting, seconds
                made = [move for move in self._moves if move not in self._untried]
                self._untried = [move for move in (*self._untried, *made) if move not in setting.values()]
            for scale in setting.values():
                self._seconds[scale] = max(seconds, self._seconds.get(scale, 0))
        if self._is_long(seconds):
            self._offer(trial, setting)

    def _is_long(self, seconds: float) -> bool:
        return seconds >= max(_LEAST_SECONDS, LONG_SHARE * (self._best_seconds or 0))

    def _wanted(self) -> list[Scale]:
        """Those that no long run has, and that have attempts left. Empty if the reference is always quick."""
        longest = max(self._best_seconds or 0, self._test_seconds[-1] - self._test_seconds[0])
        if not self._is_long(longest):
            return []
        left = (scale for scale, attempts in self._attempts.items() if attempts < _ATTEMPTS)
        return [scale for scale in left if not self._is_long(self._seconds.get(scale, 0))]

    def _next(self, rng: Rng) -> Setting | None:
        self._steps += 1
        if self._steps == 1:
            return self._best if self._moves or self._attempts else None
        wanted = self._wanted()
        if self._untried and (self._steps % 2 == 0 or not wanted):
            move = self._untried.pop(0)
            return {**self._best, move.name: move}
        moved: dict[str, Scale] = {}
        for scale in sorted(rng.shuffled(wanted), key=self._attempts.__getitem__):
            moved.setdefault(scale.name, scale)
        chosen = [scale for at, scale in enumerate(moved.values()) if at == 0 or rng.chance(0.5)]
        self._attempts.update(dict.fromkeys(chosen, 1 if len(chosen) > 1 else _ATTEMPTS))
        return {**self._best, **{scale.name: scale for scale in chosen}} if chosen else None

    def _run(self, setting: Setting, rng: Rng) -> Trial | None:
        values = {name: scale.any_value(rng) for name, scale in setting.items()}
        style = Style(
            asks=True,
            levels=tuple((name, value) for name, value in values.items() if name not in self._sizes),
            size_levels=tuple((name, value) for name, value in values.items() if name in self._sizes),
        )
        draw = Styled(self._source, None, style).draw(None, rng)
        if draw and (moved := [str(scale) for scale in setting.values() if scale != self._highest[scale.name]]):
            draw = replace(draw, origin=_ORIGIN + ", ".join(moved))
        return self._evaluator.reference_runs.on(draw, may_copy=False)

    def _offer(self, trial: Trial, setting: Setting) -> None:
        if trial.cost > max(_LONGER * self._test_seconds[-1], _LEAST_RECORD):
            trial.measures["the longest run of the reference"] = trial.cost
        scales = (each for each in setting.values() if each in self._attempts)
        known = [(PARAMETER, each, f"is a long run with a new scale of {each.name}") for each in scales]
        if known or trial.measures:
            self._evaluator.admit(trial, known)


def _scales_in(origin: str) -> list[str]:
    """A find's origin ends with how it was made, in brackets."""
    return origin.partition(_ORIGIN)[2].removesuffix(")").split(", ")

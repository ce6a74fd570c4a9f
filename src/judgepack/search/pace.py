"""Where most inputs are costly, the tiniest get more of the time, so that a search still tries many."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import SMALL, Trial
from judgepack.search.sources import Draw, InputSource
from judgepack.shapes.rng import Rng

PACING = "keeping pace"
"""The name of the strategies that catch up."""

_INPUTS_A_STEP = 8
_QUICK = 0.015
"""Seconds. With a reference that is never this quick, tiny inputs are hardly cheaper than others."""
_SHARE, _VAIN_SHARE = 0.6, 0.1
"""The most of the time that goes to catching up; and that if it gives fewer inputs a second than `_LEAST_RATE`."""
_LEAST_RATE = 40
_GRACE = 2.0
"""Seconds that do not count against that rate. A first step may be long, as when another solution is started for it."""
_MEMORY, _PARDON = 0.92, 0.99
"""What is left of a way's record after a step of its own; and of its seconds, after a step of another way."""


class CatchingUp:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._began = evaluator.clock.now()
        self._seconds, self._inputs = 0.0, 0
        self._lately: dict[Hashable, tuple[float, float]] = {}
        """The same two for each way, in which earlier steps count ever less."""

    @property
    def is_due(self) -> bool:
        """Whether to catch up now, before any other strategy has its turn."""
        evaluator = self._evaluator
        share = _SHARE if self._inputs >= _LEAST_RATE * (self._seconds - _GRACE) else _VAIN_SHARE
        has_time = self._seconds <= share * (evaluator.clock.now() - self._began) * evaluator.judge.engine.jobs
        return evaluator.is_behind and has_time and evaluator.reference_runs.quickest < _QUICK

    def seconds_an_input(self, way: Hashable) -> float:
        """Of late, since constraints starve some ways, and others run out of inputs. 0 for one that is untried."""
        seconds, inputs = self._lately.get(way, (0, 0))
        return seconds / max(inputs, 0.1)

    def note(self, way: Hashable, seconds: float, inputs: int) -> None:
        """Of a step that tried to catch up."""
        earlier_seconds, earlier_inputs = self._lately.get(way, (0, 0))
        # The others look a little cheaper each time, so that one unlucky step does not rule a way out.
        others = {each: (_PARDON * spent, given) for each, (spent, given) in self._lately.items()}
        self._lately = others | {way: (_MEMORY * earlier_seconds + seconds, _MEMORY * earlier_inputs + inputs)}
        self._seconds += seconds
        self._inputs += inputs


def try_quick(evaluator: Evaluator, make: Callable[[Rng], Iterable[Draw]], rng: Rng) -> None:
    for draw in islice(make(rng), _INPUTS_A_STEP):
        evaluator.attempt_if_quick(draw, rng)


def near_tiny(evaluator: Evaluator, rng: Rng) -> Iterable[Draw]:
    parent = evaluator.pool.parent(rng, _is_tiny_and_quick)
    return parent.draw.neighbours(rng) if parent else ()


def small_draws(source: InputSource, rng: Rng) -> Iterable[Draw]:
    """The solver meets constraints that chance and edits do not."""
    return filter(None, (source.draw(rng, rng.real(0, 0.25)) for _ in range(_INPUTS_A_STEP)))


def _is_tiny_and_quick(trial: Trial) -> bool:
    return len(trial.draw.text) < SMALL // 64 and trial.cost < _QUICK

"""The search itself: every core takes turns at the ways of finding inputs, each with a fixed share of the time."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judgepack.diagnostics import Rejected
from judgepack.search.boundaries import bisect, equalise
from judgepack.search.breeding import Breeder, climb, draw_from, mutate
from judgepack.search.evaluator import Evaluator
from judgepack.search.sources import SeededGenerator
from judgepack.shapes.rng import Rng

_IDLE_STEP = 0.002
"""Seconds charged before each step, so that other workers choose otherwise and an idle step costs something."""


@dataclass
class Strategy:
    step: Callable[[Rng], object]
    share: float
    """Of the time. The shares are judgements, not measurements, and add up to about 100."""
    spent: float = 0


def small_first(evaluator: Evaluator) -> list[Strategy]:
    """For the start of a hunt for one failure, which is easiest to read when it is tiny."""
    if not (source := evaluator.declaration):
        return []
    return [Strategy(partial(draw_from, evaluator, source, 0, 0.25), 2), Strategy(partial(mutate, evaluator), 1)]


def all_strategies(evaluator: Evaluator, generators: Sequence[SeededGenerator]) -> list[Strategy]:
    strategies = [Strategy(partial(draw_from, evaluator, each, 1, 1), 8 / len(generators)) for each in generators]
    if not (source := evaluator.declaration):
        return strategies
    breeder, draw = Breeder(evaluator, source), partial(draw_from, evaluator, source)
    return [
        Strategy(partial(draw, 0, 0.3), 7),
        Strategy(partial(draw, 0.3, 0.7), 6),
        Strategy(partial(mutate, evaluator), 20),
        Strategy(breeder.swarm, 14),
        Strategy(breeder.climb_on_mutants, 10),
        Strategy(breeder.misspell, 1.5),
        Strategy(partial(bisect, breeder), 12),
        Strategy(partial(equalise, breeder), 8),
        Strategy(breeder.grow, 10),
        Strategy(partial(climb, evaluator), 6),
        Strategy(breeder.splice, 3),
        Strategy(partial(draw, 0.7, 1), 4),
        Strategy(partial(draw, 1, 1), 8),
        *([Strategy(breeder.isolate, 3)] if source.spec.cases else []),
        *strategies,
    ]


def explore(evaluator: Evaluator, strategies: Sequence[Strategy], seed: int, is_over: Callable[[], bool]) -> None:
    engine, clock = evaluator.judge.engine, evaluator.clock

    def work(worker: int) -> None:
        rng = Rng(f"{seed} {worker} {evaluator.tried}")
        while strategies and not is_over():
            strategy = min(strategies, key=lambda each: each.spent / each.share)
            strategy.spent += _IDLE_STEP
            began = clock.now()
            try:
                strategy.step(rng)
            except Rejected as error:
                evaluator.setbacks.setdefault(error.diagnostic.place, replace(error.diagnostic, level="warning"))
            strategy.spent += clock.now() - began

    # A thread that waits on a program must get the interpreter back at once from one that is editing an input.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        engine.map(work, range(engine.jobs))
    finally:
        sys.setswitchinterval(usual)

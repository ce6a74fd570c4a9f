"""The search itself: every core takes turns at the ways of finding inputs, each with a fixed share of the time."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judgepack.diagnostics import Rejected
from judgepack.search.boundaries import bisect, equalise
from judgepack.search.breeding import Breeder, SeededGenerator, from_generators
from judgepack.search.lab import Lab
from judgepack.shapes.rng import Rng


@dataclass
class Strategy:
    step: Callable[[Rng], object]
    share: float
    spent: float = 0


def small_first(lab: Lab) -> list[Strategy]:
    """For the start of a hunt for one failure, which is easiest to read when it is tiny."""
    if not (spec := lab.judge.problem.spec):
        return []
    breeder = Breeder(lab, spec)
    return [Strategy(partial(breeder.draw, least=0, most=0.25), 2), Strategy(breeder.mutate, 1)]


def all_strategies(lab: Lab, sources: Sequence[SeededGenerator]) -> list[Strategy]:
    strategies = [Strategy(partial(from_generators, lab, sources), 8)] if sources else []
    if not (spec := lab.judge.problem.spec):
        return strategies
    breeder = Breeder(lab, spec)
    return [
        Strategy(partial(breeder.draw, least=0, most=0.3), 7),
        Strategy(partial(breeder.draw, least=0.3, most=0.7), 6),
        Strategy(breeder.mutate, 20),
        Strategy(breeder.swarm, 14),
        Strategy(breeder.sharpen, 10),
        Strategy(breeder.misspell, 1.5),
        Strategy(partial(bisect, breeder), 12),
        Strategy(partial(equalise, breeder), 8),
        Strategy(breeder.grow, 10),
        Strategy(breeder.climb, 6),
        Strategy(breeder.splice, 3),
        Strategy(partial(breeder.draw, least=0.7, most=1), 4),
        Strategy(partial(breeder.draw, least=1, most=1), 8),
        *([Strategy(breeder.isolate, 3)] if spec.cases else []),
        *strategies,
    ]


def explore(lab: Lab, strategies: Sequence[Strategy], seed: int, is_over: Callable[[], bool]) -> None:
    def work(worker: int) -> None:
        rng = Rng(f"{seed} {worker} {lab.tried}")
        while strategies and not is_over():
            strategy = min(strategies, key=lambda each: each.spent / each.share)
            # Charged beforehand, so that other workers choose otherwise and an idle step costs something.
            strategy.spent += 0.002
            began = time.monotonic()
            try:
                strategy.step(rng)
            except Rejected as error:
                lab.setbacks.setdefault(error.diagnostic.place, replace(error.diagnostic, level="warning"))
            strategy.spent += time.monotonic() - began

    engine = lab.judge.engine
    # A thread that waits on a program must get the interpreter back at once from one that is editing an input.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        engine.map(work, range(engine.jobs))
    finally:
        sys.setswitchinterval(usual)

"""The search itself: every core takes turns at the ways of finding inputs, each with a fixed share of the time."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judgepack.diagnostics import Rejected
from judgepack.generation.edits.enumeration import TinyBuilder
from judgepack.search.aiming import Aimer
from judgepack.search.boundaries import bisect
from judgepack.search.breeding import Breeder, draw_from, mutate
from judgepack.search.crowding import Crowder
from judgepack.search.equalising import Equaliser
from judgepack.search.evaluator import Evaluator
from judgepack.search.hashes import Collisions
from judgepack.search.pace import PACING, CatchingUp, near_tiny, small_draws, try_quick
from judgepack.search.peaks import Peaks
from judgepack.search.products import CloseProducts
from judgepack.search.residues import Residues
from judgepack.search.slowness import Slowness
from judgepack.search.sources import Declaration
from judgepack.search.tiny import TinyInputs, tiny_draws
from judgepack.shapes.rng import Rng

_MAX_FRUITLESS = 2000
"""After this many steps with no new input there are hardly any left."""
_IDLE_STEP = 0.002
"""Seconds charged before each step, so that other workers choose otherwise and an idle step costs something."""


@dataclass
class Strategy:
    name: str
    """By which a benchmark switches it off."""
    step: Callable[[Rng], object]
    share: float
    """Of the time. The shares are judgements, not measurements, and only their ratios matter."""
    spent: float = 0


def sweeps(evaluator: Evaluator, tiny: TinyInputs | None, share: float) -> list[Strategy]:
    """For the hunt for one failure, which is easiest to read when it is tiny."""
    sized = [each for each in evaluator.generators if isinstance(each, Declaration)]
    strategies = [Strategy("generators", partial(draw_from, evaluator, each, 0, 0.25), share / 4) for each in sized]
    if not tiny:
        return strategies
    # An edit costs five times what a draw does, so it is worth the time only where chance seldom meets the rules.
    editing = 0.04 + 0.3 * (1 - tiny.legal_share)
    return [
        Strategy("enumeration", tiny.sweep_in_order, 0.45 * share),
        Strategy("tiny draws", tiny.sweep_at_random, (0.55 - editing) * share),
        Strategy("tiny edits", tiny.sweep_near_draws, editing * share),
        *strategies,
    ]


def keeping_pace(step: Callable[[Rng], object]) -> Strategy:
    """For a way to tiny inputs. It gets no turn unless the search is behind, and then goes before the others."""
    return Strategy(PACING, step, 1)


def guided(evaluator: Evaluator) -> list[Strategy]:
    """Those that are seldom idle have shares that add up to about 100."""
    strategies = [
        Strategy("generators", partial(draw_from, evaluator, each, 0, 1.3), 8 / len(evaluator.generators))
        for each in evaluator.generators
    ]
    strategies.append(Strategy("mutation", partial(mutate, evaluator), 15))
    if not (source := evaluator.declaration):
        return strategies
    breeder, draw = Breeder(evaluator, source), partial(draw_from, evaluator, source)
    aimer, slowness = Aimer(evaluator, source), Slowness(evaluator, source)
    tiny = partial(tiny_draws, source, TinyBuilder(source.spec))
    for_lists = [
        Strategy("varying", breeder.vary, 5),
        Strategy("crowding", Crowder(evaluator, source).step, 7),
        Strategy("peaks", Peaks(evaluator, source).step, 18),
    ]
    return [
        Strategy("small draws", partial(draw, 0, 0.3), 6),
        Strategy("small draws", partial(draw, 0.3, 0.7), 5),
        *strategies,
        keeping_pace(partial(try_quick, evaluator, partial(near_tiny, evaluator))),
        keeping_pace(partial(try_quick, evaluator, tiny)),
        keeping_pace(partial(try_quick, evaluator, partial(small_draws, source))),
        Strategy("swarming", breeder.swarm, 14),
        Strategy("bisection", partial(bisect, breeder), 9),
        Strategy("equalising", Equaliser(breeder).step, 7),
        *(Strategy("products", CloseProducts(evaluator, source, each).step, 3) for each in evaluator.instrumented[:1]),
        Strategy("growing", breeder.grow, 7),
        *(for_lists if source.has_lengths else []),
        Strategy("large draws", partial(draw, 0.7, 1), 3),
        Strategy("large draws", partial(draw, 1, 1), 7),
        Strategy("queries", aimer.aim_queries, 2),
        Strategy("needles", aimer.hide_needle, 4),
        Strategy("slow styles", slowness.climb_styles, 6),
        Strategy("slow values", slowness.climb_values, 3),
        Strategy("carrying", slowness.carry, 10),
        Strategy("residues", Residues(evaluator, source).step, 10),
        Strategy("hashes", Collisions(evaluator, source).collide, 2),
    ]


def explore(evaluator: Evaluator, strategies: Sequence[Strategy], seed: int, is_over: Callable[[], bool]) -> None:
    engine, clock = evaluator.judge.engine, evaluator.clock
    allowed = [each for each in strategies if each.name not in evaluator.without]
    pacing = [each for each in allowed if each.name == PACING]
    strategies = [each for each in allowed if each.name != PACING]
    catching_up = CatchingUp(evaluator)
    fruitless: Counter[int] = Counter()  # The steps of each strategy since the last new input.

    def has_run_dry() -> bool:
        return fruitless.total() > _MAX_FRUITLESS and all(id(each) in fruitless for each in strategies)

    def work(worker: int) -> None:
        rng = Rng(f"{seed} {worker} {evaluator.tried}")
        while strategies and not is_over() and not has_run_dry():
            if pacing and catching_up.is_due:
                strategy = min(pacing, key=lambda each: catching_up.seconds_an_input(id(each)))
            else:
                strategy = min(strategies, key=lambda each: each.spent / each.share)
            strategy.spent += _IDLE_STEP
            began, tried = clock.now(), evaluator.tried
            try:
                strategy.step(rng)
            except Rejected as error:
                evaluator.setbacks.setdefault(error.diagnostic.place, replace(error.diagnostic, level="warning"))
            finally:
                strategy.spent += clock.now() - began
            if strategy.name == PACING:
                catching_up.note(id(strategy), clock.now() - began + _IDLE_STEP, evaluator.tried - tried)
            fruitless[id(strategy)] += 1
            if evaluator.tried > tried:
                fruitless.clear()

    # A thread that waits on a program must soon get the interpreter back from one that is editing an input.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-3)
    try:
        engine.map(work, range(engine.jobs))
    finally:
        sys.setswitchinterval(usual)

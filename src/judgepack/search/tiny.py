"""Tiny inputs: the smallest in order, and for `stress` whole batches, run through copies of the solutions."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from itertools import islice

from judgepack.engine.scheduling import Cancelled, OutOfTime
from judgepack.generation.edits.enumeration import TINY_SCALES, Enumeration, TinyBuilder
from judgepack.search.budget import estimated_fork
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import SMALL, SMALLEST
from judgepack.search.sources import Declaration, Draw
from judgepack.shapes.rng import Rng

FEW_INPUTS = 10**6
"""So many can all be tried."""

_LEAST_BATCH, _MOST_BATCH, _BATCH_SECONDS = 48, 400, 0.15
"""Batches grow for as long as one takes less than that time: each request to a copy has a cost of its own."""
_SCALES_IN_BATCH = 8
_WORN_SHARE, _WORN_WEIGHT = 0.7, 0.05
"""A scale is worn once that share of its draws are repeats. It then has that weight, where others have 1."""
_BUILDING = 5e-5
"""Roughly the seconds that one input takes to build."""
_RUN_SECONDS = 0.25
_SMALLEST_CASES, _SMALLEST_FILES = 2000, 100
"""How many of the first inputs are wanted for their own sake: where a file holds many cases, and where it holds one."""


def tiny_draws(
    source: Declaration, builder: TinyBuilder, rng: Rng, tries: int = _LEAST_BATCH, scale: tuple[int, int] | None = None
) -> Iterator[Draw]:
    built = filter(None, (builder.at_random(rng, scale) for _ in range(tries)))
    return (source.of_values(values, "drawn at random") for values in built)


class TinyInputs:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self.builder = TinyBuilder(source.spec)
        self._enumeration = Enumeration(self.builder)
        self._in_order = iter(self._enumeration)
        self._lock = threading.Lock()
        self._listed: set[int] = set()
        self._swept: set[int] = set()
        self._worn: set[tuple[int, int]] = set()
        self._built_by_chance = self._legal_by_chance = 0
        self._has_unanswered = False
        self._legal = 0
        self._batch = _LEAST_BATCH
        self._may_end_early = self.builder.most_inputs <= FEW_INPUTS
        self._unfinished_sweeps: set[object] = set()
        """One that ended in an error stays here."""
        self._put_off: list[Draw] = []
        """Those of sweeps that were stopped, which the next sweep takes first."""

    @property
    def has_swept_all(self) -> bool:
        """A constructor may make further inputs with other seeds."""
        if not self._enumeration.is_complete or self._unfinished_sweeps or self._put_off:
            return False
        has_gaps = self._has_unanswered or self._evaluator.cut_short
        return not has_gaps and self._evaluator.judge.problem.constructor is None

    @property
    def swept_share(self) -> float:
        """At least this share of all inputs has been swept. 0 where no sweep could prove that it has seen them all."""
        can_end = not self._has_unanswered and self._evaluator.judge.problem.constructor is None
        return len(self._swept) / self.builder.most_inputs if can_end else 0

    @property
    def legal_share(self) -> float:
        """Of the new inputs that chance has built so far. It starts at a half."""
        return (self._legal_by_chance + 1) / (self._built_by_chance + 2)

    def keep_smallest(self, rng: Rng) -> None:
        """For `harden`: the next few in order, each examined in full."""
        wanted = _SMALLEST_CASES if self._source.spec.cases else _SMALLEST_FILES
        for draw in self._next(8):
            known = (SMALLEST, draw.data, "is one of the smallest inputs") if self._legal < wanted else None
            if self._evaluator.attempt(draw, rng, known):
                self._legal += 1

    def sweep_in_order(self, rng: Rng) -> None:
        self._unfinished_sweeps.add(sweep := object())
        with self._lock:
            draws, self._put_off = self._put_off, []
        try:
            draws = draws or self._next(self._batch)
            self._sweep(draws, rng)
        except (OutOfTime, Cancelled):
            with self._lock:
                self._put_off += draws
            self._unfinished_sweeps.remove(sweep)
            raise
        self._unfinished_sweeps.remove(sweep)

    def sweep_at_random(self, rng: Rng) -> None:
        """A scale whose draws have mostly been swept before is seldom chosen again."""
        draws: list[Draw] = []
        for _ in range(_SCALES_IN_BATCH):
            scale = rng.choice(TINY_SCALES, [_WORN_WEIGHT if each in self._worn else 1 for each in TINY_SCALES])
            built = list(tiny_draws(self._source, self.builder, rng, self._batch // _SCALES_IN_BATCH, scale))
            if sum(hash(draw.data) in self._swept for draw in built) > _WORN_SHARE * len(built):
                self._worn.add(scale)
            else:
                self._worn.discard(scale)
            draws += built
        new, legal = self._sweep(draws, rng)
        self._built_by_chance += new
        self._legal_by_chance += legal

    def sweep_near_draws(self, rng: Rng) -> None:
        """The solver and the edits meet constraints that chance does not."""
        if (draw := self._source.draw(rng, rng.real(0, 0.25))) and len(draw.text) < SMALL:
            self._sweep([draw, *islice(draw.neighbours(rng), _LEAST_BATCH // 4)], rng)

    def _next(self, count: int) -> list[Draw]:
        with self._lock:
            listed = list(islice(self._in_order, count))
        self._evaluator.clock.charge(_BUILDING * len(listed))
        draws = {hash(draw.data): draw for draw in (self._source.of_values(values, "enumerated") for values in listed)}
        fresh = [draw for key, draw in draws.items() if key not in self._listed]
        self._listed.update(draws)
        return fresh

    def _sweep(self, draws: Iterable[Draw], rng: Rng) -> tuple[int, int]:
        """Only an input on which the copies disagree, or that needs a real run, is examined.

        Gives how many of the draws were new, and how many of those were legal.
        """
        evaluator, comparer = self._evaluator, self._evaluator.comparer
        began = evaluator.clock.now()
        new = {draw.data: draw for draw in draws if hash(draw.data) not in self._swept}
        inputs = [data for data in new if evaluator.is_legal(data, None)]
        doubtful = set(inputs)
        copies = [each.copy for each in comparer.solutions if each.always and each is not comparer.reference]
        if inputs and comparer.reference.copy and all(copies):
            answers = comparer.reference.copy.outputs(inputs, _RUN_SECONDS)
            doubtful = {data for data, answer in zip(inputs, answers, strict=True) if answer is None}
            for copy in filter(None, copies):
                for data, answer, output in zip(inputs, answers, copy.outputs(inputs, _RUN_SECONDS), strict=True):
                    if answer is None or output is None or not evaluator.checker.surely_accepts(data, output, answer):
                        doubtful.add(data)
            evaluator.clock.charge((1 + len(copies)) * len(inputs) * estimated_fork(0))
        if self._may_end_early:  # No later stage may come, in which the witnesses would get their turn.
            doubtful.update(rng.shuffled(inputs)[:1])
        for data in inputs:
            if data not in doubtful:
                evaluator.count(data)
            elif not comparer.failures:
                evaluator.attempt(new[data], rng)
                self._has_unanswered |= not evaluator.has_tried(data)
        self._swept.update(map(hash, new))
        if len(inputs) >= _LEAST_BATCH // 2 and (seconds := evaluator.clock.now() - began):
            fitting = int(len(inputs) * _BATCH_SECONDS / seconds)
            self._batch = max(_LEAST_BATCH, min(fitting, 2 * self._batch, _MOST_BATCH))
        return len(new), len(inputs)

"""Inputs that are as crowded as their outcome allows.

Among many points that lie close together, some two collide. So chance gives the answer `No` only for few points, or for
points that are far apart, and a solution that sees collisions where there are none is never tried.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from judgepack.generation.edits.thin import Length, outer_lengths, thinned
from judgepack.generation.style import Style, with_random_shapes
from judgepack.judging.spread import is_category
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import CROWDED, SMALL, Trial
from judgepack.search.sources import Declaration
from judgepack.search.traits import outcome_name
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng

_CROWDS = (25, 60, 60, 150)
"""The sizes of the inputs from which elements are taken."""
_LEAST_KEPT, _LEAST_LEFT_OUT = 8, 4
_MOST_REFUSALS = 12
"""In a row. After so many, there is room for no more."""
_SECONDS = 1.0
_PATIENCE = 60
"""If so many crowds have given nothing, the problem has no such outcome."""

Subset = Callable[[Sequence[int]], Trial | None]
"""Answers the input that has only these elements of a crowd."""


class Crowder:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._tries_left: float = _PATIENCE

    def step(self, rng: Rng) -> None:
        """Takes all that it can of a crowd's elements without getting the crowd's outcome, and then one more."""
        evaluator, source = self._evaluator, self._source
        if self._tries_left <= 0 or not any(map(is_category, list(evaluator.pool.kind_counts))):
            return
        self._tries_left -= 1
        if not (crowd := self._crowd(rng)):
            return
        values = source.one_case(crowd.draw, rng)
        if not (lengths := [each for each in outer_lengths(source.spec, values) if each.now > _LEAST_KEPT]):
            return
        length = rng.choice(lengths)

        def subset(kept: Sequence[int]) -> Trial | None:
            fewer = thinned(source.spec, values, length.slot, kept, Rng(crowd.draw.seed))
            draw = source.of_values(fewer, "crowded", crowd.draw.seed) if fewer else None
            return evaluator.reference_runs.on(draw)

        avoided = outcome_name(crowd.kinds)
        kept, left_out = self._fill(length, subset, avoided)
        if len(kept) < max(_LEAST_KEPT, length.least) or len(left_out) < _LEAST_LEFT_OUT:
            return
        self._tries_left = math.inf
        if full := subset(kept):
            self._offer(full, f"is as crowded as {outcome_name(full.kinds)} allows", rng)
        if (spilt := subset(sorted([*kept, rng.choice(left_out)]))) and outcome_name(spilt.kinds) == avoided:
            self._offer(spilt, f"is crowded, and one element gives it {avoided}", rng)

    def _crowd(self, rng: Rng) -> Trial | None:
        subtask, cap = rng.choice(list(self._source.specs)), rng.choice(_CROWDS)
        style = Style(size=rng.choice(("largest", "large")), cap=cap, cases=1, spread=log_uniform(rng, 3, 8 * cap))
        if rng.chance(0.25):
            style = replace(with_random_shapes(style, rng), spread=style.spread, levels=())
        draw = self._source.draw_in(self._source.specs[subtask], subtask, style, rng)
        trial = self._evaluator.reference_runs.on(draw) if draw and len(draw.text) < SMALL else None
        return trial if trial and trial.kinds.total() == 1 else None

    def _fill(self, length: Length, subset: Subset, avoided: str) -> tuple[list[int], list[int]]:
        """The positions that are taken, and those that bring the avoided outcome. More go in at once while all fit."""
        clock = self._evaluator.clock
        end = clock.now() + _SECONDS
        kept, left_out = list(range(max(length.least - 1, 0))), list[int]()
        position, count, refusals = len(kept), 1, 0
        while position < length.now and refusals < min(_MOST_REFUSALS, 3 + 2 * len(kept)) and clock.now() < end:
            added = range(position, min(position + count, length.now))
            trial = subset([*kept, *added])
            if trial and outcome_name(trial.kinds) != avoided:
                kept += added
                position, count, refusals = added.stop, 1 if refusals else 2 * count, 0
            elif count > 1:
                count //= 2
            else:
                left_out += added if trial else ()
                position, refusals = added.stop, refusals + 1
        return kept, left_out

    def _offer(self, trial: Trial, reason: str, rng: Rng) -> None:
        self._evaluator.examine(trial, rng, (CROWDED, reason, reason), ranked=True)

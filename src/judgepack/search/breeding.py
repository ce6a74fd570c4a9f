"""Ways to come by new inputs: drawing them, and changing or growing useful ones. Each call tries one or a few."""

from __future__ import annotations

from collections.abc import Callable

from judgepack.generation.edits.grow import WAYS, grow
from judgepack.generation.style import Style, with_random_shapes
from judgepack.search.evaluator import SUBTLE_KILLS, Evaluator
from judgepack.search.goals import EDITABLE, SMALL, Trial
from judgepack.search.narrowings import Narrowings
from judgepack.search.sources import Declaration, InputSource
from judgepack.shapes.rng import Rng

_DESCENT_SECONDS = 0.2
_GROW_SECONDS = 1.0


def draw_from(evaluator: Evaluator, source: InputSource, least: float, most: float, rng: Rng) -> Trial | None:
    """At a scale from `least` to `most`. All that lies past 1 is the largest."""
    return evaluator.attempt(source.draw(rng, min(rng.real(least, most), 1)), rng)


def mutate(evaluator: Evaluator, rng: Rng) -> None:
    """Try an input's neighbours, and go on from each that shows something new."""
    limit = rng.choice([SMALL // 16, SMALL], [5, 1])
    if not (parent := evaluator.pool.parent(rng, lambda trial: len(trial.draw.text) < limit)):
        return
    neighbours, end = parent.draw.neighbours(rng), evaluator.clock.now() + _DESCENT_SECONDS
    for _ in range(4):
        if evaluator.clock.now() > end:
            return
        if (child := evaluator.attempt(next(neighbours, None), rng)) and child.energy:
            neighbours = child.draw.neighbours(rng)


class Breeder:
    """The ways that need to know an input's layout."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self.evaluator = evaluator
        self.source = source
        self._pool = evaluator.pool
        self._narrowings = Narrowings(source.specs)

    def parent(self, rng: Rng, limit: int, fits: Callable[[Trial], bool] = lambda _: True) -> Trial | None:
        """One that this source can edit, of fewer than `limit` bytes."""
        return self._pool.parent(rng, lambda trial: self.source.can_edit(trial.draw, limit) and fits(trial))

    def swarm(self, rng: Rng) -> list[Trial]:
        """A few modest inputs from one narrowing, which is rated by what they show."""
        if not (narrowing := self._narrowings.choose(rng)):
            return []
        trials = []
        for _ in range(5):
            style = Style(size=rng.choice(["random", "large"]), cap=rng.choice([8, 20, 60]), cases=1)
            style = with_random_shapes(style, rng) if rng.chance(0.3) else style
            draw = self.source.draw_in(narrowing.spec, narrowing.subtask, style, rng)
            if not (trial := self.evaluator.attempt(draw, rng, ranked=True)):
                break
            trials.append(trial)
        variety = len({trial.answer for trial in trials})
        kills = sum(trial.measures.get(SUBTLE_KILLS, 0) for trial in trials)
        self._narrowings.rate(narrowing, variety + kills / 5)
        return trials

    def grow(self, rng: Rng) -> None:
        """Make an input larger step by step, for as long as it keeps a rare kind of answer or a record."""
        pool, source = self._pool, self.source
        trial = pool.record_holder(rng) if rng.chance(0.25) else self.parent(rng, EDITABLE)
        if not trial or not source.can_edit(trial.draw, EDITABLE):
            return
        values, way = source.one_case(trial.draw, rng), rng.choice(WAYS)
        rarest = min(trial.kinds, key=lambda kind: pool.kind_counts[kind], default=None)
        to_the_bound = 10**9
        for factor in (rng.integer(2, 4), rng.integer(2, 30), to_the_bound if rng.chance(0.3) else rng.integer(2, 100)):
            values = grow(source.spec, values, rng, factor, way, self.evaluator.clock.timer(_GROW_SECONDS))
            grown = self.evaluator.attempt(source.of_values(values, f"grown ({way})", trial.draw.seed), rng)
            if not grown or len(grown.data) > EDITABLE:
                return
            if rarest not in grown.kinds and grown not in pool.records.values():
                return

    def vary(self, rng: Rng) -> None:
        """A tiny input's pattern several times over, at different sizes, so that its parts compete."""
        if parent := self.parent(rng, rng.choice((12, 20, 60))):
            values = grow(self.source.spec, self.source.one_case(parent.draw, rng), rng, rng.integer(3, 20), "vary")
            self.evaluator.attempt(
                self.source.of_values(values, "a pattern, varied", parent.draw.seed), rng, ranked=True
            )

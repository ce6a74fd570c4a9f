"""Inputs on the very point where something changes, found by bisection."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import pairwise

from judgepack.generation.edits.slots import legal_interval, slots, value_of, with_value
from judgepack.judging.spread import is_category
from judgepack.language.model import Values
from judgepack.language.write import write_input
from judgepack.search.breeding import Breeder
from judgepack.search.goals import BOUNDARY, LOW_BOUNDARY, SMALL, Trial
from judgepack.search.mutation.trace import ORDERS, SITE_BITS, at_every_site, positions
from judgepack.search.traits import digit_class
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng

_SHORT_LIST = 20
"""Bisection may make a list this much longer than four times what it was."""
_MAX_STEPS = 140
"""Enough to halve a range of 2^128, with a few steps lost to illegal middles."""


@dataclass(frozen=True)
class _Difference:
    """Something that is not the same at both ends of an interval."""

    key: Hashable
    what: str
    of: Callable[[Trial], object]
    is_kind: bool = False


class _Sweep:
    """The inputs that differ from one in a single number, which is counted in units of its last digit."""

    def __init__(self, breeder: Breeder, values: Values, seed: int, rng: Rng) -> None:
        self._breeder, self._values, self._seed = breeder, values, seed
        spec = breeder.source.spec
        free, every = slots(spec, values), slots(spec, values, counts=True)
        if spec.cases:
            every = [slot for slot in every if slot.variable.axes]
        self._trials: dict[int, Trial | None] = {}
        self.low = self.high = 0
        self.is_count = False
        # Of two names drawn, the one with the wider range: thresholds among few values are hit by chance anyway.
        names = list(dict.fromkeys(slot.variable for slot in every))
        for name in (rng.choice(names) for _ in range(2 if names else 0)):
            slot = rng.choice([slot for slot in every if slot.variable is name])
            current = value_of(values, slot)
            places = -int(current.as_tuple().exponent) if isinstance(current, Decimal) else None
            low, high = (
                int(end.scaleb(places)) if places is not None else end for end in legal_interval(spec, values, slot)
            )
            high = high if slot in free else min(high, 4 * current + _SHORT_LIST)
            if high - low > self.high - self.low:
                self._slot, self._places, self.low, self.high = slot, places, low, high
                self.is_count = slot not in free

    @property
    def name(self) -> str:
        return self._slot.variable.name

    def values_at(self, point: int) -> Values:
        number = point if self._places is None else Decimal(f"{point}e-{self._places}")
        return with_value(self._breeder.source.spec, self._values, self._slot, number)

    def at(self, point: int) -> Trial | None:
        if point not in self._trials:
            draw = self._breeder.source.of_values(self.values_at(point), f"bisection on {self.name}", self._seed)
            self._trials[point] = self._breeder.evaluator.reference_runs.on(draw)
        return self._trials[point]

    def somewhere(self, rng: Rng) -> int:
        return rng.integer(self.low, self.high) if rng.chance(0.5) else log_uniform(rng, self.low, self.high)


def bisect(breeder: Breeder, rng: Rng) -> None:
    fresh = next(iter(breeder.swarm(rng)), None) if rng.chance(0.2) else None
    parent = fresh or breeder.parent(rng, SMALL // 8)
    if not parent or len(parent.draw.text) > SMALL // 4:
        return
    values = breeder.source.one_case(parent.draw, rng)
    for _ in range(rng.choice([0, 0, 1, 2, 4])):  # A threshold is large only where the other numbers are.
        if (sweep := _Sweep(breeder, values, parent.draw.seed, rng)).low < sweep.high:
            moved = sweep.values_at(sweep.high if rng.chance(0.3) else rng.integer(sweep.low, sweep.high))
            values = moved if len(write_input(breeder.source.spec, moved)) < SMALL // 4 else values
    if (sweep := _Sweep(breeder, values, parent.draw.seed, rng)).high - sweep.low < 4:
        return
    points = sorted({sweep.low, sweep.high, *(sweep.somewhere(rng) for _ in range(3))})
    tried = [(point, trial) for point in points if (trial := sweep.at(point))]
    gaps = [
        (low, high, change)
        for (low, left), (high, right) in pairwise(tried)
        for change in _changes(breeder, left, right, rng)
    ]
    if not gaps:
        return
    # The change that has been pinned down least often, and of those the one at the largest values.
    counts: Counter[Hashable] = Counter()
    for goal, count in list(breeder.evaluator.pool.met.items()):
        if goal.kind in (BOUNDARY, LOW_BOUNDARY):
            counts[goal.key] = max(counts[goal.key], count)
    low, high, change = min(
        reversed(gaps),
        key=lambda gap: counts.get(_edge_key(sweep, gap[2], gap[1], parent, 0), 0) + rng.real(0, 2),
    )
    if (edge := _narrow(sweep, change, *((high, low) if rng.chance(0.6) else (low, high)))) is None:
        return
    # Chance finds the edges among small numbers too.
    kind = BOUNDARY if digit_class(edge) > 1 or change.is_kind else LOW_BOUNDARY
    if sweep.is_count and (change.key == "answer" or change.is_kind):
        kind = LOW_BOUNDARY  # That one more element changes the answer is no news.
    for side in (0, 1, 2, -1):
        if sweep.low <= edge + side <= sweep.high and (trial := sweep.at(edge + side)):
            key = _edge_key(sweep, change, edge, parent, side)
            known = (kind, key, f"is next to the point where {change.what} with {sweep.name}")
            breeder.evaluator.examine(trial, rng, known if side in (0, 1) else None)
    below, above = (breeder.evaluator.kept(each.data) if (each := sweep.at(edge + side)) else None for side in (0, 1))
    if below and above and kind is BOUNDARY:
        below.partner, above.partner = above, below


def _edge_key(sweep: _Sweep, change: _Difference, edge: int, parent: Trial, side: int) -> Hashable:
    return sweep.name, change.key, edge < 0, digit_class(edge), parent.size_class, side


def _changes(breeder: Breeder, left: Trial, right: Trial, rng: Rng) -> list[_Difference]:
    changes = []
    if left.answer != right.answer:
        changes.append(_Difference("answer", "the answer changes", lambda trial: trial.answer))
    for kind in filter(is_category, sorted(left.kinds.keys() ^ right.kinds.keys())):
        changes.append(_Difference(("kind", kind), f"the answer turns {kind}", partial(_has_kind, kind), is_kind=True))
    for solution in breeder.evaluator.instrumented:
        name = solution.name
        if name in left.traces and name in right.traces:
            flips = (left.traces[name].bits ^ right.traces[name].bits) & at_every_site(ORDERS, len(solution.sites))
            if sites := [bit // SITE_BITS for bit in positions(flips)]:
                site = rng.choice(sites)

                def order(trial: Trial, name: str = name, site: int = site) -> object:
                    return name in trial.traces and trial.traces[name].at(site) & ORDERS

                changes.append(
                    _Difference((name, site), f"line {solution.line_of(site)} of {name} changes course", order)
                )
    return changes


def _has_kind(kind: str, trial: Trial) -> bool:
    return kind in trial.kinds


def _narrow(sweep: _Sweep, change: _Difference, inside: int, outside: int) -> int | None:
    """The lower of two neighbours that differ, between two points that do. None if it changes at every step."""
    step = 1 if outside > inside else -1
    start, beside = sweep.at(inside), sweep.at(inside + step)
    if not start or (beside and change.key == "answer" and change.of(beside) != change.of(start)):
        return None
    for _ in range(_MAX_STEPS):
        if abs(outside - inside) == 1:
            return min(inside, outside)
        middle = (inside + outside) // 2
        # A middle that breaks a constraint, such as distinctness or parity, gives way to a neighbour.
        nearby = (
            point for point in (middle, middle + 1, middle - 1) if min(inside, outside) < point < max(inside, outside)
        )
        point, trial = next(((point, trial) for point in nearby if (trial := sweep.at(point))), (middle, None))
        if trial is None:
            return min(inside, outside) if abs(outside - inside) < 4 else None
        inside, outside = (point, outside) if change.of(trial) == change.of(start) else (inside, point)
    return None

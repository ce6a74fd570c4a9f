"""Gives a column the properties of whole lists: order, steps between neighbours, convexity, distinctness."""

from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np

from judgepack.generation import exact
from judgepack.generation.exact import Column, add, anywhere, choose, full, larger, smaller, subtract, take
from judgepack.generation.facts import Fact
from judgepack.generation.frames import Frame
from judgepack.generation.groups import Groups, combined, deal, ranks_among_equals, repeats
from judgepack.generation.lookahead import is_plain_distinct
from judgepack.generation.slots import Slot, uniform
from judgepack.generation.steps import Distinct
from judgepack.generation.values import first_values
from judgepack.language.model import Const, Expr, ListProperty, Ref

_TIGHT = 6
"""A range with no more than this many values for each row is listed in full, rather than sampled."""


class Gaps:
    """The least and the most that each value may exceed the one before it by; None where there is no limit."""

    def __init__(self, slot: Slot) -> None:
        self._slot, self._groups = slot, slot.groups
        self._least = self._gap(slot.step.least_gaps, up=True)
        self._most = self._gap(slot.step.most_gaps, up=False)
        # Distinct values with a bounded sum are easiest to make in rising order, and to shuffle at the end.
        self._pretended = (
            not self and bool(slot.step.sums) and any(is_plain_distinct(slot.step, r) for r in slot.step.distinct)
        )
        self._pretended &= not any(map(exact.is_array, (slot.live, slot.stride))) and all(
            limit in slot.step.list_bounds(limit.unit) for limit in slot.step.varying_limits if self._pretended
        )
        self._bounds = slot.low, slot.high
        if self._pretended:
            self._least = 1
        self._sign = 1 if self._least is not None and exact.least(self._least) >= 0 else 0
        if self._most is not None and exact.most(self._most) <= 0 and not self._sign:
            self._sign = -1

    def __bool__(self) -> bool:
        return self._least is not None or self._most is not None

    def _gap(self, exprs: list[Expr], up: bool) -> Column:
        slot = self._slot
        if not exprs or not slot.step.axis:
            return None
        around = slot.draft.frame(slot.step.axis.parent)
        gap = slot.groups.spread(reduce(larger if up else smaller, map(around.value, exprs)))
        if slot.options is not None:
            return exact.clip(gap, -1, 1) if (exact.least(gap) >= 0 if up else exact.most(gap) <= 0) else None
        return (exact.ceil_divide if up else exact.floor_divide)(gap, slot.stride)

    def _ramp(self, gap: Column) -> Column:
        return exact.multiply(self._groups.position, gap)

    def _raised(self, column: Column, sign: int) -> Any:
        """The least list that keeps the gaps and is nowhere below this one; for -1, the greatest nowhere above."""
        groups, column = self._groups, full(column, self._groups.size) * sign
        forward, backward = (self._least, self._most)[::sign]
        if forward is not None:
            ramp = self._ramp(forward * sign)
            column = add(groups.running_max(subtract(column, ramp)), ramp)
        if backward is not None:
            ramp = self._ramp(backward * sign)
            column = subtract(ramp, groups.running_min_from_end(subtract(ramp, column)))
        return exact.compact(column * sign)

    def draw(self) -> None:
        slot = self._slot
        slot.low, slot.high = self._raised(slot.low, 1), self._raised(slot.high, -1)
        slot.require_room()
        ramp = self._ramp(self._least if self._sign > 0 else self._most) if self._sign else 0
        values = add(full(first_values(slot, subtract(slot.low, ramp), subtract(slot.high, ramp)), slot.size), ramp)
        if self._least is not None and self._most is not None and slot.draft.style.arrays == "random":
            widest = exact.most(subtract(slot.high, slot.low))
            if (
                not self._sign
                or exact.most(subtract(self._most, self._least)) * exact.most(slot.groups.counts) < widest
            ):
                steps = uniform(slot.rng, self._least, larger(self._most, self._least), slot.size)
                start = slot.groups.spread(values[np.minimum(slot.groups.starts, slot.size - 1)])
                values = add(slot.groups.before(steps), start)
        slot.store(exact.clip(values, slot.low, slot.high))

    def settle(self) -> None:
        slot, values = self._slot, self._slot.values
        if self._sign:
            ramp = self._ramp(self._least if self._sign > 0 else self._most)
            values = add(self._groups.sorted(subtract(values, ramp) * self._sign) * self._sign, ramp)
        if not self._sign or (self._least is not None and self._most is not None):
            values = self._raised(values, -1)
        slot.store(exact.clip(values, slot.low, slot.high))
        if self._pretended:
            self._least, self._pretended = None, False
            slot.low, slot.high = self._bounds
            slot.store(slot.values[self._groups.shuffle(slot.rng)])


def bend(slot: Slot) -> None:
    """Replace each list that is not convex, or concave, by one with sorted slopes that fits its bounds."""
    groups, sign, strict = slot.groups, np.sign(slot.step.bend).item(), abs(slot.step.bend) - 1
    values, inside = slot.values * sign, np.flatnonzero(groups.position >= 2)
    curvature = add(subtract(values[inside], values[inside - 1]), subtract(values[inside - 2], values[inside - 1]))
    pending = np.bincount(groups.owner[inside[curvature < strict]], minlength=len(groups.counts)) > 0
    low, high = (slot.low, slot.high) if sign > 0 else (-slot.high, -slot.low)
    span, length = groups.spread(groups.reduce(np.maximum, subtract(high, low))), groups.spread(groups.counts)
    steepest = exact.floor_divide(exact.multiply(span, 4), larger(length, 1)) + 1
    tilt = slot.rng.choice((0, 0, 1, -1))
    slopes = groups.sorted(uniform(slot.rng, -steepest * (tilt <= 0), steepest * (tilt >= 0), slot.size))
    while pending.any():
        curve = groups.before(add(slopes, (groups.position - (length - 1) // 2) * strict))
        least, most = groups.reduce(np.maximum, subtract(low, curve)), groups.reduce(np.minimum, subtract(high, curve))
        done = pending & (least <= most)
        shift = choose(slot.rng.chances(0.5, len(pending)), least, most)
        values, pending = choose(groups.spread(done), add(curve, groups.spread(shift)), values), pending & ~done
        if not anywhere(slopes):
            break
        slopes = exact.floor_divide(abs(slopes), 2) * np.sign(slopes)
    slot.store(values * sign)


def sort_rows(slot: Slot, fact: Fact, ref: Ref) -> None:
    """For an order on tuples or on some rows: sort this variable within the runs that the earlier keys leave."""
    order = fact.body
    assert isinstance(order, ListProperty)
    outer = slot.draft.root.instances(fact.domain)
    inner = outer.instances(order.domain)
    if inner.size:
        rows, keys = inner.rows_of(ref), (full(inner.value(key), inner.size) for key in order.key)
        slot.change(rows, slot.values[rows[inner.within(outer).order(*keys)]])


def separate(slot: Slot, rule: Distinct) -> None:
    """Give new values to the rows that repeat one, from the unused values where these are few."""
    outer = slot.draft.root.instances(rule.fact.domain)
    for _ in range(3):
        inner = outer.instances(rule.domain)
        if inner.size < 2 or not _separate_once(slot, rule, inner, inner.within(outer)):
            return


def _separate_once(slot: Slot, rule: Distinct, inner: Frame, lists: Groups) -> bool:
    capacity = 1 if rule.capacity == Const(1) else exact.clip(inner.value(rule.capacity), 1, inner.size)
    if exact.least(capacity) >= exact.most(lists.counts):
        return False
    rows = inner.rows_of(rule.ref)
    owner = combined(lists.owner, *(full(inner.value(key), inner.size) for key in rule.others))
    values, copy = slot.values[rows], 0
    if exact.most(capacity) > 1:
        order = np.argsort(slot.movable(rows), kind="stable")
        copy = smaller(exact.put(0, len(rows), order, ranks_among_equals(combined(owner, values)[order])), capacity - 1)
    again = repeats(combined(owner, values, full(copy, len(rows))), slot.movable(rows).astype(np.int64))
    if not len(again):
        return False
    slot.redraw(rows[again])
    # From here on, only the lists that have a repeat, in order.
    members = np.flatnonzero(np.isin(owner, owner[again]))
    members = members[np.argsort(owner[members], kind="stable")]
    sets = Groups(np.unique(owner[members], return_counts=True)[1])
    low = sets.reduce(np.minimum, take(slot.low, rows[members]))
    high = sets.reduce(np.maximum, take(slot.high, rows[members]))
    each = sets.reduce(np.maximum, take(capacity, members))
    width = exact.multiply(subtract(high, low) + 1, each)
    pool = Groups(exact.compact(choose(width <= _TIGHT * sets.counts, width, 0)))
    tight = np.flatnonzero(pool.counts[sets.owner])
    home, members = sets.owner[tight], members[tight]
    unused = np.ones(pool.size, bool)
    unused[pool.starts[home] + exact.compact(values[members] - low[home]) * each[home] + take(copy, members)] = False
    needy, free = np.flatnonzero(np.isin(members, again)), np.flatnonzero(unused)
    takers, items = deal(slot.rng, home[needy], pool.owner[free], len(sets.counts))
    home = pool.owner[free[items]]
    slot.change(rows[members[needy[takers]]], add(low[home], pool.position[free[items]] // each[home]))
    return True


def make_room_for_words(slot: Slot) -> None:
    """Raise the least length of enough rows that different words can be found for all."""
    letters, shortest = slot.step.letters, slot.step.low or 0
    if letters < 2:
        slot.low = larger(slot.low, slot.groups.position[slot.groups.shuffle(slot.rng)] + shortest)
    elif shortest < 40:
        room = np.cumsum([min(letters**length, 1 << 40) for length in range(shortest, shortest + 40)])
        floor = shortest + np.searchsorted(room, slot.groups.position[slot.groups.shuffle(slot.rng)], "right")
        slot.low = larger(slot.low, floor)
    slot.low = smaller(slot.low, slot.high)


def thin_out_lengths(slot: Slot) -> None:
    """Where more words have a length than can differ, shorten the surplus."""
    letters, longest = max(slot.step.letters, 2), exact.most(slot.groups.counts)
    values = slot.values.copy()
    for length in reversed(range((slot.step.low or 0) + 1, longest.bit_length() + 1)):
        if letters**length < longest:
            has = (values == length) & slot.live
            values -= has & (slot.groups.before(has) >= letters**length)
    slot.low = smaller(slot.low, values) if not slot.step.varying_limits else slot.low
    slot.store(larger(values, slot.low))

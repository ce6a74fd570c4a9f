"""Gives a column the properties of whole lists: order, steps between neighbours, convexity, distinctness."""

from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.steps import Distinct, Role
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, add, anywhere, choose, full, larger, smaller, subtract, take
from judgepack.generation.columns.groups import Groups, combined, deal, ranks_among_equals, repeats
from judgepack.generation.solving.column import ColumnDraft, uniform
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.values import first_values
from judgepack.generation.style import shape_of
from judgepack.language.model import Const, Expr, ListHas
from judgepack.shapes.rng import Ints

_TIGHT = 6
"""A range with no more than this many values for each row is listed in full, rather than sampled."""
_ROUNDS, _TAPERED_ROUNDS = 3, 12
"""Of redrawing repeats. Where some values have little room, a redrawn row often repeats again."""


class Gaps:
    """The least and the most that each value may exceed the one before it by; None where there is no limit."""

    def __init__(self, column: ColumnDraft) -> None:
        self._column, self._groups = column, column.groups
        self._least = self._gap(column.step.least_gaps, up=True)
        self._most = self._gap(column.step.most_gaps, up=False)
        self._bounds = column.low, column.high
        self._shuffles_at_end = not self and _is_best_made_rising(column)
        if self._shuffles_at_end:
            self._least = 1
        self._sign = 0
        """1 if the lists never fall, -1 if they never rise."""
        if self._least is not None and exact.least(self._least) >= 0:
            self._sign = 1
        elif self._most is not None and exact.most(self._most) <= 0:
            self._sign = -1

    def __bool__(self) -> bool:
        return self._least is not None or self._most is not None

    def _gap(self, exprs: list[Expr], up: bool) -> Column:
        column = self._column
        if not exprs or not column.step.axis:
            return None
        around = column.draft.frame(column.step.axis.parent)
        gap = column.groups.spread(reduce(larger if up else smaller, map(around.value, exprs)))
        if column.options is not None:
            return exact.clip(gap, -1, 1) if (exact.least(gap) >= 0 if up else exact.most(gap) <= 0) else None
        return (exact.ceil_divide if up else exact.floor_divide)(gap, column.stride)

    def _ramp(self, gap: Column) -> Column:
        return exact.multiply(self._groups.position, gap)

    def _raised(self, values: Column, sign: int) -> Any:
        """The least list that keeps the gaps and is nowhere below this one; for -1, the greatest nowhere above."""
        groups, values = self._groups, full(values, self._groups.size) * sign
        forward, backward = (self._least, self._most)[::sign]
        if forward is not None:
            ramp = self._ramp(forward * sign)
            values = add(groups.running_max(subtract(values, ramp)), ramp)
        if backward is not None:
            ramp = self._ramp(backward * sign)
            values = subtract(ramp, groups.running_min_from_end(subtract(ramp, values)))
        return exact.compact(values * sign)

    def draw(self) -> None:
        column = self._column
        column.low, column.high = self._raised(column.low, 1), self._raised(column.high, -1)
        column.require_room()
        # Less this ramp, the values need only be sorted to keep their gaps.
        ramp = self._ramp(self._least if self._sign > 0 else self._most) if self._sign else 0
        values = first_values(column, subtract(column.low, ramp), subtract(column.high, ramp))
        values, groups = add(full(values, column.size), ramp), self._groups
        style = column.draft.style
        has_no_shape = shape_of(style, column.step, "arrays")[1] == "random" and style.picks is None
        if self._least is not None and self._most is not None and has_no_shape:
            # Where the gaps are tighter than the range, clipping would leave only extreme gaps, so walk at random.
            reach = exact.most(subtract(self._most, self._least)) * exact.most(groups.counts)
            if not self._sign or reach < exact.most(subtract(column.high, column.low)):
                steps = uniform(column.rng, self._least, larger(self._most, self._least), column.size)
                values = add(groups.before(steps), groups.spread(values[np.minimum(groups.starts, column.size - 1)]))
        column.store(exact.clip(values, column.low, column.high))

    def settle(self) -> None:
        column, values = self._column, self._column.values
        if self._sign:
            ramp = self._ramp(self._least if self._sign > 0 else self._most)
            values = add(self._groups.sorted(subtract(values, ramp) * self._sign) * self._sign, ramp)
        if not self._sign or (self._least is not None and self._most is not None):
            values = self._raised(values, -1)
        column.store(exact.clip(values, column.low, column.high))
        if self._shuffles_at_end:
            self._least, self._shuffles_at_end = None, False
            column.low, column.high = self._bounds
            column.store(column.values[self._groups.shuffle(column.rng)])


def _is_best_made_rising(column: ColumnDraft) -> bool:
    step = column.step
    of_values = (rule for rule in _rules_of_sets(column) if not rule.others)
    return bool(step.sums) and any(step.is_whole_list(rule.fact, rule.domain) for rule in of_values)


def _rules_of_sets(column: ColumnDraft) -> list[Distinct]:
    """Those by which values, or tuples, all differ. None unless the values can stand in any order."""
    step = column.step
    if exact.is_array(column.live) or exact.is_array(column.stride):
        return []
    if not all(limit in step.list_bounds(limit.unit) for limit in step.varying_limits):
        return []
    return [rule for rule in step.distinct if rule.capacity == Const(1)]


def _whole_column(column: ColumnDraft, rule: Distinct) -> Frame | None:
    """A rule's instances, if those are all of the column's rows in their order."""
    if column.step.is_whole_list(rule.fact, rule.domain):
        return column.frame
    if len(rule.fact.domain.binders + rule.domain.binders) > len(column.step.variable.axes):
        return None  # As in `distinct((x[i], y[j]))`, which has an instance for every pair.
    # In `distinct((x[i], y[i]))` on separate arrays, only their lengths show that `i` runs through all of `y`.
    inner = column.draft.root.instances(rule.fact.domain).instances(rule.domain)
    return inner if np.array_equal(inner.rows_of(rule.ref), np.arange(column.size)) else None


def fan_out(column: ColumnDraft) -> None:
    """Where values must differ, equal ones become consecutive. Drawing them again would leave nothing of the style."""
    style, groups = column.draft.style, column.groups
    has_shape = shape_of(style, column.step, "arrays")[1] != "random" or style.level_of(column.step) is not None
    if column.step.role is not Role.ARRAY or not (has_shape or style.spread is not None):
        return
    whole = [(rule.others, frame) for rule in _rules_of_sets(column) if (frame := _whole_column(column, rule))]
    if not whole:
        return
    others, frame = min(whole, key=lambda each: len(each[0]))
    shuffled = groups.shuffle(column.rng)
    # In a tuple, only the rows that agree on its other members need different values.
    peers = combined(groups.owner, *(full(frame.value(key), column.size) for key in others))
    order = shuffled[np.argsort(combined(peers, column.values)[shuffled], kind="stable")]
    sets = Groups(np.unique(peers, return_counts=True)[1])
    rising = add(sets.running_max(subtract(column.values[order], sets.position)), sets.position)
    following = sets.spread(sets.counts - 1) - sets.position
    column.change(order, larger(smaller(rising, subtract(column.high, following)), column.low))


def bend(column: ColumnDraft) -> None:
    """Replace each list that is not convex, or concave, by one with sorted slopes that fits its bounds."""
    groups, sign, strict = column.groups, np.sign(column.step.bend).item(), abs(column.step.bend) - 1
    values, inside = column.values * sign, np.flatnonzero(groups.position >= 2)
    curvature = add(subtract(values[inside], values[inside - 1]), subtract(values[inside - 2], values[inside - 1]))
    pending = np.bincount(groups.owner[inside[curvature < strict]], minlength=len(groups.counts)) > 0
    low, high = (column.low, column.high) if sign > 0 else (-column.high, -column.low)
    span, length = groups.spread(groups.reduce(np.maximum, subtract(high, low))), groups.spread(groups.counts)
    steepest = exact.floor_divide(exact.multiply(span, 4), larger(length, 1)) + 1
    tilt = column.rng.choice((0, 0, 1, -1))
    slopes = groups.sorted(uniform(column.rng, -steepest * (tilt <= 0), steepest * (tilt >= 0), column.size))
    while pending.any():  # Each round halves the slopes, until the curve fits between the bounds.
        curve = groups.before(add(slopes, (groups.position - (length - 1) // 2) * strict))
        least, most = groups.reduce(np.maximum, subtract(low, curve)), groups.reduce(np.minimum, subtract(high, curve))
        done = pending & (least <= most)
        shift = choose(column.rng.chances(0.5, len(pending)), least, most)
        values, pending = choose(groups.spread(done), add(curve, groups.spread(shift)), values), pending & ~done
        if not anywhere(slopes):
            break
        slopes = exact.floor_divide(abs(slopes), 2) * np.sign(slopes)
    column.store(values * sign)


def sort_rows(column: ColumnDraft, fact: Fact) -> None:
    """For an order on tuples or on some rows: sort this variable within the runs that the earlier keys leave."""
    order = fact.body
    assert isinstance(order, ListHas)
    ref = refs_to(column.step.variable, order)[0]
    outer = column.draft.root.instances(fact.domain)
    inner = outer.instances(order.domain)
    if inner.size:
        rows, keys = inner.rows_of(ref), (full(inner.value(key), inner.size) for key in order.key)
        column.change(rows, column.values[rows[inner.within(outer).order(*keys)]])


def separate(column: ColumnDraft, rule: Distinct) -> None:
    """Give new values to the rows that repeat one, from the unused values where these are few."""
    table = column.draft.table

    def is_known(expr: Expr) -> bool:
        return all(table.has(Fact(expr, domain, ()).needs) for domain in (rule.fact.domain, rule.domain))

    # A rule that a tuple's last member has handed back may need a name that lies between the two, such as a tag.
    if not is_known(rule.capacity):
        return
    if rule.taper and not (column.is_direct and is_known(rule.taper.rest)):
        rule = rule._replace(taper=None)
    outer = column.draft.root.instances(rule.fact.domain)
    for _ in range(_TAPERED_ROUNDS if rule.taper else _ROUNDS):
        inner = outer.instances(rule.domain)
        if inner.size < 2 or not _separate_once(column, rule, inner, inner.within(outer)):
            return


def _separate_once(column: ColumnDraft, rule: Distinct, inner: Frame, lists: Groups) -> bool:
    most = 1 if rule.capacity == Const(1) else exact.clip(inner.value(rule.capacity), 1, inner.size)

    def capacity_at(values: Column, instances: Ints) -> Column:
        """How often each value may occur, in the list of each of those instances."""
        if not rule.taper:
            return take(most, instances)
        room = add(exact.multiply(values, rule.taper.slope), take(inner.value(rule.taper.rest), instances))
        return exact.compact(exact.clip(room, 1, take(most, instances)))

    rows = inner.rows_of(rule.ref)
    values = column.values[rows]
    capacity = capacity_at(values, np.arange(inner.size))
    if exact.least(capacity) >= exact.most(lists.counts):
        return False
    owner = combined(lists.owner, *(full(inner.value(key), inner.size) for key in rule.others))
    copy: Column = 0  # Where a value may occur several times, `copy` tells those apart.
    if exact.most(capacity) > 1:
        order = np.argsort(column.movable(rows), kind="stable")
        copy = smaller(exact.put(0, len(rows), order, ranks_among_equals(combined(owner, values)[order])), capacity - 1)
    again = repeats(combined(owner, values, full(copy, len(rows))), column.movable(rows).astype(np.int64))
    if not len(again):
        return False
    _redraw_repeats(column, rows[again], owner)
    # From here on, only the lists that have a repeat, in order.
    members = np.flatnonzero(np.isin(owner, owner[again]))
    members = members[np.argsort(owner[members], kind="stable")]
    sets = Groups(np.unique(owner[members], return_counts=True)[1])
    low = sets.reduce(np.minimum, take(column.low, rows[members]))
    high = sets.reduce(np.maximum, take(column.high, rows[members]))
    each = sets.reduce(np.maximum, take(most, members))
    width = exact.multiply(subtract(high, low) + 1, each)
    # A place for each allowed copy of each value, in the tight lists. The others are left to the redraw above.
    pool = Groups(exact.compact(choose(width <= _TIGHT * sets.counts, width, 0)))
    offered = add(low[pool.owner], pool.position // each[pool.owner])
    unused = pool.position % each[pool.owner] < capacity_at(offered, members[sets.starts][pool.owner])
    tight = np.flatnonzero(pool.counts[sets.owner])
    home, members = sets.owner[tight], members[tight]
    unused[pool.starts[home] + exact.compact(values[members] - low[home]) * each[home] + take(copy, members)] = False
    needy, free = np.flatnonzero(np.isin(members, again)), np.flatnonzero(unused)
    takers, items = deal(column.rng, home[needy], pool.owner[free], len(sets.counts))
    column.change(rows[members[needy[takers]]], offered[free[items]])
    return True


def _redraw_repeats(column: ColumnDraft, rows: Ints, owner: Ints) -> None:
    """In a small test of small values they stay near, since one far value can make the rest irrelevant."""
    style = column.draft.style
    if style.cap is None or style.spread is None:
        return column.redraw(rows)
    reach, old = exact.most(np.unique(owner, return_counts=True)[1]), column.values[rows]
    low, high = larger(take(column.low, rows), add(old, -reach)), smaller(take(column.high, rows), add(old, reach))
    column.change(rows, uniform(column.rng, smaller(low, high), high, len(rows)))


def make_room_for_words(column: ColumnDraft) -> None:
    """Raise the least length of enough rows that different words can be found for all."""
    letters, shortest = column.step.letters, column.step.low or 0
    if letters < 2:
        column.low = larger(column.low, column.groups.position[column.groups.shuffle(column.rng)] + shortest)
    elif shortest < 40:
        room = np.cumsum([min(letters**length, 1 << 40) for length in range(shortest, shortest + 40)])
        floor = shortest + np.searchsorted(room, column.groups.position[column.groups.shuffle(column.rng)], "right")
        column.low = larger(column.low, floor)
    column.low = smaller(column.low, column.high)


def thin_out_lengths(column: ColumnDraft) -> None:
    """Where more words have a length than can differ, shorten the surplus."""
    letters, longest = max(column.step.letters, 2), exact.most(column.groups.counts)
    values = column.values.copy()
    for length in reversed(range((column.step.low or 0) + 1, longest.bit_length() + 1)):
        if letters**length < longest:
            has = (values == length) & column.live
            values -= has & (column.groups.before(has) >= letters**length)
    column.low = smaller(column.low, values) if not column.step.varying_limits else column.low
    column.store(larger(values, column.low))

"""Moves values until sums and counts are within their bounds. Values that already fit stay as they are."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from judgepack.generation.analysis.algebra import polynomial
from judgepack.generation.analysis.steps import Remainder, Role, Total
from judgepack.generation.analysis.tallies import Tally, as_tally
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, anywhere, bisected, choose, full, larger, smaller, take
from judgepack.generation.columns.groups import Groups, deal, ranks_among_equals, some_of
from judgepack.generation.solving.column import ColumnDraft, uniform
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.values import common_options
from judgepack.language.model import Aggregate, Binary, Compare, Const, Expr, In, Letter, Ref, Type
from judgepack.language.walk import type_of, walk
from judgepack.shapes.rng import Ints, Rng


def meet_sums(column: ColumnDraft) -> None:
    """Meeting one sum can break another, so go round a few times. Correction deals with what is left."""
    for _ in range(4):
        moved = [_move_sum(column, total) for total in column.step.sums]
        if not any(moved):
            return


def _move_sum(column: ColumnDraft, total: Total) -> bool:
    """Pull each row towards its best end. What the sum can spare is shared among the rows, as the style says."""
    outer = column.draft.root.instances(total.fact.domain)
    inner = outer.instances(total.aggregate.domain)
    if not inner.size:
        return False
    groups = inner.within(outer)

    def gain(values: Column = None) -> Any:
        if values is not None:
            column.change(rows, values)
        return full(exact.multiply(inner.value(total.aggregate.operand), total.factor), inner.size)

    now = gain()
    short = -exact.add(groups.sums(now), outer.value(total.rest))
    if not anywhere(short > 0):
        return False
    rows = inner.rows_of(total.ref)
    values, low, high = column.values[rows], take(column.low, rows), take(column.high, rows)
    at_low, at_high = gain(low), gain(high)
    best, best_gain = choose(at_high > at_low, high, low), larger(at_low, at_high)
    best, best_gain = choose(now >= best_gain, values, best), larger(best_gain, now)
    cost = exact.compact(exact.subtract(best_gain, now))
    spare = exact.compact(larger(exact.subtract(groups.sums(cost), larger(short, 0)), 0))
    kept = share(column.rng, cost, spare, groups, column.draft.style.split)
    if total.linear and column.options is None:
        distance = exact.subtract(values, best)
        slope = larger(exact.floor_divide(cost, larger(abs(distance), 1)), 1)
        column.change(rows, exact.add(best, exact.floor_divide(kept, slope) * np.sign(distance)))
        return True
    enough = exact.subtract(best_gain, kept)
    column.change(rows, bisected(lambda tried: gain(tried) >= enough, choose(kept == cost, values, best), values))
    return True


def meet_remainder(column: ColumnDraft, rule: Remainder) -> None:
    """Lower each sum to the nearest that fits or, where its values have no room for that, raise it."""
    outer = column.draft.failing(rule.fact)
    inner = outer.instances(rule.total.domain)
    if not inner.size:
        return
    groups, rows = inner.within(outer), inner.rows_of(rule.ref)
    values, modulus = column.values[rows], larger(outer.value(rule.modulus), 1)
    excess = full(exact.subtract(groups.sums(values), outer.value(rule.residue)), outer.size) % modulus
    below, above = exact.subtract(values, take(column.low, rows)), exact.subtract(take(column.high, rows), values)
    down = groups.sums(below) >= excess
    amounts = exact.compact(choose(down, excess, exact.subtract(modulus, excess)))
    falling = groups.spread(down)
    moves = share(column.rng, exact.compact(choose(falling, below, above)), amounts, groups, "even")
    column.change(rows, exact.add(values, choose(falling, -moves, moves)))


def share(rng: Rng, wants: Any, amounts: Any, groups: Groups, split: str) -> Any:
    """Divide each group's amount among its rows, giving none more than it wants."""
    given = wants * 0
    if split != "one-huge":
        weights = wants if split == "even" else exact.floor_divide(wants, 1 << rng.integers(0, 12, groups.size))
        given = smaller(_scaled(weights, amounts, groups), wants)
    order = groups.shuffle(rng)
    # What rounding left over goes to rows in random order; in an even split, first one unit to each.
    for most in (1, None) if split == "even" else (None,):
        left = groups.spread(exact.compact(exact.subtract(amounts, groups.sums(given))))
        room = (wants - given)[order] if most is None else smaller(wants - given, most)[order]
        extra = exact.clip(exact.subtract(left, groups.before(room)), 0, room)
        given = exact.add(given, exact.put(0, groups.size, order, extra))
    return exact.compact(given)


def _scaled(weights: Any, amounts: Any, groups: Groups) -> Any:
    """Shares in proportion to the weights, rounded down."""
    totals = larger(groups.sums(weights), 1)
    if exact.magnitude(weights) * exact.magnitude(amounts) < exact.ROOMY or object in (weights.dtype, amounts.dtype):
        return exact.floor_divide(exact.multiply(weights, groups.spread(amounts)), groups.spread(totals))
    # Too large for int64. Single float operations round alike everywhere, and the margin covers their error.
    ratio = amounts.astype(np.float64) / totals.astype(np.float64) * (1 - 2**-48)
    return (weights * groups.spread(ratio)).astype(np.int64)


def meet_counts(column: ColumnDraft) -> None:
    """Counts can disturb each other, so go round until none is off, or they stop getting closer."""
    needed: dict[Total, Ints] = {}
    history: list[int] = []
    while len(history) < 4 or min(history[-3:]) < min(history[:-3]):
        off = 0
        # Of two counts that are compared, lower the larger; raise the smaller only when that stops helping.
        stalled = len(history) > 1 and history[-1] >= history[-2]
        capped = [total.fact for total in column.step.counts if total.factor < 0]
        for total in sorted(column.step.counts, key=lambda each: each.factor < 0):
            if total.factor > 0 and total.fact in capped and not stalled:
                continue
            outer = column.draft.root.instances(total.fact.domain)
            tally = as_tally(total.aggregate)
            if outer.size and tally and total.ref in tally.asked and (total.factor < 0 or len(tally.asked) == 1):
                off += _move_asked(column, total, tally, len(history))
            elif outer.size and tally and tally.counted == (total.ref,) and Letter in map(type, walk(*tally.asked)):
                off += _move_tally(column, total, tally, outer, len(history))
            elif outer.size:
                off += _move_count(column, total, outer, needed)
        if not off:
            return
        history.append(off)
        column.draft.table.work.spend(column.size // 2, len(column.step.counts))


def _move_count(column: ColumnDraft, total: Total, outer: Frame, needed: dict[Total, Ints]) -> int:
    """Flip as many rows as the count is off by, and give that number. `needed` has the rows that counts rely on."""
    inner = outer.instances(total.aggregate.domain)
    if not inner.size:
        return 0
    groups, rows, wanted = inner.within(outer), inner.rows_of(total.ref), total.factor > 0
    truth, rest = inner.holds(total.aggregate.operand), outer.value(total.rest)
    short = larger(exact.ceil_divide(-exact.add(groups.sums(truth) * total.factor, rest), abs(total.factor)), 0)
    off = int(short.sum())
    if off:
        if any(isinstance(part, Aggregate) for part in walk(total.rest)) and not (
            column.step.options and common_options(column)
        ):
            short = (short + 1) // 2  # With no third value, a flip moves the other count as well.
        candidates = (truth != wanted) & column.movable(rows)
        relied_on = (needed[other] for other in needed if other.aggregate != total.aggregate)
        free = candidates & ~np.isin(rows, np.concatenate([rows[:0], *relied_on]))
        candidates = np.flatnonzero(choose(groups.spread(groups.sums(free) >= short), free, candidates))
        amounts = exact.compact(smaller(short, groups.counts))
        if column.step.role is Role.GRID and column.draft.style.grids in ("empty", "full") and outer.size == 1:
            victims = candidates[_by_distance(column, rows[candidates])[:: 1 if wanted else -1][: amounts[0]]]
        else:
            victims = candidates[some_of(column.rng, groups.owner[candidates], amounts)]
        _flip(column, total, inner.picked(victims), wanted)
        truth = inner.holds(total.aggregate.operand)
    if wanted:
        needed[total] = rows[truth & (groups.before(truth) * total.factor < groups.spread(-rest))]
    return off


def _by_distance(column: ColumnDraft, cells: Ints) -> Ints:
    """Cells of a grid, roughly by their distance from a random one: a count then keeps them in one piece."""
    centre, across, down = column.rng.integer(0, column.size - 1), column.groups.position, column.groups.owner
    distance = abs(across[cells] - across[centre]) + abs(down[cells] - down[centre])
    return np.argsort(2 * distance + column.rng.integers(0, 4, len(cells)), kind="stable")


def _flip(column: ColumnDraft, total: Total, victims: Frame, wanted: bool) -> None:
    """Try values on these instances until the counted condition is as wanted."""
    for kind in range(8):
        rows = victims.rows_of(total.ref)
        if not len(rows):
            break
        before = column.values[rows]
        for values in _proposals(column, total, victims, rows, kind + (not wanted)):
            column.change(rows, values)
            failed = victims.holds(total.aggregate.operand) != wanted
            column.change(rows[failed], before[failed])
            victims = victims.where(failed)


def _proposals(column: ColumnDraft, total: Total, victims: Frame, rows: Ints, kind: int) -> Iterator[Column]:
    """By `kind`: 1 and 2 are anywhere below and above a pivot, 7 is anywhere, the rest are on or beside one."""
    rng, low, high = column.rng, take(column.low, rows), take(column.high, rows)
    pivots = _pivots(total.aggregate.operand, total.ref)
    if kind == 1 and column.options is not None and total.factor < 0 and (common := common_options(column)):
        yield rng.choices(common if column.draft.style.grids == "random" else common[:1], len(rows))
    elif not pivots or kind == 7:
        yield uniform(rng, low, high, len(rows))
    else:
        top, bottom = map(victims.value, rng.choice(pivots))
        pivot = exact.clip(
            column.index(exact.floor_divide(top, choose(bottom == 0, 1, bottom)), False, rows), low, high
        )
        if kind in (1, 2):
            yield uniform(rng, *((low, pivot) if kind == 1 else (pivot, high)), len(rows))
        else:
            yield exact.add(pivot, (0, 1, -1)[kind % 3])


@lru_cache(maxsize=1024)
def _pivots(condition: Expr, ref: Ref) -> list[tuple[Expr, Expr]]:
    """Values of `ref` at which the condition can change, each as a numerator and a denominator."""
    found: list[tuple[Expr, Expr]] = []
    for part in walk(condition):
        if isinstance(part, In) and part.operand == ref:
            found += [(Const(option), Const(1)) for option in part.options]
        elif isinstance(part, Compare) and Type.TEXT not in map(type_of, part.operands):
            for sides in zip(part.operands, part.operands[1:], strict=False):
                difference = polynomial(Binary("-", *sides))
                if difference.is_integral and (parts := (difference * difference.denominator).isolate(ref)):
                    found.append(((-parts[1]).expr(), parts[0].expr()))
    return found


def _move_tally(column: ColumnDraft, total: Total, tally: Tally, outer: Frame, round_: int) -> int:
    """For `count(a == x)` over many `x`: rows that can be spared take the values that are short, or that have room."""
    inner, counted, asked = outer.tally(tally)
    ordered = np.sort(counted)
    have = np.searchsorted(ordered, asked, "right") - np.searchsorted(ordered, asked)
    quota = exact.floor_divide(outer.value(total.rest), abs(total.factor)) * (-1 if total.factor > 0 else 1)
    quota = full(exact.clip(quota, 0, inner.size), outer.size)
    off = int(np.maximum((quota - have) * np.sign(total.factor), 0).sum())
    if not off:
        return 0
    rng, rows, shuffled = column.rng, inner.rows_of(total.ref), column.rng.permutation(inner.size)
    ranks = exact.put(0, inner.size, shuffled, ranks_among_equals(counted[shuffled]))
    by_key = np.argsort(asked, kind="stable")
    match = by_key[np.minimum(np.searchsorted(asked[by_key], counted), outer.size - 1)]
    is_asked, surplus = asked[match] == counted, ranks >= quota[match]
    givers = np.flatnonzero((~is_asked | surplus if total.factor > 0 else is_asked & surplus) & column.movable(rows))
    room = np.clip(quota - have, 0, None if total.factor > 0 else 1 + 2 * len(givers) // outer.size)
    pool = np.arange(outer.size).repeat(room)
    if total.factor < 0 and column.step.has_gaps:
        _nudge(column, rows[givers], round_)
    elif total.factor < 0:
        # Those that find no room below may yet find a value that is not counted, most likely at an end of the range.
        low, high = take(column.low, rows[givers]), take(column.high, rows[givers])
        column.change(rows[givers], (low, high, uniform(rng, low, high, len(givers)))[round_ % 3])
    homes = (full(frame.at(tally.home), frame.size) for frame in (inner.picked(givers), outer.picked(pool)))
    takers, items = deal(rng, next(homes), next(homes), column.draft.table.groups[tally.home].size)
    changed = rows[givers[takers]]
    column.change(changed, column.index(take(outer.value(*tally.asked), pool[items]), False, changed))
    return off


def _nudge(column: ColumnDraft, rows: Ints, round_: int) -> None:
    """In an ordered list, a far move would push many others aside, and some of those onto counted values."""
    reach = 1 << min(round_, 30)
    column.change(rows, exact.add(column.values[rows], column.rng.integers(-reach, reach, len(rows))))


def _move_asked(column: ColumnDraft, total: Total, tally: Tally, round_: int) -> int:
    """For `count(a[i] == b[j])` while `b` is drawn: it takes one of the values of `a`, or tries to avoid them."""
    failing = column.draft.failing(total.fact)
    if not failing.size:
        return 0
    around = Frame.over(column.draft.table, tally.home)
    counted = around.instances(tally.domain)
    rows, groups, homes = failing.rows_of(total.ref), counted.within(around), full(failing.at(tally.home), failing.size)
    if total.factor < 0 and column.step.has_gaps:
        _nudge(column, rows, round_)
    elif total.factor < 0 or not groups.counts[homes].all():
        column.redraw(rows)
    else:
        picked = column.rng.integers(groups.starts[homes], groups.ends[homes] - 1, len(rows))
        column.change(rows, column.index(take(counted.value(*tally.counted), picked), False, rows))
    return len(rows)

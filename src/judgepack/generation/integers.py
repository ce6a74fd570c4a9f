"""Draws one integer column: by construction as far as that goes, then by mending the rows that still fail."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from itertools import chain, count
from math import gcd
from typing import Any

import numpy as np

from judgepack.generation import exact, lists
from judgepack.generation.algebra import OverList, refs_to
from judgepack.generation.draft import Draft, blame
from judgepack.generation.edges import build_graphs
from judgepack.generation.exact import Column, choose, full, larger, smaller, take
from judgepack.generation.facts import Fact
from judgepack.generation.frames import Frame, known_prime
from judgepack.generation.groups import Groups, repeats, some_of
from judgepack.generation.slots import Slot, uniform
from judgepack.generation.steps import Check, Role, Step
from judgepack.generation.table import Stuck
from judgepack.generation.totals import meet_counts, meet_remainder, meet_sums
from judgepack.generation.values import first_values, shaped
from judgepack.language.model import Binary, Compare, ListProperty, Ref
from judgepack.language.walk import bound_by, children, free_in, walk
from judgepack.shapes.rng import Ints, sorted_set

_LARGE = 2000
_PATIENCE = 20
"""Rounds of mending without progress, after which earlier values are blamed."""


def draw_integers(draft: Draft, step: Step) -> None:
    if not draft.table.groups[step.axis].size:
        draft.table.columns[step.variable] = np.zeros(0, np.int64)
        draft.require([check.fact for check in step.checks if not check.local])
        return
    slot = Slot(draft, step)
    slot.follow_curves()
    if step.letters:
        lists.make_room_for_words(slot)
    gaps = lists.Gaps(slot) if step.least_gaps or step.most_gaps or step.sums else None
    if gaps:
        gaps.draw()
    else:
        slot.store(first_values(slot, slot.low, slot.high))
    for fact, ref, options in step.choices:
        rows = draft.root.instances(fact.domain).rows_of(ref)
        if options and len(rows):
            picked = exact.compact(draft.rng.choices(np.array(options, object), len(rows)))
            slot.change(rows, slot.index(picked, False, rows))
    if step.graphs and build_graphs(slot):
        return
    if step.checks or step.distinct:
        _mend(slot, gaps)
    if step.letters:
        lists.thin_out_lengths(slot)
        draft.require([check.fact for check in step.checks])


def _settle(slot: Slot, gaps: lists.Gaps | None) -> None:
    step = slot.step
    if step.counts:
        meet_counts(slot)
    if step.sums:
        meet_sums(slot)
    for remainder in step.remainders if slot.is_direct else ():
        meet_remainder(slot, remainder)
    if gaps:
        gaps.settle()
    if step.bend:
        lists.bend(slot)
    for fact in step.primes if slot.options is None else ():
        _move_to_primes(slot, fact)
    for rule in step.distinct:
        lists.separate(slot, rule)
    for fact in step.orders:
        lists.sort_rows(slot, fact, refs_to(step.variable, fact.body)[0])


def _move_to_primes(slot: Slot, fact: Fact) -> None:
    """Each value goes down to a prime, or else up, in steps that keep its remainder."""

    def steps(value: int, stride: int, down: int, up: int) -> int:
        tried = chain(range(0, -min(down, value // stride) - 1, -1), range(max(-value // stride, 0), up + 1))
        return next((k for k in tried if known_prime(value + k * stride)), 0) if gcd(value, stride) == 1 else 0

    rows = slot.draft.failing(fact).rows_of(refs_to(slot.step.variable, fact.body)[0])
    room = exact.subtract(slot.values, slot.low), exact.subtract(slot.high, slot.values)
    columns = (slot.draft.table.columns[slot.step.variable], slot.stride, *room)
    moves = map(steps, *(full(take(column, rows), len(rows)).tolist() for column in columns))
    slot.change(rows, exact.add(slot.values[rows], exact.compact(np.fromiter(moves, object, len(rows)))))


def _mend(slot: Slot, gaps: lists.Gaps | None) -> None:
    work, step = slot.draft.table.work, slot.step
    by_row = all(check.refs for check in step.checks) and not step.distinct
    # A rule between neighbours may have to travel the length of a list.
    chained = any(len(check.refs) > 1 for check in step.checks)
    patience = _PATIENCE if by_row or chained or slot.size < _LARGE else 3
    patience += min(exact.most(slot.groups.counts), 1000) if chained else 0
    watches = [_Watch(slot, check) for check in step.checks]
    fewest, stale = slot.size + 1, 0
    for round_ in count():
        # Sorting again would undo what a rule between neighbours has mended.
        _settle(slot, None if round_ and any(len(c.refs) > 1 and not c.limits for c in step.checks) else gaps)
        failures = [(watch.check, frame) for watch in watches if (frame := watch.failing()).size]
        if not failures:
            return
        work.reasons = failures[0][0].fact.reasons
        work.spend(slot.size // 16 if by_row else slot.size, len(watches) + len(failures))
        rows = sorted_set(np.concatenate([_mend_check(slot, check, frame, round_) for check, frame in failures]))
        fewest, stale = (len(rows), 0) if len(rows) < fewest else (fewest, stale + 1)
        if stale > patience or (stale > 2 and by_row and not chained and not slot.movable(rows).any()):
            raise Stuck(work.reasons, step.axis, rows)


class _Watch:
    """Finds where a check fails. In a long column it looks again only where it failed or a value has changed."""

    def __init__(self, slot: Slot, check: Check) -> None:
        self._slot, self.check = slot, check
        self._loops = replace(check.fact.domain, condition=None)
        self._frame: Frame | None = None
        self._rows: list[Ints] = []
        self._values: Any = None
        self._failed: Any = None
        addresses = [at for ref in (*check.refs, *self._loops.guards) for at in children(ref)]
        self._is_steady = bool(check.refs) and not refs_to(slot.step.variable, *addresses, *check.fact.loop_exprs)

    def failing(self) -> Frame:
        slot, fact = self._slot, self.check.fact
        if slot.size < _LARGE or not self._is_steady:
            return slot.draft.failing(fact)
        if self._frame is None:
            self._frame = slot.draft.root.instances(self._loops)
            suspects = self._frame
        else:
            self._rows = self._rows or [self._frame.rows_of(ref) for ref in self.check.refs]
            changed = slot.values != self._values
            again = reduce(np.logical_or, (changed[rows] for rows in self._rows))
            again[self._failed] = True
            suspects = self._frame.picked(np.flatnonzero(again))
        suspects = suspects.where(suspects.value(fact.domain.condition)) if fact.domain.condition else suspects
        failing = suspects.picked(np.flatnonzero(~suspects.holds(fact.body)))
        self._values, self._failed = slot.values, failing.numbers_in(self._frame)
        return failing


def _mend_check(slot: Slot, check: Check, failing: Frame, round_: int) -> Ints:
    """Change one row for each failing instance, and give those rows."""
    if not check.refs:
        rows = _inside_lists(slot, check, failing, round_)
        if not slot.step.distinct and not slot.step.orders:
            slot.redraw(rows)
        return rows
    candidates = np.stack([failing.rows_of(ref) for ref in check.refs])
    # Changing the last of the rows involved lets a rule settle from front to back.
    chosen = candidates.argmax(axis=0)
    if round_ % 4 == 3 or not slot.movable(candidates.max(axis=0)).all():
        other = slot.rng.integers(0, len(check.refs) - 1, failing.size)
        chosen = np.where(slot.movable(candidates.max(axis=0)) & (round_ % 4 != 3), chosen, other)
    rows, first = np.unique(candidates[chosen, np.arange(failing.size)], return_index=True)
    step = slot.step
    if (step.distinct or step.counts or step.sums) and round_ % 3 < 2 and step.role is not Role.SIZE:
        return _swap(slot, rows)
    low, high = take(slot.low, rows), take(slot.high, rows)
    for limit in check.limits if len(check.refs) > 1 else ():
        mine = np.flatnonzero(chosen == check.refs.index(limit.ref))
        least, most = slot.ends(limit, failing.picked(mine)) if len(mine) else (None, None)
        at = np.searchsorted(rows, candidates[chosen[mine], mine])
        if least is not None:
            low = larger(low, exact.put(low, len(rows), at, slot.index(least, True, rows[at])))
        if most is not None:
            high = smaller(high, exact.put(high, len(rows), at, slot.index(most, False, rows[at])))
    slot.change(rows, _proposal(slot, check, failing.picked(first), rows, smaller(low, high), high, round_))
    return rows


def _proposal(slot: Slot, check: Check, failing: Frame, rows: Ints, low: Column, high: Column, round_: int) -> Column:
    """New values: first near the old, to keep the shape, then from all over the range."""
    rng, size, old = slot.rng, len(rows), slot.values[rows]
    if (remainder := _remainder(check)) and (round_ % 4 != 3 or len(check.refs) > 1):
        return slot.index(_dividing(slot, remainder, failing, rows), False, rows)
    if len(check.refs) > 1 and check.limits:
        edge = exact.clip(old, low, high)
        return edge if round_ % 4 != 1 else uniform(rng, larger(low, edge - 2), smaller(high, edge + 2), size)
    if (
        len(check.refs) > 1
        and round_ % 2
        and any(isinstance(p, Compare) and "==" in p.ops for p in walk(check.fact.body))
    ):
        return slot.index(failing.value(rng.choice(check.refs)), False, rows)
    if slot.options is not None and len(check.refs) > 1:
        return low + (old - low + uniform(rng, 1, larger(high - low, 1), size)) % (high - low + 1)
    if round_ < 2 or (slot.step.role is Role.SIZE and round_ < 10):
        return uniform(rng, larger(low, old - 2 * round_ - 1), smaller(high, old + 2 * round_ + 1), size)
    shape = ("random", "random", "log-uniform", "random", "near-min", "random", "mixed", "near-max")[round_ % 8]
    return shaped(rng, shape, low, high, Groups(np.ones(size, np.int64)))


def _remainder(check: Check) -> Binary | None:
    """Where the fact takes a remainder by the variable, which most likely has to be 0."""
    parts = (part for part in walk(check.fact.body) if isinstance(part, Binary))
    return next((part for part in parts if part.op == "%" and part.right in check.refs), None)


def _dividing(slot: Slot, remainder: Binary, failing: Frame, rows: Ints) -> Column:
    """A divisor for each row that divides, and a small multiple for each that is divided."""
    assert isinstance(remainder.right, Ref)
    rng, size = slot.rng, len(rows)
    whole = full(abs(failing.value(remainder.left)), size)
    smooth = rng.integers(1, 5040, size) * rng.choices([1, 60, 2310, 10**4], size)
    divisor = larger(np.gcd(*exact.alike(whole, smooth)), 1)
    divisor = choose(rng.chances(0.5, size), divisor, exact.floor_divide(whole, divisor))
    multiple = exact.multiply(failing.value(remainder.right), rng.choices([1, 2, 2, 2, 3, 5], size))
    return choose(failing.rows_of(remainder.right) == rows, divisor, multiple)


def _swap(slot: Slot, rows: Ints) -> Ints:
    """Exchange values within their lists, which keeps every sum, count and distinctness."""
    groups = slot.groups
    owner = groups.owner[rows]
    partners = slot.rng.integers(groups.starts[owner], groups.ends[owner] - 1, len(rows))
    pairs = np.column_stack([rows, partners])
    pairs = np.delete(pairs, repeats(pairs.reshape(-1)) // 2, axis=0)
    targets, values = pairs.reshape(-1), slot.values[pairs[:, ::-1].reshape(-1)]
    fits: Any = ((values >= take(slot.low, targets)) & (values <= take(slot.high, targets))).reshape(-1, 2)
    allowed = fits.all(axis=1).repeat(2)
    slot.change(targets[allowed], values[allowed])
    return rows


def _inside_lists(slot: Slot, check: Check, failing: Frame, round_: int) -> Ints:
    """For a fact about whole lists: the rows that offend against it, or else any one row of each list."""
    fact, step = check.fact, slot.step
    parts = (part for expr in fact.exprs for part in walk(expr))
    part = next(p for p in parts if isinstance(p, OverList) and refs_to(step.variable, p))
    is_total = any(total.fact is fact for total in (*step.sums, *step.counts))
    ref = refs_to(step.variable, part)[0]
    if not free_in(ref) | free_in(part) <= bound_by(part.domain) | bound_by(fact.domain):
        raise blame(fact, failing)
    inner = failing.instances(part.domain)
    rows, groups = inner.rows_of(ref), inner.within(failing)
    if (is_total and round_ >= 2) or not groups.counts.all():
        raise blame(fact, failing)
    if part is fact.body and isinstance(part, ListProperty):
        return rows[inner.offenders(part, groups)]
    return np.unique(rows[some_of(slot.rng, groups.owner, np.ones(failing.size, np.int64))])

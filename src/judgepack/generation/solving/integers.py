"""Draws one integer column: by construction as far as that goes, then by correcting the rows that still fail."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from itertools import count
from typing import Any

import numpy as np

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.steps import Leftover, Role, Step
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, choose, full, larger, smaller, take
from judgepack.generation.columns.groups import Groups, repeats, some_of
from judgepack.generation.solving import lists
from judgepack.generation.solving.adjacency import build_adjacency
from judgepack.generation.solving.chains import walk_chain
from judgepack.generation.solving.column import ColumnDraft, uniform
from judgepack.generation.solving.constructions import construct_lists, construct_numbers, construct_once_corrected
from judgepack.generation.solving.degrees import fit_degrees
from judgepack.generation.solving.draft import TableDraft, blame
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.graphs import build_graphs, suggest_loose_edges
from judgepack.generation.solving.table import Exhausted, Stuck
from judgepack.generation.solving.totals import meet_counts, meet_remainder, meet_sums
from judgepack.generation.solving.values import first_values, shaped
from judgepack.language.model import Binary, Compare, ListHas, OverList, Ref
from judgepack.language.walk import bound_by, free_in, walk
from judgepack.shapes.rng import Ints, sorted_set

_LARGE = 2000
"""From this many rows, a round costs more than its numpy calls, and it pays to test only what has changed."""
_PATIENCE = 20
"""Rounds of correcting without progress, after which earlier values are blamed."""
_TRIAL_ROUNDS = 8
"""Each so many rounds must correct a tenth of the rows that break a rule on neighbours, or the column is walked."""
_LAST_RESORT = 64
"""Where only a few rows still fail, the walk waits for so many rounds. Chance is cheaper, and mostly gets there."""


def draw_integers(draft: TableDraft, step: Step) -> None:
    if not draft.table.groups[step.axis].size:
        draft.table.columns[step.variable] = np.zeros(0, np.int64)
        draft.require([leftover.fact for leftover in step.leftovers if not leftover.local])
        return
    if build_adjacency(draft, step):
        return
    column = ColumnDraft(draft, step)
    column.follow_curves()
    suggest_loose_edges(column)
    if step.letters:
        lists.make_room_for_words(column)
    gaps = lists.Gaps(column) if step.has_gaps or step.sums else None
    if gaps:
        gaps.draw()
    else:
        column.store(first_values(column, column.low, column.high))
        lists.fan_out(column)
    fit_degrees(column)
    for fact, ref, options in step.choices:
        rows = draft.root.instances(fact.domain).rows_of(ref)
        if options and len(rows) and draft.style.picks is None:
            picked = exact.compact(draft.rng.choices(np.array(options, object), len(rows)))
            column.change(rows, column.index(picked, False, rows))
    if step.graphs and build_graphs(column):
        draft.table.doubtful |= bool(step.constructed)
        construct_lists(draft, step)
        return
    if step.leftovers or step.distinct:
        _correct(column, gaps)
    if step.letters:
        lists.thin_out_lengths(column)
        draft.require([leftover.fact for leftover in step.leftovers])


def _settle(column: ColumnDraft, gaps: lists.Gaps | None) -> None:
    """Each of these may undo the ones before it, so those that move values come before those that only arrange them."""
    step = column.step
    if step.counts:
        if gaps and step.has_gaps:
            gaps.settle()  # Making a list rise strictly moves nearly all of its values, and would undo the counts.
        meet_counts(column)
    if step.sums:
        meet_sums(column)
    if column.is_direct:
        for remainder in step.remainders:
            meet_remainder(column, remainder)
    if gaps:
        gaps.settle()
    if step.bend:
        lists.bend(column)
    if column.options is None:
        for fact in step.numbers:
            construct_numbers(column, fact)
    for rule in step.distinct:
        lists.separate(column, rule)
    for fact in step.orders:
        lists.sort_rows(column, fact)
    if step.constructed:
        construct_once_corrected(column.draft, step)
        built = column.index(column.draft.table.columns[step.variable], up=False)
        # The rows' bounds may come from names that have just changed too, as in `l <= r`, so they are not applied.
        column.store(built if column.options is None else larger(built, 0))


def _correct(column: ColumnDraft, gaps: lists.Gaps | None) -> None:
    """Settle the column and change the rows that fail, round after round. Raises Stuck once that stops helping."""
    work, step = column.draft.table.work, column.step
    by_row = all(leftover.refs for leftover in step.leftovers) and not step.distinct
    # A rule between neighbours may have to travel the length of a list.
    chained = any(len(leftover.refs) > 1 for leftover in step.leftovers)
    patience = _PATIENCE if by_row or chained or column.size < _LARGE else 3
    patience += min(exact.most(column.groups.counts), 1000) if chained else 0
    # One that sets no limits is met by chance, and sorting again would undo what it has corrected.
    by_chance = any(len(leftover.refs) > 1 and not leftover.limits for leftover in step.leftovers)
    watches = [_Watch(column, leftover) for leftover in step.leftovers]
    fewest, stale, before_trial = column.size + 1, 0, 0
    drawn, may_walk = column.values, chained and not _is_crowded(column)
    for round_ in count():
        _settle(column, None if round_ and by_chance else gaps)
        failures = [(watch.leftover, frame) for watch in watches if (frame := watch.failing()).size]
        if not failures:
            return
        work.reasons = failures[0][0].fact.reasons
        failed = sum(frame.size for _, frame in failures)
        work.is_nearly_met = all(leftover.refs for leftover, _ in failures) and 100 * failed < column.size
        if chained and round_ % _TRIAL_ROUNDS == 0:
            is_stalled, before_trial = round_ > 0 and 10 * failed > 9 * before_trial, failed
            if is_stalled and may_walk and (not work.is_nearly_met or round_ >= _LAST_RESORT):
                may_walk = False
                if _walk_helps(column, drawn, failed):
                    continue
            if is_stalled and by_chance and 10 * failed > 9 * _LARGE:
                raise Exhausted  # At that rate, the work would run out long before the last row was corrected.
        work.spend(column.size // 16 if by_row else column.size, len(watches) + len(failures))
        changed = [_correct_once(column, leftover, frame, round_) for leftover, frame in failures]
        rows = sorted_set(np.concatenate(changed))
        fewest, stale = (len(rows), 0) if len(rows) < fewest else (fewest, stale + 1)
        if stale > patience or (stale > 2 and by_row and not chained and not column.movable(rows).any()):
            raise Stuck(work.reasons, step.axis, rows)


def _is_crowded(column: ColumnDraft) -> bool:
    """Whether its values must differ and have little room to, as in a permutation. That would undo a walk."""
    values = exact.most(exact.subtract(column.high, column.low)) + 1
    return column.step.must_differ and values < 2 * exact.most(column.groups.counts)


def _walk_helps(column: ColumnDraft, drawn: Column, failed: int) -> bool:
    """Walk from the values that were first drawn, and keep the result only if fewer instances fail."""
    before, walked = column.values, walk_chain(column, drawn)
    if walked is None:
        return False
    column.store(walked)
    if sum(column.draft.failing(leftover.fact).size for leftover in column.step.leftovers) < failed:
        return True
    column.store(before)
    return False


class _Watch:
    """Finds where a leftover fails. In a long column it looks again only where it failed or a value changed."""

    def __init__(self, column: ColumnDraft, leftover: Leftover) -> None:
        self._column, self.leftover = column, leftover
        self._loops = replace(leftover.fact.domain, condition=None)
        self._frame: Frame | None = None
        self._rows: list[Ints] = []
        self._values: Any = None
        self._failed: Any = None
        self._is_steady = leftover.is_steady

    def failing(self) -> Frame:
        column, fact = self._column, self.leftover.fact
        if column.size < _LARGE or not self._is_steady:
            return column.draft.failing(fact)
        column.draft.table.work.testing = fact.reasons
        if self._frame is None:
            self._frame = column.draft.root.instances(self._loops)
            suspects = self._frame
        else:
            self._rows = self._rows or [self._frame.rows_of(ref) for ref in self.leftover.refs]
            changed = column.values != self._values
            again = reduce(np.logical_or, (changed[rows] for rows in self._rows))
            again[self._failed] = True
            suspects = self._frame.picked(np.flatnonzero(again))
        suspects = suspects.where(suspects.value(fact.domain.condition)) if fact.domain.condition else suspects
        failing = suspects.picked(np.flatnonzero(~suspects.holds(fact.body)))
        self._values, self._failed = column.values, failing.numbers_in(self._frame)
        return failing


def _correct_once(column: ColumnDraft, leftover: Leftover, failing: Frame, round_: int) -> Ints:
    """Change one row for each failing instance, and give those rows.

    No one way works for all facts, so here and in `_proposal` the ways take turns by `round_`.
    """
    if not leftover.refs:
        rows = _inside_lists(column, leftover, failing, round_)
        if not column.step.distinct and not column.step.orders:
            column.redraw(rows)
        return rows
    candidates = np.stack([failing.rows_of(ref) for ref in leftover.refs])
    # Changing the last of the rows involved lets a rule settle from front to back.
    chosen = candidates.argmax(axis=0)
    if round_ % 4 == 3 or not column.movable(candidates.max(axis=0)).all():
        other = column.rng.integers(0, len(leftover.refs) - 1, failing.size)
        chosen = np.where(column.movable(candidates.max(axis=0)) & (round_ % 4 != 3), chosen, other)
    rows, first = np.unique(candidates[chosen, np.arange(failing.size)], return_index=True)
    step = column.step
    if (step.distinct or step.counts or step.sums) and round_ % 3 < 2 and step.role is not Role.SIZE:
        return _swap(column, rows)
    low, high = take(column.low, rows), take(column.high, rows)
    between_rows = leftover.limits if len(leftover.refs) > 1 else []  # Such as `a[i] <= a[i + 1] + 5`.
    for limit in between_rows:
        mine = np.flatnonzero(chosen == leftover.refs.index(limit.ref))
        least, most = column.ends(limit, failing.picked(mine)) if len(mine) else (None, None)
        at = np.searchsorted(rows, candidates[chosen[mine], mine])
        if least is not None:
            low = larger(low, exact.put(low, len(rows), at, column.index(least, True, rows[at])))
        if most is not None:
            high = smaller(high, exact.put(high, len(rows), at, column.index(most, False, rows[at])))
    column.change(rows, _proposal(column, leftover, failing.picked(first), rows, smaller(low, high), high, round_))
    return rows


def _proposal(
    column: ColumnDraft, leftover: Leftover, failing: Frame, rows: Ints, low: Column, high: Column, round_: int
) -> Column:
    """New values: first near the old, to keep the shape, then from all over the range."""
    rng, size, old = column.rng, len(rows), column.values[rows]
    relates_rows = len(leftover.refs) > 1
    if (remainder := _remainder(leftover)) and (round_ % 4 != 3 or relates_rows):
        return column.index(_dividing(column, remainder, failing, rows), False, rows)
    if relates_rows and leftover.limits:
        edge = exact.clip(old, low, high)
        return edge if round_ % 4 != 1 else uniform(rng, larger(low, edge - 2), smaller(high, edge + 2), size)
    has_equality = any(isinstance(part, Compare) and "==" in part.ops for part in walk(leftover.fact.body))
    if relates_rows and has_equality and round_ % 2:  # Chance seldom makes two rows equal, so copy one.
        return column.index(failing.value(rng.choice(leftover.refs)), False, rows)
    if relates_rows and column.options is not None:  # Any option but the present one.
        return low + (old - low + uniform(rng, 1, larger(high - low, 1), size)) % (high - low + 1)
    if round_ < 2 or (column.step.role is Role.SIZE and round_ < 10):
        return uniform(rng, larger(low, old - 2 * round_ - 1), smaller(high, old + 2 * round_ + 1), size)
    shape = ("random", "random", "log-uniform", "random", "near-min", "random", "mixed", "near-max")[round_ % 8]
    return shaped(rng, shape, low, high, Groups(np.ones(size, np.int64)))


def _remainder(leftover: Leftover) -> Binary | None:
    """Where the fact takes a remainder by the variable, which most likely has to be 0."""
    parts = (part for part in walk(leftover.fact.body) if isinstance(part, Binary))
    return next((part for part in parts if part.op == "%" and part.right in leftover.refs), None)


def _dividing(column: ColumnDraft, remainder: Binary, failing: Frame, rows: Ints) -> Column:
    """A divisor for each row that divides, and a small multiple for each that is divided."""
    assert isinstance(remainder.right, Ref)
    rng, size = column.rng, len(rows)
    whole = full(abs(failing.value(remainder.left)), size)
    # The gcd with a number that has many small factors is a divisor, found without factoring.
    smooth = rng.integers(1, 5040, size) * rng.choices([1, 60, 2310, 10**4], size)
    divisor = larger(np.gcd(*exact.alike(whole, smooth)), 1)
    divisor = choose(rng.chances(0.5, size), divisor, exact.floor_divide(whole, divisor))
    multiple = exact.multiply(failing.value(remainder.right), rng.choices([1, 2, 2, 2, 3, 5], size))
    return choose(failing.rows_of(remainder.right) == rows, divisor, multiple)


def _swap(column: ColumnDraft, rows: Ints) -> Ints:
    """Exchange values within their lists, which keeps every sum, count and distinctness."""
    groups = column.groups
    owner = groups.owner[rows]
    partners = column.rng.integers(groups.starts[owner], groups.ends[owner] - 1, len(rows))
    pairs = np.column_stack([rows, partners])
    pairs = np.delete(pairs, repeats(pairs.reshape(-1)) // 2, axis=0)
    targets, values = pairs.reshape(-1), column.values[pairs[:, ::-1].reshape(-1)]
    fits: Any = ((values >= take(column.low, targets)) & (values <= take(column.high, targets))).reshape(-1, 2)
    allowed = fits.all(axis=1).repeat(2)
    column.change(targets[allowed], values[allowed])
    return rows


def _inside_lists(column: ColumnDraft, leftover: Leftover, failing: Frame, round_: int) -> Ints:
    """For a fact about whole lists: the rows that offend against it, or else any one row of each list."""
    fact, step = leftover.fact, column.step
    part = next(p for p in walk(*fact.exprs) if isinstance(p, OverList) and refs_to(step.variable, p))
    is_total = any(total.fact is fact for total in (*step.sums, *step.counts))
    ref = refs_to(step.variable, part)[0]
    if not free_in(ref) | free_in(part) <= bound_by(part.domain) | bound_by(fact.domain):
        raise blame(fact, failing)
    inner = failing.instances(part.domain)
    rows, groups = inner.rows_of(ref), inner.within(failing)
    if (is_total and round_ >= 2) or not groups.counts.all():
        raise blame(fact, failing)
    if part is fact.body and isinstance(part, ListHas) and part.demand:
        return rows[inner.offenders(part, groups)]
    return np.unique(rows[some_of(column.rng, groups.owner, np.ones(failing.size, np.int64))])

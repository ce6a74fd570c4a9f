"""One integer column while it is drawn: the bounds of each row, and its values so far."""

from __future__ import annotations

from collections.abc import Set
from functools import partial
from typing import Any

import numpy as np

from judgepack.generation.analysis.steps import Limit, Step
from judgepack.generation.analysis.tallies import avoided_by
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, anywhere, bisected, choose, full, is_array, larger, smaller, take
from judgepack.generation.columns.holes import Holes
from judgepack.generation.solving.draft import TableDraft
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.table import Stuck
from judgepack.language.model import Const, Expr, Ref, Variable
from judgepack.language.walk import variables_in
from judgepack.shapes.rng import Ints, Rng

FEW_LISTS = 60
"""Up to this many lists get a shape each; more share one call."""


def uniform(rng: Rng, low: Column, high: Column, size: int) -> Any:
    """Integers of any size between bounds that are the same for all, or given for each."""
    if size == 1:
        return full(rng.integer(take(low, 0), take(high, 0)), 1)
    low, high = exact.compact(low), exact.compact(high)
    if max(exact.magnitude(low), exact.magnitude(high)) < exact.ROOMY:
        return rng.integers(low, high, size)
    return np.fromiter(map(rng.integer, full(low, size).tolist(), full(high, size).tolist()), object, size)


class ColumnDraft:
    """`low`, `high` and `values` count only the values that `in`, `%` and `a[i] != b[j]` allow, so all are legal."""

    def __init__(self, draft: TableDraft, step: Step) -> None:
        assert step.low is not None and step.high is not None
        self.draft, self.step, self.rng = draft, step, draft.rng
        self.groups, self.frame = draft.table.groups[step.axis], draft.frame(step.axis)
        self.size, self._floor, self._ceiling = self.groups.size, step.low, step.high
        self.options = None if step.options is None else exact.compact(np.array(step.options, object))
        self.stride: Column = 1
        self._residue: Column = 0
        self._holes: Holes | None = None
        self.values: Any = None
        present = self.frame.value(step.presence) if step.presence else True
        self.live: Column = present
        """The rows that are being drawn; the others are kept or do not exist."""
        low, high = self.limits()
        if kept := draft.kept(step):
            self.live = present & ~kept[0]
            low, high = choose(kept[0], larger(low, kept[1]), low), choose(kept[0], smaller(high, kept[1]), high)
        if self.options is None:
            self._find_stride()
            self._find_holes()
        self.low, self.high = self.index(low, up=True), self.index(high, up=False)
        if step.presence:
            self.low, self.high = choose(present, self.low, 0), choose(present, self.high, 0)
        self.require_room()

    def require_room(self) -> None:
        if anywhere(empty := self.low > self.high):
            facts = [*(limit.fact for limit in self.step.limits), *(rule.fact for rule in self.step.congruences)]
            facts += [leftover.fact for leftover in self.step.leftovers if not leftover.local]
            reasons = (reason for fact in facts for reason in fact.reasons)
            raise Stuck(reasons, self.step.axis, np.flatnonzero(full(empty, self.size)))

    def limits(self, ignoring: Set[Variable] = frozenset()) -> tuple[Column, Column]:
        """The least and the most that each row may be, in the variable's own values, whatever those names hold."""
        low: Column = self._floor
        high: Column = self._ceiling
        for limit in self.step.varying_limits:
            if ignoring and not ignoring.isdisjoint(variables_in(limit.rest_expr)):
                continue
            frame = self.draft.root.instances(limit.fact.domain)
            if frame.size:
                least, most = self.ends(limit, frame)
                low = low if least is None else self._narrowed(low, least, np.maximum, frame, limit.ref)
                high = high if most is None else self._narrowed(high, most, np.minimum, frame, limit.ref)
        return low, high

    def ends(self, limit: Limit, frame: Frame) -> tuple[Column, Column]:
        """The least and the most that a limit allows in each instance; None for a side that it leaves open."""
        rest, floor, ceiling = frame.value(limit.rest_expr), self._floor, self._ceiling
        if limit.unit:
            bound = exact.clip(-rest if limit.unit > 0 else rest, floor - 1, ceiling + 1)
            return (bound, None) if limit.unit > 0 else (None, bound)
        factor = frame.value(limit.factor_expr)
        edge = exact.floor_divide(rest, larger(abs(factor), 1))
        least = choose(factor > 0, -edge, choose((factor == 0) & (rest < 0), ceiling + 1, floor))
        return exact.clip(least, floor, ceiling + 1), exact.clip(choose(factor < 0, edge, ceiling), floor - 1, ceiling)

    def _narrowed(self, known: Column, bound: Column, function: np.ufunc, frame: Frame, ref: Ref) -> Column:
        if frame.covers(self.step.axis) and not any(ref.subscripts):
            return (larger if function is np.maximum else smaller)(known, bound)
        known, bound = exact.alike(full(known, self.size).copy(), full(bound, frame.size))
        function.at(known, frame.rows_of(ref), bound)
        return known

    def _find_stride(self) -> None:
        """Of several congruences, the one with the largest modulus is built in. The others are left to correction."""
        for rule in self.step.congruences:
            frame = self.draft.root.instances(rule.fact.domain)
            modulus, residue = larger(frame.value(rule.modulus), 1), frame.value(rule.residue)
            if not frame.covers(self.step.axis) or any(rule.ref.subscripts):
                rows = frame.rows_of(rule.ref)
                modulus, residue = exact.put(1, self.size, rows, modulus), exact.put(0, self.size, rows, residue)
            coarser = modulus > self.stride
            self.stride, self._residue = choose(coarser, modulus, self.stride), choose(coarser, residue, self._residue)

    def _find_holes(self) -> None:
        """The values of an earlier list that no row may have. Rules that do arithmetic on rows would not survive."""
        step, table = self.step, self.draft.table
        if step.congruences or step.sums or step.remainders or step.numbers or step.constructed or step.bend:
            return
        if not {*step.least_gaps} <= {Const(0), Const(1)} or not {*step.most_gaps} <= {Const(0), Const(-1)}:
            return
        avoided = avoided_by(step)
        if not avoided:
            return
        home = avoided[0].home
        around = Frame.over(table, home)
        if (abs(self._floor) + abs(self._ceiling) + 3) * around.size >= exact.ROOMY:
            return
        lists = [(around.instances(tally.domain), tally.counted[0]) for tally in avoided if tally.home is home]
        values = np.concatenate([full(inner.value(ref), inner.size) for inner, ref in lists])
        groups = np.concatenate([inner.numbers_in(around) for inner, _ in lists])
        self._holes = Holes(values, groups, self._floor, self._ceiling, self.frame.at(home) if around.size > 1 else 0)

    @property
    def is_direct(self) -> bool:
        """Whether `values` are the variable's own."""
        return self.options is None and not self.step.congruences and not self._holes

    def index(self, value: Column, up: bool, rows: Ints | None = None) -> Column:
        """The nearest allowed value above or below, as `values` counts."""
        if self.options is not None:
            options, wanted = exact.alike(self.options, value)
            found = np.searchsorted(options, wanted) if up else np.searchsorted(options, wanted, "right") - 1
            return found if is_array(found) else int(found)
        if self.is_direct:
            return value
        if self._holes:
            return self._holes.number(value, up, rows)
        stride, residue = (each if rows is None else take(each, rows) for each in (self.stride, self._residue))
        return (exact.ceil_divide if up else exact.floor_divide)(exact.subtract(value, residue), stride)

    def actual(self, values: Column) -> Any:
        """The variable's own value in each row, from what `values` counts."""
        values = exact.compact(full(values, self.size))
        if self.options is not None:
            return self.options[values]
        if self._holes:
            return self._holes.value(values)
        if self.is_direct:
            return values
        return exact.compact(exact.add(exact.multiply(values, self.stride), self._residue))

    def store(self, values: Column) -> None:
        self.values = exact.compact(full(values, self.size))
        self.draft.table.columns[self.step.variable] = self.actual(self.values)

    def change(self, rows: Ints, values: Column) -> None:
        """Give some rows new values, as near to these as their bounds allow."""
        values = exact.clip(values, take(self.low, rows), take(self.high, rows))
        self.store(exact.put(self.values, self.size, rows, values))

    def redraw(self, rows: Ints) -> None:
        self.change(rows, uniform(self.rng, take(self.low, rows), take(self.high, rows), len(rows)))

    def movable(self, rows: Ints) -> Any:
        return full(take(self.low, rows) < take(self.high, rows), len(rows))

    def follow_curves(self) -> None:
        """Where a curved bound cuts off an end of a row's range, find the cut by bisection."""
        for fact in self.step.curves:
            passes = partial(self._passes, self.draft.root.instances(fact.domain), fact.body)
            at_low, at_high = passes(self.low), passes(self.high)
            inside = choose(at_low, self.low, choose(at_high, self.high, exact.clip(0, self.low, self.high)))
            if anywhere(cut := ~(at_low & at_high) & passes(inside)):
                lowest = bisected(passes, inside, choose(at_low, inside, self.low))
                self.low = choose(cut & ~at_low, lowest, self.low)
                highest = bisected(passes, inside, choose(at_high, inside, self.high))
                self.high = choose(cut & ~at_high, highest, self.high)

    def _passes(self, frame: Frame, condition: Expr, values: Column) -> Any:
        self.store(values)
        return exact.put(True, self.size, full(frame.at(self.step.axis), frame.size), frame.holds(condition))

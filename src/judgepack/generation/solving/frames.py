"""Works out an encoded expression for many instances at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np

from judgepack.generation.analysis.tallies import Tally, as_tally, home_of
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, anywhere, full, is_array, take
from judgepack.generation.columns.groups import Groups, combined, labelled, repeats
from judgepack.generation.solving.table import MAX_VALUES, Exhausted, Table
from judgepack.language.model import (
    Aggregate,
    Among,
    Axis,
    Binary,
    Binder,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    In,
    Letter,
    ListHas,
    Matches,
    NumberHas,
    Ref,
    Type,
    Unary,
)
from judgepack.language.patterns import accepts
from judgepack.language.walk import OPERATORS, type_of
from judgepack.properties.parts import Demand, NumberProperty, keys_of
from judgepack.shapes.rng import Ints

_ARITHMETIC: Mapping[str, Callable[[Column, Column], Column]] = {
    "+": exact.add,
    "-": exact.subtract,
    "*": exact.multiply,
    "and": lambda left, right: left & right,
    "or": lambda left, right: left | right,
}


@cache
def remembered_check(prop: NumberProperty) -> Callable[[int], bool]:
    """Correcting tests the same values round after round."""
    return lru_cache(maxsize=1 << 18)(prop.check)


class Frame:
    """A list of instances: for each, the row of every axis and the value of every letter that is bound."""

    def __init__(self, table: Table, size: int = 1, outer: Frame | None = None, link: Groups | Ints | None = None):
        self.table, self.size, self._outer, self._link = table, size, outer, link
        self._bound: dict[Axis | str | None, Column] = {None: 0}
        self._whole: tuple[Axis | None, ...] = () if outer else (None,)
        """The axis whose rows are exactly these instances, if there is one."""
        self._broken: Column = False

    @staticmethod
    def over(table: Table, axis: Axis | None) -> Frame:
        return Frame.over(table, axis.parent).inside(Each(axis)) if axis else Frame(table)

    def covers(self, axis: Axis | None) -> bool:
        return axis in self._whole

    def lifted(self, column: Column, outer: Frame) -> Column:
        """From a value for each instance of an enclosing frame to one for each of these."""
        if self is outer or not is_array(column):
            return column
        assert self._outer
        column = self._outer.lifted(column, outer)
        return self._link.spread(column) if isinstance(self._link, Groups) else take(column, self._link)

    def within(self, outer: Frame) -> Groups:
        """These instances, grouped by those of an enclosing frame."""
        if self._outer is outer and isinstance(self._link, Groups):
            return self._link
        if outer.size == 1:
            return Groups.single(self.size)
        return Groups.owning(self.numbers_in(outer), outer.size)

    def numbers_in(self, outer: Frame) -> Ints:
        """For each of these instances, the one of an enclosing frame that it lies in."""
        numbers: Ints = full(self.lifted(np.arange(outer.size), outer), self.size)
        return numbers

    def at(self, key: Axis | str | None) -> Column:
        if key not in self._bound:
            if key in self._whole:
                self._bound[key] = np.arange(self.size)
            else:
                assert self._outer
                self._bound[key] = self.lifted(self._outer.at(key), self._outer)
        return self._bound[key]

    def picked(self, instances: Ints) -> Frame:
        return Frame(self.table, len(instances), self, instances)

    def where(self, mask: Column) -> Frame:
        if not anywhere(negation(mask)):
            return self
        return self.picked(np.flatnonzero(full(mask, self.size)))

    def inside(self, binder: Binder) -> Frame:
        key: Axis | str = binder.axis if isinstance(binder, Each) else binder.letter.name
        if isinstance(binder, Each) and self.covers(binder.axis.parent):
            groups = self.table.groups[binder.axis]
            frame = Frame(self.table, groups.size, self, groups)
            frame._whole = (binder.axis,)
            return frame
        first, count = self._extent(binder) if self.size else (0, 0)
        if exact.most(count) > MAX_VALUES:
            raise Exhausted
        groups = Groups(exact.compact(full(count, self.size)))
        self.table.work.spend(groups.size // 4)
        frame = Frame(self.table, groups.size, self, groups)
        values = exact.add(groups.spread(first), groups.position)
        frame._bound[key] = np.array(binder.options)[values] if isinstance(binder, Among) else values
        return frame

    def _extent(self, binder: Binder) -> tuple[Column, Column]:
        """The first value of a loop, and how many it has."""
        if isinstance(binder, Among):
            return 0, len(binder.options)
        if isinstance(binder, Each):
            groups, parents = self.table.groups[binder.axis], self.at(binder.axis.parent)
            return take(groups.starts, parents), take(groups.counts, parents)
        if binder.over is None:
            assert binder.first and binder.last
            first = self.value(binder.first)
            return first, exact.larger(exact.subtract(self.value(binder.last), first) + 1, 0)
        axis = binder.over.axis
        parents, exists = self.locate(axis.path[:-1], binder.over.subscripts)
        if not anywhere(exists):
            return 0, 0
        return self._first(axis, parents) + binder.shift, take(self.table.groups[axis].counts, parents) * exists

    def _first(self, axis: Axis, parents: Column) -> Column:
        first = self.table.encoded.firsts[axis]
        return (
            first.value if isinstance(first, Const) else take(Frame.over(self.table, axis.parent).value(first), parents)
        )

    def instances(self, domain: Domain) -> Frame:
        frame = reduce(Frame.inside, domain.binders, self)
        for guard in domain.guards:
            if frame.size and isinstance(guard, Ref):
                frame = frame.where(frame.locate(guard.variable.axes, guard.subscripts)[1])
            elif frame.size and isinstance(guard, Aggregate):
                frame = frame.where(frame.value(Aggregate("sum", Const(1), guard.domain)) > 0)
        return frame.where(frame.value(domain.condition)) if domain.condition else frame

    def locate(self, axes: Sequence[Axis], subscripts: Sequence[Expr | None]) -> tuple[Column, Column]:
        """The rows that subscripts name, 0 where there is none, and whether there is one."""
        rows: Column = 0
        exists: Column = True
        for depth, (axis, subscript) in enumerate(zip(axes, subscripts, strict=False)):
            groups = self.table.groups[axis]
            if not groups.size:
                return 0, False
            if subscript is None and not any(subscripts[:depth]):
                rows = self.at(axis)
                continue
            if subscript is None:
                position = take(groups.position, self.at(axis))
            else:
                position = exact.subtract(self.value(subscript), self._first(axis, rows))
            exists = exists & (position >= 0) & (position < take(groups.counts, rows))
            rows = exact.compact(exact.add(take(groups.starts, rows), position) * exists)
        return rows, exists

    def rows_of(self, ref: Ref) -> Ints:
        rows: Ints = full(self.locate(ref.variable.axes, ref.subscripts)[0], self.size)
        return rows

    def holds(self, condition: Expr) -> Any:
        return full(self.value(condition), self.size).astype(bool, copy=False)

    def value(self, expr: Expr) -> Column:
        if isinstance(expr, Const):
            return expr.value
        if not self.size:
            return 0
        if isinstance(expr, Ref):
            column, axes = self.table.columns[expr.variable], expr.variable.axes
            if len(column) <= 1:
                return column.item(0) if len(column) else 0
            if axes[-1] in self._whole and not any(expr.subscripts):
                return column
            return take(column, self.locate(axes, expr.subscripts)[0])
        if isinstance(expr, Binary):
            left, right = self.value(expr.left), self.value(expr.right)
            return _ARITHMETIC[expr.op](left, right) if expr.op in _ARITHMETIC else self._partial(expr.op, left, right)
        return self._compound(expr)

    def _compound(self, expr: Expr) -> Column:
        match expr:
            case Compare(operands, ops):
                return self._chain([self.value(operand) for operand in operands], ops)
            case Letter(name):
                return self.at(name)
            case Unary(op, operand):
                return -self.value(operand) if op == "-" else negation(self.value(operand))
            case Function(function, arguments):
                return self._call(function, [self.value(argument) for argument in arguments])
            case In(operand, options):
                value = self.value(operand)
                allowed = {self.table.encoded.vocabulary[int(o)] for o in options} if _is_text(value) else set(options)
                if is_array(value) and value.dtype != object and len(options) < 8:
                    return reduce(np.logical_or, (value == option for option in options), np.zeros(self.size, bool))
                return _each(allowed.__contains__, value, kind=bool)
            case Matches(operand, pattern):
                return _each(lambda text: accepts(pattern, text), self.value(operand), kind=bool)
            case NumberHas(operand, prop):
                return _each(remembered_check(prop), self.value(operand), kind=bool)
            case ListHas() if not expr.demand:
                return np.array([expr.prop.check(keys_of(columns)) is None for columns in self.lists(expr)])
            case Aggregate() | ListHas():
                return self._over_list(expr)
        assert isinstance(expr, GraphHas)
        self.table.doubtful = True
        return True

    def _chain(self, sides: list[Column], ops: Sequence[str]) -> Column:
        if any(map(_is_text, sides)):
            sides = [self.spelt(side) for side in sides]
        holds: Column = negation(self._broken)
        self._broken = False
        for left, op, right in zip(sides, ops, sides[1:], strict=False):
            holds = holds & OPERATORS[op](left, right)
        return holds

    def spelt(self, column: Column) -> Column:
        """Text, whether or not it is coded."""
        return column if _is_text(column) else take(np.array(self.table.encoded.vocabulary, object), column)

    def _partial(self, op: str, left: Column, right: Column) -> Column:
        """An operation that can break. The comparison around it then fails, and the validator has the last word."""
        if op == "^" and is_array(right) and not is_array(left) and 0 <= exact.least(right) <= exact.most(right) < 64:
            return exact.compact(np.array([left**power for power in range(exact.most(right) + 1)], object))[right]
        if op in ("//", "%") and not anywhere(right == 0):
            return OPERATORS[op](*exact.alike(left, right))

        def attempt(one: Any, other: Any) -> Any:
            try:
                return None if op == "^" and other < 0 and is_array(right) else OPERATORS[op](one, other)
            except ArithmeticError:
                return None

        result = _each(attempt, left, right)
        broken = _each(lambda each: each is None, result, kind=bool)
        if anywhere(broken) or (op == "^" and exact.least(right) < 0):
            self._broken, self.table.doubtful = self._broken | broken, True
        return _whole(exact.choose(broken, 0, result))

    def _call(self, function: str, arguments: list[Column]) -> Column:
        if function == "abs":
            return abs(arguments[0])
        if function == "len":
            return _each(len, self.spelt(arguments[0]), kind=np.int64)
        if function == "distinct":
            pairs = ([one, other] for index, one in enumerate(arguments) for other in arguments[:index])
            return reduce(_ARITHMETIC["and"], (self._chain(pair, ["!="]) for pair in pairs), True)
        if function == "gcd":
            return reduce(lambda a, b: np.gcd(*exact.alike(full(a, self.size), full(b, self.size))), arguments)
        return reduce(exact.larger if function == "max" else exact.smaller, arguments)

    def _over_list(self, expr: Aggregate | ListHas) -> Column:
        if (home := home_of(expr)) and not self.covers(*home):
            return take(Frame.over(self.table, *home).value(expr), self.at(*home))
        if not home and isinstance(expr, Aggregate) and (tally := as_tally(expr)):
            counted, asked = self.tally(tally)[1:]
            counted.sort()
            return np.searchsorted(counted, asked, "right") - np.searchsorted(counted, asked)
        inner = self.instances(expr.domain)
        groups = inner.within(self)
        if isinstance(expr, ListHas):
            return np.bincount(groups.owner[inner.offenders(expr, groups)], minlength=self.size) == 0
        terms = inner.value(expr.operand)
        if expr.function in ("sum", "count"):
            return _whole(groups.sums(terms))
        return groups.reduce(np.maximum if expr.function == "max" else np.minimum, terms)

    def tally(self, tally: Tally) -> tuple[Frame, Ints, Ints]:
        """The instances that are counted, a key for each, and the key that each of these instances asks for."""
        around = Frame.over(self.table, tally.home)
        inner = around.instances(tally.domain)
        owners = np.concatenate([inner.within(around).owner, full(self.at(tally.home), self.size)])
        columns = [
            np.concatenate([full(inner.value(counted), inner.size), full(self.value(asked), self.size)])
            for counted, asked in zip(tally.counted, tally.asked, strict=True)
        ]
        keys = combined(owners, *map(labelled, columns))
        return inner, keys[: inner.size], keys[inner.size :]

    def lists(self, expr: ListHas | GraphHas) -> list[list[list[Any]]]:
        """For each of these instances, the columns of its list as a property sees them: in Python, and not coded."""
        inner = self.instances(expr.domain)
        columns = []
        for part in expr.key:
            values = inner.value(part)
            is_coded = isinstance(part, Ref) and self.table.encoded.is_code(part.variable)
            columns.append(full(inner.spelt(values) if is_coded else values, inner.size).tolist())
        if isinstance(expr, ListHas) and expr.is_of_word:
            return [[list(word)] for word in columns[0]]
        groups = inner.within(self)
        spans = zip(groups.starts.tolist(), groups.ends.tolist(), strict=True)
        return [[column[start:end] for column in columns] for start, end in spans]

    def offenders(self, expr: ListHas, groups: Groups) -> Ints:
        """Those of these instances at which the property's demands fail."""
        if not expr.demand & (Demand.SORTED | Demand.FROM_ONE):
            return self._repeating(expr.key, groups)
        keys = [full(self.value(part), self.size) for part in expr.key]
        key = combined(groups.owner, *keys)
        if Demand.SORTED in expr.demand:
            return np.flatnonzero(key[1:] < key[:-1] + (Demand.DISTINCT in expr.demand)) + 1
        return np.union1d(repeats(key), np.flatnonzero((keys[0] < 1) | (keys[0] > groups.spread(groups.counts))))

    def _repeating(self, key: Sequence[Expr], groups: Groups) -> Ints:
        """Those that repeat a key or divide by zero. A quotient counts as two integers, since fractions are slow."""
        columns: list[Any] = []
        offends = np.zeros(self.size, bool)
        for part in key:
            if isinstance(part, Binary) and part.op == "/" and type_of(part.left) is type_of(part.right) is Type.INT:
                top, bottom = exact.alike(*(full(self.value(side), self.size) for side in (part.left, part.right)))
                offends |= bottom == 0
                common = exact.larger(np.gcd(top, bottom), 1) * np.where(bottom < 0, -1, 1)
                columns += [top // common, bottom // common]
            else:
                columns.append(full(self.value(part), self.size))
        self.table.doubtful |= anywhere(offends)  # Dividing by zero also breaks a rule that asks for a repeat.
        offends[repeats(combined(groups.owner, *map(labelled, columns)))] = True
        return np.flatnonzero(offends)


def negation(mask: Column) -> Column:
    return ~mask if is_array(mask) else not mask


def _is_text(column: Column) -> bool:
    return isinstance(column.item(0) if is_array(column) and len(column) else column, str)


def _whole(column: Column) -> Column:
    has_fractions = is_array(column) and column.dtype == object and Fraction in map(type, column)
    return column if has_fractions else exact.compact(column)


def _each(function: Callable[..., Any], *columns: Column, kind: type = object) -> Column:
    """One Python call for each row."""
    size = next((len(column) for column in columns if is_array(column)), None)
    if size is None:
        return function(*columns)
    return np.fromiter(map(function, *(full(column, size).tolist() for column in columns)), kind, size)

"""A private copy of an input that is being edited, addressed by slots."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from judgepack.language.evaluate import Instance, Unknown, applies, evaluate, position
from judgepack.language.model import Axis, Expr, Kind, Letter, Ref, Spec, Values, Variable
from judgepack.language.structure import structure_of
from judgepack.language.walk import variables_in
from judgepack.language.write import positions_in, show, value_at

Timer = Callable[[], bool]
"""Whether time is up. It is asked at each small step of an edit."""
Position = tuple[int, ...]

FAR = 10**18
"""How far a number may go where the spec sets no bound."""
MAX_LENGTH = 10**7
"""No edit makes a longer list or word."""
MAX_ADDED = 3 * 10**6
"""The most elements that are added where an edit is meant to be large."""
LETTERS_PER_ELEMENT = 8
"""In the memory that they take."""


class Overgrown(Exception):
    """An edit would need far more elements than it was meant to add."""


class Slot(NamedTuple):
    """One value of an input. `position` has an index, from 0, for each list around the variable."""

    variable: Variable
    position: Position

    @property
    def instance(self) -> Instance:
        return dict(zip(self.variable.axes, self.position, strict=True))


def copied(nested: Any) -> Any:
    if not isinstance(nested, list):
        return nested
    return [copied(item) for item in nested]


def _bulk(nested: Any) -> int:
    """The memory that it takes, in letters."""
    if isinstance(nested, list):
        return sum(map(_bulk, nested))
    return max(len(nested) if isinstance(nested, str) else 0, LETTERS_PER_ELEMENT)


def _elements(nested: Any) -> int:
    if isinstance(nested, list):
        return sum(map(_elements, nested))
    return len(nested) if isinstance(nested, str) else 1


def _decimal(amount: int, places: int) -> Decimal:
    return Decimal(f"{show(amount)}e-{places}")


def with_places(number: Decimal, places: int) -> Decimal:
    return _decimal(round(Fraction(number) * 10**places), places)


def _mapped(nested: Any, depth: int, function: Any) -> Any:
    if nested is None:
        return None
    return [_mapped(item, depth - 1, function) for item in nested] if depth else function(nested)


class InputDraft:
    """Here a `char` array is a list like any other. A decimal is edited as a whole number of its last digit's units."""

    def __init__(self, spec: Spec, values: Values, room: int = 256, is_late: Timer | None = None) -> None:
        """Overgrown is raised rather than add more than `room` elements in all, or work on once it `is_late`."""
        self._is_late = is_late
        self.spec, self.structure, self._room = spec, structure_of(spec), room
        self._swelling = 0
        self.values: Values = {
            name: _mapped(values[name], len(variable.axes) - 1, list) if variable.axes else values[name]
            for name, variable in spec.variables.items()
        }
        self.changed: set[Variable] = set()
        """Names whose constraints have not been looked at since they changed."""
        self.shrinking = False
        """Whether repairs should make the input smaller where they have the choice."""
        self.chosen: set[Slot] = set()
        """What the edit is about, and repair should change last."""

    def finished(self) -> Values:
        return {
            name: _mapped(self.values[name], len(variable.axes) - 1, "".join)
            if variable.kind is Kind.CHAR and variable.is_array
            else self.values[name]
            for name, variable in self.spec.variables.items()
        }

    @property
    def elements(self) -> int:
        """How many values and letters it holds."""
        return sum(map(_elements, self.values.values()))

    def get(self, variable: Variable, position: Position) -> Any:
        """A value, or for a shorter position a list of them; None if it is not there."""
        try:
            return value_at(self.values, variable, position)
        except (IndexError, TypeError):
            return None

    def _keep_time(self) -> None:
        if self._is_late and self._is_late():
            raise Overgrown

    def use_room(self, elements: int) -> None:
        self._room -= elements
        if self._room < 0:
            raise Overgrown

    def _swell(self, letters: int) -> None:
        """`room` counts a new row as one element, whatever it holds. This bounds the memory that the rows take."""
        self._swelling += letters
        if self._swelling > MAX_LENGTH * LETTERS_PER_ELEMENT:
            raise Overgrown

    def put(self, variable: Variable, position: Position, value: Any) -> None:
        self._keep_time()
        if isinstance(value, str):
            self._swell(_bulk(value) - _bulk(self.get(variable, position)))
        if position:
            value_at(self.values, variable, position[:-1])[position[-1]] = value
        else:
            self.values[variable.name] = value
        self.changed.add(variable)

    def choose(self, slot: Slot, value: Any) -> None:
        self.put(*slot, value)
        self.chosen.add(slot)

    def slots(self, variable: Variable, under: Position = ()) -> list[Slot]:
        found = positions_in(self.get(variable, under), len(variable.axes) - len(under), under)
        return [Slot(variable, position) for position in found]

    def slot_of(self, ref: Ref, at: Instance) -> Slot | None:
        try:
            slot = Slot(ref.variable, position(ref.variable.axes, ref.subscripts, self.values, at))
        except Unknown:
            return None
        return None if self.get(*slot) is None else slot

    def lists(self, axis: Axis, under: Position = ()) -> Iterator[tuple[Position, int]]:
        """Where each list along `axis` is, and how long it is."""
        for variable in self.spec.members[axis][:1]:
            for found in positions_in(self.get(variable, under), len(axis.path) - 1 - len(under), under):
                yield found, len(self.get(variable, found))

    def select(self, axis: Axis, where: Position, order: Sequence[int]) -> None:
        """Rebuild one list from these of its elements, keeping the names in it in step."""
        for variable in self.spec.members[axis]:
            items = self.get(variable, where)
            nested = len(variable.axes) > len(axis.path)
            if len(order) > len(items):
                bulks = [_bulk(item) for item in items]
                self._swell(sum(bulks[i] for i in order) - sum(bulks))
            self.put(variable, where, [copied(items[i]) for i in order] if nested else [items[i] for i in order])

    def value_of(self, expr: Expr, at: Instance) -> Any:
        self._keep_time()
        try:
            return evaluate(expr, self.values, at)
        except Unknown:
            return None

    def _places(self, slot: Slot) -> int:
        return -int(self.get(*slot).as_tuple().exponent) if slot.variable.kind is Kind.DECIMAL else 0

    def amount(self, slot: Slot) -> int:
        """A number in its own units, or the length of text."""
        value = self.get(*slot)
        if isinstance(value, str):
            return len(value)
        return int(value if isinstance(value, int) else Fraction(value) * 10 ** self._places(slot))

    def with_amount(self, slot: Slot, amount: int) -> Any:
        """The slot's value, changed to that amount."""
        value = self.get(*slot)
        if isinstance(value, str):
            filling, length = value or self.structure.alphabets[slot.variable][0], min(amount, MAX_LENGTH)
            return (filling * (length // len(filling) + 1))[:length]
        return amount if isinstance(value, int) else _decimal(amount, self._places(slot))

    def amount_of(self, slot: Slot, number: int | Fraction | Decimal) -> int:
        """The amount that brings a numeric slot nearest to `number`."""
        return round(Fraction(number) * int(10 ** self._places(slot)))

    def stated_limits(self, slot: Slot) -> tuple[int, int]:
        """The amounts that the name's range allows."""
        span, unit = self.spec.ranges[slot.variable.name], 10 ** self._places(slot)
        low = None if span.low is None else math.ceil(span.low * unit)
        high = None if span.high is None else math.floor(span.high * unit)
        if low is None:
            low = min(self.amount(slot), -FAR)
        return low, max(self.amount(slot), low, MAX_LENGTH if slot.variable.is_text else FAR) if high is None else high

    def limits(self, slot: Slot, ignoring: Set[Variable] = frozenset()) -> tuple[int, int]:
        """The amounts that the range and the values read earlier allow. Later values can be repaired to suit."""
        (low, high), unit = self.stated_limits(slot), 10 ** self._places(slot)
        for bound in self.structure.bounds.get(slot.variable, ()):
            if ignoring and not ignoring.isdisjoint(variables_in(bound.expr)):
                continue
            at = slot.instance
            for axis, letter in zip(slot.variable.axes, bound.ref.subscripts, strict=True):
                if isinstance(letter, Letter):
                    at[letter.name] = at[axis] + (self.value_of(axis.first, at) or 0)
            if not applies(bound.domain, self.values, at) or (end := self.value_of(bound.expr, at)) is None:
                continue
            if bound.is_upper:
                high = min(high, math.ceil(end * unit) - bound.steps if bound.steps else math.floor(end * unit))
            else:
                low = max(low, math.floor(end * unit) + bound.steps if bound.steps else math.ceil(end * unit))
        return (low, high) if low <= high else self.stated_limits(slot)

    def clamped(self, slot: Slot, amount: int) -> Any:
        """The slot's value at the allowed amount nearest to `amount`."""
        low, high = self.limits(slot)
        return self.with_amount(slot, max(low, min(high, amount)))

    def fit(self) -> None:
        """Give each row the names of its variant, and each list the length that its count says."""
        for axis in self.spec.axes:
            self._fit_variants(axis.parent)
            for where, length in list(self.lists(axis)):
                wanted = self.value_of(axis.length, dict(zip(axis.path, where, strict=False)))
                if wanted is None or wanted == length or wanted < 0:
                    continue
                self.use_room(max(wanted - length, 0))
                if length:
                    self.select(axis, where, [index % length for index in range(wanted)])
                    continue
                for variable in self.spec.members[axis]:
                    self.put(variable, where, [self._blank(variable, len(axis.path)) for _ in range(wanted)])
            self._fit_variants(axis)
        self._fit_variants(None)

    def _fit_variants(self, axis: Axis | None) -> None:
        for tag in self.spec.tags:
            if tag not in self.changed or tag.axes != (axis.path if axis else ()):
                continue
            names = [variable for variable in self.spec.variables.values() if variable.tag is tag]
            for row in self.slots(tag):
                for variable in names:
                    present = self.get(*row) in variable.tag_values
                    if present != (self.get(variable, row.position) is not None):
                        self.put(variable, row.position, self._blank(variable, len(tag.axes)) if present else None)

    def _blank(self, variable: Variable, depth: int) -> Any:
        """Something plain for a new element, `depth` lists deep."""
        if len(variable.axes) > depth:
            return []
        if variable in self.spec.tags:
            return self.spec.tags[variable][0]
        span = self.spec.ranges[variable.name]
        amount = max(math.ceil(span.low or 0), min(math.floor(span.high or 0), 0))
        if variable.is_text:
            return self.structure.alphabets[variable][0] * amount
        return amount if variable.kind is Kind.INT else Decimal(amount)

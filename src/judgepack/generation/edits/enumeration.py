"""Tiny inputs built value by value: all of them in order, or any one at random, in a fraction of the solver's time.

Only the layout and the bounds are heeded, so what is built must still be validated.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import Any

from judgepack.generation.edits.draft import FAR, InputDraft, Position, Slot
from judgepack.language.evaluate import Unknown, evaluate
from judgepack.language.model import (
    Aggregate,
    Axis,
    Compare,
    Expr,
    Field,
    Function,
    Kind,
    LayoutNode,
    Letter,
    Line,
    OneOf,
    Ref,
    Repeat,
    Spec,
    Values,
    Variable,
)
from judgepack.language.structure import NameBound, structure_of
from judgepack.language.walk import case_counts, current, variables_in, walk
from judgepack.language.write import value_at
from judgepack.shapes.rng import Rng

_MAX_VALUES = 300
_MOST_SIZES, _WIDTHS = 10, (2, 3, 5, 10, 30, 100, 1000)
TINY_SCALES = tuple(product(range(2, _MOST_SIZES + 1), _WIDTHS))
"""Of inputs built at random: how many values each size may take, and how many each other number."""
_FEW = 4
"""So many letters or options are all tried from the start."""


class _NotTiny(Exception):
    pass


class TinyBuilder:
    """Any thread may use it. At a `width`, each number takes that many values, those nearest to zero."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        structure = structure_of(spec)
        self.case_counts = case_counts(spec)
        self.lengths: dict[Variable, Expr] = {}
        """Of the words whose length is given."""
        for constraint in structure.constraints:
            match constraint.body:
                case Compare((Function("len", [Ref(word) as ref]), length), ("==",)) if ref == current(word):
                    if constraint.domain.condition is None:
                        self.lengths[word] = length
        self.depths = {name: _deciding_depth(structure.bounds.get(name, ()), name) for name in spec.variables.values()}
        """How many indexes of a value's position its limits depend on."""
        bounds = (part for each in structure.bounds.values() for bound in each for part in walk(bound.expr))
        self.may_miss_values = any(isinstance(part, Aggregate) for part in bounds)
        self.fixed_limits: dict[Variable, tuple[int, int]] = {}

    @property
    def most_inputs(self) -> float:
        """At least as many as there are, from the ranges alone."""
        digits = 0.0
        for name in self.spec.variables.values():
            span = self.spec.ranges[name.name]
            if span.low is None or span.high is None or name.kind is Kind.DECIMAL:
                return math.inf
            if name.is_text:
                own = float(span.high) * math.log10(len(structure_of(self.spec).alphabets[name]))
            else:
                own = math.log10(int(span.high - span.low) + 1)
            digits += own * math.prod(self._longest(axis) for axis in name.axes)
        return 10**digits if digits < _MAX_VALUES else math.inf

    @property
    def can_draw_any(self) -> bool:
        """Whether all inputs are so tiny that `at_random` could give each of them."""
        sizes = structure_of(self.spec).sizes
        return all(
            span.low is not None
            and span.high is not None
            and name.kind is not Kind.DECIMAL
            and span.high - span.low < (_MOST_SIZES if name in sizes or name.is_text else max(_WIDTHS))
            for name in self.spec.variables.values()
            for span in [self.spec.ranges[name.name]]
        )

    def _longest(self, axis: Axis) -> int:
        highest = {name.name: self.spec.ranges[name.name].high for name in variables_in(axis.length) if not name.axes}
        try:
            return min(int(evaluate(axis.length, highest, {})), _MAX_VALUES**2)
        except (Unknown, KeyError):
            return _MAX_VALUES**2

    def at_random(self, rng: Rng, scale: tuple[int, int] | None = None) -> Values | None:
        """At one of the `TINY_SCALES`, by default at any."""
        sizes, width = scale or rng.choice(TINY_SCALES)
        return _Building(self, lambda count: rng.integer(0, count - 1), sizes, width).values()


def _deciding_depth(bounds: Sequence[NameBound], name: Variable) -> int:
    """-1 where all bounds are constants."""
    depth = -1
    for bound in bounds:
        if bound.domain.condition or bound.domain.guards or any(isinstance(part, Letter) for part in walk(bound.expr)):
            return len(name.axes)
        depth = max([depth, *(len(other.axes) for other in variables_in(bound.expr))])
    return depth


class Enumeration:
    """Every input, at ever greater widths. Those of one width come again at the next."""

    def __init__(self, builder: TinyBuilder) -> None:
        self._builder = builder
        self.is_complete = False
        """It has ended, and no legal input was left out."""

    def __iter__(self) -> Iterator[Values]:
        width = 2
        while True:
            choices: list[list[int]] = []
            is_narrowed = is_partial = False
            while True:
                building = _Building(self._builder, _replaying(choices), width, width)
                if (values := building.values()) is None:
                    return
                yield values
                is_narrowed, is_partial = is_narrowed or building.is_narrowed, is_partial or building.is_partial
                while choices and choices[-1][0] + 1 == choices[-1][1]:
                    choices.pop()
                if not choices:
                    break
                choices[-1][0] += 1
            if not is_narrowed:
                self.is_complete = not is_partial
                return
            width = width + 1 + width // 4 if self._builder.spec.axes else 2 * width


def _replaying(choices: list[list[int]]) -> Callable[[int], int]:
    """Makes the recorded choices, each an index and a count, and then records first ones."""
    recorded = iter(list(choices))

    def choose(count: int) -> int:
        if choice := next(recorded, None):
            return choice[0]
        choices.append([0, count])
        return 0

    return choose


class _Building:
    def __init__(self, builder: TinyBuilder, choose: Callable[[int], int], sizes: int, width: int) -> None:
        self._builder, self._choose, self._sizes, self._width = builder, choose, sizes, width
        self._spec = builder.spec
        self._draft = InputDraft(self._spec, dict.fromkeys(self._spec.variables))
        self._structure = self._draft.structure
        self._room = _MAX_VALUES
        self._limits: dict[tuple[Variable, Position], tuple[int, int]] = {}
        self.is_narrowed = False
        """A greater width would give it more choice."""
        self.is_partial = builder.may_miss_values
        """No width gives it every choice."""

    def values(self) -> Values | None:
        try:
            self._nodes(self._spec.layout, ())
        except _NotTiny:
            return None
        return self._draft.values

    def _nodes(self, nodes: Sequence[LayoutNode], position: Position) -> None:
        for node in nodes:
            if isinstance(node, Line):
                self._line(node, position)
            elif isinstance(node, OneOf):
                tag = list(node.variants)[self._choose(len(node.variants))]
                self._add(node.tag, position, tag)
                self._line(node.variants[tag], position)
                for name in self._spec.variables.values():
                    if name.tag is node.tag and tag not in name.tag_values:
                        self._add(name, position, None)
            else:
                self._repeat(node, position)

    def _repeat(self, node: Repeat, position: Position) -> None:
        if node.counter:
            self._value(node.counter, position)
        for name in self._spec.members[node.axis]:
            self._add(name, position, [])
        for index in range(self._length(node.axis, position)):
            self._nodes(node.body, (*position, index))

    def _line(self, line: Line, position: Position) -> None:
        for name in (item.variable for item in line.items if isinstance(item, Field)):
            if not name.is_array:
                self._value(name, position)
            elif name.kind is Kind.CHAR:
                self._add(name, position, self._text(name, self._length(name.axes[-1], position)))
            else:
                self._array(name, position)

    def _array(self, name: Variable, position: Position) -> None:
        elements: list[int] = []
        self._add(name, position, elements)
        length = self._length(name.axes[-1], position)
        is_plain = name.kind is Kind.INT and name not in self._structure.options
        shares_limits = is_plain and length > 1 and self._builder.depths[name] < len(name.axes)
        for index in range(1 if shares_limits else length):
            self._value(name, (*position, index))
        if shares_limits:
            first, count = self._choices(Slot(name, (*position, 0)), self._width_of(name))
            elements += [first + self._choose(count) for _ in range(length - 1)]

    def _length(self, axis: Axis, position: Position) -> int:
        return self._spend(self._draft.value_of(axis.length, dict(zip(axis.path, position, strict=False))) or 0)

    def _spend(self, count: int) -> int:
        self._room -= max(count, 0)
        if self._room < 0:
            raise _NotTiny
        return int(count)

    def _add(self, name: Variable, position: Position, value: Any) -> None:
        if position:
            value_at(self._draft.values, name, position[:-1]).append(value)
        else:
            self._draft.values[name.name] = value

    def _value(self, name: Variable, position: Position) -> None:
        if options := self._structure.options.get(name):
            option = self._one_of(options)
            self.is_partial |= name.kind is Kind.DECIMAL
            self._add(name, position, Decimal(int(option)) if name.kind is Kind.DECIMAL else option)
            return
        self._add(name, position, "" if name.is_text else Decimal(0) if name.kind is Kind.DECIMAL else 0)
        slot = Slot(name, position)
        value: Any
        if name.kind is Kind.CHAR:
            value = self._text(name, 1)
        elif name.is_text:
            given = self._builder.lengths.get(name)
            length = self._draft.value_of(given, slot.instance) if given else None
            value = self._text(name, self._spend(self._number(slot, self._sizes) if length is None else length))
        elif name.kind is Kind.DECIMAL:
            self.is_partial = True
            value = Decimal(self._number(slot, self._width))
        elif name in self._builder.case_counts:
            low, high = self._limits_of(slot)
            self.is_partial |= low < high
            value = min(max(low, 1), high)
        else:
            value = self._number(slot, self._width_of(name))
        self._draft.put(name, position, value)

    def _text(self, name: Variable, length: int) -> str:
        self.is_partial |= name not in self._structure.options and name not in self._structure.patterns
        return "".join(self._one_of(self._structure.alphabets[name]) for _ in range(length))

    def _one_of(self, options: Sequence[Any]) -> Any:
        count = len(options) if len(options) <= _FEW else min(len(options), self._width)
        self.is_narrowed |= count < len(options)
        return options[self._choose(count)]

    def _width_of(self, name: Variable) -> int:
        return self._sizes if name in self._structure.sizes else self._width

    def _number(self, slot: Slot, width: int) -> int:
        first, count = self._choices(slot, width)
        return first + self._choose(count)

    def _choices(self, slot: Slot, width: int) -> tuple[int, int]:
        """The first value that it may take, and how many."""
        low, high = self._limits_of(slot)
        first = max(low, min(-(width // 2), high - width + 1))
        count = min(width, high - first + 1)
        self.is_narrowed |= count <= high - low
        self.is_partial |= max(-low, high) >= FAR
        return first, max(count, 1)

    def _limits_of(self, slot: Slot) -> tuple[int, int]:
        name, depth = slot.variable, self._builder.depths[slot.variable]
        if depth < 0:
            if name not in self._builder.fixed_limits:
                self._builder.fixed_limits[name] = self._draft.limits(slot)
            return self._builder.fixed_limits[name]
        if (key := (name, slot.position[:depth])) not in self._limits:
            self._limits[key] = self._draft.limits(slot)
        return self._limits[key]

"""Hands numbers, lists and graphs to the functions with which their properties construct them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.spelling import automaton_of, patterns_of
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.columns import exact
from judgepack.generation.columns.cells import Flags, changes_between, with_flags
from judgepack.generation.columns.exact import full, take
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.draft import TableDraft, blame
from judgepack.generation.solving.frames import Frame, remembered_check
from judgepack.generation.solving.pinned import CoordinateValues, Pin, build_around
from judgepack.language.guarantees import Lever, allowed_for, targets_of
from judgepack.language.model import Const, Each, Expr, GraphHas, In, Kind, ListHas, NumberHas, Ref
from judgepack.language.structure import structure_of
from judgepack.language.walk import variables_in, walk
from judgepack.properties.parts import keys_of
from judgepack.properties.runtime import Graph, graph_flaw
from judgepack.shapes.rng import Impossible, Rng, require

Columns = list[list[Any]]
_ANY = "any"
"""As a shape: one that is drawn for each list."""
_SHORT = 300
_COST = 8
"""Of building a row in Python, in the rows of a numpy call."""
_MOST_OPTIONS = 4
"""Of a grid's commonest values, and of its least, that a changed cell may take."""


def construct_numbers(column: ColumnDraft, fact: Fact) -> None:
    body = fact.body
    assert isinstance(body, NumberHas) and isinstance(body.operand, Ref)
    holds = remembered_check(body.prop)

    def strides_to_go(value: int, stride: int, down: int, up: int) -> int:
        allowed = range(value - down * stride, value + up * stride + 1, stride)
        found = next((each for each in body.prop.construct(value, allowed) if each in allowed and holds(each)), value)
        return (found - value) // stride

    rows = column.draft.failing(fact).rows_of(body.operand)
    room = exact.subtract(column.values, column.low), exact.subtract(column.high, column.values)
    arguments = (column.draft.table.columns[column.step.variable], column.stride, *room)
    moves = map(strides_to_go, *(full(take(each, rows), len(rows)).tolist() for each in arguments))
    column.change(rows, exact.add(column.values[rows], exact.compact(np.fromiter(moves, object, len(rows)))))


@dataclass
class _DrawnList:
    rng: Rng
    columns: Sequence[list[Any]]
    allowed: Sequence[Sequence[Any]]
    fixed: Set[int] = frozenset()


def construct_once_corrected(draft: TableDraft, step: Step) -> None:
    """For a round of correcting. Changing a row that still fails would undo a construction, so that comes first."""
    plain = (each.fact for each in step.leftovers if each.fact not in step.constructed)
    if step.constructed and not any(draft.failing(fact).size for fact in plain if not isinstance(fact.body, GraphHas)):
        construct_lists(draft, step)


def construct_lists(draft: TableDraft, step: Step) -> None:
    """Raises Stuck. It may rewrite names that were drawn earlier, and keeps to all the facts about them."""
    for index, fact in enumerate(step.constructed):
        body = fact.body
        assert isinstance(body, ListHas | GraphHas)
        draft.table.doubtful |= isinstance(body, GraphHas)
        if targets := targets_of(body):  # No value can be written to `a * b`, so that is left to chance.
            kind = _Graphs if isinstance(body, GraphHas) else _Grids if body.prop.is_of_grid else _Lists
            kind(draft, fact, targets).construct(later=step.constructed[index + 1 :])


class _PropertyBuilder(ABC):
    """Gives one property to each list that lacks it, or that should have a certain shape."""

    def __init__(self, draft: TableDraft, fact: Fact, targets: Sequence[Lever]) -> None:
        assert isinstance(fact.body, ListHas | GraphHas)
        self.draft, self.fact, self.claim, self.targets = draft, fact, fact.body, targets
        self.names = {target.ref.variable for target in targets}
        self.outer = draft.root.instances(fact.domain)
        self.lists = self.outer.lists(self.claim) if self.outer.size else []
        self._lacking: dict[int, bool] = {}

    @abstractmethod
    def holds(self, index: int, columns: Columns) -> bool: ...

    @abstractmethod
    def build(self, index: int, columns: Columns, shape: str | None) -> None:
        """In place. With no shape, close to the values that were drawn. Raises Impossible."""

    def construct(self, later: Sequence[Fact]) -> None:
        """Each list takes the first shape that breaks no other fact. `later` are those yet to be constructed."""
        style, shapes = self.draft.style, list(self.claim.prop.shapes)
        named = (shape for name, shape in style.named if name in {each.name for each in self.names})
        asked = next((shape for shape in (*named, style.guarantees) if shape in shapes), None)
        pending = [index for index in range(len(self.lists)) if asked or self._lacks(index)]
        ways = [(asked or _ANY, ()), (None, ()), *((shape, ()) for shape in shapes if shape != asked)] if shapes else []
        for shape, ignored in [*ways, (None, later)]:
            if not pending:
                return
            built = {index: self._attempt(index, self.any_shape() if shape is _ANY else shape) for index in pending}
            frame = self.outer if len(pending) == self.outer.size else self.outer.picked(np.array(pending))
            self.write(frame, {index: columns or self.lists[index] for index, columns in built.items()})
            broken = self._broken(frame, ignored).tolist()
            pending = [index for index, breaks in zip(pending, broken, strict=True) if breaks or not built[index]]
            self.draft.table.work.spend(_COST * sum(len(self.lists[index][0]) for index in pending))
        if pending:
            raise blame(self.fact, self.outer.picked(np.array(pending)))

    def any_shape(self) -> str | None:
        return self.draft.rng.choice([None, *self.claim.prop.shapes])

    def _attempt(self, index: int, shape: str | None) -> Columns | None:
        columns = [column[:] for column in self.lists[index]]
        try:
            if shape or self._lacks(index):
                self.build(index, columns, shape)
        except Impossible:
            return None
        # Every list is checked once more, by the solver or the validator, and that is enough for a long one.
        return columns if len(columns[0]) > _SHORT or self.holds(index, columns) else None

    def _lacks(self, index: int) -> bool:
        """As it was drawn."""
        if index not in self._lacking:
            self._lacking[index] = not self.holds(index, self.lists[index])
        return self._lacking[index]

    def write(self, frame: Frame, built: Mapping[int, Columns]) -> None:
        inner = frame.instances(self.claim.domain)
        for index, (part, target) in enumerate(zip(self.claim.key, self.targets, strict=True)):
            columns = [each[index] for each in built.values()]
            values = list(chain.from_iterable(columns) if self.claim.domain.binders else map("".join, columns))
            if part != target.ref:
                change = exact.subtract(exact.compact(np.array(values, object)), inner.value(part))
                values = full(exact.add(inner.value(target.ref), change * target.sign), inner.size).tolist()
            _write(self.draft, inner, target.ref, values)

    def _broken(self, frame: Frame, ignored: Sequence[Fact]) -> Any:
        """For each of these lists, whether another fact about its names fails in its case."""
        draft, broken = self.draft, np.zeros(frame.size, bool)
        home = next((each for each in reversed(self.fact.domain.binders) if isinstance(each, Each)), None)
        for step in (draft.analysis.steps[name] for name in draft.table.columns):
            for fact in step.facts:
                if fact is self.fact or fact.derived or fact in ignored or self.names.isdisjoint(fact.needs):
                    continue
                failing = _failing_graphs(draft, fact) if isinstance(fact.body, GraphHas) else draft.failing(fact)
                if failing.size and home and home in fact.domain.binders:
                    broken |= np.isin(full(frame.at(home.axis), frame.size), failing.at(home.axis))
                elif failing.size:
                    broken[:] = True
        return broken


class _Lists(_PropertyBuilder):
    claim: ListHas

    def holds(self, index: int, columns: Columns) -> bool:
        return self.claim.prop.check(keys_of(columns)) is None

    def build(self, index: int, columns: Columns, shape: str | None) -> None:
        def build_in(box: CoordinateValues) -> None:
            self._call(shape, _DrawnList(self.draft.rng, columns, box))

        wanted = self._near_zero(index, len(columns[0]))
        if pin := self._pins.get(index):
            build_around(pin, columns, build_in, wanted, self._allowed[index], self.draft.rng)
        else:
            build_in(wanted)

    def _call(self, shape: str | None, rows: _DrawnList) -> None:
        assert callable(self.claim.prop.construct)
        require(len(rows.columns[0]) >= self.claim.prop.fewest_rows, "there are too few rows")
        if rows.columns[0]:
            (self.claim.prop.shapes[shape] if shape else self.claim.prop.construct)(rows)

    def _near_zero(self, index: int, count: int) -> Sequence[Sequence[Any]]:
        """The allowed values, within the style's spread if that leaves room."""
        allowed, most_rows, spread = self._allowed[index], self.claim.prop.most_rows, self.draft.style.spread
        require(all(allowed), "the rows have no value in common")
        while most_rows and spread is not None:
            near = [_within(values, spread) for values in allowed]
            if near == allowed or most_rows(near, count) == count:
                return near
            spread = 3 * spread + 1
        return allowed

    @cached_property
    def _allowed(self) -> list[list[Sequence[Any]]]:
        inner = self.outer.instances(self.claim.domain)
        columns = (self._allowed_for(*each, inner) for each in zip(self.claim.key, self.targets, strict=True))
        return [list(each) for each in zip(*columns, strict=True)]

    def _allowed_for(self, part: Expr, target: Lever, inner: Frame) -> list[Sequence[Any]]:
        """For each list, the values that all of its rows may take, whatever the property's other names come to hold."""
        encoded, step = self.draft.analysis.encoded, self.draft.analysis.steps[target.ref.variable]
        if step.role is Role.TEXT:
            is_free = self.claim.prop.characters and not patterns_of(step)
            return [
                sorted(self.claim.prop.characters if is_free else automaton_of(step).alphabet.decode())
            ] * self.outer.size
        if step.options is not None and encoded.is_code(step.variable):
            return [sorted({char for code in step.options for char in encoded.vocabulary[code]})] * self.outer.size
        groups, (low, high) = inner.within(self.outer), self._limits(target, inner)
        if self._pins:
            low, high = exact.choose(low == high, step.low, low), exact.choose(low == high, step.high, high)
        ends = zip(groups.reduce(np.maximum, low).tolist(), groups.reduce(np.minimum, high).tolist(), strict=True)
        if part != target.ref:
            return [allowed_for(part, target, least, most, encoded.ranges) for least, most in ends]
        spans = [range(least, most + 1) for least, most in ends]
        return [span if step.options is None else [each for each in step.options if each in span] for span in spans]

    def _limits(self, target: Lever, inner: Frame) -> list[Any]:
        """The least and the most of each row."""
        column = ColumnDraft(self.draft, self.draft.analysis.steps[target.ref.variable])
        return [take(end, inner.rows_of(target.ref)) for end in column.limits(ignoring=self.names)]

    @cached_property
    def _pins(self) -> dict[int, Pin]:
        """For each list of points in which just one row has a given place."""
        if not self.claim.prop.is_figure:
            return {}
        inner = self.outer.instances(self.claim.domain)
        limits = (self._limits(target, inner) for target in self.targets)
        is_given = np.column_stack([full(low == high, inner.size) for low, high in limits]).astype(bool)
        pins = {}
        for index, start in enumerate(inner.within(self.outer).starts.tolist() if is_given.any() else ()):
            rows, columns = (each.tolist() for each in np.nonzero(is_given[start : start + len(self.lists[index][0])]))
            if len(set(rows)) == 1:
                pins[index] = Pin(rows[0], tuple(columns))
        return pins


def _within(values: Sequence[int], spread: int) -> Sequence[int]:
    centre = max(values[0], min(values[-1], 0))
    return range(max(values[0], centre - spread), min(values[-1], centre + spread) + 1)


class _Grids(_Lists):
    def __init__(self, draft: TableDraft, fact: Fact, targets: Sequence[Lever]) -> None:
        super().__init__(draft, fact, targets)
        self._ref, self._inner = targets[0].ref, self.outer.instances(self.claim.domain)
        self._starts = self._inner.within(self.outer).starts.tolist()
        self._rows = self._inner.rows_of(self._ref)
        self._values = draft.table.columns[self._ref.variable][self._rows].tolist()

    def any_shape(self) -> str | None:
        return super().any_shape() if self.draft.style.grids == "random" else None

    @cached_property
    def _is_fixed(self) -> Any:
        column = ColumnDraft(self.draft, self.draft.analysis.steps[self._ref.variable])
        return ~column.movable(self._rows)

    def build(self, index: int, columns: Columns, shape: str | None) -> None:
        start = self._starts[index]
        fixed = set(np.flatnonzero(self._is_fixed[start : start + len(columns[0])]).tolist())
        allowed = [(False, True) if self._ref.variable in variables_in(part) else () for part in self.claim.key]
        self._call(shape, _DrawnList(self.draft.rng, columns, allowed, fixed))

    @cached_property
    def _flags(self) -> dict[int, list[list[bool]]]:
        """For each value that is worth trying, whether each condition would hold with it in each cell."""
        name, columns = self._ref.variable, self.draft.table.columns
        step, before = self.draft.analysis.steps[name], columns[name]
        named = [value for part in walk(*self.claim.key[1:]) for value in _constants(part)]
        common = [value for value, _ in Counter(self._values[:_SHORT]).most_common(_MOST_OPTIONS)]
        assert step.low is not None and step.high is not None
        allowed = step.options or range(step.low, step.high + 1)
        flags = {}
        for value in dict.fromkeys([*named, *common, *allowed[:_MOST_OPTIONS], step.high]):
            if value in allowed:
                columns[name] = full(value, len(before))
                flags[value] = [self._inner.holds(part).tolist() for part in self.claim.key[1:]]
        columns[name] = before
        return flags

    def write(self, frame: Frame, built: Mapping[int, Columns]) -> None:
        encoded, flags = self.draft.analysis.encoded, self._flags
        counted = {
            encoded.codes.get(each) if isinstance(each, str) else each for each in structure_of(encoded.spec).counted
        }
        values = []
        for index, columns in built.items():
            start = self._starts[index]

            def gives(cell: int, value: int, start: int = start) -> Flags | None:
                return tuple([column[start + cell] for column in flags[value]]) if value in flags else None

            changes = changes_between(self.lists[index][1:], columns[1:])
            old = self._values[start : start + len(columns[0])]
            values += with_flags(old, changes, gives, list(flags), counted, self.draft.rng)
        column, rows = (
            self.draft.table.columns[self._ref.variable],
            frame.instances(self.claim.domain).rows_of(self._ref),
        )
        self.draft.table.columns[self._ref.variable] = exact.put(column, len(column), rows, np.array(values))


def _constants(expr: Expr) -> Sequence[int]:
    values = expr.options if isinstance(expr, In) else [expr.value] if isinstance(expr, Const) else []
    return [value for value in values if isinstance(value, int)]


class _Graphs(_PropertyBuilder):
    claim: GraphHas

    def __init__(self, draft: TableDraft, fact: Fact, targets: Sequence[Lever]) -> None:
        super().__init__(draft, fact, targets)
        self._vertices = _vertices(self.claim, self.outer)

    def holds(self, index: int, columns: Columns) -> bool:
        return not graph_flaw(self.claim.prop.check, _graph(self.claim, columns, self._vertices[index]))

    def any_shape(self) -> str | None:
        """A shape of the property's own would replace the one that the graph was drawn in."""
        return super().any_shape() if self.draft.style.graphs == "mixed" else None

    def build(self, index: int, columns: Columns, shape: str | None) -> None:
        prop, graph = self.claim.prop, _graph(self.claim, columns, self._vertices[index])
        assert callable(prop.construct)
        (prop.shapes[shape] if shape else prop.construct)(graph, self.draft.rng)
        columns[:] = [u for u, _ in graph.edges], [v for _, v in graph.edges]


def _vertices(claim: GraphHas, outer: Frame) -> list[tuple[int, ...]]:
    return list(zip(*(full(outer.value(vertex), outer.size).tolist() for vertex in claim.vertices), strict=True))


def _graph(claim: GraphHas, columns: Columns, vertices: tuple[int, ...]) -> Graph:
    return Graph(keys_of(columns), claim.directed, vertices[0], vertices[1], vertices[2:])


def _failing_graphs(draft: TableDraft, fact: Fact) -> Frame:
    claim = fact.body
    assert isinstance(claim, GraphHas)
    outer = draft.root.instances(fact.domain)
    graphs = (_graph(claim, *each) for each in zip(outer.lists(claim), _vertices(claim, outer), strict=True))
    return outer.picked(np.flatnonzero([graph_flaw(claim.prop.check, graph) is not None for graph in graphs]))


def _write(draft: TableDraft, inner: Frame, ref: Ref, values: list[Any]) -> None:
    encoded, column, rows = draft.analysis.encoded, draft.table.columns[ref.variable], inner.rows_of(ref)
    if ref.variable.kind is not Kind.INT:
        column[rows] = values
        return
    if encoded.is_code(ref.variable):
        values = [encoded.codes.get(text, old) for text, old in zip(values, column[rows].tolist(), strict=True)]
    draft.table.columns[ref.variable] = exact.put(column, len(column), rows, exact.compact(np.array(values, object)))

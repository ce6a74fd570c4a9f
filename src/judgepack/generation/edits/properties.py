"""Hands the lists and graphs of an edited input to the repairs of their properties."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from functools import cached_property
from typing import Any

from judgepack.generation.columns.cells import Flags, changes_between, with_flags
from judgepack.generation.edits.draft import MAX_LENGTH, InputDraft, Slot
from judgepack.generation.edits.resize import resize
from judgepack.generation.edits.text import with_other_character
from judgepack.language.edge_counts import is_forest
from judgepack.language.evaluate import Instance, Unknown, instances
from judgepack.language.guarantees import allowed_for, targets_of
from judgepack.language.model import Compare, Const, Expr, GraphHas, ListHas, Ref
from judgepack.language.walk import list_size, variables_in, walk
from judgepack.properties.parts import Demand, keys_of
from judgepack.properties.runtime import Components, Graph, graph_flaw
from judgepack.shapes.rng import Impossible, Rng

_TRIES = 12


def _slots(draft: InputDraft, exprs: Sequence[Expr], rows: Sequence[Instance]) -> list[list[Slot]]:
    """For each row, the first slot in each expression that has one."""
    refs = [ref for expr in exprs if (ref := next((part for part in walk(expr) if isinstance(part, Ref)), None))]
    return [[slot for ref in refs if (slot := draft.slot_of(ref, row))] for row in rows]


def _chosen_first(draft: InputDraft, slots: Sequence[Sequence[Slot]]) -> list[int]:
    return sorted(range(len(slots)), key=lambda index: draft.chosen.isdisjoint(slots[index]))


class EditedRows:
    """One list of an edited input. Its methods are described in `properties.parts.EditedList`."""

    def __init__(self, draft: InputDraft, claim: ListHas, at: Instance, rng: Rng) -> None:
        self._draft, self._claim, self._at, self.rng = draft, claim, at, rng
        self._targets, self.shrinking = targets_of(claim), draft.shrinking
        self._find_rows()
        self.columns = _columns(draft, claim, self._rows)
        self._kept = list(range(len(self.columns[0])))

    def _find_rows(self) -> None:
        self._rows = list(instances(self._claim.domain, self._draft.values, self._at))
        self._slots = _slots(self._draft, [target.ref for target in self._targets] or self._claim.key, self._rows)

    def repair(self) -> None:
        if not self._slots or not all(self._slots):
            return
        before = [column[:] for column in self.columns]
        with suppress(Unknown, Impossible):
            self._claim.prop.repair(self)
            if self.columns != before and self._targets:
                self._write(before)

    def rebuild(self, shape: str, width: int) -> None:
        """In one of the property's shapes, from no more than this many of the plainest values."""
        if not self._slots or not all(self._slots) or not self._targets:
            return
        lows = [max(values[0], min(values[-1] - width + 1, 0)) for values in self.allowed]
        self.allowed = [
            range(low, min(low + width, values[-1] + 1)) for low, values in zip(lows, self.allowed, strict=True)
        ]
        with suppress(Unknown, Impossible):
            self._claim.prop.shapes[shape](self)
            self._write([])

    def _write(self, before: Sequence[list[Any]]) -> None:
        draft = self._draft
        if self._claim.is_of_word:
            draft.choose(self._slots[0][0], "".join(self.columns[0]))
            return
        if self._kept != list(range(len(self._rows))):
            self._resize()
        for part, target, column in zip(self._claim.key, self._targets, self.columns, strict=True):
            for row, value in zip(self._rows, column, strict=False):
                if slot := draft.slot_of(target.ref, row):
                    change = None if part == target.ref else (value - draft.value_of(part, row)) * target.sign
                    draft.put(*slot, value if change is None else draft.get(*slot) + change)

    @cached_property
    def _count(self) -> Slot | None:
        """The value that the list's length follows, if there is just one."""
        refs = [part for part in walk(list_size(self._claim.domain) or Const(0)) if isinstance(part, Ref)]
        count = self._draft.slot_of(refs[0], self._at) if len(refs) == 1 else None
        return count if count and count.variable in self._draft.structure.sizes else None

    @cached_property
    def lengths(self) -> range:
        draft, length = self._draft, len(self._rows)
        if self._claim.is_of_word:
            low, high = draft.stated_limits(self._slots[0][0])
        elif self._count:
            now, slope = draft.get(*self._count), self._slope
            low, high = (length + (end - now) * slope for end in draft.limits(self._count))
        else:
            low = high = length
        return range(max(low, self._claim.prop.fewest_rows), high + 1)

    @property
    def _slope(self) -> int:
        """The rows that the count's unit stands for, as 2 for `s[2*n]`."""
        assert self._count
        return max(len(self._rows) // max(int(self._draft.get(*self._count)), 1), 1)

    def keep(self, rows: Sequence[int]) -> None:
        for column in (*self.columns, self._kept):
            column[:] = [column[row] for row in rows]

    def _resize(self) -> None:
        draft, count, old = self._draft, self._count, len(self._rows)
        if count and draft.get(*count) == old:
            resize(draft, count, self._kept)
        elif count and len(self._kept) != old:
            draft.choose(count, draft.get(*count) + (len(self._kept) - old) // self._slope)
            draft.fit()
        self._find_rows()

    @property
    def fixed(self) -> Set[int]:
        return frozenset()

    @cached_property
    def allowed(self) -> list[Sequence[Any]]:
        return [self._allowed(index, slots) for index, slots in enumerate(zip(*self._slots, strict=False))]

    def _allowed(self, index: int, slots: Sequence[Slot]) -> Sequence[Any]:
        structure, variable = self._draft.structure, slots[0].variable
        if variable.is_text:
            return sorted(structure.alphabets[variable])
        names = {slot.variable for slot in self._slots[0]}
        lows, highs = zip(*(self._draft.limits(slot, ignoring=names) for slot in slots), strict=True)
        span = range(max(lows), min(highs) + 1) or range(min(lows), max(highs) + 1)
        if self._targets and (part := self._claim.key[index]) != self._targets[index].ref:
            return allowed_for(part, self._targets[index], span[0], span[-1], self._draft.spec.ranges)
        return sorted(each for each in structure.options.get(variable, ()) if isinstance(each, int)) or span

    def keys(self) -> list[Any]:
        return keys_of(_columns(self._draft, self._claim, self._rows))

    def chosen_first(self) -> list[int]:
        return _chosen_first(self._draft, self._slots)

    @cached_property
    def _sweep(self) -> Iterator[int]:
        """One sweep serves all rows, so that a crowded range costs no more than its width."""
        low, high = self._draft.limits(self._slots[0][0])
        return iter(range(low, min(high, low + 2 * len(self._rows)) + 1))

    def give_new_key(self, row: int, taken: set[Any]) -> None:
        # A tag decides the row's layout, and may hold only what a variant starts with.
        slots = [slot for slot in self._slots[row] if slot.variable not in self._draft.spec.tags]
        if not slots:
            return
        for slot, value in _replacements(self._draft, slots, self._sweep, self.rng):
            self._draft.put(*slot, value)
            (key,) = keys_of([[self._draft.value_of(part, self._rows[row])] for part in self._claim.key])
            if key not in taken:
                taken.add(key)
                return

    def add(self, row: int, amount: int) -> None:
        draft, slot = self._draft, self._slots[row][0]
        draft.put(*slot, draft.with_amount(slot, draft.amount(slot) + amount))

    def reorder(self, rows: Sequence[int]) -> None:
        before = [[self._draft.get(*slot) for slot in slots] for slots in self._slots]
        for slots, row in zip(self._slots, rows, strict=True):
            for slot, value in zip(slots, before[row], strict=True):
                self._draft.put(*slot, value)


class EditedCells(EditedRows):
    """One grid of an edited input."""

    @cached_property
    def allowed(self) -> list[Sequence[Any]]:
        name = self._slots[0][0].variable
        return [(False, True) if name in variables_in(part) else () for part in self._claim.key]

    @cached_property
    def fixed(self) -> Set[int]:
        draft, pinned = self._draft, set()
        for constraint in draft.structure.constraints:
            match constraint.body:
                case Compare([Ref() as ref, Const()], ["=="]):
                    pinned |= {draft.slot_of(ref, at) for at in instances(constraint.domain, draft.values, {})}
        return {cell for cell, slots in enumerate(self._slots) if slots[0] in pinned}

    def _write(self, before: Sequence[list[Any]]) -> None:
        draft, slots = self._draft, [slots[0] for slots in self._slots]
        old, name = [draft.get(*slot) for slot in slots], slots[0].variable

        def gives(cell: int, value: Any) -> Flags:
            draft.put(*slots[cell], value)
            flags = tuple(draft.value_of(part, self._rows[cell]) for part in self._claim.key[1:])
            draft.put(*slots[cell], old[cell])
            return flags

        named = [part.value for part in walk(*self._claim.key[1:]) if isinstance(part, Const)]
        if name.is_text:
            options = list(draft.structure.options.get(name) or {*named, *old, "."})
            options = sorted(each for each in options if isinstance(each, str))
        else:
            low, high = draft.limits(slots[0])
            options = [
                each for each in dict.fromkeys([low, high, *named]) if isinstance(each, int) and low <= each <= high
            ]
        changes = changes_between(before[1:], self.columns[1:])
        for slot, value in zip(
            slots, with_flags(old, changes, gives, options, draft.structure.counted, self.rng), strict=True
        ):
            draft.put(*slot, value)


def _columns(draft: InputDraft, claim: ListHas, rows: Sequence[Instance]) -> list[list[Any]]:
    """Raises Unknown if a row has no value."""
    columns = [[draft.value_of(part, row) for row in rows] for part in claim.key]
    if any(None in column for column in columns):
        raise Unknown
    return [list(columns[0][0])] if claim.is_of_word else columns


def list_holds(draft: InputDraft, claim: ListHas, at: Instance) -> bool:
    try:
        columns = _columns(draft, claim, list(instances(claim.domain, draft.values, at)))
    except Unknown:
        return True
    return claim.prop.check(keys_of(columns)) is None


def _replacements(draft: InputDraft, row: Sequence[Slot], sweep: Iterator[int], rng: Rng) -> Iterator[tuple[Slot, Any]]:
    for attempt in range(_TRIES):
        slot = rng.choice(row)
        low, high = draft.limits(slot)
        if options := draft.structure.options.get(slot.variable):
            option = rng.choice(options)
            yield slot, option if isinstance(option, str) else draft.with_amount(slot, draft.amount_of(slot, option))
        elif slot.variable.is_text:
            text = draft.with_amount(slot, min(high, draft.amount(slot) + (attempt > 2)))
            yield slot, with_other_character(text, draft.structure.alphabets[slot.variable], rng)
        else:
            amount, reach = draft.amount(slot), 4**attempt
            yield slot, draft.with_amount(slot, max(low, min(high, amount + rng.integer(-reach, reach))))
    if not row[0].variable.is_text:
        yield from ((row[0], draft.with_amount(row[0], amount)) for amount in sweep)


class EdgeRepair:
    """Moves one end of as few edges as it takes to meet a graph's demands, bar UNBRANCHED and BIPARTITE."""

    def __init__(self, draft: InputDraft, claim: GraphHas, at: Instance, rng: Rng) -> None:
        self._draft, self._claim, self._at, self._rng = draft, claim, at, rng
        self._graph = draft.structure.graphs[claim.key]
        self._first, self._last = draft.value_of(claim.first, at), draft.value_of(claim.last, at)
        # An edge is the end that stays, then the end that may move: a child keeps its one parent edge.
        self._ends = (claim.target, claim.source) if claim.directed else (claim.source, claim.target)
        if not isinstance(self._ends[1], Ref):
            self._ends = self._ends[::-1]
        rows = list(instances(claim.domain, draft.values, at))
        self._slots = _slots(draft, self._ends, rows)
        self._edges = [[draft.value_of(end, row) for end in self._ends] for row in rows]
        self._parts = Components()
        self._taken: set[tuple[int, ...]] = set()

    def repair(self) -> None:
        known = None not in (self._first, self._last, *(end for edge in self._edges for end in edge))
        if not known or not isinstance(self._ends[1], Ref) or not 0 <= self._last - self._first <= MAX_LENGTH:
            return
        demand, before = self._graph.demand, [edge[:] for edge in self._edges]
        forest, connected = is_forest(demand, self._claim.directed), Demand.CONNECTED in demand
        bad: list[int] = []  # Edges that have to move.
        spare: list[int] = []  # Edges that may move, because the others connect as much without them.
        for index in _chosen_first(self._draft, self._slots):
            edge = self._edges[index] = [max(self._first, min(self._last, end)) for end in self._edges[index]]
            if demand & (Demand.SIMPLE | Demand.ACYCLIC) and (edge[0] == edge[1] or self._key(edge) in self._taken):
                bad.append(index)
            elif not self._add(edge):
                (bad if forest else spare).append(index)
        if forest or connected:
            self._connect(bad, spare if connected else [])
        for index in bad:
            self._move(index)
        # By name, which puts `acyclic` before `tree`: turning edges at random would undo a rooted tree.
        for claim in sorted(self._graph.claims, key=lambda claim: claim.prop.name):
            self._finish(claim)
        self._write(before)

    def _key(self, edge: Sequence[int]) -> tuple[int, ...]:
        return tuple(edge if self._claim.directed else sorted(edge))

    def _add(self, edge: Sequence[int]) -> bool:
        self._taken.add(self._key(edge))
        return self._parts.merge(*edge)

    def _connect(self, bad: list[int], spare: list[int]) -> None:
        roots = {self._parts.find(vertex): vertex for vertex in range(self._first, self._last + 1)}
        others = list(roots.values())
        while len(others) > 1 and (bad or spare):
            edge = self._edges[(bad or spare).pop()]
            if self._parts.find(others[-1]) == self._parts.find(edge[0]):
                others[0], others[-1] = others[-1], others[0]
            edge[1] = others.pop()
            self._add(edge)

    def _move(self, index: int) -> None:
        edge = self._edges[index]
        for attempt in range(4 * _TRIES):
            # Every other time the end that should stay moves instead, as it may have no free neighbour left.
            end = 0 if attempt % 2 and len(self._slots[index]) > 1 else 1
            edge[end] = self._rng.integer(self._first, self._last)
            if edge[0] != edge[1] and self._key(edge) not in self._taken:
                break
        self._add(edge)

    def _finish(self, claim: GraphHas) -> None:
        """The property's own repair, which sees each edge as it is written."""
        way = 1 if self._ends == self._claim.key else -1
        edges = [(edge[0], edge[1]) if way > 0 else (edge[1], edge[0]) for edge in self._edges]
        marked = tuple(self._draft.value_of(vertex, self._at) for vertex in claim.marked)
        graph = Graph(edges, claim.directed, self._first, self._last, marked)
        if claim.prop.repair and None not in marked and graph_flaw(claim.prop.check, graph):
            claim.prop.repair(graph, self._rng)
            self._edges = [list(edge[::way]) for edge in graph.edges]

    def _write(self, before: Sequence[Sequence[int]]) -> None:
        moved = [index for index, edge in enumerate(self._edges) if edge != before[index]]
        # Keep a convention such as `u < v`, which another constraint may demand.
        rising = all(one <= other for one, other in before) and not self._claim.directed
        for index in moved:
            slots, edge = self._slots[index], self._edges[index]
            if all(isinstance(end, Ref) for end in self._ends):
                for slot, end in zip(slots, sorted(edge) if rising else edge, strict=True):
                    self._draft.put(*slot, end)
            else:
                self._draft.put(*slots[-1], edge[1])

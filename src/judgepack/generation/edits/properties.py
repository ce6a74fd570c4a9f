"""Repairs of whole lists: order, distinctness, permutations and graphs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from judgepack.generation.edits.anatomy import is_text
from judgepack.generation.edits.draft import MAX_LENGTH, InputDraft, Slot
from judgepack.generation.edits.resize import Components
from judgepack.generation.edits.text import with_other_character
from judgepack.language.evaluate import Instance, instances
from judgepack.language.model import Expr, GraphProperty, ListProperty, Ref
from judgepack.language.walk import walk
from judgepack.shapes.rng import Rng

_TRIES = 12


def _slots(draft: InputDraft, exprs: Sequence[Expr], rows: Sequence[Instance]) -> list[list[Slot]]:
    """For each row, the first slot in each expression that has one."""
    refs = [ref for expr in exprs if (ref := next((part for part in walk(expr) if isinstance(part, Ref)), None))]
    return [[slot for ref in refs if (slot := draft.slot_of(ref, row))] for row in rows]


def _keys(draft: InputDraft, exprs: Sequence[Expr], rows: Sequence[Instance]) -> list[tuple[Any, ...]]:
    return [tuple(draft.value_of(expr, row) for expr in exprs) for row in rows]


def _chosen_first(draft: InputDraft, slots: Sequence[Sequence[Slot]]) -> list[int]:
    return sorted(range(len(slots)), key=lambda index: draft.chosen.isdisjoint(slots[index]))


def list_holds(draft: InputDraft, rule: ListProperty, at: Instance) -> bool:
    keys = _keys(draft, rule.key, list(instances(rule.domain, draft.values, at)))
    if any(None in key for key in keys):
        return True
    if rule.function == "permutation":
        return sorted(keys) == [(rank,) for rank in range(1, len(keys) + 1)]
    in_order = rule.function == "distinct" or keys == sorted(keys)
    return in_order and (rule.function == "sorted" or len(set(keys)) == len(keys))


def repair_list(draft: InputDraft, rule: ListProperty, at: Instance, rng: Rng) -> None:
    if list_holds(draft, rule, at):
        return
    rows = list(instances(rule.domain, draft.values, at))
    slots = _slots(draft, rule.key, rows)
    if not all(slots):
        return
    if rule.function in ("distinct", "increasing"):
        _make_distinct(draft, rule, rows, slots, rng)
    keys = _keys(draft, rule.key, rows)
    if rule.function == "distinct" or any(None in key for key in keys):
        return
    order = sorted(range(len(rows)), key=keys.__getitem__)
    if rule.function == "permutation":
        for rank, index in enumerate(order, 1):
            slot = slots[index][0]
            if keys[index][0] != rank:
                draft.put(*slot, draft.with_amount(slot, draft.amount(slot) + rank - keys[index][0]))
        return
    before = [[draft.get(*slot) for slot in row] for row in slots]
    for row, index in zip(slots, order, strict=True):
        for slot, value in zip(row, before[index], strict=True):
            draft.put(*slot, value)


def _make_distinct(
    draft: InputDraft, rule: ListProperty, rows: Sequence[Instance], slots: Sequence[Sequence[Slot]], rng: Rng
) -> None:
    keys = _keys(draft, rule.key, rows)
    taken, seen = set(keys), set()
    low, high = draft.limits(slots[0][0])
    # One sweep serves all rows, so that a crowded range costs no more than its width.
    sweep = iter(range(low, min(high, low + 2 * len(rows)) + 1))
    for index in _chosen_first(draft, slots):
        if keys[index] not in seen:
            seen.add(keys[index])
            continue
        for slot, value in _replacements(draft, slots[index], sweep, rng):
            draft.put(*slot, value)
            if (key := _keys(draft, rule.key, [rows[index]])[0]) not in taken:
                taken.add(key)
                break


def _replacements(draft: InputDraft, row: Sequence[Slot], sweep: Iterator[int], rng: Rng) -> Iterator[tuple[Slot, Any]]:
    for attempt in range(_TRIES):
        slot = rng.choice(row)
        low, high = draft.limits(slot)
        if options := draft.anatomy.options.get(slot.variable):
            option = rng.choice(options)
            yield slot, option if isinstance(option, str) else draft.with_amount(slot, draft.amount_of(slot, option))
        elif is_text(slot.variable):
            text = draft.with_amount(slot, min(high, draft.amount(slot) + (attempt > 2)))
            yield slot, with_other_character(text, draft.anatomy.alphabets[slot.variable], rng)
        else:
            amount, reach = draft.amount(slot), 4**attempt
            yield slot, draft.with_amount(slot, max(low, min(high, amount + rng.integer(-reach, reach))))
    if not is_text(row[0].variable):
        yield from ((row[0], draft.with_amount(row[0], amount)) for amount in sweep)


class EdgeRepair:
    """Moves one end of as few edges as it takes to give a graph all its properties, bar `path` and `bipartite`."""

    def __init__(self, draft: InputDraft, rule: GraphProperty, at: Instance, rng: Rng) -> None:
        self._draft, self._rule, self._rng = draft, rule, rng
        self._properties = draft.anatomy.graphs[rule.source, rule.target].properties
        self._first, self._last = draft.value_of(rule.first, at), draft.value_of(rule.last, at)
        # An edge is the end that stays, then the end that may move: a child keeps its one parent edge.
        self._ends = (rule.target, rule.source) if rule.directed else (rule.source, rule.target)
        if not isinstance(self._ends[1], Ref):
            self._ends = self._ends[::-1]
        rows = list(instances(rule.domain, draft.values, at))
        self._slots = _slots(draft, self._ends, rows)
        self._edges = [list(key) for key in _keys(draft, self._ends, rows)]
        self._parts = Components()
        self._taken: set[tuple[int, ...]] = set()

    def repair(self) -> None:
        known = None not in (self._first, self._last, *(end for edge in self._edges for end in edge))
        if not known or not isinstance(self._ends[1], Ref) or not 0 <= self._last - self._first <= MAX_LENGTH:
            return
        wanted, before = self._properties, [edge[:] for edge in self._edges]
        is_forest = bool(wanted & {"tree", "path"}) or ("acyclic" in wanted and not self._rule.directed)
        bad: list[int] = []
        spare: list[int] = []
        for index in _chosen_first(self._draft, self._slots):
            edge = self._edges[index] = [max(self._first, min(self._last, end)) for end in self._edges[index]]
            if wanted & {"simple", "acyclic"} and (edge[0] == edge[1] or self._key(edge) in self._taken):
                bad.append(index)
            elif not self._add(edge):
                (bad if is_forest else spare).append(index)
        if is_forest or "connected" in wanted:
            self._connect(bad, spare if "connected" in wanted else [])
        for index in bad:
            self._move(index)
        if "acyclic" in wanted and self._rule.directed:
            self._turn_cycles()
        if "tree" in wanted and self._rule.directed and isinstance(self._ends[0], Ref):
            self._turn_from_root()
        self._write(before)

    def _key(self, edge: Sequence[int]) -> tuple[int, ...]:
        return tuple(edge if self._rule.directed else sorted(edge))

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
            edge[1 - (attempt % 2 and len(self._slots[index]) > 1)] = self._rng.integer(self._first, self._last)
            if edge[0] != edge[1] and self._key(edge) not in self._taken:
                break
        self._add(edge)

    def _turn_cycles(self) -> None:
        for _ in range(_TRIES):
            sorter: TopologicalSorter[int] = TopologicalSorter()
            for edge in self._edges:
                sorter.add(*edge)
            try:
                return sorter.prepare()
            except CycleError as error:
                cycle = error.args[1]
                step = self._rng.integer(0, len(cycle) - 2)
                self._edges[self._edges.index([cycle[step + 1], cycle[step]])].reverse()

    def _turn_from_root(self) -> None:
        touching = defaultdict(list)
        for edge in self._edges:
            for end in edge:
                touching[end].append(edge)
        queue = [min(touching.keys() - {target for target, _ in self._edges}, default=self._first)]
        for parent in queue:
            for edge in touching.pop(parent, ()):
                if (child := sum(edge) - parent) in touching:
                    edge[:] = child, parent
                    queue.append(child)

    def _write(self, before: Sequence[Sequence[int]]) -> None:
        moved = [index for index, edge in enumerate(self._edges) if edge != before[index]]
        # Keep a convention such as `u < v`, which another constraint may demand.
        rising = all(one <= other for one, other in before) and not self._rule.directed
        for index in moved:
            slots, edge = self._slots[index], self._edges[index]
            if all(isinstance(end, Ref) for end in self._ends):
                for slot, end in zip(slots, sorted(edge) if rising else edge, strict=True):
                    self._draft.put(*slot, end)
            else:
                self._draft.put(*slots[-1], edge[1])

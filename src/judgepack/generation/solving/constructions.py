"""Hands numbers, lists and graphs to the functions with which their properties construct them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.spelling import automaton_of
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import full, take
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.draft import TableDraft
from judgepack.generation.solving.frames import Frame, remembered_check
from judgepack.language.model import GraphHas, Kind, ListHas, NumberHas, Ref, Variable
from judgepack.properties.parts import keys_of
from judgepack.properties.runtime import Graph, graph_flaw
from judgepack.shapes.rng import Rng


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


def construct_lists(draft: TableDraft, step: Step) -> None:
    """It may rewrite names that were drawn earlier, so only the validator can tell that the result is legal."""
    for fact in step.constructed:
        body, table = fact.body, draft.table
        assert isinstance(body, ListHas | GraphHas)
        if isinstance(body, ListHas) and not all(isinstance(part, Ref) for part in body.key):
            continue  # No value can be written to `a + b`, so that is left to chance.
        outer = draft.failing(fact) if isinstance(body, ListHas) else draft.root.instances(fact.domain)
        if not outer.size:
            continue
        inner = outer.instances(body.domain)
        table.doubtful = True
        table.work.spend(inner.size)
        lists = _lists(draft, body, outer, inner) if isinstance(body, ListHas) else _graphs(draft, body, outer)
        for index, part in enumerate(body.key):
            if isinstance(part, Ref):
                columns = [each[index] for each in lists]
                is_word = isinstance(body, ListHas) and body.is_of_word
                _write(draft, inner, part, list(map("".join, columns) if is_word else chain.from_iterable(columns)))
        draft.require([fact])


def _lists(draft: TableDraft, body: ListHas, outer: Frame, inner: Frame) -> list[list[list[Any]]]:
    assert callable(body.prop.construct)
    lists = outer.lists(body)
    refs = [part for part in body.key if isinstance(part, Ref)]
    allowed = [_allowed(draft, ref, {each.variable for each in refs}, outer, inner) for ref in refs]
    for columns, *choices in zip(lists, *allowed, strict=True):
        if all(choices):
            body.prop.construct(_DrawnList(draft.rng, columns, choices))
    return lists


def _allowed(draft: TableDraft, ref: Ref, names: set[Variable], outer: Frame, inner: Frame) -> list[Sequence[Any]]:
    """For each list, the values that all of its rows may take, whatever the property's `names` come to hold."""
    encoded, step = draft.analysis.encoded, draft.analysis.steps[ref.variable]
    if step.role is Role.TEXT:
        return [sorted(automaton_of(step).alphabet.decode())] * outer.size
    if step.options is not None and encoded.is_code(ref.variable):
        return [sorted({char for code in step.options for char in encoded.vocabulary[code]})] * outer.size
    groups, rows = inner.within(outer), inner.rows_of(ref)
    low, high = (take(end, rows) for end in ColumnDraft(draft, step).limits(ignoring=names))
    ends = zip(groups.reduce(np.maximum, low).tolist(), groups.reduce(np.minimum, high).tolist(), strict=True)
    spans = [range(least, most + 1) for least, most in ends]
    return [span if step.options is None else [each for each in step.options if each in span] for span in spans]


def _graphs(draft: TableDraft, body: GraphHas, outer: Frame) -> list[list[list[Any]]]:
    assert callable(body.prop.construct)
    vertices = (full(outer.value(vertex), outer.size).tolist() for vertex in body.vertices)
    lists = []
    for columns, first, last, *marked in zip(outer.lists(body), *vertices, strict=True):
        graph = Graph(keys_of(columns), body.directed, first, last, tuple(marked))
        if graph_flaw(body.prop.check, graph):
            body.prop.construct(graph, draft.rng)
        lists.append([[u for u, _ in graph.edges], [v for _, v in graph.edges]])
    return lists


def _write(draft: TableDraft, inner: Frame, ref: Ref, values: list[Any]) -> None:
    encoded, column, rows = draft.analysis.encoded, draft.table.columns[ref.variable], inner.rows_of(ref)
    if ref.variable.kind is not Kind.INT:
        column[rows] = values
        return
    if encoded.is_code(ref.variable):
        values = [encoded.codes.get(text, old) for text, old in zip(values, column[rows].tolist(), strict=True)]
    draft.table.columns[ref.variable] = exact.put(column, len(column), rows, exact.compact(np.array(values, object)))

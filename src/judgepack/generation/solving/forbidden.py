"""Takes the edges that a rule forbids, as `(u, v) != (1, n)` does, out of graphs that have their properties already."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.facts import Fact, negated
from judgepack.generation.columns import exact
from judgepack.generation.columns.groups import Groups, combined, deal, repeats
from judgepack.generation.solving.draft import TableDraft, blame
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.graph_request import GraphRequest
from judgepack.generation.solving.table import MAX_VALUES
from judgepack.language.edge_counts import vertex_count
from judgepack.language.model import Compare, Expr, GraphHas, OverList, Ref, Variable
from judgepack.language.walk import each_of, parts_of, walk
from judgepack.properties.parts import Demand
from judgepack.shapes.rng import Ints, Rng
from judgepack.shapes.trees import Edges

_TIGHT = 6
"""A graph with no more than this many pairs of vertices for each edge has them listed in full, rather than sampled."""
_SPARE_PAIRS = 16
_ROUNDS, _PATIENCE = 32, 4


def forbids_edges(fact: Fact, ends: list[Variable]) -> bool:
    """Whether all that a fact says of the ends in a row is that they differ from given values."""

    def has_end(expr: Expr) -> bool:
        return any(refs_to(end, expr) for end in ends)

    if fact.domain.binders != each_of(*ends[0].axes).binders:
        return False
    if any(isinstance(part, OverList) and has_end(part) for part in walk(*fact.exprs)):
        return False
    options = (*map(negated, parts_of(fact.domain.condition, "and")), *parts_of(fact.body, "or"))
    return all(
        isinstance(option, Compare) and option.ops == ("!=",) and not all(map(has_end, option.operands))
        for option in filter(has_end, options)
    )


def remove_forbidden(draft: TableDraft, rules: list[Fact], fact: Fact, request: GraphRequest, outer: Frame) -> None:
    """As far as that goes, in the graphs of `fact` that `outer` has. Raises Stuck if one has too many edges for it."""
    graph = fact.body
    assert isinstance(graph, GraphHas) and isinstance(graph.source, Ref) and isinstance(graph.target, Ref)
    inner = outer.instances(graph.domain)
    lists, vertices = inner.within(outer), Groups(exact.full(outer.value(vertex_count(graph)), outer.size))
    rows, first = inner.rows_of(graph.source), lists.spread(outer.value(graph.first))
    ends, columns = (graph.source.variable, graph.target.variable), draft.table.columns
    edges = Edges(*(exact.compact(columns[end][rows] - first) for end in ends))
    mover = _EdgeMover(draft.rng, edges, vertices, lists, request.directed and not request.ascending)
    is_one_way = request.directed and request.ascending  # Then no edge can close a cycle, and the labels are fixed.
    can_move = request.demand in (Demand.SIMPLE | Demand.ACYCLIC if is_one_way else Demand.SIMPLE)
    if not can_move and (is_one_way or vertices.size > MAX_VALUES):
        return
    can_flip = not request.directed and len(np.unique(edges.u < edges.v)) > 1
    counts: list[int] = []
    for round_ in count():
        broken = [(rule, frame) for rule in rules if (frame := draft.failing(rule)).size]
        if not broken:
            return
        forbidden = np.flatnonzero(np.isin(rows, np.concatenate([frame.rows_of(graph.source) for _, frame in broken])))
        counts.append(len(forbidden))
        # Moves may need a few rounds for their last edge, but relabelling does not get better.
        is_stalled = not can_move and round_ >= _PATIENCE and counts[-1] >= counts[-_PATIENCE]
        if round_ == _ROUNDS or is_stalled or mover.is_full:
            break
        if can_flip and round_ % 2 == 0:
            mover.flip(forbidden)
        elif can_move:
            mover.move(forbidden)
        else:
            mover.relabel(forbidden)
        for end, values in zip(ends, mover.edges, strict=True):
            columns[end] = exact.put(columns[end], len(columns[end]), rows, values + first)
    if mover.is_full and Demand.SIMPLE in request.demand:
        reasons = (*broken[0][0].reasons, *fact.reasons)
        raise blame(replace(fact, reasons=reasons), outer.picked(np.unique(lists.owner[forbidden])))


class _EdgeMover:
    """The edges of all the graphs in a file, on vertices that count from 0 in each."""

    def __init__(self, rng: Rng, edges: Edges, vertices: Groups, lists: Groups, has_both_ways: bool) -> None:
        """With `has_both_ways`, an edge and its reverse differ."""
        self.edges, self._rng, self._vertices, self._lists = edges, rng, vertices, lists
        self._has_both_ways = has_both_ways
        self._vacated = np.empty((3, 0), np.int64)
        """The graph and the two ends of each pair that an edge was moved away from."""
        self.is_full = False
        """Whether some edge has found no unused pair."""

    def flip(self, rows: Ints) -> None:
        self._put(rows, self.edges.v[rows], self.edges.u[rows])

    def move(self, rows: Ints) -> None:
        """To unused pairs. That keeps a graph simple, but may cut it in two or close a cycle."""
        rows, u, v = self._unused_pairs(rows)
        vacated = np.stack([self._lists.owner[rows], self.edges.u[rows], self.edges.v[rows]])
        self._vacated = np.concatenate([self._vacated, vacated], axis=1)
        self._put(rows, *self._turned(rows, u, v))

    def relabel(self, rows: Ints) -> None:
        """In each graph, an unused pair trades numbers with the ends of one edge. That keeps every property."""
        owner, vertices = self._lists.owner, self._vertices
        rows, u, v = self._unused_pairs(rows[np.unique(owner[rows], return_index=True)[1]])
        starts = vertices.starts[owner[rows]]
        old_u, old_v = self.edges.u[rows], self.edges.v[rows]
        labels = vertices.position.copy()
        # If the first trade has given away the number of the second end, its new holder makes the second trade.
        for one, other in (u, old_u), (v, np.where(old_v == u, old_u, old_v)):
            labels[starts + one], labels[starts + other] = labels[starts + other], labels[starts + one]
        offset, every_row = vertices.starts[owner], np.arange(len(owner))
        self.edges = self._turned(every_row, labels[offset + self.edges.u], labels[offset + self.edges.v])

    def _put(self, rows: Ints, u: Ints, v: Ints) -> None:
        self.edges = Edges(self.edges.u.copy(), self.edges.v.copy())
        self.edges.u[rows], self.edges.v[rows] = u, v

    def _turned(self, rows: Ints, u: Ints, v: Ints) -> Edges:
        """So that the lower end stays where each row has it, since a rule such as `u < v` may hold."""
        if self._has_both_ways:
            return Edges(u, v)
        keeps = (u < v) == (self.edges.u[rows] < self.edges.v[rows])
        return Edges(np.where(keeps, u, v), np.where(keeps, v, u))

    def _unused_pairs(self, rows: Ints) -> tuple[Ints, Ints, Ints]:
        """The rows that find one, and for each a different pair of its graph."""
        lists, sizes = self._lists, self._vertices.counts
        needs = np.bincount(lists.owner[rows], minlength=len(sizes))
        is_tight = sizes * sizes <= _TIGHT * lists.counts + _SPARE_PAIRS
        pool = Groups(np.where(is_tight, sizes * sizes, 4 * needs + _SPARE_PAIRS) * (needs > 0))
        n = sizes[pool.owner]
        pairs = np.where(is_tight[pool.owner], pool.position, self._rng.integers(0, n * n - 1, pool.size))
        taken = np.concatenate([np.stack([lists.owner, *self.edges]), self._vacated], axis=1)
        graphs, u, v = np.concatenate([taken, np.stack([pool.owner, pairs // n, pairs % n])], axis=1)
        ends = (u, v) if self._has_both_ways else (np.minimum(u, v), np.maximum(u, v))
        is_unused: Any = u != v
        is_unused[: taken.shape[1]] = False
        is_unused[repeats(combined(graphs, *ends))] = False
        unused = np.flatnonzero(is_unused)
        takers, items = deal(self._rng, lists.owner[rows], graphs[unused], len(sizes))
        self.is_full |= len(takers) < len(rows)
        return rows[takers], u[unused[items]], v[unused[items]]

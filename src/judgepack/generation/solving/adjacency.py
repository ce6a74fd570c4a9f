"""Fills adjacency lists with graphs that have the declared properties.

The lengths of the lists are drawn first, like any sizes, and say how many edges each graph has. A graph in the style's
shape then replaces them with its own degrees. Where that breaks a constraint, `degrees.py` builds on those drawn.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from judgepack.generation.analysis.adjacency import AdjacencyLists, adjacency_lists, has_distinct_entries
from judgepack.generation.analysis.steps import Step
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import full
from judgepack.generation.columns.groups import Groups, combined
from judgepack.generation.solving import graphs
from judgepack.generation.solving.degrees import ListedEdges, with_degrees
from judgepack.generation.solving.draft import TableDraft
from judgepack.generation.solving.table import Exhausted, Stuck
from judgepack.generation.style import shape_of
from judgepack.language.edge_counts import vertex_count
from judgepack.language.model import Each, GraphHas, Letter
from judgepack.language.structure import plain_name
from judgepack.language.walk import variables_in, walk
from judgepack.properties.parts import Demand
from judgepack.shapes.against.graphs import WORST_GRAPHS
from judgepack.shapes.rng import Ints

_FEW_EDGES = 100
_CALLS = 4
"""What a candidate costs before it touches any row, in rounds of numpy calls."""


def build_adjacency(draft: TableDraft, step: Step) -> bool:
    """Whether that worked. If not, the table is as it was, for chance to try. Raises Stuck or Exhausted."""
    lists = adjacency_lists(step, draft.analysis.encoded)
    if not lists or draft.style.picks is not None:
        return False
    builder = _Builder(draft, step, lists)
    return builder.has_row_for_each_vertex() and builder.build()


class _Builder:
    def __init__(self, draft: TableDraft, step: Step, lists: AdjacencyLists) -> None:
        self.draft, self.step, self.lists = draft, step, lists
        self.claims = [fact.body for fact in step.graphs if isinstance(fact.body, GraphHas)]
        self.outer = draft.frame(lists.rows.parent)
        self.first = self.outer.value(self.claims[0].first)
        self.vertices, self.drawn = draft.table.groups[lists.rows], draft.table.groups[lists.entries]
        self.weights = graphs.weights_beside(draft, step)
        request = graphs.request_for(self.claims, step)
        if has_distinct_entries(step) or not all(claim.prop.allows_repeats for claim in self.claims):
            request = replace(request, demand=request.demand | Demand.SIMPLE)
        needs_route = any(claim.prop.joins_marked for claim in self.claims)
        self.request = replace(request, asks=draft.style.asks or needs_route, heaviest=graphs.heaviest_of(self.weights))
        fields = ("trees", "graphs") if request.is_tree else ("graphs", "trees")
        self.shape = shape_of(draft.style, step, *fields)[1]
        if needs_route and self.shape in ("components", "rings", "mixed"):  # These may fall apart.
            self.shape = "random"
        self.lists_parents = request.is_tree and request.directed and self.claims[0].target == lists.owner
        """Other properties still hold when every edge is turned round, so there the arrow does not matter."""

    def has_row_for_each_vertex(self) -> bool:
        main, vertices = self.claims[0], self.vertices
        if exact.least(vertices.counts) < 1 or exact.magnitude(self.first) > 1 << 40:
            return False
        owners = self.outer.inside(main.domain.binders[0]).value(self.lists.owner)
        is_numbered = not exact.anywhere(owners != vertices.spread(self.first) + vertices.position)
        return is_numbered and not exact.anywhere(self.outer.value(vertex_count(main)) != vertices.counts)

    def build(self) -> bool:
        """Each graph takes the first candidate that breaks no fact."""
        draft, vertices, table = self.draft, self.vertices, self.draft.table
        pending = np.ones(len(vertices.counts), bool)
        is_fixed = full(not self._may_change_degrees(), len(pending))
        entries = np.zeros(self.drawn.size, np.int64)
        if kept := draft.kept(self.step):
            kept_vertices = vertices.sums(draft.kept_rows(self.lists.rows))
            pending, is_fixed = kept_vertices < vertices.counts, is_fixed | (kept_vertices > 0)
            entries = kept[1] - self._firsts(self.drawn.owner)
        edges = ListedEdges(self.drawn.owner, entries, np.ones(self.drawn.size, np.int64), ~pending)
        self._write(edges)
        if kept:
            pending |= self._breaking()  # The earlier pass may have been stuck in these very lists.
        shaped = self._shaped(pending & ~is_fixed) if (pending & ~is_fixed).any() else ()
        by_degree = () if self.lists_parents else with_degrees(draft.rng, self.request, vertices, self.drawn.counts)
        for candidate in chain(shaped, by_degree) if pending.any() else ():
            table.work.spend(vertices.size + len(candidate.rows), 2)
            table.work.spend(0, _CALLS)
            changed = vertices.sums(np.bincount(candidate.rows, minlength=vertices.size) != self.drawn.counts) > 0
            if not (trying := pending & candidate.is_sound & ~(is_fixed & changed)).any():
                continue
            edges = self._replaced(edges, candidate, trying)
            self._write(edges)
            pending &= ~trying | self._breaking()
            if not pending.any():
                break
        if 2 * vertices.counts[pending].sum() > vertices.size:
            if not self._chance_may_do():
                table.work.reasons = (*table.work.reasons, *self.step.graphs[0].reasons)
                raise Exhausted
            self._restore()
            return False
        alike = all(graphs.same_edges(claim, self.claims[0]) for claim in self.claims)
        alike &= all(fact.domain == self.step.graphs[0].domain for fact in self.step.graphs)
        table.doubtful |= bool(self.step.constructed) or not (alike and graphs.is_sure(self.claims, self.request))
        if pending.any():
            raise Stuck(table.work.reasons or self.step.graphs[0].reasons, self.lists.rows.parent, pending.nonzero()[0])
        draft.open(self.lists.entries)
        if self.shape in WORST_GRAPHS:
            draft.suggested |= {weight.variable: edges.weights for weight in self.weights}
        return True

    def _chance_may_do(self) -> bool:
        """Whether random entries might have the properties. Finding out takes seconds at full size."""
        if self.drawn.size <= _FEW_EDGES or self.request.demand in Demand.SIMPLE:
            return True
        # A bound such as `p[i][j] < i` rules out cycles, and a graph with few edges often has none.
        bounds = walk(*(limit.rest_expr for limit in self.step.limits))
        is_sparse = self.drawn.size < self.vertices.size - len(self.vertices.counts)
        return is_sparse or any(isinstance(part, Letter) for part in bounds)

    def _may_change_degrees(self) -> bool:
        """Not once they have been used for anything else."""
        table, degree, entries = self.draft.table, self.lists.degree, self.lists.entries
        others = (table.encoded.lengths[axis] for axis in table.groups if axis and axis is not entries)
        is_used = degree in variables_in(*others) or any(entries in each.axes for each in table.columns)
        return degree is not None and not is_used

    def _shaped(self, wanted: Any) -> Iterator[ListedEdges]:
        """The most scrambled first: other constraints may fix the root, forbid loops, or make all edges rise."""
        rng, vertices = self.draft.rng, self.vertices
        edges = Groups(vertices.sums(self.drawn.counts)[wanted])
        starts, count = edges.spread(vertices.starts[wanted]), plain_name(vertex_count(self.claims[0]))
        route = graphs.route_in(self.draft, count, self.outer, self.first, vertices.counts)
        rising = replace(self.request, demand=self.request.demand | Demand.SIMPLE, ascending=True)
        for request in self.request, rising:
            if (built := graphs.all_graphs(rng, request, self.shape, Groups(vertices.counts[wanted]), edges)) is None:
                return
            u, v = (built.v, built.u) if self.lists_parents else (built.u, built.v)
            numberings = [vertices.position, vertices.spread(vertices.counts - 1) - vertices.position]
            if self.shape not in graphs.IN_ORDER:
                # With `asks`, the shape's root is the start, which is the first vertex unless the input names one.
                ways = (replace(self.request, asks=asks) for asks in sorted({request.asks, True}))
                shuffled = (graphs.new_labels(rng, way, vertices, route, vertices.counts - 1) for way in ways)
                numberings[:0] = [labels for labels in shuffled if labels is not None]
            if not request.directed and rng.chance(0.5):  # Either end may list the edge.
                turned = rng.chances(0.5, edges.size)
                owners, entries = (numberings[0][starts + np.where(turned, *ends)] for ends in ((v, u), (u, v)))
                yield ListedEdges(starts + owners, entries, built.weights, wanted)
            for labels in numberings:
                yield ListedEdges(starts + labels[starts + u], labels[starts + v], built.weights, wanted)

    def _replaced(self, old: ListedEdges, new: ListedEdges, chosen: Any) -> ListedEdges:
        """With the new edges in the chosen graphs, in the order of the file."""
        staying = np.flatnonzero(~chosen[self.vertices.owner[old.rows]])
        coming = self.draft.rng.shuffled(np.flatnonzero(chosen[self.vertices.owner[new.rows]]))
        rows, entries, weights = (
            np.concatenate([before[staying], after[coming]]) for before, after in zip(old[:3], new[:3], strict=True)
        )
        direction = 1 if self.step.least_gaps else -1 if self.step.most_gaps else 0
        order = np.argsort(combined(rows, entries * direction), kind="stable")
        return ListedEdges(rows[order], entries[order], weights[order], old.is_sound)

    def _firsts(self, rows: Ints) -> Any:
        return exact.take(self.first, self.vertices.owner[rows])

    def _write(self, edges: ListedEdges) -> None:
        self._lay_out(Groups.owning(edges.rows, self.vertices.size))
        self.draft.table.columns[self.step.variable] = edges.entries + self._firsts(edges.rows)

    def _restore(self) -> None:
        self._lay_out(self.drawn)
        del self.draft.table.columns[self.step.variable]
        self.draft.table.doubtful = True

    def _lay_out(self, lists: Groups) -> None:
        self.draft.table.groups[self.lists.entries] = lists
        if self.lists.degree:
            self.draft.table.columns[self.lists.degree] = lists.counts

    def _breaking(self) -> Any:
        """For each graph, whether its lists or their lengths break a fact that can be tested by now."""
        draft, lists = self.draft, self.lists
        facts = [fact for variable in draft.table.columns for fact in draft.analysis.steps[variable].facts]
        breaking = np.zeros(len(self.vertices.counts), bool)
        for fact in (*facts, *draft.analysis.axis_facts[lists.entries]):
            if fact in self.step.graphs or fact.needs.isdisjoint((lists.degree, lists.entries)):
                continue
            if (failing := draft.failing(fact)).size:
                draft.table.work.reasons = fact.reasons
                cases = lists.rows.parent
                breaking[failing.at(cases) if cases and Each(cases) in fact.domain.binders else slice(None)] = True
            if breaking.all():
                break
        return breaking

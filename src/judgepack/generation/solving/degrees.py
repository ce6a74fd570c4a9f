"""The lengths of adjacency lists: fits them to the number of edges, and builds graphs that have them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from judgepack.generation.analysis.adjacency import edge_totals
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import full, larger, smaller
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.graph_request import GraphRequest
from judgepack.generation.solving.table import MAX_VALUES
from judgepack.generation.solving.totals import share
from judgepack.language.edge_counts import is_forest
from judgepack.properties.parts import Demand
from judgepack.shapes.rng import Ints, Rng


class ListedEdges(NamedTuple):
    """The edges of all the graphs in a file."""

    rows: Ints
    """The vertex that lists each edge, counted through the file."""
    entries: Ints
    """The vertex that is listed, counted from 0 in its graph."""
    weights: Ints
    is_sound: Any
    """For each graph, whether it has the properties."""


def fit_degrees(column: ColumnDraft) -> None:
    """Settle each graph's number of edges first. Met one by one, its narrow bounds would keep undoing each other."""
    draft, vertices, rng, split = column.draft, column.groups, column.rng, column.draft.style.split
    totals = edge_totals(column.step, draft.analysis.steps.values(), draft.analysis.encoded)
    if not totals or not column.is_direct:
        return
    count, cases = len(vertices.counts), column.step.variable.axes[-1].parent
    least = vertices.sums(column.low)
    fewest, most, in_file = least, vertices.sums(column.high), MAX_VALUES
    for total in totals:
        frame = draft.root.instances(total.fact.domain)
        if not frame.size:
            continue
        bound = exact.floor_divide(frame.value(total.rest), abs(total.factor))
        if len(total.aggregate.domain.binders) == 1:
            graphs = full(frame.at(cases), frame.size)
            if total.factor > 0:
                fewest = larger(fewest, exact.put(0, count, graphs, -bound))
            else:
                most = smaller(most, exact.put(most, count, graphs, bound))
        elif total.factor < 0 and not total.fact.domain.binders:
            in_file = min(in_file, exact.least(bound))
    extra = exact.compact(larger(smaller(vertices.sums(column.values), most) - fewest, 0))
    if int(extra.sum()) > (spare := max(in_file - int(fewest.sum()), 0)):
        extra = share(rng, extra, np.array([spare]), Groups.single(count), split)
    above = exact.compact(fewest + extra - least)
    kept = share(rng, column.values - column.low, above, vertices, split)
    added = share(rng, column.high - column.low - kept, above - vertices.sums(kept), vertices, split)
    column.store(column.low + kept + added)


def with_degrees(rng: Rng, request: GraphRequest, vertices: Groups, degrees: Ints) -> Iterator[ListedEdges]:
    """The vertices stand in a line, and each lists some of those ahead, going round the end if cycles are allowed.

    Where a vertex has no room for its degree, the degrees change a little.
    """
    demand = request.demand
    if is_forest(demand, request.directed):
        ways = [_spanned]
    elif Demand.BIPARTITE in demand:
        return
    else:
        ways = [_chained, _spanned] if Demand.CONNECTED in demand and not request.strong else [_chained]
    for line, lengths in _lines(rng, vertices, degrees):
        for way in ways:
            lists, steps, is_sound = way(rng, request, vertices, lengths)
            graph = vertices.owner[lists.owner]
            starts = vertices.starts[graph]
            listed = starts + (lists.owner - starts + steps) % vertices.counts[graph]
            weights = rng.integers(1, request.heaviest, lists.size)
            yield ListedEdges(line[lists.owner], line[listed] - starts, weights, is_sound)


def _lines(rng: Rng, vertices: Groups, degrees: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Orders of the vertices, each with the degrees in that order."""
    chance = rng.permutation(vertices.size)
    leaves_last = vertices.order(-np.sign(degrees), chance)
    from_first = vertices.order(np.sign(vertices.position), -np.sign(degrees), chance)
    yield from_first, degrees[leaves_last]  # Vertices trade degrees, so that the first can be a root.
    longest_first = vertices.order(-degrees, chance)  # This leaves the most room.
    for line in from_first, longest_first, np.arange(vertices.size), vertices.order(-vertices.position):
        yield line, degrees[line]


def _chained(rng: Rng, request: GraphRequest, vertices: Groups, degrees: Ints) -> tuple[Groups, Ints, Any]:
    """If the graph should be connected, each vertex lists the next."""
    n = vertices.spread(vertices.counts)
    if Demand.ACYCLIC in request.demand:
        room = n - 1 - vertices.position
    elif Demand.SIMPLE in request.demand:
        room = np.full(vertices.size, (n - 1) // (1 if request.directed else 2))  # Or both ends might list one edge.
    else:
        room = np.full(vertices.size, np.maximum(n - 1, 1))
    lists = Groups(_within(request, vertices, degrees, room))
    steps = _steps(rng, lists, room)
    if request.asks or Demand.CONNECTED in request.demand:
        steps[lists.position == 0] = 1
    needs_next = (vertices.position < n - 1) | (request.strong & (n > 1))
    is_chain = vertices.sums(needs_next & (lists.counts == 0)) == 0
    return lists, steps, is_chain | (Demand.CONNECTED not in request.demand)


def _spanned(rng: Rng, request: GraphRequest, vertices: Groups, degrees: Ints) -> tuple[Groups, Ints, Any]:
    """The first edges form a tree, level by level, or a forest if they are too few. The others lead ahead."""
    room = vertices.spread(vertices.counts - 1) - vertices.position
    lists = Groups(_within(request, vertices, degrees, room))
    edges = Groups(vertices.sums(lists.counts))
    tree_edges = np.minimum(edges.counts, vertices.counts - 1)
    in_tree = edges.position < edges.spread(tree_edges)
    steps = edges.spread(vertices.counts - tree_edges) + edges.position - vertices.position[lists.owner]
    children = lists.sums(in_tree)
    steps[~in_tree] = _steps(rng, Groups(lists.counts - children), room - children)
    is_sound = edges.sums(steps < 1) == 0
    if request.demand & (Demand.TREE | Demand.CONNECTED):
        is_sound &= tree_edges == vertices.counts - 1
    if is_forest(request.demand, request.directed):
        is_sound &= tree_edges == edges.counts
    if Demand.UNBRANCHED in request.demand:
        is_sound &= vertices.sums(lists.counts > 1) == 0
    return lists, steps, is_sound


def _within(request: GraphRequest, vertices: Groups, degrees: Ints, room: Ints) -> Ints:
    """The edges that find no room go to the first vertices with short lists, one to each."""
    fitting: Ints = np.minimum(degrees, room) if Demand.SIMPLE in request.demand else degrees * (room > 0)
    longest = vertices.spread(np.maximum(vertices.reduce(np.maximum, degrees), 2))
    takes_more = fitting < np.minimum(room, longest)
    fitting += takes_more & (vertices.before(takes_more) < vertices.spread(vertices.sums(degrees - fitting)))
    return fitting


def _steps(rng: Rng, lists: Groups, room: Ints) -> Ints:
    """For each list, rising numbers from 1 to its room. They start again only if there are too few."""
    if not lists.size:
        return np.empty(0, np.int64)
    spare = rng.integers(0, lists.spread(np.maximum(room - lists.counts, 0)), lists.size)
    steps: Ints = 1 + (lists.sorted(spare) + lists.position) % lists.spread(np.maximum(room, 1))
    return steps

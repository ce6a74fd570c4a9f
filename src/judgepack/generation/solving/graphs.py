"""Fills the two ends of edge lists, or a list of parents, with graphs that have the declared properties."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import full
from judgepack.generation.columns.groups import Groups, combined
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.draft import TableDraft
from judgepack.generation.solving.forbidden import forbids_edges, remove_forbidden
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.graph_request import GraphRequest
from judgepack.generation.solving.table import MAX_VALUES
from judgepack.generation.style import shape_of
from judgepack.language.edge_counts import demands_of, vertex_count
from judgepack.language.model import Expr, GraphHas, Ref, Variable
from judgepack.language.structure import plain_name
from judgepack.language.walk import current, domain_parts, each_of
from judgepack.properties.parts import Demand
from judgepack.shapes.against.graphs import WORST_GRAPHS, Network, joined
from judgepack.shapes.graphs import GRAPHS, graph, uniform_edges
from judgepack.shapes.rng import Impossible, Ints, Rng
from judgepack.shapes.trees import EVERY_TREE, TREES, Edges

_TEMPLATES = 300
"""About how many graphs are built for one file. More cases than that share them, under labels of their own."""
_MOST_VERTICES = 1 << 20
"""Beyond so many, a shape leaves out the vertices for which there are no edges."""
_OTHER_SHAPES = ("path", "star", "binary", "deep", "cycle")
IN_ORDER = ("ordered-path", "against-union-find")
"""The shapes whose labels and order of edges are not shuffled."""


def build_graphs(column: ColumnDraft) -> bool:
    """Whether that worked. If not, the columns are as they were, for correction and the validator."""
    draft, fact = column.draft, column.step.graphs[0]
    properties = [each.body for each in column.step.graphs if isinstance(each.body, GraphHas)]
    main = properties[0]
    ends = [end for end in (main.source, main.target) if isinstance(end, Ref)]
    variables = [end.variable for end in ends]
    if variables.count(column.step.variable) != 1 or len(set(variables)) < len(ends):
        return False
    outer = draft.root.instances(fact.domain)
    marks_root = len(ends) == 1 and main.domain.condition and refs_to(ends[0].variable, main.domain.condition)
    domain = replace(main.domain, condition=None) if marks_root else main.domain
    inner = outer.instances(domain)
    if kept := draft.kept(column.step):
        own = ends[variables.index(column.step.variable)]
        outer = outer.where(inner.within(outer).sums(kept[0][inner.rows_of(own)]) == 0)
        inner = outer.instances(domain)
    first = outer.value(main.first)
    sizes = full(exact.subtract(outer.value(main.last), first) + 1, outer.size)
    if exact.least(sizes) < 1 or exact.most(sizes) > 1 << 31 or exact.magnitude(first) > 1 << 40:
        return False
    request = request_for(properties, column.step)
    before = {end.variable: draft.table.columns[end.variable] for end in ends}
    facts = [each for end in ends for each in draft.analysis.steps[end.variable].facts if not each.derived]
    shape = shape_of(draft.style, column.step, *(("trees", "graphs") if request.is_tree else ("graphs", "trees")))[1]
    weights = weights_beside(draft, column.step) if inner.covers(column.step.axis) else []
    request = replace(request, asks=draft.style.asks, heaviest=heaviest_of(weights))
    arguments = draft.rng, request, shape, first, Groups(sizes), inner.within(outer)
    if len(ends) == 2:
        route = route_in(draft, plain_name(vertex_count(main)), outer, first, sizes)
        candidates: Iterator[tuple[Ints, ...]] = _edge_lists(*arguments, route)
    else:
        position = main.target if isinstance(main.source, Ref) else main.source
        candidates = _parent_lists(*arguments, full(inner.value(position), inner.size))
    rules = [each for each in facts if not isinstance(each.body, GraphHas)]
    graphs = [each for each in facts if isinstance(each.body, GraphHas)]
    alike = all(each.domain == fact.domain and same_edges(each.body, main) for each in graphs)
    is_plain = alike and _is_edge_list(main, ends)
    forbidding = [each for each in rules if is_plain and forbids_edges(each, variables)]
    # Rules such as `u < v` choose among the ways to write a graph. Bounds on one end may follow from forbidding ones.
    orienting = [each for each in rules if each not in forbidding and each.needs >= {*variables}]
    broken: list[Fact] = []
    for columns in candidates:
        for end, values in zip(ends, columns, strict=False):
            filled = exact.put(before[end.variable], len(before[end.variable]), inner.rows_of(end), values)
            draft.table.columns[end.variable] = filled
        if forbidding and not _first_broken(draft, orienting):
            draft.table.doubtful |= not is_sure(properties, request)  # Some cases may be kept though others are stuck.
            remove_forbidden(draft, forbidding, fact, request, outer)
            forbidding = []  # If that has failed, it is no cure for these rules.
        if rule := _first_broken(draft, rules):
            broken.append(rule)
            continue
        draft.table.doubtful |= not (is_plain and is_sure(properties, request))
        if len(ends) == 2 and shape in WORST_GRAPHS:
            draft.suggested |= {weight.variable: columns[2] for weight in weights}
        return True
    draft.table.columns.update(before)
    if broken:
        furthest = max(broken, key=rules.index)  # Some candidate has met all the rules before it.
        draft.table.against_graph = (*furthest.reasons, *(reason for each in graphs for reason in each.reasons))
    return False


def _first_broken(draft: TableDraft, facts: list[Fact]) -> Fact | None:
    return next((fact for fact in facts if draft.failing(fact).size), None)


def suggest_loose_edges(column: ColumnDraft) -> None:
    """Two numbers up to n in each row are most likely edges, so a graph's shape gives them their first values."""
    draft, step, style = column.draft, column.step, column.draft.style
    loose = vertices_of(draft.analysis.encoded.spec).loose
    edges = next((each for each in loose if each.source is step.variable), None)
    if not edges or step.role is Role.EDGE or not draft.table.has([edges.size]):
        return
    shape = shape_of(style, step, "graphs", "trees")[1]
    if shape == "random" and not (style.asks and shape_of(style, step, "ranges", "arrays")[1] == "random"):
        return
    outer = draft.frame(step.variable.axes[-1].parent)
    sizes = full(outer.value(current(edges.size)), outer.size)
    if exact.least(sizes) < 1 or exact.most(sizes) > 1 << 31:
        return
    target = draft.analysis.steps[edges.target]
    weights = weights_beside(draft, target)
    # Edges that lead away from the start connect the graph whether or not they have a direction.
    directed = (shape in WORST_GRAPHS or style.asks) and (not edges.ascending or draft.rng.chance(0.5))
    request = GraphRequest(Demand(0), directed, False, edges.ascending, style.asks)
    request = replace(request, heaviest=heaviest_of(weights))
    route = route_in(draft, edges.size, outer, edges.first, sizes)
    # In a `one of`, only the rows that have both ends are edges. Giving some to the others would tear the shape apart.
    is_edge = full(column.frame.value(target.presence) if target.presence else True, column.size)
    lists = Groups(column.groups.sums(is_edge))
    for network in _edge_lists(draft.rng, request, shape, edges.first, Groups(sizes), lists, route):
        columns = {edges.source: network.u, edges.target: network.v}
        columns |= {weight.variable: network.weights for weight in weights if shape in WORST_GRAPHS}
        for name, values in columns.items():
            draft.suggested[name] = _beside_random_rows(draft.rng, values, is_edge) if target.presence else values
        return


def _beside_random_rows(rng: Rng, values: Ints, is_edge: Any) -> Any:
    """The edges' values in their rows, and any of them in each other row."""
    others = rng.choices(values, len(is_edge)) if len(values) else 0
    return exact.put(others, len(is_edge), np.flatnonzero(is_edge), values)


def weights_beside(draft: TableDraft, end: Step) -> list[Step]:
    """The widest numbers of an edge's row that are still to be drawn. Any of them may be its length."""
    order = draft.analysis.order
    later = (each for each in order[order.index(end) + 1 :] if isinstance(each, Step) and each.axis is end.axis)
    numbers = [each for each in later if each.role is Role.ARRAY and each.options is None]
    heaviest = max((each.high or 0 for each in numbers), default=0)
    return [each for each in numbers if each.high == heaviest]


def heaviest_of(weights: list[Step]) -> int:
    return min(max(weights[0].high or 1, 1), 1 << 60) if weights else 1


def route_in(draft: TableDraft, count: Variable | None, outer: Frame, first: Any, sizes: Ints) -> tuple[Ints, Ints]:
    """The start and the goal in each graph, counted from 0: those that the input names, or else its first and last."""
    names = vertices_of(draft.analysis.encoded.spec).endpoints.get(count, []) if count else []
    named = [outer.value(current(name)) - first for name in names[-2:] if draft.table.has([name])]
    start, goal = named[0] if named else 0, named[1] if named[1:] else sizes - 1
    return full(exact.clip(start, 0, sizes - 1), len(sizes)), full(exact.clip(goal, 0, sizes - 1), len(sizes))


def same_edges(one: Expr, other: GraphHas) -> bool:
    return isinstance(one, GraphHas) and replace(one, prop=other.prop, directed=other.directed) == other


def request_for(properties: list[GraphHas], step: Step) -> GraphRequest:
    one_way = any(Demand.SIMPLE in each.demand and not each.directed for each in properties)
    directed = any(each.directed and not (one_way and Demand.SIMPLE in each.demand) for each in properties)
    strong = any(each.directed and Demand.CONNECTED in each.demand for each in properties)
    ascending = bool(step.partner and step.partner[1] > 0)
    return GraphRequest(demands_of(properties), directed, strong, ascending)


def _is_edge_list(main: GraphHas, ends: list[Ref]) -> bool:
    """Whether each edge is one row of two columns, on which neither the vertices nor the choice of rows depend."""
    others = (main.first, main.last, *domain_parts(main.domain))
    return len(ends) == 2 and all(
        end == current(end.variable)
        and main.domain.binders == each_of(*end.variable.axes[-1:]).binders
        and not refs_to(end.variable, *others)
        for end in ends
    )


def is_sure(properties: list[GraphHas], request: GraphRequest) -> bool:
    """Whether construction alone covers this mixture of properties."""
    undirected = demands_of(each for each in properties if not each.directed)
    if request.strong and request.ascending:
        return False  # Turning every edge one way breaks the cycle.
    if request.strong:
        return request.demand in Demand.CONNECTED | Demand.SIMPLE and Demand.SIMPLE not in undirected
    if not request.directed or request.is_tree:
        return True
    # A directed graph is built with no regard to the cycles that it has once directions are ignored.
    if undirected & (Demand.ACYCLIC | Demand.BIPARTITE):
        return False
    return Demand.SIMPLE not in undirected or Demand.ACYCLIC in request.demand


def _one_graph(rng: Rng, request: GraphRequest, shape: str, n: int, m: int) -> Network:
    """On vertices 0..n-1. Only the worst cases have weights that matter. Raises Impossible."""
    if shape == "mixed":
        shape = rng.choice(list(TREES if request.is_tree else GRAPHS))
    if (request.asks or shape in WORST_GRAPHS) and shape not in ("components", "rings") and m and not request.strong:
        if m < n - 1 and not request.demand & (Demand.CONNECTED | Demand.TREE):
            # Too few edges for all the vertices: connect some of them, the last among those.
            used = m * 3 // 4 + 1 if shape in WORST_GRAPHS and Demand.ACYCLIC not in request.demand else m + 1
            u, v, weights = _one_graph(rng, request, shape, max(used, min(m + 1, 8)), m)
            last = exact.most(np.maximum(u, v))
            return Network(np.where(u == last, n - 1, u), np.where(v == last, n - 1, v), weights)
        if n > 1:
            request = replace(request, demand=request.demand | Demand.CONNECTED)
    is_sparse = 0 < 2 * m < n and not request.demand & (Demand.CONNECTED | Demand.TREE)
    if is_sparse and n > _MOST_VERTICES and (shape != "random" or request.is_forest):
        return _on_some_vertices(rng, request, shape, n, m)
    is_set = Demand.UNBRANCHED in request.demand or (request.is_tree and request.directed)
    has_room = m >= n - 1 and (m == n - 1 or not (request.is_forest or Demand.BIPARTITE in request.demand))
    has_room = has_room and (m > n + 1 or not request.strong)
    if shape in WORST_GRAPHS and has_room and n > 1 and not is_set:
        return _worst_graph(rng, request, shape, n, m)
    return Network(*_plain_graph(rng, request, shape, n, m), np.ones(m, np.int64))


def _on_some_vertices(rng: Rng, request: GraphRequest, shape: str, n: int, m: int) -> Network:
    """A shape takes room for every vertex, so it gets only as many as its edges can reach. They keep their order."""
    used = 2 * m if shape in ("random", "components") else m + 1
    vertices = np.concatenate([[0], rng.increasing(1, n - 2, used - 2), [n - 1]])
    u, v, weights = _one_graph(rng, request, shape, used, m)
    return Network(vertices[u], vertices[v], weights)


def _worst_graph(rng: Rng, request: GraphRequest, shape: str, n: int, m: int) -> Network:
    """Edges that the shape has no use for come last, and are as heavy as can be."""
    if request.strong:  # The way back may take an edge for each vertex.
        core = WORST_GRAPHS[shape](rng, min(n, (m - n) * 2 // 3 + 1), m - n, request.heaviest)
        worst = _with_a_way_back(core, n, request.heaviest)
    else:
        worst = WORST_GRAPHS[shape](rng, n, m, request.heaviest)
    two_way = request.directed and Demand.ACYCLIC not in request.demand and not request.ascending
    simple = m <= n * (n - 1) // (1 if two_way else 2)
    if Demand.SIMPLE in request.demand and not simple:
        raise Impossible("too many edges for a simple graph")
    u, v = uniform_edges(rng, n, m, Edges(worst.u, worst.v), simple=simple, two_way=two_way, loops=False)
    order = rng.permutation(len(u))
    return joined(worst, (u[order], v[order], np.full(len(u), request.heaviest)))


def _with_a_way_back(core: Network, n: int, weight: int) -> Network:
    """An acyclic graph becomes strongly connected by one path from its ends to its starts."""
    ends, starts = np.setdiff1d(core.v, core.u), np.setdiff1d(core.u, core.v)
    unused = np.setdiff1d(np.arange(n), np.concatenate([core.u, core.v]))
    path = np.concatenate([ends, unused, starts])
    return joined(core, (path[:-1], path[1:], np.full(len(path) - 1, weight)))


def _plain_graph(rng: Rng, request: GraphRequest, shape: str, n: int, m: int) -> Edges:
    simple, bipartite = Demand.SIMPLE in request.demand, Demand.BIPARTITE in request.demand
    if Demand.UNBRANCHED in request.demand or shape == "ordered-path":
        shape = "path"
    if request.is_tree or (shape in EVERY_TREE and m == n - 1 and shape != "random" and not request.strong):
        if m != n - 1:
            raise Impossible("a tree has one edge less than it has vertices")
        return Edges(EVERY_TREE[shape if shape in EVERY_TREE else "random"](rng, n), np.arange(1, n))
    if shape == "parallel" and not simple and not request.is_forest and m > n > 1:
        return _with_parallel_edges(rng, _plain_graph(rng, request, "random", n, max(m // 2, n)), m)
    if request.strong or bipartite:
        shape = "cycle" if request.strong else "bipartite"
    elif shape not in GRAPHS:
        shape = "random"
    if (request.strong and n > max(m, 1)) or (bipartite and simple and m > n * n // 4):
        raise Impossible("too few edges for a cycle, or too many for two sides")
    # Two sides have room for this many different edges. Any more are repeats of them.
    count = min(m, n * n // 4) if bipartite else m
    edges = graph(
        rng,
        n,
        count,
        shape,
        simple=simple or bipartite or (m <= n * (n - 1) // 2 and shape != "random"),
        connected=Demand.CONNECTED in request.demand and not request.strong,
        directed=request.directed,
        acyclic=Demand.ACYCLIC in request.demand or (request.directed and request.ascending and not request.strong),
        first=0,
        shuffle=False,
    )
    if count < m and not count:
        raise Impossible("one vertex has no two sides")
    return edges if count == m else Edges(np.resize(edges.u, m), np.resize(edges.v, m))


def _with_parallel_edges(rng: Rng, edges: Edges, m: int) -> Edges:
    """A few of its edges are repeated until there are `m`."""
    count = len(edges.u)
    repeated = rng.integers(0, count - 1, rng.integer(2, 5))
    rows = np.concatenate([np.arange(count), rng.choices(repeated, m - count)])
    return Edges(edges.u[rows], edges.v[rows])


def all_graphs(rng: Rng, request: GraphRequest, shape: str, vertices: Groups, lists: Groups) -> Network | None:
    """A graph for each list, end to end; None if one of them cannot exist."""
    count = len(lists.counts)
    models = template = np.arange(count)
    if count > _TEMPLATES:
        same = np.unique(combined(vertices.counts, lists.counts), return_inverse=True)[1]
        each = max(_TEMPLATES // (exact.most(same) + 1), 3)
        wanted = same * each + rng.integers(0, each - 1, count)
        models, template = np.unique(wanted, return_index=True, return_inverse=True)[1:]
    try:
        built = [_one_graph(rng, request, shape, vertices.counts.item(at), lists.counts.item(at)) for at in models]
    except Impossible:
        return None
    if len(built) == 1 == count:
        return built[0]
    rows = lists.spread(Groups(lists.counts[models]).starts[template]) + lists.position
    nothing = np.empty(0, np.int64)
    return Network(*(part[rows] for part in joined((nothing, nothing, nothing), *built)))


def _edge_lists(
    rng: Rng, request: GraphRequest, shape: str, first: Any, vertices: Groups, lists: Groups, route: tuple[Ints, Ints]
) -> Iterator[Network]:
    """Ways to write such graphs, the most scrambled first: other constraints may fix labels, order or direction."""
    base = lists.spread(first)
    for index, name in enumerate((shape, *_OTHER_SHAPES)):
        if (edges := all_graphs(rng, request, name, vertices, lists)) is None:
            return
        if index == 1 or (index == 0 and name not in IN_ORDER):
            is_ring = name == "cycle" and not request.directed
            labels = new_labels(rng, request, vertices, route, vertices.counts // 2 if is_ring else vertices.counts - 1)
            for u, v, weights in _scrambled(rng, request, edges, labels, vertices, lists):
                yield Network(u + base, v + base, weights)
        yield Network(edges.u + base, edges.v + base, edges.weights)
        if not request.directed:
            yield Network(edges.v + base, edges.u + base, edges.weights)


def new_labels(rng: Rng, request: GraphRequest, vertices: Groups, route: tuple[Ints, Ints], far: Ints) -> Ints | None:
    """A new number for each vertex of each graph. If the request asks, vertex 0 is the start and `far` the goal."""
    if vertices.size > MAX_VALUES or (request.directed and request.ascending):
        return None
    labels = vertices.shuffle(rng)
    if request.asks:
        for vertex, label in (far, route[1]), (0, route[0]):
            places = np.empty_like(labels)
            places[labels] = np.arange(vertices.size)
            here, there = vertices.starts + vertex, places[vertices.starts + label]
            labels[here], labels[there] = labels[there], labels[here]
    labels -= vertices.spread(vertices.starts)
    return labels


def _scrambled(
    rng: Rng, request: GraphRequest, edges: Network, labels: Ints | None, vertices: Groups, lists: Groups
) -> Iterator[Network]:
    order = lists.shuffle(rng)
    shuffled = Network(*(part.take(order) for part in edges))
    u, v, weights = shuffled
    if labels is not None:
        offset = lists.spread(vertices.starts)
        u, v = labels.take(u + offset), labels.take(v + offset)
    if not request.directed and not request.ascending:
        swap = (u ^ v) * rng.chances(0.5, len(u))
        u, v = u ^ swap, v ^ swap
    if not request.ascending:
        yield Network(u, v, weights)
    if request.demand in Demand.CONNECTED:
        # A loop joins nothing, so it can become any other edge.
        n = lists.spread(vertices.counts)
        v = np.where(u == v, (u + rng.integers(1, np.maximum(n - 1, 1), len(u))) % n, v)
        if not request.ascending:
            yield Network(u, v, weights)
    if not request.directed or request.ascending:
        low, high = np.minimum(u, v), np.maximum(u, v)
        yield Network(low, high, weights)
        if not request.directed:
            yield Network(high, low, weights)
        order = lists.order(low, high)
        yield Network(low[order], high[order], weights[order])
    yield shuffled


def _parent_lists(
    rng: Rng, request: GraphRequest, shape: str, first: Any, vertices: Groups, lists: Groups, children: Ints
) -> Iterator[tuple[Ints]]:
    """For edges from each position to its value. The root is the vertex with no row, or a row with a marker."""
    rooted = lists.counts == vertices.counts
    if not (rooted | (lists.counts == vertices.counts - 1)).all() or not lists.size:
        return
    root = first * vertices.counts + vertices.counts * (vertices.counts - 1) // 2 - lists.sums(children)
    below, shape = Groups(vertices.counts - 1), "random" if shape in WORST_GRAPHS else shape
    for index, name in enumerate((shape, shape, *_OTHER_SHAPES)):
        edges = all_graphs(rng, replace(request, demand=request.demand | Demand.TREE), name, vertices, below)
        assert edges
        rows = lists.shuffle(rng) if index == 0 and name != "ordered-path" else np.arange(lists.size)
        # Vertex k of the tree takes row k of its list in that order, or row k - 1 where the root has no row.
        start = below.spread(lists.starts + rooted - 1)
        parents = np.where(
            (edges.u == 0) & ~full(below.spread(rooted), below.size),
            below.spread(root),
            children[rows[start + edges.u]],
        )
        for marker in (lists.spread(first) - 1, -1, children) if rooted.any() else (0,):
            values = full(marker, lists.size).copy()
            values[rows[start + edges.v]] = parents
            yield (values,)

"""How many edges a graph's properties allow. Implied bounds, the solver and edits all take that from here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from judgepack.language.model import Binary, Const, Expr, GraphHas
from judgepack.language.walk import any_of, compare, count_between, moved
from judgepack.properties.parts import Demand


def vertex_count(graph: GraphHas) -> Expr:
    return count_between(graph.first, graph.last)


def demands_of(graphs: Iterable[GraphHas]) -> Demand:
    return reduce(Demand.__or__, (graph.demand for graph in graphs), Demand(0))


def is_forest(demand: Demand, directed: bool) -> bool:
    return Demand.TREE in demand or (Demand.ACYCLIC in demand and not directed)


def fewest_edges(graph: GraphHas, n: Expr) -> Expr | None:
    return moved(n, -1) if graph.demand & (Demand.TREE | Demand.CONNECTED) else None


def most_edges(graph: GraphHas, n: Expr) -> Expr | None:
    """On `n` vertices, if there is at least one."""
    if is_forest(graph.demand, graph.directed):
        return moved(n, -1)
    if Demand.SIMPLE in graph.demand:
        return _pairs(n) if graph.directed else Binary("/", _pairs(n), Const(2))
    if not graph.prop.allows_repeats:
        return Binary("*", n, n) if graph.directed else Binary("/", _pairs(moved(n, 1)), Const(2))
    return None


def _pairs(n: Expr) -> Expr:
    return Binary("*", n, moved(n, -1))


def edge_conditions(graph: GraphHas, n: Expr, m: Expr) -> Iterator[Expr]:
    """All that one property demands of `n` vertices and `m` edges."""
    demand = graph.demand
    if fewest := fewest_edges(graph, n):
        yield compare(m, ">=", fewest)
    if Demand.CONNECTED in demand and graph.directed:
        yield any_of(compare(n, "<=", 1), compare(m, ">=", n))
    if graph.prop.joins_marked:
        yield any_of(compare(m, ">=", 1), compare(graph.marked[0], "==", graph.marked[-1]))
    if most := most_edges(graph, n):
        at_most = compare(m, "<=", most)
        # A forest may have no vertices, and then has more than n - 1 edges.
        yield any_of(compare(n, "<=", 0), at_most) if Demand.ACYCLIC in demand else at_most
    elif demand & (Demand.ACYCLIC | Demand.BIPARTITE):
        yield any_of(compare(m, "<=", 0), compare(n, ">=", 2))  # One vertex can have only loops.


def joint_edge_conditions(graphs: Sequence[GraphHas], n: Expr, m: Expr, ordered: bool) -> Iterator[Expr]:
    """Where properties allow fewer edges together than each does alone. `ordered` says that every edge has u <= v."""
    demand = demands_of(graphs)
    if Demand.SIMPLE in demand and (Demand.ACYCLIC in demand or ordered):
        yield compare(m, "<=", Binary("/", _pairs(n), Const(2)))
    if Demand.SIMPLE | Demand.BIPARTITE in demand and not any(graph.directed for graph in graphs):
        yield compare(m, "<=", Binary("/", Binary("*", n, n), Const(4)))

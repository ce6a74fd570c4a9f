"""`acyclic(n, u, v)`: a forest. `acyclic(n, u -> v)`: no directed cycle."""

from __future__ import annotations

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Components, Flaw, Graph, successors_in

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

_CPP = """
inline bool check(const Graph &graph) {
  return graph.directed ? graph.entered(0, graph.degrees(1, 2)) == graph.count : graph.joins() == graph.edges();
}
"""
_MOST_TURNS = 12
"""Turning an edge may close another cycle, so this need not end by itself."""


def not_acyclic(graph: Graph) -> Flaw | None:
    return _directed_cycle(graph) if graph.directed else undirected_cycle(graph)


def undirected_cycle(graph: Graph) -> Flaw | None:
    components = Components()
    for position, (u, v) in enumerate(graph.edges):
        if not components.merge(u, v):
            return Flaw("closes a cycle", (position,))
    return None


def _directed_cycle(graph: Graph) -> Flaw | None:
    """Removes vertices that no edge enters, for as long as there are any."""
    successors = successors_in(graph.edges)
    entering = Counter(v for _, v in graph.edges)
    free = [vertex for vertex in successors if not entering[vertex]]
    while free:
        for v in successors.get(free.pop(), ()):
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    # Every vertex that is left has an edge from another that is left, so walking backwards ends on a cycle.
    back = {v: position for position, (u, v) in enumerate(graph.edges) if entering[u]}
    if not back:
        return None
    vertex = next(iter(back))
    for _ in back:
        vertex = graph.edges[back[vertex]][0]
    return Flaw("lies on a cycle", (back[vertex],))


def turn_edges_on_cycles(graph: Graph, rng: Rng) -> None:
    for _ in range(_MOST_TURNS if graph.directed else 0):
        sorter: TopologicalSorter[int] = TopologicalSorter()
        for u, v in graph.edges:
            sorter.add(v, u)
        try:
            return sorter.prepare()
        except CycleError as error:
            cycle = error.args[1]
            step = rng.integer(0, len(cycle) - 2)
            u, v = cycle[step : step + 2]
            graph.edges[graph.edges.index((u, v))] = v, u


ACYCLIC = GraphProperty(
    name="acyclic",
    check=not_acyclic,
    cpp=_CPP,
    construct=Demand.ACYCLIC,
    repair=turn_edges_on_cycles,
    wording=Phrase("has no cycles", "没有环"),
    wording_if_directed=Phrase("has no directed cycles", "没有有向环"),
)

"""`tree(n, u, v)`. In `tree(n, u -> v)` every edge points away from one root."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from judgepack.properties.acyclic import undirected_cycle
from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Flaw, Graph

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

CPP_IS_TREE = """
inline bool is_tree(const Graph &graph) {
  if (graph.edges() != graph.count - 1 || graph.joins() != graph.edges()) return false;
  return !graph.directed || at_most(graph.degrees(1, 2), 1);
}
"""


def not_tree(graph: Graph, unbranched: bool = False) -> Flaw | None:
    if len(graph.edges) != graph.size - 1:
        return Flaw(f"there are {len(graph.edges)} edges, not one fewer than the vertices")
    if (cycle := undirected_cycle(graph)) or not (graph.directed or unbranched):
        return cycle
    leaving, entering = Counter[int](), Counter[int]()
    for position, (u, v) in enumerate(graph.edges):
        leaving[u] += 1
        entering[v] += 1
        if graph.directed and entering[v] > 1:
            return Flaw("is a second edge into its vertex", (position,))
        if unbranched and graph.directed and leaving[u] > 1:
            return Flaw("is a second edge out of its vertex", (position,))
        if unbranched and max(leaving[u] + entering[u], leaving[v] + entering[v]) > 2:
            return Flaw("is a third edge at its vertex", (position,))
    return None


def turn_edges_from_root(graph: Graph, rng: Rng) -> None:
    if not graph.directed:
        return
    touching: dict[int, list[int]] = {}
    for position, edge in enumerate(graph.edges):
        for end in edge:
            touching.setdefault(end, []).append(position)
    queue = [min(touching.keys() - {v for _, v in graph.edges}, default=graph.first)]
    for parent in queue:
        for position in touching.pop(parent, ()):
            if (child := sum(graph.edges[position]) - parent) in touching:
                graph.edges[position] = parent, child
                queue.append(child)


TREE = GraphProperty(
    name="tree",
    check=not_tree,
    cpp=CPP_IS_TREE + "inline bool check(const Graph &graph) { return is_tree(graph); }",
    construct=Demand.TREE,
    repair=turn_edges_from_root,
    wording=Phrase("{edges} form a tree on the vertices {vertices}", "{edges} 构成一棵以 {vertices} 为顶点的树"),
    wording_if_directed=Phrase(
        "{edges} form a rooted tree on the vertices {vertices}, with every edge pointing away from the root",
        "{edges} 构成一棵以 {vertices} 为顶点的有根树，每条边都由父亲指向儿子",
    ),
)

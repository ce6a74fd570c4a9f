"""`bipartite(n, u, v)`: no cycle of odd length."""

from __future__ import annotations

from typing import TYPE_CHECKING

from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Components, Flaw, Graph

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

_TRIES = 8
_CPP = """
inline bool check(const Graph &graph) {
  Groups sides(2 * graph.count);  // Vertex v + count stands for the side that v is not on.
  for (int e = 0; e < graph.edges(); ++e) {
    int u = graph.ends[2 * e], v = graph.ends[2 * e + 1];
    sides.join(u, v + graph.count);
    sides.join(v, u + graph.count);
    if (sides.root(u) == sides.root(v)) return false;
  }
  return true;
}
"""


def not_bipartite(graph: Graph) -> Flaw | None:
    sides, size = Components(), graph.size  # Vertex v + size stands for the side that v is not on.
    for position, (u, v) in enumerate(graph.edges):
        sides.merge(u, v + size)
        sides.merge(v, u + size)
        if sides.find(u) == sides.find(v):
            return Flaw("closes a cycle of odd length", (position,))
    return None


def move_edges_across(graph: Graph, rng: Rng) -> None:
    """An edge that closes an odd cycle gets a new end. The other edges already connect all that it did."""
    sides, size = Components(), graph.size
    taken = set(map(frozenset, graph.edges))
    is_rising = all(u <= v for u, v in graph.edges)
    for position, edge in enumerate(graph.edges):
        u, v = edge
        if sides.find(u) == sides.find(v):
            moves = ((rng.choice(edge), rng.integer(graph.first, graph.last)) for _ in range(_TRIES))
            for u, v in moves:
                if sides.find(u) != sides.find(v) and frozenset((u, v)) not in taken:
                    break
            else:
                return
            taken.add(frozenset((u, v)))
            graph.edges[position] = (v, u) if is_rising and u > v else (u, v)
        sides.merge(u, v + size)
        sides.merge(v, u + size)


BIPARTITE = GraphProperty(
    name="bipartite",
    check=not_bipartite,
    cpp=_CPP,
    construct=Demand.BIPARTITE,
    repair=move_edges_across,
    wording=Phrase("is bipartite", "是二分图"),
)

"""`bipartite(n, u, v)`: no cycle of odd length."""

from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Components, Flaw, Graph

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


BIPARTITE = GraphProperty(
    name="bipartite",
    check=not_bipartite,
    cpp=_CPP,
    construct=Demand.BIPARTITE,
    repair=None,  # The validator drops the edits that close an odd cycle.
    wording=Phrase("is bipartite", "是二分图"),
)

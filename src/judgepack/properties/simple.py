"""`simple(n, u, v)`: no loops or repeated edges. `simple(n, u -> v)` allows both u -> v and v -> u."""

from judgepack.properties.distinct import not_distinct
from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Flaw, Graph

_CPP = """
inline bool check(const Graph &graph) {
  Keys pairs;
  for (int e = 0; e < graph.edges(); ++e) {
    i64 u = graph.ends[2 * e], v = graph.ends[2 * e + 1];
    if (u == v) return false;
    pairs.number(graph.directed || u < v ? u * graph.count + v : v * graph.count + u);
  }
  return pairs.size() == (u64)graph.edges();
}
"""


def not_simple(graph: Graph) -> Flaw | None:
    for position, (u, v) in enumerate(graph.edges):
        if u == v:
            return Flaw("is a loop", (position,))
    return not_distinct(graph.edges if graph.directed else [(u, v) if u < v else (v, u) for u, v in graph.edges])


SIMPLE = GraphProperty(
    name="simple",
    check=not_simple,
    cpp=_CPP,
    construct=Demand.SIMPLE,
    repair=None,  # For this demand, edits move one end of each loop and of each repeated edge.
    wording=Phrase("has no self-loops or multiple edges", "没有自环与重边"),
)

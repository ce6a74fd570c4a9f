"""`connected(n, u, v)`: one component. `connected(n, u -> v)`: strongly connected."""

from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Flaw, Graph, successors_in

_CPP = """
inline bool check(const Graph &graph) {
  if (!graph.directed || !graph.count) return graph.joins() >= graph.count - 1;
  Ints waiting(graph.count, 1);
  waiting[0] = 0;
  return graph.entered(0, waiting) == graph.count && graph.entered(1, waiting) == graph.count;
}
"""


def not_connected(graph: Graph) -> Flaw | None:
    if len(graph.edges) < graph.size - 1:
        return Flaw(f"there are only {len(graph.edges)} edges")
    backwards = [(v, u) for u, v in graph.edges]
    if (vertex := _unreached(graph, graph.edges if graph.directed else graph.edges + backwards)) is not None:
        return Flaw(f"no path leads from vertex {graph.first} to vertex {vertex}")
    if graph.directed and (vertex := _unreached(graph, backwards)) is not None:
        return Flaw(f"no path leads from vertex {vertex} to vertex {graph.first}")
    return None


def _unreached(graph: Graph, edges: list[tuple[int, int]]) -> int | None:
    """The least vertex to which these edges do not lead from the first."""
    successors, seen, stack = successors_in(edges), set(), [graph.first]
    while stack:
        if (vertex := stack.pop()) not in seen:
            seen.add(vertex)
            stack += successors.get(vertex, ())
    return next((vertex for vertex in range(graph.first, graph.last + 1) if vertex not in seen), None)


CONNECTED = GraphProperty(
    name="connected",
    check=not_connected,
    cpp=_CPP,
    construct=Demand.CONNECTED,
    repair=None,  # For this demand, edits join the components with edges that can be spared.
    wording=Phrase("is connected", "是连通的"),
    wording_if_directed=Phrase("is strongly connected", "是强连通的"),
)

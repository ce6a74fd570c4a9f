"""`path(n, u, v)`: one path through all the vertices. `path(n, u -> v)` runs one way."""

from judgepack.properties.parts import Demand, GraphProperty, Phrase
from judgepack.properties.runtime import Flaw, Graph
from judgepack.properties.tree import CPP_IS_TREE, not_tree

_CPP = """
inline bool check(const Graph &graph) {
  return is_tree(graph) && (graph.directed ? at_most(graph.degrees(0, 2), 1) : at_most(graph.degrees(0, 1), 2));
}
"""


def not_path(graph: Graph) -> Flaw | None:
    return not_tree(graph, unbranched=True)


PATH = GraphProperty(
    name="path",
    check=not_path,
    cpp=CPP_IS_TREE + _CPP,
    construct=Demand.TREE | Demand.UNBRANCHED,
    repair=None,  # Edits keep it a tree. The validator drops those that make it branch.
    wording=Phrase(
        "{edges} form a single path through all the vertices {vertices}",
        "{edges} 构成一条经过 {vertices} 所有顶点的链",
    ),
)

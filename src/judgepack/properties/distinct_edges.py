"""`distinct_edges(n, u, v)`: no edge is repeated, but loops are allowed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from judgepack.properties.distinct import not_distinct
from judgepack.properties.parts import GraphProperty, Phrase
from judgepack.properties.runtime import Flaw, Graph

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

_CPP = """
inline bool check(const Graph &graph) {
  Keys pairs;
  for (int e = 0; e < graph.edges(); ++e) {
    i64 u = graph.ends[2 * e], v = graph.ends[2 * e + 1];
    pairs.number(graph.directed || u < v ? u * graph.count + v : v * graph.count + u);
  }
  return pairs.size() == (u64)graph.edges();
}
"""


def _keys(graph: Graph) -> list[tuple[int, int]]:
    return graph.edges if graph.directed else [(u, v) if u < v else (v, u) for u, v in graph.edges]


def repeated_edge(graph: Graph) -> Flaw | None:
    return not_distinct(_keys(graph))


def move_repeats(graph: Graph, rng: Rng) -> None:
    """To unused pairs, which chance finds unless the graph is nearly full."""
    rising = all(u <= v for u, v in graph.edges)
    firsts = {key: row for row, key in enumerate(_keys(graph))}
    repeats = sorted(set(range(len(graph.edges))).difference(firsts.values()))
    vertices = range(graph.first, graph.last + 1)
    if repeats and graph.size**2 <= 8 * len(graph.edges):
        pairs = iter(rng.shuffled([(u, v) for u in vertices for v in vertices if graph.directed or u <= v]))
    else:
        pairs = iter(lambda: (rng.integer(graph.first, graph.last), rng.integer(graph.first, graph.last)), None)
    for u, v in pairs:
        if not repeats:
            break
        key = (u, v) if graph.directed or u <= v else (v, u)
        if key not in firsts:
            firsts[key] = row = repeats.pop()
            graph.edges[row] = key if rising or graph.directed or rng.chance(0.5) else key[::-1]


def _with_loops(share: float, graph: Graph, rng: Rng) -> None:
    """Loops on this share of the vertices, in the place of other edges."""
    wanted = min(max(int(share * graph.size), 1), len(graph.edges))
    rows = rng.distinct(0, len(graph.edges) - 1, wanted).tolist()
    for row, vertex in zip(rows, rng.distinct(graph.first, graph.last, wanted).tolist(), strict=True):
        graph.edges[row] = vertex, vertex
    move_repeats(graph, rng)


DISTINCT_EDGES = GraphProperty(
    name="distinct_edges",
    check=repeated_edge,
    cpp=_CPP,
    construct=move_repeats,
    shapes={"all-loops": partial(_with_loops, 1), "some-loops": partial(_with_loops, 0.25)},
    repair=move_repeats,
    wording=Phrase("has no multiple edges", "没有重边"),
    allows_repeats=False,
)

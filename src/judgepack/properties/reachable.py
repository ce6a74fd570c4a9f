"""`reachable(n, u, v, s, t)`, `reachable(n, u -> v, s, t)`: there is a route from s to t. It may have no edges."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count, islice
from typing import TYPE_CHECKING

from judgepack.properties.parts import GraphProperty, Phrase
from judgepack.properties.runtime import Flaw, Graph, successors_in

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

    Layout = Callable[[Rng, int, int], Iterator[tuple[int, int]]]
    """For n and m: different edges u < v, of which the first n - 1 lead from 0 through every vertex to n - 1."""

_CPP = """
inline bool check(const Graph &graph) {
  std::vector<Ints> successors(graph.count);
  for (u64 end = 0; end < graph.ends.size(); end += graph.directed ? 2 : 1)
    successors[graph.ends[end]].push_back(graph.ends[end ^ 1]);
  std::vector<char> seen(graph.count);
  for (Ints waiting{graph.marked[0]}; !waiting.empty();) {
    int vertex = waiting.back();
    waiting.pop_back();
    if (!seen[vertex]) waiting.insert(waiting.end(), successors[vertex].begin(), successors[vertex].end());
    seen[vertex] = 1;
  }
  return seen[graph.marked[1]];
}
"""
_STARTS_TRIED = 4


def _successors(graph: Graph) -> dict[int, list[int]]:
    return successors_in(graph.edges if graph.directed else graph.edges + [(v, u) for u, v in graph.edges])


def _reached(successors: dict[int, list[int]], start: int) -> list[int]:
    """The nearest first."""
    order, seen = [start], {start}
    for vertex in order:
        for other in successors.get(vertex, ()):
            if other not in seen:
                seen.add(other)
                order.append(other)
    return order


def unreachable(graph: Graph) -> Flaw | None:
    start, goal = graph.marked
    is_reached = goal in _reached(_successors(graph), start)
    return None if is_reached else Flaw(f"no path leads from vertex {start} to vertex {goal}")


def _rename(graph: Graph, start: int, goal: int) -> None:
    """Give these two vertices the marked numbers. Renaming keeps every other property of the graph."""
    rising = not graph.directed and all(u <= v for u, v in graph.edges)
    names = {start: graph.marked[0], goal: graph.marked[1]}
    displaced = [name for name in graph.marked if name not in names]
    names |= zip(displaced, [name for name in names if name not in graph.marked], strict=True)
    edges = [(names.get(u, u), names.get(v, v)) for u, v in graph.edges]
    graph.edges[:] = [(min(edge), max(edge)) for edge in edges] if rising else edges


def _extend_route(graph: Graph, reached: list[int]) -> None:
    start, goal = graph.marked
    if goal not in reached:
        last = next((vertex for vertex in reversed(reached) if vertex < goal), start)
        # An edge into a vertex that is no nearer than the last cannot be needed to get there.
        nearer = set(reached[: reached.index(last) + 1])
        row = next((row for row, (_, v) in enumerate(graph.edges) if v not in nearer), None)
        graph.edges[row or 0] = start if row is None else last, goal


def put_far_apart(graph: Graph, rng: Rng) -> None:
    start, goal = graph.marked
    if start == goal or not graph.edges:
        return
    proper, successors = [(u, v) for u, v in graph.edges if u != v], _successors(graph)
    # New names would break a rule that every edge leads to a greater number, so there an edge is moved instead.
    if not proper or (graph.directed and start < goal and all(u < v for u, v in graph.edges)):
        return _extend_route(graph, _reached(successors, start))
    predecessors = successors_in([(v, u) for u, v in proper])
    # Going as far back as possible first gives a longer way forward.
    origins = [_reached(predecessors if graph.directed else successors, rng.choice(proper)[0])[-1]]
    origins += [rng.choice(proper)[0] for _ in range(_STARTS_TRIED if graph.directed else 0)]
    order = max((_reached(successors, origin) for origin in origins), key=len)
    _rename(graph, order[0], order[-1])


def _put_side_by_side(graph: Graph, rng: Rng) -> None:
    if graph.marked[0] != graph.marked[1] and (proper := [(u, v) for u, v in graph.edges if u != v]):
        _rename(graph, *rng.choice(proper))


def _band(rng: Rng, n: int, m: int) -> Iterator[tuple[int, int]]:
    """The shortest jumps, so that every route is long."""
    return ((u, u + jump) for jump in range(1, n) for u in range(n - jump))


def _shortcuts(rng: Rng, n: int, m: int) -> Iterator[tuple[int, int]]:
    """One route through all vertices, and as many shorter ones as chance gives."""
    jumps = (sorted((rng.integer(0, n - 1), rng.integer(0, n - 1))) for _ in range(2 * m))
    return chain(islice(_band(rng, n, m), n - 1), ((u, v) for u, v in jumps if u < v))


def _bridge(rng: Rng, n: int, m: int) -> Iterator[tuple[int, int]]:
    """Two halves with one edge between them."""
    return ((u, v) for u, v in _shortcuts(rng, n, 2 * m) if v == u + 1 or (u < n // 2) == (v < n // 2))


def _layers(rng: Rng, n: int, m: int) -> Iterator[tuple[int, int]]:
    """Each layer is joined in full to the next, which makes the shortest routes too many to count."""
    size = max(min(m // n, n // 3), 2)
    across = ((u, v) for u in range(n) for v in range((u // size + 1) * size, min((u // size + 2) * size, n)))
    return chain(islice(_band(rng, n, m), n - 1), across)


def _build(layout: Layout, graph: Graph, rng: Rng) -> None:
    """A simple graph without directed cycles, as far as the number of edges allows, and connected if it can be."""
    (start, goal), m = graph.marked, len(graph.edges)
    if start == goal or not m:
        return
    n = min(graph.size, m + 1)
    rising = all(u <= v for u, v in graph.edges) and not graph.directed
    others = (vertex for vertex in count(graph.first) if vertex not in graph.marked)
    names = [start, *rng.shuffled(islice(others, n - 2)), goal]
    chosen: dict[tuple[int, int], None] = {}
    for edge in chain(layout(rng, n, m), _band(rng, n, m)):
        if len(chosen) == m:
            break
        chosen[edge] = None
    edges = [(names[u], names[v]) for u, v in chosen]
    edges += [edges[index % len(edges)][::-1] for index in range(m - len(edges))]
    if not graph.directed:
        edges = [(u, v) if (u < v if rising else rng.chance(0.5)) else (v, u) for u, v in edges]
    graph.edges[:] = [edges[index] for index in rng.permutation(m).tolist()]


REACHABLE = GraphProperty(
    name="reachable",
    marked=2,
    check=unreachable,
    cpp=_CPP,
    construct=put_far_apart,
    shapes={
        "long-route": partial(_build, _band),
        "far-apart": put_far_apart,
        "layers": partial(_build, _layers),
        "bridge": partial(_build, _bridge),
        "shortcuts": partial(_build, _shortcuts),
        "side-by-side": _put_side_by_side,
    },
    repair=put_far_apart,
    wording=Phrase("has a path from vertex {vertex1} to vertex {vertex2}", "中存在从 {vertex1} 到 {vertex2} 的路径"),
    joins_marked=True,
)

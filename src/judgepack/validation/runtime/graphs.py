"""Properties of graphs. Work and memory follow the number of edges, however many vertices are claimed."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.validation.runtime.operations import Flaw, not_distinct


def graph_flaw(function: str, directed: bool, first: int, last: int, edges: list[tuple[int, int]]) -> Flaw | None:
    for position, (u, v) in enumerate(edges):
        if not (first <= u <= last and first <= v <= last):
            return Flaw("has an end that is not a vertex", (position,))
    if function == "simple":
        return _not_simple(edges, directed)
    count = max(last - first + 1, 0)
    if function in ("tree", "path") and len(edges) != count - 1:
        return Flaw(f"there are {len(edges)} edges, not one fewer than the vertices")
    if function == "connected" and len(edges) < count - 1:
        return Flaw(f"there are only {len(edges)} edges")
    if count > 2 * len(edges) + 1:
        numbers: dict[int, int] = {}
        edges = [(numbers.setdefault(u, len(numbers)), numbers.setdefault(v, len(numbers))) for u, v in edges]
        count = len(numbers)
    else:
        edges = [(u - first, v - first) for u, v in edges]
    if function == "connected":
        return _not_connected(count, edges, directed, first)
    if function == "bipartite":
        return _odd_cycle(count, edges)
    if function == "acyclic":
        return _directed_cycle(count, edges) if directed else _cycle(count, edges)
    return _cycle(count, edges) or _branching(count, edges, directed, function == "path")


def _not_simple(edges: list[tuple[int, int]], directed: bool) -> Flaw | None:
    for position, (u, v) in enumerate(edges):
        if u == v:
            return Flaw("is a loop", (position,))
    return not_distinct(edges if directed else [(u, v) if u < v else (v, u) for u, v in edges])


def _root(parent: list[int], vertex: int) -> int:
    while parent[vertex] != vertex:
        parent[vertex] = parent[parent[vertex]]
        vertex = parent[vertex]
    return vertex


def _join(parent: list[int], u: int, v: int) -> bool:
    """Whether they were apart."""
    u, v = _root(parent, u), _root(parent, v)
    parent[u] = v
    return u != v


def _cycle(count: int, edges: list[tuple[int, int]]) -> Flaw | None:
    parent = list(range(count))
    for position, (u, v) in enumerate(edges):
        if not _join(parent, u, v):
            return Flaw("closes a cycle", (position,))
    return None


def _odd_cycle(count: int, edges: list[tuple[int, int]]) -> Flaw | None:
    # Vertex v + count stands for the side that v is not on.
    parent = list(range(2 * count))
    for position, (u, v) in enumerate(edges):
        _join(parent, u, v + count)
        _join(parent, v, u + count)
        if _root(parent, u) == _root(parent, v):
            return Flaw("closes a cycle of odd length", (position,))
    return None


def _branching(count: int, edges: list[tuple[int, int]], directed: bool, path: bool) -> Flaw | None:
    leaving, entering = [0] * count, [0] * count
    for position, (u, v) in enumerate(edges):
        leaving[u] += 1
        entering[v] += 1
        if directed and entering[v] > 1:
            return Flaw("is a second edge into its vertex", (position,))
        if path and directed and leaving[u] > 1:
            return Flaw("is a second edge out of its vertex", (position,))
        if path and max(leaving[u] + entering[u], leaving[v] + entering[v]) > 2:
            return Flaw("is a third edge at its vertex", (position,))
    return None


def _successors(count: int, edges: Sequence[tuple[int, int]]) -> list[list[int]]:
    successors: list[list[int]] = [[] for _ in range(count)]
    for u, v in edges:
        successors[u].append(v)
    return successors


def _directed_cycle(count: int, edges: list[tuple[int, int]]) -> Flaw | None:
    successors = _successors(count, edges)
    waiting = [0] * count
    for _, v in edges:
        waiting[v] += 1
    free = [vertex for vertex in range(count) if not waiting[vertex]]
    while free:
        for v in successors[free.pop()]:
            waiting[v] -= 1
            if not waiting[v]:
                free.append(v)
    # Every vertex that is left has an edge from another that is left, so walking backwards ends on a cycle.
    back = {v: position for position, (u, v) in enumerate(edges) if waiting[u]}
    if not back:
        return None
    vertex = next(iter(back))
    for _ in back:
        vertex = edges[back[vertex]][0]
    return Flaw("lies on a cycle", (back[vertex],))


def _unreached(count: int, edges: Sequence[tuple[int, int]]) -> int:
    """A vertex with no path from vertex 0, or -1."""
    successors = _successors(count, edges)
    seen = bytearray(count)
    stack = [0] if count else []
    while stack:
        vertex = stack.pop()
        if not seen[vertex]:
            seen[vertex] = 1
            stack += successors[vertex]
    return seen.find(0)


def _not_connected(count: int, edges: list[tuple[int, int]], directed: bool, first: int) -> Flaw | None:
    backwards = [(v, u) for u, v in edges]
    vertex = _unreached(count, edges if directed else edges + backwards)
    if vertex >= 0:
        return Flaw(f"no path leads from vertex {first} to vertex {first + vertex}")
    vertex = _unreached(count, backwards) if directed else -1
    return Flaw(f"no path leads from vertex {first + vertex} to vertex {first}") if vertex >= 0 else None

"""What Python checks of properties share. Readers that run without judgepack include this file whole."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class Flaw(NamedTuple):
    """Why a list or a graph lacks a property. The setter reads: the first row, the reason, the other rows."""

    reason: str
    positions: tuple[int, ...] = ()
    """Of the rows at fault, counted from 0."""


class Graph(NamedTuple):
    """A spec may claim 10^18 vertices, so work and memory must follow the number of edges."""

    edges: list[tuple[int, int]]
    directed: bool
    first: int
    last: int
    marked: tuple[int, ...] = ()
    """The vertices that are written after the edges."""

    @property
    def size(self) -> int:
        return max(self.last - self.first + 1, 0)


def graph_flaw(check: Callable[[Graph], Flaw | None], graph: Graph) -> Flaw | None:
    """Every property of a graph includes that it names only its own vertices, so no `check` need test that."""
    first, last = graph.first, graph.last
    for position, (u, v) in enumerate(graph.edges):
        if not (first <= u <= last and first <= v <= last):
            return Flaw("has an end that is not a vertex", (position,))
    for vertex in graph.marked:
        if not first <= vertex <= last:
            return Flaw(f"{vertex} is not a vertex")
    return check(graph)


def successors_in(edges: list[tuple[int, int]]) -> dict[int, list[int]]:
    successors: dict[int, list[int]] = {}
    for u, v in edges:
        successors.setdefault(u, []).append(v)
    return successors


class Components:
    """Sets of vertices that can be merged."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def find(self, vertex: int) -> int:
        while vertex in self._parents:
            parent = self._parents[vertex]
            self._parents[vertex] = self._parents.get(parent, parent)
            vertex = self._parents[vertex]
        return vertex

    def merge(self, vertex: int, into: int) -> bool:
        """Whether they were apart."""
        vertex, into = self.find(vertex), self.find(into)
        if vertex != into:
            self._parents[vertex] = into
        return vertex != into

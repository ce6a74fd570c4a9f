"""Graphs with an exact number of edges.

A graph is made in layers: a spanning tree if it must be connected, then the edges that its shape prefers, then
uniform ones until there are enough. Possible edges are numbered, so dense graphs cost no more than sparse ones.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import isqrt

import numpy as np

from judgepack.shapes.rng import Ints, Rng, named, require, sorted_set, whole
from judgepack.shapes.trees import TREES, Edges, scrambled


def edge_bounds(
    n: int, *, simple: bool = True, connected: bool = False, directed: bool = False, acyclic: bool = False
) -> tuple[int, int | None]:
    """The fewest and the most edges that such a graph can have; None when there is no most."""
    fewest = max(n - 1, 0) if connected else 0
    if acyclic and not directed:
        return fewest, max(n - 1, 0)
    if simple:
        return fewest, n * (n - 1) // (1 if directed and not acyclic else 2)
    return fewest, None if n > acyclic else 0


def _pairs(numbers: Ints) -> Edges:
    """Pair number v(v-1)/2 + u is (u, v), for u < v."""
    # IEEE square roots are the same everywhere, and the next two lines mend their rounding.
    v = ((1 + np.sqrt(8.0 * numbers + 1)) / 2).astype(np.int64)
    v -= v * (v - 1) // 2 > numbers
    v += v * (v + 1) // 2 <= numbers
    return Edges(numbers - v * (v - 1) // 2, v)


def _pair_numbers(edges: Edges) -> Ints:
    larger = np.maximum(*edges)
    numbers: Ints = larger * (larger - 1) // 2 + np.minimum(*edges)
    return numbers


def _others(rng: Rng, total: int, taken: Ints, count: int) -> Ints:
    """`count` different numbers below `total` that are not taken."""
    ranks = rng.increasing(0, total - len(taken) - 1, count)
    return ranks + np.searchsorted(np.sort(taken) - np.arange(len(taken)), ranks, "right")


def _both(first: Edges, second: Edges) -> Edges:
    return Edges(np.concatenate([first.u, second.u]), np.concatenate([first.v, second.v]))


def _tree_edges(name: str, rng: Rng, n: int) -> Edges:
    return Edges(TREES[name](rng, n), np.arange(1, n))


def _no_edges(rng: Rng, n: int, m: int) -> Edges:
    return Edges(np.empty(0, np.int64), np.empty(0, np.int64))


def _cycle(rng: Rng, n: int, m: int) -> Edges:
    length = min(n, m)
    return Edges(np.arange(length), np.roll(np.arange(length), -1))


def _rings(rng: Rng, n: int, m: int) -> Edges:
    """Separate short cycles, of which the last takes what is left over."""
    length, size = min(n, m), rng.integer(3, 5)
    vertices = np.arange(length)
    starts = np.minimum(vertices // size, max(length // size - 1, 0)) * size
    return Edges(vertices, np.where(np.append(starts[1:], length) == starts, vertices + 1, starts))


def lattice(n: int, width: int) -> Edges:
    cells = np.arange(n)
    right = cells[cells % width > 0]
    return _both(Edges(right - 1, right), Edges(cells[width:] - width, cells[width:]))


def _comb(rng: Rng, n: int) -> Edges:
    """A spanning tree of the square lattice."""
    width, cells = isqrt(n), np.arange(1, n)
    from_left = (cells < width) | ((cells % width > 0) & rng.chances(0.5, n - 1))
    return Edges(cells - np.where(from_left, 1, width), cells)


def _rails(rng: Rng, n: int) -> Edges:
    """A spanning tree of the ladder: its first rung, and its two sides."""
    children = np.arange(1, n)
    return Edges(np.maximum(children - 2, 0), children)


def _alternating_tree(rng: Rng, n: int) -> Edges:
    """A tree whose edges all join an even vertex to an odd one."""
    children = np.arange(1, n)
    return Edges(children - 1 - 2 * rng.integers(0, (children - 1) // 2), children)


def _even_to_odd(rng: Rng, n: int, m: int) -> Edges:
    total = n * n // 4
    even, odd = np.divmod(rng.increasing(0, total - 1, min(m, total)), max(n // 2, 1))
    return Edges(2 * even, 2 * odd + 1)


def _two_fans_tree(rng: Rng, n: int) -> Edges:
    """From the first vertex to each in the lower half, from those to the upper half, and from there to the last."""
    half, parents = n // 2, np.zeros(n, np.int64)
    parents[half + 1 :] = rng.integers(1, max(half, 1), max(n - half - 1, 0))
    parents[n - 1] = max(n - 2, 0)
    return Edges(parents[1:], np.arange(1, n))


def _two_fans(rng: Rng, n: int, m: int) -> Edges:
    """The network of a bipartite matching. Its middle edges are as many as are left."""
    if n < 4:
        return _no_edges(rng, n, m)
    lower, upper = np.arange(1, n // 2 + 1), np.arange(n // 2 + 1, n - 1)
    pairs = len(lower) * len(upper)
    left, right = np.divmod(rng.increasing(0, pairs - 1, min(max(m - n + 2, 0), pairs)), max(len(upper), 1))
    fans = _both(Edges(lower * 0, lower), Edges(upper, np.full(len(upper), n - 1)))
    return _both(fans, Edges(lower[left], upper[right]))


def _components(rng: Rng, n: int, m: int) -> Edges:
    """Edges inside blocks of consecutive vertices, the blocks being about as small as `m` allows."""
    size = min(max(4 * m // n + 2, 3), max(n // 2, 2))
    inside = size * (size - 1) // 2
    total = n // size * inside
    block, number = np.divmod(rng.increasing(0, total - 1, min(m, total)), inside)
    u, v = _pairs(number)
    return Edges(u + block * size, v + block * size)


@dataclass(frozen=True)
class GraphShape:
    preferred: Callable[[Rng, int, int], Edges]
    """For n and m: edges that come before any uniform one."""
    spanning: Callable[[Rng, int], Edges]
    """A tree that suits the shape, with every edge from a smaller vertex to a larger."""


def _tree_shape(name: str) -> GraphShape:
    return GraphShape(lambda rng, n, m: _tree_edges(name, rng, n), partial(_tree_edges, name))


GRAPHS: Mapping[str, GraphShape] = {
    "random": GraphShape(_no_edges, partial(_tree_edges, "random")),
    "path": _tree_shape("path"),
    "star": _tree_shape("star"),
    "cycle": GraphShape(_cycle, partial(_tree_edges, "path")),
    "rings": GraphShape(_rings, partial(_tree_edges, "path")),
    "grid": GraphShape(lambda rng, n, m: lattice(n, isqrt(n)), _comb),
    "ladder": GraphShape(lambda rng, n, m: lattice(n, 2), _rails),
    "bipartite": GraphShape(_even_to_odd, _alternating_tree),
    "components": GraphShape(_components, partial(_tree_edges, "path")),
    "two-fans": GraphShape(_two_fans, _two_fans_tree),
    "complete": GraphShape(lambda rng, n, m: _pairs(np.arange(min(m, n * (n - 1) // 2))), partial(_tree_edges, "path")),
}


def graph(
    rng: Rng,
    n: int,
    m: int,
    shape: str = "random",
    *,
    simple: bool = True,
    connected: bool = False,
    directed: bool = False,
    acyclic: bool = False,
    first: int = 1,
    shuffle: bool = True,
) -> Edges:
    """Exactly `m` edges with the properties asked for, and as much of a shape in `GRAPHS` as they allow.

    `simple` forbids loops and repeats. Directed and `connected`, every vertex can be reached from `first`.
    """
    n, m, form = whole(n), whole(m), named(GRAPHS, shape)
    require(n >= 0, f"a graph has at least 0 vertices, not {n}")
    fewest, most = edge_bounds(n, simple=simple, connected=connected, directed=directed, acyclic=acyclic)
    kinds = {"simple": simple, "connected": connected, "directed": directed, "acyclic": acyclic}
    what = " ".join(["a graph that is", ", ".join(kind for kind, on in kinds.items() if on) or "arbitrary"])
    require(m >= fewest, f"{what} has at least {fewest} edges on {n} vertices, not {m}")
    require(most is None or m <= most, f"{what} has at most {most} edges on {n} vertices, not {m}")
    if not m:
        return _no_edges(rng, n, m)
    if acyclic and not directed:
        spanning, kept = form.spanning(rng, n), rng.increasing(0, n - 2, m)
        edges = Edges(spanning.u[kept], spanning.v[kept])
    else:
        two_way = directed and not acyclic
        edges = _planned_edges(rng, n, m, form, connected=connected, two_way=two_way)
        edges = _both(edges, uniform_edges(rng, n, m, edges, simple=simple, two_way=two_way, loops=not acyclic))
    if shuffle:
        rooted = directed and connected
        labels = np.concatenate([[0], rng.permutation(n - 1, 1)]) if rooted else rng.permutation(n)
        edges = scrambled(rng, edges, labels, directed=directed)
    return Edges(edges.u + first, edges.v + first)


def _numbers(edges: Edges, two_way: bool) -> Ints:
    return 2 * _pair_numbers(edges) + (edges.u > edges.v) if two_way else _pair_numbers(edges)


def _numbered(numbers: Ints, two_way: bool) -> Edges:
    if not two_way:
        return _pairs(numbers)
    u, v = _pairs(numbers >> 1)
    return Edges(np.where(numbers & 1, v, u), np.where(numbers & 1, u, v))


def _planned_edges(rng: Rng, n: int, m: int, shape: GraphShape, *, connected: bool, two_way: bool) -> Edges:
    """At most `m` different edges, none a loop: the spanning tree and those that the shape prefers."""
    spanning = shape.spanning(rng, n) if connected else _no_edges(rng, n, m)
    u, v = shape.preferred(rng, n, m)
    wanted = sorted_set(_numbers(Edges(u[u != v], v[u != v]), two_way))
    if connected and len(wanted):
        wanted = np.setdiff1d(wanted, _numbers(spanning, two_way), assume_unique=True)
    if (room := m - len(spanning.u)) < len(wanted):
        wanted = wanted[rng.increasing(0, len(wanted) - 1, room)]
    return _both(spanning, _numbered(wanted, two_way))


def uniform_edges(rng: Rng, n: int, m: int, present: Edges, *, simple: bool, two_way: bool, loops: bool) -> Edges:
    count, pairs = m - len(present.u), n * (n - 1) // 2
    if simple:
        return _numbered(_others(rng, pairs << two_way, _numbers(present, two_way), count), two_way)
    if loops:
        return Edges(rng.integers(0, n - 1, count), rng.integers(0, n - 1, count))
    return _pairs(rng.integers(0, pairs - 1, count))


def bipartite(rng: Rng, left: int, right: int, m: int, *, matching: bool = False, first: int = 1) -> Edges:
    """`m` different edges, each side numbered from `first`. With `matching`, the smaller side can be matched."""
    left, right, m = whole(left), whole(right), whole(m)
    planted = min(left, right) if matching else 0
    require(m >= planted, f"a matching of the smaller side takes at least {planted} edges, not {m}")
    require(m <= left * right, f"sides of {left} and {right} vertices have at most {left * right} edges, not {m}")
    taken = rng.distinct(0, left - 1, planted) * right + rng.distinct(0, right - 1, planted)
    u, v = np.divmod(rng.shuffled(np.concatenate([taken, _others(rng, left * right, taken, m - planted)])), right)
    return Edges(u + first, v + first)

"""Trees. A shape gives the parents of vertices 1..n-1, with the root at 0 and every parent before its child."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import isqrt
from typing import NamedTuple

import numpy as np

from judgepack.shapes.rng import Ints, Rng, named, require, whole


class Edges(NamedTuple):
    """Edge i goes from `u[i]` to `v[i]`."""

    u: Ints
    v: Ints


def _previous(n: int) -> Ints:
    return np.arange(n - 1, dtype=np.int64)


def _uniform(rng: Rng, n: int) -> Ints:
    """Aldous's construction: once relabelled at random, every labelled tree is equally likely."""
    return np.minimum(rng.integers(0, n - 1, n - 1), _previous(n))


def _caterpillar(rng: Rng, n: int) -> Ints:
    spine = (n + 1) // 2
    return np.concatenate([_previous(spine), rng.integers(0, spine - 1, n - spine)])


def _random_binary(rng: Rng, n: int) -> Ints:
    """Vertices in breadth-first order, each with two places for children, some of them left empty."""
    # Child i may take any later place than child i - 1 took, up to the last place of vertex i - 1.
    skipped = np.cumsum(rng.chances(0.4, n - 1)) - _previous(n) - 1
    return (2 * _previous(n) + 1 + skipped) // 2


def _spider(rng: Rng, n: int) -> Ints:
    legs = rng.integer(3, isqrt(n) + 3)
    return np.maximum(_previous(n) + 1 - legs, 0)


TREES: Mapping[str, Callable[[Rng, int], Ints]] = {
    "random": _uniform,
    "shallow": lambda rng, n: rng.integers(0, _previous(n)),
    "deep": lambda rng, n: rng.integers(np.maximum(_previous(n) - 4, 0), _previous(n)),
    "path": lambda rng, n: _previous(n),
    "star": lambda rng, n: np.zeros(n - 1, np.int64),
    "caterpillar": _caterpillar,
    "binary": lambda rng, n: _previous(n) // 2,
    "random-binary": _random_binary,
    "broom": lambda rng, n: np.minimum(_previous(n), (n - 1) // 2),
    "spider": _spider,
}
WORST_TREES: Mapping[str, Callable[[Rng, int], Ints]] = {
    "against-ancestors": lambda rng, n: np.maximum(_previous(n) - 1, 0),  # Two long paths from the root.
}
EVERY_TREE = {**TREES, **WORST_TREES}


def parents(rng: Rng, n: int, shape: str = "random", *, first: int = 1) -> Ints:
    """The parent of each vertex but the root, which is `first`. Every parent is smaller than its child."""
    n = whole(n)
    require(n >= 1, f"a tree has at least 1 vertex, not {n}")
    return named(EVERY_TREE, shape)(rng, n) + first


def tree(rng: Rng, n: int, shape: str = "random", *, first: int = 1, shuffle: bool = True) -> Edges:
    """The edges of a tree in a shape of `EVERY_TREE`. Unshuffled, they go from parent to child, child by child."""
    above = parents(rng, n, shape, first=0)
    edges = Edges(above, np.arange(1, len(above) + 1))
    if shuffle:
        edges = scrambled(rng, edges, rng.permutation(n), directed=False)
    return Edges(edges.u + first, edges.v + first)


def scrambled(rng: Rng, edges: Edges, labels: Ints, *, directed: bool) -> Edges:
    """The edges under new labels, in random order and, unless directed, with their ends swapped at random."""
    order = rng.permutation(len(edges.u))
    u, v = labels[edges.u][order], labels[edges.v][order]
    if directed:
        return Edges(u, v)
    swap = (u ^ v) * rng.chances(0.5, len(u))
    return Edges(u ^ swap, v ^ swap)

"""Graphs that are slow for shortest paths and for union-find.

Each shape gives a simple connected graph on the vertices 0..n-1 with at most m edges, for m >= n - 1. Every edge goes
from a smaller vertex to a larger. The search starts at 0, and reaches n - 1 late.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from judgepack.shapes.graphs import lattice
from judgepack.shapes.rng import Ints, Rng, require, whole
from judgepack.shapes.trees import Edges

_LATTICE_WIDTH = 10


class Network(NamedTuple):
    """Edge i goes from `u[i]` to `v[i]`."""

    u: Ints
    v: Ints
    weights: Ints


def joined(*parts: tuple[Ints, Ints, Ints]) -> Network:
    return Network(*map(np.concatenate, zip(*parts, strict=True)))


def _hubs(rng: Rng, n: int, m: int, heaviest: int, has_dead_ends: bool = False) -> Network:
    """A chain, each of whose links offers a shorter way to some hubs, from which the other edges lead to leaves.

    Whatever scans a hub again for each offer takes about n * m steps. Long edges from the start make the chain wait
    behind the hubs, in a heap that never lowers a key. Two additions fool the queues that try to put the chain first:
    a dead end before each link stands at the front, and one very distant vertex raises the average.
    """
    if n < 6:
        return Network(np.arange(n - 1), np.arange(1, n), np.full(n - 1, heaviest))
    step = 1 + has_dead_ends  # The vertices that a link takes, and the length of the edge to the next.
    hubs = min(max(m // n, 1), n // 3)
    links = max(min((n - hubs) // (2 * step), (m - n + 3) // 2, heaviest // (4 * step * step)), 1)
    first_hub = step * links + 2
    leaves = n - first_hub - hubs
    offers, exits = _shared(m - (step + 1) * links - hubs + 1, links, leaves, hubs)
    chain, ones = step * np.arange(1, links + 1), np.ones(links, np.int64)
    dead_ends = chain if has_dead_ends else chain[:0]
    offered, link = np.divmod(np.arange(offers), links)
    left, leaf = np.divmod(np.arange(exits), leaves)
    unused = np.arange(offered[-1] + 1, hubs)
    return joined(
        (dead_ends - 2, dead_ends - 1, np.ones_like(dead_ends)),
        (chain - step, chain, np.minimum(step * ones, heaviest)),
        (chain[link], first_hub + offered, (step + 1) * (links - 1 - link) + 1),
        (0 * ones[1:], chain[1:], (step + 2) * links + np.arange(1, links) - 1),
        (np.array([0]), np.array([first_hub - 1]), np.array([heaviest])),
        (0 * unused, first_hub + unused, np.full(len(unused), heaviest)),
        (first_hub + left, n - leaves + leaf, rng.integers(heaviest - heaviest // 4, heaviest, exits)),
    )


def _shared(edges: int, links: int, leaves: int, hubs: int) -> tuple[int, int]:
    """So many edges, as those into hubs and those out of them. Each hub is filled before the next gets any."""
    full_hubs, rest = divmod(min(edges, hubs * (links + leaves)), links + leaves)
    offers = max(min(links, (rest + 1) // 2), rest - leaves)
    return full_hubs * links + offers, full_hubs * leaves + rest - offers


def _hubs_and_lattice(rng: Rng, n: int, m: int, heaviest: int) -> Network:
    """Beside the hubs, a narrow lattice with light rungs and random rails: routes with more edges keep winning."""
    cells = min(n // 2, (m - n + 1) * 3 // 5)
    u, v = lattice(cells + 1, _LATTICE_WIDTH)
    weights = np.where(v - u == 1, 1, rng.integers(1, heaviest, len(u)))
    shift = n - 1 - cells  # Its first cell is vertex 0, and the others come last.
    hubs = _hubs(rng, n - cells, m - len(u), heaviest, has_dead_ends=True)
    return joined(hubs, (np.where(u, u + shift, 0), v + shift, weights))


def _after_detours(rng: Rng, n: int, m: int, heaviest: int) -> Network:
    """A row of triangles leads to the hubs and the lattice. In each, the direct edge is longer than the detour.

    A queue that mostly takes its newest vertex goes through all the rest before it takes a detour, and then again.
    Each direct edge is half as long as the one before, so every detour is a gain, and each doubles the work.
    A distant dead end at each corner raises the queue's average, so that the others are put at its front.
    """
    count = min(heaviest.bit_length() - 2, n // 24, (m - n + 1) // 8)
    if count <= 0:
        return _hubs_and_lattice(rng, n, m, heaviest)
    corners, ones = 3 * np.arange(count), np.ones(count, np.int64)
    direct = 2 + (1 << np.arange(count)[::-1])
    u, v, weights = _hubs_and_lattice(rng, n - 3 * count, m - 4 * count, heaviest)
    return joined(
        (corners, corners + 1, heaviest * ones),
        (corners, corners + 2, ones),
        (corners + 2, corners + 3, ones),
        (corners, corners + 3, direct),
        (u + 3 * count, v + 3 * count, weights),
    )


def _growing_star(rng: Rng, n: int, m: int, heaviest: int) -> Network:
    """The middle vertex is joined to all others, by turns above and below it, with rising weights.

    Whether the first, the second, the smaller or the larger end becomes the root, every other edge deepens the tree.
    """
    centre, turn = (n - 1) // 2, np.arange(n - 1)
    others = centre + (turn // 2 + 1) * (1 - 2 * (turn % 2))
    return Network(np.minimum(centre, others), np.maximum(centre, others), np.sort(rng.integers(1, heaviest, n - 1)))


WORST_GRAPHS: Mapping[str, Callable[[Rng, int, int, int], Network]] = {
    "against-spfa": _after_detours,
    "against-dijkstra": _hubs,
    "against-union-find": _growing_star,
}
"""From the stream, the vertices, the most edges and the largest weight."""


def _relabelled(shape: str, rng: Rng, n: int, heaviest: int, first: int) -> Network:
    n = whole(n)
    require(n >= 1, f"a graph has at least 1 vertex, not {n}")
    require(heaviest >= 1, f"the largest weight is at least 1, not {heaviest}")
    u, v, weights = WORST_GRAPHS[shape](rng, n, 2 * n - 1, whole(heaviest))
    labels, order = np.arange(n), rng.permutation(len(u))
    labels[1:-1] = rng.shuffled(labels[1:-1])
    return Network(labels[u[order]] + first, labels[v[order]] + first, weights[order])


def against_spfa(rng: Rng, n: int, heaviest: int, *, first: int = 1) -> Network:
    """A connected graph on which Bellman-Ford with a queue is slow from `first`, whichever way the queue is ordered."""
    return _relabelled("against-spfa", rng, n, heaviest, first)


def against_dijkstra(rng: Rng, n: int, heaviest: int, *, first: int = 1) -> Network:
    """A connected graph on which Dijkstra is slow from `first`, if it scans stale entries or takes the wrong one."""
    return _relabelled("against-dijkstra", rng, n, heaviest, first)


def against_union_find(n: int, *, first: int = 1) -> Edges:
    """A tree whose edges, joined in this order, are slow for union-find without compression or ranks."""
    n = whole(n)
    require(n >= 1, f"a tree has at least 1 vertex, not {n}")
    u, v, _ = _growing_star(Rng(0), n, n - 1, 1)
    return Edges(u + first, v + first)

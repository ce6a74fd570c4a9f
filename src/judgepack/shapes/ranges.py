"""Ranges `l <= r`, as queries and intervals have them."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from judgepack.shapes.arrays import ARRAYS, checked_range
from judgepack.shapes.rng import Ints, Rng, named

Ends = tuple[Ints, Ints]


def _random(rng: Rng, low: int, high: int, n: int) -> Ends:
    one, other = rng.integers(low, high, n), rng.integers(low, high, n)
    return np.minimum(one, other), np.maximum(one, other)


def _point(rng: Rng, low: int, high: int, n: int) -> Ends:
    points = rng.integers(low, high, n)
    return points, points.copy()


def _short(rng: Rng, low: int, high: int, n: int) -> Ends:
    lengths = rng.integers(0, min(8, high - low), n)
    starts = rng.integers(low, high - lengths, n)
    return starts, starts + lengths


def _long(rng: Rng, low: int, high: int, n: int) -> Ends:
    margin = (high - low) // 16
    return rng.integers(low, low + margin, n), rng.integers(high - margin, high, n)


def _nested(rng: Rng, low: int, high: int, n: int) -> Ends:
    """Each lies within the one before."""
    ends = ARRAYS["sorted"](rng, low, high, 2 * n)
    return ends[:n], ends[n:][::-1]


def _disjoint(rng: Rng, low: int, high: int, n: int) -> Ends:
    """Each lies after the one before, if the range has `n` values."""
    if high - low + 1 < n:
        points = ARRAYS["sorted"](rng, low, high, n)
        return points, points.copy()
    starts = rng.increasing(low, high, n)
    return starts, rng.integers(starts, np.append(starts[1:] - 1, high)[:n], n)


RANGES: Mapping[str, Callable[[Rng, int, int, int], Ends]] = {
    "random": _random,
    "point": _point,
    "whole": lambda rng, low, high, n: (np.full(n, low), np.full(n, high)),
    "short": _short,
    "long": _long,
    "prefix": lambda rng, low, high, n: (np.full(n, low), rng.integers(low, high, n)),
    "suffix": lambda rng, low, high, n: (rng.integers(low, high, n), np.full(n, high)),
    "nested": _nested,
    "disjoint": _disjoint,
}


def intervals(rng: Rng, n: int, low: int, high: int, shape: str = "random") -> Ends:
    """The left and the right ends of `n` ranges, in a shape named in `RANGES`."""
    return named(RANGES, shape)(rng, *checked_range(low, high, n))

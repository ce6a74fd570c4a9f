"""Arithmetic for steering a value to either end of the range that a modulus leaves it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judgepack.shapes.rng import Ints

MOST_MODULUS = 1 << 32
"""Sums of a few million such residues fit in 64 bits."""
_SPARE_POINTS = 2
"""So many more than it takes to fix a polynomial must lie on it."""


class Wraps(NamedTuple):
    """Positions in a sequence of residues."""

    lowest: int
    highest: int


def continued(residues: Sequence[int], modulus: int, length: int) -> Ints | None:
    """The first `length` values of the polynomial whose first values these are. None if they lie on none."""
    differences, firsts = np.array(residues, np.int64), []
    while differences.any():
        if len(differences) <= _SPARE_POINTS:
            return None
        firsts.append(differences[0])
        differences = np.diff(differences) % modulus
    values = np.zeros(length, np.int64)
    for first in reversed(firsts):
        values = np.cumsum(np.concatenate([[first], values[:-1]])) % modulus
    return values


def nearest_wraps(residues: Ints, modulus: int) -> Wraps | None:
    """The lowest and the highest of those that lie beside a leap, so that none is low only by being a small number."""
    leaps = np.flatnonzero(np.abs(np.diff(residues)) > modulus // 2)
    if not len(leaps):
        return None
    beside = np.concatenate([leaps, leaps + 1])
    return Wraps(int(beside[residues[beside].argmin()]), int(beside[residues[beside].argmax()]))


def picks_that_sum_to(target: int, tables: Sequence[Sequence[int]], modulus: int) -> list[tuple[int, ...]]:
    """Ways to pick one position in each table, so that the entries there sum to `target` under the modulus.

    Each half of the tables is listed in full, so the work is about the root of the number of ways to pick.
    """
    lengths = [len(table) for table in tables]
    middle = min(range(len(tables)), key=lambda at: max(math.prod(lengths[:at]), math.prod(lengths[at:])))
    first, second = (_every_sum(half, modulus) for half in (tables[:middle], tables[middle:]))
    _, in_first, in_second = np.intersect1d(first, (target - second) % modulus, return_indices=True)
    picks = np.unravel_index(in_first * len(second) + in_second, lengths)
    return list(zip(*(each.tolist() for each in picks), strict=True))


def _every_sum(tables: Sequence[Sequence[int]], modulus: int) -> Ints:
    sums = np.zeros(1, np.int64)
    for table in tables:
        sums = np.add.outer(sums, np.array(table, np.int64)).ravel() % modulus
    return sums

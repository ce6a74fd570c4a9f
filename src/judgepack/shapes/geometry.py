"""Points and polygons with integer coordinates, as tables with one row for each point."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import gcd, isqrt, prod

import numpy as np
from numpy.typing import NDArray

from judgepack.shapes.arrays import checked_range
from judgepack.shapes.numbers import is_prime
from judgepack.shapes.rng import INT64_MAX, Ints, Rng, named, require, whole

Point = tuple[int, int]

WIDEST = 1 << 53
"""Slopes are ordered as floats, which is exact only while coordinates convert exactly."""


def vectors(rng: Rng, n: int, *ranges: tuple[int, int], distinct: bool = False) -> Ints:
    """`n` rows with one column for each range."""
    require(ranges, "a vector needs at least 1 range")
    bounds = [checked_range(low, high, n)[:2] for low, high in ranges]
    n, sizes = whole(n), [high - low + 1 for low, high in bounds]
    require(not distinct or n <= prod(sizes), f"there are {prod(sizes)} different vectors, not {n}")
    if distinct and prod(sizes) <= INT64_MAX:
        offsets = np.unravel_index(rng.distinct(0, prod(sizes) - 1, n), sizes)
        return np.column_stack([offset + low for offset, (low, _) in zip(offsets, bounds, strict=True)])
    while True:
        table = np.column_stack([rng.integers(low, high, n) for low, high in bounds])
        # Among more than 2^63 vectors a repeat is so rare that starting again costs nothing.
        if not distinct or np.diff(table[np.lexsort(table.T)], axis=0).any(axis=1).all():
            return table


def _scattered(rng: Rng, side: int, n: int) -> Ints:
    return vectors(rng, n, (0, side), (0, side), distinct=True)


def _collinear(rng: Rng, side: int, n: int) -> Ints:
    require(n <= side + 1, f"a line holds at most {side + 1} of the points, not {n}")
    along, fixed = rng.distinct(0, side, n), np.full(n, rng.integer(0, side))
    return np.column_stack(rng.choice([(along, fixed), (fixed, along), (along, along), (along, side - along)]))


def _cross(rng: Rng, side: int, n: int) -> Ints:
    """The two diagonals, which are made to meet between points."""
    last = side - 1 + side % 2
    require(n <= 2 * (last + 1), f"two diagonals hold at most {2 * (last + 1)} of the points, not {n}")
    x, is_falling = np.divmod(rng.distinct(0, 2 * last + 1, n), 2)
    return np.column_stack([x, np.where(is_falling, last - x, x)])


def _plus(rng: Rng, side: int, n: int) -> Ints:
    """Two thin bars, one along each axis. Within a bar, points are further from each other than the bar is thick."""
    if n <= 1:
        return _scattered(rng, side, n)
    middle, bars = side // 2, []
    for count in (n - n // 3, n // 3):
        step = middle // (count // 2 + 2)
        require(step >= 1 or not count, f"two bars in a square of side {side} have no room for {n} points")
        pair, is_below = np.divmod(np.arange(count), 2)
        along = middle + np.where(is_below, -step, step) * (pair + 1) + rng.integers(0, step // 2, count)
        bars.append(np.column_stack([middle + rng.integers(0, step // 4, count), along]))
    shuffled: Ints = rng.shuffled(np.concatenate([bars[0], bars[1][:, ::-1]]))
    return shuffled


def _rising(rng: Rng, side: int, n: int) -> Ints:
    require(n <= side + 1, f"at most {side + 1} of the points can rise from left to right, not {n}")
    shuffled: Ints = rng.shuffled(np.column_stack([rng.increasing(0, side, n), rng.increasing(0, side, n)]))
    return shuffled


def _falling(rng: Rng, side: int, n: int) -> Ints:
    x, y = _rising(rng, side, n).T
    return np.column_stack([x, side - y])


def _lattice(rng: Rng, side: int, n: int) -> Ints:
    steps = isqrt(max(n - 1, 1))
    return _scattered(rng, min(steps, side), n) * max(side // steps, 1)


def _packed(rng: Rng, side: int, n: int) -> Ints:
    return _in_smaller_square(rng, side, n, isqrt(max(n - 1, 1)))


def _cluster(rng: Rng, side: int, n: int) -> Ints:
    return _in_smaller_square(rng, side, n, 2 * isqrt(n))


def _in_smaller_square(rng: Rng, side: int, n: int, smaller_side: int) -> Ints:
    size = min(smaller_side, side)
    return _scattered(rng, size, n) + rng.integers(0, side - size, 2)


def largest_modulus(side: int) -> int:
    return next(filter(is_prime, range(min(side + 1, 1 << 31), 1, -1)), 1)


def modular_parabola(rng: Rng, side: int, n: int) -> Ints:
    """No three on a line, which meets a parabola modulo a prime at most twice."""
    modulus = largest_modulus(side)
    require(n <= modulus, f"at most {modulus} points with no three on a line can be made here, not {n}")
    x, factor = rng.distinct(0, modulus - 1, n), rng.integer(1, max(modulus - 1, 1))
    y = ((factor * x + rng.integer(0, modulus - 1)) % modulus * x + rng.integer(0, modulus - 1)) % modulus
    stretch = (side + 1) // modulus
    return np.column_stack([x * stretch, y * stretch])


def random_quarter(rng: Rng, width: int, height: int, count: int) -> Ints:
    """Up to `count` steps right and up, ever steeper, that cover the width and height."""
    count = min(count, width)
    steps = np.column_stack([rng.split(width, count, 1), rng.split(height, count)])
    slopes = steps[:, 1] / steps[:, 0]
    order = np.argsort(slopes, kind="stable")
    return np.add.reduceat(steps[order], np.flatnonzero(np.diff(slopes[order], prepend=-1)))


def _tight_quarter(side: int, count: int) -> Ints:
    """The shortest steps in different directions, as many as fit."""
    steps: list[Point] = []
    length = used = 0
    while len(steps) < count and used + length < side:
        length += 1
        fitting = min(count - len(steps), (side - used) // length)
        found = [(length - up, up) for up in range(length) if gcd(length, up) == 1][:fitting]
        steps += found
        used += length * len(found)
    return np.array(sorted(steps, key=lambda step: step[1] / step[0]), np.int64).reshape(-1, 2) * (side // (used or 1))


def _convex(rng: Rng, side: int, n: int) -> Ints:
    """Any corners of a strictly convex polygon make another, so build one with enough and drop the rest."""
    cuts = rng.integers(side // 4 + 1, side - side // 4, 4).tolist() if side else []
    quarters = [random_quarter(rng, cut, side - cuts[turn - 3], n // 2 + 1) for turn, cut in enumerate(cuts)]
    if sum(map(len, quarters)) < n:
        quarters = [_tight_quarter(side, (n + 3) // 4)] * 4
    most = sum(map(len, quarters))
    require(n <= most, f"a convex polygon of at most {most} corners can be made here, not {n}")
    left_turn = np.array([[0, 1], [-1, 0]])
    steps = [quarter @ np.linalg.matrix_power(left_turn, turn) for turn, quarter in enumerate(quarters)]
    corners = np.cumsum(np.concatenate(steps), axis=0)
    kept: Ints = (corners - corners.min(axis=0))[rng.increasing(0, most - 1, n)]
    return np.roll(kept, rng.integer(0, n), axis=0)


POINTS: Mapping[str, Callable[[Rng, int, int], Ints]] = {
    "random": _scattered,
    "collinear": _collinear,
    "cross": _cross,
    "plus": _plus,
    "rising": _rising,
    "falling": _falling,
    "lattice": _lattice,
    "packed": _packed,
    "cluster": _cluster,
    "general-position": modular_parabola,
    "convex": lambda rng, side, n: rng.shuffled(_convex(rng, side, n) if n > 1 else _scattered(rng, side, n)),
}


def _square(low: int, high: int, n: int, fewest: int) -> tuple[int, int, int]:
    low, high, n = checked_range(low, high, n)
    require(n >= fewest, f"a polygon has at least {fewest} corners, not {n}")
    require(high - low <= WIDEST, f"coordinates span at most 2^53, not {high - low}")
    return low, high - low, n


def points(rng: Rng, n: int, low: int, high: int, shape: str = "random") -> Ints:
    """`n` different points in a shape named in `POINTS`."""
    low, side, n = _square(low, high, n, 0)
    return named(POINTS, shape)(rng, side, n) + low


def convex_polygon(rng: Rng, n: int, low: int, high: int) -> Ints:
    """Exactly `n` corners, counterclockwise, no three on a line."""
    low, side, n = _square(low, high, n, 3)
    return _convex(rng, side, n) + low


def simple_polygon(rng: Rng, n: int, low: int, high: int) -> Ints:
    """Exactly `n` corners, counterclockwise, no three on a line, with sides that neither cross nor touch."""
    low, side, n = _square(low, high, n, 3)
    table = modular_parabola(rng, side, n)
    x, y = (table // np.gcd.reduce(table, axis=None)).T  # Unstretched, so that `_is_left` stays within 64 bits.
    ring = _ring_through(rng, x, y)
    leftmost = int(np.lexsort((y[ring], x[ring]))[0])
    before, corner, after = ring[leftmost - 1], ring[leftmost], ring[(leftmost + 1) % n]
    turns_left = _is_left(x[corner] - x[before], y[corner] - y[before], x[after] - x[before], y[after] - y[before])
    corners: Ints = table[ring if turns_left else ring[::-1]] + low
    return corners


def _is_left(line_x: Ints, line_y: Ints, x: Ints, y: Ints) -> NDArray[np.bool_]:
    """Of a line through the origin."""
    return line_x * y > line_y * x


def _ring_through(rng: Rng, x: Ints, y: Ints) -> Ints:
    """The order of a simple polygon through points of which no three are on a line.

    Each stretch of the ring has two settled ends, and stays within the hull of its points. A line through a random one
    of them separates the ends, and so cuts it into two stretches that cannot meet. All stretches are cut at once.
    """
    n = len(x)
    rest, is_left = np.arange(2, n), _is_left(x[1] - x[0], y[1] - y[0], x[2:] - x[0], y[2:] - y[0])
    ring = np.concatenate([[0], rest[~is_left], [1], rest[is_left], [0]])
    words, right = np.array(rng.words(n - 2), object), int((~is_left).sum())
    starts, ends, turns = np.array([0, right + 1]), np.array([right + 1, n]), np.array([0, right])
    while (is_open := ends - starts > 1).any():
        starts, ends, turns = starts[is_open], ends[is_open], turns[is_open]
        sizes = ends - starts - 1
        offsets, stretch = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
        places = np.arange(len(stretch)) + (starts + 1 - offsets)[stretch]
        picks = (words[turns] * sizes >> 64).astype(np.int64)
        first, middle, last, inside = ring[starts], ring[starts + 1 + picks], ring[ends], ring[places]
        line_x, line_y = x[first] + x[last] - 2 * x[middle], y[first] + y[last] - 2 * y[middle]
        near_side = _is_left(line_x, line_y, x[first] - x[middle], y[first] - y[middle])
        pivot = middle[stretch]
        side = _is_left(line_x[stretch], line_y[stretch], x[inside] - x[pivot], y[inside] - y[pivot])
        rank = np.where(side == near_side[stretch], 0, 2)
        rank[offsets + picks] = 1
        ring[places] = inside[np.argsort(3 * stretch + rank, kind="stable")]
        near = np.bincount(stretch[rank == 0], minlength=len(sizes))
        cuts = starts + 1 + near
        starts, ends = np.concatenate([starts, cuts]), np.concatenate([cuts, ends])
        turns = np.concatenate([turns + 1, turns + 1 + near])  # Of the words, as if each were finished before the next.
    return ring[:-1]


def doubled_area(corners: Ints | list[Point]) -> int:
    """Twice a polygon's area, exactly: positive if counterclockwise."""
    ring = [(int(x), int(y)) for x, y in corners]
    return sum(x * next_y - y * next_x for (x, y), (next_x, next_y) in zip(ring, ring[1:] + ring[:1], strict=True))

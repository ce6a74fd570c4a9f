"""Polygons and points in general position, in named shapes. Each has `n` points within 0..width and 0..height."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from math import isqrt

import numpy as np

from judgepack.shapes.geometry import WIDEST, Point, largest_modulus, modular_parabola, random_quarter
from judgepack.shapes.geometry import simple_polygon as tangled_polygon
from judgepack.shapes.numbers import is_prime
from judgepack.shapes.rng import Impossible, Ints, Rng, require

PointShape = Callable[[Rng, int, int, int], list[Point]]
"""From the stream, the number of points, the width and the height. Raises Impossible."""


def _listed(table: Ints) -> list[Point]:
    return list(zip(table[:, 0].tolist(), table[:, 1].tolist(), strict=True))


def _extent(points: Sequence[Point]) -> tuple[int, int, int, int]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _stretched(points: Sequence[Point], width: int, height: int) -> list[Point]:
    """As large as whole factors make them. That changes no turn."""
    left, bottom, across, up = _extent(points)
    wider, higher = width // max(across, 1), height // max(up, 1)
    return [((x - left) * wider, (y - bottom) * higher) for x, y in points]


def _in_a_corner(rng: Rng, points: Sequence[Point], width: int, height: int) -> list[Point]:
    left, bottom, across, up = _extent(points)
    right, top = rng.choice((0, width - across)) - left, rng.choice((0, height - up)) - bottom
    return [(x + right, y + top) for x, y in points]


def _or_else(*shapes: PointShape) -> PointShape:
    """The first of the shapes for which there is room."""

    def make(rng: Rng, n: int, width: int, height: int) -> list[Point]:
        for shape in shapes[:-1]:
            with suppress(Impossible):
                return shape(rng, n, width, height)
        return shapes[-1](rng, n, width, height)

    return make


# Convex polygons


@lru_cache(maxsize=256)
def _shortest_steps(count: int, width: int, height: int) -> tuple[Point, ...]:
    """Up to `count` short steps that turn left from (1, 0) through less than half a circle.

    With their opposites they are the sides of a convex polygon that fits.
    """
    if not width or not height:
        return ()
    # A step costs its share of the width plus its share of the height. About 0.6 * a * b steps are cheaper than (a, 0).
    room = min(2 * min(width, height) + 2, 4 << (width * height).bit_length() // 3)  # More steps than can fit.
    area = 4 * min(count, room) + 8
    most_across = max(min(isqrt(area * width // height) + 1, width, area), 1)
    most_up = min(area // most_across + 1, height)
    across, up = np.mgrid[-most_across : most_across + 1, 1 : most_up + 1].reshape(2, -1)
    coprime = np.gcd(across, up) == 1
    across, up = across[coprime], up[coprime]
    order = np.argsort(np.abs(across) / width + up / height, kind="stable")
    steps: list[Point] = []
    room_across, room_up = width - 1, height
    for step in zip(across[order].tolist(), up[order].tolist(), strict=True):
        if len(steps) + 1 >= count:
            break
        if abs(step[0]) <= room_across and step[1] <= room_up:
            steps.append(step)
            room_across, room_up = room_across - abs(step[0]), room_up - step[1]
    return (1, 0), *sorted(steps, key=lambda step: -step[0] / step[1])


def most_convex_corners(width: int, height: int, wanted: int) -> int:
    """As many of those wanted as can be made."""
    return min(2 * len(_shortest_steps((wanted + 1) // 2, width, height)), wanted)


def _corners(rng: Rng, sides: Sequence[Point], n: int) -> list[Point]:
    """Any `n` corners of a strictly convex polygon make another."""
    require(n <= len(sides), f"a convex polygon of at most {len(sides)} corners can be made here, not {n}")
    xs, ys = (list(accumulate(column)) for column in zip(*sides, strict=True))
    left, bottom = min(xs), min(ys)
    kept = range(n) if n == len(sides) else rng.increasing(0, len(sides) - 1, n).tolist()
    return [(xs[index] - left, ys[index] - bottom) for index in kept]


def _lengthened(*directions: Point, evenly: bool = False) -> PointShape:
    """The smallest polygon, with its spare room given to the sides in these directions, or first to all sides."""

    def make(rng: Rng, n: int, width: int, height: int) -> list[Point]:
        steps = _shortest_steps((n + 1) // 2, width, height)
        require(n <= 2 * len(steps), f"a convex polygon of at most {2 * len(steps)} corners can be made here, not {n}")
        across, up = sum(abs(x) for x, _ in steps), sum(y for _, y in steps)
        scale = min(width // across, height // up) if evenly else 1
        times = dict.fromkeys([*steps, *((-x, -y) for x, y in steps)], scale)
        spare_across, spare_up = width - across * scale, height - up * scale
        if directions and times.keys() >= set(directions):
            span = _extent(list(accumulate(directions, lambda at, step: (at[0] + step[0], at[1] + step[1]))))[2:]
            is_upright = all(0 in step for step in directions)
            for x, y in directions:
                equal_share = min(spare_across // span[0], spare_up // span[1])
                times[x, y] += (spare_across if x else spare_up) if is_upright else equal_share
        corners = _corners(rng, [(x * factor, y * factor) for (x, y), factor in times.items()], n)
        return _in_a_corner(rng, corners, width, height)

    return make


def _turned(steps: Ints, quarters: int) -> list[Point]:
    return _listed(steps @ np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), quarters))


def _irregular(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """Four random chains, between a random point on each side of the box."""
    sides = [min(width, WIDEST), min(height, WIDEST)] * 2
    require(min(sides) > 1, "the box is too narrow")
    cuts = [rng.integer(side // 4 + 1, side - side // 4) for side in sides]
    chains = (random_quarter(rng, cuts[turn], sides[turn - 3] - cuts[turn - 3], n // 3 + 1) for turn in range(4))
    steps = [step for turn, chain in enumerate(chains) for step in _turned(chain, turn)]
    return _stretched(_corners(rng, steps, n), width, height)


def _arc(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """One chain, closed by one long side."""
    across, up = min(width, WIDEST), min(height, WIDEST)
    require(across and up, "the box is too narrow")
    steps = [*_listed(random_quarter(rng, across, up, n + n // 4)), (-across, -up)]
    return _stretched(_corners(rng, steps, n), width, height)


_UPRIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)
_round = _lengthened(*_UPRIGHT, evenly=True)
_triangle = _lengthened((1, 0), (-1, 1), (0, -1))

CONVEX_POLYGONS: Mapping[str, PointShape] = {
    "irregular": _or_else(_irregular, _round),
    "round": _round,
    "sliver": _lengthened((1, 1), (-1, -1)),
    "arc": _or_else(_arc, _triangle),
    "box": _lengthened(*_UPRIGHT),
    "packed": _lengthened(),
    "triangle": _triangle,
    "diamond": _lengthened((1, 1), (-1, 1), (-1, -1), (1, -1)),
}
"""Counterclockwise. The last four, and `sliver`, have their corners in tight clusters."""


# Simple polygons


def monotone_order(points: Sequence[Point]) -> list[int]:
    """Left to right below a line, and back above it. That is simple if the points differ and are not all on a line."""
    first, *between, last = sorted(range(len(points)), key=points.__getitem__)
    (x, y), (last_x, last_y) = points[first], points[last]
    heights = {at: (last_x - x) * (points[at][1] - y) - (last_y - y) * (points[at][0] - x) for at in between}
    least_above = 1 if any(height > 0 for height in heights.values()) else 0
    above = [at for at in reversed(between) if heights[at] >= least_above]
    return [first, *(at for at in between if heights[at] < least_above), last, *above]


def _scattered(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """Different points."""
    require(n <= (width + 1) * (height + 1), f"there are only {(width + 1) * (height + 1)} different points")
    across, up = min(width, (1 << 31) - 1), min(height, (1 << 31) - 1)
    numbers = rng.distinct(0, (across + 1) * (up + 1) - 1, n).tolist()
    wider, higher = width // max(across, 1), height // max(up, 1)
    return [(number // (up + 1) * wider, number % (up + 1) * higher) for number in numbers]


def _zigzag(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    require(width and height, "the box is too narrow")
    points = _scattered(rng, n, width, height)
    (x, y), (next_x, next_y) = points[:2]
    if all((next_x - x) * (other_y - y) == (next_y - y) * (other_x - x) for other_x, other_y in points):
        points[-1] = next((a, b) for a in (0, 1) for b in (0, 1) if (next_x - x) * (b - y) != (next_y - y) * (a - x))
    return [points[at] for at in monotone_order(points)]


def _packed_polygon(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    across = min(max(isqrt(n), n // (height + 1)), width)
    return _in_a_corner(rng, _zigzag(rng, n, across, min(max(n // (across + 1), 1), height)), width, height)


def _tangled(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    return _stretched(_listed(tangled_polygon(rng, n, 0, min(width, height, WIDEST))), width, height)


def _spikes(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """Random points, in the order of their angles about the centre."""
    halves, corners = (width // 2, height // 2), []
    require(n >= 4 and min(halves), "each quarter needs a corner")
    for turn in range(4):
        count = (n + turn) // 4
        along, aside = rng.integers(1, halves[turn % 2], 2 * count), rng.integers(0, halves[1 - turn % 2], 2 * count)
        by_slope = {y / x: (x, y) for x, y in zip(along.tolist(), aside.tolist(), strict=True)}
        require(len(by_slope) >= count, "there are too few directions")
        corners += _turned(np.array([by_slope[slope] for slope in sorted(list(by_slope)[:count])]), turn)
    return [(x + halves[0], y + halves[1]) for x, y in corners]


def _spread_out(rng: Rng, corners: Sequence[Point], width: int, height: int) -> list[Point]:
    """With other coordinates in the same order, from one side of the box to the other. Upright sides stay apart."""
    columns = []
    for column, side in zip(zip(*corners, strict=True), (width, height), strict=True):
        levels = sorted(set(column))
        moved = dict(zip(levels, [0, *rng.increasing(1, side - 1, len(levels) - 2).tolist(), side], strict=True))
        require(side, "the box is too narrow")
        columns.append([moved[level] for level in column])
    return list(zip(*columns, strict=True))


def _comb(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """Teeth of four corners each. To make up `n`, some have a point for a tip."""
    teeth = (n + 3) // 4
    pointed = 4 * teeth - n
    require(pointed < teeth, "there are too few teeth")
    tips = rng.integers(2, max(min(width, height, n), 2), teeth).tolist()
    corners = []
    for tooth, tip in enumerate(tips):
        left, right = 2 * tooth, 2 * tooth + 1
        tip_corners = [(left, tip), (right, tip)][1 if tooth >= teeth - pointed else 0 :]
        corners += [(left, 1 if tooth else 0), *tip_corners, (right, 1 if tooth < teeth - 1 else 0)]
    return _spread_out(rng, corners if rng.chance(0.5) else [(y, x) for x, y in corners], width, height)


def _spiral(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """The two walls of a corridor that winds outwards."""
    require(n >= 4, "a corridor has two ends")
    bends, x, y = (n + 1) // 2, 0, 0
    inner, outer = [], []
    for bend in range(bends):
        (old_x, old_y), (new_x, new_y) = _UPRIGHT[(bend - 1) % 4], _UPRIGHT[bend % 4]
        # A wall lies one step to the left of both stretches that meet here.
        inner.append((x - old_y - new_y, y + old_x + new_x))
        outer.append((x + old_y + new_y, y - old_x - new_x))
        x, y = x + new_x * 4 * (bend // 2 + 1), y + new_y * 4 * (bend // 2 + 1)
    return _spread_out(rng, outer + inner[::-1][: n - bends], width, height)


def _straight_corners(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """The box, with more corners along its sides."""
    require(n >= 4 and width and height, "a box has four corners")
    along = rng.split(n - 4, 4, 0, np.array([width - 1, height - 1] * 2).clip(0, n)).tolist()
    bottom, right, top, left = (
        [0, *rng.increasing(1, side - 1, count).tolist()]
        for side, count in zip([width, height] * 2, along, strict=True)
    )
    corners = [(x, 0) for x in bottom] + [(width, y) for y in right]
    return corners + [(width - x, height) for x in top] + [(0, height - y) for y in left]


SIMPLE_POLYGONS: Mapping[str, PointShape] = {
    "tangled": _or_else(_tangled, _zigzag),
    "comb": _or_else(_comb, _zigzag),
    "spiral": _or_else(_spiral, _zigzag),
    "spikes": _or_else(_spikes, _zigzag),
    "convex": _or_else(_irregular, _round, _zigzag),
    "straight-corners": _or_else(_straight_corners, _zigzag),
    "zigzag": _zigzag,
    "packed": _packed_polygon,
}


# Points with no three on a line


def most_in_general_position(width: int, height: int, wanted: int) -> int:
    """As many of those wanted as can be made."""
    return min(max(largest_modulus(min(width, height)), most_convex_corners(width, height, wanted)), wanted)


def _general(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    return _stretched(_listed(modular_parabola(rng, min(width, height, WIDEST), n)), width, height)


def _smallest_general(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    side = next(filter(is_prime, range(n, 2 * n + 3))) - 1
    require(side <= min(width, height), "the box is too small")
    return _listed(modular_parabola(rng, side, n))


def _packed_points(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    return _in_a_corner(rng, _smallest_general(rng, n, width, height), width, height)


def _nearly_collinear(rng: Rng, n: int, width: int, height: int) -> list[Point]:
    """Sheared onto the diagonal, where floating point takes many triples for lines."""
    points = _smallest_general(rng, n, width, height)
    left, bottom, across, up = _extent(points)
    factor = min(width, height - up) // max(across, 1)
    require(factor, "the box is too small")
    return [((x - left) * factor, (x - left) * factor + y - bottom) for x, y in points]


def _shuffled(shape: PointShape) -> PointShape:
    def make(rng: Rng, n: int, width: int, height: int) -> list[Point]:
        corners: list[Point] = rng.shuffled(shape(rng, max(n, 3), width, height))
        return corners[:n]

    return make


_anywhere = _or_else(_general, _shuffled(_round))

GENERAL_POSITIONS: Mapping[str, PointShape] = {
    "scattered": _anywhere,
    "convex": _or_else(_shuffled(CONVEX_POLYGONS["irregular"]), _general),
    "nearly-collinear": _or_else(_nearly_collinear, _anywhere),
    "packed": _or_else(_packed_points, _anywhere),
    "arc": _or_else(_shuffled(_arc), _anywhere),
    "clusters": _or_else(_shuffled(_triangle), _general),
    "left-to-right": lambda rng, n, width, height: sorted(_anywhere(rng, n, width, height)),
}

"""Gives a pair of names the coordinates of points in a shape."""

from __future__ import annotations

import numpy as np

from judgepack.generation.analysis.points import PointPair
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.column import FEW_LISTS, ColumnDraft
from judgepack.shapes.geometry import POINTS, WIDEST
from judgepack.shapes.rng import Impossible, Ints, Rng


def coordinates(column: ColumnDraft, pair: PointPair, shape: str, low: Column, high: Column) -> Column:
    """For one name of the pair. The one that is drawn first makes the points for both."""
    draft, step, span = column.draft, column.step, exact.subtract(high, low)
    if step.variable not in draft.coordinates:
        side = min(max(exact.most(span), 1), *(each.span for each in pair), WIDEST)
        table = _in_lists(column.rng, shape, side, column.groups)
        draft.coordinates |= {each.variable: (offsets, side) for each, offsets in zip(pair, table.T, strict=True)}
    offsets, side = draft.coordinates[step.variable]
    # A whole factor keeps lines straight and corners convex.
    stretched = exact.multiply(offsets, exact.floor_divide(span, side))
    squeezed = exact.floor_divide(exact.multiply(offsets, span), side)
    return exact.add(low, exact.choose(span >= side, stretched, squeezed))


def _in_lists(rng: Rng, shape: str, side: int, groups: Groups) -> Ints:
    counts = [end - start for start, end in groups.spans()] if len(groups.counts) <= FEW_LISTS else [groups.size]
    return np.concatenate([_figure(rng, shape, side, count) for count in counts])


def _figure(rng: Rng, shape: str, side: int, count: int) -> Ints:
    """As many points as the shape has room for. Each of the others is the centre of three of those."""
    fitting = count
    while True:
        try:
            figure = POINTS[shape](rng, side, fitting)
            break
        except Impossible:
            fitting = fitting * 2 // 3
    corners = figure[rng.integers(0, fitting - 1, 3 * (count - fitting))].reshape(-1, 3, 2)
    shuffled: Ints = rng.shuffled(np.concatenate([figure, corners.sum(axis=1) // 3]))
    return shuffled

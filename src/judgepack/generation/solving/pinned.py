"""Builds points around one whose place is given, as by `x[1] == 0`: first the whole figure, which then slides there."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from judgepack.shapes.rng import Impossible, Rng

CoordinateValues = Sequence[Sequence[int]]
"""The values of each coordinate, rising."""


class Pin(NamedTuple):
    row: int
    columns: tuple[int, ...]
    """Those in which it has only one value, which it holds already."""


def build_around(
    pin: Pin,
    columns: Sequence[list[int]],
    build: Callable[[CoordinateValues], None],
    wanted: CoordinateValues,
    allowed: CoordinateValues,
    rng: Rng,
) -> None:
    """`build` fills the columns within a box. The figure is no larger than `wanted`. Raises Impossible."""
    places = {index: columns[index][pin.row] for index in pin.columns}
    for box in _boxes(places, wanted, allowed):
        with suppress(Impossible):
            build(box)
            if fitting := _rows_that_fit(columns, places, allowed):
                chosen = rng.choice(fitting)
                for index, column in enumerate(columns):
                    shift = places[index] - column[chosen] if index in places else 0
                    start = chosen - pin.row
                    column[:] = [value + shift for value in column[start:] + column[:start]]
                return
    raise Impossible("no point of the figure can go to that place")


def _boxes(places: dict[int, int], wanted: CoordinateValues, allowed: CoordinateValues) -> Iterator[CoordinateValues]:
    """On the roomier side of the pin. If no point lies in that box's corner, one coordinate takes the other side."""
    for narrow in (None, *places):
        box = list(wanted)
        for index, place in places.items():
            width = wanted[index][-1] - wanted[index][0]
            below, above = min(place - allowed[index][0], width), min(allowed[index][-1] - place, width)
            is_above = (above >= below) != (index == narrow)
            box[index] = range(place, place + above + 1) if is_above else range(place - below, place + 1)
        yield box


def _rows_that_fit(columns: Sequence[list[int]], places: dict[int, int], allowed: CoordinateValues) -> Sequence[int]:
    """Those that can slide to the pin and leave all others within the bounds."""
    rows: Sequence[int] = range(len(columns[0]))
    for index, place in places.items():
        column = columns[index]
        least, most = place + max(column) - allowed[index][-1], place + min(column) - allowed[index][0]
        rows = [row for row in rows if least <= column[row] <= most]
    return rows

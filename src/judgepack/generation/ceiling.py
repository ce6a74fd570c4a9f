"""Finding out how large random inputs get before a constraint or a check starves them."""

from __future__ import annotations

from collections.abc import Callable

from judgepack.generation.generate import DrawnInput
from judgepack.generation.sizes import size_bounds
from judgepack.generation.starved import Ceiling, Obstacle, Starved
from judgepack.generation.style import Style
from judgepack.language.model import Spec

_STEP = 4
"""Each size that is tried is this many times the one before."""


def ceiling_of(spec: Spec, draw: Callable[[int, Style, bool], DrawnInput]) -> Ceiling | None:
    """None if a random input of the full size is found.

    `draw` takes a seed, a style and whether it may make the input smaller. The full size comes first, since the small
    inputs may be the impossible ones. The search then goes upwards, because a failure costs more the larger it is.
    """
    obstacles: list[Obstacle] = []

    def rows_at(cap: int | None, may_shrink: bool = False) -> int:
        try:
            return draw(cap or 0, Style(size="largest", cap=cap, cases=1), may_shrink).rows
        except Starved as error:
            obstacles.append(error.obstacle)
            return 0

    if rows_at(None) or obstacles[0].kind == "limit":
        return None
    caps = [max(size_bounds(spec).values(), default=1)]
    while caps[-1] > _STEP:
        caps.append(caps[-1] // _STEP)
    most = 0
    for cap in reversed(caps):
        if not (rows := rows_at(cap, may_shrink=not most)):
            return Ceiling(most, [each.text for each in obstacles])
        most = rows
    return None

"""How large random inputs get before a constraint or a check starves them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from judgepack.generation.generate import DrawnInput
from judgepack.generation.sizes import size_bounds
from judgepack.generation.starved import Starved
from judgepack.generation.style import Style
from judgepack.language.model import Spec

_STEP = 4
"""Each size that is tried is this many times the one before."""


def ceiling_of(spec: Spec, draw: Callable[[int, Style, bool], DrawnInput]) -> int | None:
    """The rows of the largest one-case input that was found, or 0 if there was none. None if the full size is found.

    `draw` takes a seed, a style and whether it may make the input smaller. The full size comes first, since the small
    inputs may be the impossible ones. The search then goes upwards, because a failure costs more the larger it is.
    """

    def rows_at(cap: int, may_shrink: bool = False) -> int:
        with suppress(Starved):
            return draw(cap, Style(size="largest", cap=cap, cases=1), may_shrink).rows
        return 0

    try:
        draw(0, Style(size="largest", cases=1), False)
        return None
    except Starved as error:
        if error.obstacle.kind == "limit":
            return None
    caps = [max(size_bounds(spec).values(), default=1)]
    while caps[-1] > _STEP:
        caps.append(caps[-1] // _STEP)
    ceiling = rows_at(caps.pop(), may_shrink=True)
    while caps and ceiling:
        if not (rows := rows_at(caps.pop())):
            return ceiling
        ceiling = rows
    return None if ceiling else 0

"""The largest draw whose constructed input still fits a subtask, or a `where`, that the draw has no name for."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from judgepack.generation.generate import DrawnInput
from judgepack.generation.sizes import largest_value, size_bounds, sizes_reached
from judgepack.generation.starved import Starved
from judgepack.generation.style import Style
from judgepack.language.model import Spec

DrawInStyle = Callable[[Style, int], DrawnInput]
"""Draws in a style, with so many tries. Raises Starved."""

_LIMITED = (("cap",), ("spread",), ("cap", "spread"))
"""The fields of a style to lower: its sizes, its values, or both."""
_LEAST = 2
_PRECISION = 200
"""Bisection stops within one part in so many."""


def fitted(spec: Spec, draw: Spec, style: Style, attempt: DrawInStyle) -> DrawnInput | None:
    """None if no such input has half of each size that `spec` allows, when the style asks for the largest."""
    for fields in _LIMITED:
        found = _highest(partial(_limited, attempt, style, fields), largest_value(draw))
        if found and (style.size != "largest" or style.cap or _is_large(spec, found.data)):
            return found
    return None


def _limited(attempt: DrawInStyle, style: Style, fields: tuple[str, ...], limit: int) -> DrawnInput | None:
    limits: dict[str, Any] = {field: min(getattr(style, field) or limit, limit) for field in fields}
    try:
        return attempt(replace(style, **limits), 1)
    except Starved:
        return None


def _highest(within: Callable[[int], DrawnInput | None], top: int) -> DrawnInput | None:
    best, low, high = within(_LEAST), _LEAST, top + 1
    while best and high - low > max(low // _PRECISION, 1):
        # First the number of digits, since large draws cost most.
        middle = math.isqrt(low * high) if high > 4 * low else (low + high) // 2
        if found := within(middle):
            best, low = found, middle
        else:
            high = middle
    return best


def _is_large(spec: Spec, data: bytes) -> bool:
    """By any size: where sizes compete, as cases and their lengths do, no input is large in all."""
    bounds = size_bounds(spec)
    return not bounds or any(2 * size >= bounds[name] for name, size in sizes_reached(spec, data).items())

"""A grid's property sees only which conditions each cell meets. This finds values for the cells that it has changed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

from judgepack.shapes.rng import Rng

Flags = tuple[bool, ...]
"""Whether a cell meets each condition."""


def with_flags(
    values: Sequence[Any],
    changes: Sequence[tuple[int, Flags, Flags]],
    gives: Callable[[int, Any], Flags | None],
    options: Sequence[Any],
    counted: Collection[Any],
    rng: Rng,
) -> list[Any]:
    """The values, after some cells have changed from old flags to new.

    `gives` tells the flags that a value would have in a cell, if they are known.
    A value that one cell gives up goes to another where it can, the `counted` ones first, so that counts stay as they
    are. The other cells get one of the options.
    """
    result = list(values)
    given_up: dict[Flags, list[Any]] = {}
    for cell, old, _ in sorted(changes, key=lambda change: values[change[0]] in counted):
        given_up.setdefault(old, []).append(values[cell])
    for index in rng.permutation(len(changes)).tolist():
        cell, _, new = changes[index]
        if (spare := given_up.get(new)) and gives(cell, spare[-1]) in (new, None):
            result[cell] = spare.pop()
        elif fitting := [option for option in options if gives(cell, option) == new]:
            result[cell] = rng.choice([option for option in fitting if option not in counted] or fitting)
    return result


def changes_between(old: Sequence[list[bool]], new: Sequence[list[bool]]) -> list[tuple[int, Flags, Flags]]:
    """From a column for each condition."""
    cells = zip(zip(*old, strict=True), zip(*new, strict=True), strict=True)
    return [(cell, before, after) for cell, (before, after) in enumerate(cells) if before != after]

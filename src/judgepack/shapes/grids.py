"""Grids of open cells and walls. A shape gives a table in which True is a wall."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from judgepack.shapes.rng import Rng, named, require, whole
from judgepack.shapes.texts import spell

Walls = NDArray[np.bool_]
GridShape = Callable[[Rng, int, int], Walls]


def _scattered(density: float) -> GridShape:
    return lambda rng, rows, columns: rng.chances(density, rows * columns).reshape(rows, columns)


def _maze(rng: Rng, rows: int, columns: int) -> Walls:
    """Rooms at even coordinates, with exactly one route between any two: each run of a row opens upwards once."""
    walls = np.ones((rows, columns), np.bool_)
    walls[::2, ::2] = False
    height, width = (rows + 1) // 2, (columns + 1) // 2
    run_ends = rng.chances(0.4, height * width).reshape(height, width)
    run_ends[:1], run_ends[:, -1:] = False, True
    walls[::2, 1 : 2 * width - 1 : 2] = run_ends[:, :-1]
    last = np.flatnonzero(run_ends)
    row, column = np.divmod(rng.integers(last[:-1] + 1, last[1:]), width)
    walls[2 * row - 1, 2 * column] = False
    # An even side leaves a last line without rooms: open a way to the far corner, where goals tend to be.
    walls[2 * height - 2 :, 2 * width - 2 : 2 * width - 1] = False
    walls[-1:, -1:] = False
    return walls


def _snake(rng: Rng, rows: int, columns: int) -> Walls:
    walls = np.zeros((rows, columns), np.bool_)
    walls[1:-1:4, :-1] = True
    walls[3:-1:4, 1:] = True
    return walls


def _rings(rows: int, columns: int) -> NDArray[np.int64]:
    """Each cell's distance from the border."""
    down, across = np.arange(rows)[:, None], np.arange(columns)
    return np.minimum(np.minimum(down, down[::-1]), np.minimum(across, across[::-1]))


def _spiral(rng: Rng, rows: int, columns: int) -> Walls:
    """Alternate rings, each cut just below its top left corner so that the corridor winds inwards."""
    rings = _rings(rows, columns)
    walls: Walls = rings % 2 == 1
    ring = np.arange(max(min(rows - 1, columns) // 2, 0))
    walls[ring + 1, ring] = ring % 2 == 0
    return walls


GRIDS: Mapping[str, GridShape] = {
    "random": _scattered(0.5),
    "empty": _scattered(0),
    "full": _scattered(1),
    "sparse": _scattered(0.1),
    "dense": _scattered(0.9),
    "maze": _maze,
    "snake": _snake,
    "spiral": _spiral,
    "checkerboard": lambda rng, rows, columns: (np.arange(rows)[:, None] + np.arange(columns)) % 2 == 1,
    "border": lambda rng, rows, columns: _rings(rows, columns) == 0,
}


def grid(rng: Rng, rows: int, columns: int, shape: str = "random", cells: str = ".#", marks: str = "") -> list[str]:
    """The rows of a grid in a shape named in `GRIDS`.

    `cells` is the open cell and the wall. Each character of `marks` takes an open cell of its own.
    """
    rows, columns = whole(rows), whole(columns)
    require(rows >= 0 and columns >= 0, f"a grid's sides are at least 0, not {rows} and {columns}")
    require(len(cells) == 2, f"`cells` is an open cell and a wall, not `{cells}`")
    indexes = named(GRIDS, shape)(rng, rows, columns).reshape(-1).astype(np.int64)
    free = np.flatnonzero(indexes == 0)
    require(len(marks) <= len(free), f"the grid has {len(free)} open cells for {len(marks)} marks")
    indexes[free[rng.distinct(0, len(free) - 1, len(marks))]] = 2 + np.arange(len(marks))
    letters = spell(indexes, cells + marks)
    return [letters[row * columns : (row + 1) * columns] for row in range(rows)]

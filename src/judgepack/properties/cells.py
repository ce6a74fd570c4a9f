"""What the properties of grids share. Cells are numbered row by row, and neighbours share a side."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence, Set

from judgepack.properties.parts import ListDraft

CPP_CELLS = """
struct Cells {
  i64 width = 0;
  std::vector<char> open;
  // Closes every cell to which a route leads from these open ones.
  void flood(std::vector<char> &dry, std::vector<i64> waiting) const {
    i64 size = dry.size();
    while (!waiting.empty()) {
      i64 cell = waiting.back();
      waiting.pop_back();
      if (cell < 0 || cell >= size || !dry[cell]) continue;
      dry[cell] = 0;
      waiting.push_back(cell - width);
      waiting.push_back(cell + width);
      if (cell % width) waiting.push_back(cell - 1);
      if ((cell + 1) % width) waiting.push_back(cell + 1);
    }
  }
};
"""
_LAYOUTS = {"caves": "random", "branches": "dense", "few-walls": "sparse", "no-walls": "empty"}
"""The shapes whose walls start as a shape of grids with another name."""


def flooded(is_open: Sequence[bool], width: int, starts: Iterable[int]) -> list[int]:
    """The open cells to which a route leads from the open ones among the starts, the nearest first."""
    dry = bytearray(is_open) + bytes(width)  # One closed row serves as the edge both above and below.
    order = [cell for cell in starts if dry[cell]]
    for cell in order:
        dry[cell] = 0
    for cell in order:
        left, right = cell - 1 if cell % width else cell, cell + 1 if (cell + 1) % width else cell
        for other in (cell - width, cell + width, left, right):
            if dry[other]:
                dry[other] = 0
                order.append(other)
    return order


def cheapest_routes(rows: ListDraft, starts: Iterable[int]) -> dict[int, int]:
    """For each cell, the one before it on a route through the fewest walls; -1 for a start. The nearest come first."""
    width, is_open, fixed = rows.columns[0][0], rows.columns[1], rows.fixed
    size, before = len(is_open), dict[int, int]()
    waiting = deque((cell, -1) for cell in starts)
    while waiting:
        cell, source = waiting.popleft()
        if cell in before:
            continue
        before[cell] = source
        left, right = cell - 1 if cell % width else cell, cell + 1 if (cell + 1) % width else cell
        for other in (cell - width, cell + width, left, right):
            if other not in before and 0 <= other < size:
                if is_open[other]:
                    waiting.appendleft((other, cell))
                elif other not in fixed:
                    waiting.append((other, cell))
    return before


def on_routes(before: dict[int, int], ends: Iterable[int]) -> set[int]:
    """The cells on the routes to these."""
    cells: set[int] = set()
    for cell in ends:
        while cell in before and cell not in cells:
            cells.add(cell)
            cell = before[cell]
    return cells


def open_cells(rows: ListDraft, cells: Set[int], spare: Iterable[int] = ()) -> None:
    """For each wall that goes, a spare cell becomes one, so that a constraint on their number still holds."""
    is_open = rows.columns[1]
    owed = sum(not is_open[cell] for cell in cells)
    for cell in cells:
        is_open[cell] = True
    for cell in spare:
        if owed and is_open[cell] and cell not in rows.fixed:
            is_open[cell], owed = False, owed - 1


def lay_walls(shape: str, rows: ListDraft) -> None:
    from judgepack.shapes.grids import GRIDS

    width, is_open = rows.columns[0][0], rows.columns[1]
    walls = GRIDS[_LAYOUTS.get(shape, shape)](rows.rng, len(is_open) // width, width).reshape(-1).tolist()
    is_open[:] = [is_open[cell] if cell in rows.fixed else not wall for cell, wall in enumerate(walls)]

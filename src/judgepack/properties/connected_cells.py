"""`connected(g != "#")`: there are such cells, and they form one region, by sides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from judgepack.properties.cells import CPP_CELLS, cheapest_routes, flooded, lay_walls, on_routes, open_cells
from judgepack.properties.parts import ListDraft, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

_CPP = """
#include <algorithm>
struct Check : Cells {
  void add(i64 row_length, bool is_open) {
    width = row_length;
    open.push_back(is_open);
  }
  bool result() const {
    std::vector<char> dry = open;
    auto first = std::find(dry.begin(), dry.end(), 1);
    if (first == dry.end()) return false;
    flood(dry, {i64(first - dry.begin())});
    return !std::count(dry.begin(), dry.end(), 1);
  }
};
"""
_SHAPES = ("maze", "caves", "snake", "branches", "few-walls", "spiral", "no-walls")


def not_one_region(cells: Sequence[tuple[int, bool]]) -> Flaw | None:
    is_open = [cell[1] for cell in cells]
    if True not in is_open:
        return Flaw("there is no such cell")
    first = is_open.index(True)
    for cell in flooded(is_open, cells[0][0], [first]):
        is_open[cell] = False
    return Flaw("is cut off from", (is_open.index(True), first)) if True in is_open else None


def join_regions(rows: ListDraft, keep_count: bool = True) -> None:
    """Open the fewest walls between each cell and one of them. To keep the count, close the cells furthest from it."""
    is_open = rows.columns[1]
    cells = [cell for cell, flag in enumerate(is_open) if flag]
    if not (starts := cells or [cell for cell in range(len(is_open)) if cell not in rows.fixed]):
        return
    start = rows.rng.choice(starts)
    before = cheapest_routes(rows, [start])
    needed = on_routes(before, [start, *(cell for cell in cells if cell in rows.fixed)])
    spare = (cell for cell in reversed(before) if cell not in needed) if keep_count else ()
    open_cells(rows, on_routes(before, [start, *cells]), spare)
    for cell in cells:
        is_open[cell] &= cell in before  # Fixed walls may shut some in.


def _build(shape: str, rows: ListDraft) -> None:
    lay_walls(shape, rows)
    join_regions(rows, keep_count=False)


CONNECTED_CELLS = ListProperty(
    name="connected_cells",
    written_as="connected",
    operands=(Operand.CELLS,),
    check=not_one_region,
    cpp=CPP_CELLS + _CPP,
    construct=join_regions,
    shapes={shape: partial(_build, shape) for shape in _SHAPES},
    repair=lambda rows: join_regions(rows, keep_count=rows.shrinking or rows.rng.chance(0.5)),
    wording=Phrase(
        "the cells where {cells1} form exactly one region, in which cells are joined by their sides",
        "满足 {cells1} 的格子恰好构成一个四连通块",
    ),
    fewest_rows=1,
)

"""`reachable(g != "#", g == "S", g == "T")`: a route by sides from some S to some T, all of it in the first cells."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from judgepack.properties.cells import CPP_CELLS, cheapest_routes, flooded, lay_walls, on_routes, open_cells
from judgepack.properties.parts import ListDraft, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

_CPP = """
struct Check : Cells {
  std::vector<i64> starts, goals;
  void add(i64 row_length, bool is_open, bool is_start, bool is_goal) {
    if (is_start) starts.push_back(open.size());
    if (is_goal) goals.push_back(open.size());
    width = row_length;
    open.push_back(is_open);
  }
  bool result() const {
    std::vector<char> dry = open;
    flood(dry, starts);
    for (i64 goal : goals)
      if (open[goal] && !dry[goal]) return true;
    return false;
  }
};
"""
_SHAPES = ("maze", "snake", "caves", "no-walls", "spiral", "few-walls", "branches", "checkerboard")
_OPEN, _STARTS, _GOALS = 1, 2, 3
"""The columns."""


def no_route(cells: Sequence[tuple[int, bool, bool, bool]]) -> Flaw | None:
    is_open = [bool(cell[_OPEN]) for cell in cells]
    starts, goals = ([at for at, cell in enumerate(cells) if cell[column]] for column in (_STARTS, _GOALS))
    for ends, word in ((starts, "start"), (goals, "goal")):
        if not ends:
            return Flaw(f"there is no {word}")
        if not any(is_open[cell] for cell in ends):
            return Flaw(f"is the {word}, but not among the cells that the route may use", (ends[0],))
    if set(goals).isdisjoint(flooded(is_open, cells[0][0], starts)):
        return Flaw("cannot be reached from", (goals[0], starts[0]))
    return None


def _marked(rows: ListDraft, column: int) -> list[int]:
    return [cell for cell, flag in enumerate(rows.columns[column]) if flag]


def _mark(rows: ListDraft, column: int, cells: Sequence[int]) -> None:
    """Move the starts or the goals that can move to the first of these cells that are free. There is at least one."""
    marks, others = rows.columns[column], rows.columns[_STARTS + _GOALS - column]
    if not rows.allowed[column]:
        return
    movable = [cell for cell in _marked(rows, column) if cell not in rows.fixed]
    wanted = len(movable) if any(marks) else 1
    free = [cell for cell in cells if not others[cell] and cell not in rows.fixed][:wanted]
    for cell in movable:
        marks[cell] = False
    for cell in list(dict.fromkeys([*free, *movable]))[:wanted]:
        marks[cell] = rows.columns[_OPEN][cell] = True


def _open_route(rows: ListDraft, keep_count: bool) -> None:
    starts, goals = _marked(rows, _STARTS), rows.columns[_GOALS]
    before = cheapest_routes(rows, starts)
    route = on_routes(before, [next((cell for cell in before if goals[cell]), -1)])
    spare = (cell for cell in reversed(before) if cell not in route and not goals[cell] and before[cell] >= 0)
    open_cells(rows, route, spare if keep_count else ())


def make_way(rows: ListDraft, keep_count: bool = True) -> None:
    """Open the fewest walls."""
    for column in (_STARTS, _GOALS):
        if not any(rows.columns[column]):
            _mark(rows, column, rows.rng.shuffled(range(len(rows.columns[column]))))
    _open_route(rows, keep_count)


def _build(shape: str, rows: ListDraft) -> None:
    """The starts and the goals go to the two far ends of the region that joins them."""
    lay_walls(shape, rows)
    width, is_open = rows.columns[0][0], rows.columns[_OPEN]
    for column, cells in ((_STARTS, range(len(is_open))), (_GOALS, range(len(is_open))[::-1])):
        _mark(rows, column, cells)
        for cell in _marked(rows, column) if rows.allowed[column] else ():
            is_open[cell] = True
    _open_route(rows, keep_count=False)
    _mark(rows, _GOALS, flooded(is_open, width, _marked(rows, _STARTS))[::-1])
    _mark(rows, _STARTS, flooded(is_open, width, _marked(rows, _GOALS))[::-1])


REACHABLE_CELLS = ListProperty(
    name="reachable_cells",
    written_as="reachable",
    operands=(Operand.CELLS,) * 3,
    check=no_route,
    cpp=CPP_CELLS + _CPP,
    construct=make_way,
    shapes={shape: partial(_build, shape) for shape in _SHAPES},
    repair=partial(make_way, keep_count=False),
    wording=Phrase(
        "there is a path from a cell where {cells2} to a cell where {cells3} "
        "that steps only between cells with a common side, and uses only cells where {cells1}",
        "从满足 {cells2} 的格子出发，每步走到有公共边的格子，"
        "且只经过满足 {cells1} 的格子，可以到达满足 {cells3} 的格子",
    ),
    fewest_rows=1,
)

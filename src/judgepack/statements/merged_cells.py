"""Cells that are merged with the one above. In a cleaned table such a cell repeats the text, and has a mark."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from judgepack.statements.pandoc import Node, node

MERGED: list[Any] = ["", ["merged"], []]
"""The attributes of such a cell."""

TableCell = list[Any]
"""Pandoc's: attributes, alignment, height, width and blocks."""


def is_merged(cell: TableCell) -> bool:
    return bool(cell[0] == MERGED)


def with_row_spans(table: Node) -> Node:
    """For HTML and Typst: each run of merged cells as one tall cell."""

    def spanning(rows: list[list[TableCell]], y: int) -> list[TableCell]:
        cells = []
        for x, cell in enumerate(rows[y]):
            if not is_merged(cell):
                below = list(takewhile(is_merged, (row[x] for row in rows[y + 1 :])))
                cells.append([*cell[:2], 1 + len(below), *cell[3:]])
        return cells

    return _with_rows(table, spanning)


def with_sign(table: Node, sign: Node) -> Node:
    """With one inline in place of each merged cell's text."""

    def signed(rows: list[list[TableCell]], y: int) -> list[TableCell]:
        return [[*cell[:4], [node("Plain", [sign])]] if is_merged(cell) else cell for cell in rows[y]]

    return _with_rows(table, signed)


def _with_rows(table: Node, cells_of: Callable[[list[list[TableCell]], int], list[TableCell]]) -> Node:
    *start, ((*head, body),), foot = table["c"]
    grid = [cells for _, cells in body]
    rows = [[attributes, cells_of(grid, y)] for y, (attributes, _) in enumerate(body)]
    return node("Table", [*start, [[*head, rows]], foot])

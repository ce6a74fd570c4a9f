"""A hub is the centre of a star, or the one huge row of a list. Queries cost most there, but chance seldom asks."""

from __future__ import annotations

import numpy as np

from judgepack.generation.analysis.steps import Role
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.columns.exact import Column, choose, full
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.column import ColumnDraft
from judgepack.language.model import Variable
from judgepack.language.structure import structure_of
from judgepack.shapes.rng import Ints


def asking_at_hubs(column: ColumnDraft, values: Column, low: Column, high: Column) -> Column:
    """The first values of a column, about half of them replaced by the hub if the style has one."""
    step, style = column.step, column.draft.style
    if not style.asks or step.role is not Role.ARRAY or step.distinct or step.variable.name in dict(style.named):
        return values
    asked = _ends_of_edges(column) if "star" in (style.graphs, style.trees) else None
    if asked is None and style.split == "one-huge":
        asked = _longest_rows(column, values)
    if asked is None:
        return values
    asked = column.index(asked, up=False)
    return choose((asked >= low) & (asked <= high), asked, values)


def _ends_of_edges(column: ColumnDraft) -> Column | None:
    """For each row, either end of any edge of its case."""
    table, rng = column.draft.table, column.rng
    ends = vertices_of(column.draft.analysis.encoded.spec).queried.get(column.step.variable)
    if not ends or not table.has(ends) or not (found := _rows_by_case(column, ends[0])):
        return None
    edges, case = found
    rows = rng.integers(edges.starts[case], edges.ends[case] - 1, column.size)
    return np.where(rng.chances(0.5, column.size), table.columns[ends[0]][rows], table.columns[ends[1]][rows])


def _longest_rows(column: ColumnDraft, values: Column) -> Column | None:
    """For a name that points at the rows of another list: in half of its rows, the longest of those."""
    draft, name = column.draft, column.step.variable
    lengths = [each for each in draft.table.columns if draft.analysis.steps[each].role is Role.SIZE]
    for uses in structure_of(draft.analysis.encoded.spec).sizes.values():
        length = next((each for each in lengths if each.axis in uses.lists and each.axis not in name.axes), None)
        if name in uses.labels and length and (found := _rows_by_case(column, length)):
            lists, case = found
            longest = lists.position[lists.order(draft.table.columns[length])[lists.ends - 1]] + uses.labels[name]
            return choose(column.rng.chances(0.5, column.size), longest[case], values)
    return None


def _rows_by_case(column: ColumnDraft, earlier: Variable) -> tuple[Groups, Ints] | None:
    """The lists of an earlier name, and the one that belongs to each row. None if one is missing or empty."""
    lists, around = column.draft.table.groups[earlier.axis], earlier.axes[-1].parent
    if around not in (None, *column.step.variable.axes) or not lists.counts.all():
        return None
    return lists, full(column.frame.at(around), column.size)

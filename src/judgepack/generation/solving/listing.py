"""Values in order, for a spec with so few inputs or cases that all can be listed."""

from __future__ import annotations

import numpy as np

from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, full
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.draft import TableDraft


def picked(draft: TableDraft, low: Column, high: Column, size: int) -> Column:
    """The style's next picks. The draft learns how many choices each had, from which the next input follows."""
    assert draft.style.picks is not None
    counts = full(exact.subtract(high, low) + 1, size)
    picks = draft.style.picks[len(draft.choices) :][:size]
    draft.choices += counts.tolist()
    return exact.clip(exact.add(low, np.array([*picks, *[0] * (size - len(picks))], np.int64)), low, high)


def counted_up(column: ColumnDraft, low: Column, high: Column) -> Column:
    """The names are the digits of each row's number, the first name changing fastest."""
    draft, base = column.draft, exact.most(high) - exact.least(low) + 1
    digits = exact.floor_divide(np.arange(column.size), draft.counted)
    draft.counted *= base
    return exact.clip(exact.add(exact.least(low), digits % min(base, column.size)), low, high)

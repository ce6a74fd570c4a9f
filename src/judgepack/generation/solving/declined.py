"""Changes to a finished table that help with a check written in code, which tells nothing but yes or no."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from itertools import permutations

import numpy as np

from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.table import Table
from judgepack.language.model import Kind, Variable
from judgepack.language.walk import current, variables_in
from judgepack.shapes.rng import Ints, Rng


def with_shared_words(table: Table, rng: Rng) -> Iterator[Table]:
    """With the words of one name taken from another's: checks often ask that whatever is mentioned exists."""
    words = [name for name in table.encoded.measures if name.kind is not Kind.DECIMAL and name.axes]
    pairs = list(permutations(words, 2))
    for taker, giver in (pairs[index] for index in rng.permutation(len(pairs))):
        rows, pool = _rows(table, taker), _rows(table, giver)
        if len(rows) and len(pool):
            yield _with_values(table, taker, rows, table, giver, np.resize(rng.shuffled(pool), len(rows)))


def restored(table: Table, donors: Iterator[Table], passes: Callable[[Table], bool], tries: int, rng: Rng) -> Table:
    """An accepted table, with as many of its values replaced by those of the donors as `passes` allows.

    Each name is tried whole, however few the `tries`. What is refused is tried again in quarters, from the next donor.
    """
    sizes = variables_in(*(axis.length for axis in table.encoded.spec.axes))
    names = [name for name in table.encoded.spec.variables.values() if name not in sizes]
    waiting = deque((name, rows) for name in names if len(rows := _rows(table, name)))
    tries = max(tries, len(waiting))
    for donor in donors:
        for _ in range(min(len(waiting), tries)):
            name, rows = waiting.popleft()
            tries -= 1
            if not len(pool := _rows(donor, name)):
                continue
            # The same positions keep a shape; a single value is better tried afresh.
            picked = pool[rows % len(pool)] if len(rows) > 1 else rng.choices(pool, 1)
            if passes(changed := _with_values(table, name, rows, donor, name, picked)):
                table = changed
            else:
                waiting += ((name, part) for part in np.array_split(rows, 4) if len(part))
        if not waiting or not tries:
            break
    return table


def _rows(table: Table, name: Variable) -> Ints:
    """Those in which a declared name has a value."""
    frame, presence = Frame.over(table, name.axis), table.encoded.presence(current(name))
    return np.flatnonzero(frame.holds(presence)) if presence else np.arange(frame.size)


def _with_values(table: Table, name: Variable, rows: Ints, donor: Table, given: Variable, picked: Ints) -> Table:
    changed = copy(table)
    changed.columns = dict(table.columns)
    for own, theirs in (table.encoded.numbers, donor.encoded.numbers), (table.encoded.measures, donor.encoded.measures):
        if name in own:
            column, values = table.columns[own[name]], donor.columns[theirs[given]][picked]
            column = column.astype(np.result_type(column, values))
            column[rows] = values
            changed.columns[own[name]] = column
    return changed

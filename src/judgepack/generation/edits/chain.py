"""A small input many times over, each copy with keys of its own, and joined to the next by one vertex or position."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from judgepack.generation.edits.draft import InputDraft, Slot
from judgepack.generation.edits.slots import free_names
from judgepack.language.model import Kind, Variable
from judgepack.shapes.rng import Rng

_WIDE = 1000
"""A narrower range holds kinds or digits, which mean the same in every copy."""
_CLOSE = 100
"""Keys that lie within this span are moved past it. Others seldom meet if they move by one."""
_LONGEST_SUFFIX = 3
_TOKEN = re.compile(r"[A-Za-z]+")


def chain(draft: InputDraft, sizes: Sequence[Variable], cap: int, rng: Rng) -> None:
    """`sizes` are the outermost ones of the draft's only case. Nothing is repaired, so the result may be illegal."""
    where = (0,) if draft.spec.cases else ()
    names = [name for name in free_names(draft.spec) if len(name.axes) == len(where) + 1]
    columns = {name: old for name in names if (old := draft.get(name, where))}
    copies, steps = _lengthen(draft, [slot for size in sizes for slot in draft.slots(size)], cap)
    keys = [name for name in columns if name not in steps and name not in draft.structure.options]
    numbers = [value for name in keys if name.kind is Kind.INT for value in columns[name] if value is not None]
    span = max(numbers, default=0) - min(numbers, default=0) + 1
    # Names with one range may hold the same keys, so they move together or not at all.
    moves = {each: rng.chance(0.8) for each in dict.fromkeys(draft.spec.ranges[name.name] for name in keys)}
    for name, old in columns.items():
        move: Callable[[Any, int], Any] | None = None
        if name in steps:
            move = partial(_shifted, steps[name], None)
        elif name in keys and moves[draft.spec.ranges[name.name]]:
            move = _key_mover(draft, name, span if span <= _CLOSE else 1, copies)
        if move:
            tiled = enumerate(draft.get(name, where))
            draft.put(name, where, [None if value is None else move(value, at // len(old)) for at, value in tiled])


def _lengthen(draft: InputDraft, counts: Sequence[Slot], cap: int) -> tuple[int, dict[Variable, int]]:
    """Repeats every list. Gives the number of copies, and for each label how far it moves from one to the next."""
    labels = {count: draft.structure.sizes[count.variable].labels for count in counts}
    shared = {count: 1 if labels[count] else 0 for count in counts}
    own = {count: length for count in counts if (length := draft.amount(count) - shared[count]) > 0}
    copies = min(((min(draft.stated_limits(count)[1], cap) - shared[count]) // own[count] for count in own), default=1)
    for count in own if copies > 1 else ():
        draft.choose(count, own[count] * copies + shared[count])
    draft.fit()
    return copies, {label: own.get(count, 0) for count in counts for label in labels[count]}


def _key_mover(draft: InputDraft, name: Variable, step: int, copies: int) -> Callable[[Any, int], Any] | None:
    if name.kind in (Kind.WORD, Kind.LINE):
        letters = [char for char in draft.structure.alphabets[name] if char.isalpha()]
        suffixes = [""]
        while len(letters) > 1 and len(suffixes) < copies and len(suffixes[0]) < _LONGEST_SUFFIX:
            suffixes = [suffix + letter for suffix in suffixes for letter in letters]
        return lambda text, copy: _TOKEN.sub(lambda token: token[0] + suffixes[copy % len(suffixes)], text)
    span = draft.spec.ranges[name.name]
    if name.kind is not Kind.INT or span.low is None or span.high is None or span.high - span.low < _WIDE:
        return None
    return partial(_shifted, step, range(int(span.low), int(span.high) + 1))


def _shifted(step: int, allowed: range | None, value: int, copy: int) -> int:
    moved = value + step * copy
    return allowed.start + (moved - allowed.start) % (allowed.stop - allowed.start) if allowed else moved

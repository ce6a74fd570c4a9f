"""Larger inputs made from a small one, in ways that tend to keep a rare answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from judgepack.generation.edits.chain import chain
from judgepack.generation.edits.draft import (
    LETTERS_PER_ELEMENT,
    MAX_ADDED,
    MAX_LENGTH,
    InputDraft,
    Overgrown,
    Slot,
    Timer,
)
from judgepack.generation.edits.magnify import smooth
from judgepack.generation.edits.repair import repaired
from judgepack.generation.edits.resize import resize
from judgepack.generation.edits.slots import free_names
from judgepack.language.model import Kind, Spec, Values, Variable
from judgepack.language.structure import SizeUses
from judgepack.language.walk import case_counts, variables_in
from judgepack.shapes.rng import Rng

LENGTHENINGS = ("tile", "stretch", "vary", "pad-equal", "pad-plain", "pad-pairs", "pad-random")
WAYS = (*LENGTHENINGS, "scale", "shift")


def grow(
    spec: Spec, values: Values, rng: Rng, factor: float, way: str | None = None, is_late: Timer | None = None
) -> Values:
    """An input about `factor` times as long, or with values that much larger, as far as the bounds allow.

    `way` is one of `WAYS`, or is drawn. `tile` repeats the whole of a list and `stretch` each element. `vary` repeats
    the whole, with some of its elements stretched by another amount each time. The paddings add
    copies of one element, the plainest value, pairs of equal random values (which cancel under xor and parity), or
    random values; in a graph all add leaves. `scale` multiplies the numbers and `shift` adds to them.
    The number of cases stays, so pass a single case to get the largest one. Once it `is_late` it gives `values` back.
    Either one size grows or all do, by chance.
    """
    way = way or rng.choice(WAYS)
    try:
        draft = InputDraft(spec, values, MAX_ADDED, is_late)
        if way in LENGTHENINGS and (names := lengths(draft)):
            _lengthen_all(draft, _some(names, rng), rng, factor, way, MAX_LENGTH)
        else:
            _enlarge_numbers(draft, rng, Fraction(factor), by_adding=way == "shift")
        return repaired(draft, rng)
    except Overgrown:
        return values


def enlarge(
    spec: Spec, values: Values, rng: Rng, way: str, cap: int | None, repairs: bool, is_late: Timer | None = None
) -> Values | None:
    """As `grow`, but as far as `cap` and the bounds allow. None once it `is_late`.

    Most often all the outer lists grow, and their rows stay as they are. There are two more ways: `chain`, and
    `smooth`, which is `stretch` with numbers that rise and fall evenly. Without `repairs` the result may be illegal.
    """
    try:
        draft = InputDraft(spec, values, MAX_ADDED, is_late)
        names, cap = lengths(draft), cap or MAX_LENGTH
        outer = [name for name in names if name.axis in (None, spec.case_axis)]
        if way == "chain":
            chain(draft, [name for name in outer if not name.is_text], cap, rng)
        else:
            names = _some(names, rng) if names and rng.chance(0.4) else outer or names
            _lengthen_all(draft, names, rng, MAX_LENGTH**3, "stretch" if way == "smooth" else way, cap)
        if way == "smooth":
            smooth(draft, values)
        return repaired(draft, rng) if repairs else draft.finished()
    except Overgrown:
        return None


def lengths(draft: InputDraft) -> list[Variable]:
    """The sizes within a case, and the texts whose length is free."""
    sizes = [name for name in draft.structure.sizes if name not in case_counts(draft.spec)]
    tied = {word for size in draft.structure.sizes.values() for word in size.words}
    words = [name for name in free_names(draft.spec) if name.kind in (Kind.WORD, Kind.LINE) and name not in tied]
    return [*sizes, *(name for name in words if name not in draft.structure.options)]


def _lengthen_all(draft: InputDraft, names: Sequence[Variable], rng: Rng, factor: float, way: str, cap: int) -> None:
    for name in names:
        # Growing a list and the lists inside it multiplies the two factors.
        share = factor ** (1 / sum(_nested(draft, name, other) for other in names))
        for slot in draft.slots(name):
            length = draft.amount(slot)
            wanted = min(math.ceil(max(length, 1) * share), draft.limits(slot)[1], cap)
            if wanted <= length:
                continue
            draft.use_room((wanted - length) // (LETTERS_PER_ELEMENT if name.is_text else 1))
            if name.is_text:
                _lengthen_word(draft, slot, rng, wanted, way)
            else:
                _lengthen(draft, slot, rng, wanted, way)
        draft.fit()


def _some(names: Sequence[Variable], rng: Rng) -> list[Variable]:
    return list(names) if rng.chance(0.5) else [rng.choice(names)]


def _nested(draft: InputDraft, one: Variable, other: Variable) -> bool:
    return one is other or _holds(draft, one, other) or _holds(draft, other, one)


def _holds(draft: InputDraft, outer: Variable, inner: Variable) -> bool:
    """Whether what `inner` measures lies inside a list that `outer` counts."""
    sizes = draft.structure.sizes
    size = sizes.get(inner, SizeUses())
    around = [inner.axes, *(axis.path[:-1] for axis in size.lists), *(word.axes for word in size.words)]
    return outer in sizes and any(axis in path for axis in sizes[outer].lists for path in around)


def _order(length: int, wanted: int, rng: Rng, way: str) -> list[int]:
    if way == "tile":
        return [index % length for index in range(wanted // length * length if wanted >= 2 * length else wanted)]
    if way == "stretch":
        return [index * length // wanted for index in range(wanted)]
    if way == "vary":
        is_elastic, order = rng.chances(0.6, length).tolist(), list[int]()
        while len(order) < wanted:
            times = rng.integer(1, rng.integer(2, 8))
            order += [index for index in range(length) for _ in range(times if is_elastic[index] else 1)]
        return order[:wanted]
    if way == "pad-equal":
        return [*range(length), *[rng.integer(0, length - 1)] * (wanted - length)]
    if way == "pad-pairs":
        picks = rng.integers(0, length - 1, (wanted - length) // 2).tolist()
        return [*range(length), *(pick for pick in picks for _ in range(2))]
    return [*range(length), *rng.integers(0, length - 1, wanted - length).tolist()]


def _lengthen_word(draft: InputDraft, slot: Slot, rng: Rng, wanted: int, way: str) -> None:
    if text := draft.get(*slot):
        draft.put(*slot, "".join([text[index] for index in _order(len(text), wanted, rng, way)]))


def _lengthen(draft: InputDraft, count: Slot, rng: Rng, wanted: int, way: str) -> None:
    length = draft.get(*count)
    if length <= 0:
        draft.choose(count, wanted)
        return
    order = _order(length, wanted, rng, way)
    size = draft.structure.sizes[count.variable]
    resize(draft, count, order, relabel=not way.startswith("pad"))
    if way not in ("pad-plain", "pad-pairs", "pad-random"):
        return
    ends = variables_in(*(end for graph in size.graphs for end in graph.edges.key))
    for axis in size.lists:
        for name in (name for name in free_names(draft.spec) if name.axes[-1:] == (axis,) and name not in ends):
            for where, now in list(draft.lists(axis, count.position)):
                added = range(max(now - len(order) + length, 0), now)
                _pad(draft, [Slot(name, (*where, index)) for index in added], rng, way)


def _pad(draft: InputDraft, slots: Sequence[Slot], rng: Rng, way: str) -> None:
    value: Any = None
    for index, slot in enumerate(slot for slot in slots if draft.get(*slot) is not None):
        if slot.variable.kind is Kind.CHAR:
            alphabet = draft.structure.alphabets[slot.variable]
            plain = [char for char in alphabet if char not in draft.structure.counted] or alphabet
            if value is None or way == "pad-random" or (way == "pad-pairs" and index % 2 == 0):
                value = rng.choice(plain)
        elif slot.variable.is_text or slot.variable in draft.structure.options:
            return
        elif way == "pad-plain":
            value = draft.clamped(slot, 0) if value is None else value
        elif way == "pad-random" or index % 2 == 0:
            value = draft.with_amount(slot, rng.integer(*draft.limits(slot)))
        draft.put(*slot, value)


def _enlarge_numbers(draft: InputDraft, rng: Rng, factor: Fraction, by_adding: bool) -> None:
    labels = draft.structure.labels
    names = [name for name in free_names(draft.spec) if not name.is_text and name not in labels]
    names = [name for name in names if name not in draft.structure.options]
    amounts = {slot: draft.amount(slot) for name in (_some(names, rng) if names else ()) for slot in draft.slots(name)}
    limits = {slot: draft.stated_limits(slot) for slot in amounts}
    if by_adding:
        room = min((limits[slot][1] - amount for slot, amount in amounts.items()), default=0)
        step = min(room, math.ceil(max([1, *map(abs, amounts.values())]) * (factor - 1)))
        amounts = {slot: amount + step for slot, amount in amounts.items()}
    else:
        # A power of two keeps xor and the order of bits; any whole factor keeps ratios and sums.
        times = min(
            [math.ceil(factor), *(limits[slot][amount > 0] // amount for slot, amount in amounts.items() if amount)]
        )
        times = 1 << max(times.bit_length() - 1, 0) if rng.chance(0.5) else times
        amounts = {slot: amount * times for slot, amount in amounts.items()}
    for slot, amount in amounts.items():
        draft.choose(slot, draft.with_amount(slot, amount))

"""Makes a failing input as small and plain as it can be while it stays legal and still fails."""

from __future__ import annotations

import hashlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice, product
from typing import TypeVar

from judgepack.generation.edits.draft import InputDraft, Overgrown, Slot, with_places
from judgepack.generation.edits.properties import EditedRows
from judgepack.generation.edits.repair import repaired
from judgepack.generation.edits.resize import counts, keep_only, resize
from judgepack.generation.edits.slots import free_names
from judgepack.language.evaluate import Instance, Unknown, instances
from judgepack.language.guarantees import targets_of
from judgepack.language.model import Kind, ListHas, Ref, Spec, Variable
from judgepack.language.walk import walk
from judgepack.language.write import write_input
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

T = TypeVar("T")
Predicate = Callable[[bytes], bool]
_Simplification = Callable[[InputDraft], None]

_FEW = 10
"""Up to this many numbers are also lowered two at a time."""
_FEW_CELLS, _SHUFFLES = 25, 150
_SMALL_WIDTHS = (2, 3, 4, 6, 10)
"""How many values each coordinate may take when a few points are made anew."""


def shrink(spec: Spec, data: bytes, fails: Predicate, legal: Predicate, deadline: float | None = None) -> bytes:
    """A legal input that fails, from which no single removal or lowering leads to another.

    `data` must be legal and fail. `fails` sees only legal inputs, each at most once. At `deadline`, a value of
    `time.monotonic()`, the best so far is returned.
    """
    shrinker = _Shrinker(spec, data, fails, legal, deadline)
    with suppress(_ShrinkingStopped):
        shrinker.run()
    return shrinker.data


class _ShrinkingStopped(Exception):
    pass


def _halvings(length: int) -> Iterator[int]:
    while length > 1:
        yield (length := (length + 1) // 2)
    yield 1


class _Shrinker:
    def __init__(self, spec: Spec, data: bytes, fails: Predicate, legal: Predicate, deadline: float | None) -> None:
        self.data = data
        self._spec, self._fails, self._legal, self._deadline = spec, fails, legal, deadline
        self._best = InputDraft(spec, Reader(spec).read(data))
        self._seen: set[bytes] = set()

    def run(self) -> None:
        # Coarse passes over everything come first, so that no long list is picked at while another is still huge.
        for pieces in (2, 8):
            self._until_stuck(partial(self._remove, pieces))
        self._until_stuck(self._everything)

    def _until_stuck(self, step: Callable[[], None]) -> None:
        before = None
        while before != self.data:
            before = self.data
            step()

    def _everything(self) -> None:
        self._remove(None)
        for name in free_names(self._best.spec):
            if name.is_text:
                self._simplify_text(name)
            else:
                self._simplify_column(name)
        self._rebuild_small()
        self._lower_numbers()

    def _rebuild_small(self) -> None:
        """A polygon's corners, or a route's walls, hold each other in place. Where they are few, start afresh."""
        for constraint in self._best.structure.constraints:
            if not isinstance(claim := constraint.body, ListHas):
                continue
            for at in list(islice(instances(constraint.domain, self._best.values, {}), _FEW)):
                rows = len(list(islice(instances(claim.domain, self._best.values, at), _FEW_CELLS + 1)))
                if claim.prop.most_rows and rows <= _FEW:
                    ways = product(_SMALL_WIDTHS, claim.prop.shapes)
                    any(self._try(partial(_rebuild, claim, at, shape, width)) for width, shape in ways)
                elif claim.prop.is_of_grid and rows <= _FEW_CELLS:
                    any(self._try(partial(_shuffle_and_cut, claim, at, Rng(seed))) for seed in range(_SHUFFLES))

    def _try(self, edit: _Simplification) -> bool:
        """Keep the edit if the input gets smaller, stays legal (with repair, if need be) and still fails."""
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise _ShrinkingStopped
        draft = InputDraft(self._spec, self._best.values)
        draft.shrinking = True
        edit(draft)
        data = self._made_legal(draft)
        if data is None or (len(data), data) >= (len(self.data), self.data) or not self._fails(data):
            return False
        self.data, self._best = data, draft
        return True

    def _made_legal(self, draft: InputDraft) -> bytes | None:
        """None also for what has been tried before."""
        with suppress(Overgrown):
            draft.fit()
            if not self._is_new(data := write_input(self._spec, draft.finished())):
                return None
            if self._legal(data):
                return data
            if self._is_new(data := write_input(self._spec, repaired(draft, Rng(0)))) and self._legal(data):
                return data
        return None

    def _is_new(self, data: bytes) -> bool:
        digest = hashlib.blake2b(data, digest_size=16).digest()
        new = digest not in self._seen
        self._seen.add(digest)
        return new

    def _remove(self, pieces: int | None) -> None:
        """Cut stretches out of every list and word; with `pieces`, none shorter than that share of it."""
        sizes = self._best.structure.sizes
        # Cutting what others point at rewrites them all, so it waits until they are fewer.
        for name in sorted(sizes, key=lambda name: bool(sizes[name].labels)):
            for count in [slot for slot in counts(self._best) if slot.variable is name]:
                self._cut(count, pieces)
        for name in free_names(self._best.spec):
            if name.kind in (Kind.WORD, Kind.LINE):
                for slot in self._best.slots(name):
                    self._cut(slot, pieces)

    def _length(self, slot: Slot) -> int:
        return 0 if self._best.get(*slot) is None else self._best.amount(slot)

    def _cut(self, slot: Slot, pieces: int | None) -> None:
        size = self._best.structure.sizes.get(slot.variable)
        # Values up to `n` may be positions, which must follow a cut, or just small numbers, which should stay.
        manners = (True, False) if size and size.labels and not size.graphs and not pieces else (True,)
        for width in _halvings(self._length(slot)):
            if pieces and width * pieces < self._length(slot):
                return
            end = self._length(slot)
            while (end := min(end, length := self._length(slot))) > 0:
                start = max(end - width, end - length + self._best.stated_limits(slot)[0], 0)
                order = [*range(start), *range(end, length)]
                if start < end:
                    any(self._try(partial(keep_only, slot, order, relabel)) for relabel in manners)
                end -= width

    def _simplify_text(self, name: Variable) -> None:
        plainest = min(self._best.structure.alphabets[name].strip() or " ")
        self._in_stretches(self._best.slots(name), partial(_respell, plainest, None))
        for slot in self._best.slots(name):
            for option in self._best.structure.options.get(name, ()):
                self._try(partial(_assign, slot, option))
            if name.kind is not Kind.CHAR:
                self._in_stretches(range(self._length(slot)), partial(_overwrite, slot, plainest))
        # A character that cannot be the plainest may still be the next plainest, wherever it occurs.
        slots = self._best.slots(name)
        present = sorted({char for slot in slots for char in self._best.get(*slot)})
        for char in present:
            for plainer in [each for each in sorted(self._best.structure.alphabets[name]) if each < char][
                : len(present)
            ]:
                if self._try(partial(_respell, plainer, char, slots)):
                    break

    def _in_stretches(self, items: Sequence[T], edit: Callable[[Sequence[T], InputDraft], None]) -> None:
        """Apply the edit to all items, or else to each half in turn, and so on."""
        if items and not self._try(partial(edit, items)) and len(items) > 1:
            self._in_stretches(items[: len(items) // 2], edit)
            self._in_stretches(items[len(items) // 2 :], edit)

    def _simplify_column(self, name: Variable) -> None:
        slots = self._best.slots(name)
        if name.kind is Kind.DECIMAL:
            for step in (0, 1, -1):
                self._in_stretches(slots, partial(_round, step))
        self._try(partial(_rank, slots))
        self._try(partial(_raise_to_zero, slots))
        self._in_stretches(slots, _make_plain)

    def _lower_numbers(self) -> None:
        best = self._best
        names = [name for name in (*free_names(best.spec), *best.structure.sizes) if not name.is_text]
        slots = [slot for name in names for slot in best.slots(name)]
        equal: dict[int, list[Slot]] = {}
        for slot in slots:
            equal.setdefault(best.amount(slot), []).append(slot)
        groups: list[Sequence[Slot]] = [group for group in equal.values() if len(group) > 1]
        groups += [slots, *(best.slots(name) for name in names)]
        if len(slots) <= _FEW:
            groups += combinations([slot for slot in slots if slot.variable not in best.structure.sizes], 2)
        for group in groups:
            if len(group) > 1:
                while self._try(partial(_halve, group)):
                    pass
                self._lower(group)
        for slot in slots:
            self._lower([slot])
            self._try(partial(_make_positive, slot))

    def _lower(self, group: Sequence[Slot]) -> None:
        """Move numbers towards zero, all by the same step, and find the longest step that still fails."""
        best = self._best
        starts = {slot: best.amount(slot) for slot in group if best.get(*slot) is not None}
        rooms = [abs(start - _plainest(best, slot)) for slot, start in starts.items()]
        room = min(rooms, default=0)

        def moves(step: int) -> bool:
            return 0 < step <= room and self._try(partial(_move, starts, step))

        if any(moves(room - left) for left in range(3)):
            return
        done = next((step for step in (room // 2, 1, 2) if moves(step)), 0)
        failed = room if done else 0
        while failed - done > 1:
            # Halve the number of digits while what is left is large, as the answer is usually small.
            left, least = room - done, room - failed + 1
            middle = room - math.isqrt(left * least) if left > 4 * least else (done + failed) // 2
            done, failed = (middle, failed) if moves(middle) else (done, middle)


def _present(draft: InputDraft, slots: Sequence[Slot]) -> list[Slot]:
    """A repair may have removed some since they were listed."""
    return [slot for slot in slots if draft.get(*slot) is not None]


def _plainest(draft: InputDraft, slot: Slot) -> int:
    low, high = draft.stated_limits(slot)
    return max(low, min(high, 0))


def _assign(slot: Slot, value: object, draft: InputDraft) -> None:
    for each in _present(draft, [slot]):
        draft.choose(each, value)


def _respell(char: str, only: str | None, slots: Sequence[Slot], draft: InputDraft) -> None:
    for slot in _present(draft, slots):
        text = draft.get(*slot)
        draft.choose(slot, text.replace(only, char) if only else char * len(text))


def _overwrite(slot: Slot, char: str, indexes: Sequence[int], draft: InputDraft) -> None:
    text = draft.get(*slot) or ""
    _assign(slot, text[: indexes[0]] + char * len(indexes) + text[indexes[-1] + 1 :], draft)


def _round(step: int, slots: Sequence[Slot], draft: InputDraft) -> None:
    """Drop half of the digits after the point, and add `step` to the last that stays."""
    for slot in _present(draft, slots):
        value = draft.get(*slot)
        if places := -value.as_tuple().exponent:
            draft.choose(slot, with_places(value, places // 2))
            draft.choose(slot, draft.with_amount(slot, draft.amount(slot) + step))


def _rank(slots: Sequence[Slot], draft: InputDraft) -> None:
    """The smallest numbers that have the same signs and order."""
    amounts = {slot: draft.amount(slot) for slot in _present(draft, slots)}
    ranks = {amount: rank for rank, amount in enumerate(sorted({0, *amounts.values()}))}
    for slot, amount in amounts.items():
        draft.choose(slot, draft.with_amount(slot, ranks[amount] - ranks[0]))


def _raise_to_zero(slots: Sequence[Slot], draft: InputDraft) -> None:
    """Keeps their differences, and saves the minus signs."""
    amounts = {slot: draft.amount(slot) for slot in _present(draft, slots)}
    lowest = min([0, *amounts.values()])
    for slot, amount in amounts.items():
        draft.choose(slot, draft.with_amount(slot, amount - lowest))


def _rebuild(claim: ListHas, at: Instance, shape: str, width: int, draft: InputDraft) -> None:
    with suppress(Unknown):
        EditedRows(draft, claim, at, Rng(width)).rebuild(shape, width)


def _shuffle_and_cut(claim: ListHas, at: Instance, rng: Rng, draft: InputDraft) -> None:
    ref = targets_of(claim)[0].ref
    cells = [slot for cell in instances(claim.domain, draft.values, at) if (slot := draft.slot_of(ref, cell))]
    for slot, value in zip(cells, rng.shuffled([draft.get(*slot) for slot in cells]), strict=True):
        draft.put(*slot, value)
    lengths = (part for axis in ref.variable.axes[-2:] for part in walk(axis.length) if isinstance(part, Ref))
    if sides := [side for part in lengths if (side := draft.slot_of(part, at)) and side in counts(draft)]:
        resize(draft, side := rng.choice(sides), range(draft.get(*side) - 1))


def _make_plain(slots: Sequence[Slot], draft: InputDraft) -> None:
    for slot in _present(draft, slots):
        draft.choose(slot, draft.clamped(slot, 0))


def _make_positive(slot: Slot, draft: InputDraft) -> None:
    for each in _present(draft, [slot]):
        draft.choose(each, draft.with_amount(each, abs(draft.amount(each))))


def _halve(slots: Sequence[Slot], draft: InputDraft) -> None:
    for slot in _present(draft, slots):
        if slot.variable not in draft.structure.sizes:
            draft.choose(slot, draft.clamped(slot, draft.amount(slot) // 2))


def _move(starts: dict[Slot, int], step: int, draft: InputDraft) -> None:
    for slot in _present(draft, list(starts)):
        draft.choose(slot, draft.with_amount(slot, starts[slot] + (step if starts[slot] < 0 else -step)))

"""Makes values repeat earlier ones. In a wide range, chance never gives a tie, or a query that finds something."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.columns.exact import (
    Column,
    add,
    alike,
    choose,
    floor_divide,
    full,
    larger,
    multiply,
    subtract,
)
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.column import ColumnDraft, uniform
from judgepack.generation.solving.draft import TableDraft
from judgepack.language.model import Axis
from judgepack.language.walk import same_numbering
from judgepack.shapes.rng import Ints

_SHARE = 0.75
"""Of the rows, those that repeat something."""
_NUMBERS = (Role.NUMBER, Role.ARRAY, Role.RANGE, Role.SIZE, Role.PORTION)
_LETTERS = (Role.LETTER, Role.GRID)


class _Repeats(NamedTuple):
    """For each row, whether it repeats a row of an earlier name, and which."""

    repeats: Any
    rows: Ints


def echoed(column: ColumnDraft, values: Column, low: Column, high: Column) -> Column:
    """The first values of a column, some of them replaced by earlier ones that are in range."""
    draft, step, rng = column.draft, column.step, column.rng
    if not (source := _source(draft, step)):
        return values
    links = _links(draft, step, source)
    if not links.repeats.any():
        return values
    if draft.style.echo == "related" and step.role in (Role.NUMBER, Role.ARRAY):
        first = draft.table.columns[source.variable][links.rows]
        copies = _related(column, first, _second_operand(column, source, values))
    else:
        copies = _copies(column, source, links.rows)
    if draft.style.echo == "close" and step.role not in _LETTERS:
        copies = add(copies, rng.choices([-1, 1, 0] if column.size > 1 else [-1, 1], column.size))
    copies = column.index(copies, up=False)
    return choose(links.repeats & (copies >= low) & (copies <= high), copies, values)


def _copies(column: ColumnDraft, source: Step, rows: Ints) -> Column:
    """Values of the source. A bound, a target or a budget may also be the sum of two, of the first few or of all."""
    table, step, rng = column.draft.table, column.step, column.rng
    values, lists = table.columns[source.variable], table.groups[source.axis]
    if source.role is not Role.ARRAY or step.role not in (Role.NUMBER, Role.ARRAY) or source.axis is step.axis:
        return values[rows]
    is_wider = (step.high or 0) > (source.high or 0)
    if step.role is Role.ARRAY and not is_wider:
        return values[rows]
    owner = lists.owner[rows]
    match rng.choice(("one", "two", "first few", "all")):
        case "two":
            return add(values[rows], values[rng.integers(lists.starts[owner], lists.ends[owner] - 1, len(rows))])
        case "first few":
            return add(values[rows], lists.before(values)[rows])
        case "all" if step.role is Role.NUMBER:
            return lists.sums(values)[owner]
    return values[rows]


def _second_operand(column: ColumnDraft, source: Step, values: Column) -> Column:
    """Another row of the source, a third name of the same row, a row of the name's own list, or a small number."""
    draft, step = column.draft, column.step
    if step.role is Role.NUMBER and source.role is Role.ARRAY:
        return draft.table.columns[source.variable][_new_links(draft, step, source).rows]
    drawn = (draft.analysis.steps[each] for each in draft.table.columns if each not in (step.variable, source.variable))
    if mates := [each for each in drawn if each.axis is step.axis and _are_alike(draft, each, step)]:
        return draft.table.columns[column.rng.choice(mates).variable]
    if step.role is Role.ARRAY and source.axis is not step.axis:
        return full(values, column.size)[column.groups.shuffle(column.rng)]
    return column.rng.integers(2, 5, column.size)


def _related(column: ColumnDraft, one: Column, other: Column) -> Column:
    """For each row a sum, difference, product, multiple or divisor that is in range. A few miss it by one."""
    rng, size = column.rng, column.size
    low, high = column.limits()
    base = larger(abs(one), 1)
    times = uniform(rng, 1, larger(floor_divide(high, base), 1), size)
    small_factor = np.gcd(*alike(base, rng.integers(1, 5040, size) * 60))
    results = [add(one, other), abs(subtract(one, other)), multiply(one, other), multiply(one, times)]
    results += [multiply(one, 2), floor_divide(one, small_factor), add(floor_divide(one, 2), other)]
    chosen, count = one, np.zeros(size, np.int64)
    for result in results:  # Each of those that fit is as likely to stay.
        fits = full((result >= low) & (result <= high) & (result != one), size)
        count += fits
        chosen = choose(fits & (rng.integers(0, np.maximum(count - 1, 0)) == 0), result, chosen)
    return add(chosen, rng.choices([0, 0, 0, 0, -1, 1], size))


def echoed_letters(draft: TableDraft, step: Step, wanted: Ints, words: Groups, alphabet: bytes) -> Ints:
    """Indexes into the alphabet, with some words cut from an earlier text: from its start, its end or anywhere."""
    if not (source := _source(draft, step)) or len(words.counts) != draft.table.groups[step.axis].size:
        return wanted
    links, rng, texts = _links(draft, step, source), draft.rng, draft.table.columns[source.variable]
    earlier = Groups(np.fromiter(map(len, texts), np.int64, len(texts)))
    if not links.repeats.any() or not earlier.size:
        return wanted
    indexes = np.full(256, -1)
    indexes[list(alphabet)] = np.arange(len(alphabet))
    letters = indexes[np.frombuffer("".join(texts).encode(), np.uint8)]
    lengths = earlier.counts[links.rows]
    spare = np.maximum(lengths - words.counts, 0)
    offsets = lengths // 3 if draft.style.echo == "rotated" else np.clip(rng.integers(-spare, 2 * spare), 0, spare)
    places = (offsets[words.owner] + words.position) % np.maximum(lengths, 1)[words.owner]
    copies = letters[np.minimum(earlier.starts[links.rows][words.owner] + places, earlier.size - 1)]
    keeps = links.repeats[words.owner] & (copies >= 0)
    if draft.style.echo == "shuffled":
        return np.where(keeps, copies, wanted)[words.shuffle(rng)]
    if draft.style.echo == "close":
        keeps &= words.position != rng.integers(0, np.maximum(words.counts - 1, 0))[words.owner]
    return np.where(keeps, copies, wanted)


def _source(draft: TableDraft, step: Step) -> Step | None:
    """The earlier name that this one repeats, if the style wants one."""
    style, encoded = draft.style, draft.analysis.encoded
    if not (style.echo or style.asks) or step.partner or step.variable in vertices_of(encoded.spec).asked:
        return None
    is_at_an_end = dict(style.named).get(step.variable.name) in ("min", "max")
    if not style.echo and (is_at_an_end or style.level_of(step) is not None):
        return None
    drawn = (draft.analysis.steps[each] for each in draft.table.columns if each is not step.variable)
    earlier = [each for each in drawn if _are_alike(draft, each, step)]
    if not style.echo:
        earlier = [each for each in earlier if _is_asked_about(draft, each, step)]
    # Queries such as `x y` repeat whole rows, so the second name of a row repeats a second name.
    mates = [each for each in draft.table.columns if each.axis is step.axis and each is not step.variable]
    twins = [each for each in earlier if each.axis is not step.axis and (each.low, each.high) == (step.low, step.high)]
    if twins and (not style.echo or step.role is not Role.NUMBER):
        return twins[sum(draft.analysis.steps[each].role is step.role for each in mates) % len(twins)]
    return draft.rng.choice(earlier) if earlier else None


def _are_alike(draft: TableDraft, source: Step, step: Step) -> bool:
    """Whether the values of one could be those of the other."""
    encoded = draft.analysis.encoded
    if Role.TEXT in (source.role, step.role):
        return source.role is step.role
    is_length = [each.variable in encoded.measures.values() for each in (source, step)]
    if any(is_length):
        return all(is_length) and source.role is not Role.DIGITS is not step.role
    if step.role in _LETTERS:
        return source.role in _LETTERS
    places = {encoded.numbers[name]: count for name, count in encoded.places.items()}
    if step.role not in (Role.NUMBER, Role.ARRAY) or source.role not in _NUMBERS:
        return False
    overlap = max(source.low or 0, step.low or 0) < min(source.high or 0, step.high or 0)
    return overlap and places.get(source.variable) == places.get(step.variable)


def _is_asked_about(draft: TableDraft, source: Step, step: Step) -> bool:
    """Whether a name looks like a question about an earlier list: a query, a target or a pattern."""
    spec = draft.analysis.encoded.spec
    if source.axis in (None, spec.case_axis):
        return step.role is Role.TEXT and step.axis is not source.axis
    if same_numbering(source.axis, step.axis) or step.role in _LETTERS:
        return False
    keeps_shape = step.variable.is_array and draft.style.arrays != "random"
    return not keeps_shape and (step.high or 0) >= (source.high or 0)


def _links(draft: TableDraft, step: Step, source: Step) -> _Repeats:
    """The same for all names of a row. A row repeats one of the same case, or of the same list around both."""
    key = step.axis, source.axis
    if key not in draft.links or step.role is Role.NUMBER:
        draft.links[key] = _new_links(draft, step, source)
    return _Repeats(*draft.links[key])


def _new_links(draft: TableDraft, step: Step, source: Step) -> _Repeats:
    groups, rng = draft.table.groups, draft.rng
    size, earlier = groups[step.axis].size, groups[source.axis].size
    shared: Axis | None = next((axis for axis in reversed(step.variable.axes) if axis in source.variable.axes), None)
    homes = full(draft.frame(step.axis).at(shared), size)
    pools = Groups.owning(full(draft.frame(source.axis).at(shared), earlier), groups[shared].size)
    counts = pools.counts, np.bincount(homes, minlength=len(pools.counts))
    first, count = pools.starts[homes], pools.counts[homes]
    rows = np.minimum(first + rng.integers(0, np.maximum(count - 1, 0)), earlier - 1)
    if draft.style.echo == "shuffled" and shared is not step.axis and np.array_equal(*counts):
        return _Repeats(count > 0, pools.shuffle(rng))
    if draft.style.echo == "rotated" and shared is not step.axis:
        return _Repeats(count > 0, first + (groups[step.axis].position + count // 3) % np.maximum(count, 1))
    is_parallel = size == earlier and (step.role in _LETTERS or rng.chance(0.5))
    is_many_to_one = source.axis is shared is not step.axis and step.role is not Role.TEXT
    share = 1 - _SHARE if is_many_to_one else _SHARE
    share = 1 if draft.style.echo in ("shuffled", "rotated") and source.axis is step.axis else share
    return _Repeats(rng.chances(share, size) & (count > 0), np.arange(size) if is_parallel else rows)

"""The first values of a column: what the style asks for, within each row's bounds."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from judgepack.generation.analysis.points import pair_with
from judgepack.generation.analysis.preferences import competing_sizes, starts_a_range_of_positions
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.tallies import value_asked
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, choose, clip, full, is_array, larger, smaller, take
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.column import FEW_LISTS, ColumnDraft, uniform
from judgepack.generation.solving.draft import TableDraft
from judgepack.generation.solving.echoes import echoed
from judgepack.generation.solving.hubs import asking_at_hubs
from judgepack.generation.solving.levels import around_root, at_level, spread_in_proportion
from judgepack.generation.solving.listing import counted_up, picked
from judgepack.generation.solving.part_counts import cases_within_totals, most_parts
from judgepack.generation.solving.points import coordinates
from judgepack.generation.solving.variants import OwnRows, follows_the_queries, random_while_toggling, tags
from judgepack.generation.solving.words import with_words
from judgepack.generation.style import WORD_SHAPES, fields_of, shape_of
from judgepack.language.model import Const
from judgepack.shapes.against.graphs import WORST_GRAPHS
from judgepack.shapes.against.texts import PolynomialHash, colliding_bits
from judgepack.shapes.arrays import EVERY_ARRAY
from judgepack.shapes.grids import GRIDS
from judgepack.shapes.numbers import LANDMARKS, landmarks, log_uniform
from judgepack.shapes.ranges import RANGES
from judgepack.shapes.rng import Ints, Rng
from judgepack.shapes.texts import EVERY_TEXT, colliding
from judgepack.shapes.trees import EVERY_TREE, TREES

_UNIT = 1 << 20
"""Where rows differ in range, a shape is made on 0.._UNIT and then stretched to each."""
_NEAR = 8
"""How far `near-min` and `near-max` may be from their end."""
_LEAST_SHORTENED = 100
"""Below this size, one element less can mean far less work."""
OF_TWO_LETTERS = ("two-letters", "one-off", "alternating", "nearly-alternating", "fibonacci", "thue-morse")
_ABOUT_VALUES = (*LANDMARKS, "primes", "squares", "even", "multiples", "log-uniform")


def first_values(column: ColumnDraft, low: Column, high: Column) -> Column:
    if not exact.anywhere(low < high):
        return low
    if column.draft.style.picks is not None:
        return picked(column.draft, low, high, column.size)
    return asking_at_hubs(column, _in_style(column, low, high), low, high)


def _in_style(column: ColumnDraft, low: Column, high: Column) -> Column:
    step, style = column.step, column.draft.style
    if step.variable in column.draft.suggested:
        return _suggested(column, low, high)
    if step.role in (Role.CASES, Role.SIZE, Role.PORTION):
        return echoed(column, _sizes(column, low, high), low, high)
    if follows_the_queries(column):
        return tags(column, low, high)
    if step.role is Role.DIGITS and (style.arrays != "random" or style.numbers != "random" or column.rng.chance(0.5)):
        return high  # With fewer digits, rounding would blur the shape.
    if step.may_leave_open:  # Other rules may make a side impossible, so every second retry picks none.
        last_side = clip(step.span - 1, low, high)
        return high if style.slack % 2 else uniform(column.rng, low, last_side, column.size)
    if step.role in (Role.DIGITS, Role.BRANCH, Role.EDGE):
        return uniform(column.rng, low, high, column.size)
    if step.extreme_of:
        return _extreme(column, step.extreme_of, low, high)
    if style.asks and (vertices := _vertices(column, low, high)) is not None:
        return vertices
    if (level := style.level_of(step)) is not None and step.role in (Role.NUMBER, Role.ARRAY):
        return echoed(column, uniform(column.rng, *at_level(column, level, low, high), column.size), low, high)
    least, most = _narrowed(column, low, high)
    if style.counts_up:
        return counted_up(column, least, most)
    return echoed(column, random_while_toggling(column, _contents(column, least, most), least, most), low, high)


def _suggested(column: ColumnDraft, low: Column, high: Column) -> Column:
    """Where a rule limits the length of ranges, cutting each to the limit would give nearly all of them that length."""
    step = column.step
    wanted = column.index(column.draft.suggested[step.variable], up=False)
    values = clip(wanted, low, high)
    if not (left := column.draft.analysis.left_end_of(step)):
        return values
    cut = (values != wanted) & (low < high)
    if not exact.anywhere(cut) or shape_of(column.draft.style, left, *fields_of(left))[1] in ("max", "whole", "long"):
        return values
    return exact.choose(cut & column.rng.chances(0.5, column.size), uniform(column.rng, low, high, column.size), values)


def _extreme(column: ColumnDraft, listed: Step, low: Column, high: Column) -> Column:
    """It puts the list in that part of its range where the style wants it."""
    style = column.draft.style
    if (level := style.level_of(listed)) is not None:
        return uniform(column.rng, *at_level(column, level, low, high), column.size)
    shape = shape_of(style, listed, "arrays")[1]
    shape = shape if shape in ("min", "max", "near-min", "near-max", "middle") else "random"
    return shaped(column.rng, shape, *_narrowed(column, low, high), column.groups)


def _vertices(column: ColumnDraft, low: Column, high: Column) -> Column | None:
    """Any vertices will do as ends, since the graph is laid between them; a shape would make them equal."""
    variable, style = column.step.variable, column.draft.style
    vertices = vertices_of(column.draft.analysis.encoded.spec)
    if variable.name in dict(style.named):
        return None
    if variable in vertices.asked or any(variable in names for names in vertices.endpoints.values() if names[1:]):
        return uniform(column.rng, low, high, column.size)
    # A lone number up to n may be the start, or no vertex at all. At its least, it does no harm either way.
    return low if vertices.is_endpoint(variable) and style.graphs in WORST_GRAPHS else None


def _narrowed(column: ColumnDraft, low: Column, high: Column) -> tuple[Column, Column]:
    step, style = column.step, column.draft.style
    if style.spread is None:
        return low, high
    vertices = vertices_of(column.draft.analysis.encoded.spec)
    is_position = step.role is Role.PARENT or starts_a_range_of_positions(column.draft.analysis, step)
    if (is_position or step.variable in vertices.targets) and style.asks:
        return low, high
    is_asked = step.variable in vertices.asked | vertices.targets
    if style.in_proportion and step.varying_limits and (is_asked or step.role in (Role.RANGE, Role.PARENT)):
        return low, high  # Positions are as small as their list.
    centre = clip(0, low, high)
    spread = spread_in_proportion(column, style.spread) if style.in_proportion else style.spread
    return larger(low, exact.add(centre, -spread)), smaller(high, exact.add(centre, spread))


def _contents(column: ColumnDraft, low: Column, high: Column) -> Column:
    step, draft, rng = column.step, column.draft, column.rng
    field, shape = shape_of(draft.style, step, *fields_of(step))
    if shape == "random" and (pair := pair_with(draft.analysis, step)):
        asked = (shape_of(draft.style, each, "points")[1] for each in pair)
        if figure := next((each for each in asked if each != "random"), None):
            return coordinates(column, pair, figure, low, high)
    if field == "grids":
        return _heights(column, shape, low, high) if step.is_matrix else clip(_grid(column, shape), low, high)
    if field == "texts" and shape in WORD_SHAPES and step.options:
        alphabet = [draft.analysis.encoded.vocabulary[code] for code in step.options]
        if all(len(each) == 1 for each in alphabet):
            return clip(with_words(rng, shape, draft.words, "".join(alphabet), column.groups), low, high)
    if field == "trees" and shape != "random":
        return clip(exact.add(_parents(rng, shape, column.groups), low), low, high)
    own = OwnRows(column, low, high)
    if field == "texts":
        first = exact.least(own.low)
        count = shared_letters(draft, step, shape, exact.most(own.high) - first + 1)
        return clip(own.among_all(first + letters(rng, shape, count, own.groups, draft.style.hashes)), low, high)
    if field == "arrays" and _is_a_question(column) and shape not in ("min", "max"):
        field, shape = "ranges", "random"
    if step.role is Role.RANGE and step.partner and (field == "ranges" or shape in ("min", "max")):
        left, right = _ranges(rng, {"min": "prefix", "max": "whole"}.get(shape, shape), own.low, own.high, own.groups)
        column.draft.suggested[step.partner[0].variable] = exact.add(own.among_all(right), step.partner[1])
        return own.among_all(left)
    alone = step.role is Role.NUMBER and shape == "mixed"
    groups = Groups(np.ones(own.groups.size, np.int64)) if alone else own.groups
    return own.among_all(shaped(rng, shape, own.low, own.high, groups))


def _is_a_question(column: ColumnDraft) -> bool:
    """Whether it starts a range of a list. In the shape of the list's values, most ranges would be nearly empty."""
    step, style = column.step, column.draft.style
    is_range = starts_a_range_of_positions(column.draft.analysis, step)
    return is_range and style.asks and step.variable.name not in dict(style.named)


def _sizes(column: ColumnDraft, low: Column, high: Column) -> Column:
    style, rng, size = column.draft.style, column.rng, column.size
    if style.split in ("one-huge", "staircase") and (parts := most_parts(column)):
        high = larger(smaller(high, parts), low)
    if column.step.role is Role.CASES:
        wanted = rng.integer(1, 10) if style.cases is None else style.cases
        if style.cap and style.split == "even":
            wanted = cases_within_totals(column, wanted, style.cap)
        return clip(clip(wanted, low, high) + rng.integer(-style.slack, style.slack) // 2, low, high)
    if style.split == "staircase" and column.step.sums and size > len(column.groups.counts):
        return smaller(exact.add(low, column.groups.position[column.groups.shuffle(rng)]), high)
    is_length = column.step.variable in column.draft.analysis.encoded.measures.values()
    if is_length and style.texts == "sample-words" and column.draft.words and size > 1:
        return clip(rng.choices([len(word) for word in column.draft.words], size), low, high)
    level = dict(style.size_levels).get(column.step.variable.name)
    if isinstance(level, int):
        return clip(column.index(level + style.slack, up=False), low, high)
    if level == "low":
        return uniform(rng, low, smaller(exact.add(low, rng.choice((0, 1, 3)) + style.slack), high), size)
    if level == "middling":
        return larger(smaller(uniform(rng, *around_root(low, high), size), style.cap or high), low)
    if style.size == "smallest":
        return uniform(rng, low, smaller(exact.add(low, style.slack), high), size)
    if style.cap is not None:  # Where the least size is already past the cap, a few sizes are still left open.
        high = smaller(larger(exact.add(low, min(style.cap, 2) + style.slack), style.cap), high)
    if level == "half":
        return at_level(column, level, low, high)[0]
    if column.step.role is Role.PORTION:
        if (level := style.level_of(column.step)) is not None:
            return uniform(rng, *at_level(column, level, low, high), size)
        return shaped(rng, shape_of(style, column.step, "numbers")[1], low, high, column.groups)
    in_rows = column.step.axis not in (None, column.draft.analysis.encoded.spec.case_axis)
    if in_rows and size > 1 and style.numbers != "max" and not style.reach and rng.chance(0.5):
        return uniform(rng, low, high, size)  # Rows that all have one length are a special case.
    is_free = style.size == "random" and style.cap is None
    if is_free and column.step.variable in competing_sizes(column.draft.analysis)[:-1]:
        return shaped(rng, "log-uniform", low, high, column.groups)  # A uniform side would leave the other none.
    if style.is_one_short and not in_rows and exact.least(high) >= _LEAST_SHORTENED:
        high = larger(exact.subtract(high, 1), low)
    margin = {"largest": style.slack, "large": (high - low) // 4 + style.slack}.get(style.size)
    return uniform(rng, low if margin is None else larger(exact.subtract(high, margin), low), high, size)


def shaped(rng: Rng, shape: str, low: Column, high: Column, groups: Groups) -> Column:
    """Numbers in a shape, list by list."""
    size = groups.size
    if shape in ("min", "max"):
        return low if shape == "min" else high
    if shape == "extremes":
        is_low = rng.chances(0.5, size)
        if len(groups.counts) == 1 and size > 1 and (is_low.all() or not is_low.any()):
            is_low[rng.integer(0, size - 1)] ^= True  # A lone list has both ends.
        return choose(is_low, low, high)
    if shape == "mixed":
        low, high = _windows(rng, low, high, groups)
    elif shape in ("near-min", "near-max", "middle"):
        centre = exact.add(low, high) // 2 if shape == "middle" else {"near-min": low, "near-max": high}[shape]
        reach = 1 if shape == "middle" else _NEAR
        low, high = larger(low, exact.add(centre, -reach)), smaller(high, exact.add(centre, reach))
    elif shape != "random":
        return _from_table(rng, shape, low, high, groups)
    return uniform(rng, low, high, size)


def _windows(rng: Rng, low: Column, high: Column, groups: Groups) -> tuple[Column, Column]:
    """For each list a range of its own: a few values or all, near zero, at either end or anywhere."""
    count = len(groups.counts)
    anchors = [clip(0, low, high), low, high, groups.spread(uniform(rng, exact.least(low), exact.most(high), count))]
    kind, centre = groups.spread(rng.choices([0, 0, 1, 2, 3], count)), anchors[0]
    for index, anchor in enumerate(anchors):
        centre = choose(kind == index, anchor, centre)
    centre = clip(centre, low, high)
    reach = groups.spread(rng.choices([0, 1, 1, 2, 3, 5, 10, 100, 10**4, -1, -1, -1], count))  # -1 is the whole range.
    narrow = larger(low, exact.subtract(centre, reach)), smaller(high, exact.add(centre, reach))
    return choose(reach < 0, low, narrow[0]), choose(reach < 0, high, narrow[1])


def _same_in_each(column: Column, groups: Groups) -> bool:
    return not is_array(column) or not exact.anywhere(column != groups.spread(groups.reduce(np.maximum, column)))


def _from_table(rng: Rng, shape: str, low: Column, high: Column, groups: Groups) -> Column:
    first, last = exact.least(low), exact.most(high)
    fits = max(-first, last) < exact.ROOMY
    if fits and len(groups.counts) <= FEW_LISTS and _same_in_each(low, groups) and _same_in_each(high, groups):
        return np.concatenate([EVERY_ARRAY[shape](rng, take(low, a), take(high, a), b - a) for a, b in groups.spans()])
    if not fits and shape == "counting-up":
        return smaller(exact.add(clip(0, low, high), groups.position), high)
    if not fits and shape == "counting-down":
        return larger(exact.subtract(high, groups.position), low)
    if shape not in _ABOUT_VALUES:
        if fits and (first, last) == (exact.most(low), exact.least(high)):
            return in_lists(rng, shape, lambda n: EVERY_ARRAY[shape](rng, first, last, n), groups)
        return _stretched(in_lists(rng, shape, lambda n: EVERY_ARRAY[shape](rng, 0, _UNIT, n), groups), low, high)
    if fits:
        values = EVERY_ARRAY[shape](rng, first, last, groups.size)
    elif shape in LANDMARKS and last.bit_length() < 4000:
        values = rng.choices(np.array(landmarks(shape, first, last), object), groups.size)
    else:
        values = np.array([log_uniform(rng, first, last) for _ in range(groups.size)], object)
    return choose((values < low) | (values > high), uniform(rng, low, high, groups.size), values)


def _stretched(units: Ints, low: Column, high: Column) -> Column:
    """From the range 0.._UNIT to each row's own."""
    span = exact.subtract(high, low)
    return exact.add(low, smaller(exact.floor_divide(exact.multiply(units, span + 1), _UNIT), span))


def in_lists(rng: Rng, shape: str, make: Callable[[int], Ints], groups: Groups) -> Ints:
    """A shape in each list. With many lists, one long array is made and cut so that each piece keeps the shape."""
    if len(groups.counts) <= FEW_LISTS:
        return np.concatenate([np.empty(0, np.int64), *(make(end - start) for start, end in groups.spans())])
    position, last = groups.position, groups.spread(groups.counts - 1)
    if shape in ("sorted", "reversed", "nearly-sorted"):
        sign = -1 if shape == "reversed" else 1
        return np.asarray(sign * groups.sorted(sign * rng.shuffled(make(groups.size))))
    if shape in ("palindrome", "pairs"):
        mirrored: Ints = np.arange(groups.size) - np.maximum(2 * position - last, 0)
        return make(groups.size)[mirrored]
    if shape in ("fibonacci", "thue-morse", "ruler", "one-off", "counting-up", "counting-down"):
        return make(exact.most(groups.counts))[position]
    return make(groups.size)


def shared_letters(draft: TableDraft, step: Step, shape: str, count: int) -> int:
    """How many letters a shape may choose from. Texts that each chose two of their own would have nothing in common."""
    spec = draft.analysis.encoded.spec
    lists = [axis for axis in step.variable.axes if axis is not spec.case_axis]
    texts = sum(each.role in (Role.TEXT, Role.LETTER) for each in draft.analysis.steps.values())
    has_company = texts > 1 or len(lists) > (step.role is not Role.TEXT)
    return min(count, 2) if has_company and shape in OF_TWO_LETTERS else count


def letters(rng: Rng, shape: str, count: int, groups: Groups, hashes: tuple[PolynomialHash, ...] = ()) -> Ints:
    """Indexes into an alphabet of `count` letters, in a shape for each word."""
    if shape in ("min", "max"):
        return np.full(groups.size, 0 if shape == "min" else count - 1)
    if shape == "mixed":
        tops = np.minimum(rng.choices([0, 1, 1, 1, 2, 4, count, count], len(groups.counts)), count - 1)
        return rng.integers(0, groups.spread(tops), groups.size)
    if shape == "reversed":
        return count - 1 - letters(rng, "sorted", count, groups)
    if shape in ("random", *WORD_SHAPES):
        return rng.integers(0, count - 1, groups.size)
    if shape == "against-matching":
        return np.where(groups.position == groups.spread(groups.counts - 1), min(count - 1, 1), 0)
    if shape == "against-hash":
        block = len(colliding_bits(hashes)[0])
        padded = Groups(-(-groups.counts // block) * block)  # So that each word starts with a block.
        if padded.size <= 4 * groups.size:
            places: Ints = groups.spread(padded.starts) + groups.position
            return colliding(rng, count, padded.size, hashes)[places]
    return in_lists(rng, shape, lambda n: EVERY_TEXT[shape](rng, count, n), groups)


def _parents(rng: Rng, shape: str, groups: Groups) -> Ints:
    def make(n: int) -> Ints:
        return EVERY_TREE[rng.choice(list(TREES)) if shape == "mixed" else shape.removeprefix("ordered-")](rng, n + 1)

    if len(groups.counts) <= FEW_LISTS:
        return in_lists(rng, shape, make, groups)
    if shape == "mixed":
        reach = groups.spread(rng.integers(0, 9, len(groups.counts)) ** 2)  # The nearer its parents, the deeper a tree.
        return rng.integers(np.maximum(groups.position - reach, 0), groups.position)
    return make(exact.most(groups.counts))[groups.position]


def _ranges(rng: Rng, shape: str, low: Column, high: Column, groups: Groups) -> tuple[Column, Column]:
    first, last = exact.least(low), exact.most(high)
    fits = max(-first, last) < exact.ROOMY
    if fits and len(groups.counts) <= FEW_LISTS and _same_in_each(low, groups) and _same_in_each(high, groups):
        made = [RANGES[shape](rng, take(low, a), take(high, a), b - a) for a, b in groups.spans()]
        return np.concatenate([left for left, _ in made]), np.concatenate([right for _, right in made])
    if shape == "random":
        one, other = uniform(rng, low, high, groups.size), uniform(rng, low, high, groups.size)
        return smaller(one, other), larger(one, other)
    left, right = RANGES[shape](rng, 0, _UNIT, groups.size)
    return _stretched(left, low, high), _stretched(right, low, high)


def walls(rng: Rng, shape: str, rows: Groups, cells: Groups) -> Any:
    """A grid shape for each list of rows, or None where the rows differ in length or the grids are too many."""
    if len(rows.counts) > 10 * FEW_LISTS or not _same_in_each(cells.counts, rows):
        return None
    grids = [
        GRIDS[rng.choice(list(GRIDS)) if shape == "mixed" else shape](rng, end - start, cells.counts.item(start))
        for start, end in rows.spans()
        if cells.counts[start]
    ]
    return np.concatenate([np.empty(0, bool), *(grid.reshape(-1) for grid in grids)])


def common_options(column: ColumnDraft) -> list[int]:
    """The options that no count caps, as `ColumnDraft.values` counts; the likeliest open cell of a grid comes first."""
    step, encoded = column.step, column.draft.analysis.encoded
    asked = (value_asked(total.aggregate) for total in step.counts if total.factor < 0)
    capped = [each.value for each in asked if isinstance(each, Const)]
    options = step.options or tuple(range(step.low or 0, (step.high or 0) + 1)[:2])
    blanks = [encoded.codes[char] for char in ".0"] if step.options else []
    common = sorted((each for each in options if each not in capped), key=lambda each: each not in blanks)
    return [options.index(each) if step.options else each for each in common]


def _grid(column: ColumnDraft, shape: str) -> Column:
    rng, common = column.rng, common_options(column)
    rows = column.draft.table.groups[column.step.variable.axes[-2]]
    blocked = None if shape == "random" else walls(rng, shape, rows, column.groups)
    anything = uniform(rng, column.low, column.high, column.size)
    if blocked is None:
        return rng.choices(common, column.size) if len(common) > 1 else anything
    wall = rng.choices(common[1:], column.size) if len(common) > 1 else anything
    return np.where(blocked, wall, full(common[0] if common else 0, 1))


def _heights(column: ColumnDraft, shape: str, low: Column, high: Column) -> Column:
    """In a grid of numbers, the open cells are among the lowest values and the walls among the highest."""
    rng, rows = column.rng, column.draft.table.groups[column.step.variable.axes[-2]]
    if (blocked := walls(rng, shape, rows, column.groups)) is None:
        return uniform(rng, low, high, column.size)
    offsets = uniform(rng, 0, smaller(exact.floor_divide(exact.subtract(high, low), 4), _NEAR), column.size)
    return choose(blocked, exact.subtract(high, offsets), exact.add(low, offsets))

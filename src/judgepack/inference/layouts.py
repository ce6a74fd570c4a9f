"""Finds the layout of some tests: lists all that fit the smaller ones, and takes the one that describes them best."""

from __future__ import annotations

import math
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice, pairwise, product

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.inference.pieces import (
    Blank,
    ChoicePiece,
    Filling,
    Formula,
    LayoutCursor,
    LayoutPiece,
    LinePiece,
    Misfit,
    RepeatPiece,
    SplitInput,
    filling_of,
)

PieceRun = tuple[LayoutPiece, ...]
Cursors = Sequence[LayoutCursor]
Spans = Sequence[tuple[LayoutCursor, int]]
"""Where a repeat starts in each test, and its number of passes there."""

_OF_ONE: Mapping[str, Callable[[int], int]] = {
    "{0}": lambda n: n,
    "{0} - 1": lambda n: n - 1,
    "{0} + 1": lambda n: n + 1,
    "2 * {0}": lambda n: 2 * n,
    "3 * {0}": lambda n: 3 * n,
    "2 * {0} - 1": lambda n: 2 * n - 1,
    "2 * {0} + 1": lambda n: 2 * n + 1,
    "{0} * {0}": lambda n: n * n,
    "{0} * ({0} - 1) // 2": lambda n: n * (n - 1) // 2,
    "2^{0}": lambda n: 1 << n if n < 30 else -1,
}
_OF_TWO: Mapping[str, Callable[[int, int], int]] = {"{0} + {1}": lambda n, m: n + m, "{0} * {1}": lambda n, m: n * m}
_TAG = re.compile(rb"[-+*/?!<>=\w]{1,20}")
_NUMBERS = re.compile(rb"[-0-9.\s]*")
_MOST_PIECES, _MOST_IN_BLOCK, _MOST_IN_LINE, _MOST_VARIANTS = 12, 6, 12, 8
_MOST_BLOCKS = 100
"""How many bodies are tried for one repeat."""
_WORK = 400_000
"""About the most lines that one search reads: a few seconds."""
_FIRST_BYTES = 60_000
"""The search starts from the smallest tests, up to this much."""
_COMPARED = 60
"""The most layouts that are compared."""
_BITS_FOR_NAME = 32
"""What a further name must save in each test: more than setting one large value apart does."""


def find_layout(tests: Sequence[SplitInput]) -> tuple[PieceRun, list[Filling]]:
    """The tests come smallest first. Raises Rejected if no layout fits them all."""
    studied: list[SplitInput] = []
    size = 0
    for test in tests:
        size += len(test.data)
        if size <= _FIRST_BYTES or len(studied) < 3:
            studied.append(test)
    studied = studied[:: len(studied) // 30 + 1]
    while True:
        layout = min(_fitting(studied), key=lambda layout: _bits(layout, studied))
        fillings = []
        for test in tests:
            try:
                fillings.append(filling_of(layout, test))
            except Misfit:
                studied.append(test)
                break
        else:
            return layout, fillings


def with_lists_apart(layout: PieceRun) -> PieceRun | None:
    """With `repeat 2 * n` or `repeat n + m` as two lists, each of which may have rules of its own."""
    pieces: list[LayoutPiece] = []
    for piece in layout:
        if not (isinstance(piece, RepeatPiece) and piece.times and piece.times.template in ("2 * {0}", "{0} + {1}")):
            pieces.append(piece)
            continue
        (row,) = piece.body
        if not isinstance(row, LinePiece) or any(each.length for each in row.blanks[1:]):
            return None
        for count in (piece.times.operands[0], piece.times.operands[-1]):
            own_row = LinePiece(tuple(map(replace, row.blanks)))
            pieces.append(RepeatPiece((own_row,), Formula("{0}", _OF_ONE["{0}"], (count,))))
    return tuple(pieces) if len(pieces) > len(layout) else None


def _fitting(tests: Sequence[SplitInput]) -> list[PieceRun]:
    """A repeat to the end of the file fits nearly anything, so it is the last resort."""
    search = _LayoutSearch(tests)
    found = search.run(_Allowed()) + search.run(_Allowed(blocks=True))
    if found := found or search.run(_Allowed(blocks=True, open_ended=True)):
        return sorted(found, key=_names)[:_COMPARED]
    stuck = search.furthest()
    raise Rejected(
        f"no layout fits all the tests; none explains this line: `{excerpt(stuck.test.line(stuck.at), 60)}`",
        Place(stuck.test.name, stuck.at + 1),
        "each list needs its length earlier in the file; check that the test is legal, or write `input` by hand",
    )


@dataclass(frozen=True)
class _Allowed:
    blocks: bool = False
    """Repeats of more than one line, such as cases."""
    open_ended: bool = False
    counter: Blank | None = None
    """Inside a block, what counts its passes. It counts no repeat there."""


class _OutOfWork(Exception):
    pass


class _LayoutSearch:
    """Reads all its tests side by side, one piece of layout at a time."""

    def __init__(self, tests: Sequence[SplitInput]) -> None:
        self._start = [LayoutCursor(test) for test in tests]
        self._furthest = self._start
        self._work = 0

    def run(self, allowed: _Allowed) -> list[PieceRun]:
        found: list[PieceRun] = []
        self._work = 0
        with suppress(_OutOfWork):
            for pieces, cursors in self._sequences(self._start, _MOST_PIECES, allowed):
                if all(cursor.lines_left <= 0 for cursor in cursors):
                    found.append(pieces)
                elif _lines_read(cursors) > _lines_read(self._furthest):
                    self._furthest = list(cursors)
        return found

    def furthest(self) -> LayoutCursor:
        """Where the best attempt stopped, in the test that is least like the others there."""
        unread = [cursor for cursor in self._furthest if cursor.lines_left > 0] or self._furthest
        widths = [cursor.test.width(cursor.at) for cursor in unread]

        def commonness(cursor: LayoutCursor) -> tuple[bool, int]:
            width = cursor.test.width(cursor.at)
            return width in cursor.counts.values(), widths.count(width)

        return min(unread, key=commonness)

    def _sequences(self, cursors: Cursors, most: int, allowed: _Allowed) -> Iterator[tuple[PieceRun, Cursors]]:
        """Every run of pieces that fits from here, the shortest first, with where it ends."""
        waiting: deque[tuple[PieceRun, Cursors]] = deque([((), cursors)])
        while waiting:
            pieces, start = waiting.popleft()
            for piece in self._next_pieces(start, allowed):
                if end := self._after(piece, start):
                    yield (*pieces, piece), end
                    if len(pieces) + 1 < most and any(cursor.lines_left > 0 for cursor in end):
                        waiting.append(((*pieces, piece), end))

    def _after(self, piece: LayoutPiece, cursors: Cursors) -> Cursors:
        """Empty if the piece does not fit."""
        after = []
        for cursor in cursors:
            after.append(moved := cursor.moved())
            try:
                moved.read([piece])
            except Misfit:
                return []
            finally:
                self._work += 5 + moved.work
            if self._work > _WORK:
                raise _OutOfWork
            moved.filling.clear()
        return after

    def _next_pieces(self, cursors: Cursors, allowed: _Allowed) -> Iterator[LayoutPiece]:
        for times in [*_formulas(cursors), *_constant_runs(cursors)]:
            spans = [(cursor, times.value(cursor.counts)) for cursor in cursors]
            fits = all(0 <= count <= max(cursor.lines_left, 0) for cursor, count in spans)
            if not fits or allowed.counter in times.operands:
                continue
            is_plain = times.template == "{0}"
            for piece in _one_line_bodies(spans):
                # Lines of text fit anywhere, so with every formula they would swamp the search.
                if is_plain or not times.operands or not _is_text(piece):
                    yield RepeatPiece((piece,), times)
            if allowed.blocks and is_plain:
                yield from (RepeatPiece(body, times) for body in self._blocks(spans, times.operands[0]))
        if allowed.open_ended and len({cursor.lines_left for cursor in cursors}) > 1:
            for closing in _closings(cursors):
                spans = [(cursor, cursor.lines_left - bool(closing)) for cursor in cursors]
                yield from (RepeatPiece((piece,), closing=closing) for piece in _one_line_bodies(spans))
                yield from (RepeatPiece(body, closing=closing) for body in self._blocks(spans, None))
        self._work += 20 * len(cursors)
        yield from _lines(cursors)

    def _blocks(self, spans: Spans, counter: Blank | None) -> Iterator[PieceRun]:
        """Bodies of several lines. Only the first pass is known to start here; reading the repeat tries the others."""
        if starts := [cursor for cursor, count in spans if count > 0]:
            for body, _ in islice(self._sequences(starts, _MOST_IN_BLOCK, _Allowed(counter=counter)), _MOST_BLOCKS):
                if len(body) > 1 or isinstance(body[0], RepeatPiece):
                    yield body


def _one_line_bodies(spans: Spans) -> Iterator[LayoutPiece]:
    rows = [row for cursor, count in spans if count > 0 for row in _some_rows(cursor, count)]
    if not rows:
        return
    if choice := _choice(spans, rows):
        yield choice
    yield from (line for line in _lines(rows) if line.blanks and not (choice and _is_text(line)))


def _is_text(piece: LayoutPiece) -> bool:
    return isinstance(piece, LinePiece) and any(blank.form == "line" for blank in piece.blanks)


def _lines_read(cursors: Cursors) -> int:
    return sum(min(cursor.at, len(cursor.test.lines)) for cursor in cursors)


def _formulas(cursors: Cursors) -> Iterator[Formula]:
    counts = [blank for blank in cursors[0].counts if all(blank in cursor.counts for cursor in cursors)]
    if len(cursors) >= 3:
        # A value that is always 0, such as a start, would be the length of any number of empty lists.
        counts = [blank for blank in counts if any(cursor.counts[blank] for cursor in cursors)]
    for (template, of_one), blank in product(_OF_ONE.items(), counts):
        yield Formula(template, of_one, (blank,))
    for (template, of_two), pair in product(_OF_TWO.items(), combinations(counts[:5], 2)):
        yield Formula(template, of_two, pair)


def _constant(length: int) -> Formula:
    return Formula(str(length), lambda: length)


def _constant_runs(cursors: Cursors) -> Iterator[Formula]:
    """Lines that look alike, and are equally many in every test: a chessboard."""
    runs = set()
    for cursor in cursors:
        widths = cursor.test.widths[cursor.at : cursor.at + 102]
        runs.add(next((at for at, width in enumerate(widths) if width != widths[0]), len(widths)))
    if len(runs) == 1 and 4 <= min(runs) <= 100:
        yield _constant(min(runs))


def _closings(cursors: Cursors) -> list[bytes | None]:
    last = {cursor.test.line(max(len(cursor.test.lines) - 1, 0)).strip() for cursor in cursors}
    if len(last) == 1 and all(map(_TAG.fullmatch, min(last).split() or [b""])):
        return [min(last), None]
    return [None]


def _some_rows(cursor: LayoutCursor, count: int) -> list[LayoutCursor]:
    """A few of the next lines, with one of each width."""
    widths = cursor.test.widths[cursor.at : cursor.at + count]
    offsets = {*range(0, count, count // 6 + 1), *map(widths.index, sorted(set(widths))[:12])}
    return [cursor.moved(offset) for offset in sorted(offsets)]


def _lines(cursors: Cursors) -> list[LinePiece]:
    """The ways to read one line at each of these places."""
    widths = {cursor.test.width(cursor.at) for cursor in cursors}
    if widths == {1} and (row := _row_of_characters(cursors)):
        return [row]
    found = list(_lines_with_array(cursors, min(widths)))
    if len(widths) == 1:
        (width,) = widths
        if width <= _MOST_IN_LINE:
            found.append(LinePiece(tuple(Blank() for _ in range(width))))
        if width > _MOST_IN_LINE // 2 + 1:
            found.append(LinePiece((Blank("array", _constant(width)),)))
    is_text = not all(_NUMBERS.fullmatch(cursor.test.line(cursor.at)) for cursor in cursors)
    if is_text and not found and all(cursor.lines_left > 0 for cursor in cursors):
        return [_row_of_characters(cursors) or LinePiece((Blank("line"),))]
    return found


def _row_of_characters(cursors: Cursors) -> LinePiece | None:
    lengths = [len(cursor.test.line(cursor.at).strip()) for cursor in cursors]
    if len(set(lengths)) > 1 and all(cursor.test.width(cursor.at) <= 1 for cursor in cursors):
        for length in _formulas(cursors):
            if all(length.value(cursor.counts) == each for cursor, each in zip(cursors, lengths, strict=True)):
                return LinePiece((Blank("characters", length),))
    return None


def _lines_with_array(cursors: Cursors, least_width: int) -> Iterator[LinePiece]:
    """An array, with a few single values before or after it. One of those before it may give its length."""
    widths = [cursor.test.width(cursor.at) for cursor in cursors]
    if max(widths) <= 1 and len(set(widths)) == 1 and len(cursors) > 3:
        return
    for before in range(min(least_width, 3) + 1):
        head = tuple(Blank() for _ in range(before))
        inside = [cursor.after_values(head) for cursor in cursors]
        for length in _formulas(inside):
            after = widths[0] - before - length.value(inside[0].counts)
            pairs = zip(inside, widths, strict=True)
            if 0 <= after <= 2 and all(before + length.value(at.counts) + after == width for at, width in pairs):
                yield LinePiece((*head, Blank("array", length), *(Blank() for _ in range(after))))


def _choice(spans: Spans, some_rows: Cursors) -> ChoicePiece | None:
    """Rows that start with one of a few tags, each of which fixes the row's width."""
    some = (row.test.line(row.at) for row in some_rows)
    every = (line for cursor, count in spans for line in cursor.test.lines[cursor.at : cursor.at + count])
    widths: dict[bytes, int] = {}
    for lines in (some, every):
        for line in lines:
            tag, *rest = line.split() or [b""]
            if widths.setdefault(tag, len(rest)) != len(rest) or len(widths) > _MOST_VARIANTS:
                return None
    tags_recur = sum(count for _, count in spans) >= 2 * len(widths) or all(map(bytes.isdigit, widths))
    if (
        len(widths) < 2
        or not tags_recur
        or not 0 < max(widths.values()) <= _MOST_IN_LINE
        or not all(map(_TAG.fullmatch, widths))
    ):
        return None
    return ChoicePiece(Blank(), {tag: LinePiece(tuple(Blank() for _ in range(widths[tag]))) for tag in sorted(widths)})


def _names(pieces: Sequence[LayoutPiece]) -> float:
    """How much there is to the layout, counted in names."""
    total = 0.0
    for piece in pieces:
        if isinstance(piece, LinePiece):
            total += sum(1 + _formula_size(blank.length) for blank in piece.blanks)
        elif isinstance(piece, ChoicePiece):
            total += 2 + _names(list(piece.variants.values()))
        else:
            total += _formula_size(piece.times) + _names(piece.body) - (piece.closing is not None)
    return total


def _formula_size(formula: Formula | None) -> float:
    if formula is None:
        return 0
    return 0.5 if formula.template == "{0}" else 1


def _bits(layout: PieceRun, tests: Sequence[SplitInput]) -> float:
    """About the size of the tests, if each name's values were stored by themselves.

    Mixing unlike values under one name makes that larger. So it tells `repeat n` then `repeat m` from the other order.
    """
    names = _names(layout) + _folded_names(layout)
    by_blank: dict[Blank, list[list[bytes]]] = defaultdict(list)
    for test in tests:
        for blank, values in filling_of(layout, test).items():
            if isinstance(blank, Blank) and any(values):
                by_blank[blank].append(values)
    total = _BITS_FOR_NAME * names * len(tests) + sum(map(_bits_of_name, by_blank.values()))
    # In a long test, any split of a list saves a little by chance alone.
    return total * math.pow(1.015, names + 3 * _unusual_repeats(layout))


def _bits_of_name(by_test: Sequence[Sequence[bytes]]) -> float:
    total, lists = 0.0, []
    for values in by_test:
        if max(map(len, values)) < 20 and all(value.removeprefix(b"-").isdigit() for value in values):
            lists.append(list(map(int, values)))
        else:
            text = b"".join(values)
            total += (len(text) + len(values)) * math.log2(2 + len(set(text)))
    if any(all(own == sorted(own, reverse=falls) for own in lists) for falls in (False, True)):
        # The halves of a sorted list are unlike, but its steps are not.
        return total + sum(math.log2(2 + abs(b - a)) for own in lists for a, b in pairwise([0, *own]))
    sizes = [[abs(value) for value in own] for own in lists]
    leads = [first > max(rest) for first, *rest in sizes if rest]
    # A first value that stands out in only some of the tests is no sign of a line of its own.
    start = 1 if 4 * sum(leads) < 3 * len(leads) else 0
    for own in sizes:
        total += math.log2(2 + max(own)) + (len(own) - 1) * math.log2(2 + max(own[start:], default=0))
    return total


def _folded_names(layout: PieceRun) -> float:
    """After `n m`, rows that number `m + 1` are most likely a line such as `s t`, and then `m` rows."""
    first = layout[0].blanks[:1] if isinstance(layout[0], LinePiece) else ()
    return sum(
        _names(piece.body)
        for piece in layout
        if isinstance(piece, RepeatPiece) and piece.times
        if piece.times.template == "{0} + 1" and piece.times.operands != first
    )


def _unusual_repeats(layout: PieceRun) -> int:
    """Where two lists look alike, the first most likely goes with the first count, and so does a `- 1`."""
    blanks = [blank for piece in layout if isinstance(piece, LinePiece) for blank in piece.blanks]
    formulas = [piece.times for piece in layout if isinstance(piece, RepeatPiece) and piece.times]
    counts = [blanks.index(operand) for formula in formulas for operand in formula.operands[:1] if operand in blanks]
    shifted = sum(formula.template == "{0} - 1" and formula.operands[0] not in blanks[:1] for formula in formulas)
    return shifted + sum(earlier > later for earlier, later in pairwise(counts))

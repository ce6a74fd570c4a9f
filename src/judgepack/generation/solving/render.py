"""A finished table as the bytes of the file. Each part of the layout is written for all its rows at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.table import Table
from judgepack.language.model import Axis, Field, Kind, LayoutNode, Line, OneOf, Repeat, Variable
from judgepack.shapes.output import NEWLINE, SPACE, join
from judgepack.shapes.rng import Ints

_LONG = 100
"""From this many bytes in a piece, copying slices beats sorting out bytes."""
_LONG_LIST = 5000
"""From this many values in a list, a call for each list beats searching the text for their ends."""


class _RowTexts(NamedTuple):
    """Some text for each row, end to end."""

    data: Any
    ends: Ints

    @property
    def lengths(self) -> Ints:
        lengths = self.ends.copy()
        lengths[1:] -= self.ends[:-1]
        return lengths

    def gathered(self, groups: Groups) -> _RowTexts:
        """One text for each group of rows."""
        if len(groups.counts) == 1:
            return _RowTexts(self.data, np.array([len(self.data)]))
        return _RowTexts(self.data, np.concatenate([[0], self.ends])[groups.ends])


def render(table: Table) -> bytes:
    return b"".join(text.data for text in _pieces(table, table.encoded.spec.layout, None))


def render_passes(table: Table, repeat: Repeat) -> list[bytes]:
    """Each pass of a repeat by itself."""
    text = _block(table, repeat.body, repeat.axis)
    data, ends = bytes(text.data), text.ends.tolist()
    return [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _block(table: Table, nodes: Sequence[LayoutNode], axis: Axis | None) -> _RowTexts:
    return _interleaved(_pieces(table, nodes, axis))


def _pieces(table: Table, nodes: Sequence[LayoutNode], axis: Axis | None) -> list[_RowTexts]:
    count = table.groups[axis].size
    texts = []
    for node in nodes:
        if isinstance(node, Line):
            texts.append(_line(table, node.items, count, None))
        elif isinstance(node, OneOf):
            texts += _variants(table, node)
        else:
            texts.append(_block(table, node.body, node.axis).gathered(table.groups[node.axis]))
            if node.sentinel is not None:
                texts.append(_literal(node.sentinel + "\n", count))
    return texts


def _variants(table: Table, node: OneOf) -> list[_RowTexts]:
    tags = table.columns[table.encoded.numbers[node.tag]]
    texts = []
    for key, line in node.variants.items():
        chosen = tags == table.encoded.code(key)
        text = _line(table, (str(key), *line.items), int(chosen.sum()), chosen)
        texts.append(text.gathered(Groups(chosen.astype(np.int64))))
    return texts


def _line(table: Table, items: Sequence[Field | str], count: int, chosen: Any) -> _RowTexts:
    """Every value is written with a space after it; the last of a line then becomes its end."""
    texts: list[_RowTexts] = []
    run: list[Any] = []
    for item in (*items, None):
        variable = item.variable if isinstance(item, Field) else None
        if variable and variable.kind is Kind.INT and not variable.is_array:
            run.append(table.columns[variable] if chosen is None else table.columns[variable][chosen])
            continue
        if run:
            text = _integers(np.column_stack(run).reshape(-1) if len(run) > 1 else run[0], count == 1)
            texts.append(text if count == 1 else _RowTexts(text.data, text.ends[len(run) - 1 :: len(run)]))
            run = []
        if variable:
            texts.append(_field(table, variable, chosen))
        elif isinstance(item, str) and item:
            texts.append(_literal(item + " ", count))
    line = _padded(_interleaved(texts or [_literal("", count)]), only_empty=True)
    data = line.data if line.data.flags.writeable else line.data.copy()
    data[line.ends - 1] = NEWLINE
    return _RowTexts(data, line.ends)


def _padded(text: _RowTexts, only_empty: bool) -> _RowTexts:
    """With a space added to the rows that are empty, or else to those that are not."""
    which = (text.lengths == 0) == only_empty
    if not which.any():
        return text
    return _RowTexts(np.insert(text.data, text.ends[which], SPACE), text.ends + which.cumsum())


def _field(table: Table, variable: Variable, chosen: Any) -> _RowTexts:
    encoded = table.encoded
    # An array has no elements in the rows of other variants, so only single values need picking.
    rows = slice(None) if chosen is None or variable.is_array else chosen
    column, groups = table.columns[encoded.numbers[variable]][rows], table.groups[variable.axis]
    if variable.is_array and chosen is not None:
        groups = Groups(groups.counts[chosen])
    if variable.kind is Kind.CHAR and variable.is_array:
        letters = np.frombuffer("".join(text[:1] or " " for text in encoded.vocabulary).encode(), np.uint8)
        return _padded(_RowTexts(letters[column], groups.ends), only_empty=False)
    if variable.kind is Kind.INT and variable.is_array and 1 < len(groups.counts) < groups.size / _LONG_LIST:
        lists = [join(values) for values in np.split(column, groups.ends[:-1])]
        return _RowTexts(np.frombuffer(bytearray().join(lists), np.uint8), np.cumsum([len(each) for each in lists]))
    if variable.kind is Kind.INT:
        text = _integers(column, variable.is_array and len(groups.counts) == 1)
    elif variable.kind is Kind.DECIMAL:
        text = _decimals(column, table.columns[encoded.measures[variable]][rows], encoded.places[variable])
    else:
        text = _words(np.array(encoded.vocabulary, object)[column] if variable in encoded.coded else column)
    return text.gathered(groups) if variable.is_array else text


def _integers(values: Any, as_one: bool) -> _RowTexts:
    data = np.frombuffer(join(values), np.uint8)
    return _RowTexts(data, np.array([len(data)]) if as_one else np.flatnonzero(data == SPACE) + 1)


def _decimals(units: Any, digits: Ints, places: int) -> _RowTexts:
    if places > 17:
        units, digits = units.astype(object), digits.astype(object)
    size = abs(units)
    # A leading 1 keeps the zeros after the point, and then makes way for the point itself.
    fraction = _integers(size % 10**places // 10 ** (places - digits) + 10**digits, as_one=False)
    starts, data = fraction.ends - fraction.lengths, fraction.data.copy()
    data[starts] = np.where(digits > 0, ord("."), 0)
    whole = _integers(size // 10**places, as_one=False)
    negative = (units < 0).astype(np.int64)
    sign = _RowTexts(np.full(int(negative.sum()), ord("-"), np.uint8), negative.cumsum())
    whole = _RowTexts(whole.data[whole.data != SPACE], whole.ends - np.arange(1, len(units) + 1))
    return _interleaved([sign, whole, _RowTexts(data[data != 0], fraction.ends - (digits == 0).cumsum())])


def _words(words: Any) -> _RowTexts:
    texts = words.tolist()
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return _padded(_RowTexts(np.frombuffer("".join(texts).encode(), np.uint8), lengths.cumsum()), only_empty=False)


def _literal(text: str, count: int) -> _RowTexts:
    return _RowTexts(np.frombuffer(text.encode() * count, np.uint8), np.arange(1, count + 1) * len(text.encode()))


def _interleaved(texts: Sequence[_RowTexts]) -> _RowTexts:
    """Row by row, the texts one after another."""
    if len(texts) == 1:
        return texts[0]
    ends: Ints = sum((text.ends for text in texts[1:]), texts[0].ends)
    if len(ends) <= 1:
        return _RowTexts(np.concatenate([text.data for text in texts]), ends)
    if ends[-1] > _LONG * len(ends) * len(texts):
        rows = zip(*(np.split(text.data, text.ends[:-1]) for text in texts), strict=True)
        return _RowTexts(np.concatenate([piece for row in rows for piece in row]), ends)
    sources = np.tile(np.arange(len(texts), dtype=np.min_scalar_type(len(texts))), len(ends))
    sources = sources.repeat(np.column_stack([text.lengths for text in texts]).reshape(-1))
    data = np.empty(len(sources), np.uint8)
    for index, text in enumerate(texts):
        data[sources == index] = text.data
    return _RowTexts(data, ends)

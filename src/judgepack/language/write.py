"""Values back to the bytes of an input."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from judgepack.language.evaluate import evaluate
from judgepack.language.model import Axis, Field, Kind, LayoutNode, Line, OneOf, Spec, Values, Variable


def write_input(spec: Spec, values: Values) -> bytes:
    """Writes what the lists hold, whatever the counts say, so it does not make the input legal."""
    lines: list[str] = []
    _write(spec, spec.layout, values, (), lines)
    return "\n".join([*lines, ""]).encode()


def show(value: int | Decimal | str) -> str:
    """One value as an input has it."""
    if isinstance(value, str):
        return value
    # `str` refuses integers of more than 4300 digits.
    return str(value) if isinstance(value, int) and value.bit_length() < 2000 else format(Decimal(value), "f")


def value_at(values: Values, variable: Variable, position: Sequence[int]) -> Any:
    """A value, or the list of them, at positions that count from 0."""
    found = values[variable.name]
    for index in position:
        found = found[index]
    return found


def positions_in(nested: Any, depth: int, prefix: tuple[int, ...] = ()) -> list[tuple[int, ...]]:
    """Those that are `depth` lists deep and hold something."""
    if nested is None:
        return []
    if depth == 0:
        return [prefix]
    if depth == 1:
        return [(*prefix, index) for index, item in enumerate(nested) if item is not None]
    return [found for index, item in enumerate(nested) for found in positions_in(item, depth - 1, (*prefix, index))]


def _write(
    spec: Spec, layout: Sequence[LayoutNode], values: Values, position: tuple[int, ...], lines: list[str]
) -> None:
    for node in layout:
        if isinstance(node, Line):
            lines.append(" ".join(_words(node, values, position)))
        elif isinstance(node, OneOf):
            tag = value_at(values, node.tag, position)
            lines.append(" ".join([str(tag), *_words(node.variants[tag], values, position)]))
        else:
            for index in range(_passes(spec, node.axis, values, position)):
                _write(spec, node.body, values, (*position, index), lines)
            if node.sentinel is not None:
                lines.append(node.sentinel)


def _words(line: Line, values: Values, position: tuple[int, ...]) -> list[str]:
    words = []
    for item in line.items:
        if not isinstance(item, Field):
            words.append(item)
        elif item.variable.is_array and item.variable.kind is not Kind.CHAR:
            words += map(show, value_at(values, item.variable, position))
        elif word := show(value_at(values, item.variable, position)):
            words.append(word)
    return words


def _passes(spec: Spec, axis: Axis, values: Values, position: tuple[int, ...]) -> int:
    if inside := spec.members[axis]:
        return len(value_at(values, inside[0], position))
    return int(evaluate(axis.length, values, dict(zip(axis.path, position, strict=False))))

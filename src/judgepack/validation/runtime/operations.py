"""What constraints compute, apart from the properties."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any


def power(base: Any, exponent: int, max_bits: int) -> Any:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent < 0:
        raise ArithmeticError("an exponent is negative")
    if bits > 1 and bits * exponent > max_bits:
        raise ArithmeticError("a power is too large to compute")
    return base**exponent


def divide(dividend: Any, divisor: Any) -> Fraction:
    return Fraction(dividend) / Fraction(divisor)


def decimals(value: Decimal) -> int:
    return -int(value.as_tuple().exponent)


def all_differ(*values: Any) -> bool:
    return len(set(values)) == len(values)


def matcher(
    classes: bytes, moves: Sequence[Sequence[int]], accepting: frozenset[int], shortest: int, longest: int
) -> Callable[[str], bool]:
    """Runs an automaton. `classes` gives the column of `moves` for each printable character."""
    table = bytes(32) + classes + bytes(129)

    def matches(text: str) -> bool:
        if not shortest <= len(text) <= longest:
            return False
        state = 0
        for column in text.encode().translate(table):
            state = moves[state][column]
            if state < 0:
                return False
        return state in accepting

    return matches


def grouped(function: Callable[[list[Any]], Any], pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    groups: dict[Any, list[Any]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return {key: function(values) for key, values in groups.items()}


def every(column: Sequence[Any]) -> Iterable[int]:
    return range(len(column))


def extremes(column: Sequence[Any]) -> Iterable[int]:
    """Where the smallest and largest values are. Bounds that hold for those two hold for all."""
    return (column.index(min(column)), column.index(max(column))) if column else ()


def firsts(column: str) -> Iterable[int]:
    """Where each character first occurs."""
    return sorted(map(column.index, set(column)))

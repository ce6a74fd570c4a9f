"""Constraints that the tests might obey, beyond constant bounds. Of two that are alike, the looser comes first."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations

from judgepack.inference.alphabets import likely_alphabet, membership, patterns
from judgepack.inference.observations import Observation, ObservedLayout, measures
from judgepack.inference.pieces import LinePiece, RepeatPiece
from judgepack.inference.rounding import as_written, rounded_high
from judgepack.language.model import Kind

_ENOUGH_VALUES = 30
"""Fewer values than this have all sorts of properties by chance."""


@dataclass(frozen=True)
class Guess:
    text: str
    is_likely: bool = False
    """If every test obeys it, it is worth drafting without a validator's word."""
    limits: tuple[Observation, str] | None = None
    """The name that it bounds from above, and the text that follows that name, such as `< n`."""
    lists: Observation | None = None
    """The name whose values it describes, in place of an alphabet."""
    is_enumeration: bool = False
    """It gives that name's values one by one, which leaves no need for bounds either."""
    is_cap: bool = False
    """It is a rounded limit, which only large inputs break."""
    brings: tuple[Guess, ...] = ()
    """Bounds that follow from it, and that a setter would write beside it."""


def _below(each: Observation, limit: str) -> Guess:
    return Guess(f"{each.measure} {limit}", limits=(each, limit))


def guesses(layout: ObservedLayout) -> list[Guess]:
    names = [each for each in layout.observations if not each.is_tag and each.number_of_values]
    numbers = [each for each in names if each.is_number]
    found: list[Guess] = []
    for each, other in permutations(names, 2):
        if each.sees(other) and Kind.CHAR not in (each.kind, other.kind):
            found += _comparisons(each, other, numbers)
    for each in names:
        found += _of_number(each) if each.is_number else _of_text(each)
        if each.inside and not each.is_size:
            found += _of_list(each, numbers, layout.length_around(each))
    for first, second in combinations(names, 2):
        found += _of_pair(first, second)
    for first, second in pairwise(names):
        if first.inside and first.inside == second.inside and not first.is_size:
            found += _of_edges(first, second, numbers, layout.length_around(first))
    for a, b, c, d in zip(numbers, numbers[1:], numbers[2:], numbers[3:], strict=False):
        if a.inside == b.inside == c.inside == d.inside and not a.is_size:
            found.append(Guess(f"({a.name}, {b.name}) != ({c.name}, {d.name})"))
    for tag in (each for each in layout.observations if each.is_tag):
        found += (Guess(f"count({tag.name} == {_literal(tag, value)}) >= 1") for value in tag.few)
    return list({guess.text: guess for guess in [*found, *_caps(layout, names)]}.values())


def _high_pairs(each: Observation, other: Observation) -> list[tuple[float, float]]:
    pairs = zip(each.highs, other.highs, strict=True)
    return [(float(own), float(others)) for own, others in pairs if own is not None and others is not None]


def _comparisons(each: Observation, other: Observation, numbers: Sequence[Observation]) -> Iterator[Guess]:
    pairs, x, n = _high_pairs(each, other), each.measure, other.measure
    is_beside = each.inside == other.inside

    def at_most(sign: str, limit: str, values: Sequence[float]) -> Iterator[Guess]:
        # A bound that tests were made to obey is met by some of them, at more than one value.
        met = {value for (own, _), value in zip(pairs, values, strict=True) if own == value}
        is_in_rows = is_beside and bool(each.inside) and limit == n and each.number_of_values >= _ENOUGH_VALUES
        is_likely = len(met) > (1 if len(pairs) < 10 else 2) or (is_in_rows and other.low < each.high)
        if all(own <= value for (own, _), value in zip(pairs, values, strict=True)):
            yield Guess(f"{x} {sign} {limit}", is_likely, limits=(each, f"{sign} {limit}"))

    highs = [high for _, high in pairs]
    is_about_size = other.kind is Kind.INT and other.low >= 0 and (other.is_size or each.is_size)
    if is_about_size and is_beside:
        yield from at_most("<=", f"{n} * {n}", [high * high for high in highs])
        yield from at_most("<=", f"{n} * ({n} - 1)", [high * (high - 1) for high in highs])
        yield from at_most("<=", f"{n} * ({n} - 1) / 2", [high * (high - 1) / 2 for high in highs])
    if is_about_size:
        yield from at_most("<=", f"2 * {n}", [2 * high for high in highs])
        yield from at_most("<=", f"{n} + 1", [high + 1 for high in highs])
    yield from at_most("<=", n, highs)
    if each.kind is Kind.INT:
        yield from at_most("<", n, [high - 1 for high in highs])
        yield Guess(f"{x} != {n}", is_beside and bool(each.inside) and _is_label(each, numbers))
    if is_about_size and is_beside:
        yield Guess(f"{x} >= {n} - 1", len({own for own, high in pairs if own == high - 1}) > 1)
        yield from at_most("<=", f"{n} / 2", [high / 2 for high in highs])
    if not is_beside or not each.is_number:
        yield Guess(f"{x} >= {n}")
        yield Guess(f"{x} > {n}")
    yield Guess(f"{x} == {n}", len(set(highs)) > 1)
    for second in numbers[numbers.index(other) + 1 :] if other.is_number else ():
        if each.sees(second) and second.inside == other.inside and len(numbers) <= 12:
            yield _below(each, f"<= {n} * {second.name}")
            yield _below(each, f"<= {n} + {second.name}")
            yield Guess(f"{n} + {second.name} <= {x}")


def _is_label(each: Observation, numbers: Sequence[Observation]) -> bool:
    """Whether its values stay so small that repeats would be common by chance."""
    outer = (other for other in numbers if each.sees(other) and other.inside != each.inside)
    return any(all(own <= high for own, high in _high_pairs(each, other)) for other in outer)


def _of_number(each: Observation) -> Iterator[Guess]:
    x, is_many = each.name, each.number_of_values >= _ENOUGH_VALUES
    if each.kind is Kind.DECIMAL:
        yield Guess(f"decimals({x}) >= 1")
        yield Guess(f"decimals({x}) == {each.decimals}", is_many)
        yield Guess(f"{x} > {math.floor(each.low)}")
        yield Guess(f"{x} < {math.ceil(each.high)}")
        yield Guess(f"{x} >= {each.low:f}")
        yield Guess(f"{x} <= {each.high:f}")
        return
    is_varied = not each.few or len(each.few) >= 8
    if each.low < 0 < each.high:
        yield Guess(f"{x} != 0", each.low == -1 and is_many)
    for modulus, rest in ((2, 0), (2, 1), (3, 0), (4, 0), (5, 0), (10, 0), (100, 0)):
        if each.low != each.high and int(each.low) % modulus == int(each.high) % modulus == rest:
            yield Guess(f"{x} % {modulus} == {rest}", is_varied and is_many)
    if 2 <= each.low < each.high < 2**62:
        yield Guess(f"prime({x})", is_varied)
    if each.few and len(each.few) <= each.high - each.low and not each.is_size:
        values = ", ".join(sorted(each.few, key=int))
        yield Guess(
            f"{x} in ({values})", bool(each.inside) and each.number_of_values >= 100, lists=each, is_enumeration=True
        )


def _literal(each: Observation, value: str) -> str:
    return value if each.is_number else '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _of_text(each: Observation) -> Iterator[Guess]:
    s, is_many = each.name, each.number_of_values >= _ENOUGH_VALUES
    if not each.characters:
        return
    yield Guess(membership(each, likely_alphabet(each)), is_likely=True, lists=each)
    if likely_alphabet(each) != each.characters:
        yield Guess(membership(each, each.characters), lists=each)
    if each.kind is not Kind.CHAR:
        for pattern in patterns(each.texts, each.characters):
            yield Guess(f'{s} matches "{pattern}"', lists=each)
        yield from (Guess(f"len({s}) % {modulus} == 0") for modulus in (2, 3))
        if each.few and each.high <= 30:
            values = ", ".join(_literal(each, value) for value in sorted(each.few))
            is_likely = is_many or each.number_of_values >= 4 * len(each.few)
            yield Guess(f"{s} in ({values})", is_likely and each.high > 1, lists=each, is_enumeration=True)
    if set("()") <= each.characters <= set("()[]{}"):
        yield Guess(f"balanced({s})", True)


def _of_list(each: Observation, numbers: Sequence[Observation], length: str | None) -> Iterator[Guess]:
    a, is_many = each.name, each.number_of_values >= _ENOUGH_VALUES
    if each.kind is Kind.CHAR or (each.kind is Kind.INT and each.high - each.low <= 2):
        is_grid = each.kind is Kind.CHAR and each.length and len(each.inside) > 1
        for value in each.few:
            for cell in [f"{a}[i][j]", a] if is_grid else [a]:
                yield Guess(f"count({cell} == {_literal(each, value)}) >= 1")
                yield Guess(f"count({cell} == {_literal(each, value)}) == 1", is_many)
            yield Guess(f"{a}[1] == {_literal(each, value)}")
            if is_grid:
                yield Guess(f"{a}[1][1] == {_literal(each, value)}")
                yield Guess(f"connected({a} != {_literal(each, value)})")
    # Values from a wide range differ by chance, unless there are very many.
    is_crowded = not each.is_number or each.high - each.low < each.number_of_values**2 // len(each.highs) ** 2
    yield Guess(f"distinct({a})", is_many and is_crowded)
    if not each.is_number:
        return
    for order in (f"sorted({a})", f"sorted(-{a})", f"increasing({a})", f"increasing(-{a})"):
        yield Guess(order, is_many and each.low < each.high)
    if each.kind is not Kind.INT:
        return
    if each.low in (0, 1):
        bound = (_below(each, f"<= {length}" if each.low else f"< {length}"),) if length else ()
        yield Guess(f"permutation({a})" if each.low else f"permutation({a} + 1)", each.high > 2, brings=bound)
        yield Guess(f"{a}[1] == {each.low}")
    if _is_label(each, numbers):
        for sign in ("!=", "<=", "<", ">"):
            yield Guess(f"{a}[i] {sign} i", is_many and sign != "!=" and not each.few)
    if each.length and len(each.inside) > 1:
        yield Guess(f"{a}[i][i] == {max(each.low, 0)}", is_many and each.low < each.high)
        yield Guess(f"{a}[i][j] == {a}[j][i]", is_many and each.low < each.high)
    if length:
        yield Guess(f"{a}[{length}] == {each.high}")
    if each.low <= 0:
        yield Guess(f"{a}[1] != 0")
        yield Guess(f"sum({a}) >= 1")
        yield Guess(f"sum({a}) == 0", is_many and each.low < 0)
    for other in numbers:
        if each.sees(other) and other.inside != each.inside and each.low >= 0:
            yield Guess(f"sum({a}) <= {other.name}")
            yield Guess(f"sum({a}) >= {other.name}")
            yield Guess(f"sum({a}) == {other.name}", other.low < other.high)


def _of_pair(first: Observation, second: Observation) -> Iterator[Guess]:
    a, b = first.name, second.name
    if first.kind is second.kind is Kind.WORD and first.inside == second.inside:
        yield Guess(f"{a} != {b}")
    if first.kind is second.kind is Kind.INT and first.inside == second.inside:
        yield Guess(f"({a}, {b}) != ({first.low}, {second.low})")
    if first.is_number and second.is_number and first.length and first.length == second.length:
        for sign in ("!=", "<=", ">=", "<", ">"):
            yield Guess(f"{a}[i] {sign} {b}[i]", sign != "!=" and first.number_of_values >= _ENOUGH_VALUES)


def _of_edges(
    first: Observation, second: Observation, numbers: Sequence[Observation], length: str | None
) -> Iterator[Guess]:
    u, v, is_many = first.name, second.name, first.number_of_values >= _ENOUGH_VALUES
    are_labels = all(each.kind is Kind.INT and _is_label(each, numbers) for each in (first, second))
    yield Guess(f"distinct(({u}, {v}))", is_many and are_labels)
    if first.kind is not Kind.INT or second.kind is not Kind.INT:
        return
    if not isinstance(first.inside[-1], LinePiece):
        for polygon in ("simple_polygon", "convex_polygon"):
            yield Guess(f"{polygon}({u}, {v})", is_many and polygon == "convex_polygon")
    start = min(first.low, second.low)
    for n in numbers:
        if not first.sees(n) or n.inside == first.inside or n.kind is not Kind.INT or start < 0:
            continue
        pairs = _high_pairs(first, n) + _high_pairs(second, n)
        if all(own <= high - (start == 0) for own, high in pairs) and any(own >= high - 1 for own, high in pairs):
            vertices = n.name if start else f"0..{n.name}-1"
            ends = f"1, {n.name}" if start else f"0, {n.name} - 1"
            labels = tuple(_below(each, f"<= {n.name}" if start else f"< {n.name}") for each in (first, second))
            for joint in (",", " ->"):
                yield Guess(f"reachable({vertices}, {u}{joint} {v}, {ends})", brings=labels)
            for name, joint in _GRAPH_PROPERTIES:
                is_tree_in_disguise = length == f"{n.name} - 1" and name in ("connected", "acyclic") and joint == ","
                if not is_tree_in_disguise:
                    yield Guess(f"{name}({vertices}, {u}{joint} {v})", is_many, brings=labels)


_GRAPH_PROPERTIES = (
    ("simple", " ->"),
    ("simple", ","),
    ("connected", ","),
    ("acyclic", " ->"),
    ("connected", " ->"),
    ("acyclic", ","),
    ("tree", ","),
    ("tree", " ->"),
)


def _caps(layout: ObservedLayout, names: Sequence[Observation]) -> Iterator[Guess]:
    """Limits on totals and products, where the tests stay well below what their bounds would allow."""

    def values(each: Observation) -> list[list[int]]:
        return [list(map(int, measures(each.kind, filling.get(each.blank, [])))) for filling in layout.fillings]

    def cap(term: str, most: int, possible: float, is_likely: bool) -> Iterator[Guess]:
        if 2 * rounded_high(most) <= possible:
            yield Guess(f"{term} <= {as_written(rounded_high(most))}", is_likely and most >= 1000, is_cap=True)

    for each in names:
        is_repeated = any(isinstance(outer, RepeatPiece) for outer in each.inside)
        if (is_repeated and each.is_size) or (each.inside and each.kind in (Kind.WORD, Kind.LINE)):
            rows = values(each)
            possible = float(each.high) * max(map(len, rows))
            most = max(map(sum, rows))
            yield from cap(f"total({each.measure})", most, possible, 10 * most <= possible)
    for first, second in combinations([each for each in names if each.is_size], 2):
        if first.inside == second.inside:
            tests = zip(values(first), values(second), strict=True)
            most = max(n * m for both in tests for n, m in zip(*both, strict=True))
            possible = float(first.high * second.high)
            yield from cap(f"{first.name} * {second.name}", most, possible, 10 * most <= possible)

"""Constraints that the tests might obey, beyond constant bounds: here those on single values, and caps.

Of two guesses that are alike, the looser comes first.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise, permutations

from judgepack.inference.alphabets import likely_alphabet, membership, patterns
from judgepack.inference.observations import Observation, ObservedLayout
from judgepack.inference.pieces import RepeatPiece
from judgepack.inference.rounding import as_written, rounded_high
from judgepack.language.model import Kind

ENOUGH_VALUES = 30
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
    keeps_apart: tuple[Observation, ...] = ()
    """Two names that it never lets be equal, as `simple` does an edge's ends."""


def below(each: Observation, limit: str) -> Guess:
    return Guess(f"{each.measure} {limit}", limits=(each, limit))


def value_guesses(layout: ObservedLayout) -> Iterator[Guess]:
    numbers = [each for each in layout.names if each.is_number]
    for each, other in permutations(layout.names, 2):
        if each.sees(other) and Kind.CHAR not in (each.kind, other.kind):
            yield from _comparisons(each, other, numbers)
    for each in layout.names:
        yield from _of_number(each) if each.is_number else _of_text(each)
    pairs = [(a, b) for a, b in pairwise(numbers) if a.inside == b.inside]
    for (a, b), (c, d) in combinations(pairs, 2):
        if a.inside == c.inside:
            if numbers.index(c) == numbers.index(b) + 1 and not a.is_size:
                yield Guess(f"({a.name}, {b.name}) != ({c.name}, {d.name})")
        elif c.sees(a) and is_label(c, numbers) and is_label(d, numbers):
            yield Guess(f"({c.name}, {d.name}) != ({a.name}, {b.name})")
    for width in (2, 3, 4):
        for start in range(len(numbers) - width + 1):
            yield from _of_sum(numbers[start : start + width])


def high_pairs(each: Observation, other: Observation) -> list[tuple[Fraction, Fraction]]:
    """The two names' largest measures, in each test that has both."""
    pairs = zip(each.highs, other.highs, strict=True)
    return [(Fraction(own), Fraction(others)) for own, others in pairs if own is not None and others is not None]


def _comparisons(each: Observation, other: Observation, numbers: Sequence[Observation]) -> Iterator[Guess]:
    pairs, x, n = high_pairs(each, other), each.measure, other.measure
    is_beside = each.inside == other.inside

    def at_most(sign: str, limit: str, values: Sequence[Fraction]) -> Iterator[Guess]:
        # A bound that tests were made to obey is met by some of them, at more than one value.
        met = {value for (own, _), value in zip(pairs, values, strict=True) if own == value}
        is_in_rows = is_beside and bool(each.inside) and limit == n and each.number_of_values >= ENOUGH_VALUES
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
    if each.kind is other.kind is Kind.INT and 0 <= other.low <= other.high <= 62 < each.high:
        yield from at_most("<=", f"2^{n}", [Fraction(2 ** int(high)) for high in highs])
        yield from at_most("<", f"2^{n}", [Fraction(2 ** int(high) - 1) for high in highs])
    yield from at_most("<=", n, highs)
    if each.kind is Kind.INT:
        yield from at_most("<", n, [high - 1 for high in highs])
        if 2 <= (margin := min((high - own for own, high in pairs), default=0)) <= 10 and other.kind is Kind.INT:
            yield from at_most("<=", f"{n} - {margin}", [high - margin for high in highs])
        if other.kind is Kind.INT and other.low >= 1 and each.high > other.high:
            yield Guess(f"{x} % {n} == 0")
        yield Guess(f"{x} != {n}", is_beside and bool(each.inside) and is_label(each, numbers))
    if is_about_size and is_beside:
        yield Guess(f"{x} >= {n} - 1", len({own for own, high in pairs if own == high - 1}) > 1)
        yield from at_most("<=", f"{n} / 2", [high / 2 for high in highs])
    if not is_beside or not each.is_number:
        yield Guess(f"{x} >= {n}")
        yield Guess(f"{x} > {n}")
    yield Guess(f"{x} == {n}", len(set(highs)) > 1)
    for second in numbers[numbers.index(other) + 1 :] if other.is_number else ():
        if each.sees(second) and second.inside == other.inside and len(numbers) <= 12:
            yield below(each, f"<= {n} * {second.name}")
            yield below(each, f"<= {n} + {second.name}")
            yield Guess(f"{n} + {second.name} <= {x}")


def is_label(each: Observation, numbers: Sequence[Observation]) -> bool:
    """Whether its values stay so small that repeats would be common by chance."""
    outer = (other for other in numbers if each.sees(other) and other.inside != each.inside)
    return any(all(own <= high for own, high in high_pairs(each, other)) for other in outer)


def _of_number(each: Observation) -> Iterator[Guess]:
    x, is_many = each.name, each.number_of_values >= ENOUGH_VALUES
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


def literal(each: Observation, value: str) -> str:
    return value if each.is_number else '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _of_text(each: Observation) -> Iterator[Guess]:
    s, is_many = each.name, each.number_of_values >= ENOUGH_VALUES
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
            values = ", ".join(literal(each, value) for value in sorted(each.few))
            is_likely = is_many or each.number_of_values >= 4 * len(each.few)
            yield Guess(f"{s} in ({values})", is_likely and each.high > 1, lists=each, is_enumeration=True)
    if set("()") <= each.characters <= set("()[]{}"):
        yield Guess(f"balanced({s})", True)


def _of_sum(terms: Sequence[Observation]) -> Iterator[Guess]:
    """Neighbours that share one limit, as the parts of a whole do."""
    if any(each.inside != terms[0].inside or each.low < 0 for each in terms):
        return
    text, is_of_sizes = " + ".join(each.name for each in terms), any(each.is_size for each in terms)
    if terms[0].inside:
        most = max(each.high for each in terms)
    else:
        sums = [sum(values) for values in zip(*(each.totals for each in terms), strict=True)]
        most = max(sums)
        if min(sums) == most:
            yield Guess(f"{text} == {most}", len(sums) >= 5 and all(each.low < each.high for each in terms))
    limit = rounded_high(math.ceil(most))
    if limit < sum(each.high for each in terms):
        yield Guess(f"{text} <= {as_written(limit)}", is_cap=is_of_sizes and limit > 300)


def caps(layout: ObservedLayout) -> Iterator[Guess]:
    """Limits on totals and products, where the tests stay well below what their bounds would allow."""

    def values(each: Observation) -> list[list[int]]:
        return [list(map(int, filling.get(each.blank, []))) for filling in layout.fillings]

    def cap(term: str, most: int, possible: int, is_usual: bool = True) -> Iterator[Guess]:
        if 2 * rounded_high(most) <= possible:
            is_likely = is_usual and most >= 1000 and 10 * most <= possible
            yield Guess(f"{term} <= {as_written(rounded_high(most))}", is_likely, is_cap=True)

    for each in layout.names:
        is_repeated = any(isinstance(outer, RepeatPiece) for outer in each.inside)
        possible = int(each.high) * max(len(filling.get(each.blank, [])) for filling in layout.fillings)
        if (is_repeated and each.is_size) or (each.inside and each.kind in (Kind.WORD, Kind.LINE)):
            yield from cap(f"total({each.measure})", int(max(each.totals)), possible)
        elif len(each.inside) == 1 and each.kind is Kind.INT and each.low >= 0 and max(each.totals) <= 10 * each.high:
            yield from cap(f"sum({each.name})", int(max(each.totals)), possible, is_usual=False)
    for first, second in combinations([each for each in layout.names if each.is_size], 2):
        if first.inside == second.inside:
            tests = zip(values(first), values(second), strict=True)
            most = max(n * m for both in tests for n, m in zip(*both, strict=True))
            yield from cap(f"{first.name} * {second.name}", most, int(first.high * second.high))

"""The draft while it is being worked out: bounds, alphabets, and the guesses that it has taken up."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from judgepack.inference.alphabets import membership, widened
from judgepack.inference.guesses import Guess, below
from judgepack.inference.observations import Observation, ObservedLayout
from judgepack.inference.rounding import as_written, rounded_high, rounded_low
from judgepack.language.model import Kind, Spec
from judgepack.language.parse import parse_spec, source_lines


@dataclass(frozen=True)
class ConstantBounds:
    """On a name's measure."""

    low: int
    high: int | None
    """None where a guess bounds it by another name."""
    low_is_confirmed: bool = False
    high_is_confirmed: bool = False


@dataclass(frozen=True)
class DraftLine:
    text: str
    observed: str = ""
    """What of it rests on the tests alone: `all`, `lower bound`, `upper bound`, or nothing."""


@dataclass(frozen=True)
class Sketch:
    layout: ObservedLayout
    bounds: Mapping[Observation, ConstantBounds]
    alphabets: Mapping[Observation, frozenset[str]]
    taken: tuple[Guess, ...] = ()
    confirmed: frozenset[Guess | Observation] = frozenset()
    """The guesses, and the names' alphabets, that a validator insists on."""

    def with_bounds(self, each: Observation, own: ConstantBounds) -> Sketch:
        return replace(self, bounds={**self.bounds, each: own})

    def taking(self, taken: Sequence[Guess]) -> Sketch:
        return replace(self, taken=tuple(taken))

    def rules(self) -> dict[Guess, bool]:
        """The guesses taken and the bounds that they bring, each with whether it is confirmed."""
        brought = {bound: guess in self.confirmed for guess in self.taken for bound in guess.brings}
        texts = {bound.text for bound in brought}
        rules = brought | {guess: guess in self.confirmed for guess in self.taken if guess.text not in texts}
        for guess in self.taken:
            for lower, upper in permutations(guess.keeps_apart, 2):
                rules = _with_strict_order(rules, guess, lower, upper)
        return rules

    def limited(self) -> list[Observation]:
        """The names that are bounded by other names."""
        return list(dict.fromkeys(guess.limits[0] for guess in self.rules() if guess.limits))

    def spec(self, *more: str) -> Spec:
        """Raises SpecError if the constraints contradict each other."""
        constraints = "\n".join([*(line.text for line in self.lines()), *more])
        return parse_spec(source_lines(self.layout.text, "input"), source_lines(constraints, "constraints"))

    def lines(self) -> list[DraftLine]:
        left = self.rules()
        listed = {guess.lists for guess in left}
        ranges: dict[Observation, _WrittenRange] = {}
        for each, own in self.bounds.items():
            if any(guess.lists is each and guess.is_enumeration for guess in left):
                continue
            if own.high is not None:
                limit, is_confirmed = f"<= {as_written(own.high)}", own.high_is_confirmed
            elif guess := next((guess for guess in left if guess.limits and guess.limits[0] is each), None):
                assert guess.limits
                limit, is_confirmed = guess.limits[1], left.pop(guess)
            else:
                limit, is_confirmed = f"<= {as_written(rounded_high(math.ceil(each.high)))}", False
            ranges[each] = _WrittenRange(own.low, limit, own.low_is_confirmed, is_confirmed)
        alike: dict[_WrittenRange, list[str]] = {}
        for each, chained in _chained(ranges).items():
            alike.setdefault(chained, []).append(each.measure)
        lines = [shared.line(names) for shared, names in alike.items()]
        for each, alphabet in self.alphabets.items():
            if each not in listed:
                lines.append(DraftLine(membership(each, alphabet), "" if each in self.confirmed else "all"))
        lines += self._decimals()
        return lines + [DraftLine(guess.text, "" if is_confirmed else "all") for guess, is_confirmed in left.items()]

    def _decimals(self) -> Iterator[DraftLine]:
        for each in self.bounds:
            if each.kind is Kind.DECIMAL:
                yield DraftLine(f"decimals({each.name}) <= {each.decimals}", "all")


def _with_strict_order(
    rules: dict[Guess, bool], graph: Guess, lower: Observation, upper: Observation
) -> dict[Guess, bool]:
    """Beside `simple(n, u, v)`, a setter writes `u < v <= n`, and neither `u <= v` nor `u <= n`."""
    orders = [guess for guess in rules if guess.limits in ((lower, f"<= {upper.name}"), (lower, f"< {upper.name}"))]
    if not orders:
        return rules
    needless = [*orders, *(bound for bound in graph.brings if bound.limits and bound.limits[0] is lower)]
    kept = {guess: is_confirmed for guess, is_confirmed in rules.items() if guess not in needless}
    return {below(lower, f"< {upper.name}"): rules[orders[0]]} | kept


_OBSERVED = {(True, True): "", (False, True): "lower bound", (True, False): "upper bound", (False, False): "all"}


@dataclass(frozen=True)
class _WrittenRange:
    low: int
    limit: str
    """What follows the name, such as `<= 10^5` or `< r <= n`."""
    low_is_confirmed: bool
    limit_is_confirmed: bool

    def line(self, names: Sequence[str]) -> DraftLine:
        low, observed = as_written(self.low), _OBSERVED[self.low_is_confirmed, self.limit_is_confirmed]
        if self.limit == f"<= {low}":
            return DraftLine(", ".join(f"{name} == {low}" for name in names), observed)
        return DraftLine(f"{low} <= {', '.join(names)} {self.limit}", observed)


def _chained(ranges: Mapping[Observation, _WrittenRange]) -> dict[Observation, _WrittenRange]:
    """`1 <= l <= r` and `1 <= r <= n` become `1 <= l <= r <= n`."""
    chained = dict(ranges)
    for lower, upper in permutations(ranges, 2):
        if lower not in chained or upper not in chained or lower.inside != upper.inside:
            continue
        first, second = chained[lower], chained[upper]
        gap = {f"<= {upper.measure}": 0, f"< {upper.measure}": 1}.get(first.limit)
        if gap is not None and second.low <= first.low + gap and first.limit_is_confirmed == second.limit_is_confirmed:
            chained[lower] = replace(first, limit=f"{first.limit} {second.limit}")
            del chained[upper]
    return chained


def first_sketch(layout: ObservedLayout, is_rounded: bool) -> Sketch:
    """With no guess taken up. Bounds that are not rounded are the extremes that the tests reach."""
    bounds, alphabets = {}, {}
    for each in layout.names:
        if each.kind is not Kind.CHAR:
            low, high = math.floor(each.low), math.ceil(each.high)
            if (is_rounded and low != high) or each.kind is Kind.DECIMAL:
                low, high = rounded_low(low, high), rounded_high(high)
            bounds[each] = ConstantBounds(low, high)
        if not each.is_number and each.characters:
            alphabets[each] = widened(each.characters, 0)
    return Sketch(layout, bounds, alphabets)

"""Moves bounds and alphabets out from what the tests reach, for as long as the validator accepts inputs there."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from judgepack.diagnostics import SpecError
from judgepack.generation.style import Style
from judgepack.inference.alphabets import CLASSES, likely_alphabet
from judgepack.inference.choosing import Arbiter, drawn
from judgepack.inference.observations import Observation, measures
from judgepack.inference.pieces import Misfit, SplitInput, filling_of
from judgepack.inference.rounding import next_round, rounded_high, rounded_low, roundest_between
from judgepack.inference.sketch import Sketch
from judgepack.language.model import Kind
from judgepack.shapes.rng import Rng

_STYLES = (
    Style(size="large", cap=3, cases=1),
    Style(size="smallest", cases=1),
    Style(size="large", cap=8, cases=1, spread=10),
    Style(size="smallest", cases=1, arrays="max", split="one-huge"),  # Under a fixed sum, one value takes it all.
)
_LARGE_BYTES = 20_000
"""One refusal of an input this large settles the matter."""
_MOST_BYTES = 4 << 20
"""Once an input this large has been accepted, no larger size is tried."""
_MOST_STEPS = 70


def without_implied_highs(sketch: Sketch) -> Sketch:
    """Where `a <= n` says nearly as much as `a <= 10^5`, the constant goes."""
    for each in sketch.limited():
        implied = _implied_high(sketch, each)
        if implied is not None and implied <= 2 * rounded_high(math.ceil(each.high)):
            sketch = sketch.with_bounds(each, replace(sketch.bounds[each], high=None))
    return sketch


def _implied_high(sketch: Sketch, each: Observation) -> int | None:
    if each.kind is not Kind.INT or each not in sketch.limited():
        return None
    with suppress(SpecError):
        spec = sketch.with_bounds(each, replace(sketch.bounds[each], high=None)).spec()
        high = spec.ranges[each.name].high
        return None if high is None else math.floor(high)
    return None


def retreated(sketch: Sketch, refused: Sequence[bytes]) -> Sketch | None:
    """With a few bounds moved back to what the tests reach, if that shuts out all these inputs."""
    left = [_overstepped(sketch, data) for data in refused]
    if not left or not all(left):
        return None
    while left:
        ((each, side), _), *_ = Counter(chain.from_iterable(left)).most_common(1)
        left = [sides for sides in left if (each, side) not in sides]
        if side == "low":
            own = replace(sketch.bounds[each], low=math.floor(each.low), low_is_confirmed=False)
        else:
            own = replace(sketch.bounds[each], high=math.ceil(each.high), high_is_confirmed=False)
        sketch = sketch.with_bounds(each, own)
    return sketch


def _overstepped(sketch: Sketch, data: bytes) -> list[tuple[Observation, str]]:
    """The names, each with `low` or `high`, for which the input goes further than any test."""
    try:
        filling = filling_of(sketch.layout.pieces, SplitInput("input", data))
    except Misfit:
        return []
    values = {each: measures(each.kind, filling.get(each.blank, [])) for each in sketch.bounds}
    lows = [each for each, own in values.items() if own and min(own) < math.floor(each.low)]
    highs = [each for each, own in values.items() if own and max(own) > math.ceil(each.high)]
    return [(each, "low") for each in lows] + [(each, "high") for each in highs]


class Loosener:
    def __init__(self, sketch: Sketch, arbiter: Arbiter, refusal_confirms: bool) -> None:
        """A refusal confirms nothing if the validator also refuses inputs that obey the draft."""
        self._sketch = sketch
        self._arbiter = arbiter
        self._refusal_confirms = refusal_confirms
        self._rng = Rng(1)
        self._accepted_bytes = 0
        self._held_back: list[Observation] = []
        """The names for which no higher value could be drawn, perhaps because of another name's bound."""

    def loosened(self) -> Sketch:
        self._sketch = without_implied_highs(self._sketch)
        listed = {guess.lists for guess in self._sketch.taken}
        bounded = self._sketch.limited()
        movable = [
            each
            for each in sorted(self._sketch.bounds, key=lambda each: each in bounded)
            if each.kind is not Kind.DECIMAL and not (each in listed and each.is_number)
        ]
        # One name's lower bound can stand in the way of another's, as in `k < n`, so each gets a second turn.
        for each in [*movable, *movable]:
            if not self._sketch.bounds[each].low_is_confirmed:
                self._lower(each)
        for each in movable:
            self._raise(each)
        for each in list(self._held_back):
            self._raise(each)
        for each in self._sketch.alphabets:
            if each not in listed:
                self._widen(each)
        return self._sketch

    def lengthened(self, names: Sequence[Observation]) -> Sketch:
        for each in names:
            if each.kind in (Kind.WORD, Kind.LINE):
                self._raise(each)
        return self._sketch

    def _lower(self, each: Observation) -> None:
        own = self._sketch.bounds[each]
        least = 0 if each.is_size or each.kind is Kind.LINE else 1 if each.kind is Kind.WORD else None
        floor = -_horizon(own.low) if least is None else least
        first = -max(rounded_low(own.low, int(each.high)), floor)
        end, is_end = _furthest(-own.low, first, -floor, lambda value: self._accepts(each, -value), lambda: False)
        if least is None and -end == floor:
            end = first
        is_confirmed = (is_end and self._refusal_confirms) or -end == least or self._is_implied_low(each, -end)
        self._sketch = self._sketch.with_bounds(each, replace(own, low=-end, low_is_confirmed=is_confirmed))

    def _is_implied_low(self, each: Observation, low: int) -> bool:
        """Whether confirmed rules leave no lower value, as `tree(n, u, v)` does for `u`."""
        rules = [guess for guess in self._sketch.taken if guess in self._sketch.confirmed]
        wider = self._sketch.taking(rules).with_bounds(each, replace(self._sketch.bounds[each], low=low - 1))
        with suppress(SpecError):
            return wider.spec().ranges[each.name].low == low
        return False

    def _raise(self, each: Observation) -> None:
        own = self._sketch.bounds[each]
        if own.high is None:
            return
        implied = _implied_high(self._sketch, each)
        ceiling = _horizon(own.high) if implied is None else implied
        first, self._accepted_bytes = max(min(rounded_high(own.high), ceiling), own.high), 0
        end, is_end = _furthest(
            own.high,
            first,
            ceiling,
            lambda value: self._accepts(each, value),
            lambda: self._accepted_bytes > _MOST_BYTES,
        )
        high: int | None = end
        if implied is not None and end >= implied:
            high = None
        elif not is_end and (end == ceiling or self._accepted_bytes > _MOST_BYTES):
            high = first  # The validator sets no limit, so the tests know best.
            if own.low == 0 < each.low and (each.is_size or not each.is_number):
                own = replace(own, low=rounded_low(int(each.low), high), low_is_confirmed=False)
        elif not is_end:
            self._held_back.append(each)
        own = replace(own, high=high, high_is_confirmed=is_end and self._refusal_confirms)
        self._sketch = self._sketch.with_bounds(each, own)

    def _widen(self, each: Observation) -> None:
        is_confirmed, is_limited = self._refusal_confirms, False
        for members in CLASSES:
            alphabet = self._sketch.alphabets[each]
            if members <= alphabet:
                continue
            wider = replace(self._sketch, alphabets={**self._sketch.alphabets, each: alphabet | members})
            new = "".join(members).encode()
            verdicts = [
                self._arbiter(data)
                for data, values in self._draws(wider, each)
                if any(byte in new for value in values for byte in value)
            ]
            if verdicts and all(verdicts):
                self._sketch = wider
            else:
                is_limited = True
                is_confirmed = is_confirmed and bool(verdicts) and not any(verdicts)
        if not is_limited:  # The validator takes any letter or digit, so the tests know best.
            self._sketch = replace(self._sketch, alphabets={**self._sketch.alphabets, each: likely_alphabet(each)})
        elif is_confirmed:
            self._sketch = replace(self._sketch, confirmed=self._sketch.confirmed | {each})

    def _accepts(self, each: Observation, value: int) -> bool | None:
        """Whether the validator lets the name's measure have the value. None if no such input could be drawn."""
        own = self._sketch.bounds[each]
        high = None if own.high is None else max(own.high, value)
        wider = self._sketch.with_bounds(each, replace(own, low=min(own.low, value), high=high))
        wishes = [f"{each.measure} == {value}"]
        if each.inside and each.is_number and not each.is_size:
            # One such value is enough, and fits better with rules such as `distinct`.
            wishes.insert(0, f"{'min' if value < own.low else 'max'}({each.name}) == {value}")
        verdict = None
        for data, values in chain.from_iterable(self._draws(wider, each, wish) for wish in wishes):
            if value in measures(each.kind, values):
                if verdict := self._arbiter(data):
                    self._accepted_bytes = len(data)
                if verdict or len(data) > _LARGE_BYTES or self._refusal_confirms:
                    break
        return verdict

    def _draws(self, sketch: Sketch, each: Observation, *more: str) -> Iterator[tuple[bytes, list[bytes]]]:
        """Inputs, each with the name's values in it."""
        with suppress(SpecError, Misfit):
            for data in drawn(sketch.spec(*more), _STYLES, self._rng):
                yield data, filling_of(sketch.layout.pieces, SplitInput("input", data))[each.blank]


def _horizon(bound: int) -> int:
    """A validator that accepts a value this far from zero is taken to set no limit."""
    return max(10**19, 100 * abs(bound))


def _furthest(
    good: int, first: int, ceiling: int, accepts: Callable[[int], bool | None], is_too_costly: Callable[[], bool]
) -> tuple[int, bool]:
    """The highest value that is accepted, from `good` up to `ceiling`, and whether the next was seen to be refused.

    Bounds are nearly always round, or next to a round number, so those are tried before any others.
    """
    bad, is_refused = None, False
    trial, looked_beside = max(first, good + 1), {good, good + 1} if first <= good else {good}
    for _ in range(_MOST_STEPS):
        if good >= ceiling:
            break
        verdict = accepts(trial)
        if verdict:
            good = trial
        else:
            bad, is_refused = trial, verdict is False
        if bad == good + 1:
            return good, is_refused
        if bad is None and is_too_costly():
            break
        if good not in looked_beside and (bad is not None or good == first):
            trial = good + 1
            looked_beside |= {good, trial}
        elif bad is None:
            trial = min(_step_out(good), ceiling)
        elif bad not in looked_beside:
            trial = bad - 1
            looked_beside |= {bad, trial}
        else:
            trial = roundest_between(good, bad)
    return good, False


def _step_out(value: int) -> int:
    """A round number a few times further. Steps are longer where values are too large to be sizes."""
    if value >= 10**7:
        return int(10 ** len(str(value)))
    if abs(value) >= 10:
        return next_round(next_round(next_round(value)))
    return 10 if value > 0 else value + 1

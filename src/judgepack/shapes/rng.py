"""Random choices that depend on the seed alone.

numpy promises a stable raw stream from a bit generator, but not stable `Generator` methods, so everything here is
integer arithmetic on that stream. Every range includes both ends.
"""

from __future__ import annotations

import hashlib
import os
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from judgepack.diagnostics import SpecError, nearest

T = TypeVar("T")
Ints = NDArray[np.int64]
IntOrInts = int | Ints
"""One bound for every element, or one for each."""

INT64_MIN, INT64_MAX = -(1 << 63), (1 << 63) - 1
SEED_VARIABLE = "JUDGEPACK_SEED"


class Impossible(SpecError):
    """Nothing has the properties asked for. The message names the bound."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Impossible(message)


def named(table: Mapping[str, T], name: str) -> T:
    if name not in table:
        raise Impossible(f"there is no shape `{name}` here", hint=nearest(name, table))
    return table[name]


def whole(number: Any) -> int:
    """An integer, also from the `1e9` that setters write, but not from a float that may have been rounded."""
    if isinstance(number, float) and not (abs(number) <= 1 << 53 and number.is_integer()):
        raise Impossible(f"{number!r} is a float, not an exact integer: write 10**18 rather than 1e18")
    return int(number)


def _int64(bound: Any) -> Ints:
    if np.ndim(bound) == 0:
        bound = whole(bound)
        require(INT64_MIN <= bound <= INT64_MAX, f"{bound} does not fit an array of int64: use `big_integers`")
    return np.asarray(bound, np.int64)


def _empty_range(low: int, high: int) -> Impossible:
    return Impossible(f"no integer is at least {low} and at most {high}")


class Rng:
    """A stream of random choices. Without a seed it takes the one that judgepack passes, or else 0."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._seed = os.environ.get(SEED_VARIABLE, "0") if seed is None else str(seed)
        self._bits = np.random.PCG64(int.from_bytes(hashlib.sha256(self._seed.encode()).digest()[:16], "little"))
        self._spare: list[int] = []

    def child(self, *labels: int | str) -> Rng:
        """A stream of its own, fixed by the seed and the labels however much has been drawn from this one."""
        return Rng("/".join([self._seed, *map(str, labels)]))

    def _word(self) -> int:
        if not self._spare:
            self._spare = self._raw(64).tolist()
        return self._spare.pop()

    def words(self, n: int) -> list[int]:
        """Of 64 bits each: those that `n` calls of `integer` would scale to small ranges."""
        return [self._word() for _ in range(n)]

    def _raw(self, n: int) -> NDArray[np.uint64]:
        return self._bits.random_raw(n)

    def integer(self, low: int, high: int) -> int:
        """A uniform integer of any size."""
        if type(low) is not int or type(high) is not int:
            low, high = whole(low), whole(high)
        span = high - low + 1
        if span <= 0:
            raise _empty_range(low, high)
        if span < 1 << 32:
            return low + (self._word() * span >> 64)
        words = span.bit_length() // 64 + 2
        return low + (int.from_bytes(self._raw(words).astype("<u8").tobytes(), "little") * span >> 64 * words)

    def real(self, low: float = 0.0, high: float = 1.0) -> float:
        """A uniform float, from 53 random bits."""
        return low + (high - low) * ((self._word() >> 11) / (1 << 53))

    def chance(self, probability: float) -> bool:
        return self.real() < probability

    def choice(self, items: Sequence[T], weights: Iterable[float] | None = None) -> T:
        require(len(items), "there is nothing to choose from")
        if weights is None:
            return items[self.integer(0, len(items) - 1)]
        return items[bisect_right(_cumulative(weights, len(items)), self._word() >> 11)]

    def integers(self, low: IntOrInts, high: IntOrInts, n: int | None = None) -> Ints:
        """`n` uniform integers. Either bound may be an array, whose length then stands for `n`."""
        lows, highs = _int64(low), _int64(high)
        count = np.broadcast(lows, highs).size if n is None else whole(n)
        require(count >= 0, f"a length is at least 0, not {count}")
        if count and (empty := lows > highs).any():
            first = int(empty.argmax())
            raise _empty_range(*(int(np.broadcast_to(bound, empty.shape).flat[first]) for bound in (lows, highs)))
        values = self._up_to(np.subtract(highs, lows).astype(np.uint64), count).view(np.int64)
        values += lows
        return values

    def _up_to(self, tops: NDArray[np.uint64], n: int) -> NDArray[np.uint64]:
        raw = self._raw(n)
        if not n:
            return raw
        if tops.max() < 1 << 32:
            raw %= tops + np.uint64(1)
            return raw
        # A remainder would favour small values here, so keep just enough bits and redraw what is too large.
        masks = np.array(tops)
        for shift in (1, 2, 4, 8, 16, 32):
            masks |= masks >> np.uint64(shift)
        masks, tops = np.broadcast_to(masks, n), np.broadcast_to(tops, n)
        raw &= masks
        again = np.flatnonzero(raw > tops)
        while len(again):
            raw[again] = self._raw(len(again)) & masks[again]
            again = again[raw[again] > tops[again]]
        return raw

    def big_integers(self, low: int, high: int, n: int) -> list[int]:
        """`n` uniform integers of any size."""
        return [self.integer(low, high) for _ in range(n)]

    def chances(self, probability: float, n: int) -> NDArray[np.bool_]:
        """`n` truth values, each true with this probability."""
        return self._raw(n) >> np.uint64(11) < int(probability * (1 << 53))

    def choices(self, items: Sequence[Any] | NDArray[Any], n: int, weights: Iterable[float] | None = None) -> Any:
        """An array of `n` items, with repeats."""
        require(len(items) or not n, "there is nothing to choose from")
        pool = np.array(list(items)) if isinstance(items, str) else np.asarray(items)
        if weights is None:
            return pool[self.integers(0, len(pool) - 1, n)]
        return pool[np.searchsorted(_cumulative(weights, len(pool)), self.integers(0, (1 << 53) - 1, n), "right")]

    def permutation(self, n: int, first: int = 0) -> Ints:
        """`n` consecutive integers in uniform order."""
        n = whole(n)
        require(n >= 0, f"a length is at least 0, not {n}")
        # With its index in the low bits no key equals another, so every sorting algorithm gives the same order.
        index_bits = np.uint64((1 << n.bit_length()) - 1)
        keys = self._raw(n)
        keys &= ~index_bits
        keys |= np.arange(n, dtype=np.uint64)
        keys.sort()
        keys &= index_bits
        order = keys.view(np.int64)
        order += first
        return order

    def shuffled(self, items: Any) -> Any:
        """A shuffled copy: an array (by rows) for an array, a string for a string, else a list."""
        if isinstance(items, np.ndarray):
            return items[self.permutation(len(items))]
        pool = list(items)
        for last in range(len(pool) - 1, 0, -1):
            other = self.integer(0, last)
            pool[last], pool[other] = pool[other], pool[last]
        return "".join(pool) if isinstance(items, str) else pool

    def distinct(self, low: int, high: int, n: int) -> Ints:
        """`n` different integers in uniform order. The cost does not depend on the width of the range."""
        chosen = self.increasing(low, high, n)
        return chosen[self.permutation(len(chosen))]

    def increasing(self, low: int, high: int, n: int) -> Ints:
        """`n` different integers, smallest first."""
        low, high, n = whole(low), whole(high), whole(n)
        span = max(high - low + 1, 0)
        require(0 <= n <= span, f"{low}..{high} holds at most {span} different integers, not {n}")
        if span <= max(3 * n, 256):
            return np.sort(self.permutation(span)[:n]) + low
        found = np.empty(0, np.int64)
        while len(found) < n:
            missing = n - len(found)
            spare = missing * 2 * n // span
            found = sorted_set(np.concatenate([found, self.integers(low, high, missing + spare)]))
        return np.delete(found, self.increasing(0, len(found) - 1, len(found) - n)) if len(found) > n else found

    def split(self, total: int, n: int, low: IntOrInts = 0, high: IntOrInts | None = None) -> Ints:
        """`n` integers between the bounds that add up to `total`. Uniform when `high` does not bind."""
        total, n = whole(total), whole(n)
        lows = np.broadcast_to(_int64(low), n)
        rest = total - exact_sum(lows)
        require(rest >= 0, f"{n} parts add up to at least {total - rest}, not {total}")
        require(rest + n <= INT64_MAX, f"a total of {total} does not fit an array of int64")
        room = np.full(n, rest) if high is None else _int64(high) - lows
        require((room >= 0).all(), "a part's lower bound is above its upper bound")
        capacity = exact_sum(room)
        require(rest <= capacity, f"{n} parts add up to at most {total - rest + capacity}, not {total}")
        if 2 * rest > capacity:
            return lows + room - self._spread(capacity - rest, room)
        return lows + self._spread(rest, room)

    def _spread(self, amount: int, room: Ints) -> Ints:
        """Cut the amount at random among the parts that have room, and again with whatever spills over."""
        parts = np.zeros(len(room), np.int64)
        while amount:
            open_ = np.flatnonzero(parts < room)
            places = amount + len(open_) - 1
            bars = np.concatenate([[-1], self.increasing(0, places - 1, len(open_) - 1), [places]])
            taken = np.minimum(np.diff(bars) - 1, (room - parts)[open_])
            parts[open_] += taken
            amount -= int(taken.sum())
        return parts


def _cumulative(weights: Iterable[float], n: int) -> list[int]:
    """Running sums of the weights, scaled to end at 2^53."""
    given = list(weights)
    require(len(given) == n, f"{n} items need {n} weights, not {len(given)}")
    require(min(given) >= 0 and max(given) > 0, "weights are at least 0, and one is above 0")
    sums = list(accumulate(given))
    return [int(part / sums[-1] * (1 << 53)) for part in sums]


def sorted_set(values: Ints) -> Ints:
    """Each value once, smallest first. `np.unique` hashes, which is many times slower on large arrays."""
    ordered = np.sort(values)
    keep = np.ones(len(ordered), np.bool_)
    keep[1:] = ordered[1:] != ordered[:-1]
    return ordered[keep]


def exact_sum(values: Ints) -> int:
    """The sum, even where it overflows int64."""
    return (int((values >> 32).sum()) << 32) + int((values & 0xFFFFFFFF).sum())

"""Arrays of integers. Every shape gives exactly `n` values in the range, and keeps its form as far as they allow."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import isqrt

import numpy as np

from judgepack.shapes.against.arrays import WORST_ARRAYS
from judgepack.shapes.numbers import LANDMARKS, is_prime, landmarks, prime, primes_between
from judgepack.shapes.rng import INT64_MAX, INT64_MIN, Ints, Rng, named, require, whole

ArrayShape = Callable[[Rng, int, int, int], Ints]
"""From the stream, the lowest and highest value, and the length."""

_NEAR = 8
_PRIME_POOL = 200


def _random(rng: Rng, low: int, high: int, n: int) -> Ints:
    return rng.integers(low, high, n)


def _from(rng: Rng, pool: Ints | list[int], n: int) -> Ints:
    return np.asarray(pool, np.int64)[rng.integers(0, len(pool) - 1, n)]


def _landmarks(kind: str, rng: Rng, low: int, high: int, n: int) -> Ints:
    """All of them, if `n` allows."""
    every = rng.shuffled(np.array(landmarks(kind, low, high), np.int64))
    return np.resize(every, n)[rng.permutation(n)]


def _log_uniform(rng: Rng, low: int, high: int, n: int) -> Ints:
    origin = min(max(0, low), high)
    shifts = rng.integers(0, min(max(high - origin, origin - low).bit_length(), 63), n)
    return origin + rng.integers(np.int64(low - origin) >> shifts, np.int64(high - origin) >> shifts, n)


def _primes(rng: Rng, low: int, high: int, n: int) -> Ints:
    """Large primes, which cost trial division the most."""
    largest = next(filter(is_prime, range(high, max(low, 2) - 1, -1)), 0)
    if not largest:
        return _random(rng, low, high, n)
    start = max(low, largest - 32 * n - 1000)
    if isqrt(largest) <= 20 * n:
        return _from(rng, primes_between(start, largest), n)
    return _from(rng, [largest] + [prime(rng, start, largest) for _ in range(min(n, _PRIME_POOL) - 1)], n)


def _squares(rng: Rng, low: int, high: int, n: int) -> Ints:
    """Squares and their neighbours, where a floating-point root rounds the wrong way."""
    if high <= 0:
        return _random(rng, low, high, n)
    roots = rng.integers(isqrt(max(low, 0)), isqrt(high), n)
    return np.clip(roots * roots + rng.integers(-1, 1, n), low, high)


def _multiples(factors: tuple[int, ...], rng: Rng, low: int, high: int, n: int) -> Ints:
    """Of one of the factors that the range has several multiples of, if there is one."""
    factor = rng.choice([each for each in factors if high // each > -(-low // each)] or [1])
    return rng.integers(-(-low // factor), high // factor, n) * factor


def _few_values(rng: Rng, low: int, high: int, n: int) -> Ints:
    return _from(rng, rng.distinct(low, high, min(rng.integer(2, 5), high - low + 1)), n)


def _skewed(rng: Rng, low: int, high: int, n: int) -> Ints:
    """One value has just over half of the places, the next just over half of the others, and so on."""
    counts: list[int] = []
    while left := n - sum(counts):
        counts.append(left // 2 + 1)
    return np.repeat(_distinct(rng, low, high, len(counts)), counts)[rng.permutation(n)]


def _distinct(rng: Rng, low: int, high: int, n: int) -> Ints:
    return np.resize(rng.distinct(low, high, min(n, high - low + 1)), n)


def _pairs(rng: Rng, low: int, high: int, n: int) -> Ints:
    return np.repeat(_distinct(rng, low, high, (n + 1) // 2), 2)[rng.permutation(n)]


def _sorted(rng: Rng, low: int, high: int, n: int) -> Ints:
    return np.sort(_distinct(rng, low, high, n))


def _counting_up(rng: Rng, low: int, high: int, n: int) -> Ints:
    """From 0, or as near to it as leaves room. A range that is too narrow is shared out evenly."""
    count = min(n, high - low + 1)
    first = max(min(0, high - count + 1), low)
    return first + np.arange(n, dtype=np.int64) * count // max(n, 1)


def _counting_down(rng: Rng, low: int, high: int, n: int) -> Ints:
    return high - np.arange(n, dtype=np.int64) * min(n, high - low + 1) // max(n, 1)


def _doubling(rng: Rng, low: int, high: int, n: int) -> Ints:
    """1, 2, 4 and so on, and then the highest value. A range without 1 is measured from its low end."""
    origin = 0 if low <= 1 <= high else low - 1
    rising = [origin + (1 << bits) for bits in range((high - origin).bit_length())][:n]
    return np.array(rising + [high] * (n - len(rising)), np.int64)


def _nearly_sorted(rng: Rng, low: int, high: int, n: int) -> Ints:
    values = _sorted(rng, low, high, n)
    swapped = rng.distinct(0, n - 1, min(n, 2 * rng.integer(1, max(isqrt(n) // 4, 1))))
    values[swapped] = values[swapped[::-1]]
    return values


def _zigzag(rng: Rng, low: int, high: int, n: int) -> Ints:
    ordered, values = _sorted(rng, low, high, n), np.empty(n, np.int64)
    values[::2], values[1::2] = np.split(ordered, [(n + 1) // 2])
    return values


def _mountain(rng: Rng, low: int, high: int, n: int) -> Ints:
    ordered, rising = _sorted(rng, low, high, n), rng.chances(0.5, n)
    return np.concatenate([ordered[rising], ordered[~rising][::-1]])


def _sawtooth(rng: Rng, low: int, high: int, n: int) -> Ints:
    """Falling runs that rise, so that no rising or falling subsequence is much longer than the root of `n`."""
    runs = np.array_split(_sorted(rng, low, high, n), max(isqrt(n), 1))
    return np.concatenate([run[::-1] for run in runs])


def _runs(rng: Rng, low: int, high: int, n: int) -> Ints:
    count = rng.integer(1, 2 * isqrt(n) + 1)
    return np.repeat(rng.integers(low, high, count), rng.split(n, count))


def _blocks(rng: Rng, low: int, high: int, n: int) -> Ints:
    """A few long runs in which two or three values recur, so that counts of pairs and triples are at their largest."""
    values = rng.distinct(low, high, min(rng.choice((2, 2, 3)), high - low + 1))
    count = rng.integer(3, 6)
    return np.repeat(np.resize(values, count), rng.split(n, count, low=n // (2 * count)))


def _periodic(rng: Rng, low: int, high: int, n: int) -> Ints:
    period = rng.integers(low, high, rng.integer(2, rng.choice((3, isqrt(n) + 2))))
    if (period == period[0]).all():
        period[-1] = low if period[0] == high else high
    return np.tile(period, n // len(period) + 1)[:n]


def _palindrome(rng: Rng, low: int, high: int, n: int) -> Ints:
    half = rng.integers(low, high, (n + 1) // 2)
    return np.concatenate([half, half[: n // 2][::-1]])


def _lasso(rng: Rng, low: int, high: int, n: int) -> Ints:
    """Each value names the next position, counted from `low`. Half of the positions lead into a cycle of the others."""
    walk, successors = rng.permutation(n), np.zeros(n, np.int64)
    successors[walk] = np.append(walk[1:], walk[n // 2 :][:1])
    return low + successors % min(high - low + 1, max(n, 1))


ARRAYS: Mapping[str, ArrayShape] = {
    "random": _random,
    "min": lambda rng, low, high, n: np.full(n, low, np.int64),
    "max": lambda rng, low, high, n: np.full(n, high, np.int64),
    "extremes": lambda rng, low, high, n: _from(rng, [low, high], n),
    "near-min": lambda rng, low, high, n: rng.integers(low, min(low + _NEAR, high), n),
    "near-max": lambda rng, low, high, n: rng.integers(max(low, high - _NEAR), high, n),
    "some-min": lambda rng, low, high, n: np.where(rng.chances(0.35, n), low, rng.integers(low, high, n)),
    "log-uniform": _log_uniform,
    **{kind: partial(_landmarks, kind) for kind in LANDMARKS},
    "primes": _primes,
    "squares": _squares,
    "even": partial(_multiples, (2,)),
    "multiples": partial(_multiples, (3, 6, 12, 60, 720, 2**10, 30030)),
    "constant": lambda rng, low, high, n: np.full(n, rng.integer(low, high), np.int64),
    "few-values": _few_values,
    "pairs": _pairs,
    "distinct": _distinct,
    "sorted": _sorted,
    "reversed": lambda rng, low, high, n: _sorted(rng, low, high, n)[::-1],
    "counting-up": _counting_up,
    "counting-down": _counting_down,
    "shifted": lambda rng, low, high, n: np.roll(_sorted(rng, low, high, n), -1),
    "doubling": _doubling,
    "nearly-sorted": _nearly_sorted,
    "zigzag": _zigzag,
    "mountain": _mountain,
    "sawtooth": _sawtooth,
    "runs": _runs,
    "blocks": _blocks,
    "periodic": _periodic,
    "palindrome": _palindrome,
    "lasso": _lasso,
    "skewed": _skewed,
}
EVERY_ARRAY: Mapping[str, ArrayShape] = {**ARRAYS, **WORST_ARRAYS}


def array(rng: Rng, n: int, low: int, high: int, shape: str = "random") -> Ints:
    """`n` integers in a shape named in `EVERY_ARRAY`."""
    return named(EVERY_ARRAY, shape)(rng, *checked_range(low, high, n))


def checked_range(low: int, high: int, n: int) -> tuple[int, int, int]:
    """The arguments of a shape, as a setter typed them, made exact."""
    low, high, n = whole(low), whole(high), whole(n)
    require(low <= high, f"the range {low}..{high} is empty")
    require(low >= INT64_MIN and high <= INT64_MAX, f"{low}..{high} does not fit an array of int64")
    require(n >= 0, f"a length is at least 0, not {n}")
    return low, high, n

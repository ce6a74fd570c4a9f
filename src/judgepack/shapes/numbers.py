"""Single numbers of any size, and those at which solutions tend to break."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import ceil, floor, isqrt

import numpy as np

from judgepack.primes import SMALL_PRIMES, is_probable_prime
from judgepack.shapes.almost_primes import almost_primes
from judgepack.shapes.rng import Impossible, Ints, Rng, named, require, whole


def is_prime(n: int) -> bool:
    """Exact below 3 * 10^24, a probable prime above."""
    return is_probable_prime(whole(n))


def primes_between(low: int, high: int) -> Ints:
    """Every prime in the range. Memory grows with its width and with the square root of `high`."""
    low, high = max(whole(low), 2), whole(high)
    sieve = np.ones(max(high - low + 1, 0), np.bool_)
    if len(sieve) and high >= 4:
        for factor in primes_between(2, isqrt(high)).tolist():
            sieve[max(factor * factor - low, -low % factor) :: factor] = False
    return np.flatnonzero(sieve) + low


def prime(rng: Rng, low: int, high: int) -> int:
    """The first prime from a random place in the range, wrapping round at its end."""
    low, high = whole(low), whole(high)
    if max(low, 2) <= high:
        start = rng.integer(max(low, 2), high)
        for stretch in (range(start, high + 1), range(max(low, 2), start)):
            if found := next(filter(is_prime, stretch), 0):
                return found
    raise Impossible(f"no prime is at least {low} and at most {high}")


def log_uniform(rng: Rng, low: int, high: int) -> int:
    """An integer whose distance from the value nearest to zero is as likely to have any number of bits."""
    low, high = whole(low), whole(high)
    require(low <= high, f"the range {low}..{high} is empty")
    origin = min(max(0, low), high)
    end = rng.choice([bound for bound in (low, high) if bound != origin] or [origin])
    reach = abs(end - origin)
    limit = 1 << rng.integer(0, reach.bit_length())
    distance = rng.integer(limit >> 1, min(limit - 1, reach))
    return origin + distance if end > origin else origin - distance


def decimal(rng: Rng, low: int | float | str, high: int | float | str, places: int) -> str:
    """A uniform number written with exactly `places` digits after the point."""
    scale = 10**places
    units = rng.integer(ceil(Fraction(str(low)) * scale), floor(Fraction(str(high)) * scale))
    return f"{Decimal(f'{units}e-{places}'):f}"


def _powers(base: int, top: int) -> Iterator[int]:
    power = 1
    while power <= top + 1:
        yield from (power - 1, power, power + 1)
        power *= base


def _limits(top: int) -> Iterator[int]:
    """Where machine types and the usual moduli overflow, and where squares and cubes make them do so."""
    edges = [1 << bits for bits in (7, 8, 15, 16, 21, 24, 31, 32, 53, 63, 64)]
    for edge in (0, 1291, isqrt(1 << 31) + 1, isqrt(1 << 63) + 1, 998_244_353, 10**9 + 7, *edges):
        if edge <= top + 1:
            yield from (edge - 1, edge, edge + 1)


@cache
def _highly_composite(bits: int) -> tuple[int, ...]:
    """Numbers up to 2^bits with more divisors than any smaller one. Their prime exponents never increase."""
    candidates = [(1, 1, 64)]
    for factor in (*SMALL_PRIMES, 43, 47, 53):
        grown = []
        for value, divisors, allowed in candidates:
            grown.append((value, divisors, 0))
            for exponent in range(1, allowed + 1):
                if (larger := value * factor**exponent) > 1 << bits:
                    break
                grown.append((larger, divisors * (exponent + 1), exponent))
        candidates = grown
    records = [(1, 1)]
    for value, divisors, _ in sorted(candidates):
        if divisors > records[-1][1]:
            records.append((value, divisors))
    return tuple(value for value, _ in records)


LANDMARKS: Mapping[str, Callable[[int], Iterable[int]]] = {
    "powers-of-two": lambda top: _powers(2, top),
    "powers-of-ten": lambda top: _powers(10, top),
    "limits": _limits,
    "composite": lambda top: _highly_composite(min(top.bit_length(), 64)),
    "almost-primes": almost_primes,
}


def landmarks(kind: str, low: int, high: int) -> list[int]:
    """The numbers of one kind in the range, of both signs, smallest first. Its two ends if it holds none."""
    low, high = whole(low), whole(high)
    sizes = named(LANDMARKS, kind)(max(abs(low), abs(high)))
    return sorted({value for size in sizes for value in (size, -size) if low <= value <= high} or {low, high})

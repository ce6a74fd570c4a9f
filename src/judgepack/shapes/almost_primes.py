"""Composite numbers that are hard to tell from primes, or hard to factor."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import isqrt, prod

from judgepack.primes import is_probable_prime

_HIGHEST = 1 << 80
"""Primes are known exactly up to here."""
_PSEUDOPRIMES = (
    *(341, 561, 2047, 1_373_653, 9_080_191, 25_326_001, 3_215_031_751, 4_759_123_141, 2_152_302_898_747),
    *(3_474_749_660_383, 341_550_071_728_321, 3_825_123_056_546_413_051, 318_665_857_834_031_151_167_461),
)
"""The first two pass Fermat's test. Each other is the least that passes Miller's with some usual set of bases."""


@cache
def almost_primes(top: int) -> tuple[int, ...]:
    """Up to `top`, the most telling first. Those that are made of large primes lie close below it."""
    top = min(top, _HIGHEST)
    halves, thirds = _primes_below(isqrt(top), 2), _primes_below(_cube_root(top), 3)
    if len(thirds) < 3:
        return ()
    (root, next_root), (cube_root, next_cube_root, _) = halves, thirds
    few_factors = [root * next_root, root**2, cube_root**2 * next_cube_root, prod(thirds), cube_root**3]
    doubled = [2 * _primes_below(isqrt(top // 2), 1)[0] ** 2, 2 * _primes_below(top // 2, 1)[0]]
    # The first passes Fermat's test with every base that is coprime to it, and the second Miller's with a quarter.
    carmichael = _products(lambda k: (6 * k + 1, 12 * k + 1, 18 * k + 1), _cube_root(top // 1296), top)
    liars = _products(lambda k: (4 * k + 3, 8 * k + 5), isqrt(top // 32), top)
    known = [number for number in reversed(_PSEUDOPRIMES) if number <= top]
    ranked = [*few_factors, *islice(carmichael, 1), *known[:1], *doubled, *islice(liars, 1), *known[1:]]
    return tuple(dict.fromkeys(ranked))


def _primes_below(top: int, count: int) -> list[int]:
    """The largest ones, with `top` itself."""
    return list(islice(filter(is_probable_prime, range(top, 1, -1)), count))


def _products(factors_of: Callable[[int], Sequence[int]], start: int, top: int) -> Iterator[int]:
    """Those up to `top` whose factors are all prime, for each number from `start` down."""
    for factors in map(factors_of, range(start, 0, -1)):
        if prod(factors) <= top and all(map(is_probable_prime, factors)):
            yield prod(factors)


def _cube_root(number: int) -> int:
    nearest = round(float(number) ** (1 / 3))
    return int(nearest - (nearest**3 > number))

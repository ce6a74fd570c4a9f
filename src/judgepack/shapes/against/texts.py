"""Texts that defeat polynomial hashes and naive matching."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from judgepack.shapes.rng import Ints, Rng, require, whole

PolynomialHash = tuple[int, int]
"""The base and the modulus of `h = (h * base + letter) % modulus`."""

_THUE_MORSE = 1024
"""At this length, the word and its complement collide modulo 2^64 for every odd base."""
_BIRTHDAY_BITS = 34


def _birthday(base: int, modulus: int) -> Ints:
    """Short, for a small modulus: among enough random words, two collide."""
    rng, length = Rng(modulus), modulus.bit_length() + 3
    words = rng.distinct(0, (1 << length) - 1, min(1 << length, 4 << length // 2))
    hashes = np.zeros(len(words), np.int64)
    for place in range(length):
        hashes += (words >> place & 1) * pow(base, length - 1 - place, modulus)
    hashes %= modulus
    order = np.argsort(hashes, kind="stable")
    at = np.flatnonzero(np.diff(hashes[order]) == 0)[0]
    one, other = (words[order[each]] >> np.arange(length) & 1 for each in (at, at + 1))
    return np.asarray(np.trim_zeros(one - other, "f"))


def _by_halving(base: int, modulus: int) -> Ints:
    """Sort the powers, and replace neighbours by their difference, until one is 0. Each round they shrink a lot."""
    for bits in count(1):
        length = 1 << bits
        sums = [(pow(base, length - 1 - place, modulus), [place], list[int]()) for place in range(length)]
        while sums:
            sums.sort()
            value, added, subtracted = sums[0]
            if value == 0:
                signs = np.zeros(length, np.int64)
                signs[added], signs[subtracted] = 1, -1
                return signs
            pairs = zip(sums[::2], sums[1::2], strict=False)
            sums = [(high[0] - low[0], high[1] + low[2], high[2] + low[1]) for low, high in pairs]
    raise AssertionError


@lru_cache(maxsize=16)
def colliding_bits(hashes: tuple[PolynomialHash, ...]) -> tuple[Ints, Ints]:
    """Two different words of 0 and 1, of one length, that collide in all these hashes; with none, modulo 2^64."""
    one, other = np.array([0]), np.array([1])
    for base, modulus in hashes or ((1, 1 << 64),):
        if modulus & (modulus - 1) == 0 and base % 2 and _BIRTHDAY_BITS < modulus.bit_length() <= 65:
            signs = np.where(np.bitwise_count(np.arange(_THUE_MORSE)) & 1, 1, -1)
        else:
            # The two words so far are the letters of the next two, so they still collide in the earlier hashes.
            method = _birthday if modulus.bit_length() <= _BIRTHDAY_BITS else _by_halving
            signs = method(pow(base, len(one), modulus), modulus)
        blocks = np.stack([one, other])
        one, other = (blocks[(signs == sign).astype(np.int64)].reshape(-1) for sign in (1, -1))
    return one, other


def hash_collision(hashes: Sequence[PolynomialHash] = (), alphabet: str = "ab") -> tuple[str, str]:
    """Two different words of one length that collide in every hash, given as (base, modulus).

    With no hash, they collide modulo 2^64 for every odd base.
    """
    exact = tuple((whole(base), whole(modulus)) for base, modulus in hashes)
    require(all(2 <= modulus <= 1 << 64 for _, modulus in exact), "a hash's modulus is from 2 to 2^64")
    require(len(set(alphabet[:2])) == 2, "a collision needs two different letters")
    one, other = ("".join(alphabet[bit] for bit in bits.tolist()) for bits in colliding_bits(exact))
    return one, other

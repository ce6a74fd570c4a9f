"""What a probed solution did on one input: for each site 64 bits, its last two operands, and two counts.

| bits | set when |
|---|---|
| 0-7 | that variant would have changed something at the site |
| 8 | the site holds no number, so its mutants do nothing |
| 9, 10 | it held; it failed |
| 11-13 | its left side was below, equal to, above its right (a value: zero) |
| 14, 15 | the sides were 1 apart: below; above |
| 16-23, 24-31 | one bit each for how often it held and failed |
| 32-63 | one bit for how near the sides came, or how large the value was |
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from judgepack.shapes.rng import Ints

SITE_BITS = 64
SITE_MASK = (1 << SITE_BITS) - 1
INFECTIONS = 0xFF
OPAQUE = 1 << 8
ORDERS = 0x3800
EQUAL = 12
GAP_BITS = {0: EQUAL, -1: 14, 1: 15}
"""The position of the bit that says that the left side was so much above the right."""
BRANCHES = 0xFE00


@dataclass(frozen=True)
class Trace:
    bits: int
    """All sites' bits, the first site's lowest."""
    operands: bytes
    outcomes: bytes
    """For each site, how often it held and how often it failed, in 32 bits each."""

    @staticmethod
    def size(sites: int) -> int:
        return 32 * sites

    @classmethod
    def unpack(cls, data: bytes) -> Trace:
        sites = len(data) // 32
        return cls(int.from_bytes(data[: 8 * sites], "little"), data[8 * sites : 24 * sites], data[24 * sites :])

    @property
    def counts(self) -> Ints:
        return np.frombuffer(self.outcomes, np.uint32).astype(np.int64)

    @property
    def work(self) -> int:
        """How many probes it passed: a measure of time that no other program disturbs."""
        return int(self.counts.sum())

    def at(self, site: int) -> int:
        return self.bits >> (site * SITE_BITS) & SITE_MASK

    def times_reached(self, site: int) -> int:
        """0 also at a site that does not count them."""
        return sum(struct.unpack_from("=2I", self.outcomes, 8 * site))

    def last_compared(self, site: int) -> tuple[int, int]:
        return struct.unpack_from("=2q", self.operands, 16 * site)


@lru_cache(maxsize=64)
def at_every_site(bits: int, sites: int) -> int:
    return int.from_bytes(bits.to_bytes(8, "little") * sites, "little")


def positions(bits: int) -> Iterator[int]:
    """Those of the set bits, rising."""
    digits, position = bin(bits)[:1:-1], -1
    while (position := digits.find("1", position + 1)) >= 0:
        yield position

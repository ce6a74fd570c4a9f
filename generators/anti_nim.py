"""Turns most games of anti-Nim into lost ones, or into won ones that differ from a lost one in a single bit."""

from functools import reduce
from operator import xor


def construct_case(v, rng):
    kind = rng.choice(["lost", "one bit off", "as drawn"], weights=[6, 2, 2])
    if kind == "as drawn" or sum(pile > 1 for pile in v.a) < 2:
        return
    target = 1 << rng.integer(0, max(v.a).bit_length() - 1) if kind == "one bit off" else 0
    # As in Nim, cutting one pile down is enough to change the xor.
    change = reduce(xor, v.a, target)
    cut = next((i for i, pile in enumerate(v.a) if pile ^ change < pile), None)
    if cut is not None:
        v.a[cut] ^= change

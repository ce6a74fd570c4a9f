"""Fifty games of anti-Nim: mostly lost ones, and won ones that differ from a lost one in a single bit."""

import argparse
from functools import reduce
from operator import xor

from judgepack.shapes import Rng, write

GAMES = 50


def with_xor(rng, n, stones, target):
    """Piles with that xor, all different if there is room."""
    differ = n > 2 and n * n < stones
    while True:
        piles = (rng.distinct if differ else rng.integers)(0, stones, n - 1).tolist()
        last = reduce(xor, piles, target)
        if last <= stones and max(*piles, last) > 1 and not (differ and last in piles):
            return rng.shuffled([*piles, last])


def ones_and_zeros(rng, n):
    ones = rng.integer(1, n)
    return rng.shuffled([1] * ones + [0] * (n - ones))


parser = argparse.ArgumentParser()
parser.add_argument("--piles", type=int, required=True, help="at most this many, and at least 2")
parser.add_argument("--stones", type=int, required=True, help="at most this many in a pile")
parser.add_argument("--full", action="store_true", help="every game has the most piles")
args = parser.parse_args()

rng = Rng()
write(GAMES)
for _ in range(GAMES):
    n = args.piles if args.full else rng.integer(2, args.piles)
    kind = rng.choice(["lost", "one bit off", "ones"], weights=[7, 2, 1])
    target = 1 << rng.integer(0, args.stones.bit_length() - 1) if kind == "one bit off" else 0
    write(n)
    write(ones_and_zeros(rng, n) if kind == "ones" else with_xor(rng, n, args.stones, target))

"""A thousand games of Turning Coins: mostly lost ones, and won ones that look much like them."""

import argparse
from functools import reduce
from operator import xor

from judgepack.shapes import Rng, write

GAMES = 1000


def cancelling(rng, n, coins):
    """Different heads with xor 0. A Grundy value is a coin's number and a parity bit, so an even `n` is lost."""
    while True:
        heads = rng.distinct(0, coins - 1, n - 1).tolist()
        last = reduce(xor, heads)
        if last < coins and last not in heads:
            return [*heads, last]


parser = argparse.ArgumentParser()
parser.add_argument("--heads", type=int, required=True, help="list at most this many, and at least 6")
parser.add_argument("--coins", type=int, required=True, help="the length of the row")
parser.add_argument("--full", action="store_true", help="every list is as long as its kind allows")
args = parser.parse_args()

rng = Rng()
for _ in range(GAMES):
    kind = rng.choice(["lost", "repeated", "moved", "odd"], weights=[5, 2, 1, 1])
    pairs = (args.heads - (kind == "repeated")) // 2
    n = 2 * (pairs if args.full else rng.integer(2, pairs)) - (kind == "odd")
    heads = cancelling(rng, n, args.coins)
    if kind == "repeated":
        heads.append(rng.choice(heads))
    elif kind == "moved":
        heads[0] = (heads[0] + 1) % args.coins
    write(len(heads))
    write(rng.shuffled(heads))

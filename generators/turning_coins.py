"""Turns most games of Turning Coins into lost ones, or into won ones that look much like them.

A Grundy value is a coin's number and a parity bit, so an even number of different heads with xor 0 is lost.
"""

from functools import reduce
from operator import xor


def construct_case(v, rng):
    kind = rng.choice(["lost", "any parity", "as drawn"], weights=[6, 2, 2])
    heads = list(dict.fromkeys(v.a))
    if kind == "as drawn" or len(heads) < 3:
        return
    moves = {}
    if kind == "lost" and len(heads) % 2:
        moves[heads.pop()] = heads[0]  # That coin is now listed twice.
    change = reduce(xor, heads)
    movable = [head for head in heads[1:] if head ^ change < head and head ^ change not in heads]
    if movable:
        moves[movable[0]] = movable[0] ^ change
    v.a = [moves.get(coin, coin) for coin in v.a]

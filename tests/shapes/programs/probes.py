"""Puts values into a real set or dict, and prints how many slots a lookup of each then passes.

CPython compares no keys whose hashes differ, so the probes cannot be counted from outside. They are retraced in a table
of the size that the real one reports. A real set also shows its slots by its order, which checks the retracing.
"""

import sys
from itertools import pairwise

kind, values = sys.argv[1], list(map(int, sys.stdin.read().split()[1:]))
keys = list(dict.fromkeys(values))
if kind == "set":
    size = (sys.getsizeof(set(values)) - sys.getsizeof(set())) // 16
else:  # Two bytes for each slot, and 24 for each of the two thirds that can be used.
    size = 1 << (sys.getsizeof(dict.fromkeys(values)) // 18).bit_length() - 1


def slots(key):
    perturb = hash(key) % 2**64
    slot = perturb % size
    while True:
        yield from range(slot, slot + (10 if kind == "set" and slot + 9 < size else 1))
        perturb >>= 5
        slot = (5 * slot + 1 + perturb) % size


table, probes = {}, {}
for key in keys:
    probes[key], slot = next((steps, slot) for steps, slot in enumerate(slots(key), 1) if slot not in table)
    table[slot] = key
if kind == "set" and max(probes.values()) > 500:
    # Growing puts keys back in another order, which moves a few of those that collide.
    neighbours = {*pairwise(set(values))} & {*pairwise(table[slot] for slot in sorted(table))}
    assert len(neighbours) > 0.6 * len(keys)
print(sum(probes[value] for value in values))

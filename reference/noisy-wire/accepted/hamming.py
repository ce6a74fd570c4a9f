# Places count from 1. Those of the ones always xor to 0, so on arrival their xor is the flipped place.
from functools import reduce
from operator import xor

DATA = [place for place in range(1, 15) if place & (place - 1)]

task, given = input().split()
if task == "send":
    ones = {place for bit, place in enumerate(DATA) if int(given) >> bit & 1}
    excess = reduce(xor, ones, 0)
    ones |= {place for place in (1, 2, 4, 8) if excess & place}
    print("".join("01"[place in ones] for place in range(1, 15)))
else:
    ones = {place for place, bit in enumerate(given, 1) if bit == "1"}
    ones ^= {reduce(xor, ones, 0)}
    print(sum(1 << bit for bit, place in enumerate(DATA) if place in ones))

import sys
from functools import reduce
from itertools import count
from operator import xor

COINS = 128

grundy, reachable = [], {0}
for _ in range(COINS):
    value = next(candidate for candidate in count() if candidate not in reachable)
    reachable |= {value, *(value ^ earlier for earlier in grundy)}
    grundy.append(value)

for _ in sys.stdin:
    heads = set(map(int, next(sys.stdin).split()))
    if max(heads, default=0) >= COINS:
        sys.exit("a coin is beyond the table")
    print("No" if reduce(xor, (grundy[coin] for coin in heads), 0) else "Yes")

# Adds 1 for the wrong half of the coins.
import sys

for _ in sys.stdin:
    total = 0
    for coin in set(map(int, next(sys.stdin).split())):
        total ^= 2 * coin + bin(coin).count("1") % 2
    print("No" if total else "Yes")

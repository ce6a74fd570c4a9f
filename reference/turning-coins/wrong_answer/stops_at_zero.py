# Takes n = 0 for the end of the input.
import sys

for count in sys.stdin:
    if int(count) == 0:
        break
    total = 0
    for coin in set(map(int, next(sys.stdin).split())):
        total ^= 2 * coin + 1 - bin(coin).count("1") % 2
    print("No" if total else "Yes")

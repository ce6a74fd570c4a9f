# Takes 2x for the value of every coin x.
import sys

for listed in sys.stdin.readlines()[1::2]:
    total = 0
    for coin in set(listed.split()):
        total ^= 2 * int(coin)
    print("No" if total else "Yes")

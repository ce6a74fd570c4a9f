import sys

lines = sys.stdin.read().splitlines()
for listed in lines[1::2]:
    total = 0
    for coin in set(map(int, listed.split())):
        total ^= 2 * coin + (bin(coin).count("1") + 1) % 2
    print("Yes" if total == 0 else "No")

# Forgets that more games follow.
input()
total = 0
for coin in set(map(int, input().split())):
    total ^= 2 * coin + 1 - bin(coin).count("1") % 2
print("No" if total else "Yes")

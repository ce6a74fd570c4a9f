from functools import reduce
from operator import xor

for _ in range(int(input())):
    input()
    piles = list(map(int, input().split()))
    first_wins = reduce(xor, piles) != 0 if max(piles) > 1 else piles.count(1) % 2 == 0
    print(1 if first_wins else 2)

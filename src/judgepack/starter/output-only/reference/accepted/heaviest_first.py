n = int(input())
weights = list(map(int, input().split()))
piles, chosen = [0, 0], [0] * n
for stone in sorted(range(n), key=lambda stone: -weights[stone]):
    lighter = int(piles[1] < piles[0])
    piles[lighter] += weights[stone]
    chosen[stone] = lighter + 1
print(*chosen)

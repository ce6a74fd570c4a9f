# The binary search never looks at the dearest gift.
from bisect import bisect_left

n, x = map(int, input().split())
gifts = sorted((int(price), position) for position, price in enumerate(input().split(), 1))
answer = [-1]
for i, (price, position) in enumerate(gifts[:-1]):
    j = bisect_left(gifts, (x - price, 0), i + 1)
    if j < n - 1 and gifts[j][0] == x - price:
        answer = [position, gifts[j][1]]
print(*answer)

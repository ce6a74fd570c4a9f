# Avoids using a gift twice by asking for different prices.
_, x = map(int, input().split())
a = list(map(int, input().split()))
cheaper = [price for price in set(a) & {x - price for price in a} if 2 * price < x]
print(*([a.index(cheaper[0]) + 1, a.index(x - cheaper[0]) + 1] if cheaper else [-1]))

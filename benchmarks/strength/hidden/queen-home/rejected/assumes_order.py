# Takes the first pile to be the smaller.
from math import isqrt

for _ in range(int(input())):
    a, b = map(int, input().split())
    print("Second" if a == (b - a + isqrt(5 * (b - a) ** 2)) // 2 else "First")

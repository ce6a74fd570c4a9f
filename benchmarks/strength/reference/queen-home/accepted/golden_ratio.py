from math import isqrt

for _ in range(int(input())):
    a, b = sorted(map(int, input().split()))
    k = b - a
    print("Second" if a == (k + isqrt(5 * k * k)) // 2 else "First")

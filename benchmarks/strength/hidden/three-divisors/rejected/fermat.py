# Fermat's test to base 2.
from math import isqrt

input()
for x in map(int, input().split()):
    r = isqrt(x)
    print("YES" if r * r == x and (r == 2 or (r > 2 and pow(2, r - 1, r) == 1)) else "NO")

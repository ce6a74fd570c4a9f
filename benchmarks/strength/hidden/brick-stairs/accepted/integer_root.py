from math import isqrt

for _ in range(int(input())):
    print((isqrt(8 * int(input()) + 1) - 1) // 2)

# Never crosses 1 out of the sieve.
from math import isqrt

prime = bytearray([1]) * (10**6 + 1)
for p in range(2, 1001):
    prime[2 * p :: p] = bytes(10**6 // p - 1)
input()
for x in map(int, input().split()):
    print("YES" if isqrt(x) ** 2 == x and prime[isqrt(x)] else "NO")

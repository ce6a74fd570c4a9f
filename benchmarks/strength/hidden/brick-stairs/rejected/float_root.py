# The quadratic formula in floating point.
from math import sqrt

for _ in range(int(input())):
    print(int((sqrt(8 * int(input()) + 1) - 1) / 2))

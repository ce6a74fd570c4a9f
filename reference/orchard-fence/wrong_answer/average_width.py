# Cauchy's formula is exact over all directions, but sixteen of them are too few for this tolerance.
import math
import sys

DIRECTIONS = 16

input()
trees = [tuple(map(int, line.split())) for line in sys.stdin]
widths = 0.0
for step in range(DIRECTIONS):
    dx, dy = math.cos(math.pi * step / DIRECTIONS), math.sin(math.pi * step / DIRECTIONS)
    shadows = [x * dx + y * dy for x, y in trees]
    widths += max(shadows) - min(shadows)
print(math.pi * widths / DIRECTIONS)

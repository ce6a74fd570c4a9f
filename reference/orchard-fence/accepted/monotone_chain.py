import math
import sys

input()
trees = sorted(tuple(map(int, line.split())) for line in sys.stdin)
length = 0.0
for order in trees, trees[::-1]:
    hull = []
    for x, y in order:
        while len(hull) > 1:
            (ax, ay), (bx, by) = hull[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            hull.pop()
        hull.append((x, y))
    length += sum(map(math.dist, hull, hull[1:]))
print(length)

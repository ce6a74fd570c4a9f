# Assumes that the smaller town of each road is the one nearer to town 1.
import sys

n = int(input())
roads = [tuple(map(int, line.split())) for line in sys.stdin]
size, total = [1] * (n + 1), 0
for child, parent, w in sorted(((max(u, v), min(u, v), w) for u, v, w in roads), reverse=True):
    total += size[child] * (n - size[child]) * w
    size[parent] += size[child]
print(total)

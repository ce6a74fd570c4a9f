# The farthest point from the farthest point, which needs non-negative weights.
import sys

n = int(input())
near = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    near[u].append((v, w))
    near[v].append((u, w))
start = 1
for _ in range(2):
    found = [(0, start, 0)]
    for total, here, parent in found:
        found += [(total + w, there, here) for there, w in near[here] if there != parent]
    beauty, start, _ = max(found[1:])
print(beauty)

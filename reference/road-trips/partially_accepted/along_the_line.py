# Assumes that the towns form a line, and walks it from one end.
import sys

n = int(input())
roads = [{} for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    roads[u][v] = roads[v][u] = w

town = next(town for town in range(1, n + 1) if len(roads[town]) == 1)
total = passed = 0
while roads[town]:
    following, w = roads[town].popitem()
    del roads[following][town]
    passed += 1
    total += passed * (n - passed) * w
    town = following
print(total)

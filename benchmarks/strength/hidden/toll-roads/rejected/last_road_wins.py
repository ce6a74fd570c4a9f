# A later road between the same towns replaces an earlier one.
import heapq
import sys

n = int(input().split()[0])
toll = [{} for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    toll[u][v] = toll[v][u] = w
best, heap = {1: 0}, [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    for v, w in toll[u].items() if d == best[u] else ():
        if v not in best or d + w < best[v]:
            best[v] = d + w
            heapq.heappush(heap, (d + w, v))
print(best.get(n, -1))

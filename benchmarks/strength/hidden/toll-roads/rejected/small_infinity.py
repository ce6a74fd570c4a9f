# Its infinity, 10^13, is less than the longest route.
import heapq
import sys

n = int(input().split()[0])
toll = [{} for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    toll[u][v] = toll[v][u] = min(w, toll[u].get(v, w))
best, heap = {1: 0}, [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    for v, w in toll[u].items() if d == best[u] else ():
        if d + w < best.get(v, 10**13):
            best[v] = d + w
            heapq.heappush(heap, (d + w, v))
print(best.get(n, -1))

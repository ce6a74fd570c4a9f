import sys
from heapq import heappop, heappush

n, _, *numbers = map(int, sys.stdin.buffer.read().split())
roads = [[] for _ in range(n + 1)]
for i in range(0, len(numbers), 3):
    u, v, w = numbers[i : i + 3]
    roads[u].append((v, w))
    roads[v].append((u, w))
settled, heap = {}, [(0, n)]
while heap:
    cost, town = heappop(heap)
    if town not in settled:
        settled[town] = cost
        for other, toll in roads[town]:
            if other not in settled:
                heappush(heap, (cost + toll, other))
print(settled.get(1, -1))

# Takes at most one sold item off the heap after each event.
from heapq import heappop, heappush

arrived, sold = [], []
for _ in range(int(input())):
    op, x = map(int, input().split())
    heappush(arrived if op == 1 else sold, x)
    if sold and sold[0] == arrived[0]:
        heappop(sold)
        heappop(arrived)
    print(arrived[0] if arrived else -1)

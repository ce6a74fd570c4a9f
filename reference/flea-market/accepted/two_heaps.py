# A sold item stays in the heap until it reaches the top.
from heapq import heappop, heappush

arrived, sold = [], []
for _ in range(int(input())):
    op, x = map(int, input().split())
    heappush(arrived if op == 1 else sold, x)
    while sold and sold[0] == arrived[0]:
        heappop(sold)
        heappop(arrived)
    print(arrived[0] if arrived else -1)

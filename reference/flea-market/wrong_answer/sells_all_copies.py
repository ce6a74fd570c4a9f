# Selling one item takes away all those with its price.
from heapq import heappop, heappush

heap, on_table = [], set()
for _ in range(int(input())):
    op, x = map(int, input().split())
    if op == 1:
        heappush(heap, x)
        on_table.add(x)
    else:
        on_table.discard(x)
    while heap and heap[0] not in on_table:
        heappop(heap)
    print(heap[0] if heap else -1)

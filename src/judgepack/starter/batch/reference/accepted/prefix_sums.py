from itertools import accumulate

n, q = map(int, input().split())
prefix = [0, *accumulate(map(int, input().split()))]
for _ in range(q):
    left, right = map(int, input().split())
    print(prefix[right] - prefix[left - 1])

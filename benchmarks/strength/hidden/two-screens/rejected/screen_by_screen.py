# Fills one screen as well as possible, then the other.
import sys

n = int(input())
left = sorted(tuple(map(int, line.split()))[::-1] for line in sys.stdin)
for _ in range(2):
    films, left, free = left, [], 0
    for end, start in films:
        if start >= free:
            free = end
        else:
            left.append((end, start))
print(n - len(left))

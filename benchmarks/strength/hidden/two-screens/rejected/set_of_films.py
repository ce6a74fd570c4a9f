# Keeps the films in a set, which merges equal ones.
import sys

input()
a = b = shown = 0
for end, start in sorted({tuple(map(int, line.split()))[::-1] for line in sys.stdin}):
    if start >= a:
        a, b, shown = a if start >= b else b, end, shown + 1
print(shown)

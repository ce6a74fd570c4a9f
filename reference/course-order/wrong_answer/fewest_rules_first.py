# Sorts the courses by their number of prerequisites, and gives up if that breaks a rule.
import sys
from collections import Counter

n, m = map(int, input().split())
rules = [tuple(map(int, line.split())) for line in sys.stdin]
prerequisites = Counter(b for _, b in rules)
if all(prerequisites[a] < prerequisites[b] for a, b in rules):
    print("YES")
    print(*sorted(range(1, n + 1), key=lambda course: prerequisites[course]))
else:
    print("NO")

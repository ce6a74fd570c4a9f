# Allows a depth of ten thousand.
import sys
from collections import defaultdict

sys.setrecursionlimit(10**4)
input()
tree, totals = defaultdict(list), []
for a, b, beauty in (map(int, line.split()) for line in sys.stdin):
    tree[a].append((b, beauty))
    tree[b].append((a, beauty))


def visit(vertex, above):
    deepest = 0
    for child, beauty in tree[vertex]:
        if child != above:
            arm = beauty + visit(child, vertex)
            totals.append(arm + deepest)
            deepest = max(deepest, arm)
    return deepest


visit(1, 0)
print(max(totals))

# Allows a route with no trail.
import sys

n = int(input())
near = [{} for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    near[u][v] = near[v][u] = w
arm, routes = [0] * (n + 1), [0]
for leaf in range(1, n + 1):
    while len(near[leaf]) == 1:
        inner, w = near[leaf].popitem()
        del near[inner][leaf]
        routes.append(arm[leaf] + w + arm[inner])
        arm[inner] = max(arm[inner], arm[leaf] + w)
        leaf = inner
print(max(routes))

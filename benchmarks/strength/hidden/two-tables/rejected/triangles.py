# Looks only for three mutual rivals.
import sys

for _ in range(int(input())):
    n, m = map(int, sys.stdin.readline().split())
    rivals, fine = [set() for _ in range(n + 1)], True
    for _ in range(m):
        u, v = map(int, sys.stdin.readline().split())
        fine = fine and rivals[u].isdisjoint(rivals[v])
        rivals[u].add(v)
        rivals[v].add(u)
    print("YES" if fine else "NO")

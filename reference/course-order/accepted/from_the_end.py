import sys

n, m = map(int, input().split())
needs, needed_by = [[] for _ in range(n + 1)], [0] * (n + 1)
for line in sys.stdin:
    a, b = map(int, line.split())
    needs[b].append(a)
    needed_by[a] += 1

backwards = [course for course in range(1, n + 1) if not needed_by[course]]
for course in backwards:
    for earlier in needs[course]:
        needed_by[earlier] -= 1
        if not needed_by[earlier]:
            backwards.append(earlier)
print("YES\n" + " ".join(map(str, reversed(backwards))) if len(backwards) == n else "NO")

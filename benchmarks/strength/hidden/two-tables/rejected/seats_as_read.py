# Seats each pair as it is read, and never moves anyone.
import sys

numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    _, m = next(numbers), next(numbers)
    table, answer = {}, "YES"
    for _ in range(m):
        u, v = next(numbers), next(numbers)
        table.setdefault(u, not table.get(v, False))
        if table.setdefault(v, not table[u]) == table[u]:
            answer = "NO"
    print(answer)

# A shortcut for equal piles forgets that both may be empty.
from decimal import Decimal, getcontext

getcontext().prec = 60
PHI = (1 + Decimal(5).sqrt()) / 2
for _ in range(int(input())):
    a, b = map(int, input().split())
    print("First" if a == b or int(abs(a - b) * PHI) != min(a, b) else "Second")

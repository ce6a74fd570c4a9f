# Multiplies the counts of the two cuts, whichever comes first.
from itertools import accumulate
from math import comb

input()
*sums, total = accumulate(map(int, input().split()))
if total % 3:
    print(0)
else:
    print(sums.count(total // 3) * sums.count(total // 3 * 2) if total else comb(sums.count(0), 2))

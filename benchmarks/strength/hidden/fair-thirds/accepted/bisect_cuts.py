from bisect import bisect_left
from itertools import accumulate

input()
*sums, total = accumulate(map(int, input().split()))
third, spare = divmod(total, 3)
firsts = [i for i, value in enumerate(sums) if value == third]
print(0 if spare else sum(bisect_left(firsts, i) for i, value in enumerate(sums) if value == 2 * third))

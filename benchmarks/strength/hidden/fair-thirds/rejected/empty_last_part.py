# Lets the second cut come after the last element.
from collections import Counter
from itertools import accumulate

input()
sums = list(accumulate(map(int, input().split())))
seen, ways = Counter(), 0
for value in sums:
    if 3 * value == 2 * sums[-1]:
        ways += seen[sums[-1]]
    seen[3 * value] += 1
print(ways)

import sys
from functools import cache


@cache
def wins(piles):
    """Whether the player to move wins. The piles are sorted, and none is empty."""
    for index, size in enumerate(piles):
        for left in range(size):
            after = (*piles[:index], left, *piles[index + 1 :])
            if not wins(tuple(sorted(filter(None, after)))):
                return True
    return not piles


for _ in range(int(input())):
    input()
    piles = tuple(sorted(filter(None, map(int, input().split()))))
    if sum(piles) > 25:
        sys.exit("too many stones to search")
    print(1 if wins(piles) else 2)

import sys
from functools import cache
from itertools import combinations

COINS = 11


@cache
def wins(heads):
    """Whether the player to move wins."""
    return any(
        not wins(heads ^ {highest, *others})
        for highest in sorted(heads)
        for more in range(3)
        for others in combinations(range(highest), more)
    )


for _ in sys.stdin:
    heads = frozenset(map(int, next(sys.stdin).split()))
    if max(heads, default=0) >= COINS:
        sys.exit("too many coins to search")
    print("No" if wins(heads) else "Yes")

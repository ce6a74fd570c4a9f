"""Arrays that are slow for hash tables and for sorting. They do as much harm as the range has room for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import cycle, pairwise

import numpy as np

from judgepack.shapes.rng import Ints, Rng

_CPP_BUCKETS = (1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697)
"""The sizes through which a hash table of libstdc++ grows. It holds at most as many keys as it has buckets."""
_JAVA_SMALL = 47
"""Java sorts a shorter part by insertion."""
_JAVA_RUNS = 70


def _multiples(step: int, low: int, high: int, most: int) -> Ints:
    """Those that are not negative: C++ and Java hash a negative number by its bits."""
    first = -(-max(low, 0) // step)
    return (first + np.arange(max(min(high // step - first + 1, most), 0), dtype=np.int64)) * step


def _cpp_hash(rng: Rng, low: int, high: int, n: int) -> Ints:
    """Multiples of one of the table's sizes share a bucket. Other keys first grow the table to that size."""
    steps, best = 0, None
    for before, buckets in pairwise(_CPP_BUCKETS):
        chain = _multiples(buckets, low, high, min(buckets, n // 2))
        others = max(before + 1 - len(chain), 0)
        if len(chain) + others <= min(n, high - low + 1) and (work := len(chain) * (n - len(chain) - others)) > steps:
            steps, best = work, (chain, others)
    if best is None:
        return rng.integers(low, high, n)
    chain, others = best
    fillers = np.setdiff1d(low + np.arange(len(chain) + others), chain)[:others]
    return np.concatenate([fillers, chain, rng.choices(chain, n - others - len(chain))])


def _dict_slots(key: int, mask: int, shifts_first: bool) -> Iterator[int]:
    """Where a dict looks for a key. CPython shifts the key before each step, and PyPy after it."""
    slot, perturb = key & mask, key >> 5 if shifts_first else key
    while True:
        yield slot
        slot, perturb = (5 * slot + 1 + perturb) & mask, perturb >> 5


def _set_slots(key: int, mask: int) -> Iterator[int]:
    """CPython's set also looks at the nine slots after each of those."""
    for slot in _dict_slots(key, mask, shifts_first=True):
        yield from range(slot, slot + (10 if slot + 9 <= mask else 1))


def _python_hash(rng: Rng, low: int, high: int, n: int) -> Ints:
    """Keys that fill the slots in which one more key is looked for, and then that key again and again."""
    first = max(low, 0)
    # CPython's sets and dicts both have one of these sizes while it is 34% to 59% full. PyPy's then have twice that.
    sizes = [1 << bits for bits in range(5, 18, 2) if 1 << bits <= min(7 * n // 4, (high - first) // 2)]
    if not sizes:
        return rng.integers(low, high, n)
    size = sizes[-1]
    wanted, victim = min(max(n // 2, size // 3 + 2), size * 58 // 100), first + 2 * size
    walks = [
        (size, _set_slots(victim, size - 1)),
        (size, _dict_slots(victim, size - 1, shifts_first=True)),
        (2 * size, _dict_slots(victim, 2 * size - 1, shifts_first=False)),
    ]
    keys: dict[int, None] = {}
    for slots, walk in cycle(walks):
        if len(keys) == wanted:
            break
        keys[first + (next(walk) - first) % slots] = None
    return np.array([*keys, *[victim] * (n - wanted)], np.int64)


def _java_hash(rng: Rng, low: int, high: int, n: int) -> Ints:
    """HashMap folds the upper 16 bits onto the lower, so keys whose two halves are equal share a bucket."""
    chain = _multiples((1 << 16) + 1, low, min(high, (1 << 31) - 1), n)
    return np.resize(rng.shuffled(chain), n) if len(chain) else rng.integers(low, high, n)


def _middle_pivot(n: int) -> list[int]:
    """The middle element is the largest, and stays so each time that it is swapped to the end."""
    ranks = list(range(n))
    for last in range(2, n):
        ranks[last], ranks[last // 2] = ranks[last // 2], ranks[last]
    return ranks


def _ranked(n: int, first_places: list[int]) -> list[int]:
    """Ranks that rise along these places, and then along the others."""
    order = list(dict.fromkeys([*first_places, *range(n)]))
    return sorted(range(n), key=order.__getitem__)


def _median_of_three(n: int) -> list[int]:
    """Follows the sort. In each part the first and the middle element are made the two smallest."""
    places = list(range(n))
    for left in range(0, n - 3, 2):
        middle = (left + n - 1) // 2
        places[left + 1], places[middle] = places[middle], places[left + 1]
    return _ranked(n, places)


def _java_sort(n: int) -> list[int]:
    """Follows the dual-pivot quicksort of Java 7 to 13. Four of its five samples are made the smallest of the part."""
    # Java first looks for a few long runs, and reverses those that fall. Many rising pairs end that with no change.
    pairs = _JAVA_RUNS if n > 12 * _JAVA_RUNS else 0
    places, smallest = list(range(n)), [place ^ 1 for place in reversed(range(2 * pairs))]
    left, right = 0, n - 1
    while (length := right - left + 1) >= _JAVA_SMALL:
        gap, middle = (length >> 3) + (length >> 6) + 1, (left + right) // 2
        samples = range(middle - 2 * gap, middle + 2 * gap, gap)
        # Partitioning moves the four to the front, and what stood there to their places.
        front = len(smallest)
        sources = (front + 2, front, front + 1) if front == left else (front + 2, front + 1, front)
        moved = [places[at] for at in (*sources, right)]
        smallest += [places[at] for at in samples]
        places[right] = places[front + 3]
        for at, place in zip(samples, moved, strict=True):
            places[at] = place
        left = len(smallest)
    return _ranked(n, smallest)


def _in_order(ranks: Callable[[int], list[int]], rng: Rng, low: int, high: int, n: int) -> Ints:
    values = np.sort(np.resize(rng.increasing(low, high, min(n, high - low + 1)), n))
    return values[np.array(ranks(n), np.int64)]


WORST_ARRAYS: Mapping[str, Callable[[Rng, int, int, int], Ints]] = {
    "against-cpp-hash": _cpp_hash,
    "against-python-hash": _python_hash,
    "against-java-hash": _java_hash,
    "against-quicksort": partial(_in_order, _middle_pivot),
    "against-median-of-three": partial(_in_order, _median_of_three),
    "against-java-sort": partial(_in_order, _java_sort),
}

# The xor of a leaf's remaining roads is the one road that it has left.
import sys

n, *numbers = map(int, sys.stdin.buffer.read().split())
degree, neighbour, length, size = [0] * (n + 1), [0] * (n + 1), [0] * (n + 1), [1] * (n + 1)
for index in range(0, len(numbers), 3):
    u, v, w = numbers[index : index + 3]
    for here, there in (u, v), (v, u):
        degree[here] += 1
        neighbour[here] ^= there
        length[here] ^= w

total = 0
for leaf in range(1, n + 1):
    while degree[leaf] == 1:
        parent = neighbour[leaf]
        total += size[leaf] * (n - size[leaf]) * length[leaf]
        degree[leaf] = 0
        degree[parent] -= 1
        neighbour[parent] ^= leaf
        length[parent] ^= length[leaf]
        size[parent] += size[leaf]
        leaf = parent
print(total)

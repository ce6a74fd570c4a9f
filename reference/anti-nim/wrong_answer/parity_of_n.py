# Counts empty piles as ones.
for _ in range(int(input())):
    n = int(input())
    total = largest = 0
    for size in map(int, input().split()):
        total ^= size
        largest |= size
    print(1 if (total != 0 if largest > 1 else n % 2 == 0) else 2)

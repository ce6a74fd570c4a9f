# Starts from the nearest-house tour, and reverses a stretch of it while that makes it shorter.
n = int(input())
houses = [tuple(map(int, input().split())) for _ in range(n)]
way = [[abs(x - other_x) + abs(y - other_y) for other_x, other_y in houses] for x, y in houses]
tour, left = [0], list(range(1, n))
while left:
    tour.append(min(left, key=way[tour[-1]].__getitem__))
    left.remove(tour[-1])
improved = True
while improved:
    improved = False
    for first in range(1, n - 1):
        for last in range(first + 1, n):
            before, after = way[tour[first - 1]], way[tour[(last + 1) % n]]
            if before[tour[last]] + after[tour[first]] < before[tour[first]] + after[tour[last]]:
                tour[first : last + 1] = reversed(tour[first : last + 1])
                improved = True
print(*(house + 1 for house in tour))

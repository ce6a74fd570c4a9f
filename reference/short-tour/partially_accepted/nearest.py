n = int(input())
houses = [tuple(map(int, input().split())) for _ in range(n)]
tour, left = [0], list(range(1, n))
while left:
    x, y = houses[tour[-1]]
    tour.append(min(left, key=lambda house: abs(houses[house][0] - x) + abs(houses[house][1] - y)))
    left.remove(tour[-1])
print(*(house + 1 for house in tour))

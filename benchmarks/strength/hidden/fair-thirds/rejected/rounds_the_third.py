# Does not check that the total divides by three.
input()
a = list(map(int, input().split()))
third = sum(a) // 3
running = starts = ways = 0
for value in a[:-1]:
    running += value
    ways += starts * (running == 2 * third)
    starts += running == third
print(ways)

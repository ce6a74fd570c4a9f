# Takes the answer to be below 2^30.
for _ in range(int(input())):
    n, k = int(input()), 0
    for bit in range(29, -1, -1):
        taller = k | 1 << bit
        if taller * (taller + 1) <= 2 * n:
            k = taller
    print(k)

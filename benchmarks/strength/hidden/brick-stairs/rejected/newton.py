# Newton's method for the root of 2n divides by zero on an empty pile.
for _ in range(int(input())):
    twice = k = 2 * int(input())
    while (better := (k + twice // k) // 2) < k:
        k = better
    print(k - (k * (k + 1) > twice))

# Guesses from small cases that the lost positions are pairs of Fibonacci numbers.
lost, a, b = {(0, 0)}, 1, 2
while a <= 10**18:
    lost |= {(a, b), (b, a)}
    a, b = a + b, a + 2 * b
for _ in range(int(input())):
    print("Second" if tuple(map(int, input().split())) in lost else "First")

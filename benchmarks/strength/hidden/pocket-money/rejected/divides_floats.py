# Divides binary fractions.
import sys

for line in sys.stdin.readlines()[:-1]:
    budget, price = map(float, line.split())
    print(int(budget // price), f"{budget % price:.2f}")

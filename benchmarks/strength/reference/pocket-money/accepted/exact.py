from decimal import Decimal

while (line := input()) != "0 0":
    budget, price = map(Decimal, line.split())
    print(f"{budget // price:f} {budget % price:.2f}")

# May pair a gift with itself.
_, x = map(int, input().split())
where = {int(price): position for position, price in enumerate(input().split(), 1)}
print(next((f"{position} {where[x - price]}" for price, position in where.items() if x - price in where), -1))

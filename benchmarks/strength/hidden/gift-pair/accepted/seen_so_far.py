_, x = map(int, input().split())
seen, answer = {}, "-1"
for position, price in enumerate(input().split(), 1):
    if other := seen.get(str(x - int(price))):
        answer = f"{other} {position}"
    seen[price] = position
print(answer)

# Reads the digits after the point as a number of cents.
def cents(amount):
    whole, _, part = amount.partition(".")
    return 100 * int(whole) + int(part or 0)


while (line := input()) != "0 0":
    count, left = divmod(*map(cents, line.split()))
    print(count, f"{left / 100:.2f}")

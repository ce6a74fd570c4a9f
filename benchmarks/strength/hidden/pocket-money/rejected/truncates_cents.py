# Converts to cents without rounding.
import sys

for line in sys.stdin.readlines()[:-1]:
    count, left = divmod(*(int(float(amount) * 100) for amount in line.split()))
    print(count, f"{left // 100}.{left % 100:02}")

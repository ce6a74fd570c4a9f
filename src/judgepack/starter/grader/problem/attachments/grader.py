# Sample grader. Run with: python3 grader.py
from total import total

n = int(input())
print(total(n, list(map(int, input().split()))))

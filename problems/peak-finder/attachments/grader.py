# Sample grader. Run with: python3 grader.py
import sys

from peak import find_peak

n, p = map(int, input().split())
calls = 0


def height(i):
    global calls
    calls += 1
    if not 1 <= i <= n or calls > 60:
        print("too many calls" if calls > 60 else "no such stone")
        sys.exit()
    return n - abs(i - p)


print(find_peak(n, height))

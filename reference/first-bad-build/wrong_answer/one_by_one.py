# Runs out of tests.
import sys

for build in range(1, int(input()) + 1):
    print("?", build, flush=True)
    if sys.stdin.readline() != "good\n":
        break
print("!", build)

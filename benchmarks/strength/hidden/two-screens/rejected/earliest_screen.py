# Gives each film to the screen that has been free for longest.
import sys

input()
free, shown = [0, 0], 0
for start, end in sorted((tuple(map(int, line.split())) for line in sys.stdin), key=lambda film: film[1]):
    if start >= free[0]:
        free = [free[1], end]
        shown += 1
print(shown)

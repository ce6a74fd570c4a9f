import sys

shown, running = int(input()), []
for start, end in sorted(tuple(map(int, line.split())) for line in sys.stdin):
    running = [other for other in running if other > start] + [end]
    if len(running) > 2:
        running.remove(max(running))
        shown -= 1
print(shown)

# The sweep takes a start before an end at the same moment.
import sys

events = []
shown = int(input())
for index, line in enumerate(sys.stdin):
    start, end = map(int, line.split())
    events += [(start, 0, end, index), (end, 1, end, index)]
playing = set()
for _, ends, end, index in sorted(events):
    (playing.discard if ends else playing.add)((end, index))
    if len(playing) == 3:
        playing.remove(max(playing))
        shown -= 1
print(shown)

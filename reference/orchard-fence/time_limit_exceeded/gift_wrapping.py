# Looks at every tree once for each corner of the fence.
import math
import sys

input()
trees = [tuple(map(int, line.split())) for line in sys.stdin]
start = here = min(trees)
length = 0.0
while here != start or not length:
    best = here
    for tree in trees:
        turn = (best[0] - here[0]) * (tree[1] - here[1]) - (best[1] - here[1]) * (tree[0] - here[0])
        if turn < 0 or (turn == 0 and math.dist(here, tree) > math.dist(here, best)):
            best = tree
    length += math.dist(here, best)
    here = best
print(length)

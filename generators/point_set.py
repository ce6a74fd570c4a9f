"""`point_set.py N LIMIT SHAPE`: N different points with coordinates from -LIMIT to LIMIT."""

import sys

from judgepack.shapes import Rng, points, write, write_rows

n, limit = map(int, sys.argv[1:3])
write(n)
write_rows(points(Rng(), n, -limit, limit, shape=sys.argv[3]))

"""`course_chain.py N CLOSED`: N courses that have exactly one order, or none if CLOSED is 1."""

import sys

from judgepack.shapes import Rng, graph, write, write_rows

n, closed = map(int, sys.argv[1:])
write(n, n - 1 + closed)
write_rows(*graph(Rng(), n, n - 1 + closed, "cycle" if closed else "path", directed=True))

"""Prints `array`, `tree` or `graph`."""

import sys

from cyaron import Graph, randint

if sys.argv[1] == "array":
    print(5_000_000)
    print(" ".join(str(randint(0, 10**9)) for _ in range(5_000_000)))
elif sys.argv[1] == "tree":
    print(10**6)
    print(Graph.tree(10**6).to_str(shuffle=True))
else:
    print(500_000, 10**6)
    print(Graph.UDAG(500_000, 10**6, self_loop=False, repeated_edges=False).to_str(shuffle=True))

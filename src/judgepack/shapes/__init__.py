"""Random data for generators: the same bytes from the same seed, on every machine. See docs/generators.md."""

from judgepack.shapes.against.graphs import against_dijkstra, against_spfa, against_union_find
from judgepack.shapes.against.texts import hash_collision
from judgepack.shapes.arrays import array
from judgepack.shapes.geometry import convex_polygon, doubled_area, points, simple_polygon, vectors
from judgepack.shapes.graphs import bipartite, edge_bounds, graph
from judgepack.shapes.grids import grid
from judgepack.shapes.numbers import decimal, is_prime, landmarks, log_uniform, prime, primes_between
from judgepack.shapes.output import line, ragged, rows, write, write_rows
from judgepack.shapes.ranges import intervals
from judgepack.shapes.rng import Impossible, Rng
from judgepack.shapes.texts import brackets, from_words, sentence, text, words
from judgepack.shapes.trees import Edges, parents, tree

__all__ = [
    "Edges",
    "Impossible",
    "Rng",
    "against_dijkstra",
    "against_spfa",
    "against_union_find",
    "array",
    "bipartite",
    "brackets",
    "convex_polygon",
    "decimal",
    "doubled_area",
    "edge_bounds",
    "from_words",
    "graph",
    "grid",
    "hash_collision",
    "intervals",
    "is_prime",
    "landmarks",
    "line",
    "log_uniform",
    "parents",
    "points",
    "prime",
    "primes_between",
    "ragged",
    "rows",
    "sentence",
    "simple_polygon",
    "text",
    "tree",
    "vectors",
    "words",
    "write",
    "write_rows",
]

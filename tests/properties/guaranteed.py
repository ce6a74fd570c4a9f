"""A problem for each guarantee, at a size to be chosen, with a fault that a solution of it might have."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations

from survey.fixtures import spec_of

from judgepack.properties.plane import turn

POINTS, INTERVALS = "n\nrepeat n:\n  x y", "n\nrepeat n:\n  l r"
GRID, EDGES = "n m\nrepeat n:\n  g[m]:char", "n m s t\nrepeat m:\n  u v"
MARKS = 'g in ".#ST"\ncount(g[i][j] == "S") == 1\ncount(g[i][j] == "T") == 1\n'
ROUTE = 'reachable(g != "#", g == "S", g == "T")'
PLANE = "3 <= n <= {size}\n-10^9 <= x, y <= 10^9\n"


@dataclass(frozen=True)
class Guaranteed:
    layout: str
    constraints: str
    fault: Callable[[dict], bool]
    least: str
    """One of the shortest inputs that show the fault."""

    def spec(self, size):
        return spec_of(self.layout, self.constraints.format(size=size, side=round(size**0.5)))


def distance(edges, start, goal):
    successors, found = {}, {start: 0}
    for u, v in edges:
        successors.setdefault(u, []).append(v)
    for vertex in (order := [start]):
        for other in successors.get(vertex, ()):
            if other not in found:
                found[other] = found[vertex] + 1
                order.append(other)
    return found.get(goal)


def steps_between(cells):
    return [((i, j), to) for i, j in cells for to in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)) if to in cells]


def has_a_dent(v):
    points = list(zip(v["x"], v["y"], strict=True))
    turns = [turn(points[row - 2], points[row - 1], points[row]) for row in range(len(points))]
    return min(turns) < 0 < max(turns)


def is_far(v, directed):
    edges = list(zip(v["u"], v["v"], strict=True))
    return distance(edges if directed else edges + [edge[::-1] for edge in edges], v["s"], v["t"]) >= 3


def needs_a_detour(v):
    cells = {(i, j): cell for i, row in enumerate(v["g"]) for j, cell in enumerate(row) if cell != "#"}
    start, goal = (next(at for at in cells if cells[at] == mark) for mark in "ST")
    return distance(steps_between(cells), start, goal) > abs(start[0] - goal[0]) + abs(start[1] - goal[1])


def has_a_split_row(v):
    return any("#" in row.strip("#") for row in v["g"])


def has_neighbours(v):
    return not {r + 1 for r in v["r"]}.isdisjoint(v["l"])


def has_a_point_inside(v):
    points = list(zip(v["x"], v["y"], strict=True))[:8]
    return any(min(turn(a, b, d), turn(b, c, d), turn(c, a, d)) > 0 for a, b, c, d in permutations(points, 4))


GRAPH_SIZES = "2 <= n <= {size}\n1 <= m <= {size}\ns != t\n"
GUARANTEED = {
    "convex": Guaranteed(POINTS, PLANE + "convex_polygon(x, y)", lambda v: v["n"] >= 5, "5/0 0/1 0/2 1/1 2/0 1"),
    "simple": Guaranteed(POINTS, PLANE + "simple_polygon(x, y)", has_a_dent, "4/0 0/1 1/2 0/1 2"),
    "general": Guaranteed(POINTS, PLANE + "general_position(x, y)", has_a_point_inside, "4/0 0/1 1/2 0/1 2"),
    "word": Guaranteed(
        "s:word", 's matches "[()]+"\nlen(s) <= {size}\nbalanced(s)', lambda v: "(((" in v["s"], "((()))"
    ),
    "row": Guaranteed(
        "n\ns[n]:char", '2 <= n <= {size}\ns in "()[]{{}}"\nbalanced(s)', lambda v: "([" in v["s"], "4/([])"
    ),
    "disjoint": Guaranteed(
        INTERVALS, "1 <= n <= {size}\n1 <= l <= r <= 10^9\ndisjoint(l, r)", has_neighbours, "2/1 1/2 2"
    ),
    "directed": Guaranteed(
        EDGES,
        GRAPH_SIZES + "simple(n, u -> v)\nreachable(n, u -> v, s, t)",
        lambda v: is_far(v, True),
        "4 3 1 4/1 2/2 3/3 4",
    ),
    "undirected": Guaranteed(
        EDGES, GRAPH_SIZES + "reachable(n, u, v, s, t)", lambda v: is_far(v, False), "4 3 1 4/1 2/2 3/3 4"
    ),
    "route": Guaranteed(GRID, "1 <= n, m <= {side}\n" + MARKS + ROUTE, needs_a_detour, "2 3/S#T/..."),
    "region": Guaranteed(GRID, '1 <= n, m <= {side}\ng in ".#"\nconnected(g != "#")', has_a_split_row, "2 3/.#./..."),
}

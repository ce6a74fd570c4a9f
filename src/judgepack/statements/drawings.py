"""Small trees, graphs, grids and point sets found in an input, as shapes for the report to draw."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from judgepack.language.evaluate import Instance, Unknown, evaluate, instances
from judgepack.language.model import Domain, Each, Kind, Spec, Values, Variable
from judgepack.language.structure import structure_of
from judgepack.language.walk import moved

MAX_VERTICES = 30
MAX_EDGES = 60
MAX_GRID_SIDE = 40
MAX_POINTS = 200
MAX_CASES_TRIED = 30

_STEP = 26
_PALETTE = ("#3b4252", "#e69f00", "#56b4e9", "#009e73", "#d55e00", "#cc79a7", "#f0e442", "#0072b2")
Spot = tuple[float, float]


@dataclass(frozen=True)
class Drawing:
    kind: str
    size: Spot
    weight: int
    """How much there is to see."""
    vertices: tuple[tuple[float, float, int], ...] = ()
    edges: tuple[tuple[float, float, float, float], ...] = ()
    directed: bool = False
    loops: tuple[Spot, ...] = ()
    cells: tuple[tuple[int, int, str, str], ...] = ()
    """Column, row, character and colour."""
    points: tuple[Spot, ...] = ()


def draw(spec: Spec, values: Values) -> tuple[Drawing, int | None] | None:
    """The richest drawing among the first cases, with the number of its case."""
    found = []
    for number, at in zip(range(1, MAX_CASES_TRIED + 1), instances(_case_scope(spec), values, {}), strict=False):
        try:
            drawing = next(_drawings(spec, values, at), None)
        except Unknown:
            continue
        if drawing:
            found.append((drawing, number if spec.cases else None))
    return max(found, key=lambda each: each[0].weight, default=None)


def _case_scope(spec: Spec) -> Domain:
    return Domain((Each(spec.cases.axis),) if spec.cases else ())


def _drawings(spec: Spec, values: Values, at: Instance) -> Iterator[Drawing]:
    def own(variable: Variable, depth: int) -> Any:
        """Its values in this case, if they lie in that many lists."""
        outer = [axis for axis in variable.axes[:1] if axis in at]
        if len(variable.axes) - len(outer) != depth or variable.tag:
            return None
        return values[variable.name][at[outer[0]]] if outer else values[variable.name]

    for first, last, edges, directed in _graphs(spec, values, at):
        if last - first < MAX_VERTICES and 0 < len(edges) <= MAX_EDGES:
            yield _graph(list(range(first, last + 1)), edges, directed)
    for variable in spec.variables.values():
        rows = own(variable, 1 if variable.kind is Kind.WORD else 2)
        if rows and len({len(row) for row in rows}) == 1 and 1 < max(len(rows), len(rows[0])) <= MAX_GRID_SIDE:
            marks = {str(cell) for row in rows for cell in row}
            if all(len(mark) == 1 for mark in marks) and (variable.kind is Kind.CHAR or len(marks) <= 4):
                yield _grid([[str(cell) for cell in row] for row in rows])
    x, y = (spec.variables.get(name) or spec.variables.get(name.upper()) for name in "xy")
    if x and y and x.axes == y.axes and {x.kind, y.kind} <= {Kind.INT, Kind.DECIMAL}:
        xs, ys = own(x, 1), own(y, 1)
        if xs and 1 < len(xs) <= MAX_POINTS:
            yield _points(xs, ys)


def _graphs(spec: Spec, values: Values, at: Instance) -> Iterator[tuple[int, int, list[tuple[int, int]], bool]]:
    structure = structure_of(spec)
    for graph, domain in structure.graph_claims:
        if domain == _case_scope(spec):
            rows = instances(graph.domain, values, at)
            edges = [(evaluate(graph.source, values, row), evaluate(graph.target, values, row)) for row in rows]
            yield evaluate(graph.first, values, at), evaluate(graph.last, values, at), edges, graph.directed
    for parents in structure.parent_arrays:
        # Many a list obeys `a[i] <= i` and is no tree, so the name has to say so too.
        name = parents.ref.variable
        if name.name.lower() in ("p", "par", "parent", "f", "fa") and len(name.axes) == len(at) + 1:
            child = moved(parents.expr, 1 - parents.steps)
            rows = instances(Domain(parents.domain.binders[len(at) :]), values, at)
            if edges := [(evaluate(parents.ref, values, row), evaluate(child, values, row)) for row in rows]:
                yield min(source for source, _ in edges), max(target for _, target in edges), edges, False


def _graph(vertices: list[int], edges: list[tuple[int, int]], directed: bool) -> Drawing:
    neighbours = {
        vertex: [other for edge in edges if vertex in edge for other in edge if other != vertex] for vertex in vertices
    }
    targets = {target for _, target in edges} if directed else set()
    spots: dict[int, Spot] = {}
    width = _hang(next((vertex for vertex in vertices if vertex not in targets), vertices[0]), 0, 0, neighbours, spots)
    is_tree = len(spots) == len(vertices) == len(edges) + 1
    if is_tree:
        depth = max(y for _, y in spots.values()) + 1
        spots = {vertex: ((x + 0.5) * _STEP, (y + 0.5) * _STEP * 1.3) for vertex, (x, y) in spots.items()}
        size = (width * _STEP * 1.0, depth * _STEP * 1.3)
        if size[1] > max(size[0], 8 * _STEP):  # A deep tree lies on its side.
            spots, size = {vertex: (y, x) for vertex, (x, y) in spots.items()}, (size[1], size[0])
    else:
        order, radius = list(dict.fromkeys([*spots, *vertices])), max(40.0, len(vertices) * 6.5)
        angles = {vertex: math.tau * position / len(order) for position, vertex in enumerate(order)}
        spots = {
            vertex: (22 + radius * (1 + math.sin(angle)), 22 + radius * (1 - math.cos(angle)))
            for vertex, angle in angles.items()
        }
        size = (2 * radius + 44, 2 * radius + 44)
    spots = {vertex: (round(x, 1), round(y, 1)) for vertex, (x, y) in spots.items()}
    return Drawing(
        "tree" if is_tree else "graph",
        (round(size[0]), round(size[1])),
        len(edges),
        vertices=tuple((*spot, vertex) for vertex, spot in spots.items()),
        edges=tuple((*spots[source], *spots[target]) for source, target in edges if source != target),
        directed=directed,
        loops=tuple(spots[source] for source, target in edges if source == target),
    )


def _hang(vertex: int, left: int, depth: int, neighbours: dict[int, list[int]], spots: dict[int, Spot]) -> int:
    """Give each leaf below `vertex` a column from `left` on, centre it above them, and return the next free column."""
    spots[vertex], right = (left, depth), left
    for child in neighbours.get(vertex, ()):
        if child not in spots:
            right = _hang(child, right, depth + 1, neighbours, spots)
    right = max(right, left + 1)
    spots[vertex] = ((left + right - 1) / 2, depth)
    return right


def _grid(rows: list[list[str]]) -> Drawing:
    marks = sorted({cell for row in rows for cell in row} - {".", "0"}, key=lambda mark: (mark not in "#1", mark))
    dark = bool(marks) and marks[0] in "#1"
    colours = {mark: _PALETTE[0 if mark in "#1" else 1 + (index - dark) % 7] for index, mark in enumerate(marks)}
    cells = tuple((x, y, cell, colours.get(cell, "#fff")) for y, row in enumerate(rows) for x, cell in enumerate(row))
    return Drawing("grid", (len(rows[0]) * 20, len(rows) * 20), len(cells) + len(marks) * 100, cells=cells)


def _points(xs: list[Any], ys: list[Any]) -> Drawing:
    left, top = min(xs), max(ys)
    span = max(max(xs) - left, top - min(ys)) or 1
    spots = tuple(
        (round(8 + 150 * float((x - left) / span), 1), round(8 + 150 * float((top - y) / span), 1))
        for x, y in zip(xs, ys, strict=True)
    )
    return Drawing(
        "points", (max(x for x, _ in spots) + 8, max(y for _, y in spots) + 8), len(set(spots)), points=spots
    )

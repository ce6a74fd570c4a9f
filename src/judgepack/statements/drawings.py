"""Finds what can be drawn in a small input, going by its spec. `figures` draws it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from judgepack.language.evaluate import Instance, Unknown, evaluate, instances
from judgepack.language.guarantees import targets_of
from judgepack.language.model import Domain, Expr, GraphHas, Kind, ListHas, Spec, Values, Variable
from judgepack.language.structure import plain_name, structure_of
from judgepack.language.walk import current, each_of, moved, same_numbering, variables_in
from judgepack.statements.figures import (
    DrawnEdge,
    Figure,
    brackets_figure,
    graph_figure,
    grid_figure,
    intervals_figure,
    label,
    points_figure,
)

MAX_VERTICES = 30
MAX_EDGES = 60
MAX_GRID_SIDE = 50
MAX_POINTS = 1000
"""Also of brackets."""
MAX_INTERVALS = 100
MAX_CASES_TRIED = 30
WHAT_IS_DRAWN = (
    f"pictures show graphs of up to {MAX_VERTICES} vertices and {MAX_EDGES} edges, grids of up to {MAX_GRID_SIDE} "
    f"cells a side, up to {MAX_POINTS} points or brackets, and up to {MAX_INTERVALS} disjoint intervals"
)
_PARENT_NAMES = ("p", "par", "parent", "f", "fa")


@dataclass(frozen=True)
class Picture:
    svg: str
    """A whole document, which can also stand in a page."""
    case: int | None


def picture(spec: Spec, values: Values) -> Picture | None:
    """Of the case that shows most, among the first."""
    found, scope = [], each_of(spec.cases.axis) if spec.cases else each_of()
    for number, at in enumerate(islice(instances(scope, values, {}), MAX_CASES_TRIED), 1):
        try:
            figure = next(_DrawnCase(spec, values, scope, at).figures(), None)
        except Unknown:
            continue
        if figure:
            found.append((figure.detail, Picture(figure.svg, number if spec.cases else None)))
    return max(found, key=lambda each: each[0])[1] if found else None


class _DrawnCase:
    def __init__(self, spec: Spec, values: Values, scope: Domain, at: Instance) -> None:
        self._spec, self._values, self._at = spec, values, at
        self._structure = structure_of(spec)
        self._claims = [each.body for each in spec.constraints if each.domain == scope]

    def figures(self) -> Iterator[Figure]:
        """What the constraints name comes before what only the names suggest."""
        yield from self._declared_graphs()
        yield from self._declared_lists()
        yield from self._parent_lists()
        yield from self._grids()
        yield from self._plain_edges()
        yield from self._plain_points()

    def _own(self, variable: Variable | None, depth: int) -> Any:
        """Its values in this case, if they lie in that many lists."""
        outer = [axis for axis in variable.axes[:1] if axis in self._at] if variable else []
        if not variable or len(variable.axes) - len(outer) != depth or variable.tag:
            return None
        return self._values[variable.name][self._at[outer[0]]] if outer else self._values[variable.name]

    def _rows(self, key: Sequence[Expr], domain: Domain, most: int) -> list[tuple[Any, ...]]:
        """None at all if they are too many."""
        rows = list(islice(instances(domain, self._values, self._at), most + 1))
        return [tuple(evaluate(part, self._values, row) for part in key) for row in rows] if len(rows) <= most else []

    def _declared_graphs(self) -> Iterator[Figure]:
        graphs = [claim for claim in self._claims if isinstance(claim, GraphHas)]
        for graph in graphs:
            alike = [each for each in graphs if each.key == graph.key]
            first, last = (evaluate(end, self._values, self._at) for end in (graph.first, graph.last))
            marked = [evaluate(vertex, self._values, self._at) for each in alike for vertex in each.marked]
            directed = any(each.directed for each in alike)
            yield from self._graph(graph.key, graph.domain, range(first, last + 1), directed, marked)

    def _parent_lists(self) -> Iterator[Figure]:
        for parents in self._structure.parent_arrays:
            # Many a list obeys `a[i] <= i` and is no tree, so the name has to say so too.
            name = parents.ref.variable
            if name.name.lower() in _PARENT_NAMES and self._own(name, 1):
                ends = parents.ref, moved(parents.expr, 1 - parents.steps)
                yield from self._graph(ends, Domain(parents.domain.binders[len(self._at) :]))

    def _plain_edges(self) -> Iterator[Figure]:
        """Rows `u v` of numbers up to one size. Nothing says that they have a direction."""
        u, v = (self._spec.variables.get(name) for name in "uv")
        if not (u and v and u.axes == v.axes and self._own(u, 1) and self._own(v, 1)):
            return
        first = self._spec.ranges[u.name].low
        for bound in self._structure.bounds.get(v, ()):
            if bound.is_upper and first in (0, 1) and self._own(plain_name(bound.expr), 0):
                vertices = range(int(first or 0), evaluate(bound.expr, self._values, self._at) + 1 - bound.steps)
                yield from self._graph((current(u), current(v)), each_of(u.axes[-1]), vertices)

    def _graph(
        self,
        ends: Sequence[Expr],
        domain: Domain,
        vertices: range | None = None,
        directed: bool = False,
        marked: Sequence[int] = (),
    ) -> Iterator[Figure]:
        if not (pairs := self._rows(ends, domain, MAX_EDGES)):
            return
        vertices = vertices or range(min(map(min, pairs)), max(map(max, pairs)) + 1)
        if vertices[MAX_VERTICES:] or any(end not in vertices for pair in pairs for end in pair):
            return
        names = variables_in(*ends)
        others = [each for each in self._spec.variables.values() if each not in names and self._own(each, 1)]
        beside = [each for each in others if names and same_numbering(each.axis, names[0].axis)]
        weights = [self._own(each, 1) for each in beside if len(self._own(each, 1)) == len(pairs)]
        edges = [DrawnEdge(u, v, label(*(each[row] for each in weights))) for row, (u, v) in enumerate(pairs)]
        # A list has a value for each vertex if the size that counts the vertices gives its length.
        lists = [axis for uses in self._structure.sizes.values() if {*names} & {*uses.labels} for axis in uses.lists]
        columns = [self._own(each, 1) for each in others if each.axis in lists and each not in beside]
        columns = [column for column in columns if len(column) == len(vertices)]
        notes = {vertex: label(*(column[row] for column in columns)) for row, vertex in enumerate(vertices)}
        yield graph_figure(vertices, edges, directed, marked, notes)

    def _declared_lists(self) -> Iterator[Figure]:
        claims = [claim for claim in self._claims if isinstance(claim, ListHas) and claim.prop.drawn_as]
        for claim in sorted(claims, key=lambda claim: claim.prop.drawn_as != "polygon"):
            kind = claim.prop.drawn_as
            rows = self._rows(claim.key, claim.domain, MAX_INTERVALS if kind == "intervals" else MAX_POINTS)
            if kind == "brackets":
                if 0 < len(brackets := "".join(text for (text,) in rows)) <= MAX_POINTS:
                    yield brackets_figure(brackets)
            elif rows and kind == "intervals":
                yield intervals_figure(rows)
            elif rows:
                # The points themselves, though a clockwise polygon is declared as `convex_polygon(x, -y)`.
                names = sorted((target.ref for target in targets_of(claim)), key=lambda ref: ref.variable.name)
                yield points_figure(self._rows(names or claim.key, claim.domain, MAX_POINTS), kind == "polygon")

    def _grids(self) -> Iterator[Figure]:
        for variable in self._spec.variables.values():
            rows = self._own(variable, 1 if variable.kind is Kind.WORD else 2)
            if rows and len({len(row) for row in rows}) == 1 and 1 < max(len(rows), len(rows[0])) <= MAX_GRID_SIDE:
                cells = [[str(cell) for cell in row] for row in rows]
                marks = {cell for row in cells for cell in row}
                if marks and all(len(mark) == 1 for mark in marks) and (variable.kind is Kind.CHAR or len(marks) <= 4):
                    yield grid_figure(cells, self._walls(variable, [cell for row in cells for cell in row]))

    def _walls(self, grid: Variable, cells: Sequence[str]) -> set[str]:
        """What a route may not use, or else what usually stands for a wall."""
        for claim in self._claims:
            if isinstance(claim, ListHas) and claim.prop.is_of_grid and grid in variables_in(claim.key[1]):
                flags = self._rows(claim.key[1:2], claim.domain, len(cells))
                return {*cells} - {cell for cell, (is_open,) in zip(cells, flags, strict=False) if is_open}
        return {"#", "1"}

    def _plain_points(self) -> Iterator[Figure]:
        x, y = (self._spec.variables.get(name) or self._spec.variables.get(name.upper()) for name in "xy")
        if x and y and x.axes == y.axes and {x.kind, y.kind} <= {Kind.INT, Kind.DECIMAL}:
            xs, ys = self._own(x, 1), self._own(y, 1)
            if xs and ys and 1 < len(xs) <= MAX_POINTS:
                yield points_figure(self._rows((current(x), current(y)), each_of(x.axes[-1]), MAX_POINTS), False)

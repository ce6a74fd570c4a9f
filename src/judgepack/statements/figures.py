"""Graphs, grids, points, intervals and brackets as SVG that needs no style sheet."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple
from xml.etree import ElementTree

from judgepack.language.write import show

Spot = complex
"""x to the right and y downwards, in pixels."""

_INK, _FAINT, _ACCENT, _TINT, _PAPER = "#2e3440", "#7b8494", "#0072b2", "#d7ebf8", "#fff"
_MARK_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#d55e00", "#cc79a7", "#f0e442", "#0072b2")
_RADIUS = 10
_LETTER_WIDTH = 6.4
_PLOT = 240
"""The longer side of a set of points."""
_MOST_NUMBERED = 24
_LONGEST_LABEL = 14


@dataclass(frozen=True)
class Figure:
    svg: str
    detail: int
    """How much there is to see."""


class DrawnEdge(NamedTuple):
    source: int
    target: int
    weight: str = ""


class _Canvas:
    """Grows to hold what is put on it."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._shapes: list[ElementTree.Element] = []
        self._texts: list[ElementTree.Element] = []
        self._extremes: list[Spot] = []

    def add(self, tag: str, reaching: Sequence[Spot], **attributes: Any) -> ElementTree.Element:
        self._extremes += reaching
        element = _element(tag, **attributes)
        (self._texts if tag == "text" else self._shapes).append(element)
        return element

    def line(self, spots: Sequence[Spot], tag: str = "polyline", **attributes: Any) -> None:
        self.add(tag, spots, points=" ".join(map(_pair, spots)), stroke_linejoin="round", **attributes)

    def circle(self, at: Spot, radius: float, **attributes: Any) -> None:
        corner = radius * (1 + 1j)
        self.add("circle", [at - corner, at + corner], cx=at.real, cy=at.imag, r=radius, **attributes)

    def box(self, at: Spot, size: Spot, **attributes: Any) -> None:
        self.add("rect", [at, at + size], x=at.real, y=at.imag, width=size.real, height=size.imag, **attributes)

    def text(self, at: Spot, text: str, fill: str = _INK, backed: bool = False) -> None:
        """Centred. A text that is `backed` hides the lines under it."""
        half = complex(len(text) * _LETTER_WIDTH / 2 + 1, 5.5)
        if backed:
            self.box(at - half, 2 * half, fill=_PAPER, opacity=0.9)
        self.add("text", [at - half, at + half], x=at.real, y=at.imag + 3.5, fill=fill).text = text

    def figure(self, detail: int) -> Figure:
        xs, ys = [spot.real for spot in self._extremes], [spot.imag for spot in self._extremes]
        left, top = math.floor(min(xs)) - 4, math.floor(min(ys)) - 4
        width, height = math.ceil(max(xs)) + 4 - left, math.ceil(max(ys)) + 4 - top
        root = _element(
            "svg", xmlns="http://www.w3.org/2000/svg", role="img", aria_label=self._kind, width=width, height=height
        )
        root.attrib |= {"viewBox": f"{left} {top} {width} {height}", "text-anchor": "middle"}
        root.attrib |= {"font-family": "sans-serif", "font-size": "10"}
        root.extend([_element("rect", x=left, y=top, width=width, height=height, fill=_PAPER)])
        root.extend([*self._shapes, *self._texts])
        return Figure(ElementTree.tostring(root, "unicode"), detail)


def _element(tag: str, **attributes: Any) -> ElementTree.Element:
    spelt = {name.replace("_", "-"): value for name, value in attributes.items()}
    return ElementTree.Element(
        tag, {name: f"{round(value, 1):g}" if isinstance(value, float) else str(value) for name, value in spelt.items()}
    )


def _pair(spot: Spot) -> str:
    return f"{round(spot.real, 1):g},{round(spot.imag, 1):g}"


def label(*values: Any) -> str:
    text = ", ".join(show(value) for value in values if value is not None)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _unit(direction: Spot) -> Spot:
    return direction / abs(direction) if direction else -1j


# Graphs


def graph_figure(
    vertices: Sequence[int],
    edges: Sequence[DrawnEdge],
    directed: bool,
    marked: Collection[int],
    notes: Mapping[int, str],
) -> Figure:
    """`notes` stand beside their vertices."""
    widest = max(map(len, [*(edge.weight for edge in edges), *notes.values()]), default=0)
    spots, is_tree = _placed(vertices, edges, directed, step=28 + widest * _LETTER_WIDTH + 6 * bool(widest))
    canvas, centre = _Canvas("tree" if is_tree else "graph"), sum(spots.values()) / len(spots)
    parallel, drawn = Counter(frozenset(edge[:2]) for edge in edges), Counter[frozenset[int]]()
    weights: list[tuple[Spot, str]] = []
    for source, target, weight in edges:
        ends = frozenset((source, target))
        if source == target:
            places = [_loop(canvas, spots[source], _unit(spots[source] - centre), drawn[ends], weight)]
        else:
            # Edges between the same two vertices bow to either side, whichever way each of them points.
            bow = (drawn[ends] - (parallel[ends] - 1) / 2) * (1 if source < target else -1)
            places = _edge(canvas, spots[source], spots[target], bow, directed)
        drawn[ends] += 1
        if weight:
            weights.append((_clear_place(places, weights, weight), weight))
    for at, weight in weights:
        canvas.text(at, weight, _ACCENT, backed=True)
    for vertex, spot in spots.items():
        canvas.circle(spot, _RADIUS, fill=_MARK_COLOURS[0] if vertex in marked else _PAPER, stroke=_FAINT)
        canvas.text(spot, label(vertex))
        if note := notes.get(vertex):
            side = -1 if spot.real < centre.real - 1 and not is_tree else 1
            canvas.text(
                spot + side * (_RADIUS + 3 + len(note) * _LETTER_WIDTH / 2), note, _MARK_COLOURS[3], backed=True
            )
    return canvas.figure(len(edges))


def _edge(canvas: _Canvas, start: Spot, end: Spot, bow: float, directed: bool) -> list[Spot]:
    """Gives the places for its weight, the best first."""
    control = (start + end) / 2 + _unit(end - start) * 1j * bow * 30
    arriving = _unit(end - control)
    start, end = start + _unit(control - start) * _RADIUS, end - arriving * _RADIUS
    path = f"M{_pair(start)} Q{_pair(control)} {_pair(end)}"
    canvas.add("path", [(start + 2 * control + end) / 4], d=path, fill="none", stroke=_FAINT)
    if directed:
        canvas.line([end, end - arriving * (8 + 3j), end - arriving * (8 - 3j)], "polygon", fill=_INK)
    shares = (0.42, 0.3, 0.6, 0.2, 0.7) if directed else (0.5, 0.35, 0.65, 0.22, 0.78)
    return [(1 - share) ** 2 * start + 2 * share * (1 - share) * control + share**2 * end for share in shares]


def _clear_place(places: Sequence[Spot], weights: Sequence[tuple[Spot, str]], weight: str) -> Spot:
    def covered(place: Spot) -> int:
        gaps = ((place - at, (len(weight) + len(other)) * _LETTER_WIDTH / 2) for at, other in weights)
        return sum(abs(gap.real) < width + 4 and abs(gap.imag) < 13 for gap, width in gaps)

    return min(places, key=covered)


def _loop(canvas: _Canvas, vertex: Spot, outwards: Spot, earlier: int, weight: str) -> Spot:
    radius = 7.0 + 5 * earlier
    canvas.circle(vertex + outwards * (_RADIUS + radius - 3), radius, fill="none", stroke=_FAINT)
    return vertex + outwards * (_RADIUS + 2 * radius + 5 + abs(outwards.real) * len(weight) * _LETTER_WIDTH / 2)


def _placed(
    vertices: Sequence[int], edges: Sequence[DrawnEdge], directed: bool, step: float
) -> tuple[dict[int, Spot], bool]:
    """A tree hangs from its root, and any other graph lies on a circle. Also tells which it is."""
    neighbours = {
        vertex: [other for edge in edges if vertex in edge[:2] for other in edge[:2] if other != vertex]
        for vertex in vertices
    }
    targets = {edge.target for edge in edges} if directed else set()
    spots: dict[int, Spot] = {}
    width = _hang(next((vertex for vertex in vertices if vertex not in targets), vertices[0]), 0, 0, neighbours, spots)
    if len(spots) == len(vertices) == len(edges) + 1:
        if max(spot.imag for spot in spots.values()) > max(width, 6):  # A deep tree lies on its side.
            return {vertex: complex(spot.imag * (step + 10), spot.real * 34) for vertex, spot in spots.items()}, True
        level = 38 if step < 30 else 54
        return {vertex: complex(spot.real * step, spot.imag * level) for vertex, spot in spots.items()}, True
    order = list(dict.fromkeys([*spots, *vertices]))
    radius = max(len(order) * (step + 14) / math.tau, 40 if step < 30 else 85)
    return {vertex: radius * 1j ** (4 * place / len(order) - 1) for place, vertex in enumerate(order)}, False


def _hang(vertex: int, left: int, depth: int, neighbours: dict[int, list[int]], spots: dict[int, Spot]) -> int:
    """Give each leaf below `vertex` a column from `left` on, centre it above them, and return the next free column."""
    spots[vertex], right = 0, left
    for child in neighbours.get(vertex, ()):
        if child not in spots:
            right = _hang(child, right, depth + 1, neighbours, spots)
    right = max(right, left + 1)
    spots[vertex] = complex((left + right - 1) / 2, depth)
    return right


# Grids


def grid_figure(rows: Sequence[Sequence[str]], walls: Collection[str]) -> Figure:
    blanks = {".", "0", " "}.difference(walls)
    marks = sorted({cell for row in rows for cell in row}.difference(blanks, walls))
    colours = {mark: _MARK_COLOURS[index % len(_MARK_COLOURS)] for index, mark in enumerate(marks)}
    canvas, side = _Canvas("grid"), max(min(20, 600 // max(len(rows), len(rows[0]))), 4)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            fill = _INK if cell in walls else colours.get(cell, _PAPER)
            canvas.box(complex(x, y) * side, side * (1 + 1j), fill=fill, stroke="#d8dee9", stroke_width=0.5)
            if cell in marks and side >= 10:
                canvas.text(complex(x + 0.5, y + 0.5) * side, cell)
    return canvas.figure(len(rows) * len(rows[0]) + len(marks) * 100)


# Points, intervals and brackets


def points_figure(points: Sequence[tuple[Any, Any]], joined: bool) -> Figure:
    """Both axes have one scale. The corners of a polygon are numbered, which shows the way that it goes round."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), max(ys)
    span = max(max(xs) - left, top - min(ys)) or 1
    spots = [_PLOT * complex((x - left) / span, (top - y) / span) for x, y in points]
    canvas = _Canvas("polygon" if joined else "points")
    if joined:
        canvas.line(spots, "polygon", fill=_TINT, stroke=_ACCENT)
    centre = sum(spots) / len(spots)
    for number, spot in enumerate(spots, 1):
        canvas.circle(spot, 2.5 if len(spots) <= 100 else 1.0, fill=_INK)
        if len(spots) <= _MOST_NUMBERED and all(abs(spot - other) > 8 for other in spots[: number - 1]):
            canvas.text(spot + _unit(spot - centre) * 11, str(number), _FAINT)
    return canvas.figure(len({_pair(spot) for spot in spots}))


def intervals_figure(intervals: Sequence[tuple[int, int]]) -> Figure:
    """One to a line, in the order of the input."""
    low, high = min(map(min, intervals)), max(map(max, intervals))
    canvas, line = _Canvas("intervals"), 14 if len(intervals) <= _MOST_NUMBERED else 4
    for row, (left, right) in enumerate(intervals):
        start, end = (_PLOT * ((each - low) / (high + 1 - low)) for each in (left, right + 1))
        canvas.box(complex(0, row * line), complex(_PLOT, line * 0.6), fill=_TINT)
        canvas.box(complex(start, row * line), complex(max(end - start, 1.0), line * 0.6), fill=_ACCENT)
        if len(intervals) <= _MOST_NUMBERED:
            text = f"[{label(left)}, {label(right)}]"
            canvas.text(complex(_PLOT + 6 + len(text) * _LETTER_WIDTH / 2, (row + 0.3) * line), text)
    return canvas.figure(len(intervals))


def brackets_figure(brackets: Sequence[str]) -> Figure:
    """How deep each place is nested."""
    depths = [0, *accumulate(1 if bracket in "([{" else -1 for bracket in brackets)]
    step, rise = min(12.0, 400 / len(brackets)), min(12.0, 160 / max(*depths, 1))
    canvas = _Canvas("brackets")
    canvas.line([complex(at * step, -depth * rise) for at, depth in enumerate(depths)], fill=_TINT, stroke=_ACCENT)
    for at, bracket in enumerate(brackets if step >= 6 else ()):
        canvas.text(complex((at + 0.5) * step, 10), bracket)
    return canvas.figure(len(brackets))

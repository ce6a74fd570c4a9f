"""The tests that a careful setter would write for an input of this kind, the most telling first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.preferences import competing_sizes
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.style import MANY, Style
from judgepack.language.structure import structure_of
from judgepack.properties.parts import Demand


@dataclass(frozen=True)
class Outline:
    name: str
    description: str
    style: Style
    large: bool = False
    """Whether it is at full size; the plan decides how many cases of that size it can afford."""

    def restyled(self, **changes: Any) -> Outline:
        return replace(self, style=replace(self.style, **changes))


_LOWEST: Mapping[str, Any] = {"numbers": "min", "arrays": "min", "texts": "min", "grids": "empty"}
_HIGHEST: Mapping[str, Any] = {"numbers": "max", "arrays": "max", "texts": "max", "grids": "full"}
_MIXED: Mapping[str, Any] = dict.fromkeys(("numbers", "arrays", "texts", "trees", "graphs", "grids"), "mixed")
_LADDERS: Mapping[str, tuple[str, ...]] = {
    "trees": ("path", "star", "caterpillar", "binary", "deep", "broom", "ordered-path", "shallow", "spider"),
    "graphs": ("path", "complete", "sparse", "cycle", "star", "grid", "components", "bipartite", "dense"),
    "grids": ("sparse", "snake", "maze", "checkerboard", "spiral", "dense", "border"),
    "texts": (
        *("two-letters", "periodic", "one-off", "palindrome", "fibonacci", "thue-morse", "sample-words", "runs"),
        "sorted",
    ),
    "arrays": (
        *("sorted", "reversed", "pairs", "extremes", "few-values", "log-uniform", "constant", "near-max", "distinct"),
        *("powers-of-two", "primes", "nearly-sorted", "mountain", "zigzag", "composite", "runs"),
    ),
    "ranges": ("long", "short", "nested", "random", "point", "prefix", "random", "disjoint", "suffix"),
    "numbers": (
        *("near-max", "log-uniform", "extremes", "powers-of-two", "primes", "powers-of-ten", "squares", "limits"),
        *("composite", "middle", "near-min", "mixed"),
    ),
}
"""For each kind of data, its shapes in the order in which they tend to expose wrong and slow solutions."""
_PARAMETERS = ("random", "log-uniform", "middle", "random", "max", "near-min", "random", "near-max")
"""Shapes for single numbers that stand beside a main kind of data, as the k beside an array."""
_PACKED = 1000
"""Small cases in one file: enough to list the tiny ones, and few enough for a brute force."""


def kinds_in(analysis: Analysis) -> list[str]:
    """The kinds of data that the input has, the one that most shapes a solution's work first."""
    roles = {step.role for step in analysis.steps.values()}
    encoded, spec = analysis.encoded, analysis.encoded.spec
    is_tree = any(Demand.TREE in graph.demand for graph in structure_of(spec).graphs.values())
    # A list of words whose length is tied to another name is a grid.
    rows_of_text = any(
        text.is_text and text.axis not in (None, spec.case_axis) and analysis.steps[length].varying_limits
        for text, length in encoded.measures.items()
    )
    found = {
        "trees": Role.PARENT in roles or is_tree,
        "graphs": Role.EDGE in roles and not is_tree,
        "grids": Role.GRID in roles or rows_of_text,
        "texts": bool(roles & {Role.TEXT, Role.LETTER}),
        "arrays": Role.ARRAY in roles,
        "ranges": Role.RANGE in roles,
        "numbers": bool(roles & {Role.NUMBER, Role.PORTION}),
    }
    return [kind for kind, present in found.items() if present] or ["numbers"]


def inner_sizes(analysis: Analysis) -> list[Step]:
    """The sizes that each case or row has for itself."""
    return [step for step in analysis.steps.values() if step.role in (Role.SIZE, Role.PORTION) and step.axis]


def outlines(analysis: Analysis) -> list[Outline]:
    small, large = list(_small(analysis)), list(_large(analysis))
    if not any(step.role in (Role.SIZE, Role.PORTION, Role.CASES) for step in analysis.steps.values()):
        large = list(map(_without_size, large))
    # The plan takes a prefix of this list, a short one for a subtask, so small and large tests alternate.
    first = [*small[:1], *large[:2], *small[1:3], *large[2:6], *small[3:6], *large[6:14]]
    return [*first, *small[6:], *large[14:], *_more()]


def _without_size(outline: Outline) -> Outline:
    """For an input whose size is fixed."""
    name = outline.name.removeprefix("largest").lstrip("-") or "random"
    description = (
        outline.description.removeprefix("the largest sizes").lstrip(",; ").replace("and values", "the largest values")
    )
    return replace(outline, name=name, description=description)


def _more() -> Iterator[Outline]:
    """Cheap tests for the places that are left."""
    for index, cap in enumerate((6, 20, 300, 4, 12, 50, 200, 7, 9, 40, 2000, 5), 1):
        numbers = ("mixed", "log-uniform", "extremes")[index % 3]
        style = Style(cap=cap, cases=100, volume=100_000, **{**_MIXED, "numbers": numbers})
        yield Outline(f"mixed-{index}", f"sizes up to {cap}, values of every size", style)


def _small(analysis: Analysis) -> Iterator[Outline]:
    has_cases = analysis.encoded.spec.cases is not None
    many = ", many different cases" if has_cases else ""
    packed = Style(cases=_PACKED, different=True, volume=200_000)
    capped = packed if has_cases else replace(packed, size="large")  # A lone case should be near its cap.
    smallest = Style(size="smallest", cases=1)
    yield Outline("smallest", "the smallest sizes and values", replace(smallest, **_LOWEST))
    yield Outline("tiny", f"tiny sizes and values{many}", replace(capped, cap=3, spread=2))
    yield Outline("small", f"small sizes and values{many}", replace(capped, cap=8, spread=8, trees="mixed"))
    medium = replace(capped, cap=100, **_MIXED) if has_cases else replace(capped, cap=100, spread=100)
    yield Outline("medium", f"sizes up to 100{many}", medium)
    yield Outline("smallest-max", "the smallest sizes with the largest values", replace(smallest, **_HIGHEST))
    yield Outline("small-mixed", f"small sizes, values of every size{many}", replace(packed, cap=10, **_MIXED))
    thousand = Style(size="large", cap=1000, cases=5 if inner_sizes(analysis) else _PACKED, spread=1000, volume=500_000)
    yield Outline("thousand", "sizes and values up to 1000", thousand)
    extremes = replace(packed, cap=5, numbers="extremes", arrays="extremes", texts="two-letters")
    yield Outline("small-extremes", f"small sizes, extreme values{many}", extremes)
    if not has_cases:  # One case to a file says little, so small inputs then need more files.
        for cap, spread in (2, 3), (5, 2), (15, 4), (30, 30):
            style = Style(size="large", cap=cap, spread=spread)
            yield Outline(f"small-{cap}", f"sizes up to {cap}, values up to {spread}", style)


def _large(analysis: Analysis) -> Iterator[Outline]:
    kinds, competing = kinds_in(analysis), competing_sizes(analysis)
    base = Style(size="largest", form="square" if competing else "")

    def largest(name: str, description: str, **changes: Any) -> Outline:
        return Outline(f"largest-{name}".lower(), description, replace(base, **changes), large=True)

    yield Outline("largest", "the largest sizes, random values", base, large=True)
    yield largest("max", "the largest sizes and values, where sums overflow", **_HIGHEST, trees="deep")
    shaped = list(_shaped(base, kinds))
    yield from shaped[:2]
    yield from _splits(analysis, base)
    yield largest("min", "the largest sizes, the smallest values", **_LOWEST)
    yield largest("tiny-range", "the largest sizes, values close to zero", spread=1 if "arrays" in kinds else 2)
    if competing:
        first, second = competing[0].name, competing[-1].name
        yield largest(first, f"{first} as large as {second} allows", form="", grids="sparse")
        yield largest(second, f"{second} as large as {first} allows", form="wide", grids="sparse")
    if analysis.encoded.spec.tags:
        for shape in ("in-blocks", "one-kind", "mostly-one-kind"):
            yield largest(shape, f"the largest sizes, queries {shape.replace('-', ' ')}", queries=shape, ranges="long")
    yield from shaped[2:]


def _shaped(base: Style, kinds: list[str]) -> Iterator[Outline]:
    """The shapes of the first kind of data, each beside a shape of every other kind; then those of the second."""
    ladders = {kind: cycle(_LADDERS[kind] if kind != "numbers" or kind == kinds[0] else _PARAMETERS) for kind in kinds}
    names: set[str] = set()
    for lead in kinds[:1] + [kind for kind in kinds[1:2] if kind != "numbers"]:
        for _ in _LADDERS[lead]:
            shapes: dict[str, Any] = {kind: next(ladders[kind]) for kind in kinds[kinds.index(lead) :]}
            style = replace(base, **shapes, form=shapes.get("graphs", base.form))
            if (name := shapes[lead]) not in names and name != "random":
                names.add(name)
                described = ", ".join(f"{kind} {shape}" for kind, shape in shapes.items() if shape != "random")
                yield Outline(f"largest-{name}", f"the largest sizes; {described}", style, True)


def _splits(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Ways to fill a file with cases, or a list with lists."""
    inner = inner_sizes(analysis)
    if analysis.encoded.spec.cases and inner:
        yield Outline("most-cases", "as many cases as allowed", replace(base, size="random", cases=MANY, **_MIXED))
    if any(not total.fact.derived for step in inner for total in step.sums):
        lopsided = replace(base, cases=MANY, split="one-huge", numbers="max")
        yield Outline("one-huge", "one huge part and many tiny ones", lopsided)
        if analysis.encoded.spec.cases:
            yield Outline(
                "uneven-cases", "cases of uneven sizes that fill the total", replace(base, cases=12, split="uneven")
            )
        else:
            yield Outline("few-long", "fewer and longer lists", replace(base, cap=500, numbers="max"))

"""The tests of full size, the most telling first. Each combines a shape for every kind of data with corners."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.points import FEW_VALUES
from judgepack.generation.analysis.preferences import (
    LONGEST,
    competing_sizes,
    inner_sizes,
    starts_a_range_of_positions,
    text_lengths,
)
from judgepack.generation.analysis.steps import Role
from judgepack.generation.analysis.tags import tags_in
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.planning.aimed import aimed_outlines
from judgepack.generation.planning.corners import Corners
from judgepack.generation.planning.outline import (
    HIGHEST,
    LOWEST,
    MIXED,
    Outline,
    arrays_in,
    has_twin_lists,
    kinds_in,
    largest,
    shapes_of_order,
    with_shapes,
)
from judgepack.generation.planning.proportions import with_half_a_budget, with_narrow_range, within_the_sum
from judgepack.generation.style import MANY, WORST_CASES, Style
from judgepack.language.guarantees import guarantee_shapes
from judgepack.shapes.against.graphs import WORST_GRAPHS

_LADDERS: Mapping[str, tuple[str, ...]] = {
    "trees": (
        *("path", "star", "caterpillar", "binary", "against-ancestors", "broom", "ordered-path", "deep"),
        *("shallow", "spider"),
    ),
    "graphs": (
        *("against-spfa", "against-union-find", "complete", "cycle", "components", "against-dijkstra", "ladder"),
        *("meshed", "dense", "rings", "star", "sparse", "grid", "path", "bipartite"),
    ),
    "grids": ("sparse", "snake", "maze", "checkerboard", "spiral", "dense", "border"),
    "texts": (
        *("two-letters", "against-matching", "alternating", "one-off", "against-hash", "periodic", "palindrome"),
        *(
            "fibonacci",
            "short-runs",
            "blocks",
            "near-words",
            "runs",
            "sample-words",
            "thue-morse",
            "nearly-alternating",
            "sorted",
        ),
    ),
    "arrays": (
        *("sorted", "counting-down", "some-min", "pairs", "extremes", "blocks", "distinct", "counting-up"),
        *("skewed", "log-uniform", "multiples", "few-values", "constant", "reversed", "near-max", "powers-of-two"),
        *("primes", "nearly-sorted", "mountain", "zigzag", "composite", "runs"),
    ),
    "ranges": ("long", "short", "nested", "random", "point", "prefix", "random", "disjoint", "suffix"),
    "queries": ("random", "in-mirrored-blocks", "alternating", "random", "in-mirrored-blocks"),
    "numbers": (
        *("near-max", "log-uniform", "powers-of-two", "primes", "squares", "powers-of-ten", "composite", "extremes"),
        *("middle", "near-min", "mixed"),
    ),
}
"""For each kind of data, its shapes in the order in which they tend to expose wrong and slow solutions."""
_OVER_A_LIST = ("long", "random", "nested", "prefix", "random", "long", "short", "suffix")
"""Shapes for the ranges of a list. Those that are a few positions long see nothing of the list's own shape."""
_PARAMETERS = ("random", "log-uniform", "middle", "random", "max", "near-min", "random", "near-max")
"""Shapes for single numbers that stand beside a main kind of data, as the k beside an array."""
_MAIN, _FEWEST_SHAPES = 14, 6
"""About how many full-size tests any input has, and how many of those are for shapes at the least."""
_HASHED = 1024
"""The length from which a text has room for `against-hash`."""
_SELDOM_REPEATED = 10
"""With so many times more values than elements, a random list is nearly distinct."""


def large_outlines(analysis: Analysis, corners: Corners) -> tuple[list[Outline], list[Outline]]:
    """Those that every suite should have, and some more."""
    kinds, competing = kinds_in(analysis), competing_sizes(analysis)
    base = Style(size="largest", form="square" if competing else "", asks=True)
    # Blocks let updates pile up, and ask every kind of question both before and after.
    in_blocks = replace(base, queries="in-mirrored-blocks")
    deepest = {"trees": "deep"} | ({"graphs": "path"} if "graphs" in kinds else {})
    heaviest = with_shapes(in_blocks, {**HIGHEST, **deepest})
    few = replace(base, spread=1 if "arrays" in kinds else 2)
    first = [
        Outline("largest", "the largest sizes, random values", base, large=True),
        Outline("largest-max", "the largest sizes and values, where sums overflow", heaviest, large=True),
    ]
    plain = [
        *_splits(analysis, base),
        largest("min", "the smallest values", replace(in_blocks, **LOWEST, asks=False)),
        largest("tiny-range", "values close to zero", few),
        *with_narrow_range(analysis, in_blocks),
        *with_half_a_budget(analysis, base),
        *within_the_sum(analysis, base),
    ]
    for size in competing:
        longest = replace(base, form=LONGEST + size.name, grids="sparse" if "grids" in kinds else "random")
        plain.append(largest(size.name, f"{size.name} first", longest))
        few_values = replace(few, form=longest.form)
        plain.append(largest(f"{size.name}-tiny-range", f"{size.name} first; values close to zero", few_values))
    for shape in ("in-blocks", "one-kind") if tags_in(analysis) else ():
        style = replace(base, queries=shape, ranges="long")
        plain.append(largest(shape, f"queries {shape.replace('-', ' ')}", style))
    if "graphs" in kinds and "arrays" in kinds:  # Every other shape of a graph comes with a shape for its weights.
        plain.insert(0, largest("long-path", "one long path, random values", with_shapes(base, {"graphs": "path"})))
    if has_twin_lists(analysis):
        plain.append(largest("shuffled", "one list is another, shuffled", replace(base, echo="shuffled")))
        plain.append(largest("rotated", "one list is another, rotated", replace(base, echo="rotated")))
    corners.cover(sizes="high", values="high")
    corners.cover(sizes="high", values="low")
    shaped = _shaped(analysis, base, corners)
    count = max(_MAIN - len(first) - len(plain), _FEWEST_SHAPES, len(guarantee_shapes(analysis.encoded.spec)))
    main = list(islice(shaped, _FEWEST_SHAPES if kinds == ["numbers"] and not analysis.encoded.spec.cases else count))
    worst = _worst_cases_beside(main, analysis, base)
    rest = islice(_shaped(analysis, base, Corners(analysis, most_names=0)), len(main), None)
    more = [each for each in rest if not each.style.is_worst_case]
    aimed = aimed_outlines(analysis, base)
    telling = [*first, *main[:2], *worst, *plain[:2], *aimed[:1], *main[2:4]]
    return [*telling, *aimed[1:], *plain[2:], *main[4:]], more


def _worst_cases_beside(main: list[Outline], analysis: Analysis, base: Style) -> list[Outline]:
    """Those that it lacks. Each stands alone, since the shape of a guarantee, say, may undo it."""
    return [
        largest(shape, f"{kind} {shape}", with_shapes(base, {kind: shape}))
        for kind in kinds_in(analysis)
        for shape in _ladder(analysis, kind)
        if shape in WORST_CASES.get(kind, ()) and not any(getattr(each.style, kind) == shape for each in main)
    ]


def _ladder(analysis: Analysis, kind: str) -> tuple[str, ...]:
    """Without the shapes that the input has no room for, or no need of."""
    spec, steps = analysis.encoded.spec, analysis.steps.values()
    if kind == "guarantees":
        return guarantee_shapes(spec)
    if kind == "arrays" and (orders := shapes_of_order(analysis)):
        return orders
    ends = {step.variable for step in steps if step.role is Role.EDGE} | vertices_of(spec).loose_ends
    targets = vertices_of(spec).targets
    edge_lists = {end.axis for end in ends}
    has_weights = any(step.axis in edge_lists and step.variable not in ends | targets for step in arrays_in(analysis))
    longest = max((step.high or 0 for step in steps if step.role is Role.SIZE), default=0)
    ranges = [step.span + 1 for step in steps if step.role is Role.ARRAY and not step.distinct]
    suits = {
        "distinct": any(longest <= values <= _SELDOM_REPEATED * longest for values in ranges),
        "against-spfa": has_weights,
        "against-dijkstra": has_weights,
        "against-matching": len(text_lengths(spec)) > 1,
        "against-hash": longest >= _HASHED,
    }
    ladder = [shape for shape in _LADDERS[kind] if suits.get(shape, True)]
    if kind == "graphs" and vertices_of(spec).queried:  # Only there does a query cost a naive solution much.
        ladder.sort(key=lambda shape: shape != "star")
    return tuple(ladder)


def _shaped(analysis: Analysis, base: Style, corners: Corners) -> Iterator[Outline]:
    """The shapes of the first kind of data, each beside a shape of every other kind; then those of the second."""
    leads = kinds_in(analysis)
    kinds = [*leads, "queries"] if tags_in(analysis) else leads
    ladders = {kind: _PARAMETERS if kind == "numbers" != kinds[0] else _ladder(analysis, kind) for kind in kinds}
    for kind in kinds[1:]:
        ladders[kind] = tuple("random" if shape in WORST_CASES.get(kind, ()) else shape for shape in ladders[kind])
    if any(starts_a_range_of_positions(analysis, step) for step in analysis.steps.values()):
        ladders["ranges"] = _OVER_A_LIST
    turns = {kind: cycle(ladder) for kind, ladder in ladders.items()}
    names: set[str] = set()
    for lead in leads[:1] + [kind for kind in leads[1:2] if kind != "numbers"]:
        for index in range(len(ladders[lead])):
            shapes: dict[str, Any] = {kind: next(turns[kind]) for kind in kinds[kinds.index(lead) :]}
            if (name := shapes[lead]) in names or name == "random":
                continue
            names.add(name)
            style = replace(with_shapes(base, shapes), asks=index % 4 != 3)
            # Limits are mostly even, and a problem may be easy at every even size.
            style = replace(style, is_one_short=index % 2 == 1 and not style.is_worst_case)
            if lead != "numbers" and name not in (*WORST_GRAPHS, "against-matching") and index % 3 != 2:
                free = [*corners.numbers, *_beside_the_shape(analysis, corners, lead)]
                style = replace(style, levels=corners.at_full_size(free))
            parts = [(kind, shape) for kind, shape in shapes.items() if shape != "random"]
            yield largest(name, ", ".join(f"{what} {how}" for what, how in (*parts, *style.levels)), style)


def _beside_the_shape(analysis: Analysis, corners: Corners, lead: str) -> list[str]:
    """The arrays that may be held at a level. Queries are about all positions, and an array's shape needs an array.

    That is the first with many values.
    """
    targets = {each.name for each in vertices_of(analysis.encoded.spec).targets}
    names = [name for name in corners.arrays if name not in targets]
    if lead != "arrays":
        return names
    wide = {step.variable.name for step in analysis.steps.values() if step.span >= FEW_VALUES}
    shaped = next((at for at, name in enumerate(names) if name in wide), 0)
    return names[shaped + 1 :]


def _splits(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Ways to fill a file with cases, or a list with lists."""
    inner = inner_sizes(analysis)
    if analysis.encoded.spec.cases and inner:
        yield Outline("most-cases", "as many cases as allowed", replace(base, size="random", cases=MANY, **MIXED))
    if any(not total.fact.derived for step in inner for total in step.sums):
        lopsided = replace(base, cases=MANY, split="one-huge", numbers="max")
        yield Outline("one-huge", "one huge part and many tiny ones", lopsided)
        if analysis.encoded.spec.cases:
            yield Outline(
                "uneven-cases", "cases of uneven sizes that fill the total", replace(base, cases=12, split="uneven")
            )
        else:
            yield Outline("few-long", "fewer and longer lists", replace(base, cap=500, numbers="max"))

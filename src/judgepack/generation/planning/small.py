"""The cheap tests, which find most wrong answers. A file of cases gets many in each; any other needs more files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle, islice
from math import prod
from typing import Any

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.preferences import inner_sizes
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.planning.outline import (
    HIGHEST,
    LOWEST,
    MIXED,
    Outline,
    has_twin_lists,
    kinds_in,
    most_cases,
    shapes_of_order,
)
from judgepack.generation.style import WORD_SHAPES, Style
from judgepack.language.guarantees import guarantee_shapes

_PACKED = 1000
"""Small cases in one file: enough to list the tiny ones, and few enough for a brute force."""
_LADDERS: Mapping[str, tuple[str, ...]] = {
    "trees": ("path", "star", "binary", "caterpillar", "ordered-path"),
    "graphs": ("sparse", "components", "rings", "complete", "cycle", "path", "star"),
    "grids": ("sparse", "dense", "checkerboard", "border", "maze"),
    "texts": (
        *("alternating", "word-last", "short-runs", "word-first", "near-words", "nearly-alternating", "palindrome"),
        *("one-off", "sample-words", "periodic", "ruler", "runs", "sorted", "two-letters"),
    ),
    "arrays": (
        *("sorted", "some-min", "even", "constant", "pairs", "reversed", "distinct", "multiples", "near-max"),
        *("nearly-sorted", "palindrome"),
    ),
    "ranges": ("short", "nested", "disjoint", "point", "long"),
    "numbers": ("multiples", "squares", "almost-primes", "powers-of-two", "primes", "powers-of-ten", "composite"),
}
_NEAR_THE_TOP = ("near-max", "almost-primes")
"""The shapes that need the whole range of values."""


def smallest() -> list[Outline]:
    style = Style(size="smallest", cases=1)
    return [
        Outline("smallest", "the smallest sizes and values", replace(style, **LOWEST)),
        Outline("smallest-max", "the smallest sizes with the largest values", replace(style, **HIGHEST)),
    ]


def near_smallest(analysis: Analysis) -> Iterator[Outline]:
    """The least sizes are often special cases, and `smallest` tries them only with equal values."""
    if not (sizes := _outer_sizes(analysis)):
        return
    style = Style(size="largest", cap=1, cases=2)
    yield Outline("next-smallest", "sizes one above the smallest, small values", replace(style, spread=4))
    name, least = sizes[0].variable.name, sizes[0].low or 0
    if least > 1:
        varied = replace(style, cap=2, spread=9, size_levels=((name, least),))
        yield Outline("smallest-random", f"the smallest {name}, small values", varied)
    if "arrays" in kinds_in(analysis):
        ends = replace(style, cases=1, arrays="extremes", numbers="extremes", size_levels=((name, max(least, 2)),))
        yield Outline("far-apart", f"the smallest {name} that holds a value at each end", ends)
    yield Outline("next-smallest-wide", "sizes one above the smallest, random values", style)


def _outer_sizes(analysis: Analysis) -> list[Step]:
    """Those that the file has once, in reading order. One that follows from the others is left out."""
    declared = (analysis.encoded.measures.get(each, each) for each in analysis.encoded.spec.variables.values())
    steps = (analysis.steps[each] for each in declared if each in analysis.steps)
    return [step for step in steps if step.role is Role.SIZE and not step.axis and not step.is_determined]


def small_style(analysis: Analysis) -> Style:
    """What most small tests start from."""
    packed = Style(cases=_PACKED, different=True, volume=200_000)
    return packed if analysis.encoded.spec.cases else replace(packed, size="large")  # A lone case is near its cap.


def by_size(analysis: Analysis) -> Iterator[Outline]:
    has_cases, base = analysis.encoded.spec.cases is not None, small_style(analysis)
    many = ", many different cases" if has_cases else ""
    yield Outline("tiny", f"tiny sizes and values{many}", replace(base, cap=3, spread=2))
    yield Outline("small", f"small sizes and values{many}", replace(base, cap=8, spread=8, trees="mixed"))
    form = "meshed" if "graphs" in kinds_in(analysis) else ""
    medium = replace(base, **MIXED) if has_cases else replace(base, spread=100, asks=True, form=form)
    yield Outline("medium", f"sizes up to 100{many}", replace(medium, cap=100))
    yield Outline("small-mixed", f"small sizes, values of every size{many}", replace(base, cap=10, **MIXED))
    thousand = Style(size="large", cap=1000, cases=5 if inner_sizes(analysis) else _PACKED, spread=1000, volume=500_000)
    yield Outline("thousand", "sizes and values up to 1000", thousand)
    extremes = replace(base, cap=5, numbers="extremes", arrays="extremes", texts="two-letters")
    yield Outline("small-extremes", f"small sizes, extreme values{many}", extremes)


def of_many_cases(analysis: Analysis) -> Iterator[Outline]:
    """What takes several files elsewhere."""
    yield Outline(
        "corners", "each name low, middling or high", replace(small_style(analysis), cap=12, levels=(("", "any"),))
    )
    steps = [step for step in analysis.steps.values() if step.role not in (Role.CASES, Role.BRANCH)]
    if steps and all(step.role in (Role.NUMBER, Role.RANGE) for step in steps):
        count, most = prod(step.span + 1 for step in steps), most_cases(analysis)
        if count <= min(most, 100 * _PACKED):
            yield Outline("every-case", "every case, in order", Style(cases=count, counts_up=True))
        else:
            spread = next(side for side in range(_PACKED + 1) if (side + 2) ** len(steps) > min(most, _PACKED))
            style = Style(cases=(spread + 1) ** len(steps), spread=spread, counts_up=True)
            yield Outline("first-cases", "the smallest cases, in order", style)


def with_ties(analysis: Analysis) -> Iterator[Outline]:
    roles = [step.role for step in analysis.steps.values()]
    texts, numbers = (
        sum(role in kind for role in roles) for kind in ((Role.TEXT, Role.LETTER), (Role.NUMBER, Role.ARRAY))
    )
    if texts < 2 and (not numbers or len(roles) < 2):
        return
    for index, (cap, spread) in enumerate(((5, None), (12, 40), (3, 1000)), 1):
        style = replace(small_style(analysis), cap=cap, spread=spread)
        yield Outline(f"equal-{index}", "values that equal those of other names", replace(style, echo="equal"))
        if has_twin_lists(analysis):
            shuffled = replace(style, echo="shuffled", arrays="random" if index == 2 else "distinct", cap=cap + 1)
            yield Outline(f"shuffled-{index}", "one list is another, shuffled", shuffled)
        yield Outline(f"close-{index}", "values that miss those of other names by one", replace(style, echo="close"))


def with_relations(analysis: Analysis) -> Iterator[Outline]:
    if sum(step.role in (Role.NUMBER, Role.ARRAY) for step in analysis.steps.values()) < 2:
        return
    for index, (cap, spread) in enumerate(((6, 30), (4, None), (10, 12), (3, 1000), (5, 100), (8, None)), 1):
        style = replace(small_style(analysis), cap=cap, spread=spread, echo="related")
        yield Outline(f"related-{index}", "values that are sums, multiples or divisors of others", style)


def in_shapes(analysis: Analysis) -> Iterator[Outline]:
    """The shapes of the first kind of data, each beside a shape of every other kind but single numbers."""
    kinds = kinds_in(analysis)
    ladders = {**_LADDERS, "guarantees": guarantee_shapes(analysis.encoded.spec)}
    ladders["arrays"] = shapes_of_order(analysis) or ladders["arrays"]
    turns = {kind: cycle(ladders[kind]) for kind in kinds if kind != "numbers" or kind == kinds[0]}
    for index, cap in enumerate(islice(cycle((7, 20, 10, 6, 13)), len(ladders[kinds[0]]))):
        shapes: dict[str, Any] = {kind: next(turn) for kind, turn in turns.items()}
        name = shapes[kinds[0]]
        spread = None if name in _NEAR_THE_TOP else {"texts": None, "numbers": cap**4}.get(kinds[0], 3 * cap)
        cap = 50 if name in (*WORD_SHAPES, "short-runs") else cap
        style = replace(
            small_style(analysis), **shapes, cap=cap, spread=spread, form=shapes.get("graphs", ""), asks=True
        )
        described = ", ".join(f"{kind} {shape}" for kind, shape in shapes.items())
        outline = Outline(f"small-{name}", f"sizes up to {cap}; {described}", replace(style, different=False))
        keeps_sizes = index % 2 or style.form
        yield outline if keeps_sizes else _with_one_larger_size(outline, analysis, index // 2 + 1)


def in_miniature(analysis: Analysis) -> Iterator[Outline]:
    """The problem with smaller bounds, where chance meets the rare cases."""
    caps = (5, 15, 4, 30, 2, 6, 9, 60, 7, 3, 12, 20, 10, 40, 8, 25)
    spreads = (2, 4, 12, 30, 5, 20, 1, 10, 6, 9, 100, 3, 15, 300, 50, 7)
    for index, (cap, spread) in enumerate(zip(caps, spreads, strict=True)):
        style = Style(size="large", cap=cap, spread=spread, in_proportion=True, cases=min(cap, 5))
        outline = Outline(f"small-{cap}", f"sizes up to {cap}, values up to about {spread}", style)
        if index % 3 == 0:
            yield outline.restyled(texts="two-letters")
        elif index % 3 == 1:
            yield _with_one_larger_size(outline, analysis, index // 3)
        else:
            yield _with_one_larger_size(_with_budgets(outline, analysis, spread * (cap + 4) // 6), analysis, index // 3)


def _with_one_larger_size(outline: Outline, analysis: Analysis, turn: int) -> Outline:
    """With equal sizes, a graph is always sparse and a short list gets few queries. The last size grows most often."""
    sizes, kinds = _outer_sizes(analysis), kinds_in(analysis)
    if len(sizes) < (3 if "grids" in kinds else 2):  # A thin grid has few routes, and the corners try those.
        return outline
    *others, last = sizes[1:] if "graphs" in kinds else sizes  # Graphs are sparse enough as it is.
    step = others[turn // 3 % len(others)] if others and turn % 3 == 2 else last
    # One that other sizes cap would only sit at that cap, as the edges of a complete graph do.
    times = (2, 2, 3) if step.varying_limits else (2, 12, 3, 3, 25)
    name, size = step.variable.name, (outline.style.cap or 1) * times[turn % len(times)]
    style = replace(outline.style, size_levels=((name, size),))
    return Outline(outline.name, f"{outline.description}; {name} up to {size}", style)


def _with_budgets(outline: Outline, analysis: Analysis, budget: int) -> Outline:
    """A single number beside a list is often a bound on a sum, which tells nothing if no two values fit under it."""
    steps = analysis.steps.values()
    single = [step for step in steps if step.role is Role.NUMBER and not step.axis and not step.varying_limits]
    if not single or not any(step.role is Role.ARRAY for step in steps):
        return outline
    levels = tuple((step.variable.name, budget * (4 - index % 3) // 4) for index, step in enumerate(single))
    style = replace(outline.style, levels=levels, in_proportion=False)
    return Outline(outline.name, f"{outline.description}; single numbers up to {budget}", style)


def lopsided() -> Iterator[Outline]:
    """Each name has a scale of its own, as with few edges among many vertices, or a budget far above the prices."""
    for cap, spread, arrays in (
        *((12, 60, "log-uniform"), (40, 1000, "mixed"), (6, 200, "few-values"), (150, 20, "log-uniform")),
        *((9, 10**5, "mixed"), (20, 300, "runs")),
    ):
        style = Style(cap=cap, spread=spread, cases=5, **{**MIXED, "numbers": "log-uniform", "arrays": arrays})
        yield Outline(f"lopsided-{cap}", f"sizes up to {cap} and values up to {spread}, far from one another", style)


def mixed() -> Iterator[Outline]:
    """For the places that are left."""
    for index, cap in enumerate((6, 20, 300, 4, 12, 50, 200, 7, 9, 40, 2000, 5) * 3, 1):
        numbers = ("mixed", "log-uniform", "extremes")[index % 3]
        style = Style(cap=cap, cases=100, volume=100_000, **{**MIXED, "numbers": numbers})
        yield Outline(f"mixed-{index}", f"sizes up to {cap}, values of every size", style)

"""The cheap tests, which find most wrong answers. A file of cases gets many in each; any other needs more files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from math import prod
from typing import Any

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.steps import Role
from judgepack.generation.planning.outline import (
    HIGHEST,
    LOWEST,
    MIXED,
    Outline,
    has_twin_lists,
    inner_sizes,
    kinds_in,
    most_cases,
)
from judgepack.generation.style import WORD_SHAPES, Style
from judgepack.language.guarantees import guarantee_shapes
from judgepack.language.model import Kind

_PACKED = 1000
"""Small cases in one file: enough to list the tiny ones, and few enough for a brute force."""
_LADDERS: Mapping[str, tuple[str, ...]] = {
    "trees": ("path", "star", "binary", "caterpillar", "ordered-path"),
    "graphs": ("sparse", "components", "rings", "complete", "cycle", "path", "star"),
    "grids": ("sparse", "dense", "checkerboard", "border", "maze"),
    "texts": (
        *("alternating", "word-last", "short-runs", "word-first", "near-words", "nearly-alternating", "palindrome"),
        *("sample-words", "one-off", "runs", "sorted", "two-letters"),
    ),
    "arrays": (
        *("sorted", "even", "constant", "reversed", "pairs", "distinct", "multiples", "near-max", "nearly-sorted"),
        "palindrome",
    ),
    "ranges": ("short", "nested", "disjoint", "point", "long"),
    "numbers": ("multiples", "squares", "powers-of-two", "primes", "powers-of-ten", "composite"),
}
WIDE_LIMITS = (
    *(2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**53 + 1, 2**32, 2**63 - 1, -(2**63), 2**32 - 1, 2**63, 2**64 - 1),
    *(2**64, 2**53, 2**31 + 1, -(2**31) + 1, 2**32 + 1, 2**53 - 1),
)
"""Of the usual machine types, the most telling first."""
NARROW_LIMITS = (
    998_244_353,
    10**9 + 7,
    2**24 + 1,
    *(2**bits + offset for bits in (16, 15, 8, 7) for offset in (0, -1, 1)),
)


def smallest() -> list[Outline]:
    style = Style(size="smallest", cases=1)
    return [
        Outline("smallest", "the smallest sizes and values", replace(style, **LOWEST)),
        Outline("smallest-max", "the smallest sizes with the largest values", replace(style, **HIGHEST)),
    ]


def _base(analysis: Analysis) -> Style:
    packed = Style(cases=_PACKED, different=True, volume=200_000)
    return packed if analysis.encoded.spec.cases else replace(packed, size="large")  # A lone case is near its cap.


def by_size(analysis: Analysis) -> Iterator[Outline]:
    has_cases, base = analysis.encoded.spec.cases is not None, _base(analysis)
    many = ", many different cases" if has_cases else ""
    yield Outline("tiny", f"tiny sizes and values{many}", replace(base, cap=3, spread=2))
    yield Outline("small", f"small sizes and values{many}", replace(base, cap=8, spread=8, trees="mixed"))
    medium = replace(base, cap=100, **MIXED) if has_cases else replace(base, cap=100, spread=100, asks=True)
    yield Outline("medium", f"sizes up to 100{many}", medium)
    yield Outline("small-mixed", f"small sizes, values of every size{many}", replace(base, cap=10, **MIXED))
    thousand = Style(size="large", cap=1000, cases=5 if inner_sizes(analysis) else _PACKED, spread=1000, volume=500_000)
    yield Outline("thousand", "sizes and values up to 1000", thousand)
    extremes = replace(base, cap=5, numbers="extremes", arrays="extremes", texts="two-letters")
    yield Outline("small-extremes", f"small sizes, extreme values{many}", extremes)


def of_many_cases(analysis: Analysis) -> Iterator[Outline]:
    """What takes several files elsewhere."""
    yield Outline("corners", "each name low, middling or high", replace(_base(analysis), cap=12, levels=(("", "any"),)))
    steps = [step for step in analysis.steps.values() if step.role not in (Role.CASES, Role.BRANCH)]
    if steps and all(step.role in (Role.NUMBER, Role.RANGE) for step in steps):
        count, most = prod((step.high or 0) - (step.low or 0) + 1 for step in steps), most_cases(analysis)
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
        style = replace(_base(analysis), cap=cap, spread=spread)
        yield Outline(f"equal-{index}", "values that equal those of other names", replace(style, echo="equal"))
        if has_twin_lists(analysis):
            shuffled = replace(style, echo="shuffled", arrays="random" if index == 2 else "distinct", cap=cap + 1)
            yield Outline(f"shuffled-{index}", "one list is another, shuffled", shuffled)
        yield Outline(f"close-{index}", "values that miss those of other names by one", replace(style, echo="close"))


def at_limits(analysis: Analysis, limits: Sequence[int]) -> Iterator[Outline]:
    """A list holds all the limits at once. Single numbers need a file for each."""
    integers = {name for name, variable in analysis.encoded.spec.variables.items() if variable.kind is Kind.INT}
    in_range = {
        step: inside
        for step in analysis.steps.values()
        if step.variable.name in integers and step.role in (Role.NUMBER, Role.ARRAY)
        if (inside := [each for each in limits if (step.low or 0) < each < (step.high or 0)])
    }
    if any(step.axis for step in in_range):
        style = replace(_base(analysis), size="large", cap=200, numbers="limits", arrays="limits", different=False)
        yield Outline("limits", "the limits of machine types, and their neighbours", style)
    single = {step.variable.name: inside for step, inside in in_range.items() if not step.axis}
    for index in range(max(map(len, single.values()), default=0)):
        levels = tuple((name, each[(index + shift) % len(each)]) for shift, (name, each) in enumerate(single.items()))
        description = "at the limits of machine types: " + ", ".join(f"{name} = {value}" for name, value in levels)
        name = f"limit-{levels[0][1]}".replace("--", "-minus-")
        yield Outline(name, description, replace(_base(analysis), cap=20, levels=levels))


def in_shapes(analysis: Analysis) -> Iterator[Outline]:
    """The shapes of the first kind of data, each beside a shape of every other kind but single numbers."""
    kinds = kinds_in(analysis)
    ladders = {**_LADDERS, "guarantees": guarantee_shapes(analysis.encoded.spec)}
    turns = {kind: cycle(ladders[kind]) for kind in kinds if kind != "numbers" or kind == kinds[0]}
    for cap, _ in zip(cycle((7, 20, 10, 6, 13)), ladders[kinds[0]], strict=False):
        shapes: dict[str, Any] = {kind: next(turn) for kind, turn in turns.items()}
        name = shapes[kinds[0]]
        spread = None if name == "near-max" else {"texts": None, "numbers": cap**4}.get(kinds[0], 3 * cap)
        cap = 50 if name in (*WORD_SHAPES, "short-runs") else cap
        style = replace(_base(analysis), **shapes, cap=cap, spread=spread, form=shapes.get("graphs", ""), asks=True)
        described = ", ".join(f"{kind} {shape}" for kind, shape in shapes.items())
        yield Outline(f"small-{name}", f"sizes up to {cap}; {described}", replace(style, different=False))


def in_miniature() -> Iterator[Outline]:
    """The problem with smaller bounds, where chance meets the rare cases."""
    caps = (5, 15, 4, 30, 2, 6, 9, 60, 7, 3, 12, 20, 10, 40, 8, 25)
    spreads = (2, 4, 12, 30, 5, 20, 1, 10, 6, 9, 100, 3, 15, 300, 50, 7)
    for cap, spread in zip(caps, spreads, strict=True):
        style = Style(size="large", cap=cap, spread=spread, in_proportion=True, cases=min(cap, 5))
        yield Outline(f"small-{cap}", f"sizes up to {cap}, values up to about {spread}", style)


def mixed() -> Iterator[Outline]:
    """For the places that are left."""
    for index, cap in enumerate((6, 20, 300, 4, 12, 50, 200, 7, 9, 40, 2000, 5) * 3, 1):
        numbers = ("mixed", "log-uniform", "extremes")[index % 3]
        style = Style(cap=cap, cases=100, volume=100_000, **{**MIXED, "numbers": numbers})
        yield Outline(f"mixed-{index}", f"sizes up to {cap}, values of every size", style)

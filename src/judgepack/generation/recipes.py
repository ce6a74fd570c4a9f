"""The tests that a careful setter would write for an input of this kind, the most telling first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from judgepack.generation.program import Program
from judgepack.generation.steps import Role, Step
from judgepack.generation.style import MANY, Style
from judgepack.generation.wishes import competing_sizes
from judgepack.language.model import GraphProperty


@dataclass(frozen=True)
class Recipe:
    name: str
    description: str
    style: Style
    large: bool = False
    """Whether it is at full size; the plan decides how many cases of that size it can afford."""

    def restyled(self, **changes: Any) -> Recipe:
        return replace(self, style=replace(self.style, **changes))


_LOWEST: Mapping[str, Any] = {"numbers": "min", "arrays": "min", "texts": "min", "grids": "empty"}
_HIGHEST: Mapping[str, Any] = {"numbers": "max", "arrays": "max", "texts": "max", "grids": "full"}
_MIXED: Mapping[str, Any] = dict.fromkeys(("numbers", "arrays", "texts", "trees", "graphs", "grids"), "mixed")
_LADDERS: Mapping[str, tuple[str, ...]] = {
    "trees": ("path", "star", "caterpillar", "binary", "deep", "broom", "ordered-path", "shallow", "spider"),
    "graphs": ("path", "complete", "sparse", "cycle", "star", "grid", "components", "bipartite", "dense"),
    "grids": ("sparse", "snake", "maze", "checkerboard", "spiral", "dense", "border"),
    "texts": (
        "two-letters",
        "periodic",
        "one-off",
        "palindrome",
        "fibonacci",
        "thue-morse",
        "sample-words",
        "runs",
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
_PACKED = 1000
"""Small cases in one file: enough to list the tiny ones, and few enough for a brute force."""


def kinds_in(program: Program) -> list[str]:
    """The kinds of data that the input has, the one that most shapes a solution's work first."""
    roles = {step.role for step in program.steps.values()}
    graphs = {each.body.function for each in program.lowered.spec.constraints if isinstance(each.body, GraphProperty)}
    is_tree = bool(graphs & {"tree", "path"})
    cases = program.lowered.spec.cases
    rows_of_text = any(
        step.role is Role.TEXT and step.axis and not (cases and step.axis is cases.axis) and length.varying_limits
        for text, measure in program.lowered.measures.items()
        for step, length in [(program.steps[program.lowered.numbers[text]], program.steps[measure])]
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


def inner_sizes(program: Program) -> list[Step]:
    """The sizes that each case or row has for itself."""
    return [step for step in program.steps.values() if step.role in (Role.SIZE, Role.PORTION) and step.axis]


def recipes(program: Program) -> list[Recipe]:
    small, large = list(_small(program)), list(_large(program))
    if not any(step.role in (Role.SIZE, Role.PORTION, Role.CASES) for step in program.steps.values()):
        large = list(map(_without_size, large))
    first = [*small[:1], *large[:2], *small[1:3], *large[2:6], *small[3:6], *large[6:14]]
    return [*first, *small[6:], *large[14:], *_more()]


def _without_size(recipe: Recipe) -> Recipe:
    """For an input whose size is fixed."""
    name = recipe.name.removeprefix("largest").lstrip("-") or "random"
    description = (
        recipe.description.removeprefix("the largest sizes").lstrip(",; ").replace("and values", "the largest values")
    )
    return replace(recipe, name=name, description=description)


def _more() -> Iterator[Recipe]:
    """Cheap tests for the places that are left."""
    for index, cap in enumerate((6, 20, 300, 4, 12, 50, 200, 7, 9, 40, 2000, 5), 1):
        numbers = ("mixed", "log-uniform", "extremes")[index % 3]
        style = Style(cap=cap, cases=100, volume=100_000, **{**_MIXED, "numbers": numbers})
        yield Recipe(f"mixed-{index}", f"sizes up to {cap}, values of every size", style)


def _small(program: Program) -> Iterator[Recipe]:
    packed = Style(cases=_PACKED, different=True, volume=200_000)
    many = ", many different cases" * bool(program.lowered.spec.cases)
    yield Recipe("smallest", "the smallest sizes and values", Style(size="smallest", cases=1, **_LOWEST))
    yield Recipe(
        "tiny", f"tiny sizes and values{many}", replace(packed, size="random" if many else "large", cap=3, spread=2)
    )
    yield Recipe(
        "small",
        f"small sizes and values{many}",
        replace(packed, size="random" if many else "large", cap=8, spread=8, trees="mixed"),
    )
    yield Recipe(
        "medium",
        f"sizes up to 100{many}",
        replace(
            packed,
            size="random" if many else "large",
            cap=100,
            spread=None if many else 100,
            **(_MIXED if many else {}),
        ),
    )
    yield Recipe(
        "smallest-max", "the smallest sizes with the largest values", Style(size="smallest", cases=1, **_HIGHEST)
    )
    yield Recipe("small-mixed", f"small sizes, values of every size{many}", replace(packed, cap=10, **_MIXED))
    thousand = Style(size="large", cap=1000, cases=5 if inner_sizes(program) else _PACKED, spread=1000, volume=500_000)
    yield Recipe("thousand", "sizes and values up to 1000", thousand)
    yield Recipe(
        "small-extremes",
        f"small sizes, extreme values{many}",
        replace(packed, cap=5, numbers="extremes", arrays="extremes", texts="two-letters"),
    )
    # One case to a file says little, so small inputs then need more files.
    for cap, spread in () if many else ((2, 3), (5, 2), (15, 4), (30, 30)):
        yield Recipe(
            f"small-{cap}", f"sizes up to {cap}, values up to {spread}", Style(size="large", cap=cap, spread=spread)
        )


def _large(program: Program) -> Iterator[Recipe]:
    kinds, rivals = kinds_in(program), competing_sizes(program)
    base = Style(size="largest", form="square" if rivals else "")
    yield Recipe("largest", "the largest sizes, random values", base, True)
    yield Recipe(
        "largest-max",
        "the largest sizes and values, where sums overflow",
        replace(base, **_HIGHEST, trees="deep"),
        True,
    )
    shaped = list(_shaped(base, kinds))
    yield from shaped[:2]
    yield from _splits(program, base)
    yield Recipe("largest-min", "the largest sizes, the smallest values", replace(base, **_LOWEST), True)
    yield Recipe(
        "largest-tiny-range",
        "the largest sizes, values close to zero",
        replace(base, spread=2 - ("arrays" in kinds)),
        True,
    )
    if rivals:
        first, second = rivals[0].name, rivals[-1].name
        yield Recipe(
            f"largest-{first}".lower(),
            f"{first} as large as {second} allows",
            replace(base, form="", grids="sparse"),
            True,
        )
        yield Recipe(
            f"largest-{second}".lower(),
            f"{second} as large as {first} allows",
            replace(base, form="wide", grids="sparse"),
            True,
        )
    if any(step.role is Role.TAG for step in program.steps.values()):
        for shape in ("in-blocks", "one-kind", "mostly-one-kind"):
            yield Recipe(
                f"largest-{shape}",
                f"the largest sizes, queries {shape.replace('-', ' ')}",
                replace(base, queries=shape, ranges="long"),
                True,
            )
    yield from shaped[2:]


def _shaped(base: Style, kinds: list[str]) -> Iterator[Recipe]:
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
                yield Recipe(f"largest-{name}", f"the largest sizes; {described}", style, True)


def _splits(program: Program, base: Style) -> Iterator[Recipe]:
    """Ways to fill a file with cases, or a list with lists."""
    inner = inner_sizes(program)
    if program.lowered.spec.cases and inner:
        yield Recipe("most-cases", "as many cases as allowed", replace(base, size="random", cases=MANY, **_MIXED))
    if any(not total.fact.derived for step in inner for total in step.sums):
        yield Recipe(
            "one-huge", "one huge part and many tiny ones", replace(base, cases=MANY, split="one-huge", numbers="max")
        )
        if program.lowered.spec.cases:
            yield Recipe(
                "uneven-cases", "cases of uneven sizes that fill the total", replace(base, cases=12, split="uneven")
            )
        else:
            yield Recipe("few-long", "fewer and longer lists", replace(base, cap=500, numbers="max"))

"""What an input should look like, among all those that the spec allows."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.points import point_pairs
from judgepack.generation.analysis.preferences import LONGEST, Reach, analysis_for, sizes_in
from judgepack.generation.analysis.readings import Reading, read_as
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.tags import is_plain_tag
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.language.guarantees import shaped_names
from judgepack.language.model import Spec
from judgepack.properties.table import PROPERTY_SHAPES
from judgepack.shapes.against.arrays import WORST_ARRAYS
from judgepack.shapes.against.graphs import WORST_GRAPHS
from judgepack.shapes.against.texts import PolynomialHash
from judgepack.shapes.arrays import ARRAYS
from judgepack.shapes.graphs import GRAPHS
from judgepack.shapes.grids import GRIDS
from judgepack.shapes.numbers import LANDMARKS
from judgepack.shapes.ranges import RANGES
from judgepack.shapes.rng import Rng
from judgepack.shapes.texts import TEXTS, WORST_TEXTS
from judgepack.shapes.trees import TREES, WORST_TREES

MANY = 1 << 40
"""As a number of cases: all that the spec allows."""
RangePart = Literal["low", "middling", "high", "any", "half"] | int
"""`any` gives each case one of the three before it. `half` is half of the most, and a number is that very value."""
WORD_SHAPES = ("sample-words", "near-words", "word-first", "word-last")


@dataclass(frozen=True)
class Style:
    """A preference, never a constraint: what cannot be had gives way to the spec."""

    size: Literal["smallest", "random", "large", "largest"] = "random"
    cap: int | None = None
    """Sizes stay at or below this where they may."""
    slack: int = 0
    """How far a size may stay from the smallest or largest."""
    is_one_short: bool = False
    """Large sizes stay one below their most, and so have the other parity."""
    cases: int | None = None
    """How many cases; by default a few."""
    split: Literal["even", "uneven", "one-huge", "staircase"] = "even"
    """How a total that is too small for all is shared."""
    different: bool = False
    """Whether to redraw cases that repeat."""
    form: str = ""
    """A relation between sizes: `square`, `wide`, `longest n`, `full-cases`, or a shape for the sizes that suit it."""
    volume: int | None = None
    """About the most bytes; by default enough for one case of the largest size."""
    spread: int | None = None
    """Values stay this close to zero where they may."""
    in_proportion: bool = False
    """A name whose bound has twice the digits of the others', as an area beside its sides, gets the spread squared."""
    numbers: str = "random"
    arrays: str = "random"
    texts: str = "random"
    trees: str = "random"
    graphs: str = "random"
    ranges: str = "random"
    points: str = "random"
    grids: str = "random"
    queries: str = "random"
    guarantees: str = "random"
    """A shape of a property such as `convex_polygon`. It comes before the shapes of the names in that property."""
    named: tuple[tuple[str, str], ...] = ()
    """Shapes for single names, which come before those for kinds."""
    levels: tuple[tuple[str, RangePart], ...] = ()
    """The part of its range in which a name stays, in place of a shape. The name "" stands for all."""
    size_levels: tuple[tuple[str, RangePart], ...] = ()
    """The same for sizes, where `high` is as `size` and `cap` say."""
    asks: bool = False
    """Queries mostly hit, and graphs are connected, with their endpoints far apart."""
    echo: Literal["", "equal", "close", "related", "shuffled", "rotated"] = ""
    """Values mostly repeat earlier ones, miss them by one, or follow by arithmetic; or a list rearranges another."""
    hashes: tuple[PolynomialHash, ...] = ()
    """Those that `against-hash` defeats; by default the ones modulo 2^64."""
    counts_up: bool = False
    """The cases list the values of their single numbers in order."""
    picks: tuple[int, ...] | None = None
    """In place of chance: how far each value lies above its least, in the order of drawing; 0 once these run out."""
    reading: Reading = "declared"
    reach: tuple[Reach, ...] = ()

    def analysis_of(self, spec: Spec) -> Analysis:
        return analysis_for(read_as(spec, self.reading), self.form, self.reach, self.volume)

    @property
    def takes_words(self) -> bool:
        """Whether the samples' words have a bearing on the input."""
        return any(shape in WORD_SHAPES for shape in (self.texts, *(shape for _, shape in self.named)))

    @property
    def is_worst_case(self) -> bool:
        return any(getattr(self, field) in shapes for field, shapes in WORST_CASES.items())

    def stays_within(self, rows: int) -> bool:
        """Whether it asks for lists of at most so many rows, or for the shortest that there are."""
        return self.size == "smallest" or (self.cap is not None and self.cap <= rows)

    @property
    def fixes_a_size(self) -> bool:
        """Whether its form holds one size at its bound."""
        return self.form == "wide" or self.form.startswith(LONGEST)

    def loosened(self) -> Style:
        """Without what it says of single names and values, for when that has led to no legal input."""
        form = self.form if self.form == "square" or self.fixes_a_size else ""
        return replace(self, reach=(), form=form, named=(), levels=(), echo="", counts_up=False, picks=None)

    def level_of(self, step: Step) -> RangePart | None:
        levels = dict(self.levels)
        return levels.get(step.variable.name, levels.get(""))


_PLAIN_NUMBERS = ("random", "min", "max", "extremes", "near-min", "near-max", "middle", "log-uniform")
SHAPES: Mapping[str, Collection[str]] = {
    "numbers": (*_PLAIN_NUMBERS, "primes", "squares", "even", "multiples", "mixed", *LANDMARKS),
    "arrays": (*ARRAYS, "middle", "mixed"),
    "texts": (*TEXTS, "min", "max", "reversed", *WORD_SHAPES, "mixed"),
    "trees": (*TREES, "ordered-path", "mixed"),
    "graphs": (*GRAPHS, "sparse", "meshed", "dense", "parallel", "mixed"),
    "ranges": tuple(RANGES),
    "points": ("random", "convex", "collinear", "cross", "plus", "rising", "falling", "lattice", "packed", "cluster"),
    "grids": (*GRIDS, "mixed"),
    "queries": (
        *("random", "one-kind", "mostly-one-kind", "alternating"),
        *("in-blocks", "in-reversed-blocks", "in-mirrored-blocks", "toggling"),
    ),
    "guarantees": ("random", *PROPERTY_SHAPES),
}
"""For each field of `Style` that holds a shape, the shapes. Seeds pick from these, so their order matters."""
WORST_CASES: Mapping[str, Collection[str]] = {
    "arrays": tuple(WORST_ARRAYS),
    "texts": tuple(WORST_TEXTS),
    "trees": tuple(WORST_TREES),
    "graphs": tuple(WORST_GRAPHS),
}
"""More shapes, which chance never picks: some of them also slow solutions that a setter means to accept."""
NAMED_SHAPES = {field: (*shapes, *WORST_CASES.get(field, ())) for field, shapes in SHAPES.items()}

_SIZES: Mapping[str, Mapping[str, Any]] = {
    "smallest": {"size": "smallest", "cases": 1, "form": ""},
    "small": {"size": "random", "cap": 10, "form": ""},
    "medium": {"size": "large", "cap": 1000, "form": ""},
    "largest": {"size": "largest"},
    "square": {"form": "square"},
    "wide": {"form": "wide"},
    "one-case": {"cases": 1},
    "many-cases": {"cases": MANY, "size": "random", "form": ""},
    "uneven": {"cases": 30, "split": "uneven", "form": ""},
    "one-huge": {"cases": MANY, "split": "one-huge", "form": ""},
    "staircase": {"cases": MANY, "split": "staircase", "form": ""},
    "tiny-range": {"spread": 2},
}
_FIELDS: Mapping[Role, tuple[str, ...]] = {
    Role.NUMBER: ("numbers",),
    Role.PORTION: ("numbers",),
    Role.ARRAY: ("arrays",),
    Role.RANGE: ("ranges", "arrays"),
    Role.PARENT: ("trees", "arrays"),
    Role.EDGE: ("graphs", "trees"),
    Role.TAG: ("queries",),
    Role.LETTER: ("texts",),
    Role.GRID: ("grids", "texts", "arrays"),
    Role.TEXT: ("texts", "grids"),
}


def fields_of(step: Step) -> tuple[str, ...]:
    """The fields of `Style` whose shapes suit a name. The first that has a shape decides."""
    if step.is_matrix:
        return ("arrays", "grids")
    return ("numbers", "arrays") if step.role is Role.NUMBER and step.axis else _FIELDS.get(step.role, ())


def shape_of(style: Style, step: Step, *fields: str) -> tuple[str, str]:
    """The first of these fields in which the style has a shape for the variable, and that shape."""
    for name, shape in style.named:
        if name == step.variable.name and (suited := [each for each in fields if shape in NAMED_SHAPES[each]]):
            return suited[0], shape
    field = next((each for each in fields if getattr(style, each) != "random"), fields[0])
    return field, getattr(style, field)


def fields_by_name(spec: Spec) -> dict[str, tuple[str, ...]]:
    """`fields_of` for each declared name that can take a shape."""
    analysis = analysis_for(spec)
    measured = {measure: named for named, measure in analysis.encoded.measures.items()}
    found: dict[str, tuple[str, ...]] = {}
    for variable, step in analysis.steps.items():
        is_one_word = step.role is Role.TEXT and variable.axis in (None, spec.case_axis)  # That cannot be a grid.
        if fields := ("texts",) if is_one_word else fields_of(step):
            found[measured.get(variable, variable).name] = fields
    for edges in vertices_of(spec).loose:
        for name in {edges.source.name, edges.target.name} & found.keys():
            found[name] = tuple(dict.fromkeys((*found[name], *_FIELDS[Role.EDGE])))
    for name in (step.variable.name for pair in point_pairs(analysis) for step in pair):
        found[name] += ("points",)
    for tag in (step for step in analysis.steps.values() if is_plain_tag(analysis, step)):
        found[tag.variable.name] += ("queries",)
    for name in shaped_names(spec) & found.keys():
        found[name] += ("guarantees",)
    return found


def style_named(shapes: Sequence[str], place: Place | None, spec: Spec | None = None) -> Style:
    """The style of a test in `tests:`: as large as the spec allows, with shapes such as `path` or `a: sorted`."""
    style = Style(size="largest", cases=MANY, form="full-cases")
    by_name = fields_by_name(spec) if spec and shapes else None
    for entry in shapes:
        name, _, shape = (part.strip() for part in entry.rpartition(":"))
        if not name and shape in _SIZES:
            style = replace(style, **_SIZES[shape])
            continue
        fields = _fields_for(name, shape, by_name, place)
        changes: dict[str, Any] = {"named": (*style.named, (name, shape))} if name else dict.fromkeys(fields, shape)
        if shape not in ("random", "mixed") and {"graphs", "trees"} & {*fields}:
            changes["form"] = shape if "graphs" in fields else "path"
        has_two_ends = shape == "two-fans" or any(shape in WORST_CASES.get(field, ()) for field in fields)
        if has_two_ends and {"graphs", "trees"} & {*fields}:
            changes["asks"] = True
        if shape == "against-matching":
            changes |= {"form": shape, "numbers": "max"}
        style = replace(style, **changes)
    return style


def _fields_for(name: str, shape: str, by_name: Mapping[str, tuple[str, ...]] | None, place: Place | None) -> list[str]:
    if name and by_name is not None and name not in by_name:
        raise SpecError(f"`{name}` is not a name that can take a shape", place, nearest(name, by_name))
    usable = list(SHAPES)
    if by_name is not None:
        suited = by_name[name] if name else [field for fields in by_name.values() for field in fields]
        usable = [field for field in usable if field in suited]
    if fields := [field for field in usable if shape in NAMED_SHAPES[field]]:
        return fields
    choices = [each for field in usable for each in NAMED_SHAPES[field]] + ([] if name else list(_SIZES))
    if kind := next((field for field in SHAPES if shape in NAMED_SHAPES[field]), None):
        lacking = f"`{name}` is not one of those" if name else "this input has none"
        raise SpecError(f"`{shape}` is a shape for {kind}, and {lacking}", place, nearest(shape, choices))
    raise SpecError(f"there is no shape `{shape}`", place, nearest(shape, choices))


def left_random(spec: Spec, style: Style) -> list[str]:
    """The names that pass for sizes, but that the shape `largest` does not raise."""
    steps = (step for step in analysis_for(spec).steps.values() if step.low != step.high)
    names = (step.variable.name for step in steps if step.role in (Role.PORTION, Role.NUMBER))
    unshaped = fields_by_name(spec).keys() - dict(style.named) if style.numbers == "random" else ()
    return [name for name in names if name in unshaped]


def worst_cases(spec: Spec) -> dict[str, Style]:
    """The classic worst cases that suit an input's kinds of data, each as one case of full size."""
    fields = {field for fields in fields_by_name(spec).values() for field in fields}
    shapes = (shape for field, shapes in WORST_CASES.items() if field in fields for shape in shapes)
    return {shape: style_named([shape, "one-case"], None, spec) for shape in shapes}


def with_random_shapes(style: Style, rng: Rng) -> Style:
    """The same sizes with any contents."""
    shapes: dict[str, Any] = {
        field: "random" if rng.chance(0.4) else rng.choice(list(names)) for field, names in SHAPES.items()
    }
    spread = rng.choice((None, None, None, None, 1, 2, 3, 5, 10, 100))
    shapes |= {"asks": rng.chance(0.5), "echo": rng.choice(("", "", "", "", "equal", "close", "shuffled"))}
    shapes["levels"] = (("", "any"),) if spread is None and rng.chance(0.25) else ()
    return replace(style, **shapes, spread=spread, split=rng.choice(("even", "even", "uneven", "one-huge")))


def random_style(spec: Spec, rng: Rng, scale: float) -> Style:
    """Any style whose sizes run from tiny at `scale` 0 to the largest at 1, evenly in the number of their digits."""
    steps = analysis_for(spec).steps.values()
    if scale >= 1:
        form = rng.choice(("", "", "square", "wide", "full-cases", "sparse", "meshed", "complete"))
        style = Style(
            size=rng.choice(("largest", "largest", "large")), cases=rng.choice((1, 1, 3, 30, MANY)), form=form
        )
        return with_random_shapes(style, rng)
    top = max((min(step.high or 0, 10**6) for step in steps if step.role in (Role.SIZE, Role.PORTION)), default=10**4)
    # The cap is about 2^bits, in arithmetic that rounds alike on every machine.
    bits = 2 + max(scale, 0) * max(top.bit_length() - 2, 1)
    cap = int((1 << int(bits)) * (1 + bits % 1))
    style = Style(size=rng.choice(("random", "random", "large")), cap=cap, volume=None if cap < 64 else 1 << 21)
    style = with_random_shapes(replace(style, cases=rng.choice((1, rng.integer(1, min(cap, 30))))), rng)
    if (later_sizes := sizes_in(analysis_for(spec))[1:]) and rng.chance(0.4):
        # Under one cap for all, a graph has about one edge for each vertex, and a list one query for each element.
        style = replace(style, size_levels=((later_sizes[-1].name, rng.integer(cap, rng.choice((3, 3, 10)) * cap)),))
    # Small sizes go with small values, and are all that is small in an input of single numbers.
    return replace(style, spread=rng.integer(1, 3 * cap)) if rng.chance(0.3) else style

"""Large tests for the naive solutions that some layouts invite, and that no ladder of shapes would slow."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, product
from typing import Any

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.points import point_pairs
from judgepack.generation.analysis.preferences import inner_sizes, starts_a_range_of_positions, variants_by_values
from judgepack.generation.analysis.steps import Role
from judgepack.generation.analysis.tags import tags_in, variant_codes
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.planning.outline import (
    Outline,
    arrays_in,
    is_like_a_permutation,
    kinds_in,
    largest,
    with_shapes,
)
from judgepack.generation.style import Style
from judgepack.language.edge_counts import most_edges, vertex_count
from judgepack.language.intervals import interval_of
from judgepack.language.structure import plain_name, structure_of
from judgepack.language.walk import current

_MOST_VARIANTS, _MOST_UNDOINGS = 3, 2
_TIED = 2000
"""Vertices. A grid of so many has more than 10^24 shortest routes."""
_MOST_IN_A_FLOW = 10_000
"""Vertices. A problem with more is seldom about a flow."""
_UNDER_A_WINDOW = {"arrays": ("sorted", "reversed"), "texts": ("one-off",)}
"""The shapes on which a window must be scanned anew at each step."""


def aimed_outlines(analysis: Analysis, base: Style) -> list[Outline]:
    """The most telling first."""
    families = (
        _by_variant,
        _of_undoing,
        _of_moves,
        _of_intervals,
        _of_points,
        _of_windows,
        _of_frequencies,
        _of_matching,
        _of_matrices,
        _of_successors,
        _of_parallel_edges,
        _of_ties,
        _of_flows,
        _of_ragged_rows,
    )
    return [outline for family in families for outline in family(analysis, base)]


def _by_variant(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """A naive solution is mostly slow at just one kind of query. Those with a range come first, and then the last."""
    encoded = analysis.encoded
    ranges = [name for name, number in encoded.numbers.items() if analysis.steps[number].role is Role.RANGE]
    for step in tags_in(analysis)[:1]:
        tag = encoded.spec.variables[step.variable.name]
        codes = variant_codes(analysis, step)
        variants = list(codes)
        with_range = {variant for name in ranges if name.tag is tag for variant in name.tag_values}
        ranked = sorted(variants, key=lambda each: (each in with_range, variants.index(each)), reverse=True)
        for variant in ranked[:_MOST_VARIANTS]:
            style = replace(base, queries="mostly-one-kind", ranges="long", levels=((tag.name, codes[variant]),))
            name = f"mostly-variant-{variants.index(variant) + 1}"
            yield largest(name, f"nearly every {tag.name} is {variant}", style)


def _of_undoing(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """A step may be quick only on average. If a row can undo it, or go back to before it, the slowest can be repeated.

    A variant with no values may undo a step. A parent in a variant's row may name an earlier version.
    """
    encoded = analysis.encoded
    for tag, variants in islice(encoded.spec.tags.items(), 1):
        has_versions = any(step.role is Role.PARENT and step.variable.tag is tag for step in analysis.steps.values())
        _, *others = variants_by_values(encoded.spec, tag).items()
        undoing = [variant for variant, count in others if count == 0 or has_versions]
        for variant in undoing[:_MOST_UNDOINGS]:
            piled = with_shapes(base, {"queries": "toggling", "trees": "broom", "arrays": "sorted", "texts": "min"})
            style = replace(piled, levels=((tag.name, encoded.code(variant)),))
            name = f"toggling-{variants.index(variant) + 1}"
            yield largest(name, f"rows pile up, and then every other {tag.name} is {variant}", style)


def _of_moves(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Two numbers up to n may move all that is at one place to another. Only on a path does the load keep growing."""
    if vertices_of(analysis.encoded.spec).loose:
        style = replace(base, trees="ordered-path", form="path")
        yield largest("ordered-path", "each row starts where the one before it ended", style)


def _of_intervals(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """The other tests take `l < r <= n` for an edge, unless the input lists `n` values. It may as well be a range."""
    edges = vertices_of(analysis.encoded.spec).loose
    if any(analysis.steps[each.source].role is Role.RANGE for each in edges):
        for shape in ("long", "nested"):
            yield largest(f"{shape}-ranges", f"ranges {shape}", replace(base, ranges=shape))


def _of_points(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Of two permutations, only the orders matter."""
    for pair in point_pairs(analysis)[:1]:
        shapes = ("convex", "falling", "packed", "plus", "cross") if pair.is_square else ("convex", "rising", "falling")
        for shape in ("falling",) if is_like_a_permutation(analysis, pair.x) else shapes:
            yield largest(f"points-{shape}", f"points {shape}", replace(base, points=shape))


def _of_windows(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """A number up to a list's length may be that of a window. Scanning every window costs most at half the length."""
    kind, sizes = kinds_in(analysis)[0], structure_of(analysis.encoded.spec).sizes
    widths = (name for size, uses in sizes.items() for name in uses.labels if name.axes == size.axes)
    for width, shape in product(islice(widths, 1), _UNDER_A_WINDOW.get(kind, ())):
        changes: dict[str, Any] = {kind: shape, "levels": ((width.name, "half"),)}
        yield largest(f"half-{shape}", f"{kind} {shape}, {width.name} half of the length", replace(base, **changes))


def _of_frequencies(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Questions about a range often turn on how common its values are. Other shapes make all about as common."""
    kinds = kinds_in(analysis)
    is_asked_about = any(starts_a_range_of_positions(analysis, step) for step in analysis.steps.values())
    has_values = any(step.variable.is_array and not step.distinct and not step.has_gaps for step in arrays_in(analysis))
    if kinds[0] == "arrays" and is_asked_about and has_values:
        style = replace(base, arrays="skewed", ranges="long", queries="in-mirrored-blocks")
        yield largest("skewed", "a few very common values, and rarer ones", style)


def _of_matching(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """As `against-matching` does for texts: one array is half as long as another, and fits it at every position."""
    arrays = [step for step in analysis.steps.values() if step.role is Role.ARRAY and step.variable.is_array]
    for one, other in islice(combinations(arrays, 2), 1):
        long, short = (plain_name(step.variable.axes[-1].length) for step in (one, other))
        if not long or not short or long is short or (one.low, one.high) != (other.low, other.high):
            continue
        most, most_short = (analysis.steps[size].high or 0 for size in (long, short))
        if most // 2 <= most_short <= most:
            is_short_enough = 4 * most_short < 3 * most
            style = replace(base, arrays="max", size_levels=() if is_short_enough else ((short.name, "half"),))
            yield largest("half-max", f"equal values, {short.name} half of {long.name}", style)


def _of_matrices(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Among random numbers, the cheapest or the lowest route is nearly straight."""
    if any(step.is_matrix for step in analysis.steps.values()) and "grids" not in kinds_in(analysis):
        yield largest("snake", "one long corridor of low values between high ones", replace(base, grids="snake"))


def _of_successors(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """A list may give each of its positions a successor. With random values, every walk ends in a few steps."""
    for size, uses in structure_of(analysis.encoded.spec).sizes.items():
        for name in uses.labels:
            step = analysis.steps[name]
            is_free = step.role is Role.ARRAY and not (step.distinct or step.has_gaps or name.tag)
            if is_free and name.axis and plain_name(name.axis.length) is size:
                style = replace(base, named=((name.name, "lasso"),))
                yield largest("lasso", f"from i to {name.name}[i], a long way into a long cycle", style)
                return


def _of_parallel_edges(analysis: Analysis, base: Style) -> Iterator[Outline]:
    claims = [graph for graph, _ in structure_of(analysis.encoded.spec).graph_claims]
    rows_differ = any(step.distinct for step in analysis.steps.values() if step.axis and not step.variable.is_array)
    has_room = all(most_edges(graph, vertex_count(graph)) is None for graph in claims)
    if "graphs" in kinds_in(analysis) and has_room and not rows_differ:
        yield largest("parallel", "a few edges, very often", with_shapes(base, {"graphs": "parallel"}))


def _of_ties(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """A search that follows every one of equally short routes is lost long before the full size."""
    kinds, modest = kinds_in(analysis), replace(base, cap=_TIED, cases=1)
    if "graphs" in kinds:
        style = replace(with_shapes(modest, {"graphs": "grid"}), arrays="constant")
        yield Outline("tied-routes", "a grid with equal values, and so very many shortest routes", style)
        style = replace(modest, form="meshed", spread=1)
        yield Outline("tied-cycles", "many cycles, with values close to zero", style)


def _of_flows(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """In a random graph, the least cut is at the start or at the goal, and any greedy choice of routes fills it."""
    spec = analysis.encoded.spec
    counts = [vertex_count(graph) for graph, _ in structure_of(spec).graph_claims]
    counts += [current(edges.size) for edges in vertices_of(spec).loose]
    is_small = any((interval_of(count, spec.ranges).high or 0) <= _MOST_IN_A_FLOW for count in counts)
    if "graphs" in kinds_in(analysis) and is_small:
        style = replace(with_shapes(base, {"graphs": "two-fans"}), arrays="near-max")
        yield largest("two-fans", "many routes from the start to the goal, in each other's way", style)


def _of_ragged_rows(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """Work for each different length costs most on a staircase. Words of one letter also all end in one another."""
    case_axis = analysis.encoded.spec.case_axis
    for length in (step for step in inner_sizes(analysis) if step.axis is not case_axis):
        rooms = (total.room for total in length.sums if not total.fact.derived)
        if any(room and (length.high or 0) ** 2 >= room for room in rooms):
            style = replace(base, split="staircase", texts="min", asks=False)
            yield largest("staircase", "rows that each have another length", style)
            return

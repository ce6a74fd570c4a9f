"""The parts of a style that relate several names, as further constraints: looking ahead then makes room for them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judgepack.diagnostics import Place
from judgepack.generation.analysis.algebra import placed, polynomial, substituted
from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.facts import size_of
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.starved import Starved
from judgepack.language.edge_counts import vertex_count
from judgepack.language.intervals import interval_of
from judgepack.language.model import (
    Aggregate,
    Among,
    Axis,
    Binary,
    Bound,
    Compare,
    Const,
    Constraint,
    Domain,
    Each,
    Expr,
    Function,
    In,
    Kind,
    Ref,
    Span,
    Spec,
    Variable,
)
from judgepack.language.structure import structure_of
from judgepack.language.walk import compare, current, each_of, free_in, last_of, moved, variables_in, walk
from judgepack.properties.parts import Demand

_USUAL_VOLUME, _ONE_CASE_VOLUME = 20_000_000, 120_000_000
"""Bytes. A file may pass the first only to hold one case of full size."""
_EDGES_PER_TEN = {
    "sparse": 12,
    "cycle": 10,
    "rings": 10,
    "components": 10,
    "ladder": 14,
    "grid": 19,
    "bipartite": 20,
    "parallel": 20,
    "two-fans": 25,
    "meshed": 40,
}
"""Edges for ten vertices at which a shape of graph is plainest, or a random one `meshed`. Most others are trees."""
_FEWEST_PER_TEN = {"against-spfa": 17, "against-dijkstra": 15}
"""The same for the shapes whose cost is about the vertices times the edges, and which so can use more."""
_ENOUGH_EDGES = 300_000
"""With so many, or with twice the vertices, those are slow enough. More would only fill the suite."""
LONGEST = "longest "
"""Before the name of a size, the form in which that size is largest and those that compete with it take the rest."""
POSITIONS = ("first", "last", "second", "every")
_NOWHERE = Place("")


class Reach(NamedTuple):
    """A bound to meet exactly, and at which position of its lists."""

    label: str
    at: str = "first"
    """One of `POSITIONS`."""


def analysis_for(spec: Spec, form: str = "", reach: tuple[Reach, ...] = (), volume: int | None = 0) -> Analysis:
    """The spec with as many of these preferences as do not contradict it. A volume of 0 sets no limit."""
    return _analysis(spec, form, reach, volume)


@lru_cache(maxsize=256)
def _analysis(spec: Spec, form: str, reach: tuple[Reach, ...], volume: int | None) -> Analysis:
    if not form and not reach and volume == 0:
        return Analysis(spec)
    plain = analysis_for(spec)
    bounds = {bound.label: bound for bound in spec.bounds}
    preferences = [found for each in reach if each.label in bounds for found in _reaching(bounds[each.label], each.at)]
    preferences += _forming(plain, form)
    if volume != 0:
        preferences += _limiting(plain, volume)
    try:
        return Analysis(spec, tuple(preferences)) if preferences else plain
    except Starved:
        # Give up the form first and the volume next: a test that was made to meet a bound is no use without it.
        if form:
            return analysis_for(spec, "", reach, volume)
        return analysis_for(spec, "", reach) if reach and volume != 0 else plain


def _preference(body: Expr, domain: Domain, written: str) -> Constraint:
    return Constraint(body, domain, written, _NOWHERE)


def row_bytes(analysis: Analysis, axis: Axis | None, spread: int | None = None) -> int:
    """About how many bytes a row of an axis takes, in its widest variants, apart from inner lists and free text."""
    encoded, total = analysis.encoded, 0
    by_variant: defaultdict[Variable, Counter[int | str]] = defaultdict(Counter)
    for named, number in encoded.numbers.items():
        if named.axis is axis:
            step = analysis.steps[number]
            digits = _digits(step, spread)
            width = 1 if named.kind is Kind.CHAR or step.role is Role.TEXT else digits + 1 + ((step.low or 0) < 0)
            if named.tag and not named.is_array:
                by_variant[named.tag].update(dict.fromkeys(named.tag_values, width))
            else:
                total += width
    return max(total + sum(max(widths.values()) for widths in by_variant.values()), 1)


def _digits(step: Step, spread: int | None) -> int:
    """Of a typical value. A style's spread narrows only the lists that are sure to have room within it."""
    low, high = step.low or 0, step.high or 0
    digits = max(abs(low), abs(high)).bit_length() * 3 // 10  # log10(2) is about 0.3.
    if spread is None or step.role is not Role.ARRAY or step.distinct or step.has_gaps or step.sums:
        return digits
    nearest_to_zero = min(max(low, 0), high)
    return min(digits, (abs(nearest_to_zero) + spread).bit_length() * 3 // 10 + 1)


def _limiting(analysis: Analysis, volume: int | None) -> Iterator[Constraint]:
    """Caps on the lists and texts that the spec lets grow past the volume."""
    spec = analysis.encoded.spec
    texts = [named for named in analysis.encoded.measures if named.kind is not Kind.DECIMAL]
    terms: list[tuple[Expr, tuple[Axis, ...], int]] = [(Const(1), a.path, row_bytes(analysis, a)) for a in spec.axes]
    terms += [(Function("len", (current(text),)), text.axes, 1) for text in texts]
    for term, axes, width in terms:
        in_case = each_of(*(axis for axis in axes if axis is not spec.case_axis))
        one_case = int(interval_of(Aggregate("sum", term, in_case), spec.ranges).high or 0) * width
        allowed = (volume or (one_case if _USUAL_VOLUME < one_case <= _ONE_CASE_VOLUME else _USUAL_VOLUME)) // width
        most = interval_of(Aggregate("sum", term, each_of(*axes)), spec.ranges).high
        if most is not None and most <= allowed:
            continue
        if isinstance(term, Const):  # To count a list's rows is to add up its lengths.
            term, axes = axes[-1].length, axes[:-1]
        guards = tuple(current(each) for each in variables_in(term) if each.tag)
        if axes or not guards:
            total = Aggregate("sum", term, replace(each_of(*axes), guards=guards)) if axes else term
            yield _preference(compare(total, "<=", max(allowed, 1)), Domain(), "a file of moderate size")


def sizes_in(analysis: Analysis) -> list[Variable]:
    """The declared sizes of the file or of one case, in the order in which they are drawn."""
    spec = analysis.encoded.spec
    outer = (spec.cases.axis,) if spec.cases else ()
    sizes = (each for each, step in analysis.steps.items() if step.role is Role.SIZE and each.axes == outer)
    return [each for each in sizes if spec.variables.get(each.name) is each]


def inner_sizes(analysis: Analysis) -> list[Step]:
    """The sizes that each case or row has for itself."""
    return [step for step in analysis.steps.values() if step.role in (Role.SIZE, Role.PORTION) and step.axis]


def holds_positions(analysis: Analysis, step: Step) -> bool:
    """Whether it is a vertex, a place in a list, or an end of a range that a name bounds, as in `l <= r <= n`."""
    structure = structure_of(analysis.encoded.spec)
    right = step.partner[0] if step.role is Role.RANGE and step.partner else step
    caps = (bound.expr for bound in structure.bounds.get(right.variable, ()) if bound.is_upper)
    ends_a_range = analysis.left_end_of(right) is not None
    return right.variable in structure.labels or (ends_a_range and any(map(variables_in, caps)))


def starts_a_range_of_positions(analysis: Analysis, step: Step) -> bool:
    """As the `l` of `l <= r <= n` does, and that of an interval of coordinates does not."""
    return step.role is Role.RANGE and holds_positions(analysis, step)


def variants_by_values(spec: Spec, tag: Variable) -> dict[int | str, int]:
    """How many names each variant of a `one of` has, the most first."""
    counts = dict.fromkeys(spec.tags[tag], 0)
    for name in (each for each in spec.variables.values() if each.tag is tag):
        for variant in name.tag_values:
            counts[variant] += 1
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def competing_sizes(analysis: Analysis) -> list[Variable]:
    """Sizes that cannot all be at their largest at once, because one constraint caps their product or sum."""
    sizes = sizes_in(analysis)
    for step in analysis.steps.values():
        for fact in step.facts:
            parts = [fact.poly, *(polynomial(t.aggregate.operand) * t.factor for t in step.sums if t.fact is fact)]
            for poly in filter(None, parts):
                falling = {atom for monomial, factor in poly.terms.items() if factor < 0 for atom, _ in monomial}
                if len(found := [size for size in sizes if current(size) in falling]) > 1 and not fact.derived:
                    return found
    return []


def _forming(analysis: Analysis, form: str) -> Iterator[Constraint]:
    if form == "full-cases":
        yield from _full_cases(analysis)
        form = "square"
    if form == "square":
        for size, other in pairwise(competing_sizes(analysis)):
            yield _preference(compare(current(size), "<=", current(other)), each_of(*size.axes), form)
    elif form == "wide" or form.startswith(LONGEST):
        competing = competing_sizes(analysis)
        for size in competing[-1:] if form == "wide" else (each for each in competing if form == LONGEST + each.name):
            yield _preference(compare(current(size), ">=", analysis.steps[size].high or 0), each_of(*size.axes), form)
    elif form == "against-matching":
        yield from _half_as_long(analysis)
    elif form:
        yield from _natural_edges(analysis, form)


def _natural_edges(analysis: Analysis, shape: str) -> Iterator[Constraint]:
    spec = analysis.encoded.spec
    if claims := structure_of(spec).graph_claims:
        graph, domain = claims[0]
        n, m = polynomial(vertex_count(graph)), polynomial(size_of(graph.domain, analysis.encoded))
    elif loose := vertices_of(spec).loose:
        *around, rows = loose[0].source.axes
        n, m, domain = polynomial(current(loose[0].size)), polynomial(rows.length), each_of(*around)
    else:
        return
    if shape == "complete":
        wanted = [m * 2 - n * (n - 1)]
    elif shape == "dense":  # About half of all pairs.
        wanted = [m * 4 - n * (n - 1), n * (n + 1) - m * 4]
    elif shape == "against-union-find":
        wanted = [m - n + 1]
    elif shape in _FEWEST_PER_TEN:
        way_back = any(claim.directed and Demand.CONNECTED in claim.demand for claim, _ in claims)
        most = max((2 + way_back) * int(interval_of(n.expr(), spec.ranges).high or 0), _ENOUGH_EDGES)
        wanted = [(m - n * way_back) * 10 - n * _FEWEST_PER_TEN[shape], -m + most]
    else:
        tenfold = n * _EDGES_PER_TEN[shape] if shape in _EDGES_PER_TEN else (n - 1) * 10
        wanted = [tenfold - m * 10, m * 10 + 9 - tenfold]
    yield from (_preference(compare(poly.expr(), ">=", 0), domain, shape) for poly in wanted)


def text_lengths(spec: Spec) -> list[Expr]:
    """Those of the texts that a file, or each case, has once."""
    outer = (spec.cases.axis,) if spec.cases else ()
    lengths: list[Expr] = []
    for text in spec.variables.values():
        if text.kind is Kind.CHAR and text.is_array and text.axes[:-1] == outer:
            lengths.append(text.axes[-1].length)
        elif text.kind in (Kind.WORD, Kind.LINE) and text.axes == outer:
            lengths.append(Function("len", (current(text),)))
    return lengths


def _half_as_long(analysis: Analysis) -> Iterator[Constraint]:
    """Naive matching is slowest where the pattern is half the text. The pattern is the one that cannot be longer."""
    spec = analysis.encoded.spec
    lengths = sorted(text_lengths(spec)[:2], key=lambda length: -(interval_of(length, spec.ranges).high or 0))
    if len(lengths) == 2:
        body = compare(Binary("*", Const(2), lengths[1]), "<=", moved(lengths[0], 1))
        yield _preference(body, each_of(*filter(None, [spec.case_axis])), "against-matching")


def _full_cases(analysis: Analysis) -> Iterator[Constraint]:
    """That there are no more cases than can each have the largest size."""
    counts = [step for step in analysis.steps.values() if step.role is Role.CASES]
    for count, size in zip(counts, sizes_in(analysis), strict=False):
        step, fewest = analysis.steps[size], max(count.low or 0, 1)
        if step.sums and (fewest > 1 or step.congruences or competing_sizes(analysis)):
            yield _preference(compare(current(count.variable), "<=", fewest), Domain(), "full-size cases")
        elif not step.congruences and not competing_sizes(analysis):
            yield _preference(compare(current(size), ">=", step.high or 0), each_of(*size.axes), "full-size cases")


def _reaching(bound: Bound, at: str) -> Iterator[Constraint]:
    """That one instance of a bound exists and meets it exactly."""
    domain = bound.constraint.domain
    meets: Expr = compare(moved(bound.smaller, 1) if bound.strict else bound.smaller, "==", bound.larger)
    if at == "every":
        yield _preference(meets, domain, bound.label)
    # Each loop is replaced by one position, which then has to exist.
    parts = [meets, *domain.guards, *filter(None, [domain.condition])]
    exists: list[Expr] = []
    for binder in reversed(domain.binders):
        if isinstance(binder, Among):
            parts = [substituted(part, binder.letter, Const(binder.options[0])) for part in parts]
            continue
        first, last = _ends(binder)
        position = last if at == "last" else first
        if at == "second" and binder is domain.binders[-1]:
            position = moved(first, 1)
        if isinstance(binder, Each):
            parts, exists = ([placed(part, {binder.axis: position}) for part in each] for each in (parts, exists))
        else:
            parts, exists = ([substituted(part, binder.letter, position) for part in each] for each in (parts, exists))
        exists.append(Compare((first, position, last), ("<=", "<=")))
    meets, guards, conditions = parts[0], parts[1 : 1 + len(domain.guards)], parts[1 + len(domain.guards) :]
    wanted = [*exists, *(each for guard in guards for each in _existence(guard)), *conditions]
    if at != "every":
        wanted.append(meets)
    for body in wanted:
        fixed = (part for part in walk(body) if isinstance(part, Ref) and part.subscripts and not free_in(part))
        yield _preference(body, Domain((), tuple(dict.fromkeys(fixed))), bound.label)


def _ends(binder: Each | Span) -> tuple[Expr, Expr]:
    if isinstance(binder, Each):
        return binder.axis.first, last_of(binder.axis)
    if binder.over is None:
        assert binder.first and binder.last
        return binder.first, binder.last
    axis = binder.over.axis
    around = dict(zip(axis.path, binder.over.subscripts, strict=False))
    return moved(placed(axis.first, around), binder.shift), moved(placed(last_of(axis), around), binder.shift)


def _existence(guard: Expr) -> Iterator[Expr]:
    if isinstance(guard, Aggregate):
        yield from (compare(each.axis.length, ">=", 1) for each in guard.domain.binders[:1] if isinstance(each, Each))
    if not isinstance(guard, Ref):
        return
    variable = guard.variable
    positions = dict(zip(variable.axes, guard.subscripts, strict=True))
    for axis, at in positions.items():
        if at:
            yield Compare((placed(axis.first, positions), at, placed(last_of(axis), positions)), ("<=", "<="))
    if variable.tag:
        yield In(Ref(variable.tag, guard.subscripts[: len(variable.tag.axes)]), variable.tag_values)

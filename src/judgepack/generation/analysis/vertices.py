"""The names that stand for vertices: the ends of a route, the pairs that queries ask about, and undeclared edges."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judgepack.language.edge_counts import vertex_count
from judgepack.language.model import Kind, ListHas, Ref, Spec, Variable
from judgepack.language.structure import Structure, plain_name, structure_of
from judgepack.language.walk import split_offset, variables_in

_MOST_VERTICES = 10**7
"""Two numbers up to a higher `n` are a point or an interval."""


class LooseEdges(NamedTuple):
    """Two names of one row, both among the `size` numbers from `first` on. No constraint calls them a graph."""

    source: Variable
    target: Variable
    size: Variable
    first: int
    ascending: bool


@dataclass
class Vertices:
    loose: list[LooseEdges] = field(default_factory=list)
    endpoints: dict[Variable, list[Variable]] = field(default_factory=dict)
    """For the count of each graph's vertices, the single numbers that may be a start and a goal."""
    asked: set[Variable] = field(default_factory=set)
    """Pairs of vertices in a list after the edges."""
    queried: dict[Variable, tuple[Variable, Variable]] = field(default_factory=dict)
    """Any vertices in a list of another length after the edges, each with the two ends of those edges."""
    targets: set[Variable] = field(default_factory=set)
    """The position or the vertex that each query is about. Any later number up to `n` in its row may be a value."""

    @property
    def loose_ends(self) -> set[Variable]:
        return {end for edges in self.loose for end in (edges.source, edges.target)}

    def is_endpoint(self, variable: Variable) -> bool:
        return any(variable in names for names in self.endpoints.values())


@lru_cache(maxsize=32)
def vertices_of(spec: Spec) -> Vertices:
    structure, found = structure_of(spec), Vertices()
    counts = {plain_name(vertex_count(graph.edges)) for graph in structure.graphs.values()}
    parents = {bound.ref.variable for bound in structure.parent_arrays}
    counts |= {name for name, uses in structure.sizes.items() if parents & uses.labels.keys()}
    ends = variables_in(*(end for key in structure.graphs for end in key))
    tops = {each: top for each in spec.variables.values() if each not in ends and (top := _top(structure, each))}
    for one, other in pairwise(tops):
        taken = found.asked | {edges.target for edges in found.loose}
        if one not in taken and (pair := _as_edges(structure, one, other, tops)):
            if pair.size in counts:
                found.asked |= {one, other}
            elif not _are_positions(structure, pair) and not _are_cells(structure, pair):
                found.loose.append(pair)
                counts.add(pair.size)
    for name, (count, _) in tops.items():
        if count in counts and name.axes == count.axes and name not in structure.sizes:
            found.endpoints.setdefault(count, []).append(name)
    found.queried = dict(_queried(structure, found.loose, tops))
    found.targets = _targets({name: count for name, (count, _) in tops.items() if count in {*counts, *structure.sizes}})
    found.targets -= found.loose_ends
    return found


def _targets(counts: dict[Variable, Variable]) -> set[Variable]:
    """Of these names, each with the size that caps it, the first for that size in a row of a list of another length."""
    found: set[Variable] = set()
    earlier: list[Variable] = []
    for name, count in counts.items():
        is_in_rows = len(name.axes) > len(count.axes) and not name.is_array
        if is_in_rows and count not in variables_in(*(axis.length for axis in name.axes)):
            rivals = (each for each in earlier if each.axis is name.axis and counts[each] is count)
            if not any(_share_a_variant(each, name) for each in rivals):
                found.add(name)
            earlier.append(name)
    return found


def _queried(
    structure: Structure, loose: list[LooseEdges], tops: dict[Variable, tuple[Variable, int]]
) -> Iterator[tuple[Variable, tuple[Variable, Variable]]]:
    graphs = [(edges.size, (edges.source, edges.target)) for edges in loose]
    for key, graph in structure.graphs.items():
        size, (source, target) = plain_name(vertex_count(graph.edges)), map(plain_name, key)
        if size and source and target and source.axis is target.axis:
            graphs.append((size, (source, target)))
    names = list(structure.spec.variables.values())
    for size, (source, target) in graphs:
        if len(source.axes) != len(size.axes) + 1:  # The edges are no plain list.
            continue
        later_vertices = (name for name in names[names.index(target) :] if name in tops and tops[name][0] is size)
        for name in later_vertices:
            is_in_another_list = name.axes != size.axes and source.axis not in name.axes
            if is_in_another_list and size not in variables_in(name.axes[-1].length):
                yield name, (source, target)


def _top(structure: Structure, variable: Variable) -> tuple[Variable, int] | None:
    """The `n` and the `-1` of `x <= n - 1`."""
    for bound in structure.bounds.get(variable, ()):
        count = plain_name(bound.expr)
        if bound.is_upper and count and variable.kind is Kind.INT:
            return count, split_offset(bound.expr)[1] - bound.steps
    return None


def _as_edges(
    structure: Structure, one: Variable, other: Variable, tops: dict[Variable, tuple[Variable, int]]
) -> LooseEdges | None:
    (count, own_offset), (other_count, offset) = tops[one], tops[other]
    first = structure.spec.ranges[one.name].low
    in_one_row = one.axes == other.axes and not one.is_array and one.axes[: len(count.axes)] == count.axes != one.axes
    if not in_one_row or count is not other_count or first not in (0, 1) or offset != first - 1:
        return None
    if (
        not _share_a_variant(one, other)
        or _ordered_with(structure, one) - {other}
        or _ordered_with(structure, other) - {one}
    ):
        return None
    between = [each for each in structure.bounds[other] if isinstance(each.expr, Ref) and each.expr.variable is one]
    if any(bound.is_upper or not bound.steps for bound in between) or own_offset < offset - len(between):
        return None
    return LooseEdges(one, other, count, int(first), bool(between))


def _share_a_variant(one: Variable, other: Variable) -> bool:
    return not (one.tag and other.tag) or not {*one.tag_values}.isdisjoint(other.tag_values)


def _ordered_with(structure: Structure, name: Variable) -> set[Variable]:
    """The names of its row that it must stay above or below, as the other end of a range."""
    pairs = (
        {bounded, bound.expr.variable}
        for bounded, bounds in structure.bounds.items()
        for bound in bounds
        if isinstance(bound.expr, Ref) and bound.expr.variable.axes == bounded.axes
    )
    return {each for pair in pairs if name in pair for each in pair} - {name}


def _are_cells(structure: Structure, pair: LooseEdges) -> bool:
    """Whether they name a cell of an `n` by `n` grid, which the input lists, or which is too large for that."""
    lists = structure.sizes[pair.size].lists if pair.size in structure.sizes else []
    most = structure.spec.ranges[pair.size.name].high
    return any(axis.parent in lists for axis in lists) or (most or 0) > _MOST_VERTICES


def _are_positions(structure: Structure, pair: LooseEdges) -> bool:
    """Whether they are positions in a list of `n` values: they, or two other names, are the ends of a range of it.

    Pairs that must all differ are edges all the same.
    """
    differ = any(isinstance(each.body, ListHas) and pair.target in each.names for each in structure.constraints)
    positions = structure.sizes[pair.size].labels if pair.size in structure.sizes else {}
    return any(_ordered_with(structure, name) for name in positions) and not differ

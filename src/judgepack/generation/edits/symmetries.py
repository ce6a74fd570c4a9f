"""Changes to an input that often leave its answer as it was: shuffled rows, renamed vertices, a mirrored grid."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from judgepack.generation.edits.draft import InputDraft
from judgepack.language.model import Axis, Kind, Ref, Spec, Values, Variable
from judgepack.language.structure import SizeUses, structure_of
from judgepack.language.walk import same_numbering
from judgepack.shapes.rng import Rng


@dataclass(frozen=True)
class Symmetry:
    names: tuple[str, ...]
    """The entries of `unchanged_by` that declare it."""
    when: str
    """Words that follow "when"."""
    edit: Callable[[InputDraft, Rng], None]

    def applied(self, spec: Spec, values: Values, rng: Rng) -> Values:
        """Nothing is repaired, so the result may be illegal."""
        draft = InputDraft(spec, values)
        self.edit(draft, rng)
        return draft.finished()


def symmetries(spec: Spec) -> list[Symmetry]:
    """Those that suit the layout."""
    return [*_shuffles(spec), *_renamings(spec), *_swaps(spec), *_mirrors(spec)]


def _is_listed(spec: Spec, name: Variable) -> bool:
    return name.axis not in (None, spec.case_axis)


def _shuffles(spec: Spec) -> Iterator[Symmetry]:
    """Parallel lists move together. A list is left alone where other rows point at its positions."""
    sizes = structure_of(spec).sizes.values()
    pointed_at = {
        axis
        for size in sizes
        for axis in size.lists
        if any(_is_listed(spec, label) for label in size.labels) and not _holds_edges(spec, size, axis)
    }
    axes = [axis for axis in spec.axes if axis.parent is spec.case_axis and axis is not spec.case_axis]
    axes = [axis for axis in axes if axis not in pointed_at and not all(map(_is_one_word(axis), spec.members[axis]))]
    for group in dict.fromkeys(tuple(other for other in axes if same_numbering(other, axis)) for axis in axes):
        names = [name.name for axis in group for name in spec.members[axis]]
        declaring = ("rows", *(f"rows({name})" for name in names))
        yield Symmetry(declaring, f"the rows of `{' '.join(names)}` are shuffled", partial(_shuffle, group))


def _is_one_word(axis: Axis) -> Callable[[Variable], bool]:
    return lambda name: name.kind is Kind.CHAR and name.is_array and name.axis is axis


def _holds_edges(spec: Spec, size: SizeUses, axis: Axis) -> bool:
    """Whether its rows join two positions, as those of `u v` do and those of a list of parents do not."""
    return sum(name in size.labels for name in spec.members[axis]) >= 2


def _shuffle(axes: Sequence[Axis], draft: InputDraft, rng: Rng) -> None:
    for where, length in list(draft.lists(axes[0])):
        order = rng.permutation(length).tolist()
        for axis in axes:
            draft.select(axis, where, order)


def _renamings(spec: Spec) -> Iterator[Symmetry]:
    for count, size in structure_of(spec).sizes.items():
        if any(_holds_edges(spec, size, axis) for axis in spec.axes if axis is not spec.case_axis):
            yield Symmetry(("labels",), "the vertices are renamed", partial(_rename, count, size))


def _edge_ends(spec: Spec, size: SizeUses) -> set[Variable]:
    """Those of the declared graphs. With none, the first two vertices in each row of edges."""
    if size.graphs:
        return {end.variable for graph in size.graphs for end in graph.edges.key if isinstance(end, Ref)}
    axes = (axis for axis in spec.axes if axis is not spec.case_axis and _holds_edges(spec, size, axis))
    return {end for axis in axes for end in [name for name in spec.members[axis] if name in size.labels][:2]}


def _rename(count: Variable, size: SizeUses, draft: InputDraft, rng: Rng) -> None:
    """The first and last vertex keep their names, since they may be special.

    So do those that anything but the end of an edge names: a number up to `n` may be a vertex, or only a weight.
    """
    spec = draft.spec
    ends = _edge_ends(spec, size)
    for slot in draft.slots(count):
        total, under = draft.get(*slot), slot.position
        labels = [(each, first) for name, first in size.labels.items() for each in draft.slots(name, under)]
        special = {draft.get(*each) - first for each, first in labels if each.variable not in ends}
        named = {draft.get(*each) - first for each, first in labels}
        free = sorted(vertex for vertex in named - special if 0 < vertex < total - 1)
        renamed = dict(zip(free, rng.shuffled(free), strict=True))
        for each, first in labels:
            vertex = draft.get(*each) - first
            draft.put(*each, renamed.get(vertex, vertex) + first)
        old = {new: vertex for vertex, new in renamed.items()}
        by_vertex = [axis for axis in size.lists if not _holds_edges(spec, size, axis)]
        # A list of parents, and any beside it, starts at the second vertex.
        has_parents = any(name in size.labels for axis in by_vertex for name in spec.members[axis])
        for axis in by_vertex:
            for where, length in list(draft.lists(axis, under)):
                if length == total or (has_parents and length == total - 1):
                    start = total - length
                    draft.select(axis, where, [old.get(vertex, vertex) - start for vertex in range(start, total)])


def _swaps(spec: Spec) -> Iterator[Symmetry]:
    for graph in structure_of(spec).graphs.values():
        source, target = graph.edges.key
        is_directed = any(claim.directed for claim in graph.claims)
        if is_directed or not (isinstance(source, Ref) and isinstance(target, Ref)):
            continue
        if source.variable.axes == target.variable.axes:
            yield Symmetry(("ends",), "the ends of edges are swapped", partial(_swap, source.variable, target.variable))


def _swap(source: Variable, target: Variable, draft: InputDraft, rng: Rng) -> None:
    for _, position in draft.slots(source):
        if rng.chance(0.5):
            one, other = draft.get(source, position), draft.get(target, position)
            draft.put(source, position, other)
            draft.put(target, position, one)


def _mirrors(spec: Spec) -> Iterator[Symmetry]:
    depth = 3 if spec.cases else 2
    if grids := [name for name in spec.variables.values() if name.is_array and len(name.axes) == depth]:
        yield Symmetry(("mirror",), "the grid is mirrored", partial(_mirror, grids))


def _mirror(grids: Sequence[Variable], draft: InputDraft, rng: Rng) -> None:
    for grid in grids:
        for where, length in list(draft.lists(grid.axes[-1])):
            draft.select(grid.axes[-1], where, range(length)[::-1])

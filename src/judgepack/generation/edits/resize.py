"""Removes or repeats the things that a count counts, keeping in step all that depends on it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from judgepack.generation.edits.draft import MAX_LENGTH, InputDraft, Position, Slot
from judgepack.language.model import Axis, Each, Ref
from judgepack.language.structure import DeclaredGraph, SizeUses, plain_name
from judgepack.language.walk import constant
from judgepack.properties.parts import Demand
from judgepack.properties.runtime import Components


def counts(draft: InputDraft) -> list[Slot]:
    """The slots that `resize` takes, in reading order of their names."""
    return [slot for size in draft.structure.sizes for slot in draft.slots(size) if 0 <= draft.get(*slot) <= MAX_LENGTH]


def resize(draft: InputDraft, count: Slot, order: Sequence[int], relabel: bool = True) -> None:
    """Make the count's positions, from 0, into those of `order`, which may leave some out and repeat others.

    Parallel lists, grid rows and words follow. With `relabel`, so do values that point at positions: a vertex that
    goes is merged into a neighbour, and a vertex that is repeated gets a new leaf.
    """
    size, old, under = draft.structure.sizes[count.variable], draft.get(*count), count.position
    places = {position: index for index, position in reversed(list(enumerate(order)))}
    merged = Components()
    graphs = {axis: graph for graph in size.graphs if (axis := _edge_list(graph, count))}
    if relabel or size.graphs:
        for axis, graph in graphs.items():
            _contract(draft, graph, axis, under, places, merged)
        _follow_parents(draft, size, count, places, merged)
        _relabel(draft, size, count, places, merged)
    for axis in size.lists:
        if axis not in graphs:
            for where, length in list(draft.lists(axis, under)):
                draft.select(axis, where, _aligned(order, old, length))
    for word in size.words:
        for slot in draft.slots(word, under):
            text = draft.get(*slot)
            draft.put(*slot, "".join([text[index] for index in _aligned(order, old, len(text))]))
    for axis, graph in graphs.items():
        _tidy_edges(
            draft, graph, axis, count, [(places[was], now) for now, was in enumerate(order) if places[was] != now]
        )
    draft.choose(count, len(order))


def keep_only(slot: Slot, order: Sequence[int], relabel: bool, draft: InputDraft) -> None:
    """Those letters of a word, or those of the things that a count counts."""
    if slot.variable.is_text:
        text = draft.get(*slot)
        draft.choose(slot, "".join([text[index] for index in order]))
    else:
        resize(draft, slot, order, relabel)


def _aligned(order: Sequence[int], count: int, length: int) -> Sequence[int]:
    """`order` for a list of `2*n`, `n - 1` or `n + 1` elements."""
    if length == count or not count:
        return order if count else range(length)
    if length > count + 1 and length % count == 0:
        block = length // count
        return [position * block + offset for position in order for offset in range(block)]
    extra = length - count
    return [*range(extra), *(position + extra for position in order if position + extra >= 0)]


def _edge_list(graph: DeclaredGraph, count: Slot) -> Axis | None:
    """The list of rows `u v`, if the graph is given so."""
    edges = graph.edges
    if not (isinstance(edges.source, Ref) and isinstance(edges.target, Ref)) or constant(edges.first) is None:
        return None
    match edges.domain.binders:
        case [Each(axis)] if edges.source.variable.axes == edges.target.variable.axes == (*count.variable.axes, axis):
            return None if edges.source.variable.tag or edges.target.variable.tag else axis
    return None


def _ends(draft: InputDraft, graph: DeclaredGraph, under: Position) -> tuple[list[int], list[int], int]:
    """The draft's own two columns, and the number of the first vertex."""
    source, target, first = graph.edges.source, graph.edges.target, constant(graph.edges.first)
    assert isinstance(source, Ref) and isinstance(target, Ref) and isinstance(first, int)
    return draft.get(source.variable, under), draft.get(target.variable, under), first


def _contract(
    draft: InputDraft, graph: DeclaredGraph, axis: Axis, under: Position, kept: dict[int, int], merged: Components
) -> None:
    sources, targets, first = _ends(draft, graph, under)
    stays = []
    for index, ends in enumerate(zip(sources, targets, strict=True)):
        source, target = (merged.find(end - first) for end in ends)
        if target not in kept:
            merged.merge(target, source)
        elif source not in kept:
            merged.merge(source, target)
        else:
            stays.append(index)
    draft.select(axis, under, stays)


def _follow_parents(draft: InputDraft, size: SizeUses, count: Slot, kept: dict[int, int], merged: Components) -> None:
    """A list of `n - 1` labels is taken for the parents of all vertices but the first."""
    if any(_edge_list(graph, count) for graph in size.graphs):
        return
    for variable, first in size.labels.items():
        if len(variable.axes) == len(count.position) + 1 and variable.axes[-1] in size.lists and not variable.tag:
            parents = draft.get(variable, count.position)
            if len(parents) == draft.get(*count) - 1:
                for vertex, parent in enumerate(parents, 1):
                    if vertex not in kept:
                        merged.merge(vertex, parent - first)
                return


def _relabel(draft: InputDraft, size: SizeUses, count: Slot, kept: dict[int, int], merged: Components) -> None:
    old = draft.get(*count)
    # A position with nothing to merge into goes to the one before it.
    nearest = list(accumulate((kept.get(position, 0) for position in range(old)), max))
    for variable, first in size.labels.items():
        for slot in draft.slots(variable, count.position):
            if 0 <= (position := merged.find(draft.get(*slot) - first)) < old:
                draft.put(*slot, first + kept.get(position, nearest[position]))


def _tidy_edges(
    draft: InputDraft, graph: DeclaredGraph, axis: Axis, count: Slot, leaves: Sequence[tuple[int, int]]
) -> None:
    """Drop the edges that merging doubled, hang new vertices on, and correct the number of edges."""
    under = count.position
    sources, targets, first = _ends(draft, graph, under)
    rows = list(range(len(sources)))
    if Demand.SIMPLE in graph.demand:
        pairs = zip(sources, targets, strict=True)
        keys = [pair if graph.edges.directed else (min(pair), max(pair)) for pair in pairs]
        rows = sorted({key: index for index, key in enumerate(keys) if key[0] != key[1]}.values())
    start = len(rows)
    draft.select(axis, under, rows + [rows[index % start] for index in range(len(leaves) if rows else 0)])
    sources, targets, first = _ends(draft, graph, under)
    for index, (parent, leaf) in zip(range(start, len(sources)), leaves, strict=False):
        sources[index], targets[index] = first + parent, first + leaf
    number = plain_name(axis.length)
    if number and number is not count.variable and number.axes == count.variable.axes:
        stated = draft.value_of(axis.length, count.instance)
        draft.put(number, under, draft.get(number, under) + len(sources) - stated)

"""Constraints that the tests might obey on whole lists, grids and graphs. The looser of two comes first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations

from judgepack.inference.guesses import ENOUGH_VALUES, Guess, below, high_pairs, is_label, literal
from judgepack.inference.observations import Observation, ObservedLayout
from judgepack.inference.pieces import LinePiece
from judgepack.language.model import Kind


def list_guesses(layout: ObservedLayout) -> Iterator[Guess]:
    names = layout.names
    numbers = [each for each in names if each.is_number]
    lists = [each for each in names if each.inside and not each.is_size]
    for each in lists:
        yield from _of_cells(each, layout.rows_around(each), layout.length_around(each))
        yield from _of_list(each, numbers, layout.rows_around(each), layout.length_around(each))
    for first, second in combinations(names, 2):
        yield from _of_pair(first, second)
    for first, second in pairwise(names):
        if first in lists and first.inside == second.inside:
            yield from _of_rows(first, second, numbers)
            yield from _of_edges(first, second, numbers, layout.length_around(first))
    for first, second, third in zip(names, names[1:], names[2:], strict=False):
        if first in lists and first.inside == second.inside == third.inside:
            yield Guess(f"distinct(({first.name}, {second.name}, {third.name}))")
    outermost = [each for each in lists if each.kind is Kind.INT and len(each.inside) == 1]
    for first, second in permutations(outermost, 2):
        if first.inside != second.inside:
            yield from _of_two_lists(first, second, layout.length_around(second))
    for tag in (each for each in layout.observations if each.is_tag):
        yield from (Guess(f"count({tag.name} == {literal(tag, value)}) >= 1") for value in tag.few)


def _of_cells(each: Observation, rows: str | None, length: str | None) -> Iterator[Guess]:
    """For a list or a grid that has only a few kinds of value."""
    if not (each.kind is Kind.CHAR or (each.kind is Kind.INT and each.high - each.low <= 2)):
        return
    a, is_grid = each.name, bool(each.length) and len(each.inside) > 1
    for value in (literal(each, value) for value in each.few):
        for cell in [f"{a}[i][j]", a] if is_grid else [a]:
            yield Guess(f"count({cell} == {value}) >= 1")
            yield Guess(f"count({cell} == {value}) <= 1")
            yield Guess(f"count({cell} == {value}) == 1", each.number_of_values >= ENOUGH_VALUES)
        yield Guess(f"{a}[1] == {value}")
        if length:
            yield Guess(f"{a}[{length}] == {value}")
        if is_grid:
            yield Guess(f"{a}[1][1] == {value}")
            yield Guess(f"connected({a} != {value})")
        if rows:
            yield Guess(f"{a}[{rows}][{length}] == {value}")
            yield Guess(f"{a}[1][j] == {value}")
            yield Guess(f"{a}[{rows}][j] == {value}")
    if is_grid and each.kind is Kind.CHAR and len(each.few) <= 6:
        for start, end in combinations(filter(str.isalpha, each.few), 2):
            for wall in (literal(each, value) for value in each.few if value not in (start, end, ".")):
                yield Guess(f'reachable({a} != {wall}, {a} == "{start}", {a} == "{end}")')


def _of_list(
    each: Observation, numbers: Sequence[Observation], rows: str | None, length: str | None
) -> Iterator[Guess]:
    a, is_many = each.name, each.number_of_values >= ENOUGH_VALUES
    yield Guess(f"{a}[i] != {a}[i+1]")
    # Values from a wide range differ by chance, unless there are very many.
    is_crowded = not each.is_number or each.high - each.low < each.number_of_values**2 // len(each.highs) ** 2
    yield Guess(f"distinct({a})", is_many and is_crowded)
    if not each.is_number:
        return
    for order in (f"sorted({a})", f"sorted(-{a})", f"increasing({a})", f"increasing(-{a})"):
        yield Guess(order, is_many and each.low < each.high)
    if len(each.inside) == 1 and len(set(each.totals)) == 1:
        yield Guess(f"sum({a}) == {each.totals[0]}", len(each.totals) >= 5 and each.low < each.high)
    if each.kind is not Kind.INT:
        return
    yield Guess(f"sum({a}) % 2 == 0")
    if each.low in (0, 1):
        bound = (below(each, f"<= {length}" if each.low else f"< {length}"),) if length else ()
        yield Guess(f"permutation({a})" if each.low else f"permutation({a} + 1)", each.high > 2, brings=bound)
        yield Guess(f"{a}[1] == {each.low}")
    if is_label(each, numbers):
        yield from _of_labels(each, rows, length)
    if rows and rows == length:
        yield Guess(f"{a}[i][i] == {max(each.low, 0)}", is_many and each.low < each.high)
        yield Guess(f"{a}[i][j] == {a}[j][i]", is_many and each.low < each.high)
    if length:
        yield Guess(f"{a}[{length}] == {each.high}")
    if each.low <= 0:
        yield from (Guess(f"{a}[{end}] != 0") for end in ("1", length) if end)
        yield Guess(f"sum({a}) >= 1")
        yield Guess(f"sum({a}) == 0", is_many and each.low < 0)
    for other in numbers:
        if each.sees(other) and other.inside != each.inside and each.low >= 0:
            yield Guess(f"sum({a}) <= {other.name}")
            yield Guess(f"sum({a}) >= {other.name}")
            yield Guess(f"sum({a}) == {other.name}", other.low < other.high)
            yield Guess(f"count({a} == {other.name}) >= 1")


def _of_labels(each: Observation, rows: str | None, length: str | None) -> Iterator[Guess]:
    """For values that point at positions: parents, or each row's neighbours."""
    a, is_many = each.name, each.number_of_values >= ENOUGH_VALUES
    for sign in ("!=", "<=", "<", ">"):
        yield Guess(f"{a}[i] {sign} i", is_many and sign != "!=" and not each.few)
    own = "i - 1" if each.low == 0 else "i"
    yield Guess(f"{a}[i] != {own}")
    if rows:
        yield from (Guess(f"{a}[i][j] {sign} {own}") for sign in ("!=", "<", ">"))
    elif length and each.low == 0:
        yield Guess(f"tree(0..{length}, i, {a}[i])")
    elif length and length.endswith(" - 1"):
        yield Guess(f"tree({length.removesuffix(' - 1')}, i + 1, {a}[i])")


def _of_two_lists(first: Observation, second: Observation, second_length: str | None) -> Iterator[Guess]:
    a, b = first.name, second.name
    if all(own <= other for own, other in high_pairs(first, second)):
        yield Guess(f"max({a}) <= max({b})")
    if all(own <= other for own, other in zip(first.totals, second.totals, strict=True)):
        yield Guess(f"sum({a}) <= sum({b})")
    if first.totals == second.totals:
        yield Guess(f"sum({a}) == sum({b})", len(set(first.totals)) > 2)
    if second_length:
        for sign in (">", "=="):
            yield Guess(f"count({a}[i] == {b}[j]) {sign} 0 for j in 1..{second_length}")


def _of_pair(first: Observation, second: Observation) -> Iterator[Guess]:
    a, b = first.name, second.name
    if first.kind is second.kind is Kind.WORD and first.inside == second.inside:
        yield Guess(f"{a} != {b}")
    if first.kind is second.kind is Kind.INT and first.inside == second.inside:
        yield Guess(f"({a}, {b}) != ({first.low}, {second.low})")
        if max(first.low, second.low) <= 0:
            yield Guess(f"({a}, {b}) != (0, 0)")
        if not first.inside or first.is_size:
            yield Guess(f"{a} * {b} % 2 == 0")
            yield Guess(f"({a} + {b}) % 2 == 0")
    if first.is_number and second.is_number and first.length and first.length == second.length:
        for sign in ("!=", "<=", ">=", "<", ">"):
            yield Guess(f"{a}[i] {sign} {b}[i]", sign != "!=" and first.number_of_values >= ENOUGH_VALUES)


def _of_rows(first: Observation, second: Observation, numbers: Sequence[Observation]) -> Iterator[Guess]:
    """For two values that stand side by side: a point, an interval, or a start and a length."""
    u, v, is_many = first.name, second.name, first.number_of_values >= ENOUGH_VALUES
    are_labels = all(each.kind is Kind.INT and is_label(each, numbers) for each in (first, second))
    yield Guess(f"distinct(({u}, {v}))", is_many and are_labels)
    if first.kind is not Kind.INT or second.kind is not Kind.INT:
        return
    yield Guess(f"sorted(({u}, {v}))")
    yield Guess(f"disjoint({u}, {v})")
    for sign in ("<=", "<"):
        yield Guess(f"{v}[i] {sign} {u}[i+1]")
    for n in numbers:
        if are_labels and first.sees(n) and n.inside != first.inside:
            yield Guess(f"{u} + {v} <= {n.name} + 1")
            yield Guess(f"{u} + {v} <= {n.name}")
    if not isinstance(first.inside[-1], LinePiece):
        for polygon in ("simple_polygon", "convex_polygon"):
            yield Guess(f"{polygon}({u}, {v})", is_many and polygon == "convex_polygon")


def _of_edges(
    first: Observation, second: Observation, numbers: Sequence[Observation], length: str | None
) -> Iterator[Guess]:
    if first.kind is not Kind.INT or second.kind is not Kind.INT:
        return
    u, v, is_many = first.name, second.name, first.number_of_values >= ENOUGH_VALUES
    start = min(first.low, second.low)
    for n in numbers:
        if not first.sees(n) or n.inside == first.inside or n.kind is not Kind.INT or start < 0:
            continue
        pairs = high_pairs(first, n) + high_pairs(second, n)
        if all(own <= high - (start == 0) for own, high in pairs) and any(own >= high - 1 for own, high in pairs):
            vertices = n.name if start else f"0..{n.name}-1"
            ends = f"1, {n.name}" if start else f"0, {n.name} - 1"
            labels = tuple(below(each, f"<= {n.name}" if start else f"< {n.name}") for each in (first, second))
            for joint in (",", " ->"):
                yield Guess(f"reachable({vertices}, {u}{joint} {v}, {ends})", brings=labels)
            for name, joint in _GRAPH_PROPERTIES:
                is_tree_in_disguise = length == f"{n.name} - 1" and name in ("connected", "acyclic") and joint == ","
                if not is_tree_in_disguise:
                    is_likely = is_many and name not in ("distinct_edges", "bipartite")
                    apart = () if name in ("distinct_edges", "connected") else (first, second)
                    yield Guess(f"{name}({vertices}, {u}{joint} {v})", is_likely, brings=labels, keeps_apart=apart)


_GRAPH_PROPERTIES = (
    ("distinct_edges", ","),
    ("simple", " ->"),
    ("simple", ","),
    ("connected", ","),
    ("acyclic", " ->"),
    ("bipartite", ","),
    ("connected", " ->"),
    ("acyclic", ","),
    ("tree", ","),
    ("tree", " ->"),
)

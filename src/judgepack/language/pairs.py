"""Constraints on pairs that are read as the property or the count that they spell out, which works at full size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Compare,
    Constraint,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    Letter,
    ListHas,
    Ref,
    Span,
    Type,
)
from judgepack.language.walk import (
    all_of,
    bound_by,
    compare,
    current,
    domain_parts,
    free_in,
    last_of,
    parts_of,
    same_numbering,
    split_offset,
    type_of,
    walk,
)
from judgepack.properties.distinct import DISTINCT
from judgepack.properties.distinct_edges import DISTINCT_EDGES
from judgepack.properties.increasing import INCREASING
from judgepack.properties.simple import SIMPLE
from judgepack.properties.sorted import SORTED

_ORDERS = {"<": INCREASING, "<=": SORTED}


def as_list_property(body: Expr, domain: Domain) -> tuple[Expr, Domain] | None:
    """The same constraint as a property of a list, if it says that any two rows differ or are in order."""
    match domain:
        case Domain([*outer, Span(one, over=over), Span(other, over=again)], [], Compare() as condition):
            if not over or over != again or any(over.subscripts) or outer != [*map(Each, over.axis.path[:-1])]:
                return None
        case _:
            return None
    pair = _all_pairs(condition, over.axis)
    if {*pair} != {one, other}:
        return None
    prop = DISTINCT
    names = _compared(body, "!=", pair) or _compared(body, "!=", pair[::-1])
    if isinstance(body, Compare) and body.ops[0] in _ORDERS and "<" in condition.ops:
        prop, names = _ORDERS[body.ops[0]], _compared(body, body.ops[0], pair)
    lists = [name.variable.axes[-1] for name in names]
    if not lists or not all(same_numbering(axis, over.axis) for axis in lists):
        return None
    if {*lists} == {over.axis}:
        keys, rows = [current(name.variable) for name in names], Domain((Each(over.axis),))
    else:
        keys = [Ref(name.variable, (*name.subscripts[:-1], one)) for name in names]
        rows = Domain((Span(one, over=over),))
    return ListHas(prop, tuple(keys), rows), Domain(tuple(outer))


def as_count(body: Expr, domain: Domain) -> tuple[Expr, Domain] | None:
    """`a[i] != b[j]` as `count(a[i] == b[j]) == 0` for each `j`, and the same for tuples."""
    counted, asked = _unequal_names(body)
    letters = _letters_in(*counted)
    if not letters or not _letters_in(*asked) or letters & _letters_in(*asked):
        return None
    # A count would work out the conditions in another order, and so might miss a division by zero, or meet one.
    parts = walk(body, *domain_parts(domain))
    if any(isinstance(part, Binary) and part.op in ("/", "//", "%", "^") for part in parts):
        return None
    inner, outer = _split(domain, letters)
    if _letters_in(*domain_parts(inner)) - letters or _letters_in(*domain_parts(outer)) & letters:
        return None
    equal = all_of(*(compare(one, "==", other) for one, other in zip(counted, asked, strict=True)))
    assert equal
    return compare(Aggregate("count", equal, inner, "the number of matches"), "==", 0), outer


def as_distinct_edges(constraint: Constraint, constraints: Sequence[Constraint]) -> Constraint:
    """`distinct((min(u, v), max(u, v)))` as a graph's property, where `1 <= u, v <= n` gives the vertices."""
    match constraint.body:
        case ListHas(prop, [Function("min", [Ref() as u, Ref() as v]), Function("max", again)], rows) if (
            prop is DISTINCT and {*again} == {u, v}
        ):
            edges = Domain(constraint.domain.binders + rows.binders)
        case _:
            return constraint
    chains = [each.body for each in constraints if each.domain == edges and isinstance(each.body, Compare)]
    for chain in (chain for chain in chains if chain.ops == ("<=", "<=") and chain.operands[1] == u):
        first, _, last = chain.operands
        are_vertices = all(type_of(each) is Type.INT for each in (first, last, u, v))
        is_steady = bound_by(rows).isdisjoint(free_in(first) | free_in(last))
        if are_vertices and is_steady and replace(chain, operands=(first, v, last)) in chains:
            return replace(constraint, body=GraphHas(DISTINCT_EDGES, first, last, u, v, False, rows))
    return constraint


def as_simple(constraint: Constraint, constraints: Sequence[Constraint]) -> Constraint:
    """`distinct_edges(n, u, v)` as `simple(n, u, v)`, where another constraint rules out loops."""
    graph = constraint.body
    if not isinstance(graph, GraphHas) or graph.prop is not DISTINCT_EDGES:
        return constraint
    edges = Domain(constraint.domain.binders + graph.domain.binders)
    for chain in (each.body for each in constraints if each.domain == edges and isinstance(each.body, Compare)):
        for ends, op in zip(pairwise(chain.operands), chain.ops, strict=True):
            if op in ("!=", "<", ">") and {*ends} == {graph.source, graph.target}:
                return replace(constraint, body=replace(graph, prop=SIMPLE))
    return constraint


def _unequal_names(body: Expr) -> tuple[list[Ref], list[Ref]]:
    """The two sides of `a[i] != c[j] or b[i] != d[j]`, first the one that is read first; none for anything else."""
    earlier: list[Ref] = []
    later: list[Ref] = []
    for option in parts_of(body, "or"):
        match option:
            case Compare([Ref() as one, Ref() as other], ["!="]) if one.variable.axis and other.variable.axis:
                is_in_order = one.variable.axis.id <= other.variable.axis.id
                earlier.append(one if is_in_order else other)
                later.append(other if is_in_order else one)
            case _:
                return [], []
    return earlier, later


def _letters_in(*exprs: Expr) -> set[Letter]:
    return {each for expr in exprs for each in free_in(expr) if isinstance(each, Letter)}


def _split(domain: Domain, letters: set[Letter]) -> tuple[Domain, Domain]:
    """The loops of these letters with the guards and conditions that use them, and all the rest."""
    binders = [each for each in domain.binders if not isinstance(each, Each) and each.letter in letters]
    guards = [each for each in domain.guards if _letters_in(each) & letters]
    all_conditions = parts_of(domain.condition, "and")
    conditions = [each for each in all_conditions if _letters_in(each) & letters]
    rest = Domain(
        tuple(each for each in domain.binders if each not in binders),
        tuple(each for each in domain.guards if each not in guards),
        all_of(*(each for each in all_conditions if each not in conditions)),
    )
    return Domain(tuple(binders), tuple(guards), all_of(*conditions)), rest


def _all_pairs(condition: Compare, axis: Axis) -> tuple[Expr, ...]:
    """The two positions, if the condition leaves out no pair of different ones."""
    match condition:
        case Compare([i, j], ["<" | "!="]):
            return i, j
        case Compare([first, i, j, last], ["<=", "<", "<="]):
            ends = [split_offset(end) for end in (first, last, axis.first, last_of(axis))]
            return (i, j) if ends[:2] == ends[2:] else ()
    return ()


def _compared(body: Expr, op: str, pair: tuple[Expr, ...]) -> list[Ref]:
    """The names in `x[i] op x[j] or y[i] op y[j]`; none if it says anything else."""
    match body:
        case Binary("or", left, right):
            first, second = _compared(left, op, pair), _compared(right, op, pair)
            return first + second if first and second else []
        case Compare([Ref(name, [*around, i]) as ref, Ref(same, [*also, j])], [written]):
            if written == op and name is same and (i, j) == pair and not any((*around, *also)):
                return [ref]
    return []

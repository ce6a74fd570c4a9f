"""Reads `a[i] != a[j] if i < j` as `distinct(a)`, and orders likewise: pair by pair, a long list takes too long."""

from __future__ import annotations

from judgepack.language.model import Axis, Binary, Compare, Domain, Each, Expr, ListHas, Ref, Span
from judgepack.language.walk import current, last_of, same_numbering, split_offset
from judgepack.properties.distinct import DISTINCT
from judgepack.properties.increasing import INCREASING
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

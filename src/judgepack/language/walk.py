"""What can be told of an expression with no input (its parts, its type, a constant's value), and how to build one."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce
from math import gcd
from typing import Any, cast

from judgepack.language.model import (
    MAX_POWER_BITS,
    Aggregate,
    Axis,
    Binary,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    In,
    Kind,
    Letter,
    ListHas,
    Matches,
    Number,
    NumberHas,
    OverList,
    Ref,
    Relation,
    Scalar,
    Span,
    Spec,
    Type,
    Unary,
    Variable,
)


def power(base: Number, exponent: int) -> Number:
    """Raises ArithmeticError past `MAX_POWER_BITS`, and for 0 to a negative power."""
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if base not in (0, 1, -1) and bits * abs(exponent) > MAX_POWER_BITS:
        raise OverflowError("the power is too large")
    return Fraction(base) ** exponent


def _exact(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


OPERATORS: Mapping[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: _exact(Fraction(left) / right),
    "//": operator.floordiv,
    "%": operator.mod,
    "^": lambda base, exponent: _exact(power(base, int(exponent))),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "len": len,
    "gcd": gcd,
}


def children(expr: Expr) -> tuple[Expr, ...]:
    """The expressions directly inside, those of its domain included."""
    match expr:
        case Const() | Letter():
            return ()
        case Ref():
            return tuple(subscript for subscript in expr.subscripts if subscript is not None)
        case Unary() | In() | Matches() | NumberHas():
            return (expr.operand,)
        case Binary():
            return (expr.left, expr.right)
        case Compare():
            return expr.operands
        case Function():
            return expr.arguments
        case Aggregate():
            return (expr.operand, *domain_parts(expr.domain))
        case ListHas():
            return (*expr.key, *domain_parts(expr.domain))
        case GraphHas():
            return (*expr.vertices, *expr.key, *domain_parts(expr.domain))


def domain_parts(domain: Domain) -> tuple[Expr, ...]:
    """The expressions in a domain's ranges, guards and condition."""
    parts: list[Expr | None] = []
    for binder in domain.binders:
        if isinstance(binder, Span):
            parts += [binder.first, binder.last, *(binder.over.subscripts if binder.over else ())]
    return tuple(part for part in (*parts, *domain.guards, domain.condition) if part is not None)


def walk(*exprs: Expr) -> Iterator[Expr]:
    """The expressions and all inside them, parents first."""
    for expr in exprs:
        yield expr
        yield from walk(*children(expr))


def variables_in(*exprs: Expr) -> tuple[Variable, ...]:
    """Each once, in order of appearance."""
    return tuple(dict.fromkeys(part.variable for part in walk(*exprs) if isinstance(part, Ref)))


def case_counts(spec: Spec) -> tuple[Variable, ...]:
    """The names on which the number of cases depends."""
    return variables_in(spec.cases.axis.length) if spec.cases else ()


def free_in(expr: Expr) -> frozenset[Axis | Letter]:
    """The lists whose current position the expression depends on, and the letters that it does not bind itself."""
    if isinstance(expr, Letter):
        return frozenset([expr])
    free = frozenset[Axis | Letter]().union(*map(free_in, children(expr)))
    if isinstance(expr, Ref):
        return free | {axis for axis, at in zip(expr.variable.axes, expr.subscripts, strict=True) if at is None}
    if isinstance(expr, OverList):
        free = (free | _lists_around(expr.domain)) - bound_by(expr.domain)
    return free.union(*map(free_in, expr.vertices)) if isinstance(expr, GraphHas) else free


def _lists_around(domain: Domain) -> set[Axis]:
    """The lists whose current position the loops of a domain need, even where no name in it does."""
    around = {axis for binder in domain.binders if isinstance(binder, Each) for axis in binder.axis.path[:-1]}
    for over in (binder.over for binder in domain.binders if isinstance(binder, Span) and binder.over):
        around |= {axis for axis, at in zip(over.axis.path, over.subscripts, strict=False) if at is None}
    return around


def bound_by(domain: Domain) -> frozenset[Axis | Letter]:
    return frozenset(binder.axis if isinstance(binder, Each) else binder.letter for binder in domain.binders)


def current(variable: Variable) -> Ref:
    """The variable at the current position of each of its lists."""
    return Ref(variable, (None,) * len(variable.axes))


def type_of(expr: Expr) -> Type:
    match expr:
        case Const(str()):
            return Type.TEXT
        case Const(value):
            return Type.INT if isinstance(value, int) else Type.RATIONAL
        case Ref(variable):
            return {Kind.INT: Type.INT, Kind.DECIMAL: Type.RATIONAL}.get(variable.kind, Type.TEXT)
        case Letter():
            return expr.type
        case Unary("-", operand) | Aggregate("sum" | "min" | "max", operand):
            return type_of(operand)
        case Binary("/"):
            return Type.RATIONAL
        case Binary("^", base, exponent):
            times = constant(exponent)
            return Type.RATIONAL if isinstance(times, int) and times < 0 else type_of(base)
        case Binary("+" | "-" | "*", left, right):
            return _widest(left, right)
        case Function("abs" | "min" | "max", arguments):
            return _widest(*arguments)
        case Binary("//" | "%") | Function("len" | "decimals" | "gcd") | Aggregate("count"):
            return Type.INT
    return Type.BOOL


def _widest(*numbers: Expr) -> Type:
    return Type.RATIONAL if Type.RATIONAL in map(type_of, numbers) else Type.INT


def constant(expr: Expr) -> Scalar | None:
    """The value of a number or text that uses no name. A whole number is an `int`, whatever its type."""
    if isinstance(expr, Const):
        return expr.value
    if isinstance(expr, Unary) and expr.op == "-":
        function: Callable[..., Any] | None = operator.neg
    elif isinstance(expr, Binary):
        function = OPERATORS.get(expr.op)
    else:
        function = FUNCTIONS.get(expr.function) if isinstance(expr, Function) else None
    if function is None or None in (values := [constant(child) for child in children(expr)]):
        return None
    if function is len and not isinstance(values[0], str):
        return None  # Generation codes some words as numbers, which do not tell their lengths.
    try:
        return _exact(function(*values))
    except ArithmeticError:
        return None


def split_offset(expr: Expr) -> tuple[Expr | None, int]:
    """An integer expression as a part that varies, if any, plus a constant."""
    if isinstance(value := constant(expr), int):
        return None, value
    if isinstance(expr, Binary) and expr.op in ("+", "-"):
        (left, left_offset), (right, right_offset) = split_offset(expr.left), split_offset(expr.right)
        if right is None:
            return left, OPERATORS[expr.op](left_offset, right_offset)
        if left is None and expr.op == "+":
            return right, left_offset + right_offset
    return expr, 0


def moved(expr: Expr, by: int) -> Expr:
    """`expr + by`, with the constants gathered."""
    base, offset = split_offset(expr)
    offset += by
    if base is None:
        return Const(offset)
    return Binary("+" if offset > 0 else "-", base, Const(abs(offset))) if offset else base


def count_between(first: Expr, last: Expr) -> Expr:
    """How many integers `first..last` has."""
    base, offset = split_offset(first)
    return moved(last if base is None else Binary("-", last, base), 1 - offset)


def last_of(axis: Axis) -> Expr:
    """The number of a list's last element."""
    base, offset = split_offset(axis.first)
    return moved(axis.length if base is None else Binary("+", axis.length, base), offset - 1)


def same_numbering(one: Axis | None, other: Axis | None) -> bool:
    """Whether two lists, and those around them, always have the same positions."""
    if one is other or one is None or other is None:
        return one is other
    return (
        split_offset(one.first) == split_offset(other.first)
        and split_offset(one.length) == split_offset(other.length)
        and same_numbering(one.parent, other.parent)
    )


def list_size(domain: Domain) -> Expr | None:
    """The number of instances, where that is simply a list's length."""
    match domain:
        case Domain([Each(axis)], [], None):
            return axis.length
        case Domain([Span(over=over)], [], None) if over and not any(over.subscripts):
            return over.axis.length
    return None


def compare(left: Expr, op: str, right: Expr | int) -> Compare:
    return Compare((left, Const(right) if isinstance(right, int) else right), (cast(Relation, op),))


def each_of(*axes: Axis) -> Domain:
    return Domain(tuple(map(Each, axes)))


def all_of(*conditions: Expr | None) -> Expr | None:
    given = [condition for condition in conditions if condition]
    return reduce(partial(Binary, "and"), given) if given else None


def any_of(*conditions: Expr) -> Expr:
    return reduce(partial(Binary, "or"), conditions)


def parts_of(expr: Expr | None, op: str) -> list[Expr]:
    """The operands of a run of `and` or of `or`."""
    if isinstance(expr, Binary) and expr.op == op:
        return parts_of(expr.left, op) + parts_of(expr.right, op)
    return [expr] if expr else []

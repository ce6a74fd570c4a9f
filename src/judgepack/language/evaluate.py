"""Works out an expression on one parsed input. Plain and slow: for lengths and repairs, not for judging legality."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from judgepack.language.model import (
    Aggregate,
    Among,
    Axis,
    Binary,
    Binder,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    In,
    Letter,
    Matches,
    NumberHas,
    Ref,
    Unary,
    Values,
)
from judgepack.language.patterns import accepts
from judgepack.language.walk import FUNCTIONS, OPERATORS

Instance = dict[Axis | str, Any]
"""The position in each list, counting from 0, and the value of each letter by its name."""


class Unknown(Exception):
    """The expression has no value here: something in it is absent, breaks, or is a property of a whole list."""


def evaluate(expr: Expr, values: Values, at: Instance) -> Any:
    """An integer, `Fraction`, string or truth value. Raises Unknown."""
    match expr:
        case Ref():
            value = stored(expr, values, at)
            return Fraction(value) if type(value) is Decimal else value
        case Const():
            return expr.value
        case Binary():
            return _binary(expr, values, at)
        case Letter():
            return at[expr.name]
        case Compare():
            return _chain(expr, values, at)
        case Unary():
            value = evaluate(expr.operand, values, at)
            return -value if expr.op == "-" else not value
        case Function("decimals", (Ref() as ref,)):
            return -stored(ref, values, at).as_tuple().exponent
        case Function():
            arguments = [evaluate(argument, values, at) for argument in expr.arguments]
            if expr.function == "distinct":
                return len(set(arguments)) == len(arguments)
            return FUNCTIONS[expr.function](*arguments)
        case In():
            return evaluate(expr.operand, values, at) in expr.options
        case Matches():
            return accepts(expr.pattern, evaluate(expr.operand, values, at))
        case NumberHas():
            return expr.prop.check(evaluate(expr.operand, values, at))
        case Aggregate():
            terms = [evaluate(expr.operand, values, inner) for inner in instances(expr.domain, values, at)]
            if expr.function in ("sum", "count"):
                return sum(terms)
            if terms:
                return min(terms) if expr.function == "min" else max(terms)
    raise Unknown


def _chain(chain: Compare, values: Values, at: Instance) -> bool:
    left = evaluate(chain.operands[0], values, at)
    for index, op in enumerate(chain.ops, 1):
        right = evaluate(chain.operands[index], values, at)
        if not OPERATORS[op](left, right):
            return False
        left = right
    return True


def _binary(expr: Binary, values: Values, at: Instance) -> Any:
    left = evaluate(expr.left, values, at)
    if expr.op in ("and", "or"):
        return left if left == (expr.op == "or") else evaluate(expr.right, values, at)
    try:
        return OPERATORS[expr.op](left, evaluate(expr.right, values, at))
    except ArithmeticError:
        raise Unknown from None


def position(axes: Sequence[Axis], subscripts: Sequence[Expr | None], values: Values, at: Instance) -> tuple[int, ...]:
    """Subscripts as positions that count from 0. They may lie past the end."""
    found: list[int] = []
    for axis, subscript in zip(axes, subscripts, strict=False):
        if subscript is None:
            found.append(at[axis])
            continue
        first = axis.first
        start = first.value if type(first) is Const else evaluate(first, values, dict(zip(axes, found, strict=False)))
        found.append(evaluate(subscript, values, at) - start)
        if found[-1] < 0:
            raise Unknown
    return tuple(found)


def stored(ref: Ref, values: Values, at: Instance) -> Any:
    """The value just as `values` has it."""
    found = values[ref.variable.name]
    for index in position(ref.variable.axes, ref.subscripts, values, at):
        if found is None or index >= len(found):
            raise Unknown
        found = found[index]
    if found is None:
        raise Unknown
    return found


def instances(domain: Domain, values: Values, at: Instance) -> Iterator[Instance]:
    passes = _passes(domain.binders, values, at)
    return (
        (inner for inner in passes if applies(domain, values, inner)) if domain.guards or domain.condition else passes
    )


def applies(domain: Domain, values: Values, at: Instance) -> bool:
    """Whether an instance passes the guards and the condition."""
    try:
        for guard in domain.guards:
            evaluate(guard, values, at)
        return domain.condition is None or bool(evaluate(domain.condition, values, at))
    except Unknown:
        return False


def _passes(binders: Sequence[Binder], values: Values, at: Instance) -> Iterator[Instance]:
    if not binders:
        yield at
        return
    binder = binders[0]
    key = binder.axis if isinstance(binder, Each) else binder.letter.name
    for each in choices(binder, values, at):
        if len(binders) == 1:
            yield {**at, key: each}
        else:
            yield from _passes(binders[1:], values, {**at, key: each})


def choices(binder: Binder, values: Values, at: Instance) -> Sequence[Any]:
    """What one loop runs through; nothing if its list does not exist."""
    if isinstance(binder, Among):
        return binder.options
    try:
        if isinstance(binder, Each):
            return range(evaluate(binder.axis.length, values, at))
        if binder.over is None:
            assert binder.first and binder.last
            return range(evaluate(binder.first, values, at), evaluate(binder.last, values, at) + 1)
        axis = binder.over.axis
        around: Instance = dict(zip(axis.path, position(axis.path, binder.over.subscripts, values, at), strict=False))
        first = evaluate(axis.first, values, around) + binder.shift
        return range(first, first + evaluate(axis.length, values, around))
    except Unknown:
        return ()

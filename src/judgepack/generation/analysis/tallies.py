"""Recognises a count that is asked for many values, as in `count(a == x) <= 3 for x in 1..n`."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from judgepack.language.model import Aggregate, Axis, Compare, Domain, Expr, Kind, Ref, Type
from judgepack.language.walk import bound_by, free_in, type_of


class Tally(NamedTuple):
    """`count(counted == asked)` for many values of `asked`: one sort answers them all."""

    counted: Ref
    asked: Expr
    domain: Domain
    home: Axis | None


@lru_cache(maxsize=4096)
def home_of(expr: Expr) -> tuple[Axis | None] | None:
    """The axis in each row of which the expression has one value, unless it needs more than that."""
    free = free_in(expr)
    axes = [each for each in free if isinstance(each, Axis)]
    home = max(axes, key=lambda axis: axis.id, default=None)
    return (home,) if len(axes) == len(free) and all(home and axis in home.path for axis in axes) else None


@lru_cache(maxsize=4096)
def as_tally(expr: Aggregate) -> Tally | None:
    test = expr.operand
    if expr.function != "count" or not isinstance(test, Compare) or test.ops != ("==",):
        return None
    for counted, asked in (test.operands, test.operands[::-1]):
        if isinstance(counted, Ref) and counted.variable.kind is Kind.INT and type_of(asked) is Type.INT:
            home = home_of(Aggregate("sum", counted, expr.domain))
            if home and not free_in(asked) & bound_by(expr.domain):
                return Tally(counted, asked, expr.domain, *home)
    return None

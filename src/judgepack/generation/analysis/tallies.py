"""Recognises a count that is asked for many values, as in `count(a == x) <= 3 for x in 1..n`."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from judgepack.generation.analysis.steps import Step
from judgepack.language.model import Aggregate, Axis, Compare, Const, Domain, Each, Expr, Ref, Span, Type
from judgepack.language.scopes import fits
from judgepack.language.walk import bound_by, free_in, last_of, parts_of, split_offset, type_of


class Tally(NamedTuple):
    """`count(counted == asked)` for many values of `asked`: one sort answers them all.

    Both are tuples, since `count(a[i] == x and b[i] == y)` counts pairs.
    """

    counted: tuple[Ref, ...]
    asked: tuple[Expr, ...]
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
    if expr.function != "count":
        return None
    counted: list[Ref] = []
    asked: list[Expr] = []
    homes = set()
    for test in parts_of(expr.operand, "and"):
        if not (sides := _sides(test, expr.domain)):
            return None
        counted.append(sides[0])
        asked.append(sides[1])
        homes.add(home_of(Aggregate("sum", sides[0], expr.domain)))
    home = homes.pop()
    return Tally(tuple(counted), tuple(asked), expr.domain, *home) if home and not homes else None


def value_asked(expr: Aggregate) -> Expr | None:
    """The `x` of `count(a == x)`."""
    tally = as_tally(expr)
    return tally.asked[0] if tally and len(tally.asked) == 1 else None


def avoided_by(step: Step) -> list[Tally]:
    """The counts which say that no value of the step's variable occurs in some other list."""
    avoided = []
    for total in step.counts:
        tally = as_tally(total.aggregate)
        is_never = total.factor < 0 and total.rest == Const(0)
        if tally and is_never and tally.asked == (total.ref,) and _is_every_row(step, total.fact.domain, total.ref):
            avoided.append(tally)
    return avoided


def _is_every_row(step: Step, domain: Domain, ref: Ref) -> bool:
    """Whether `ref` goes through all the values of its variable."""
    if not any(ref.subscripts):
        return step.is_plain(domain)
    *outer, loop = domain.binders or [None]
    axis = step.variable.axes[-1]
    if not isinstance(loop, Span) or ref.subscripts != (*[None] * len(outer), loop.letter):
        return False
    if domain.condition or not {*domain.guards} <= {ref} or outer != [*map(Each, axis.path[:-1])]:
        return False
    if loop.over:
        return fits(loop, axis, ref.subscripts[:-1], loop.letter)
    ends = [split_offset(end) for end in (loop.first, loop.last, axis.first, last_of(axis)) if end]
    return ends[:2] == ends[2:]


def _sides(test: Expr, domain: Domain) -> tuple[Ref, Expr] | None:
    """Of an equation between a name in the domain and a value from outside it."""
    if not isinstance(test, Compare) or test.ops != ("==",):
        return None
    for counted, asked in (test.operands, test.operands[::-1]):
        is_alike = type_of(counted) is type_of(asked) is not Type.RATIONAL
        is_outside = not free_in(asked) & bound_by(domain)
        if isinstance(counted, Ref) and is_alike and is_outside and home_of(Aggregate("sum", counted, domain)):
            return counted, asked
    return None

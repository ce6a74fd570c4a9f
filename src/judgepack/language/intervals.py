"""Interval arithmetic: what an expression can be, given what its names can be."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce

from judgepack.language.model import (
    MAX_POWER_BITS,
    Aggregate,
    Among,
    Binary,
    Binder,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    Interval,
    Letter,
    Number,
    Ref,
    Scalar,
    Type,
    Unary,
)
from judgepack.language.walk import constant, count_between, last_of, power, type_of

Ranges = Mapping[str, Interval]
"""By name. A letter may have an entry too; without one it is unbounded."""

ANY = Interval()
NATURAL = Interval(0, None)


def interval_of(expr: Expr, ranges: Ranges) -> Interval:
    """Holds every value that a number can take; for text, every length; for a condition, 0 and 1."""
    match expr:
        case Const(value):
            return of_values([value])
        case Ref(variable):
            return ranges.get(variable.name, ANY)
        case Letter(name):
            return ranges.get(name, ANY)
        case Unary("-", operand):
            return negated(interval_of(operand, ranges))
        case Binary(op, left, right) if op not in ("and", "or"):
            if (exact := constant(expr)) is not None:
                return of_values([exact])
            return _arithmetic(op, interval_of(left, ranges), interval_of(right, ranges))
        case Function(function, arguments) if function != "distinct":
            return _call(function, [interval_of(argument, ranges) for argument in arguments])
        case Aggregate(function, operand, domain):
            each = interval_of(operand, with_letters(domain, ranges))
            return each if function in ("min", "max") else product(each, instance_count(domain, ranges))
    return Interval(0, 1)


def with_letters(domain: Domain, ranges: Ranges) -> Ranges:
    """`ranges`, and those of the letters that `domain` binds."""
    for binder in domain.binders:
        if isinstance(binder, Among):
            ranges = {**ranges, binder.letter.name: of_values(binder.options)}
        elif not isinstance(binder, Each):
            ends = (binder.over.axis.first, last_of(binder.over.axis)) if binder.over else (binder.first, binder.last)
            first, last = (interval_of(end, ranges) if end else ANY for end in ends)
            shift = Interval(binder.shift, binder.shift)
            ranges = {**ranges, binder.letter.name: added(Interval(first.low, last.high), shift)}
    return ranges


def pass_count(binder: Binder, ranges: Ranges) -> Interval:
    """How often one loop runs."""
    if isinstance(binder, Among):
        return Interval(len(binder.options), len(binder.options))
    if isinstance(binder, Each):
        count = interval_of(binder.axis.length, ranges)
    elif binder.over:
        count = interval_of(binder.over.axis.length, ranges)
        count = Interval(0, count.high) if any(binder.over.subscripts) else count
    else:
        count = interval_of(count_between(binder.first, binder.last), ranges) if binder.first and binder.last else ANY
    return Interval(max(count.low or 0, 0), None if count.high is None else max(count.high, 0))


def instance_count(domain: Domain, ranges: Ranges) -> Interval:
    ranges = with_letters(domain, ranges)
    count = Interval(1, 1)
    for binder in domain.binders:
        count = product(count, pass_count(binder, ranges))
    return Interval(0, count.high) if domain.guards or domain.condition else count


def of_values(values: Iterable[Scalar]) -> Interval:
    sizes = [len(value) if isinstance(value, str) else value for value in values]
    return Interval(min(sizes), max(sizes))


def is_empty(interval: Interval) -> bool:
    return interval.low is not None and interval.high is not None and interval.low > interval.high


def common(one: Interval, other: Interval) -> Interval:
    lows, highs = ([end for end in ends if end is not None] for ends in ((one.low, other.low), (one.high, other.high)))
    return Interval(max(lows, default=None), min(highs, default=None))


def hull(intervals: Iterable[Interval]) -> Interval:
    every = list(intervals)
    lows = [each.low for each in every if each.low is not None]
    highs = [each.high for each in every if each.high is not None]
    return Interval(min(lows) if len(lows) == len(every) else None, max(highs) if len(highs) == len(every) else None)


def whole(interval: Interval) -> Interval:
    """The integers in it."""
    low, high = interval.low, interval.high
    return Interval(None if low is None else math.ceil(low), None if high is None else math.floor(high))


def fitted(expr: Expr, interval: Interval) -> Interval:
    return interval if type_of(expr) is Type.RATIONAL else whole(interval)


def negated(interval: Interval) -> Interval:
    return Interval(None if interval.high is None else -interval.high, None if interval.low is None else -interval.low)


def added(one: Interval, other: Interval) -> Interval:
    low = None if one.low is None or other.low is None else one.low + other.low
    return Interval(low, None if one.high is None or other.high is None else one.high + other.high)


def product(one: Interval, other: Interval) -> Interval:
    finite: list[Number] = []
    endless = set()
    for left, left_side in ((one.low, -1), (one.high, 1)):
        for right, right_side in ((other.low, -1), (other.high, 1)):
            if left == 0 or right == 0:
                finite.append(0)
            elif left is not None and right is not None and _bits(left) + _bits(right) <= 2 * MAX_POWER_BITS:
                finite.append(left * right)
            else:
                positive = ((left or left_side) > 0) == ((right or right_side) > 0)
                endless.add(positive)
                if left is not None and right is not None:
                    finite.append(0)  # Too large to work out: all that is kept is its sign.
    low = None if False in endless else min(finite, default=None)
    return Interval(low, None if True in endless else max(finite, default=None))


def _bits(number: Number) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def quotient(one: Interval, other: Interval) -> Interval:
    if other.high is not None and other.high < 0:
        one, other = negated(one), negated(other)
    if other.low is None or other.low <= 0:
        return ANY
    return product(one, Interval(Fraction(1) / other.high if other.high else 0, Fraction(1) / other.low))


def magnitude(interval: Interval) -> Interval:
    high = hull([interval, negated(interval)]).high
    return Interval(max(0, interval.low or 0, -(interval.high or 0)), high)


def _arithmetic(op: str, left: Interval, right: Interval) -> Interval:
    if op in ("+", "-"):
        return added(left, right if op == "+" else negated(right))
    if op == "*":
        return product(left, right)
    if op == "/":
        return quotient(left, right)
    if op == "^":
        return _power(left, right)
    signs = [common(right, side) for side in (Interval(None, -1), Interval(1, None))]
    divisors = [side for side in signs if not is_empty(side)] or [ANY]
    if op == "//":
        exact = hull(quotient(left, side) for side in divisors)
        return Interval(*(None if end is None else math.floor(end) for end in (exact.low, exact.high)))
    low = None if right.low is None else min(right.low + 1, 0)
    return Interval(low, None if right.high is None else max(right.high - 1, 0))


def _power(base: Interval, exponent: Interval) -> Interval:
    size, signed = magnitude(base), base.low is None or base.low < 0
    if exponent.high is not None and exponent.high < 0:
        return ANY if signed else NATURAL
    least = int(max(exponent.low or 0, 0))
    try:
        high = None
        if size.high is not None and (size.high <= 1 or exponent.high is not None):
            high = 1 if size.high <= 1 else power(size.high, int(exponent.high or 0))
        low = power(size.low, least) if size.low and size.low >= 1 else 0
    except OverflowError:
        low, high = 0, None
    if signed and not (exponent.low == exponent.high == least and least % 2 == 0):
        return Interval(None if high is None else -high, high)
    return Interval(low, high)


def _call(function: str, arguments: list[Interval]) -> Interval:
    if function == "len":
        return common(arguments[0], NATURAL)
    if function == "abs":
        return magnitude(arguments[0])
    if function == "gcd":
        return Interval(0, hull(map(magnitude, arguments)).high)
    if function == "decimals":
        return NATURAL
    tightest = reduce(common, arguments)
    widest = hull(arguments)
    return Interval(widest.low, tightest.high) if function == "min" else Interval(tightest.low, widest.high)

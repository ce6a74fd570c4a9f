"""What a condition implies for the names in it: interval arithmetic run backwards."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from judgepack.language.edge_counts import fewest_edges, most_edges, vertex_count
from judgepack.language.intervals import (
    ANY,
    Ranges,
    added,
    common,
    fitted,
    hull,
    interval_of,
    is_empty,
    negated,
    of_values,
    pass_count,
    product,
    quotient,
    with_letters,
)
from judgepack.language.model import (
    Aggregate,
    Binary,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    In,
    Interval,
    ListHas,
    Matches,
    NumberHas,
    Ref,
    Scalar,
    Type,
    Unary,
)
from judgepack.language.walk import OPERATORS, compare, constant, list_size, type_of
from judgepack.properties.parts import Demand

Domains = tuple[Domain, ...]
"""Nested, outermost first."""


@dataclass(frozen=True)
class Finding:
    """In each instance of `domains`, `ref` (for text, its length) lies in `interval`."""

    ref: Ref
    domains: Domains
    interval: Interval


def certainly(condition: Expr, ranges: Ranges, pinned: Mapping[Ref, Scalar] | None = None) -> bool | None:
    """Whether a condition always holds, or never; None if that is not known. `pinned` gives some values exactly."""

    def known(expr: Expr) -> Scalar | None:
        return pinned.get(expr) if pinned and isinstance(expr, Ref) else constant(expr)

    def link(left: Expr, op: str, right: Expr) -> bool | None:
        values = known(left), known(right)
        if None not in values:
            return bool(OPERATORS[op](*values))
        if type_of(left) is Type.TEXT:
            return None
        return _sign_decides(op, interval_of(Binary("-", left, right), ranges))

    match condition:
        case Unary("not", operand):
            inner = certainly(operand, ranges, pinned)
            return None if inner is None else not inner
        case In(operand, options) if (value := known(operand)) is not None:
            return value in options
        case Binary("and" | "or" as op, left, right):
            answers, deciding = [certainly(side, ranges, pinned) for side in (left, right)], op == "or"
        case Compare(operands, ops):
            answers, deciding = list(map(link, operands, ops, operands[1:])), False
        case _:
            return None
    if deciding in answers:
        return deciding
    return None if None in answers else not deciding


def _sign_decides(op: str, difference: Interval) -> bool | None:
    low, high = -1 if difference.low is None else difference.low, 1 if difference.high is None else difference.high
    signs = [sign for sign, possible in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if possible]
    answers = {bool(OPERATORS[op](sign, 0)) for sign in signs}
    return answers.pop() if len(answers) == 1 else None


def findings(condition: Expr, domains: Domains, ranges: Ranges) -> Iterator[Finding]:
    """What follows from a condition that holds in every instance of `domains`."""
    match condition:
        case Compare():
            yield from _chain(condition, domains, ranges)
        case In(operand, options):
            yield from narrowed(operand, of_values(options), domains, ranges)
        case Matches(operand, pattern):
            yield from narrowed(operand, Interval(pattern.min_length, pattern.max_length), domains, ranges)
        case NumberHas(number, prop):
            yield from narrowed(number, Interval(prop.least, None), domains, ranges)
        case Binary("and", left, right):
            yield from findings(left, domains, ranges)
            yield from findings(right, domains, ranges)
        case Binary("or", left, right):
            one, other = (_merged(findings(side, domains, ranges)) for side in (left, right))
            yield from (Finding(*key, hull([one[key], other[key]])) for key in one if key in other)
        case ListHas():
            yield from _list_property(condition, domains, ranges)
        case GraphHas():
            yield from _graph(condition, domains, ranges)


def _merged(found: Iterator[Finding]) -> dict[tuple[Ref, Domains], Interval]:
    merged: dict[tuple[Ref, Domains], Interval] = {}
    for each in found:
        merged[each.ref, each.domains] = common(merged.get((each.ref, each.domains), ANY), each.interval)
    return merged


def _chain(chain: Compare, domains: Domains, ranges: Ranges) -> Iterator[Finding]:
    """Limits are carried along the chain in both directions, since its middle may be an expression."""
    is_text = type_of(chain.operands[0]) is Type.TEXT
    spans = [interval_of(operand, ranges) for operand in chain.operands]
    flipped = str.maketrans("<>", "><")
    links = [(index + 1, op.translate(flipped), index) for index, op in enumerate(chain.ops)]
    links += [(index, op, index + 1) for index, op in enumerate(chain.ops)][::-1]
    for index, op, other in links:
        if op == "==" or not is_text:
            operand = chain.operands[index]
            spans[index] = common(spans[index], _beside(op, spans[other], spans[index], type_of(operand) is Type.INT))
    for operand, span in zip(chain.operands, spans, strict=True):
        yield from narrowed(operand, span, domains, ranges)


def _beside(op: str, other: Interval, own: Interval, integral: bool) -> Interval:
    """Where `x` can be, given `x op other`."""
    if op == "==":
        return other
    if op == "!=":
        if other.low is None or other.low != other.high or not integral:
            return ANY
        return Interval(
            other.low + 1 if own.low == other.low else None, other.low - 1 if own.high == other.low else None
        )
    if op[0] == ">":
        return negated(_beside(op.replace(">", "<"), negated(other), negated(own), integral))
    return Interval(
        None, math.ceil(other.high) - 1 if op == "<" and integral and other.high is not None else other.high
    )


def narrowed(expr: Expr, target: Interval, domains: Domains, ranges: Ranges) -> Iterator[Finding]:
    """What follows from `expr` lying in `target`."""
    if target == ANY:
        return
    target = fitted(expr, target)
    if isinstance(expr, Ref):
        yield Finding(expr, domains, target)
    elif isinstance(expr, Aggregate):
        yield from _aggregate(expr, target, domains, ranges)
    elif not is_empty(target):
        for part, interval in _parts(expr, target, ranges):
            yield from narrowed(part, interval, domains, ranges)


def _parts(expr: Expr, target: Interval, ranges: Ranges) -> list[tuple[Expr, Interval]]:
    match expr:
        case Unary("-", operand):
            return [(operand, negated(target))]
        case Binary() if constant(expr) is None:
            return _operands(expr, target, interval_of(expr.left, ranges), interval_of(expr.right, ranges))
        case Function("len", (text,)):
            return [(text, target)]
        case Function("abs", (number,)) if target.high is not None:
            return [(number, Interval(-target.high, target.high))]
        case Function("max", arguments):
            return [(argument, Interval(None, target.high)) for argument in arguments]
        case Function("min", arguments):
            return [(argument, Interval(target.low, None)) for argument in arguments]
    return []


def _operands(expr: Binary, target: Interval, left: Interval, right: Interval) -> list[tuple[Expr, Interval]]:
    match expr.op:
        case "+":
            return [(expr.left, added(target, negated(right))), (expr.right, added(target, negated(left)))]
        case "-":
            return [(expr.left, added(target, right)), (expr.right, added(left, negated(target)))]
        case "*" if expr.left == expr.right:
            return [(expr.left, _root(target, 2))]
        case "*":
            return [(expr.left, quotient(target, right)), (expr.right, quotient(target, left))]
        case "/":
            return [(expr.left, product(target, right))]
        case "//":
            return [(expr.left, product(added(target, Interval(0, 1)), right))]
        case "^" if isinstance(exponent := constant(expr.right), int) and exponent > 0:
            if exponent % 2 == 0 or (left.low is not None and left.low >= 0):
                return [(expr.left, _root(target, exponent))]
        case "^" if isinstance(base := constant(expr.left), int) and base > 1 and target.high is not None:
            limit = max(math.floor(target.high), 1)
            most = int(math.log(limit, base)) + 1
            while base**most > limit:
                most -= 1
            return [(expr.right, Interval(None, most))]
    return []


def _root(target: Interval, exponent: int) -> Interval:
    """Holds each `x` whose magnitude, raised to `exponent`, is no more than the target's upper end."""
    if target.high is None or target.high < 0 or (limit := math.ceil(target.high)).bit_length() > 1000:
        return ANY
    if exponent > 1000:
        return Interval(-2, 2)
    low, high = 0, 1 << (limit.bit_length() // exponent + 1)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle**exponent < limit else (low, middle)
    # Below the next integer root by a hair, so that integers round down and decimals lose nothing.
    bound = high if high**exponent == limit else high - Fraction(1, exponent * high**exponent)
    return Interval(-bound, bound)


def _aggregate(expr: Aggregate, target: Interval, domains: Domains, ranges: Ranges) -> Iterator[Finding]:
    domain = expr.domain
    inside, ranges = (*domains, domain), with_letters(domain, ranges)
    each = interval_of(expr.operand, ranges)
    if expr.function in ("min", "max"):
        limit = Interval(target.low, None) if expr.function == "min" else Interval(None, target.high)
        yield from narrowed(expr.operand, limit, inside, ranges)
        return
    size = list_size(Domain(domain.binders))
    if size and target.low is not None and target.low > 0 and each.high is not None and each.high > 0:
        yield from narrowed(size, Interval(Fraction(target.low) / each.high, None), domains, ranges)
    if expr.function == "count" or target.high is None or each.low is None or each.low < 0:
        return
    yield from narrowed(expr.operand, Interval(None, target.high), inside, ranges)
    least = 0 if domain.guards or domain.condition else each.low
    for depth, binder in reversed(list(enumerate(domain.binders))):
        if least and isinstance(binder, Each):
            around = (*domains, Domain(domain.binders[:depth]))
            yield from narrowed(binder.axis.length, Interval(None, Fraction(target.high) / least), around, ranges)
        least *= pass_count(binder, ranges).low or 0


def _list_property(expr: ListHas, domains: Domains, ranges: Ranges) -> Iterator[Finding]:
    inner = with_letters(expr.domain, ranges)
    if Demand.FROM_ONE in expr.demand:
        most = interval_of(Aggregate("sum", Const(1), expr.domain), ranges).high
        yield from narrowed(expr.key[0], Interval(1, most), (*domains, expr.domain), inner)
    size = expr.key[0] if expr.is_of_word else list_size(expr.domain)
    if size and expr.prop.fewest_rows:
        yield from narrowed(size, Interval(expr.prop.fewest_rows, None), domains, ranges)
    if size and Demand.DISTINCT in expr.demand and all(type_of(part) is Type.INT for part in expr.key):
        choices = Interval(1, 1)
        for span in (interval_of(part, inner) for part in expr.key):
            width = added(added(span, negated(span)), Interval(1, 1)).high
            choices = product(choices, Interval(0, None if width is None else max(width, 0)))
        yield from narrowed(size, Interval(None, choices.high), domains, ranges)


def _graph(expr: GraphHas, domains: Domains, ranges: Ranges) -> Iterator[Finding]:
    inner = with_letters(expr.domain, ranges)
    vertices = Interval(interval_of(expr.first, ranges).low, interval_of(expr.last, ranges).high)
    for end in (expr.source, expr.target):
        yield from narrowed(end, vertices, (*domains, expr.domain), inner)
    for vertex in expr.marked:
        yield from narrowed(vertex, vertices, domains, ranges)
    if (edges := list_size(expr.domain)) is None:
        return
    if fewest := fewest_edges(expr, vertex_count(expr)):
        yield from findings(compare(fewest, "<=", edges), domains, ranges)
    largest = interval_of(vertex_count(expr), ranges).high
    if largest is not None and (most := most_edges(expr, Const(max(largest, 1)))):
        yield from narrowed(edges, Interval(None, interval_of(most, ranges).high), domains, ranges)

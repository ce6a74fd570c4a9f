"""What the facts about one variable demand of those drawn before it, so that they leave it room.

This is variable elimination: each lower bound must not pass each upper bound, a sum must allow its smallest terms, and
a list must not be longer than its values can tell apart. Every result is necessary, so none loses a legal input.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from itertools import product

from judgepack.generation.analysis.algebra import Poly, placed, polynomial, rebuilt_domain, refs_to, substituted
from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.facts import Fact, at_least_zero, collapsed, size_of, split
from judgepack.generation.analysis.steps import Distinct, Limit, Step, Taper, Total
from judgepack.generation.analysis.tallies import value_asked
from judgepack.generation.columns.exact import bisected
from judgepack.language.intervals import interval_of, with_letters
from judgepack.language.model import Aggregate, Binary, Compare, Const, Domain, Each, Expr, Function, Ref, Span
from judgepack.language.walk import any_of, children, compare, constant, count_between, current, each_of, free_in, walk


def consequences(step: Step, encoded: EncodedSpec) -> Iterator[Fact]:
    # An earlier name keeps only the first derived facts that reach it, so this order matters.
    signs = [(limit, _sign(limit.factor, limit.fact.domain, encoded)) for limit in step.limits]
    for (lower, up), (upper, down) in product(signs, repeat=2):
        if up > 0 > down:
            yield from _between(step, lower, upper, encoded)
    yield from _room_between_rows(step, encoded)
    yield from _room_for_holes(step, encoded)
    yield from _room_for_gaps(step, encoded)
    for rule in step.distinct:
        if not rule.others:
            yield from _room_for_distinct(step, rule, encoded)
    for total in step.sums:
        yield from _room_for_sum(step, total, encoded)
    yield from _room_for_counts(step, encoded)
    for curve in step.curves:
        yield from _room_for_curve(step, curve, encoded)


def _sign(poly: Poly, domain: Domain, encoded: EncodedSpec) -> int:
    """1 or -1 if the value is always on that side of 0, else 0."""
    span = interval_of(poly.expr(), with_letters(domain, encoded.ranges))
    if span.low is not None and span.low > 0:
        return 1
    return -1 if span.high is not None and span.high < 0 else 0


def _derived(domain: Domain, *sources: Fact) -> Fact:
    reasons = tuple(dict.fromkeys(reason for source in sources for reason in source.reasons))
    return Fact(Const(0), domain, reasons, derived=True)


def _between(step: Step, lower: Limit, upper: Limit, encoded: EncodedSpec) -> Iterator[Fact]:
    for anchor, other in ((lower, upper), (upper, lower)):
        same = anchor.ref == other.ref and anchor.fact.domain.binders == other.fact.domain.binders
        everywhere = not any(other.ref.subscripts) and other.fact.domain.binders == each_of(*step.variable.axes).binders
        if not same and not everywhere:
            continue
        positions = {} if same else dict(zip(step.variable.axes, anchor.ref.subscripts, strict=True))
        factor, rest = (polynomial(placed(part, positions)) for part in (other.factor_expr, other.rest_expr))
        moved = rebuilt_domain(other.fact.domain, partial(placed, positions=positions))
        guards = anchor.fact.domain.guards + moved.guards
        domain = replace(anchor.fact.domain, guards=tuple(dict.fromkeys(guards)))
        poly = (anchor.factor * rest - factor * anchor.rest) * (1 if anchor is lower else -1)
        yield from at_least_zero(_derived(domain, lower.fact, upper.fact).given(moved.condition), poly, encoded)
        return


def _room_between_rows(step: Step, encoded: EncodedSpec) -> Iterator[Fact]:
    """Under `abs(x[i] - x[i+1]) + abs(y[i] - y[i+1]) <= 1`, `x` alone may not move by more than 1."""
    limits = [limit for leftover in step.leftovers if len(leftover.refs) > 1 for limit in leftover.limits]
    for lower, upper in product(limits, repeat=2):
        if lower.unit > 0 > upper.unit and (lower.ref, lower.fact.domain) == (upper.ref, upper.fact.domain):
            width = upper.bound - lower.bound
            if not width.is_number and not refs_to(step.variable, width.expr()):
                yield from at_least_zero(_derived(lower.fact.domain, lower.fact, upper.fact), width, encoded)


def _spans(step: Step) -> Iterator[tuple[Limit, Limit]]:
    return product(step.list_bounds(1), step.list_bounds(-1))


def _room_for_holes(step: Step, encoded: EncodedSpec) -> Iterator[Fact]:
    """A value that must differ from another needs a second choice, or the other must be elsewhere."""
    ref = current(step.variable)
    for leftover in step.leftovers:
        body = leftover.fact.body
        if not (leftover.local and isinstance(body, Compare) and body.ops == ("!=",) and ref in body.operands):
            continue
        hole = body.operands[1] if body.operands[0] == ref else body.operands[0]
        if refs_to(step.variable, hole, *leftover.fact.exprs[1:]):
            continue
        for lower, upper in _spans(step):
            width = upper.bound - lower.bound
            if _sign(width, leftover.fact.domain, encoded) <= 0:
                either = any_of(compare(width.expr(), ">=", 1), compare(hole, "!=", lower.bound.expr()))
                yield replace(_derived(leftover.fact.domain, leftover.fact, lower.fact, upper.fact), body=either)


def least_rises(step: Step) -> list[Poly]:
    """Distances that the values of a list keep from each other, once it is in rising order."""
    return [*map(polynomial, step.least_gaps), *(-polynomial(gap) for gap in step.most_gaps)]


def _room_for_gaps(step: Step, encoded: EncodedSpec) -> Iterator[Fact]:
    if not step.axis:
        return
    length = encoded.lengths[step.axis]
    between_rows = [leftover.fact for leftover in step.leftovers if not leftover.local]
    for lower, upper in _spans(step):
        base = _derived(each_of(*step.variable.axes[:-1]), *between_rows, lower.fact, upper.fact)
        base = base.given(step.presence, compare(length, ">=", 1))
        width, steps = upper.bound - lower.bound, polynomial(length) - 1
        for gap in least_rises(step):
            yield from at_least_zero(base, width - gap * steps, encoded)
        if abs(step.bend) == 2:  # Slopes that all differ, from -k/2 to k/2, dip by about k^2 / 8.
            yield from at_least_zero(base, width * 8 + 1 - steps * steps, encoded)


def widths(step: Step) -> list[tuple[Poly, tuple[Fact, ...]]]:
    """Limits on how many different values one list can hold, each with its reasons."""
    stride = max(
        (constant(rule.modulus) or 1 for rule in step.congruences if step.is_plain(rule.fact.domain)), default=1
    )
    share = Fraction(1, stride) if isinstance(stride, int) and stride > 0 else 1
    found: list[tuple[Poly, tuple[Fact, ...]]] = [
        ((upper.bound - lower.bound) * share + 1, (lower.fact, upper.fact)) for lower, upper in _spans(step)
    ]
    return [*found, (Poly.number(len(step.options)), ())] if step.options is not None else found


def _room_for_distinct(step: Step, rule: Distinct, encoded: EncodedSpec) -> Iterator[Fact]:
    size = size_of(rule.domain, encoded)
    if any(rule.ref.subscripts) or refs_to(step.variable, size):
        return
    bound = {binder.axis for binder in rule.domain.binders if isinstance(binder, Each)}
    for (width, reasons), capacity in product(widths(step), _factors(rule.capacity)):
        if not free_in(width.expr()) & bound:
            base = _derived(rule.fact.domain, rule.fact, *reasons).given(compare(size, ">=", 1))
            yield from at_least_zero(base, width * capacity - polynomial(size), encoded)


def _factors(capacity: Expr) -> list[Poly]:
    """A product of minima as the products of their arguments."""
    if isinstance(capacity, Binary) and capacity.op == "*":
        return [one * other for one in _factors(capacity.left) for other in _factors(capacity.right)]
    return list(map(polynomial, capacity.arguments if isinstance(capacity, Function) else [capacity]))


def handed_back(step: Step, rule: Distinct, key: Ref) -> Distinct | None:
    """For distinct tuples: an earlier member may repeat only as often as the later ones can differ."""
    whole = [width.expr() for width, _ in widths(step) if width.denominator == 1]
    if not whole or len(rule.domain.binders) != 1:
        return None
    capacity = Binary("*", rule.capacity, Function("min", tuple(whole)))
    others = tuple(other for other in rule.others if other != key)
    taper = _taper(step, key) if rule.capacity == Const(1) else None
    return rule._replace(ref=key, others=others, capacity=capacity, taper=taper)


def _taper(step: Step, key: Ref) -> Taper | None:
    """Where the number of values that a row can take depends on its `key`, and on nothing else in the row."""
    for lower, upper in product(step.plain_bounds(1), step.plain_bounds(-1)):
        width = upper.bound - lower.bound + 1
        if width.denominator == 1 and (parts := width.isolate(key)):
            slope, rest = parts
            if slope.is_number and slope.offset and step.axis not in free_in(rest.expr()):
                return Taper(int(slope.offset), rest.expr())
    return None


def _direction(term: Expr, ref: Ref, domain: Domain, encoded: EncodedSpec) -> int:
    """1 if an expression never falls as `ref` rises, -1 if it never rises, else 0."""
    ranges, signs = with_letters(domain, encoded.ranges), set()
    poly = polynomial(term)
    if parts := poly.isolate(ref):
        span = interval_of(parts[0].expr(), ranges)
        if span.low is not None and span.low >= 0:
            return 1
        return -1 if span.high is not None and span.high <= 0 else 0
    for monomial, factor in poly.terms.items():
        if any(ref in walk(atom) for atom, _ in monomial):
            for atom, _ in monomial:
                is_power = isinstance(atom, Binary) and atom.op == "^"
                grows = is_power and isinstance(children(atom)[0], Const) and children(atom)[1] == ref  # As `2^x` does.
                low = interval_of(atom, ranges).low
                if low is None or low < 0 or (ref in walk(atom) and atom != ref and not grows):
                    return 0
            signs.add(1 if factor > 0 else -1)
    return signs.pop() if len(signs) == 1 else 0


def straightened(step: Step, encoded: EncodedSpec) -> Iterator[Fact]:
    """A curve in the variable alone, such as `n * (n - 1) <= 10^6`, as a constant bound."""
    ref = current(step.variable)
    for curve in list(step.curves):
        assert curve.poly
        term = curve.poly.expr()

        def passes(value: int, term: Expr = term) -> bool | None:
            result = constant(substituted(term, ref, Const(value)))
            return None if result is None or isinstance(result, str) else result >= 0

        if step.low is None or step.high is None or not step.is_plain(curve.domain) or passes(step.low) is None:
            continue
        if bool(rising := passes(step.high)) != passes(step.low) and (step.high - step.low).bit_length() < 500:
            good, bad = (step.high, step.low) if rising else (step.low, step.high)
            last = bisected(passes, good, bad)
            yield from at_least_zero(curve, (Poly.atom(ref) - last) * (1 if rising else -1), encoded)
            step.curves.remove(curve)


def _room_for_curve(step: Step, curve: Fact, encoded: EncodedSpec) -> Iterator[Fact]:
    assert curve.poly
    ref, term = current(step.variable), curve.poly.expr()
    if direction := int(step.low is not None and step.low == step.high) or _direction(term, ref, curve.domain, encoded):
        for end in step.plain_bounds(-direction):
            best = polynomial(substituted(term, ref, end.bound.expr()))
            yield from at_least_zero(_derived(curve.domain, curve, end.fact), best, encoded)
    elif (rest := curve.poly - _square_terms(curve.poly, ref)).terms and ref not in walk(rest.expr()):
        yield from at_least_zero(_derived(curve.domain, curve), rest, encoded)


def _square_terms(poly: Poly, ref: Ref) -> Poly:
    """The multiple of the variable's square, if it can only make the polynomial smaller."""
    square = frozenset([(ref, 2)])
    return Poly({square: min(poly.terms.get(square, 0), 0)})


def _room_for_sum(step: Step, total: Total, encoded: EncodedSpec) -> Iterator[Fact]:
    aggregate, fact = total.aggregate, total.fact
    direction = _direction(aggregate.operand, total.ref, aggregate.domain, encoded)
    if not direction or refs_to(step.variable, total.rest):
        return
    unit = direction * (1 if total.factor < 0 else -1)
    positions = dict(zip(step.variable.axes, total.ref.subscripts, strict=True))
    for end in step.plain_bounds(unit):
        best = polynomial(placed(end.bound.expr(), positions))
        is_plain_sum = aggregate.operand == total.ref and _runs_along(step, aggregate)
        if step.axis and is_plain_sum and end in step.list_bounds(unit):
            # In a list that keeps its values apart, the middle one lies this far from the end.
            apart = [gap for gap in least_rises(step) if _sign(gap, fact.domain, encoded) > 0]
            apart += [Poly.number(1) for rule in step.distinct if is_plain_distinct(step, rule)]
            best += apart[0] * (polynomial(encoded.lengths[step.axis]) - 1) * Fraction(unit, 2) if apart else 0
        term = polynomial(substituted(aggregate.operand, total.ref, best.expr())).expr()
        least = polynomial(collapsed(replace(aggregate, operand=term, written=""), encoded))
        base = _derived(fact.domain, fact, end.fact)
        yield from at_least_zero(base, least * total.factor + polynomial(total.rest), encoded)


def _runs_along(step: Step, aggregate: Aggregate) -> bool:
    domain = aggregate.domain
    return bool(step.axis) and domain.binders[-1:] == each_of(*step.variable.axes[-1:]).binders and not domain.condition


def is_plain_distinct(step: Step, rule: Distinct) -> bool:
    return not rule.others and rule.capacity == Const(1) and step.is_whole_list(rule.fact, rule.domain)


def room_for_words(length: Step, reason: Fact, encoded: EncodedSpec) -> Iterator[Fact]:
    """Different words cannot all be short: with `n` of them, the lengths add up to at least `size * n - saved`."""
    assert length.axis
    n, letters = polynomial(encoded.lengths[length.axis]), length.letters
    for total in length.sums:
        if total.factor < 0 and total.aggregate.operand == total.ref and _runs_along(length, total.aggregate):
            outer = replace(total.aggregate.domain, binders=total.aggregate.domain.binders[:-1])
            shorter = saved = 0
            for size in range(length.low or 0, (length.low or 0) + 24):
                if shorter > 10**7:
                    break
                least = polynomial(collapsed(Aggregate("sum", (n * size - saved).expr(), outer), encoded))
                base = _derived(total.fact.domain, total.fact, reason)
                yield from at_least_zero(base, least * total.factor + polynomial(total.rest), encoded)
                shorter += letters ** min(size, 64)
                saved += shorter
    if length.high is not None and length.high < 64:
        there_are = sum(letters**size for size in range(length.low or 0, length.high + 1))
        yield from at_least_zero(_derived(reason.domain, reason), -n + there_are, encoded)


def _room_for_counts(step: Step, encoded: EncodedSpec) -> Iterator[Fact]:
    """There must be enough rows for all the values that have to occur."""
    needs: dict[tuple[Domain, Domain], dict[Expr, tuple[Poly, Fact]]] = {}
    for total in step.counts:
        if total.factor != 1 or refs_to(step.variable, total.rest):
            continue
        need, domain = -polynomial(total.rest), total.fact.domain
        asked = value_asked(total.aggregate)
        last = domain.binders[-1] if domain.binders else None
        size = polynomial(size_of(total.aggregate.domain, encoded))
        for_each = isinstance(last, Span) and asked == last.letter not in free_in(total.rest)
        if for_each and isinstance(last, Span) and last.first and last.last and not (domain.condition or domain.guards):
            many = polynomial(count_between(last.first, last.last))
            base = _derived(replace(domain, binders=domain.binders[:-1]), total.fact)
            yield from at_least_zero(base.given(compare(many.expr(), ">=", 0)), size - need * many, encoded)
            continue
        if isinstance(asked, Const) and need.is_number:
            needs.setdefault((domain, total.aggregate.domain), {})[asked] = need, total.fact
        yield from at_least_zero(_derived(domain, total.fact), size - need, encoded)
        yield from _room_for_witness(step, total, encoded)
    for (domain, inner), each in needs.items():
        need = reduce(Poly.__add__, (need for need, _ in each.values() if need.offset > 0), Poly.number(0))
        base = _derived(domain, *(fact for _, fact in each.values()))
        yield from at_least_zero(base, polynomial(size_of(inner, encoded)) - need, encoded)


def _room_for_witness(step: Step, total: Total, encoded: EncodedSpec) -> Iterator[Fact]:
    """What some row must satisfy has to lie within the bounds of all of them."""
    bound = {binder.axis for binder in total.aggregate.domain.binders if isinstance(binder, Each)}
    base = _derived(total.fact.domain, total.fact).given(compare(total.rest, "<", 0))
    for link in split(replace(base, body=total.aggregate.operand), encoded):
        parts = link.poly.isolate(total.ref) if link.poly and not any(total.ref.subscripts) else None
        if parts and parts[0].is_number:
            for end in step.plain_bounds(-1 if parts[0].offset > 0 else 1):
                poly = parts[0] * end.bound + parts[1]
                if not free_in(poly.expr()) & bound:
                    yield from at_least_zero(replace(base, reasons=base.reasons + end.fact.reasons), poly, encoded)

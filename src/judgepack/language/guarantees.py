"""The properties in a spec that are built by a function of their own, such as `convex_polygon`, and their shapes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from judgepack.diagnostics import Diagnostic
from judgepack.language.intervals import Ranges, instance_count, interval_of, with_letters
from judgepack.language.model import Binary, Expr, GraphHas, Interval, ListHas, Ref, Spec, Unary
from judgepack.language.walk import bound_by, free_in, parts_of, variables_in, walk

_LONGEST = 2 * 10**6
"""Rows. Whether a longer list can be built is found out only by trying."""


def guarantees_in(spec: Spec) -> list[ListHas | GraphHas]:
    bodies = (part for constraint in spec.constraints for part in parts_of(constraint.body, "and"))
    return [body for body in bodies if isinstance(body, ListHas | GraphHas) and not body.demand]


def guarantee_shapes(spec: Spec) -> tuple[str, ...]:
    """The shapes of all its guarantees, the most telling first. Empty if it has none."""
    ranks = zip_longest(*(guarantee.prop.shapes for guarantee in guarantees_in(spec)))
    return tuple(dict.fromkeys(shape for rank in ranks for shape in rank if shape))


def shaped_names(spec: Spec) -> set[str]:
    """The names whose values those shapes decide."""
    shaped = (guarantee for guarantee in guarantees_in(spec) if guarantee.prop.shapes)
    return {target.ref.variable.name for guarantee in shaped for target in targets_of(guarantee)}


class Lever(NamedTuple):
    """The value to change so that an argument changes: by as much, or for a `sign` of -1 the other way."""

    ref: Ref
    sign: int


def targets_of(claim: ListHas | GraphHas) -> list[Lever]:
    """One for each argument, as `l` and `d` in `disjoint(l, l + d - 1)`. None at all if one lacks it, as `x * y` does.

    A grid has one target for all its conditions.
    """
    if isinstance(claim, ListHas) and claim.prop.is_of_grid:
        refs = [part for part in walk(*claim.key[1:]) if isinstance(part, Ref) and _varies(part, claim)]
        return [Lever(max(refs, key=lambda ref: len(ref.variable.axes)), 1)] if refs else []
    targets: list[Lever] = []
    for index, part in enumerate(claim.key):
        earlier = variables_in(*claim.key[:index])
        named = [each.variable for each in walk(part) if isinstance(each, Ref)]
        usable = (
            term
            for term in _terms(part, 1)
            if _varies(term.ref, claim) and term.ref.variable not in earlier and named.count(term.ref.variable) == 1
        )
        if not (target := next(usable, None)):
            return []
        targets.append(target)
    return targets


def _varies(ref: Ref, claim: ListHas | GraphHas) -> bool:
    return not claim.domain.binders or not free_in(ref).isdisjoint(bound_by(claim.domain))


def _terms(expr: Expr, sign: int) -> Iterator[Lever]:
    match expr:
        case Ref():
            yield Lever(expr, sign)
        case Unary("-", operand):
            yield from _terms(operand, -sign)
        case Binary("+" | "-" as op, left, right):
            yield from _terms(left, sign)
            yield from _terms(right, sign if op == "+" else -sign)


def allowed_for(part: Expr, target: Lever, low: int, high: int, ranges: Ranges) -> range:
    """The values of an argument while its target lies in low..high."""
    return _integers(interval_of(part, {**ranges, target.ref.variable.name: Interval(low, high)}))


def _integers(span: Interval) -> range:
    """Empty if it is unbounded."""
    return range(0) if span.low is None or span.high is None else range(math.ceil(span.low), math.floor(span.high) + 1)


def most_rows(claim: ListHas, ranges: Ranges) -> int | None:
    """The longest list that can be built within the bounds, if they allow a longer one."""
    wanted, inner = instance_count(claim.domain, ranges).high, with_letters(claim.domain, ranges)
    allowed = [_integers(interval_of(part, inner)) for part in claim.key] if claim.prop.most_rows else []
    if not (claim.prop.most_rows and allowed and all(allowed)):
        return None
    asked = _LONGEST if wanted is None else min(int(wanted), _LONGEST)
    return most if (most := claim.prop.most_rows(allowed, asked)) < asked else None


def size_notes(spec: Spec) -> Iterator[Diagnostic]:
    """Where drawn tests cannot have lists as long as the bounds say."""
    for constraint in spec.constraints:
        if isinstance(claim := constraint.body, ListHas) and (most := most_rows(claim, spec.ranges)) is not None:
            message = f"drawn tests have at most {most:,} rows in `{constraint.written}`"
            yield Diagnostic("note", message, constraint.place, "judgepack can build no more within these bounds")

"""How long a list can be if its guarantee is to be built within the bounds on its values."""

from __future__ import annotations

import math
from collections.abc import Iterator

from judgepack.generation.analysis.algebra import Poly, polynomial, substituted
from judgepack.language.guarantees import most_rows, targets_of
from judgepack.language.intervals import interval_of, with_letters
from judgepack.language.model import Const, Expr, Kind, ListHas, Spec
from judgepack.language.structure import structure_of
from judgepack.language.walk import compare, moved, variables_in


def room_conditions(claim: ListHas, size: Expr, spec: Spec) -> Iterator[Expr]:
    if (most := most_rows(claim, spec.ranges)) is not None:
        yield compare(size, "<=", most)
    if not (claim.prop.spare_room and targets_of(claim)):
        return
    lows, highs = ([_end(claim, index, upper, spec) for index in range(len(claim.key))] for upper in (False, True))
    if not all(end.is_number for end in (*lows, *highs)):
        yield compare(claim.prop.spare_room(polynomial(size), lows, highs).expr(), ">=", 0)


def _end(claim: ListHas, index: int, upper: bool, spec: Spec) -> Poly:
    """The most or the least that an argument may be: in names from outside the list, or else a constant."""
    part, (ref, sign) = claim.key[index], targets_of(claim)[index]
    for bound in structure_of(spec).bounds.get(ref.variable, ()) if len(variables_in(part)) == 1 else ():
        names = variables_in(bound.expr)
        is_steady = all(name.kind is Kind.INT and {*name.axes} <= {*ref.variable.axes[:-1]} for name in names)
        if names and is_steady and bound.is_upper == (upper == (sign > 0)) and not bound.domain.condition:
            return polynomial(
                substituted(part, ref, moved(bound.expr, -bound.steps if bound.is_upper else bound.steps))
            )
    span = interval_of(part, with_letters(claim.domain, spec.ranges))
    return polynomial(Const(math.floor(span.high or 0) if upper else math.ceil(span.low or 0)))

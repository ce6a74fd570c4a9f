"""Rules that ask for one of several equalities, as `x1 == x2 or y1 == y2` does of a segment.

Chance hardly ever meets the equality between the earlier names. So if the last name alone had to meet such a rule,
every segment would be level.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judgepack.generation.analysis.encoding import EncodedSpec, may_break
from judgepack.generation.analysis.facts import negated
from judgepack.generation.analysis.steps import Role
from judgepack.language.model import (
    Axis,
    Binary,
    Compare,
    Const,
    Constraint,
    Domain,
    Expr,
    Function,
    OverList,
    Ref,
    Variable,
)
from judgepack.language.walk import all_of, compare, parts_of, walk

_FEW_VALUES = 4
"""Among up to so many values, chance meets an equality often enough."""


class Coincidence(NamedTuple):
    """One of the sides holds in every instance of the domain."""

    sides: list[Expr]
    domain: Domain
    first: Ref
    """The first name that completes an equality. The side must be chosen before it is drawn."""


def coincidence_in(
    rule: Constraint, order: Sequence[Variable | Axis], roles: Mapping[Variable, Role], encoded: EncodedSpec
) -> Coincidence | None:
    conditions = parts_of(rule.domain.condition, "and")
    unless = [each for each in conditions if _equated(negated(each))]  # As in `y1 == y2 if x1 != x2`.
    sides = [*map(negated, unless), *(side for part in parts_of(rule.body, "or") for side in _sides(part))]
    if len(sides) < 2 or any(isinstance(part, OverList) for part in walk(*sides)):
        return None
    if may_break(rule, encoded.ranges):  # Then it matters which side is worked out first.
        return None

    def turn(ref: Ref) -> int:
        return order.index(ref.variable)

    def completing(side: Expr) -> list[Ref]:
        """For each equality that chance seldom meets, its last name."""
        lasts = [max(refs, key=turn) for part in parts_of(side, "and") if (refs := _equated(part))]
        return [ref for ref in lasts if roles[ref.variable] in (Role.ARRAY, Role.NUMBER) and _is_wide(ref, encoded)]

    rare = list(map(completing, sides))
    # `l == -1 and r == -1` is a kind of row. A lone `b == 0` beside a plain rule only exempts such rows from that rule.
    if not all(rare) and max(map(len, rare)) < 2:
        return None
    first = min((ref for refs in rare for ref in refs), key=turn)
    last = max((part for part in walk(*sides) if isinstance(part, Ref)), key=turn)
    if first.variable is last.variable or len(first.variable.axes) != len(rule.domain.binders):
        return None
    kept = all_of(*(each for each in conditions if each not in unless))
    return Coincidence(sides, replace(rule.domain, condition=kept), first)


def _sides(condition: Expr) -> list[Expr]:
    """Spells out the `or` that `a * b == 0` or `min(a, b) == 1` hides."""
    if isinstance(condition, Compare) and condition.ops == ("==",):
        for one, other in (condition.operands, condition.operands[::-1]):
            if isinstance(one, Binary) and one.op == "*" and other == Const(0):
                return [compare(factor, "==", 0) for factor in parts_of(one, "*")]
            if isinstance(one, Function) and one.function in ("min", "max"):
                bound = compare(one, ">=" if one.function == "min" else "<=", other)
                return [Binary("and", compare(argument, "==", other), bound) for argument in one.arguments]
    return [condition]


def _equated(condition: Expr) -> list[Ref]:
    """The names in an equality. One between remainders leaves many values, and so does not count."""
    if not isinstance(condition, Compare) or condition.ops != ("==",):
        return []
    parts = list(walk(condition))
    if any(isinstance(part, Binary) and part.op == "%" for part in parts):
        return []
    return [part for part in parts if isinstance(part, Ref)]


def _is_wide(ref: Ref, encoded: EncodedSpec) -> bool:
    known = encoded.ranges[ref.variable.name]
    return known.low is None or known.high is None or known.high - known.low >= _FEW_VALUES

"""What the rows of `points` put limits on, which gives the columns of the table; and what a row implies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from judgepack.diagnostics import SpecError
from judgepack.language.intervals import interval_of
from judgepack.language.model import Binary, Compare, Constraint, Domain, Each, Expr, Number, Relation, Spec, Type
from judgepack.language.walk import constant, free_in, type_of, walk
from judgepack.workspace.model import Problem

_MIRRORED: dict[Relation, Relation] = {">": "<", ">=": "<="}


@dataclass(frozen=True)
class Quantity:
    """A number in each instance of a domain: `n`, each `a[i]`, `total(n)`."""

    expr: Expr
    domain: Domain


@dataclass(frozen=True)
class Cap:
    """The last link of a rising chain: `n <= 100`, `k == 0`, `m <= n`."""

    quantity: Quantity
    relation: Relation
    value: Expr
    constraint: Constraint


def links_of(constraint: Constraint) -> list[Compare]:
    """Each link of a chain by itself. A falling chain is turned round."""
    body = constraint.body
    if not isinstance(body, Compare):
        return []
    operands, relations = body.operands, body.ops
    if set(relations) <= _MIRRORED.keys() or (relations == ("==",) and constant(operands[0]) is not None):
        operands, relations = operands[::-1], tuple(_MIRRORED.get(each, each) for each in relations[::-1])
    return [Compare(sides, (relation,)) for sides, relation in zip(pairwise(operands), relations, strict=True)]


def cap_in(constraint: Constraint) -> Cap | None:
    links, domain = links_of(constraint), constraint.domain
    if not links or not _is_everywhere(domain):
        return None
    (expr, value), (relation,) = links[-1].operands, links[-1].ops
    if relation not in ("<", "<=", "==") or constant(expr) is not None or type_of(expr) is Type.TEXT:
        return None
    if any(isinstance(part, Binary) and part.op == "%" for part in walk(expr)):
        return None  # `n % 2 == 0` says nothing of size.
    return Cap(_quantity(expr, domain), relation, value, constraint)


def _quantity(expr: Expr, domain: Domain) -> Quantity:
    """Over those of the domain's lists that it depends on."""
    lists = free_in(expr)
    binders = tuple(each for each in domain.binders if isinstance(each, Each) and each.axis in lists)
    return Quantity(expr, replace(domain, binders=binders))


def columns_of(problem: Problem) -> dict[Quantity, Cap]:
    """What any row limits by a number, in order of appearance, each with the first such limit."""
    found: dict[Quantity, Cap] = {}
    for row in problem.rows:
        for cap in filter(None, map(cap_in, added_constraints(problem, row.own_spec))):
            if constant(cap.value) is not None:
                found.setdefault(cap.quantity, cap)
    return found


def added_constraints(problem: Problem, spec: Spec | None) -> tuple[Constraint, ...]:
    """Of a spec that extends the problem's."""
    return spec.constraints[len(problem.spec.constraints) :] if spec and problem.spec else ()


def highest(spec: Spec, quantity: Quantity) -> Number | None:
    """The most that it can be, as far as that is plain to see."""
    values = [interval_of(quantity.expr, spec.ranges).high]
    for cap in caps_on(spec, quantity):
        value = interval_of(cap.value, spec.ranges).high
        is_short = cap.relation == "<" and type_of(quantity.expr) is Type.INT and isinstance(value, int)
        values.append(value - 1 if value is not None and is_short else value)
    return min((value for value in values if value is not None), default=None)


def caps_on(spec: Spec, quantity: Quantity) -> Iterator[Cap]:
    return (cap for cap in map(cap_in, spec.constraints) if cap and cap.quantity == quantity)


def require_no_higher_limit(base: Spec, row: Spec) -> None:
    """The table would show the row's limit, while its tests stopped at the problem's."""
    for cap in filter(None, map(cap_in, row.constraints[len(base.constraints) :])):
        for general in caps_on(base, cap.quantity):
            own, most = constant(cap.value), constant(general.value)
            if isinstance(own, Number) and isinstance(most, Number) and own - (cap.relation == "<") > most:
                message = f"this limit is higher than the problem's `{general.constraint.written}` allows"
                raise SpecError(message, cap.constraint.place, "a row can only lower a limit in `constraints`")


def not_implied(spec: Spec, constraint: Constraint) -> list[Expr]:
    """The parts of a constraint that an input of the spec might break. Some of them may follow from it after all."""
    domain = constraint.domain
    stated = [each for each in spec.constraints if each.domain == domain or _covers(each.domain, domain)]
    if any(each.body == constraint.body for each in stated):
        return []
    if not (links := links_of(constraint)):
        return [constraint.body]
    known = {link for each in stated for link in links_of(each)}
    return [link for link in links if link not in known and not _follows_from_bounds(spec, link, domain)]


def _follows_from_bounds(spec: Spec, link: Compare, domain: Domain) -> bool:
    (left, right), (relation,) = link.operands, link.ops
    if not _is_everywhere(domain) or type_of(left) is Type.TEXT:
        return False

    def gap(lower: Expr, upper: Expr) -> Number:
        most, least = highest(spec, _quantity(lower, domain)), interval_of(upper, spec.ranges).low
        return -1 if most is None or least is None else least - most

    rising, falling = gap(left, right), gap(right, left)
    holds = {"<": rising > 0, "<=": rising >= 0, "==": rising == falling == 0, "!=": max(rising, falling) > 0}
    return holds.get(relation, False)


def _is_everywhere(domain: Domain) -> bool:
    return domain.condition is None and all(isinstance(binder, Each) for binder in domain.binders)


def _covers(wide: Domain, narrow: Domain) -> bool:
    return _is_everywhere(wide) and set(wide.binders) <= set(narrow.binders) and set(wide.guards) <= set(narrow.guards)

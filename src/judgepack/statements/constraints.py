"""A spec's constraints as the lines of a statement: each claim with what it ranges over and when it applies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from judgepack.language.model import (
    Aggregate,
    Among,
    Binary,
    Compare,
    Const,
    Constraint,
    Domain,
    Each,
    Expr,
    GraphHas,
    Letter,
    OverList,
    Ref,
    Span,
    Spec,
)
from judgepack.language.walk import children, walk
from judgepack.statements.claims import Claims, is_formula, range_of
from judgepack.statements.notation import Notation, last_of, shifted, small_integer
from judgepack.statements.wording import Wording


def constraint_claims(spec: Spec, constraints: Sequence[Constraint], say: Wording) -> list[str]:
    """Lower-case claims with no full stop. What was written as one, or is about one graph, is told as one."""
    groups: list[list[Constraint]] = []
    for constraint in map(_as_written, constraints):
        if groups and _belong_together(groups[-1], constraint):
            groups[-1].append(constraint)
        else:
            groups.append([constraint])
    return [claim for group in groups for claim in _tell(spec, group, say)]


def _as_written(constraint: Constraint) -> Constraint:
    body, domain = constraint.pairwise or (constraint.body, constraint.domain)
    return replace(constraint, body=body, domain=domain)


def _belong_together(group: list[Constraint], constraint: Constraint) -> bool:
    first, body = group[0].body, constraint.body
    if group[0].domain.condition != constraint.domain.condition:
        return False
    if isinstance(first, GraphHas) and isinstance(body, GraphHas):
        alone = first.prop.is_worded_alone or body.prop.is_worded_alone
        return not alone and replace(body, prop=first.prop) == first
    if isinstance(first, Compare) and isinstance(body, Compare) and first.ops == body.ops:
        return group[0].place.line == constraint.place.line and len(_differences([*group, constraint])) == 1
    return False


def _differences(group: list[Constraint]) -> list[int]:
    """The places in a chain at which these constraints differ."""
    chains = [each.body.operands for each in group if isinstance(each.body, Compare)]
    return [place for place, sides in enumerate(zip(*chains, strict=True)) if len(set(sides)) > 1]


def _tell(spec: Spec, group: list[Constraint], say: Wording) -> list[str]:
    claims, body = Claims(spec, say), group[0].body
    at = claims.notation.inside(group[0].domain)
    if isinstance(body, GraphHas):
        text = claims.graph([each.body for each in group if isinstance(each.body, GraphHas)], at)
    elif not group[0].domain.condition and len(group) == 1 and (types := claims.query_types(body)):
        text = say("claim.all_types", types=types)
    elif len(group) > 1 and isinstance(body, Compare):
        (place,) = _differences(group)
        names = [(each.body.operands[place], each.domain) for each in group if isinstance(each.body, Compare)]
        plain = all(
            isinstance(name, Ref) and not any(name.subscripts) and not claims.phrase(name, at) for name, _ in names
        )
        if not plain or not is_formula(claims.claim(body, at)):
            return [claim for each in group for claim in _tell(spec, [each], say)]
        sides = [at.tex(operand) for operand in body.operands]
        sides[place] = ", ".join(claims.notation.inside(domain).tex(name) for name, domain in names)
        text = claims.chain(body, at, sides)
    else:
        text = claims.claim(body, at)
    text = _quantify(_condition(text, group[0].domain, claims, at), group[0], claims, at)
    return [say("claim.where", claim=text, definitions=claims.meanings()) if claims.definitions else text]


def _condition(text: str, domain: Domain, claims: Claims, at: Notation) -> str:
    if domain.condition is None:
        return text
    if types := claims.query_types(domain.condition):
        return claims.say("claim.in_type", types=types, claim=text)
    return claims.say("claim.if", condition=claims.claim(domain.condition, at), claim=text)


def _quantify(text: str, constraint: Constraint, claims: Claims, at: Notation) -> str:
    """A subscript runs through its whole list unless the statement says otherwise, so only other ranges are told."""
    say, domain = claims.say, constraint.domain
    ranges, unclear = [], False
    for binder in domain.binders:
        if isinstance(binder, Span) and binder.over is None:
            ranges.append(claims.chain(range_of(binder), at))
        elif isinstance(binder, Span):
            narrowed = _narrowed(binder, domain)
            unclear |= narrowed is None
            ranges += [claims.chain(range_of(narrowed), at)] if narrowed and narrowed.first else []
    if ranges:
        text = say(
            "claim.formula_for" if is_formula(text) else "claim.for_range", claim=text, range=say.listing(ranges)
        )
    if unclear or any(_may_be_missing(guard) for guard in domain.guards):
        text = say("claim.defined", claim=text)
    for binder in reversed(domain.binders):
        if isinstance(binder, Among):
            letter = claims.value(binder.letter, at)
            text = say("claim.for_among", letter=letter, options=claims.options(binder.options, "and"), claim=text)
    scopes = [part.domain for part in walk(constraint.body) if isinstance(part, OverList)]
    rows = at.indices(Domain(tuple(binder for binder in domain.binders if not isinstance(binder, Span | Among))))
    if scopes and rows and not is_formula(text):
        text = say("claim.for_each", letters=say.listing([f"${letter}$" for letter in rows]), claim=text)
    if "cases" in _unnumbered(domain, at) and any(_unnumbered(scope, at) == {"queries"} for scope in scopes):
        text = say("claim.in_each_case", claim=text)
    return text


def _unnumbered(domain: Domain, at: Notation) -> set[str]:
    return {kind for axis, kind in at.unnumbered.items() if Each(axis) in domain.binders}


def _offset(subscript: Expr | None, letter: Letter) -> int | None:
    """The `c` of a subscript `letter + c`."""
    return small_integer(Binary("-", subscript, letter)) if subscript else None


def _narrowed(span: Span, domain: Domain) -> Span | None:
    """The letter with its range, which is left out when it is the whole list's; None when no one range describes it."""
    assert span.over
    axis, offsets = span.over.axis, {-span.shift}
    for guard in domain.guards:
        for other, subscript in (
            zip(guard.variable.axes, guard.subscripts, strict=True) if isinstance(guard, Ref) else ()
        ):
            if (offset := _offset(subscript, span.letter)) is not None:
                if (other.first, other.length) != (axis.first, axis.length):
                    return None
                offsets.add(offset)
    if offsets == {0} and axis.first == Const(1):
        return span
    return Span(span.letter, shifted(axis.first, -min(offsets)), shifted(last_of(axis), -max(offsets)))


def _may_be_missing(guard: Ref | Aggregate) -> bool:
    """Whether a subscript is itself a value of the input, as in `p[p[i]]`."""
    inside = walk(*children(guard)) if isinstance(guard, Ref) else ()
    return any(isinstance(part, Ref) and any(part.subscripts) for part in inside)

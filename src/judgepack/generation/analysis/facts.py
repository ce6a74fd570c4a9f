"""Breaks constraints into facts: the smallest conditions that can be met one at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from judgepack.generation.analysis.algebra import Poly, placed, polynomial, substituted
from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.room import room_conditions
from judgepack.language.edge_counts import edge_conditions, vertex_count
from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Compare,
    Const,
    Constraint,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    In,
    Letter,
    ListHas,
    OverList,
    Ref,
    Span,
    Type,
    Unary,
    Variable,
)
from judgepack.language.walk import (
    all_of,
    any_of,
    children,
    compare,
    domain_parts,
    free_in,
    parts_of,
    type_of,
    variables_in,
    walk,
)
from judgepack.properties.distinct import DISTINCT
from judgepack.properties.parts import Demand
from judgepack.properties.sorted import SORTED

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


@dataclass(frozen=True, eq=False)
class Fact:
    """`body` holds in every instance of `domain`."""

    body: Expr
    domain: Domain
    reasons: tuple[Constraint, ...]
    derived: bool = False
    """It follows from other facts, and only serves to look ahead."""
    poly: Poly | None = field(default=None, repr=False)
    """Given when the body says that this is at least 0, in integers."""

    @property
    def exprs(self) -> tuple[Expr, ...]:
        """All whose values it needs."""
        guarding = (part for guard in self.domain.guards for part in _guard_parts(guard))
        return (self.body, *filter(None, [self.domain.condition]), *self.loop_exprs, *guarding)

    @property
    def loop_exprs(self) -> tuple[Expr, ...]:
        return domain_parts(Domain(self.domain.binders))

    @property
    def needs(self) -> set[Variable | Axis]:
        parts = list(walk(*self.exprs, *self.domain.guards))
        needs: set[Variable | Axis] = {axis for part in parts if isinstance(part, Ref) for axis in part.variable.axes}
        for domain in (self.domain, *(part.domain for part in parts if isinstance(part, OverList))):
            needs |= {binder.axis for binder in domain.binders if isinstance(binder, Each)}
            needs |= {binder.over.axis for binder in domain.binders if isinstance(binder, Span) and binder.over}
        return needs | {part.variable for part in walk(*self.exprs) if isinstance(part, Ref)}

    def given(self, *conditions: Expr | None) -> Fact:
        joined = dict.fromkeys(part for each in (self.domain.condition, *conditions) for part in parts_of(each, "and"))
        return replace(self, domain=replace(self.domain, condition=all_of(*joined)))


def _guard_parts(guard: Ref | Aggregate) -> tuple[Expr, ...]:
    return children(guard) if isinstance(guard, Ref) else (Aggregate("sum", Const(1), guard.domain),)


def negated(condition: Expr) -> Expr:
    match condition:
        case Unary("not", operand):
            return operand
        case Binary("and" | "or" as op, left, right):
            return Binary("or" if op == "and" else "and", negated(left), negated(right))
        case Compare(operands, ops):
            return any_of(
                *(compare(a, _OPPOSITE[op], b) for a, op, b in zip(operands, ops, operands[1:], strict=False))
            )
    return Unary("not", condition)


def size_of(domain: Domain, encoded: EncodedSpec) -> Expr:
    return collapsed(Aggregate("sum", Const(1), domain), encoded)


def collapsed(total: Aggregate, encoded: EncodedSpec) -> Expr:
    """A sum of equal terms as a product."""
    domain = total.domain
    if not domain.binders:
        return total if domain.condition or domain.guards else total.operand
    last = domain.binders[-1]
    bound: Axis | Letter
    if isinstance(last, Each):
        bound, count = last.axis, encoded.lengths[last.axis]
        if encoded.axis_presence(last.axis):
            return total
    elif isinstance(last, Span) and last.over and not encoded.axis_presence(last.over.axis):
        around = dict(zip(last.over.axis.path, last.over.subscripts, strict=False))
        bound, count = last.letter, placed(encoded.lengths[last.over.axis], around)
    else:
        return total
    if any(bound in free_in(part) for part in (total.operand, *domain_parts(replace(domain, binders=())))):
        return total
    outer = Aggregate("sum", Binary("*", count, total.operand), replace(domain, binders=domain.binders[:-1]))
    return collapsed(outer, encoded)


def is_text(expr: Expr) -> bool:
    return type_of(expr) is Type.TEXT


def split(fact: Fact, encoded: EncodedSpec) -> Iterator[Fact]:
    """Facts that together say the same, and what properties of lists and graphs imply."""

    def each(*bodies: Expr) -> Iterator[Fact]:
        for body in bodies:
            yield from split(replace(fact, body=body, poly=None), encoded)

    match fact.body:
        case Binary("and", left, right):
            yield from each(left, right)
        case Unary("not", In(operand, options)):
            yield from each(*(compare(operand, "!=", Const(option)) for option in options))
        case Unary("not", Compare() | Binary() | Unary() as inner):
            yield from each(negated(inner))
        case Function("distinct", arguments):
            yield from each(*(compare(one, "!=", other) for one, other in combinations(arguments, 2)))
        case Compare(operands, ops) if len(ops) > 1:
            yield from each(*map(compare, operands, ops, operands[1:]))
        case Compare((left, right), (op,)) if op != "!=" and not is_text(left) and not is_text(right):
            if op != "==":
                yield from _inequality(fact, polynomial(left) - polynomial(right), op, encoded)
            elif any(isinstance(side, Binary) and side.op == "%" for side in (left, right)):
                yield fact
            else:
                yield from each(compare(left, ">=", right), compare(left, "<=", right))
        case Compare((left, right), ("==",)):
            yield fact
            one, other = encoded.length_of(left), encoded.length_of(right)
            if one and other:
                yield from split(replace(fact, body=compare(one, "==", other), derived=True), encoded)
        case ListHas() | GraphHas():
            yield from _property(fact, fact.body, encoded)
        case _:
            yield fact


def at_least_zero(fact: Fact, poly: Poly, encoded: EncodedSpec) -> Iterator[Fact]:
    return _inequality(fact, poly, ">=", encoded)


def loosest_bound(fact: Fact, options: Sequence[Expr], ref: Ref, encoded: EncodedSpec) -> Fact | None:
    """`k <= h or k <= w` as one bound on `k`. None unless every option is a plain bound, and all on one side."""
    signs, rests = set(), []
    for option in options:
        pieces = list(split(replace(fact, body=option), encoded))
        poly = pieces[0].poly if len(pieces) == 1 and pieces[0].domain == fact.domain else None
        if not poly or not (parts := poly.isolate(ref)) or not parts[0].is_number:
            return None
        signs.add(parts[0].offset)
        rests.append(parts[1].expr())
    if signs not in ({1}, {-1}):
        return None
    poly = Poly.atom(ref) * signs.pop() + Poly.atom(Function("max", tuple(rests)))
    return replace(fact, body=compare(poly.expr(), ">=", 0), poly=poly)


def _inequality(fact: Fact, difference: Poly, op: str, encoded: EncodedSpec) -> Iterator[Fact]:
    poly, op = (-difference, op.replace("<", ">")) if op[0] == "<" else (difference, op)
    for total in [atom for atom in poly.lone_atoms() if isinstance(atom, Aggregate) and atom.function == "sum"]:
        poly = polynomial(substituted(poly.expr(), total, collapsed(total, encoded)))
    # Opening the latest name's `abs` first leaves bounds on that name, in which the others' can stay closed.
    for atom, factor in sorted(poly.lone_atoms().items(), key=lambda each: -_latest(each[0], encoded)):
        if (opened := _opened(fact, poly, op, atom, factor > 0)) is not None:
            for each in opened:
                yield from split(each, encoded)
            return
    if not poly.is_integral:
        yield replace(fact, body=compare(poly.expr(), op, 0), poly=None)
        return
    poly = (poly * poly.denominator - (op == ">")).tightened()
    if _is_count(poly.expr()):
        return  # Half of `count(...) == 0`, which always holds.
    yield replace(fact, body=compare((poly - poly.offset).expr(), ">=", Const(-poly.offset)), poly=poly)


def _latest(atom: Expr, encoded: EncodedSpec) -> int:
    """For a function, how far into the input the last of its names stands."""
    names = variables_in(atom) if isinstance(atom, Function) else ()
    return max((at for at, number in enumerate(encoded.numbers.values()) if number in names), default=0)


def _is_count(expr: Expr) -> bool:
    return isinstance(expr, Aggregate) and expr.function == "count"


def _opened(fact: Fact, poly: Poly, op: str, atom: Expr, rising: bool) -> list[Fact] | None:
    """`abs`, `min` and `max` are conditions on all of their arguments, or on some one of them."""

    def with_(value: Expr) -> Expr:
        return compare(substituted(poly.expr(), atom, value), op, 0)

    if isinstance(atom, Function) and atom.function in ("abs", "min", "max"):
        arguments = (*atom.arguments, Unary("-", atom.arguments[0])) if atom.function == "abs" else atom.arguments
        bodies = list(map(with_, arguments))
        every = rising == (atom.function == "min")
        return [replace(fact, body=body, poly=None) for body in (bodies if every else [any_of(*bodies)])]
    if not isinstance(atom, Aggregate) or atom.function not in ("min", "max"):
        return None
    others = walk(*(other for other in poly.atoms() if other != atom))
    hidden = any(binder in fact.domain.binders for binder in atom.domain.binders)
    if hidden or any(isinstance(part, Aggregate) for part in others):
        return None
    if rising != (atom.function == "min"):
        witness = compare(Aggregate("count", with_(atom.operand), atom.domain), ">=", 1)
        return [replace(fact, body=witness, poly=None)]
    guards = tuple(guard for guard in fact.domain.guards if guard != atom)
    return [_within(replace(fact, domain=replace(fact.domain, guards=guards)), atom.domain, with_(atom.operand))]


def _within(fact: Fact, inner: Domain, body: Expr) -> Fact:
    """A condition on each instance of a domain inside the fact."""
    outer = fact.domain
    domain = Domain(outer.binders + inner.binders, outer.guards + inner.guards, outer.condition)
    return replace(fact, body=body, domain=domain, poly=None).given(inner.condition)


def _property(fact: Fact, body: ListHas | GraphHas, encoded: EncodedSpec) -> Iterator[Fact]:
    size = size_of(body.domain, encoded)
    implied: list[Fact] = []
    if isinstance(body, GraphHas):
        for end in body.key:
            implied.append(_within(fact, body.domain, Compare((body.first, end, body.last), ("<=", "<="))))
        implied += [replace(fact, body=Compare((body.first, each, body.last), ("<=", "<="))) for each in body.marked]
        implied += [replace(fact, body=each, derived=True) for each in edge_conditions(body, vertex_count(body), size)]
    elif Demand.FROM_ONE in body.demand:
        # A permutation is a distinct list within these bounds.
        implied.append(_within(fact, body.domain, Compare((Const(1), body.key[0], size), ("<=", "<="))))
        body = replace(body, prop=DISTINCT)
    elif Demand.SORTED in body.demand and len(body.key) > 1:
        implied.append(replace(fact, body=ListHas(SORTED, body.key[:-1], body.domain), derived=True))
    if isinstance(body, ListHas):
        size = encoded.translate(Function("len", body.key)) if body.is_of_word else size
        if body.prop.fewest_rows:
            implied.append(replace(fact, body=compare(size, ">=", body.prop.fewest_rows)))
        implied += [replace(fact, body=each) for each in room_conditions(body, size, encoded.spec)]
        if body.prop.rows_multiple_of > 1:
            implied.append(replace(fact, body=compare(Binary("%", size, Const(body.prop.rows_multiple_of)), "==", 0)))
    yield replace(fact, body=body)
    for each in implied:
        yield from split(each, encoded)

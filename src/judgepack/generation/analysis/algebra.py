"""Expressions as polynomials, and rewriting of expressions. Whatever is not a sum or a product is an atom."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import gcd, lcm

from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Binder,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Extent,
    Function,
    GraphHas,
    In,
    Letter,
    ListHas,
    Matches,
    Number,
    NumberHas,
    OverList,
    Ref,
    Span,
    Type,
    Unary,
    Variable,
)
from judgepack.language.walk import constant, type_of, walk

Monomial = frozenset[tuple[Expr, int]]
"""Atoms with their powers. Its order is arbitrary, so nothing but a product may depend on it."""
_ONE: Monomial = frozenset()
_MOST_TERMS = 40
"""A product with more terms stays an atom, or a few powers could blow up."""


class Poly:
    def __init__(self, terms: Mapping[Monomial, Number]) -> None:
        self.terms = {monomial: factor for monomial, factor in terms.items() if factor}

    @staticmethod
    def number(value: Number) -> Poly:
        return Poly({_ONE: value})

    @staticmethod
    def atom(expr: Expr) -> Poly:
        return Poly({frozenset([(expr, 1)]): 1})

    def __add__(self, other: Poly | Number) -> Poly:
        terms = dict(self.terms)
        for monomial, factor in _as_poly(other).terms.items():
            terms[monomial] = terms.get(monomial, 0) + factor
        return Poly(terms)

    def __neg__(self) -> Poly:
        return self * -1

    def __sub__(self, other: Poly | Number) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Number) -> Poly:
        terms: dict[Monomial, Number] = {}
        for left, left_factor in self.terms.items():
            for right, right_factor in _as_poly(other).terms.items():
                both = frozenset((Counter(dict(left)) + Counter(dict(right))).items()) if left and right else None
                monomial = both or left or right
                terms[monomial] = terms.get(monomial, 0) + left_factor * right_factor
        return Poly(terms)

    @property
    def offset(self) -> Number:
        return self.terms.get(_ONE, 0)

    @property
    def is_number(self) -> bool:
        return not any(self.terms)

    def atoms(self) -> Iterator[Expr]:
        return (atom for monomial in self.terms for atom, _ in monomial)

    def lone_atoms(self) -> dict[Expr, Number]:
        """The atoms that make up a term by themselves, with their factors."""
        alone = ((monomial, factor) for monomial, factor in self.terms.items() if len(monomial) == 1)
        return {atom: factor for monomial, factor in alone for atom, power in monomial if power == 1}

    def isolate(self, atom: Expr) -> tuple[Poly, Poly] | None:
        """As `factor * atom + rest`, where neither part holds the atom."""
        factor = Poly({monomial - {(atom, 1)}: by for monomial, by in self.terms.items() if (atom, 1) in monomial})
        rest = Poly({monomial: by for monomial, by in self.terms.items() if (atom, 1) not in monomial})
        # An aggregate binds its own positions, so the same words inside it name other values.
        inside = (other for part in (factor, rest) for other in part.atoms() if not isinstance(other, Aggregate))
        return None if not factor.terms or atom in walk(*inside) else (factor, rest)

    @property
    def denominator(self) -> int:
        return lcm(*(factor.denominator for factor in self.terms.values()))

    @property
    def is_integral(self) -> bool:
        return all(type_of(atom) is Type.INT for atom in self.atoms())

    def tightened(self) -> Poly:
        """For `self >= 0` on integers: the same condition with the smallest whole factors."""
        whole = {monomial: int(factor * self.denominator) for monomial, factor in self.terms.items()}
        common = gcd(*(factor for monomial, factor in whole.items() if monomial)) or 1
        return Poly({monomial: factor // common for monomial, factor in whole.items()})

    def expr(self) -> Expr:
        terms: list[Expr] = []
        for monomial, factor in self.terms.items():
            parts = [atom for atom, power in monomial for _ in range(power)]
            if factor != 1 or not parts:
                parts.append(Const(factor.numerator if factor.denominator == 1 else factor))
            terms.append(reduce(lambda left, right: Binary("*", left, right), parts))
        return reduce(lambda left, right: Binary("+", left, right), terms) if terms else Const(0)


def _as_poly(value: Poly | Number) -> Poly:
    return value if isinstance(value, Poly) else Poly.number(value)


def polynomial(expr: Expr) -> Poly:
    if isinstance(value := constant(expr), int | Fraction):
        return Poly.number(value)
    match expr:
        case Unary("-", operand):
            return -polynomial(operand)
        case Binary("+" | "-" as op, left, right):
            return polynomial(left) + polynomial(right) * (1 if op == "+" else -1)
        case Binary("*", left, right):
            one, other = polynomial(left), polynomial(right)
            if len(one.terms) * len(other.terms) <= _MOST_TERMS:
                return one * other
        case Binary("/", left, right) if isinstance(divisor := constant(right), int | Fraction) and divisor:
            return polynomial(left) * (Fraction(1) / divisor)
        case Binary("^", base, exponent) if (power := constant(exponent)) in (1, 2, 3):
            return polynomial(base if power == 1 else Binary("*", base, Binary("^", base, Const(int(power) - 1))))
        case Aggregate("sum", operand) if (inner := polynomial(operand)).denominator > 1:
            whole = replace(expr, operand=(inner * inner.denominator).expr())
            return Poly.atom(whole) * Fraction(1, inner.denominator)
    return Poly.atom(expr)


Rewrite = Callable[[Expr], Expr]


def rebuilt(expr: Expr, change: Rewrite) -> Expr:
    """The expression with `change` applied to each expression directly inside it."""
    match expr:
        case Ref():
            return Ref(expr.variable, tuple(at and change(at) for at in expr.subscripts))
        case Unary() | In() | Matches() | NumberHas():
            return replace(expr, operand=change(expr.operand))
        case Binary():
            return Binary(expr.op, change(expr.left), change(expr.right))
        case Compare():
            return Compare(tuple(map(change, expr.operands)), expr.ops)
        case Function():
            return Function(expr.function, tuple(map(change, expr.arguments)))
        case Aggregate():
            return replace(expr, operand=change(expr.operand), domain=rebuilt_domain(expr.domain, change))
        case ListHas():
            return ListHas(expr.prop, tuple(map(change, expr.key)), rebuilt_domain(expr.domain, change))
        case GraphHas():
            first, last, source, target, *marked = map(change, (expr.first, expr.last, *expr.key, *expr.marked))
            domain = rebuilt_domain(expr.domain, change)
            return GraphHas(expr.prop, first, last, source, target, expr.directed, domain, tuple(marked))
    return expr


def rebuilt_domain(domain: Domain, change: Rewrite) -> Domain:
    def span(binder: Span) -> Span:
        over = binder.over and replace(
            binder.over, subscripts=tuple(at and change(at) for at in binder.over.subscripts)
        )
        first, last = (end and change(end) for end in (binder.first, binder.last))
        return replace(binder, first=first, last=last, over=over)

    # A guard stays a name, even where `change` replaces that name's value.
    changed = ((change(guard), guard) for guard in domain.guards)
    guards = (new if type(new) is type(old) else rebuilt(old, change) for new, old in changed)
    return Domain(
        tuple(span(binder) if isinstance(binder, Span) else binder for binder in domain.binders),
        tuple(guard for guard in guards if isinstance(guard, Ref | Aggregate)),
        domain.condition and change(domain.condition),
    )


def substituted(expr: Expr, old: Expr, new: Expr) -> Expr:
    return new if expr == old else rebuilt(expr, lambda part: substituted(part, old, new))


def placed(expr: Expr, positions: Mapping[Axis, Expr | None]) -> Expr:
    """The expression with subscripts in place of the current positions of some lists."""
    if isinstance(expr, OverList):
        positions = dict(positions)
        binders = tuple(_placed_binder(binder, positions) for binder in expr.domain.binders)
        expr = replace(expr, domain=replace(expr.domain, binders=binders))
    expr = rebuilt(expr, lambda part: placed(part, positions))
    if not isinstance(expr, Ref):
        return expr
    pairs = zip(expr.variable.axes, expr.subscripts, strict=True)
    return Ref(expr.variable, tuple(at or positions.get(axis) for axis, at in pairs))


def _placed_binder(binder: Binder, positions: dict[Axis, Expr | None]) -> Binder:
    """A loop over a list inside a placed one needs a letter, which is added to `positions`."""
    if isinstance(binder, Span) and binder.over:
        pairs = zip(binder.over.axis.path, binder.over.subscripts, strict=False)
        return replace(binder, over=Extent(binder.over.axis, tuple(at or positions.get(axis) for axis, at in pairs)))
    if not isinstance(binder, Each):
        return binder
    around = tuple(positions.get(axis) for axis in binder.axis.path[:-1])
    letter = Letter(f"#{binder.axis.id}", Type.INT)
    positions[binder.axis] = letter if any(around) else None
    return Span(letter, over=Extent(binder.axis, around)) if any(around) else binder


def refs_to(variable: Variable, *exprs: Expr) -> list[Ref]:
    """Each different way in which the expressions name the variable."""
    return list(dict.fromkeys(part for part in walk(*exprs) if isinstance(part, Ref) and part.variable is variable))

"""What is known about drawing one variable: the facts in which it comes last, sorted by how they are met."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from judgepack.generation.analysis.algebra import Poly, polynomial, refs_to
from judgepack.generation.analysis.facts import Fact, is_text
from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Compare,
    Const,
    Domain,
    Expr,
    GraphHas,
    In,
    Kind,
    Letter,
    ListHas,
    NumberHas,
    OverList,
    Ref,
    Span,
    Variable,
)
from judgepack.language.walk import (
    children,
    constant,
    current,
    domain_parts,
    each_of,
    free_in,
    parts_of,
    split_offset,
    variables_in,
    walk,
)
from judgepack.properties.parts import Demand


class Role(Enum):
    """Which part of a style decides a variable's values."""

    CASES = "cases"
    SIZE = "size"
    PORTION = "portion"
    """A size that another size caps, as the k marked vertices among n."""
    NUMBER = "number"
    ARRAY = "array"
    RANGE = "range"
    """The left end of a pair `l <= r`."""
    PARENT = "parent"
    EDGE = "edge"
    TAG = "tag"
    LETTER = "letter"
    GRID = "grid"
    TEXT = "text"
    DIGITS = "digits"
    BRANCH = "branch"
    """Not in the input: which side of an `or` a row obeys."""
    EXTREME = "extreme"
    """Not in the input: the `min` or the `max` of a list, which is drawn before the list."""


class Limit:
    """A fact that reads `factor * ref + rest >= 0`."""

    def __init__(self, fact: Fact, ref: Ref, factor: Poly, rest: Poly) -> None:
        self.fact, self.ref, self.factor, self.rest = fact, ref, factor, rest
        self.factor_expr, self.rest_expr = factor.expr(), rest.expr()
        self.unit = int(factor.offset) if factor.is_number and abs(factor.offset) == 1 else 0
        """1 for a plain lower bound, -1 for a plain upper bound, else 0."""

    @property
    def bound(self) -> Poly:
        return self.rest * -self.unit


class Total(NamedTuple):
    """A fact that reads `factor * aggregate + rest >= 0`, where the variable is `ref` in the aggregate."""

    fact: Fact
    aggregate: Aggregate
    ref: Ref
    factor: int
    rest: Expr
    linear: bool
    """Whether each term is a straight line in the variable."""

    @property
    def room(self) -> int | None:
        """The most that the aggregate may be, if the fact says that with a constant."""
        most = constant(self.rest)
        return most // -self.factor if self.factor < 0 and isinstance(most, int) else None


class Congruence(NamedTuple):
    fact: Fact
    ref: Ref
    modulus: Expr
    residue: Expr


class Remainder(NamedTuple):
    """A fact that reads `sum(ref) % modulus == residue`."""

    fact: Fact
    total: Aggregate
    ref: Ref
    modulus: Expr
    residue: Expr


class Taper(NamedTuple):
    """A value may occur only `slope * value + rest` times, as an `l` of distinct ranges `l <= r <= n`."""

    slope: int
    rest: Expr


class Distinct(NamedTuple):
    """Among the instances that agree on `others`, no value of `ref` occurs more than `capacity` times."""

    fact: Fact
    domain: Domain
    ref: Ref
    others: tuple[Expr, ...]
    capacity: Expr = Const(1)
    taper: Taper | None = None


class Leftover(NamedTuple):
    """A fact that is tested once values are drawn, with the ways to correct it."""

    fact: Fact
    refs: list[Ref]
    """Where it names the variable outside any aggregate."""
    limits: list[Limit]
    local: bool
    """Whether each instance is one row of the variable and involves no other."""

    @property
    def is_steady(self) -> bool:
        """Whether each instance keeps its rows whatever their values, unlike those of `a[a[i]]`."""
        addresses = [at for ref in (*self.refs, *self.fact.domain.guards) for at in children(ref)]
        return bool(self.refs) and not refs_to(self.refs[0].variable, *addresses, *self.fact.loop_exprs)


@dataclass(eq=False)
class Step:
    variable: Variable
    presence: Expr | None
    role: Role = Role.ARRAY
    low: int | None = None
    high: int | None = None
    options: tuple[int, ...] | None = None
    facts: list[Fact] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)
    """Every fact that is not a limit; the lists below repeat those that can also be met by construction."""
    curves: list[Fact] = field(default_factory=list)
    choices: list[tuple[Fact, Ref, tuple[int, ...]]] = field(default_factory=list)
    congruences: list[Congruence] = field(default_factory=list)
    numbers: list[Fact] = field(default_factory=list)
    """That each value has a property, such as `prime`."""
    sums: list[Total] = field(default_factory=list)
    remainders: list[Remainder] = field(default_factory=list)
    counts: list[Total] = field(default_factory=list)
    distinct: list[Distinct] = field(default_factory=list)
    orders: list[Fact] = field(default_factory=list)
    """Orders on tuples or on some of the rows, met by sorting."""
    least_gaps: list[Expr] = field(default_factory=list)
    most_gaps: list[Expr] = field(default_factory=list)
    """Bounds on each value less the one before it."""
    bend: int = 0
    """1 for a convex list and -1 for a concave one; twice that if it is strictly so."""
    letters: int = 0
    """For the lengths of words that must differ, the size of their alphabet."""
    graphs: list[Fact] = field(default_factory=list)
    constructed: list[Fact] = field(default_factory=list)
    """Properties of lists and graphs that a function of their own constructs."""
    partner: tuple[Step, int] | None = None
    """The other end of an edge or a range, and the least distance between the two."""
    extreme_of: Step | None = None
    """For the role EXTREME, the list."""
    may_leave_open: bool = False
    """For the role BRANCH: whether its highest value picks no side, and leaves the rule to the last of its names."""

    @property
    def axis(self) -> Axis | None:
        return self.variable.axis

    @property
    def span(self) -> int:
        """How far its most lies above its least."""
        return (self.high or 0) - (self.low or 0)

    @cached_property
    def varying_limits(self) -> list[Limit]:
        """Those that `low` and `high` do not cover."""
        return [limit for limit in self.limits if not self.is_static(limit)]

    @cached_property
    def is_matrix(self) -> bool:
        """Whether it is a grid of numbers: a list of arrays that all have one length, which is no constant."""
        if self.role is not Role.ARRAY or not self.variable.is_array or not (rows := self.variable.axes[-1].parent):
            return False
        widths = variables_in(self.variable.axes[-1].length)
        return bool(widths) and not any(rows in width.axes for width in widths)

    @property
    def has_gaps(self) -> bool:
        """Whether a rule bounds the difference between neighbours, as an order does."""
        return bool(self.least_gaps or self.most_gaps)

    @property
    def must_differ(self) -> bool:
        """Whether its own values are distinct, and not only tuples that hold them."""
        return any(not rule.others and rule.capacity == Const(1) for rule in self.distinct)

    @property
    def is_tied(self) -> bool:
        """Whether other names bound it from both sides, as an equation does."""
        return {1, -1} <= {limit.unit for limit in self.varying_limits}

    @property
    def is_determined(self) -> bool:
        """Whether an equation gives it from other names."""
        lower, upper = ({each.bound.expr() for each in self.plain_bounds(unit)} for unit in (1, -1))
        return self.is_tied and not lower.isdisjoint(upper)

    def is_plain(self, domain: Domain, depth: int = 0) -> bool:
        """Whether a domain, inside `depth` of the variable's lists, has exactly one instance for each value."""
        if domain.guards or domain.binders != each_of(*self.variable.axes[depth:]).binders:
            return False
        own = self.presence
        return all(
            isinstance(part, In)
            and isinstance(own, In)
            and part.operand == own.operand
            and {*own.options} <= {*part.options}
            for part in parts_of(domain.condition, "and")
        )

    def is_whole_list(self, fact: Fact, inner: Domain) -> bool:
        """Whether a fact is about each innermost list of the variable, whole."""
        if not self.axis or (self.presence and not self.variable.is_array):
            return False
        both = replace(
            fact.domain, binders=fact.domain.binders + inner.binders, guards=fact.domain.guards + inner.guards
        )
        return len(inner.binders) == 1 and self.is_plain(both) and self.is_plain(inner, len(self.variable.axes) - 1)

    def accept(self, fact: Fact) -> None:
        """File a fact in which this variable is the last to be drawn."""
        refs = refs_to(self.variable, *fact.exprs)
        in_lists = refs_to(self.variable, *(part for part in walk(*fact.exprs) if isinstance(part, OverList)))
        in_domain = refs_to(self.variable, *fact.exprs[1:])
        limits = []
        if fact.poly and self.variable.kind is Kind.INT:
            limits = [Limit(fact, ref, *parts) for ref in refs if (parts := fact.poly.isolate(ref))]
        if limits and len(refs) == 1 and not in_lists and not in_domain:
            self._accept_limit(limits[0])
            return
        row_by_row = fact.domain.binders == each_of(*self.variable.axes).binders
        local = refs == [current(self.variable)] and not in_lists and row_by_row
        if isinstance(body := fact.body, In) and [body.operand] == refs and not in_domain and not is_text(body.operand):
            options = tuple(sorted({int(option) for option in body.options if option == int(option)}))
            if local and self.is_plain(fact.domain):
                self.options = tuple(each for each in options if self.options is None or each in self.options)
                return
            self.choices.append((fact, refs[0], options))
        self.leftovers.append(Leftover(fact, [] if in_lists else refs, [] if in_lists else limits, local))
        if in_lists:
            self._accept_list_fact(fact)
        elif fact.poly and len(refs) > 1 and not in_domain:
            self._accept_neighbours(fact, fact.poly, refs)
        elif fact.poly and local and not in_domain:
            self.curves.append(fact)
        elif not in_domain and refs and isinstance(body, NumberHas) and body.operand == refs[0]:
            self.numbers.append(fact)
        elif len(refs) == 1 and not in_domain:
            self._accept_congruence(fact, refs[0])

    def _accept_limit(self, limit: Limit) -> None:
        if limit.unit and limit.rest.is_number and not any(limit.ref.subscripts) and self.is_plain(limit.fact.domain):
            value = int(limit.bound.offset)
            known = self.low if limit.unit > 0 else self.high
            if known is not None and (value - known) * limit.unit <= 0:
                return
            self.limits = [old for old in self.limits if not (self.is_static(old) and old.unit == limit.unit)]
            self.low, self.high = (value, self.high) if limit.unit > 0 else (self.low, value)
        self.limits.append(limit)

    def is_static(self, limit: Limit) -> bool:
        return bool(limit.unit) and limit.rest.is_number and self.bounds_all(limit)

    def bounds_all(self, limit: Limit) -> bool:
        return not any(limit.ref.subscripts) and self.is_plain(limit.fact.domain)

    def plain_bounds(self, unit: int) -> list[Limit]:
        """The plain lower or upper bounds that every value has."""
        return [limit for limit in self.limits if limit.unit == unit and self.bounds_all(limit)]

    def list_bounds(self, unit: int) -> list[Limit]:
        """Those of them that are the same throughout a list."""
        return [limit for limit in self.plain_bounds(unit) if self.axis not in free_in(limit.rest_expr)]

    def _accept_congruence(self, fact: Fact, ref: Ref) -> None:
        if not isinstance(body := fact.body, Compare) or len(body.ops) > 1:
            return
        for side, other in (body.operands, body.operands[::-1]):
            if not (isinstance(side, Binary) and side.op == "%") or refs_to(self.variable, side.right, other):
                continue
            if body.ops == ("!=",) and side.right == Const(2):
                other = Binary("-", Const(1), other)
            elif body.ops != ("==",):
                continue
            parts = polynomial(side.left).isolate(ref)
            if parts and parts[0].is_number and abs(parts[0].offset) == 1 and parts[1].is_integral:
                residue = (polynomial(other) - parts[1]) * parts[0]
                if residue.denominator == 1 and residue.is_integral and polynomial(side.right).is_integral:
                    self.congruences.append(Congruence(fact, ref, side.right, residue.expr()))

    def _accept_neighbours(self, fact: Fact, poly: Poly, refs: list[Ref]) -> None:
        """Recognise a bound on `a[i + 1] - a[i]`, or on `a[i] - 2 * a[i + 1] + a[i + 2]`."""
        *outer, loop = fact.domain.binders or [None]
        if not isinstance(loop, Span) or not loop.over or fact.domain.condition or self.presence:
            return
        if tuple(outer) != each_of(*self.variable.axes[:-1]).binders:
            return
        factors: dict[int, int] = {}
        for ref in refs:
            base, offset = split_offset(ref.subscripts[-1]) if ref.subscripts[-1] else (None, 0)
            parts = poly.isolate(ref)
            if base != loop.letter or any(ref.subscripts[:-1]) or not parts or not parts[0].is_number:
                return
            factors[offset], poly = int(parts[0].offset), parts[1]
        if any(isinstance(part, Letter) for part in walk(poly.expr())):
            return
        # The factors of a[i], a[i + 1] and so on. Four are enough to tell that it is none of those below.
        pattern = [factors.get(offset, 0) for offset in range(min(factors), min(max(factors), min(factors) + 3) + 1)]
        if pattern == [-1, 1]:
            self.least_gaps.append((-poly).expr())
        elif pattern == [1, -1]:
            self.most_gaps.append(poly.expr())
        elif pattern in ([1, -2, 1], [-1, 2, -1]):
            self.bend = pattern[0] * (2 if poly.offset < 0 else 1)

    def _accept_list_fact(self, fact: Fact) -> None:
        body = fact.body
        if refs_to(self.variable, *fact.exprs[1:]):
            return
        if isinstance(body, ListHas | GraphHas) and not body.demand:
            self.constructed.append(fact)
        if isinstance(body, GraphHas):
            self.graphs.append(fact)
        elif isinstance(body, ListHas):
            self._accept_demand(fact, body)
        elif fact.poly:
            totals = [self._total(fact, fact.poly, atom) for atom in fact.poly.lone_atoms()]
            for total in filter(None, totals):
                (self.sums if total.aggregate.function == "sum" else self.counts).append(total)
        else:
            self._accept_remainder(fact)

    def _accept_remainder(self, fact: Fact) -> None:
        match fact.body:
            case Compare((Binary("%", Aggregate("sum", Ref() as ref) as total, modulus), residue), ("==",)):
                if ref.variable is self.variable and not refs_to(self.variable, modulus, residue):
                    self.remainders.append(Remainder(fact, total, ref, modulus, residue))

    def _total(self, fact: Fact, poly: Poly, atom: Expr) -> Total | None:
        if not isinstance(atom, Aggregate) or atom.function not in ("sum", "count"):
            return None
        refs, parts = refs_to(self.variable, atom.operand), poly.isolate(atom)
        if len(refs) != 1 or not parts or not parts[0].is_number or refs_to(self.variable, *domain_parts(atom.domain)):
            return None
        if any(isinstance(part, OverList) and refs_to(self.variable, part) for part in walk(atom.operand)):
            return None
        if any(refs_to(self.variable, other) for other in parts[1].atoms() if not isinstance(other, Aggregate)):
            return None
        linear = atom.function == "sum" and polynomial(atom.operand).isolate(refs[0]) is not None
        return Total(fact, atom, refs[0], int(parts[0].offset), parts[1].expr(), linear)

    def _accept_demand(self, fact: Fact, body: ListHas) -> None:
        own = [key for key in body.key if refs_to(self.variable, key)]
        refs = refs_to(self.variable, *own)
        if len(own) != 1 or len(refs) != 1:
            return
        parts = None if is_text(own[0]) else polynomial(own[0]).isolate(refs[0])
        scaled = parts is not None and parts[0].is_number and parts[1].is_number
        is_sorted, is_distinct = Demand.SORTED in body.demand, Demand.DISTINCT in body.demand
        if is_sorted and len(body.key) == 1 and parts and scaled and self.is_whole_list(fact, body.domain):
            gap = 1 if is_distinct else 0
            if parts[0].offset > 0:
                self.least_gaps.append(Const(gap))
            else:  # As in `sorted(-a)`.
                self.most_gaps.append(Const(-gap))
            return
        if is_sorted:
            self.orders.append(fact)
        if is_distinct and (scaled or own == refs):
            others = tuple(key for key in body.key if key is not own[0])
            self.distinct.append(Distinct(fact, body.domain, refs[0], others))

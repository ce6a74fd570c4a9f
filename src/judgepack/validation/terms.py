"""The small language that both validators are printed from.

Unlike the model it has no numbering, guards or chains: positions count from 0, and every test is an explicit `Filter`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from judgepack.language.model import Axis, Kind, Pattern, Scalar, Type, Variable
from judgepack.properties.parts import GraphProperty, ListProperty, NumberProperty


@dataclass(frozen=True, eq=False)
class Storage:
    """A variable, or the length or first number of a list. It has a value at each position of `axes`."""

    identifier: str
    axes: tuple[Axis, ...]
    kind: Kind
    source: Variable | Axis
    magnitude: int
    """As `widths.magnitude` gives it."""


@dataclass(frozen=True)
class Constant:
    value: Scalar

    @property
    def type(self) -> Type:
        return {int: Type.INT, Fraction: Type.RATIONAL, str: Type.TEXT}[type(self.value)]


@dataclass(frozen=True, eq=False)
class Local:
    """Bound by a `Loop` or a `Choose`."""

    identifier: str
    type: Type
    options: tuple[Term, ...]
    """It is one of these or, if it `counts`, less than the only one."""
    counts: bool = False


@dataclass(frozen=True)
class Load:
    storage: Storage
    positions: tuple[Term, ...]
    numbers: tuple[Term, ...] = field(default=(), compare=False)
    """The positions in the spec's numbering, for messages."""

    @property
    def type(self) -> Type:
        return {Kind.INT: Type.INT, Kind.DECIMAL: Type.RATIONAL}.get(self.storage.kind, Type.TEXT)


@dataclass(frozen=True)
class Apply:
    """An operator or function of the model; also `neg`, and `in`, which looks for its first argument among the rest."""

    op: str
    arguments: tuple[Term, ...]
    type: Type
    pattern: Pattern | None = None
    prop: NumberProperty | None = None


@dataclass(frozen=True)
class Fold:
    """A total, or a property of a list or a graph, of the `operands` in every instance of `clauses`."""

    function: str | ListProperty | GraphProperty
    """A total is `sum`, `min` or `max`. A list's property with no `clauses` is of the characters of its operand."""
    clauses: tuple[Clause, ...]
    operands: tuple[Term, ...]
    type: Type
    vertices: tuple[Term, ...] = ()
    """A graph's first and last, then the marked ones."""
    directed: bool = False
    keys: tuple[Local, ...] = ()
    """With keys there is a result for each of their values, and only a `Lookup` holds the fold."""
    remembered: bool = False
    """The loops around it would compute it again with nothing changed."""
    label: str = field(default="", compare=False)

    @cached_property
    def free(self) -> frozenset[Local]:
        return free(*parts(self)) - bound_by(self.clauses)


@dataclass(frozen=True)
class Lookup:
    """The value of `original`, found in a table of its values."""

    table: Fold
    key: tuple[Term, ...]
    original: Fold = field(compare=False)

    @property
    def type(self) -> Type:
        return self.table.type


Term = Constant | Local | Load | Apply | Fold | Lookup


@dataclass(frozen=True)
class Loop:
    """From 0 up to, but not including, `count`."""

    local: Local
    count: Term


@dataclass(frozen=True)
class Choose:
    """Each different value among the local's options."""

    local: Local


@dataclass(frozen=True)
class Filter:
    condition: Term


Clause = Loop | Choose | Filter


def terms_of(clauses: Iterable[Clause]) -> Iterator[Term]:
    for clause in clauses:
        yield from (clause.condition,) if isinstance(clause, Filter) else clause.local.options


def bound_by(clauses: Iterable[Clause]) -> frozenset[Local]:
    return frozenset(clause.local for clause in clauses if not isinstance(clause, Filter))


def parts(term: Term) -> tuple[Term, ...]:
    match term:
        case Load():
            return term.positions
        case Apply():
            return term.arguments
        case Fold():
            return (*terms_of(term.clauses), *term.operands, *term.vertices)
        case Lookup():
            return (term.table, *term.key)
    return ()


def within(*terms: Term) -> Iterator[Term]:
    """The terms and all that they are made of."""
    waiting = list(reversed(terms))
    while waiting:
        term = waiting.pop()
        yield term
        waiting += reversed(parts(term))


def free(*terms: Term) -> frozenset[Local]:
    """The locals that something outside the terms must bind."""
    found: set[Local] = set()
    for term in terms:
        if isinstance(term, Local):
            found.add(term)
        else:
            found |= term.free if isinstance(term, Fold) else free(*parts(term))
    return frozenset(found)


def parameters(fold: Fold) -> list[Local]:
    return sorted(fold.free, key=lambda local: local.identifier)


def may_fail(*terms: Term) -> bool:
    """Whether they could divide by zero or take a power that is not defined."""
    for term in within(*terms):
        if isinstance(term, Apply) and term.op in ("/", "//", "%", "^"):
            divisor = term.arguments[1]
            if term.op == "^" or not isinstance(divisor, Constant) or divisor.value == 0:
                return True
    return False


def condition(op: str, *arguments: Term) -> Term:
    if op == "and" and len(arguments) == 1:
        return arguments[0]
    return Apply(op, arguments, Type.BOOL)


def plus(left: Term, right: Term, sign: int = 1) -> Term:
    """Integers added or subtracted. Constants are merged, so that `a[i]` comes out as the loop's own position."""
    if isinstance(right, Constant) and isinstance(right.value, int):
        offset = sign * right.value
        match left:
            case Constant(int(value)):
                return Constant(value + offset)
            case Apply("+", (inner, Constant(int(value)))):
                return plus(inner, Constant(value + offset))
        return Apply("+", (left, Constant(offset)), Type.INT) if offset else left
    return Apply("+" if sign > 0 else "-", (left, right), Type.INT)


def character_classes(pattern: Pattern) -> tuple[list[int], list[tuple[int, ...]]]:
    """The automaton with equal columns merged: each character's column, and each state's row."""
    columns: dict[tuple[int, ...], int] = {}
    classes = [columns.setdefault(column, len(columns)) for column in zip(*pattern.transitions, strict=True)]
    return classes, list(zip(*columns, strict=True))

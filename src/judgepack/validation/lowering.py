"""From the model to `terms`: the one place where scopes, numbering and guards become loops and tests."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from judgepack.language import model
from judgepack.language.model import Axis, Constraint, Expr, Kind, Spec, Type, Variable
from judgepack.language.walk import children, constant, type_of
from judgepack.properties.parts import Property
from judgepack.validation.grouping import grouped
from judgepack.validation.terms import (
    Apply,
    Choose,
    Clause,
    Constant,
    Filter,
    Fold,
    Load,
    Local,
    Loop,
    Storage,
    Term,
    bound_by,
    condition,
    plus,
)
from judgepack.validation.widths import LONGEST_LIST, WIDE, magnitude

_ZERO, _ONE = Constant(0), Constant(1)


@dataclass(frozen=True)
class Rule:
    """`body` must hold in every instance of `clauses`."""

    constraint: Constraint
    subtask: int | None
    """Breaking a subtask's rule leaves the input legal."""
    clauses: tuple[Clause, ...]
    body: Term
    bounds: Mapping[int, Term]
    """When each is reached, by its index in `LoweredSpec.bounds`."""
    letters: Mapping[str, Term]
    """Those that `for` binds."""


@dataclass(frozen=True)
class Sizing:
    """How a list is numbered, worked out where it starts."""

    first: Term
    length: Term


@dataclass(frozen=True)
class _Bindings:
    meanings: Mapping[Axis | model.Letter, Term]
    locals: frozenset[Local] = frozenset()

    def after(self, clauses: Sequence[Clause], name: Axis | model.Letter, meaning: Term) -> _Bindings:
        return _Bindings({**self.meanings, name: meaning}, self.locals | bound_by(clauses))


class LoweredSpec:
    """A spec and its subtasks, lowered. A subtask's spec is the problem's with more constraints."""

    def __init__(self, spec: Spec, subtasks: Sequence[Spec] = ()) -> None:
        self.spec = spec
        self.subtask_count = len(subtasks)
        self._serial = itertools.count()
        self.properties: dict[Property, None] = {}
        """Those whose checks a validator needs."""
        self.counters = {node.axis: node.counter for node in spec.repeats if node.counter}
        self.variables = {variable: self._storage(variable) for variable in spec.variables.values()}
        self.positions = {axis: Local(f"i{axis.id}", Type.INT, (Constant(LONGEST_LIST),), True) for axis in spec.axes}
        """Where reading stands in each list."""
        self.sizings: dict[Axis, Sizing] = {}
        self.lengths: dict[Axis, Storage] = {}
        self.firsts: dict[Axis, Storage] = {}
        """Only of the lists whose first number varies."""
        for axis in spec.axes:
            self._measure(axis)
        self.bounds: list[tuple[int | None, model.Bound]] = []
        """The problem's, then each subtask's own."""
        self.rules = list(self._rules(spec, spec.constraints, None))
        for index, subtask in enumerate(subtasks):
            self.rules += self._rules(subtask, subtask.constraints[len(spec.constraints) :], index)

    def _storage(self, variable: Variable) -> Storage:
        identifier = f"v{next(self._serial)}_" + re.sub("[^A-Za-z0-9]", "", variable.name)
        return Storage(identifier, variable.axes, variable.kind, variable, min(self._magnitude(variable), WIDE))

    def _magnitude(self, variable: Variable) -> int:
        # These two are not read as values, so nothing holds them to their ranges.
        if variable in self.counters.values():
            return LONGEST_LIST
        if variable in self.spec.tags:
            return max(len(key) if isinstance(key, str) else abs(key) for key in self.spec.tags[variable])
        span = self.spec.ranges[variable.name]
        low = span.low if variable.kind is Kind.INT else 0
        return WIDE if low is None or span.high is None else max(-math.floor(low), math.ceil(span.high))

    def _local(self, type: Type, options: tuple[Term, ...]) -> Local:
        return Local(f"j{next(self._serial)}", type, options)

    def _measure(self, axis: Axis) -> None:
        around = axis.path[:-1]
        scope = _Bindings(
            {outer: self.positions[outer] for outer in around}, frozenset(map(self.positions.__getitem__, around))
        )
        sizing = self.sizings[axis] = Sizing(self._term(axis.first, scope), self._term(axis.length, scope))
        self.lengths[axis] = Storage(f"n{axis.id}", around, Kind.INT, axis, min(magnitude(sizing.length), LONGEST_LIST))
        if not isinstance(sizing.first, Constant):
            self.firsts[axis] = Storage(f"f{axis.id}", around, Kind.INT, axis, magnitude(sizing.first))

    def _rules(self, spec: Spec, constraints: Sequence[Constraint], subtask: int | None) -> Iterator[Rule]:
        own = {constraint: list[tuple[int, model.Bound]]() for constraint in constraints}
        for bound in spec.bounds:
            if bound.constraint in own:
                own[bound.constraint].append((len(self.bounds), bound))
                self.bounds.append((subtask, bound))
        for constraint in constraints:
            clauses, scope = self._clauses(constraint.domain, _Bindings({}))
            bounds = {index: self._reached(bound, scope) for index, bound in own[constraint]}
            letters = {
                binder.letter.name: scope.meanings[binder.letter]
                for binder in constraint.domain.binders
                if isinstance(binder, model.Among) or (isinstance(binder, model.Span) and not binder.over)
            }
            yield Rule(constraint, subtask, clauses, self._term(constraint.body, scope), bounds, letters)

    def _reached(self, bound: model.Bound, scope: _Bindings) -> Term:
        smaller = self._term(bound.smaller, scope)
        return condition("==", plus(smaller, _ONE) if bound.strict else smaller, self._term(bound.larger, scope))

    def _clauses(self, domain: model.Domain, scope: _Bindings, *tests: Expr) -> tuple[tuple[Clause, ...], _Bindings]:
        clauses: list[Clause] = []
        for binder in domain.binders:
            more, meaning = self._binding(binder, scope)
            clauses += more
            scope = scope.after(more, binder.axis if isinstance(binder, model.Each) else binder.letter, meaning)
        clauses += dict.fromkeys(Filter(test) for guard in domain.guards for test in self._exists(guard, scope))
        if written := [self._term(test, scope) for test in (domain.condition, *tests) if test]:
            clauses.append(Filter(condition("and", *written)))
        return tuple(clauses), scope

    def _binding(self, binder: model.Binder, scope: _Bindings) -> tuple[list[Clause], Term]:
        """The clauses that a binder takes, and what its axis or letter then means."""
        match binder:
            case model.Among(letter, options):
                local = self._local(letter.type, tuple(map(Constant, options)))
                return [Choose(local)], local
            case model.Each(axis):
                around = tuple(scope.meanings[outer] for outer in axis.path[:-1])
                loop = self._loop(Load(self.lengths[axis], around))
                return [loop], loop.local
            case model.Span(over=model.Extent(axis, subscripts)):
                around, _, tests = self._address(axis.path[:-1], subscripts, scope)
                loop = self._loop(Load(self.lengths[axis], around))
                number = plus(plus(loop.local, self._first(axis, around)), Constant(binder.shift))
                return [*map(Filter, tests), loop], number
        assert binder.first and binder.last
        first = self._term(binder.first, scope)
        loop = self._loop(plus(plus(self._term(binder.last, scope), first, -1), _ONE))
        return [loop], plus(loop.local, first)

    def _loop(self, count: Term) -> Loop:
        return Loop(replace(self._local(Type.INT, (count,)), counts=True), count)

    def _first(self, axis: Axis, around: tuple[Term, ...]) -> Term:
        return Load(self.firsts[axis], around) if axis in self.firsts else self.sizings[axis].first

    def _address(
        self, axes: Sequence[Axis], subscripts: Sequence[Expr | None], scope: _Bindings
    ) -> tuple[tuple[Term, ...], tuple[Term, ...], list[Term]]:
        """The positions that subscripts name, their numbers, and the tests that they exist."""
        positions: tuple[Term, ...] = ()
        numbers, tests = [], []
        for axis, subscript in zip(axes, subscripts, strict=True):
            first, length = self._first(axis, positions), Load(self.lengths[axis], positions)
            position = scope.meanings[axis] if subscript is None else plus(self._term(subscript, scope), first, -1)
            if position is not self.positions[axis] and not (
                isinstance(position, Local) and position.counts and position.options == (length,)
            ):
                tests.append(condition("and", condition("<=", _ZERO, position), condition("<", position, length)))
            positions += (position,)
            numbers.append(plus(position, first))
        return positions, tuple(numbers), tests

    def _exists(self, guard: model.Ref | model.Aggregate, scope: _Bindings) -> list[Term]:
        if isinstance(guard, model.Aggregate):
            count = model.Aggregate("sum", model.Const(1), guard.domain)
            return [condition(">", self._term(count, scope), _ZERO)]
        variable = guard.variable
        positions, _, tests = self._address(variable.axes, guard.subscripts, scope)
        if variable.tag and not variable.is_array:
            tag = Load(self.variables[variable.tag], positions)
            tests.append(condition("in", tag, *map(Constant, variable.tag_values)))
        return tests

    def _term(self, expr: Expr, scope: _Bindings) -> Term:
        type = type_of(expr)
        if type is not Type.BOOL and (value := constant(expr)) is not None:
            return Constant(Fraction(value) if type is Type.RATIONAL else value)
        match expr:
            case model.Letter():
                return scope.meanings[expr]
            case model.Ref(variable, subscripts):
                positions, numbers, _ = self._address(variable.axes, subscripts, scope)
                return Load(self.variables[variable], positions, numbers)
            case model.NumberHas(operand, prop):
                self.properties.setdefault(prop)
                return Apply("has", (self._term(operand, scope),), type, prop=prop)
            case model.Aggregate() | model.ListHas() | model.GraphHas():
                return self._fold(expr, scope)
        return _applied(expr, type, [self._term(child, scope) for child in children(expr)])

    def _fold(self, expr: model.OverList, scope: _Bindings) -> Term:
        counted = [expr.operand] if isinstance(expr, model.Aggregate) and expr.function == "count" else []
        clauses, inner = self._clauses(expr.domain, scope, *counted)
        if isinstance(expr, model.Aggregate):
            function, operand = ("sum", _ONE) if counted else (expr.function, self._term(expr.operand, inner))
            fold = Fold(function, clauses, (operand,), type_of(expr), label=expr.written)
        else:
            self.properties.setdefault(expr.prop)
            fold = Fold(expr.prop, clauses, tuple(self._term(part, inner) for part in expr.key), Type.BOOL)
        if isinstance(expr, model.GraphHas):
            vertices = tuple(self._term(vertex, scope) for vertex in expr.vertices)
            fold = replace(fold, vertices=vertices, directed=expr.directed)
        fold = replace(fold, remembered=fold.free < scope.locals)
        lookup = grouped(fold, self._local) if isinstance(expr, model.Aggregate) and clauses else None
        return lookup or fold


def _applied(expr: Expr, type: Type, arguments: list[Term]) -> Term:
    match expr, arguments:
        case model.Compare(_, ops), _:
            return condition("and", *(condition(op, *arguments[i : i + 2]) for i, op in enumerate(ops)))
        case model.In(_, options), _:
            return condition("in", arguments[0], *map(Constant, options))
        case model.Matches(_, pattern), _:
            return Apply("matches", (arguments[0],), type, pattern)
        case model.Binary("+" | "-" as op), [left, right] if type is Type.INT:
            return plus(left, right, 1 if op == "+" else -1)
        case model.Binary("^"), [base, Constant(int(exponent))] if exponent < 0:
            return Apply("/", (_ONE, Apply("^", (base, Constant(-exponent)), base.type)), type)
        case model.Unary("-"), _:
            return Apply("neg", tuple(arguments), type)
    assert isinstance(expr, model.Unary | model.Binary | model.Function)
    return Apply(expr.function if isinstance(expr, model.Function) else expr.op, tuple(arguments), type)

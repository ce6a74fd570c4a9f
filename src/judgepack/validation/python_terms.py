"""Terms as Python expressions. Every variable is a nest of lists, as in `Values`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from judgepack.language.model import MAX_POWER_BITS, RELATIONS, Kind, Pattern, Type, Variable
from judgepack.validation.runtime.scanner import MAX_BYTES
from judgepack.validation.terms import (
    Apply,
    Clause,
    Constant,
    Filter,
    Fold,
    Load,
    Local,
    Lookup,
    Loop,
    Term,
    character_classes,
    parameters,
)

_FUNCTIONS = {"/": "divide", "distinct": "all_differ", "neg": "-", "not": "not "}


def literal(value: int | Fraction | str) -> str:
    if isinstance(value, str):
        return ascii(value)
    if isinstance(value, Fraction):
        return f"Fraction({literal(value.numerator)}, {literal(value.denominator)})"
    # Python limits the length of a decimal literal, but not of a hexadecimal one.
    return str(value) if value.bit_length() < 1000 else hex(value)


def tupled(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


class PythonTerms:
    def __init__(self) -> None:
        self.constants: list[str] = []
        """Lines for the top of the module."""
        self.functions: list[str] = []
        """Lines for the top of the reading function."""
        self._names: dict[Fold | Pattern, str] = {}

    def code(self, term: Term) -> str:
        # Comparing decimals is exact, but arithmetic on them rounds.
        is_decimal = isinstance(term, Load) and term.storage.kind is Kind.DECIMAL
        return f"Fraction({self.raw(term)})" if is_decimal else self.raw(term)

    def raw(self, term: Term) -> str:
        """Fit for comparing and showing."""
        match term:
            case Constant(value):
                return literal(value)
            case Local():
                return term.identifier
            case Load():
                return term.storage.identifier + "".join(f"[{self.code(position)}]" for position in term.positions)
            case Apply():
                return self._applied(term)
            case Lookup():
                return f"{self._result(term.table)}.get({tupled(map(self.raw, term.key))}, 0)"
            case Fold():
                return f"({self._result(term)} is None)" if term.type is Type.BOOL else self._result(term)

    def column(self, load: Load) -> str:
        """A load that lacks its last position. An array is None in a row whose variant does not have it."""
        source = load.storage.source
        optional = isinstance(source, Variable) and source.tag and source.is_array
        return f"({self.raw(load)} or ())" if optional else self.raw(load)

    def _applied(self, term: Apply) -> str:
        op, first = term.op, term.arguments[0]
        if op in (*RELATIONS, "and", "or"):
            return "(" + f" {op} ".join(map(self.raw, term.arguments)) + ")"
        if op == "in":
            return f"({self.raw(first)} in {{{', '.join(map(self.raw, term.arguments[1:]))}}})"
        if op == "decimals":
            return f"decimals({self.raw(first)})" if first.type is Type.RATIONAL else "0"
        arguments = [self.code(argument) for argument in term.arguments]
        if op in ("+", "-", "*", "//", "%"):
            return f"({arguments[0]} {op} {arguments[1]})"
        if op == "^":
            return f"power({arguments[0]}, {arguments[1]}, {MAX_POWER_BITS})"
        if term.prop:
            return f"{term.prop.identifier}({arguments[0]})"
        function = self._matcher(term.pattern) if term.pattern else _FUNCTIONS.get(op, op)
        return f"({function}({', '.join(arguments)}))"

    def _matcher(self, pattern: Pattern) -> str:
        if pattern not in self._names:
            name = self._names[pattern] = f"pattern{len(self._names)}"
            classes, moves = character_classes(pattern)
            window = pattern.min_length, MAX_BYTES if pattern.max_length is None else pattern.max_length
            accepting = f"frozenset({sorted(pattern.accepting)})"
            self.constants.append(f"{name} = matcher({bytes(classes)!r}, {moves}, {accepting}, *{window})")
        return self._names[pattern]

    def clause(self, clause: Clause) -> str:
        if isinstance(clause, Filter):
            return f"if {self.raw(clause.condition)}"
        if isinstance(clause, Loop):
            return f"for {clause.local.identifier} in range({self.code(clause.count)})"
        return f"for {clause.local.identifier} in dict.fromkeys({tupled(map(self.code, clause.local.options))})"

    def each(self, item: str, clauses: Sequence[Clause]) -> str:
        """The inside of a comprehension."""
        start = [] if clauses and not isinstance(clauses[0], Filter) else ["for _ in (0,)"]
        return " ".join([item, *start, *map(self.clause, clauses)])

    def operands(self, fold: Fold) -> str:
        """What a fold works on: a list, or for a total any iterable."""
        match fold.clauses, fold.operands:
            case (Loop(local, count),), (Load(storage, (*around, position)),) if (
                position is local
                and storage.kind is not Kind.DECIMAL
                and isinstance(count, Load)
                and (count.storage.source, count.positions) == (storage.axes[-1], tuple(around))
            ):
                return self.column(Load(storage, tuple(around)))
        values = [self.code(operand) for operand in fold.operands]
        inside = self.each(values[0] if len(values) == 1 else tupled(values), fold.clauses)
        return f"({inside})" if isinstance(fold.function, str) else f"[{inside}]"

    def computed(self, fold: Fold) -> str:
        """A total, a table of totals, or a property's `Flaw`."""
        if fold.keys:
            pair = f"({tupled(key.identifier for key in fold.keys)}, {self.code(fold.operands[0])})"
            return f"grouped({fold.function}, ({self.each(pair, fold.clauses)}))"
        if isinstance(fold.function, str):
            return f"{fold.function}({self.operands(fold)})"
        check = fold.function.identifier
        if fold.vertices:
            first, last, *marked = map(self.code, fold.vertices)
            graph = f"Graph({self.operands(fold)}, {fold.directed}, {first}, {last}, {tupled(marked)})"
            return f"graph_flaw({check}, {graph})"
        return f"{check}({self.operands(fold) if fold.clauses else self.code(fold.operands[0])})"

    def _result(self, fold: Fold) -> str:
        if not fold.remembered:
            return self.computed(fold)
        names = ", ".join(local.identifier for local in parameters(fold))
        if fold not in self._names:
            name = self._names[fold] = f"fold{len(self._names)}"
            body = self.computed(fold)
            self.functions += ["@cache", f"def {name}({names}):", f"    return {body}"]
        return f"{self._names[fold]}({names})"

"""The values of a spec's expressions as TeX: which subscripts a name carries, and which brackets a formula needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count

from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    Letter,
    OneOf,
    Ref,
    Span,
    Spec,
    Unary,
    Variable,
)
from judgepack.language.walk import each_of
from judgepack.statements.numerals import braced, name_tex, number_tex, text_tex

RELATIONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def shifted(expr: Expr, amount: int, plus: Expr | None = None) -> Expr:
    """`expr + plus + amount`, with what cancels taken out."""
    terms: list[tuple[int, Expr]] = []
    for sign, term in chain(_terms(expr, 1), _terms(plus, 1) if plus else ()):
        if isinstance(term, Const) and isinstance(term.value, int):
            amount += sign * term.value
        elif (-sign, term) in terms:
            terms.remove((-sign, term))
        else:
            terms.append((sign, term))
    if amount or not terms:
        terms.append((-1 if amount < 0 else 1, Const(abs(amount))))
    if len(terms) == 1 and isinstance(terms[0][1], Const) and amount:
        return Const(amount)
    result = terms[0][1] if terms[0][0] > 0 else Unary("-", terms[0][1])
    for sign, term in terms[1:]:
        result = Binary("+" if sign > 0 else "-", result, term)
    return result


def _terms(expr: Expr, sign: int) -> Iterator[tuple[int, Expr]]:
    match expr:
        case Binary("+" | "-" as op, left, right):
            yield from _terms(left, sign)
            yield from _terms(right, sign if op == "+" else -sign)
        case Unary("-", operand):
            yield from _terms(operand, -sign)
        case _:
            yield sign, expr


def last_of(axis: Axis) -> Expr:
    return shifted(axis.first, -1, axis.length)


def small_integer(expr: Expr) -> int | None:
    folded = shifted(expr, 0)
    return folded.value if isinstance(folded, Const) and isinstance(folded.value, int) else None


@dataclass(frozen=True)
class Notation:
    """How values are written at one place: `positions` has the subscript of each list that is being run through."""

    spec: Spec
    positions: Mapping[Axis, str] = field(default_factory=dict)
    taken: frozenset[str] = frozenset()
    symbol_for: Callable[[Expr, Notation], str | None] = lambda expr, notation: None
    """A symbol for a value that only words can describe."""

    @cached_property
    def unnumbered(self) -> dict[Axis, str]:
        """Statements describe one test case or one query, and put no number of it on its values."""
        spec = self.spec
        lists = {each.axis: "queries" for each in spec.repeats if list(map(type, each.body)) == [OneOf]}
        return {spec.cases.axis: "cases", **lists} if spec.cases else lists

    def free_letter(self, choices: str = "ijklpqrs") -> str:
        used = {*self.taken, *self.spec.variables, *self.positions.values()}
        return next(
            letter for letter in chain(choices, ("i" + "'" * primes for primes in count(1))) if letter not in used
        )

    def at(self, axis: Axis, position: str) -> Notation:
        return replace(self, positions={**self.positions, axis: position})

    def inside(self, domain: Domain) -> Notation:
        """With a fresh letter for each numbered list that the domain runs through."""
        notation = self
        for binder in domain.binders:
            if not isinstance(binder, Each):
                notation = replace(notation, taken=notation.taken | {binder.letter.name})
            elif binder.axis not in self.unnumbered:
                letter = notation.free_letter()
                notation = replace(notation.at(binder.axis, letter), taken=notation.taken | {letter})
        return notation

    def indices(self, domain: Domain) -> list[str]:
        """The letters that run through the domain, once this notation is inside it."""
        letters = (
            self.positions.get(binder.axis, "") if isinstance(binder, Each) else name_tex(binder.letter.name)
            for binder in domain.binders
        )
        return [letter for letter in letters if letter]

    def typical(self, variable: Variable) -> str:
        """Any one of its values, such as `a_{i,j}`."""
        return self.inside(each_of(*variable.axes)).name(variable)

    def name(self, variable: Variable, subscripts: tuple[Expr | None, ...] = ()) -> str:
        indices = (
            self.positions.get(axis, "") if subscript is None else self.tex(subscript)
            for axis, subscript in zip(variable.axes, subscripts or (None,) * len(variable.axes), strict=True)
        )
        return name_tex(variable.name, [index for index in indices if index])

    def sequence(self, first: Expr, last: Expr, item: Callable[[str], str], dots: str) -> list[str]:
        """The items at the first two positions and at the last, or all of them when they are few."""
        extent = small_integer(Binary("-", last, first))
        if extent is not None and extent < 4:
            return [item(self.tex(shifted(first, step))) for step in range(extent + 1)]
        return [item(self.tex(first)), item(self.tex(shifted(first, 1))), dots, item(self.tex(last))]

    def tex(self, expr: Expr, needs: int = _SUM) -> str:
        text, strength = self._tex(expr)
        return text if strength >= needs else f"({text})"

    def _tex(self, expr: Expr) -> tuple[str, int]:
        if symbol := self.symbol_for(expr, self):
            return symbol, _ATOM
        match expr:
            case Const(str(text)):
                return text_tex(text), _ATOM
            case Const(value, written) if not isinstance(value, str):
                # Trailing zeros, as in 1.0, tell the reader how the input is written.
                tex = written if "." in written and written.replace(".", "").isdigit() else number_tex(value)
                return tex, _strength(tex)
            case Ref(variable, subscripts):
                return self.name(variable, subscripts), _ATOM
            case Letter(name):
                return name_tex(name), _ATOM
            case Unary("-", operand):
                return "-" + self.tex(operand, _PRODUCT), _SUM
            case Binary():
                return self._arithmetic(expr)
            case Function("abs" | "len", (argument,)):
                return rf"\lvert {self.tex(argument)} \rvert", _ATOM
            case Function("min" | "max" | "gcd" as function, arguments):
                return rf"\{function}({', '.join(map(self.tex, arguments))})", _ATOM
            case Aggregate():
                return self._written_out(expr) or (self._aggregate(expr), _SUM)
        raise AssertionError(f"{expr} is a condition, not a value")

    def _arithmetic(self, expr: Binary) -> tuple[str, int]:
        left, right = expr.left, expr.right
        match expr.op:
            case "+" | "-":
                return f"{self.tex(left)} {expr.op} {self.tex(right, _PRODUCT)}", _SUM
            case "*":
                first = self.tex(left, _SUM if isinstance(left, Unary) else _POWER if _is_remainder(left) else _PRODUCT)
                second = self.tex(right, _POWER if _is_remainder(right) else _PRODUCT)
                adjacent = (first.isdigit() and second[0].isalpha()) or (second[0] == "(" and _is_short(first))
                return first + ("" if adjacent else r" \cdot ") + second, _SUM if first[0] == "-" else _PRODUCT
            case "/":
                return rf"\frac{{{self.tex(left)}}}{{{self.tex(right)}}}", _POWER
            case "//":
                return rf"\lfloor {self.tex(left, _PRODUCT)} / {self.tex(right, _POWER)} \rfloor", _ATOM
            case "%":
                return rf"{self.tex(left, _POWER)} \bmod {self.tex(right, _POWER)}", _PRODUCT
        return f"{self.tex(left, _ATOM)}^{braced(self.tex(right))}", _POWER

    def _written_out(self, expr: Aggregate) -> tuple[str, int] | None:
        """Over the plain values of one list, dots read more easily than a sigma."""
        match expr:
            case Aggregate(function, Ref() | Function("len") as operand, Domain((Each(axis),), ())):
                dots = r"\cdots" if function == "sum" else r"\ldots"
                items = self.sequence(axis.first, last_of(axis), lambda index: self.at(axis, index).tex(operand), dots)
                return (" + ".join(items), _SUM) if function == "sum" else (rf"\{function}({', '.join(items)})", _ATOM)
        return None

    def _aggregate(self, expr: Aggregate) -> str:
        inner = self.inside(expr.domain)
        indices = ",".join(inner.indices(expr.domain))
        limits = "_" + braced(indices)
        match expr.domain:
            case Domain((Each(axis),), ()) if expr.function == "sum":
                limits = f"_{{{indices}={self.tex(axis.first)}}}^{braced(self.tex(last_of(axis)))}"
            case Domain((Span(_, first, last),)) if first and last:
                limits = rf"_{{{self.tex(first)} \le {indices} \le {self.tex(last)}}}"
        return rf"\{expr.function}{limits} {inner.tex(expr.operand, _PRODUCT)}"


def number_between(before: str, tex: str, after: str) -> str:
    """A number in a setter's formula, in brackets if the operators on either side would otherwise split it."""
    if before.endswith(("^", "_")):
        return tex
    if re.match(r"\s*[!^]", after):
        needs = _ATOM
    elif re.search(r"(?:/|\\div|\\bmod)\s*$", before):
        needs = _POWER
    elif re.search(r"(?:-|\\cdot|\\times)\s*$", before) or re.match(r"\s*(?:/|\\(?:cdot|times|div|bmod)\b)", after):
        needs = _PRODUCT
    else:
        needs = _SUM
    return tex if _strength(tex) >= needs else f"({tex})"


def _strength(number: str) -> int:
    if re.search(r"(?<!\^\{)-|\+", number):
        return _SUM
    return _PRODUCT if " " in number else _POWER if "^" in number or "\\frac" in number else _ATOM


def _is_remainder(expr: Expr) -> bool:
    return isinstance(expr, Binary) and expr.op == "%"


def _is_short(tex: str) -> bool:
    return len(tex) == 1 or tex.isdigit() or (tex[0] == "(" and tex[-1] == ")")

"""Turns a syntax tree into typed expressions: looks names up, checks types, and opens a scope for each aggregate."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, cast

from judgepack.diagnostics import SpecError
from judgepack.language.model import (
    MAX_POWER_BITS,
    Among,
    Axis,
    Binary,
    Compare,
    Const,
    Expr,
    In,
    Kind,
    Letter,
    Matches,
    Number,
    Ref,
    Scalar,
    Span,
    Type,
    Unary,
    Variable,
)
from judgepack.language.patterns import compile_pattern
from judgepack.language.regex import PatternError, Repetition, parse_regex
from judgepack.language.scopes import Scope, Use
from judgepack.language.syntax import Syntax
from judgepack.language.tokens import SourceLine, unescaped
from judgepack.language.walk import all_of, constant, type_of

NUMBER = (Type.INT, Type.RATIONAL)
VALUE = (*NUMBER, Type.TEXT)
_ARTICLES = {Type.INT: "an integer", Type.RATIONAL: "a decimal", Type.TEXT: "text", Type.BOOL: "a condition"}


def _joined(op: Literal["and", "or"], conditions: Sequence[Expr]) -> Expr:
    """Balanced, so that a long tuple stays shallow."""
    middle = len(conditions) // 2
    return Binary(op, _joined(op, conditions[:middle]), _joined(op, conditions[middle:])) if middle else conditions[0]


class Resolver(ABC):
    """Resolves the expressions of one line. Calls are left to the subclass in `functions`."""

    def __init__(self, source: SourceLine, variables: Mapping[str, Variable], cases: Axis | None = None) -> None:
        self.source, self.variables, self._cases = source, variables, cases
        self.scope = Scope(source)

    @abstractmethod
    def call(self, node: Syntax) -> Expr: ...

    def with_subscripts(self, node: Syntax) -> Syntax:
        """Reads `a_i` as `a[i]`, unless it is declared."""
        found = re.fullmatch(r"(\w+)_([A-Za-z]|[0-9]{1,9})", node.text) if node.form == "name" else None
        if found and node.text not in self.variables and found[1] in self.variables:
            at = replace(node, start=node.start + found.start(2), text=found[2])
            at = replace(at, form="number", value=int(at.text)) if at.text.isdigit() else at
            return replace(node, form="index", text=found[1], parts=(at,))
        return replace(node, parts=tuple(map(self.with_subscripts, node.parts)))

    def enter(self, nodes: Sequence[Syntax], clauses: Sequence[Syntax]) -> Expr | None:
        """Give the current scope its letters, and resolve its clauses to one condition."""
        self.scope.adopt_letters([*nodes, *clauses], self.variables)
        for clause in clauses:
            if clause.form == "for":
                self._loop(clause)
        return all_of(*(self.typed(clause.parts[0], Type.BOOL) for clause in clauses if clause.form == "if"))

    def _loop(self, clause: Syntax) -> None:
        name, values = clause.text, clause.parts[0]
        if name in self.variables or self.scope.owner(name):
            raise self.source.error(clause, f"`{name}` is already taken", "give the `for` a new letter")
        loop: Span | Among
        if values.bare.form == "range":
            guards = len(self.scope.guards)
            first, last = (self.typed(end, Type.INT) for end in values.bare.parts)
            if len(self.scope.guards) > guards:
                hint = f"run `{name}` over a wider range, and narrow it with `if`"
                raise self.source.error(values, "the ends of this range might not exist", hint)
            loop = Span(Letter(name, Type.INT), first, last)
        else:
            options = self._options(values)
            types = {type_of(Const(option)) for option in options}
            loop = Among(Letter(name, Type.RATIONAL if len(types) > 1 else types.pop()), options)
        self.scope.letters[name] = loop.letter
        self.scope.loops.append(loop)

    def typed(self, node: Syntax, *wanted: Type) -> Expr:
        expr = self.expr(node)
        found = type_of(expr)
        if found in wanted:
            return expr
        hint = ""
        if found is Type.RATIONAL and any(part.text == "/" and part.form == "binary" for part in node.walk()):
            hint = "`/` is exact; `//` gives an integer"
        elif found is Type.TEXT and Type.INT in wanted:
            hint = f"its length is `len({self.source.text_of(node)})`"
        elif wanted == (Type.TEXT,) and isinstance(expr, Ref):
            hint = f"declare it as `{expr.variable.name}:word`"
        elif wanted == (Type.BOOL,):
            hint = "compare it with something"
        several: dict[tuple[Type, ...], str] = {NUMBER: "a number", VALUE: "a value"}
        needed = several.get(wanted, _ARTICLES[wanted[0]])
        message = f"`{self.source.text_of(node)}` is {_ARTICLES[found]}, but {needed} is needed here"
        raise self.source.error(node, message, hint)

    def expr(self, node: Syntax) -> Expr:
        node = node.bare
        match node.form:
            case "number":
                return Const(node.value, node.text)
            case "string":
                return Const(unescaped(node.text), self.source.text_of(node))
            case "name" | "index":
                return self._name(node)
            case "call" | "bars":
                return self.call(node)
            case "unary" if node.text == "not":
                return Unary("not", self.typed(node.parts[0], Type.BOOL))
            case "unary":
                return Unary("-", self.typed(node.parts[0], *NUMBER))
            case "binary":
                return self._binary(node)
            case "compare":
                return self._compare(node)
            case "in" | "matches":
                test = self._membership(node) if node.form == "in" else self._matches(node)
                return Unary("not", test) if node.text == "not" else test
        where = {"range": "after `in`, or in a graph", "arrow": "in a graph: `acyclic(n, u -> v)`"}
        hint = "it belongs " + where.get(node.form, "after `in`, or in `distinct((x, y))`")
        raise self.source.error(node, f"`{self.source.text_of(node)}` is not a single value", hint)

    def _name(self, node: Syntax) -> Expr:
        if node.form == "name" and (owner := self.scope.owner(node.text)):
            return owner.letters[node.text]
        if (variable := self.variables.get(node.text)) is None:
            raise self.source.undeclared(node, node.text, self.variables)
        self._check_subscript_count(node, variable)
        implicit = variable.axes[: len(variable.axes) - len(node.parts)]
        written = map(self._subscript, node.parts, variable.axes[len(implicit) :])
        ref = Ref(variable, (*[None] * len(implicit), *written))
        self.scope.uses.append(Use(node, ref, implicit))
        if variable.tag or any(ref.subscripts):
            self.scope.guards.append(ref)
        return ref

    def _check_subscript_count(self, node: Syntax, variable: Variable) -> None:
        name, axes = variable.name, variable.axes
        if variable.kind in (Kind.WORD, Kind.LINE) and len(node.parts) > len(axes) - (self._cases in axes):
            hint = f"declare it as `{name}[n]:char` to reach its characters"
            raise self.source.error(node, f"`{name}` is one piece of text, so this subscript means nothing", hint)
        if len(node.parts) > len(axes):
            takes = f"at most {len(axes)}" if axes else "none, as it is in no list"
            raise self.source.error(node, f"too many subscripts: `{name}` takes {takes}")

    def _subscript(self, node: Syntax, axis: Axis) -> Expr | None:
        if self.scope.is_position(node):
            return None
        if node.form == "range":
            raise self.source.error(
                node, "a subscript is one position", f"write `[i]`, then `for i in {self.source.text_of(node)}`"
            )
        at = self.typed(node, Type.INT)
        index, length = constant(Binary("-", at, axis.first)), constant(axis.length)
        if isinstance(index, int) and (index < 0 or (isinstance(length, int) and index >= length)):
            message = f"this list has no position `{self.source.text_of(node)}`"
            raise self.source.error(node, message, "lists count from 1, unless declared as in `a[0..n-1]`")
        return at

    def _binary(self, node: Syntax) -> Expr:
        op = node.text
        takes = {"and": (Type.BOOL,), "or": (Type.BOOL,), "//": (Type.INT,), "%": (Type.INT,)}.get(op, NUMBER)
        left = self.typed(node.parts[0], *takes)
        right = self.typed(node.parts[1], *((Type.INT,) if op == "^" else takes))
        expr = Binary(cast(Any, op), left, right)
        if op in ("/", "//", "%") and constant(right) == 0:
            raise self.source.error(node, "this divides by zero")
        if constant(left) is not None and constant(right) is not None:
            value = constant(expr)
            if not isinstance(value, Number) or max(abs(value.numerator), value.denominator) >> MAX_POWER_BITS:
                raise self.source.error(node, "this number is too large", "the limit is about 10^100000")
        return expr

    def _compare(self, node: Syntax) -> Expr:
        if "!=" in node.ops and len(node.ops) > 1:
            hint = "put `u != v` or `distinct(x, y, z)` on a line of its own, and the bounds on another"
            raise self.source.error(node, "a chain with `!=` can be read two ways", hint)
        sides = [part.bare for part in node.parts]
        if node.ops in (("==",), ("!=",)) and all(side.form == "tuple" for side in sides):
            if len(sides[0].parts) != len(sides[1].parts):
                raise self.source.error(node, "these tuples differ in length")
            pairs = zip(sides[0].parts, sides[1].parts, strict=True)
            return _joined(
                "and" if node.ops == ("==",) else "or",
                [Compare(self.alike(pair), cast(Any, node.ops)) for pair in pairs],
            )
        return Compare(self.alike(node.parts), cast(Any, node.ops))

    def alike(self, nodes: Sequence[Syntax]) -> tuple[Expr, ...]:
        """Values that are compared with each other: all numbers or all text."""
        values = tuple(self.typed(node, *VALUE) for node in nodes)
        texts = [type_of(value) is Type.TEXT for value in values]
        if any(texts) and not all(texts):
            text, number = (nodes[texts.index(flag)] for flag in (True, False))
            shown = self.source.text_of(text)
            hint = f"its length is `len({shown})`, and text is written in quotes" if text.form != "string" else ""
            raise self.source.error(text, f"`{shown}` is text, but `{self.source.text_of(number)}` is a number", hint)
        for value in values:
            if isinstance(value, Ref) and value.variable.kind is Kind.CHAR:
                self._check_options(value, nodes[0], [each.value for each in values if isinstance(each, Const)])
        return values

    def _check_options(self, operand: Expr, node: Syntax, options: Sequence[Scalar]) -> None:
        if isinstance(operand, Ref) and operand.variable.kind is Kind.CHAR:
            name = operand.variable.name
            if long := [option for option in options if isinstance(option, str) and len(option) != 1]:
                hint = f'write `{name} in "{long[0]}"`, or declare `{name}:word`'
                raise self.source.error(node, f'`{name}` stands for one character, so it is never "{long[0]}"', hint)

    def _options(self, node: Syntax) -> tuple[Scalar, ...]:
        if node.form == "string" and node.text:
            self._refuse_dash_range(node)
            return tuple(dict.fromkeys(unescaped(node.text)))
        if node.form != "tuple":
            hint = f"for a list's values, write `count({node.text}[i] == x) > 0`" if node.text in self.variables else ""
            raise self.source.error(node, 'expected `1..n`, `(1, 2, 3)` or `"abc"`', hint)
        if node.text == "[" and len(node.parts) == 2 and node.parts[0].form != "string":
            low, high = map(self.source.text_of, node.parts)
            hint = f"write `{low}..{high}` for the range, or `({low}, {high})` for the two values"
            raise self.source.error(node, f"`{self.source.text_of(node)}` can be read two ways", hint)
        options = []
        for part, expr in zip(node.parts, self.alike(node.parts), strict=True):
            if (value := constant(expr)) is None:
                raise self.source.error(part, "only constants can be listed", "join comparisons with `or`")
            options.append(value)
        return tuple(dict.fromkeys(options))

    def _refuse_dash_range(self, node: Syntax) -> None:
        if found := re.search("[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]", node.text):
            ranged, listed = node.text.strip("[]"), node.text.replace("-", "")
            hint = f'write `matches "[{ranged}]"` for the range, or `in "{listed}-"` for these characters'
            raise self.source.error(node, f"`{found[0]}` can be read two ways", hint)

    def _membership(self, node: Syntax) -> Expr:
        subject, values = node.parts
        if values.bare.form == "range":
            operand = self.typed(subject, Type.INT)
            first, last = (self.typed(end, Type.INT) for end in values.bare.parts)
            return Compare((first, operand, last), ("<=", "<="))
        options = self._options(values)
        operand = self.typed(subject, *((Type.TEXT,) if isinstance(options[0], str) else NUMBER))
        self._check_options(operand, values, options)
        return In(operand, options)

    def _matches(self, node: Syntax) -> Expr:
        subject, quoted = node.parts
        operand = self.typed(subject, Type.TEXT)
        if quoted.form != "string":
            raise self.source.error(quoted, "a pattern is written in quotes", 'as in `s matches "[a-z]+"`')
        try:
            if isinstance(operand, Ref) and operand.variable.kind is Kind.CHAR and operand.variable.is_array:
                return self._character_class(operand, quoted)
            return Matches(operand, compile_pattern(quoted.text))
        except PatternError as error:
            raise SpecError(str(error), self.source.place_of(quoted).shifted(1 + error.offset), error.hint) from None

    def _character_class(self, operand: Ref, quoted: Syntax) -> Expr:
        regex = parse_regex(quoted.text)
        if isinstance(regex, Repetition) and regex.least <= 1 and regex.most is None:
            regex = regex.item
        if not isinstance(regex, frozenset):
            name = operand.variable.name
            hint = f'write `{name} in "abc"` for each character, or declare `{name}:word` to match the whole row'
            raise self.source.error(quoted, f"a pattern on the characters `{name}` can be read two ways", hint)
        # A class such as `[^#]` has a space too, but only one that is written out is meant.
        return In(operand, tuple(sorted(regex if " " in quoted.text else regex - {" "} or regex)))

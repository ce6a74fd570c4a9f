"""A precedence parser from tokens to a tree that knows nothing yet of names and types."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from judgepack.diagnostics import SpecError
from judgepack.language.model import MAX_EXPRESSION_DEPTH, RELATIONS, Number
from judgepack.language.tokens import SourceLine, Stretch, Token

Form = Literal[
    "number", "string", "name", "index", "call", "bars", "tuple", "unary", "binary",
    "compare", "in", "matches", "range", "arrow", "if", "for", "group",
]  # fmt: skip

_ARROW, _OR, _AND, _NOT, _COMPARE, _RANGE, _SUM, _PRODUCT, _SIGN, _POWER = range(10)
_LEVELS = {
    **dict.fromkeys([*RELATIONS, "in", "not", "matches"], _COMPARE),
    **dict.fromkeys(["*", "/", "//", "%"], _PRODUCT),
    "->": _ARROW,
    "or": _OR,
    "and": _AND,
    "..": _RANGE,
    "+": _SUM,
    "-": _SUM,
    "^": _POWER,
}
_WORDS = {"mod": "%", "div": "//", "x": "*", "is": "==", "when": "if", "where": "if", "match": "matches", "to": ".."}


@dataclass(frozen=True)
class Syntax:
    form: Form
    start: int
    end: int
    text: str = ""
    """The name, operator, function, letter of a `for`, opening bracket of a `tuple`, or raw string."""
    parts: tuple[Syntax, ...] = ()
    """A `call` has its arguments, then its `if` and `for` clauses. A `tuple` of one is a plain bracket."""
    ops: tuple[str, ...] = ()
    value: Number = 0
    depth: int = 1

    def walk(self) -> Iterator[Syntax]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def bare(self) -> Syntax:
        """Without the brackets around it."""
        return self.parts[0].bare if self.form == "tuple" and len(self.parts) == 1 else self

    @property
    def is_logical(self) -> bool:
        return self.form in ("binary", "unary") and self.text in ("and", "or", "not")

    @property
    def is_test(self) -> bool:
        return self.form in ("compare", "in", "matches")

    @property
    def arguments(self) -> tuple[Syntax, ...]:
        return tuple(part for part in self.parts if part.form not in ("if", "for"))

    @property
    def clauses(self) -> tuple[Syntax, ...]:
        return tuple(part for part in self.parts if part.form in ("if", "for"))


class Parser:
    """A cursor over one line."""

    def __init__(self, source: SourceLine) -> None:
        self.source = source
        self._position = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.source.tokens[min(self._position + ahead, len(self.source.tokens) - 1)]

    def take(self) -> Token:
        token = self.peek()
        self._position += token.kind != "end"
        return token

    def at(self, *texts: str) -> bool:
        return self.peek().kind != "string" and self.peek().text in texts

    def skip(self, text: str) -> bool:
        return self.at(text) and bool(self.take())

    def expect(self, text: str, hint: str = "") -> Token:
        if not self.at(text):
            raise self.unexpected(f"`{text}`", hint)
        return self.take()

    def name(self, hint: str = "") -> Token:
        if self.peek().kind != "name":
            raise self.unexpected("a name", hint)
        return self.take()

    def finish(self, hint: str = "") -> None:
        if self.peek().kind != "end":
            raise self.unexpected("the end of the line", hint)

    def unexpected(self, wanted: str, hint: str = "") -> SpecError:
        token = self.peek()
        found = "the end of the line" if token.kind == "end" else f"`{self.source.text_of(token)}`"
        return self.source.error(token, f"expected {wanted}, found {found}", self._missing_operator() or hint)

    def _missing_operator(self) -> str:
        token, before = self.peek(), self.peek(-1)
        if not self._position or not (before.kind in ("number", "name") or before.text in (")", "]")):
            return ""
        if token.kind == "name" and token.text in _WORDS and token.start > before.end:
            return f"did you mean `{_WORDS[token.text]}`?"
        if token.kind == before.kind == "number" and len(token.text) == 3:
            return f"group digits with `_`, as in `{before.text}_{token.text}`"
        if token.start == before.end and (token.kind == "name" or token.text == "("):
            times = "*" + (token.text[1:] if re.fullmatch(r"x[0-9]+", token.text) else token.text)
            return f"write a product with `*`, as in `{before.text}{times}`"
        return ""

    def expression(self, level: int = _ARROW) -> Syntax:
        self._depth += 1
        if self._depth > MAX_EXPRESSION_DEPTH:
            raise self._too_deep(self.peek())
        left = self._prefixed()
        while self.peek().kind == "symbol" and _LEVELS.get(self.peek().text, -1) >= level:
            left = self._comparison(left) if _LEVELS[self.peek().text] == _COMPARE else self._infix(left)
        self._depth -= 1
        return left

    def clauses(self) -> list[Syntax]:
        """Any `if CONDITION` and `for LETTER in VALUES` that follow."""
        found = []
        while self.at("if", "for"):
            keyword = self.take()
            if keyword.text == "if":
                condition = self.expression()
                found.append(self._node("if", keyword, condition, "", condition))
            else:
                hint = "write `for x in 1..n`, with one `for` to a letter"
                letter = self.name(hint)
                self.expect("in", hint)
                values = self.expression(_RANGE)
                found.append(self._node("for", keyword, values, letter.text, values))
        return found

    def _infix(self, left: Syntax) -> Syntax:
        op = self.take().text
        right = self.expression(_SIGN if op == "^" else _LEVELS[op] + 1)
        form: Form = "range" if op == ".." else "arrow" if op == "->" else "binary"
        return self._node(form, left, right, op, left, right)

    def _comparison(self, left: Syntax) -> Syntax:
        if left.is_test:
            raise self.unexpected("`and`", "`in` and `matches` cannot be part of a chain")
        if not self.at(*RELATIONS):
            negated = self.skip("not")
            form: Form = "matches" if self.skip("matches") else "in"
            if form == "in":
                self.expect("in")
            right = self.expression(_RANGE)
            return self._node(form, left, right, "not" if negated else "", left, right)
        operands, ops = [left], []
        while self.at(*RELATIONS):
            ops.append(self.take().text)
            operands.append(self.expression(_RANGE))
        return self._node("compare", left, operands[-1], "", *operands, ops=tuple(ops))

    def _prefixed(self) -> Syntax:
        if not self.at("not", "-", "+"):
            return self._primary()
        sign = self.take()
        operand = self.expression(_NOT if sign.text == "not" else _SIGN)
        return operand if sign.text == "+" else self._node("unary", sign, operand, sign.text, operand)

    def _primary(self) -> Syntax:
        token = self.peek()
        if token.kind == "number":
            if re.match(r"0[0-9_]", token.text):
                raise self.source.error(token, "a number cannot start with 0", "group digits as in `10_000`")
            return Syntax("number", token.start, token.end, self.take().text, value=self.source.number(token))
        if token.kind == "string":
            return Syntax("string", token.start, token.end, self.take().text)
        if token.kind == "name":
            return self._named(self.take())
        if self.skip("|"):
            inside = self.expression(_SUM)
            return self._node("bars", token, self.expect("|"), "", inside)
        if self.at("(", "{", "["):
            closer = {"(": ")", "{": "}", "[": "]"}[self.take().text]
            items = self._listed()
            return self._node("tuple", token, self.expect(closer), token.text, *items)
        raise self.unexpected("a value")

    def _named(self, name: Token) -> Syntax:
        if self.skip("("):
            parts = [*self._listed(), *self.clauses()]
            return self._node("call", name, self.expect(")"), name.text, *parts)
        if name.text.endswith("_") and self.peek().start == name.end and self.skip("{"):
            written = self._listed()
            return self._node("index", name, self.expect("}"), name.text[:-1], *written)
        last, subscripts = name, []
        while self.skip("["):
            subscripts += self._listed()
            last = self.expect("]")
        return self._node("index" if subscripts else "name", name, last, name.text, *subscripts)

    def _listed(self) -> list[Syntax]:
        items = [self.expression()]
        while self.skip(",") and not self.at(")"):
            items.append(self.expression())
        return items

    def _node(
        self, form: Form, first: Stretch, last: Stretch, text: str, *parts: Syntax, ops: tuple[str, ...] = ()
    ) -> Syntax:
        depth = 1 + max((part.depth for part in parts), default=0)
        if depth > MAX_EXPRESSION_DEPTH:
            raise self._too_deep(first)
        return Syntax(form, first.start, last.end, text, parts, ops, depth=depth)

    def _too_deep(self, part: Stretch) -> SpecError:
        return self.source.error(part, f"this expression is nested more than {MAX_EXPRESSION_DEPTH} deep")

"""The language's functions: of single values, of lists, and of graphs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, cast

from judgepack.diagnostics import nearest
from judgepack.language.model import (
    Aggregate,
    Const,
    Domain,
    Expr,
    Function,
    GraphProperty,
    Kind,
    ListProperty,
    Ref,
    Type,
)
from judgepack.language.resolve import NUMBER, VALUE, Resolver
from judgepack.language.scopes import AGGREGATES, GRAPH_FUNCTIONS, LIST_FUNCTIONS, Scope, opens_scope
from judgepack.language.syntax import Syntax
from judgepack.language.walk import type_of

_OF_ONE_VALUE = ("abs", "len", "decimals", "prime")
_NAMES = (*_OF_ONE_VALUE, "gcd", *AGGREGATES, *LIST_FUNCTIONS, *GRAPH_FUNCTIONS)
_ELSEWHERE = {
    "is_prime": "prime(p)",
    "unique": "distinct(a)",
    "dag": "acyclic(n, u -> v)",
    "forest": "acyclic(n, u, v)",
    "decreasing": "increasing(-a)",
    "pow": "a^b",
    "sqrt": "k^2 <= n",
    "floor": "a // b",
    "even": "n % 2 == 0",
    "odd": "n % 2 == 1",
    "size": "len(s)",
    "range": "1..n",
    "any": "count(a > 0) > 0",
    "all": "a > 0",
}


class ExpressionResolver(Resolver):
    def call(self, node: Syntax) -> Expr:
        name = node.text
        if node.form == "bars":
            return self._size(node.parts[0], bars=True)
        if name not in _NAMES:
            hint = f"write it as in `{_ELSEWHERE[name]}`" if name in _ELSEWHERE else nearest(name, _NAMES)
            if name in self.variables:
                hint = f"write `{name}*(...)` for a product, or `{name}[...]` for a subscript"
            raise self.source.error(node, f"`{name}` is not a function", hint)
        if name in GRAPH_FUNCTIONS:
            return self._graph(node)
        if opens_scope(node):
            return self._aggregate(node) if name in AGGREGATES else self._list_property(node)
        if node.clauses:
            raise self.source.error(
                node.clauses[0], f"this `{name}` runs over no list", "move the clause to the end of the line"
            )
        return self._of_values(node)

    def _of_values(self, node: Syntax) -> Expr:
        name, arguments = node.text, node.arguments
        if name == "gcd" and len(arguments) < 2:
            raise self.source.error(node, "`gcd` takes two or more integers", "a whole list needs a Python check")
        if name not in ("gcd", "min", "max", "distinct") and len(arguments) > 1:
            hint = f"write `{name}((x, y))` for pairs" if name in ("sorted", "increasing") else ""
            raise self.source.error(arguments[1], f"`{name}` takes one argument", hint)
        if name == "len":
            return self._size(arguments[0], bars=False)
        if name == "distinct":
            return Function("distinct", self.alike(arguments))
        values = tuple(self.typed(each, *((Type.INT,) if name in ("gcd", "prime") else NUMBER)) for each in arguments)
        if name == "decimals" and not (isinstance(values[0], Ref) and values[0].variable.kind is Kind.DECIMAL):
            raise self.source.error(arguments[0], "`decimals` takes a name that is declared as in `x:decimal`")
        return Function(cast(Any, name), values)

    def _size(self, node: Syntax, bars: bool) -> Expr:
        """`len(x)` or `|x|`."""
        variable = self.variables.get(node.text) if node.form == "name" else None
        if variable and variable.is_array and (variable.kind is Kind.CHAR or not (bars or variable.kind is Kind.WORD)):
            return self._array_length(node)
        value = self.typed(node, *(VALUE if bars else (Type.TEXT,)))
        if isinstance(value, Ref) and value.variable.kind is Kind.CHAR:
            hint = f"`len({value.variable.name})` is the length of a row"
            raise self.source.error(node, f"`{self.source.text_of(node)}` is one character", hint)
        return Function("len" if type_of(value) is Type.TEXT else "abs", (value,))

    def _array_length(self, node: Syntax) -> Expr:
        variable = self.variables[node.text]
        _, domain = self._ranging(node, [node], lambda: [self.expr(node)])
        if variable.tag:
            return Aggregate("sum", Const(1), domain, f"len({node.text})")
        return variable.axes[-1].length

    def _ranging(
        self, call: Syntax, nodes: Sequence[Syntax], resolve: Callable[[], Sequence[Expr]]
    ) -> tuple[Sequence[Expr], Domain]:
        """Run `resolve` in a scope of its own."""
        outer = self.scope
        self.scope = scope = Scope(self.source, outer)
        condition = self.enter(nodes, call.clauses)
        values = resolve()
        self.scope = outer
        if call.form == "call" and call.text == "total":
            for part in call.walk():
                if part.form == "name" and (owner := outer.owner(part.text)) and part.text in owner.undeclared:
                    message = f"`total` runs over the whole file, so it cannot share `{part.text}` with the rest"
                    raise self.source.error(part, message, "use another letter, or `sum`")
            lists = scope.whole_path()
        else:
            axis = None if scope.letters else scope.innermost_list(call)
            lists = (axis,) if axis else ()
        if not lists and not scope.letters:
            texts = [use.node.text for use in scope.uses if use.ref.variable.kind in (Kind.WORD, Kind.LINE)]
            hint = f"declare `{texts[0]}[n]:char` to run over its characters" if texts else ""
            raise self.source.error(call, f"`{self.source.text_of(call)}` has no list to run over", hint)
        return values, scope.close(lists, condition)

    def _aggregate(self, node: Syntax) -> Expr:
        name, argument = node.text, node.arguments[0]
        takes = (Type.BOOL,) if name == "count" else NUMBER if name in ("min", "max") else (*NUMBER, Type.BOOL)
        (operand,), domain = self._ranging(node, [argument], lambda: [self.typed(argument, *takes)])
        function = "count" if type_of(operand) is Type.BOOL else "sum" if name == "total" else name
        aggregate = Aggregate(cast(Any, function), operand, domain, self.source.text_of(node))
        if name in ("min", "max"):
            self.scope.guards.append(aggregate)
        return aggregate

    def _list_property(self, node: Syntax) -> Expr:
        argument = node.arguments[0].bare
        is_permutation = node.text == "permutation"
        parts = argument.parts if argument.form == "tuple" and not is_permutation else (argument,)
        takes = (Type.INT,) if is_permutation else VALUE
        key, domain = self._ranging(node, parts, lambda: [self.typed(part, *takes) for part in parts])
        return ListProperty(cast(Any, node.text), tuple(key), domain)

    def _graph(self, node: Syntax) -> Expr:
        vertices, *ends = node.arguments
        directed = len(ends) == 1 and ends[0].bare.form == "arrow"
        if directed:
            ends = list(ends[0].bare.parts)
        if len(ends) != 2:
            hint = f"write `{node.text}(n, u, v)`, `{node.text}(n, u -> v)` or, for parents, `{node.text}(n, i, p[i])`"
            raise self.source.error(node, f"`{node.text}` takes the vertices and the two ends of an edge", hint)
        first: Expr = Const(1)
        if vertices.bare.form == "range":
            first, last = (self.typed(end, Type.INT) for end in vertices.bare.parts)
        else:
            last = self.typed(vertices, Type.INT)
        (source, target), domain = self._ranging(node, ends, lambda: [self.typed(end, Type.INT) for end in ends])
        return GraphProperty(cast(Any, node.text), first, last, source, target, directed, domain)

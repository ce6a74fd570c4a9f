"""Calls: the functions of single values, the aggregates, and the properties in the table of `properties`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, cast

from judgepack.diagnostics import nearest
from judgepack.language.model import (
    Aggregate,
    Const,
    Domain,
    Each,
    Expr,
    Extent,
    Function,
    GraphHas,
    Kind,
    ListHas,
    NumberHas,
    Ref,
    Span,
    Type,
)
from judgepack.language.resolve import NUMBER, VALUE, Resolver
from judgepack.language.scopes import AGGREGATES, Scope, is_of_word, opens_scope
from judgepack.language.syntax import Syntax
from judgepack.language.walk import free_in, type_of
from judgepack.properties.parts import GraphProperty, ListProperty, NumberProperty, Operand, Property
from judgepack.properties.table import GRID_PROPERTIES, PROPERTIES

_FUNCTIONS = ("abs", "len", "decimals", "gcd", *AGGREGATES)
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
        prop = PROPERTIES.get(name)
        if not prop and name not in _FUNCTIONS:
            hint = nearest(name, (*_FUNCTIONS, *PROPERTIES))
            if name in self.variables:
                hint = f"write `{name}*(...)` for a product, or `{name}[...]` for a subscript"
            elif name in _ELSEWHERE:
                hint = f"write it as in `{_ELSEWHERE[name]}`"
            raise self.source.error(node, f"`{name}` is not a function", hint)
        if name in GRID_PROPERTIES and ((first := node.arguments[0].bare).is_logical or first.is_test):
            prop = GRID_PROPERTIES[name]
        if isinstance(prop, ListProperty) and prop.is_of_grid:
            return self._grid(node, prop)
        if isinstance(prop, GraphProperty):
            return self._graph(node, prop)
        if opens_scope(node, self.variables):
            return self._list(node, prop) if isinstance(prop, ListProperty) else self._aggregate(node)
        if node.clauses:
            hint = "move the clause to the end of the line"
            raise self.source.error(node.clauses[0], f"this `{name}` runs over no list", hint)
        if isinstance(prop, ListProperty) and is_of_word(node, prop, self.variables):
            return ListHas(prop, (self.expr(node.arguments[0]),), Domain())
        return self._of_values(node, prop)

    def _of_values(self, node: Syntax, prop: Property | None) -> Expr:
        name, arguments = node.text, node.arguments
        if name == "gcd" and len(arguments) < 2:
            raise self.source.error(node, "`gcd` takes two or more integers", "a whole list needs a Python check")
        if isinstance(prop, ListProperty) and len(prop.operands) > 1:
            raise self.source.error(node, f"`{name}` takes {len(prop.operands)} arguments")
        if name not in ("gcd", "min", "max", "distinct") and len(arguments) > 1:
            takes_pairs = isinstance(prop, ListProperty) and Operand.ANY_KEY in prop.operands
            hint = f"write `{name}((x, y))` for pairs" if takes_pairs else ""
            raise self.source.error(arguments[1], f"`{name}` takes one argument", hint)
        if isinstance(prop, NumberProperty):
            return NumberHas(self.typed(arguments[0], Type.INT), prop)
        if name == "len":
            return self._size(arguments[0], bars=False)
        if name == "distinct":
            return Function("distinct", self.alike(arguments))
        values = tuple(self.typed(each, *((Type.INT,) if name == "gcd" else NUMBER)) for each in arguments)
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
        self, call: Syntax, nodes: Sequence[Syntax], resolve: Callable[[], Sequence[Expr]], of_grid: bool = False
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
        elif of_grid:
            lists = () if scope.letters else scope.whole_path()[-2:]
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
        takes = {"count": (Type.BOOL,), "min": NUMBER, "max": NUMBER}.get(name, (*NUMBER, Type.BOOL))
        (operand,), domain = self._ranging(node, [argument], lambda: [self.typed(argument, *takes)])
        function = "sum" if name == "total" else name
        if type_of(operand) is Type.BOOL:
            function = "count"
        aggregate = Aggregate(cast(Any, function), operand, domain, self.source.text_of(node))
        if name in ("min", "max"):
            self.scope.guards.append(aggregate)
        return aggregate

    def _list(self, node: Syntax, prop: ListProperty) -> Expr:
        parts: list[tuple[Syntax, Operand]] = []
        for argument, operand in zip(node.arguments, prop.operands, strict=True):
            is_tuple = argument.bare.form == "tuple" and Operand.ANY_KEY in operand
            parts += [(part, operand) for part in (argument.bare.parts if is_tuple else [argument.bare])]
        key, domain = self._ranging(node, [part for part, _ in parts], lambda: [self._operand(*each) for each in parts])
        return ListHas(prop, tuple(key), domain)

    def _grid(self, node: Syntax, prop: ListProperty) -> Expr:
        cells, name = node.arguments, prop.written_as
        example = f"{name}(" + ", ".join(['g != "#"', 'g == "S"', 'g == "T"'][: len(prop.operands)]) + ")"
        if len(cells) != len(prop.operands) or node.clauses:
            wanted = "one condition" if len(prop.operands) == 1 else f"{len(prop.operands)} conditions"
            raise self.source.error(node, f"on a grid, `{name}` takes {wanted}", f"write it as in `{example}`")
        key, domain = self._ranging(node, cells, lambda: [self.typed(each, Type.BOOL) for each in cells], of_grid=True)
        loops = (each.over if isinstance(each, Span) else each for each in domain.binders)
        axes = [loop.axis for loop in loops if isinstance(loop, Each | Extent)]
        if not (len(domain.binders) == len(axes) == 2 and axes[1].parent is axes[0]) or domain.guards:
            hint = "declare it as `g[m]:char` or `a[m]` inside `repeat n:`"
            raise self.source.error(node, f"`{name}` needs a condition on each cell of a grid", hint)
        if axes[0] in free_in(axes[1].length):
            raise self.source.error(node, f"`{name}` needs a grid whose rows all have one length")
        return ListHas(prop, (axes[1].length, *key), domain)

    def _operand(self, node: Syntax, operand: Operand) -> Expr:
        if Operand.ANY_KEY in operand:
            return self.typed(node, *VALUE)
        variable = self.variables.get(node.text) if node.form in ("name", "index") else None
        if Operand.CHARACTER in operand and variable and variable.kind is Kind.CHAR:
            return self.expr(node)
        if operand is Operand.CHARACTER:
            raise self.source.error(node, "characters are needed here", "declare them as in `s[n]:char`")
        return self.typed(node, Type.INT)

    def _graph(self, node: Syntax, prop: GraphProperty) -> Expr:
        name, (vertices, *rest) = prop.name, node.arguments
        split = max(len(rest) - prop.marked, 0)
        ends, marked = rest[:split], rest[split:]
        directed = len(ends) == 1 and ends[0].bare.form == "arrow"
        if directed:
            ends = list(ends[0].bare.parts)
        if len(ends) != 2:
            more = "".join(f", {letter}" for letter in "stxyz"[: prop.marked])
            hint = (
                f"write `{name}(n, u, v{more})`, `{name}(n, u -> v{more})` or, for parents, `{name}(n, i, p[i]{more})`"
            )
            raise self.source.error(node, f"`{name}` takes the vertices and the two ends of an edge", hint)
        first: Expr = Const(1)
        if vertices.bare.form == "range":
            first, last = (self.typed(end, Type.INT) for end in vertices.bare.parts)
        else:
            last = self.typed(vertices, Type.INT)
        (source, target), domain = self._ranging(node, ends, lambda: [self.typed(end, Type.INT) for end in ends])
        singles = tuple(self.typed(vertex, Type.INT) for vertex in marked)
        return GraphHas(prop, first, last, source, target, directed, domain, singles)

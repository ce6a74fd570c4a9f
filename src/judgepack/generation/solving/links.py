"""Rules between the rows of one column, as functions of a single row. A `Frame` is too slow to ask row by row."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.facts import is_text, negated
from judgepack.generation.analysis.steps import Leftover
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import Column, full
from judgepack.generation.solving.column import ColumnDraft
from judgepack.generation.solving.frames import Frame, remembered_check
from judgepack.language.model import Binary, Compare, Expr, Function, In, NumberHas, Ref, Unary
from judgepack.language.walk import FUNCTIONS, OPERATORS, any_of, children, compare, walk
from judgepack.shapes.rng import Ints

RowFunction = Callable[[int], Any]
"""Gives an expression's value at a row. May raise ArithmeticError."""

_UNARY: Mapping[str, Callable[[Any], Any]] = {"-": operator.neg, "not": operator.not_}


class NoChain(Exception):
    """The rules cannot be met by going through the rows in order."""


class Link(NamedTuple):
    """A fact, at each row that is the last of those which it relates."""

    applies: list[bool]
    function: RowFunction
    unit: int
    """1 if the function gives the least that the row may be, -1 if the most, and 0 if whether the fact holds."""


def links_of(column: ColumnDraft, leftover: Leftover, values: list[int]) -> list[Link]:
    """The links read the column from `values`, as it then stands. Raises NoChain."""
    fact, variable = leftover.fact, column.step.variable
    if not leftover.is_steady or any(map(is_text, walk(*fact.exprs))):
        raise NoChain
    domain, body, limits = fact.domain, fact.body, leftover.limits
    if domain.condition and refs_to(variable, domain.condition):
        body, limits = any_of(negated(domain.condition), body), []
        domain = replace(domain, condition=None)
    instances = column.draft.root.instances(domain)
    related = np.stack([instances.rows_of(ref) for ref in leftover.refs])
    last = related.argmax(axis=0)
    links = []
    for index in np.unique(last).tolist():
        chosen = np.flatnonzero(last == index)
        rows = related[index, chosen]
        counts = np.bincount(rows, minlength=column.size)
        if counts.max() > 1:  # As in a rule on all pairs, or on the ends of every edge.
            raise NoChain
        functions = _RowFunctions(column, values, instances.picked(chosen), rows)
        limit = next((each for each in limits if each.unit and each.ref == leftover.refs[index]), None)
        if limit and np.count_nonzero(related[:, chosen] == rows) == len(rows):
            links.append(Link((counts > 0).tolist(), functions.of(limit.bound.expr()), limit.unit))
        else:
            links.append(Link((counts > 0).tolist(), functions.of(body), 0))
    return links


def gap_links(column: ColumnDraft, values: list[int]) -> list[Link]:
    """For an order such as `increasing(a)`, which is a fact about whole lists."""
    step, groups = column.step, column.groups

    def link(gap: Expr, unit: int) -> Link:
        gaps = full(column.frame.value(gap), column.size).tolist()
        return Link((groups.position > 0).tolist(), lambda row: values[row - 1] + gaps[row], unit)

    return [*(link(gap, 1) for gap in step.least_gaps), *(link(gap, -1) for gap in step.most_gaps)]


class _RowFunctions:
    """For some instances of a fact, each of which belongs to one row."""

    def __init__(self, column: ColumnDraft, values: list[int], instances: Frame, rows: Ints) -> None:
        self._column, self._values, self._instances, self._rows = column, values, instances, rows

    def _by_row(self, each: Column) -> list[Any]:
        listed: list[Any] = exact.put(0, self._column.size, self._rows, full(each, len(self._rows))).tolist()
        return listed

    def of(self, expr: Expr) -> RowFunction:
        if not refs_to(self._column.step.variable, expr):
            return self._by_row(self._instances.value(expr)).__getitem__
        match expr:
            case Ref():
                values, rows = self._values, self._by_row(self._instances.rows_of(expr))
                return lambda row: values[rows[row]]
            case Binary("and" | "or"):
                left, right = map(self.of, children(expr))
                if expr.op == "and":
                    return lambda row: left(row) and right(row)
                return lambda row: left(row) or right(row)
            case Binary(op) | Compare(_, (op,)):
                return self._call(OPERATORS[op], expr)
            case Compare((first, second, *others), (op, *ops)):
                return self.of(Binary("and", compare(first, op, second), Compare((second, *others), tuple(ops))))
            case Unary(op):
                return self._call(_UNARY[op], expr)
            case Function("abs" | "min" | "max" | "gcd" as name):
                return self._call(FUNCTIONS[name], expr)
            case In(_, options):
                return self._call(frozenset(options).__contains__, expr)
            case NumberHas(_, prop):
                return self._call(remembered_check(prop), expr)
        raise NoChain

    def _call(self, function: Callable[..., Any], expr: Expr) -> RowFunction:
        arguments = [self.of(child) for child in children(expr)]
        match arguments:
            case [only]:
                return lambda row: function(only(row))
            case [left, right]:
                return lambda row: function(left(row), right(row))
        return lambda row: function(*(argument(row) for argument in arguments))

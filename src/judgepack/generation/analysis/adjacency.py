"""Recognises a graph that is given as a list of neighbours for each vertex, and leaves room for its edges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from judgepack.generation.analysis.algebra import polynomial, refs_to
from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.facts import Fact, at_least_zero
from judgepack.generation.analysis.steps import Step, Total
from judgepack.language.model import Aggregate, Axis, Expr, GraphHas, Ref, Span, Variable
from judgepack.language.walk import current, each_of, split_offset


class AdjacencyLists(NamedTuple):
    """The parts of `acyclic(n, i -> p[i][j])`, over rows such as `c p[c]`."""

    owner: Expr
    """The vertex that a row belongs to: `i`."""
    rows: Axis
    entries: Axis
    degree: Variable | None
    """The name in each row that is its list's length: `c`."""


def adjacency_lists(step: Step, encoded: EncodedSpec) -> AdjacencyLists | None:
    """If the step's values are the entries of such lists, and all of them are edges."""
    axes = step.variable.axes
    if not step.graphs or len(axes) < 2 or step.presence or encoded.axis_presence(axes[-2]):
        return None
    fact, graph = step.graphs[0], step.graphs[0].body
    assert isinstance(graph, GraphHas)
    letters = tuple(loop.letter for loop in graph.domain.binders if isinstance(loop, Span) and loop.over)
    entry = Ref(step.variable, (*[None] * (len(axes) - 2), *letters))
    if len(graph.domain.binders) != 2 or entry not in graph.key or graph.domain.condition or graph.domain.guards:
        return None
    owner = graph.source if entry == graph.target else graph.target
    if split_offset(owner)[0] != letters[0] or fact.domain != each_of(*axes[:-2]):
        return None
    length = encoded.lengths[axes[-1]]
    if isinstance(length, Ref) and length == current(length.variable) and length.variable.axis is axes[-2]:
        return AdjacencyLists(owner, axes[-2], axes[-1], length.variable)
    return AdjacencyLists(owner, axes[-2], axes[-1], None)


def has_distinct_entries(step: Step) -> bool:
    """Whether a rule keeps the entries of a list apart, or puts them in order, which distinct ones can obey."""
    return bool(step.distinct or step.has_gaps)


def edge_totals(step: Step, steps: Iterable[Step], encoded: EncodedSpec) -> list[Total]:
    """If the step's values are degrees, the bounds on their sum, which is the number of edges."""
    found = (adjacency_lists(each, encoded) for each in steps)
    if not step.sums or not any(lists and lists.degree is step.variable for lists in found):
        return []
    return [total for total in step.sums if _is_plain_sum(step, total)]


def room_for_edges(step: Step, steps: Iterable[Step], encoded: EncodedSpec) -> Iterator[Fact]:
    """No lower bound on the number of edges may pass an upper one."""
    graphs = each_of(*step.variable.axes[:-1])
    for lower, upper in product(edge_totals(step, steps, encoded), repeat=2):
        if lower.factor < 0 or upper.factor > 0 or lower.fact.domain.binders != graphs.binders:
            continue
        fact = replace(upper.fact, derived=True, reasons=lower.fact.reasons + upper.fact.reasons)
        if upper.fact.domain.binders == graphs.binders:
            fact, rest = fact.given(lower.fact.domain.condition), lower.rest
        elif not upper.fact.domain.binders:  # A total over all cases.
            rest = Aggregate("sum", lower.rest, lower.fact.domain)
        else:
            continue
        room = polynomial(upper.rest) * lower.factor - polynomial(rest) * upper.factor
        yield from at_least_zero(fact, room, encoded)


def _is_plain_sum(step: Step, total: Total) -> bool:
    """Whether it adds up all the values of whole lists, as they are."""
    inner, outer = total.aggregate.domain, total.fact.domain
    if inner.condition or inner.guards or outer.guards or refs_to(step.variable, total.rest):
        return False
    if polynomial(total.aggregate.operand).expr() != total.ref or any(total.ref.subscripts[:-1]):
        return False
    *around, last = (*outer.binders, *inner.binders)
    if isinstance(last, Span):
        is_whole = bool(last.over) and not last.shift and total.ref.subscripts[-1] == last.letter
        return is_whole and tuple(around) == each_of(*step.variable.axes[:-1]).binders
    return (*around, last) == each_of(*step.variable.axes).binders and not total.ref.subscripts[-1]

"""What a spec is made of, worked out once: its sizes, labels, graphs and parent arrays, and what bounds each name."""

from __future__ import annotations

import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations

from judgepack.language.edge_counts import demands_of, fewest_edges, is_forest, most_edges, vertex_count
from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    In,
    Kind,
    Letter,
    ListHas,
    Matches,
    Pattern,
    Ref,
    Scalar,
    Span,
    Spec,
    Type,
    Variable,
)
from judgepack.language.regex import PRINTABLE
from judgepack.language.walk import (
    compare,
    constant,
    current,
    domain_parts,
    last_of,
    list_size,
    parts_of,
    split_offset,
    type_of,
    variables_in,
    walk,
)
from judgepack.properties.parts import Demand


@dataclass(frozen=True)
class FoldedConstraint:
    """A constraint with its constants worked out."""

    body: Expr
    domain: Domain
    names: frozenset[Variable]


@dataclass(frozen=True)
class NameBound:
    """Where `domain` applies, `ref` is at most (or at least) `expr`, and `steps` strict links away from it."""

    ref: Ref
    expr: Expr
    is_upper: bool
    steps: int
    domain: Domain


@dataclass
class DeclaredGraph:
    """A set of edges, with every property that it must have."""

    claims: list[GraphHas]

    @property
    def edges(self) -> GraphHas:
        return self.claims[0]

    @property
    def demand(self) -> Demand:
        return demands_of(self.claims)


@dataclass
class SizeUses:
    """All that a count such as `n` governs."""

    lists: list[Axis] = field(default_factory=list)
    words: list[Variable] = field(default_factory=list)
    """Those whose length it is."""
    labels: dict[Variable, int] = field(default_factory=dict)
    """Names whose values point at its positions, each with the number of the first position."""
    graphs: list[DeclaredGraph] = field(default_factory=list)
    """Those whose vertices it counts."""


class Structure:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.constraints = [
            _folded_constraint(body, each.domain)
            for each in spec.constraints
            for body in (*_edge_counts(each.body), each.body)
        ]
        self.bounds: dict[Variable, list[NameBound]] = defaultdict(list)
        """Those that constants and earlier names set."""
        self.options: dict[Variable, tuple[Scalar, ...]] = {}
        self.patterns: dict[Variable, Pattern] = {}
        self._characters: dict[Variable, str] = {}
        """All that a property lets a text hold."""
        self.counted: set[Scalar | None] = set()
        """Constants whose occurrences some constraint counts, and which are therefore poor filling."""
        self.graph_claims: list[tuple[GraphHas, Domain]] = []
        """The constraints that are a graph's property, as written."""
        self.graphs: dict[tuple[Expr, Expr], DeclaredGraph] = {}
        """The same, by the two ends of their edges."""
        for constraint in self.constraints:
            self._study(constraint.body, constraint.domain)
        self.sizes = self._sizes()
        """In reading order."""
        self.alphabets = {each: self._alphabet(each) for each in spec.variables.values() if each.is_text}

    @property
    def extents(self) -> list[Expr]:
        """All that says how long a list is, how it is numbered, or which vertices a graph has."""
        bodies = (part for each in self.spec.constraints for part in parts_of(each.body, "and"))
        vertices = [end for body in bodies if isinstance(body, GraphHas) for end in (body.first, body.last)]
        return [*(axis.length for axis in self.spec.axes), *(axis.first for axis in self.spec.axes), *vertices]

    @property
    def parent_arrays(self) -> list[NameBound]:
        """`p[i] < i` makes `p[i]` the parent of vertex i, and `p[i] <= i` that of vertex i + 1.

        Counting from -1, as with the versions of a persistent structure, gives `t[i] < i - 1`.
        """
        arrays = []
        for bound in (each for found in self.bounds.values() for each in found if each.is_upper):
            letter, offset = split_offset(bound.expr)
            steps = bound.steps - offset
            if isinstance(letter, Letter) and bound.ref.subscripts[-1:] == (letter,) and steps in (0, 1, 2):
                arrays.append(replace(bound, expr=letter, steps=steps))
        return arrays

    @property
    def labels(self) -> set[Variable]:
        return {name for size in self.sizes.values() for name in size.labels}

    def _study(self, body: Expr, domain: Domain) -> None:
        match body:
            case In(Ref(variable), options) if domain.condition is None:
                self.options[variable] = tuple(each for each in options if each in self.options.get(variable, options))
            case Matches(Ref(variable), pattern) if domain.condition is None:
                self.patterns[variable] = pattern
            case Compare() if type_of(body.operands[0]) is not Type.TEXT:
                self._add_bounds(body, domain)
            case ListHas(prop, [Ref(variable)]) if prop.characters and domain.condition is None:
                self._characters[variable] = prop.characters
            case GraphHas():
                self.graph_claims.append((body, domain))
                self.graphs.setdefault(body.key, DeclaredGraph([])).claims.append(body)
                edges = replace(body.domain, binders=domain.binders + body.domain.binders)
                for end in body.key:
                    self._add_bounds(Compare((body.first, end, body.last), ("<=", "<=")), edges)
                for vertex in body.marked:
                    self._add_bounds(Compare((body.first, vertex, body.last), ("<=", "<=")), domain)
        for part in walk(body):
            if isinstance(part, Aggregate) and part.function == "count":
                self.counted.update(map(constant, walk(part.operand)))

    def _add_bounds(self, chain: Compare, domain: Domain) -> None:
        order = list(self.spec.variables.values())
        for own, other in permutations(range(len(chain.operands)), 2):
            ref, expr = chain.operands[own], chain.operands[other]
            if not (isinstance(ref, Ref) and _names_one_instance(ref, domain)):
                continue
            if any(order.index(name) >= order.index(ref.variable) for name in variables_in(expr)):
                continue
            ops = chain.ops[min(own, other) : max(own, other)]
            for sign in "<>":
                if all(op[0] in (sign, "=") for op in ops):
                    bound = NameBound(ref, expr, (sign == "<") == (own < other), ops.count(sign), domain)
                    self.bounds[ref.variable].append(bound)

    def _sizes(self) -> dict[Variable, SizeUses]:
        sizes: dict[Variable, SizeUses] = defaultdict(SizeUses)
        for axis in self.spec.axes:
            for name in variables_in(axis.length):
                if name.kind is Kind.INT and axis.path[: len(name.axes)] == name.axes:
                    sizes[name].lists.append(axis)
        for constraint in self.constraints:
            if isinstance(constraint.body, Compare) and constraint.body.ops == ("==",):
                for measure, length in permutations(constraint.body.operands):
                    match measure, plain_name(length):
                        case Function("len", [Ref(word)]), Variable() as name if (
                            word.axes[: len(name.axes)] == name.axes
                        ):
                            sizes[name].words.append(word)
        for graph in self.graphs.values():
            if count := plain_name(vertex_count(graph.edges)):
                sizes[count].graphs.append(graph)
        for variable, bounds in self.bounds.items():
            for owner, first in (found for bound in bounds for found in _numbering(bound)):
                if owner in sizes and variable not in sizes and variable.axes[: len(owner.axes)] == owner.axes:
                    sizes[owner].labels[variable] = first
        return {each: sizes[each] for each in self.spec.variables.values() if each in sizes}

    def _alphabet(self, variable: Variable) -> str:
        """The simplest character first."""
        chars = set(self._characters.get(variable, string.ascii_lowercase))
        if options := self.options.get(variable):
            chars = set("".join(map(str, options)))
        elif pattern := self.patterns.get(variable):
            chars = {char for row in pattern.transitions for char, to in zip(PRINTABLE, row, strict=True) if to >= 0}
        chars.intersection_update(self._characters.get(variable, chars))
        if variable.kind is not Kind.LINE and variable not in self.spec.spaced_rows:
            chars.discard(" ")
        return "".join(sorted(chars, key=lambda char: (char in self.counted, char == " ", char))) or "a"


@lru_cache(maxsize=32)
def structure_of(spec: Spec) -> Structure:
    return Structure(spec)


def plain_name(expr: Expr) -> Variable | None:
    """The `n` of `n`, `n - 1` or `n + 2`."""
    base = split_offset(expr)[0]
    if isinstance(base, Ref) and base == current(base.variable) and base.variable.kind is Kind.INT:
        return base.variable
    return None


def _numbering(bound: NameBound) -> Iterator[tuple[Variable, int]]:
    """The size whose positions a name stays within, as in `1 <= v <= n` or `p[i] < i`, and their first number."""
    if not bound.is_upper or bound.ref.variable.kind is not Kind.INT:
        return
    last = bound.expr
    if isinstance(split_offset(last)[0], Letter) and bound.ref.variable.axes:
        last = last_of(bound.ref.variable.axes[-1])
        extra = split_offset(bound.expr)[1] - bound.steps + 1
    else:
        extra = -min(bound.steps, 1)
    if name := plain_name(last):
        yield name, min(max(split_offset(last)[1] + extra + 1, 0), 1)


def _names_one_instance(ref: Ref, domain: Domain) -> bool:
    """Whether a value's position says which instance of the domain it is in."""
    if not all(at is None or (isinstance(at, Letter) and ref.subscripts.count(at) == 1) for at in ref.subscripts):
        return False
    lists = [axis for axis, at in zip(ref.variable.axes, ref.subscripts, strict=True) if at is None]
    return all(
        binder.axis in lists
        if isinstance(binder, Each)
        else isinstance(binder, Span) and binder.over is not None and binder.letter in ref.subscripts
        for binder in domain.binders
    )


def _edge_counts(body: Expr) -> Iterator[Expr]:
    """What a graph's property demands of the number of edges, which no moving of ends can repair."""
    # A forest's number of edges follows from resizing, which adds and removes vertices as leaves.
    if isinstance(body, GraphHas) and (edges := list_size(body.domain)) and not is_forest(body.demand, body.directed):
        if fewest := fewest_edges(body, vertex_count(body)):
            yield compare(fewest, "<=", edges)
        if most := most_edges(body, vertex_count(body)):
            yield compare(edges, "<=", most)


def _folded_constraint(body: Expr, domain: Domain) -> FoldedConstraint:
    names = frozenset(variables_in(body, *domain_parts(domain)))
    return FoldedConstraint(_folded(body), domain, names)


def _folded(expr: Expr) -> Expr:
    if (value := constant(expr)) is not None:
        return Const(value)
    if isinstance(expr, Compare):
        return replace(expr, operands=tuple(map(_folded, expr.operands)))
    if isinstance(expr, Binary):
        return replace(expr, left=_folded(expr.left), right=_folded(expr.right))
    return expr

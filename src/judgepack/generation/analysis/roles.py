"""Tells what each variable is for: a size, a number, an array, the end of an edge or of a range."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from judgepack.generation.analysis.adjacency import adjacency_lists, room_for_edges
from judgepack.generation.analysis.algebra import Poly
from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.facts import Fact, size_of, split
from judgepack.generation.analysis.order import definitions
from judgepack.generation.analysis.steps import Limit, Role, Step
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.language.edge_counts import demands_of, joint_edge_conditions, vertex_count
from judgepack.language.intervals import interval_of
from judgepack.language.model import Compare, GraphHas, Interval, Kind, Ref, Variable
from judgepack.language.structure import structure_of
from judgepack.language.walk import current, split_offset, variables_in
from judgepack.properties.parts import Demand
from judgepack.properties.simple import SIMPLE


def assign_roles(encoded: EncodedSpec, facts: Sequence[Fact]) -> dict[Variable, Role]:
    """In reading order. `pair_up` finds the edges, ranges and parents later, from what looking ahead derives."""
    roles: dict[Variable, Role] = {}
    for named, number in encoded.numbers.items():
        if measure := encoded.measures.get(named):
            roles[measure] = Role.DIGITS if named.kind is Kind.DECIMAL else Role.SIZE
        roles[number] = _plain_role(named, encoded)
    extents = variables_in(*map(encoded.translate, structure_of(encoded.spec).extents))
    for name, others in definitions(facts).items():  # With `n * m == k`, a list of k values makes sizes of all three.
        if name in extents:
            extents += tuple(each for each in others if roles[each] is Role.NUMBER and each.axes == name.axes)
    roles |= dict.fromkeys(_sizes(extents, encoded, facts, roles), Role.SIZE)
    of_graphs = {name for graph in _graphs(facts) for name in variables_in(graph.last, size_of(graph.domain, encoded))}
    for edges in vertices_of(encoded.spec).loose:
        of_graphs.update(variables_in(encoded.lengths[edges.source.axes[-1]]))
    # `n - 1 <= m` does not make `n` a part of `m`.
    caps = _comparisons([fact for fact in facts if fact.poly and fact.poly.offset <= 0])
    sizes = [(small, large) for small, large in caps if roles[small] is roles[large] is Role.SIZE]
    for small, large in sizes:
        if large not in (*extents, *encoded.measures.values()) and _dwarfs(large, small, encoded):
            continue
        if small.axes == large.axes and small not in of_graphs and (large, small) not in _comparisons(facts):
            roles[small] = Role.PORTION
    if (cases := encoded.spec.cases) and isinstance(count := encoded.lengths[cases.axis], Ref):
        roles[count.variable] = Role.CASES
    return roles | {encoded.numbers[tag]: Role.TAG for tag in encoded.spec.tags}


def _graphs(facts: Sequence[Fact]) -> list[GraphHas]:
    return [fact.body for fact in facts if isinstance(fact.body, GraphHas)]


def _plain_role(named: Variable, encoded: EncodedSpec) -> Role:
    """What a declared name is for, going by its declaration alone."""
    if encoded.numbers[named].kind is not Kind.INT:
        return Role.TEXT
    lists = [axis for axis in named.axes if axis is not encoded.spec.case_axis]
    is_mark = named in encoded.coded or encoded.ranges[named.name] == Interval(0, 1)
    if is_mark and len(lists) > 1 and named.is_array:
        return Role.GRID
    if named in encoded.coded:
        return Role.LETTER
    return Role.ARRAY if lists else Role.NUMBER


def _comparisons(facts: Sequence[Fact]) -> list[tuple[Variable, Variable]]:
    """Pairs of names of which the first is at most the second, give or take a constant."""
    pairs = []
    for fact in facts:
        sides = fact.poly.lone_atoms() if fact.poly and len(list(fact.poly.atoms())) == 2 and not fact.derived else {}
        refs = sorted((atom for atom in sides if isinstance(atom, Ref)), key=lambda atom: sides[atom])
        if len(refs) == 2 and sides[refs[0]] < 0 < sides[refs[1]]:
            pairs.append((refs[0].variable, refs[1].variable))
    return pairs


def _sizes(
    extents: Sequence[Variable], encoded: EncodedSpec, facts: Sequence[Fact], roles: Mapping[Variable, Role]
) -> list[Variable]:
    """The names that decide how long lists are, and those that cap such names or the values of a list."""
    sizes = [*extents, *(variable for variable, role in roles.items() if role is Role.SIZE)]
    pairs = _comparisons(facts)
    sizes += [large for small, large in pairs if roles[large] is Role.NUMBER and len(small.axes) > len(large.axes)]
    for size in sizes:
        for large in [large for small, large in pairs if small is size and roles[large] is Role.NUMBER]:
            below = {small for small, other in pairs if other is large and small in sizes}
            is_equal = (large, size) in pairs
            if large not in sizes and (is_equal or len(below) == 1) and not _dwarfs(large, size, encoded):
                sizes.append(large)
    return sizes


def _dwarfs(number: Variable, size: Variable, encoded: EncodedSpec) -> bool:
    """Whether a number may pass a size by so much that the size is no part of it, as in `n <= k <= 10^9`."""
    high, own = encoded.ranges[number.name].high, encoded.ranges[size.name].high
    return high is not None and own is not None and high > 2 * own


def pair_up(step: Step, steps: Mapping[Variable, Step], encoded: EncodedSpec) -> Iterator[Fact]:
    """Recognise the second end of an edge or a range, or a list of parents. Gives what follows from that."""
    beside = _beside(step, steps, encoded)
    if not step.graphs:
        yield from _pairs_as_edges(step, beside, encoded)
    graphs = [fact.body for fact in step.graphs if isinstance(fact.body, GraphHas)]
    yield from room_for_edges(step, steps.values(), encoded)
    if adjacency_lists(step, encoded):
        step.role = Role.EDGE
        if step.distinct and Demand.ACYCLIC in demands_of(graphs):  # With no loops, that makes the graph simple.
            graphs.append(replace(graphs[0], prop=SIMPLE))
        yield from _fewer_edges(step, graphs, False, encoded)
        return
    for graph in graphs[:1]:
        ends = [end.variable for end in (graph.source, graph.target) if isinstance(end, Ref)]
        if step.variable not in ends:
            break
        other = next((steps[end] for end in ends if end is not step.variable), None)
        step.role = Role.EDGE if other else Role.PARENT
        if other and other.axis is step.axis:
            other.role = Role.EDGE
            step.partner = other, beside.get(other, 0)
            yield from _fewer_edges(step, graphs, other in beside, encoded)
    if step.role not in (Role.ARRAY, Role.NUMBER) or not step.axis:
        return
    for other, distance in beside.items():
        alike = other.role is step.role and encoded.ranges[other.variable.name].high == (step.high or 0) - distance
        if alike and not other.partner and distance in (0, 1):
            other.role, other.partner = Role.RANGE, (step, distance)
            return
    if any(bound.ref.variable is step.variable for bound in structure_of(encoded.spec).parent_arrays):
        step.role = Role.PARENT


def _beside(step: Step, steps: Mapping[Variable, Step], encoded: EncodedSpec) -> dict[Step, int]:
    """The names in the same row that this one is at least a constant above, with that constant."""
    found: dict[Step, int] = {}
    named = next((name for name, number in encoded.numbers.items() if number is step.variable), step.variable)
    for bound in structure_of(encoded.spec).bounds.get(named, ()):
        other, offset = split_offset(bound.expr)
        if bound.is_upper or bound.domain.condition or not isinstance(other, Ref):
            continue
        if other == current(other.variable) and other.variable.axes == named.axes:
            below = steps[encoded.numbers[other.variable]]
            found[below] = max(offset + bound.steps, found.get(below, -1))
    return found


def _fewer_edges(step: Step, graphs: Sequence[GraphHas], ordered: bool, encoded: EncodedSpec) -> Iterator[Fact]:
    n, m = vertex_count(graphs[0]), size_of(graphs[0].domain, encoded)
    fact = replace(step.graphs[0], derived=True, reasons=tuple(each.reasons[0] for each in step.graphs))
    for condition in joint_edge_conditions(graphs, n, m, ordered):
        yield from split(replace(fact, body=condition), encoded)


def _may_be_vertices(step: Step, top: Limit, encoded: EncodedSpec) -> bool:
    """Pairs with far more values than rows are ranges or points. A name for their top makes edges likelier."""
    assert step.axis
    rows = interval_of(encoded.lengths[step.axis], encoded.ranges).high
    values_per_row = 2 if top.rest.is_number else 1000
    return rows is None or step.span <= values_per_row * rows


def _pairs_as_edges(step: Step, beside: Mapping[Step, int], encoded: EncodedSpec) -> Iterator[Fact]:
    """Distinct pairs with `u < v` or `u != v` are the edges of a simple graph, and are best made as such."""
    own = current(step.variable)
    for rule in step.distinct:
        if len(rule.others) != 1 or not isinstance(other := rule.others[0], Ref) or any(other.subscripts):
            continue
        ordered = any(each.variable is other.variable and distance == 1 for each, distance in beside.items())
        unequal = any(
            isinstance(leftover.fact.body, Compare)
            and leftover.fact.body.ops == ("!=",)
            and {*leftover.fact.body.operands} == {own, other}
            for leftover in step.leftovers
            if step.is_plain(leftover.fact.domain)
        )
        ranges = [encoded.ranges[each.variable.name] for each in (other, own)]
        tops = sorted(step.list_bounds(-1), key=lambda limit: limit.rest.is_number)
        same_range = ranges[0].high == (step.high or 0) - ordered and ranges[0].low == (step.low or 0) - ordered
        is_pair = (ordered or unequal) and same_range and step.is_whole_list(rule.fact, rule.domain)
        if is_pair and tops and _may_be_vertices(step, tops[0], encoded):
            first = Poly.number(ranges[0].low or 0).expr()
            graph = GraphHas(SIMPLE, first, tops[0].bound.expr(), other, own, not ordered, rule.domain)
            hint = replace(rule.fact, body=graph, derived=True)
            step.graphs.append(hint)
            ends = {step.variable, other.variable}
            yield from (fact for fact in split(hint, encoded) if ends.isdisjoint(fact.needs))
            return

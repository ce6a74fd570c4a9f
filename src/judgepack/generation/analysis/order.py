"""When to draw each variable: sizes before contents, and a name after those that define it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.steps import Role
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.language.model import Aggregate, Axis, GraphHas, Ref, Variable
from judgepack.language.walk import variables_in

_EARLY = {Role.CASES: 0, Role.SIZE: 1, Role.PORTION: 2, Role.TAG: 3}
"""The roles that shape the layout, in the order in which they are drawn. All others come after them."""


def drawing_order(roles: Mapping[Variable, Role], encoded: EncodedSpec, facts: Sequence[Fact]) -> list[Variable | Axis]:
    """An axis stands where its rows are laid out."""

    def rank(variable: Variable) -> int:
        if roles[variable] not in _EARLY:
            return 5
        return 4 if variable.tag else _EARLY[roles[variable]]  # A size inside a variant has to wait for its tag.

    defined, vertices = definitions(facts), vertices_of(encoded.spec)
    variables = sorted(roles, key=lambda each: (rank(each), each in defined))
    graphs = (fact.body.key for fact in facts if isinstance(fact.body, GraphHas))
    pairs = [[end.variable for end in key if isinstance(end, Ref)] for key in graphs]
    for ends in (*pairs, *([edges.source, edges.target] for edges in vertices.loose)):
        if len(set(ends)) == 2 and ends[0].axes == ends[1].axes and all(roles[end] not in _EARLY for end in ends):
            _draw_together(ends, variables, roles, facts)
    late = [
        each
        for each in variables
        if roles[each] is Role.NUMBER
        and not vertices.is_endpoint(each)
        and (_only_summarises(each, facts) or _is_free(each, roles, facts))
    ]
    late += [
        each
        for each, others in defined.items()
        if roles[each] not in _EARLY and any(other in late or other.axes != each.axes for other in others)
    ]
    return list(_depth_first(None, encoded, variables, late))


def definitions(facts: Sequence[Fact]) -> dict[Variable, tuple[Variable, ...]]:
    """The names that an equation gives outright, with its other names, where no later name is given so.

    With `a * b == c`, any `a` and `b` have a `c`, but few values of `a` suit a given `c`.
    """
    found: dict[Variable, tuple[Variable, ...]] = {}
    polys = {(frozenset(fact.poly.terms.items()), fact.domain) for fact in facts if fact.poly}
    for fact in facts:
        poly = fact.poly
        if not poly or (frozenset((-poly).terms.items()), fact.domain) not in polys:
            continue
        given = [
            atom.variable
            for atom, factor in poly.lone_atoms().items()
            if isinstance(atom, Ref) and abs(factor) == 1 and (parts := poly.isolate(atom)) and parts[0].is_number
        ]
        others = tuple(name for name in variables_in(fact.body) if name not in given)
        has_list = any(isinstance(atom, Aggregate) for atom in poly.atoms())
        if len(given) == 1 and others and not has_list and found.keys().isdisjoint(others):
            found.setdefault(given[0], others)
    return found


def _draw_together(
    ends: Sequence[Variable], variables: list[Variable], roles: Mapping[Variable, Role], facts: Sequence[Fact]
) -> None:
    """Nothing may be drawn between the two ends of an edge. They come before its weight, which a shape may suggest."""
    earlier, later = sorted(ends, key=variables.index)
    related = {each for fact in facts if not fact.needs.isdisjoint(ends) for each in fact.needs}
    at = variables.index(earlier)
    while at and variables[at - 1] not in related and roles[variables[at - 1]] not in _EARLY:
        at -= 1
    variables.remove(earlier)
    variables.remove(later)
    variables[at:at] = earlier, later


def _is_free(variable: Variable, roles: Mapping[Variable, Role], facts: Sequence[Fact]) -> bool:
    """Whether only sizes bound a single value. Drawn after the lists, it can be one of their values or sums."""
    for fact in facts:
        others = [each for each in fact.needs if each is not variable and each not in variable.axes]
        if variable in fact.needs and others:
            are_sizes = all(isinstance(each, Variable) and roles[each] in _EARLY for each in others)
            if not are_sizes or not fact.poly:
                return False
    return any(len(each.axes) > len(variable.axes) for each in roles)


def _only_summarises(variable: Variable, facts: Sequence[Fact]) -> bool:
    """Whether a single value meets lists only through their sums and counts, and so is better drawn after them."""
    found = False
    for fact in (fact for fact in facts if variable in fact.needs):
        if any(isinstance(each, Variable) and len(each.axes) > len(variable.axes) for each in fact.needs):
            atoms = list(fact.poly.atoms()) if fact.poly else []
            lists = [atom for atom in atoms if isinstance(atom, Aggregate)]
            if not lists or any(variable in variables_in(atom) for atom in lists):
                return False
            if len(fact.domain.binders) > len(variable.axes):
                return False
            found = True
    return found


def _depth_first(
    axis: Axis | None, encoded: EncodedSpec, variables: Sequence[Variable], late: Sequence[Variable]
) -> Iterator[Variable | Axis]:
    own = [variable for variable in variables if variable.axis is axis]
    yield from (variable for variable in own if variable not in late)
    lists = [inner for inner in encoded.spec.axes if inner.parent is axis]
    for inner in sorted(lists, key=lambda inner: any(each.is_array and each.axis is inner for each in late)):
        yield inner
        yield from _depth_first(inner, encoded, variables, late)
    yield from (variable for variable in own if variable in late)

"""The properties in a spec that are built by a function of their own, such as `convex_polygon`, and their shapes."""

from __future__ import annotations

from itertools import zip_longest

from judgepack.language.model import GraphHas, ListHas, Spec
from judgepack.language.walk import parts_of, variables_in


def guarantees_in(spec: Spec) -> list[ListHas | GraphHas]:
    bodies = (part for constraint in spec.constraints for part in parts_of(constraint.body, "and"))
    return [body for body in bodies if isinstance(body, ListHas | GraphHas) and not body.demand]


def guarantee_shapes(spec: Spec) -> tuple[str, ...]:
    """The shapes of all its guarantees, the most telling first. Empty if it has none."""
    ranks = zip_longest(*(guarantee.prop.shapes for guarantee in guarantees_in(spec)))
    return tuple(dict.fromkeys(shape for rank in ranks for shape in rank if shape))


def shaped_names(spec: Spec) -> set[str]:
    """The names whose values those shapes decide."""
    keys = (part for guarantee in guarantees_in(spec) if guarantee.prop.shapes for part in guarantee.key)
    return {variable.name for variable in variables_in(*keys)}

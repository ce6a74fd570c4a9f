"""The pairs of names that can be drawn as points in the plane: coordinates, or a weight beside a price."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.language.guarantees import shaped_names
from judgepack.language.model import Variable
from judgepack.language.structure import structure_of
from judgepack.language.walk import same_numbering

FEW_VALUES = 16
"""A name with no more is more likely a kind or a flag."""


class PointPair(NamedTuple):
    x: Step
    y: Step

    @property
    def is_square(self) -> bool:
        """Whether the two have one range, as real coordinates mostly do."""
        return (self.x.low, self.x.high) == (self.y.low, self.y.high)


@lru_cache(maxsize=64)
def point_pairs(analysis: Analysis) -> list[PointPair]:
    """Neighbours in one row, or two arrays side by side. No name is in two pairs, and square ones have first choice."""
    encoded = analysis.encoded
    steps = {name: analysis.steps[encoded.numbers[name]] for name in encoded.spec.variables.values()}
    free = _free_names(analysis, steps)
    neighbours = [
        PointPair(steps[one], steps[other])
        for one, other in pairwise(steps)
        if {one, other} <= free and _are_side_by_side(one, other)
    ]
    pairs: list[PointPair] = []
    for pair in sorted(neighbours, key=lambda pair: not pair.is_square):
        if not any(step in taken for taken in pairs for step in pair):
            pairs.append(pair)
    return pairs


def pair_with(analysis: Analysis, step: Step) -> PointPair | None:
    return next((pair for pair in point_pairs(analysis) if step in pair), None)


def _free_names(analysis: Analysis, steps: dict[Variable, Step]) -> set[Variable]:
    """Those with many values that stand for no position or vertex, and that no rule puts in order."""
    spec = analysis.encoded.spec
    vertices = vertices_of(spec)
    taken = structure_of(spec).labels | vertices.asked | vertices.loose_ends
    taken |= {name for name in steps if name.name in shaped_names(spec)}
    right_ends = [step.partner[0] for step in steps.values() if step.partner]
    return {
        name
        for name, step in steps.items()
        if step.role is Role.ARRAY and name not in taken and step not in right_ends
        if step.options is None and step.span >= FEW_VALUES
        if not (step.has_gaps or step.orders or step.is_determined)
    }


def _are_side_by_side(one: Variable, other: Variable) -> bool:
    are_twin_arrays = one.is_array and other.is_array and same_numbering(one.axis, other.axis)
    return (one.axis is other.axis or are_twin_arrays) and (one.tag, one.tag_values) == (other.tag, other.tag_values)

"""One test of a plan, and what the plan needs to know of an input to choose them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.lookahead import is_plain_distinct
from judgepack.generation.analysis.preferences import text_lengths
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.tags import is_plain_tag
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.style import Style
from judgepack.language.guarantees import guarantee_shapes
from judgepack.language.intervals import interval_of
from judgepack.language.structure import structure_of
from judgepack.language.walk import same_numbering
from judgepack.properties.parts import Demand

LOWEST: Mapping[str, Any] = {"numbers": "min", "arrays": "min", "texts": "min", "grids": "empty"}
HIGHEST: Mapping[str, Any] = {"numbers": "max", "arrays": "max", "texts": "max", "grids": "full"}
MIXED: Mapping[str, Any] = dict.fromkeys(("numbers", "arrays", "texts", "trees", "graphs", "grids"), "mixed")
_FOR_PERMUTATIONS = ("sorted", "reversed", "shifted", "nearly-sorted", "sawtooth", "mountain", "zigzag", "blocks")
_FOR_FLAGS = ("sorted", "zigzag", "reversed", "log-uniform", "blocks", "periodic", "runs", "palindrome", "mountain")
_MOST_FLAGS = 4


@dataclass(frozen=True)
class Outline:
    name: str
    description: str
    style: Style
    large: bool = False
    """Whether it is at full size; the plan decides how many cases of that size it can afford."""

    def restyled(self, **changes: Any) -> Outline:
        return replace(self, style=replace(self.style, **changes))

    def reduced(self, **limits: Any) -> Outline:
        """A test of full size, as one case within a `cap` or a `volume`."""
        name, description = (re.sub("(the )?largest", "large", text) for text in (self.name, self.description))
        return Outline(name, description, replace(self.style, cases=1, **limits))


def largest(name: str, description: str, style: Style) -> Outline:
    return Outline(f"largest-{name}".lower(), f"the largest sizes; {description}", style, large=True)


def with_shapes(base: Style, shapes: Mapping[str, Any]) -> Style:
    """By kind of data; and with the sizes that suit them."""
    style = replace(base, **shapes, form=shapes.get("graphs", base.form))
    return replace(style, form=style.texts, numbers="max") if style.texts == "against-matching" else style


def kinds_in(analysis: Analysis) -> list[str]:
    """The kinds of data that the input has, the one that most shapes a solution's work first."""
    encoded, spec = analysis.encoded, analysis.encoded.spec
    roles = {step.role for step in analysis.steps.values() if not is_plain_tag(analysis, step)}
    is_tree = any(Demand.TREE in graph.demand for graph in structure_of(spec).graphs.values())
    # A list of words whose length is tied to another name is a grid.
    rows_of_text = any(
        text.is_text and text.axis not in (None, spec.case_axis) and analysis.steps[length].is_tied
        for text, length in encoded.measures.items()
    )
    found = {
        "guarantees": bool(guarantee_shapes(spec)),
        "trees": Role.PARENT in roles or is_tree,
        "graphs": (Role.EDGE in roles or bool(vertices_of(spec).loose)) and not is_tree,
        "grids": Role.GRID in roles or rows_of_text,
        "texts": bool(roles & {Role.TEXT, Role.LETTER}),
        "arrays": Role.ARRAY in roles,
        "ranges": Role.RANGE in roles,
        "numbers": bool(roles & {Role.NUMBER, Role.PORTION}),
    }
    return [kind for kind, present in found.items() if present] or ["numbers"]


def most_cases(analysis: Analysis) -> int:
    return max((step.high or 1 for step in analysis.steps.values() if step.role is Role.CASES), default=1)


def most_elements(analysis: Analysis, listed: Step) -> int:
    return int(interval_of(listed.variable.axes[-1].length, analysis.encoded.spec.ranges).high or 0)


def arrays_in(analysis: Analysis) -> list[Step]:
    """In reading order, without those that serve as a tag."""
    steps = (analysis.steps.get(variable) for variable in analysis.encoded.spec.variables.values())
    return [step for step in steps if step and step.role is Role.ARRAY and not is_plain_tag(analysis, step)]


def is_like_a_permutation(analysis: Analysis, listed: Step) -> bool:
    """Whether it must take about half of its range or more, each value once."""
    is_a_set = any(is_plain_distinct(listed, rule) for rule in listed.distinct)
    return is_a_set and not listed.has_gaps and listed.span < 2 * most_elements(analysis, listed)


def shapes_of_order(analysis: Analysis) -> tuple[str, ...]:
    """For arrays that have no choice of values, and that most shapes would leave as good as random. Else none."""
    arrays = arrays_in(analysis)
    if arrays and is_like_a_permutation(analysis, arrays[0]):
        return _FOR_PERMUTATIONS
    return _FOR_FLAGS if arrays and all(step.span < _MOST_FLAGS for step in arrays) else ()


def has_twin_lists(analysis: Analysis) -> bool:
    """Whether one array or text could be another, rearranged."""
    spec = analysis.encoded.spec
    arrays = [step for step in analysis.steps.values() if step.variable.is_array]
    return len(text_lengths(spec)) > 1 or any(
        same_numbering(one.axis, other.axis) and (one.low, one.high) == (other.low, other.high)
        for one, other in combinations(arrays, 2)
    )

"""Tests of full size whose values are in proportion to the length of their list, as chance seldom makes them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.preferences import holds_positions
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.tags import is_plain_tag
from judgepack.generation.planning.outline import Outline, largest, most_elements
from judgepack.generation.style import Style
from judgepack.language.structure import structure_of

_REPEATS = 24
"""With each value so often, none of a narrow range is missing, even from a part of the list."""
_FAR = 10
"""How many times a range must exceed a sum for chance to miss it."""
_LEAST_PRICES = 100
"""How many different values a list needs for a budget to be worth a test."""


def with_narrow_range(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """In a wide range, no two values are equal or consecutive. In a tiny one, a set of them stays small."""
    lists = _lists_of_values(analysis)
    spread = max(lists.values(), default=0) // _REPEATS
    if spread >= _REPEATS and any(step.span > 4 * spread and not (step.distinct or step.has_gaps) for step in lists):
        are_intervals = any(step.partner and step.partner[0] in lists for step in analysis.steps.values())
        style = replace(base, spread=spread, ranges="random" if are_intervals else "long")
        yield largest("narrow-range", f"values up to {spread}, so that each occurs often", style)


def with_half_a_budget(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """A single number may be a budget for a list's values. Chance makes it enough for all of them, or for hardly any.

    Even values cannot use up an odd budget, so no search ends early.
    """
    budget = max(_single_numbers(analysis), key=lambda step: step.high or 0, default=None)
    prices, count = next(iter(_lists_of_values(analysis).items()), (None, 0))
    if not budget or not prices or (prices.low or 0) < 0 or count < 2:
        return
    spread = min(prices.high or 0, 4 * (budget.high or 0) // count)
    if spread >= _LEAST_PRICES:
        name = budget.variable.name
        levels = ((name, (count * spread // 4 - 1) | 1),)
        style = replace(base, arrays="even", spread=spread, levels=levels, size_levels=levels)
        yield largest("half-budget", f"{name} is odd, and about half the sum of even values", style)


def within_the_sum(analysis: Analysis, base: Style) -> Iterator[Outline]:
    """One list may hold budgets, or deadlines, for another's values. Its range is often far wider than their sum."""
    lists = _lists_of_values(analysis)
    sums = {step: (step.high or 0) * count // 2 for step, count in lists.items() if count >= _REPEATS}
    highest = max((step.high or 0 for step in lists), default=0)
    if usable := [step for step, total in sums.items() if 0 < _FAR * total < highest]:
        prices = max(usable, key=sums.__getitem__)
        style = replace(base, spread=sums[prices] // 2, asks=False)
        yield largest("within-sum", f"no value is above about half the sum of {prices.variable.name}", style)


def _lists_of_values(analysis: Analysis) -> dict[Step, int]:
    """Those of numbers that stand for no position or vertex, each with its most elements."""
    lists = (step for step in analysis.steps.values() if step.role is Role.ARRAY and not is_plain_tag(analysis, step))
    return {step: most_elements(analysis, step) for step in lists if not holds_positions(analysis, step)}


def _single_numbers(analysis: Analysis) -> Iterator[Step]:
    """With those that count as sizes only because they cap a list's values."""
    spec = analysis.encoded.spec
    sizes = structure_of(spec).sizes
    for variable in spec.variables.values():
        step = analysis.steps.get(variable)
        is_single = variable.axis in (None, spec.case_axis) and variable not in sizes
        if step and is_single and step.role in (Role.NUMBER, Role.SIZE) and not step.varying_limits:
            yield step

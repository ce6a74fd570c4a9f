"""The looks that a row's tests take, strongest first. Apart from the rest, because it loads generation and numpy."""

from __future__ import annotations

import re
from dataclasses import fields, replace

from judgepack.generation.analysis.preferences import analysis_for, inner_sizes
from judgepack.generation.analysis.steps import Role
from judgepack.generation.planning.outline import Outline, kinds_in
from judgepack.generation.planning.outlines import full_size
from judgepack.generation.planning.preview import preview
from judgepack.generation.style import MANY, Style, style_named
from judgepack.language.model import Spec
from judgepack.workspace.draws import draw_spec
from judgepack.workspace.model import MIB, Drawn, Problem

_FIRST_BYTES, _LATER_BYTES = 12 * MIB, 3 * MIB
"""What a file of several full-size cases may come to: the first of a row, and each of the others."""


def strongest(problem: Problem, spec: Spec, recipe: Drawn | None) -> list[Outline]:
    """The plan's full-size tests for `spec`. A row's own shapes replace those for the same kinds of data."""
    spec = draw_spec(problem, spec)
    planned = full_size(spec)
    if kinds_in(analysis_for(spec)) != ["numbers"]:
        planned = [_with_different_values(spec, each) for each in planned]
        planned.sort(key=lambda each: _has_few_values(each.style))
    planned = _with_cases(spec, planned)
    if recipe is None:
        return planned
    plain, named = style_named((), None), style_named(recipe.shapes, recipe.place, spec)
    names = (each.name for each in fields(Style))
    asked = {name: getattr(named, name) for name in names if getattr(named, name) != getattr(plain, name)}
    description = ", ".join(recipe.shapes)
    name = re.sub(r"[^A-Za-z0-9]+", "-", description)[:40].strip("-")
    styles = dict.fromkeys(replace(each.style, **asked) for each in planned if not _has_few_values(each.style))
    return [replace(planned[0], name=name, description=description, style=style) for style in styles]


def _with_different_values(spec: Spec, outline: Outline) -> Outline:
    """Where every value is at its limit, most wrong solutions are right. A subtask can afford that; a point cannot."""
    if outline.style.arrays != "max":
        return outline
    # A number that has a limit of its own still reaches it. One that another limits, as in `k <= n`, does not.
    numbers = (step for step in analysis_for(spec).steps.values() if step.role is Role.NUMBER)
    named = tuple((step.variable.name, "max") for step in numbers if not step.varying_limits)
    return outline.restyled(arrays="near-max", numbers="random", ranges="long", grids="sparse", named=named)


def _has_few_values(style: Style) -> bool:
    """Such a test is as easy, so it comes last."""
    return style.spread is not None or style.arrays in ("min", "constant")


def _with_cases(spec: Spec, planned: list[Outline]) -> list[Outline]:
    """Each file has a case of full size, and more cases beside it where that is allowed."""
    if not spec.cases:
        return planned
    totals = (total for step in inner_sizes(analysis_for(spec)) for total in step.sums)
    has_total = any(not total.fact.domain.binders for total in totals)
    one_case = max(preview(spec, 0, replace(planned[0].style, cases=1)).size, 1)
    filled = []
    for rank, outline in enumerate(planned):
        if not has_total:
            filled.append(outline.restyled(cases=max((_LATER_BYTES if rank else _FIRST_BYTES) // one_case, 2)))
        elif rank % 4 or outline.style.form:
            filled.append(outline.restyled(cases=MANY, split="one-huge"))
        else:
            filled.append(outline.restyled(cases=MANY, form="full-cases"))
    return filled

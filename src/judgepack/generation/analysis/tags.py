"""The names that say what kind of row theirs is: the tag of a `one of`, and plain names that serve as one."""

from __future__ import annotations

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.steps import Role, Step

_MOST_KINDS = 4


def tags_in(analysis: Analysis) -> list[Step]:
    """Those of a `one of` first."""
    encoded = analysis.encoded
    declared = [analysis.steps[encoded.numbers[tag]] for tag in encoded.spec.tags]
    return declared + [step for step in analysis.steps.values() if is_plain_tag(analysis, step)]


def is_plain_tag(analysis: Analysis, step: Step) -> bool:
    """Whether it has a few values and starts a row of several names, as the `t` of `t l r` does."""
    name = step.variable
    if step.role not in (Role.ARRAY, Role.LETTER) or name.is_array or name.tag or not step.axis:
        return False
    if step.varying_limits or step.distinct or step.has_gaps or step.graphs or step.constructed or step.sums:
        return False
    row = [each.name for each in analysis.encoded.spec.variables.values() if each.axes == name.axes]
    if len(row) < 2 or row[0] != name.name or not 1 < _count_of_values(step) <= _MOST_KINDS:
        return False
    # Beside names with as few values, it is only one flag among others.
    others = (each for each in analysis.steps.values() if each is not step and each.axis is step.axis)
    return any(each.role is Role.TEXT or _count_of_values(each) > _MOST_KINDS for each in others)


def variant_codes(analysis: Analysis, tag: Step) -> dict[int | str, int]:
    """Each value of a tag as the input has it, with the number that is drawn for it."""
    encoded = analysis.encoded
    name = encoded.spec.variables[tag.variable.name]
    values = encoded.options.get(name) or tag.options or range(tag.low or 0, (tag.high or 0) + 1)
    return {value: encoded.code(value) for value in values}


def _count_of_values(step: Step) -> int:
    return len(step.options) if step.options else step.span + 1

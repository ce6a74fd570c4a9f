"""Files of several cases, taken apart and put together."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.generation.edits.draft import InputDraft
from judgepack.generation.edits.repair import holds
from judgepack.language.evaluate import instances
from judgepack.language.model import Aggregate, Axis, Each, ListHas, Span, Spec, Values
from judgepack.language.structure import FoldedConstraint
from judgepack.language.walk import case_counts, walk
from judgepack.language.write import write_input


def split_cases(spec: Spec, values: Values) -> list[Values]:
    """Each case as a file of its own, repeated if the spec wants more than one. Without cases, the input itself."""
    return [_file(spec, [case]) for case in _cases(spec, values)] if spec.cases else [values]


def pack_cases(spec: Spec, inputs: Sequence[Values]) -> list[Values]:
    """The cases of all inputs, in order, in few files that keep to the limits on their number and on totals.

    A file with too few cases is filled up with its shortest. Without cases, the inputs themselves.
    """
    if not spec.cases:
        return list(inputs)
    cases = [case for values in inputs for case in _cases(spec, values)]
    files, start = [], 0
    while start < len(cases):
        good, step = 1, 1
        while start + good + step <= len(cases) and _fits(spec, cases[start : start + good + step]):
            good, step = good + step, step * 2
        while step := step // 2:
            if start + good + step <= len(cases) and _fits(spec, cases[start : start + good + step]):
                good += step
        files.append(_file(spec, cases[start : start + good]))
        start += good
    return files


def _cases(spec: Spec, values: Values) -> list[Values]:
    """For each case, its part of each name that is inside the cases, and the file's other values."""
    names = [name for name, variable in spec.variables.items() if variable.axes]
    cases = zip(*(values[name] for name in names), strict=True)
    return [values | dict(zip(names, parts, strict=True)) for parts in cases]


def _file(spec: Spec, cases: Sequence[Values]) -> Values:
    assert spec.cases
    (count,) = case_counts(spec)
    if (missing := int(spec.ranges[count.name].low or 0) - len(cases)) > 0:
        shortest = min(cases, key=lambda case: len(write_input(spec, _joined(spec, count.name, [case]))))
        cases = [*cases, *[shortest] * missing]
    return _joined(spec, count.name, cases)


def _joined(spec: Spec, count: str, cases: Sequence[Values]) -> Values:
    inside = {name: [case[name] for case in cases] for name, variable in spec.variables.items() if variable.axes}
    return cases[0] | inside | {count: len(cases)}


def _fits(spec: Spec, cases: Sequence[Values]) -> bool:
    assert spec.cases
    draft = InputDraft(spec, _file(spec, cases))
    constraints = [
        constraint for constraint in draft.structure.constraints if _spans_cases(constraint, spec.cases.axis)
    ]
    return all(
        holds(draft, constraint.body, at)
        for constraint in constraints
        for at in instances(constraint.domain, draft.values, {})
    )


def _spans_cases(constraint: FoldedConstraint, axis: Axis) -> bool:
    inner = [part.domain for part in walk(constraint.body) if isinstance(part, Aggregate | ListHas)]
    binders = [binder for domain in (constraint.domain, *inner) for binder in domain.binders]
    return (
        any(not name.axes for name in constraint.names)
        or any(Each(axis) in domain.binders for domain in inner)
        or any(isinstance(binder, Span) and binder.over and binder.over.axis is axis for binder in binders)
    )

"""Whether the rows of a file that is one list are cases. Its structure tells which readings are possible."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from judgepack.language.model import Aggregate, Constraint, Each, Field, Line, Ref, Repeat, Spec
from judgepack.language.walk import current, domain_parts, walk

Reading = Literal["declared", "cases", "list"]
"""`declared` is what statements and validators take the rows for."""


def outer_repeat(spec: Spec) -> Repeat | None:
    match spec.layout:
        case [Repeat(counter=counter) as repeat] if counter:
            return repeat
        case [Line(items=[Field(variable)]), Repeat() as repeat] if repeat.axis.length == current(variable):
            return repeat
    return spec.cases


def readings_of(spec: Spec) -> tuple[Reading, ...]:
    """The likelier first. Rows of one line, such as `x y`, may as well be points as cases."""
    outer = outer_repeat(spec)
    if not outer or not (spec.cases or not any(_ties_rows(each, outer) for each in spec.constraints)):
        return ("list",)
    return ("list", "cases") if len(outer.body) == 1 and not isinstance(outer.body[0], Repeat) else ("cases",)


def _ties_rows(constraint: Constraint, outer: Repeat) -> bool:
    """Whether it relates a row to other rows or to their number, other than by a total."""
    refs = [part for part in walk(constraint.body, *domain_parts(constraint.domain)) if isinstance(part, Ref)]
    in_rows = [ref for ref in refs if outer.axis in ref.variable.axes]
    if not in_rows:
        return False
    if len(in_rows) < len(refs) or any(ref.subscripts[0] for ref in in_rows):
        return True
    is_total = any(isinstance(part, Aggregate) and part.function == "sum" for part in walk(constraint.body))
    return not (is_total or Each(outer.axis) in constraint.domain.binders)


@lru_cache(maxsize=64)
def read_as(spec: Spec, reading: Reading) -> Spec:
    cases = {"declared": spec.cases, "cases": outer_repeat(spec), "list": None}[reading]
    return spec if cases is spec.cases else replace(spec, cases=cases)

"""The names with which a statement quotes its bounds: `n.max`, `n.total`, `subtask.small.n.max`."""

from __future__ import annotations

from fractions import Fraction
from types import SimpleNamespace

from judgepack.language.model import Aggregate, Each, Expr, Function, Number, Ref, Spec, Variable
from judgepack.language.walk import constant
from judgepack.statements.notation import Notation
from judgepack.statements.numerals import number_tex
from judgepack.workspace.model import Problem


class Written(Fraction):
    """A bound that remembers its spelling, such as 2^{30}. Arithmetic on it gives a plain number."""

    _tex: str


def quoted_tex(value: Number | float) -> str:
    if isinstance(value, Written):
        return value._tex
    return number_tex(Fraction(str(value)) if isinstance(value, float) else value)


def bound_names(problem: Problem) -> dict[str, object]:
    """`bounds` holds every name again, for those that the statement's own words hide."""
    variables = _variables(problem.spec)
    subtasks = {each.name: {**_variables(each.spec), "points": each.points} for each in problem.subtasks}
    return {**variables, "bounds": variables, "subtask": subtasks}


def _variables(spec: Spec | None) -> dict[str, SimpleNamespace]:
    return {name: _bounds(spec, variable) for name, variable in spec.variables.items()} if spec else {}


def _bounds(spec: Spec, variable: Variable) -> SimpleNamespace:
    """Only the bounds that exist, so that quoting another is an error."""
    spellings: dict[Number, str] = {}
    totals = []
    for bound in spec.bounds:
        for side in (bound.smaller, bound.larger):
            if isinstance(value := constant(side), int | Fraction):
                spellings.setdefault(value, Notation(spec).tex(side))
        cap = constant(bound.larger)
        if isinstance(cap, int) and _is_total(bound.smaller, variable) and not bound.constraint.domain.condition:
            totals.append(cap - bound.strict)
    interval = spec.ranges[variable.name]
    found = {"min": interval.low, "max": interval.high, "total": min(totals, default=None)}
    return SimpleNamespace(**{key: _written(value, spellings) for key, value in found.items() if value is not None})


def _is_total(expr: Expr, variable: Variable) -> bool:
    match expr:
        case Aggregate("sum", Ref(summed) | Function("len", (Ref(summed),)), domain):
            return summed is variable and domain.binders == tuple(map(Each, variable.axes)) and not domain.condition
    return False


def _written(value: Number, spellings: dict[Number, str]) -> Written:
    written = Written(value)
    written._tex = spellings.get(value) or number_tex(value)
    return written

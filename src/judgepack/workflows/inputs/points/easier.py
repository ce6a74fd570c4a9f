"""The easier kinds of input. A row's tests stay out of them, so that a partial solution scores only its own rows."""

from __future__ import annotations

import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from judgepack.diagnostics import Place
from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.language.intervals import interval_of
from judgepack.language.model import Aggregate, Compare, Constraint, Domain, Each, Expr, Relation, Spec, Type, Unary
from judgepack.language.ranges import implied_ranges
from judgepack.language.walk import compare, type_of
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import PointRow, Problem, Subtask
from judgepack.workspace.row_limits import added_constraints, columns_of, highest, not_implied

FULL_SIZE = Fraction(2, 3)
"""An input is full-size for a row when it has more than this share of the row's limit in each column."""
_FAILING_SHARE = Fraction(1, 20)
_OPPOSITE: dict[Relation, Relation] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


@dataclass(frozen=True, eq=False)
class EasierKind:
    """Another row, a property, or the inputs that stay far below one of the row's limits."""

    name: str
    """Words that follow "falls within"."""
    inputs: Subtask
    escape: Constraint | None = None
    """An input that satisfies this is well outside the kind."""
    last_resort: Constraint | None = None
    """One that satisfies this may be outside by a single value, which a partial solution can survive."""
    is_about_size: bool = False
    is_harmless: bool = False
    """It is about a limit that no row has lower, so no partial solution is meant to fail by it."""


class RowSurveyor:
    """Tells which rows an input is in, and which of their easier kinds. Any thread may use it."""

    def __init__(self, engine: Engine, problem: Problem) -> None:
        self._kinds = {row.name: [*_rows_and_properties(problem, row), *_smaller(problem, row)] for row in problem.rows}
        subtasks = [row.unnumbered for row in problem.rows]
        subtasks += [kind.inputs for kinds in self._kinds.values() for kind in kinds]
        distinct = tuple({each.name: each for each in subtasks}.values())
        self._validator = InputValidator(engine, replace(problem, validators=(), subtasks=distinct))

    def close(self) -> None:
        self._validator.close()

    def survey(self, input: Blob) -> Collection[str]:
        """What the other methods take. It is empty for an input that breaks the declaration."""
        return self._validator.examine(input, "input").subtasks

    def survey_bytes(self, data: bytes) -> Collection[str]:
        """Without the cache."""
        with tempfile.NamedTemporaryFile(prefix="judgepack-") as file:
            Path(file.name).write_bytes(data)
            return self._validator.examine_file(Path(file.name), "input").subtasks

    def kinds(self, row: PointRow, survey: Collection[str]) -> list[EasierKind]:
        """Those about size come last."""
        return [kind for kind in self._kinds[row.name] if kind.inputs.name in survey]

    def fits(self, row: PointRow, survey: Collection[str], first: Collection[str]) -> bool:
        """Whether an input may replace one of the row's tests: it must be no easier than the `first` of them."""
        kinds = (kind for kind in self.kinds(row, survey) if not kind.is_harmless)
        return row.name in survey and all(kind.inputs.name in first for kind in kinds)


def with_constraints(spec: Spec, added: Sequence[Constraint]) -> Spec:
    """Raises SpecError if they plainly contradict it."""
    constraints = (*spec.constraints, *added)
    text = spec.text + "".join(each.written + "\n" for each in added)
    return replace(spec, constraints=constraints, ranges=implied_ranges(spec, constraints), text=text)


def _rows_and_properties(problem: Problem, row: PointRow) -> Iterator[EasierKind]:
    others = [(f"the row {each.name}", each.unnumbered) for each in problem.rows if each is not row]
    others += [(f"the property {each.name}", each) for each in problem.properties]
    spec = row.unnumbered.spec
    for name, other in others:
        kinds = [
            EasierKind(name, other, *_escapes(spec, constraint, part, f"{position}.{number}"))
            for position, constraint in enumerate(added_constraints(problem, other.spec))
            if spec
            for number, part in enumerate(not_implied(spec, constraint))
        ]
        if kinds or not set(other.validators) <= set(row.subtask.validators):
            # A rule on single numbers, which needs no last resort, leaves the shape of an input as it is.
            yield min(
                kinds, key=lambda kind: (not kind.escape, bool(kind.last_resort)), default=EasierKind(name, other)
            )


def _smaller(problem: Problem, row: PointRow) -> Iterator[EasierKind]:
    spec, base = row.unnumbered.spec, problem.spec
    for number, (quantity, cap) in enumerate(columns_of(problem).items(), 1):
        assert spec and base
        limit, least = highest(spec, quantity), interval_of(quantity.expr, spec.ranges).low
        if limit is None or limit <= 0 or type_of(quantity.expr) is not Type.INT:
            continue
        most = int(limit * FULL_SIZE)
        # Under a total, more cases would be smaller ones.
        if (least is not None and least > most) or (spec.case_axis and quantity.expr == spec.case_axis.length):
            continue
        written = f"at most {most} in column {number}, that of `{cap.constraint.written}`"
        small = Constraint(compare(quantity.expr, "<=", most), quantity.domain, written, Place(row.place.file))
        limits = (highest(other.unnumbered.spec or base, quantity) for other in problem.rows)
        yield EasierKind(
            f"two thirds of its row's limit in the column of `{cap.constraint.written}`",
            Subtask(
                written, Fraction(0), replace(base, constraints=(*base.constraints, small), text=base.text + written)
            ),
            *_escapes(spec, small, small.body, ""),
            is_about_size=True,
            is_harmless=all(other is None or other >= limit for other in limits),
        )


def _escapes(spec: Spec, constraint: Constraint, part: Expr, label: str) -> tuple[Constraint | None, Constraint | None]:
    """That a part of the constraint fails: in every case if it is about single numbers, and otherwise in some rows."""
    failing = Compare(part.operands, (_OPPOSITE[part.ops[0]],)) if isinstance(part, Compare) else Unary("not", part)
    domain, place = constraint.domain, Place(constraint.place.file)
    written = f"not `{constraint.written}` {label}"
    is_single = all(isinstance(each, Each) and each.axis is spec.case_axis for each in domain.binders)
    if is_single and domain.condition is None and not domain.guards:
        rule = Constraint(failing, domain, written, place)
        return (rule, None) if isinstance(part, Compare) else (None, rule)
    count = Aggregate("count", failing, domain)
    many = max(int((interval_of(count, spec.ranges).high or 0) * _FAILING_SHARE), 1)
    often, once = (Constraint(compare(count, ">=", k), Domain(), f"{written} {k} times", place) for k in (many, 1))
    return often, once

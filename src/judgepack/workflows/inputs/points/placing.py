"""Which points the files in tests/ and found/ take."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judgepack.diagnostics import Diagnostic, Rejected
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Test
from judgepack.workflows.inputs.candidates import Candidate
from judgepack.workflows.inputs.points.easier import RowSurveyor
from judgepack.workflows.inputs.points.numbering import claim_of, numbered
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Generated, PointRow, Problem


def mended(validator: InputValidator, input: Blob) -> Blob:
    """Only an input that is refused as it stands is mended here. The suite sees to the others."""
    result = validator.mend(input) if validator.examine(input, "input").error else None
    return result[0] if result else input


def row_of(problem: Problem, number: int) -> PointRow | None:
    return next((row for row in problem.rows if number in row.numbers), None)


@dataclass
class Placer:
    engine: Engine
    problem: Problem
    validator: InputValidator
    surveyor: RowSurveyor
    placed: dict[int, Candidate] = field(default_factory=dict)
    unshipped: list[Test] = field(default_factory=list)
    """Legal finds that are fit for no free point."""
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def place_own(self, tests: Sequence[Candidate]) -> None:
        """`7.in` or `ID7.in` is point 7. Any other takes the last free point of the row in which it is least easy."""
        numbered_name = re.compile(rf"(?:{re.escape(self.problem.id)}[-_]?)?([0-9]{{1,9}})")
        numbers = {each.name: int(match[1]) for each in tests if (match := numbered_name.fullmatch(each.name))}
        for each in sorted(tests, key=lambda each: each.name not in numbers):
            number = numbers[each.name] if each.name in numbers else self._free_point_for(each)
            row = row_of(self.problem, number)
            if row is None or number in self.placed:
                fault = "another file in tests/ is that point too" if row else "`points` has no such point"
                raise Rejected(f"by its name this test is point {number}, but {fault}", each.place)
            self.placed[number] = each

    def _free_point_for(self, test: Candidate) -> int:
        input = mended(self.validator, test.make().input)
        if error := self.validator.examine(input, test.place.file).error:
            raise Rejected(error.message, error.place, error.hint)
        survey = self.surveyor.survey(input)
        rows = [row for row in self.problem.rows if row.name in survey and set(row.numbers) - set(self.placed)]
        if not rows:
            hint = "`points` gives exactly its tests: add a point to a row that this one satisfies, or remove the file"
            raise Rejected("no row that this test satisfies has a free point", test.place, hint)
        row = min(rows, key=lambda row: len(self.surveyor.kinds(row, survey)))
        return max(set(row.numbers) - set(self.placed))

    def place_finds(self, finds: Sequence[Candidate], firsts: Mapping[str, Blob]) -> None:
        """`firsts` has each row's first test, as it would be with no find."""
        surveys = {name: self.surveyor.survey(input) for name, input in firsts.items()}
        claims = {each.name: claim for each in finds if each.stored and (claim := claim_of(each.stored))}
        seen: set[str] = set()
        for each in sorted(finds, key=lambda each: claims.get(each.name, (0, -1)), reverse=True):
            number = claims[each.name][0] if each.name in claims else None
            if number in self.placed and self.placed[number].kind == "found":
                continue  # A later find has replaced it.
            input = mended(self.validator, each.make().input)
            if input.digest in seen:
                continue
            seen.add(input.digest)
            if error := self.validator.examine(input, each.place.file).error:
                message = f"this find is no longer legal, and is not shipped: {error.message}"
                self.diagnostics.append(replace(error, level="warning", message=message, hint="delete it"))
            elif point := self._point_for(input, number, surveys):
                self.placed[point] = each
            else:
                self.unshipped.append(Test(each.name, input, None, origin=each.origin))

    def _point_for(self, input: Blob, claimed: int | None, firsts: Mapping[str, Collection[str]]) -> int | None:
        """The one that a find claims or, if the table has changed or it claims none, the last that it is fit for."""
        survey = self.surveyor.survey(input)
        free = [
            (number, row)
            for row in self.problem.rows
            if self.surveyor.fits(row, survey, firsts[row.name])
            for number in row.numbers
            if number not in self.placed
            and (number == claimed or (number in replaceable(row) and is_open(self.problem, row)))
        ]
        for number, row in sorted(free, key=lambda pair: (pair[0] == claimed, pair[0]), reverse=True):
            examined = self.validator.examine(numbered(self.engine, row, input, number), "input")
            if row.name in examined.subtasks:
                return number
        return None


def is_open(problem: Problem, row: PointRow) -> bool:
    """Whether any input that satisfies the row may stand in it. A generator, or words, may promise more than that."""
    named = (each for each in problem.properties if each.name in row.properties)
    is_checked = all(each.spec is not problem.spec or each.validators for each in named)
    return problem.spec is not None and not isinstance(row.recipe, Generated) and is_checked


def replaceable(row: PointRow) -> range:
    """The first test of a row is its strongest, so a find takes it only as a last resort."""
    return row.numbers[1:] or row.numbers

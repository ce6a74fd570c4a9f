"""A search within the rows of `points`, where an input is of use only if it can stand in for one of a row's tests."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from judgepack.finished import Test
from judgepack.generation.edits.cases import pack_cases
from judgepack.generation.edits.grow import grow
from judgepack.generation.style import Style, random_style
from judgepack.search.evaluator import Evaluator
from judgepack.search.explore import Strategy
from judgepack.search.goals import SMALL, WRONG, Trial
from judgepack.search.sources import Draw, InputSource
from judgepack.shapes.rng import Rng
from judgepack.workflows.inputs.points.easier import RowSurveyor
from judgepack.workflows.inputs.points.numbering import with_number
from judgepack.workflows.inputs.points.placing import is_open
from judgepack.workspace.model import Generated, PointRow

_SHARE = 70
"""Of the time, beside about 100 for the usual strategies, which find the small inputs that these enlarge."""
_AS_FAR_AS_ALLOWED = 1e18
_GROWING_SECONDS = 5


class RowSearch:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, tests: Sequence[Test]) -> None:
        self.evaluator = evaluator
        self.problem = evaluator.judge.problem
        self.points = {test.point: test for test in tests if test.point}
        self._surveyor = RowSurveyor(evaluator.judge.engine, self.problem)
        self._firsts: dict[str, Collection[str]] = {
            row.name: self._surveyor.survey(self.points[row.numbers[0]].input) for row in self.problem.rows
        }
        self._own = {test.input.digest: test.subtasks if test.point else () for test in tests}
        """The rows of the suite's inputs, by their hashes."""
        self._generated: dict[str, str] = {}
        """The row whose generator printed an input."""
        self._generators: dict[str, InputSource] = {}
        written = [recipe.written for recipe in self.problem.recipes if isinstance(recipe, Generated)]
        sources = dict(zip(written, evaluator.generators, strict=True))
        for row in self.problem.rows:
            # One that is told the point's number is not known to print anything fit for another point.
            if isinstance(row.recipe, Generated) and row.recipe.written in sources:
                self._generators[row.name] = sources[row.recipe.written]
        self.rows = [row for row in self.problem.rows if is_open(self.problem, row) or row.name in self._generators]
        """Those for which new tests can be made."""

    def scopes(self, data: bytes) -> tuple[str, ...]:
        """The rows in which an input may stand, after "" for the problem as a whole."""
        digest = hashlib.sha256(data).hexdigest()
        if digest in self._own:
            return ("", *self._own[digest])
        rows = [row for row in self.rows if is_open(self.problem, row) or self._generated.get(digest) == row.name]
        survey = self._surveyor.survey_bytes(data) if rows else ()
        return ("", *(row.name for row in rows if self._fits(row, data, survey)))

    def strategies(self) -> list[Strategy]:
        return [Strategy("rows", self._step, _SHARE)] if self.rows else []

    def draws(self, row: PointRow, small: Draw | None, rng: Rng) -> Iterator[Draw]:
        """One input that is meant for the row, if it can be made: a new one, or one that enlarges `small`."""
        if row.name in self._generators:
            if draw := self._generators[row.name].draw(rng, 1):
                self._generated[hashlib.sha256(draw.data).hexdigest()] = row.name
                yield draw
        elif small and small.source is self.evaluator.declaration and self._is_in(row, small.data):
            yield from self._enlarged(row, small, rng)
        else:
            yield from self._fresh(row, rng)

    def _step(self, rng: Rng) -> None:
        pool, row = self.evaluator.pool, rng.choice(self.rows)
        rejecting = [trial for trial in pool.trials if any(goal.kind is WRONG for goal in trial.goals)]
        parent: Trial | None
        if rejecting and rng.chance(0.3):
            parent = rng.choice(rejecting)
        else:
            parent = pool.parent(rng, lambda trial: len(trial.data) < SMALL) if rng.chance(0.5) else None
        for draw in self.draws(row, parent.draw if parent else None, rng):
            self.evaluator.attempt(draw, rng)

    def _fresh(self, row: PointRow, rng: Rng, leaves_room: bool = False) -> Iterator[Draw]:
        source = self.evaluator.declaration
        assert source
        spec = source.specs[row.name]
        style: Style = replace(random_style(spec, rng, 1), size="large" if leaves_room else "largest")
        style = replace(style, cases=1) if leaves_room else style
        if draw := source.draw_in(spec, row.name, style, rng):
            yield draw

    def _enlarged(self, row: PointRow, small: Draw, rng: Rng) -> Iterator[Draw]:
        """A small case can be carried beside a full-size one, which keeps all that it shows."""
        source = self.evaluator.declaration
        assert source
        spec = source.specs[row.name]
        if spec.cases and rng.chance(0.8):
            for large in self._fresh(row, rng, leaves_room=True):
                first, *_ = pack_cases(spec, [*source.cases(large), *source.cases(small)])
                yield source.of_values(first, f"{small.origin}, beside a full-size case")
        else:
            values = grow(
                spec,
                source.one_case(small, rng),
                rng,
                _AS_FAR_AS_ALLOWED,
                is_late=self.evaluator.clock.timer(_GROWING_SECONDS),
            )
            yield source.of_values(values, f"{small.origin}, grown")

    def _is_in(self, row: PointRow, data: bytes) -> bool:
        return self.evaluator.is_legal(with_number(data, row, row.numbers[0]), row.name)

    def _fits(self, row: PointRow, data: bytes, survey: Collection[str]) -> bool:
        fits = self._surveyor.fits(row, survey, self._firsts[row.name])
        return fits and (row.number_at is None or self._is_in(row, data))

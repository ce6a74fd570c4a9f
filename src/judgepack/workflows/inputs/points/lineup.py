"""The candidates of a problem with `points`: its samples, its big samples, and one for each point."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from judgepack.diagnostics import Diagnostic, Rejected
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Test
from judgepack.workflows.freezing.frozen_suite import FrozenSuite
from judgepack.workflows.inputs.candidates import Candidate, Produced, candidates
from judgepack.workflows.inputs.kept_draws import KeptDraws
from judgepack.workflows.inputs.points.drawing import RowDrawer
from judgepack.workflows.inputs.points.easier import FULL_SIZE, EasierKind, RowSurveyor
from judgepack.workflows.inputs.points.numbering import fingerprint, numbered
from judgepack.workflows.inputs.points.placing import Placer, mended
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.draws import draw_spec
from judgepack.workspace.model import Generated, PointRow, Problem

_SPARE_RUNS = 8
"""Of a generator, beyond two for each test."""


@dataclass(frozen=True)
class Lineup:
    candidates: list[Candidate]
    unshipped: list[Test]
    """The legal finds that are fit for no point."""
    diagnostics: list[Diagnostic]


def line_up(
    engine: Engine, problem: Problem, validator: InputValidator, draws: KeptDraws, freeze: FrozenSuite | None
) -> Lineup:
    with closing(RowSurveyor(engine, problem)) as surveyor:
        return _line_up(engine, problem, validator, draws, surveyor, freeze)


def _line_up(
    engine: Engine,
    problem: Problem,
    validator: InputValidator,
    draws: KeptDraws,
    surveyor: RowSurveyor,
    freeze: FrozenSuite | None,
) -> Lineup:
    stored = candidates(engine, replace(problem, recipes=()), draws, freeze)
    placer = Placer(engine, problem, validator, surveyor)
    placer.place_own([each for each in stored if each.kind == "stored"])
    own_inputs = [mended(validator, each.make().input) for each in stored if each.kind != "found"]
    maker = _RowMaker(engine, problem, validator, draws, surveyor, freeze, set(placer.placed), own_inputs)
    alike = defaultdict(list)
    for row in problem.rows:
        alike[row.unnumbered.spec and row.unnumbered.spec.text].append(row)
    made = dict(chain.from_iterable(engine.map(maker.make, alike.values())))
    firsts = {row.name: (placer.placed | made)[row.numbers[0]] for row in problem.rows}
    finds = [each for each in stored if each.kind == "found"]
    placer.place_finds(finds, {name: mended(validator, each.make().input) for name, each in firsts.items() if finds})
    points = [
        maker.as_point(placer.placed.get(number) or made[number], row, number)
        for row in problem.rows
        for number in row.numbers
    ]
    big = [maker.as_big_sample(made[-index], row, index, points) for index, row in enumerate(problem.big_samples, 1)]
    samples = [each for each in stored if each.kind == "sample"]
    return Lineup([*samples, *big, *points], placer.unshipped, placer.diagnostics)


def point_prefix(problem: Problem, number: int) -> str:
    """A sample's number is 0."""
    return f"{number:0{max(2, len(str(problem.rows[-1].numbers[-1])))}}"


@dataclass
class _RowMaker:
    """It knows each test by its point's number, and each big sample by its number with a minus."""

    engine: Engine
    problem: Problem
    validator: InputValidator
    draws: KeptDraws
    surveyor: RowSurveyor
    freeze: FrozenSuite | None
    own_points: set[int]
    own_inputs: Sequence[Blob]
    """Of samples/ and tests/. A point that repeats a sample is given away."""

    def make(self, rows: Sequence[PointRow]) -> list[tuple[int, Candidate]]:
        """Rows with the same constraints go on down one order of strength, from the last row to the first."""
        made: list[tuple[int, Candidate]] = []
        taken = {fingerprint(self.engine, rows[0], each) for each in self.own_inputs}
        for row in reversed(rows):
            numbers = [number for number in row.numbers if number not in self.own_points]
            made += self._tests(row, numbers, "point", len(made), taken)
        for row in rows:
            numbers = [-index for index, like in enumerate(self.problem.big_samples, 1) if like is row]
            made += self._tests(row, numbers, "big sample", 0, taken)
        return made

    def _tests(
        self, row: PointRow, numbers: Sequence[int], purpose: str, skipped: int, taken: set[str]
    ) -> list[tuple[int, Candidate]]:
        frozen = {number: kept for number in numbers if (kept := self._frozen(row, number))}
        if len(frozen) == len(numbers):
            taken.update(fingerprint(self.engine, row, each.make().input) for each in frozen.values())
            return list(frozen.items())
        if isinstance(row.recipe, Generated):
            fresh = [self._generated(row, number if number > 0 else row.numbers[0], taken) for number in numbers]
        elif row.subtask.spec:
            fresh = list(self._drawn(row, len(numbers), purpose, skipped, taken))
        else:
            hint = "declare `input` and `constraints`, name a `generator` in the row, or put each test in tests/"
            raise Rejected(f"nothing makes a {purpose} for this row", row.place, hint)
        return [(number, frozen.get(number, each)) for number, each in zip(numbers, fresh, strict=True)]

    def _frozen(self, row: PointRow, number: int) -> Candidate | None:
        kept = self.freeze and (self.freeze.requested() if row.recipe else self.freeze.planned())
        for name, (origin, blob) in (kept or {}).items():
            prefix, _, rest = name.partition("-")
            if name == _big_name(-number) or prefix == point_prefix(self.problem, number):
                return Candidate(rest, "planned", origin, row.place, partial(Produced, blob), is_frozen=True)
        return None

    def _drawn(self, row: PointRow, wanted: int, purpose: str, skipped: int, taken: set[str]) -> Iterator[Candidate]:
        drawer = RowDrawer(self.engine, self.problem, row, self.draws, self.surveyor)
        for each in drawer.choose(wanted, purpose, skipped, taken):
            made = partial(Produced, each.input, _too_easy(row, drawer.avoidable(each)), each.shortfall)
            origin = f"{'random' if row.recipe else 'planned'}: {each.description}"
            yield Candidate(each.name, "planned", origin, row.place, made)

    def _generated(self, row: PointRow, number: int, taken: set[str]) -> Candidate:
        """The generator's first new output that is no easier than the row; failing that, its least easy."""
        recipe = row.recipe_for(number)
        assert isinstance(recipe, Generated) and row.recipe
        is_seeded = "{seed}" in recipe.written or (len(row.numbers) > 1 and "{point}" not in row.recipe.written)
        runs = 2 * len(row.numbers) + _SPARE_RUNS if is_seeded or recipe.draw else 1
        if recipe.draw and row.subtask.spec:
            recipe = replace(recipe, draw=draw_spec(self.problem, row.subtask.spec, recipe.draw))
        alone = replace(self.problem, recipes=(replace(recipe, count=runs),), samples=(), own_tests=(), found=())
        options, largest = [], 0
        for each in candidates(self.engine, alone, self.draws, None):
            produced = each.make()
            input = mended(self.validator, produced.input)
            mark, kinds = fingerprint(self.engine, row, input), self.surveyor.kinds(row, self.surveyor.survey(input))
            easier = [kind for kind in kinds if not kind.is_about_size]
            remarks = [*produced.remarks, *_too_easy(row, easier)]
            make = partial(Produced, produced.input, remarks)
            # Only declared arguments can change the size.
            largest = max(largest, input.size)
            faults = (mark in taken, len(easier), len(kinds) + (input.size < FULL_SIZE * largest) if recipe.draw else 0)
            options.append((faults, mark, replace(each, make=make)))
            if not any(faults):
                break
        _, mark, best = min(options, key=lambda option: option[0])
        taken.add(mark)
        return best

    def as_point(self, candidate: Candidate, row: PointRow, number: int) -> Candidate:
        name = f"{point_prefix(self.problem, number)}-{candidate.name}"
        return replace(self._in_row(candidate, row, number), name=name, point=number)

    def as_big_sample(self, candidate: Candidate, row: PointRow, index: int, points: Sequence[Candidate]) -> Candidate:
        sample = replace(self._in_row(candidate, row, row.numbers[0]), name=_big_name(index), kind="sample")
        mark = fingerprint(self.engine, row, sample.make().input)
        for each in points:
            if fingerprint(self.engine, row, each.make().input) == mark:
                hint = "the row has too few different inputs, or its generator no {seed}: take it out of `big_samples`"
                raise Rejected(f"a big sample like this row would give away point {each.point}", row.place, hint)
        return sample

    def _in_row(self, candidate: Candidate, row: PointRow, number: int) -> Candidate:
        def make() -> Produced:
            produced = candidate.make()
            if row.number_at is None:
                return produced
            return replace(produced, input=numbered(self.engine, row, mended(self.validator, produced.input), number))

        return replace(candidate, make=make, subtask=row.name, row=row.name, spares=None)


def _big_name(index: int) -> str:
    return f"sample-big-{index}"


def _too_easy(row: PointRow, kinds: Sequence[EasierKind]) -> list[Diagnostic]:
    if not kinds:
        return []
    message = f"a test of the row {row.name} falls within {kinds[0].name}, so a solution for that gains its points"
    return [Diagnostic("warning", message, row.place, "give the row another `shape` or `generator`")]

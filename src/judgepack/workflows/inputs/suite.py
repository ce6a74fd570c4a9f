"""A problem's tests: made, mended, validated, sorted into subtasks and named."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from judgepack.diagnostics import Diagnostic, Level, Rejected
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Test
from judgepack.generation.starved import Shortfall, Starved
from judgepack.judging.encoding import has_mark, require_utf8_input
from judgepack.progress import Progress, counting
from judgepack.workflows.freezing.frozen_suite import FrozenSuite
from judgepack.workflows.inputs.candidates import Candidate, candidates
from judgepack.workflows.inputs.kept_draws import KeptDraws
from judgepack.workflows.inputs.points.lineup import line_up, point_prefix
from judgepack.workflows.inputs.shortfalls import ShortTest, shortfall_diagnostics
from judgepack.workflows.inputs.validating import InputValidator, Validated
from judgepack.workspace.model import MIB, Problem, Subtask

_SPARE_BYTES = 32 * MIB
"""No more than this is made and thrown away in looking for one different test."""


@dataclass
class Suite:
    tests: list[Test] = field(default_factory=list)
    given: dict[str, Blob] = field(default_factory=dict)
    """Stored answers, by test name."""
    bounds: dict[str, str | None] = field(default_factory=dict)
    illegal: dict[str, Blob] = field(default_factory=dict)
    """Generated inputs that failed validation, for the setter to look at."""
    unshipped: list[Test] = field(default_factory=list)
    """Legal finds that are fit for none of the problem's `points`."""
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return any(diagnostic.level == "error" for diagnostic in self.diagnostics)


@dataclass(frozen=True)
class _Made:
    candidate: Candidate
    input: Blob
    examined: Validated
    remarks: Sequence[Diagnostic]
    mended: str = ""
    """What was done to its white space."""


def make_suite(engine: Engine, problem: Problem, progress: Progress, freeze: FrozenSuite | None = None) -> Suite:
    maker = _SuiteMaker(engine, problem)
    # A contest has many problems, and each would otherwise keep its checks and its constructor loaded to the end.
    with closing(maker.validator), closing(maker.draws):
        return maker.make(progress, freeze)


class _SuiteMaker:
    def __init__(self, engine: Engine, problem: Problem) -> None:
        self.engine = engine
        self.problem = problem
        self.validator = InputValidator(engine, problem)
        self.draws = KeptDraws(engine, problem, self.validator)
        self.suite = Suite()
        self.short: dict[str, ShortTest] = {}

    def make(self, progress: Progress, freeze: FrozenSuite | None) -> Suite:
        if self.problem.rows:
            lineup = line_up(self.engine, self.problem, self.validator, self.draws, freeze)
            wanted, self.suite.unshipped = lineup.candidates, lineup.unshipped
            self.suite.diagnostics += lineup.diagnostics
        else:
            wanted = candidates(self.engine, self.problem, self.draws, freeze)
        make_one = counting(self.make_one, progress, f"{self.problem.id}: tests", len(wanted))
        kept: list[_Made] = []
        # A sample that breaks the spec usually means that the spec is wrong, so nothing is generated from it.
        for group in (wanted[: len(self.problem.samples)], wanted[len(self.problem.samples) :]):
            for made in filter(None, self.engine.map(make_one, group)):
                self.suite.diagnostics += made.remarks
                if self.is_legal(made):
                    kept.append(made)
            if self.suite.failed:
                return self.suite
        self.suite.diagnostics += _mending_notes(kept)
        self.name([made for made in self.distinct(kept) if self.has_subtask(made)])
        short = [self.short[each.name] for each in wanted if each.name in self.short]
        self.suite.diagnostics += shortfall_diagnostics(self.problem, self.draws, self.suite.tests, short)
        if all(test.sample for test in self.suite.tests):
            hint = "declare `input` and `constraints`, list `tests`, or put inputs in tests/"
            self.suite.diagnostics.append(Diagnostic("error", "this problem has no secret test", hint=hint))
        else:
            self.suite.diagnostics += self.validator.probe(
                min((made.input for made in kept), key=lambda blob: blob.size)
            )
        return self.suite

    def make_one(self, candidate: Candidate) -> _Made | None:
        """None for a planned test that cannot be drawn."""
        try:
            produced = candidate.make()
        except Starved as error:
            if candidate.kind != "planned":
                message = f"{error.diagnostic.message}\nfor the test at {candidate.place}"
                raise Starved(message, error.diagnostic.place or candidate.place, error.diagnostic.hint) from None
            shortfall = Shortfall(error.obstacle, smaller=True, message=f"left out: {error.diagnostic.message}")
            self.short[candidate.name] = ShortTest(candidate.name, candidate.subtask, shortfall)
            return None
        if produced.shortfall:
            self.short[candidate.name] = ShortTest(candidate.name, candidate.subtask, produced.shortfall)
        label = candidate.place.file if candidate.stored else self.illegal_path(candidate)
        made = _Made(candidate, produced.input, self.validator.examine(produced.input, label), produced.remarks)
        if self.needs_mending(made) and (mended := self.validator.mend(made.input)):
            made = replace(made, input=mended[0], examined=self.validator.examine(mended[0], label), mended=mended[1])
        if self.problem.spec is None:  # A declared input is ASCII.
            require_utf8_input(self.engine.store, made.input, candidate.place, self.problem.imported)
        return made

    def needs_mending(self, made: _Made) -> bool:
        refusing = (subtask for subtask in self.problem.subtasks if subtask.name not in made.examined.subtasks)
        if made.examined.error or any(_listed(made.candidate, subtask) for subtask in refusing):
            return True
        if self.problem.spec or made.candidate.is_frozen:
            return False
        # An imported test's answer was made from these very bytes.
        return has_mark(made.input) or not self.problem.imported

    def illegal_path(self, candidate: Candidate) -> str:
        return f"out/{self.problem.id}/illegal/{candidate.name}.in"

    def is_legal(self, made: _Made) -> bool:
        candidate, error = made.candidate, made.examined.error
        if error is None:
            return True
        if candidate.kind == "found":
            message = f"this find is no longer legal, and is not shipped: {error.message}"
            error = replace(error, level="warning", message=message, hint="delete it, or change it to fit")
        elif not candidate.stored:
            self.suite.illegal[candidate.name] = made.input
            error = replace(error, message=f"{error.message}\nfrom {candidate.place}, {candidate.origin}")
        self.suite.diagnostics.append(error)
        return False

    def distinct(self, tests: Sequence[_Made]) -> Iterator[_Made]:
        first: dict[str, _Made] = {}
        taken = {made.input.digest for made in tests}
        for made in tests:
            candidate = made.candidate
            earlier = first.setdefault(made.input.digest, made)
            repeats = f"is the same input as `{earlier.candidate.name}`"
            if earlier is made:
                yield made
            elif earlier.candidate.kind == "sample" != candidate.kind and self.problem.subtasks:
                first[made.input.digest] = made  # Samples are not scored, so this one still adds something.
                yield made
            elif spare := self.spare_for(candidate, taken):
                taken.add(spare.input.digest)
                yield spare
            elif candidate.kind in ("sample", "stored") or candidate.row or self.bears_on_score(made, earlier):
                self.remark("warning", candidate, repeats)
                yield made
            elif candidate.kind == "requested":
                self.remark("warning", candidate, f"{repeats}, and is left out")

    def bears_on_score(self, made: _Made, earlier: _Made) -> bool:
        """Whether leaving out a repeat would take a test from a subtask, or change an imported problem's weights."""
        if made.candidate.kind != "requested" or not self.problem.subtasks:
            return False
        return self.problem.imported or not set(self.subtasks_of(made)) <= set(self.subtasks_of(earlier))

    def spare_for(self, candidate: Candidate, taken: Collection[str]) -> _Made | None:
        """Another legal input from the same recipe, under this candidate's name."""
        spent = 0
        for spare in candidate.spares or ():
            with suppress(Starved, Rejected):  # The recipe's own seeds have not failed.
                if made := self.make_one(replace(spare, name=candidate.name)):
                    if not made.examined.error and made.input.digest not in taken:
                        return made
                    spent += made.input.size
            if spent > _SPARE_BYTES:
                break
        return None

    def has_subtask(self, made: _Made) -> bool:
        candidate = made.candidate
        for subtask in self.problem.subtasks:
            if _listed(candidate, subtask) and subtask.name not in made.examined.subtasks:
                self.remark("error", candidate, f"is listed in the subtask `{subtask.name}`, but does not satisfy it")
        if not self.problem.subtasks or candidate.kind == "sample" or self.subtasks_of(made):
            return True
        if candidate.kind != "planned":
            self.remark("warning" if candidate.kind == "found" else "error", candidate, "belongs to no subtask")
        return False

    def subtasks_of(self, made: _Made) -> tuple[str, ...]:
        def admits(subtask: Subtask) -> bool:
            if made.candidate.row:
                return _listed(made.candidate, subtask)
            has_rules = subtask.spec is not self.problem.spec or bool(subtask.validators)
            by_tool = made.candidate.kind in ("planned", "found")
            return subtask.tests is None or _listed(made.candidate, subtask) or (has_rules and by_tool)

        return tuple(
            each.name for each in self.problem.subtasks if each.name in made.examined.subtasks and admits(each)
        )

    def name(self, tests: Sequence[_Made]) -> None:
        suite, put = self.suite, self.engine.store.put_file
        suite.bounds = dict.fromkeys(self.validator.bounds)
        for number, made in enumerate(tests, 1):
            candidate, stored = made.candidate, made.candidate.stored
            prefix = f"{number:0{max(2, len(str(len(tests))))}}"
            if self.problem.rows:
                prefix = point_prefix(self.problem, candidate.point or 0)
            # A stored test, an imported one above all, may have this very number already.
            name = candidate.name if candidate.name.partition("-")[0] == prefix else f"{prefix}-{candidate.name}"
            test = Test(
                name,
                made.input,
                answer=None,
                sample=candidate.kind == "sample",
                source_name=stored.name if stored else candidate.name,
                origin=candidate.origin,
                subtasks=self.subtasks_of(made),
                transcript=put(stored.transcript) if stored and stored.transcript else None,
                point=candidate.point,
                big=candidate.kind == "sample" and candidate.row is not None,
                is_filler=bool(candidate.filler),
            )
            suite.tests.append(test)
            if stored and stored.answer:
                suite.given[name] = put(stored.answer)
            suite.bounds |= {bound: name for bound in made.examined.reached if suite.bounds[bound] is None}

    def remark(self, level: Level, candidate: Candidate, text: str) -> None:
        self.suite.diagnostics.append(Diagnostic(level, f"the test `{candidate.name}` {text}", candidate.place))


def _listed(candidate: Candidate, subtask: Subtask) -> bool:
    if candidate.row:
        return candidate.row == subtask.name
    name = candidate.stored.name if candidate.stored else candidate.name
    return candidate.kind != "sample" and any(fnmatchcase(name, pattern) for pattern in subtask.tests or ())


def _mending_notes(tests: Sequence[_Made]) -> Iterator[Diagnostic]:
    """One for each kind of fault: tests that were saved on Windows all have the same."""
    for fault in dict.fromkeys(made.mended for made in tests if made.mended):
        first, *others = (made.candidate for made in tests if made.mended == fault)
        more = f", here and in {len(others)} more" if others else ""
        yield Diagnostic("note", f"mended in the shipped copy{more}: {fault}", first.place)

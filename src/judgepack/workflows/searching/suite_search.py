"""The search that `harden` makes, from the suite as it is to the tests worth adding."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from contextlib import suppress

from judgepack.engine.engine import Engine
from judgepack.finished import Finished, Test
from judgepack.judging.expectations import FAILURES
from judgepack.judging.spread import kinds_of_tests, overall
from judgepack.progress import Progress
from judgepack.search.baseline import take_in, try_mutants
from judgepack.search.breeding import EDITABLE
from judgepack.search.budget import Budget
from judgepack.search.comparing import ComparedSolution
from judgepack.search.explore import all_strategies, explore
from judgepack.search.goals import BOUND, SIGNALS, Signal, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution, instrument
from judgepack.search.packing import packed
from judgepack.search.selection import Pick, Room, note_comparative_goals, select
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workflows.examining.examine import next_suite
from judgepack.workflows.examining.solutions import judge_solutions
from judgepack.workflows.searching.rows import RowSearch
from judgepack.workflows.searching.setup import Stage, generators, open_evaluator
from judgepack.workspace.model import MIB, Folder, Problem

MAX_TESTS = 100
"""In the whole suite; several judges take no more."""
COMFORTABLE_TESTS = 85
MAX_ADDED_SIZE = 16 * MIB
MAX_SUITE_SIZE = 90 * MIB
"""Under the lowest cap of any judge."""
MAX_INSTRUMENTED = 2


class Search:
    """One run of the search, from which tests can then be chosen."""

    def __init__(self, engine: Engine, problem: Problem, budget: Budget, progress: Progress) -> None:
        self.engine, self.problem, self.budget, self.progress = engine, problem, budget, progress
        self.evaluator = open_evaluator(engine, problem, budget, progress)
        self.finished: Finished = next_suite(engine, problem, progress)
        self.rows = RowSearch(self.evaluator, self.finished.tests) if problem.rows else None
        self.evaluator.scopes_of = self.rows.scopes if self.rows else None
        self.evaluator.comparer.solutions += self._unbroken()
        self.suite_answers = overall(kinds_of_tests(engine, problem, self.finished.tests))
        self.suite: list[Trial] = []
        self.candidates: list[Trial] = []
        self.suite_fully_tried = False
        self.interrupted = True

    def _unbroken(self) -> Iterator[ComparedSolution]:
        """The declared wrong solutions that the suite does not yet reject as it should."""
        if all(each.folder.is_right for each in self.problem.solutions):
            return
        for judged in judge_solutions(self.engine, self.finished, self.progress).judged:
            solution = judged.solution
            if solution and judged.results and not judged.as_expected and not solution.folder.is_right:
                program, is_slow = (
                    self.evaluator.judge.compile(solution.path),
                    solution.folder is Folder.TIME_LIMIT_EXCEEDED,
                )
                yield ComparedSolution(
                    solution.name, program, "slow" if is_slow else "wrong", FAILURES[solution.folder]
                )

    def run(self) -> None:
        """Ctrl-C ends the search early, and loses nothing."""
        evaluator, name, length = self.evaluator, self.problem.id, self.budget.length
        clock, tests = evaluator.clock, self.finished.tests
        began = clock.now()
        with suppress(KeyboardInterrupt):
            # Measuring the suite as it is may take a third of the time.
            self.progress(f"{name}: mutants", 0, 2)
            self._instrument(clock.real(began + 0.1 * length))
            self.progress(f"{name}: mutants", 1, 2)
            self.suite = take_in(evaluator, tests, clock.now() + 0.12 * length)
            complete = try_mutants(evaluator, self.suite, clock.now() + 0.1 * length)
            self.suite_fully_tried = complete and len(self.suite) == len(tests)
            self.progress(f"{name}: mutants", 2, 2)
            # The last tenth is for choosing. However long the above took, some time is left to search.
            seconds = max(began + 0.9 * length - clock.now(), 0.4 * length)
            stage = Stage(f"{name}: searching", evaluator, self.budget, 1, seconds, self.progress)
            strategies = all_strategies(evaluator, generators(evaluator))
            strategies += self.rows.strategies() if self.rows else []
            explore(evaluator, strategies, self.budget.seed, stage.is_over)
            self.interrupted = False
        note_comparative_goals(evaluator.pool.trials, evaluator.instrumented)
        source, self.candidates = evaluator.declaration, evaluator.pool.trials
        if source and source.spec.cases and not self.rows:
            self.candidates = packed(evaluator, source, Rng(self.budget.seed))
        self._note_bounds()

    def _instrument(self, deadline: float) -> None:
        """The reference, and the accepted solution least like it: one in another language if there is any."""
        done, comparer = self.evaluator.instrumented, self.evaluator.comparer
        language = comparer.reference.program.language.name
        others = [each for each in comparer.solutions if each.role == "right" and each is not comparer.reference]
        for solution in (comparer.reference, *sorted(others, key=lambda each: each.program.language.name == language)):
            if len(done) < MAX_INSTRUMENTED and (not done or time.monotonic() < deadline + 2):
                probed = instrument(self.evaluator.judge, solution, deadline)
                if probed and self._behaves(probed):
                    done.append(probed)

    def _behaves(self, probed: InstrumentedSolution) -> bool:
        """Whether the probed copy still solves the smallest tests."""

        def solves(test: Test) -> bool:
            assert test.answer
            data = test.input.path.read_bytes()
            run = probed.trace(data, 1)
            return bool(run and self.evaluator.judge.accepts(data, run.output, test.answer.path.read_bytes()))

        return all(map(solves, sorted(self.finished.tests, key=lambda test: test.input.size)[:2]))

    def _note_bounds(self) -> None:
        spec = self.problem.spec
        if not spec or all(self.finished.bounds.values()):
            return
        reader = Reader(spec)
        for trial in self.candidates:
            for index in reader.reached(trial.data) if len(trial.data) < EDITABLE and not trial.in_suite else ():
                if self.finished.bounds.get(label := spec.bounds[index].label, "") is None:
                    trial.meet(BOUND, label, f"reaches the bound {label}")

    def choose(self, room: Room, signals: Collection[Signal] = SIGNALS) -> list[Pick]:
        """Only inputs that every right solution has really passed."""
        picks = list(select(self.candidates, room, signals))
        sound = self.engine.map(lambda pick: self.evaluator.verify(pick.trial), picks)
        return [pick for pick, is_sound in zip(picks, sound, strict=True) if is_sound]

    def room(self, most_tests: int | None = None) -> Room:
        tests = self.finished.tests
        most = most_tests or MAX_TESTS
        used = sum(test.input.size + (test.answer.size if test.answer else 0) for test in tests)
        size = max(MIB, min(MAX_ADDED_SIZE, MAX_SUITE_SIZE - used))
        return Room(most - len(tests), most * COMFORTABLE_TESTS // MAX_TESTS - len(tests), size)

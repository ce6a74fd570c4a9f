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
from judgepack.search.explore import all_strategies, explore
from judgepack.search.lab import Rival
from judgepack.search.packing import packed
from judgepack.search.selection import Budget, Pick, note_comparative_goals, select
from judgepack.search.subject import Subject, study
from judgepack.search.trial import BOUND, SIGNALS, Signal, Trial
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workflows.build import next_suite
from judgepack.workflows.searching import generators, open_lab, until
from judgepack.workflows.solutions import judge_solutions
from judgepack.workspace.model import MIB, Folder, Problem

MAX_TESTS = 100
"""In the whole suite; several judges take no more."""
COMFORTABLE_TESTS = 85
MAX_ADDED_SIZE = 16 * MIB
MAX_SUITE_SIZE = 90 * MIB
"""Under the lowest cap of any judge."""
MAX_SUBJECTS = 2


class Search:
    """One run of the search, from which tests can then be chosen."""

    def __init__(self, engine: Engine, problem: Problem, progress: Progress) -> None:
        self.engine, self.problem, self.progress = engine, problem, progress
        self.lab = open_lab(engine, problem, progress)
        self.finished: Finished = next_suite(engine, problem, progress)
        self.lab.rivals += self._unbroken()
        self.suite_answers = overall(kinds_of_tests(engine, problem, self.finished.tests))
        self.suite: list[Trial] = []
        self.candidates: list[Trial] = []
        self.suite_fully_tried = False
        self.interrupted = True

    def _unbroken(self) -> Iterator[Rival]:
        """The declared wrong solutions that the suite does not yet reject as it should."""
        if all(each.folder.is_right for each in self.problem.solutions):
            return
        for judged in judge_solutions(self.engine, self.finished, self.progress).judged:
            solution = judged.solution
            if solution and judged.results and not judged.as_expected and not solution.folder.is_right:
                role = "slow" if solution.folder is Folder.TIME_LIMIT_EXCEEDED else "wrong"
                yield Rival(solution.name, self.lab.judge.compile(solution.path), role, FAILURES[solution.folder])  # type: ignore[arg-type]

    def run(self, seconds: float, seed: int) -> None:
        """Ctrl-C ends the search early, and loses nothing."""
        lab, name, began = self.lab, self.problem.id, time.monotonic()
        with suppress(KeyboardInterrupt):
            self.progress(f"{name}: mutants", 0, 2)
            self._study(began + 0.1 * seconds)
            self.progress(f"{name}: mutants", 1, 2)
            tests = self.finished.tests
            self.suite = take_in(lab, tests, time.monotonic() + 0.12 * seconds)
            complete = try_mutants(lab, self.suite, time.monotonic() + 0.1 * seconds)
            self.suite_fully_tried = complete and len(self.suite) == len(tests)
            self.progress(f"{name}: mutants", 2, 2)
            deadline = max(began + 0.9 * seconds, time.monotonic() + 0.4 * seconds)
            strategies = all_strategies(lab, generators(self.engine, self.problem))
            explore(lab, strategies, seed, until(deadline, f"{name}: searching", self.progress))
            self.interrupted = False
        note_comparative_goals(lab.pool.trials, lab.subjects)
        spec = self.problem.spec
        self.candidates = packed(lab, spec, Rng(seed)) if spec and spec.cases else lab.pool.trials
        self._note_bounds()

    def _study(self, deadline: float) -> None:
        """The reference, and the accepted solution least like it: one in another language if there is any."""
        lab = self.lab
        language = lab.reference.program.language.name
        others = sorted(
            (rival for rival in lab.rivals if rival.role == "right" and rival is not lab.reference),
            key=lambda rival: rival.program.language.name == language,
        )
        solutions = {solution.name: solution for solution in self.problem.solutions}
        for rival in (lab.reference, *others):
            if len(lab.subjects) < MAX_SUBJECTS and (not lab.subjects or time.monotonic() < deadline + 2):
                subject = study(lab.judge, solutions[rival.name], rival.program.language.name, deadline)
                lab.subjects += [subject] if subject and self._behaves(subject) else []

    def _behaves(self, subject: Subject) -> bool:
        """Whether the probed copy still solves the smallest tests."""

        def solves(test: Test) -> bool:
            assert test.answer
            data = test.input.path.read_bytes()
            run = subject.trace(data, 1)
            return bool(run and self.lab.judge.accepts(data, run.output, test.answer.path.read_bytes()))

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

    def choose(self, budget: Budget, signals: Collection[Signal] = SIGNALS) -> list[Pick]:
        """Only inputs that every right solution has really passed."""
        picks = list(select(self.candidates, budget, signals))
        sound = self.engine.map(lambda pick: self.lab.verify(pick.trial), picks)
        return [pick for pick, is_sound in zip(picks, sound, strict=True) if is_sound]

    def budget(self, most_tests: int | None = None) -> Budget:
        tests = self.finished.tests
        most = most_tests or MAX_TESTS
        used = sum(test.input.size + (test.answer.size if test.answer else 0) for test in tests)
        room = max(MIB, min(MAX_ADDED_SIZE, MAX_SUITE_SIZE - used))
        return Budget(most - len(tests), most * COMFORTABLE_TESTS // MAX_TESTS - len(tests), room)

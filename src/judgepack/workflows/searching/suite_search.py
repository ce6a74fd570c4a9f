"""The search that `harden` makes, from the suite as it is to the tests worth adding."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Sequence

from judgepack.engine.engine import Engine
from judgepack.finished import Finished, Test
from judgepack.judging.expectations import FAILURES, unmet
from judgepack.judging.lucky_points import lucky_points
from judgepack.judging.spread import kinds_of_tests, overall
from judgepack.judging.suite import judge_suite
from judgepack.search.baseline import take_in, try_mutants, try_survivors
from judgepack.search.comparing import ComparedRole, ComparedSolution
from judgepack.search.explore import Strategy, guided, keeping_pace
from judgepack.search.extremes import ExtremeAnswers
from judgepack.search.full_files import FullFiles
from judgepack.search.goals import SIGNALS, SMALL, Trial
from judgepack.search.invariance import Invariance
from judgepack.search.lapses import Lapses
from judgepack.search.mutation.instrumented import InstrumentedSolution, instrument
from judgepack.search.packing import Packer
from judgepack.search.parameters import Parameters
from judgepack.search.records import EnlargedRecords, RecordEdits
from judgepack.search.selection import Pick, Room, note_comparative_goals, select
from judgepack.search.tiny import TinyInputs
from judgepack.search.traits import full_size
from judgepack.search.workloads import Workloads
from judgepack.shapes.rng import Rng
from judgepack.workflows.examining.examine import next_suite
from judgepack.workflows.inputs.candidates import MAX_TESTS
from judgepack.workflows.searching.replacing import Replacement, Replacer
from judgepack.workflows.searching.rows import RowSearch
from judgepack.workflows.searching.setup import Schedule, open_evaluator
from judgepack.workflows.searching.timetable import Timetable
from judgepack.workspace.contents import is_outputs
from judgepack.workspace.model import MIB, Folder, Problem, Solution

_SPARE_PERCENT = 5
"""Of a suite's places. They stay free for inputs that reject wrong solutions which the setter writes later."""
MAX_ADDED_SIZE = 16 * MIB
MAX_SUITE_SIZE = 90 * MIB
"""Under the lowest cap of any judge."""
MAX_INSTRUMENTED = 2
"""Each further one takes time from the first, and four rejected no more real wrong solutions than two."""
_SECOND_CHOICE, _SECOND_PACKING = 0.5, 1
"""How long choosing again takes, against the first time.

Many picks have already met the witnesses, but new cases have to be packed, and packing gets only half of that time.
"""
_WORTH_A_ROUND = 0.05


class Search:
    """One run of the search, from which tests are then chosen."""

    def __init__(self, engine: Engine, problem: Problem, schedule: Schedule, without: Collection[str] = ()) -> None:
        self.engine, self.problem, self.schedule, self.progress = engine, problem, schedule, schedule.progress
        with schedule.preparing(problem):
            self.evaluator = open_evaluator(engine, problem, schedule, without=without)
            self.invariance = Invariance(self.evaluator, problem.spec) if problem.spec else None
            self.finished: Finished = next_suite(engine, problem, self.progress)
            self.rows = RowSearch(self.evaluator, self.finished.tests) if problem.rows else None
            self.evaluator.scopes_of = self.rows.scopes if self.rows else None
            self.evaluator.comparer.solutions += self._unbroken()
            answers = kinds_of_tests(engine, problem, self.finished.tests)
            self.suite_answers = overall(answers)
            self.evaluator.outcomes.note({kind for each in answers for kind in each})
            self.evaluator.full_size = full_size([test.input.size for test in self.finished.tests])
        self.timetable = Timetable(schedule.used if schedule.is_timed else 0, self._has_news)
        self._packer = Packer(self.evaluator)
        self.suite: list[Trial] = []
        self.candidates: list[Trial] = []
        self.swaps: list[Replacement] = []
        """For a problem with `points`: the test that each pick replaces."""
        self.suite_fully_tried = False
        self.unverified = 0
        """Inputs that would have been kept, had there been time to ask every witness."""

    def _unbroken(self) -> Iterator[ComparedSolution]:
        """The declared wrong solutions that the suite does not yet reject as it should."""
        judge, tests = self.evaluator.judge, self.finished.tests

        def unbroken(solution: Solution) -> ComparedSolution | None:
            if is_outputs(solution.path) or not (program := judge.compile_if_usable(solution)):
                return None
            judged = judge_suite(judge, program, tests, solution.name, solution)
            is_unmet = any(said.level == "error" for said in unmet(self.problem, tests, solution, judged))
            if not (is_unmet or lucky_points(self.problem, tests, solution, judged)):
                return None
            role: ComparedRole = "slow" if solution.folder is Folder.TIME_LIMIT_EXCEEDED else "wrong"
            return ComparedSolution(solution.name, solution.path, program, role, FAILURES[solution.folder])

        declared = [each for each in self.problem.solutions if not each.folder.is_right]
        return filter(None, self.engine.map(unbroken, declared))

    def run(self, room: Room) -> list[Pick]:
        """The tests worth adding. Ctrl-C ends the search early, and loses nothing."""
        schedule, timetable = self.schedule, self.timetable
        strategies: list[Strategy] = []
        with schedule.interruptible():
            self._measure_suite()
            strategies = self._strategies()
            self._explore(strategies, timetable.first_round_end if schedule.is_timed else 1)
        # How long choosing takes depends on the witnesses and the sizes, so it is tried while there is time to spare.
        began = schedule.used
        picks = schedule.finish(lambda: self.choose(room))
        again = _SECOND_PACKING if self.problem.spec and self.problem.spec.cases else _SECOND_CHOICE
        end = timetable.choosing_end - again * (schedule.used - began)
        if schedule.is_timed and not schedule.interrupted and end - schedule.used > _WORTH_A_ROUND:
            with schedule.interruptible():
                self._explore(strategies, end)
            picks = schedule.finish(lambda: self.choose(room))
        with schedule.interruptible(), schedule.until(timetable.survivors_end(schedule.used)):
            try_survivors(self.evaluator, self.suite, [pick.trial for pick in picks])
        return picks

    def _has_news(self) -> bool:
        return bool(self.evaluator.comparer.failures or (self.invariance and self.invariance.has_doubts))

    def _measure_suite(self) -> None:
        evaluator, tests, schedule = self.evaluator, self.finished.tests, self.schedule
        clock, left = evaluator.clock, (1 - self.timetable.prepared_at) * schedule.budget.length
        self.progress(f"{self.problem.id}: mutants", 0, 2)
        with schedule.until(self.timetable.measuring_end):
            self._instrument(clock.deadline(0.1 * left))
            self.progress(f"{self.problem.id}: mutants", 1, 2)
            take_in(evaluator, tests, clock.now() + 0.1 * left)
            trials = [trial for trial in evaluator.pool.trials if trial.in_suite]
            is_complete = try_mutants(evaluator, trials, clock.now() + 0.08 * left)
            self.suite_fully_tried = is_complete and len(trials) == len(tests)
        self.progress(f"{self.problem.id}: mutants", 2, 2)
        evaluator.spending.restart()

    def _strategies(self) -> list[Strategy]:
        evaluator = self.evaluator
        strategies = guided(evaluator) + (self.rows.strategies() if self.rows else [])
        if (source := evaluator.declaration) and "enumeration" not in evaluator.without:
            in_order = TinyInputs(evaluator, source).keep_smallest
            strategies += [Strategy("enumeration", in_order, 6), keeping_pace(in_order)]
        if source:
            strategies.append(Strategy("extreme answers", RecordEdits(evaluator, source).step, 5))
            strategies.append(Strategy("parameters", Parameters(evaluator, source, self.finished.tests).step, 60))
        if source and source.has_lengths and evaluator.instrumented:
            workloads = Workloads(evaluator, source, evaluator.instrumented[0], self.finished.tests)
            strategies.append(Strategy("workloads", workloads.step, 25))
        if source and source.has_lengths:
            strategies.append(Strategy("extreme answers", ExtremeAnswers(evaluator, source).step, 15))
            strategies.append(Strategy("enlarged records", EnlargedRecords(evaluator, source).step, 5))
        if source and source.spec.cases and not self.rows:
            strategies.append(Strategy("full files", FullFiles(evaluator, source).step, 25))
        if evaluator.kills_mutants and not self.rows:
            strategies += [Strategy("lapse", Lapses(evaluator, each).step, 30) for each in evaluator.instrumented]
        if self.invariance:
            strategies.append(
                Strategy("invariance", self.invariance.try_change, 10 if self.problem.unchanged_by else 3)
            )
        return strategies

    def _explore(self, strategies: Sequence[Strategy], end: float) -> None:
        self.schedule.explore(f"{self.problem.id}: searching", self.evaluator, strategies, end)

    def _instrument(self, deadline: float) -> None:
        """The reference, and the accepted solution least like it: one in another language if there is any."""
        evaluator, comparer = self.evaluator, self.evaluator.comparer
        done, language = evaluator.instrumented, comparer.reference.program.language.name
        others = [each for each in comparer.solutions if each.role == "right" and each is not comparer.reference]
        for solution in (comparer.reference, *sorted(others, key=lambda each: each.program.language.name == language)):
            if len(done) < MAX_INSTRUMENTED and (not done or time.monotonic() < deadline + 2):
                probed = instrument(evaluator.checker, solution, deadline)
                if probed and self._behaves(probed):
                    done.append(probed)
        for solution in comparer.solutions:
            if solution.role == "wrong":
                solution.make_copy(evaluator.judge)
            elif solution.role == "slow" and (probed := instrument(evaluator.checker, solution, None)):
                evaluator.counted[solution] = probed

    def _behaves(self, probed: InstrumentedSolution) -> bool:
        """Whether the probed copy still solves the small tests. One that does not would mislead the whole search."""

        def solves(test: Test, seconds: float) -> bool | None:
            """None if it does not end well in that time."""
            assert test.answer
            data, answer = test.input.path.read_bytes(), test.answer.path.read_bytes()
            run = probed.trace(data, seconds)
            return self.evaluator.checker.surely_accepts(data, run.output, answer) if run else None

        tests = sorted(self.finished.tests, key=lambda test: test.input.size)
        if not all(solves(test, 3) for test in tests[:2]):
            return False
        for test in tests[2:]:
            if test.input.size > SMALL // 8 or (is_solved := solves(test, 0.05)) is None:
                break
            if not is_solved:
                return False
        return True

    def _note_bounds(self) -> None:
        unreached = {label for label, test in self.finished.bounds.items() if test is None}
        if bound_goals := self.evaluator.bound_goals:
            for trial in self.candidates:
                bound_goals.note_unreached(trial, unreached)

    def choose(self, room: Room) -> list[Pick]:
        """Only inputs that every right solution has really passed."""
        evaluator, name = self.evaluator, f"{self.problem.id}: choosing"
        self.progress(name, 0, 1)
        self.suite = [trial for trial in evaluator.pool.trials if trial.in_suite]
        note_comparative_goals(list(evaluator.pool.trials), evaluator.instrumented)
        halfway = (self.schedule.used + self.timetable.choosing_end) / 2
        if not self.rows:
            with self.schedule.until(halfway):
                self._packer.pack(Rng(self.schedule.budget.seed))
        self.candidates = self._packer.candidates
        with self.schedule.until(halfway):
            self._note_bounds()
        picks = self._replacements(self.rows) if self.rows else self._additions(room)
        self.progress(name, 1, 1)
        return picks

    def _additions(self, room: Room) -> list[Pick]:
        signals = [signal for signal in SIGNALS if signal not in self.evaluator.without]
        picks = list(select([trial for trial in self.candidates if trial.is_sound is not False], room, signals))
        # One large input can take all the time that is left, in which every small one could have been checked.
        small_first = sorted(picks, key=lambda pick: len(pick.trial.data) > SMALL)
        with self.schedule.until(self.timetable.checking_end):
            self.engine.map(lambda pick: self.evaluator.verify(pick.trial), small_first)
        self.unverified = sum(pick.trial.is_sound is None for pick in picks)
        if all(pick.trial.is_sound for pick in picks):
            return picks
        return list(select([trial for trial in self.candidates if trial.in_suite or trial.is_sound], room, signals))

    def _replacements(self, rows: RowSearch) -> list[Pick]:
        swaps: list[Replacement] = []
        with self.schedule.until(self.timetable.checking_end):
            for swap in Replacer(rows).improvements(self.suite, self.candidates):
                swaps.append(swap)
            self.swaps = swaps
        self.swaps = max(swaps, self.swaps, key=len)
        return [swap.pick for swap in self.swaps]

    def room(self, most_tests: int | None = None) -> Room:
        tests = self.finished.tests
        most = most_tests or MAX_TESTS
        used = sum(test.input.size + (test.answer.size if test.answer else 0) for test in tests)
        size = max(MIB, min(MAX_ADDED_SIZE, MAX_SUITE_SIZE - used))
        free = most - len(tests)
        # A build leaves out fillers to stay within MAX_TESTS, so their places are spare ones too.
        places = max(free + (sum(test.is_filler for test in tests) if most >= MAX_TESTS else 0), 0)
        ordinary = max(min(free, places - most * _SPARE_PERCENT // 100), 0)
        return Room(ordinary, size, places - ordinary, max(MAX_SUITE_SIZE - used, MAX_ADDED_SIZE) - size)

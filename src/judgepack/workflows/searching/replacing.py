"""Which tests of a problem with `points` give way to what a search has found. No point is ever added."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

from judgepack.diagnostics import Diagnostic, Undecided
from judgepack.engine.model import Program
from judgepack.finished import Test, Verdict
from judgepack.progress import Progress
from judgepack.search.comparing import Failure
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import WRONG, Goal, Trial
from judgepack.search.selection import Pick
from judgepack.search.sources import Draw
from judgepack.shapes.rng import Rng
from judgepack.workflows.examining.examine import next_suite
from judgepack.workflows.inputs.points.numbering import label_for, with_number
from judgepack.workflows.inputs.points.placing import replaceable
from judgepack.workflows.inputs.stored import stored_input
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.searching.counterexamples import Counterexample
from judgepack.workflows.searching.finds import keep
from judgepack.workflows.searching.rows import RowSearch
from judgepack.workspace.model import PointRow, StoredTest

_SIGNALS = ("wrong", "mutant", "answer")
"""A planned test has strengths that no search measures, so mere variety does not replace it."""
_LEAST_WORTH = 4.0
"""What a find must add, in the weights of goals, to replace a test."""
_MOST_REFUSALS = 6
"""For each row: every candidate that is looked at costs a run of each solution."""
_TRIES_FOR_ROW = 12
_BREAKS = "breaks"


@dataclass(frozen=True)
class Replacement:
    point: int
    pick: Pick
    replaced: Trial


class Replacer:
    def __init__(self, search: RowSearch) -> None:
        self._search = search
        self._evaluator = search.evaluator
        self._judge = search.evaluator.judge

    def improvements(self, suite: Sequence[Trial], found: Sequence[Trial]) -> Iterator[Replacement]:
        """`suite` has the tests that were measured. The last rows, which are the hardest, choose first."""
        by_name = {trial.draw.origin: trial for trial in suite}
        unused = [trial for trial in found if not trial.in_suite]
        for row in reversed(self._search.rows):
            tests = (self._search.points[number] for number in row.numbers)
            measured = {test.point: by_name[test.name] for test in tests if test.point and test.name in by_name}
            yield from self._improve(row, measured, unused)

    def _improve(self, row: PointRow, current: dict[int, Trial], unused: list[Trial]) -> Iterator[Replacement]:
        """Each time, the swap that adds most to what the row's other tests show."""
        free = [number for number in current if self._is_free(self._search.points[number])]
        candidates = [trial for trial in unused if row.name in trial.scopes]
        refused: set[tuple[int, Trial]] = set()
        while len(refused) < _MOST_REFUSALS:
            met = Counter(goal for trial in current.values() for goal in _goals(trial, row))
            swaps = [
                (self._gain(row, number, trial, current[number], met), number, trial)
                for number in free
                for trial in candidates
                if (number, trial) not in refused and not _leaves_one_answer(current, number, trial)
            ]
            swaps = [swap for swap in swaps if swap[0] >= _LEAST_WORTH]
            if not swaps:
                return
            _, number, trial = max(swaps, key=lambda swap: swap[:2])
            if not (self._evaluator.verify(trial) and self._rejects_as_many(row, number, trial.data, trial.answer)):
                refused.add((number, trial))
                continue
            added = (goal for goal in _goals(trial, row) if not met[goal] or goal.kind is WRONG)
            goals = sorted(added, key=lambda goal: (-goal.kind.first, goal.reason))
            yield Replacement(number, Pick(trial, goals), current[number])
            current[number] = trial
            free.remove(number)
            candidates.remove(trial)
            unused.remove(trial)

    def _gain(self, row: PointRow, number: int, new: Trial, old: Trial, met: Counter[Goal]) -> float:
        """Each point that a wrong solution passes is score that it should not have, whatever the other points do."""
        ours, theirs = _goals(new, row), _goals(old, row)
        rejected = [goal for goal in ours if goal.kind is WRONG and self._passes(str(goal.key), number)]
        if not rejected and (number not in replaceable(row) or number in self._at_bounds):
            return 0
        won = [goal for goal in ours if not met[goal] and goal.kind is not WRONG]
        lost = [goal for goal in theirs - ours if met[goal] == 1 and goal.kind is not WRONG]
        if not any(goal.kind.first >= _LEAST_WORTH for goal in (*rejected, *won)):
            return 0
        return math.fsum([*(goal.kind.first for goal in (*rejected, *won)), *(-goal.kind.first for goal in lost)])

    def _passes(self, solution: str, number: int) -> bool:
        program = self._fallible.get(solution)
        return program is not None and self._accepts(program, self._search.points[number])

    def _accepts(self, program: Program, test: Test) -> bool:
        assert test.answer
        return self._judge.run(program, test.input, test.answer).result.verdict == Verdict.AC

    def _rejects_as_many(self, row: PointRow, number: int, data: bytes, answer: bytes) -> bool:
        """Whether every declared wrong or partial solution that fails this point fails the new input too."""
        judge = self._judge
        return not any(
            judge.run_uncached(program, with_number(data, row, number), answer, judge.time_limit(program)).passed
            for name, program in self._fallible.items()
            if not self._passes(name, number)
        )

    @cached_property
    def _fallible(self) -> dict[str, Program]:
        solutions = (each for each in self._search.problem.solutions if not each.folder.is_right)
        return {each.name: program for each in solutions if (program := self._judge.compile_if_usable(each))}

    @cached_property
    def _at_bounds(self) -> set[int]:
        """The points that are the first to reach some bound."""
        first: dict[str, int] = {}
        with closing(InputValidator(self._judge.engine, self._search.problem)) as validator:
            for number, test in self._search.points.items():
                first = dict.fromkeys(validator.examine(test.input, test.name).reached, number) | first
        return set(first.values())

    def _is_free(self, test: Test) -> bool:
        """The setter's own tests stay, and so do the inputs on which a solution was seen to fail."""
        is_counterexample = test.origin.startswith("found/") and f"{_BREAKS}-" in test.source_name
        return not test.origin.startswith("tests/") and not is_counterexample

    def seat(self, failure: Failure, smallest: Draw, seed: int) -> Diagnostic:
        """Gives a point to an input on which this solution fails, unless one of the points rejects it already."""
        search, solution = self._search, failure.solution
        for number, test in search.points.items():
            if not self._accepts(solution.program, test):
                return Diagnostic("note", f"{solution.name} already fails point {number}")
        for row, draw in self._failing_candidates(failure, smallest, Rng(seed)):
            if row.name not in search.scopes(draw.data) or not self._evaluator.is_legal(draw.data, None):
                continue
            found = self._evaluator.comparer.failure(solution, draw)
            if not (found and found.answer is not None) or self._evaluator.comparer.doubts(found):
                continue
            for number in sorted(replaceable(row), key=lambda number: (number in self._at_bounds, -number)):
                if self._is_free(search.points[number]) and self._rejects_as_many(row, number, draw.data, found.answer):
                    reason = f"{solution.name} got {found.attempt.result.verdict} on it"
                    path = keep(search.problem, label_for(search.problem, number, _BREAKS), draw.data, reason)
                    message = f"it also fails on {search.problem.workspace.show(path)}, which replaces point {number}"
                    return Diagnostic("note", message)
        message = f"{solution.name} passes every point, and no input was found that fails it and is fit for a row"
        return Diagnostic("warning", message, hint="to ship the small one all the same, move it to tests/")

    def _failing_candidates(self, failure: Failure, smallest: Draw, rng: Rng) -> Iterator[tuple[PointRow, Draw]]:
        rows = self._search.rows[::-1]
        yield from ((row, draw) for draw in (smallest, failure.draw) for row in rows)
        for turn in range(_TRIES_FOR_ROW):
            for row in rows:
                start = (smallest, failure.draw, None)[turn % 3]
                yield from ((row, draw) for draw in self._search.draws(row, start, rng))


def seat_counterexamples(
    evaluator: Evaluator, kept: Sequence[Counterexample], seed: int, progress: Progress
) -> list[Diagnostic]:
    """After `stress`. Where one of the jury's right solutions has failed, that must be settled first."""
    failures = list(evaluator.comparer.failures.values())
    if len(kept) != 1 or not kept[0].path or any(each.solution.witness for each in failures):
        return []
    engine, problem = evaluator.judge.engine, evaluator.judge.problem
    find = StoredTest("", problem.workspace.home / kept[0].path)
    smallest = evaluator.of_input(stored_input(engine, problem, find).path.read_bytes(), "a counterexample")
    try:
        tests = next_suite(engine, problem, progress).tests
    except Undecided as error:
        return [replace(error.diagnostic, level="warning")]
    return [Replacer(RowSearch(evaluator, tests)).seat(failures[0], smallest, seed)]


def _leaves_one_answer(current: dict[int, Trial], number: int, new: Trial) -> bool:
    """A constant output would then win the whole row."""
    return {trial.answer for other, trial in current.items() if other != number} == {new.answer}


def _goals(trial: Trial, row: PointRow) -> set[Goal]:
    return {goal for goal in trial.goals if goal.scope == row.name and goal.kind.signal in _SIGNALS}

"""Small cases that the search kept, packed into a few files of many cases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgepack.generation.edits.cases import pack_cases, split_cases
from judgepack.language.model import Spec, Values
from judgepack.language.write import write_input
from judgepack.search.evaluator import Evaluator
from judgepack.search.full_files import FULL
from judgepack.search.goals import MUTANT, SIGNALS, SMALL, WRONG, Goal, Trial
from judgepack.search.selection import Room, select
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workspace.model import MIB

_MAX_FILES, _MOST_CASES = 40, 8000
"""For each group of trials."""


class Packer:
    """What it has packed stays so, also when it is stopped, and when it packs again after a further search."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._files: dict[Trial, list[Trial]] = {}
        """Each with the trials whose cases it holds."""

    @property
    def candidates(self) -> list[Trial]:
        """The pool's trials, with the files in place of those inside them."""
        every = dict.fromkeys([*self._evaluator.pool.trials, *self._files])
        packed = self._packed
        return [trial for trial in every if trial in self._files or trial not in packed]

    @property
    def _packed(self) -> set[Trial]:
        return {trial for file, inside in self._files.items() for trial in (file, *inside)}

    def pack(self, rng: Rng) -> None:
        evaluator, problem = self._evaluator, self._evaluator.judge.problem
        # A constructor of whole files may tie each case to those before it, in a way that no validator checks.
        if not problem.spec or not problem.spec.cases or (problem.constructor and not problem.constructor.is_by_case):
            return
        for earlier, inside in self._files.items():  # Those may have met further goals since.
            earlier.goals |= _goals_on_trust(earlier, inside)
        specs = {each.name: each.spec for each in problem.subtasks}
        for scopes, members in self._groups():
            for data, inside in _files(specs.get(scopes[0]) or problem.spec, members):
                file = evaluator.reference_runs.on(evaluator.of_input(data, f"{len(inside)} small inputs, packed"))
                if file:
                    self._add(file, inside, rng)

    def _groups(self) -> Iterator[tuple[tuple[str, ...], list[Trial]]]:
        """Those that may share files, with their subtasks. The best go apart: mutants run quickly on a short file."""
        kept = [trial for trial in self.candidates if trial.in_suite or _may_be_packed(trial)]
        best = [pick.trial for pick in select(kept, Room(400, MIB), SIGNALS)]
        seen = self._packed
        for trials in best, [*kept, *self._evaluator.pool.spares]:
            groups: defaultdict[tuple[str, ...], list[Trial]] = defaultdict(list)
            for trial in trials:
                if not trial.in_suite and trial not in seen:
                    groups[trial.scopes].append(trial)
            seen.update(trials)
            yield from groups.items()

    def _add(self, file: Trial, inside: list[Trial], rng: Rng) -> None:
        """It gets the goals of the cases in it. Kills are not taken on trust, but tried again if no file has them."""
        evaluator = self._evaluator
        if not evaluator.examine(file, rng, FULL):
            return
        file = evaluator.kept(file.data) or file
        file.goals |= _goals_on_trust(file, inside)
        lacking = {goal for member in inside for goal in member.goals if goal.kind is MUTANT}
        keys = {goal.key for goal in lacking.difference(*(each.goals for each in self._files))}
        for solution in evaluator.instrumented:
            numbers = [number for number in solution.mutants if (solution.name, number) in keys]
            file.goals |= evaluator.kill(solution, file, numbers, budget=1)
        self._files[file] = inside


def _may_be_packed(trial: Trial) -> bool:
    """One that rejects a declared solution stays as it is: among other cases, it might not."""
    return len(trial.data) < SMALL // 4 and not any(goal.kind is WRONG for goal in trial.goals)


def _files(spec: Spec, members: Sequence[Trial]) -> Iterator[tuple[bytes, list[Trial]]]:
    read = Reader(spec).read

    def cases_of(values: Values) -> dict[bytes, Values]:
        return {write_input(spec, case): case for case in split_cases(spec, values)}

    cases: dict[bytes, Values] = {}
    own_cases: dict[Trial, set[bytes]] = {}
    for trial in members:
        if len(cases) < _MOST_CASES:
            cases |= (own := cases_of(read(trial.data)))
            own_cases[trial] = set(own)
    for values in pack_cases(spec, list(cases.values()))[:_MAX_FILES] if len(cases) > 1 else ():
        held = cases_of(values).keys()
        yield write_input(spec, values), [trial for trial, own in own_cases.items() if held >= own]


def _goals_on_trust(file: Trial, inside: Sequence[Trial]) -> set[Goal]:
    goals = (goal for member in inside for goal in member.goals)
    return {goal for goal in goals if goal.scope in file.scopes and goal.kind not in (MUTANT, WRONG)}

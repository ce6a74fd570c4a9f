"""Small cases that the search kept, packed into a few files of many cases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgepack.generation.edits.cases import pack_cases, split_cases
from judgepack.language.model import Spec, Values
from judgepack.language.write import write_input
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import MUTANT, PACKED, SIGNALS, SMALL, WRONG, Trial
from judgepack.search.selection import Room, select
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workspace.model import MIB

_MAX_FILES = 40
"""For each set of subtasks."""


def packed(evaluator: Evaluator, rng: Rng) -> list[Trial]:
    """The pool's trials, with those that fit in a file of many cases replaced by such files."""
    problem = evaluator.judge.problem
    # A constructor of whole files may tie each case to those before it, in a way that no validator checks.
    if not problem.spec or not problem.spec.cases or (problem.constructor and not problem.constructor.is_by_case):
        return list(evaluator.pool.trials)
    specs = {each.name: each.spec for each in problem.subtasks}
    small = [trial for trial in evaluator.pool.trials if trial.in_suite or len(trial.data) < SMALL // 4]
    best = [pick.trial for pick in select(small, Room(400, MIB), SIGNALS)]
    groups: defaultdict[tuple[str, ...], list[Trial]] = defaultdict(list)
    for trial in dict.fromkeys([*best, *(trial for trial in small if not trial.in_suite), *evaluator.pool.spares]):
        groups[trial.scopes].append(trial)
    files, replaced = [], set()
    for scopes, members in groups.items():
        for data, inside in _files(specs.get(scopes[0]) or problem.spec, members):
            file = evaluator.reference_runs.on(evaluator.of_input(data, f"{len(inside)} small cases, packed"))
            if file and (file := _inherit(evaluator, file, inside, rng)):
                files.append(file)
                replaced.update(inside)
    return list(dict.fromkeys(trial for trial in (*evaluator.pool.trials, *files) if trial not in replaced))


def _files(spec: Spec, members: Sequence[Trial]) -> Iterator[tuple[bytes, list[Trial]]]:
    read = Reader(spec).read

    def cases_of(values: Values) -> dict[bytes, Values]:
        return {write_input(spec, case): case for case in split_cases(spec, values)}

    cases: dict[bytes, Values] = {}
    owners: dict[bytes, Trial] = {}
    for trial in members:
        if len(own := cases_of(read(trial.data))) == 1:
            cases |= own
            owners |= dict.fromkeys(own, trial)
    for values in pack_cases(spec, list(cases.values()))[:_MAX_FILES] if len(cases) > 1 else ():
        yield write_input(spec, values), [owners[case] for case in cases_of(values) if case in owners]


def _inherit(evaluator: Evaluator, trial: Trial, inside: Sequence[Trial], rng: Rng) -> Trial | None:
    """Gives the file the goals of the cases in it. Kills are not taken on trust, but tried again."""
    if not evaluator.examine(trial, rng, (PACKED, "packed", "holds many small cases")):
        return None
    trial = evaluator.kept(trial.data) or trial
    goals = {goal for member in inside for goal in member.goals if goal.scope in trial.scopes}
    trial.goals |= {goal for goal in goals if goal.kind not in (MUTANT, WRONG)}
    for solution in evaluator.instrumented:
        keys = {goal.key for goal in goals if goal.kind is MUTANT}
        numbers = [number for number in solution.mutants if (solution.name, number) in keys]
        trial.goals |= evaluator.kill(solution, trial, numbers, budget=1)
    return trial

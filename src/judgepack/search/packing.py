"""Small cases that the search kept, packed into a few files of many cases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgepack.generation.edits.cases import pack_cases, split_cases
from judgepack.language.model import Spec, Values
from judgepack.language.write import write_input
from judgepack.search.lab import Lab
from judgepack.search.selection import Budget, select
from judgepack.search.trial import MUTANT, PACKED, SIGNALS, SMALL, WRONG, Trial
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workspace.model import MIB

_MAX_FILES = 40
"""For each set of subtasks."""


def packed(lab: Lab, spec: Spec, rng: Rng) -> list[Trial]:
    """The pool's trials, with those that fit in a file of many cases replaced by such files."""
    small = [trial for trial in lab.pool.trials if trial.in_suite or len(trial.data) < SMALL // 4]
    best = [pick.trial for pick in select(small, Budget(400, 400, MIB), SIGNALS)]
    groups: defaultdict[tuple[str, ...], list[Trial]] = defaultdict(list)
    for trial in dict.fromkeys([*best, *(trial for trial in small if not trial.in_suite), *lab.pool.spares]):
        groups[trial.scopes].append(trial)
    specs = {subtask.name: subtask.spec for subtask in lab.judge.problem.subtasks}
    files, replaced = [], set()
    for scopes, members in groups.items():
        for data, inside in _files(specs.get(scopes[0]) or spec, members):
            if (file := lab.glance(data, f"{len(inside)} small cases, packed")) and _inherit(lab, file, inside, rng):
                files.append(file)
                replaced.update(inside)
    return list(dict.fromkeys(trial for trial in (*lab.pool.trials, *files) if trial not in replaced))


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


def _inherit(lab: Lab, trial: Trial, inside: Sequence[Trial], rng: Rng) -> bool:
    """Gives the file the goals of the cases in it. Kills are not taken on trust, but tried again."""
    if not lab.examine(trial, rng, (PACKED, "packed", "holds many small cases")):
        return False
    goals = {goal for member in inside for goal in member.goals if goal.scope in trial.scopes}
    trial.goals |= {goal for goal in goals if goal.worth not in (MUTANT, WRONG)}
    for subject in lab.subjects:
        keys = {goal.key for goal in goals if goal.worth is MUTANT}
        lab.kill(subject, trial, [number for number in subject.mutants if (subject.name, number) in keys], budget=1)
    return True

"""What the suite already does, measured before the search so that only what it lacks is sought."""

from __future__ import annotations

import time
from collections.abc import Sequence

from judgepack.finished import Test
from judgepack.search.lab import Lab
from judgepack.search.subject import Subject
from judgepack.search.trial import SMALL, Trial
from judgepack.shapes.rng import Rng

_ENOUGH = 4
"""A mutant that this many small tests kill is too easy to say anything about an input."""


def take_in(lab: Lab, tests: Sequence[Test], deadline: float) -> list[Trial]:
    """The suite's tests join the pool, smallest first, until `deadline`."""

    def one(test: Test) -> Trial | None:
        assert test.answer is not None
        if test.input.size > SMALL and time.monotonic() > deadline:
            return None
        trial = lab.glance(test.input.path.read_bytes(), test.name, test.answer.path.read_bytes())
        if trial:
            trial.in_suite = True
            lab.examine(trial, Rng(0))
        return trial

    return [trial for trial in lab.judge.engine.map(one, sorted(tests, key=lambda test: test.input.size)) if trial]


def try_mutants(lab: Lab, trials: Sequence[Trial], deadline: float) -> bool:
    """Run the mutants on the suite. False if time ran out first, when it may kill more of them than is known."""

    def one(job: tuple[Trial, Subject]) -> bool:
        trial, subject = job
        enough = _ENOUGH if len(trial.data) < SMALL else 1
        wanted = [
            number
            for number in subject.at_risk(trial.traces.get(subject.name))
            if any(lab.pool.met[subject.goal(number, scope)] < enough for scope in trial.scopes)
        ]
        if wanted and (left := deadline - time.monotonic()) > 0:
            before = set(trial.goals)
            lab.kill(subject, trial, wanted, min(left, 5))
            for goal in trial.goals - before:
                lab.pool.met[goal] += 1
                if lab.pool.met[goal] >= _ENOUGH:
                    lab.pool.met[goal] = goal.worth.wanted
        return not wanted or time.monotonic() < deadline

    return all(lab.judge.engine.map(one, [(trial, subject) for subject in lab.subjects for trial in trials]))

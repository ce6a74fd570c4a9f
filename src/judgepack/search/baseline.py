"""What the suite already does, measured before the search so that only what it lacks is sought."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.finished import Test
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import MUTANT, SMALL, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.shapes.rng import Rng

_ENOUGH = 4
"""A mutant that this many small tests kill is too easy to say anything about an input."""


def take_in(evaluator: Evaluator, tests: Sequence[Test], deadline: float) -> None:
    """The suite's tests join the pool, smallest first, until `deadline`."""

    def one(test: Test) -> None:
        if test.input.size > SMALL and evaluator.clock.now() > deadline:
            return
        draw = evaluator.of_input(test.input.path.read_bytes(), test.name)
        if trial := evaluator.reference_runs.on_test(test, draw):
            evaluator.examine(trial, Rng(0))

    evaluator.judge.engine.map(one, sorted(tests, key=lambda test: test.input.size))


def try_mutants(evaluator: Evaluator, trials: Sequence[Trial], deadline: float) -> bool:
    """Run the mutants on the suite. False if time ran out first, when it may kill more of them than is known."""

    def one(job: tuple[Trial, InstrumentedSolution]) -> bool:
        trial, solution = job
        wanted = evaluator.wanted_mutants(solution, trial, _ENOUGH if len(trial.data) < SMALL else 1)
        if wanted and (left := deadline - evaluator.clock.now()) > 0:
            killed = evaluator.kill(solution, trial, wanted, min(left, 5))
            evaluator.pool.credit(trial, killed)
            for goal in killed:
                if evaluator.pool.met[goal] >= _ENOUGH:
                    evaluator.pool.met[goal] = goal.kind.wanted
        return not wanted or evaluator.clock.now() < deadline

    return all(
        evaluator.judge.engine.map(one, [(trial, solution) for solution in evaluator.instrumented for trial in trials])
    )


def try_survivors(evaluator: Evaluator, suite: Sequence[Trial], added: Sequence[Trial]) -> None:
    """The search lets a mutant rest that seldom dies. Before it is called a survivor, it meets the new small tests."""
    killed = {goal for trial in (*suite, *added) for goal in trial.goals if goal.kind is MUTANT}
    for trial in sorted(added, key=lambda trial: len(trial.data)):
        for solution in evaluator.instrumented if evaluator.kills_mutants and len(trial.data) < SMALL else ():
            at_risk = solution.at_risk(trial.traces[solution.name]) if solution.name in trial.traces else ()
            alive = [n for n in at_risk if not any(solution.goal(n, scope) in killed for scope in trial.scopes)]
            trial.goals |= evaluator.kill(solution, trial, alive)
            killed |= trial.goals

"""`stress`: look for an input on which one solution fails, small ones first."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.judging.judge import Judge
from judgepack.progress import Progress
from judgepack.search.budget import Budget
from judgepack.search.comparing import ComparedSolution, Comparer
from judgepack.search.explore import Strategy, all_strategies, explore, small_first
from judgepack.search.mutation.instrumented import instrument
from judgepack.search.sources import Draw
from judgepack.shapes.rng import Rng
from judgepack.workflows.examining.targets import compile_target
from judgepack.workflows.inputs.stored import stored_input
from judgepack.workflows.searching.counterexamples import Counterexample, counterexamples
from judgepack.workflows.searching.replacing import seat_counterexamples
from judgepack.workflows.searching.setup import Stage, generators, open_evaluator
from judgepack.workspace.model import Problem

_SMALL_SHARE = 0.15
_SHRINK_SECONDS = 30


@dataclass(frozen=True)
class Stressed:
    tried: int
    counterexamples: list[Counterexample]
    """The target's, or those of right solutions that turned out to disagree."""
    diagnostics: list[Diagnostic]


def stress(engine: Engine, problem: Problem, target: Path, budget: Budget, progress: Progress) -> Stressed:
    evaluator = open_evaluator(engine, problem, budget, progress, [target])
    evaluator.kills_mutants = False
    comparer, clock = evaluator.comparer, evaluator.clock
    deadline = clock.now() + budget.seconds
    _aim(evaluator.judge, comparer, target)

    def search(name: str, strategies: list[Strategy], share: float, seconds: float) -> None:
        stage = Stage(f"{problem.id}: {name}", evaluator, budget, share, seconds, progress)
        explore(evaluator, strategies, budget.seed, lambda: stage.is_over(at_once=bool(comparer.failures)))

    with suppress(KeyboardInterrupt):
        for sample in problem.samples:
            data = stored_input(engine, problem, sample).path.read_bytes()
            evaluator.attempt(Draw(evaluator.declaration, data, sample.name), Rng(budget.seed))
        search("searching small inputs", small_first(evaluator), _SMALL_SHARE, min(_SMALL_SHARE * budget.seconds, 5))
        if not comparer.failures:
            evaluator.instrumented += filter(None, [instrument(evaluator.judge, comparer.reference, None)])
            strategies = all_strategies(evaluator, generators(evaluator))
            search("searching", strategies, 1 - _SMALL_SHARE, max(deadline - clock.now(), 1))
    failures = list(counterexamples(evaluator, _SHRINK_SECONDS, progress))
    remarks = seat_counterexamples(evaluator, failures, budget.seed, progress) if problem.rows else []
    return Stressed(evaluator.tried, failures, [*evaluator.setbacks.values(), *remarks])


def _aim(judge: Judge, comparer: Comparer, target: Path) -> None:
    """Make the target, and whatever it is to be compared with, run on every input."""
    problem = judge.problem
    own = next((each for each in problem.solutions if each.path.resolve() == target.resolve()), None)
    if own and own.folder.is_right:
        for solution in comparer.solutions:
            solution.always = own.name in (solution.name, comparer.reference.name)
        return
    try:
        program = compile_target(judge, target)
    except CompileError as error:
        raise Undecided(f"this solution does not compile:\n{error.log}", Place(str(target))) from None
    comparer.solutions.insert(0, ComparedSolution(own.name if own else str(target), program, "right", always=True))

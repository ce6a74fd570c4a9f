"""`stress`: look for an input on which one solution fails, small ones first."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judgepack.diagnostics import Diagnostic, JudgepackError, Place, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.judging.judge import Judge
from judgepack.judging.suite import judge_suite
from judgepack.progress import Progress
from judgepack.search.budget import Budget
from judgepack.search.comparing import ComparedSolution, Comparer, Failure
from judgepack.search.evaluator import Evaluator
from judgepack.search.explore import Strategy, guided, sweeps
from judgepack.search.mutation.instrumented import instrument
from judgepack.search.tiny import FEW_INPUTS, TinyInputs
from judgepack.shapes.rng import Rng
from judgepack.workflows.examining.examine import shipped_tests
from judgepack.workflows.examining.targets import compile_target
from judgepack.workflows.inputs.stored import stored_input
from judgepack.workflows.searching.counterexamples import Counterexample, described, keep_failure, shrunk_failures
from judgepack.workflows.searching.replacing import seat_counterexamples
from judgepack.workflows.searching.setup import Schedule, open_evaluator
from judgepack.workspace.model import Problem

_FIRST_INPUTS, _FIRST_SECONDS = 100, 1
"""Most failures show this soon, before copies of the solutions would have compiled."""
_TINY_END, _SEARCH_END, _SHRINKING_END, _END = 0.25, 0.96, 1.02, 1.06
"""Points in the budget."""
_SHRINK_SECONDS = 30
_NEARLY_SWEPT, _OVERRUN = 0.2, 10
"""With that share of all inputs tried, the default budget grows so many times. Later inputs tend to cost more."""


@dataclass(frozen=True)
class Stressed:
    tried: int
    tried_all: bool
    """There is no other legal input."""
    counterexamples: list[Counterexample]
    """The target's, or those of right solutions that turned out to disagree."""
    inputs: list[bytes]
    """The whole input of each."""
    diagnostics: list[Diagnostic]


def stress(
    engine: Engine, problem: Problem, target: Path, budget: Budget, progress: Progress, keep: bool = True
) -> Stressed:
    """With `keep`, a failing input goes to found/ unless the suite already rejects that solution."""
    schedule = Schedule(engine, budget, progress)
    with schedule.preparing(problem):
        evaluator = open_evaluator(engine, problem, schedule, [target])
        _aim(evaluator.judge, evaluator.comparer, target)
    evaluator.kills_mutants = False
    tiny = TinyInputs(evaluator, evaluator.declaration) if evaluator.declaration else None
    tried_all = False
    with schedule.interruptible():
        tried_all = _hunt(evaluator, schedule, tiny)
    failures = list(shrunk_failures(evaluator, schedule, _SHRINKING_END, _SHRINK_SECONDS))
    if not failures and not evaluator.tried:
        message = "the search ended before the solution had been judged on any input"
        raise Undecided(message, Place(str(target)), hint="allow more --seconds than a few times the time limit")
    shown = [described(evaluator, failure, minimal) for failure, minimal in failures]
    if keep:
        shown = [_kept(evaluator, schedule, failure, each) for (failure, _), each in zip(failures, shown, strict=True)]
    remarks = list(evaluator.setbacks.values())
    if problem.rows:
        with schedule.until(_END):
            remarks += seat_counterexamples(evaluator, shown, budget.seed, progress)
    inputs = [failure.draw.data for failure, _ in failures]
    return Stressed(evaluator.tried, tried_all and not failures, shown, inputs, remarks)


def _hunt(evaluator: Evaluator, schedule: Schedule, tiny: TinyInputs | None) -> bool:
    """Until a solution fails. True if it ends because every legal input has been tried."""
    engine, problem, comparer = evaluator.judge.engine, evaluator.judge.problem, evaluator.comparer

    def is_done() -> bool:
        return bool(comparer.failures or (tiny and tiny.has_swept_all))

    def is_warm() -> bool:
        return is_done() or evaluator.tried >= _FIRST_INPUTS or evaluator.clock.now() > began + _FIRST_SECONDS

    with schedule.until(_SEARCH_END):
        for sample in problem.samples:
            data = stored_input(engine, problem, sample).path.read_bytes()
            evaluator.attempt(evaluator.of_input(data, sample.name), Rng(schedule.budget.seed))
    began, stage = evaluator.clock.now(), f"{problem.id}: searching small inputs"
    schedule.explore(stage, evaluator, sweeps(evaluator, tiny, 1), _TINY_END, is_warm)
    if not is_done():
        needed = [each for each in comparer.solutions if each.always or each is comparer.reference]
        engine.map(lambda solution: solution.make_copy(evaluator.judge), needed)
        schedule.explore(stage, evaluator, sweeps(evaluator, tiny, 1), _TINY_END, is_done)
    if not is_done():
        _search_widely(evaluator, schedule, tiny, is_done)
    if tiny and not is_done() and schedule.budget.is_default and tiny.swept_share >= _NEARLY_SWEPT:
        schedule.budget = schedule.budget.times(_OVERRUN)
        in_order = Strategy("enumeration", tiny.sweep_in_order, 1)
        schedule.explore(f"{problem.id}: trying the other inputs", evaluator, [in_order], _SEARCH_END, is_done)
    return bool(tiny and tiny.has_swept_all)


def _search_widely(
    evaluator: Evaluator, schedule: Schedule, tiny: TinyInputs | None, is_done: Callable[[], bool]
) -> None:
    with schedule.until(_SEARCH_END):
        _probe(evaluator)
    evaluator.spending.restart()
    # The sweeps get most of the time where they can reach every input, and else a third of it.
    strategies = guided(evaluator)
    if tiny and tiny.builder.most_inputs <= FEW_INPUTS:
        strategies += [each for each in sweeps(evaluator, tiny, 1000) if each.name == "enumeration"]
    else:
        strategies += sweeps(evaluator, tiny, 600 if tiny and tiny.builder.can_draw_any else 50)
    schedule.explore(f"{evaluator.judge.problem.id}: searching", evaluator, strategies, _SEARCH_END, is_done)


def _probe(evaluator: Evaluator) -> None:
    """The reference's branches guide the search, and so do the steps of a solution that is on trial."""
    comparer = evaluator.comparer
    probed = [comparer.reference, *(each for each in comparer.solutions if not each.witness)]
    own, *others = evaluator.judge.engine.map(lambda each: instrument(evaluator.checker, each, None), probed)
    evaluator.instrumented += filter(None, [own])
    evaluator.counted |= {each: copy for each, copy in zip(probed[1:], others, strict=True) if copy}


def _kept(evaluator: Evaluator, schedule: Schedule, failure: Failure, shown: Counterexample) -> Counterexample:
    """A suite that cannot be judged, or not in time, counts as one that lets the solution pass."""
    judge, solution = evaluator.judge, failure.solution
    with suppress(JudgepackError, KeyboardInterrupt), schedule.until(_END):
        tests = shipped_tests(judge.engine, judge.problem, schedule.progress, undisputed=False)
        results = judge_suite(judge, solution.program, tests, solution.name, None).results
        if failed := [name for name, result in results.items() if result.verdict in solution.verdicts]:
            return replace(shown, rejected_by=failed[0])
    return replace(shown, path=keep_failure(judge.problem, failure))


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
    comparer.solutions.insert(
        0, ComparedSolution(own.name if own else str(target), target, program, "right", always=True)
    )

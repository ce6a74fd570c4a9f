"""Turning a failure into a small input to show."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from judgepack.diagnostics import Rejected
from judgepack.finished import Verdict
from judgepack.judging.expectations import WRONG_OUTPUT
from judgepack.search.budget import estimated_run
from judgepack.search.comparing import ComparedSolution, Failure
from judgepack.search.evaluator import Evaluator
from judgepack.search.sources import Draw
from judgepack.shapes.rng import Rng
from judgepack.workflows.searching.finds import keep
from judgepack.workflows.searching.setup import Schedule
from judgepack.workspace.model import Problem

_SHOWN_BYTES = 2000
_REDRAWING_SECONDS = 3


@dataclass(frozen=True)
class Counterexample:
    """Texts are cut to their start; the whole input is in the file."""

    solution: str
    verdict: Verdict
    message: str
    input: str
    input_size: int
    expected: str | None
    """None when it is the reference itself that fails, or the problem has no answers."""
    actual: str | None
    """None where an interactor judges a dialogue."""
    path: str | None
    """None if it is not kept."""
    minimal: bool
    """Shrinking ran to its end."""
    is_reference: bool
    disputed: bool = False
    """The jury's own solutions disagree on this input, so it is not known which of them is wrong."""
    rejected_by: str | None = None
    """A test of the suite that the solution already fails, which is why the input is not kept."""


def shrunk_failures(
    evaluator: Evaluator, schedule: Schedule, end: float, seconds: float
) -> Iterator[tuple[Failure, bool]]:
    """Each shrunk for up to `seconds`, or to the point `end` or Ctrl-C; with whether shrinking ran to its end.

    A failure on an input whose answer is in doubt is not given: the failures that raise the doubt take its place.
    """
    schedule.finish(evaluator.comparer.confirm_stopped)
    problem, waiting = evaluator.judge.problem, list(evaluator.comparer.failures.values())
    examined: set[ComparedSolution] = set()
    reported: set[str] = set()
    while waiting:
        failure = waiting.pop(0)
        if failure.solution in examined or failure.solution.name in reported:
            continue
        examined.add(failure.solution)
        schedule.progress(f"{problem.id}: shrinking", 0, 1)
        smallest, minimal = _shrunk(evaluator, schedule, failure, end, schedule.seconds_until(end, seconds))
        doubts = schedule.finish(partial(evaluator.comparer.doubts, smallest))
        schedule.progress(f"{problem.id}: shrinking", 1, 1)
        waiting += doubts
        if not doubts:
            reported.add(failure.solution.name)
            yield smallest, minimal


def keep_failure(problem: Problem, failure: Failure) -> str:
    """Its path in found/, as it is shown."""
    reason = f"{failure.solution.name} got {failure.attempt.result.verdict} on it"
    return problem.workspace.show(keep(problem, "breaks", failure.draw.data, reason))


def described(evaluator: Evaluator, failure: Failure, minimal: bool) -> Counterexample:
    solution, result = failure.solution, failure.attempt.result
    is_reference = solution.name == evaluator.comparer.reference.name
    has_answers = evaluator.judge.problem.kind.has_answers
    return Counterexample(
        solution.name,
        result.verdict,
        solution.witness.explain(failure.attempt) if solution.witness else result.message,
        _shown(failure.draw.data),
        len(failure.draw.data),
        None if is_reference or failure.answer is None or not has_answers else _shown(failure.answer),
        _shown(failure.attempt.printed) if has_answers else None,
        None,
        minimal,
        is_reference,
        disputed=bool(solution.witness) and not is_reference and result.verdict in WRONG_OUTPUT,
    )


def _shrunk(
    evaluator: Evaluator, schedule: Schedule, failure: Failure, end: float, seconds: float
) -> tuple[Failure, bool]:
    solution, verdict, clock = failure.solution, failure.attempt.result.verdict, evaluator.clock
    deadline, reached = clock.now() + seconds, [failure]

    def fails(draw: Draw) -> bool:
        if clock.now() >= deadline:
            raise TimeoutError
        clock.charge(2 * estimated_run(len(draw.data)))
        # An input that is only just too slow would pass on another day.
        found = evaluator.comparer.failure(solution, draw, patience=2 if verdict == Verdict.TLE else 1)
        if found and found.solution is solution and found.attempt.result.verdict == verdict:
            reached.append(found)
            return True
        return False

    with schedule.interruptible(), suppress(TimeoutError), schedule.until(end):
        if simplest := failure.draw.simpler(fails, clock.deadline(seconds)):
            return next(each for each in reversed(reached) if each.draw.data == simplest.data), clock.now() < deadline
        _redraw(evaluator, reached, fails, min(deadline, clock.now() + _REDRAWING_SECONDS))
    return reached[-1], False


def _redraw(evaluator: Evaluator, reached: list[Failure], fails: Callable[[Draw], bool], deadline: float) -> None:
    """With no layout to edit by, other seeds may still give a shorter input that fails."""
    rng, clock = Rng(0), evaluator.clock
    while evaluator.generators and clock.now() < deadline:
        with suppress(Rejected):
            clock.charge(estimated_run(0))
            draw = rng.choice(evaluator.generators).draw(rng, rng.real())
            if draw and len(draw.data) < len(reached[-1].draw.data) and evaluator.is_legal(draw.data, None):
                fails(draw)


def _shown(text: bytes) -> str:
    return text[:_SHOWN_BYTES].decode(errors="backslashreplace") + ("..." if len(text) > _SHOWN_BYTES else "")

"""Turning a failure into a small input that is kept."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from judgepack.finished import Verdict
from judgepack.judging.expectations import WRONG_OUTPUT
from judgepack.progress import Progress
from judgepack.search.budget import estimated_run
from judgepack.search.comparing import ComparedSolution, Failure
from judgepack.search.evaluator import Evaluator
from judgepack.search.sources import Draw
from judgepack.workflows.searching.finds import keep

_SHOWN_BYTES = 2000


@dataclass(frozen=True)
class Counterexample:
    """Texts are cut to their start; the whole input is in the file."""

    solution: str
    verdict: Verdict
    message: str
    input: str
    input_size: int
    expected: str | None
    """None when it is the reference itself that fails."""
    actual: str
    path: str
    minimal: bool
    """Shrinking ran to its end."""
    disputed: bool = False
    """The jury's own solutions disagree on this input, so it is not known which of them is wrong."""


def counterexamples(evaluator: Evaluator, seconds: float, progress: Progress) -> Iterator[Counterexample]:
    """Each failure shrunk for up to `seconds`, and kept in found/. Ctrl-C keeps what shrinking has reached.

    A failure on an input whose answer is in doubt is not given: the failures that raise the doubt take its place.
    """
    problem, waiting = evaluator.judge.problem, list(evaluator.comparer.failures.values())
    examined: set[ComparedSolution] = set()
    reported: set[str] = set()
    while waiting:
        failure = waiting.pop(0)
        if failure.solution in examined or failure.solution.name in reported:
            continue
        examined.add(failure.solution)
        progress(f"{problem.id}: shrinking", 0, 1)
        smallest, minimal = _shrunk(evaluator, failure, seconds)
        doubts = evaluator.comparer.doubts(smallest)
        progress(f"{problem.id}: shrinking", 1, 1)
        waiting += doubts
        if not doubts:
            reported.add(failure.solution.name)
            yield _kept(evaluator, smallest, minimal)


def _kept(evaluator: Evaluator, failure: Failure, minimal: bool) -> Counterexample:
    problem, solution, result = evaluator.judge.problem, failure.solution, failure.attempt.result
    path = keep(problem, "breaks", failure.draw.data, f"{solution.name} got {result.verdict} on it")
    is_reference = solution.name == evaluator.comparer.reference.name
    return Counterexample(
        solution.name,
        result.verdict,
        solution.witness.explain(failure.attempt) if solution.witness else result.message,
        _shown(failure.draw.data),
        len(failure.draw.data),
        None if is_reference or failure.answer is None else _shown(failure.answer),
        _shown(failure.attempt.printed),
        problem.workspace.show(path),
        minimal,
        disputed=bool(solution.witness) and not is_reference and result.verdict in WRONG_OUTPUT,
    )


def _shrunk(evaluator: Evaluator, failure: Failure, seconds: float) -> tuple[Failure, bool]:
    """With whether shrinking ran to its end."""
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

    with suppress(KeyboardInterrupt, TimeoutError):
        if simplest := failure.draw.simpler(fails, clock.real(deadline)):
            return next(each for each in reversed(reached) if each.draw.data == simplest.data), clock.now() < deadline
    return reached[-1], False


def _shown(text: bytes) -> str:
    return text[:_SHOWN_BYTES].decode(errors="backslashreplace") + ("..." if len(text) > _SHOWN_BYTES else "")

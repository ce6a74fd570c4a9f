"""What `stress` and `harden` share: setting up a search, and turning a failure into a small kept input."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from judgepack.diagnostics import SpecError
from judgepack.engine.engine import Engine
from judgepack.finished import Verdict
from judgepack.judging.judge import Judge
from judgepack.progress import Progress
from judgepack.search.budget import Budget, estimated_run
from judgepack.search.comparing import ComparedSolution, Failure
from judgepack.search.dictionary import dictionary_of
from judgepack.search.evaluator import Evaluator
from judgepack.search.sources import Draw, SeededGenerator
from judgepack.workflows.build import require_frozen_rules
from judgepack.workflows.candidates import Generator
from judgepack.workflows.finds import keep
from judgepack.workflows.validating import InputValidator
from judgepack.workspace.model import Generated, Problem
from judgepack.workspace.sources import program_bytes

_GENERATOR_SECONDS = 0.02
_MAX_IDLE_STEPS = 1000
"""After this many steps with no new input there are hardly any left, and a count of trials would never be reached."""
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


def open_evaluator(
    engine: Engine, problem: Problem, budget: Budget, progress: Progress, more_sources: Sequence[Path] = ()
) -> Evaluator:
    if problem.spec is None and not any(isinstance(recipe, Generated) for recipe in problem.recipes):
        hint = "declare `input` and `constraints`, or list a generator in `tests`"
        raise SpecError(f"there is no way to make new inputs for {problem.id}", hint=hint)
    require_frozen_rules(engine, problem, progress)
    right = [each for each in problem.solutions if each.folder.is_right]
    texts = [text for each in right for text in program_bytes(each.path, problem.workspace).values()]
    others = (*problem.statements.values(), *more_sources)
    texts += [path.read_bytes() for path in others if path.is_file() and path.suffix != ".pdf"]
    dictionary = dictionary_of(text.decode("latin-1") for text in texts)
    return Evaluator(Judge(engine, problem), InputValidator(engine, problem).accepts, dictionary, budget.clock())


def generators(evaluator: Evaluator) -> list[SeededGenerator]:
    engine, problem = evaluator.judge.engine, evaluator.judge.problem
    validator = InputValidator(engine, problem)

    def run(generator: Generator, seed: int) -> bytes:
        data = generator.fresh(seed)
        evaluator.clock.charge(_GENERATOR_SECONDS)
        return data if problem.spec and validator.accepts(data) else validator.mend_bytes(data)[0]

    return [
        SeededGenerator(recipe.written, partial(run, Generator(engine, problem, recipe)), evaluator.declaration)
        for recipe in problem.recipes
        if isinstance(recipe, Generated)
    ]


class Stage:
    """One stretch of exploring, which reports its progress. It lasts `seconds`, or a `share` of the budget's trials."""

    def __init__(
        self, name: str, evaluator: Evaluator, budget: Budget, share: float, seconds: float, progress: Progress
    ) -> None:
        self._report = partial(progress, name)
        self._evaluator = evaluator
        self._is_counted = budget.trials is not None
        self._length = share * budget.trials if budget.trials else seconds
        self._start = self._position()
        self._last_tried, self._idle_steps = evaluator.tried, 0

    def is_over(self, at_once: bool = False) -> bool:
        """Asked before each step."""
        tried = self._evaluator.tried
        self._idle_steps = self._idle_steps + 1 if tried == self._last_tried else 0
        self._last_tried = tried
        done, total = self._position() - self._start, max(round(self._length), 1)
        over = at_once or done >= self._length or (self._is_counted and self._idle_steps > _MAX_IDLE_STEPS)
        self._report(total if over else min(int(done), total - 1), total)
        return over

    def _position(self) -> float:
        return self._evaluator.tried if self._is_counted else self._evaluator.clock.now()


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
        disputed=bool(solution.witness) and not is_reference and result.verdict in (Verdict.WA, Verdict.PARTIAL),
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

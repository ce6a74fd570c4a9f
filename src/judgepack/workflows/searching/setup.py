"""What `stress` and `harden` share: setting up a search, and keeping it to its budget."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.scheduling import OutOfTime
from judgepack.judging.judge import Judge
from judgepack.progress import Progress
from judgepack.search.budget import Budget, Clock
from judgepack.search.dictionary import dictionary_of
from judgepack.search.evaluator import Evaluator
from judgepack.search.explore import Strategy, explore
from judgepack.workflows.examining.examine import require_sound_reference
from judgepack.workflows.inputs.search_sources import declaration_of, generator_sources
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Generated, Problem
from judgepack.workspace.sources import program_bytes

T = TypeVar("T")


class Schedule:
    """A budget as it is being spent. Points in it are shares of the whole, from 0 to 1."""

    def __init__(self, engine: Engine, budget: Budget, progress: Progress) -> None:
        self.budget = budget
        self.clock: Clock = budget.clock(engine.stopwatch.now)
        self.progress = progress
        self.interrupted = False
        self._engine = engine

    @property
    def is_timed(self) -> bool:
        return self.budget.trials is None

    @property
    def used(self) -> float:
        return self.clock.now() / self.budget.length

    def seconds_until(self, point: float, most: float) -> float:
        """For work that `--trials` does not count, and that then gets the `most`."""
        return max(min((point - self.used) * self.budget.seconds, most), 0) if self.is_timed else most

    @contextmanager
    def until(self, point: float) -> Iterator[None]:
        """At that point in time, the programs that are running are stopped and the block is left."""
        with suppress(OutOfTime), self._engine.until(lambda: self.is_timed and self.used > point):
            yield

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl-C leaves the block, and is remembered."""
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True

    def finish(self, work: Callable[[], T]) -> T:
        """For work without which the finds are lost. The first Ctrl-C starts it again, and only a later one ends it."""
        if not self.interrupted:
            with self.interruptible():
                return work()
        return work()

    @contextmanager
    def preparing(self, problem: Problem) -> Iterator[None]:
        """For what must be finished before anything can be searched."""
        with self.until(1):
            yield
            return
        message = f"making and checking the tests of {problem.id} took all of the {self.budget.seconds:g} s"
        raise Undecided(message, hint=f"run `judgepack build {problem.id}` first, or allow more --seconds")

    def explore(
        self,
        name: str,
        evaluator: Evaluator,
        strategies: Sequence[Strategy],
        end: float,
        is_done: Callable[[], bool] = lambda: False,
    ) -> None:
        """Up to the point `end` of the time, or of the trials."""
        total = max(round(self.budget.trials or self.budget.seconds), 1)

        def is_over() -> bool:
            done = evaluator.tried / self.budget.trials if self.budget.trials else self.used
            if done >= end or is_done():
                return True
            self.progress(name, min(int(done * total), total - 1), total)
            return False

        with self.until(end):
            explore(evaluator, strategies, self.budget.seed, is_over)
        self.progress(name, total, total)


def open_evaluator(
    engine: Engine,
    problem: Problem,
    schedule: Schedule,
    more_sources: Sequence[Path] = (),
    without: Collection[str] = (),
) -> Evaluator:
    if problem.spec is None and not any(isinstance(recipe, Generated) for recipe in problem.recipes):
        hint = "declare `input` and `constraints`, or list a generator in `tests`"
        raise SpecError(f"there is no way to make new inputs for {problem.id}", hint=hint)
    require_sound_reference(engine, problem, schedule.progress)
    right = [each for each in problem.solutions if each.folder.is_right]
    texts = [text for each in right for text in program_bytes(each.path, problem.workspace).values()]
    others = (*problem.statements.values(), *more_sources)
    texts += [path.read_bytes() for path in others if path.is_file() and path.suffix != ".pdf"]
    dictionary = dictionary_of(text.decode("latin-1") for text in texts)
    validator, clock = InputValidator(engine, problem, for_search=True), schedule.clock
    declaration = declaration_of(engine, problem, validator, dictionary, clock.charge)
    generators = generator_sources(engine, problem, validator, declaration, dictionary, clock.charge)
    return Evaluator(Judge(engine, problem), validator.accepts, dictionary, clock, declaration, generators, without)

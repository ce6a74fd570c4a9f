"""What `stress` and `harden` share: setting up a search, and ending each stretch of it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from judgepack.diagnostics import SpecError
from judgepack.engine.engine import Engine
from judgepack.judging.judge import Judge
from judgepack.progress import Progress
from judgepack.search.budget import Budget
from judgepack.search.dictionary import dictionary_of
from judgepack.search.evaluator import Evaluator
from judgepack.search.sources import SeededGenerator
from judgepack.workflows.examining.examine import require_sound_reference
from judgepack.workflows.inputs.generator import Generator
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Generated, Problem
from judgepack.workspace.sources import program_bytes

_GENERATOR_SECONDS = 0.02
_MAX_IDLE_STEPS = 1000
"""After this many steps with no new input there are hardly any left, and a count of trials would never be reached."""


def open_evaluator(
    engine: Engine, problem: Problem, budget: Budget, progress: Progress, more_sources: Sequence[Path] = ()
) -> Evaluator:
    if problem.spec is None and not any(isinstance(recipe, Generated) for recipe in problem.recipes):
        hint = "declare `input` and `constraints`, or list a generator in `tests`"
        raise SpecError(f"there is no way to make new inputs for {problem.id}", hint=hint)
    require_sound_reference(engine, problem, progress)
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

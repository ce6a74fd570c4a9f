"""What `stress` and `harden` share: setting up a search, and turning a failure into a small kept input."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import SpecError
from judgepack.engine.engine import Engine
from judgepack.finished import Verdict
from judgepack.generation.edits.shrink import shrink
from judgepack.judging.judge import Judge
from judgepack.progress import Progress
from judgepack.search.breeding import SeededGenerator
from judgepack.search.dictionary import dictionary_of
from judgepack.search.lab import Failure, Lab, Rival
from judgepack.workflows.candidates import Generator
from judgepack.workflows.finds import keep
from judgepack.workflows.validating import InputValidator
from judgepack.workspace.model import Folder, Generated, Problem
from judgepack.workspace.sources import program_bytes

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


def open_lab(engine: Engine, problem: Problem, more_sources: Sequence[Path] = ()) -> Lab:
    """With the reference, and the other right solutions as its rivals."""
    if problem.spec is None and not any(isinstance(recipe, Generated) for recipe in problem.recipes):
        hint = "declare `input` and `constraints`, or list a generator in `tests`"
        raise SpecError(f"there is no way to make new inputs for {problem.id}", hint=hint)
    judge = Judge(engine, problem)
    if not (chosen := judge.reference()):
        raise SpecError(f"searching needs a solution in reference/{problem.id}/accepted/")
    right = [each for each in problem.solutions if each.folder.is_right]
    rivals = [
        Rival(solution.name, program, "right")
        if solution.folder is Folder.ACCEPTED
        else Rival(solution.name, program, "brute force", (Verdict.WA, Verdict.PARTIAL))
        for solution, program in zip(right, engine.map(judge.compile_if_possible, right), strict=True)
        if program
    ]
    texts = [text for each in right for text in program_bytes(each.path, problem.workspace).values()]
    texts += [
        path.read_bytes()
        for path in (*problem.statements.values(), *more_sources)
        if path.is_file() and path.suffix != ".pdf"
    ]
    dictionary = dictionary_of(text.decode("latin-1") for text in texts)
    reference = next(rival for rival in rivals if rival.name == chosen[0].name)
    return Lab(judge, reference, rivals, InputValidator(engine, problem).accepts, dictionary)


def generators(engine: Engine, problem: Problem) -> list[SeededGenerator]:
    validator = InputValidator(engine, problem)

    def source(recipe: Generated) -> SeededGenerator:
        generator = Generator(engine, problem, recipe)

        def make(seed: int) -> bytes:
            data = generator.fresh(seed)
            return data if problem.spec and validator.accepts(data) else validator.mend_bytes(data)[0]

        return SeededGenerator(recipe.written, make)

    return [source(recipe) for recipe in problem.recipes if isinstance(recipe, Generated)]


def until(
    deadline: float, stage: str, progress: Progress, sooner: Callable[[], bool] = lambda: False
) -> Callable[[], bool]:
    """Says when a stage is over, and meanwhile reports its seconds."""
    began = time.monotonic()
    total = max(round(deadline - began), 1)

    def is_over() -> bool:
        over = sooner() or time.monotonic() >= deadline
        progress(stage, total if over else min(int(time.monotonic() - began), total - 1), total)
        return over

    return is_over


def counterexamples(lab: Lab, seconds: float, progress: Progress) -> Iterator[Counterexample]:
    """Each failure shrunk for up to `seconds`, and kept in found/. Ctrl-C keeps what shrinking has reached."""
    problem = lab.judge.problem
    for failure in list(lab.failures.values()):
        progress(f"{problem.id}: shrinking", 0, 1)
        deadline = time.monotonic() + seconds
        smallest, is_whole = _shrunk(lab, failure, deadline)
        progress(f"{problem.id}: shrinking", 1, 1)
        result = smallest.performance.result
        path = keep(problem, "breaks", smallest.data, f"{failure.rival.name} got {result.verdict} on it")
        yield Counterexample(
            failure.rival.name,
            result.verdict,
            result.message,
            _shown(smallest.data),
            len(smallest.data),
            None if smallest.answer is None else _shown(smallest.answer),
            _shown(smallest.performance.output),
            problem.workspace.show(path),
            is_whole and time.monotonic() < deadline,
        )


def _shrunk(lab: Lab, failure: Failure, deadline: float) -> tuple[Failure, bool]:
    rival, verdict = failure.rival, failure.performance.result.verdict
    reached = [failure]

    def fails(data: bytes) -> bool:
        answer = None
        if rival is not lab.reference:
            if not (truth := lab.run(lab.reference, data, None)).passed:
                return False
            answer = truth.output
        # An input that is only just too slow would pass on another day.
        performance = lab.run(rival, data, answer, patience=2 if verdict == Verdict.TLE else 1)
        if performance.result.verdict == verdict:
            reached.append(Failure(rival, data, answer, performance))
        return performance.result.verdict == verdict

    if not (spec := lab.judge.problem.spec):
        return failure, False
    try:
        data = shrink(spec, failure.data, fails, lambda data: lab.accepts(data, None), deadline)
    except KeyboardInterrupt:
        return reached[-1], False
    return next(each for each in reversed(reached) if each.data == data), True


def _shown(text: bytes) -> str:
    return text[:_SHOWN_BYTES].decode(errors="backslashreplace") + ("..." if len(text) > _SHOWN_BYTES else "")

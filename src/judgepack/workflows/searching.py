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
from judgepack.judging.witnesses import witnesses
from judgepack.progress import Progress
from judgepack.search.breeding import SeededGenerator
from judgepack.search.dictionary import dictionary_of
from judgepack.search.lab import Failure, Lab, Rival
from judgepack.workflows.build import require_frozen_rules
from judgepack.workflows.candidates import Generator
from judgepack.workflows.finds import keep
from judgepack.workflows.validating import InputValidator
from judgepack.workspace.model import Generated, Problem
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
    disputed: bool = False
    """The jury's own solutions disagree on this input, so it is not known which of them is wrong."""


def open_lab(engine: Engine, problem: Problem, progress: Progress, more_sources: Sequence[Path] = ()) -> Lab:
    """With the reference, and the other right solutions as its rivals."""
    if problem.spec is None and not any(isinstance(recipe, Generated) for recipe in problem.recipes):
        hint = "declare `input` and `constraints`, or list a generator in `tests`"
        raise SpecError(f"there is no way to make new inputs for {problem.id}", hint=hint)
    require_frozen_rules(engine, problem, progress)
    judge = Judge(engine, problem)
    rivals = [Rival.of(witness) for witness in witnesses(judge)]
    right = [each for each in problem.solutions if each.folder.is_right]
    texts = [text for each in right for text in program_bytes(each.path, problem.workspace).values()]
    texts += [
        path.read_bytes()
        for path in (*problem.statements.values(), *more_sources)
        if path.is_file() and path.suffix != ".pdf"
    ]
    dictionary = dictionary_of(text.decode("latin-1") for text in texts)
    return Lab(judge, rivals[0], rivals, InputValidator(engine, problem).accepts, dictionary)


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
    """Each failure shrunk for up to `seconds`, and kept in found/. Ctrl-C keeps what shrinking has reached.

    A failure on an input whose answer is in doubt is not given: the failures that raise the doubt take its place.
    """
    problem, waiting = lab.judge.problem, list(lab.failures.values())
    examined: set[Rival] = set()
    reported: set[str] = set()
    while waiting:
        failure = waiting.pop(0)
        if failure.rival in examined or failure.rival.name in reported:
            continue
        examined.add(failure.rival)
        progress(f"{problem.id}: shrinking", 0, 1)
        smallest, minimal = _shrunk(lab, failure, time.monotonic() + seconds)
        doubts = lab.doubts(smallest)
        progress(f"{problem.id}: shrinking", 1, 1)
        waiting += doubts
        if not doubts:
            reported.add(failure.rival.name)
            yield _kept(lab, smallest, minimal)


def _kept(lab: Lab, failure: Failure, minimal: bool) -> Counterexample:
    problem, rival, result = lab.judge.problem, failure.rival, failure.attempt.result
    path = keep(problem, "breaks", failure.data, f"{rival.name} got {result.verdict} on it")
    is_reference = rival.name == lab.reference.name
    return Counterexample(
        rival.name,
        result.verdict,
        rival.witness.explain(failure.attempt) if rival.witness else result.message,
        _shown(failure.data),
        len(failure.data),
        None if is_reference or failure.answer is None else _shown(failure.answer),
        _shown(failure.attempt.printed),
        problem.workspace.show(path),
        minimal,
        disputed=bool(rival.witness) and not is_reference and result.verdict in (Verdict.WA, Verdict.PARTIAL),
    )


def _shrunk(lab: Lab, failure: Failure, deadline: float) -> tuple[Failure, bool]:
    """With whether shrinking ran to its end."""
    rival, verdict = failure.rival, failure.attempt.result.verdict
    reached = [failure]

    def fails(data: bytes) -> bool:
        # An input that is only just too slow would pass on another day.
        found = lab.failure(rival, data, patience=2 if verdict == Verdict.TLE else 1)
        if found and found.rival is rival and found.attempt.result.verdict == verdict:
            reached.append(found)
            return True
        return False

    if not (spec := lab.judge.problem.spec):
        return failure, False
    try:
        data = shrink(spec, failure.data, fails, lambda data: lab.accepts(data, None), deadline)
    except KeyboardInterrupt:
        return reached[-1], False
    return next(each for each in reversed(reached) if each.data == data), time.monotonic() < deadline


def _shown(text: bytes) -> str:
    return text[:_SHOWN_BYTES].decode(errors="backslashreplace") + ("..." if len(text) > _SHOWN_BYTES else "")

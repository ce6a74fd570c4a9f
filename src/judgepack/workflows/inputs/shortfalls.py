"""What it means for a suite that planned tests came out otherwise than planned, or not at all."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from judgepack.diagnostics import Diagnostic
from judgepack.finished import Blob, Test
from judgepack.generation.starved import Obstacle, Shortfall
from judgepack.language.guarantees import size_notes
from judgepack.language.model import Spec
from judgepack.workflows.inputs.advice import advice
from judgepack.workflows.inputs.kept_draws import KeptDraws
from judgepack.workspace.model import Problem


@dataclass(frozen=True)
class ShortTest:
    name: str
    subtask: str | None
    """The one that it was planned for."""
    shortfall: Shortfall


def shortfall_diagnostics(
    problem: Problem, draws: KeptDraws, tests: Sequence[Test], short: Sequence[ShortTest]
) -> list[Diagnostic]:
    """One error if no test of any origin makes up for them. Otherwise a warning for each cause."""
    specs: dict[str | None, Spec | None] = {None: problem.spec, **{each.name: each.spec for each in problem.subtasks}}
    for subtask, spec in specs.items():
        smaller = [each for each in short if each.shortfall.smaller and each.subtask == subtask]
        inputs = [test.input for test in tests if subtask is None or subtask in test.subtasks]
        if spec and smaller and (unreached := _unreached_sizes(draws, spec, inputs)):
            return [_failure(problem, subtask, unreached, smaller)]
    return [*(size_notes(problem.spec) if problem.spec else ()), *_warnings(problem, short)]


def _unreached_sizes(draws: KeptDraws, spec: Spec, inputs: Sequence[Blob]) -> dict[str, tuple[int, int]]:
    """The sizes of which no input has half the bound, each with the most that any has and the bound."""
    unreached = {name: (0, bound) for name, bound in draws.size_bounds(spec).items()}
    for blob in sorted(inputs, key=lambda blob: -blob.size):
        if not unreached:
            break
        sizes = draws.sizes_reached(spec, blob)
        reached = {name: (max(most, sizes.get(name, 0)), bound) for name, (most, bound) in unreached.items()}
        unreached = {name: (most, bound) for name, (most, bound) in reached.items() if 2 * most < bound}
    return unreached


def _failure(
    problem: Problem, subtask: str | None, unreached: Mapping[str, tuple[int, int]], smaller: Sequence[ShortTest]
) -> Diagnostic:
    places = Counter(each.shortfall.obstacle.place for each in smaller)
    obstacle = max((each.shortfall.obstacle for each in smaller), key=lambda obstacle: places[obstacle.place])
    sizes = ", ".join(f"{name} reaches only {most:,} of {bound:,}" for name, (most, bound) in unreached.items())
    whose = f" of the subtask `{subtask}`" if subtask else ""
    message = f"the tests{whose} are far too small: {sizes}\n{cause(obstacle)}"
    return Diagnostic("error", message, obstacle.place, advice(problem, obstacle))


def cause(obstacle: Obstacle) -> str:
    match obstacle.kind:
        case "constraint":
            return f"large random inputs hardly ever satisfy `{obstacle.text}`"
        case "check":
            return f"large random inputs hardly ever pass this check: {obstacle.text}"
        case "limit":
            return obstacle.text


def _warnings(problem: Problem, short: Sequence[ShortTest]) -> Iterator[Diagnostic]:
    by_place = defaultdict(list)
    for each in short:
        if each.shortfall.message:
            by_place[each.shortfall.obstacle.place].append(each)
    for place, (first, *others) in by_place.items():
        more = f" and {len(others)} more" if others else ""
        message = f"the test `{first.name}`{more}: {first.shortfall.message}"
        yield Diagnostic("warning", message, place, advice(problem, first.shortfall.obstacle))

"""`stress`: look for an input on which one solution fails, small ones first."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.progress import Progress
from judgepack.search.explore import all_strategies, explore, small_first
from judgepack.search.lab import Lab, Rival
from judgepack.search.subject import study
from judgepack.shapes.rng import Rng
from judgepack.workflows.searching import Counterexample, counterexamples, generators, open_lab, until
from judgepack.workflows.solutions import is_strangers
from judgepack.workflows.stored import stored_input
from judgepack.workspace.model import Problem

_SMALL_SHARE = 0.15
_SHRINK_SECONDS = 30


@dataclass(frozen=True)
class Stressed:
    tried: int
    counterexamples: list[Counterexample]
    """The target's, or those of right solutions that turned out to disagree."""
    diagnostics: list[Diagnostic]


def stress(engine: Engine, problem: Problem, target: Path, seconds: float, seed: int, progress: Progress) -> Stressed:
    began = time.monotonic()
    lab = open_lab(engine, problem, progress, [target])
    lab.kills_mutants = False
    _aim(lab, target)
    stage = f"{problem.id}: searching"

    def found() -> bool:
        return bool(lab.failures)

    with suppress(KeyboardInterrupt):
        for sample in problem.samples:
            lab.attempt(stored_input(engine, problem, sample).path.read_bytes(), sample.name, Rng(seed))
        early = time.monotonic() + min(_SMALL_SHARE * seconds, 5)
        explore(lab, small_first(lab), seed, until(early, f"{stage} small inputs", progress, found))
        if not found():
            reference = next(each for each in problem.solutions if each.name == lab.reference.name)
            lab.subjects += filter(None, [study(lab.judge, reference, lab.reference.program.language.name, None)])
            strategies = all_strategies(lab, generators(engine, problem))
            explore(lab, strategies, seed, until(max(began + seconds, time.monotonic() + 1), stage, progress, found))
    failures = list(counterexamples(lab, _SHRINK_SECONDS, progress))
    return Stressed(lab.tried, failures, list(lab.setbacks.values()))


def _aim(lab: Lab, target: Path) -> None:
    """Make the target, and whatever it is to be compared with, run on every input."""
    problem = lab.judge.problem
    own = next((each for each in problem.solutions if each.path.resolve() == target.resolve()), None)
    if own and own.folder.is_right:
        for rival in lab.rivals:
            rival.always = rival.name == own.name or own.name == lab.reference.name
        return
    try:
        program = lab.judge.compile(target.absolute(), is_strangers(problem, target))
    except CompileError as error:
        raise Undecided(f"this solution does not compile:\n{error.log}", Place(str(target))) from None
    lab.rivals.insert(0, Rival(own.name if own else str(target), program, "right", always=True))

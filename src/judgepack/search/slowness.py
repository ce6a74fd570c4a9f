"""Inputs that make a right but careless solution slow.

The suspects are the reference, its mutants that stay right, and the declared slow solutions. Their steps are counted
on modest inputs, where a run takes a millisecond and no other program disturbs the count. The search climbs on that
count in two ways, over styles and over the values themselves, and carries what it finds up to full size.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from judgepack.generation.style import WORST_CASES, Style, worst_cases
from judgepack.judging.timing import SLOW_MARGIN
from judgepack.search.budget import estimated_run
from judgepack.search.comparing import ComparedSolution
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import SLOW, SMALL, WRONG, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.mutation.server import PLAIN, RunOrder, Status
from judgepack.search.patterns import WAYS, Enlarged, InputPattern, Styled, modest_size
from judgepack.search.sources import Declaration, Draw
from judgepack.shapes.rng import Rng

_TINY, _FEW = 24, 6
"""The size at which values are compared, and one at which nothing that ends is slow."""
_FIRST_STYLES = 16
"""So many are compared before any is carried up."""
_FOR_NEW_SHAPES = 0.6
"""The share of the styles, for as long as some shape has not been measured."""
_COUNTING_SECONDS = 0.1
_CLIMBING_STEPS, _CLIMBING_SECONDS = 40, 0.3
_LOSS = 1.5
"""A mutant is suspect once it has taken this many times the steps of its solution."""
_GAIN = 1.15
"""A pattern is carried up if it takes this many times the steps of the last one that was."""
_MOST_MUTANTS = 64
_MOST_CARRIED = 4
"""For each mutant. Some lose only a constant factor, whatever the input."""
_MUCH_SLOWER, _NOTICEABLE, _LONGEST_WAIT = 20, 0.1, 2
"""At full size: how many times slower a mutant must be, and by how many seconds; and when it is stopped."""
_WAIT_IN_RUNS = 30


@dataclass(eq=False)
class _Suspect:
    solution: InstrumentedSolution
    mutant: int
    subtask: str | None
    declared: ComparedSolution | None = None
    steps: float = 0
    """The most so far, on a modest input."""
    loss: float = 1
    """On that input, against the solution itself."""
    styled: Styled | None = None
    """The best style, even if a climb on values has done better."""
    pattern: InputPattern | None = None
    climber: Draw | None = None
    carried_steps: float = 0
    carries: int = 0
    is_caught: bool = False

    @property
    def is_mutant(self) -> bool:
        return self.mutant != PLAIN

    @property
    def is_open(self) -> bool:
        return not self.is_caught and (not self.is_mutant or (self.loss >= _LOSS and self.carries < _MOST_CARRIED))


class Slowness:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._suspects: dict[tuple[str, int, str | None], _Suspect] = {}
        classics = [
            (shape, Styled(source, subtask, style))
            for subtask, spec in source.specs.items()
            for shape, style in worst_cases(spec).items()
        ]
        self._untried = classics
        self._unmeasured_classics = [styled for _, styled in classics]
        self._unmeasured_shapes: list[Styled] = Rng(0).shuffled(list(Styled.in_each_shape(source)))
        self._styles_measured = 0

    @cached_property
    def _modest(self) -> int:
        return modest_size(self._source, Rng(0))

    def climb_styles(self, rng: Rng) -> None:
        styled = self._next_style(rng)
        self._styles_measured += 1
        if draw := styled.draw(self._modest, rng):
            for improved in self._measure(draw, styled.subtask, rng):
                improved.styled = improved.pattern = styled
                if improved.steps == math.inf and improved.is_mutant:
                    improved.is_caught = self._is_endless(improved, styled, rng)

    def _next_style(self, rng: Rng) -> Styled:
        """Each shape has a turn by itself. Chance would mostly blur it with a spread or a level, or never draw it."""
        if self._has_mutants_to_watch():
            with suppress(IndexError):  # Another thread may have taken the last.
                return self._unmeasured_classics.pop()
            with suppress(IndexError):
                if rng.chance(_FOR_NEW_SHAPES):
                    return self._unmeasured_shapes.pop()
        if (suspect := self._any_suspect(rng)) and suspect.styled and rng.chance(0.7):
            return suspect.styled.varied(rng)
        return Styled.at_random(self._source, rng.choice(list(self._source.specs)), rng)

    def _is_endless(self, suspect: _Suspect, pattern: InputPattern, rng: Rng) -> bool:
        """A mutant that hangs even on a few elements is wrong, not slow."""
        draw = pattern.draw(_FEW, rng)
        return draw is None or self._steps(suspect, draw) == math.inf

    def climb_values(self, rng: Rng) -> None:
        """A tiny input is changed for as long as that adds steps. Then each way of enlarging it is tried."""
        if not (suspect := self._any_suspect(rng)) or not suspect.styled:
            return
        best = suspect.climber if rng.chance(0.8) else None
        if not (best := best or suspect.styled.draw(_TINY, rng)) or len(best.text) > SMALL // 4:
            return
        most = start = self._steps(suspect, best)
        words, end = len(best.text.split()), self._evaluator.clock.now() + _CLIMBING_SECONDS
        for _ in range(_CLIMBING_STEPS):
            if most == math.inf or self._evaluator.clock.now() > end:
                break
            child = next(best.neighbours(rng), None)
            if child and len(child.text.split()) <= words and (steps := self._steps(suspect, child)) >= most:
                best, most = child, steps
        suspect.climber = best
        for way in WAYS if most > start else ():
            pattern = Enlarged(self._source, self._evaluator.clock, best, way, rng.integer(0, 2**31))
            if enlarged := pattern.draw(self._modest, rng):
                for improved in self._measure(enlarged, suspect.subtask, rng):
                    improved.pattern = pattern

    def carry(self, rng: Rng) -> None:
        """The most promising pattern, or a classic worst case, at full size."""
        suspects = list(self._suspects.values())
        ready = [each for each in suspects if each.is_open and each.steps > _GAIN * each.carried_steps]
        if self._untried and self._has_mutants_to_watch() and (not ready or rng.chance(0.5)):
            self._try_classic(*self._untried.pop(), rng)
        elif ready and self._styles_measured > _FIRST_STYLES:
            ready.sort(key=self._promise, reverse=True)
            self._carry_for([each for each in ready if each.pattern is ready[0].pattern], rng)

    def _carry_for(self, suspects: list[_Suspect], rng: Rng) -> None:
        """They share a pattern. The first mutant stands for the others, since each can take seconds to be stopped."""
        pattern = suspects[0].pattern
        assert pattern
        for each in suspects:
            each.carried_steps, each.carries = each.steps, each.carries + 1
        if trial := self._evaluator.reference_runs.on(pattern.draw(None, rng)):
            mutants = [each for each in suspects if each.is_mutant]
            for each in [*mutants[:1], *(each for each in suspects if not each.is_mutant)]:
                self._judge_at_full_size(trial, each, rng)

    def _promise(self, suspect: _Suspect) -> float:
        """A mutant that some input has already slowed is likely to be slow on any large one."""
        if not suspect.is_mutant:
            worth = 100.0 if suspect.declared else 3.0
        elif self._evaluator.pool.met[suspect.solution.goal(suspect.mutant, suspect.subtask or "")]:
            worth = 0.5
        else:
            worth = math.log2(suspect.loss) + 1
        return worth / (1 + suspect.carries) ** 2

    def _try_classic(self, shape: str, pattern: InputPattern, rng: Rng) -> None:
        """Time that is lost inside a library, as in a hash table, shows in no count of steps."""
        evaluator, declared = self._evaluator, self._declared_slow()
        hashing = [(each, number) for each in evaluator.instrumented for number in each.with_hash_tables()]
        hashing = hashing if shape == "against-cpp-hash" else []
        if not (declared or hashing) or not (trial := self._evaluator.reference_runs.on(pattern.draw(None, rng))):
            return
        for solution in declared:
            self._try_declared(solution, trial, rng)
        for probed, number in hashing:
            if list(probed.killed(trial, [number], 2 * trial.seconds + _NOTICEABLE, _LONGEST_WAIT, evaluator.clock)):
                self._keep(trial, probed, number, True, rng)

    def _has_mutants_to_watch(self) -> bool:
        """Not until the mutants that are simply wrong have been weeded out."""
        return self._evaluator.tried > 300

    def _declared_slow(self) -> list[ComparedSolution]:
        """Those that no input has slowed enough."""
        met = {goal.key for goal in list(self._evaluator.pool.met) if goal.kind is WRONG}
        solutions = self._evaluator.comparer.solutions
        return [each for each in solutions if each.may_be_slow and each.name not in met]

    def _any_suspect(self, rng: Rng) -> _Suspect | None:
        suspects = [each for each in list(self._suspects.values()) if each.is_open and each.steps < math.inf]
        weights = [10 if each.declared else 1 + math.log(each.loss + 1) for each in suspects]
        return rng.choice(suspects, weights) if suspects else None

    def _steps(self, suspect: _Suspect, draw: Draw) -> float:
        if not self._evaluator.is_legal(draw.data, suspect.subtask):
            return 0
        mutants = [suspect.mutant] if suspect.is_mutant else []
        found = suspect.solution.steps(draw.data, mutants, _COUNTING_SECONDS, self._evaluator.clock)
        return found.get(suspect.mutant, 0)

    def _measure(self, draw: Draw, subtask: str | None, rng: Rng) -> list[_Suspect]:
        """The suspects that take more steps on it than on any input before."""
        evaluator, improved = self._evaluator, []
        evaluator.clock.charge(estimated_run(len(draw.data)))
        if not evaluator.is_legal(draw.data, subtask):
            return []
        watched: list[tuple[InstrumentedSolution, ComparedSolution | None]] = [
            (each, None) for each in evaluator.instrumented[:1]
        ]
        watched += [(evaluator.counted[each], each) for each in self._declared_slow() if each in evaluator.counted]
        for solution, declared in watched:
            mutants = [] if declared else self._mutants_to_count(solution, subtask, rng)
            found = solution.steps(draw.data, mutants, _COUNTING_SECONDS, evaluator.clock)
            for mutant, steps in found.items():
                fresh = _Suspect(solution, mutant, subtask, declared)
                suspect = self._suspects.setdefault((solution.name, mutant, subtask), fresh)
                loss = steps / max(found.get(PLAIN, math.inf), 1) if suspect.is_mutant else 1
                if steps > suspect.steps and (not suspect.is_mutant or loss >= _LOSS):
                    suspect.steps, suspect.loss = steps, min(loss, 10**6)
                    improved.append(suspect)
        return improved

    def _mutants_to_count(self, solution: InstrumentedSolution, subtask: str | None, rng: Rng) -> list[int]:
        """Those known to lose speed, and then others at random."""
        if not self._has_mutants_to_watch():
            return []

        def rank(number: int) -> int:
            suspect = self._suspects.get((solution.name, number, subtask))
            return (
                1 if not suspect or suspect.loss < _LOSS else 0 if suspect.is_open and suspect.steps < math.inf else 2
            )

        ranked = sorted(rng.shuffled(solution.still_right()), key=rank)
        return list(islice((number for number in ranked if rank(number) < 2), _MOST_MUTANTS))

    def _judge_at_full_size(self, trial: Trial, suspect: _Suspect, rng: Rng) -> None:
        if suspect.declared:
            suspect.is_caught = self._try_declared(suspect.declared, trial, rng)
        elif suspect.is_mutant:
            self._try_mutant(suspect, trial, rng)
        elif not (suspect.styled and _aims_at_a_library(suspect.styled.style)):
            self._evaluator.examine(trial, rng)

    def _try_mutant(self, suspect: _Suspect, trial: Trial, rng: Rng) -> None:
        """The climb goes on even if it is stopped: probes slow it down, so the real mistake may still be in time."""
        evaluator, solution = self._evaluator, suspect.solution
        limit = min(SLOW_MARGIN * evaluator.judge.problem.time_limit, _LONGEST_WAIT) + 3 * trial.seconds
        runs = solution.server.run([RunOrder(suspect.mutant, trial.data, trial.answer)], limit)
        evaluator.clock.charge(_WAIT_IN_RUNS * estimated_run(len(trial.data)))
        is_stopped = bool(runs) and runs[0].status == Status.STOPPED
        if is_stopped or (runs and runs[0].seconds > _NOTICEABLE + _MUCH_SLOWER * trial.seconds):
            trial.measures[f"the most steps for the mutant {solution.mutants[suspect.mutant].diff}"] = suspect.steps
            self._keep(trial, solution, suspect.mutant, is_stopped, rng)

    def _keep(self, trial: Trial, solution: InstrumentedSolution, mutant: int, is_stopped: bool, rng: Rng) -> None:
        diff = solution.mutants[mutant].diff
        self._evaluator.examine(trial, rng, (SLOW, (diff, is_stopped), f"slows the mutant {diff}"))
        if kept := self._evaluator.kept(trial.data):
            kept.goals.update(solution.goal(mutant, scope) for scope in kept.scopes)

    def _try_declared(self, solution: ComparedSolution, trial: Trial, rng: Rng) -> bool:
        evaluator = self._evaluator
        if solution.always:
            return not evaluator.screener.really_passes(solution, trial)
        if not evaluator.screener.reject(solution, trial):
            return False
        trial.rejects.add(solution.name)
        return evaluator.examine(trial, rng, (WRONG, solution.name, f"rejects {solution.name}"))


def _aims_at_a_library(style: Style) -> bool:
    """Such an input can slow solutions that the setter means to accept, so mere work is no reason to keep it."""
    return any(getattr(style, field) in WORST_CASES[field] for field in ("arrays", "texts"))

"""Running the other solutions on an input, as far as each one's share of the time allows."""

from __future__ import annotations

from judgepack.finished import Verdict
from judgepack.judging.timing import SLOW_MARGIN
from judgepack.search.budget import Clock, Spending, estimated_fork, estimated_run
from judgepack.search.comparing import ComparedSolution, Comparer
from judgepack.search.goals import EDITABLE, SMALL, WRONG, Goal, Trial
from judgepack.search.pool import Pool
from judgepack.search.quick_checker import QuickChecker

_COPY_SECONDS = 0.25
_HEAVY_SECONDS = 0.1
"""A short input on which the reference needs so long may well be too much for a slow solution."""
_COMPARING_SHARE = 0.12
"""Of the search's time, for running the other right solutions on inputs that show nothing new."""
_WRONG_SHARE = 0.35
"""For all the declared wrong and slow solutions."""
_COMPARED_RUN = 10
"""In runs of the reference: the others tend to be in Python, or sanitized."""


class Screener:
    """Any thread may use it."""

    def __init__(self, comparer: Comparer, checker: QuickChecker, pool: Pool, clock: Clock, spending: Spending) -> None:
        self._comparer = comparer
        self._checker = checker
        self._pool = pool
        self._clock = clock
        self._spending = spending

    def screen(self, trial: Trial, is_novel: bool, is_hurried: bool) -> bool:
        """Gives it a goal for each declared solution that it rejects. False if it breaks a right solution."""
        for compared in self._comparer.solutions:
            if compared.role in ("wrong", "slow"):
                self._try_to_reject(compared, trial, is_novel)
            elif self._is_compared(compared, trial, is_novel, is_hurried) and not self._passes(compared, trial):
                return False
        return True

    def reject(self, solution: ComparedSolution, trial: Trial) -> bool:
        """Whether it makes a declared wrong or slow solution fail as its folder says."""
        verdict, seconds = self._run(solution, trial, SLOW_MARGIN)
        if solution.role == "slow":
            trial.measures[f"the slowest run of {solution.name}"] = round(seconds, 2)
        return verdict in solution.verdicts

    def _is_compared(self, solution: ComparedSolution, trial: Trial, is_novel: bool, is_hurried: bool) -> bool:
        if solution.always:
            return True
        # One run on a large input can take seconds. Those that are picked meet every witness in the end.
        if trial.in_suite or solution in self._comparer.failures or len(trial.data) > EDITABLE:
            return False
        share = _COMPARING_SHARE / len(self._comparer.solutions) / (2 if is_hurried else 1)
        if solution is self._comparer.reference and not self._checker.judge.custom:
            return self._spending.allows(solution, share / 5)  # It has just answered, and no checker can object.
        return self._spending.allows(solution, share * (2 if is_novel else 1))

    def _try_to_reject(self, solution: ComparedSolution, trial: Trial, is_novel: bool) -> None:
        goals = [Goal(WRONG, scope, solution.name, f"rejects {solution.name}") for scope in trial.scopes]
        if (
            trial.in_suite
            or solution.name in trial.rejects
            or all(self._pool.met[goal] >= WRONG.wanted for goal in goals)
        ):
            return
        is_heavy = len(trial.data) > SMALL or trial.cost > _HEAVY_SECONDS
        is_likely = is_heavy if solution.role == "slow" else is_novel
        share = _WRONG_SHARE / sum(not each.witness for each in self._comparer.solutions)
        if solution.role == "slow" and not is_likely:
            share /= 10
        is_due = self._spending.allows(solution, share * (1.5 if is_likely else 1))
        if is_due and not self._copy_passes(solution, trial) and self.reject(solution, trial):
            trial.goals.update(goals)

    def _passes(self, solution: ComparedSolution, trial: Trial) -> bool:
        """A copy cannot show a lack of memory, say, so a share of the time goes to the real program."""
        if not self._spending.allows((solution, "real"), _COMPARING_SHARE) and self._copy_passes(solution, trial):
            return True
        began = self._clock.now()
        passes = self.really_passes(solution, trial)
        self._spending.add((solution, "real"), began)
        return passes

    def _copy_passes(self, solution: ComparedSolution, trial: Trial) -> bool:
        if not solution.copy or len(trial.data) > SMALL:
            return False
        began = self._clock.now()
        (output,) = solution.copy.outputs([trial.data], _COPY_SECONDS)
        self._clock.charge(estimated_fork(len(trial.data)))
        self._spending.add(solution, began)
        return output is not None and self._checker.surely_accepts(trial.data, output, trial.answer)

    def really_passes(self, solution: ComparedSolution, trial: Trial) -> bool:
        if solution.role == "brute force" and len(trial.data) > SMALL:
            return True
        verdict, _ = self._run(solution, trial)
        return not (verdict in solution.verdicts and self._comparer.confirm(solution, trial.draw))

    def _run(self, solution: ComparedSolution, trial: Trial, patience: float = 1) -> tuple[Verdict, float]:
        began = self._clock.now()
        result = self._comparer.run(solution, trial.data, trial.answer, patience).result
        self._clock.charge(_COMPARED_RUN * estimated_run(len(trial.data)) + estimated_run(trial.load))
        self._spending.add(solution, began)
        return result.verdict, result.time

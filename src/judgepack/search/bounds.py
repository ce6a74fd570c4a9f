"""The goals that an input meets by reaching a bound."""

from __future__ import annotations

from collections.abc import Collection

from judgepack.judging.spread import is_category
from judgepack.language.model import Spec
from judgepack.language.walk import case_counts, variables_in
from judgepack.search.goals import ANSWER_AT_BOUND, BOUND, EDITABLE, SMALL, Trial
from judgepack.validation.reader import Reader


class BoundGoals:
    """Any thread may use it."""

    def __init__(self, spec: Spec) -> None:
        self._reader = Reader(spec)
        self._labels = [bound.label for bound in spec.bounds]
        # A case keeps its goals when it is packed with others, and the number of cases then changes.
        self._within_case = {
            bound.label
            for bound in spec.bounds
            if set(case_counts(spec)).isdisjoint(variables_in(bound.smaller, bound.larger))
        }

    def note_outcome(self, trial: Trial) -> None:
        """A test that reaches a bound with one outcome says little of how a solution finds the other outcomes there."""
        if len(trial.data) >= SMALL or len(trial.kinds) != 1 or not is_category(outcome := min(trial.kinds)):
            return
        for label in self._reached(trial) & self._within_case:
            trial.meet(ANSWER_AT_BOUND, (outcome, label), f"has the answer {outcome} at the bound {label}")

    def note_unreached(self, trial: Trial, unreached: Collection[str]) -> None:
        """`unreached` has the labels of the bounds that no test reaches."""
        if unreached and len(trial.data) < EDITABLE and not trial.in_suite:
            for label in self._reached(trial).intersection(unreached):
                trial.meet(BOUND, label, f"reaches the bound {label}")

    def _reached(self, trial: Trial) -> set[str]:
        return {self._labels[index] for index in self._reader.reached(trial.data)}

"""Files that are full of small random cases.

One such file gives a rare mistake thousands of chances, where the search can examine only some thousand cases in all.
"""

from __future__ import annotations

from dataclasses import replace

from judgepack.generation.analysis.preferences import analysis_for
from judgepack.generation.planning.outline import MIXED, most_cases
from judgepack.generation.style import Style, with_random_shapes
from judgepack.search.evaluator import Evaluator, KnownGoal
from judgepack.search.goals import FULL_FILE
from judgepack.search.sources import Declaration
from judgepack.shapes.rng import Rng

FULL: KnownGoal = (FULL_FILE, None, "holds many small cases")

_STYLE = Style(cases=10_000, volume=500_000, different=True)
_LEAST_CASES, _MOST_FILES = 20, 24
_CAPS = (4, 5, 6, 7, 8, 10, 12, 16, 30)


class FullFiles:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        has_room = most_cases(analysis_for(source.spec)) >= _LEAST_CASES
        self._attempts_left = _MOST_FILES if has_room else 0

    def step(self, rng: Rng) -> None:
        if self._attempts_left <= 0:
            return
        self._attempts_left -= 1
        subtask = rng.choice(list(self._source.specs))
        draw = self._source.draw_in(self._source.specs[subtask], subtask, _any_style(rng), rng)
        trial = self._evaluator.reference_runs.on(draw, may_copy=False)
        if trial and trial.cases >= _LEAST_CASES:
            self._evaluator.admit(trial, [FULL])


def _any_style(rng: Rng) -> Style:
    """Most have few different values, among which chance makes ties and patterns."""
    cap = rng.choice(_CAPS)
    spread = rng.choice((1, 2, 3, cap, 2 * cap, 4 * cap, 100, 1000, None))
    plain = replace(_STYLE, cap=cap, spread=spread)
    shaped = replace(with_random_shapes(plain, rng), spread=spread, split="even")
    return rng.choice((replace(plain, texts="two-letters"), replace(plain, **MIXED), shaped))

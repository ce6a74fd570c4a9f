"""Rising lists that are as long as their outcome allows.

Some outcomes cannot be avoided in a long list: among 45 sticks up to 10^9, three form a triangle. A solution may take
that shortcut too early. Chance avoids the outcome only in far shorter lists, which do not show that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from judgepack.generation.edits.queries import asking, most_queries, query_slots
from judgepack.generation.edits.thin import outer_lengths
from judgepack.generation.style import Style
from judgepack.judging.spread import is_category
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import CROWDED, Trial
from judgepack.search.sources import Declaration
from judgepack.search.traits import outcome_name
from judgepack.shapes.rng import Rng

_LONGEST, _SHORTEST = 100, 12
_ATTEMPTS = 4
_SECONDS = 1.5
_HALVINGS = 6
"""They bring a rise within about a five-hundredth of the least one."""


class TightLists:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._attempts = 0

    def step(self, rng: Rng) -> None:
        """Each next element is the least that avoids the outcome of a long random list."""
        evaluator, source, spec = self._evaluator, self._source, self._source.spec
        if self._attempts >= _ATTEMPTS or not any(map(is_category, list(evaluator.pool.kind_counts))):
            return
        self._attempts += 1
        draw = source.draw_in(spec, None, Style(size="largest", cap=_LONGEST, cases=1), rng)
        if not draw or not (usual := evaluator.reference_runs.on(draw)) or usual.kinds.total() != 1:
            return
        values, avoided = source.one_case(draw, rng), outcome_name(usual.kinds)
        lengths = outer_lengths(spec, values)
        if not (lists := [(slot, each.least) for each in lengths for slot in query_slots(spec, values, each.now)]):
            return
        slot, least = rng.choice(lists)
        span = spec.ranges[slot.variable.name]
        low, high = int(span.low or 0), int(span.high or 0)

        def answered(elements: Sequence[int]) -> Trial | None:
            listed = source.of_values(asking(spec, values, slot, elements), "a tight list", draw.seed)
            return evaluator.reference_runs.on(listed)

        def avoids(elements: Sequence[int]) -> bool:
            return (trial := answered(elements)) is not None and outcome_name(trial.kinds) != avoided

        first, rise = min(max(low, 1), high), self._attempts % 2
        elements = [first + rise * index for index in range(max(least - 1, 1))]
        longest, end = min(most_queries(spec, values, slot), _LONGEST), evaluator.clock.now() + _SECONDS
        while len(elements) < longest and evaluator.clock.now() < end and (more := _extended(elements, high, avoids)):
            elements = more
        # Where equal or consecutive values do it, plain shapes do too.
        is_tight = len(elements) >= _SHORTEST and elements[-1] - first > 2 * len(elements)
        if is_tight and (trial := answered(elements)):
            reason = f"is a rising list that is as long as {outcome_name(trial.kinds)} allows"
            evaluator.examine(trial, rng, (CROWDED, reason, reason), ranked=True)


def _extended(elements: list[int], high: int, avoids: Callable[[Sequence[int]], bool]) -> list[int] | None:
    """With one more element, which rises as little as it can, but at least half as much as the one before it."""
    last = elements[-1]
    refused = (last - elements[-2]) // 2 - 1 if elements[1:] else -1
    for rise in _growing(refused + 1, high - last):
        if avoids([*elements, last + rise]):
            break
        refused = rise
    else:
        return None
    for _ in range(_HALVINGS):
        if rise - refused > 1:
            middle = (refused + rise) // 2
            refused, rise = (refused, middle) if avoids([*elements, last + middle]) else (middle, rise)
    return [*elements, last + rise]


def _growing(least: int, most: int) -> Iterator[int]:
    """By an eighth each time, and at least by 1."""
    while least < most:
        yield least
        least += max(least // 8, 1)
    yield most

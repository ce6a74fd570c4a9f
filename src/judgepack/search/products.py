"""Inputs on which two large products that a solution compares are equal, or only 1 apart.

Such are two fractions that a double cannot tell apart, or a point that only just misses a long line. Every number moves
the gap by a large step, so no single one can close it. Two can, by Euclid's algorithm.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from math import gcd

from judgepack.generation.style import Style
from judgepack.search.equalising import INTEGER
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import BOUNDARY, SMALL, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.sources import Declaration
from judgepack.shapes.rng import Rng

NumberPlace = tuple[int, int]
"""Where a number stands in an input's text."""

_LEAST_STEP = 1 << 12
"""With smaller factors, chance closes the gap too."""
_MOST_MOVED = 12
"""How many numbers of an input are tried."""
_GAPS = (1, -1, 0)
_PAIRS_A_STEP = 3
_ENOUGH = 6
"""Inputs for each comparison and gap. In some, the comparison will not bear on the answer."""
_PATIENCE = 25
"""After so many inputs in a row that give nothing, other strategies get the time."""


class CloseProducts:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration, solution: InstrumentedSolution) -> None:
        self._evaluator, self._source, self._solution = evaluator, source, solution
        self._made: Counter[tuple[int, int]] = Counter()
        """By site and gap."""
        self._in_vain = 0

    def step(self, rng: Rng) -> None:
        if self._in_vain >= _PATIENCE:
            return
        self._in_vain += 1
        if not (start := self._start(rng)):
            return
        wanted = [
            site
            for site, each in enumerate(self._solution.sites)
            if each.probe == "compare" and abs(self._gap(start, site)) >= _LEAST_STEP**2
            if any(self._made[site, gap] < _ENOUGH for gap in _GAPS)
        ]
        raised = self._each_raised(start, rng) if wanted else {}
        pairs = [(site, pair) for site in wanted for pair in self._pairs(start, raised, site)]
        for site, slopes in rng.shuffled(pairs)[:_PAIRS_A_STEP]:
            for gap in (gap for gap in _GAPS if self._made[site, gap] < _ENOUGH):
                self._close(start, site, slopes, gap, rng)

    def _start(self, rng: Rng) -> Trial | None:
        subtask, style = rng.choice(list(self._source.specs)), Style(size="large", cap=rng.integer(1, 3), cases=1)
        draw = self._source.draw_in(self._source.specs[subtask], subtask, style, rng)
        trial = self._evaluator.reference_runs.on(draw) if draw and len(draw.text) < SMALL // 4 else None
        return trial if trial and self._solution.name in trial.traces else None

    def _gap(self, trial: Trial, site: int) -> int:
        left, right = trial.traces[self._solution.name].last_compared(site)
        return left - right

    def _each_raised(self, start: Trial, rng: Rng) -> dict[NumberPlace, Trial]:
        """The inputs with one number raised by 1."""
        places = rng.shuffled([found.span() for found in INTEGER.finditer(start.draw.text)])[:_MOST_MOVED]
        return {place: trial for place in places if (trial := self._moved(start, {place: 1}))}

    def _pairs(self, start: Trial, raised: Mapping[NumberPlace, Trial], site: int) -> Iterator[dict[NumberPlace, int]]:
        """Two numbers, each with how far it moves the gap when it rises by 1."""
        slopes = {place: self._gap(trial, site) - self._gap(start, site) for place, trial in raised.items()}
        steep = [(place, slope) for place, slope in slopes.items() if abs(slope) >= _LEAST_STEP]
        return map(dict, combinations(steep, 2))

    def _close(self, start: Trial, site: int, slopes: Mapping[NumberPlace, int], gap: int, rng: Rng) -> None:
        """It fails where the two numbers multiply each other, or where the run then takes another course."""
        solution, (first, second) = self._solution, slopes.values()
        for moves in _nearest_solutions(first, second, gap - self._gap(start, site)):
            trial = self._moved(start, dict(zip(slopes, moves, strict=True)))
            if trial and self._gap(trial, site) == gap:
                self._made[site, gap] += 1
                self._in_vain = 0
                how = "1 apart" if gap else "equal"
                reason = f"makes two large products {how} on line {solution.line_of(site)} of {solution.name}"
                self._evaluator.examine(trial, rng, (BOUNDARY, (solution.name, site, gap), reason))

    def _moved(self, start: Trial, moves: Mapping[NumberPlace, int]) -> Trial | None:
        text = start.draw.text
        for (begin, end), move in sorted(moves.items(), reverse=True):
            text = text[:begin] + b"%d" % (int(text[begin:end]) + move) + text[end:]
        trial = self._evaluator.reference_runs.on(self._source.of_text(text, "products", start.draw.seed))
        return trial if trial and self._solution.name in trial.traces else None


def _nearest_solutions(first: int, second: int, amount: int) -> Iterator[tuple[int, int]]:
    """Of `first * x + second * y == amount`: the two that lie on either side of the origin, if there are any."""
    common = gcd(first, second)
    if amount % common:
        return
    first, second, amount = first // common, second // common, amount // common
    x = amount * pow(first, -1, abs(second))
    y = (amount - first * x) // second
    turns = (x * second - y * first) // (first**2 + second**2)
    for each in (turns, turns + 1):
        yield x - each * second, y + each * first

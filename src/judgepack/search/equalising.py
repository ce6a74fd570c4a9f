"""Inputs on which two numbers that a solution compares are equal, or only just not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from operator import sub

from judgepack.generation.style import Style
from judgepack.search.breeding import Breeder, draw_from
from judgepack.search.goals import BOUNDARY, LOW_BOUNDARY, SMALL, Trial
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.mutation.trace import EQUAL, GAP_BITS
from judgepack.shapes.rng import Rng

Sides = tuple[int, int]

INTEGER = re.compile(rb"(?<![^ \n])-?\d{1,19}(?![^ \n])")
_COMMON_GAPS = (1, 1 << 8, 1 << 16, 1 << 31, 1 << 32, 10**9 + 7, 998244353)
"""Numbers this far apart look equal in floating point, in a narrower type, or under a usual modulus."""
_CLOSING_SECONDS = 0.7
_NEAR_MISSES_A_STEP = 3
_MOST_ATTEMPTS = 6
"""At one near miss. No number of the input may move the sides that far."""


class Equaliser:
    """Moves one number of the input by the gap between two that a solution compares, which often closes that gap.

    This finds what chance never does at full size, such as a xor of zero or a sum that hits its target.
    """

    def __init__(self, breeder: Breeder) -> None:
        self._breeder = breeder
        self._movable: set[tuple[str, int]] = set()
        """The comparisons whose sides it has moved to where it wanted them, by solution and site."""
        self._attempts: Counter[tuple[str, int, int]] = Counter()
        """By solution, site and gap. A near miss that has been made has used up its attempts."""

    def step(self, rng: Rng) -> None:
        if not (trial := self._start(rng)):
            return
        if not (solutions := [each for each in self._breeder.evaluator.instrumented if each.name in trial.traces]):
            return
        solution = rng.choice(solutions)
        trace, is_small = trial.traces[solution.name], len(trial.data) < SMALL
        compared = {site: trace.last_compared(site) for site in range(len(solution.sites))}
        if not (unequal := {site: sides for site, sides in compared.items() if len(set(sides)) == 2}):
            return
        never_equal = [site for site in unequal if not trace.at(site) >> EQUAL & 1]
        self._close(trial, solution, rng.choice(never_equal or list(unequal)), 0, rng)
        for site in rng.shuffled(list(unequal))[: 2 if is_small else 1]:
            largest = max(map(abs, unequal[site]))
            common = _common_gaps(unequal[site])
            gap = rng.choice(common) if rng.chance(0.3) else 1 << rng.integer(0, largest.bit_length() - 1)
            self._close(trial, solution, site, gap * rng.choice((1, -1)), rng)
        if is_small:
            self._make_near_misses(trial, solution, unequal, rng)

    def _start(self, rng: Rng) -> Trial | None:
        evaluator, source = self._breeder.evaluator, self._breeder.source
        if rng.chance(0.4):  # A wide gap needs large values, which the other small draws seldom have.
            subtask, style = rng.choice(list(source.specs)), Style(size="large", cap=rng.integer(2, 8), cases=1)
            return evaluator.attempt(source.draw_in(source.specs[subtask], subtask, style, rng), rng)
        scales = rng.choice([(0.1, 0.5), (0.5, 1.0), (1.0, 1.0)], [12, 3, 1])
        fresh = draw_from(evaluator, source, *scales, rng) if rng.chance(0.5) else None
        return fresh or evaluator.pool.parent(rng, lambda trial: bool(trial.traces) and trial.draw.source is source)

    def _make_near_misses(
        self, trial: Trial, solution: InstrumentedSolution, unequal: Mapping[int, Sides], rng: Rng
    ) -> None:
        """The usual ones that are still wanted, least tried first, at comparisons that are known to move."""
        wanted = [
            (solution.name, site, gap)
            for site, sides in unequal.items()
            if (solution.name, site) in self._movable
            for gap in _common_gaps(sides)
            if self._attempts[solution.name, site, gap] < _MOST_ATTEMPTS
        ]
        for key in sorted(rng.shuffled(wanted), key=lambda key: self._attempts[key])[:_NEAR_MISSES_A_STEP]:
            _, site, gap = key
            is_made = any(self._close(trial, solution, site, signed, rng) for signed in (gap, -gap))
            self._attempts[key] += _MOST_ATTEMPTS if is_made else 1

    def _close(self, trial: Trial, solution: InstrumentedSolution, site: int, gap: int, rng: Rng) -> bool:
        if is_closed := _close_gap(self._breeder, trial, solution, site, gap, rng):
            self._movable.add((solution.name, site))
        return is_closed


def _common_gaps(sides: Sides) -> list[int]:
    """Those that numbers of this size have room for."""
    return [gap for gap in _COMMON_GAPS if gap <= max(map(abs, sides))]


def _suite_has_gap(breeder: Breeder, trial: Trial, solution: InstrumentedSolution, site: int, gap: int) -> bool:
    """Whether a test of the trial's size and subtasks leaves the sides so far apart. Traces show only 0 and 1."""
    if (bit := GAP_BITS.get(gap)) is None:
        return False
    tests = (each for each in breeder.evaluator.pool.trials if each.in_suite and solution.name in each.traces)
    alike = (each for each in tests if each.size_class == trial.size_class and {*trial.scopes} <= {*each.scopes})
    return any(each.traces[solution.name].at(site) >> bit & 1 for each in alike)


def _close_gap(breeder: Breeder, trial: Trial, solution: InstrumentedSolution, site: int, wrap: int, rng: Rng) -> bool:
    """Whether it could leave the two sides of a comparison `wrap` apart."""
    left, right = trial.traces[solution.name].last_compared(site)
    right, text = right + wrap, trial.draw.text
    clock = breeder.evaluator.clock
    deadline = clock.now() + _CLOSING_SECONDS
    for attempt in range(15 if len(trial.data) < SMALL else 9):
        if clock.now() > deadline:
            break
        # The operands are those of the last case, so numbers near the end are likeliest; parameters stand first.
        if rng.chance(0.65):
            start, end = max(len(text) - rng.choice([24, 300]), 0), len(text)
        else:
            start, end = 0, rng.choice([30, 300])
        if not (tokens := list(INTEGER.finditer(text, start, end))):
            break
        token = rng.choice(tokens)
        old = int(token[0])
        # The number may reach the comparison through a xor, a sum or a difference.
        new = (old ^ left ^ right, old + right - left, old + left - right)[attempt % 3]
        data = text[: token.start()] + b"%d" % new + text[token.end() :]
        changed = breeder.evaluator.reference_runs.on(breeder.source.of_text(data, "equalised", trial.draw.seed))
        if changed and (changed.kinds != trial.kinds or len(data) < SMALL):
            after = changed.traces.get(solution.name)
            if wrap:
                is_closed = after is not None and sub(*after.last_compared(site)) == wrap
            else:
                is_closed = after is not None and bool(after.at(site) >> EQUAL & 1)
            if is_closed or changed.kinds != trial.kinds:
                how = f"differ by exactly {abs(wrap)}" if wrap else "equal"
                reason = f"makes both sides {how} on line {solution.line_of(site)} of {solution.name}"
                key = (solution.name, site, changed.size_class, abs(wrap))
                is_news = not _suite_has_gap(breeder, trial, solution, site, wrap)
                kind = BOUNDARY if is_news and abs(wrap) in (0, *_COMMON_GAPS) else LOW_BOUNDARY
                breeder.evaluator.examine(changed, rng, (kind, key, reason) if is_closed else None)
                return is_closed
    return False

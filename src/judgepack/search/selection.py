"""Picking, from all that the search kept, the few tests that add most to a suite."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from judgepack.search.goals import (
    ANSWER,
    ANSWER_AT_FULL_SIZE,
    BOUNDARY,
    BRANCH,
    BRANCH_AT_SCALE,
    CROWDED,
    DETAIL,
    EXTREME,
    FULL_FILE,
    LAPSE,
    LONG_SHARE,
    MUTANT,
    OVERFLOW,
    PARAMETER,
    PEAK,
    RESIDUE,
    SLOW,
    VARIETY,
    WORKLOAD,
    WRONG,
    Goal,
    Signal,
    Trial,
)
from judgepack.search.mutation.instrumented import InstrumentedSolution
from judgepack.search.mutation.trace import BRANCHES, INFECTIONS, SITE_BITS, at_every_site, positions

_LEAST_GAIN = 0.4
_WANTED_OFTEN = frozenset(
    (MUTANT, LAPSE, WRONG, ANSWER, ANSWER_AT_FULL_SIZE, OVERFLOW, BOUNDARY, CROWDED, PEAK, RESIDUE, FULL_FILE)
)
_SIDES_TO_HALVE = 4
"""One comparison has edges at many sizes and values. After so many picks for it, a further one adds half as much."""


@dataclass(frozen=True)
class Room:
    """What a suite can still take."""

    tests: int
    size: int
    spare_tests: int = 0
    """Further places, only for an input that rejects a declared solution."""
    spare_size: int = 0
    """Further bytes, only for an input that rejects a declared solution, or is aimed at slow ones."""


@dataclass(frozen=True)
class Pick:
    trial: Trial
    goals: Sequence[Goal]
    """What it adds, the most valuable first."""


def note_comparative_goals(trials: Sequence[Trial], solutions: Sequence[InstrumentedSolution]) -> None:
    """Add the goals that depend on what the other inputs do: records, and branches that the suite seldom takes."""
    _drop_short_runs(trials)
    best: dict[tuple[str, str], Trial] = {}
    for trial in sorted(trials, key=lambda trial: (not trial.in_suite, len(trial.data))):
        trial.goals = {goal for goal in trial.goals if goal.kind is not EXTREME}
        for name, value in trial.measures.items():
            for scope in trial.scopes:
                holder = best.setdefault((name, scope), trial)
                # A gain of a few percent on the suite is not worth a test.
                margin = abs(holder.measures[name]) * 0.03 if holder.in_suite else 0
                if value > holder.measures[name] + margin:
                    best[name, scope] = trial
    for (name, scope), trial in best.items():
        trial.goals.add(Goal(EXTREME, scope, name, f"has {name}"))
    for solution in solutions:
        _note_branches([trial for trial in trials if solution.name in trial.traces], solution)


def _drop_short_runs(trials: Sequence[Trial]) -> None:
    """A run that seemed long at first may be short beside those that were found later."""
    runs = [trial for trial in trials if any(goal.kind is PARAMETER for goal in trial.goals)]
    longest = max((trial.cost for trial in runs), default=0)
    for trial in runs:
        if trial.cost < LONG_SHARE * longest:
            trial.goals = {goal for goal in trial.goals if goal.kind is not PARAMETER}


def _note_branches(trials: Sequence[Trial], solution: InstrumentedSolution) -> None:
    coarse = at_every_site(BRANCHES, len(solution.sites))
    fine = ~coarse & ~at_every_site(INFECTIONS, len(solution.sites))
    reasons = [
        f"takes line {solution.line_of(site)} of {solution.name} a new way" for site in range(len(solution.sites))
    ]
    for kind, mask, by_size in ((BRANCH, coarse, False), (BRANCH_AT_SCALE, coarse, True), (DETAIL, fine, False)):
        once: defaultdict[tuple[str, int], int] = defaultdict(int)
        settled = once.copy()
        contexts = [
            (trial, (scope, (trial.size_class + 1) // 2 if by_size else -1), trial.traces[solution.name].bits & mask)
            for trial in trials
            for scope in trial.scopes
        ]
        for trial, context, bits in contexts:
            if trial.in_suite:
                settled[context] |= bits & once[context] if kind is BRANCH else bits
                once[context] |= bits
        for trial, (scope, size), bits in contexts:
            unsettled = positions(bits & ~settled[scope, size])
            trial.goals.update(
                Goal(kind, scope, (solution.name, size, bit), reasons[bit // SITE_BITS]) for bit in unsettled
            )


def select(trials: Sequence[Trial], room: Room, signals: Collection[Signal]) -> Iterator[Pick]:
    """Greedily, by what each adds to the suite and to those picked before it."""
    met = Counter(goal for trial in trials if trial.in_suite for goal in trial.goals)
    candidates = [trial for trial in trials if not trial.in_suite]
    goals = [[goal for goal in trial.goals if goal.kind.signal in signals] for trial in candidates]

    def priority(index: int) -> float:
        # One small input may kill dozens of mutants of one line; the root keeps that from crowding out other signals.
        squares: defaultdict[Signal, list[float]] = defaultdict(list)
        for goal in goals[index]:
            squares[goal.kind.signal].append(_gain(goal, met) ** 2)
        gain = math.fsum(math.sqrt(math.fsum(each)) for each in squares.values())
        # An input that takes a quarter of the room counts half. The heap gives the lowest first.
        return -gain / (1 + 4 * _size(candidates[index]) / max(room.size + room.spare_size // 4, 1))

    queue = [(priority(index), len(trial.data), index) for index, trial in enumerate(candidates)]
    heapq.heapify(queue)
    positions_of = {trial: index for index, trial in enumerate(candidates)}
    picked: set[int] = set()
    count, bytes_left, spare = 0, room.size, room.spare_size

    def has_place(index: int) -> bool:
        rejects = any(goal.kind is WRONG and not met[goal] for goal in goals[index])
        return count < room.tests + rejects * room.spare_tests

    while queue and count < room.tests + room.spare_tests:
        _, size, index = heapq.heappop(queue)
        if not has_place(index):
            continue
        now = priority(index)
        is_killer = any(goal.kind in (WRONG, SLOW, WORKLOAD, PARAMETER) and not met[goal] for goal in goals[index])
        if index in picked or -now < _LEAST_GAIN or _size(candidates[index]) > bytes_left + is_killer * spare:
            continue
        # Gains only fall as tests are picked, so one that is still first by its fresh value is the best.
        if queue and now > queue[0][0]:
            heapq.heappush(queue, (now, size, index))
            continue
        if not any(_adds(goal, met) for goal in goals[index]):
            continue
        if is_killer:
            borrowed = min(spare, _size(candidates[index]))
            bytes_left, spare = bytes_left + borrowed, spare - borrowed
        # One side of a boundary is of little use without the other.
        partner = candidates[index].partner
        for each in (index, positions_of.get(partner) if partner else None):
            if each is None or each in picked or not goals[each]:
                continue
            if has_place(each) and _size(candidates[each]) <= bytes_left:
                yield Pick(candidates[each], _main_goals(goals[each], met))
                picked.add(each)
                met.update(goals[each])
                met.update({_any_edge_like(goal) for goal in goals[each] if goal.kind is BOUNDARY})
                count, bytes_left = count + 1, bytes_left - _size(candidates[each])


def _adds(goal: Goal, met: Mapping[Goal, int]) -> bool:
    """Looking different is not enough. A test must do what no other does, or kill what few others kill."""
    if goal.kind in _WANTED_OFTEN:
        return met[goal] < goal.kind.wanted
    return not met[goal] and goal.kind is not VARIETY


def _main_goals(goals: Sequence[Goal], met: Mapping[Goal, int]) -> list[Goal]:
    ranked = sorted(goals, key=lambda goal: (-_gain(goal, met), goal.reason, goal.kind, goal.scope, str(goal.key)))
    return [goal for goal in ranked if _gain(goal, met) >= _gain(ranked[0], met) / 4]


def _gain(goal: Goal, met: Mapping[Goal, int]) -> float:
    gain = goal.kind.first * goal.kind.decay ** met[goal]
    return gain / (1 + met[_any_edge_like(goal)] / _SIDES_TO_HALVE) if goal.kind is BOUNDARY else gain


def _any_edge_like(goal: Goal) -> Goal:
    return Goal(BOUNDARY, goal.scope, None, goal.reason)


def _size(trial: Trial) -> int:
    return len(trial.data) + len(trial.answer)

"""Picking, from all that the search kept, the few tests that add most to a suite."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from judgepack.search.mutation.trace import BRANCHES, INFECTIONS, SITE_BITS, at_every_site, positions
from judgepack.search.subject import Subject
from judgepack.search.trial import BRANCH, BRANCH_AT_SCALE, DETAIL, ESSENTIAL, EXTREME, Goal, Signal, Trial

_LEAST_GAIN = 0.4


@dataclass(frozen=True)
class Budget:
    tests: int
    """The most that may be added."""
    comfortable: int
    """Past this many, only essential ones are, which leaves room for later searches."""
    size: int


@dataclass(frozen=True)
class Pick:
    trial: Trial
    goals: Sequence[Goal]
    """What it adds, the most valuable first."""


def note_comparative_goals(trials: Sequence[Trial], subjects: Sequence[Subject]) -> None:
    """Add the goals that depend on what the other inputs do: records, and branches that the suite seldom takes."""
    best: dict[tuple[str, str], Trial] = {}
    for trial in sorted(trials, key=lambda trial: (not trial.in_suite, len(trial.data))):
        for name, value in trial.measures.items():
            for scope in trial.scopes:
                # A gain of a few percent is not worth a test.
                if (name, scope) not in best or value - (old := best[name, scope].measures[name]) > abs(old) * 0.03:
                    best[name, scope] = trial
    for (name, scope), trial in best.items():
        trial.goals.add(Goal(EXTREME, scope, name, f"has {name}"))
    for subject in subjects:
        _note_branches([trial for trial in trials if subject.name in trial.traces], subject)


def _note_branches(trials: Sequence[Trial], subject: Subject) -> None:
    coarse = at_every_site(BRANCHES, len(subject.sites))
    fine = ~coarse & ~at_every_site(INFECTIONS, len(subject.sites))
    reasons = [f"takes line {subject.line_of(site)} of {subject.name} a new way" for site in range(len(subject.sites))]
    for worth, mask, by_size in ((BRANCH, coarse, False), (BRANCH_AT_SCALE, coarse, True), (DETAIL, fine, False)):
        once: defaultdict[tuple[str, int], int] = defaultdict(int)
        settled = once.copy()
        contexts = [
            (trial, (scope, (trial.size_class + 1) // 2 if by_size else -1), trial.traces[subject.name].bits & mask)
            for trial in trials
            for scope in trial.scopes
        ]
        for trial, context, bits in contexts:
            if trial.in_suite:
                settled[context] |= bits & once[context] if worth is BRANCH else bits
                once[context] |= bits
        for trial, (scope, size), bits in contexts:
            unsettled = positions(bits & ~settled[scope, size])
            trial.goals.update(
                Goal(worth, scope, (subject.name, size, bit), reasons[bit // SITE_BITS]) for bit in unsettled
            )


def select(trials: Sequence[Trial], budget: Budget, signals: Collection[Signal]) -> Iterator[Pick]:
    """Greedily, by what each adds to the suite and to those picked before it."""
    met = Counter(goal for trial in trials if trial.in_suite for goal in trial.goals)
    candidates = [trial for trial in trials if not trial.in_suite]
    goals = [[goal for goal in trial.goals if goal.worth.signal in signals] for trial in candidates]

    def priority(index: int) -> float:
        # One small input may kill dozens of mutants of one line; the root keeps that from crowding out other signals.
        by_signal: defaultdict[Signal, float] = defaultdict(float)
        for goal in goals[index]:
            by_signal[goal.worth.signal] += _gain(goal, met) ** 2
        gain: float = sum(total**0.5 for total in by_signal.values())
        return -gain / (1 + 4 * _size(candidates[index]) / max(budget.size, 1))

    queue = [(priority(index), len(trial.data), index) for index, trial in enumerate(candidates)]
    heapq.heapify(queue)
    count, room = 0, budget.size
    while queue and count < budget.tests:
        _, size, index = heapq.heappop(queue)
        now = priority(index)
        if -now < _LEAST_GAIN or _size(candidates[index]) > room:
            continue
        if queue and now > queue[0][0]:
            heapq.heappush(queue, (now, size, index))
            continue
        added = sorted(goals[index], key=lambda goal: (-_gain(goal, met), goal.reason))
        if count < budget.comfortable or (not met[added[0]] and added[0].worth.first >= ESSENTIAL):
            yield Pick(candidates[index], [goal for goal in added if _gain(goal, met) >= _gain(added[0], met) / 4])
            met.update(goals[index])
            count, room = count + 1, room - _size(candidates[index])


def _gain(goal: Goal, met: Mapping[Goal, int]) -> float:
    return goal.worth.first * goal.worth.decay ** met[goal]


def _size(trial: Trial) -> int:
    return len(trial.data) + len(trial.answer)

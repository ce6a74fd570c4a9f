"""The inputs that showed something new, from which further inputs are bred and the suite is picked."""

from __future__ import annotations

import math
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable
from dataclasses import replace

from judgepack.search.goals import MUTANT, SMALL, Goal, Trial
from judgepack.shapes.rng import Rng
from judgepack.workspace.model import MIB

_MAX_BYTES = 400 * MIB
_MAX_TRIALS = 6000
_MAX_SPARES = 4000
_TOURNAMENT = 5


class Pool:
    """Any thread may use it."""

    def __init__(self, ignored: Collection[str] = ()) -> None:
        """Goals of the `ignored` signals count for nothing."""
        self._ignored = ignored
        self.trials: list[Trial] = []
        self.met: Counter[Goal] = Counter()
        self.records: dict[tuple[str, str, int], Trial] = {}
        """The best so far, by measure, scope and size class."""
        self.by_kind: defaultdict[str, list[Trial]] = defaultdict(list)
        self.kind_counts: Counter[str] = Counter()
        """Over every input tried, kept or not."""
        self.spares: deque[Trial] = deque(maxlen=_MAX_SPARES)
        """Small inputs that showed nothing new, which still make good filling for files of many cases."""
        self._bits: defaultdict[Hashable, int] = defaultdict(int)
        self._bytes = 0
        self._lock = threading.Lock()

    def has_new_bits(self, trial: Trial) -> bool:
        return any(bits & ~self._bits[key] for key, bits in _bits_by_context(trial))

    def offer(self, trial: Trial) -> bool:
        with self._lock:
            self.kind_counts.update(trial.kinds.keys())
            if self._ignored:
                trial.goals = {goal for goal in trial.goals if goal.kind.signal not in self._ignored}
            # Exact, so that the order of a set cannot change which of two equal trials wins.
            wanted = math.fsum(
                goal.kind.first * goal.kind.in_breeding / (1 + self.met[goal])
                for goal in trial.goals
                if self.met[goal] < goal.kind.wanted
            )
            fresh = sum((bits & ~self._bits[key]).bit_count() for key, bits in _bits_by_context(trial))
            fresh = 0 if "branch" in self._ignored else fresh
            beaten = [
                key
                for name, value in trial.measures.items()
                for scope in trial.scopes
                if (key := (name, scope, trial.size_class)) not in self.records
                or value > self.records[key].measures[name]
            ]
            trial.energy = wanted + min(fresh, 20) / 2 + len(beaten)
            # A full pool takes only an input that adds about as much as a first kill of a mutant.
            crowded = len(self.trials) > _MAX_TRIALS or (len(trial.data) > SMALL and self._bytes > _MAX_BYTES)
            if not trial.in_suite and (trial.energy < MUTANT.first if crowded else not trial.energy):
                if len(trial.data) < SMALL // 4:
                    self.spares.append(replace(trial, traces={}, goals=set()))
                return False
            self.trials.append(trial)
            self._bytes += len(trial.data) + len(trial.answer)
            self.met.update(trial.goals)
            self.records |= dict.fromkeys(beaten, trial)
            for context, bits in _bits_by_context(trial):
                self._bits[context] |= bits
            for kind in trial.kinds:
                self.by_kind[kind].append(trial)
            return True

    def credit(self, trial: Trial, goals: Collection[Goal]) -> None:
        """One of its trials turns out to meet further goals."""
        with self._lock:
            self.met.update(goal for goal in goals if goal not in trial.goals)
            trial.goals = trial.goals.union(goals)

    def parent(self, rng: Rng, fits: Callable[[Trial], bool]) -> Trial | None:
        """Mostly one that added much and has been used little; often one with a rare kind of answer."""
        among = self.with_rare_answer(rng) if self.by_kind and rng.chance(0.3) else self.trials
        drawn = (rng.choice(among) for _ in range(10 * _TOURNAMENT if among else 0))
        entrants = [trial for trial in drawn if fits(trial)][: rng.integer(1, _TOURNAMENT)]
        # Energy for each second that its children will take, with a little for those that have none left.
        best = max(entrants, key=lambda trial: (trial.energy + 0.1) / (trial.cost + 0.003), default=None)
        if best:
            best.energy *= 0.85
        return best

    def with_rare_answer(self, rng: Rng) -> list[Trial]:
        with self._lock:
            kinds = list(self.by_kind)
            return self.by_kind[rng.choice(kinds, [1 + 10**6 // self.kind_counts[kind] for kind in kinds])]

    def record_holder(self, rng: Rng) -> Trial | None:
        with self._lock:
            return rng.choice(list(self.records.values())) if self.records else None


def _bits_by_context(trial: Trial) -> list[tuple[Hashable, int]]:
    return [
        ((name, scope, trial.size_class), trace.bits) for name, trace in trial.traces.items() for scope in trial.scopes
    ]

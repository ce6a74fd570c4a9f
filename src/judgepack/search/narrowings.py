"""Random narrowings of a spec, in which each name gets a scale of its own.

An input is interesting only when its numbers suit each other: a budget near the sum of a few prices, far fewer groups
than people. No single scale gives that, but some of many independent ones do, and the search returns to those.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from judgepack.diagnostics import SpecError
from judgepack.language.model import Kind, Spec, Variable
from judgepack.language.parse import extend, source_lines
from judgepack.language.structure import structure_of
from judgepack.shapes.rng import Rng

_KEPT = 12


@dataclass
class Narrowing:
    subtask: str | None
    rules: Mapping[str, str]
    """A further constraint for some of the names."""
    spec: Spec
    score: float = 0


class Narrowings:
    def __init__(self, specs: Mapping[str | None, Spec]) -> None:
        self._specs = specs
        self._best: list[Narrowing] = []

    def choose(self, rng: Rng) -> Narrowing | None:
        """A new one, a good one, or a good one with a name or two changed."""
        parent = rng.choice(self._best) if self._best and rng.chance(0.6) else None
        if parent and rng.chance(0.4):
            return parent
        subtask = parent.subtask if parent else rng.choice(list(self._specs))
        spec = self._specs[subtask]
        labels = structure_of(spec).labels
        names = [each for each in spec.variables.values() if each.kind is not Kind.CHAR and each not in labels]
        rules = dict(parent.rules) if parent else {}
        for name in names:
            if rng.chance(1.5 / len(names) if parent else 0.8):
                rules[name.name] = _rule(spec, name, rng)
        with suppress(SpecError):  # The rules may contradict the spec.
            return Narrowing(subtask, rules, extend(spec, source_lines("\n".join(rules.values()), "search")))
        return None

    def rate(self, narrowing: Narrowing, score: float) -> None:
        narrowing.score = (narrowing.score + score) / 2 if narrowing.score else score
        others = [each for each in self._best if each is not narrowing]
        self._best = sorted([*others, narrowing], key=lambda each: -each.score)[:_KEPT]


def _rule(spec: Spec, name: Variable, rng: Rng) -> str:
    """A window of random width near zero, or near the end of the name's range that is closest to zero."""
    span = spec.ranges[name.name]
    if span.low is None or span.high is None or span.high - span.low < 4:
        return ""
    low, high = math.ceil(span.low), math.floor(span.high)
    origin = min(max(0, low), high)
    width = rng.integer(1, 2 << rng.integer(0, min(rng.choice([4, 7, 10, 62]), (high - low).bit_length())))
    top = min(high, origin + width)
    bottom = max(low, rng.choice([origin - width, origin, origin + width // 2], [3, 2, 1]))
    subject = name.name if name.kind in (Kind.INT, Kind.DECIMAL) else f"len({name.name})"
    return f"{min(bottom, top)} <= {subject} <= {top}"

"""Words of given lengths that match given patterns, as close to wanted letters as the patterns allow."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.steps import Step
from judgepack.generation.columns.groups import Groups
from judgepack.language.model import Kind, Matches, Pattern
from judgepack.language.patterns import compile_pattern
from judgepack.language.walk import current
from judgepack.shapes.rng import Ints

_PRINTABLE = range(32, 127)


class Automaton:
    """Accepts what all the patterns do."""

    def __init__(self, patterns: tuple[Pattern, ...], spaces: bool) -> None:
        states = [(0,) * len(patterns)]
        numbers = {states[0]: 0}
        self._moves: list[dict[int, int]] = []
        for state in states:
            self._moves.append({})
            for char in _PRINTABLE[0 if spaces else 1 :]:
                target = tuple(each.transitions[at][char - 32] for each, at in zip(patterns, state, strict=True))
                if -1 not in target:
                    if target not in numbers:
                        numbers[target] = len(states)
                        states.append(target)
                    self._moves[-1][char] = numbers[target]
        final = (all(at in each.accepting for each, at in zip(patterns, state, strict=True)) for state in states)
        self._ready = [frozenset(number for number, accepts in enumerate(final) if accepts)]
        """For each number of letters still to come, the states that can end well. The list repeats from `_loop`."""
        seen: dict[frozenset[int], int] = {}
        while (ready := self._one_more(self._ready[-1])) not in seen and len(self._ready) < 5000:
            seen[ready] = len(self._ready)
            self._ready.append(ready)
        self._loop = seen.get(ready, 1)
        chars = {char for moves in self._moves for char in moves}
        # Letters and digits first: a small alphabet is then a readable one.
        self.alphabet = bytes(sorted(chars, key=lambda char: (not chr(char).isalnum(), char == 32, char))) or b"a"
        self.is_free = all(len(moves) == len(chars) and {*moves.values()} <= self._ready[0] for moves in self._moves)
        """Whether any letter can stand anywhere."""
        self._plans: dict[int, list[tuple[int, int]]] = {}

    def _one_more(self, ready: frozenset[int]) -> frozenset[int]:
        return frozenset(state for state, moves in enumerate(self._moves) if not ready.isdisjoint(moves.values()))

    def _phases(self, remaining: Ints) -> Ints:
        return np.where(
            remaining < self._loop, remaining, self._loop + (remaining - self._loop) % (len(self._ready) - self._loop)
        )

    def allows(self, lengths: Ints) -> Any:
        return np.array([0 in ready for ready in self._ready])[self._phases(lengths)]

    def _plan(self, key: int) -> list[tuple[int, int]]:
        """For each wanted letter, the letter to write and the next state."""
        phase, state = divmod(key, len(self._moves))
        moves = {char: to * (phase > 0) for char, to in self._moves[state].items() if to in self._ready[phase]}
        allowed = [char for char in self.alphabet if char in moves]
        chars = (char if char in moves else allowed[index % len(allowed)] for index, char in enumerate(self.alphabet))
        self._plans[key] = [(char, moves[char]) for char in chars]
        return self._plans[key]

    def spell(self, wanted: Ints, words: Groups) -> Any:
        """An array of words, from indexes into `alphabet`. Every length must be one that `allows` accepts."""
        if self.is_free:
            text = np.frombuffer(self.alphabet, np.uint8)[wanted].tobytes().decode()
        else:
            phases = self._phases(words.spread(words.counts) - 1 - words.position) * len(self._moves)
            written, state, plans = bytearray(), 0, self._plans
            for letter, phase in zip(wanted.tolist(), phases.tolist(), strict=True):
                char, state = (plans.get(phase + state) or self._plan(phase + state))[letter]
                written.append(char)
            text = written.decode()
        pieces = map(text.__getitem__, map(slice, words.starts.tolist(), words.ends.tolist()))
        return np.fromiter(pieces, object, len(words.counts))


def patterns_of(step: Step) -> tuple[Pattern, ...]:
    """Those that every value of a text must match."""
    plain = (leftover.fact.body for leftover in step.leftovers if step.is_plain(leftover.fact.domain))
    return tuple(body.pattern for body in plain if isinstance(body, Matches) and body.operand == current(step.variable))


def is_pattern_of(step: Step, fact: Fact) -> bool:
    """Whether spelling with the step's automaton already meets the fact."""
    return isinstance(fact.body, Matches) and fact.body.pattern in patterns_of(step) and step.is_plain(fact.domain)


def automaton_of(step: Step, *more: Pattern) -> Automaton:
    return _automaton((*patterns_of(step), *more), step.variable.kind is Kind.LINE)


@lru_cache(maxsize=256)
def _automaton(patterns: tuple[Pattern, ...], spaces: bool) -> Automaton:
    return Automaton(patterns or (compile_pattern("[a-z]*"),), spaces)

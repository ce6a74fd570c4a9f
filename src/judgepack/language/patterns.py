"""Regular expressions become minimal automata, so that every validator and generator reads them alike."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.language.model import Pattern
from judgepack.language.regex import PRINTABLE, Choice, PatternError, Regex, Repetition, Series, parse_regex

MAX_STATES = 1000
_MAX_STEPS = 20 * MAX_STATES
_TOO_LARGE = f"this pattern needs more than {MAX_STATES} states", 0, "use `+` or `*`, and bound `len(...)` instead"

Transitions = list[list[int]]


def accepts(pattern: Pattern, text: str) -> bool:
    if len(text) < pattern.min_length or (pattern.max_length is not None and len(text) > pattern.max_length):
        return False
    state = 0
    for char in text:
        if not " " <= char <= "~" or (state := pattern.transitions[state][ord(char) - 32]) < 0:
            return False
    return state in pattern.accepting


def compile_pattern(source: str) -> Pattern:
    """Raises PatternError."""
    regex = parse_regex(source)
    shortest, longest = _lengths(regex)
    machine = _Machine()
    final = machine.add(_without_counting(regex), 0)
    kinds = [frozenset(chars for chars in machine.alphabets if char in chars) for char in PRINTABLE]
    letters = dict(zip(kinds, PRINTABLE, strict=True))
    table, accepting = _minimised(*machine.determinised(final, list(letters.values())))
    columns = [list(letters).index(kind) for kind in kinds]
    transitions = tuple(tuple(row[column] for column in columns) for row in table)
    return Pattern(source, transitions, frozenset(accepting), shortest, longest)


def _lengths(regex: Regex) -> tuple[int, int | None]:
    if isinstance(regex, frozenset):
        return 1, 1
    if isinstance(regex, Repetition):
        low, high = _lengths(regex.item)
        if 0 in (high, regex.most):
            return 0, 0
        return low * regex.least, None if high is None or regex.most is None else high * regex.most
    spans = [_lengths(item) for item in regex.items]
    lows, highs = [low for low, _ in spans], [high for _, high in spans if high is not None]
    if isinstance(regex, Choice):
        return min(lows), max(highs) if len(highs) == len(spans) else None
    return sum(lows), sum(highs) if len(highs) == len(spans) else None


def _without_counting(regex: Regex) -> Regex:
    """Where one repetition alone decides the length, the length window can do its counting."""
    items = list(regex.items) if isinstance(regex, Series) else [regex]
    varying = [index for index, item in enumerate(items) if not _is_fixed(item)]
    longest = sorted(range(len(items)), key=lambda index: _lengths(items[index])[0])[-1:]
    if len(chosen := varying or longest) == 1:
        item = items[chosen[0]]
        if isinstance(item, Repetition) and _is_fixed(item.item) and max(item.least, item.most or 0) > 1:
            items[chosen[0]] = Repetition(item.item, min(item.least, 1), None)
    return Series(tuple(items))


def _is_fixed(regex: Regex) -> bool:
    low, high = _lengths(regex)
    return low == high


class _Machine:
    """A nondeterministic automaton that starts in state 0."""

    def __init__(self) -> None:
        self.alphabets: set[frozenset[str]] = set()
        self._free: list[list[int]] = [[]]
        self._steps: list[list[tuple[frozenset[str], int]]] = [[]]

    def _state(self, *after: int) -> int:
        state = len(self._free)
        if state > _MAX_STEPS:
            raise PatternError(*_TOO_LARGE)
        self._free.append([])
        self._steps.append([])
        for earlier in after:
            self._free[earlier].append(state)
        return state

    def add(self, regex: Regex, start: int) -> int:
        """Match `regex` from `start`, and give the state after it."""
        if isinstance(regex, frozenset):
            self.alphabets.add(regex)
            self._steps[start].append((regex, end := self._state()))
            return end
        if isinstance(regex, Choice):
            return self._state(*[self.add(item, start) for item in regex.items])
        if isinstance(regex, Series):
            for item in regex.items:
                start = self.add(item, start)
            return start
        for _ in range(regex.least):
            start = self._state(self.add(regex.item, start))
        if regex.most is None:
            loop = self._state(start)
            self._free[self.add(regex.item, loop)].append(loop)
            return self._state(loop)
        exits = [start]
        for _ in range(regex.most - regex.least):
            exits.append(self._state(self.add(regex.item, exits[-1])))
        return self._state(*exits)

    def _closure(self, states: list[int]) -> frozenset[int]:
        seen = set(states)
        for state in states:
            fresh = set(self._free[state]) - seen
            seen |= fresh
            states += fresh
        return frozenset(seen)

    def determinised(self, final: int, letters: Sequence[str]) -> tuple[Transitions, set[int]]:
        """Every state can reach `final`, so only the empty set of them is dead."""
        subsets = [self._closure([0])]
        numbers = {subsets[0]: 0, frozenset[int](): -1}
        table = []
        for subset in subsets:
            steps = [step for state in subset for step in self._steps[state]]
            targets = [self._closure([end for chars, end in steps if letter in chars]) for letter in letters]
            for target in targets:
                if target not in numbers:
                    numbers[target] = len(subsets)
                    subsets.append(target)
            if len(subsets) > MAX_STATES:
                raise PatternError(*_TOO_LARGE)
            table.append([numbers[target] for target in targets])
        return table, {number for number, subset in enumerate(subsets) if final in subset}


def _minimised(table: Transitions, accepting: set[int]) -> tuple[Transitions, set[int]]:
    # The extra -1 at the end of `groups` makes the dead state map to itself.
    groups, count = [*(int(state in accepting) for state in range(len(table))), -1], 0
    while True:
        numbers: dict[tuple[int, ...], int] = {}
        rows = [(groups[state], *(groups[target] for target in row)) for state, row in enumerate(table)]
        groups = [*(numbers.setdefault(row, len(numbers)) for row in rows), -1]
        if len(numbers) == count:
            return [list(row[1:]) for row in numbers], {groups[state] for state in accepting}
        count = len(numbers)

"""What the generated reader says about a broken rule. `explain` puts it into words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from judgepack.properties.runtime import Flaw
from judgepack.validation.runtime.scanner import Fault, Scanner


@dataclass(frozen=True)
class Value:
    """One value of the input."""

    name: str
    subscripts: tuple[int, ...]
    value: Any


@dataclass(frozen=True)
class Named:
    """A letter or a total. A total's `source` is the instance that decides it, or else its last."""

    label: str
    value: Any
    source: Sequence[Clue] = ()


@dataclass(frozen=True)
class Flawed:
    reason: str
    items: Sequence[Sequence[Clue]]


Clue = Value | Named | Flawed | None
Instances = Callable[[], Iterator[Callable[[], list[Clue]]]]
Clues = tuple[list[Clue], list[Clue]]
"""Those to blame, and those that say which instance it is."""


class Broken(Fault):
    def __init__(self, rule: int, scanner: Scanner, clues: Callable[[], Clues], cause: ArithmeticError | None) -> None:
        self.rule = rule
        self.at = scanner.at
        self.subscripts = tuple(scanner.subscripts)
        self.cause = cause
        self._clues = clues

    def clues(self) -> Clues:
        try:
            return self._clues()
        except (ArithmeticError, LookupError, NameError):
            # The arithmetic failed before the values that the rule names were chosen.
            return [], []


def total_clue(label: str, function: Callable[..., Any], values: Callable[[], Iterable[Any]], of: Instances) -> Clue:
    try:
        listed = list(values())
    except ArithmeticError:
        return None
    total = function(listed)
    position = len(listed) - 1 if function is sum else listed.index(total)
    return Named(label, total, _instance(of, position) if listed else ())


def flaw_clue(find: Callable[[], Flaw | None], of: Instances) -> Clue:
    try:
        flaw = find()
    except ArithmeticError:
        return None
    return flaw and Flawed(flaw.reason, [_instance(of, position) for position in flaw.positions])


def word_clue(flaw: Flaw | None, word: list[Clue], text: str) -> Clue:
    """For a property of the characters of one word."""
    if flaw is None:
        return None
    characters: list[list[Clue]] = [[Named(f"character {at + 1}", text[at], word)] for at in flaw.positions]
    return Flawed(flaw.reason, characters)


def _instance(instances: Instances, position: int) -> list[Clue]:
    return next(islice(instances(), position, None))()

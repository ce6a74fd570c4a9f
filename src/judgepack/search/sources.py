"""Where a search's inputs come from. A source draws one, gives its neighbours, and makes it simpler."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from judgepack.diagnostics import SpecError
from judgepack.generation.edits.cases import split_cases
from judgepack.generation.edits.mutate import mutate
from judgepack.generation.edits.shrink import shrink
from judgepack.generation.generate import generate
from judgepack.generation.style import Style, random_style
from judgepack.language.model import Spec, Values
from judgepack.language.write import write_input
from judgepack.search.dictionary import Dictionary
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workspace.model import Problem

Legality = Callable[[bytes, str | None], bool]
"""Whether an input is legal, and inside a subtask if one is named."""


@dataclass(frozen=True)
class Draw:
    """An input that is yet to be validated, with the source that can change it."""

    source: InputSource | None
    data: bytes
    origin: str

    def neighbours(self, rng: Rng) -> Iterator[Draw]:
        return self.source.neighbours(self, rng) if self.source else iter(())

    def simpler(self, fails: Callable[[Draw], bool], deadline: float) -> Draw | None:
        return self.source.simpler(self, fails, deadline) if self.source else None


class InputSource(ABC):
    @abstractmethod
    def draw(self, rng: Rng, scale: float) -> Draw | None:
        """`scale` runs from 0 for the smallest input to 1 for the largest. None if this attempt gave nothing."""

    def neighbours(self, draw: Draw, rng: Rng) -> Iterator[Draw]:
        """Small changes to one of its own draws, for as long as they are asked for."""
        return iter(())

    def simpler(self, draw: Draw, fails: Callable[[Draw], bool], deadline: float) -> Draw | None:
        """The simplest legal draw that it reaches and that still fails. None if it cannot simplify any."""
        return None


class Declaration(InputSource):
    """The problem's `input` and `constraints`. Every draw, however it was changed, is made by `of_text`."""

    def __init__(self, problem: Problem, spec: Spec, is_legal: Legality, dictionary: Dictionary) -> None:
        self.spec = spec
        self.specs: Mapping[str | None, Spec] = {None: spec} | {
            each.name: each.spec or spec for each in problem.subtasks
        }
        """By subtask."""
        self._is_legal = is_legal
        self._has_validators = bool(problem.all_validators)
        self._dictionary = dictionary
        self._read = lru_cache(maxsize=256)(Reader(spec).read)

    def draw(self, rng: Rng, scale: float) -> Draw | None:
        subtask = rng.choice(list(self.specs))
        style = random_style(self.specs[subtask], rng, scale)
        if style.spread is None and rng.chance(0.3):  # Ties and coincidences need few values.
            style = replace(style, spread=1 + log_uniform(rng, 1, 4 * (style.cap or 1000)))
        return self.draw_in(self.specs[subtask], subtask, style, rng)

    def draw_in(self, spec: Spec, subtask: str | None, style: Style, rng: Rng) -> Draw | None:
        """Within a narrower spec."""
        accept = (lambda data: self._is_legal(data, subtask)) if self._has_validators else None
        words = self._dictionary.words
        if words and rng.chance(0.2):
            style = replace(style, texts="sample-words")
        try:  # A validator refuses most draws, so it gets more attempts.
            data = generate(spec, rng.integer(0, 2**62), style, accept, words, 30 if accept else 4)
        except SpecError:  # A style or a narrowing may ask for what the spec rules out.
            return None
        return self.of_text(data, "drawn at random")

    def neighbours(self, draw: Draw, rng: Rng) -> Iterator[Draw]:
        start = self.one_case(draw, rng)
        while True:
            values = start
            for _ in range(rng.choice([1, 1, 2, 4])):
                values = mutate(self.spec, values, rng, self._dictionary.entries)
            yield self.of_values(values, "mutated")

    def simpler(self, draw: Draw, fails: Callable[[Draw], bool], deadline: float) -> Draw | None:
        def text_fails(text: bytes) -> bool:
            return fails(self.of_text(text, draw.origin))

        simplest = shrink(self.spec, draw.data, text_fails, lambda text: self._is_legal(text, None), deadline)
        return self.of_text(simplest, draw.origin)

    def of_text(self, text: bytes, origin: str) -> Draw:
        return Draw(self, text, origin)

    def of_values(self, values: Values, origin: str) -> Draw:
        return self.of_text(write_input(self.spec, values), origin)

    def cases(self, draw: Draw) -> list[Values]:
        """Each as a file of its own."""
        values = self._read(draw.data)
        return (split_cases(self.spec, values) if self.spec.cases else []) or [values]

    def one_case(self, draw: Draw, rng: Rng) -> Values:
        return rng.choice(self.cases(draw))


@dataclass(frozen=True)
class SeededGenerator(InputSource):
    """One of the setter's generators. Its inputs can be changed only if the problem also has a declaration."""

    command: str
    run: Callable[[int], bytes]
    declaration: Declaration | None

    def draw(self, rng: Rng, scale: float) -> Draw | None:
        seed = rng.integer(0, 2**31 - 1)
        return Draw(self.declaration, self.run(seed), "generator: " + self.command.replace("{seed}", str(seed)))

"""Where a search's inputs come from. A source draws one, gives its neighbours, and makes it simpler."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from judgepack.diagnostics import Rejected, SpecError
from judgepack.generation.edits.cases import split_cases
from judgepack.generation.edits.mutate import mutate
from judgepack.generation.edits.shrink import shrink
from judgepack.generation.generate import generate
from judgepack.generation.sizes import largest_value
from judgepack.generation.style import Style, random_style
from judgepack.language.model import Spec, Values
from judgepack.language.write import write_input
from judgepack.search.dictionary import Dictionary
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workspace.draws import draw_spec
from judgepack.workspace.model import Problem

Legality = Callable[[bytes, str | None], bool]
"""Whether an input is legal, and inside a subtask if one is named."""
Construction = Callable[[bytes, int], bytes | None]
"""Makes an input of a draw and a seed. None if it declines the draw. Raises Rejected if the setter's program fails."""

_NO_INPUT = b"\0"
"""No declaration allows it."""
_SEEDS_WHILE_SHRINKING = 4


@dataclass(frozen=True)
class Draw:
    """An input that is yet to be validated, with the source that can change it."""

    source: InputSource | None
    data: bytes
    origin: str
    drawn: bytes | None = None
    """What `data` was constructed from, if it was."""
    seed: int = 0
    """The one that it was constructed with. Its neighbours keep it, so that a small edit is a small change."""

    @property
    def text(self) -> bytes:
        """What edits work on, laid out as its source's spec."""
        return self.data if self.drawn is None else self.drawn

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
    """Draws that obey `spec`: the problem's own, or that of its constructor, through which each of them then passes.

    An input is never edited except through the constructor, which may keep a guarantee that no validator checks.
    """

    def __init__(
        self,
        problem: Problem,
        spec: Spec,
        is_legal: Legality,
        dictionary: Dictionary,
        construct: Construction | None = None,
    ) -> None:
        self.spec = spec
        self.specs: Mapping[str | None, Spec] = {None: spec} | {
            each.name: draw_spec(problem, each.spec, spec) if each.spec else spec for each in problem.subtasks
        }
        """By subtask."""
        self.has_lengths = bool(spec.axes) or any(name.is_text for name in spec.variables.values())
        """Whether an input can be long, and not only hold large numbers."""
        self.is_legal = is_legal
        self._construct = construct
        self._inputs_are_draws = spec is problem.spec
        self._has_validators = bool(problem.all_validators)
        self._dictionary = dictionary
        self._reader = Reader(spec)
        self._read = lru_cache(maxsize=256)(self._reader.read)

    def draw(self, rng: Rng, scale: float) -> Draw | None:
        subtask = rng.choice(list(self.specs))
        style = random_style(self.specs[subtask], rng, scale)
        if style.spread is None and rng.chance(0.3):  # Ties and coincidences need few values.
            style = replace(style, spread=1 + log_uniform(rng, 1, 4 * (style.cap or 1000)))
        return self.draw_in(self.specs[subtask], subtask, style, rng)

    def draw_in(self, spec: Spec, subtask: str | None, style: Style, rng: Rng) -> Draw | None:
        """Within a narrower spec."""
        words = self._dictionary.words
        if words and rng.chance(0.2):
            style = replace(style, texts="sample-words")
        seed = rng.integer(0, 2**62)
        is_sifted = self._has_validators and not self._construct
        accept = (lambda data: self.is_legal(data, subtask)) if is_sifted else None
        try:  # A validator refuses most draws, so it gets more attempts.
            text = generate(spec, seed, style, accept, words, 30 if accept else 4)
        except SpecError:  # A style or a narrowing may ask for what the spec rules out.
            return None
        return self._constructed(text, "drawn at random", seed % 2**31)

    def neighbours(self, draw: Draw, rng: Rng) -> Iterator[Draw]:
        start = self.one_case(draw, rng)
        while True:
            values = start
            for _ in range(rng.choice([1, 1, 2, 4])):
                values = mutate(self.spec, values, rng, self._dictionary.entries)
            yield self.of_values(values, "mutated", draw.seed)

    def simpler(self, draw: Draw, fails: Callable[[Draw], bool], deadline: float) -> Draw | None:
        simplest = draw

        def text_fails(text: bytes) -> bool:
            nonlocal simplest
            for seed in self._seeds_near(draw.seed):
                try:
                    made = self._constructed(text, draw.origin, seed)
                except Rejected:  # A fault of the setter's program must not cost the failure in hand.
                    return False
                if made and fails(made):
                    simplest = made
                    return True
            return False

        is_draw = self._reader.accepts if self._construct else lambda text: self.is_legal(text, None)
        shrink(self.spec, draw.text, text_fails, is_draw, deadline)
        return simplest

    def _seeds_near(self, seed: int) -> Sequence[int]:
        """Those with which a simpler draw is tried."""
        return [seed]

    def of_text(self, text: bytes, origin: str, seed: int = 0) -> Draw:
        """If the text is no legal draw, or is declined, the result is not a legal input."""
        is_draw = not self._construct or self._reader.accepts(text)
        return (self._constructed(text, origin, seed) if is_draw else None) or Draw(None, _NO_INPUT, origin)

    def of_values(self, values: Values, origin: str, seed: int = 0) -> Draw:
        return self.of_text(write_input(self.spec, values), origin, seed)

    def of_input(self, data: bytes, origin: str) -> Draw:
        """A finished input, such as a stored test. It can be edited only if it also serves as a draw."""
        return Draw(self if self._inputs_are_draws else None, data, origin)

    def _constructed(self, text: bytes, origin: str, seed: int) -> Draw | None:
        if not self._construct:
            return Draw(self, text, origin)
        data = self._construct(text, seed)
        return None if data is None else Draw(self, data, origin, text, seed)

    def can_edit(self, draw: Draw, limit: int) -> bool:
        """Whether it is one of its own, of fewer than `limit` bytes."""
        return draw.source is self and len(draw.text) < limit

    def cases(self, draw: Draw) -> list[Values]:
        """Each as a file of its own."""
        values = self._read(draw.text)
        return (split_cases(self.spec, values) if self.spec.cases else []) or [values]

    def one_case(self, draw: Draw, rng: Rng) -> Values:
        return rng.choice(self.cases(draw))


class GeneratorArguments(Declaration):
    """A generator whose arguments are declared: they are the draw, and the generator constructs the input."""

    def __init__(
        self,
        problem: Problem,
        spec: Spec,
        is_legal: Legality,
        dictionary: Dictionary,
        construct: Construction,
        command: Callable[[int, bytes], str],
        declaration: Declaration | None,
    ) -> None:
        super().__init__(problem, spec, is_legal, dictionary, construct)
        self._command = command
        self._declaration = declaration

    def draw(self, rng: Rng, scale: float) -> Draw | None:
        """Any argument may be a size, so the scale bounds them all."""
        subtask = rng.choice(list(self.specs))
        spread = None if scale >= 1 else 2 << int(scale * largest_value(self.spec).bit_length())
        shape = rng.choice(["random", "random", "max", "log-uniform", "extremes"])
        return self.draw_in(self.specs[subtask], subtask, Style(spread=spread, numbers=shape), rng)

    def neighbours(self, draw: Draw, rng: Rng) -> Iterator[Draw]:
        """Other arguments, or the same with another seed."""
        start = self.one_case(draw, rng)
        while True:
            if rng.chance(0.3):
                made = self._constructed(draw.text, "", rng.integer(0, 2**31 - 1))
            else:
                text = write_input(self.spec, mutate(self.spec, start, rng, self._dictionary.entries))
                made = self._constructed(text, "", draw.seed) if self._reader.accepts(text) else None
            yield made or draw

    def simpler(self, draw: Draw, fails: Callable[[Draw], bool], deadline: float) -> Draw | None:
        """First its arguments, and then the input itself if the problem declares it."""
        simplest = super().simpler(draw, lambda each: self.is_legal(each.data, None) and fails(each), deadline) or draw
        if not self._declaration:
            return simplest
        return self._declaration.of_input(simplest.data, simplest.origin).simpler(fails, deadline) or simplest

    def _seeds_near(self, seed: int) -> Sequence[int]:
        """Other arguments give an unrelated input, which may fail only by luck."""
        return [(seed + step) % 2**31 for step in range(_SEEDS_WHILE_SHRINKING)]

    def _constructed(self, text: bytes, origin: str, seed: int) -> Draw | None:
        return super()._constructed(text, f"generator: {self._command(seed, text)}", seed)


@dataclass(frozen=True)
class SeededGenerator(InputSource):
    """A generator that takes only a seed. Its inputs can be changed only if the problem also has a declaration."""

    command: str
    run: Callable[[int], bytes]
    declaration: Declaration | None

    def draw(self, rng: Rng, scale: float) -> Draw | None:
        seed = rng.integer(0, 2**31 - 1)
        data, origin = self.run(seed), "generator: " + self.command.replace("{seed}", str(seed))
        return self.declaration.of_input(data, origin) if self.declaration else Draw(None, data, origin)

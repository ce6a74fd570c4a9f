"""Which guesses the draft needs.

Inputs are drawn from the draft and shown to an arbiter. One that is accepted rules out every guess that it breaks. One
that is refused must break a guess that is needed. The draft takes up guesses until nothing is refused, and then tries
to do without each.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from judgepack.diagnostics import SpecError
from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.generation.planning.preview import preview
from judgepack.generation.style import MANY, Style, with_random_shapes
from judgepack.inference.guesses import Guess
from judgepack.inference.sketch import Sketch
from judgepack.language.model import Spec
from judgepack.language.parse import extend, source_lines
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

Arbiter = Callable[[bytes], bool]

_DRAWS = 36
"""In one round."""
_REFUSALS = 4
"""A round ends after this many that tell something."""
_MOST_ROUNDS = 16
_SUBSTITUTIONS = 6
"""How often other guesses are tried in the place of one."""
_CORNERS = (
    Style(size="large", cap=6, cases=1),
    Style(size="large", cap=4, spread=2),
    Style(size="smallest", cases=1, numbers="min", arrays="min", texts="min"),
    Style(size="smallest", cases=1, numbers="max", arrays="max", texts="max"),
    Style(size="large", cap=5, numbers="max", arrays="max", texts="max", grids="full", queries="one-kind"),
    Style(size="large", cap=5, numbers="min", arrays="min", texts="min", grids="empty", queries="one-kind"),
    Style(size="large", cap=12, cases=1, form="complete"),
    Style(size="large", cap=12, cases=1, form="sparse", graphs="components"),
    Style(size="large", cap=300, cases=1, volume=50_000),
)
_LARGEST = (
    Style(size="largest", cases=1, form="square"),
    Style(size="largest", cases=MANY, form="full-cases", arrays="max", texts="max"),
)
_PLANNED_BYTES = 20_000


class GuessReader:
    """Says which guesses an input breaks. It leaves out those that cannot be added to the spec."""

    def __init__(self, spec: Spec, guesses: Sequence[Guess]) -> None:
        self._spec = spec
        self._extended: dict[Guess, Spec] = {}
        for guess in guesses:
            with suppress(SpecError):
                self._extended[guess] = extend(spec, source_lines(guess.text, "constraints"))
        self.guesses = list(self._extended)
        self._reader = Reader(spec, list(self._extended.values()))

    def keep_only(self, guesses: Collection[Guess]) -> None:
        """Worth doing before a large input, which takes time for each guess."""
        if (kept := [guess for guess in self.guesses if guess in guesses]) != self.guesses:
            self.guesses = kept
            self._reader = Reader(self._spec, [self._extended[guess] for guess in kept])

    def broken(self, data: bytes, name: str = "input") -> set[Guess]:
        """Raises Illegal if the input does not obey the spec itself."""
        return {self.guesses[index] for index in self._reader.survey(data, name).outside}


def _loosest(sketch: Sketch) -> Spec:
    """What the sketch's inputs obey, whichever guesses it takes."""
    far = 10**300 + max((math.ceil(each.high) for each in sketch.bounds), default=0)
    bounds = {each: replace(own, high=far) if own.high is None else own for each, own in sketch.bounds.items()}
    return replace(sketch, bounds=bounds, alphabets={}, taken=()).spec()


def drawn(spec: Spec, styles: Sequence[Style], rng: Rng) -> Iterator[bytes]:
    """An input for each style that gives one. It stops once it is plain that the spec can hardly be met."""
    failures = 0
    for style in styles:
        try:
            yield generate(spec, rng.integer(0, 1 << 30), style, tries=2)
        except SpecError:
            failures += 1
            if failures > _REFUSALS:
                return


def _planned_inputs(spec: Spec, words: Sequence[str]) -> Iterator[bytes]:
    """The planned suite, which is what the setter will make of the draft first. Its large tests are scaled down."""
    for test in plan(spec):
        style = test.style
        if preview(spec, test.seed, style).size > _PLANNED_BYTES:
            style = replace(
                style, cap=min(style.cap or 100, 100), cases=min(style.cases or 3, 3), volume=_PLANNED_BYTES
            )
        with suppress(SpecError):
            yield generate(spec, test.seed, style, words=words, tries=3)


class GuessChooser:
    def __init__(self, guesses: Sequence[Guess], arbiter: Arbiter | None, words: Sequence[str] = ()) -> None:
        """With no arbiter, an input is accepted if it obeys all the likely guesses. `words` are the samples'."""
        self.open = [guess for guess in guesses if arbiter or guess.is_likely]
        """The guesses that no accepted input breaks."""
        self.accepted = 0
        self.refused: list[bytes] = []
        """Of the last round. The draft does not say what is wrong with these."""
        self._arbiter = arbiter
        self._words = words
        self._faults: list[set[Guess]] = []
        """The guesses that each refused input breaks."""
        self._needed: set[Guess] = set()
        self._first_open = list(self.open)
        self._let_through: Counter[Guess] = Counter()
        """How many accepted inputs break each guess."""
        self._half_enforced: set[Guess] = set()
        """At most one guess, which stays open whatever is accepted."""
        self._rng = Rng(0)
        self._reader: GuessReader

    def choose(self, sketch: Sketch, large: bool) -> Sketch:
        """`large` tries the planned suite, and inputs of the full size."""
        self._reader = GuessReader(_loosest(sketch), [*self.open, *self._first_open])
        for _ in range(_MOST_ROUNDS):
            # Starting afresh can find one guess that does the work of two, such as `<` for `<=` and `!=`.
            ways = (self._covering(self._faults, taken) for taken in (sketch.taken, ()))
            sketch = sketch.taking(min(ways, key=len))
            if doubted := [guess for guess in sketch.taken if guess not in self._needed and not guess.is_cap]:
                for guess in doubted:
                    sketch = self._after_doubting(guess, sketch)
                continue
            inputs = self._final_draws(sketch) if large else self._draws(sketch, self._small_styles())
            if not self._finds_faults(inputs):
                break
        sketch = sketch.taking(self._covering(self._faults, sketch.taken))
        is_sure = self._arbiter and not self.refused
        return replace(sketch, confirmed=sketch.confirmed | (self._needed - self._half_enforced)) if is_sure else sketch

    def _small_styles(self) -> list[Style]:
        styles = list(_CORNERS)
        while len(styles) < _DRAWS:
            cap, cases = self._rng.choice((2, 3, 4, 6, 10, 30)), self._rng.choice((1, 1, 3))
            plain = Style(size=self._rng.choice(("random", "large")), cap=cap, cases=cases)
            styles.append(with_random_shapes(plain, self._rng))
        return styles

    def _draws(self, sketch: Sketch, styles: Sequence[Style]) -> Iterator[bytes]:
        with suppress(SpecError):
            yield from drawn(sketch.spec(), styles, self._rng)

    def _final_draws(self, sketch: Sketch) -> Iterator[bytes]:
        yield from self._draws(sketch, _CORNERS)
        with suppress(SpecError):
            yield from _planned_inputs(sketch.spec(), self._words)
        for style in _LARGEST:
            if any(guess.is_cap and guess not in sketch.taken for guess in self.open):
                self._reader.keep_only(self.open)
                yield from self._draws(sketch, [style])

    def _accepts(self, data: bytes, broken: set[Guess]) -> bool:
        if self._arbiter(data) if self._arbiter else not broken:
            self._let_through.update(broken)
            self.open = [guess for guess in self.open if guess not in broken or guess in self._half_enforced]
            return True
        self._faults.append(broken)
        return False

    def _reopen_half_enforced(self) -> None:
        """A validator may have a gap, and let through a few of the inputs that break a rule of the problem.

        Such a rule is mostly enforced, and is broken by all the refused inputs that nothing else explains.
        """
        unexplained = [fault for fault in self._faults if fault.isdisjoint(self.open)]
        refusals = Counter(guess for fault in self._faults for guess in fault)
        suspects = [
            guess
            for guess in self._first_open
            if refusals[guess] >= 2 * self._let_through[guess] and all(guess in fault for fault in unexplained)
        ]
        if unexplained and suspects and not self._half_enforced:
            guess = max(suspects, key=lambda guess: refusals[guess] / (1 + self._let_through[guess]))
            self.open.append(guess)
            self._half_enforced.add(guess)
            self._needed.add(guess)

    def _finds_faults(self, inputs: Iterable[bytes]) -> bool:
        """Whether one of the inputs is refused that a further guess would rule out."""
        self.accepted, self.refused = 0, []
        faults: list[set[Guess]] = []
        for data in inputs:
            broken = self._reader.broken(data)
            if self._accepts(data, broken):
                self.accepted += 1
                continue
            self.refused.append(data)
            faults.append(broken)
            if sum(not fault.isdisjoint(self.open) for fault in faults) >= _REFUSALS:
                break
        self._reopen_half_enforced()
        return any(not fault.isdisjoint(self.open) for fault in faults)

    def _covering(
        self, faults: Sequence[set[Guess]], taken: Collection[Guess], barred: Collection[Guess] = ()
    ) -> list[Guess]:
        """The guesses taken that are still open, and a few more, so that each fault breaks one if it can."""
        chosen = {guess for guess in taken if guess in self.open}
        while True:
            counts = Counter(guess for fault in faults if fault.isdisjoint(chosen) for guess in fault)
            useful = [guess for guess in self.open if counts[guess] and guess not in barred]
            if not useful:
                return [guess for guess in self.open if guess in chosen]
            chosen.add(max(useful, key=lambda guess: (counts[guess], guess.is_likely)))

    def _after_doubting(self, guess: Guess, sketch: Sketch) -> Sketch:
        """Looks for an accepted input that breaks the guess, taking up other guesses in its place."""
        without = sketch.taking([other for other in sketch.taken if other != guess and other in self.open])
        trying, barred = without, {guess}
        for attempt in range(_SUBSTITUTIONS):
            is_broken = self._can_break(guess, trying)
            if guess not in self.open:
                return without
            is_implied = all(not fault.isdisjoint(without.taken) for fault in self._faults if guess in fault)
            if attempt == 0 and is_implied:
                return without
            if not is_broken:
                # The substitutes together say as much as the guess, so others must be tried.
                barred |= set(trying.taken) - set(without.taken)
            others = self._covering(self._faults, without.taken, barred)
            if set(others) == set(trying.taken):
                break
            trying = without.taking(others)
        self._needed.add(guess)
        return sketch

    def _can_break(self, guess: Guess, sketch: Sketch) -> bool:
        """Whether some inputs of the sketch break the guess. They are shown to the arbiter until it accepts one."""
        shown = 0
        for data in self._draws(sketch, self._small_styles()):
            if guess in (broken := self._reader.broken(data)):
                shown += 1
                if self._accepts(data, broken) or shown == _REFUSALS:
                    break
        return shown > 0

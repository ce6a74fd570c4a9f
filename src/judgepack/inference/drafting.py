"""The way in: tests, and perhaps a validator, give a draft of `input` and `constraints`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from judgepack.diagnostics import Place, Rejected, SpecError
from judgepack.inference.choosing import Arbiter, GuessChooser, GuessReader
from judgepack.inference.guesses import Guess, caps, value_guesses
from judgepack.inference.layouts import find_layout, with_lists_apart
from judgepack.inference.list_guesses import list_guesses
from judgepack.inference.loosening import Loosener, retreated, without_implied_highs
from judgepack.inference.observations import ObservedLayout
from judgepack.inference.pieces import SplitInput, filling_of
from judgepack.inference.rounding import as_written, rounded_high
from judgepack.inference.sketch import DraftLine, Sketch, first_sketch
from judgepack.language.model import Kind, Spec
from judgepack.progress import Progress, silent
from judgepack.validation.mend import plain_text
from judgepack.validation.reader import Illegal, Reader

SampleWords = Callable[[Spec], Sequence[str]]
"""Gives the samples' words, of which some of a spec's planned tests are made."""

_NOT_TEXT = re.compile(rb"[^ -~\t\r\n]")
_SMALL = 10_000
"""Bytes. Before a test that is larger, the guesses that have failed are cleared away."""
_NOTES = {"": "", "all": "observed", "lower bound": "lower bound observed", "upper bound": "upper bound observed"}


@dataclass(frozen=True)
class Inferred:
    input: str
    constraints: Sequence[DraftLine]
    unenforced: Sequence[str]
    """Properties that every test has, but that the validator does not ask for."""
    refused: bytes | None
    """A small input that obeys the draft, and that the validator refuses."""
    nearly_numbers: Sequence[str]
    """The names that are words only because some zero has a minus sign."""

    def yaml(self) -> str:
        noted = [(line.text, _NOTES[line.observed]) for line in self.constraints]
        noted += [(f"# {text}", "observed, but the validator does not ask for it") for text in self.unenforced]
        width = max((len(text) for text, note in noted if note and len(text) <= 50), default=0)
        lines = ["input: |", *(f"  {line}" for line in self.input.splitlines())]
        if noted:
            lines += [
                "constraints: |",
                *(f"  {text:{width}}  # {note}" if note else f"  {text}" for text, note in noted),
            ]
        return "".join(f"{line}\n" for line in lines)


def infer(
    inputs: Sequence[tuple[str, bytes]],
    arbiter: Arbiter | None,
    progress: Progress = silent,
    words_for: SampleWords = lambda spec: (),
) -> Inferred:
    """`inputs` are the tests, with their names. Raises Rejected if no draft accepts them all."""
    progress("layout", 0, 1)
    tests = sorted((_split(name, data) for name, data in inputs), key=lambda test: len(test.data))
    if not any(test.lines for test in tests):
        raise Rejected("the tests are all empty, so there is no input to describe")
    pieces, fillings = find_layout(tests)
    progress("layout", 1, 1)
    progress("constraints", 0, 1)
    inferred = _drafted(ObservedLayout(pieces, fillings), tests, arbiter, words_for)
    if inferred.refused is not None and (apart := with_lists_apart(pieces)):
        other = _drafted(ObservedLayout(apart, [filling_of(apart, test) for test in tests]), tests, arbiter, words_for)
        if other.refused is None:
            inferred = other
    progress("constraints", 1, 1)
    return inferred


def _drafted(
    layout: ObservedLayout, tests: Sequence[SplitInput], arbiter: Arbiter | None, words_for: SampleWords
) -> Inferred:
    try:
        tight = first_sketch(layout, is_rounded=False)
        obeyed, mended = _obeyed(tight, tests)
        sketch, unenforced, refused = (
            _with_arbiter(tight, obeyed, arbiter, words_for(tight.spec())) if arbiter else _alone(layout, obeyed)
        )
        reader = Reader(sketch.spec())
        for name, data in mended:
            if not reader.accepts(data):
                reader.read(data, name)
    except Illegal as illegal:
        said = illegal.diagnostic
        raise Rejected(f"no draft fits this test: {said.message}", said.place) from None
    except SpecError as error:
        raise Rejected(f"the layout that fits the tests cannot be declared: {error.diagnostic.message}") from None
    nearly_numbers = [each.name for each in layout.names if each.is_nearly_number]
    return Inferred(layout.text, sketch.lines(), unenforced, refused, nearly_numbers)


def _split(name: str, data: bytes) -> SplitInput:
    text, _ = plain_text(data)
    if odd := _NOT_TEXT.search(text):
        place = Place(name, text.count(b"\n", 0, odd.start()) + 1)
        raise Rejected("no draft fits this test: `input` can only describe printable ASCII", place)
    return SplitInput(name, text)


def _obeyed(sketch: Sketch, tests: Sequence[SplitInput]) -> tuple[list[Guess], list[tuple[str, bytes]]]:
    """The guesses that all the tests obey, and the tests with their white space mended."""
    layout, spec = sketch.layout, sketch.spec()
    candidates = {guess.text: guess for guess in (*value_guesses(layout), *list_guesses(layout), *caps(layout))}
    reader = GuessReader(spec, list(candidates.values()))
    left, mended = reader.guesses, []
    for test in tests:
        data = test.data
        if len(data) > _SMALL:
            reader.keep_only(left)
        try:
            broken = reader.broken(data, test.name)
        except Illegal:
            data, _ = Reader(spec).mend(data)
            broken = reader.broken(data, test.name)
        left = [guess for guess in left if guess not in broken]
        mended.append((test.name, data))
    return left, mended


def _alone(layout: ObservedLayout, obeyed: Sequence[Guess]) -> tuple[Sketch, list[str], bytes | None]:
    rules = [guess for guess in obeyed if not guess.is_cap]
    sketch = GuessChooser(rules, None).choose(first_sketch(layout, is_rounded=True), large=False)
    likely_caps = [guess for guess in obeyed if guess.is_cap and guess.is_likely]
    return without_implied_highs(sketch.taking([*sketch.taken, *likely_caps])), [], None


def _with_arbiter(
    tight: Sketch, obeyed: Sequence[Guess], arbiter: Arbiter, words: Sequence[str]
) -> tuple[Sketch, list[str], bytes | None]:
    arbiter = _remembering(arbiter)
    chooser = GuessChooser(obeyed, arbiter, words)
    sketch = chooser.choose(tight, large=False)
    if chooser.accepted <= len(chooser.refused):
        # Some guarantee is beyond the guesses, so refusals say nothing about them.
        return _alone(tight.layout, chooser.open)[0], [], min(chooser.refused, key=len, default=None)
    sketch = Loosener(sketch, arbiter, refusal_confirms=not chooser.refused).loosened()
    chooser.open += _constant_highs(sketch)
    earlier, sketch = sketch.taken, chooser.choose(sketch, large=True)
    if texts := [guess.lists for guess in sketch.taken if guess.lists and guess not in earlier]:
        # Longer texts may have been refused for want of this pattern, as when they had too many words.
        sketch = Loosener(sketch, arbiter, refusal_confirms=not chooser.refused).lengthened(texts)
        sketch = chooser.choose(sketch, large=True)
    refused = chooser.refused
    if narrower := retreated(sketch, refused):
        # A rule beyond the guesses may matter only where no test goes, as when `n = 1` forces `m = 0`.
        narrower = chooser.choose(narrower, large=True)
        if not chooser.refused:
            sketch, refused = narrower, []
    disproved = [guess for guess in obeyed if guess not in chooser.open and guess.is_likely and not guess.lists]
    unenforced: list[str] = []
    if disproved:
        chosen = GuessChooser([*(replace(guess, is_likely=True) for guess in sketch.taken), *disproved], None)
        unenforced = [guess.text for guess in chosen.choose(sketch.taking(()), large=False).taken if guess in disproved]
    return sketch, unenforced, min(refused, key=len, default=None)


def _remembering(arbiter: Arbiter) -> Arbiter:
    """Tiny inputs are often drawn twice."""
    remembered = cache(arbiter)
    return lambda data: remembered(data) if len(data) <= _SMALL else arbiter(data)


def _constant_highs(sketch: Sketch) -> Iterator[Guess]:
    """Constant bounds to go back to, where one was given up for a bound by another name."""
    for each, own in sketch.bounds.items():
        if own.high is None and each.kind is Kind.INT:
            for high in dict.fromkeys([rounded_high(math.ceil(each.high)), math.ceil(each.high)]):
                yield Guess(f"{each.name} <= {as_written(high)}", is_cap=high > 1000)

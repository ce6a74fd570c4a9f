"""Samples and transcripts as text that fits a page."""

from __future__ import annotations

import hashlib
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from judgepack.finished import Blob, Test
from judgepack.statements.markup import code_block, paragraphs
from judgepack.statements.wording import Wording
from judgepack.workspace.kinds import PASS_SEPARATOR
from judgepack.workspace.model import Problem

MAX_LINES = 150
MAX_BYTES = 8000
HALF_PAGE = 39
"""Characters that fit a line when input and output stand side by side."""
_CCF_LINES, _CCF_BYTES = 40, 1000


@dataclass(frozen=True)
class Listing:
    label: str
    text: str

    def block(self, info: str = "") -> str:
        """As Markdown, with its empty lines at both ends."""
        return code_block(self.text + "\n", info)

    def lines(self, width: int) -> list[tuple[bool, str]]:
        """Each line on paper, and whether it continues the one before."""
        return [
            (number > 0, piece)
            for line in self.text.expandtabs().split("\n")
            for number, piece in enumerate(
                textwrap.wrap(line, width, drop_whitespace=False, break_on_hyphens=False) or [""]
            )
        ]


@dataclass(frozen=True)
class Sample:
    number: int | str
    """For one pass, with the words that say which."""
    listings: tuple[Listing, ...]
    """The input and the output; for a transcript, each turn, labelled with who speaks."""
    interactive: bool
    shortened: bool
    files: tuple[str, ...]
    """The names of its whole files, from the statement's folder."""
    passes: tuple[Sample, ...] = ()
    """If the solution runs more than once, each run, to be shown in place of the whole."""

    @property
    def narrow(self) -> bool:
        return all(len(line) <= HALF_PAGE for listing in self.listings for line in listing.text.split("\n"))

    @property
    def height(self) -> int:
        """In lines, with input and output side by side or the turns one below another."""
        heights = [len(listing.lines(HALF_PAGE)) for listing in self.listings]
        return sum(heights) if self.interactive else max(heights)

    def markdown(self, say: Wording) -> str:
        if self.passes:
            return paragraphs(*(each.markdown(say) for each in self.passes))
        note = f"*{say('samples.shortened')}*" if self.shortened else ""
        if not self.interactive:
            return paragraphs(*(f"**{each.label}**\n\n{each.block()}" for each in self.listings), note)
        turns = (f"{each.label}\n\n{each.block()}" for each in self.listings)
        return paragraphs(f"**{say('samples.interaction', number=self.number)}**", *turns, note)


def shown_samples(problem: Problem, tests: Sequence[Test]) -> list[Test]:
    """The samples as contestants get them.

    An interactive sample's input is the interactor's secret: it is shown by its transcript, or else not at all.
    """
    stored = {sample.name: sample for sample in problem.samples}
    shown = []
    for test in (test for test in tests if test.sample and not test.big):
        own = stored.get(test.source_name)
        given, answer = (_blob(own.shown_input), _blob(own.shown_answer)) if own else (None, None)
        if own and given and answer and not own.transcript:
            shown.append(replace(test, input=given, answer=answer, transcript=None))
        elif test.transcript or problem.kind.shows_input:
            shown.append(replace(test, input=given or test.input, answer=answer or test.answer))
    return shown


def _blob(path: Path | None) -> Blob | None:
    return Blob(hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_size, path) if path else None


def sample_files(test: Test, number: int, prefix: str = "samples/") -> dict[str, Blob]:
    """What contestants get of a shown sample; by default, under its names beside the statement."""
    blobs = {"interaction": test.transcript} if test.transcript else {"in": test.input, "ans": test.answer}
    return {f"{prefix}{number}.{ending}": blob for ending, blob in blobs.items() if blob}


def unprinted_samples(problem: Problem, tests: Sequence[Test]) -> dict[int, Test]:
    """By number, those that a statement only points to: the big ones, and in the `ccf` style any that is long."""
    numbered = enumerate([*shown_samples(problem, tests), *(test for test in tests if test.big)], 1)
    is_ccf = problem.workspace.style == "ccf"
    return {number: test for number, test in numbered if test.big or (is_ccf and _is_long(test))}


def big_sample_files(problem: Problem, tests: Sequence[Test]) -> dict[str, Blob]:
    """Of every sample that the statement only points to, named like `sum/sum3.in`."""
    samples = unprinted_samples(problem, tests).items()
    return {name: blob for number, test in samples for name, blob in named_files(problem, test, number).items()}


def _is_long(test: Test) -> bool:
    return any(start_of(blob, _CCF_LINES, _CCF_BYTES)[1] for blob in sample_files(test, 1).values())


def named_files(problem: Problem, test: Test, number: int) -> dict[str, Blob]:
    """`sample_files`, under the names that they have in a contestant's folder."""
    return sample_files(test, number, f"{problem.id}/{problem.id}")


def show_sample(test: Test, number: int, say: Wording) -> Sample:
    files = tuple(sample_files(test, number))
    if test.transcript:
        text, shortened = start_of(test.transcript, MAX_LINES, MAX_BYTES)
        whole = Sample(number, _turns(text, say), True, shortened, files)
        return replace(whole, passes=_passes(whole, text, say))
    shown = {
        side: start_of(blob, MAX_LINES, MAX_BYTES)
        for side, blob in (("input", test.input), ("output", test.answer))
        if blob
    }
    listings = [Listing(say(f"samples.{side}", number=number), text) for side, (text, _) in shown.items()]
    return Sample(number, tuple(listings), False, any(shortened for _, shortened in shown.values()), files)


def _turns(transcript: str, say: Wording) -> tuple[Listing, ...]:
    turns = groupby((line for line in transcript.split("\n") if line[:1] in ("<", ">")), lambda line: line[0])
    speakers = {"<": say("samples.judge"), ">": say("samples.solution")}
    return tuple(Listing(speakers[mark], "\n".join(line[1:] for line in lines)) for mark, lines in turns)


def _passes(whole: Sample, transcript: str, say: Wording) -> tuple[Sample, ...]:
    """Where in every pass the judge speaks once and then the solution, each is shown as an input and an output."""
    runs = [_turns(text, say) for text in re.split(f"^{PASS_SEPARATOR} *$", transcript, flags=re.MULTILINE)]
    if len(runs) == 1:
        return ()
    plain = [say("samples.judge"), say("samples.solution")]
    interactive = any([turn.label for turn in turns] != plain for turns in runs)
    passes = []
    for count, turns in enumerate(runs, 1):
        number = say("samples.pass", label=whole.number, number=count)
        if not interactive:
            labels = (say(f"samples.{side}", number=number) for side in ("input", "output"))
            turns = tuple(Listing(label, turn.text) for label, turn in zip(labels, turns, strict=True))
        passes.append(Sample(number, turns, interactive, whole.shortened and count == len(runs), whole.files))
    return tuple(passes)


def start_of(blob: Blob, lines: int, size: int) -> tuple[str, bool]:
    """The start of a file with nothing unprintable in it, and whether there is more."""
    with blob.path.open("rb") as file:
        head = file.read(size).decode(errors="replace").replace("\r\n", "\n").removesuffix("\n").split("\n")
    shortened = blob.size > size or len(head) > lines
    text = "\n".join(head[:lines])
    if not text.replace("\n", "").isprintable():
        text = "".join(char if _is_printable(char) else "\ufffd" for char in text)
    return text + (" …" if shortened else ""), shortened


def _is_printable(char: str) -> bool:
    return char.isprintable() or char in "\n\t" or unicodedata.category(char) == "Zs"

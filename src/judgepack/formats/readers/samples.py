"""Samples for the formats that keep them apart from the tests, and often repeat them there."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.formats.readers.package import Case, Package
from judgepack.formats.readers.tree import File


def typed(given: str, answer: str) -> tuple[File, File]:
    """A sample that stands in a statement's text."""
    return File.holding("sample", f"{given.rstrip()}\n".encode()), File.holding(
        "sample", f"{answer.rstrip()}\n".encode()
    )


def add_samples(package: Package, shown: Sequence[tuple[File, File]]) -> None:
    """The first test with a sample's input becomes that sample, and keeps its own answer."""
    unmatched = []
    for number, (given, answer) in enumerate(shown, 1):
        given.used = answer.used = True
        case = next((case for case in package.cases if not case.sample and _same(case.input, given)), None)
        if case:
            case.name, case.sample = str(number), True
        else:
            unmatched.append(Case(str(number), given, answer, sample=True))
    package.cases = sorted(
        [*unmatched, *package.cases], key=lambda case: int(case.name) if case.sample else len(shown) + 1
    )


def _same(test: File | str, sample: File) -> bool:
    """A statement shows neither line ends nor spaces at the end of a line."""
    return isinstance(test, File) and test.size <= 2 * sample.size + 16 and _lines(test) == _lines(sample)


def _lines(file: File) -> list[bytes]:
    return [line.rstrip() for line in file.read().rstrip().splitlines()]

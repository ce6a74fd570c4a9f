"""Samples for the formats that keep them apart from the tests, and often repeat them there."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.formats.readers.package import Case, Package
from judgepack.formats.readers.tree import MAX_LOADED, File


def typed(given: str, answer: str) -> tuple[File, File]:
    """A sample that stands in a statement's text."""
    first, second = (File.holding("the statement", f"{side.rstrip()}\n".encode()) for side in (given, answer))
    return first, second


def add_samples(package: Package, shown: Sequence[tuple[File, File]]) -> None:
    """The first test with a sample's input becomes that sample. Its own answer judges, and the sample's is shown."""
    unmatched = []
    for number, (given, answer) in enumerate(shown, 1):
        given.used = answer.used = True
        case = next((case for case in package.cases if not case.sample and look_alike(case.input, given)), None)
        if case:
            case.name, case.sample = str(number), True
            show(case, given, answer)
        else:
            unmatched.append(Case(str(number), given, answer, sample=True))
    package.cases = sorted(
        [*unmatched, *package.cases], key=lambda case: int(case.name) if case.sample else len(shown) + 1
    )


def show(sample: Case, given: File | None, answer: File | None) -> None:
    """Has the statement show these in place of the sample's own files, where a reader would see a difference."""
    if given:
        given.used = True
        sample.shown_input = None if look_alike(sample.input, given) else given
    if answer:
        answer.used = True
        sample.shown_answer = None if look_alike(sample.answer, answer) else answer


def look_alike(test: File | str | None, shown: File) -> bool:
    """A statement shows neither line ends nor spaces at the end of a line."""
    if not isinstance(test, File) or test.size > 2 * shown.size + 16:
        return False
    if max(test.size, shown.size) > MAX_LOADED:
        return test.digest == shown.digest
    return _lines(test) == _lines(shown)


def _lines(file: File) -> list[bytes]:
    return [line.rstrip() for line in file.read().rstrip().splitlines()]

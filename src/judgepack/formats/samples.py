"""Samples as contestants get them: printed in a statement, and as files where print cannot hold them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile

from judgepack.finished import Blob, Statement, Test
from judgepack.formats.draft import Draft, answer_of, listed
from judgepack.statements.markup import paragraphs
from judgepack.statements.samples import Sample, sample_files, show_sample
from judgepack.statements.wording import Wording
from judgepack.workspace.kinds import PASS_SEPARATOR

_UNPRINTABLE = "\ufffd"


def halves(sample: Test) -> tuple[bytes, bytes]:
    """What a solution reads and writes in its first run. An interactive test's own files are the interactor's."""
    if not sample.transcript:
        return sample.input.path.read_bytes(), answer_of(sample).path.read_bytes()
    lines = sample.transcript.path.read_bytes().splitlines(keepends=True)
    lines = list(takewhile(lambda line: line.rstrip() != PASS_SEPARATOR.encode(), lines))
    given, written = (b"".join(line[1:] for line in lines if line.startswith(mark)) for mark in (b"<", b">"))
    return given, written


def unprinted_files(draft: Draft, skip: int = 0, spelling: Mapping[int, str] | None = None) -> dict[str, Blob]:
    """Of the samples that a statement does not show exactly, but for the first `skip`. The site changes `spelling`."""
    say = Wording(draft.problem.workspace, "en")
    files: dict[str, Blob] = {}
    for number, test in enumerate(draft.shown_samples[skip:], 1 + skip):
        if not _is_exact(show_sample(test, number, say), spelling or {}):
            files |= sample_files(test, number, "sample")
    return files


def put_unprinted_beside(draft: Draft, skip: int = 0, spelling: Mapping[int, str] | None = None) -> None:
    """For a judge whose archive has no place for public files."""
    files = {f"{draft.name}-{name}": blob for name, blob in unprinted_files(draft, skip, spelling).items()}
    if files:
        draft.beside |= files
        draft.steps.append(
            f"Attach {listed(files)}, from beside the archive, to the statement, which cannot print them whole."
        )


def samples_section(draft: Draft, statement: Statement, hydro: bool = False, skip: int = 0) -> str:
    """For a judge that shows no samples of its own.

    Hydro labels tagged blocks itself and offers them as inputs to try, so a sample that is cut has links instead.
    """
    say, blocks = Wording(draft.problem.workspace, statement.language), []
    for number, test in enumerate(draft.shown_samples[skip:], 1 + skip):
        sample = show_sample(test, number, say)
        exact = _is_exact(sample, {})
        if hydro and exact and not sample.interactive:
            kinds = zip(("input", "output"), sample.listings, strict=True)
            blocks += [listing.block(f"{kind}{number}") for kind, listing in kinds]
        else:
            blocks.append(sample.markdown(say))
        if hydro and not exact:
            blocks.append(", ".join(f"[{name}](file://{name})" for name in sample_files(test, number, "sample")))
    return paragraphs(f"## {statement.headings['samples']}", *blocks) if blocks else ""


def _is_exact(sample: Sample, spelling: Mapping[int, str]) -> bool:
    text = "".join(listing.text for listing in sample.listings)
    return not sample.shortened and _UNPRINTABLE not in text and text.translate(spelling) == text

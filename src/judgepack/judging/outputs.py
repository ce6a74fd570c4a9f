"""What is handed in for an output-only problem: NAME.out files, in a folder or a zip."""

from __future__ import annotations

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from fractions import Fraction
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from judgepack.diagnostics import excerpt
from judgepack.engine.model import CompileError, Program
from judgepack.engine.store import Store, digest_of
from judgepack.finished import Blob, Result, Test, Verdict
from judgepack.judging.runs import Attempt, credited
from judgepack.programming_languages import Language
from judgepack.workspace.folders import is_clutter
from judgepack.workspace.model import MIB, Problem

OUTPUTS = Language("outputs", (".out",), run="")
"""Of a Program that cannot be run: its files are the outputs themselves, by their paths in what was handed in."""
MAX_FILES = 10_000
MAX_TOTAL = 2048 * MIB

_Member = tuple[PurePosixPath, Callable[[], IO[bytes]]]
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
"""What a damaged or encrypted zip may raise."""


def read_outputs(store: Store, problem: Problem, path: Path, stranger: bool) -> Program:
    """Raises CompileError if the whole cannot be read. A single file that cannot be read counts as missing."""
    files: dict[str, Blob] = {}
    total = 0
    with ExitStack() as stack:
        for name, opener in _outputs_among(path, _members(path, stranger, stack)):
            try:
                with opener() as stream:
                    data = stream.read(problem.output_limit + 1)
            except UNREADABLE:
                continue
            if (total := total + len(data)) > MAX_TOTAL:
                raise CompileError(path.name, f"its outputs hold more than {MAX_TOTAL // MIB} MiB")
            fits = len(data) <= problem.output_limit
            files[str(name)] = store.put_bytes(data.removeprefix(b"\xef\xbb\xbf") if fits else data)
    return Program(digest_of([OUTPUTS.name, files]), path.name, OUTPUTS, files, "")


def output_of(outputs: Program, problem: Problem, test: Test) -> Blob | None:
    """None if there is none, or if there are several that differ."""
    found = set(_offered(outputs, problem, test).values())
    return found.pop() if len(found) == 1 else None


def why_no_output(outputs: Program, problem: Problem, test: Test) -> str:
    if rivals := _offered(outputs, problem, test):
        return f"{excerpt(' and '.join(rivals), 200)} are different outputs for it"
    return f"there is no {test.name}.out"


def _offered(outputs: Program, problem: Problem, test: Test) -> dict[str, Blob]:
    """A stored test also answers to the name of its file, which no renumbering changes."""

    def named(stem: str) -> dict[str, Blob]:
        return {name: blob for name, blob in outputs.files.items() if PurePosixPath(name).stem == stem}

    is_stored = not test.sample and any(own.name == test.source_name for own in problem.own_tests)
    return named(test.name) or (named(test.source_name) if is_stored else {})


def handed_in(outputs: Program, problem: Problem, test: Test) -> Attempt:
    """As if a run had printed the test's file. The checker has yet to see it."""
    output = output_of(outputs, problem, test)
    if output is None:
        return Attempt(credited(0, 0, Fraction(0), why_no_output(outputs, problem, test)))
    if output.size > problem.output_limit:
        message = f"{test.name}.out is larger than {problem.output_limit // MIB} MiB"
        return Attempt(Result(Verdict.OLE, Fraction(0), 0, 0, message))
    return Attempt(credited(0, 0, Fraction(1), ""), output, finished=True)


def _members(path: Path, stranger: bool, stack: ExitStack) -> Iterator[_Member]:
    if path.is_dir():
        for file in path.rglob("*"):
            # A stranger's link could lead to the jury's answer.
            is_linked = file.resolve() != path.resolve() / file.relative_to(path)
            if file.is_file() and not (stranger and is_linked):
                yield PurePosixPath(file.relative_to(path)), partial(io.FileIO, file)
    elif path.suffix.lower() == ".out":
        yield PurePosixPath(path.name), partial(io.FileIO, path)
    else:
        try:
            archive = stack.enter_context(zipfile.ZipFile(path))
        except UNREADABLE:
            raise CompileError(
                path.name, "this problem is output-only: hand in a folder or a zip of NAME.out"
            ) from None
        for member in archive.infolist():
            yield PurePosixPath(member.filename.replace("\\", "/")), partial(archive.open, member)


def _outputs_among(path: Path, members: Iterator[_Member]) -> list[_Member]:
    """In whichever subfolder they lie."""
    found: list[_Member] = []
    for count, (place, opener) in enumerate(members, 1):
        if count > MAX_FILES:
            raise CompileError(path.name, f"it holds more than {MAX_FILES} files")
        if place.suffix.lower() == ".out" and not any(is_clutter(part) for part in place.parts):
            found.append((place, opener))
    return sorted(found, key=lambda member: member[0])

"""What is handed in for an output-only problem: NAME.out files, in a folder or a zip."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from fractions import Fraction
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from judgepack.engine.model import CompileError, Program
from judgepack.engine.store import Store, digest_of
from judgepack.finished import Blob, Result, Test, Verdict
from judgepack.judging.runs import Attempt, credited
from judgepack.programming_languages import Language
from judgepack.workspace.folders import is_clutter
from judgepack.workspace.model import MIB, Problem

OUTPUTS = Language("outputs", (".out",), run="")
"""Of a Program that cannot be run: its files are the outputs themselves, by their names without the ending."""
MAX_FILES = 10_000
MAX_TOTAL = 2048 * MIB

_Member = tuple[PurePosixPath, Callable[[], IO[bytes]]]
_UNREADABLE = (OSError, EOFError, RuntimeError, NotImplementedError, zipfile.BadZipFile, zlib.error)


def read_outputs(store: Store, problem: Problem, path: Path, stranger: bool) -> Program:
    """Raises CompileError if the whole cannot be read. A single file that cannot be read counts as missing."""
    files: dict[str, Blob] = {}
    total = 0
    with ExitStack() as stack:
        for name, opener in _by_name(path, _members(path, stranger, stack)).items():
            with suppress(*_UNREADABLE), opener() as stream:
                data = stream.read(problem.output_limit + 1)
                if (total := total + len(data)) > MAX_TOTAL:
                    raise CompileError(path.name, f"its outputs hold more than {MAX_TOTAL // MIB} MiB")
                fits = len(data) <= problem.output_limit
                files[name] = store.put_bytes(data.removeprefix(b"\xef\xbb\xbf") if fits else data)
    return Program(digest_of([OUTPUTS.name, files]), path.name, OUTPUTS, files, "")


def output_of(outputs: Program, problem: Problem, test: Test) -> Blob | None:
    """A stored test also answers to the name of its file, which no renumbering changes."""
    is_stored = not test.sample and any(own.name == test.source_name for own in problem.own_tests)
    return outputs.files.get(test.name) or (outputs.files.get(test.source_name) if is_stored else None)


def handed_in(outputs: Program, problem: Problem, test: Test) -> Attempt:
    """As if a run had printed the test's file. The checker has yet to see it."""
    output = output_of(outputs, problem, test)
    if output is None:
        return Attempt(credited(0, 0, Fraction(0), f"there is no {test.name}.out"))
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
        except _UNREADABLE:
            raise CompileError(
                path.name, "this problem is output-only: hand in a folder or a zip of NAME.out"
            ) from None
        for member in archive.infolist():
            yield PurePosixPath(member.filename.replace("\\", "/")), partial(archive.open, member)


def _by_name(path: Path, members: Iterator[_Member]) -> dict[str, Callable[[], IO[bytes]]]:
    """The outputs, in whichever subfolder they lie."""
    found: dict[str, _Member] = {}
    for count, (place, opener) in enumerate(members, 1):
        if count > MAX_FILES:
            raise CompileError(path.name, f"it holds more than {MAX_FILES} files")
        if place.suffix.lower() != ".out" or any(map(is_clutter, place.parts)):
            continue
        if place.stem in found:
            first, second = sorted((found[place.stem][0], place))
            raise CompileError(path.name, f"{first} and {second} are outputs for the same test")
        found[place.stem] = place, opener
    return {name: opener for name, (_, opener) in sorted(found.items())}

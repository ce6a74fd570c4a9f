"""Gathers what is handed out with a problem, and refuses what would give a secret away."""

from __future__ import annotations

import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judgepack.diagnostics import Diagnostic, Level, SpecError
from judgepack.engine.store import Store, digest_of
from judgepack.finished import Blob, Test
from judgepack.judging.outputs import UNREADABLE
from judgepack.judging.testing_tool import testing_tool
from judgepack.workflows.examining.public_inputs import public_inputs
from judgepack.workflows.outputs.stamps import files_under
from judgepack.workspace.attachments import (
    INPUTS_ARCHIVE,
    TESTING_TOOL,
    copied_attachments,
    made_attachments,
    sample_input_name,
)
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import MIB, Folder, Problem

_TELLING_SIZE = 32
"""A shorter answer, such as `YES`, gives nothing away without its input."""
_LARGEST_MEMBER = 256 * MIB


def gather_attachments(store: Store, problem: Problem, tests: Sequence[Test]) -> dict[str, Blob]:
    copied = copied_attachments(problem)
    for name in made_attachments(problem):
        if name in copied:
            place = problem.workspace.place(copied[name])
            raise SpecError("judgepack makes an attachment of this name for this problem", place, "rename this one")
    files = {name: store.put_file(path) for name, path in copied.items()}
    if problem.testing_tool:
        inputs = {test.source_name: test.input for test in tests if test.sample and not test.big}
        files[TESTING_TOOL] = store.put_bytes(testing_tool(problem))
        for number, sample in enumerate(problem.samples, 1):
            files[sample_input_name(number)] = inputs.get(sample.name) or store.put_file(sample.input)
    if isinstance(problem.kind, OutputOnly):
        files[INPUTS_ARCHIVE] = _zipped(store, public_inputs(tests))
    return files


def leaks(store: Store, problem: Problem, tests: Sequence[Test]) -> Iterator[Diagnostic]:
    """One for each attachment that is, or as a zip holds, a secret. An imported package had handed it out already."""
    if not problem.attachments:
        return
    secrets = {_fingerprint(store, blob): what for blob, what in _secrets(store, problem, tests)}
    for blob in (store.put_bytes(b""), *_public(store, problem, tests)):
        secrets.pop(_fingerprint(store, blob), None)
    for path in problem.attachments.values():
        for subject, fingerprint in _contents(store, store.put_file(path)):
            if found := secrets.get(fingerprint):
                message = f"{subject} the same as {found[0]}, which contestants must not see"
                level: Level = "warning" if problem.imported else "error"
                yield Diagnostic(level, message, problem.workspace.place(path), found[1])
                break


def _secrets(store: Store, problem: Problem, tests: Sequence[Test]) -> Iterator[tuple[Blob, tuple[str, str]]]:
    """Each with words for it, and a hint."""
    show, remove = problem.workspace.show, "take it out of attachments/"
    for test in (test for test in tests if not test.sample):
        yield test.input, (f"the input of test {test.name}", remove)
        if test.answer and test.answer.size >= _TELLING_SIZE:
            yield test.answer, (f"the answer of test {test.name}", remove)
    stored = [test.input for test in (*problem.own_tests, *problem.found)]
    for path in [*problem.editorials.values(), *([] if isinstance(problem.kind, OutputOnly) else stored)]:
        yield store.put_file(path), (show(path), remove)
    for path in files_under([problem.constructor.path] if problem.constructor else []):
        yield store.put_file(path), (f"the constructor {show(path)}", remove)
    stubs = {store.put_file(path).digest for path in problem.grader.stubs.values()} if problem.grader else set()
    for solution in problem.solutions:
        may_be_stub = not solution.folder.is_right and solution.folder is not Folder.PARTIALLY_ACCEPTED
        for path in sorted(solution.path.rglob("*")) if solution.path.is_dir() else [solution.path]:
            if path.is_file() and not (may_be_stub and store.put_file(path).digest in stubs):
                yield store.put_file(path), (show(path), remove)
    for path in sorted(problem.grader.paths) if problem.grader else ():
        hint = f"if it holds nothing secret, name the copy in attachments/ under `grader`, and delete {show(path)}"
        yield store.put_file(path), (f"the jury's {show(path)}", hint)


def _public(store: Store, problem: Problem, tests: Sequence[Test]) -> Iterator[Blob]:
    """What this kind of problem hands out anyway."""
    for test in tests:
        if test.sample or isinstance(problem.kind, OutputOnly):
            yield test.input
        if test.sample and test.answer:
            yield test.answer
    if grader := problem.grader:
        yield from map(store.put_file, {*grader.headers.values(), *(grader.paths & {*problem.attachments.values()})})


def _fingerprint(store: Store, blob: Blob) -> str:
    return store.memo(["fingerprint", blob], lambda: _plain_digest(blob.path.read_bytes()))


def _plain_digest(data: bytes) -> str:
    """The same however an editor has saved it."""
    return digest_of(data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip())


def _contents(store: Store, blob: Blob) -> list[list[str]]:
    """The subject of a sentence and a fingerprint, for the file and for each member if it is a zip."""

    def members() -> Iterator[list[str]]:
        with suppress(*UNREADABLE), zipfile.ZipFile(blob.path) as archive:
            for member in archive.infolist():
                with suppress(*UNREADABLE):
                    if member.file_size <= _LARGEST_MEMBER:
                        yield [f"its {member.filename!r} is", _plain_digest(archive.read(member))]

    return [["this is", _fingerprint(store, blob)], *store.memo(["members", blob], lambda: list(members()))]


def _zipped(store: Store, files: dict[str, Blob]) -> Blob:
    def pack() -> Blob:
        with tempfile.TemporaryFile() as stream:
            with zipfile.ZipFile(stream, "w") as archive:
                for name, blob in files.items():
                    entry = zipfile.ZipInfo(name)  # With a fixed date.
                    entry.create_system, entry.external_attr = 3, 0o100644 << 16
                    archive.writestr(entry, blob.path.read_bytes(), zipfile.ZIP_DEFLATED)
            stream.seek(0)
            return store.put_stream(stream)

    return store.memo(["inputs", files], pack)

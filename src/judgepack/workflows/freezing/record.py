"""What `freeze` stores: frozen.json lists a problem's tests by their hashes, and frozen/ holds them, compressed."""

from __future__ import annotations

import gzip
import hashlib
import itertools
import json
import shutil
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from pydantic import BaseModel

from judgepack import __version__
from judgepack.diagnostics import SpecError
from judgepack.engine.store import Store, digest_of
from judgepack.finished import Blob, Finished, Test
from judgepack.workflows.outputs.folder import file_state, write_whole
from judgepack.workspace.model import Generated, Problem, Solution, Workspace
from judgepack.workspace.sources import program_files

FORMAT = 2
"""Format 1 came without frozen/, and kept only the last of the tests whose names differ in their number alone."""
RECORD, FILES = "frozen.json", "frozen"
SPEC, SUBTASKS, RECIPES = "`input` or `constraints`", "the list of subtasks", "the list of `tests`"
CONSTRUCTOR, ARGUMENTS = "`constructor`", "a generator's `arguments`"
_MAX_FILE_SIZE = 1 << 30


class FrozenTest(BaseModel, defer_build=True):
    input: str
    answer: str
    origin: str
    subtasks: tuple[str, ...]


class FrozenRecord(BaseModel, defer_build=True):
    format: int
    judgepack: str
    sources: dict[str, str]
    """A hash of each thing that tests are made from."""
    tests: dict[str, FrozenTest]

    @property
    def digests(self) -> set[str]:
        return {digest for test in self.tests.values() for digest in (test.input, test.answer) if _is_digest(digest)}


def read_record(workspace: Workspace, problem: str) -> FrozenRecord | None:
    """None if the problem is not frozen."""
    path = workspace.root / "problems" / problem / RECORD
    if not path.exists():
        return None
    place = workspace.place(path)
    try:
        record = FrozenRecord.model_validate(json.loads(path.read_bytes()))
    except (ValueError, RecursionError):
        raise SpecError("this record is damaged", place, "restore it, or delete it and freeze again") from None
    if record.format > FORMAT:
        raise SpecError(f"this record needs judgepack {record.judgepack} or later", place)
    return record


def write_record(finished: Finished) -> Path:
    """The files come first and the old ones go last, so that an interruption leaves a whole freeze."""
    problem = finished.problem
    sources, tests = source_hashes(problem, finished.reference), entries_of(finished.tests, FORMAT)
    record = FrozenRecord(format=FORMAT, judgepack=__version__, sources=sources, tests=tests)
    folder = _folder(problem.workspace, problem.id)
    blobs = {blob.digest: blob for test in finished.tests for blob in (test.input, test.answer) if blob}
    for digest, blob in blobs.items():
        if not _is_whole(folder, digest):
            _compress(blob.path, folder, digest)
    write_whole(problem.folder / RECORD, record.model_dump_json(indent=2).encode() + b"\n")
    for path in folder.glob("*.gz"):
        if _is_digest(path.stem) and path.stem not in blobs:
            path.unlink()
    return problem.folder / RECORD


def entries_of(tests: Sequence[Test], format: int) -> dict[str, FrozenTest]:
    return {
        key: FrozenTest(
            input=test.input.digest,
            answer=test.answer.digest if test.answer else "",
            origin=test.origin,
            subtasks=test.subtasks,
        )
        for key, test in keyed(tests, format).items()
    }


def keyed(tests: Sequence[Test], format: int) -> dict[str, Test]:
    """By their names without the numbers, so that one more test does not make all later ones look new."""
    found: dict[str, Test] = {}
    for test in tests:
        key = test.name.partition("-")[2]
        found[test.name if format > 1 and (not key or key in found or test.point) else key] = test
    return found


def source_hashes(problem: Problem, reference: Solution | None = None) -> dict[str, str]:
    """Stored records are compared with these, so how they are computed must not change."""
    recipes = [
        (type(each).__name__, getattr(each, "written", ""), getattr(each, "count", 1)) for each in problem.recipes
    ]
    return {
        SPEC: digest_of(problem.spec and problem.spec.text),
        SUBTASKS: digest_of([(each.name, each.spec and each.spec.text) for each in problem.subtasks]),
        RECIPES: digest_of(recipes),
        **_draw_hashes(problem),
        **program_hashes(
            problem, [*generator_paths(problem), *drawing_paths(problem), *answering_paths(problem, reference)]
        ),
        **file_hashes(problem, (test.input for test in (*problem.samples, *problem.own_tests, *problem.found))),
    }


def _draw_hashes(problem: Problem) -> dict[str, str]:
    """Nothing for a problem with no constructor and no declared arguments."""
    hashes = {}
    if constructor := problem.constructor:
        hashes[CONSTRUCTOR] = digest_of([constructor.path.name, constructor.arguments, constructor.draw.text])
    declared = [each.draw and each.draw.text for each in problem.recipes if isinstance(each, Generated)]
    if any(declared):
        hashes[ARGUMENTS] = digest_of(declared)
    return hashes


def drawing_paths(problem: Problem) -> list[Path]:
    """The programs that have a say in each drawn test."""
    return [tool.path for tool in (*problem.all_validators, problem.constructor) if tool]


def answering_paths(problem: Problem, reference: Solution | None) -> list[Path]:
    """Besides the reference, a grader or an interactor may have a hand in the answers."""
    if reference is None:
        return []
    programs = sorted(problem.grader.paths) if problem.grader else []
    if problem.kind.has_answers and problem.kind.interactor:
        programs.append(problem.kind.interactor.path)
    return [*programs, reference.path]


def generator_paths(problem: Problem) -> list[Path]:
    return [recipe.path for recipe in problem.recipes if isinstance(recipe, Generated)]


def program_hashes(problem: Problem, programs: Iterable[Path]) -> Mapping[str, str]:
    return file_hashes(problem, (file for each in programs for file in program_files(each, problem.workspace).values()))


def file_hashes(problem: Problem, files: Iterable[Path]) -> Mapping[str, str]:
    workspace = problem.workspace
    return {workspace.show(file): digest_of(file.read_bytes()) for file in files if file.is_relative_to(workspace.root)}


def adopt_files(workspace: Workspace, problem: str, store: Store | None = None) -> None:
    """Put into frozen/ whichever of the record's files it lacks, or has damaged, and the cache or out/ still has.

    A `store` remembers which files are whole.
    """
    record, folder = read_record(workspace, problem), _folder(workspace, problem)
    lacking = {digest for digest in (record.digests if record else ()) if not _is_whole(folder, digest, store)}
    cached = (workspace.cache / "blobs" / digest for digest in list(lacking))
    own, everyones = (workspace.home.glob(f"out/{name}/tests/*") for name in (problem, "*"))
    for path in itertools.chain(cached, own, everyones):  # The problem may have been renamed.
        if not lacking:
            break
        if path.is_file():
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            if digest in lacking:
                _compress(path, folder, digest)
                lacking.remove(digest)


def frozen_file(store: Store, problem: Problem, digest: str) -> Blob | None:
    """None if it is missing or damaged."""
    folder = _folder(problem.workspace, problem.id)

    def unpack() -> Blob:
        with gzip.open(folder / f"{digest}.gz") as stream:
            return store.put_stream(cast(IO[bytes], stream))

    return store.step(["frozen", digest], unpack) if _is_whole(folder, digest, store) else None


def _folder(workspace: Workspace, problem: str) -> Path:
    return workspace.home / "problems" / problem / FILES


def _is_digest(text: str) -> bool:
    return len(text) == 64 and set(text) <= set("0123456789abcdef")


def _is_whole(folder: Path, digest: str, store: Store | None = None) -> bool:
    path = folder / f"{digest}.gz"

    def check() -> bool:
        hasher = hashlib.sha256()
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
            while stream.tell() <= _MAX_FILE_SIZE and (block := stream.read(1 << 20)):
                hasher.update(block)
            return hasher.hexdigest() == digest
        return False

    return store.step(["whole", digest, file_state(path)], check) if store else check()


def _compress(source: Path, folder: Path, digest: str) -> None:
    folder.mkdir(exist_ok=True)
    partial = folder / f".{digest}.partial"
    with source.open("rb") as plain, partial.open("wb") as file, gzip.GzipFile("", "wb", 6, file, 0) as packed:
        shutil.copyfileobj(plain, packed)
    partial.replace(folder / f"{digest}.gz")

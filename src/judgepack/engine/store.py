"""The cache: files known by their content, and results known by everything that went into them."""

from __future__ import annotations

import hashlib
import io
import itertools
import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from judgepack.diagnostics import Undecided
from judgepack.engine.housekeeping import remove
from judgepack.finished import Blob

T = TypeVar("T")

PACKAGE = Path(__file__).resolve().parent.parent
CHUNK = 1 << 20
SMALL = 1 << 16
"""Up to this size, hashing a file costs no more than finding out whether that is needed."""
SEAL = 1_000_000_000 * 10**9
"""The modification time of every finished file. Any later write moves it, so one `stat` shows damage."""
SETTLED = 2 * 10**9
"""A file changed more recently than this may change again within one tick of a coarse file-system clock."""


class _Damaged(Exception):
    pass


@contextmanager
def system_errors() -> Iterator[None]:
    """A full disk or a refused file says nothing about the program at hand."""
    try:
        yield
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise Undecided(f"{error.strerror or error}{where}") from error


def seal(path: Path) -> None:
    """Mark a file as finished, and as used just now."""
    os.utime(path, ns=(time.time_ns(), SEAL))


def is_sealed(path: Path) -> bool:
    try:
        return path.stat().st_mtime_ns == SEAL
    except OSError:
        return False


def digest_of(key: object) -> str:
    """The hash of JSON values, in which a Blob or bytes stands for its content."""

    def plain(value: object) -> object:
        if isinstance(value, Blob):
            return {"$blob": value.digest}
        if isinstance(value, bytes):
            return {"$blob": hashlib.sha256(value).hexdigest()}
        raise TypeError(f"a {type(value).__name__} cannot be part of a key")

    return hashlib.sha256(json.dumps(key, sort_keys=True, default=plain).encode()).hexdigest()


def code_version(folder: Path) -> str:
    """Changes when any file of the code in a folder does."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        for name in names:
            with suppress(FileNotFoundError):
                status = os.stat(path := os.path.join(parent, name))
                files.append((path, status.st_size, status.st_mtime_ns))
    return digest_of(sorted(files))


class Store:
    """Every write is a rename from `scratch`, so readers see whole files or none."""

    def __init__(self, folder: Path, scratch: Path, turn: Callable[[str], AbstractContextManager[None]]) -> None:
        self._folder = folder
        self._scratch = scratch
        self._numbers = itertools.count()
        self._turn = turn
        self._linked: dict[Path, Blob] = {}
        self.grew = False

    @cached_property
    def version(self) -> str:
        return code_version(PACKAGE)

    def put_bytes(self, data: bytes) -> Blob:
        with system_errors():
            return self._find(hashlib.sha256(data).hexdigest(), len(data)) or self._add(io.BytesIO(data))

    def put_stream(self, stream: IO[bytes]) -> Blob:
        """The rest of an open file."""
        with system_errors():
            head = stream.read(CHUNK)
            more = stream.read(1)
            return self._add(stream, head + more) if more else self.put_bytes(head)

    def put_file(self, path: Path) -> Blob:
        """A copy of a user's file. An unchanged large one is not read again."""
        if path in self._linked:
            return self._linked[path]
        with system_errors(), path.open("rb") as stream:
            status = os.fstat(stream.fileno())
            if status.st_size <= SMALL or time.time_ns() - status.st_ctime_ns < SETTLED:
                return self.put_stream(stream)
            identity = [status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
            return self.step(["file", str(path), identity], lambda: self.put_stream(stream))

    def link(self, blob: Blob, path: Path) -> None:
        """Show a blob at a path that nobody writes to, without a second copy where the disk allows."""
        try:
            path.hardlink_to(blob.path)
        except OSError:
            shutil.copyfile(blob.path, path)
        self._linked[path] = blob

    def memo(self, key: object, compute: Callable[[], T]) -> T:
        """`compute()`, done once for this key and this version of judgepack. An exception is never kept.

        The result is JSON values with Blobs anywhere inside, and always comes back as JSON would give it.
        """
        return self.step([self.version, key], compute)

    def step(self, key: object, compute: Callable[[], T], keep: Callable[[T], bool] = lambda _: True) -> T:
        """`memo` for a key that names the code's version itself."""
        digest = digest_of(key)
        path = self._path("steps", digest)
        with self._turn(digest):
            with suppress(OSError, _Damaged):
                return cast(T, self._recall(path))
            value = compute()
            text = json.dumps(value, default=_blob_as_json).encode()
            if keep(value):
                with system_errors(), self._draft() as draft:
                    draft.write_bytes(_checksum(path, text) + text)
                    self._publish(draft, path)
            return cast(T, json.loads(text, object_hook=lambda found: self._named(found) or found))

    def _recall(self, path: Path) -> object:
        def checked(found: dict[str, Any]) -> object:
            blob = self._named(found)
            if blob and not self._find(blob.digest, blob.size):
                raise _Damaged
            return blob or found

        if not path.is_file():
            raise _Damaged
        content = path.read_bytes()
        if content[:64] != _checksum(path, content[64:]):
            raise _Damaged
        seal(path)
        return json.loads(content[64:], object_hook=checked)

    def _named(self, found: dict[str, Any]) -> Blob | None:
        return Blob(found["$blob"], found["size"], self._path("blobs", found["$blob"])) if "$blob" in found else None

    def _find(self, digest: str, size: int) -> Blob | None:
        path = self._path("blobs", digest)
        try:
            status = path.stat()
            if status.st_size != size:
                return None
            if status.st_mtime_ns != SEAL or size <= SMALL:
                with path.open("rb") as stream:
                    if hashlib.file_digest(stream, "sha256").hexdigest() != digest:
                        return None
            seal(path)
        except OSError:
            return None
        return Blob(digest, size, path)

    def _add(self, stream: IO[bytes], head: bytes = b"") -> Blob:
        hasher = hashlib.sha256()
        with self._draft() as draft:
            with draft.open("wb") as copy:
                for chunk in itertools.chain([head], iter(lambda: stream.read(CHUNK), b"")):
                    hasher.update(chunk)
                    copy.write(chunk)
                blob = Blob(hasher.hexdigest(), copy.tell(), self._path("blobs", hasher.hexdigest()))
            if not self._find(blob.digest, blob.size):
                self._publish(draft, blob.path)
        return blob

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        draft = self._scratch / f"draft-{next(self._numbers)}"
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)

    def _publish(self, draft: Path, path: Path) -> None:
        draft.chmod(0o444)
        seal(draft)
        try:
            draft.replace(path)
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
            if path.is_dir():
                remove(path)
            if not path.parent.is_dir():
                with suppress(OSError):
                    path.parent.unlink()
            path.parent.mkdir(exist_ok=True)
            draft.replace(path)
        self.grew = True

    def _path(self, kind: str, digest: str) -> Path:
        return self._folder.joinpath(kind, digest)


def _checksum(path: Path, text: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + text).hexdigest().encode()


def _blob_as_json(value: object) -> object:
    if not isinstance(value, Blob):
        raise TypeError(f"a {type(value).__name__} cannot be kept in the cache")
    return {"$blob": value.digest, "size": value.size}

"""A package's files, whether they lie in a folder or in a zip, with every link followed inside the package."""

from __future__ import annotations

import hashlib
import io
import os
import re
import stat
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from judgepack.diagnostics import Place, Rejected, SpecError, excerpt
from judgepack.workspace.folders import is_clutter
from judgepack.workspace.model import MIB

MAX_FILES = 100_000
MAX_TOTAL = 4096 * MIB
MAX_DEPTH = 32
"""Of folders inside folders, and of links that lead to links."""
MAX_LOADED = 16 * MIB
"""Of what is read into memory: a program, a statement or an image."""

_NOT_JUNK = (".timelimit", ".pdf", ".html", "task.yaml.orig")
"""The ICPC's time limit, Polygon's rendered statements and task-maker's settings."""
_LONGEST_LINK = 4096
_UTF_8_FLAG = 0x800
_CIRCLE = "this link leads in a circle"
_NEVER_TESTS = {".png", ".jpg", ".jpeg", ".svg", ".pdf", ".md", ".desc", ".hint", ".h", ".hpp", ".sh", ".py", ".cpp"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class Unreadable(Rejected):
    """A file is needed that cannot be had, such as the target of a link that leaves the source."""


@dataclass(eq=False)
class File:
    path: str
    """Inside the source."""
    size: int
    opener: Callable[[], IO[bytes]]
    used: bool = False
    """It is part of the problem now, or has no meaning here. The other files are listed as left behind."""
    fault: str = ""
    """Why it cannot be read. That matters only to a problem that needs it."""
    repeated_keys: tuple[str, ...] = ()
    """Those that it gives two values, once it has been read as YAML."""

    @classmethod
    def unreadable(cls, path: str, fault: str) -> File:
        return cls(path, 0, io.BytesIO, fault=fault)

    @classmethod
    def holding(cls, path: str, data: bytes) -> File:
        return cls(path, len(data), partial(io.BytesIO, data))

    @classmethod
    def at(cls, path: str, location: Path) -> File:
        return cls(path, location.stat().st_size, lambda: location.open("rb"))

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix

    @property
    def place(self) -> Place:
        return Place(self.path)

    def require(self) -> None:
        if self.fault:
            raise Unreadable(self.fault, self.place, "put an ordinary file there, or import a folder that holds it")

    def chunks(self) -> Iterator[bytes]:
        self.require()
        try:
            with self.opener() as stream:
                yield from iter(partial(stream.read, MIB), b"")
        except _DAMAGE as error:
            raise Rejected(f"this cannot be unpacked: {excerpt(str(error), 120)}", self.place) from None

    def require_within(self, limit: int) -> None:
        if self.size > limit:
            raise Rejected(f"this file is larger than the limit of {limit // MIB} MiB", self.place)

    def read(self) -> bytes:
        self.require_within(MAX_LOADED)
        return b"".join(self.chunks())

    def take(self) -> bytes:
        """`read`, for a file that is thereby carried over."""
        data, self.used = self.read(), True
        return data

    @cached_property
    def digest(self) -> str:
        if self.fault:
            return self.fault
        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk)
        return digest.hexdigest()


@dataclass(frozen=True)
class Tree:
    """A folder of the source."""

    path: str
    files: dict[str, File]
    """At any depth, by relative name, in byte order."""

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @cached_property
    def children(self) -> dict[str, File | Tree]:
        children: dict[str, File | Tree] = {}
        for name, file in self.files.items():
            head, _, rest = name.partition("/")
            child = children.setdefault(head, Tree(f"{self.path}/{head}", {}) if rest else file)
            if isinstance(child, Tree):
                child.files[rest] = file
        return dict(sorted(children.items()))

    @property
    def folders(self) -> list[Tree]:
        return [child for child in self.children.values() if isinstance(child, Tree)]

    @property
    def own_files(self) -> list[File]:
        return [child for child in self.children.values() if isinstance(child, File)]

    def folder(self, *names: str) -> Tree:
        """The first of these that exists, else an empty one."""
        for name in names:
            if files := {key[len(name) + 1 :]: file for key, file in self.files.items() if key.startswith(f"{name}/")}:
                return Tree(f"{self.path}/{name}", files)
        return Tree(f"{self.path}/{names[0]}", {})

    def file(self, *names: str) -> File | None:
        return next((self.files[name] for name in names if name in self.files), None)

    def require_whole(self) -> None:
        """For a folder of tests: a link in it that cannot be followed may stand for a test, or a folder of them."""
        for file in self.files.values():
            if file.suffix.lower() not in _NEVER_TESTS:
                file.require()

    def ignore(self, pattern: str) -> None:
        """Files whose names match say nothing that the problem lacks."""
        for name, file in self.files.items():
            file.used |= re.fullmatch(pattern, name) is not None


Entries = Iterator[tuple[str, File | str | None]]
"""Each entry's name, with its file, or the target of its link, or None for a folder."""


@contextmanager
def open_source(source: Path) -> Iterator[Tree]:
    """A file that is no zip gives a tree of that one file."""
    shown = Path(os.path.abspath(source)).name
    if source.is_dir():
        yield _tree(shown, _listed_folder(source.resolve(), source.resolve(), shown))
    elif not source.is_file():
        raise SpecError("no such file or folder", Place(str(source)))
    elif source.suffix.lower() in (".zip", ".kpp") or zipfile.is_zipfile(source):
        with _archive(source, shown) as archive:
            yield _tree(shown, _listed_zip(archive, shown))
    else:
        file = File.at(shown, source)
        yield Tree(shown, {name: file for name, _ in _limited([(shown, file)], shown)})


def unzipped(file: File) -> Tree:
    """A zip that lies inside the source, under the same limits as the source."""
    # A copy, since a file inside a zip can only be read from its start. It is gone when the tree is.
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    copy.writelines(file.chunks())
    file.used = True
    archive = _archive(copy, file.path)
    weakref.finalize(archive, copy.close)
    return _tree(file.path, _listed_zip(archive, file.path))


def _archive(source: Path | IO[bytes], shown: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _DAMAGE as error:
        raise Rejected(f"this zip is damaged: {excerpt(str(error))}", Place(shown)) from None


def _listed_folder(folder: Path, root: Path, shown: str) -> Entries:
    for path in folder.iterdir():
        name = path.relative_to(root).as_posix()
        if _is_junk(name):
            continue
        if path.is_symlink():
            target = path.readlink()
            yield name, os.path.relpath(os.path.realpath(target), folder) if target.is_absolute() else str(target)
        elif path.is_dir():
            yield name, None
            yield from _listed_folder(path, root, shown)
        elif path.is_file():
            yield name, File.at(f"{shown}/{name}", path)
        else:
            yield name, File.unreadable(f"{shown}/{name}", "this is not an ordinary file")


def _encoding_of_names(archive: zipfile.ZipFile) -> str:
    """Of the names that the zip does not mark: macOS writes UTF-8, and a Chinese Windows GB2312. Empty if neither."""
    bare = (member.orig_filename for member in archive.infolist() if not member.flag_bits & _UTF_8_FLAG)
    names = "\n".join(bare).encode("cp437")
    return next((each for each in ("utf-8", "gb2312") if names.decode(each, "ignore").encode(each) == names), "")


def _listed_zip(archive: zipfile.ZipFile, shown: str) -> Entries:
    encoding = _encoding_of_names(archive)
    for member in archive.infolist():
        is_bare = not (member.flag_bits & _UTF_8_FLAG or member.filename.isascii())
        spelt = member.orig_filename.encode("cp437").decode(encoding) if is_bare and encoding else member.filename
        written = spelt.replace("\\", "/").partition("\0")[0]
        if re.match(r"/|[A-Za-z]:/", written) or ".." in written.split("/"):
            raise Rejected(f"the path `{excerpt(written)}` leaves the archive", Place(shown))
        name = PurePosixPath(written).as_posix()
        file = File(f"{shown}/{name}", member.file_size, partial(archive.open, member))
        if written.endswith("/") or name == "." or _is_junk(name):
            continue
        # Python unpacks the other methods with no bound on the memory that it takes.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            file = File.unreadable(file.path, "this file is encrypted, or compressed by another method than Deflate")
        elif is_bare and not encoding:
            file = File.unreadable(file.path, "the zip does not say how this name is encoded; unpack it yourself")
        is_link = stat.S_ISLNK(member.external_attr >> 16) and file.size <= _LONGEST_LINK and not file.fault
        yield name, file.read().decode(errors="replace") if is_link else file


def _is_junk(name: str) -> bool:
    return any(is_clutter(part) and part not in _NOT_JUNK for part in name.split("/"))


def _tree(shown: str, listing: Entries) -> Tree:
    entries: dict[str, File | str] = {}
    for name, entry in _limited(listing, shown):
        if entry is not None and entries.setdefault(name, entry) is not entry:
            raise Rejected("the archive holds this name twice", Place(f"{shown}/{name}"))
    files = _limited(_Links(shown, entries).files([""], ""), shown)
    return Tree(shown, {name: file for name, file in sorted(files, key=lambda pair: pair[0]) if isinstance(file, File)})


def _limited(listing: Iterable[tuple[str, File | str | None]], shown: str) -> Entries:
    total = 0
    for count, (name, entry) in enumerate(listing, 1):
        total += entry.size if isinstance(entry, File) else 0
        if count > MAX_FILES:
            raise Rejected(f"this holds more than the limit of {MAX_FILES:,} files", Place(shown))
        if total > MAX_TOTAL:
            raise Rejected(f"this unpacks to more than the limit of {MAX_TOTAL // MIB >> 10} GiB", Place(shown))
        if name.count("/") >= MAX_DEPTH:
            raise Rejected(f"folders or links nest more than {MAX_DEPTH} deep", Place(f"{shown}/{excerpt(name)}"))
        yield name, entry


class _Links:
    """Follows links by their names alone, so that none is ever followed on the disk."""

    def __init__(self, shown: str, entries: dict[str, File | str]) -> None:
        self._shown, self._entries = shown, entries
        self._folders: dict[str, set[str]] = {"": set()}
        for name in entries:
            parts = name.split("/")
            for depth, part in enumerate(parts):
                self._folders.setdefault("/".join(parts[:depth]), set()).add(part)

    def files(self, folders: Sequence[str], under: str) -> Entries:
        """What the last of `folders` holds, named as if it were the folder `under`. The others led to it."""
        for part in sorted(self._folders[folders[-1]]):
            name = f"{under}/{part}".lstrip("/")
            path = f"{self._shown}/{name}"
            try:
                target = self._target(f"{folders[-1]}/{part}".lstrip("/"))
            except Unreadable as error:
                yield name, File.unreadable(path, error.diagnostic.message)
                continue
            if isinstance(file := self._entries.get(target), File):
                yield name, replace(file, path=path)
            elif target in folders:
                yield name, File.unreadable(path, _CIRCLE)
            elif target in self._folders:
                yield name, None
                yield from self.files([*folders, target], name)
            else:
                yield name, File.unreadable(path, "this link points to nothing")

    def _target(self, name: str) -> str:
        hops = 0
        done: list[str] = []
        ahead = name.split("/")
        while ahead:
            part = ahead.pop(0)
            link = self._entries.get("/".join([*done, part]))
            if (part == ".." and not done) or (isinstance(link, str) and link.startswith("/")):
                raise Unreadable("this link leaves the package")
            if isinstance(link, str):
                ahead, hops = link.split("/") + ahead, hops + 1
            elif part not in ("", "."):
                done = done[:-1] if part == ".." else [*done, part]
            if hops > MAX_DEPTH:
                raise Unreadable(_CIRCLE)
        return "/".join(done)

"""Zip files laid out from members that are compressed once and kept in the store.

`zipfile` cannot add a member that is already compressed, so the few records of the format are written here. They hold
no date, owner or system of the machine that made them.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.formats.parts import Part, chunks, size_of, stored

# A field at its largest value means that the true one is in a zip64 record.
_FULL_32 = 0xFFFFFFFF
_FULL_16 = 0xFFFF
# Looking up a file this small costs more than compressing it again.
_SMALL = 4096
_GLANCE = 1 << 16
_UTF8_NAMES, _DEFLATE, _NEW_YEAR_1980, _MADE_ON_UNIX = 0x800, 8, 0x21, 3 << 8


@dataclass(frozen=True)
class _Deflated:
    data: Part
    crc: int
    size: int


def zip_parts(files: Mapping[str, Part], executables: Collection[str], engine: Engine) -> list[Part]:
    """A name that ends in a slash is a folder's."""
    distinct = sorted(dict.fromkeys(files.values()), key=size_of, reverse=True)
    deflated = dict(zip(distinct, engine.map(lambda content: _deflate(content, engine), distinct), strict=True))
    parts: list[Part] = []
    directory = bytearray()
    offset = 0
    for name, content in files.items():
        member = deflated[content]
        mode = 0o40755 if name.endswith("/") else 0o100755 if name in executables else 0o100644
        header, listing = _records(name.encode(), member, mode, offset)
        parts += [header, member.data]
        directory += listing
        offset += size_of(header, member.data)
    return [*parts, bytes(directory), _ending(len(files), len(directory), offset)]


def _deflate(content: Part, engine: Engine) -> _Deflated:
    if isinstance(content, Blob) and content.size > _SMALL:
        data, crc = engine.store.memo(["deflate", content.digest], lambda: _deflate_into_store(content, engine))
        return _Deflated(data, crc, content.size)
    plain = content if isinstance(content, bytes) else content.path.read_bytes()
    return _Deflated(_compressed(plain, zlib.Z_DEFAULT_STRATEGY), zlib.crc32(plain), len(plain))


def _deflate_into_store(blob: Blob, engine: Engine) -> tuple[Blob, int]:
    crc = 0

    def pieces() -> Iterator[bytes]:
        nonlocal crc
        compressor = _compressor(_strategy(blob))
        for chunk in chunks(blob):
            crc = zlib.crc32(chunk, crc)
            yield compressor.compress(chunk)
        yield compressor.flush()

    return stored(pieces(), engine), crc


def _strategy(blob: Blob) -> int:
    """Random digits come out smaller, and sooner, when no repeats are looked for; regular data needs the search."""
    with blob.path.open("rb") as file:
        file.seek(max(0, blob.size - _GLANCE) // 2)
        middle = file.read(_GLANCE)
    return min((zlib.Z_HUFFMAN_ONLY, zlib.Z_DEFAULT_STRATEGY), key=lambda way: len(_compressed(middle, way)))


def _compressor(strategy: int) -> zlib._Compress:
    return zlib.compressobj(1, zlib.DEFLATED, -zlib.MAX_WBITS, 9, strategy)


def _compressed(data: bytes, strategy: int) -> bytes:
    compressor = _compressor(strategy)
    return compressor.compress(data) + compressor.flush()


def _records(name: bytes, member: _Deflated, mode: int, offset: int) -> tuple[bytes, bytes]:
    """The header that precedes a member, and its entry in the central directory."""
    size, packed = member.size, size_of(member.data)
    version, local_extra, central_extra = 20, b"", b""
    if max(size, packed, offset) >= _FULL_32:
        version = 45
        local_extra = struct.pack("<2H2Q", 1, 16, size, packed)
        central_extra = struct.pack("<2H3Q", 1, 24, size, packed, offset)
        size = packed = offset = _FULL_32
    facts = struct.pack(
        "<5H3LH", version, _UTF8_NAMES, _DEFLATE, 0, _NEW_YEAR_1980, member.crc, packed, size, len(name)
    )
    header = b"PK\3\4" + facts + struct.pack("<H", len(local_extra))
    listing = b"PK\1\2" + struct.pack("<H", _MADE_ON_UNIX | version) + facts
    listing += struct.pack("<4H2L", len(central_extra), 0, 0, 0, mode << 16, offset)
    return header + name + local_extra, listing + name + central_extra


def _ending(count: int, size: int, offset: int) -> bytes:
    """What follows a central directory of `count` entries."""
    wide = b""
    if count >= _FULL_16 or offset + size >= _FULL_32:
        wide = b"PK\6\6" + struct.pack("<Q2H2L4Q", 44, _MADE_ON_UNIX | 45, 45, 0, 0, count, count, size, offset)
        wide += b"PK\6\7" + struct.pack("<LQL", 0, offset + size, 1)
        count, size, offset = _FULL_16, _FULL_32, _FULL_32
    return wide + b"PK\5\6" + struct.pack("<4H2LH", 0, 0, count, count, size, offset, 0)

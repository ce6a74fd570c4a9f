"""The older, binary form of Lemon's contest file, read into what its JSON form would hold."""

from __future__ import annotations

import io
import zlib

from judgepack.diagnostics import Rejected
from judgepack.formats.readers.tree import MAX_LOADED, File

MAGIC = bytes.fromhex("20111127")
_HEADER = 14
"""The magic number, a checksum, and the sizes packed and unpacked."""
_NULL = -1
_GRADER, _LINKED, _STARTED = 2, 3, 4


class _QtStream:
    """Qt's QDataStream."""

    def __init__(self, data: bytes) -> None:
        self._data = io.BytesIO(data)

    def _take(self, size: int) -> bytes:
        if size < 0 or len(data := self._data.read(size)) < size:
            raise EOFError
        return data

    def flag(self) -> bool:
        return self._take(1) != b"\0"

    def number(self) -> int:
        return int.from_bytes(self._take(4), signed=True)

    def text(self) -> str:
        size = self.number()
        return "" if size == _NULL else self._take(size).decode("utf-16-be")

    def texts(self, each: int = 1) -> list[str]:
        return [self.text() for _ in range(self.number() * each)]


def read_binary(file: File) -> dict[str, object]:
    try:
        # The contestants' results come last, so a file cut at the limit still has its tasks.
        stream = _QtStream(zlib.decompressobj().decompress(file.take()[_HEADER:], MAX_LOADED))
        return {"contestTitle": stream.text(), "tasks": [_task(stream) for _ in range(stream.number())]}
    except (EOFError, zlib.error, UnicodeDecodeError):
        raise Rejected("this contest file is damaged", file.place, "open it in LemonLime and save it") from None


def _task(stream: _QtStream) -> dict[str, object]:
    texts = ("problemTitle", "sourceFileName", "inputFileName", "outputFileName")
    task: dict[str, object] = {key: stream.text() for key in texts}
    task |= {key: stream.flag() for key in ("standardInputCheck", "standardOutputCheck")}
    kind = task["taskType"] = stream.number() & 0xFF
    task |= {"comparisonMode": stream.number(), "diffArguments": stream.text()}
    task |= {"realPrecision": stream.number(), "specialJudge": stream.text()}
    if kind == _GRADER:
        task |= {key: stream.text() for key in ("interactor", "grader", "interactorName")}
    if kind in (_LINKED, _STARTED):
        task |= {key: stream.texts(2) for key in ("sourceFilesPath", "graderFilesPath")}
    compilers = stream.texts(2)
    task |= {"compilerConfiguration": dict(zip(compilers[::2], compilers[1::2], strict=True))}
    task |= {"answerFileExtension": stream.text()}
    return task | {"testCases": [_subtask(stream) for _ in range(stream.number())]}


def _subtask(stream: _QtStream) -> dict[str, object]:
    numbers = {key: stream.number() for key in ("fullScore", "timeLimit", "memoryLimit")}
    return {**numbers, "inputFiles": stream.texts(), "outputFiles": stream.texts()}

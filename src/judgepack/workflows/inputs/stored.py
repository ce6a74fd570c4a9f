"""A stored test's input, which may be compressed."""

from __future__ import annotations

import gzip
import re
import zlib
from typing import IO, cast

from judgepack.diagnostics import Place, Rejected
from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.language.model import Kind
from judgepack.workspace.model import MIB, Problem, StoredTest

MAX_UNPACKED = 256 * MIB
_MAX_WORDS = 200


def stored_input(engine: Engine, problem: Problem, test: StoredTest) -> Blob:
    file = engine.store.put_file(test.input)
    if test.input.suffix.lower() != ".gz":
        return file
    place = Place(problem.workspace.show(test.input))

    def unpack() -> Blob:
        try:
            with gzip.open(file.path) as stream:
                if stream.seek(MAX_UNPACKED + 1) > MAX_UNPACKED:
                    raise Rejected(f"this unpacks to more than the limit of {MAX_UNPACKED // MIB} MiB", place)
                stream.rewind()
                return engine.store.put_stream(cast(IO[bytes], stream))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise Rejected(f"this compressed file is damaged: {error}", place) from None

    return engine.store.memo(["gunzip", file], unpack)


def sample_words(engine: Engine, problem: Problem) -> list[str]:
    """What generated text can be made of."""
    spec = problem.spec
    if spec is None or all(variable.kind in (Kind.INT, Kind.DECIMAL) for variable in spec.variables.values()):
        return []
    inputs = (stored_input(engine, problem, sample) for sample in problem.samples)
    has_lines = any(variable.kind is Kind.LINE for variable in spec.variables.values())
    patterns = [rb"[!-~]+", rb"[!-~][ -~]*[!-~]"][: 1 + has_lines]
    found = (word for blob in inputs for each in patterns for word in re.findall(each, blob.path.read_bytes()))
    return sorted({word.decode() for word in found if not word.isdigit()})[:_MAX_WORDS]

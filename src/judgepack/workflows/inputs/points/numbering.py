"""A point's number: in an input that states it, and in the name of a find that is meant for it."""

from __future__ import annotations

import re

from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.workspace.model import PointRow, Problem, StoredTest

_FIND = re.compile(r"point(\d{1,3})-(\d{1,6})-")


def with_number(data: bytes, row: PointRow, number: int) -> bytes:
    """The input as it is for this point of the row."""
    if row.number_at is None:
        return data
    match = re.match(rb"\s*(?:\S+\s+){%d}(-?\d+)(?!\S)" % row.number_at, data)
    return data[: match.start(1)] + b"%d" % number + data[match.end(1) :] if match else data


def numbered(engine: Engine, row: PointRow, input: Blob, number: int) -> Blob:
    def compute() -> Blob:
        return engine.store.put_bytes(with_number(input.path.read_bytes(), row, number))

    return input if row.number_at is None else engine.store.memo(["numbered", input, row.number_at, number], compute)


def fingerprint(engine: Engine, row: PointRow, input: Blob) -> str:
    """The same for inputs that differ only in the number that they state."""
    return numbered(engine, row, input, 0).digest


def claim_of(find: StoredTest) -> tuple[int, int] | None:
    """The point that a find named like `point7-2-...` replaces, and its turn. The find with the last turn counts."""
    match = _FIND.match(find.name)
    return (int(match[1]), int(match[2])) if match else None


def label_for(problem: Problem, number: int, reason: str) -> str:
    """For a new find that replaces this point. Earlier ones stay in found/, since a freeze may hold to them."""
    turns = [claim[1] for claim in map(claim_of, problem.found) if claim and claim[0] == number]
    return f"point{number}-{max(turns, default=0) + 1}-{reason}"

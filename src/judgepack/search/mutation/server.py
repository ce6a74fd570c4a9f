"""One confined process that runs a solution as it is, traced or mutated, at about the cost of a fork.

A request starts with five 32-bit integers: runs, milliseconds for each, milliseconds for all, the output's cap, and
whether steps must be counted. Each run then has four more: the mutant's number, its moment, the input's size (-1 for
the input of the run before) and the expected output's size; and those two texts. The reply has, for each run that time
allowed: status, microseconds, output size (-1 for the expected output), steps in 64 bits, the output, and any trace.
"""

from __future__ import annotations

import struct
import threading
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from judgepack.engine.engine import Engine
from judgepack.engine.model import Limits, Program
from judgepack.engine.resident import Resident
from judgepack.search.mutation.trace import Trace
from judgepack.workspace.model import MIB, Problem

TRACED = -1
PLAIN = -2

_MAX_BUDGET = 3600
"""Seconds. It stands for no limit."""
_MAX_OUTPUT = 32 * MIB
_HEADER, _ORDER, _REPORT = struct.Struct("=5i"), struct.Struct("=4i"), struct.Struct("=3iq")


class Status(IntEnum):
    ENDED = 0
    CRASHED = 1
    STOPPED = 2
    BROKEN = 3
    """It does not compile."""


class RunOrder(NamedTuple):
    mutant: int
    """Or TRACED, or PLAIN."""
    data: bytes
    expected: bytes = b""
    """An output that equals this is not sent back."""
    moment: int = 0
    """For a lapse: the mutant errs only at that one of its chances, counted from 1."""


class Forked(NamedTuple):
    status: Status
    seconds: float
    output: bytes
    steps: int
    """A measure of time that no other program disturbs. Only runs of one program compare."""
    trace: Trace | None


class Server:
    """Each thread that uses it gets a process of its own."""

    def __init__(self, engine: Engine, problem: Problem, program: Program, sites: int) -> None:
        self._engine = engine
        self._program = program
        self._sites = sites
        self._limits = Limits(memory=2 * problem.memory_limit + 512 * MIB, wall=20 * problem.time_limit + 10)
        self._residents: dict[int, Resident] = {}

    def run(self, orders: Sequence[RunOrder], seconds: float, budget: float = 0, counted: bool = False) -> list[Forked]:
        """The first run always, and further ones until they have taken `budget` seconds. Empty if the server died.

        Counting steps slows Python down severalfold, so there it is done only if they are to be `counted`.
        """
        thread = threading.get_ident()
        if thread not in self._residents:
            self._residents[thread] = self._engine.resident(self._program, self._limits)
        longest = max(len(order.expected) for order in orders)
        cap = 2 * longest + MIB if longest else _MAX_OUTPUT
        parts = [_HEADER.pack(len(orders), int(seconds * 1000) + 1, int(min(budget, _MAX_BUDGET) * 1000), cap, counted)]
        for before, order in zip((None, *orders), orders, strict=False):
            if before and before.data is order.data and before.expected is order.expected:
                parts.append(_ORDER.pack(order.mutant, order.moment, -1, 0))
            else:
                sizes = len(order.data), len(order.expected)
                parts += [_ORDER.pack(order.mutant, order.moment, *sizes), order.data, order.expected]
        reply = self._residents[thread].ask(b"".join(parts))
        try:
            return list(self._parsed(reply or b"", orders))
        except (struct.error, ValueError):  # The solution can write to its server's pipes.
            return []

    def outputs(self, inputs: Sequence[bytes], seconds: float) -> list[bytes | None]:
        """What the solution itself prints for each. None where a run fails, and for all after one that hangs."""
        printed: list[bytes | None] = []
        while len(printed) < len(inputs):
            runs = self.run([RunOrder(PLAIN, data) for data in inputs[len(printed) :]], seconds, seconds)
            printed += [run.output if run.status == Status.ENDED else None for run in runs]
            if not runs or runs[-1].status == Status.STOPPED:
                break
        return printed + [None] * (len(inputs) - len(printed))

    def _parsed(self, reply: bytes, orders: Sequence[RunOrder]) -> Iterator[Forked]:
        position = 0
        for order in orders:
            if position == len(reply):
                return
            status, micros, size, steps = _REPORT.unpack_from(reply, position)
            start = position + _REPORT.size
            end = start + max(size, 0)
            position = end + (Trace.size(self._sites) if order.mutant == TRACED else 0)
            trace = Trace.unpack(reply[end:position]) if order.mutant == TRACED else None
            yield Forked(Status(status), micros / 1e6, order.expected if size < 0 else reply[start:end], steps, trace)

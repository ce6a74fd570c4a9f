"""Runs a Python solution, its probed copy or one of its mutants, each in a fork of this process.

It imports nothing of judgepack. The messages and the trace's bits are described in ../server.py and ../trace.py.
"""

from __future__ import annotations

import atexit
import builtins
import json
import operator
import os
import resource
import signal
import struct
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, NoReturn

OPAQUE, HELD, FAILED, BELOW, EQUAL, ABOVE, JUST_BELOW, JUST_ABOVE, HELD_TIMES = range(8, 17)
FAILED_TIMES, SIZE = 24, 32
ENDED, CRASHED, STOPPED, BROKEN = range(4)
TRACED, SAME = -1, -1
RELATIONS = (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne)
DISAGREEING = [
    [sum((other(order, 0) != own(order, 0)) << bit for bit, other in enumerate(RELATIONS)) for order in (0, 1, -1)]
    for own in RELATIONS
]
NUMBERS = (int, float)


class Tracer:
    def __init__(self, sites: int) -> None:
        self.bits, self.held, self.failed, self.size = ([0] * sites for _ in range(4))
        self.operands = [(0, 0)] * sites

    def compare(self, site: int, relation: int, left: Any, right: Any) -> Any:
        outcome = RELATIONS[relation](left, right)
        if type(left) in NUMBERS and type(right) in NUMBERS:
            order = self._order(site, left, right)
            self.bits[site] |= DISAGREEING[relation][order]
        else:
            self.bits[site] |= 63
        return self._outcome(site, outcome) if type(outcome) is bool else outcome

    def condition(self, site: int, value: Any) -> Any:
        if type(value) is int:
            self._order(site, value, 0)
        outcome = self._outcome(site, bool(value))
        self.bits[site] |= 1 if outcome else 2
        return value

    def value(self, site: int, value: Any) -> Any:
        if type(value) in NUMBERS:
            size = half_length(value)
            narrowed = 16 if type(value) is float else 4 * (abs(value) >= 2**31) + 8 * (size > 25)
            self.bits[site] |= 99 | narrowed | 1 << (EQUAL + (value > 0) - (value < 0))
            self.size[site] = max(self.size[site], size)
            self.held[site] += 1
        else:
            self.bits[site] |= 1 << OPAQUE
        return value

    def choice(self, site: int, value: Any) -> Any:
        self.bits[site] |= 255
        return value

    def statement(self, site: int) -> None:
        self.bits[site] |= 15 if self.held[site] else 13
        self._outcome(site, True)

    def _outcome(self, site: int, outcome: bool) -> bool:
        self.bits[site] |= 1 << (HELD if outcome else FAILED)
        (self.held if outcome else self.failed)[site] += 1
        return outcome

    def _order(self, site: int, left: Any, right: Any) -> int:
        order: int = (left > right) - (left < right)
        self.bits[site] |= 1 << (EQUAL + order)
        if type(left) is int and type(right) is int:
            if (gap := abs(left - right)) == 1:
                self.bits[site] |= 1 << (JUST_BELOW if order < 0 else JUST_ABOVE)
            self.size[site] = max(self.size[site], 31 - half_length(gap))
            self.operands[site] = left, right
        return order

    def packed(self) -> bytes:
        words = [
            bits and bits | 1 << (HELD_TIMES + bucket(held)) | 1 << (FAILED_TIMES + bucket(failed)) | 1 << (SIZE + size)
            for bits, held, failed, size in zip(self.bits, self.held, self.failed, self.size, strict=True)
        ]
        words += [operand % 2**64 for pair in self.operands for operand in pair]
        return struct.pack(f"={len(words) + 1}Q", *words, sum(self.held) + sum(self.failed))


def half_length(number: float) -> int:
    return max(int(abs(number)).bit_length() - 1, 0) // 2 if abs(number) < 2**63 else 31


def bucket(times: int) -> int:
    return times if times < 4 else 4 + (times >= 16) + (times >= 256) + (times >= 65536)


def mistakes() -> dict[str, Any]:
    """The functions that mutants call."""
    calls = iter([True])
    return {
        "_int32": lambda x: (x + 2**31) % 2**32 - 2**31 if type(x) is int else x,
        "_double": lambda x: int(float(x)) if type(x) is int and abs(x) < 2**1000 else x,
        "_float32": lambda x: struct.unpack("f", struct.pack("f", x))[0] if type(x) is float and abs(x) < 1e38 else x,
        "_first_time": lambda: next(calls, False),
    }


class Server:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.input, self.output = Path(settings["input"]), Path(settings["output"])
        self.code = cache(self._compiled)
        for module in settings["imports"]:
            with suppress(ImportError):
                __import__(module)

    def serve(self) -> None:
        requests, replies = sys.stdin.buffer, sys.stdout.buffer
        while length := requests.readline():
            reply = self.answer(requests.read(int(length)))
            replies.write(b"%d\n%b" % (len(reply), reply))
            replies.flush()

    def answer(self, request: bytes) -> bytes:
        count, milliseconds, budget, input_size, output_cap = struct.unpack_from("=5i", request)
        start = 4 * (5 + count)
        self.input.write_bytes(request[start : start + input_size])
        expected, reply = request[start + input_size :], b""
        for mutant in struct.unpack_from(f"={count}i", request, 20):
            status, micros = self.run(mutant, milliseconds, output_cap)
            output = self.output.read_bytes() if status == ENDED else b""
            reply += struct.pack("=3i", status, micros, SAME if output == expected else len(output))
            reply += b"" if output == expected else output
            if mutant == TRACED:
                reply += Path("trace").read_bytes() if status == ENDED else Tracer(self.settings["sites"]).packed()
            if (budget := budget - micros / 1000) < 0:
                break
        return reply

    def run(self, mutant: int, milliseconds: int, output_cap: int) -> tuple[int, int]:
        if (code := self.code(mutant)) is None:
            return BROKEN, 0
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_FSIZE, (output_cap, output_cap))
            signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
            self.become(code, Tracer(self.settings["sites"]) if mutant == TRACED else None)
        _, status, usage = os.wait4(child, 0)
        ending = {0: ENDED, -signal.SIGPROF: STOPPED}.get(os.waitstatus_to_exitcode(status), CRASHED)
        return ending, int((usage.ru_utime + usage.ru_stime) * 1e6)

    def become(self, code: CodeType, tracer: Tracer | None) -> NoReturn:
        failed = True
        try:
            os.dup2(os.open(self.input, os.O_RDONLY), 0)
            os.dup2(os.open(self.output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
            probes = ("compare", "condition", "value", "choice", "statement") if tracer else ()
            vars(builtins).update(mistakes(), **{f"_jp_{probe}": getattr(tracer, probe) for probe in probes})
            names = {"__name__": "__main__"}
            try:
                exec(code, names)
            except SystemExit as request:
                if request.code:
                    raise
            for thread in threading.enumerate()[1:]:
                thread.join()
            atexit._run_exitfuncs()
            names.clear()  # Closes the files that it left open.
            with suppress(ValueError):
                sys.stdout.flush()
            if tracer:
                Path("trace").write_bytes(tracer.packed())
            failed = False
        finally:
            os._exit(failed)

    def _compiled(self, mutant: int) -> CodeType | None:
        text = self.settings["probed" if mutant == TRACED else "source"]
        if mutant >= 0:
            start, end, replacement = self.settings["mutants"][str(mutant)]
            text = text[:start] + replacement + text[end:]
        try:
            return compile(text.encode("latin-1"), "solution.py", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError):
            return None


if __name__ == "__main__":
    Server(json.loads(Path(__file__).with_name("settings.json").read_bytes())).serve()

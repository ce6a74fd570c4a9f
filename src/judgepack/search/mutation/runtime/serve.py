"""Runs a Python solution's probed copy and its mutants.

It imports nothing of judgepack. The messages and the trace's bits are described in ../server.py and ../trace.py.
"""

from __future__ import annotations

import atexit
import bisect
import gc
import json
import operator
import os
import resource
import signal
import struct
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count, islice
from pathlib import Path
from types import CodeType, FrameType, ModuleType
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
PASSES = (1, 2, 5, 20, 100, -1, -3, -12)
CUT_AT_PASS = {
    abs(kept) + 1: sum(1 << bit for bit, other in enumerate(PASSES) if abs(other) == abs(kept)) for kept in PASSES
}
"""The variants of a loop that first leave something out when it makes this pass."""
BILLION = 10**9
PROBES = ("compare", "condition", "value", "choice", "statement", "each", "again")
STANDARD_LIBRARY = ("<frozen ", os.path.dirname(os.__file__) + os.sep)
ORDER, REPORT = struct.Struct("=5i"), struct.Struct("=2iq")


class Tracer:
    def __init__(self, sites: int) -> None:
        self.bits, self.held, self.failed, self.size = ([0] * sites for _ in range(4))
        self.operands = [(0, 0)] * sites
        self.passes = [0] * sites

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
            self.bits[site] |= 99 | narrowed | 128 * (abs(value) > BILLION) | 1 << (EQUAL + (value > 0) - (value < 0))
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

    def each(self, site: int, items: Iterable[Any]) -> Iterator[Any]:
        for passes, item in enumerate(items, 1):
            self.bits[site] |= CUT_AT_PASS.get(passes, 0) | 1 << HELD
            self.held[site] += 1
            yield item

    def again(self, site: int, goes_on: Any) -> Any:
        """A `break` goes unseen, so this may count more passes than one entry into the loop made."""
        self.passes[site] = self.passes[site] + 1 if goes_on else 0
        self.bits[site] |= CUT_AT_PASS.get(self.passes[site], 0) | 1 << HELD
        return goes_on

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
        counts = [times for pair in zip(self.held, self.failed, strict=True) for times in pair]
        return struct.pack(f"={len(words)}Q{len(counts)}I", *words, *counts)


def half_length(number: float) -> int:
    return max(int(abs(number)).bit_length() - 1, 0) // 2 if abs(number) < 2**63 else 31


def bucket(times: int) -> int:
    return times if times < 4 else 4 + (times >= 16) + (times >= 256) + (times >= 65536)


def mistakes(moment: int) -> dict[str, Any]:
    """The functions that mutants call."""
    calls, chances = iter([True]), count(1)
    return {
        "_errs": lambda: next(chances) == moment,
        "_int32": lambda x: (x + 2**31) % 2**32 - 2**31 if type(x) is int else x,
        "_double": lambda x: int(float(x)) if type(x) is int and abs(x) < 2**1000 else x,
        "_float32": lambda x: struct.unpack("f", struct.pack("f", x))[0] if type(x) is float and abs(x) < 1e38 else x,
        "_first_time": lambda: next(calls, False),
        "_smaller": lambda x: x // 1024 if type(x) is int else x / 1024,
        "_billion": lambda x: max(-BILLION, min(BILLION, x)),
        "_only": lambda kept, items: islice(items, kept) if kept > 0 else deque(items, maxlen=-kept),
        "bisect_left": bisect.bisect_left,
        "bisect_right": bisect.bisect_right,
    }


class StepCounter:
    """Counts the lines and calls that a run executes, but not the standard library's, which vary between runs."""

    def __init__(self) -> None:
        self.steps = 0

    def enter(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename.startswith(STANDARD_LIBRARY):
            return None
        return self.count(frame, event, argument)

    def count(self, frame: object, event: str, argument: object) -> Any:
        self.steps += 1
        return self.count


class Worker:
    """Runs one version of the solution after another in one process, since a fork of Python costs more than most runs.

    The timer's signal ends the process, which is how a hang is stopped.
    """

    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.streams = [os.open(settings[name], os.O_RDWR | os.O_CREAT) for name in ("input", "output")]
        self.streams.append(os.open(os.devnull, os.O_WRONLY))
        self.trace_file = os.open("_trace", os.O_RDWR | os.O_CREAT)
        grader = Path(__file__).parent / settings["grader"]["main"] if "grader" in settings else None
        self.grader_code = compile(grader.read_bytes() if grader else b"", "grader.py", "exec", dont_inherit=True)
        self.code = cache(self._compiled)

    def serve(self, orders: int, reports: int) -> NoReturn:
        try:
            while order := os.read(orders, ORDER.size):
                mutant, moment, milliseconds, output_cap, is_counted = ORDER.unpack(order)
                began, counter = time.process_time(), StepCounter()
                status = self.run(mutant, moment, milliseconds, output_cap, counter if is_counted else None)
                os.write(reports, REPORT.pack(status, int((time.process_time() - began) * 1e6), counter.steps))
        finally:
            os._exit(0)

    def run(self, mutant: int, moment: int, milliseconds: int, output_cap: int, counter: StepCounter | None) -> int:
        if (code := self.code(mutant, moment > 0)) is None:
            return BROKEN
        tracer = Tracer(self.settings["sites"]) if mutant == TRACED else None
        probes = PROBES if tracer else ()
        names = {"__name__": "__main__", **mistakes(moment)}
        names |= {f"_jp_{probe}": getattr(tracer, probe) for probe in probes}
        self._rewind()
        resource.setrlimit(resource.RLIMIT_FSIZE, (output_cap, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
        signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
        status = _execute(partial(self._start, code), names, counter)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if tracer:
            os.pwrite(self.trace_file, tracer.packed(), 0)
        return status

    def _start(self, code: CodeType, names: dict[str, Any]) -> None:
        """With a grader, the solution is a module that the grader imports."""
        if not (grader := self.settings.get("grader")):
            exec(code, names)
            return
        for helper in grader["helpers"]:
            sys.modules.pop(helper, None)
        module = sys.modules[grader["module"]] = ModuleType(grader["module"])
        vars(module).update(names, __name__=grader["module"])
        exec(code, vars(module))
        exec(self.grader_code, names)

    def _rewind(self) -> None:
        os.ftruncate(self.streams[1], 0)
        for number, stream in enumerate(self.streams):
            os.lseek(stream, 0, os.SEEK_SET)
            os.dup2(stream, number)
        sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115

    def _compiled(self, mutant: int, is_lapse: bool) -> CodeType | None:
        text = self.settings["probed" if mutant == TRACED else "source"]
        if mutant >= 0:
            start, end, always, once = self.settings["mutants"][str(mutant)]
            if is_lapse and not once:
                return None
            text = text[:start] + (once if is_lapse else always) + text[end:]
        try:
            return compile(text.encode("latin-1"), "solution.py", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError):
            return None


def _execute(start: Callable[[dict[str, Any]], None], names: dict[str, Any], counter: StepCounter | None) -> int:
    """As the interpreter would, to its very end."""
    status = ENDED
    threading.settrace(counter.enter if counter else None)
    sys.settrace(counter.enter if counter else None)
    try:
        start(names)
    except BaseException as error:
        status = ENDED if isinstance(error, SystemExit) and not error.code else CRASHED
    sys.settrace(None)
    for thread in threading.enumerate()[1:]:
        thread.join()
    atexit._run_exitfuncs()
    with suppress(ValueError, OSError):
        sys.stdout.flush()
    # Whatever still holds a standard stream must close it now, and not during the next run.
    names.clear()
    del sys.stdin, sys.stdout
    gc.collect()
    return status


def _content(file: int) -> bytes:
    return os.pread(file, os.fstat(file).st_size, 0)


class MutantHost:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.worker = Worker(settings)
        self.child = self.orders = self.reports = 0
        self.compiled_by_child: set[tuple[int, bool]] = set()
        for module in settings["imports"]:
            with suppress(ImportError):
                __import__(module)
        gc.freeze()

    def serve(self) -> None:
        requests, replies = sys.stdin.buffer, sys.stdout.buffer
        while length := requests.readline():
            reply = self.answer(requests.read(int(length)))
            replies.write(b"%d\n%b" % (len(reply), reply))
            replies.flush()

    def answer(self, request: bytes) -> bytes:
        runs, milliseconds, budget, output_cap, is_counted = struct.unpack_from("=5i", request)
        (input_file, output_file, _), position, expected = self.worker.streams, 20, b""
        reply = []
        for _ in range(runs):
            mutant, moment, input_size, expected_size = struct.unpack_from("=4i", request, position)
            position += 16
            if input_size != SAME:
                os.ftruncate(input_file, os.pwrite(input_file, request[position : position + input_size], 0))
                position += input_size + expected_size
                expected = request[position - expected_size : position]
            status, micros, steps = self.run(mutant, moment, milliseconds, output_cap, is_counted)
            output = _content(output_file) if status == ENDED else b""
            reply.append(struct.pack("=3iq", status, micros, SAME if output == expected else len(output), steps))
            reply.append(b"" if output == expected else output)
            if mutant == TRACED:
                has_trace = status == ENDED
                reply.append(_content(self.worker.trace_file) if has_trace else Tracer(self.settings["sites"]).packed())
            if (budget := budget - micros / 1000) < 0:
                break
        return b"".join(reply)

    def run(
        self, mutant: int, moment: int, milliseconds: int, output_cap: int, is_counted: int
    ) -> tuple[int, int, int]:
        if not self.child:
            self._hire()
        self.compiled_by_child.add((mutant, moment > 0))
        os.write(self.orders, ORDER.pack(mutant, moment, milliseconds, output_cap, is_counted))
        if report := os.read(self.reports, REPORT.size):
            return REPORT.unpack(report)
        ending = os.waitstatus_to_exitcode(os.waitpid(self.child, 0)[1])
        os.close(self.orders)
        os.close(self.reports)
        self.child = 0
        return STOPPED if ending == -signal.SIGPROF else CRASHED, milliseconds * 1000, 0

    def _hire(self) -> None:
        """Compiling costs far more than a run, so what the last worker compiled is compiled here for all later ones."""
        while self.compiled_by_child:
            self.worker.code(*self.compiled_by_child.pop())
        (orders, self.orders), (self.reports, reports) = os.pipe(), os.pipe()
        self.child = os.fork()
        if not self.child:
            os.close(self.orders)
            self.worker.serve(orders, reports)
        os.close(orders)
        os.close(reports)


if __name__ == "__main__":
    MutantHost(json.loads(Path(__file__).with_name("settings.json").read_bytes())).serve()

"""Keeps one of the setter's Python files loaded, and answers each request in a fork, which no later request sees.

A fork costs more than a tiny input does. So in a search, a fork goes on to further requests, and runs the file anew
for each. Only what the file does to the modules that it imports can then carry over.

Each message is its length in decimal, a newline, and its bytes. A request is a seed on a line of its own, and then an
input. A reply is an outcome and a line number on a line of their own, and then an input or a message.
"""

from __future__ import annotations

import gc
import mmap
import os
import random
import shutil
import signal
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from judgepack.validation.runtime.checking import last_line, lift_limits, load_check, refusal

PASSED, REFUSED, FAILED = "passed", "refused", "failed"

Answer = tuple[str, int, bytes]
"""An outcome, the line of the setter's file that caused it or 0, and an input or a message."""
Handler = Callable[[dict[str, Any], bytes, int], Answer]
"""It gets the names of the setter's file, an input and a seed."""

_FOLDER = "request"
_OWES_REPLY, _MAY_REUSE = range(2)
_FORK_SECONDS = 0.005
"""A file that takes longer than about one fork to run is not run anew."""
_SMALL = 100_000
"""After more bytes than this, a fork is ended to give its memory back."""


def checker(read: Callable[[bytes], dict[str, Any]], case_names: list[str]) -> Handler:
    def check(module: dict[str, Any], data: bytes, seed: int) -> Answer:
        objection = refusal(module, read(data), case_names)
        return (REFUSED, objection.line, objection.message.encode(errors="replace")) if objection else (PASSED, 0, b"")

    return check


def serve(path: str, handler: Handler, seconds: float, may_reuse: bool) -> None:
    """`seconds` is the CPU time for each request."""
    host = _Host(path, handler, seconds, may_reuse)
    # Whatever the setter's code reads or prints must stay out of the messages.
    nothing, closed = os.pipe()
    os.close(closed)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    lift_limits()
    host.serve()


def seed_libraries(seed: int) -> None:
    """So that code which takes its random numbers elsewhere than from `rng` still repeats itself."""
    os.environ["JUDGEPACK_SEED"] = str(seed)
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)


class _Host:
    """Requests come one at a time, so it can leave its streams to a fork until that has ended."""

    def __init__(self, path: str, handler: Handler, seconds: float, may_reuse: bool) -> None:
        self._path, self._handler, self._seconds = path, handler, seconds
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._flags = mmap.mmap(-1, 2)
        """Shared with the forks."""
        self._flags[_MAY_REUSE] = may_reuse

    def serve(self) -> None:
        try:
            module = self._loaded()
        except BaseException as error:
            while self._next_request():
                self._reply(_crash(error, self._path))
            return
        gc.freeze()  # A collection in a fork would copy every page that holds an object.
        while request := self._next_request():
            os.mkdir(_FOLDER)
            if not (child := os.fork()):
                self._work_and_exit(module, request)
            status = os.waitpid(child, 0)[1]
            shutil.rmtree(_FOLDER)
            if self._flags[_OWES_REPLY]:
                self._reply((FAILED, 0, _ending(status).encode()))

    def _next_request(self) -> bytes | None:
        if not (size := self._requests.readline()):
            return None
        self._flags[_OWES_REPLY] = True
        return self._requests.read(int(size))

    def _reply(self, answer: Answer) -> None:
        self._flags[_OWES_REPLY] = False
        message = b"%b %d\n%b" % (answer[0].encode(), *answer[1:])
        self._replies.write(b"%d\n%b" % (len(message), message))
        self._replies.flush()

    def _loaded(self) -> dict[str, Any]:
        seed_libraries(0)
        return load_check(self._path)

    def _work_and_exit(self, module: dict[str, Any], first: bytes) -> NoReturn:
        try:
            os.chdir(_FOLDER)
            goes_on = self._answer(first, module)
            while goes_on and (request := self._next_request()):
                goes_on = self._answer(request, None)
        finally:
            os._exit(0)

    def _answer(self, request: bytes, module: dict[str, Any] | None) -> bool:
        """With no `module`, the file is run anew. Gives whether this fork is fit for another request."""
        seed, _, data = request.partition(b"\n")
        is_first = module is not None
        try:
            signal.setitimer(signal.ITIMER_PROF, self._seconds)
            if module is None:
                self._flags[_MAY_REUSE] = False  # It stays so if the file fails.
                began = time.process_time()
                module = self._loaded()
                self._flags[_MAY_REUSE] = time.process_time() - began < _FORK_SECONDS
            seed_libraries(int(seed))
            answer = self._handler(module, data, int(seed))
        except BaseException as error:
            answer = _crash(error, self._path)
        signal.setitimer(signal.ITIMER_PROF, 0)
        self._reply(answer)
        if module and not is_first:
            module.clear()  # Its functions refer back to it, so it would wait for a collection.
        if not self._flags[_MAY_REUSE] or answer[0] == FAILED or len(data) + len(answer[2]) > _SMALL:
            return False
        return not sys.stdout.closed and sys.stdout is sys.__stdout__ and not os.listdir()


def _ending(status: int) -> str:
    if not os.WIFSIGNALED(status):
        return f"exited with code {os.WEXITSTATUS(status)}"
    number = os.WTERMSIG(status)
    if number == signal.SIGPROF:
        return "passed the time limit"
    return f"was killed by signal {number} ({signal.strsignal(number)})"


def _crash(error: BaseException, path: str) -> Answer:
    return FAILED, last_line(error, path), f"crashed\n{type(error).__name__}: {error}".encode(errors="replace")

"""Keeps one of the setter's Python files loaded, and answers each request in a fork, which no later request sees.

Each message is its length in decimal, a newline, and its bytes. A request is a seed on a line of its own, and then an
input. A reply is an outcome and a line number on a line of their own, and then an input or a message.
"""

from __future__ import annotations

import gc
import os
import random
import shutil
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from judgepack.validation.runtime.checking import last_line, lift_limits, load_check, refusal

PASSED, REFUSED, FAILED = "passed", "refused", "failed"

Answer = tuple[str, int, bytes]
"""An outcome, the line of the setter's file that caused it or 0, and an input or a message."""
Handler = Callable[[dict[str, Any], bytes, int], Answer]
"""It gets the names of the setter's file, an input and a seed."""

_FOLDER = "request"


def checker(read: Callable[[bytes], dict[str, Any]], case_names: list[str]) -> Handler:
    def check(module: dict[str, Any], data: bytes, seed: int) -> Answer:
        objection = refusal(module, read(data), case_names)
        return (REFUSED, objection.line, objection.message.encode(errors="replace")) if objection else (PASSED, 0, b"")

    return check


def serve(path: str, handler: Handler, seconds: float) -> None:
    """`seconds` is the CPU time for each request."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the setter's code reads or prints must stay out of the messages.
    nothing, closed = os.pipe()
    os.close(closed)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    lift_limits()
    module: dict[str, Any] = {}
    broken = b""
    try:
        seed_libraries(0)
        module = load_check(path)
    except BaseException as error:
        broken = _encoded(_crash(error, path))
    gc.freeze()  # A collection in a fork would copy every page that holds an object.
    for size in iter(requests.readline, b""):
        seed, _, data = requests.read(int(size)).partition(b"\n")
        reply = broken or _in_fork(handler, module, data, int(seed), seconds)
        replies.write(b"%d\n%b" % (len(reply), reply))
        replies.flush()


def seed_libraries(seed: int) -> None:
    """So that code which takes its random numbers elsewhere than from `rng` still repeats itself."""
    os.environ["JUDGEPACK_SEED"] = str(seed)
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)


def _in_fork(handler: Handler, module: dict[str, Any], data: bytes, seed: int, seconds: float) -> bytes:
    os.mkdir(_FOLDER)
    reading, writing = os.pipe()
    if not (child := os.fork()):
        _answer_and_exit(lambda: handler(module, data, seed), module["__file__"], seed, seconds, writing)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        reply = pipe.read()
    status = os.waitpid(child, 0)[1]
    shutil.rmtree(_FOLDER)
    if os.WIFSIGNALED(status):
        number = os.WTERMSIG(status)
        killed = f"was killed by signal {number} ({signal.strsignal(number)})"
        return _encoded((FAILED, 0, ("passed the time limit" if number == signal.SIGPROF else killed).encode()))
    return reply or _encoded((FAILED, 0, b"exited with code %d" % os.WEXITSTATUS(status)))


def _answer_and_exit(work: Callable[[], Answer], path: str, seed: int, seconds: float, writing: int) -> NoReturn:
    try:
        try:
            os.chdir(_FOLDER)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            seed_libraries(seed)
            answer = work()
        except BaseException as error:
            answer = _crash(error, path)
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(_encoded(answer))
    finally:
        os._exit(0)


def _crash(error: BaseException, path: str) -> Answer:
    return FAILED, last_line(error, path), f"crashed\n{type(error).__name__}: {error}".encode(errors="replace")


def _encoded(answer: Answer) -> bytes:
    outcome, line, content = answer
    return b"%b %d\n%b" % (outcome.encode(), line, content)

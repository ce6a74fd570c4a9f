"""A confined program that stays alive and answers requests, for checks too slow to start each time."""

from __future__ import annotations

import os
import selectors
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from judgepack.engine.model import Command
from judgepack.engine.runner import Runner
from judgepack.engine.scheduling import PATIENCE
from judgepack.engine.store import system_errors

FOREVER = 1e8
LONGEST_HEADER = 20


class Resident:
    """Each message, either way, is its length in decimal, a newline, and its bytes."""

    def __init__(self, runner: Runner, command: Command, check: Callable[[], None]) -> None:
        self._runner = runner
        self._command = replace(command, limits=replace(command.limits, cpu=FOREVER, wall=FOREVER))
        self._limits = command.limits
        self._check = check
        self._lock = threading.Lock()
        self._life = ExitStack()
        self._pipes: tuple[int, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, request: bytes) -> bytes | None:
        """None if it died, broke the framing, or passed the wall limit on this request. It restarts for the next."""
        with self._lock, system_errors():
            reply = None
            try:
                self._pipes = self._pipes or self._start()
                reply = self._exchange(*self._pipes, b"%d\n%b" % (len(request), request))
                return reply
            finally:
                if reply is None:
                    self.close()

    def close(self) -> None:
        self._pipes = None
        self._life.close()

    def _start(self) -> tuple[int, int]:
        box = self._life.enter_context(self._runner.box())
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self._life.callback(os.close, requests)
        self._life.callback(os.close, replies)
        os.set_blocking(requests, False)
        try:
            launcher = self._life.enter_context(self._runner.own_launcher(self._command.stranger))
            self._runner.start(launcher, self._command, box, their_input, their_output)
        finally:
            os.close(their_input)
            os.close(their_output)
        return requests, replies

    def _exchange(self, requests: int, replies: int, message: bytes) -> bytes | None:
        deadline = time.monotonic() + self._limits.wall_or_default
        unsent, received = memoryview(message), bytearray()
        with selectors.PollSelector() as selector:
            selector.register(requests, selectors.EVENT_WRITE)
            selector.register(replies, selectors.EVENT_READ)
            while time.monotonic() < deadline:
                self._check()
                ready = [key.fd for key, _ in selector.select(PATIENCE)]
                if requests in ready:
                    try:
                        unsent = unsent[os.write(requests, unsent) :]
                    except BrokenPipeError:
                        return None
                    if not unsent:
                        selector.unregister(requests)
                if replies not in ready:
                    continue
                received += (chunk := os.read(replies, 1 << 16))
                length, newline, _ = received[:LONGEST_HEADER].partition(b"\n")
                if not chunk or not length.isdigit() or max(int(length), len(received)) > self._limits.output:
                    return None
                if newline and len(received) - len(length) - 1 >= int(length):
                    whole = len(received) - len(length) - 1 == int(length) and not unsent
                    return bytes(received[len(length) + 1 :]) if whole else None
        return None

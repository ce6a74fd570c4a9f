"""Two programs, each reading what the other writes."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from typing import IO

from judgepack.engine.launcher.wire import Report
from judgepack.engine.model import Command
from judgepack.engine.runner import Box, Runner

SOLUTION, INTERACTOR = 0, 1


class Transcript:
    """Notes each line before passing it on, so that an answer never precedes its question."""

    def __init__(self, limit: int) -> None:
        self._room = limit
        self._text = bytearray()
        self._lock = threading.Lock()
        self._relays: list[threading.Thread] = []

    def tap(self, source: IO[bytes], mark: bytes) -> IO[bytes]:
        """A pipe that gives what `source` gives."""
        reader, writer = os.pipe()
        relay = threading.Thread(target=self._relay, args=(os.dup(source.fileno()), writer, mark), daemon=True)
        relay.start()
        self._relays.append(relay)
        return open(reader, "rb", buffering=0)

    def finished(self) -> bytes:
        for relay in self._relays:
            relay.join()
        return bytes(self._text)

    def _relay(self, source: int, target: int, mark: bytes) -> None:
        unfinished = b""
        while chunk := os.read(source, 1 << 16):
            if self._room > 0:
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                self._note(mark, lines, len(chunk))
            with suppress(BrokenPipeError):
                while chunk:
                    chunk = chunk[os.write(target, chunk) :]
        self._note(mark, [unfinished] if unfinished else [], 0)
        os.close(source)
        os.close(target)

    def _note(self, mark: bytes, lines: list[bytes], size: int) -> None:
        with self._lock:
            self._room -= size
            self._text += b"".join(mark + line + b"\n" for line in lines)


def converse(
    runner: Runner,
    sides: list[tuple[Command, Box]],
    accepting: Collection[int],
    transcript: Transcript | None,
    check: Callable[[], None],
) -> list[Report]:
    """Run the solution and the interactor, and give their reports in that order."""
    memory = sum(command.limits.memory for command, _ in sides)
    with runner.launcher(memory, any(command.stranger for command, _ in sides)) as launcher:
        with ExitStack() as ends:
            pipes = [_pipe(ends, transcript, mark) for mark in (b">", b"<")]
            for side, (command, box) in enumerate(sides):
                runner.start(launcher, command, box, pipes[1 - side][0], pipes[side][1], paired=side == SOLUTION)
        first = launcher.receive(check)
        if first.job == INTERACTOR and (first.exceeded or os.waitstatus_to_exitcode(first.status) not in accepting):
            launcher.stop()
        return sorted([first, launcher.receive(check)])


def _pipe(ends: ExitStack, transcript: Transcript | None, mark: bytes) -> tuple[int, int]:
    reading, writing = os.pipe()
    ends.callback(os.close, writing)
    reader: IO[bytes] = ends.enter_context(open(reading, "rb", buffering=0))  # noqa: SIM115
    if transcript:
        reader = ends.enter_context(transcript.tap(reader, mark))
    return reader.fileno(), writing

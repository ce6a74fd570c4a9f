"""Who works when: a nestable parallel map, and a gate that programs pass to get a core and memory."""

from __future__ import annotations

import math
import os
import resource
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

A = TypeVar("A")
B = TypeVar("B")

DESCRIPTORS_PER_JOB = 16
PATIENCE = 0.05
"""Seconds between a waiting thread's looks at whether its work is still wanted."""


class Cancelled(BaseException):
    """Unwinds work whose result nobody will read. It never leaves the `map` that gave up."""


class OutOfTime(BaseException):
    """Unwinds work that has passed the end given to `until`. It is no failure, so no handler of errors takes it."""


class Stopwatch:
    """Real time, which stands still for as long as any thread is inside `paused`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pausers = 0
        self._paused_at = self._lost = 0.0

    def now(self) -> float:
        with self._lock:
            return (self._paused_at if self._pausers else time.monotonic()) - self._lost

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock:
            if not self._pausers:
                self._paused_at = time.monotonic()
            self._pausers += 1
        try:
            yield
        finally:
            with self._lock:
                self._pausers -= 1
                if not self._pausers:
                    self._lost += time.monotonic() - self._paused_at


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return min(cores, descriptors // DESCRIPTORS_PER_JOB) if descriptors >= DESCRIPTORS_PER_JOB else cores


def physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def usable_memory() -> int:
    memory = physical_memory()
    with suppress(OSError, IndexError):
        memory = int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]) * 1024
    with suppress(OSError, ValueError):
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return memory


@dataclass(eq=False)
class _MapCall:
    function: Callable[[Any], Any]
    items: list[Any]
    parent: tuple[_MapCall, int] | None
    wanted: int
    """Items from here on are given up. Those before a failure still finish, so the error raised is always the first."""
    is_late: Callable[[], bool] | None
    taken: int = 0
    running: int = 0
    results: dict[int, Any] = field(default_factory=dict)
    errors: dict[int, BaseException] = field(default_factory=dict)


class _Context(threading.local):
    item: tuple[_MapCall, int] | None = None
    alone = False
    is_late: Callable[[], bool] | None = None


class Scheduler:
    def __init__(self, jobs: int, memory: int) -> None:
        self._jobs = jobs
        self._memory = memory
        self._changed = threading.Condition()
        self._context = _Context()
        self._batches: list[_MapCall] = []
        self._workers = 0
        self._admitted: list[int] = []
        self._wanting_solitude = 0
        self._solitude = threading.Lock()
        self._turns: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()

    def check(self) -> None:
        """Raise `Cancelled` if the calling thread's work is no longer wanted, and `OutOfTime` if it is late."""
        item = self._context.item
        while item:
            batch, index = item
            if index >= batch.wanted:
                raise Cancelled
            item = batch.parent
        if self._context.is_late and self._context.is_late():
            raise OutOfTime

    @contextmanager
    def until(self, is_late: Callable[[], bool] | None) -> Iterator[None]:
        outer, self._context.is_late = self._context.is_late, is_late
        try:
            yield
        finally:
            self._context.is_late = outer

    def map(self, function: Callable[[A], B], items: Iterable[A]) -> list[B]:
        """The caller works on its own items and helpers on anyone's, so nesting cannot deadlock."""
        listed = list(items)
        if self._context.alone:
            return [function(item) for item in listed]
        batch = _MapCall(function, listed, self._context.item, len(listed), self._context.is_late)
        outermost = int(batch.parent is None)
        with self._changed:
            self._batches.append(batch)
            self._workers += outermost
        try:
            while claimed := self._claim([batch]):
                self._work(*claimed)
            self._await_helpers(batch)
        except BaseException:
            with self._changed:
                batch.wanted = 0
                self._changed.wait_for(lambda: not batch.running, timeout=1)
            raise
        finally:
            with self._changed:
                self._batches.remove(batch)
                self._workers -= outermost
        if batch.errors:
            raise batch.errors[min(batch.errors)]
        return [batch.results[index] for index in range(len(listed))]

    @contextmanager
    def admit(self, memory: int) -> Iterator[None]:
        """Wait until a core is free and the memory limits of all that run fit in the machine."""

        def fits() -> bool:
            if self._wanting_solitude and not self._context.alone:
                return False
            crowd = self._admitted
            return not crowd or (len(crowd) < self._jobs and sum(crowd) + memory <= self._memory)

        with self._changed:
            self._wait(fits)
            self._admitted.append(memory)
        try:
            yield
        finally:
            with self._changed:
                self._admitted.remove(memory)
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        if self._context.alone:
            yield
            return
        with self._changed:
            self._wanting_solitude += 1
        try:
            with self._solitude:
                with self._changed:
                    self._wait(lambda: not self._admitted)
                self._context.alone = True
                yield
        finally:
            self._context.alone = False
            with self._changed:
                self._wanting_solitude -= 1
                self._changed.notify_all()

    @contextmanager
    def turn(self, name: str) -> Iterator[None]:
        """One thread at a time for each name. A thread that is alone goes ahead: the holder may be waiting for it."""
        with self._changed:
            lock = threading.RLock() if self._context.alone else self._turns.setdefault(name, threading.RLock())
        while not lock.acquire(timeout=PATIENCE):
            self.check()
        try:
            yield
        finally:
            lock.release()

    def _wait(self, ready: Callable[[], bool]) -> None:
        self.check()
        while not self._changed.wait_for(ready, PATIENCE):
            self.check()

    def _claim(self, batches: list[_MapCall]) -> tuple[_MapCall, int] | None:
        with self._changed:
            # The newest batch first: finishing what is begun keeps few problems in memory at once.
            batch = next((batch for batch in reversed(batches) if batch.taken < batch.wanted), None)
            if batch is None:
                return None
            batch.taken += 1
            batch.running += 1
            claimed = batch, batch.taken - 1
            self._hire()
            return claimed

    def _hire(self) -> None:
        if self._workers < self._jobs and any(batch.taken < batch.wanted for batch in self._batches):
            self._workers += 1
            threading.Thread(target=self._help, daemon=True).start()

    def _help(self) -> None:
        while True:
            with self._changed:
                claimed = self._claim(self._batches) if self._workers <= self._jobs else None
                if not claimed:
                    self._workers -= 1
                    return
            self._work(*claimed)

    def _work(self, batch: _MapCall, index: int) -> None:
        outer, self._context.item = self._context.item, (batch, index)
        try:
            with self.until(batch.is_late):
                self.check()
                batch.results[index] = batch.function(batch.items[index])
        except BaseException as error:
            with self._changed:
                batch.errors[index] = error
                batch.wanted = min(batch.wanted, index + 1)
            if isinstance(error, KeyboardInterrupt) and threading.current_thread() is threading.main_thread():
                raise
        finally:
            self._context.item = outer
            with self._changed:
                batch.running -= 1
                self._changed.notify_all()

    def _await_helpers(self, batch: _MapCall) -> None:
        with self._changed:
            if not batch.running:
                return
            self._workers -= 1
            try:
                self._hire()
                self._changed.wait_for(lambda: not batch.running)
            finally:
                self._workers += 1

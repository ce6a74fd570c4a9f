"""For the few calls that a program must make itself: `execve`, `chdir`, `sigaction` and `timer_create`.

The kernel reads their arguments again after the broker has checked them. So every other thread of the run stands still
from before the check until the call has ended, and none can change the path, or the file at its end, in between.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from judgepack.engine.broker.caller import Caller, status_field
from judgepack.engine.launcher.linux import LIBC, call

SEIZE, INTERRUPT, ANY_CHILD = 0x4206, 0x4207, 0x40000000
WAITING_FOR_VFORK = (b"kernel_clone", b"wait_for_vfork_done")
GONE = (FileNotFoundError, ProcessLookupError)
MOMENT = 0.00005


def go_on_after(check: Callable[[], None], caller: Caller) -> None:
    """Lets the call go on, unless `check` raises OSError."""
    failures: list[Exception] = []

    def trace() -> None:
        try:
            _with_others_paused(check, caller)
        except Exception as error:
            failures.append(error)

    # A tracer's end releases all its threads at once, also those that have not stopped yet.
    tracer = threading.Thread(target=trace)
    tracer.start()
    tracer.join()
    while os.path.exists(f"/proc/self/task/{tracer.native_id}"):
        time.sleep(MOMENT)
    if failures:
        raise failures[0]


def _pause_others(caller: Caller) -> set[int]:
    group, listed, paused = os.getpgid(caller.thread), set[int](), set[int]()
    # A list of processes is not made in one instant, so one list with nothing new in it proves too little.
    quiet_rounds = 0
    while quiet_rounds < 2:
        new = {int(name) for name in os.listdir("/proc") if name.isdigit()} - listed
        listed |= new
        quiet_rounds += 1
        for process in new:
            try:
                if _group_of(process) != group:
                    continue
                _pause_process(process, caller.thread, paused)
            except GONE:
                pass  # It may have been one of the run's, and have left a child.
            quiet_rounds = 0
    # One may have killed another that stood still, and a thread's end writes to memory that it shared.
    while True:
        states = list(map(_state, paused))
        if all(map(_stands_still, paused)) and states == list(map(_state, paused)):
            return paused
        time.sleep(MOMENT)


def _with_others_paused(check: Callable[[], None], caller: Caller) -> None:
    paused = _pause_others(caller)
    check()
    if not paused:
        caller.go_on()
        return
    call(LIBC.ptrace, SEIZE, caller.thread, 0, 0)
    caller.go_on()
    while not _stands_still(caller.thread):
        # It stops once the call has ended. An `execve` that ends other threads can lose the request, so it is repeated.
        with suppress(*GONE):
            call(LIBC.ptrace, INTERRUPT, caller.thread, 0, 0)
        for thread in paused:
            # Such an `execve` also waits until the tracer has collected those threads.
            if _state(thread) == "Z":
                with suppress(ChildProcessError):
                    os.waitpid(thread, os.WNOHANG | ANY_CHILD)
        time.sleep(MOMENT)


def _pause_process(process: int, caller: int, paused: set[int]) -> None:
    while True:
        count = int(status_field(process, "Threads"))
        threads = set(map(int, os.listdir(f"/proc/{process}/task")))
        new = threads - paused - {caller}
        if not new and len(threads) == count:
            return
        for thread in new:
            try:
                call(LIBC.ptrace, SEIZE, thread, 0, 0)
                call(LIBC.ptrace, INTERRUPT, thread, 0, 0)
            except OSError:
                if _state(thread) not in "ZX":
                    raise
        paused |= new
        while not all(map(_stands_still, new)):
            time.sleep(MOMENT)


def _group_of(process: int) -> int | None:
    """A security module may refuse to say, for a process that is not ours."""
    try:
        return os.getpgid(process)
    except PermissionError:
        return None


def _state(thread: int) -> str:
    try:
        return status_field(thread, "State")
    except GONE:
        return "X"


def _stands_still(thread: int) -> bool:
    """A parent that waits in `vfork` cannot stop yet, but it will before it runs any code of its own."""
    state = _state(thread)
    if state != "D":
        return state in "tZX"
    try:
        with open(f"/proc/{thread}/wchan", "rb", buffering=0) as place:
            return place.read().startswith(WAITING_FOR_VFORK)
    except GONE:
        return True

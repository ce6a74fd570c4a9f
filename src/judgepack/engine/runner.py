"""Starts every program: a scratch folder, confinement, a launcher, and the facts afterwards."""

from __future__ import annotations

import io
import os
import shutil
import signal
import stat
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, cast

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine.confinement import Confinement
from judgepack.engine.housekeeping import remove
from judgepack.engine.launcher.client import Launcher, broker_command
from judgepack.engine.launcher.wire import EXCEEDED, Report, Request
from judgepack.engine.model import Command, Exceeded, Facts, Limits
from judgepack.engine.scheduling import Cancelled, Scheduler
from judgepack.finished import Blob
from judgepack.workspace.model import MIB

TASKS = 256
"""Processes and threads at one time."""
LEAST_FILE_LIMIT = 64 * MIB
"""A small output limit leaves room for debugging text and temporary files."""
STDERR_KEPT = 16 * 1024
TRIAL = Command(("/bin/sh", "-c", "/bin/sh -c 'cd /' && test ! -e /proc/$PPID"), {}, Limits(cpu=5), (), stranger=True)
"""It takes all that the broker needs of a system: to be asked, to read memory, to hand over files and to pause."""


def memory_file() -> IO[bytes]:
    """Holds a stream, so that a full disk cannot cut a program's output unnoticed."""
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("stream"), "r+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)


def fill(folder: Path, files: Mapping[str, Blob | bytes], mode: int = 0o644) -> None:
    """Copies, never links: a program may write to what it is given."""
    for name, content in files.items():
        if name.startswith("/") or ".." in name.split("/"):
            raise SpecError(f"the file name `{name}` leaves the program's folder")
        path = folder / name
        if "/" in name:
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            continue
        if isinstance(content, Blob):
            shutil.copyfile(content.path, path)
        else:
            path.write_bytes(content)
        path.chmod(mode)


class Box:
    """One run's scratch folder and streams."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder = folder
        self.descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, self.descriptor)
        self.stdout = stack.enter_context(memory_file())
        self.stderr = stack.enter_context(memory_file())
        self.given = 0
        """Bytes put there before the run."""
        self.held_stranger = False

    def give(self, files: Mapping[str, Blob | bytes], mode: int = 0o644) -> None:
        fill(self.folder, files, mode)
        self.given += sum(4096 + (file.size if isinstance(file, Blob) else len(file)) for file in files.values())

    def written(self, name: str) -> Path | None:
        """An ordinary file that the program left. A link could lead to something that it may not read."""
        path = self.folder / name
        try:
            status = path.lstat()
        except OSError:
            return None
        plain = stat.S_ISREG(status.st_mode) and ("/" not in name or path.resolve() == path)
        return path if plain and os.access(path, os.R_OK) else None


class Runner:
    def __init__(
        self, scratch: Path, launcher_command: list[str], confinement: Confinement | None, scheduler: Scheduler
    ) -> None:
        self._scratch = scratch
        self._launcher_command = [*launcher_command, confinement.launcher_filter.hex() if confinement else ""]
        self._confinement = confinement
        self._scheduler = scheduler
        self._lock = threading.Lock()
        self._empty_folders: list[Path] = []
        self._idle: dict[bool, list[Launcher]] = {False: [], True: []}
        """By whether they have a broker."""
        self._launchers: set[Launcher] = set()
        self._closed = False
        self.started = 0

    @cached_property
    def hides_files(self) -> bool:
        """Whether the broker works here. Ask only where programs are confined."""
        with self.box() as box, self.own_launcher(brokered=True) as launcher, memory_file() as nothing:
            self.start(launcher, TRIAL, box, nothing.fileno(), box.stdout.fileno())
            return launcher.receive(self._scheduler.check).status == 0

    @contextmanager
    def box(self) -> Iterator[Box]:
        try:
            folder = self._empty_folders.pop()
        except IndexError:
            # A count would tell a program which test it is on.
            folder = self._scratch / f"run-{os.urandom(8).hex()}"
            folder.mkdir()
        reusable = False
        try:
            with ExitStack() as stack:
                box = Box(folder, stack)
                yield box
                # Most programs leave nothing, and making a folder costs a good part of a small run.
                # A stranger could leave itself a note in the folder's size.
                reusable = self._confinement is not None and not box.held_stranger and not os.listdir(box.descriptor)
        finally:
            if reusable:
                self._empty_folders.append(folder)
            else:
                remove(folder)

    def execute(self, command: Command, box: Box, stdin: Blob | bytes) -> Facts:
        with (
            self.launcher(command.limits.memory, command.stranger) as launcher,
            _opened(stdin, command.stranger) as source,
        ):
            self.start(launcher, command, box, source.fileno(), box.stdout.fileno())
            return facts_of(launcher.receive(self._scheduler.check), command, box)

    @contextmanager
    def launcher(self, memory: int, brokered: bool) -> Iterator[Launcher]:
        """An idle launcher, once there is room for the run. An exception ends it, with all that it started."""
        with self._scheduler.admit(memory):
            launcher = self._take_launcher(brokered)
            try:
                yield launcher
            except BaseException:
                self._dismiss(launcher)
                raise
            self._idle[brokered].append(launcher)

    @contextmanager
    def own_launcher(self, brokered: bool) -> Iterator[Launcher]:
        """For a program that mostly waits, and so takes no core of its own."""
        launcher = self._take_launcher(brokered)
        try:
            yield launcher
        finally:
            self._dismiss(launcher)

    def _take_launcher(self, brokered: bool) -> Launcher:
        with self._lock:
            if self._closed:
                raise Cancelled
            launcher = self._idle[brokered].pop() if self._idle[brokered] else self._new_launcher(brokered)
            self._launchers.add(launcher)
            return launcher

    def _new_launcher(self, brokered: bool) -> Launcher:
        if not brokered:
            return Launcher(self._launcher_command)
        assert self._confinement
        with ExitStack() as stack:
            ruleset = _closing(stack, self._confinement.broker_ruleset(self._scratch))
            return Launcher([*broker_command(self._confinement.user, ruleset), *self._launcher_command], [ruleset])

    def _dismiss(self, launcher: Launcher) -> None:
        launcher.close()
        self._launchers.discard(launcher)

    def start(
        self, launcher: Launcher, command: Command, box: Box, stdin: int, stdout: int, paired: bool = False
    ) -> None:
        limits, confinement = command.limits, self._confinement
        env = {"HOME": str(box.folder), "TMPDIR": str(box.folder), **command.env}
        text = "\0".join([*command.argv, *(f"{name}={value}" for name, value in env.items()), ""])
        if text.count("\0") != len(command.argv) + len(env):
            raise SpecError("a program's argument cannot hold a NUL character")
        words, code, view = os.fsencode(text), confinement.filter if confinement else b"", b""
        if confinement and command.stranger:
            code, view = confinement.stranger_filter, confinement.view(command, box.folder)
            box.held_stranger = True
        request = Request(
            paired=paired,
            cpu=round(limits.cpu * 1e6),
            wall=round(limits.wall_or_default * 1e6),
            memory=limits.memory,
            output=limits.output,
            file_size=_file_limit(command) + 1,
            disk=2 * _file_limit(command) + box.given,
            tasks=TASKS,
            user=confinement.user if confinement else 0,
            argc=len(command.argv),
            filter_size=len(code),
            view_size=len(view),
            words_size=len(words),
        )
        descriptors = [stdin, stdout, box.stderr.fileno(), box.descriptor]
        with ExitStack() as stack:
            if confinement:
                program = _closing(stack, os.open(command.program, os.O_RDONLY)) if command.program else None
                ruleset = confinement.ruleset(command.toolchain, program, box.descriptor, stdin)
                descriptors.append(_closing(stack, ruleset))
            launcher.send(request, code + view + words, descriptors)
        with self._lock:
            self.started += 1

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for launcher in list(self._launchers):
            launcher.close()
        if self._confinement:
            self._confinement.close()


def facts_of(report: Report, command: Command, box: Box) -> Facts:
    if report.start_error:
        raise Undecided(f"cannot start {command.argv[0]}: {os.strerror(report.start_error)}")
    if EXCEEDED[report.exceeded] == "starved":
        raise Undecided("a program got almost no processor time", hint="try again when the machine is less busy")
    code = os.waitstatus_to_exitcode(report.status)
    output, errors = (stream.seek(0, os.SEEK_END) for stream in (box.stdout, box.stderr))
    box.stdout.seek(0)
    # A program can pass a limit and end between two of the launcher's looks.
    passed: dict[Exceeded, bool] = {
        "memory": report.memory > command.limits.memory,
        "output": output > command.limits.output or errors > _file_limit(command) or code == -signal.SIGXFSZ,
        "cpu": report.cpu > command.limits.cpu * 1e6,
    }
    exceeded = cast(Exceeded | None, EXCEEDED[report.exceeded]) or next((name for name in passed if passed[name]), None)
    return Facts(
        exit_code=code if code >= 0 else None,
        signal=-code if code < 0 else None,
        cpu=report.cpu / 1e6,
        wall=report.wall / 1e6,
        memory=report.memory,
        exceeded=exceeded,
        stderr=_ends(box.stderr.fileno(), errors),
    )


def _file_limit(command: Command) -> int:
    return max(command.limits.output, LEAST_FILE_LIMIT)


def _ends(descriptor: int, size: int) -> bytes:
    if size <= STDERR_KEPT:
        return os.pread(descriptor, size, 0) if size else b""
    half = STDERR_KEPT // 2
    return os.pread(descriptor, half, 0) + b"\n...\n" + os.pread(descriptor, half, size - half)


def _closing(stack: ExitStack, descriptor: int) -> int:
    stack.callback(os.close, descriptor)
    return descriptor


@contextmanager
def _opened(stdin: Blob | bytes, stranger: bool) -> Iterator[IO[bytes]]:
    """Always a file, never a pipe, since fast readers map or measure their input.

    A stranger gets a copy: the cached file's name, number and times would tell it which test this is.
    """
    with stdin.path.open("rb", buffering=0) if isinstance(stdin, Blob) else io.BytesIO(stdin) as source:
        if isinstance(stdin, Blob) and not stranger:
            yield source
            return
        with memory_file() as copy:
            with open(copy.fileno(), "wb", closefd=False) as writer:
                shutil.copyfileobj(source, writer)
            copy.seek(0)
            yield copy

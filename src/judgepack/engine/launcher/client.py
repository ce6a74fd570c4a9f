"""The engine's end of the socket, and the choice between the two launchers."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from judgepack.diagnostics import Undecided
from judgepack.engine.launcher.wire import REPORT, REQUEST, Report, Request
from judgepack.engine.scheduling import PATIENCE
from judgepack.engine.store import PACKAGE, digest_of, is_sealed, seal

HERE = Path(__file__).parent
_FLAGS_FIELD, _EXITING = 6, 4
"""Where /proc/PID/stat has the kernel's flags, counted from after the name; and PF_EXITING among them."""


def launcher_command(shared_cache: Path) -> list[str]:
    """The native launcher, compiled on first use, or else the one in Python.

    Each takes one more argument: a seccomp filter in hexadecimal, which may be empty.
    """
    if sys.platform == "linux":
        sources = sorted(HERE.glob("*.[ch]"))
        version = digest_of([*(path.read_bytes() for path in sources), os.uname().machine, os.uname().nodename])
        binary = shared_cache / f"launcher-{version[:16]}"
        if not is_sealed(binary):
            _build([path for path in sources if path.suffix == ".c"], binary)
        if is_sealed(binary) and os.access(binary, os.X_OK):
            return [str(binary)]
    return _python_command(f"{__package__}.portable")


def broker_command(user: int, ruleset: int) -> list[str]:
    """A launcher's command follows it."""
    return [*_python_command("judgepack.engine.broker.server", "-I", "-S"), str(user), str(ruleset)]


def _python_command(module: str, *options: str) -> list[str]:
    script = f"import sys; sys.path.append(sys.argv[1]); from {module} import serve; serve(*sys.argv[2:])"
    return [sys.executable, *options, "-c", script, str(PACKAGE.parent)]


def _build(sources: Sequence[Path], binary: Path) -> None:
    compiler = next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None)
    draft = binary.with_suffix(f".{os.urandom(6).hex()}")
    try:
        command = [str(compiler), "-pipe", "-o", str(draft), *map(str, sources)]
        if compiler and subprocess.run(command, capture_output=True, check=False).returncode == 0:
            seal(draft)
            draft.replace(binary)
    finally:
        draft.unlink(missing_ok=True)


def _is_exiting(pid: int) -> bool:
    """A process closes its files some time before its parent can see that it has ended. Only Linux shows that."""
    try:
        after_name = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2]
    except OSError:
        return False
    return bool(int(after_name.split()[_FLAGS_FIELD]) & _EXITING)


class Launcher:
    def __init__(self, command: Sequence[str], inherited: Sequence[int] = ()) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(PATIENCE)
        with theirs:
            # In its own session it survives whatever kills judgepack, for long enough to end its programs.
            self._process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                start_new_session=True,
                pass_fds=inherited,
            )

    def send(self, request: Request, body: bytes, descriptors: Sequence[int]) -> None:
        message = REQUEST.pack(*request) + body
        sent = socket.send_fds(self._socket, [message], descriptors)
        while sent < len(message):
            with suppress(TimeoutError):
                sent += self._socket.send(message[sent:])

    def stop(self) -> None:
        self._socket.sendall(REQUEST.pack(*Request()))

    def receive(self, check: Callable[[], None]) -> Report:
        """Wait for a program to end. `check` may raise to give up."""
        while True:
            try:
                message = self._socket.recv(REPORT.size)
            except TimeoutError:
                check()
                continue
            report = Report(*REPORT.unpack(message)) if len(message) == REPORT.size else None
            # A program that has lost its broker fails through no fault of its own.
            if not report or self._process.poll() is not None or (report.status and _is_exiting(self._process.pid)):
                raise Undecided("the process that starts programs was killed, or could not start one")
            return report

    def close(self) -> None:
        """Returns when its programs are gone."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._process.wait()
        self._socket.close()

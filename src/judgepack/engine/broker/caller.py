"""A thread that waits in a system call: its arguments, its memory, and the ways to answer it."""

from __future__ import annotations

import ctypes
import errno
import fcntl
import os
import struct
from collections.abc import Callable
from contextlib import suppress

from judgepack.engine.broker.view import View, failure, still_there
from judgepack.engine.launcher.linux import LIBC, call

RECEIVE, SEND, STILL_WAITING, ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40082102, 0x40182103
"""The ioctls of a seccomp listener."""
NOTIFICATION = struct.Struct("=QI4xi12x6Q")
GO_ON, ADD_AND_ANSWER = 1, 2
CURRENT_FOLDER = -100
PATH_MAX = 4096


def signed(argument: int) -> int:
    """An `int` argument. The kernel ignores the upper half of its register."""
    return ctypes.c_int(argument).value


def status_field(thread: int, name: str) -> str:
    with open(f"/proc/{thread}/status", "rb", buffering=0) as status:
        return status.read().partition(f"\n{name}:".encode())[2].split()[0].decode()


class Caller:
    def __init__(self, listener: int, view: View) -> None:
        """Takes the next call from the listener."""
        notification = fcntl.ioctl(listener, RECEIVE, bytes(NOTIFICATION.size))
        self._id, self.thread, self.number, *self.arguments = NOTIFICATION.unpack(notification)
        self._listener = listener
        self._own_proc = ""
        self.view = view

    def own_proc(self) -> str:
        self._own_proc = self._own_proc or f"/proc/{status_field(self.thread, 'Tgid')}/task/{self.thread}"
        return self._own_proc

    def read(self, address: int, size: int) -> bytes:
        """Fewer bytes where its memory ends."""
        buffer = ctypes.create_string_buffer(size)
        copied = self._copy(LIBC.process_vm_readv, buffer, address)
        return buffer.raw[:copied]

    def write(self, address: int, data: bytes) -> None:
        # Had the thread died, its number could be another's by now.
        fcntl.ioctl(self._listener, STILL_WAITING, struct.pack("=Q", self._id))
        if self._copy(LIBC.process_vm_writev, ctypes.create_string_buffer(data, len(data)), address) < len(data):
            raise failure(errno.EFAULT)

    def text(self, address: int) -> str:
        data = self.read(address, PATH_MAX)
        if b"\0" not in data:
            raise failure(errno.ENAMETOOLONG if len(data) == PATH_MAX else errno.EFAULT)
        return os.fsdecode(data[: data.index(b"\0")])

    def descriptor(self, number: int) -> str:
        """The link in /proc to one of its open files, or to its current folder."""
        link = f"/proc/{self.thread}/" + ("cwd" if signed(number) == CURRENT_FOLDER else f"fd/{signed(number)}")
        if not os.path.islink(link):
            raise failure(errno.EBADF)
        return link

    def resolve(self, folder: int, path: str, follow: bool) -> str:
        """Where a path leads from one of its open folders."""
        if not path:
            raise failure(errno.ENOENT)
        if not path.startswith("/"):
            link = self.descriptor(folder)
            if not os.path.isdir(link):
                raise failure(errno.ENOTDIR)
            path = f"{still_there(os.readlink(link))}/{path}"
        return self.view.resolve(path, follow, self.own_proc)

    def answer(self, value: int = 0, error: int = 0) -> None:
        self._send(value, -error, 0)

    def answer_with_file(self, descriptor: int, flags: int) -> None:
        fcntl.ioctl(self._listener, ADD_DESCRIPTOR, struct.pack("=Q4I", self._id, ADD_AND_ANSWER, descriptor, 0, flags))

    def go_on(self) -> None:
        """The kernel makes the call, and reads its arguments afresh. See pausing.py."""
        self._send(0, 0, GO_ON)

    def _send(self, value: int, error: int, flags: int) -> None:
        # It may have been killed, or interrupted by a signal.
        with suppress(FileNotFoundError):
            fcntl.ioctl(self._listener, SEND, struct.pack("=QqiI", self._id, value, error, flags))

    def _copy(self, function: Callable[..., int], buffer: ctypes.Array[ctypes.c_char], address: int) -> int:
        ours, theirs = (struct.pack("=QQ", start, len(buffer)) for start in (ctypes.addressof(buffer), address))
        return call(function, self.thread, ours, 1, theirs, 1, 0)

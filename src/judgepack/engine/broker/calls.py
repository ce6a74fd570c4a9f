"""Each brokered system call. A function takes the call's own arguments, and answers it or raises OSError.

A run changes its folders only through these functions, one at a time, so a resolved path stays true while it is used.
"""

from __future__ import annotations

import ctypes
import errno
import os
import signal
import stat
import struct
from collections.abc import Callable
from contextlib import ExitStack

from judgepack.engine.broker.caller import CURRENT_FOLDER, Caller, signed
from judgepack.engine.broker.interpreters import interpreters
from judgepack.engine.broker.pausing import go_on_after
from judgepack.engine.broker.view import STREAMS, failure, link_target
from judgepack.engine.launcher.linux import LIBC, call
from judgepack.engine.seccomp import BROKERED, MACHINES

MACHINE = os.uname().machine
NUMBERS = {name: number for name, row in BROKERED.items() if (number := row[MACHINES[MACHINE][0]]) is not None}
STAT_SIZE = {"x86_64": 144, "aarch64": 128}[MACHINE]
STATX_SIZE, STATFS_SIZE = 256, 120
NO_FOLLOW, REMOVE_FOLDER, FOLLOW, EMPTY_PATH = 0x100, 0x200, 0x400, 0x1000
"""The flags of the calls whose names end in `at`."""
NO_REPLACE_OR_EXCHANGE = 3
MOST_INTERPRETERS = 6
NO_CHILD_WAIT = 2


def open_file(caller: Caller, folder: int, name: int, flags: int, mode: int) -> None:
    flags = signed(flags)
    if flags & os.O_PATH:
        # The kernel cannot hand over that kind of descriptor. One for reading serves the same uses.
        flags &= os.O_CLOEXEC | os.O_DIRECTORY | os.O_NOFOLLOW
    exclusive = flags & os.O_CREAT and flags & os.O_EXCL
    path = caller.resolve(folder, caller.text(name), follow=not (flags & os.O_NOFOLLOW or exclusive))
    writes = flags & (os.O_ACCMODE | os.O_CREAT | os.O_TRUNC)
    with ExitStack() as opened:
        if path.startswith("/proc/") and os.path.islink(path) and not flags & os.O_NOFOLLOW:
            path = _held_stream(path, opened)
        elif caller.view.is_passage(path) or (writes and not caller.view.is_writable(path)):
            raise failure(errno.EACCES)
        descriptor = os.open(path, flags | os.O_NOCTTY, mode & 0o777)
        opened.callback(os.close, descriptor)
        caller.answer_with_file(descriptor, flags & os.O_CLOEXEC)


def _held_stream(link: str, opened: ExitStack) -> str:
    """Another thread can put a different file under a descriptor's number, so this takes hold of it before it looks."""
    held = os.open(link, os.O_PATH)
    opened.callback(os.close, held)
    link = f"/proc/self/fd/{held}"
    if not os.readlink(link).startswith(STREAMS):
        raise failure(errno.EACCES)
    return link


def _inspected(caller: Caller, folder: int, name: int, flags: int) -> tuple[bytes, int]:
    """The path and the flag with which the broker asks about a file."""
    text = caller.text(name) if name or not flags & EMPTY_PATH else ""
    if not text and flags & EMPTY_PATH and signed(folder) != CURRENT_FOLDER:
        return caller.descriptor(folder).encode(), 0
    path = caller.resolve(folder, text or ("." if flags & EMPTY_PATH else ""), follow=not flags & NO_FOLLOW)
    # A passage's own size, times and count of links would tell of what it holds.
    return os.fsencode("/" if caller.view.is_passage(path) else path), flags & NO_FOLLOW


def stat_file(caller: Caller, folder: int, name: int, result: int, flags: int) -> None:
    path, flags = _inspected(caller, folder, name, flags)
    buffer = ctypes.create_string_buffer(STAT_SIZE)
    call(LIBC.syscall, NUMBERS["newfstatat"], CURRENT_FOLDER, path, buffer, flags)
    caller.write(result, buffer.raw)
    caller.answer()


def statx_file(caller: Caller, folder: int, name: int, flags: int, wanted: int, result: int) -> None:
    path, flags = _inspected(caller, folder, name, flags)
    buffer = ctypes.create_string_buffer(STATX_SIZE)
    call(LIBC.syscall, NUMBERS["statx"], CURRENT_FOLDER, path, flags, wanted, buffer)
    caller.write(result, buffer.raw)
    caller.answer()


def stat_file_system(caller: Caller, name: int, result: int) -> None:
    path, _ = _inspected(caller, CURRENT_FOLDER, name, 0)
    buffer = ctypes.create_string_buffer(STATFS_SIZE)
    call(LIBC.syscall, NUMBERS["statfs"], path, buffer)
    caller.write(result, buffer.raw)
    caller.answer()


def access(caller: Caller, folder: int, name: int, mode: int, flags: int) -> None:
    path, flags = _inspected(caller, folder, name, flags)
    call(LIBC.syscall, NUMBERS["faccessat2"], CURRENT_FOLDER, path, mode, flags)
    caller.answer()


def read_link(caller: Caller, folder: int, name: int, result: int, size: int) -> None:
    if signed(size) <= 0:
        raise failure(errno.EINVAL)
    path = caller.resolve(folder, caller.text(name), follow=False)
    target = os.fsencode(link_target(path, caller.own_proc))[: signed(size)]
    caller.write(result, target)
    caller.answer(len(target))


def _entry(caller: Caller, folder: int, name: int, follow: bool = False) -> str:
    """A name to make, move or remove."""
    path = caller.resolve(folder, caller.text(name), follow)
    if not caller.view.is_removable(path):
        raise failure(errno.EACCES)
    return path


def make_folder(caller: Caller, folder: int, name: int, mode: int) -> None:
    path = caller.resolve(folder, caller.text(name), follow=False)
    if not caller.view.is_removable(path):
        raise failure(errno.EEXIST if os.path.lexists(path) else errno.EACCES)
    os.mkdir(path, mode & 0o777)
    caller.answer()


def remove(caller: Caller, folder: int, name: int, flags: int) -> None:
    (os.rmdir if flags & REMOVE_FOLDER else os.unlink)(_entry(caller, folder, name))
    caller.answer()


def rename(caller: Caller, old_folder: int, old_name: int, folder: int, name: int, flags: int) -> None:
    if signed(flags) & ~NO_REPLACE_OR_EXCHANGE:
        raise failure(errno.EINVAL)
    old, new = os.fsencode(_entry(caller, old_folder, old_name)), os.fsencode(_entry(caller, folder, name))
    call(LIBC.syscall, NUMBERS["renameat2"], CURRENT_FOLDER, old, CURRENT_FOLDER, new, flags)
    caller.answer()


def hard_link(caller: Caller, old_folder: int, old_name: int, folder: int, name: int, flags: int) -> None:
    old = _entry(caller, old_folder, old_name, follow=bool(flags & FOLLOW))
    os.link(old, _entry(caller, folder, name), follow_symlinks=False)
    caller.answer()


def symbolic_link(caller: Caller, target: int, folder: int, name: int) -> None:
    os.symlink(caller.text(target), _entry(caller, folder, name))
    caller.answer()


def change_folder(caller: Caller, name: int) -> None:
    def check() -> None:
        if not stat.S_ISDIR(os.lstat(caller.resolve(CURRENT_FOLDER, caller.text(name), follow=True)).st_mode):
            raise failure(errno.ENOTDIR)

    go_on_after(check, caller)


def execute(caller: Caller, name: int) -> None:
    def check() -> None:
        names = [caller.text(name)]
        for _ in range(MOST_INTERPRETERS):
            path = caller.resolve(CURRENT_FOLDER, names.pop(), follow=True)
            if not stat.S_ISREG(os.lstat(path).st_mode):
                raise failure(errno.EACCES)
            if not (names := names + interpreters(path)):
                return
        raise failure(errno.ELOOP)

    check()  # A search along PATH fails many times, and that needs no pause.
    go_on_after(check, caller)


def handle_children(caller: Caller, _: int, action: int) -> None:
    """The kernel forgets the time of children whose end is ignored. So they stay until someone has waited for them."""

    def check() -> None:
        given = caller.read(action, 16)
        if len(given) < 16:
            raise failure(errno.EFAULT)
        handler, flags = struct.unpack("=QQ", given)
        counted = struct.pack("=QQ", signal.SIG_DFL if handler == signal.SIG_IGN else handler, flags & ~NO_CHILD_WAIT)
        if counted != given:
            caller.write(action, counted)

    go_on_after(check, caller)


def make_timer(caller: Caller, _: int, event: int) -> None:
    """SIGKILL alone can move a paused thread, so no timer may send it."""

    def check() -> None:
        if event and caller.read(event, 12)[8:] == struct.pack("=i", signal.SIGKILL):
            raise failure(errno.EPERM)

    go_on_after(check, caller)


HERE = CURRENT_FOLDER
CALLS: dict[str, Callable[..., None]] = {
    "openat": open_file,
    "open": lambda caller, name, flags, mode: open_file(caller, HERE, name, flags, mode),
    "creat": lambda caller, name, mode: open_file(caller, HERE, name, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, mode),
    "newfstatat": stat_file,
    "stat": lambda caller, name, result: stat_file(caller, HERE, name, result, 0),
    "lstat": lambda caller, name, result: stat_file(caller, HERE, name, result, NO_FOLLOW),
    "statx": statx_file,
    "statfs": stat_file_system,
    "faccessat2": access,
    "faccessat": lambda caller, folder, name, mode: access(caller, folder, name, mode, 0),
    "access": lambda caller, name, mode: access(caller, HERE, name, mode, 0),
    "readlinkat": read_link,
    "readlink": lambda caller, name, result, size: read_link(caller, HERE, name, result, size),
    "mkdirat": make_folder,
    "mkdir": lambda caller, name, mode: make_folder(caller, HERE, name, mode),
    "unlinkat": remove,
    "unlink": lambda caller, name: remove(caller, HERE, name, 0),
    "rmdir": lambda caller, name: remove(caller, HERE, name, REMOVE_FOLDER),
    "renameat2": rename,
    "renameat": lambda caller, old_folder, old, folder, new: rename(caller, old_folder, old, folder, new, 0),
    "rename": lambda caller, old, new: rename(caller, HERE, old, HERE, new, 0),
    "linkat": hard_link,
    "link": lambda caller, old, new: hard_link(caller, HERE, old, HERE, new, 0),
    "symlinkat": symbolic_link,
    "symlink": lambda caller, target, name: symbolic_link(caller, target, HERE, name),
    "chdir": change_folder,
    "execve": execute,
    "rt_sigaction": handle_children,
    "timer_create": make_timer,
}
_BY_NUMBER = {number: CALLS[name] for name, number in NUMBERS.items()}


def serve_call(caller: Caller) -> None:
    function = _BY_NUMBER[caller.number]
    try:
        # All six registers arrive, whatever the call uses.
        function(caller, *caller.arguments[: function.__code__.co_argcount - 1])
    except OSError as error:
        caller.answer(error=error.errno or errno.EIO)

"""The file system as one run sees it."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterable

MOST_LINKS = 40
STREAMS = ("pipe:[", "/memfd:")
"""How /proc names the files that have no path."""


def failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class View:
    """All three are real paths. `passages` are the folders on the way to the rest: they can be crossed, but not read.

    Nothing inside any other folder is ever looked up, so neither an error nor the time taken tells what is there.
    """

    def __init__(self, scratch: str, readable: Iterable[str], passages: Iterable[str]) -> None:
        self._scratch = scratch + "/"
        self._readable = (self._scratch, *(path + "/" for path in readable))
        self._passages = frozenset(passages)

    def is_passage(self, path: str) -> bool:
        return path in self._passages and not (path + "/").startswith(self._readable)

    def is_writable(self, path: str) -> bool:
        return (path + "/").startswith(self._scratch) or path == os.devnull

    def is_removable(self, path: str) -> bool:
        return path.rstrip("/").startswith(self._scratch)

    def resolve(self, path: str, follow: bool, own_proc: Callable[[], str]) -> str:
        """Where an absolute path leads, by the kernel's rules. Only the last name may be missing or a link.

        `own_proc` gives the asking thread's folder, `/proc/PID/task/TID`.
        """
        here, names, links = "", path.split("/")[::-1], 0
        while names:
            name = names.pop()
            if name in ("", "."):
                continue
            if name == "..":
                here = here.rpartition("/")[0]
                continue
            entry = f"{here}/{name}"
            if entry in self._passages:
                here = entry
                continue
            if not self._shows(entry, own_proc):
                # A link such as /lib or /dev/stdin is as visible as what it leads to.
                if not os.path.islink(entry):
                    raise failure(errno.ENOENT)
                if not names and not follow:
                    self.resolve(entry, True, own_proc)
            try:
                mode = os.lstat(entry).st_mode
            except FileNotFoundError:
                if any(names):
                    raise
                return entry + "/" if names else entry
            if stat.S_ISLNK(mode) and (names or follow):
                target = link_target(entry, own_proc)
                if entry.startswith("/proc/") and target.startswith(STREAMS) and not names:
                    return entry
                if (links := links + 1) > MOST_LINKS:
                    raise failure(errno.ELOOP)
                names += (still_there(target) if entry.startswith("/proc/") else target).split("/")[::-1]
                here = "" if target.startswith("/") else here
            elif names and not stat.S_ISDIR(mode):
                raise failure(errno.ENOTDIR)
            else:
                here = entry
        return here or "/"

    def _shows(self, entry: str, own_proc: Callable[[], str]) -> bool:
        if (entry + "/").startswith(self._readable):
            return True
        return entry.startswith("/proc/") and entry.split("/")[2] == own_proc().split("/")[2]


def link_target(link: str, own_proc: Callable[[], str]) -> str:
    """What the program would read, where the broker would be shown its own number."""
    if link == "/proc/self":
        return own_proc().split("/")[2]
    if link == "/proc/thread-self":
        return own_proc().removeprefix("/proc/")
    return os.readlink(link)


def still_there(target: str) -> str:
    """Checks a link in /proc. A program could give another file the name that /proc shows for a deleted one."""
    if target.endswith(" (deleted)"):
        raise failure(errno.ENOENT)
    return target

"""What a program may touch: Landlock rules, a seccomp filter and a stranger's view, made here as data to apply."""

from __future__ import annotations

import ctypes
import glob
import json
import os
import stat
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from judgepack.engine.model import Command
from judgepack.engine.seccomp import MACHINES, launcher_filter, program_filter

CREATE_RULESET, ADD_RULE = 444, 445
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
MAKE_SPECIAL = 1 << 6 | 1 << 9 | 1 << 11
"""Character devices, sockets and block devices."""
TRUNCATE = 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_SOCKETS_AND_SIGNALS = 3
FIRST_SCOPED_ABI = 6

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib*", "/nix/store", "/gnu/store"),
    *("/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/java*", "/etc/crypto-policies", "/etc/ssl/openssl.cnf"),
    *("/dev/zero", "/dev/random", "/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
WORK_FOLDERS = ("/usr/src", "/usr/local/src", "/usr/home")
"""People keep their own files here, other workspaces among them. Containers often start in /usr/src/app."""
LINK_FOLDERS = ("/etc/alternatives", "/proc")
"""Links that programs need lie here."""
NOBODY = 65534
CAPABILITIES_TO_LEAVE_ROOT = 1 << 1 | 1 << 5 | 1 << 6 | 1 << 7 | 1 << 8
"""DAC_OVERRIDE, KILL, SETGID, SETUID and SETPCAP."""


def landlock_abi() -> int:
    """The version of Landlock here; 0 where programs cannot be confined."""
    if sys.platform != "linux" or os.uname().machine not in MACHINES or sys.maxsize < 1 << 32:
        return 0
    return max(0, int(ctypes.CDLL(None).syscall(CREATE_RULESET, None, ctypes.c_size_t(0), 1)))


def without(path: Path, private: Sequence[Path]) -> Iterator[Path]:
    """Paths that cover `path` but for the private folders in it. Landlock can only allow, so this goes around them."""
    if not any(folder.is_relative_to(path) for folder in private):
        yield path
    elif path not in private:
        with suppress(OSError):
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from without(child, private)


def passages(path: Path) -> set[Path]:
    """The folders that a lookup of this path crosses, through any links."""
    crossed: set[Path] = set()
    links: set[Path] = set()
    waiting = [path]
    while waiting:
        path = waiting.pop()
        for step in (path, *path.parents):
            entry = Path(os.path.realpath(step.parent), step.name)
            crossed.update(filter(os.path.isdir, entry.parents))
            if os.path.islink(entry) and entry not in links:
                links.add(entry)
                waiting.append(entry.parent / entry.readlink())
    return crossed


class Confinement:
    def __init__(self, abi: int, private: Iterable[Path]) -> None:
        self._private = [folder.resolve() for folder in (*private, *map(Path, WORK_FOLDERS))]
        self._handled = (1 << {1: 13, 2: 14}.get(abi, 15)) - 1
        self._scoped = SCOPE_SOCKETS_AND_SIGNALS if abi >= FIRST_SCOPED_ABI else 0
        # PyDLL keeps the interpreter's lock: giving it up for each rule would cost more than the rules.
        self._syscall = ctypes.PyDLL(None, use_errno=True).syscall
        self._opened: dict[Path, list[bytes]] = {}
        self._descriptors: list[int] = []
        self._views: dict[tuple[Path, ...], tuple[list[str], list[str]]] = {}
        self._system_paths = [Path(found) for pattern in SYSTEM for found in glob.glob(pattern)]
        system = {path.resolve() for path in self._system_paths}
        self._system = [
            rule for path in system if not system.intersection(path.parents) for rule in self._readable(path)
        ]
        self._system.append(self._lasting_rule(Path(os.devnull), READ_FILE | WRITE_FILE | TRUNCATE))
        self.launcher_filter = launcher_filter(os.uname().machine)
        self.filter = program_filter(os.uname().machine, bool(self._scoped), stranger=False)
        self.stranger_filter = program_filter(os.uname().machine, bool(self._scoped), stranger=True)
        self.user = NOBODY if _can_leave_root() else 0
        """Root's programs run as this user, since the kernel's limit on processes spares root."""

    def ruleset(self, toolchain: Iterable[Path], program: int | None, scratch: int, stdin: int) -> int:
        """A new ruleset's descriptor, for one run. The last three are descriptors too."""
        rules = [*self._system, *(rule for path in toolchain for rule in self._readable(path))]
        if program is not None:
            rules.append(self._rule(program, READ))
        ruleset = self._new_ruleset([*rules, self._rule(scratch, ~MAKE_SPECIAL)], self._scoped)
        # This lets a program open /dev/stdin. It fails for a pipe or a file in memory, which need no rule.
        self._syscall(ADD_RULE, ruleset, 1, self._rule(stdin, READ_FILE), 0)
        return ruleset

    def broker_ruleset(self, scratch: Path) -> int:
        """A new ruleset's descriptor. `scratch` holds the folders of all runs."""
        rights = {Path("/"): READ, Path(os.devnull): FILE_RIGHTS, scratch: ~MAKE_SPECIAL}
        return self._new_ruleset([self._lasting_rule(*pair) for pair in rights.items()], 0)

    def view(self, command: Command, scratch: Path) -> bytes:
        """What the run's ruleset allows, as the arguments of a broker's `View`."""
        given = (*command.toolchain, *filter(None, [command.program]), Path(command.argv[0]))
        if given not in self._views:
            paths = [*self._system_paths, Path(os.devnull), *given[:-1]]
            readable = {part for path in paths for part in without(path.resolve(), self._private)}
            ends = {*paths, *readable, scratch, given[-1], *(Path(folder, "link") for folder in LINK_FOLDERS)}
            crossed = {folder for path in ends if path.is_absolute() for folder in passages(path)}
            self._views[given] = list(map(str, readable)), list(map(str, crossed))
        readable_names, crossed_names = self._views[given]
        return json.dumps({"scratch": str(scratch), "readable": readable_names, "passages": crossed_names}).encode()

    def close(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())

    def _new_ruleset(self, rules: Iterable[bytes], scoped: int) -> int:
        attributes = struct.pack("=QQQ", self._handled, 0, scoped)
        ruleset = self._checked(self._syscall(CREATE_RULESET, attributes, ctypes.c_size_t(len(attributes)), 0))
        try:
            for rule in dict.fromkeys(rules):
                self._checked(self._syscall(ADD_RULE, ruleset, 1, rule, 0))
        except BaseException:
            os.close(ruleset)
            raise
        return ruleset

    def _readable(self, path: Path) -> list[bytes]:
        if path not in self._opened:
            rules = []
            for part in without(path.resolve(), self._private):
                with suppress(FileNotFoundError, PermissionError):
                    rules.append(self._lasting_rule(part, READ))
            self._opened[path] = rules
        return self._opened[path]

    def _lasting_rule(self, path: Path, rights: int) -> bytes:
        descriptor = os.open(path, os.O_PATH)
        self._descriptors.append(descriptor)
        return self._rule(descriptor, rights if stat.S_ISDIR(os.fstat(descriptor).st_mode) else rights & FILE_RIGHTS)

    def _rule(self, descriptor: int, rights: int) -> bytes:
        return struct.pack("=Qi", rights & self._handled, descriptor)

    @staticmethod
    def _checked(result: int) -> int:
        if result < 0:
            raise OSError(ctypes.get_errno(), f"Landlock refused a rule: {os.strerror(ctypes.get_errno())}")
        return result


def _can_leave_root() -> bool:
    if os.geteuid() != 0:
        return False
    with suppress(FileNotFoundError):
        # A container may have no other user. Its root is then not the kernel's, and the limit applies.
        rows = (map(int, line.split()) for line in Path("/proc/self/uid_map").read_text().splitlines())
        if not any(first <= NOBODY < first + count for first, _, count in rows):
            return False
    held = int(Path("/proc/self/status").read_text().split("CapEff:")[1].split()[0], 16)
    return held & CAPABILITIES_TO_LEAVE_ROOT == CAPABILITIES_TO_LEAVE_ROOT

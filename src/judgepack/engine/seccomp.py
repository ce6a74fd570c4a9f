"""The system calls that a confined program may not make, as BPF filters that either launcher installs.

Landlock guards the content of files. This covers the rest: sockets, other processes, files' metadata, and objects
that would outlive the run. Privileged calls need no entry, since the program has no capability that they ask for.
"""

from __future__ import annotations

import errno
import os
import signal
import struct

MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
"""Each machine's column in the tables below, and its audit number."""
OWN_PID = 0x7FFFFFF1
"""The launcher replaces this constant with the program's process id."""

Numbers = dict[str, tuple[int | None, int | None]]

# fmt: off
REFUSED: Numbers = {
    "socket": (41, 198), "connect": (42, 203), "bind": (49, 200),
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271), "kcmp": (312, 272),
    "setpriority": (141, 140), "ioprio_set": (251, 30), "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119), "sched_setattr": (314, 274), "migrate_pages": (256, 238),
    "move_pages": (279, 239),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190), "semop": (65, 193),
    "semctl": (66, 191), "semtimedop": (220, 192), "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188),
    "msgctl": (71, 187), "mq_open": (240, 180), "mq_unlink": (241, 181),
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219),
    "unshare": (272, 97), "setns": (308, 268), "bpf": (321, 280), "perf_event_open": (298, 241),
    "userfaultfd": (323, 282), "syslog": (103, 116), "inotify_add_watch": (254, 27), "fanotify_init": (300, 262),
    "memfd_create": (319, 279), "truncate": (76, 45),
}
UNSUPPORTED: Numbers = {
    "fallocate": (285, 47), "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
}
# With no way out of its process group, one signal ends everything that a program has started.
LEAVING_GROUP: Numbers = {"setsid": (112, 157), "setpgid": (109, 154)}
# These report success and do nothing, because linkers and build scripts stop when they fail.
IGNORED: Numbers = {
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
}
ON_ITSELF: Numbers = {"prlimit64": (302, 261), "sched_setaffinity": (203, 122)}
SIGNALS: Numbers = {
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}
BY_ARGUMENT: Numbers = {
    "clone": (56, 220), "socketpair": (53, 199), "ioctl": (16, 29), "fcntl": (72, 25), "open": (2, None),
    "openat": (257, 56),
}
# The last four tables are for strangers' programs. With those above, they hold every call that takes a path.
# broker/calls.py says why the last two calls here are among them.
BROKERED: Numbers = {
    "open": (2, None), "creat": (85, None), "openat": (257, 56), "stat": (4, None), "lstat": (6, None),
    "newfstatat": (262, 79), "statx": (332, 291), "statfs": (137, 43), "access": (21, None), "faccessat": (269, 48),
    "faccessat2": (439, 439), "readlink": (89, None), "readlinkat": (267, 78), "mkdir": (83, None),
    "mkdirat": (258, 34), "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None),
    "renameat": (264, 38), "renameat2": (316, 276), "link": (86, None), "linkat": (265, 37), "symlink": (88, None),
    "symlinkat": (266, 36), "chdir": (80, 49), "execve": (59, 221), "rt_sigaction": (13, 134),
    "timer_create": (222, 107),
}
# Some of these look up their path before they ask for a privilege. Opening a named pipe would stall the broker, and
# `seccomp` could put a listener of the program's own in its place.
REFUSED_TO_STRANGERS: Numbers = {
    "mount": (165, 40), "umount2": (166, 39), "pivot_root": (155, 41), "chroot": (161, 51), "swapon": (167, 224),
    "swapoff": (168, 225), "acct": (163, 89), "quotactl": (179, 60), "uselib": (134, None),
    "open_by_handle_at": (304, 265), "fanotify_mark": (301, 263), "mknod": (133, None), "mknodat": (259, 33),
    "seccomp": (317, 277),
}
UNSUPPORTED_FOR_STRANGERS: Numbers = {
    "getxattr": (191, 8), "lgetxattr": (192, 9), "listxattr": (194, 11), "llistxattr": (195, 12),
    "name_to_handle_at": (303, 264),
}
# With the last two, the kernel would write to a program's memory while all its threads stand still.
ABSENT_FOR_STRANGERS: Numbers = {"execveat": (322, 281), "io_setup": (206, 0), "rseq": (334, 293)}
# fmt: on
FIRST_RECENT = 424
"""Calls from here on (io_uring, pidfd, clone3, and whatever comes next) look absent, and libraries fall back."""
NEEDED_RECENT = {"close_range": 436, "faccessat2": 439, "landlock_add_rule": 445, "landlock_restrict_self": 446}
HARMLESS_IOCTLS = {"TCGETS": 0x5401, "FIONREAD": 0x541B, "FIONBIO": 0x5421, "FIONCLEX": 0x5450, "FIOCLEX": 0x5451}
SIGNALLING_FCNTLS = {"F_SETOWN": 8, "F_SETOWN_EX": 15, "F_SETLEASE": 1024, "F_NOTIFY": 1026}
NEW_NAMESPACES = 0x7E020000
CLONE_PARENT = 0x8000
STREAM_SOCKETS = {"SOCK_STREAM": 1, "SOCK_SEQPACKET": 5}

Instructions = list[tuple[int, int, int, int]]
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW: Instructions = [(RETURN, 0, 0, 0x7FFF0000)]
ASK_BROKER: Instructions = [(RETURN, 0, 0, 0x7FC00000)]
KILL: Instructions = [(RETURN, 0, 0, 0x80000000)]


def launcher_filter(machine: str) -> bytes:
    """What the launcher has no use for either. Programs inherit it, which saves a fifth of a small run's time."""
    refuse = _fail(errno.EPERM)
    # Early Landlock lets O_TRUNC empty a file that is opened only to be read.
    truncating = [os.O_TRUNC, os.O_TRUNC | 3]
    by_argument = {
        "clone": _argument(0, NEW_NAMESPACES | CLONE_PARENT) + _when([0], ALLOW) + refuse,
        "socketpair": _argument(1, 0xF) + _when([*STREAM_SOCKETS.values()], ALLOW) + refuse,
        "ioctl": _argument(1) + _when([*HARMLESS_IOCTLS.values()], ALLOW) + _fail(errno.ENOTTY),
        "fcntl": _argument(1) + _when([*SIGNALLING_FCNTLS.values()], refuse) + ALLOW,
        "open": _argument(1, os.O_TRUNC | 3) + _when(truncating, refuse) + ALLOW,
        "openat": _argument(2, os.O_TRUNC | 3) + _when(truncating, refuse) + ALLOW,
    }
    rules = [({name: BY_ARGUMENT[name]}, action) for name, action in by_argument.items()]
    rules += [(REFUSED, refuse), (UNSUPPORTED, _fail(errno.EOPNOTSUPP)), (IGNORED, _fail(0))]
    recent = [*_when([*NEEDED_RECENT.values()], ALLOW), (IF_AT_LEAST, 0, 1, FIRST_RECENT), *_fail(errno.ENOSYS)]
    return _assemble(machine, rules, recent)


def program_filter(machine: str, signals_scoped: bool, stranger: bool) -> bytes:
    """Added for each program. `signals_scoped`: Landlock already keeps signals within the run."""
    on_itself = _argument(0) + _when([0, OWN_PID], ALLOW) + _fail(errno.EPERM)
    rules = [(LEAVING_GROUP, _fail(0)), (ON_ITSELF if signals_scoped else ON_ITSELF | SIGNALS, on_itself)]
    return _assemble(machine, rules + _stranger_rules() if stranger else rules, [])


def _stranger_rules() -> list[tuple[Numbers, Instructions]]:
    always = dict(BROKERED)
    sigaction = {"rt_sigaction": always.pop("rt_sigaction")}
    if_given = _argument(1) + _when([0], _argument(1, upper=True) + _when([0], ALLOW) + ASK_BROKER) + ASK_BROKER
    return [
        (always, ASK_BROKER),
        (sigaction, _argument(0) + _when([signal.SIGCHLD], if_given) + ALLOW),
        (REFUSED_TO_STRANGERS, _fail(errno.EPERM)),
        (UNSUPPORTED_FOR_STRANGERS, _fail(errno.EOPNOTSUPP)),
        (ABSENT_FOR_STRANGERS, _fail(errno.ENOSYS)),
    ]


def _assemble(machine: str, rules: list[tuple[Numbers, Instructions]], ending: Instructions) -> bytes:
    column, architecture = MACHINES[machine]
    code: Instructions = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, architecture), *KILL, (LOAD, 0, 0, 0)]
    for calls, action in rules:
        code += _when([number for row in calls.values() if (number := row[column]) is not None], action)
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in code + ending + ALLOW)


def _fail(number: int) -> Instructions:
    return [(RETURN, 0, 0, 0x50000 | number)]


def _argument(index: int, mask: int = 0xFFFFFFFF, upper: bool = False) -> Instructions:
    return [(LOAD, 0, 0, 16 + 8 * index + 4 * upper), (AND, 0, 0, mask)]


def _when(values: list[int], action: Instructions) -> Instructions:
    """Go into `action`, which must return, if the loaded word is one of the values."""
    last = len(values) - 1
    tests = [(IF_EQUAL, last - at, len(action) if at == last else 0, value) for at, value in enumerate(values)]
    return tests + action if values else []

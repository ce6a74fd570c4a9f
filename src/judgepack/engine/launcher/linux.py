"""Steps of confinement that Python's own library lacks. start.c explains them."""

from __future__ import annotations

import ctypes
import os
import struct
from collections.abc import Callable

LIBC = ctypes.CDLL(None, use_errno=True)
SET_SECUREBITS, SET_NO_NEW_PRIVS, CAP_AMBIENT = 28, 38, 47
RESTRICT_SELF, CAP_DAC_OVERRIDE = 446, 1


def call(function: Callable[..., int], *arguments: object) -> int:
    result = function(*(ctypes.c_long(value) if isinstance(value, int) else value for value in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def drop_privileges(user: int) -> None:
    if user:
        call(LIBC.prctl, SET_SECUREBITS, 4, 0, 0, 0)
        os.setgid(user)
        os.setuid(user)
    kept = 1 << CAP_DAC_OVERRIDE if user else 0
    call(LIBC.capset, struct.pack("=II", 0x20080522, 0), struct.pack("=6I", kept, kept, kept, 0, 0, 0))
    if user:
        call(LIBC.prctl, CAP_AMBIENT, 2, CAP_DAC_OVERRIDE, 0, 0)


def restrict(ruleset: int) -> None:
    call(LIBC.prctl, SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call(LIBC.syscall, RESTRICT_SELF, ruleset, 0)

"""Runs one of the setter's Python checks on parsed values."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from judgepack.validation.runtime.scanner import Fault

LEGAL, ILLEGAL, CRASHED = 42, 43, 1


def narrowed(values: dict[str, Any], names: Sequence[str]) -> list[dict[str, Any]]:
    """The values as each case sees them. `names` are those that have a value for each."""
    count = len(values[names[0]]) if names else 1
    return [{**values, **{name: values[name][case] for name in names}} for case in range(count)]


def load_check(path: str) -> dict[str, Any]:
    module = ModuleType("check")
    module.__file__ = path
    with open(path, "rb") as source:
        # An optimising interpreter would drop the asserts, and with them the check.
        exec(compile(source.read(), path, "exec", dont_inherit=True, optimize=0), vars(module))
    return vars(module)


class Objection(NamedTuple):
    message: str
    line: int
    """In the check's file: the failed `assert`, or the start of the function that returned a refusal."""


def refusal(check: Mapping[str, Any], values: dict[str, Any], case_names: Sequence[str]) -> Objection | None:
    """Why the check refuses the input, or None. Any exception but a failed `assert` passes through."""
    calls: list[tuple[str, Any, dict[str, Any]]] = []
    if "check" in check:
        calls.append(("", check["check"], values))
    if "check_case" in check:
        for number, case in enumerate(narrowed(values, case_names), 1):
            calls.append((f"in case {number}: " if case_names else "", check["check_case"], case))
    for where, function, given in calls:
        try:
            result = function(SimpleNamespace(**given))
        except AssertionError as error:
            return Objection(where + failed_assertion(error), last_line(error, check["__file__"]))
        if isinstance(result, str) or not (result is None or result):
            line = function.__code__.co_firstlineno if isinstance(function, FunctionType) else 0
            return Objection(where + (result or "the check does not hold"), line)
    return None


def last_line(error: BaseException, path: str) -> int:
    """The line of a file that was running when the error arose; 0 if none was."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return (lines[-1] or 0) if lines else 0


def failed_assertion(error: AssertionError) -> str:
    return str(error) or f"`{traceback.extract_tb(error.__traceback__)[-1].line}` fails"


def lift_limits() -> None:
    """Python's own, on recursion and on the digits of a number."""
    # PyPy reserves a stack for the whole depth at once, and judges limit memory.
    sys.setrecursionlimit(200_000 if sys.implementation.name == "pypy" else 10**6)
    getattr(sys, "set_int_max_str_digits", lambda _: None)(0)


def run_check(path: str, read: Callable[[bytes], dict[str, Any]], case_names: Sequence[str]) -> None:
    """Exit with a verdict on standard input."""
    replies = sys.stdout.buffer
    sys.stdout = sys.stderr
    lift_limits()
    try:
        objection = refusal(load_check(path), read(sys.stdin.buffer.read()), case_names)
        code, message = (ILLEGAL, objection.message) if objection else (LEGAL, "")
    except Fault as fault:
        code, message = ILLEGAL, str(fault)
    except BaseException as error:
        line = last_line(error, path)
        code, message = CRASHED, (f"line {line}: " if line else "") + f"{type(error).__name__}: {error}"
    replies.write(message.encode(errors="replace"))
    replies.flush()
    sys.exit(code)

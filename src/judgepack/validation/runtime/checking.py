"""Runs one of the setter's Python checks on parsed values."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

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


def refusal(check: Mapping[str, Any], values: dict[str, Any], case_names: Sequence[str]) -> str | None:
    """Why the check refuses the input, or None. Any exception but a failed `assert` passes through."""
    calls: Iterable[tuple[str, Callable[..., Any], dict[str, Any]]] = [
        *([("", check["check"], values)] if "check" in check else []),
        *(
            (f"in case {number}: " * bool(case_names), check["check_case"], case)
            for number, case in enumerate(narrowed(values, case_names) if "check_case" in check else [], 1)
        ),
    ]
    for where, function, given in calls:
        try:
            result = function(SimpleNamespace(**given))
        except AssertionError as error:
            return where + (str(error) or f"`{traceback.extract_tb(error.__traceback__)[-1].line}` fails")
        if isinstance(result, str) or not (result is None or result):
            return where + (result or "the check does not hold")
    return None


def _crash(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return (f"line {lines[-1]}: " if lines else "") + f"{type(error).__name__}: {error}"


def run_check(path: str, read: Callable[[bytes], dict[str, Any]], case_names: Sequence[str]) -> None:
    """Exit with a verdict on standard input or, given `--serve`, answer inputs that come with their sizes."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # PyPy reserves a stack for the whole depth at once, and judges limit memory.
    sys.setrecursionlimit(200_000 if sys.implementation.name == "pypy" else 10**6)
    getattr(sys, "set_int_max_str_digits", lambda _: None)(0)
    check: dict[str, Any] = {}

    def examine(data: bytes) -> tuple[int, str]:
        try:
            if not check:
                check.update(load_check(path))
            message = refusal(check, read(data), case_names)
        except Fault as fault:
            return ILLEGAL, str(fault)
        except BaseException as error:
            return CRASHED, _crash(error, path)
        return (LEGAL, "") if message is None else (ILLEGAL, message)

    if "--serve" not in sys.argv:
        code, message = examine(requests.read())
        replies.write(message.encode(errors="replace"))
        replies.flush()
        sys.exit(code)
    for size in iter(requests.readline, b""):
        reply = b"%d" % examine(requests.read(int(size)))[0]
        replies.write(b"%d\n%b" % (len(reply), reply))
        replies.flush()

"""What a Python checker or interactor is given: strict readers that know whose fault a bad value is.

A checker defines `check(v, output, answer)` or `check_case(v, output, answer)`; an interactor defines
`interact(v, solution)`. This file travels inside archives, so it imports nothing of judgepack and runs on PyPy 3.9.
"""

from __future__ import annotations

import builtins
import contextlib
import io
import math
import re
from collections import deque
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, BinaryIO, NoReturn

INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
NUMBER = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
MAX_DIGITS = 200_000
"""Python reads an integer in quadratic time, so a longer one could stall the checker."""
MAX_LINE = 1 << 27
BETTER = "better than the jury's answer"
"""Opens the message on such an output, in an open-ended problem."""


class CheckEnded(BaseException):
    """Ends the check. It is no `Exception`, so that a checker's `except Exception` cannot swallow a verdict."""

    def __init__(self, share: Fraction | None, message: str) -> None:
        super().__init__(message)
        self.share = share
        """None when the package is at fault."""
        self.message = message


class PassEnded(CheckEnded):
    """This run is right so far, and the solution is to run again."""

    def __init__(self, text: str, keep: Any) -> None:
        super().__init__(Fraction(1), "")
        self.text = text
        self.keep = keep


class Stream:
    """Tokens and lines of the contestant's output or, when it has a `jury_name`, of one of the jury's files."""

    open_ended = False
    pass_number = 1
    """Which run of the solution this is, from 1."""
    kept: Any = None
    """What the pass before gave to `next_pass` as `keep`."""

    def __init__(self, source: BinaryIO, jury_name: str = "") -> None:
        self._source = source
        self._jury_name = jury_name
        self._line = b""
        self._line_number = 0
        self._pending: deque[bytes] = deque()

    # Verdicts

    def wrong(self, message: object = "") -> NoReturn:
        """A wrong answer; on a file of the jury's, a fault of the package."""
        if self._jury_name:
            raise CheckEnded(None, f"the jury's {self._jury_name} is wrong: {message}")
        raise CheckEnded(Fraction(0), str(message))

    def require(self, condition: object, message: object = "a requirement is not met") -> None:
        if not condition:
            self.wrong(message)

    def partial(self, share: Any, message: object = "") -> NoReturn:
        """End with this part of the test's credit, from 0 to 1."""
        if self._jury_name:
            self.wrong(f"it earns only {share} of the credit: {message}")
        if not 0 <= share <= 1:
            raise CheckEnded(None, f"a share of {share} is not between 0 and 1")
        raise CheckEnded(Fraction(share), str(message))

    def beats_jury(self, message: object = "") -> NoReturn:
        """The output is valid and better than the jury's. Unless the problem is open-ended, the reference is wrong."""
        if self.open_ended:
            raise CheckEnded(Fraction(1), f"{BETTER}: {message}")
        raise CheckEnded(None, f"THE OUTPUT BEATS THE JURY'S ANSWER: {message}")

    def minimize(self, got: Any, jury: Any, steps: builtins.int = 0) -> NoReturn:
        """End with the share jury / got, once the whole output is read. `steps` rounds it down to k / steps."""
        self._compare(jury, got, steps, f"{got}, and the jury has {jury}")

    def maximize(self, got: Any, jury: Any, steps: builtins.int = 0) -> NoReturn:
        """Like `minimize`, with the share got / jury."""
        self._compare(got, jury, steps, f"{got}, and the jury has {jury}")

    def _compare(self, part: Any, whole: Any, steps: builtins.int, message: str) -> NoReturn:
        self.end()
        if min(part, whole) < 0:
            raise CheckEnded(None, f"a negative value cannot be scored by a ratio: {message}")
        if part > whole:
            self.beats_jury(message)
        share = Fraction(1) if part == whole else Fraction(part) / Fraction(whole)
        self.partial(Fraction(math.floor(share * steps), steps) if steps else share, message)

    def next_pass(self, text: str = "", keep: Any = None) -> NoReturn:
        """Run the solution again, with `text` as its input. `keep` is anything that JSON can hold, for `kept`."""
        raise PassEnded(text if text.endswith("\n") or not text else text + "\n", keep)

    # Reading

    def int(self, low: Any = None, high: Any = None) -> builtins.int:
        """An integer with no `+`, leading zero or `-0`, within the bounds given."""
        token = self._token("an integer")
        if not INTEGER.fullmatch(token) or len(token) > MAX_DIGITS:
            self._unexpected("an integer", token)
        value = int(token)
        if (low is not None and value < low) or (high is not None and value > high):
            self._unexpected("an integer" + _between(low, high), token)
        return value

    def ints(self, count: builtins.int, low: Any = None, high: Any = None) -> list[builtins.int]:
        if count > 8 and not self.at_end() and count <= len(self._pending):
            # All on one line, the usual case: checked together, and one by one only to find a fault.
            tokens = list(islice(self._pending, count))
            if max(map(len, tokens)) <= MAX_DIGITS and all(map(INTEGER.fullmatch, tokens)):
                values = list(map(int, tokens))
                if (low is None or min(values) >= low) and (high is None or max(values) <= high):
                    for _ in range(count):
                        self._pending.popleft()
                    return values
        return [self.int(low, high) for _ in range(count)]

    def decimal(self, low: Any = None, high: Any = None) -> Decimal:
        """A number such as `3`, `-0.25` or `1e-9`, exactly. Never `nan` or `inf`."""
        token = self._number()
        value = Decimal(token.decode())
        # A bound typed as 0.1 means one tenth, not the double nearest to it.
        low, high = (Decimal(repr(bound)) if isinstance(bound, float) else bound for bound in (low, high))
        if (low is not None and value < low) or (high is not None and value > high):
            self._unexpected("a number" + _between(low, high), token)
        return value

    def float(self, low: Any = None, high: Any = None) -> builtins.float:
        """Like `decimal`, rounded to a finite double."""
        token = self._number()
        value = float(token)
        if math.isinf(value) or (low is not None and value < low) or (high is not None and value > high):
            self._unexpected("a finite number" + _between(low, high), token)
        return value

    def word(self, *choices: str, caseless: bool = False) -> str:
        """The next token. Given choices, it must be one of them, and comes back spelled as the choice is."""
        wanted = " or ".join(f"`{choice}`" for choice in choices) or "a word"
        token = self._token(wanted)
        for choice in choices:
            if token == choice.encode() or (caseless and token.lower() == choice.encode().lower()):
                return choice
        return self._unexpected(wanted, token) if choices else _text(token)

    def words(self, count: builtins.int) -> list[str]:
        return [self.word() for _ in range(count)]

    def line(self) -> str:
        """What is left of the current line or, if nothing is, the next line; without white space at its end."""
        if not self._pending and not self._advance():
            self._unexpected("a line", None)
        return _text(self._rest_of_line().rstrip())

    def text(self) -> str:
        """All that is left."""
        return _text((self._rest_of_line() if self._pending else b"") + self._source.read())

    def at_end(self) -> bool:
        """Whether only white space is left. It skips blank lines."""
        while not self._pending:
            if not self._advance():
                return True
        return False

    def end(self) -> None:
        """Require that only white space is left."""
        if not self.at_end():
            self._unexpected("the end of the output", self._pending[0])

    def _advance(self) -> bool:
        self._line = self._source.readline(MAX_LINE)
        self._line_number += bool(self._line)
        self.require(len(self._line) < MAX_LINE, f"line {self._line_number} is longer than {MAX_LINE >> 20} MiB")
        self._pending = deque(self._line.split())
        return bool(self._line)

    def _rest_of_line(self) -> bytes:
        taken = len(self._line.split()) - len(self._pending)
        self._pending.clear()
        return self._line.split(None, taken)[-1] if taken else self._line

    def _token(self, wanted: str) -> bytes:
        if not self._pending and self.at_end():
            self._unexpected(wanted, None)
        return self._pending.popleft()

    def _number(self) -> bytes:
        token = self._token("a number")
        return token if NUMBER.fullmatch(token) else self._unexpected("a number", token)

    def _unexpected(self, wanted: str, token: bytes | None) -> NoReturn:
        if token is None:
            self.wrong(f"expected {wanted}, got the end of the output")
        shown = _text(token[:40]) + ("..." if len(token) > 40 else "")
        self.wrong(f"line {self._line_number}: expected {wanted}, got `{shown}`")


class Dialogue(Stream):
    """The running solution of an interactive problem."""

    def __init__(self, source: BinaryIO, sink: io.RawIOBase) -> None:
        super().__init__(source)
        self._sink = sink
        self.reported: list[str] = []

    def report(self, *values: object) -> None:
        """Write one line of the output that a checker reads after this interactor. The solution never sees it."""
        self.reported.append(" ".join(map(str, values)) + "\n")

    def send(self, *values: object) -> None:
        """Write one line, with a space between the values, at once."""
        self.write(" ".join(map(str, values)) + "\n")

    def write(self, text: str) -> None:
        """Write at once. An interactor's `print` comes here too."""
        rest = memoryview(text.encode())
        # A solution that has ended is judged by what it wrote before that.
        with contextlib.suppress(BrokenPipeError):
            while rest:
                rest = rest[self._sink.write(rest) :]

    def flush(self) -> None:
        """Nothing is ever held back; this is for `print(..., flush=True)`."""


def _between(low: Any, high: Any) -> str:
    if low is None or high is None:
        return f" of at least {low}" if low is not None else f" of at most {high}" if high is not None else ""
    return f" from {low} to {high}"


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")

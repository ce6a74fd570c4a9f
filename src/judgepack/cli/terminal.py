"""Output for people, or one JSON value for programs."""

from __future__ import annotations

import dataclasses
import io
import json
import os
import sys
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Rational
from typing import Any, TextIO

from judgepack.diagnostics import Diagnostic, JudgepackError, Place
from judgepack.progress import Progress, silent

Cell = str | tuple[str, str]
"""Text, or text and its style."""

_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_LEVEL_STYLES = {"error": "bold red", "warning": "bold yellow", "note": "cyan"}
_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}
_SHOWN_COLUMNS = 100
_SHOWN_LINES = 20
_BLOCK_COLUMNS = 200
_LONG_STAGE_SECONDS = 10


class Terminal:
    def __init__(self, json: bool) -> None:
        self.json = json
        self.quiet = False
        """No progress, notes or warnings."""
        self.verbose = False
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace", line_buffering=True)

    def say(self, text: str = "", style: str = "") -> None:
        """One line. `style` is any of bold, dim, red, green, yellow and cyan."""
        if not self.json:
            print(_styled(text, style, sys.stdout))

    def table(self, rows: Iterable[Sequence[Cell]], heading: Sequence[str] = ()) -> None:
        """Indented rows with their columns lined up."""
        if self.json:
            return
        cells = [[(cell, "") if isinstance(cell, str) else cell for cell in row] for row in rows]
        if heading:
            cells.insert(0, [(title, "dim") for title in heading])
        widths: dict[int, int] = {}
        for row in cells:
            for column, (text, _) in enumerate(row):
                widths[column] = max(widths.get(column, 0), _width(text))
        for row in cells:
            padded = (
                _styled(text, style, sys.stdout) + " " * (widths[column] - _width(text))
                for column, (text, style) in enumerate(row)
            )
            print("  " + "  ".join(padded).rstrip())

    def diagnostics(self, diagnostics: Iterable[Diagnostic], *, aside: bool = False) -> None:
        """`aside` writes to standard error, for a command whose standard output is data."""
        if not self.json:
            for diagnostic in diagnostics:
                if diagnostic.level == "error" or not self.quiet:
                    _show(diagnostic, sys.stderr if aside else sys.stdout)

    def block(self, title: str, text: str, lines: int = _SHOWN_LINES) -> None:
        """A file or a program's output under a title. Unless verbose, only its start and its end."""
        self.say(f"{title}:", "bold")
        rows = text.removesuffix("\n").split("\n") if text else ["(nothing)"]
        if self.verbose:
            self.say("\n".join(f"  {row}" for row in rows))
            return
        if (left_out := len(rows) - lines) > 1:
            rows[lines // 2 : -(lines // 2)] = [f"... {left_out} more lines; --verbose shows all"]
        for row in rows:
            self.say(f"  {row[:_BLOCK_COLUMNS]}" + (" ..." if len(row) > _BLOCK_COLUMNS else ""))

    def result(self, value: Mapping[str, Any]) -> None:
        if self.json:
            print(json.dumps(value, default=_plain, indent=2))

    def fail(self, error: JudgepackError) -> int:
        self.diagnostics([error.diagnostic], aside=True)
        self.result({"ok": False, "diagnostics": [error.diagnostic]})
        return error.exit_code

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        """Live bars on a terminal; elsewhere a line for each stage that lasts. Both go to standard error."""
        if self.json or self.quiet:
            yield silent
        elif sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            with _live_bars() as update:
                yield update
        else:
            with _stage_lines(0 if self.verbose else _LONG_STAGE_SECONDS) as update:
                yield update


@contextmanager
def _stage_lines(delay: float) -> Iterator[Progress]:
    """A stage is announced `delay` seconds after it starts, unless it has ended by then."""
    timers: dict[str, threading.Timer] = {}
    lock = threading.Lock()

    def announce(stage: str) -> None:
        sys.stderr.write(_styled(f"... {stage}", "", sys.stderr) + "\n")

    def update(stage: str, done: int, total: int) -> None:
        with lock:
            if stage not in timers:
                timers[stage] = threading.Timer(delay, announce, [stage])
                if delay:
                    timers[stage].start()
                else:
                    announce(stage)
            if done >= total:
                timers[stage].cancel()

    try:
        yield update
    finally:
        with lock:
            for timer in timers.values():
                timer.cancel()


@contextmanager
def _live_bars() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
    )
    tasks: dict[str, progress.TaskID] = {}
    lock = threading.Lock()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def update(stage: str, done: int, total: int) -> None:
            with lock:
                if stage not in tasks:
                    tasks[stage] = bars.add_task(stage)
                bars.update(tasks[stage], completed=done, total=total, visible=done < total)

        yield update


def _show(diagnostic: Diagnostic, stream: TextIO) -> None:
    level = _styled(f"{diagnostic.level}:", _LEVEL_STYLES[diagnostic.level], stream)
    lines = [(f"{diagnostic.place}: " if diagnostic.place else "") + diagnostic.message.replace("\n", "\n    ")]
    if diagnostic.place and diagnostic.place.text:
        lines += _pointed(diagnostic.place)
    if diagnostic.hint:
        lines.append(diagnostic.hint.replace("\n", "\n    "))
    print(level, _styled("\n    ".join(lines), "", stream), file=stream)


def _pointed(place: Place) -> list[str]:
    """The line, cut to what is near the column, with a caret under the column."""
    column = max(place.column - 1, 0)
    start = max(column - _SHOWN_COLUMNS * 2 // 3, 0) if len(place.text) > _SHOWN_COLUMNS else 0
    end = start + _SHOWN_COLUMNS
    before = ("..." if start else "") + place.text[start:column]
    line = before + place.text[column:end] + ("..." if len(place.text) > end else "")
    caret = ["| " + " " * _width(before.translate(_CONTROLS)) + "^"] if 0 < place.column <= len(place.text) + 1 else []
    return ["| " + line.replace("\t", " "), *caret]


def _styled(text: str, style: str, stream: TextIO) -> str:
    text = text.translate(_CONTROLS)
    if not style or not stream.isatty() or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{';'.join(_CODES[word] for word in style.split())}m{text}\x1b[0m"


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Rational):
        return value.numerator if value.denominator == 1 else float(value)
    if isinstance(value, Mapping):
        return dict(value)
    return sorted(value) if isinstance(value, set | frozenset) else str(value)

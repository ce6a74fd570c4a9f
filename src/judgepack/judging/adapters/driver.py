"""Written by judgepack: runs the setter's Python checker or interactor, which is embedded at the end of this file.

It finds the files in this judge's arguments and gives the verdict as this judge wants it. It needs only Python 3.9.
"""

from __future__ import annotations

import builtins
import io
import json
import math
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import IO, Any, NoReturn

_FEEDBACK = os.path.abspath("judgepack-feedback")
_PASS_FILE = "judgepack-pass.json"


class Invocation:
    """`letters` has one for each argument: Input, Output, Answer, Feedback folder, Read pipe, Write pipe."""

    def __init__(self, letters: str, scores_on_stdout: bool, replies: Any, interactive: bool) -> None:
        # DMOJ's streams own their descriptors, and would close them on being replaced.
        self.first_streams = sys.stdin, sys.stdout, sys.stderr
        self.exit = os._exit
        self.paths = dict(zip(letters, sys.argv[1:]))  # noqa: B905
        self.replies = dict(zip(("accepted", "wrong", "partial", "failed"), replies))  # noqa: B905
        self.points = next((float(word[7:]) for word in sys.argv[1:] if word.startswith("points=")), 1.0)
        self.out = os.dup(1) if scores_on_stdout else 1
        self.input = None if self.paths.keys() & {"I", "N"} else sys.stdin.buffer.read()
        if "W" in self.paths:
            # Before the other pipe: the solution opens its stdin first, and each open waits for the other end.
            os.dup2(pipe := os.open(self.paths["W"], os.O_WRONLY), 1)
            os.close(pipe)
        output = self.paths.get("R" if interactive else "O")
        if output:
            os.dup2(os.open(output, os.O_RDONLY), 0)

    def open(self, letter: str) -> IO[bytes]:
        if letter in self.paths:
            return open(self.paths[letter], "rb")
        return io.BytesIO(self.input if letter == "I" and self.input else b"")

    def leave(self, name: str, data: bytes) -> None:
        with open(os.path.join(self.paths.get("F", ""), name), "wb") as file:
            file.write(data)

    def this_pass(self) -> tuple[int, Any, bytes, bytes]:
        """Its number, what the pass before kept, the test's own input, and this pass's."""
        if "N" in self.paths:
            path, is_first = self.paths["N"], os.environ.get("HYDRO_MULTI_PASS", "1") == "1"
        else:
            path = os.path.join(self.paths.get("F", _FEEDBACK), _PASS_FILE)
            is_first = not os.path.exists(path)
        if is_first:
            data = self.open("N" if "N" in self.paths else "I").read()
            return 1, None, data, data
        with open(path, "rb") as file:
            number, kept, own, given = json.load(file)
        return number, kept, own.encode("latin-1"), given.encode("latin-1")

    def ask_for_pass(self, number: int, kept: Any, test_input: bytes, next_input: bytes) -> None:
        state = json.dumps([number, kept, test_input.decode("latin-1"), next_input.decode("latin-1")]).encode()
        if "N" not in self.paths:
            self.leave(_PASS_FILE, state)
        self.leave("nextpass.in", state if "N" in self.paths else next_input)

    def reply(self, share: float | None, message: str) -> NoReturn:
        outcome = "failed" if share is None else "accepted" if share == 1 else "wrong" if share == 0 else "partial"
        if outcome == "partial" and self.points == 0:
            outcome = "accepted"
        code, writes = self.replies[outcome]
        # Rounded up, because judges round points down: a third of 30 must stay 10.
        billionths = min(math.floor((share or 0) * 1e9 + 0.999), 999_999_999)
        values = {
            "share": f"0.{billionths:09}",
            "billionths": billionths,
            "percent": f"{billionths / 1e7:.7f}",
            "points": f"{(share or 0) * self.points:.6f}",
        }
        for where, template in writes:
            text = template.format(message=" ".join(message[:400].split()), **values).encode(errors="replace")
            if where in ("stdout", "stderr"):
                os.write(self.out if where == "stdout" else 2, text)
            else:
                self.leave(where, text)
        self.exit(code)


class Embedded:
    """Lets `import` find the modules in this file, but for the main one: `fractions.py` must not hide Python's."""

    def __init__(self, sources: dict[str, bytes], main: str) -> None:
        self.sources = sources
        self.main = main

    def find_spec(self, name: str, *_: object) -> Any:
        if name == self.main or name not in self.sources:
            return None
        is_package = any(other.startswith(name + ".") for other in self.sources)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.run(module.__name__, module)

    def run(self, name: str, module: ModuleType) -> None:
        exec(compile(self.sources[name], name + ".py", "exec", dont_inherit=True), module.__dict__)


class Names:
    """The input's values, by the names that the problem declares."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.__dict__.update(values)


def feed(given: bytes) -> None:
    """A checker that stands in for an interactor sends the input, and must read meanwhile: a pipe holds little."""
    import contextlib
    import threading

    def send() -> None:
        with contextlib.suppress(BrokenPipeError), open(1, "wb") as pipe:
            pipe.write(given)

    threading.Thread(target=send, daemon=True).start()


def run_functions(call: Invocation, embedded: Embedded, interactive: bool, open_ended: bool) -> NoReturn:
    """A file that defines `check`, `check_case` or `interact`."""
    checking: Any = __import__("judgepack.checking").checking
    source = io.BufferedReader(io.FileIO(0, closefd=False))
    output = checking.Dialogue(source, io.FileIO(1, "w", closefd=False)) if interactive else checking.Stream(source)
    streams = (output,) if interactive else (output, checking.Stream(io.BytesIO(call.open("A").read()), "answer"))
    sys.stdout = output if interactive else io.StringIO()
    output.open_ended = open_ended
    output.pass_number, output.kept, data, given = call.this_pass()
    if "N" in call.paths and not interactive:
        feed(given)
    label, again = "", None
    try:
        embedded.run(embedded.main, setter := sys.modules.setdefault("setter", ModuleType("setter")))
        for label, function, v in steps(setter, embedded, data, interactive):  # noqa: B007
            try:
                said = function(v, *streams)
            except checking.PassEnded as request:
                again = request
                break
            if said is False or isinstance(said, str):
                output.wrong(said or "")
            if said is not None and said is not True:
                call.reply(
                    None, f"it returned {said!r}; return True, False or a message, or call output.partial(share)"
                )
        label = ""
        if interactive:
            os.close(1)
        output.end()
    except checking.CheckEnded as ending:
        call.reply(None if ending.share is None else float(ending.share), label + ending.message)
    if again:
        call.ask_for_pass(output.pass_number + 1, again.keep, data, data if interactive else again.text.encode())
    if interactive and output.reported:
        call.leave("output.txt", "".join(output.reported).encode())
    call.reply(1, "")


def steps(setter: Any, embedded: Embedded, data: bytes, interactive: bool) -> list[tuple[str, Any, Any]]:
    """What to call: a label for messages, the function, and its `v`."""
    name = "interact" if interactive else "check"
    if "judgepack.reader" not in embedded.sources:
        return [("", getattr(setter, name), sys.modules["judgepack.checking"].Stream(io.BytesIO(data), "input"))]
    reader = __import__("judgepack.reader").reader
    values = reader.read(data)
    if hasattr(setter, name) or interactive:
        return [("", getattr(setter, name), Names(values))]
    return [(f"case {at}: ", setter.check_case, Names(case)) for at, case in enumerate(reader.cases(values), 1)]


class Kept(io.BytesIO):
    def close(self) -> None:
        """Its content is read after the validator has closed it."""


def run_validator(
    call: Invocation, embedded: Embedded, interactive: bool, full_score: float, open_ended: bool
) -> NoReturn:
    """An ICPC output validator. Its feedback folder, and the files that this judge lacks, are held in memory."""
    held = {f"{_FEEDBACK}/{letter}": Kept(call.open(letter).read()) for letter in "IA" if letter not in call.paths}
    real_open, texts = builtins.open, []

    def held_open(path: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if isinstance(path, int) or not (name := os.path.abspath(os.fsdecode(path))).startswith(_FEEDBACK):
            return real_open(path, mode, *more, **options)
        file = Kept(held[name].getvalue()) if "r" in mode else held.setdefault(name, Kept())
        texts.append(io.TextIOWrapper(file, "utf-8", write_through=True))
        return file if "b" in mode else texts[-1]

    def conclude(code: object) -> NoReturn:
        message, score, share = (
            held.get(f"{_FEEDBACK}/{name}.txt", Kept()).getvalue().decode(errors="replace")
            for name in ("judgemessage", "score", "score_multiplier")
        )
        earned = float(score) / full_score if score else float(share or 1)
        earned = min(earned, 1) if open_ended else earned
        if code == 43 or (code == 42 and 0 <= earned <= 1):
            call.reply(earned if code == 42 else 0, message)
        call.reply(None, f"exit code {code}, share {earned}: {message}")

    builtins.open = io.open = held_open  # type: ignore[assignment]
    os._exit = conclude  # type: ignore[assignment]
    sys.argv[1:1] = [*(call.paths.get(letter, f"{_FEEDBACK}/{letter}") for letter in "IA"), _FEEDBACK + "/"]
    sys.stdin = real_open(0, closefd=False)
    sys.stdout = sys.stdout if interactive else io.TextIOWrapper(io.BytesIO())
    try:
        embedded.run(embedded.main, ModuleType("__main__"))
    except SystemExit as stop:
        conclude(stop.code)
    conclude(0)


def start(
    protocol: Any,
    sources: dict[str, bytes],
    main: str,
    interactive: bool,
    arguments: list[str],
    full_score: float | None,
    open_ended: bool,
) -> None:
    """`full_score` is given for an ICPC output validator: the score that it gives the jury's answer."""
    letters, scores_on_stdout, replies = protocol
    call = Invocation(letters, scores_on_stdout, replies, interactive)
    embedded = Embedded(sources, main)
    sys.meta_path.insert(0, embedded)
    sys.argv[1:] = arguments
    # Some judges take the verdict from the start of stderr.
    sys.stderr = io.StringIO()
    sys.setrecursionlimit(200_000)
    getattr(sys, "set_int_max_str_digits", int)(0)
    try:
        if full_score is None:
            run_functions(call, embedded, interactive, open_ended)
        run_validator(call, embedded, interactive, full_score, open_ended)
    except (Exception, SystemExit) as error:
        call.reply(None, crash_report(error, sources))


def crash_report(error: BaseException, sources: dict[str, bytes]) -> str:
    place, trace = "", error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if file[:-3] in sources and not file.startswith("judgepack."):
            place = f"{file}, line {trace.tb_lineno}: "
        trace = trace.tb_next
    hint = "; to reject an output, use output.require(...)" if isinstance(error, AssertionError) else ""
    return f"{place}{type(error).__name__}" + (f": {error}" if str(error) else "") + hint

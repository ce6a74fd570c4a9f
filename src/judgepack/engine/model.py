"""What the engine is asked for, and the facts that it gives back. Verdicts are made elsewhere."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from signal import strsignal
from typing import Literal

from judgepack.diagnostics import Rejected
from judgepack.finished import Blob
from judgepack.programming_languages import Language
from judgepack.workspace.model import MIB

Exceeded = Literal["cpu", "wall", "memory", "output", "disk", "processes"]


class CompileError(Rejected):
    """The source is at fault. `log` is what the compiler said, made safe to print."""

    def __init__(self, name: str, log: str) -> None:
        super().__init__(f"{name} does not compile:\n{log}")
        self.args = (name, log)
        self.log = log


@dataclass(frozen=True)
class Limits:
    """Seconds and bytes. The defaults suit a setter's generator, validator or checker."""

    cpu: float = 60.0
    memory: int = 2048 * MIB
    output: int = 1024 * MIB
    wall: float | None = None
    """Time spent waiting for a core does not count."""

    @property
    def wall_or_default(self) -> float:
        return 2 * self.cpu + 1 if self.wall is None else self.wall


@dataclass(frozen=True)
class Program:
    key: str
    """Changes with the sources, the flags and the toolchain."""
    name: str
    language: Language
    files: Mapping[str, Blob]
    """What compiling left."""
    main: str
    """The file or class to start."""
    sanitized: bool = False
    env: Mapping[str, str] = field(default_factory=dict)
    """Set in each of its runs. Whoever changes it must change `key` too."""
    stranger: bool = False
    """It is run as a stranger's, under the broker."""


@dataclass(frozen=True)
class Call:
    """A program with everything that it is given, apart from standard input."""

    program: Program
    limits: Limits
    args: tuple[str, ...] = ()
    files: Mapping[str, Blob | bytes] = field(default_factory=dict)
    """Copied into its working folder, by relative name. A name that ends in `/` makes an empty folder."""
    outputs: tuple[str, ...] = ()
    """The files to collect from there afterwards. A name that ends in `/` stands for all under that folder."""
    env: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Command:
    """One process tree to start, in terms that need no knowledge of languages."""

    argv: tuple[str, ...]
    env: Mapping[str, str]
    limits: Limits
    toolchain: tuple[Path, ...]
    """What it may read beyond the system's own folders."""
    program: Path | None = None
    """The folder of a compiled program, which it may read too."""
    stranger: bool = False
    """It runs under the broker, which hides everything that it may not read."""


@dataclass(frozen=True)
class Facts:
    """How a run ended."""

    exit_code: int | None
    """None when a signal ended it."""
    signal: int | None
    cpu: float
    wall: float
    memory: int
    """Peak resident bytes."""
    exceeded: Exceeded | None
    stderr: bytes
    """Its start and its end, when it is long."""

    @property
    def ok(self) -> bool:
        return self.exit_code == 0 and self.exceeded is None

    @property
    def ending(self) -> str:
        """Words to follow the program's name in a message."""
        if self.exceeded:
            names = {"cpu": "time", "wall": "wall-clock", "processes": "process"}
            return f"passed the {names.get(self.exceeded, self.exceeded)} limit"
        if self.signal is not None:
            return f"was killed by signal {self.signal} ({strsignal(self.signal)})"
        return f"exited with code {self.exit_code}"


@dataclass(frozen=True)
class Run(Facts):
    stdout: Blob
    files: Mapping[str, Blob]
    """Those of the requested outputs that it wrote."""


@dataclass(frozen=True)
class QuickRun(Facts):
    stdout: bytes
    files: Mapping[str, bytes]


@dataclass(frozen=True)
class Interaction:
    """Two programs' runs. Their `stdout` is empty."""

    solution: Run
    interactor: Run
    interactor_first: bool
    """The interactor ended without being shown the end of the solution's output, so its verdict rests only on what the
    solution wrote. A failed solution's output is held open until the interactor ends or waits for more, so no race
    decides this. After a solution's clean exit it may be either."""
    transcript: Blob | None
    """`<` lines come from the interactor, `>` lines from the solution."""

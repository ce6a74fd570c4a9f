"""The engine's one door: compile, run, interact, and do many things at once."""

from __future__ import annotations

import os
import resource
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, TypeVar

from judgepack.diagnostics import Diagnostic, Undecided
from judgepack.engine.compiler import Compiler
from judgepack.engine.confinement import Confinement, landlock_abi
from judgepack.engine.housekeeping import Lease, shared_cache
from judgepack.engine.interaction import Transcript, converse
from judgepack.engine.launcher.client import launcher_command
from judgepack.engine.model import Call, Interaction, Limits, Program, QuickRun, Run
from judgepack.engine.outcomes import concluded, key_of, record_of, repeatable, run_from
from judgepack.engine.resident import Resident
from judgepack.engine.runner import Runner, facts_of
from judgepack.engine.scheduling import Scheduler, Stopwatch, usable_cores, usable_memory
from judgepack.engine.sources import ProgramSource, gather
from judgepack.engine.store import Store, code_version, system_errors
from judgepack.finished import Blob
from judgepack.programming_languages import language_table
from judgepack.workspace.model import MIB, Workspace

A = TypeVar("A")
B = TypeVar("B")

NONE: Mapping[str, Any] = MappingProxyType({})
TOOL_LIMITS = Limits()


class Engine:
    """Any thread may use it. The Blobs that it gives are valid until it closes."""

    def __init__(self, workspace: Workspace, jobs: int | None = None, allow_unconfined: bool = False) -> None:
        self.workspace = workspace
        self.jobs = jobs or usable_cores()
        self.languages = language_table(workspace.languages)
        self.stopwatch = Stopwatch()
        """It leaves out the time spent compiling."""
        self._allow_unconfined = allow_unconfined
        self._abi = landlock_abi()
        self._scheduler = Scheduler(self.jobs, usable_memory())
        self._salt = [code_version(Path(__file__).parent), self.confined]
        self._lock = threading.Lock()
        self._started_runner: Runner | None = None
        self._residents = ExitStack()
        with system_errors():
            self._lease = Lease(workspace)
        self.store = Store(workspace.cache, self._lease.scratch, self._scheduler.turn)
        self._compiler = Compiler(workspace.root, self._lease.scratch, self.store, self._runner, self._salt)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._residents.close()
        if self._started_runner:
            self._started_runner.close()
        self._lease.release(self.store.grew)

    @property
    def confined(self) -> bool:
        return self._abi > 0

    @property
    def started(self) -> int:
        """How many programs it has started, compilers included."""
        return self._started_runner.started if self._started_runner else 0

    @property
    def toolchain_files(self) -> list[Path]:
        """The paths whose size and time stand for the toolchains used so far."""
        return self._compiler.toolchain_files

    @property
    def notes(self) -> list[Diagnostic]:
        """What this system cannot enforce."""
        notes = []
        if not self.confined:
            message = "this system cannot confine programs: they can read, write and connect as you can"
            notes.append(Diagnostic("note", message, hint="confinement needs Linux 5.13 or later, with Landlock on"))
        if 0 <= (stack := resource.getrlimit(resource.RLIMIT_STACK)[1]) < 1024 * MIB:
            message = f"this system holds the stack to {stack // MIB} MiB, so deep recursion may crash here alone"
            notes.append(Diagnostic("warning", message, hint="`ulimit -Hs` shows that limit"))
        return notes

    def map(self, function: Callable[[A], B], items: Iterable[A]) -> list[B]:
        """Results in order, from up to `jobs` threads. The first item to fail, in that order, raises its error."""
        return self._scheduler.map(function, items)

    def both(self, first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
        """Two different jobs, side by side."""
        jobs: list[Callable[[], Any]] = [first, second]
        one, other = self.map(lambda job: job(), jobs)
        return one, other

    def alone(self) -> AbstractContextManager[None]:
        """Inside, no other thread's program runs. To measure again, run with `cached=False`."""
        return self._scheduler.alone()

    def until(self, is_late: Callable[[], bool]) -> AbstractContextManager[None]:
        """Inside, in any thread of a `map` too, programs are stopped by `OutOfTime` as soon as `is_late` says so."""
        return self._scheduler.until(is_late)

    def compile(
        self,
        source: ProgramSource,
        *,
        main: str | None = None,
        language: str | None = None,
        stranger: bool = False,
        flags: Sequence[str] = (),
        sanitize: bool = False,
    ) -> Program:
        """`source` is a file, a folder, or files by name. Only C and C++ heed `sanitize`."""
        sources = gather(source, main, language, self.languages)
        # Only the broker can count the time of children whose end a program ignores.
        may_ignore_children = any(b"SIGCHLD" in text for text in sources.files.values())
        with system_errors():
            hidden = (stranger or may_ignore_children) and self.confined and self._runner().hides_files
        if stranger and not hidden and not self._allow_unconfined:
            raise Undecided(
                f"{sources.name} comes from outside reference/, and this system cannot confine it",
                hint="if you trust it, pass --unconfined",
            )
        with system_errors(), self.stopwatch.paused():
            return self._compiler.compile(sources, flags, sanitize, hidden)

    def run(
        self,
        program: Program,
        *,
        args: Sequence[str] = (),
        stdin: Blob | bytes | None = None,
        limits: Limits = TOOL_LIMITS,
        files: Mapping[str, Blob | bytes] = NONE,
        outputs: Sequence[str] = (),
        env: Mapping[str, str] = NONE,
        cached: bool = True,
    ) -> Run:
        """`Call` explains the arguments. With `cached=False` the cache is neither asked nor told."""
        call = Call(program, limits, tuple(args), files, tuple(outputs), env)

        def execute() -> dict[str, Any]:
            with self._runner().box() as box:
                box.give(files)
                facts = self._runner().execute(self._compiler.command(call), box, stdin or b"")
                return record_of(self.store, call, facts, box)

        with system_errors():
            key = [self._salt, key_of(call), stdin or b""]
            return run_from(self.store.step(key, execute, repeatable) if cached else execute())

    def interact(
        self,
        solution: Call,
        interactor: Call,
        *,
        accepting: Collection[int] = (0, 42),
        transcript: bool = False,
        cached: bool = True,
    ) -> Interaction:
        """If the interactor ends with a code that is not `accepting`, the solution is killed at once."""
        # The interactor waits for the solution, so it must outlast it.
        wall = solution.limits.wall_or_default + interactor.limits.wall_or_default
        calls = [solution, replace(interactor, limits=replace(interactor.limits, wall=wall))]

        def execute() -> dict[str, Any]:
            runner, log = self._runner(), Transcript(solution.limits.output) if transcript else None
            with runner.box() as first, runner.box() as second:
                sides = [(self._compiler.command(call), box) for call, box in zip(calls, (first, second), strict=True)]
                first.give(solution.files)
                second.give(interactor.files)
                reports = converse(runner, sides, accepting, log, self._scheduler.check)
                runs = [
                    record_of(self.store, call, facts_of(report, command, box), box)
                    for call, report, (command, box) in zip(calls, reports, sides, strict=True)
                ]
            noted = self.store.put_bytes(log.finished()) if log else None
            return {"runs": runs, "interactor_first": not reports[1].saw_end, "transcript": noted}

        def keep(found: dict[str, Any]) -> bool:
            return all(map(repeatable, found["runs"][1 if found["interactor_first"] else 0 :]))

        with system_errors():
            key = [self._salt, [key_of(call) for call in calls], sorted(accepting), transcript]
            found = self.store.step(key, execute, keep) if cached else execute()
        first, second = map(run_from, found["runs"])
        return Interaction(first, second, found["interactor_first"], found["transcript"])

    def quick(
        self,
        program: Program,
        limits: Limits,
        stdin: bytes = b"",
        *,
        args: Sequence[str] = (),
        files: Mapping[str, Blob | bytes] = NONE,
        outputs: Sequence[str] = (),
        env: Mapping[str, str] = NONE,
    ) -> QuickRun:
        """For searches: bytes in and bytes out, as confined as any run, with no cache."""
        call, runner = Call(program, limits, tuple(args), files, tuple(outputs), env), self._runner()
        with system_errors(), runner.box() as box:
            box.give(call.files)
            facts, written = concluded(call, runner.execute(self._compiler.command(call), box, stdin), box)
            collected = {name: path.read_bytes() for name, path in written.items()}
            return QuickRun(**vars(facts), stdout=box.stdout.read(), files=collected)

    def resident(self, program: Program, limits: Limits, args: Sequence[str] = ()) -> Resident:
        """It starts at the first request. The wall limit is for each request, and the CPU limit is unused."""
        call = Call(program, limits, tuple(args))
        with system_errors():
            resident = Resident(self._runner(), self._compiler.command(call), self._scheduler.check)
        return self._residents.enter_context(resident)

    def _runner(self) -> Runner:
        """Made on first use, so that a build with nothing to do pays nothing for it."""
        with self._lock, system_errors():
            if self._started_runner is None:
                shared = shared_cache(self._lease.scratch)
                private = (self.workspace.root, self.workspace.cache, Path(os.path.expanduser("~")), shared)
                confinement = Confinement(self._abi, private) if self.confined else None
                launcher = launcher_command(shared)
                self._started_runner = Runner(self._lease.scratch, launcher, confinement, self._scheduler)
            return self._started_runner

"""Turns sources into a Program, and a Program into the command that starts it."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath
from typing import Any

from judgepack.diagnostics import Undecided, excerpt
from judgepack.engine import headers
from judgepack.engine.housekeeping import shared_cache
from judgepack.engine.model import Call, Command, CompileError, Facts, Limits, Program
from judgepack.engine.runner import Box, Runner, fill
from judgepack.engine.sources import Sources, main_class, scripts_in
from judgepack.engine.store import Store, digest_of
from judgepack.engine.toolchains import Toolchain, find_toolchain
from judgepack.programming_languages import SCRIPTS, Language, NotInstalled
from judgepack.workspace.model import MIB

LIMITS = Limits(cpu=120, memory=2048 * MIB, output=512 * MIB)
BINARY = "program.exe"
LOG_LINES = 30
HEADER_NEUTRAL_FLAGS = ("-c", "-w", "-static", "-Wl,", "-fuse-ld", "-l")
NO_SANITIZERS = re.compile(r"cannot find (-l|lib)(asan|ubsan)", re.IGNORECASE)
MACHINE_FAULT = re.compile(
    r"No space left on device|Disk quota exceeded|Killed signal terminated|Resource temporarily unavailable"
    r"|cannot execute .cc1|Cannot allocate memory|" + NO_SANITIZERS.pattern,
    re.IGNORECASE,
)
QUOTED = re.compile(r"\||#error|#warning")
"""Marks a line that quotes the source, and so says nothing about this machine."""
SANITIZER_ENVIRONMENT = {
    # Leaks are no fault in a contest, and looking for them needs ptrace. Handling `abort` gives a failed assertion
    # its line. New blocks are filled with 0xbe, by default only in their first 4 KiB.
    "ASAN_OPTIONS": f"detect_leaks=0:quarantine_size_mb=64:handle_abort=1:max_malloc_fill_size={256 * MIB}",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


class Compiler:
    def __init__(self, root: Path, scratch: Path, store: Store, runner: Callable[[], Runner], salt: object) -> None:
        self._root = root
        self._scratch = scratch
        self._store = store
        self._runner = runner
        self._salt = salt
        self._lock = threading.Lock()
        self._toolchains: dict[str, Toolchain] = {}
        self._commands: dict[tuple[str, int], Command] = {}
        self._installed: set[str] = set()

    @property
    def toolchain_files(self) -> list[Path]:
        return sorted({path for toolchain in list(self._toolchains.values()) for path in toolchain.watched})

    def compile(self, sources: Sources, extra_flags: Sequence[str], sanitize: bool, stranger: bool) -> Program:
        language = sources.language
        sanitize = sanitize and bool(language.sanitizer_flags)
        flags = shlex.split(language.flags)
        if sanitize:  # The sanitizers' libraries cannot be linked statically.
            flags = [*(flag for flag in flags if flag != "-static"), *language.sanitizer_flags.split()]
        flags += extra_flags
        # The bare word, since a program may load it in ways that no pattern sees.
        may_use_judgepack = any(b"judgepack" in text for text in scripts_in(sources.files))
        version = may_use_judgepack and self._store.version
        key = digest_of(
            [
                [self._salt, stranger, version, self._toolchain(language).identity],
                [asdict(replace(language, time_factor=1, install="")), flags, dict(sources.files), sources.units],
            ]
        )
        built = self._store.step(["compile", key], lambda: self._build(sources, flags, stranger))
        if "log" in built:
            raise CompileError(sources.name, built["log"])
        env = SANITIZER_ENVIRONMENT if sanitize else {}
        return Program(key, sources.name, language, built["files"], built["main"], sanitize, env, stranger)

    def command(self, call: Call) -> Command:
        memory = call.limits.memory
        with self._lock:
            if (call.program.key, memory) not in self._commands:
                self._commands[call.program.key, memory] = self._bare_command(call.program, memory)
            bare = self._commands[call.program.key, memory]
        extra = call.program.language.runtime_memory
        limits = replace(call.limits, memory=memory + extra) if extra else call.limits
        return replace(bare, argv=(*bare.argv, *call.args), env={**bare.env, **call.env}, limits=limits)

    def _bare_command(self, program: Program, memory: int) -> Command:
        language, toolchain = program.language, self._toolchain(program.language)
        folder = self._scratch / f"program-{program.key[:16]}"
        if program.key not in self._installed:
            folder.mkdir(exist_ok=True)
            fill(folder, program.files, 0o755)
            self._installed.add(program.key)
        values = _values(str(folder), program.main, [program.main], shlex.split(language.flags), memory)
        env = _environment(language, toolchain, values) | dict(program.env)
        return Command(
            toolchain.argv(language.run, values), env, Limits(), toolchain.readable, folder, program.stranger
        )

    def _toolchain(self, language: Language) -> Toolchain:
        if language.name not in self._toolchains:
            self._toolchains[language.name] = find_toolchain(language, self._root)
        return self._toolchains[language.name]

    def _build(self, sources: Sources, flags: list[str], stranger: bool) -> dict[str, Any]:
        language = sources.language
        with self._runner().box() as box:
            box.give(sources.files, 0o755)
            if language.compile.strip() and (language is not SCRIPTS or "build" in sources.files):
                facts = self._run_compiler(sources, flags, box, stranger)
                if not facts.ok:
                    return {"log": _log(facts, box)}
            products = _products(box, language)
            main = main_class(sources, products) if language.jvm else sources.main
            if main is None:
                return {"log": "no class has a `main` method"}
            if language.run == "{binary}" and BINARY not in products:
                return {"log": "the compiler made no program"}
            if language is SCRIPTS and "run" not in products:
                return {"log": "`build` left no file named `run`"}
            return {"main": main, "files": {name: self._store.put_file(path) for name, path in products.items()}}

    def _run_compiler(self, sources: Sources, flags: list[str], box: Box, stranger: bool) -> Facts:
        language, toolchain = sources.language, self._toolchain(sources.language)
        readable = toolchain.readable
        if folder := self._precompiled_header(sources, flags):
            flags, readable = ["-isystem", str(folder), *flags], (*readable, folder)
        if language.name == "cpp" and any(headers.HEADER.encode() in text for text in sources.files.values()):
            # It is searched last, so a compiler's own header wins.
            box.give({f".include/{headers.HEADER}": headers.stand_in()})
            flags = ["-idirafter", ".include", *flags]
        values = _values(".", sources.main, list(sources.units), flags, LIMITS.memory)
        env = _environment(language, toolchain, values)
        command = Command(toolchain.argv(language.compile, values), env, LIMITS, readable, stranger=stranger)
        facts = self._runner().execute(command, box, b"")
        if facts.signal in (signal.SIGKILL, signal.SIGTERM) and not facts.exceeded:
            raise Undecided(f"the compiler of {sources.name} {facts.ending}")
        return facts

    def _precompiled_header(self, sources: Sources, flags: list[str]) -> Path | None:
        toolchain = self._toolchain(sources.language)
        compiler = toolchain.executables.get("g++")
        if not compiler or not all(headers.starts_with_header(sources.files[unit]) for unit in sources.units):
            return None
        flags = [flag for flag in flags if not flag.startswith(HEADER_NEUTRAL_FLAGS)]

        def make(target: Path) -> None:
            with self._runner().box() as box:
                box.give({"all.h": f"#include <{headers.HEADER}>\n".encode()})
                command = Command(
                    (compiler, *flags, "-x", "c++-header", "all.h"), toolchain.env, LIMITS, toolchain.readable
                )
                if self._runner().execute(command, box, b"").ok:
                    shutil.copyfile(box.folder / "all.h.gch", target)

        return headers.precompiled(shared_cache(self._scratch), digest_of([toolchain.identity, flags]), make)


def _values(folder: str, main: str, units: list[str], flags: list[str], memory: int) -> dict[str, str | list[str]]:
    return {
        "dir": folder,
        "binary": f"{folder}/{BINARY}",
        "main": main,
        "main_dir": str(PurePosixPath(main).parent),
        "sources": units,
        "flags": flags,
        "memory_mb": str(memory // MIB),
        "stack_mb": str(min(memory // MIB, 1024)),
    }


def _environment(language: Language, toolchain: Toolchain, values: Mapping[str, object]) -> dict[str, str]:
    return {**toolchain.env, **{name: value.format_map(values) for name, value in language.env.items()}}


def _products(box: Box, language: Language) -> dict[str, Path]:
    """The files that running needs. Hidden folders are the compiler's own caches."""
    names = [BINARY] if language.run == "{binary}" else []
    for parent, folders, files in os.walk(box.folder) if not names else ():
        folders[:] = [name for name in folders if not name.startswith(".")]
        names += [Path(parent, name).relative_to(box.folder).as_posix() for name in files]
    return {name: path for name in sorted(names) if (path := box.written(name))}


def _log(facts: Facts, box: Box) -> str:
    text = (box.stdout.read(8192) + facts.stderr).decode(errors="replace").replace(f"{box.folder}/", "")
    if fault := next(
        (line for line in text.splitlines() if MACHINE_FAULT.search(line) and not QUOTED.search(line)), None
    ):
        error = NotInstalled if NO_SANITIZERS.search(fault) else Undecided
        raise error(f"the compiler could not work: {excerpt(fault, 200)}")
    lines = [excerpt(line.expandtabs(), 200) for line in text.splitlines()]
    if len(lines) > LOG_LINES:
        # Warnings can bury the first error.
        first = next((at for at, line in enumerate(lines) if "error" in line), 0)
        lines = [*lines[max(0, first - 3) :][:LOG_LINES], "..."]
    if facts.exceeded or facts.signal or not lines:
        lines.append(f"the compiler {facts.ending}")
    return "\n".join(lines)

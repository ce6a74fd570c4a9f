"""One confined process that runs a solution, traced or mutated, at the cost of a fork.

A request is five 32-bit integers (runs, milliseconds for each, milliseconds for all, input size, output cap), a
mutant's number for each run, the input, and the expected output. The reply has, for each run that time allowed: status,
microseconds and output size (-1 for the expected output), the output, and for a traced run the trace.
"""

from __future__ import annotations

import json
import re
import struct
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Limits, Program
from judgepack.engine.resident import Resident
from judgepack.search.mutation import cpp, python
from judgepack.search.mutation.probing import probed
from judgepack.search.mutation.sites import VARIANTS, Site
from judgepack.search.mutation.trace import Trace
from judgepack.workspace.model import MIB, Problem

TRACED = -1

_RUNTIME = Path(__file__).parent / "runtime"
_ALL_HEADERS = b"#include <bits/stdc++.h>\n"
_COMPILE_ATTEMPTS = 8
_MAX_BUDGET = 3600
"""Seconds. It stands for no limit."""
_MAX_OUTPUT = 32 * MIB


class Status(IntEnum):
    ENDED = 0
    CRASHED = 1
    STOPPED = 2
    BROKEN = 3
    """It does not compile."""


@dataclass(frozen=True)
class Forked:
    status: Status
    seconds: float
    output: bytes
    trace: Trace | None


class Server:
    """Each thread that uses it gets a process of its own."""

    def __init__(self, engine: Engine, problem: Problem, program: Program, sites: int) -> None:
        self._engine = engine
        self._program = program
        self._sites = sites
        self._limits = Limits(memory=2 * problem.memory_limit + 512 * MIB, wall=20 * problem.time_limit + 10)
        self._residents: dict[int, Resident] = {}

    def run(
        self, data: bytes, mutants: Sequence[int], seconds: float, budget: float = 0, expected: bytes | None = None
    ) -> list[Forked]:
        """The first run always, and further ones until they have taken `budget` seconds. Empty if the server died."""
        thread = threading.get_ident()
        if thread not in self._residents:
            self._residents[thread] = self._engine.resident(self._program, self._limits)
        cap = _MAX_OUTPUT if expected is None else 2 * len(expected) + MIB
        numbers = (
            len(mutants),
            int(seconds * 1000) + 1,
            int(min(budget, _MAX_BUDGET) * 1000),
            len(data),
            cap,
            *mutants,
        )
        reply = self._residents[thread].ask(struct.pack(f"={len(numbers)}i", *numbers) + data + (expected or b""))
        return list(self._parsed(reply or b"", mutants, expected or b""))

    def _parsed(self, reply: bytes, mutants: Sequence[int], expected: bytes) -> Iterator[Forked]:
        position = 0
        for mutant in mutants:
            if position == len(reply):
                return
            status, micros, size = struct.unpack_from("=3i", reply, position)
            start = position + 12
            end = start + max(size, 0)
            position = end + (Trace.size(self._sites) if mutant == TRACED else 0)
            trace = Trace.unpack(reply[end:position]) if mutant == TRACED else None
            yield Forked(Status(status), micros / 1e6, expected if size < 0 else reply[start:end], trace)


def python_server(engine: Engine, problem: Problem, files: Mapping[str, bytes], sites: Sequence[Site]) -> Program:
    (_, source), *modules = files.items()
    settings = {
        **_file_names(problem),
        "sites": len(sites),
        "source": source.decode("latin-1"),
        "probed": b"".join(text for text, _ in probed(source, dict(enumerate(sites)), python.wrapping)).decode(
            "latin-1"
        ),
        "imports": sorted({name.decode() for name in re.findall(rb"^(?:import|from) (\w+)", source, re.MULTILINE)}),
        "mutants": {
            number * VARIANTS + variant: (site.start, site.end, text.decode("latin-1"))
            for number, site in enumerate(sites)
            for variant, text in site.variants.items()
        },
    }
    own = {"_serve.py": (_RUNTIME / "serve.py").read_bytes(), "settings.json": json.dumps(settings).encode()}
    return engine.compile(own | dict(modules), main="_serve.py", stranger=problem.imported)


def cpp_server(
    engine: Engine, problem: Problem, files: Mapping[str, bytes], sites: Sequence[Site], flags: Sequence[str]
) -> tuple[Program, set[int]] | None:
    """The probed program and its sites: those whose probes do not compile are left out."""
    (name, source), *headers = files.items()
    main = Path(name).with_name("_probed.cpp").as_posix()
    # The engine precompiles this header where it comes first in every unit.
    first = _ALL_HEADERS if b"bits/stdc++.h" in source else b""
    names = {f"{key.upper()}_FILE": json.dumps(value) for key, value in _file_names(problem).items()}
    settings = "".join(f"#define {key} {value}\n" for key, value in {"SITES": len(sites), **names}.items())
    server = (_RUNTIME / "server.cpp").read_bytes().replace(b'#include "settings.h"', settings.encode())
    kept = dict(enumerate(sites))
    for attempt in range(_COMPILE_ATTEMPTS):
        # Each piece starts a line, so that the line of an error names the site to blame.
        pieces = [(first + (_RUNTIME / "probes.hpp").read_bytes(), None), *probed(source, kept, cpp.wrapping)]
        owners = [owner for text, owner in pieces for _ in range(text.count(b"\n") + 1)]
        units = {main: b"\n".join(text for text, _ in pieces), "_server.cpp": first + server}
        try:
            program = engine.compile(units | dict(headers), main=main, stranger=problem.imported, flags=flags)
        except CompileError as error:
            blamed = _blamed(error.log, owners)
            if not blamed or attempt == _COMPILE_ATTEMPTS - 3:
                blamed |= _boldest(kept)
            kept = {number: site for number, site in kept.items() if number not in blamed}
            if not kept:
                break
        else:
            return program, set(kept)
    return None


def _blamed(log: str, owners: Sequence[int | None]) -> set[int]:
    """The sites that own the lines of the errors, and those whose probes the compiler underlines."""
    lines = re.findall(r"_probed\.cpp:(\d+):\d+: +(?:error|required from here|note: in expansion)", log)
    underlined = re.findall(r"\| .?jp_\w+(?:<\d>)?\((\d+),", log)
    return {owner for line in lines if (owner := owners[int(line) - 1]) is not None} | set(map(int, underlined))


def _boldest(sites: Mapping[int, Site]) -> set[int]:
    """The kinds of probe likeliest to be at fault when the compiler's message does not say."""
    for probes in (("value", "choice", "store"), ("compare",), ("condition", "statement")):
        if numbers := {number for number, site in sites.items() if site.probe in probes}:
            return numbers
    return set()


def _file_names(problem: Problem) -> dict[str, str]:
    return {"input": problem.input_file or "input", "output": problem.output_file or "output"}

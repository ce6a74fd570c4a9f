"""From a finished process to what callers are told, and to the record that the cache keeps."""

from __future__ import annotations

import os
import shutil
import signal
import struct
from collections.abc import Iterator
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Undecided
from judgepack.engine.compiler import BINARY
from judgepack.engine.model import Call, Facts, Program, Run
from judgepack.engine.runner import Box
from judgepack.engine.scheduling import physical_memory
from judgepack.engine.store import Store
from judgepack.workspace.model import MIB

Record = dict[str, Any]


def key_of(call: Call) -> list[object]:
    return [call.program.key, astuple(call.limits), call.args, dict(call.files), call.outputs, dict(call.env)]


def concluded(call: Call, facts: Facts, box: Box) -> tuple[Facts, dict[str, Path]]:
    """The facts in the light of the language and of the output files, with those files."""
    if (call.outputs or facts.exit_code != 0) and shutil.disk_usage(box.folder).free < MIB:
        raise Undecided(f"the disk is full, so the run of {call.program.name} cannot be trusted")
    written = {name: path for name in _wanted(call, box) if (path := box.written(name))}
    if any(path.stat().st_size > call.limits.output for path in written.values()):
        return replace(facts, exceeded=facts.exceeded or "output"), {}
    if facts.exit_code != 0 and not facts.exceeded and _was_refused_memory(call.program, facts):
        return replace(facts, exceeded="memory"), written
    return facts, written


def _wanted(call: Call, box: Box) -> Iterator[str]:
    for name in call.outputs:
        if name.endswith("/"):
            yield from (path.relative_to(box.folder).as_posix() for path in sorted((box.folder / name).rglob("*")))
        else:
            yield name


def record_of(store: Store, call: Call, facts: Facts, box: Box) -> Record:
    facts, written = concluded(call, facts, box)
    if facts.exceeded == "output":
        box.stdout.truncate(min(MIB, os.fstat(box.stdout.fileno()).st_size))
    return vars(facts) | {
        "stderr": facts.stderr.decode("latin-1"),
        "stdout": store.put_stream(box.stdout),
        "files": {name: store.put_file(path) for name, path in written.items()},
    }


def run_from(record: Record) -> Run:
    return Run(**record | {"stderr": record["stderr"].encode("latin-1")})


def repeatable(record: Record) -> bool:
    """False where the machine may be the cause: a kill from outside, or a wait that could not be measured."""
    if record["exceeded"] == "wall":
        return os.path.exists("/proc/self/schedstat")
    return record["exceeded"] is not None or record["signal"] not in (signal.SIGKILL, signal.SIGTERM)


def _was_refused_memory(program: Program, facts: Facts) -> bool:
    if any(sign in facts.stderr for sign in program.language.out_of_memory):
        return True
    # Linux answers a global array that is larger than the machine with SIGSEGV, before the program starts.
    binary = program.files.get(BINARY)
    return facts.signal == signal.SIGSEGV and binary is not None and _largest_segment(binary.path) > physical_memory()


def _largest_segment(executable: Path) -> int:
    with executable.open("rb") as stream:
        head = stream.read(4096)
    if not head.startswith(b"\x7fELF\x02\x01"):
        return 0
    table, entry_size, entries = struct.unpack_from("<32xQ14xHH", head)
    starts = range(table, min(table + entries * entry_size, len(head) - entry_size), entry_size)
    return max((struct.unpack_from("<40xQ", head, start)[0] for start in starts), default=0)

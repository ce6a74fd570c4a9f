"""What the benchmarks share: scratch workspaces, and timing whole commands."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

REPO = Path(__file__).resolve().parents[2]
CONSUMERS = REPO / ".consumers"
PEERS = Path(__file__).parent / "peers"
JUDGEPACK = Path(sys.executable).with_name("judgepack")


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    memory: float
    """Peak MiB of the largest process. It is never below this script's own."""
    busy: float
    """The share of the time that the machine's cores were not idle."""


def idle_seconds() -> float:
    return int(Path("/proc/stat").read_text().split()[4]) / os.sysconf("SC_CLK_TCK")


def run(
    *command: object, cwd: Path, stdin: Path | None = None, stdout: Path | None = None, ok: Sequence[int] = (0,)
) -> Timing:
    log = cwd.parent / "log"
    with open(stdin or os.devnull, "rb") as source, (stdout or log).open("wb") as sink, log.open("ab") as errors:
        began, idle = time.perf_counter(), idle_seconds()
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdin=source, stdout=sink, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        busy = 1 - (idle_seconds() - idle) / wall / (os.cpu_count() or 1)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in ok:
        sys.exit(f"{command} exited with {process.returncode}:\n{log.read_text(errors='replace')[-3000:]}")
    return Timing(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, busy)


def median(measure: Callable[[], float], times: int = 3) -> float:
    return statistics.median(measure() for _ in range(times))


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def add_problem(root: Path, name: str, layout: str, constraints: str, more: str = "") -> None:
    """Lines are separated by `;`."""
    blocks = {"input": layout, "constraints": constraints}
    body = "".join(f"{key}: |\n  " + text.replace(";", "\n  ") + "\n" for key, text in blocks.items())
    write(
        root / "problems" / name / "problem.yaml", f"title: {name}\ntime_limit: 2s\nmemory_limit: 256MB\n{body}{more}"
    )
    write(root / "problems" / name / "statement.en.md", "A benchmark.\n")


def compare(work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    ratio = theirs / ours
    outcome = "" if target is None else f"{target:g}x: " + ("met" if ratio >= target else "MISSED")
    print(f"| {work} | {ours:.3g} s | {peer} {theirs:.3g} s | {ratio:.1f}x | {outcome} |", flush=True)

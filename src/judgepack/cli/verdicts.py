"""Tables of judged solutions, and the spread of answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from judgepack.cli.terminal import Cell, Terminal
from judgepack.diagnostics import excerpt
from judgepack.finished import Blob, Verdict
from judgepack.judging.scoring import points_text
from judgepack.workspace.model import MIB

_SHOWN_KINDS = 6


def show_judged(terminal: Terminal, judged: Sequence[Mapping[str, Any]]) -> None:
    """A line for each solution, then the table of solutions against subtasks. They come from `judged_json`."""
    if not judged:
        return
    scored = any(one["score"] is not None for one in judged)
    heading = ["solution", "verdict", *(["score"] if scored else []), "time", "memory", "test"]
    terminal.table([_row(one, scored) for one in judged], heading)
    if by_subtask := [one for one in judged if one["subtasks"]]:
        terminal.say()
        heading = [f"{name} ({points_text(part['of'])})" for name, part in by_subtask[0]["subtasks"].items()]
        terminal.table(map(_subtask_row, by_subtask), ["subtask", *heading])


def spread_text(answers: dict[str, int]) -> str:
    total = sum(answers.values())
    shown = [
        f"{kind} ({count / total:.0%})" if count * 100 >= total else f"{kind} (<1%)" for kind, count in answers.items()
    ]
    return ", ".join(shown[:_SHOWN_KINDS]) + (", ..." if len(shown) > _SHOWN_KINDS else "")


def size_text(size: int) -> str:
    if size >= MIB:
        return f"{size / MIB:.1f} MiB"
    return f"{size / 1024:.1f} KiB" if size >= 1024 else f"{size} B"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def text_of(data: Blob | bytes | None) -> str | None:
    content = data.path.read_bytes() if isinstance(data, Blob) else data
    return None if content is None else content.decode(errors="backslashreplace")


def measures(time: float, memory: int) -> tuple[str, str]:
    return f"{time:.2f} s", f"{memory / MIB:.0f} MiB"


def verdict_style(verdict: str) -> str:
    return "green" if verdict == Verdict.AC else "yellow" if verdict == Verdict.PARTIAL else "red"


def _row(judged: Mapping[str, Any], scored: bool) -> list[Cell]:
    verdict = judged["verdict"]
    shown = {
        None: (verdict, verdict_style(verdict)),
        True: (verdict, "green"),
        False: (f"{verdict} (unexpected)", "bold red"),
    }[judged["as_expected"]]
    if not judged["results"]:
        return [judged["name"], shown]
    remark = excerpt(judged["message"])
    score = ["" if judged["score"] is None else points_text(judged["score"])] if scored else []
    usage = measures(judged["time"], judged["memory"])
    return [judged["name"], shown, *score, *usage, judged["deciding_test"] or "", (remark, "dim")]


def _subtask_row(judged: Mapping[str, Any]) -> list[Cell]:
    parts = judged["subtasks"].values()
    cells = ((f"{part['verdict']} {points_text(part['points'])}", verdict_style(part["verdict"])) for part in parts)
    return [judged["name"], *cells]

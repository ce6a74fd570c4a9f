"""What a build found, on the terminal: a few lines for a good problem, and everything for a failed one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import counted, show_judged, size_text, spread_text
from judgepack.diagnostics import Diagnostic
from judgepack.workflows.build import Built
from judgepack.workflows.outputs.summary import Summary, diagnostics_in

_LEVELS = ("note", "warning", "error")
"""The worst come last, where the eye rests."""


def show_built(terminal: Terminal, built: Built, show_current: bool) -> None:
    """Problems that needed no work are left out, unless `show_current`."""
    summaries = [summary for summary in built.problems if show_current or summary["id"] in built.rebuilt]
    summaries += [built.contest] if built.contest else []
    remarks = [_remarks(summary, terminal.verbose) for summary in summaries]
    shared = _shared_remarks(summaries, remarks)
    for summary, own in zip(summaries, remarks, strict=True):
        if terminal.quiet and summary["ok"]:
            continue
        in_full = terminal.verbose or not summary["ok"]
        _heading(terminal, summary, unchanged=summary is not built.contest and summary["id"] not in built.rebuilt)
        _evidence(terminal, summary, in_full)
        terminal.diagnostics(_by_level(said for said in own if _wording(said) not in shared))
        _files(terminal, summary, in_full)
    terminal.diagnostics([*_by_level(shared.values()), *built.diagnostics])
    if any(summary["archives"] for summary in summaries) and not (terminal.verbose or terminal.quiet):
        terminal.say("The steps to upload, and every verdict, are in out/ID/report.html, or add --verbose.", "dim")
    if failed := [summary["id"] for summary in built.problems if not summary["ok"]]:
        terminal.say(f"Failed: {', '.join(failed)}", "bold red")


def _remarks(summary: Summary, verbose: bool) -> list[Diagnostic]:
    return [said for said in diagnostics_in(summary["diagnostics"]) if verbose or not said.reassuring]


def _wording(said: Diagnostic) -> Diagnostic:
    return replace(said, place=None)


def _shared_remarks(summaries: Sequence[Summary], remarks: Sequence[list[Diagnostic]]) -> dict[Diagnostic, Diagnostic]:
    """For each note or warning that is made more than once, the one message that stands for all."""
    sources: dict[Diagnostic, list[str]] = {}
    for summary, own in zip(summaries, remarks, strict=True):
        for said in own:
            if said.level != "error":
                sources.setdefault(_wording(said), []).append(str(said.place or summary["id"]))
    return {
        said: replace(said, message=f"{said.message}\nin {', '.join(dict.fromkeys(places))}")
        for said, places in sources.items()
        if len(places) > 1
    }


def _by_level(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda said: _LEVELS.index(said.level))


def _heading(terminal: Terminal, summary: Summary, unchanged: bool) -> None:
    parts = ["ok" if summary["ok"] else "FAILED"]
    if tests := summary["tests"]:
        parts += [counted(len(tests), "test"), size_text(sum(test["size"] for test in tests))]
    if summary["solutions"]:
        parts.append(counted(len(summary["solutions"]), "solution"))
    if unchanged:
        parts.append("unchanged")
    terminal.say(f"{summary['id']}: {', '.join(parts)}", "bold green" if summary["ok"] else "bold red")


def _evidence(terminal: Terminal, summary: Summary, in_full: bool) -> None:
    if in_full:
        show_judged(terminal, summary["solutions"])
        if summary["answers"]:
            terminal.say(f"  answers: {spread_text(summary['answers'])}")
    for sentence in summary["basis"]:
        if sentence in summary["doubts"]:
            terminal.say(f"  {sentence}", "yellow")
        elif in_full:
            terminal.say(f"  {sentence}")
    if unreached := summary["unreached_bounds"]:
        terminal.say(f"  bounds that no test reaches: {'; '.join(unreached)}", "yellow")
    elif in_full and summary["bounds"]:
        terminal.say("  bounds that no test reaches: none")


def _files(terminal: Terminal, summary: Summary, in_full: bool) -> None:
    # The contest's documents are all that it has to show.
    if summary["documents"] and (in_full or not summary["tests"]):
        folder = Path(summary["documents"][0]).parent
        terminal.say(f"  in {folder}/: {', '.join(Path(path).name for path in summary['documents'])}")
    for archive in summary["archives"]:
        terminal.say(f"  {archive['format']} archive: {archive['path']}", "bold" if in_full else "")
        # A contest has no report to hold its steps.
        for step in archive["steps"] if in_full or not summary["tests"] else ():
            terminal.say(f"    - {step}")
    if in_full:
        terminal.say()

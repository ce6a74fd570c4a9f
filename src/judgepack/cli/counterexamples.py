"""Showing an input that breaks a solution."""

from __future__ import annotations

from judgepack.cli.terminal import Terminal
from judgepack.workflows.searching.counterexamples import Counterexample


def show_counterexample(terminal: Terminal, found: Counterexample) -> None:
    outcome = "and the reference disagree, and either may be wrong" if found.disputed else f"gets {found.verdict}"
    terminal.say(f"{found.solution} {outcome}" + (f": {found.message}" if found.message else ""), "bold red")
    size = f"{found.input_size} bytes, " + ("locally minimal" if found.minimal else "not fully shrunk")
    for title, text in ((f"input ({size})", found.input), ("expected", found.expected), ("actual", found.actual)):
        if text is not None:
            terminal.block(title, text)
    terminal.say(f"kept in {found.path}")

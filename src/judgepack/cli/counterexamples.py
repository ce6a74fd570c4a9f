"""Showing an input that breaks a solution."""

from __future__ import annotations

from judgepack.cli.terminal import Terminal
from judgepack.search.invariance import Contradiction
from judgepack.workflows.searching.counterexamples import Counterexample


def show_counterexample(terminal: Terminal, found: Counterexample) -> None:
    outcome = "and the reference disagree, and either may be wrong" if found.disputed else f"gets {found.verdict}"
    terminal.say(f"{found.solution} {outcome}" + (f": {found.message}" if found.message else ""), "bold red")
    size = f"{found.input_size} bytes, " + ("locally minimal" if found.minimal else "not fully shrunk")
    for title, text in ((f"input ({size})", found.input), ("expected", found.expected), ("actual", found.actual)):
        if text is not None:
            terminal.block(title, text)
    if found.path:
        terminal.say(f"Kept in {found.path}")
    elif found.rejected_by:
        terminal.say(f"Not kept: test {found.rejected_by} already rejects this solution.")


def show_contradiction(terminal: Terminal, found: Contradiction) -> None:
    if found.is_declared:
        terminal.say(f"The reference's answer changes when {found.when}, against `unchanged_by`:", "bold red")
    else:
        counts = f"it stayed the same {found.held} times, and changed {found.failed}"
        terminal.say(f"warning: the reference's answer seldom changes when {found.when}: {counts}.", "bold yellow")
        terminal.say("If it never should, one of these answers is wrong:")
    for title, each in (("input", found.original), *(("changed input", each) for each in found.changed)):
        terminal.block(title, each.input)
        terminal.block("its answer", each.answer)

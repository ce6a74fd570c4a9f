"""`judgepack stress`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options, add_problem, add_search_options, budget_of, open_problem
from judgepack.cli.counterexamples import show_counterexample
from judgepack.cli.terminal import Terminal
from judgepack.workflows.examining.targets import find_solution
from judgepack.workflows.stress import Stressed, stress


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("solution", metavar="SOLUTION", type=Path, help="a file, or a name such as accepted/fast.cpp")
    add_search_options(parser, seconds=30)
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    with open_problem(args) as (engine, problem), terminal.progress() as progress:
        target = find_solution(problem, args.solution)
        stressed = stress(engine, problem, target, budget_of(args), progress)
    return show_stressed(terminal, stressed)


def show_stressed(terminal: Terminal, stressed: Stressed) -> int:
    """Returns the exit code."""
    for found in stressed.counterexamples:
        show_counterexample(terminal, found)
    terminal.diagnostics(stressed.diagnostics)
    if not stressed.counterexamples:
        terminal.say(
            f"No failure in {stressed.tried} inputs{', which are all there are' if stressed.tried_all else ''}.",
            "green",
        )
    shown = {name: value for name, value in vars(stressed).items() if name != "inputs"}
    terminal.result({"ok": not stressed.counterexamples, **shown})
    return 1 if stressed.counterexamples else 0

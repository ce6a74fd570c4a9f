"""`judgepack hack ID INPUT SOLUTION`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options, add_problem, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import measures
from judgepack.finished import Verdict
from judgepack.workflows.examining.targets import find_solution
from judgepack.workflows.hack import hack

_EXIT_CODES = {"survived": 0, "broken": 1, "illegal": 2}


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("input", metavar="INPUT", help="the contestant's input file; - for standard input")
    parser.add_argument("solution", type=Path, metavar="SOLUTION", help="the solution to try it on")
    add_engine_options(parser)
    parser.epilog = "exit codes: 0 it survived, 1 it is broken, 2 an illegal input or a wrong call, 3 could not decide"


def run(args: Namespace, terminal: Terminal) -> int:
    with open_problem(args) as (engine, problem):
        target = find_solution(problem, args.solution)
        hacked = hack(engine, problem, args.input, target)
        diagnostics = [*engine.notes, *filter(None, [hacked.illegal])]
    result = hacked.result
    outcome = "illegal" if result is None else "survived" if result.verdict == Verdict.AC else "broken"
    terminal.diagnostics(diagnostics)
    if result is None:
        terminal.say("illegal input: the solution was not run", "bold yellow")
    else:
        style = "bold green" if outcome == "survived" else "bold red"
        terminal.say(
            f"{outcome}: {target} gets {result.verdict} in {', '.join(measures(result.time, result.memory))}", style
        )
        if outcome == "broken" and result.message:
            terminal.say(f"  {result.message}")
        if problem.subtasks:
            terminal.say(f"  the input belongs to: {', '.join(hacked.subtasks) or 'no subtask'}")
    terminal.result(
        {
            "ok": outcome == "survived",
            "outcome": outcome,
            **(vars(result) if result else {"verdict": None}),
            "subtasks": hacked.subtasks,
            "diagnostics": diagnostics,
        }
    )
    return _EXIT_CODES[outcome]

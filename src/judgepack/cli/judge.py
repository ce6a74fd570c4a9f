"""`judgepack judge ID SOLUTION...`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options, add_problem, add_sanitize_option, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import measures, show_judged, verdict_style
from judgepack.diagnostics import Place
from judgepack.finished import Judged, Verdict
from judgepack.judging.expectations import better_answers
from judgepack.workflows.examining.targets import find_solution
from judgepack.workflows.judge import judge_files
from judgepack.workflows.outputs.summary import judged_json


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument(
        "solutions",
        nargs="+",
        type=Path,
        metavar="SOLUTION",
        help="a source file, a folder with one program, or a folder or zip of outputs",
    )
    parser.add_argument("--tests", action="store_true", help="also print a line for each test that was run")
    add_sanitize_option(parser)
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    with open_problem(args) as (engine, problem), terminal.progress() as progress:
        paths = [find_solution(problem, path) for path in args.solutions]
        outcomes = judge_files(engine, problem, paths, args.sanitize, progress)
        judged = [one for one, _ in outcomes]
        diagnostics = [*engine.notes, *(said for _, faults in outcomes for said in faults)]
        diagnostics += [said for one in judged for said in better_answers(one, Place(one.name))]
    for one in judged if args.tests else ():
        _show_tests(terminal, one)
    solutions = [judged_json(problem, one) for one in judged]
    show_judged(terminal, solutions)
    terminal.diagnostics(diagnostics)
    ok = all(one.verdict == Verdict.AC for one in judged)
    terminal.result({"ok": ok, "problem": problem.id, "solutions": solutions, "diagnostics": diagnostics})
    return 0 if ok else 1


def _show_tests(terminal: Terminal, judged: Judged) -> None:
    terminal.say(judged.name, "bold")
    terminal.table(
        [test, (one.verdict, verdict_style(one.verdict)), *measures(one.time, one.memory), (one.message, "dim")]
        for test, one in judged.results.items()
    )
    terminal.say()

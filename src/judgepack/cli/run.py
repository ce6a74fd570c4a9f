"""`judgepack run ID SOLUTION`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options, add_problem, add_sanitize_option, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import measures, text_of, verdict_style
from judgepack.diagnostics import Undecided
from judgepack.workflows.examining.one_test import own_input, pick_test
from judgepack.workflows.examining.targets import find_solution
from judgepack.workflows.run import run_solution

_DIALOGUE_LINES = 60
_TITLES = {"stderr": "standard error", "dialogue": "dialogue (< from the judge, > from the solution)"}


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("solution", metavar="SOLUTION", type=Path, help="a file, or a name such as accepted/fast.cpp")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--test", metavar="NAME", help="a test's name or number (default: the first test)")
    source.add_argument("--input", metavar="FILE", help="an input of your own; - for standard input")
    add_sanitize_option(parser)
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    with open_problem(args) as (engine, problem), terminal.progress() as progress:
        path = find_solution(problem, args.solution)
        picked = (
            own_input(engine, problem, args.input) if args.input else pick_test(engine, problem, args.test, progress)
        )
        test, has_answers = picked.test, problem.kind.has_answers
        ran = run_solution(engine, problem, path, test, args.sanitize)
        attempt = ran.attempt
        texts = {
            "input": text_of(test.input),
            "dialogue": text_of(attempt.transcript),
            "output": text_of(attempt.output) if has_answers else None,
            "answer": text_of(test.answer) if has_answers else None,
            "difference": "\n".join(ran.differences) or None,
            "stderr": text_of(attempt.stderr) or None,
        }
    for part, text in texts.items():
        if part == "dialogue" and text is not None:
            terminal.block(_TITLES[part], text, _DIALOGUE_LINES)
        elif text is not None:
            terminal.block(_TITLES.get(part, part), text)
    diagnostics = [*picked.warnings, *ran.diagnostics]
    terminal.diagnostics(diagnostics)

    result, usage = attempt.result, ", ".join(measures(attempt.result.time, attempt.result.memory))
    is_unchecked = attempt.passed and has_answers and texts["answer"] is None
    if is_unchecked:
        terminal.say(f"{path} ends on {test.name} in {usage}, but there is no answer to check it by", "bold yellow")
    else:
        outcome = f"{path} gets {result.verdict} on {test.name} in {usage}"
        terminal.say(
            outcome + (f": {result.message}" if result.message else ""), f"bold {verdict_style(result.verdict)}"
        )
    ok = attempt.passed and not is_unchecked
    verdict = None if is_unchecked else result.verdict
    terminal.result(
        {"ok": ok, "test": test.name, **vars(result), "verdict": verdict, **texts, "diagnostics": diagnostics}
    )
    return Undecided.exit_code if is_unchecked else 0 if ok else 1

"""`judgepack show ID [TEST]`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options, add_problem, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import size_text, text_of
from judgepack.diagnostics import SpecError, excerpt
from judgepack.workflows.examining.one_test import pick_test, unanswered_suite
from judgepack.workflows.outputs.folder import write_whole
from judgepack.workflows.outputs.summary import test_json
from judgepack.workflows.show import picture_of


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("test", metavar="TEST", nargs="?", help="a test's name or number (default: list them)")
    parser.add_argument("--svg", metavar="FILE", type=Path, help="draw the test's tree, graph, grid or points")
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    if args.test:
        return _one(args, terminal)
    if args.svg:
        raise SpecError("name the test to draw", hint=f"`judgepack show {args.problem}` lists them")
    with open_problem(args) as (engine, problem), terminal.progress() as progress:
        suite = unanswered_suite(engine, problem, progress)
    rows = [["test", "size", "subtasks", "from"]]
    for test in suite.tests:
        rows.append([test.name, size_text(test.input.size), ", ".join(test.subtasks), excerpt(test.origin)])
    if not problem.subtasks:
        rows = [[name, size, origin] for name, size, _, origin in rows]
    terminal.table(rows[1:], rows[0])
    terminal.diagnostics(suite.diagnostics)
    terminal.result({"ok": True, "tests": list(map(test_json, suite.tests)), "diagnostics": suite.diagnostics})
    return 0


def _one(args: Namespace, terminal: Terminal) -> int:
    with open_problem(args) as (engine, problem), terminal.progress() as progress:
        picked = pick_test(engine, problem, args.test, progress)
        test = picked.test
        texts = {
            "input": text_of(test.input),
            "answer": text_of(test.answer) if problem.kind.has_answers else None,
            "dialogue": text_of(test.transcript),
        }
        drawn = picture_of(problem, test) if args.svg else None
    terminal.say(", ".join(filter(None, [test.name, size_text(test.input.size), test.origin])), "bold")
    for title, text in texts.items():
        if text is not None:
            terminal.block(title, text)
    terminal.diagnostics(picked.warnings)
    if drawn:
        write_whole(args.svg, drawn.svg.encode())
        terminal.say(f"Drew {f'case {drawn.case}' if drawn.case else 'it'} in {args.svg}")
    terminal.result({"ok": True, **test_json(test), **texts, "svg": args.svg, "diagnostics": picked.warnings})
    return 0

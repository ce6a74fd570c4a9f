"""`judgepack freeze`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options
from judgepack.cli.terminal import Terminal
from judgepack.engine.engine import Engine
from judgepack.workflows.freeze import freeze
from judgepack.workspace.folders import problem_ids
from judgepack.workspace.load import find_workspace, load_problem


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="ID", nargs="*", help="default: every problem")
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    workspace = find_workspace(Path.cwd())
    problems = [load_problem(workspace, name) for name in args.problems or problem_ids(workspace.root)]
    with Engine(workspace, args.jobs, args.unconfined) as engine, terminal.progress() as progress:
        suites = freeze(engine, problems, progress)
    frozen = [{"id": one.problem.id, "tests": len(one.tests), "record": workspace.show(path)} for one, path in suites]
    for each in frozen:
        terminal.say(f"{each['id']}: {each['tests']} tests frozen in {each['record']}")
    terminal.result({"ok": True, "problems": frozen})
    return 0

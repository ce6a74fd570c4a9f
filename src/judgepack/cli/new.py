"""`judgepack new`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.terminal import Terminal
from judgepack.workflows.scaffold import STARTER_KINDS, STARTER_LANGUAGES, new_problem
from judgepack.workspace.folders import find_root


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="ID", help="the new problem's folder name, such as range-sums")
    parser.add_argument("--kind", choices=STARTER_KINDS, default="batch", help="what to start from (default: batch)")
    parser.add_argument("--lang", choices=STARTER_LANGUAGES, default="en", help="of the statement (default: en)")


def run(args: Namespace, terminal: Terminal) -> int:
    root = find_root(Path.cwd())
    made = [path.relative_to(root).as_posix() for path in new_problem(root, args.problem, args.kind, args.lang)]
    terminal.table([[name] for name in made])
    terminal.say(f"Edit these, then run `judgepack build {args.problem}`.")
    terminal.result({"ok": True, "problem": args.problem, "files": made})
    return 0

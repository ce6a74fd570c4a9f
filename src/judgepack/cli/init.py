"""`judgepack init`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.terminal import Terminal
from judgepack.workflows.scaffold import init_workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, default=Path(), help="default: this folder")


def run(args: Namespace, terminal: Terminal) -> int:
    made = init_workspace(args.folder)
    terminal.say(f"The workspace is ready in {args.folder.resolve()}. Inside it, run `judgepack new ID`.")
    terminal.result({"ok": True, "workspace": args.folder.resolve(), "files": made})
    return 0

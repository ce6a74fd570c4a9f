"""`judgepack clean`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.terminal import Terminal
from judgepack.workflows.clean import clean
from judgepack.workspace.folders import find_root
from judgepack.workspace.model import MIB


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--cache-only", action="store_true", help="keep out/")


def run(args: Namespace, terminal: Terminal) -> int:
    freed = clean(find_root(Path.cwd()), outputs=not args.cache_only)
    terminal.say(f"Deleted the cache ({freed / MIB:.1f} MiB)" + ("." if args.cache_only else " and what builds wrote."))
    terminal.result({"ok": True, "cache_bytes_freed": freed})
    return 0

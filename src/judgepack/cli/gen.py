"""`judgepack gen`"""

from __future__ import annotations

import secrets
import sys
from argparse import ArgumentParser, Namespace

from judgepack.cli.common import add_engine_options, add_problem, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.workflows.gen import one_input


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same input (default: any)")
    parser.add_argument("--where", metavar="CONSTRAINT", action="append", default=[], help='such as "n <= 5"')
    parser.add_argument("--shape", metavar="S,S", action="append", default=[], help="such as path or sorted")
    parser.add_argument("--subtask", metavar="NAME", help="stay within this subtask")
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    seed = secrets.randbits(31) if args.seed is None else args.seed
    shapes = [name.strip() for given in args.shape for name in given.split(",") if name.strip()]
    with open_problem(args) as (engine, problem):
        data, remarks = one_input(engine, problem, seed, args.where, shapes, args.subtask)
    terminal.diagnostics(remarks, aside=True)
    if terminal.json:
        terminal.result({"ok": True, "seed": seed, "input": data.decode(errors="replace"), "diagnostics": remarks})
    else:
        sys.stdout.buffer.write(data)
    return 0

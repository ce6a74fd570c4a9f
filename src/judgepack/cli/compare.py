"""`judgepack compare A B`"""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from judgepack.cli.common import add_jobs_option, add_search_options, budget_of
from judgepack.cli.stress import show_stressed
from judgepack.cli.terminal import Terminal
from judgepack.workflows.compare import Comparing, compare
from judgepack.workspace import quantities


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("right", metavar="A", type=Path, help="the program that is taken to be right; it may be slow")
    parser.add_argument("suspect", metavar="B", type=Path, help="the program to try")
    parser.add_argument("--generator", metavar="PROGRAM", help="prints an input; its last argument is a seed")
    parser.add_argument("--input", metavar="TEXT", help='the layout, such as "n q; a[n]; repeat q: l r"')
    parser.add_argument("--constraints", metavar="TEXT", default="", help='such as "1 <= n <= 8; 1 <= a <= 100"')
    parser.add_argument("--checker", default="tokens", help='such as "float 1e-6", or a program (default: tokens)')
    parser.add_argument("--time-limit", metavar="T", type=_amount(quantities.seconds), default="2s", help="default: 2s")
    parser.add_argument(
        "--memory-limit", metavar="M", type=_amount(quantities.size), default="1GB", help="default: 1GB"
    )
    add_search_options(parser, seconds=30)
    add_jobs_option(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    asked = Comparing(
        args.right,
        args.suspect,
        args.generator,
        args.input,
        args.constraints,
        args.checker,
        args.time_limit,
        args.memory_limit,
    )
    with terminal.progress() as progress:
        stressed = compare(asked, budget_of(args), args.jobs, progress)
    return show_stressed(terminal, stressed)


def _amount(parse: Callable[[str], float]) -> Callable[[str], float]:
    """argparse would replace a ValueError's message with its own."""

    def parsed(text: str) -> float:
        try:
            return parse(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return parsed

"""Arguments that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from judgepack.search.budget import Budget

if TYPE_CHECKING:
    from judgepack.engine.engine import Engine
    from judgepack.workspace.model import Problem


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ArgumentTypeError(f"`{text}` is not a whole number above 0")
    return int(text)


def add_problem(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="ID", help="a folder in problems/")


def add_jobs_option(parser: ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=positive, metavar="N", help="programs at once (default: one per core)")


def add_engine_options(parser: ArgumentParser) -> None:
    add_jobs_option(parser)
    parser.add_argument(
        "--unconfined", action="store_true", help="run strangers' code even where this system cannot confine it"
    )


@contextmanager
def open_problem(args: Namespace) -> Iterator[tuple[Engine, Problem]]:
    # Imported here because a build with nothing to do needs neither.
    from judgepack.engine.engine import Engine
    from judgepack.workspace.load import find_workspace, load_problem

    problem = load_problem(find_workspace(Path.cwd()), args.problem)
    with Engine(problem.workspace, args.jobs, args.unconfined) as engine:
        yield engine, problem


def add_sanitize_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--sanitize", action="store_true", help="compile C and C++ with the sanitizers, and name the faulty line"
    )


def add_cluster_option(parser: ArgumentParser) -> None:
    parser.add_argument("--cluster", metavar="ADDRESS", help="run the problems on this dask.distributed scheduler")


def add_search_options(parser: ArgumentParser, seconds: int) -> None:
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--seconds", type=positive, metavar="N", help=f"default: {seconds}")
    budget.add_argument("--trials", type=positive, metavar="N", help="try this many inputs, however long that takes")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed searches elsewhere")
    parser.set_defaults(default_seconds=seconds)


def budget_of(args: Namespace) -> Budget:
    is_default = args.seconds is None and args.trials is None
    return Budget(args.seconds or args.default_seconds, args.trials, args.seed, is_default)

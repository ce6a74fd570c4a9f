"""`judgepack build`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_cluster_option, add_engine_options
from judgepack.cli.summaries import show_built
from judgepack.cli.terminal import Terminal
from judgepack.diagnostics import JudgepackError, SpecError, nearest
from judgepack.workflows.build import build
from judgepack.workflows.publishing.options import Options
from judgepack.workspace.folders import find_root
from judgepack.workspace.model import FORMATS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="ID", nargs="*", help="default: every problem, and the contest")
    parser.add_argument(
        "--format", metavar="F,F", action="append", default=[], help=f"in place of `formats`: {', '.join(FORMATS)}"
    )
    parser.add_argument(
        "--sanitize", action="store_true", help="fail where the sanitizers cannot run, rather than say so"
    )
    parser.add_argument("--stdio", action="store_true", help="pack problems with named files for stdin and stdout")
    parser.add_argument("--watch", action="store_true", help="build again whenever a source is saved")
    add_engine_options(parser)
    add_cluster_option(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    formats = tuple(dict.fromkeys(name.strip() for typed in args.format for name in typed.split(",")))
    for name in formats:
        if name not in FORMATS:
            raise SpecError(f"there is no format `{name}`", hint=nearest(name, FORMATS))
    root = find_root(Path.cwd())
    options = Options(formats, args.sanitize, args.jobs, args.unconfined, args.cluster, args.stdio)
    if not args.watch:
        return _build(root, args.problems, options, terminal, show_current=True)

    from judgepack.workflows.watch import saves

    for count, _ in enumerate(saves(root)):
        try:
            _build(root, args.problems, options, terminal, show_current=count == 0)
        except JudgepackError as error:
            terminal.fail(error)
        terminal.say("Watching for changes; Ctrl-C stops.", "dim")
    return 0


def _build(root: Path, names: list[str], options: Options, terminal: Terminal, show_current: bool) -> int:
    with terminal.progress() as progress:
        built = build(root, names, options, progress)
    show_built(terminal, built, show_current)
    terminal.result(
        {
            "ok": not built.exit_code,
            "problems": built.problems,
            "contest": built.contest,
            "diagnostics": built.diagnostics,
        }
    )
    return built.exit_code

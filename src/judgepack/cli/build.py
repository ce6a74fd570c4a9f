"""`judgepack build`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_cluster_option, add_engine_options
from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import show_judged, spread_text
from judgepack.diagnostics import JudgepackError, SpecError, nearest
from judgepack.workflows.build import build
from judgepack.workflows.outputs.summary import Summary, diagnostics_in
from judgepack.workflows.publishing.options import Options
from judgepack.workspace.folders import find_root
from judgepack.workspace.model import FORMATS, MIB


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="ID", nargs="*", help="default: every problem, and the contest")
    parser.add_argument(
        "--format", metavar="F,F", action="append", default=[], help=f"in place of `formats`: {', '.join(FORMATS)}"
    )
    parser.add_argument(
        "--sanitize", action="store_true", help="fail where the sanitizers cannot run, rather than say so"
    )
    parser.add_argument("--watch", action="store_true", help="build again whenever a source is saved")
    add_engine_options(parser)
    add_cluster_option(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    formats = tuple(dict.fromkeys(name.strip() for typed in args.format for name in typed.split(",")))
    for name in formats:
        if name not in FORMATS:
            raise SpecError(f"there is no format `{name}`", hint=nearest(name, FORMATS))
    root = find_root(Path.cwd())
    options = Options(formats, args.sanitize, args.jobs, args.unconfined, args.cluster)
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
    for summary in built.problems:
        if show_current or summary["id"] in built.rebuilt:
            _show(terminal, summary, "" if summary["id"] in built.rebuilt else ", unchanged")
    if built.contest:
        _show(terminal, built.contest, "")
    terminal.diagnostics(built.diagnostics)
    if failed := [summary["id"] for summary in built.problems if not summary["ok"]]:
        terminal.say(f"Failed: {', '.join(failed)}", "bold red")
    terminal.result(
        {
            "ok": not built.exit_code,
            "problems": built.problems,
            "contest": built.contest,
            "diagnostics": built.diagnostics,
        }
    )
    return built.exit_code


def _show(terminal: Terminal, summary: Summary, remark: str) -> None:
    tests = summary["tests"]
    total = sum(test["size"] for test in tests)
    amount = f"{total / MIB:.1f} MiB" if total >= MIB else f"{total / 1024:.1f} KiB" if total >= 1024 else f"{total} B"
    size = f", {len(tests)} test{'s' * (len(tests) > 1)}, {amount}" if tests else ""
    state, colour = ("ok", "green") if summary["ok"] else ("FAILED", "red")
    terminal.say(f"{summary['id']}: {state}{size}{remark}", f"bold {colour}")
    show_judged(terminal, summary["solutions"])
    if summary["answers"]:
        terminal.say(f"  answers: {spread_text(summary['answers'])}")
    for sentence in summary["basis"]:
        terminal.say(f"  {sentence}", "yellow" if sentence.startswith("not checked") else "")
    if summary["bounds"]:
        unreached = summary["unreached_bounds"]
        terminal.say(f"  bounds that no test reaches: {'; '.join(unreached) or 'none'}", "yellow" if unreached else "")
    order = ("note", "warning", "error")  # The worst come last, where the eye rests.
    terminal.diagnostics(sorted(diagnostics_in(summary["diagnostics"]), key=lambda each: order.index(each.level)))
    if summary["documents"]:
        folder = Path(summary["documents"][0]).parent
        terminal.say(f"  in {folder}/: {', '.join(Path(path).name for path in summary['documents'])}")
    for archive in summary["archives"]:
        terminal.say(f"  {archive['format']} archive: {archive['path']}", "bold")
        for step in archive["steps"]:
            terminal.say(f"    - {step}")
    terminal.say()

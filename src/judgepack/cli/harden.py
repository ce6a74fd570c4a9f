"""`judgepack harden`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_cluster_option, add_engine_options, add_search_options, budget_of, positive
from judgepack.cli.counterexamples import show_contradiction, show_counterexample
from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import spread_text
from judgepack.diagnostics import JudgepackError
from judgepack.workflows.harden import harden
from judgepack.workflows.searching.hardening import Hardened
from judgepack.workspace.load import find_workspace

_SHOWN_SURVIVORS = 40


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="ID", nargs="*", help="default: every problem")
    add_search_options(parser, seconds=60)
    parser.add_argument(
        "--tests",
        type=positive,
        metavar="N",
        help="the most in the whole suite (default: 100)",
    )
    add_engine_options(parser)
    add_cluster_option(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    workspace, budget = find_workspace(Path.cwd()), budget_of(args)
    with terminal.progress() as progress:
        results = harden(
            workspace, args.problems, budget, args.tests, args.jobs, args.unconfined, args.cluster, progress
        )
    code, shown = 0, []
    for name, result in results.items():
        if isinstance(result, JudgepackError):
            terminal.diagnostics([result.diagnostic], aside=True)
            shown.append({"id": name, "diagnostics": [result.diagnostic]})
            code = max(code, result.exit_code)
        else:
            _show(terminal, result)
            shown.append(vars(result))
            code = max(code, 1 if result.headline else 0)
    terminal.result({"ok": not code, "problems": shown})
    return code


def _show(terminal: Terminal, result: Hardened) -> None:
    if result.counterexamples:
        effect = "The frozen tests are unchanged" if result.frozen else "Builds fail until that is settled"
        terminal.say(f"{result.id}: {result.headline}. {effect}.", "bold red")
    for found in result.counterexamples:
        show_counterexample(terminal, found)
    for contradiction in result.contradictions:
        show_contradiction(terminal, contradiction)
    terminal.say(f"{result.id}: tried {result.tried} inputs, and kept {len(result.kept)} in found/", "bold")
    rows = (
        [when, f"{one.killed} of {one.mutants}", f"{one.bounds_reached} of {one.bounds}", spread_text(one.answers)]
        for when, one in (("before", result.before), ("after", result.after))
    )
    terminal.table(rows, ["", "mutants killed", "bounds reached", "answers"])
    if result.survivors:
        terminal.say("  mutants that survive, each of which may be equivalent:")
        for diff in result.survivors[:_SHOWN_SURVIVORS]:
            terminal.say(f"    {diff}", "dim")
    if more := result.survivors[_SHOWN_SURVIVORS:]:
        terminal.say(f"    and {len(more)} more in problems/{result.id}/hardening.json", "dim")
    terminal.diagnostics(result.diagnostics)
    if result.kept and result.frozen:
        terminal.say(f"The problem is frozen: run `judgepack freeze {result.id}` to add them to its tests.")
    elif result.kept:
        terminal.say(f"Run `judgepack build {result.id}` to put them in the archive.")

"""`judgepack import`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.terminal import Terminal
from judgepack.cli.verdicts import counted
from judgepack.diagnostics import excerpt
from judgepack.workflows.importing import Imported, import_problems
from judgepack.workspace.load import find_workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE", help="another tool's package, or inputs and answers")
    parser.add_argument(
        "--id", metavar="ID", help="the new problem's id; several become ID-1, ID-2 (default: its name)"
    )


def run(args: Namespace, terminal: Terminal) -> int:
    workspace = find_workspace(Path.cwd())
    with terminal.progress() as progress:
        made, diagnostics = import_problems(workspace, args.source, args.id, progress)
    for each in made:
        terminal.say(f"{each.problem}: {each.title}", "bold")
        terminal.say(f"  {_contents(each)}")
        if each.public:
            terminal.say(f"  public, as samples: {', '.join(excerpt(path, 200) for path in each.public)}")
        terminal.diagnostics(each.diagnostics)
    terminal.diagnostics(diagnostics)
    if any(each.undecided for each in made):
        terminal.say("A problem is not packed while its problem.yaml lists anything under `undecided`.")
    terminal.say(f"Run `judgepack build {made[0].problem if len(made) == 1 else 'ID'}` to check it and pack it.")
    terminal.result({"ok": True, "problems": made, "diagnostics": diagnostics})
    return 0


def _contents(made: Imported) -> str:
    counts = {"sample": made.samples, "test": made.tests, "subtask": made.subtasks, "solution": made.solutions}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    statements = [f"statement in {' and '.join(made.statements)}"] if made.statements else []
    return f"from {made.format}: " + ", ".join([*parts, *statements])

"""`judgepack score FOLDER`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judgepack.cli.common import add_engine_options
from judgepack.cli.terminal import Cell, Terminal
from judgepack.diagnostics import Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.judging.scoring import points_text
from judgepack.statements.scoreboard import Mark, Scoreboard, reason_text
from judgepack.statements.wording import Wording
from judgepack.workflows.outputs.folder import write_whole
from judgepack.workflows.score import publish_scores, score
from judgepack.workspace.load import find_workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="holds CONTESTANT/ID/ID.cpp or CONTESTANT/ID.cpp")
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the spreadsheet here too")
    parser.add_argument("--html", metavar="FILE", type=Path, help="write the page here too")
    parser.add_argument("--lang", metavar="LANG", help="of the spreadsheet and the page (default: the statements')")
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    workspace = find_workspace(Path.cwd())
    with Engine(workspace, args.jobs, args.unconfined) as engine, terminal.progress() as progress:
        scored = score(engine, args.folder, args.lang, progress)
        files = dict(publish_scores(scored.board, args.lang or scored.board.language, progress))
    _show(terminal, scored.board)
    for ending, copy in {"csv": args.csv, "html": args.html}.items():
        if copy:
            write_whole(copy, files[ending].read_bytes())
            files[ending] = copy
    terminal.diagnostics(scored.diagnostics)
    terminal.say(f"Each test's verdict: {workspace.show(files['html'])}. Spreadsheet: {workspace.show(files['csv'])}")
    ok = not any(diagnostic.level == "error" for diagnostic in scored.diagnostics)
    terminal.result({"ok": ok, "standings": scored.board.standings, **files, "diagnostics": scored.diagnostics})
    return 0 if ok else Undecided.exit_code


def _show(terminal: Terminal, board: Scoreboard) -> None:
    say = Wording(board.workspace, "en")

    def cell(mark: Mark) -> Cell:
        return (f"0 {excerpt(reason_text(mark, say), 40)}", "red") if mark.reason else points_text(mark.points)

    heading = ["rank", "contestant", "total", *(each.problem.id for each in board.problems)]
    rows: list[list[Cell]] = []
    for standing in board.standings:
        total = (points_text(standing.total), "bold")
        rows.append([str(standing.rank), excerpt(standing.name), total, *map(cell, standing.marks.values())])
    terminal.table(rows, heading)

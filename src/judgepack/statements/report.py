"""The pages that a chief judge reviews: one for each problem, and an index of the contest."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from judgepack.diagnostics import Diagnostic, Rejected
from judgepack.finished import Finished, Judged, Test
from judgepack.judging.scoring import points_text
from judgepack.statements.contest import ARCHIVE, statement_files
from judgepack.statements.drawings import Picture, picture
from judgepack.statements.pages import fill_html
from judgepack.statements.samples import start_of
from judgepack.statements.sandbox import Memo, afresh
from judgepack.validation.reader import Reader
from judgepack.workspace.model import Workspace, in_language

MAX_DRAWN_SIZE = 20_000
"""Bytes of an input that is searched for something to draw."""
PLOT_END = 1.25
"""The plot's right edge, in time limits."""
_PREVIEW_LINES = 6
_PREVIEW_WIDTH = 70


def render_report(
    finished: Finished,
    hardened: Mapping[str, Any] | None,
    archives: Mapping[str, Path],
    into: Path,
    memo: Memo = afresh,
    steps: Mapping[str, Sequence[str]] | None = None,
) -> Path:
    """Write report.html into the folder `into`. It links to the statements and archives as they lie in out/ID/.

    `steps` says, for each format, what is left to do on the judge's site.
    """
    problem = finished.problem
    reader = Reader(problem.spec) if problem.spec else None
    files = list(statement_files(finished))
    files += [_link(path, into if path.is_relative_to(into) else problem.out) for path in archives.values()]
    names = {
        **_summary(finished),
        "hardened": hardened,
        "steps": steps,
        "files": {name: quote(name) for name in files},
        "solutions": [_solution(judged) for judged in finished.judged],
        "tests": [_test(test, finished, reader) for test in finished.tests],
        "members": {
            subtask.name: sum(subtask.name in test.subtasks and not test.sample for test in finished.tests)
            for subtask in problem.subtasks
        },
        "limit_at": round(100 / PLOT_END),
    }
    return _write(problem.workspace, "report.html", names, into, memo)


def render_index(workspace: Workspace, finished: Sequence[Finished], into: Path) -> Path:
    """Write index.html into the folder `into`. It links to ID/report.html, and to the contestants' files beside it."""
    order = {problem: position for position, problem in enumerate(workspace.letters)}
    ordered = sorted(finished, key=lambda each: (order.get(each.problem.id, len(order)), each.problem.id))
    names = {
        "title": in_language(workspace.titles, "en") or "Problems",
        "date": workspace.date,
        "problems": [{**_summary(each), "link": quote(each.problem.id)} for each in ordered],
        "files": [path.name for pattern in ("booklet.*.pdf", ARCHIVE) for path in sorted(into.glob(pattern))],
    }
    return _write(workspace, "index.html", names, into)


def _write(workspace: Workspace, name: str, names: Mapping[str, object], into: Path, memo: Memo = afresh) -> Path:
    into.mkdir(parents=True, exist_ok=True)
    page = fill_html(workspace, name, {**names, "size": _size, "points": points_text}, memo)
    (into / name).write_bytes(page.encode(errors="replace"))
    return into / name


def _link(path: Path, start: Path) -> str:
    return Path(os.path.relpath(path, start)).as_posix()


def _summary(finished: Finished) -> dict[str, object]:
    problem = finished.problem
    told = " ".join(each.message + str(each.place) for each in finished.diagnostics if each.level == "error")
    untold = [
        Diagnostic("error", f"{judged.name} does not behave as declared: it gets {judged.verdict}", hint=judged.message)
        for judged in finished.judged
        if not judged.as_expected and judged.name not in told
    ]
    findings = sorted([*untold, *finished.diagnostics], key=lambda each: ("error", "warning", "note").index(each.level))
    accepted = [each for each in finished.judged if each.solution and each.solution.folder == "accepted"]
    shares = [result.time / each.time_limit for each in accepted for result in each.results.values()]
    return {
        "finished": finished,
        "problem": problem,
        "letter": problem.workspace.letters.get(problem.id, ""),
        "findings": findings,
        "errors": sum(each.level == "error" for each in findings),
        "warnings": sum(each.level == "warning" for each in findings),
        "unreached": [bound for bound, test in finished.bounds.items() if test is None],
        "slowest": round(100 * max(shares)) if shares else None,
    }


def _solution(judged: Judged) -> dict[str, object]:
    results = judged.results
    return {
        "judged": judged,
        "time": f"{max((each.time for each in results.values()), default=0):.2f} s",
        "memory": _size(max((each.memory for each in results.values()), default=0)),
        "dots": [
            (name, result, round(100 * min(result.time / judged.time_limit / PLOT_END, 1), 1))
            for name, result in results.items()
        ],
    }


def _test(test: Test, finished: Finished, reader: Reader | None) -> dict[str, object]:
    blobs = {"Input": test.input, "Answer": test.answer, "Transcript": test.transcript}
    previews = {}
    for label, blob in blobs.items():
        if blob and (blob.size or label == "Input"):
            lines = start_of(blob, _PREVIEW_LINES, 1 << 16)[0].split("\n")
            previews[label] = "\n".join(
                line if len(line) <= _PREVIEW_WIDTH else line[:_PREVIEW_WIDTH] + " …" for line in lines
            )
    caught = [each.name for each in finished.judged if each.deciding_test == test.name and each.verdict != "AC"]
    return {"test": test, "previews": previews, "picture": _picture(test, finished, reader), "caught": caught}


def _picture(test: Test, finished: Finished, reader: Reader | None) -> Picture | None:
    if reader is None or finished.problem.spec is None or test.input.size > MAX_DRAWN_SIZE:
        return None
    try:
        return picture(finished.problem.spec, reader.read(test.input.path.read_bytes()))
    except Rejected:
        return None  # The build has reported it.


def _size(size: int) -> str:
    for unit, name in ((1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")):
        if size >= unit:
            return f"{size / unit:.1f}".removesuffix(".0") + f" {name}"
    return f"{size} B"

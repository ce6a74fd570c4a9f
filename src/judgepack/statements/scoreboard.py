"""The table of a contest's scores, as a spreadsheet and as a page."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from judgepack.finished import Result, Test, Verdict
from judgepack.judging.scoring import points_text
from judgepack.statements.pages import fill_html
from judgepack.statements.wording import Wording
from judgepack.workspace.model import MIB, Problem, Workspace, in_language

_STARTS_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_READ_AS_VALUE = re.compile(r"\W*\d.*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*", re.I)


@dataclass(frozen=True)
class Mark:
    """One contestant on one problem."""

    points: Fraction
    reason: str
    """For a zero: a verdict, or a key under `scores` in messages/."""
    detail: str = ""
    """The misnamed file, the compiler's log, or why it was not judged."""
    results: Mapping[str, Result] = field(default_factory=dict)


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    total: Fraction
    marks: Mapping[str, Mark]
    """By problem id."""


@dataclass(frozen=True)
class ScoredProblem:
    problem: Problem
    tests: Sequence[Test]
    """Those that count."""
    full_score: Fraction


@dataclass(frozen=True)
class Scoreboard:
    workspace: Workspace
    problems: Sequence[ScoredProblem]
    standings: Sequence[Standing]

    @property
    def language(self) -> str:
        """That of the first statement."""
        return next((language for each in self.problems for language in each.problem.statements), "en")


def ranked(marks: Mapping[str, Mapping[str, Mark]]) -> list[Standing]:
    """Equal totals share a rank, as in 1, 2, 2, 4, and keep the order in which they are given."""
    totals = {name: sum((mark.points for mark in own.values()), Fraction(0)) for name, own in marks.items()}
    standings: list[Standing] = []
    for position, name in enumerate(sorted(totals, key=lambda name: -totals[name]), 1):
        is_tied = standings and standings[-1].total == totals[name]
        standings.append(Standing(standings[-1].rank if is_tied else position, name, totals[name], marks[name]))
    return standings


def reason_text(mark: Mark, say: Wording) -> str:
    if not mark.reason or isinstance(mark.reason, Verdict):
        return str(mark.reason)
    return say(f"scores.{mark.reason}", file=mark.detail)


def scores_csv(board: Scoreboard, language: str) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    say, sheet = Wording(board.workspace, language), io.StringIO()
    writer = csv.writer(sheet)
    ids = [_as_text(each.problem.id) for each in board.problems]
    writer.writerow([say("scores.rank"), say("scores.name"), say("scores.total"), *ids, say("scores.zeros")])
    for standing in board.standings:
        points = [points_text(mark.points) for mark in standing.marks.values()]
        zeros = [f"{name}: {reason_text(mark, say)}" for name, mark in standing.marks.items() if mark.reason]
        total = points_text(standing.total)
        writer.writerow([standing.rank, _as_text(standing.name), total, *points, _as_text(" | ".join(zeros))])
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Excel would run `=1+1`, and turn `007` into 7 and `3-1` into a date. An unseen tab stops the last two."""
    if _STARTS_FORMULA.match(cell):
        return "'" + cell
    return cell + "\t" if _READ_AS_VALUE.fullmatch(cell) else cell


def scores_html(board: Scoreboard, language: str) -> str:
    say = Wording(board.workspace, language)
    names = {
        "title": in_language(board.workspace.titles, language),
        "language": language.replace("_", "-"),
        "say": say,
        "problems": [
            {"id": each.problem.id, "title": each.problem.title(language), "full": points_text(each.full_score)}
            for each in board.problems
        ],
        "rows": [
            {
                "rank": standing.rank,
                "name": standing.name,
                "total": points_text(standing.total),
                "cells": [_cell(each, standing.marks[each.problem.id], say) for each in board.problems],
            }
            for standing in board.standings
        ],
    }
    return fill_html(board.workspace, "scores.html", names)


def _cell(scored: ScoredProblem, mark: Mark, say: Wording) -> dict[str, object]:
    tests = []
    for number, test in enumerate(scored.tests if mark.results else (), 1):
        result = mark.results.get(test.name)
        usage = f"{result.time:.2f} s, {result.memory / MIB:.0f} MiB" if result else say("scores.not_run")
        lines = [test.name, usage, result.message if result else ""]
        tests.append({"number": number, "verdict": result.verdict if result else "", "tip": "\n".join(lines).strip()})
    return {
        "id": scored.problem.id,
        "points": points_text(mark.points),
        "tone": "AC" if mark.points == scored.full_score else "PARTIAL" if mark.points else "WA",
        "reason": reason_text(mark, say),
        "log": mark.detail if mark.reason in (Verdict.CE, "not_judged") else "",
        "tests": tests,
    }

"""`score`: a folder of contestants, judged on every problem of the contest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from judgepack.diagnostics import Diagnostic, JudgepackError, Place, SpecError
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.engine.store import system_errors
from judgepack.finished import Judged, Test, Verdict
from judgepack.judging.judge import Judge
from judgepack.judging.runs import NoOutputFile, beats_jury
from judgepack.judging.scoring import full_score, members, points_of
from judgepack.judging.suite import judge_suite
from judgepack.progress import Progress, counting
from judgepack.statements.scoreboard import Mark, Scoreboard, ScoredProblem, ranked, scores_csv, scores_html
from judgepack.statements.wording import Wording
from judgepack.workflows.examining.examine import shipped_tests
from judgepack.workflows.examining.public_inputs import require_same_inputs
from judgepack.workflows.examining.submissions import (
    Submission,
    contestant_folders,
    find_outputs,
    find_submission,
    printable,
)
from judgepack.workflows.outputs.folder import Outputs
from judgepack.workflows.outputs.locking import locked_outputs
from judgepack.workspace.folders import problem_ids
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.load import load_problem
from judgepack.workspace.model import Problem


@dataclass(frozen=True)
class Scored:
    board: Scoreboard
    diagnostics: list[Diagnostic]
    """An error for each submission that could not be judged, and a warning for each doubt about a file."""


def score(engine: Engine, folder: Path, language: str | None, progress: Progress) -> Scored:
    """`language` is the one asked for, which is refused before anyone is judged if nothing is written in it."""
    workspace = engine.workspace
    problems = [load_problem(workspace, name) for name in workspace.letters or problem_ids(workspace.root)]
    if not problems:
        raise SpecError("this workspace has no problem yet", hint="make one with `judgepack new ID`")
    if language:
        _require_known(language, problems)
    contestants, diagnostics = contestant_folders(folder)
    entries = [(home, problem) for home in contestants for problem in problems]
    ids = [problem.id for problem in problems]
    submissions = [_handed_in(engine, home, problem, ids) for home, problem in entries]
    if not any(submission.path for submission in submissions):
        example = f"{folder}/NAME/{problems[0].id}/{problems[0].id}.cpp"
        raise SpecError("nobody in this folder has handed in a file", Place(str(folder)), f"one would be {example}")

    columns = engine.map(lambda problem: _scored_problem(engine, problem, progress), problems)
    markers = {column.problem.id: _Marker(Judge(engine, column.problem), column.tests) for column in columns}

    def mark(index: int) -> Mark:
        return markers[entries[index][1].id].mark(submissions[index])

    marks = engine.map(counting(mark, progress, "submissions", len(entries)), range(len(entries)))
    by_name: dict[str, dict[str, Mark]] = {}
    for (home, problem), submission, given in zip(entries, submissions, marks, strict=True):
        by_name.setdefault(printable(home.name), {})[problem.id] = given
        place = Place(printable(str(submission.path)))
        if submission.others:
            message = f"this file was judged, and not {', '.join(submission.others)}"
            diagnostics.append(Diagnostic("warning", message, place))
        if better := [test for test, result in given.results.items() if beats_jury(result)]:
            diagnostics.append(Diagnostic("warning", f"this beats the jury's answer on {', '.join(better)}", place))
        if given.reason == "not_judged":
            diagnostics.append(Diagnostic("error", f"not judged, so it counts as 0 for now: {given.detail}", place))
    return Scored(Scoreboard(workspace, columns, ranked(by_name)), [*engine.notes, *diagnostics])


def publish_scores(board: Scoreboard, language: str, progress: Progress) -> Mapping[str, Path]:
    """Write the page and the spreadsheet to out/_scores/, and give their paths by ending."""
    contents = {"html": scores_html(board, language).encode(), "csv": scores_csv(board, language)}
    with locked_outputs(board.workspace.home, progress), system_errors():
        outputs = Outputs(board.workspace.home / "out" / "_scores")
        try:
            staging = outputs.fresh_staging()
            for ending, content in contents.items():
                (staging / f"scores.{ending}").write_bytes(content)
            outputs.publish({path.name: path for path in staging.iterdir()})
        finally:
            outputs.discard_staging()
    return {ending: outputs.folder / f"scores.{ending}" for ending in contents}


def _require_known(language: str, problems: Sequence[Problem]) -> None:
    workspace = problems[0].workspace
    written = {*workspace.titles, *(each for problem in problems for each in (*problem.titles, *problem.statements))}
    if language not in written and not Wording(workspace, language).translated:
        hint = f"choose en or zh, or translate the messages in messages/{language}.yaml"
        raise SpecError(f"there are no messages in `{language}`", Place("--lang"), hint)


def _handed_in(engine: Engine, home: Path, problem: Problem, all_ids: Sequence[str]) -> Submission:
    if isinstance(problem.kind, OutputOnly):
        return find_outputs(home, problem.id, all_ids)
    return find_submission(home, problem.id, engine.languages, all_ids)


def _scored_problem(engine: Engine, problem: Problem, progress: Progress) -> ScoredProblem:
    tests = shipped_tests(engine, problem, progress, undisputed=True)
    require_same_inputs(problem, tests)
    if problem.subtasks:
        counted = {test.name for subtask in problem.subtasks for test in members(subtask, tests)}
        tests = tuple(test for test in tests if test.name in counted)
    return ScoredProblem(problem, tests, full_score(problem))


@dataclass(frozen=True)
class _Marker:
    judge: Judge
    tests: Sequence[Test]

    def mark(self, submission: Submission) -> Mark:
        """Whatever goes wrong with one submission stays in its mark."""
        if submission.path is None:
            return Mark(Fraction(0), submission.fault, submission.found)
        try:
            try:
                program = self.judge.compile(submission.path.absolute(), stranger=True)
            except CompileError as error:  # A later one is about a program of the jury's.
                return Mark(Fraction(0), Verdict.CE, error.log)
            judged = judge_suite(self.judge, program, self.tests, submission.found, None)
        except (JudgepackError, OSError) as error:
            return Mark(Fraction(0), "not_judged", str(error))
        points = points_of(judged)
        return Mark(points, "" if points else _reason_for_zero(judged), "", judged.results)


def _reason_for_zero(judged: Judged) -> str:
    """A program that opens the wrong file often crashes on some tests too, so one missing output is enough."""
    if any(isinstance(result, NoOutputFile) for result in judged.results.values()):
        return "no_output_file"
    return judged.verdict

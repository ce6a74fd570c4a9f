"""Finds that are fit for no point are not shipped. They are legal inputs, so right solutions must still pass them."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.diagnostics import Diagnostic
from judgepack.engine.engine import Engine
from judgepack.finished import Test, Verdict
from judgepack.judging.expectations import FAILURES
from judgepack.judging.judge import Judge
from judgepack.judging.suite import judge_suite
from judgepack.progress import silent
from judgepack.workflows.examining.answering import answer_tests
from judgepack.workspace.model import Problem


def examine_unshipped(engine: Engine, problem: Problem, finds: Sequence[Test]) -> list[Diagnostic]:
    if not finds:
        return []
    answers = answer_tests(engine, problem, finds, {}, silent)
    if errors := [said for said in answers.diagnostics if said.level == "error"]:
        return errors
    judge = Judge(engine, problem)
    for solution in problem.solutions:
        if solution.folder.is_right and (program := judge.compile_if_usable(solution)):
            results = judge_suite(judge, program, answers.tests, solution.name, solution).results
            for test in (test for test in finds if test.name in results):
                if (verdict := results[test.name].verdict) not in {Verdict.AC, *FAILURES[solution.folder]}:
                    message = f"it is in {solution.folder}/, but gets {verdict} on {test.origin}"
                    errors.append(Diagnostic("error", message, problem.workspace.place(solution.path)))
    names = ", ".join(test.name for test in finds[:3]) + (f" and {len(finds) - 3} more" if finds[3:] else "")
    message = f"in found/ but not shipped, as too easy for every row that has a free point: {names}"
    return errors or [Diagnostic("note", message, hint="to ship one all the same, move it to tests/")]

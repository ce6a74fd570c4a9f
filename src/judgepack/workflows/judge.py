"""`judge`: any programs on a problem's tests, with no expectation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Judged, Test, Verdict
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS
from judgepack.judging.suite import judge_suite
from judgepack.progress import Progress, counting
from judgepack.workflows.examining.examine import shipped_tests
from judgepack.workflows.examining.public_inputs import require_same_inputs
from judgepack.workflows.examining.solutions import not_compiled
from judgepack.workflows.examining.targets import compile_target, sanitizer_report
from judgepack.workspace.model import Problem


def judge_files(
    engine: Engine, problem: Problem, paths: Sequence[Path], sanitize: bool, progress: Progress
) -> list[tuple[Judged, list[Diagnostic]]]:
    """Each with what the compiler or the sanitizers have against it."""
    # Judging the jury's right solutions is how a setter looks into their disagreement.
    right = {each.path.resolve() for each in problem.solutions if each.folder.is_right}
    tests = shipped_tests(engine, problem, progress, undisputed=any(path.resolve() not in right for path in paths))
    judge = Judge(engine, problem)

    def judged(path: Path) -> tuple[Judged, list[Diagnostic]]:
        try:
            program = compile_target(judge, path, sanitize)
        except CompileError as error:
            said = Diagnostic("error", f"it does not compile:\n{error.log}", Place(str(path)))
            return not_compiled(problem, str(path), None, error), [said]
        if program.language is OUTPUTS:
            require_same_inputs(problem, tests)
        outcome = judge_suite(judge, program, tests, str(path), None)
        crashes = [test for test in tests if sanitize and _crashed(outcome, test)]
        reports = (sanitizer_report(path, program, judge.run_test(program, test)) for test in crashes)
        for test, report in zip(crashes, reports, strict=True):
            if report:
                return outcome, [replace(said, hint=f"on test {test.name}") for said in report]
        return outcome, []

    return engine.map(counting(judged, progress, f"{problem.id}: solutions", len(paths)), paths)


def _crashed(judged: Judged, test: Test) -> bool:
    return test.name in judged.results and judged.results[test.name].verdict == Verdict.RTE

"""`judge`: any programs on a problem's tests, with no expectation."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Judged
from judgepack.judging.judge import Judge
from judgepack.judging.suite import judge_suite
from judgepack.progress import Progress, counting
from judgepack.workflows.examining.examine import shipped_tests
from judgepack.workflows.examining.solutions import not_compiled
from judgepack.workflows.examining.targets import compile_target
from judgepack.workspace.model import Problem


def judge_files(engine: Engine, problem: Problem, paths: Sequence[Path], progress: Progress) -> list[Judged]:
    # Judging the jury's right solutions is how a setter looks into their disagreement.
    right = {each.path.resolve() for each in problem.solutions if each.folder.is_right}
    tests = shipped_tests(engine, problem, progress, undisputed=any(path.resolve() not in right for path in paths))
    judge = Judge(engine, problem)

    def judged(path: Path) -> Judged:
        try:
            program = compile_target(judge, path)
        except CompileError as error:
            return not_compiled(problem, str(path), None, error)
        return judge_suite(judge, program, tests, str(path), None)

    return engine.map(counting(judged, progress, f"{problem.id}: solutions", len(paths)), paths)
